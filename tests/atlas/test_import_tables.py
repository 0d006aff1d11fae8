"""Tables as people save them."""

import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from navicomp.atlas.files import cells
from navicomp.atlas.files import workbook as workbooks
from navicomp.atlas.files.cells import write_csv
from navicomp.atlas.files.importing import GALAXY
from navicomp.atlas.files.tables import read_tables
from navicomp.core.errors import BadInput
from navicomp.core.files import UserFile

CLEAN = "name,grid,region\nZéphyr,R-16,Outer Rim\nKel'thar,Q-15,\n"
ROWS = [
    {"name": "Zéphyr", "grid": "R-16", "region": "Outer Rim"},
    {"name": "Kel'thar", "grid": "Q-15", "region": ""},
]


def read(content, columns=None):
    content = content.encode() if isinstance(content, str) else content
    with read_tables([UserFile("table", content)], GALAXY, columns) as [(tables, _)]:
        records = [record for table in tables for record in table.records]
    return [(each.where.line, {field: each.get(field) for field in ROWS[0]}) for each in records]


def workbook(*tabs):
    book = Workbook()
    for rows in tabs:
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "padded": CLEAN.replace(",", " , "),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "bom": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "titles": "Worlds, big and small\nPlanet\n\n" + CLEAN.replace(",", ";"),
    "blank rows": CLEAN.replace("\n", "\n,,\n\n"),
    "other words": CLEAN.replace("name,grid", "PLANET,Coordinates (Atlas)"),
    "header twice": CLEAN + "name,grid,region\n",
    "json": '[{"Planet": "Zéphyr", "grid": "R-16", "region": "Outer Rim"},'
    ' {"planet": "Kel\'thar", "grid": "Q-15", "region": null}]',
    "xlsx": workbook([["Notes"]], [["Title"], [], *(x.split(",") for x in CLEAN.splitlines())]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_rows(form):
    assert [fields for _, fields in read(FORMS[form])] == ROWS


def test_lines_are_those_that_an_editor_shows():
    rows = read('Title\n\nname,grid\n"Two\nlines",A-1\n\nLast,B-2\n')
    assert [line for line, _ in rows] == [4, 7]
    assert [line for line, _ in read(FORMS["xlsx"])] == [4, 5]


@pytest.mark.parametrize("columns", ["name=2,grid=4", "planet=B, grid=d", ",name,,grid"])
def test_a_mapping_stands_in_for_a_header(columns):
    assert read("1,Ash,dry,A-1\n", columns) == [(1, {"name": "Ash", "grid": "A-1", "region": ""})]


@pytest.mark.parametrize("columns", ["name=Nom,grid=Case", "name=Nom,grid=2"])
def test_a_mapping_can_name_headers_and_leave_the_known_ones_out(columns):
    rows = read("Atlas\nNom,Case,Region\nAsh,A-1,Core\n", columns)
    assert rows == [(3, {"name": "Ash", "grid": "A-1", "region": "Core"})]


@pytest.mark.parametrize(
    ("content", "columns", "cause"),
    [
        ("Ash,A-1\n", None, "no header"),
        ("Ash,A-1\n", "name=1", "which column of table is grid"),
        ("Ash,A-1\n", "name=1,grid=9", 'no column "9"'),
        ("Ash,A-1\n", "name=1,grid=Case", 'no column "Case"'),
        ("Ash,A-1\n", "nom=1", "not one of"),
        ('name,grid\nAsh,A-1\n"Birch,A-2\nCedar,A-3\n', None, "line 3: a cell never ends"),
        ('[{"name": "Ash"},\n]', None, "not valid JSON"),
        ("[" * 100_000, None, "nested"),
        (" \n", None, "empty"),
        (b"\x89PNG\0\0", None, "is not text"),
        ('{"Road": ["Hoth"], "Road": ["Endor"]}', None, 'key "Road" twice'),
        ('{"navicomp_campaign": 2, "events": [{}]}', None, "backup, not an atlas"),
        ("name,Ash,Birch\ngrid,A-1,A-2", None, "headers down the side"),
        ("name,grid,name,grid\nAsh,A-1,Birch,A-2", None, "columns 1 and 3 could both"),
        ("name,grid,lane,world\nAsh,A-1,Road,Hoth", None, "columns 1 and 4 could both"),
        ("name,grid\nAsh,A-1" + "," * 200 + "x", None, "limit of 200 columns"),
        (CLEAN, "2:name=1", "names table 2"),
        (b"PK\x03\x04 broken", None, "not a readable workbook"),
        (b"\xd0\xcf\x11\xe0", None, "save it as .xlsx"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(content, columns, cause):
    with pytest.raises(BadInput, match=cause):
        read(content, columns)


def test_limits(monkeypatch):
    with pytest.raises(BadInput, match="limit of 50 MB"):
        read(bytes(50_000_001))
    monkeypatch.setattr(workbooks, "MOST_UNPACKED_MEGABYTES", 1)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(1_000_001))
    with pytest.raises(BadInput, match="unpacks to more than"):
        read(packed.getvalue())
    monkeypatch.setattr(cells, "MOST_ROWS", 2)
    with pytest.raises(BadInput, match="limit of 2 rows"):
        read(CLEAN)


def test_text_is_guarded_from_spreadsheets_and_numbers_are_not():
    assert write_csv(["name", "x"], [["=1+1", -2.5]]) == "name,x\n'=1+1,-2.5\n"


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.text("ab '=+-@,;|\"", min_size=1).map(str.strip).filter(bool), max_size=4))
def test_written_text_reads_back(names):
    text = write_csv(["name", "grid"], [[name, "A-1"] for name in names])
    assert [fields["name"] for _, fields in read(text)] == names
