"""The atlas commands of games whose chart is a plain list, made from the game's own form."""

from collections.abc import Mapping
from typing import Annotated, Any

from navicomp.atlas.files.report import Tally
from navicomp.atlas.places import PLACE, UNBUNDLED, PlaceList, PlaceRecord, Unbundled
from navicomp.core.errors import BadInput, either, quoted
from navicomp.core.fields import NAME, many
from navicomp.core.names import key_of, marked_secret, pick
from navicomp.core.numbers import count
from navicomp.core.request import Request, option, with_fields
from navicomp.core.results import Document, Notice
from navicomp.engine.command import Command, command
from navicomp.engine.commands.atlas import Named, export_name, refuse_taken
from navicomp.engine.commands.dropped import dropped
from navicomp.engine.commands.imports import Imported, ImportFiles, run_import
from navicomp.engine.scene import Scene

ListScene = Scene[Any, PlaceList[Any]]


class Secret(Request):
    secret: bool = option(False, "keep it from the players", common=True)


class Rename(Named):
    rename: Annotated[str | None, NAME] = option(None, "a new name")


class Amend(Rename):
    forget: Annotated[tuple[str, ...], many(NAME, 10)] = option(
        (), "an option to put back to its default, such as note"
    )


def add(scene: ListScene, request: Any) -> Notice:
    """Add a place to the chart."""
    chart = scene.chart
    refuse_taken(scene, request.name)
    row = PlaceRecord(fields=request.given(chart.form), secret=request.secret)
    place = chart.place(
        chart.free_id(request.name, secret=request.secret),
        chart.form.read(row["fields"]),
        request.secret,
    )
    chart.make_room([*chart.rows.values(), row])
    scene.records.put(PLACE, place.id, row)
    return Notice(f"Added {marked_secret(place.name, request.secret)}: {place.summary()}")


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
    was = chart.rows[place.id]["fields"]
    kept = {k: v for k, v in was.items() if k not in forgotten}
    row = PlaceRecord(fields=kept | changes, secret=place.secret)
    place = chart.place(place.id, chart.form.read(row["fields"]), place.secret)
    scene.records.put(PLACE, place.id, row)
    return Notice(
        f"Changed {place.name}: {place.summary()}", notes=dropped(*_lost(was, row["fields"]))
    )


def _lost(was: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    """Return the fields, the entries of lists and the note that a place no longer has, in words."""
    lost = []
    for name, value in was.items():
        label = name.replace("_", " ")
        if isinstance(value, list | tuple):
            gone = [each for each in value if each not in now.get(name, ())]
            lost.append(f"its {label} {', '.join(gone)}" if gone else "")
        elif value and (name not in now or (name == "note" and now[name] != value)):
            lost.append(f"its {label}" if value is True else f"its {label} {quoted(value)}")
    return lost


@command("atlas import", writes=lambda request: not request.dry_run, needs_campaign=True)
def import_files(scene: ListScene, request: ImportFiles) -> Imported:
    """Import places from a table."""
    from navicomp.atlas.files.places import import_places

    def merge(scene: ListScene) -> tuple[Tally, str]:
        if request.replace:
            scene.records.put(UNBUNDLED, "", Unbundled())
        chart = scene.game.chart(scene.records, scene.rules)
        assert isinstance(chart, PlaceList)
        done = import_places(
            scene.records,
            chart,
            request.files,
            overwrite=request.overwrite,
            columns=request.columns,
        )
        return done, count(done.worlds, chart.noun)

    return run_import(scene, request, merge)


@command("atlas export", for_players=True)
def export(scene: ListScene, _: Request) -> Document:
    """Export the chart as CSV."""
    from navicomp.atlas.files.cells import write_csv

    def cell(value: Any) -> Any:
        if isinstance(value, bool):
            return "yes" if value else ""
        if isinstance(value, tuple):
            return "|".join(value)
        return (
            value if isinstance(value, str) else int(value) if value == int(value) else float(value)
        )

    def mark(place_id: str) -> str:
        if chart.places[place_id].secret:
            return "yes"
        # An import keeps a bundled secret unless the file says otherwise.
        return "no" if place_id in chart.bundled and chart.bundled[place_id].get("secret") else ""

    chart = scene.chart
    rows = [
        [
            *(cell(value) for _, value in chart.form.read(row["fields"])),
            mark(place_id),
        ]
        for place_id, row in sorted(
            chart.rows.items(), key=lambda row: key_of(row[1]["fields"]["name"])
        )
    ]
    return Document(
        export_name(scene, "csv"), write_csv([*chart.form.model_fields, "secret"], rows)
    )


def place_commands(form: type[Request], words: tuple[str, ...]) -> list[Command]:
    """Return the commands that add, move, import and export places, which `form` describes."""

    def adding(_: object) -> type[Request]:
        return with_fields("Add" + form.__name__, (form, Secret), words=words)

    def moving(_: object) -> type[Request]:
        optional = {name: field for name, field in form.options().items() if name != "name"}
        return with_fields("Move" + form.__name__, (Amend,), optional, words=words)

    return [
        command("atlas add", writes=True, needs_campaign=True, request=adding)(add),
        command("atlas move", writes=True, needs_campaign=True, request=moving)(move),
        import_files,
        export,
    ]
