"""The atlas commands of the two Star Wars games."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, ClassVar, cast

from navicomp.atlas.files.report import Tally
from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.grid import Square, read_square
from navicomp.atlas.galaxy.sheets import LANE, WORLD, LaneRow, WorldEdit, row_of, spot_in
from navicomp.atlas.galaxy.vocabulary import REGION, STARPORT, STARPORTS, TRAFFIC_CLASS
from navicomp.atlas.galaxy.worlds import Lane, World
from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, amount, choice, many, parsed
from navicomp.core.messages import CommandRef, options_listed
from navicomp.core.names import free_key, key_of, marked_secret
from navicomp.core.numbers import count
from navicomp.core.request import Request, option
from navicomp.core.results import Document, Notice, Table
from navicomp.core.stored import Stored
from navicomp.engine.command import command
from navicomp.engine.commands.atlas import Named, export_name, refuse_taken
from navicomp.engine.commands.dropped import dropped, named
from navicomp.engine.commands.imports import Imported, ImportFiles, run_import
from navicomp.engine.commands.nearby import Near, Nearby, nearby
from navicomp.engine.game import AnyGame
from navicomp.engine.listing import Edit, Listed, Listing, listed_lane
from navicomp.engine.rulebook import Rulebook
from navicomp.engine.scene import Scene
from navicomp.engine.secrets import CHART, mark_of
from navicomp.games.starwars.hyperdrive import HyperdriveOptions, Starship

GalaxyScene = Scene[Rulebook, Galaxy, Starship, Stored, AnyGame]
SQUARE = parsed(read_square, "SQUARE")
Inside = Annotated[Fraction | None, amount(0, 1)]


class WorldFields(Named):
    words = ("name", "grid")

    grid: Annotated[Square | None, SQUARE] = option(None, "its square, such as R-16", common=True)
    sector: Annotated[str | None, NAME] = option(None, "its sector")
    region: Annotated[str | None, REGION] = option(None, "its region", common=True)
    starport: Annotated[str | None, STARPORT] = option(None, "its starport's class", common=True)
    alias: Annotated[tuple[str, ...], many(NAME, 20)] = option((), "another name for it")
    across: Inside = option(None, "where to draw it in its square, from 0 at the left to 1")
    down: Inside = option(None, "where to draw it in its square, from 0 at the top to 1")


class AddWorld(WorldFields):
    secret: bool = option(False, "keep it from the players", common=True)


class MoveWorld(WorldFields):
    rename: Annotated[str | None, NAME] = option(None, "a new name")


class SetLane(Named):
    words = ("name", "stops")
    synonyms: ClassVar[Mapping[str, str]] = {"class": "traffic"}

    stops: Annotated[tuple[str, ...], many(NAME, 2000)] = option((), "its worlds, in order")
    traffic: Annotated[str | None, TRAFFIC_CLASS] = option(None, "its class; a new lane's is light")
    secret: bool = option(False, "keep it from the players")


class NearWorlds(Near, HyperdriveOptions):
    starport: bool = option(False, "only worlds known to have a starport")
    at_least: Annotated[str | None, STARPORT] = option(
        None, "only starports of this class or better"
    )


class ExportGalaxy(Request):
    format: Annotated[str, choice("json", "geojson", "csv", "lanes-csv")] = option(
        "json", "json holds everything; csv only the worlds"
    )


@command("atlas add", writes=True, needs_campaign=True)
def add(scene: GalaxyScene, request: AddWorld) -> Notice:
    """Add a world."""
    galaxy = scene.chart
    refuse_taken(scene, request.name)
    if request.grid is None:
        raise BadInput("is needed: the world's square, such as R-16", field="grid")
    region = scene.as_known().chart.deep_space(request.grid).region
    row = WorldEdit(
        name=request.name, grid="", x=0, y=0, sector="", region=region, starport="", aliases=[]
    )
    row["secret"] = request.secret
    scene.records.put(
        WORLD, galaxy.free_id(request.name, secret=request.secret), _changed(galaxy, row, request)
    )
    notes = []
    if region and not request.region:
        notes.append(f"Its region is taken from its neighbours: {region}.")
    name = marked_secret(request.name, request.secret)
    return Notice(f"Added {name} at {request.grid}", notes=notes)


@command("atlas move", writes=True, needs_campaign=True)
def move(scene: GalaxyScene, request: MoveWorld) -> Notice:
    """Move, rename or change a world."""
    galaxy, world = scene.chart, _charted(scene.chart, request.name)
    if request.model_fields_set == {"name"}:
        examples = options_listed("region", "starport", "rename", joint="or")
        raise BadInput("say what to change, such as its square, ", examples)
    row = cast("WorldEdit", {**row_of(galaxy.columns, world.index), "secret": world.secret})
    if request.rename:
        refuse_taken(scene, request.rename, by=world)
        row["name"] = request.rename
    scene.records.put(WORLD, world.id, _changed(galaxy, row, request, world))
    moved = request.grid is not None and request.grid != world.square
    return Notice(f"Moved {row['name']} to {request.grid}" if moved else f"Changed {row['name']}")


@command("atlas lane", writes=True, needs_campaign=True)
def set_lane(scene: GalaxyScene, request: SetLane) -> Notice:
    """Add a lane, or change its stops or class."""
    galaxy = scene.chart
    was, stops = (
        galaxy.lookup_lane(request.name),
        [_charted(galaxy, name).id for name in request.stops],
    )
    if len(set(stops)) < 2 and (stops or not was):
        raise BadInput("a lane needs at least two different worlds, in order", field="stops")
    if not was:
        refuse_taken(scene, request.name)
    lane_id = was.id if was else free_key(key_of(request.name), galaxy.lanes.get)
    kept = [[galaxy.columns["id"][stop] for stop in path] for path in was.paths] if was else []
    row = LaneRow(
        id=lane_id,
        name=was.name if was else request.name,
        traffic=request.traffic or (was.traffic if was else "light"),
        # A main line that is given as it was is no reason to drop the branches.
        paths=[stops] if stops and [stops] != kept[:1] else kept,
        secret=request.secret or bool(was and was.secret),
    )
    scene.records.put(LANE, lane_id, row)
    still_on = {stop for path in row["paths"] for stop in path}
    lost = dict.fromkeys(stop for path in kept for stop in path if stop not in still_on)
    branches = len(kept) - len(row["paths"])
    return Notice(
        f"{'Changed' if was else 'Added'} the lane {row['name']}, {row['traffic']}",
        notes=dropped(
            named("stop", [galaxy.columns["name"][galaxy.index[stop]] for stop in lost]),
            count(branches, "branch", "branches") if branches > 0 else "",
        ),
    )


@command("atlas lanes", for_players=True)
def lanes(scene: GalaxyScene, _: Request) -> Listing:
    """List the lanes."""
    names = scene.chart.columns["name"]
    rows = [
        [
            scene.secrets.labelled(lane.name, mark_of(CHART, lane.id)),
            lane.traffic,
            names[line[0]],
            names[line[-1]],
        ]
        for lane in scene.chart.lanes.values()
        for line in lane.paths[:1]
    ]
    return Listing(
        count(len(rows), "lane"),
        tables=[Table("", ["Lane", "Class", "From", "To"], rows)],
        listed=[_listed(scene.chart, lane) for lane in scene.chart.lanes.values()],
        add=Edit("Add a lane", "atlas lane", {}),
    )


def _listed(galaxy: Galaxy, lane: Lane) -> Listed:
    stops = [galaxy.columns["name"][stop] for stop in lane.paths[0]]
    path = [galaxy.columns["id"][stop] for stop in lane.paths[0]]
    details = f"{lane.traffic} · {stops[0]} to {stops[-1]} · {count(len(stops), 'stop')}"
    options = {"name": lane.name, "traffic": lane.traffic, "stops": stops}
    return listed_lane(lane.name, details, path, options, secret=lane.secret)


@command("atlas near", for_players=True)
def near(scene: GalaxyScene, request: NearWorlds) -> Nearby:
    """List the worlds within a travel time."""
    galaxy, worst = scene.chart, request.at_least or ("field" if request.starport else None)
    good = STARPORTS[: STARPORTS.index(worst) + 1] if worst else ("",)
    found = nearby(
        scene,
        request,
        lambda world: galaxy.columns["starport"][galaxy.index[world]].startswith(good),
        {"Starport": _starport},
    )
    if any(row[-1].endswith("*") for row in found.tables[0].rows):
        found.notes.append("* A model-labelled estimate.")
    return found


@command("atlas import", writes=lambda request: not request.dry_run, needs_campaign=True)
def import_files(scene: GalaxyScene, request: ImportFiles) -> Imported:
    """Import worlds and lanes from files."""
    from navicomp.atlas.files.importing import import_galaxy

    def merge(scene: GalaxyScene) -> tuple[Tally, str]:
        done = import_galaxy(
            scene.records,
            request.files,
            replace=request.replace,
            overwrite=request.overwrite,
            columns=request.columns,
        )
        return done, f"{count(done.worlds, 'world')} and {count(done.lanes, 'lane')}"

    return run_import(scene, request, merge)


@command("atlas export", for_players=True)
def export(scene: GalaxyScene, request: ExportGalaxy) -> Document:
    """Export the atlas."""
    from navicomp.atlas.files.exporting import export_galaxy

    return Document(
        export_name(scene, request.format.replace("-", ".")),
        export_galaxy(scene.chart, request.format),
    )


def _starport(world: World) -> str:
    return f"{world.starport}*" if world.starport_model_labelled else world.starport


def _charted(galaxy: Galaxy, name: str) -> World:
    world = galaxy.find(name)
    if world.index < 0:
        raise BadInput(
            f"{name} is a square, not a world",
            hint=["; add a world there with ", CommandRef("atlas add")],
        )
    return world


def _changed(
    galaxy: Galaxy, row: WorldEdit, request: WorldFields, was: World | None = None
) -> WorldEdit:
    square = request.grid or read_square(row["grid"])
    if str(square) != row["grid"]:
        row["grid"], (row["x"], row["y"]) = str(square), spot_in(square, row["name"])
    if request.across is not None:
        row["x"] = round(square.column + min(float(request.across), 0.99), 2)
    if request.down is not None:
        row["y"] = round(square.row + min(float(request.down), 0.99), 2)
    for alias in request.alias:
        if (holder := galaxy.lookup(alias)) and holder != was:
            raise BadInput(f"{alias} already means {holder.name}", field="alias")
    row["aliases"] = list(dict.fromkeys([*row["aliases"], *request.alias]))
    row["sector"] = request.sector or row["sector"]
    row["region"] = request.region or row["region"]
    row["starport"] = request.starport or row["starport"]
    return row


GALAXY_COMMANDS = (add, move, near, set_lane, lanes, import_files, export)
