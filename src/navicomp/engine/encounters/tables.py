"""The commands that load, show and drop a campaign's encounter tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated

from navicomp.atlas.files.report import Skipped
from navicomp.core.errors import BadInput, quoted
from navicomp.core.fields import NAME, many, text
from navicomp.core.files import FILE, UserFile
from navicomp.core.messages import CommandRef, Message
from navicomp.core.names import key_of, pick
from navicomp.core.numbers import count, number
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table
from navicomp.engine.command import command
from navicomp.engine.commands.dropped import dropped, named
from navicomp.engine.commands.imports import problem_table
from navicomp.engine.encounters.reading import check_size, read_files, starter_table
from navicomp.engine.encounters.records import ENCOUNTER_TABLE, EncounterTable
from navicomp.engine.game import GameScene

MOST_TABLES = 50
HOW_TO_LOAD = (
    CommandRef("encounter load"),
    " reads your own, and ",
    CommandRef("encounter starter"),
    " takes the game's short one",
)


class LoadTables(Request):
    words = ("files",)

    files: Annotated[tuple[UserFile, ...], many(FILE, 20)] = option(
        REQUIRED, "spreadsheets or TOML files: weight, text, and optionally region and lane"
    )
    name: Annotated[str | None, NAME] = option(None, "the table's name, if not the file's")
    columns: Annotated[str | None, text(500, "MAP")] = option(
        None, "which column is which, such as weight=1,text=2"
    )
    dry_run: bool = option(False, "give the report, and change nothing")


class ShowTables(Request):
    words = ("name",)

    name: Annotated[str | None, NAME] = option(None, "only this table")


class WhichTable(Request):
    words = ("name",)

    name: Annotated[str, NAME] = option(REQUIRED, "the table's name")


@dataclass
class ListedRow:
    weight: Fraction
    text: str
    regions: list[str]
    lanes: list[str]


@dataclass
class ListedTable:
    """It is `model_labelled` if a language model wrote its rows."""

    name: str
    rows: list[ListedRow]
    model_labelled: bool


@dataclass(kw_only=True)
class EncounterTables(Notice):
    """All but the `entries` are about the files that were just read."""

    entries: list[ListedTable]
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)


@command("encounter load", writes=lambda request: not request.dry_run, needs_campaign=True)
def load(scene: GameScene, request: LoadTables) -> EncounterTables:
    """Load encounter tables from files."""
    read = read_files(scene, request.files, request.columns)
    tables = read.tables
    if request.name:
        rows = [row for table in tables for row in table["rows"]]
        tables = [EncounterTable(name=request.name, rows=rows)]
    result = _adopt(scene.branch() if request.dry_run else scene, tables, dry_run=request.dry_run)
    result.skipped, result.warnings = read.tally.skipped, read.tally.warnings
    result.facts += [("Warning", warning) for warning in read.tally.warnings]
    result.ignored_columns = read.tally.ignored_columns
    if result.ignored_columns:
        result.facts.append(("Not used", ", ".join(result.ignored_columns)))
    result.tables.append(problem_table("Skipped", result.skipped))
    return result


@command("encounter starter", writes=True, needs_campaign=True)
def starter(scene: GameScene, _: Request) -> EncounterTables:
    """Load the game's short starter table of encounters."""
    return _adopt(scene, [starter_table(scene)], dry_run=False)


@command("encounter tables")
def show(scene: GameScene, request: ShowTables) -> EncounterTables:
    """Show the encounter tables in use."""
    tables = tables_in_use(scene, request.name)
    result = _listed(count(len(tables), "encounter table"), tables)
    result.notes.append(_when_checked(scene) if tables else Message(hint=[*HOW_TO_LOAD, "."]))
    return result


@command("encounter unload", writes=True, needs_campaign=True)
def unload(scene: GameScene, request: WhichTable) -> Notice:
    """Stop using an encounter table."""
    (table,) = tables_in_use(scene, request.name)
    scene.records.put(ENCOUNTER_TABLE, key_of(table["name"]), None)
    lost = dropped(count(len(table["rows"]), "row"))
    return Notice(f"Unloaded the encounter table {table['name']}", notes=lost)


def tables_in_use(scene: GameScene, name: str | None = None) -> list[EncounterTable]:
    """Return the campaign's tables, or just the one named. With no campaign it is the starter."""
    kept = scene.records.all(ENCOUNTER_TABLE).values() if scene.campaign else [starter_table(scene)]
    if not name:
        return list(kept)
    by_name = {table["name"]: table for table in kept}
    return [pick("encounter table", name, by_name, "See ", CommandRef("encounter tables"), ".")]


def _adopt(scene: GameScene, tables: Sequence[EncounterTable], *, dry_run: bool) -> EncounterTables:
    """Keep some tables, each in place of any with its name."""
    before, keys = scene.records.all(ENCOUNTER_TABLE), [key_of(each["name"]) for each in tables]
    for key, table in zip(keys, tables, strict=True):
        check_size(table)
        if keys.count(key) > 1:
            raise BadInput(f"two of these tables are called {quoted(table['name'])}; rename one")
        scene.records.put(ENCOUNTER_TABLE, key, table)
    if len({*before, *keys}) > MOST_TABLES:
        raise BadInput(f"a campaign keeps at most {MOST_TABLES} encounter tables")
    rows = count(sum(len(table["rows"]) for table in tables), "row")
    names = [table["name"] for table in tables]
    which = f"the encounter table {names[0]}" if len(names) == 1 else named("table", names)
    result = _listed(f"{'Would load' if dry_run else 'Loaded'} {which}, with {rows}", tables)
    if dry_run:
        result.notes.append("This is a dry run: nothing has been loaded.")
        return result
    replaced = [before[key]["name"] for key in keys if key in before]
    result.notes += [*dropped(named("earlier table", replaced)), _when_checked(scene)]
    return result


def _listed(headline: str, tables: Sequence[EncounterTable]) -> EncounterTables:
    entries = [
        ListedTable(
            table["name"],
            [
                ListedRow(Fraction(row["weight"]), row["text"], row["regions"], row["lanes"])
                for row in table["rows"]
            ],
            table.get("model_labelled", False),
        )
        for table in tables
    ]
    return EncounterTables(headline, tables=list(map(_shown, entries)), entries=entries)


def _shown(table: ListedTable) -> Table:
    rows = [
        [number(row.weight), row.text, ", ".join(row.regions), ", ".join(row.lanes)]
        for row in table.rows
    ]
    title = table.name + (" (model-labelled)" if table.model_labelled else "")
    return Table(title, ["Weight", "Encounter", "Region", "Lane"], rows)


def _when_checked(scene: GameScene) -> str:
    """Say when the house rules check for an encounter, or how to make them."""
    rules, occasions = scene.rules.encounters, []
    if rules.at_drop_outs:
        occasions.append("at each drop-out")
    if rules.at_mishaps:
        occasions.append("at each mishap")
    if rules.every_days:
        occasions.append(f"after every {count(rules.every_days, 'day')} of flight")
    if occasions:
        return f"A trip checks {' and '.join(occasions)}, with a chance of {number(rules.chance)}%."
    hint = (" ", CommandRef("encounter roll"), " rolls one now.")
    return Message(
        "Trips check for encounters only if a house rule says so: encounters.at_drop_outs, "
        "encounters.at_mishaps or encounters.every_days.",
        hint=hint,
    )
