"""Reading encounter tables from spreadsheets and TOML files."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from importlib import import_module
from pathlib import Path, PurePath
from typing import Any

from navicomp.atlas.files.cells import is_blank, refuse_spoilt
from navicomp.atlas.files.headers import Schema
from navicomp.atlas.files.report import Report, Tally, Where
from navicomp.atlas.files.tables import read_tables
from navicomp.core.errors import BadInput, either, quoted
from navicomp.core.fields import LONGEST_NAME, amount, text
from navicomp.core.files import MEGABYTE, UserFile
from navicomp.core.names import key_of
from navicomp.engine.encounters.records import (
    LONGEST_TEXT,
    MOST_ROWS,
    MOST_WEIGHT,
    EncounterTable,
    Row,
)
from navicomp.engine.game import GameScene

_MOST_TOML_MEGABYTES = 5
_DICE = (4, 6, 8, 10, 12, 20, 100)
_RANGE = re.compile(r"(\d{1,6})(?: *(?:[-–—]|to) *(\d{1,6}))?", re.ASCII)
_ANYWHERE = ("any", "all", "anywhere", "everywhere")
TEXT = text(LONGEST_TEXT)
_WEIGHT = amount(0, MOST_WEIGHT, unit="%$")


def _lacks(fields: Collection[str]) -> str:
    return "" if "text" in fields else "text"


SCHEMA = Schema(
    fields=("weight", "roll", "text", "region", "lane"),
    lacks=_lacks,
    needs="An encounter table needs a text column, and may have weight, region and lane.",
    example="weight=1,text=2",
    own_words={
        "weight": ("weights", "weighting", "chance", "odds", "frequency", "probability", "percent"),
        "roll": ("die", "dice", "range", *(f"{n}d{sides}" for n in ("", 1) for sides in _DICE)),
        "text": ("encounter", "encounters", "event", "description", "result", "what happens"),
        "region": ("regions", "zone", "zones", "sector", "where", "area"),
        "lane": (
            "lanes",
            "kind of lane",
            "lane kind",
            "lane type",
            "lane class",
            "traffic",
            "route",
        ),
    },
    naming=("text",),
    has_secrets=False,
)


@dataclass
class Read:
    """The tables in some files, with the rows that were left out and all other doubts."""

    tables: list[EncounterTable] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)


def read_files(scene: GameScene, files: Sequence[UserFile], columns: str | None) -> Read:
    """Read each file, or each tab of a workbook, as a table named after it."""
    read = Read()
    for file in files:
        if file.name.lower().endswith(".toml"):
            report = Report(file.name)
            tables = list(_toml_tables(scene, file, report))
        else:
            tables, report = _sheet_tables(scene, file, columns)
        if not any(table["rows"] for table in tables):
            raise report.nothing_usable("encounters")
        read.tables += [table for table in tables if table["rows"]]
        report.add_to(read.tally)
    return read


def starter_table(scene: GameScene) -> EncounterTable:
    """Return the table that comes with the game."""
    path = Path(str(import_module(type(scene.game).__module__).__file__))
    if not (path := path.with_name("encounters.toml")).is_file():
        raise BadInput("this game comes with no encounter table")
    table = read_files(scene, [UserFile.read(path)], None).tables[0]
    return {**table, "model_labelled": True}


def region_named(scene: GameScene, name: str) -> str | None:
    return scene.game.encounter_terms.region_named(scene, name)


def lane_named(scene: GameScene, name: str) -> str | None:
    terms = scene.game.encounter_terms
    kinds = {key_of(kind): kind for kind in terms.lane_kinds}
    return kinds.get(key_of(name)) or terms.lane_named(scene, name)


def check_size(table: EncounterTable) -> None:
    if (rows := len(table["rows"])) > MOST_ROWS:
        problem = f"has {rows:,} rows, and the limit is {MOST_ROWS:,}"
        raise BadInput(f"the table {quoted(table['name'])} {problem}")


def _sheet_tables(
    scene: GameScene, file: UserFile, columns: str | None
) -> tuple[list[EncounterTable], Report]:
    with read_tables([file], SCHEMA, columns) as [(sheets, report)]:
        has_tabs = len({sheet.cells.title for sheet in sheets}) > 1
        tables: dict[str, EncounterTable] = {}
        for sheet in sheets:
            name = _name(sheet.cells.title if has_tabs else PurePath(file.name).stem)
            rows = tables.setdefault(name, EncounterTable(name=name, rows=[]))["rows"]
            if sheet.columns.keys().isdisjoint(("weight", "roll")):
                report.warn(f"{sheet.source} has no weight column, so its rows are equally likely.")
            for record in sheet.records:
                rows += _row(scene, record.fields, record.where, report)
    return list(tables.values()), report


def _toml_tables(scene: GameScene, file: UserFile, report: Report) -> Iterator[EncounterTable]:
    """Yield the file's `[[encounter]]` rows as one table, and any other such list by its name."""
    form = 'Write each row as [[encounter]], then weight = 2 and text = "Pirates"'
    if len(file.content) > _MOST_TOML_MEGABYTES * MEGABYTE:
        raise BadInput(f"{file.name} is larger than the limit of {_MOST_TOML_MEGABYTES} MB")
    try:
        written = tomllib.loads("\n".join(file.text().lstrip("\ufeff").splitlines()))
    except (RecursionError, ValueError) as error:
        raise BadInput(f"{file.name} is not TOML: {error}. {form}") from None
    own_name = _name(str(written.pop("name", PurePath(file.name).stem)))
    lists = {key: rows for key, rows in written.items() if isinstance(rows, list)}
    if not lists:
        raise BadInput(f"{file.name} has no list of encounters. {form}")
    for key in sorted(written.keys() - lists.keys()):
        report.warn_of("these keys were not used", key)
    for key, entries in lists.items():
        rows: list[Row] = []
        for number, entry in enumerate(entries, 1):
            rows += _row(scene, _toml_fields(entry, report), Where(file.name, number), report)
        is_own = len(lists) == 1 and key_of(key) in ("encounter", "encounters", "row", "rows")
        yield EncounterTable(name=own_name if is_own else _name(key), rows=rows)


