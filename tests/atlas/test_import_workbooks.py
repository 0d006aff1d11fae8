"""Workbooks, as LibreOffice and openpyxl save them."""

import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from navicomp.core.errors import BadInput

LIBREOFFICE = Path(__file__).with_name("fixtures") / "libreoffice.xlsx"


def workbook(hide="", **tabs):
    book = Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
        for letter in hide:
            tab.column_dimensions[letter].hidden = True
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def test_a_workbook_saved_by_libreoffice(load):
    """It has formulas, merged cells, an error, a date, two tables, and a hidden row and tab."""
    result = load(LIBREOFFICE)
    names = ("Ashfall", "Brinemoor", "Cinderwick", "Dustmere", "Elmreach")
    assert load.secret(*names) == [False, True, False, True, True]
    assert (load.place("Brinemoor").grid, load.place("Brinemoor").region) == ("S-15", "Outer Rim")
    assert load.stops("Ghost Road") == ["Ashfall", "Tatooine"]
    assert (result.worlds, result.ignored_columns) == (5, ["Danger"])
    assert [row.line for row in result.skipped] == [7, 8, 9]
    assert all(text in " ".join(result.warnings) for text in ("(Plans) is a hidden tab", "(Crew)"))


def test_a_formula_with_no_stored_value_hides_its_row_or_skips_it(load):
    rows = [["name", "grid", "secret"], ["Ash", "A-1", "=1>2"], ["=A2", "A-2"], ["Elm", "A-3"]]
    result = load(workbook(Worlds=rows))
    assert load.secret("Ash", "Elm") == [True, False]
    assert "no stored value" in result.skipped[0].reason


def test_a_tab_named_for_secrets_hides_its_rows(load):
    header = ["name", "grid"]
    load(workbook(Worlds=[header, ["Town", "A-1"]], Secrets=[header, ["Lair", "A-2"]]))
    assert load.secret("Lair", "Town") == [True, False]


def test_a_hidden_column_marks_secrets_but_is_not_shown_as_a_note(importer):
    load = importer("spelljammer")
    rows = [["name", "x", "y", "note", "secret"], ["Lair", 1, 2, "a trap", "yes"]]
    assert load(workbook(hide="DE", Anchors=rows)).ignored_columns == ["note"]
    assert (load.place("Lair").note, load.secret("Lair")) == ("", [True])


def test_a_stored_number_is_never_in_doubt(importer):
    load = importer("spelljammer")
    load(workbook(Anchors=[["name", "x", "y"], ["Bral", 1.125, "2,5"]]))
    assert load.place("Bral").at == (1.125, 2.5, 0)


def test_millions_of_empty_cells_are_refused_unparsed(load):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Worlds=[["name", "grid"], ["Ash", "A-1"]]))) as old,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        padding = b"<row>" + b"<c/>" * 2_000_000 + b"</row></sheetData>"
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", padding))
    with pytest.raises(BadInput, match="counting empty ones"):
        load(packed.getvalue())
