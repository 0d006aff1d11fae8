"""The atlas commands of games whose chart is a plain list, made from the game's own form."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any
from unicodedata import normalize

from navicomp.atlas.files.entries import Skipped, Tally
from navicomp.atlas.places import MOST_PLACES, PLACE, UNBUNDLED, PlaceList, PlaceRecord, Unbundled
from navicomp.core.errors import BadInput, either
from navicomp.core.fields import NAME, many, text
from navicomp.core.files import FILE, UserFile
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.names import key_of, pick
from navicomp.core.numbers import count
from navicomp.core.request import REQUIRED, Request, option, with_fields
from navicomp.core.results import Document, Notice, Table
from navicomp.engine.command import Command, command
from navicomp.engine.commands.atlas import Named, after_replacing, refuse_taken
from navicomp.engine.scene import Scene

ListScene = Scene[Any, PlaceList[Any]]
_MOST_ROWS_SHOWN = 12
_SUMS = ("total", "totals", "grandtotal")
# A figure that makes sense only with a decimal comma, which `1,250` and `1.250` are not.
_ONLY_WITH_COMMA = re.compile(r"[\d. ]+,(?:\d\d?|\d{4,})|0,\d+|\d+\.\d{3}(?:\.\d{3}|,\d+)+")
_SWAP_MARKS = str.maketrans(",.", ".,")


class ImportFiles(Request):
    words = ("files",)

    files: Annotated[tuple[UserFile, ...], many(FILE, 20)] = option(REQUIRED, "the files to read")
    replace: bool = option(False, "leave the bundled charts out")
    overwrite: bool = option(False, "where a file and the chart disagree, believe the file")
    columns: Annotated[str | None, text(500, "MAP")] = option(
        None, "which column is which, such as name=4,grid=7"
    )


class Secret(Request):
    secret: bool = option(False, "keep it from the players", common=True)


class Rename(Named):
    rename: Annotated[str | None, NAME] = option(None, "a new name")


class Amend(Rename):
    forget: Annotated[tuple[str, ...], many(NAME, 10)] = option(
        (), "an option to put back to its default, such as note"
    )


@dataclass(kw_only=True)
class Imported(Tally, Notice):
    @classmethod
    def of(cls, done: Tally, what: str) -> "Imported":
        tables, notes = [], list(done.notes)
        for title, problems in (("Skipped", done.skipped), ("In conflict", done.conflicts)):
            rows = [
                [f"{p.file}:{p.line}" if p.line else p.file, p.name, p.reason] for p in problems
            ]
            title = f"{title}: {count(len(rows), 'row')}"
            tables.append(Table(title, ["Line", "Name", "Reason"], rows, _MOST_ROWS_SHOWN))
        reasons = Counter(problem.reason for problem in done.skipped).most_common(3)
        if len(done.skipped) > _MOST_ROWS_SHOWN:
            notes += [
                Message(f"Skipped {count(n, 'row')}: ", reason, ".")
                for reason, n in reasons
                if n > 1
            ]
        if done.conflicts:
            notes.append(
                Message(
                    "The chart's own values were kept; ",
                    OptionRef("overwrite"),
                    " takes the file's.",
                )
            )
        return cls(
            f"Imported {what}: {done.added:,} new, {done.merged:,} already charted",
            tables=tables,
            **vars(replace(done, notes=notes)),
        )


def add(scene: ListScene, request: Any) -> Notice:
    """Add a place to the chart."""
    chart = scene.chart
    refuse_taken(scene, request.name)
    _make_room(len(chart.places) + 1)
    row = PlaceRecord(fields=request.given(chart.form), secret=request.secret)
    place = chart.place(chart.free_id(request.name), chart.form.read(row["fields"]), request.secret)
    scene.records.put(PLACE, place.id, row)
    return Notice(f"Added {place.name}: {place.summary()}")


def move(scene: ListScene, request: Any) -> Notice:
    """Move, rename or change a place."""
    chart = scene.chart
    place = chart.find(request.name)
    if place.id not in chart.rows or request.model_fields_set == {"name"}:
        raise BadInput(f"name a charted {chart.noun}, and what to change about it")
    if request.rename:
        refuse_taken(scene, request.rename, by=place)
    changes = request.given(chart.form) | {"name": request.rename or place.name}
    optional = {name: name for name, field in chart.form.options().items() if not field.required}
    hint = f"It can be {either(list(optional))}."
    forgotten = [pick("option to forget", name, optional, hint) for name in request.forget]
    kept = {k: v for k, v in chart.rows[place.id]["fields"].items() if k not in forgotten}
    row = PlaceRecord(fields=kept | changes, secret=place.secret)
    place = chart.place(place.id, chart.form.read(row["fields"]), place.secret)
    scene.records.put(PLACE, place.id, row)
    return Notice(f"Changed {place.name}: {place.summary()}")


def import_files(
    scene: ListScene, request: ImportFiles, headers: Mapping[str, Sequence[str]]
) -> Imported:
    from navicomp.atlas.files.tables import read_rows

    if request.replace:
        scene.records.put(UNBUNDLED, "", Unbundled())
    chart, options = scene.chart, scene.chart.form.options()
    required = [name for name, field in options.items() if field.required]
    figures = [
        name for name, field in options.items() if field.value and field.value.kind == "number"
    ]
    words = {name: headers.get(name, ()) for name in (*options, "secret")}
    done = Tally()
    seen: set[str] = set()
    for file in request.files:
        rows, usable = read_rows(file, words, required, request.columns), done.worlds
        _make_room(len(rows))
        _plain_figures([cells for _, cells in rows], figures)
        for line, cells in rows:
            try:
                if line == rows[-1][0] and key_of(cells["name"]) in _SUMS:
                    raise BadInput(
                        "it looks like a spreadsheet's sum; add it with ", CommandRef("atlas add")
                    )
                record = _record(chart, cells)
                if key_of(cells["name"]) in seen:
                    raise BadInput("an earlier row has the same name")
            except BadInput as error:
                done.skipped.append(Skipped(file.name, line, cells["name"][:100], error.message))
                continue
            seen.add(key_of(cells["name"]))
            done.worlds += 1
            if was := chart.lookup(cells["name"]):
                done.merged += 1
                fields = chart.rows[was.id]["fields"] | record["fields"] | {"name": was.name}
                record = PlaceRecord(fields=fields, secret=was.secret or record["secret"])
                now = chart.place(was.id, chart.form.read(fields), record["secret"])
                if now.summary() != was.summary() and not request.overwrite:
                    reason = f"the file has {now.summary()}, and the chart {was.summary()}"
                    done.conflicts.append(Skipped(file.name, line, was.name, reason))
                    continue
            else:
                done.added += 1
            scene.records.put(PLACE, was.id if was else chart.free_id(cells["name"]), record)
        if done.worlds == usable:
            why = (
                [f" (line {done.skipped[-1].line}: ", done.skipped[-1].reason, ")"] if rows else []
            )
            raise BadInput(f"{file.name} has no row that can be used", *why)
    _make_room(len(chart.places) + done.added)
    done.notes += after_replacing(scene) if request.replace else []
    return Imported.of(done, count(done.worlds, chart.noun))


@command("atlas export", for_players=True)
def export(scene: ListScene, _: Request) -> Document:
    """Export the chart as CSV."""
    from navicomp.atlas.files.tables import write_csv

    def cell(value: Any) -> Any:
        if isinstance(value, bool):
            return "yes" if value else ""
        if isinstance(value, tuple):
            return "|".join(value)
        return (
            value if isinstance(value, str) else int(value) if value == int(value) else float(value)
        )

    chart = scene.chart
    rows = [
        [
            *(cell(value) for _, value in chart.form.read(row["fields"])),
            cell(row.get("secret", False)),
        ]
        for _, row in sorted(chart.rows.items())
    ]
    return Document("atlas.csv", write_csv([*chart.form.model_fields, "secret"], rows))


def _plain_figures(rows: Sequence[dict[str, str]], figures: Sequence[str]) -> None:
    """Where a file's figures show that it uses decimal commas, rewrite them all with points."""
    written = [(cells, name, normalize("NFKC", cells[name])) for cells in rows for name in figures]
    bare = [figure.lstrip("+-−") for _, _, figure in written]
    commas = any(map(_ONLY_WITH_COMMA.fullmatch, bare))
    points = any(_ONLY_WITH_COMMA.fullmatch(figure.translate(_SWAP_MARKS)) for figure in bare)
    for cells, name, figure in written:
        cells[name] = figure.translate(_SWAP_MARKS) if commas and not points else figure