def _toml_fields(entry: Any, report: Report) -> dict[str, str]:
    """Return a TOML row as a spreadsheet would hold it. Bare text is a row too."""
    fields = {}
    for key, value in (entry if isinstance(entry, dict) else {"text": entry}).items():
        meanings = SCHEMA.meanings(key)
        if meanings and (name := min(meanings)[1]) not in fields:
            fields[name] = "|".join(map(str, value)) if isinstance(value, list) else str(value)
        else:
            report.warn_of("these keys were not used", key)
    return fields


def _row(scene: GameScene, fields: Mapping[str, str], where: Where, report: Report) -> list[Row]:
    """Return a row, or nothing if it is reported as skipped."""
    column, written = "text", fields.get("text", "")
    try:
        refuse_spoilt(written, any_text=True)
        if not (words := TEXT.read(written)):
            raise BadInput("is blank")
        column = "weight" if fields.get("weight") or "roll" not in fields else "roll"
        refuse_spoilt(cell := fields.get(column, ""))
        if not (weight := _weight(cell) if column == "weight" else _numbers_in(cell)):
            raise BadInput("is 0")
    except BadInput as error:
        report.skip_for(where, written, BadInput(error.problem, field=column))
        return []
    if not cell and "weight" in fields:
        report.warn_of("a blank weight was taken as 1", words)
    kinds = either(scene.game.encounter_terms.lane_kinds or ["blank"])
    no_region = "no ship is ever in these regions, since the chart does not have them"
    no_lane = f"no ship is ever on these lanes, since a kind of lane is {kinds}"
    regions = _names(scene, fields.get("region", ""), region_named, no_region, report)
    lanes = _names(scene, fields.get("lane", ""), lane_named, no_lane, report)
    return [Row(weight=str(weight), text=words, regions=regions, lanes=lanes)]


def _weight(cell: str) -> Fraction:
    if not cell:
        return Fraction(1)
    is_range = (found := _RANGE.fullmatch(cell)) and found[2]
    return _numbers_in(cell) if is_range else Fraction(_WEIGHT.read(cell))


def _numbers_in(cell: str) -> Fraction:
    """Return how many results of a die a cell such as `7`, `01-15` or `96-00` covers."""
    if found := _RANGE.fullmatch(cell):
        low, high = (100 if end == "00" else int(end) for end in (found[1], found[2] or found[1]))
        if low <= high:
            return Fraction(high - low + 1)
    raise BadInput(f"{quoted(cell)} is not a number or a range such as 1-15")


def _names(
    scene: GameScene,
    cell: str,
    proper: Callable[[GameScene, str], str | None],
    problem: str,
    report: Report,
) -> list[str]:
    """Return the names in a cell. An unknown one is kept, since the chart may gain it later."""
    if key_of(cell) and (whole := proper(scene, cell[:LONGEST_NAME])):
        return [whole]
    names = []
    for part in (part.strip()[:LONGEST_NAME] for part in re.split(r"[|,;/\n]", cell)):
        if key_of(part) in _ANYWHERE:
            return []
        if key_of(part) and not is_blank(part):
            names.append(proper(scene, part) or " ".join(part.split()))
            if not proper(scene, part):
                report.warn_of(problem, part)
    return list(dict.fromkeys(names))


def _name(written: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in written)
    return " ".join(printable.split())[:LONGEST_NAME] if key_of(written) else "Encounters"
