"""Working out what a galaxy file holds, and reading it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from navicomp.atlas.files.cells import Cells, cells_of_objects, open_file, text_of
from navicomp.atlas.files.coordinates import Point, from_geojson
from navicomp.atlas.files.entries import Contents, LaneLabel, Report, Where
from navicomp.atlas.files.guessing import guess_columns
from navicomp.atlas.files.headers import Layout, fields_of, find_header, mapped_layout, read_mapping
from navicomp.atlas.files.values import (
    LANE_HEADERS,
    STOP_HEADERS,
    WORLD_HEADERS,
    Fields,
    read_label,
    read_worlds,
)
from navicomp.core.errors import BadInput
from navicomp.core.files import UserFile
from navicomp.core.messages import Message, OptionRef
from navicomp.core.names import key_of

Numbered = Sequence[tuple[int, Any]]

_STOP_LISTS = ("paths", "stops", "worlds", "planets", "systems")
_LANE_LISTS = ("lanes", "routes", "hyperlanes")
_WORLD_LISTS = ("worlds", "planets", "systems")


def read_file(file: UserFile, report: Report, columns: str | None, *, alone: bool) -> Contents:
    """Return a file's worlds and lanes.

    Unless the file is imported `alone`, `columns` applies only if it has no usable header.
    """
    tables, data = open_file(file)
    reader = _Reader(file.name, report, columns, alone and len(tables) <= 1)
    if not tables:
        reader.json(data)
    failures = []
    for cells in tables:
        try:
            reader.table(cells)
        except _NoHeader as failure:
            failures.append(failure)
            report.skip(Where(cells.source, None), "", "this tab has no header of worlds or lanes")
    if tables and len(failures) == len(tables):
        raise failures[0]
    return reader.contents


class _NoHeader(BadInput):
    def __init__(self, cells: Cells) -> None:
        lack = "no keys that name" if cells.keyed else "no header row that names"
        what, guess = "its columns", guess_columns(cells)
        if header := find_header(cells, WORLD_HEADERS, ("grid",)):
            what = "the worlds"
            # Without a column of names, the guess would settle for the sectors.
            if any(f"name={at + 1}," in (guess or "") for at, *_ in header.columns.values()):
                guess = None
        if guess:
            mend = Message("Judging by its cells, try ", OptionRef("columns", guess))
        else:
            mend = Message(
                "Worlds need name and grid, and lanes need lane and world. Add a header, "
                "or say which column is which with ",
                OptionRef("columns"),
                ", as in name=1,grid=2",
            )
        super().__init__(f"{cells.source} has {lack} {what}. ", mend)


class _Reader:
    def __init__(self, name: str, report: Report, columns: str | None, insist: bool) -> None:
        self.name = name
        self.report = report
        self.columns = columns
        self.insist = insist
        self.contents = Contents()

    def table(self, cells: Cells, points: Mapping[int, Point | None] | None = None) -> None:
        layout = self._layout(cells, placed=points is not None)
        rows = fields_of(cells, layout)
        if "lane" in layout.columns:
            self._stops(cells.source, rows)
        else:
            self.contents.worlds += read_worlds(cells.source, rows, self.report, points or {})

    def json(self, data: Any) -> None:
        if isinstance(data, list):
            self._items(data)
            return
        parts = _by_key(data)
        if isinstance(parts.get("features"), list):
            self._features(parts["features"])
        elif "geometry" in parts:
            self._features([data])
        elif named := [parts[key] for key in (*_WORLD_LISTS, *_LANE_LISTS) if key in parts]:
            for part in [[data]] if _stop_lists(data) and "name" in parts else named:
                self._items(_named(part) if isinstance(part, dict) else part)
        elif "name" in parts and "grid" in parts:
            self._items([data])
        elif isinstance(data, dict):
            # A list of objects under some other key, or else entries by name.
            lists = [v for v in data.values() if isinstance(v, list) and v and _by_key(v[0])]
            self._items(lists[0] if len(lists) == 1 else _named(data))

    def _layout(self, cells: Cells, placed: bool) -> Layout:
        stops = None if placed else find_header(cells, STOP_HEADERS, ("lane", "world"))
        worlds = find_header(cells, WORLD_HEADERS, ("name",))
        named = worlds.columns.keys() if worlds else set[str]()
        located = "grid" in named or {"x", "y"} <= named or (placed and bool(named))
        # A table of worlds may say which route each is on; one of stops has a class or no squares.
        if stops and located and "class" not in stops.columns:
            stops = None
        if self.columns and (self.insist or not (stops or located)):
            if "lane" in read_mapping(self.columns, {**WORLD_HEADERS, **STOP_HEADERS}) or stops:
                return mapped_layout(cells, STOP_HEADERS, ("lane", "world"), self.columns)
            return mapped_layout(cells, WORLD_HEADERS, ("name",), self.columns)
        if stops:
            return stops
        # Details alone can fill in known worlds, but not if squares lie under an unknown header.
        if worlds and (located or (len(named) > 1 and "grid=" not in (guess_columns(cells) or ""))):
            return worlds
        raise _NoHeader(cells)

    def _stops(self, source: str, rows: Iterable[tuple[int, Fields]]) -> None:
        lanes: dict[str, tuple[LaneLabel, dict[str, list[tuple[Where, str]]]]] = {}
        name = ""
        for line, fields in rows:
            where = Where(source, line)
            # People write a lane's name once, beside its first stop.
            name = fields["lane"] or name
            if label := self._label(where, {**fields, "lane": name}, named=True):
                first, paths = lanes.setdefault(key_of(name), (label, {}))
                first.traffic = first.traffic or label.traffic
                first.secret = label.secret or first.secret
                if label.traffic not in ("", first.traffic):
                    reason = f"its class is {label.traffic} here but {first.traffic} above"
                    self.report.conflict(where, name, f"{reason}; kept {first.traffic}")
                paths.setdefault(fields.get("branch", ""), []).append((where, fields["world"]))
        for label, paths in lanes.values():
            main_first = sorted(paths, key=bool)
            self.contents.listed.append((label, [paths[branch] for branch in main_first]))

    def _items(self, items: Any) -> None:
        numbered = list(enumerate(items, 1)) if isinstance(items, list) else []
        if numbered and all(isinstance(item, list) for item in items):
            self.table(Cells(self.name, [(at, list(map(text_of, row))) for at, row in numbered]))
        elif numbered and "geometry" in _by_key(items[0]):
            self._features(items)
        else:
            lanes = {at: item for at, item in numbered if _stop_lists(item)}
            self._lanes(list(lanes.items()), {})
            if rest := [(at, item) for at, item in numbered if at not in lanes]:
                self.table(cells_of_objects(self.name, rest))

    def _features(self, features: list[Any]) -> None:
        worlds, lanes = [], []
        points: dict[int, Point | None] = {}
        lines: dict[int, Any] = {}
        for at, feature in enumerate(features, 1):
            parts = _by_key(feature)
            geometry, properties = _by_key(parts.get("geometry")), parts.get("properties")
            shape, coordinates = geometry.get("type"), geometry.get("coordinates")
            if shape in ("LineString", "MultiLineString"):
                lanes.append((at, properties))
                lines[at] = [coordinates] if shape == "LineString" else coordinates
            elif shape in ("Point", None):
                worlds.append((at, properties))
                points[at] = from_geojson(coordinates)
            else:
                self.report.skip(Where(self.name, at), "", "it is neither a point nor a line")
        self._lanes(lanes, lines)
        if worlds:
            try:
                self.table(cells_of_objects(self.name, worlds), points)
            except _NoHeader:
                if not lanes:
                    raise
                for at, _ in worlds:
                    self.report.skip(Where(self.name, at), "", "it has no name")

    def _lanes(self, items: Numbered, lines: Mapping[int, Any]) -> None:
        if not items:
            return
        cells = cells_of_objects(self.name, items)
        layout = find_header(cells, LANE_HEADERS, ())
        if self.columns and self.insist and "lane=" in self.columns:
            layout = mapped_layout(cells, LANE_HEADERS, (), self.columns)
        rows = fields_of(cells, layout or Layout({}, 1))
        for (at, item), (_, fields) in zip(items, rows, strict=True):
            where, paths = Where(self.name, at), _stop_lists(item)
            if not (label := self._label(where, fields, named=bool(paths))):
                continue
            if paths:
                stops = [[(where, text_of(stop)) for stop in path] for path in paths]
                self.contents.listed.append((label, stops))
            elif drawn := _lines(lines[at]):
                self.contents.drawn += [(label, line) for line in drawn]
            else:
                self.report.skip(where, label.name, "its line needs two or more valid positions")

    def _label(self, where: Where, fields: Fields, *, named: bool) -> LaneLabel | None:
        try:
            if named and not fields.get("lane"):
                raise BadInput("it names no lane")
            return read_label(where, fields, self.report)
        except BadInput as error:
            self.report.skip(where, fields.get("lane", ""), error.message)
            return None


def _by_key(item: Any) -> dict[str, Any]:
    return {key.lower(): value for key, value in item.items()} if isinstance(item, dict) else {}


def _named(entries: dict[str, Any]) -> list[Any]:
    """Turn entries keyed by name into objects.

    A list is a lane's stops; text is a world's square.
    """
    return [
        {"name": name}
        | (item if isinstance(item, dict) else {"stops" if type(item) is list else "grid": item})
        for name, item in entries.items()
    ]


def _stop_lists(item: Any) -> list[list[Any]]:
    """Return the paths of a JSON lane, or nothing if the item is not one."""
    parts = _by_key(item)
    if "grid" in parts:
        return []
    for stops in map(parts.get, _STOP_LISTS):
        if isinstance(stops, list) and stops and not isinstance(stops[0], dict):
            return stops if all(isinstance(path, list) for path in stops) else [stops]
    return []


def _lines(coordinates: Any) -> list[list[Point]]:
    parts = coordinates if isinstance(coordinates, list) else []
    lines = [list(filter(None, map(from_geojson, part))) for part in parts if type(part) is list]
    return [line for line in lines if len(line) > 1]
