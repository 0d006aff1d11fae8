"""Building a galaxy from the bundled atlas and a campaign's records."""

import csv
from functools import cache
from pathlib import Path

from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.grid import read_square
from navicomp.atlas.galaxy.sheets import (
    LANE,
    SHEET,
    WORLD,
    LaneRow,
    Sheet,
    WorldEdit,
    WorldRow,
    columns_of,
    laid_over,
    without,
)
from navicomp.core.cache import Recent
from navicomp.core.names import key_of
from navicomp.core.records import Records

_DATA = Path(__file__).with_name("data")
_galaxies = Recent[Galaxy](8)


def galaxy_of(records: Records) -> Galaxy:
    """Return the bundled atlas with a campaign's imports and edits on it."""
    return _galaxies.get(records.stamp(SHEET, WORLD, LANE), lambda: _build(records))


@cache
def bundled() -> Sheet:
    lanes: dict[str, LaneRow] = {}
    for name, traffic, world_id in _rows("lanes.csv"):
        if name not in lanes:
            lanes[name] = LaneRow(id=key_of(name), name=name, traffic=traffic, paths=[[]])
        lanes[name]["paths"][0].append(world_id)
    worlds = columns_of((row[0], _world(*row[1:])) for row in _rows("worlds.csv"))
    return Sheet(replace=True, worlds=worlds, lanes=list(lanes.values()))


def _build(records: Records) -> Galaxy:
    sheets = [sheet for _, sheet in sorted(records.all(SHEET).items())]
    first = max((at for at, sheet in enumerate(sheets) if sheet["replace"]), default=None)
    sheets = [bundled(), *sheets] if first is None else sheets[first:]
    columns = sheets[0]["worlds"]
    for sheet in sheets[1:]:
        columns = laid_over(columns, sheet["worlds"])
    edits = records.all(WORLD)
    removed = frozenset(world_id for world_id, edit in edits.items() if edit.get("removed"))
    if edits:
        columns = without(laid_over(columns, columns_of(edits.items())), removed)
    lanes = {lane["id"]: lane for sheet in sheets for lane in sheet["lanes"]} | records.all(LANE)
    return Galaxy(
        columns,
        (lane for lane in lanes.values() if not lane.get("removed")),
        frozenset(world_id for world_id, edit in edits.items() if edit.get("secret")),
        removed,
        _typed(edits, lanes),
    )


def _typed(edits: dict[str, WorldEdit], lanes: dict[str, LaneRow]) -> dict[str, tuple[str, ...]]:
    """Return the words of the worlds and lanes whose names are the GM's own, by id."""
    worlds = bundled()["worlds"]
    given = {*worlds["name"], *(lane["name"] for lane in bundled()["lanes"])}
    typed: dict[str, tuple[str, ...]] = {
        key: (lane["name"],)
        for key, lane in lanes.items()
        if not (lane.get("removed") or lane["name"] in given)
    }
    for key, edit in edits.items():
        own = [alias for alias in edit["aliases"] if alias not in worlds["aliases"].get(key, ())]
        if not edit.get("removed") and (own or edit["name"] not in given):
            typed[key] = (edit["name"], *own, edit["sector"])
    return typed


def _rows(filename: str) -> list[list[str]]:
    with (_DATA / filename).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]


def _world(
    name: str, grid: str, x: str, y: str, sector: str, region: str, starport: str, aliases: str
) -> WorldRow:
    column, row = read_square(grid)
    return WorldRow(
        name=name,
        grid=grid,
        x=round(column + float(x), 2),
        y=round(row + float(y), 2),
        sector=sector,
        region=region,
        starport=starport and starport + "?",
        aliases=aliases.split("|") if aliases else [],
    )