def _record(chart: PlaceList[Any], cells: dict[str, str]) -> PlaceRecord:
    aliases = [alias for alias in cells["aliases"].split("|") if alias.strip()]
    fields = {name: cell for name, cell in cells.items() if name != "secret"}
    form = chart.form.read(fields | {"aliases": aliases or None})
    if chart.unnamed(cells["name"]):
        raise BadInput("its name reads as coordinates")
    return PlaceRecord(fields=form.given(), secret=Secret.read({"secret": cells["secret"]}).secret)


def _make_room(places: int) -> None:
    if places > MOST_PLACES:
        raise BadInput(f"a chart holds at most {MOST_PLACES:,} places, and that makes {places:,}")


def place_commands(
    form: type[Request], words: tuple[str, ...], headers: Mapping[str, Sequence[str]]
) -> list[Command]:
    """Return the commands that add, move, import and export a game's places.

    `form` is what describes one, and `headers` gives each field's other header words in a file.
    """

    def adding(_: object) -> type[Request]:
        return with_fields("Add" + form.__name__, (form, Secret), words=words)

    def moving(_: object) -> type[Request]:
        optional = {name: field for name, field in form.options().items() if name != "name"}
        return with_fields("Move" + form.__name__, (Amend,), optional, words=words)

    @command("atlas import", writes=True, needs_campaign=True)
    def import_places(scene: ListScene, request: ImportFiles) -> Imported:
        """Import places from a table."""
        return import_files(scene, request, headers)

    return [
        command("atlas add", writes=True, needs_campaign=True, request=adding)(add),
        command("atlas move", writes=True, needs_campaign=True, request=moving)(move),
        import_places,
        export,
    ]
