"""Writing a galaxy to files that import back as the same galaxy."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from navicomp.atlas.files.cells import write_csv
from navicomp.atlas.files.coordinates import to_geojson
from navicomp.atlas.files.headers import ID
from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.worlds import Lane, World
from navicomp.core.errors import BadInput, either, quoted

_WORLD_COLUMNS = ("name", "grid", "sector", "region", "starport", "aliases", "x", "y", "secret", ID)
_STOP_COLUMNS = ("lane", "class", "world", "branch", "secret", ID)


def export_galaxy(galaxy: Galaxy, form: str) -> str:
    """Return the galaxy, secrets included, in one of `FORMS`."""
    if form not in _WRITERS:
        raise BadInput(f"must be {either(FORMS)}, not {quoted(form)}", field="format")
    return _WRITERS[form](galaxy)


def _json(galaxy: Galaxy) -> str:
    worlds = _listed(map(_world, galaxy))
    lanes = _listed(_lane(galaxy, lane) for lane in galaxy.lanes.values())
    return f'{{"worlds": {worlds}, "lanes": {lanes}}}\n'


def _geojson(galaxy: Galaxy) -> str:
    positions = list(map(to_geojson, galaxy.columns["x"], galaxy.columns["y"]))
    features = [_feature(_world(world), "Point", positions[world.index]) for world in galaxy]
    for lane in galaxy.lanes.values():
        lines = [[positions[stop] for stop in path] for path in lane.paths]
        features.append(_feature(_lane(galaxy, lane), "MultiLineString", lines))
    return f'{{"type": "FeatureCollection", "features": {_listed(features)}}}\n'


def _worlds_csv(galaxy: Galaxy) -> str:
    rows = (
        _world(world) | {"aliases": "|".join(world.aliases), "secret": _mark(world.secret)}
        for world in galaxy
    )
    return write_csv(_WORLD_COLUMNS, ([row[name] for name in _WORLD_COLUMNS] for row in rows))


def _lanes_csv(galaxy: Galaxy) -> str:
    names = galaxy.columns["name"]
    rows = (
        (lane.name, lane.traffic, names[stop], branch or "", _mark(lane.secret), lane.id)
        for lane in galaxy.lanes.values()
        for branch, path in enumerate(lane.paths)
        for stop in path
    )
    return write_csv(_STOP_COLUMNS, rows)


def _world(world: World) -> dict[str, Any]:
    return {
        "name": world.name,
        "grid": world.grid,
        "sector": world.sector,
        "region": world.region,
        "starport": world.starport + ("?" if world.starport_model_labelled else ""),
        "aliases": world.aliases,
        "x": world.x,
        "y": world.y,
        "secret": world.secret,
        ID: world.id,
    }


def _lane(galaxy: Galaxy, lane: Lane) -> dict[str, Any]:
    return {
        "name": lane.name,
        "class": lane.traffic,
        "paths": [[galaxy.columns["name"][stop] for stop in path] for path in lane.paths],
        "secret": lane.secret,
        ID: lane.id,
    }


def _feature(properties: dict[str, Any], shape: str, coordinates: object) -> dict[str, Any]:
    geometry = {"type": shape, "coordinates": coordinates}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def _listed(items: Iterable[object]) -> str:
    """Return a JSON list with one item a line, which is easy to edit and to compare."""
    return "[\n" + ",\n".join(json.dumps(item, ensure_ascii=False) for item in items) + "\n]"


def _mark(secret: bool) -> str:
    return "yes" if secret else ""


_WRITERS: dict[str, Callable[[Galaxy], str]] = {
    "json": _json,
    "geojson": _geojson,
    "csv": _worlds_csv,
    "lanes-csv": _lanes_csv,
}
FORMS = tuple(_WRITERS)
