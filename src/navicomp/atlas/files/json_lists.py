"""Reading JSON and GeoJSON as tables, with a row for each object and a column for each key."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from navicomp.atlas.files.cells import MOST_COLUMNS, Cells, filled_rows, text_of, too_wide
from navicomp.atlas.files.report import Report, Where
from navicomp.atlas.files.secrecy import is_about_secrets, speaks_of_secrets
from navicomp.core.errors import BadInput, quoted
from navicomp.core.messages import CommandRef
from navicomp.core.names import key_of

_STOP_LISTS = ("paths", "stops", "worlds", "planets", "systems")
_LANE_LISTS = ("lanes", "routes", "hyperlanes")
_PLACE_LISTS = ("worlds", "planets", "systems", "places", "anchors")
_GEOJSON_OWN = ("type", "geometry", "properties", "crs", "bbox")


def read_json(name: str, text: str, report: Report) -> list[Cells]:
    """Return a table for each list in the file, and report the keys that are in none."""
    try:
        data = json.loads(text, strict=False, object_pairs_hook=_without_repeats)
        lists = _lists(data, report)
        # A map's own name, such as "Secret bases", is a title over all its lists.
        own = (text_of(_by_key(data).get(key)) for key in ("name", "title"))
        heading = next(filter(speaks_of_secrets, own), "")
        return [
            replace(cells, title=heading or title)
            for title, items in lists.items()
            for cells in _tables(
                Cells(f"{name} ({title})" if len(lists) > 1 else name, [], title), items, report
            )
        ]
    except _RepeatedKey as error:
        raise BadInput(f"{name} has the key {error} twice in one object; keep one") from None
    except BadInput:
        raise
    except json.JSONDecodeError as error:
        raise BadInput(f"{name}, line {error.lineno}: not valid JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise BadInput(f"{name} holds JSON too deeply nested or a number too long") from None


class _RepeatedKey(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise _RepeatedKey(quoted(Counter(key for key, _ in pairs).most_common(1)[0][0]))
    return found


def _lists(data: Any, report: Report) -> dict[str, list[Any]]:
    """Return the file's lists of entries, by their keys."""
    if not isinstance(data, dict):
        return {"": data if isinstance(data, list) else []}
    if "navicomp_campaign" in data:
        raise BadInput(
            f"{report.file} is a campaign's backup, not an atlas",
            hint=["; restore it with ", CommandRef("campaign import")],
        )
    keys = _by_key(data)
    if "geometry" in keys or ("name" in keys and ("grid" in keys or _stops_key(data))):
        return {"": [data]}
    lists = {}
    for key, value in data.items():
        known = key.lower() in (*_PLACE_LISTS, *_LANE_LISTS, "features")
        if isinstance(value, list) and (known or any(isinstance(v, dict) for v in value)):
            lists[key] = value
        elif isinstance(value, dict) and known:
            lists[key] = _named(value)
    rest = {key: value for key, value in data.items() if key not in lists}
    for key, value in rest.items():
        if value and is_about_secrets(key) and (lists or key_of(key) in ("secret", "hidden")):
            raise BadInput(
                f"{report.file}: {quoted(key)} may mark secrets, but is outside the entries; "
                'give each secret one "secret": true instead'
            )
        if lists and key not in _GEOJSON_OWN:
            report.warn_of("keys outside its lists were not read", key)
    return lists or {"": _named(data)}


def _named(entries: dict[str, Any]) -> list[Any]:
    """Turn entries keyed by name into objects. A list is a lane's stops; text is a square."""
    named = []
    for name, item in entries.items():
        if not isinstance(item, dict):
            item = {"stops" if isinstance(item, list) else "grid": item}
        named.append({"key" if "name" in _by_key(item) else "name": name} | item)
    return named


def _tables(blank: Cells, items: list[Any], report: Report) -> Iterator[Cells]:
    """Yield a list's places and its lanes, as two copies of a table that has no rows yet."""
    if items and all(isinstance(item, list) for item in items):
        rows = ((at, list(map(text_of, row))) for at, row in enumerate(items, 1))
        yield replace(blank, rows=filled_rows(blank.source, rows))
        return
    places, lanes, geometry = [], [], {}
    for at, item in enumerate(items, 1):
        where, shape = Where(blank.source, at), None
        if "geometry" in (feature := _by_key(item)) or feature.get("type") == "Feature":
            drawn, properties = _by_key(feature.get("geometry")), feature.get("properties")
            shape, coordinates = drawn.get("type"), drawn.get("coordinates")
            geometry[at] = [coordinates] if shape in ("Point", "LineString") else coordinates
            item = {key: value for key, value in feature.items() if key not in _GEOJSON_OWN}
            item |= properties if isinstance(properties, dict) else {}
        if not isinstance(item, dict):
            report.skip(where, text_of(item), "it is not an object with keys")
        elif shape not in ("Point", "MultiPoint", "LineString", "MultiLineString", None):
            name = text_of(_by_key(item).get("name"))
            report.skip(where, name, "it is neither a point nor a line")
        elif key := _stops_key(item, blank.title):
            lanes.append((at, {"stops" if k == key else k: value for k, value in item.items()}))
        elif shape in ("LineString", "MultiLineString"):
            lanes.append((at, item))
        else:
            places.append((at, item))
    for objects, of_lanes in ((places, False), (lanes, True)):
        if objects:
            keyed = _rows(blank.source, objects)
            yield replace(blank, rows=keyed, keyed=True, of_lanes=of_lanes, geometry=geometry)


def _rows(source: str, objects: Sequence[tuple[int, Any]]) -> list[tuple[int, list[str]]]:
    """Return the keys as a header, then a row for each object, even an empty one."""
    header: list[str] = []
    columns: dict[str, int] = {}
    rows = [(0, header)]
    for at, item in objects:
        cells: dict[int, str] = {}
        for key, value in _flattened(item):
            # Objects may differ in the case of a key, but one object's keys each need a column.
            column = columns.setdefault(key.lower(), len(header))
            if column in cells:
                column = columns.setdefault(f"\0{key}", len(header))
            if column == len(header):
                header.append(key)
            cells[column] = text_of(value)
        if len(header) > MOST_COLUMNS:
            raise too_wide(source)
        rows.append((at, [cells.get(column, "") for column in range(len(header))]))
    return rows


def _flattened(item: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in item.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _by_key(item: Any) -> dict[str, Any]:
    return {key.lower(): value for key, value in item.items()} if isinstance(item, dict) else {}


def _stops_key(item: dict[str, Any], title: str = "") -> str | None:
    """Return the key of a lane's list of stops, or None if the object is not a lane."""
    # Under a key such as "sectors", a list of planets is not a lane.
    words = _STOP_LISTS if title.lower() in ("", *_LANE_LISTS) else ("paths", "stops")
    for key, stops in item.items():
        is_names = isinstance(stops, list) and stops and not isinstance(stops[0], dict)
        if is_names and key.lower() in words and "grid" not in _by_key(item):
            return key
    return None
