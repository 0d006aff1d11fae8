"""The Star Wars galaxy: its worlds and lanes."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from itertools import chain, pairwise
from math import hypot, inf
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from navicomp.atlas.chart import Avoid, Chart, Passing, Target
from navicomp.atlas.galaxy.areas import area_contents, areas_in
from navicomp.atlas.galaxy.grid import (
    Point,
    Square,
    line_of_squares,
    square_or_none,
    squares_between,
)
from navicomp.atlas.galaxy.progress import passings
from navicomp.atlas.galaxy.sheets import (
    LANE,
    SHEET,
    WORLD,
    LaneRow,
    Sheet,
    WorldColumns,
    WorldEdit,
    row_of,
    without,
)
from navicomp.atlas.galaxy.vocabulary import MAJOR_ROUTES, TRAFFIC
from navicomp.atlas.galaxy.worlds import Lane, World
from navicomp.core.cache import Recent
from navicomp.core.errors import UnknownName
from navicomp.core.names import closest, key_of
from navicomp.core.records import Records

if TYPE_CHECKING:
    from navicomp.atlas.sketch import Sketch

T = TypeVar("T")

DEEP_SPACE = "Deep space, "
_MOST_LISTED = 30


@cache
def _site_keys() -> frozenset[str]:
    """Return the keys of the aliases that name a town, a moon or a station, and not its world."""
    listed = Path(__file__).with_name("data") / "sites.txt"
    return frozenset(map(key_of, listed.read_text(encoding="utf-8").splitlines()))


class Galaxy(Chart[World]):
    """The chart of the Star Wars games.

    Worlds are kept as columns, so that 50,000 of them load without making 50,000 objects.
    """

    noun = "world"

    def __init__(
        self,
        columns: WorldColumns,
        lanes: Iterable[LaneRow],
        secret: frozenset[str] = frozenset(),
        removed: frozenset[str] = frozenset(),
        typed: Mapping[str, tuple[str, ...]] | None = None,
    ) -> None:
        self.columns = columns
        self.index = {world_id: index for index, world_id in enumerate(columns["id"])}
        self._lane_rows = list(lanes)
        self._secret, self.removed, self.typed = secret, removed, dict(typed or {})
        self._cached, self._passings = Recent[Any](256), Recent[list[Passing]](256)
        self.deep_space, self.world = cache(self._deep_space), lru_cache(4096)(self._world)
        by_alias = {
            key_of(alias): world_id
            for world_id, aliases in columns["aliases"].items()
            if world_id in self.index
            for alias in aliases
        }
        self.ids_by_key = by_alias | dict(zip(columns["key"], columns["id"], strict=True))

    def __len__(self) -> int:
        return len(self.index)

    def __iter__(self) -> Iterator[World]:
        return map(self._world, range(len(self)))

    def _world(self, index: int) -> World:
        columns = self.columns
        world_id, starport = columns["id"][index], columns["starport"][index]
        aliases = tuple(columns["aliases"].get(world_id, ()))
        return World(
            id=world_id,
            name=columns["name"][index],
            aliases=aliases,
            sites=tuple(alias for alias in aliases if key_of(alias) in _site_keys()),
            secret=world_id in self._secret,
            grid=columns["grid"][index],
            x=columns["x"][index],
            y=columns["y"][index],
            sector=columns["sector"][index],
            region=columns["region"][index],
            starport=starport.removesuffix("?"),
            starport_model_labelled=starport.endswith("?"),
            square=self.squares[index],
            index=index,
        )

    def point(self, index: int) -> Point:
        """Return where the map draws a world."""
        return self.columns["x"][index], self.columns["y"][index]

    def get(self, place_id: str) -> World | None:
        if place_id in self.index:
            return self.world(self.index[place_id])
        return self.unnamed(place_id[1:]) if place_id.startswith("@") else None

    def unnamed(self, text: str) -> World | None:
        square = square_or_none(text.removeprefix(DEEP_SPACE))
        return None if square is None else self.deep_space(square)

    def section(self, path: Sequence[str], start: Fraction, end: Fraction) -> list[str]:
        """Return the part of a path between two shares of its squares, cut in deep space."""
        stops = [stop for stop in map(self.get, path) if stop]
        if not stops:
            return []
        squares, passed_at = [stops[0].square], [0]
        for a, b in pairwise(stops):
            squares += line_of_squares(a.square, b.square)[1:]
            passed_at.append(len(squares) - 1)
        first, last = (round(share * (len(squares) - 1)) for share in (start, end))
        on_the_way = zip(stops[1:-1], passed_at[1:-1], strict=True)
        return [
            f"@{squares[first]}" if start else stops[0].id,
            *(stop.id for stop, at in on_the_way if first <= at <= last),
            f"@{squares[last]}" if end < 1 else stops[-1].id,
        ]

    def _deep_space(self, square: Square) -> World:
        """Return the middle of a square, in the region of the nearest world that has one."""
        regions = self.cached("regions", self._regions_by_square)
        nearest = min(
            regions,
            key=lambda other: (other[0] - square[0]) ** 2 + (other[1] - square[1]) ** 2,
            default=square,
        )
        return World(
            id=f"@{square}",
            name=f"{DEEP_SPACE}{square}",
            grid=str(square),
            x=square.column + 0.5,
            y=square.row + 0.5,
            region=regions.get(nearest, ""),
            starport="none",
            square=square,
            index=-1,
        )

    def nearest_known(self, place: World) -> World | None:
        """Return the world nearest to a place in a straight line, leaving out secret ones."""
        xs, ys, ids = self.columns["x"], self.columns["y"], self.columns["id"]
        least, found = inf, None
        for square in sorted(self.worlds_in, key=partial(squares_between, place.square)):
            if squares_between(place.square, square) - 1 > least:
                break
            for index in self.worlds_in[square]:
                distance = hypot(xs[index] - place.x, ys[index] - place.y)
                if distance < least and ids[index] not in self._secret:
                    least, found = distance, index
        return None if found is None else self.world(found)

    @cached_property
    def squares(self) -> list[Square]:
        """Return each world's square, by index."""
        read = {grid: square_or_none(grid) or Square(0, 0) for grid in set(self.columns["grid"])}
        return list(map(read.__getitem__, self.columns["grid"]))

    @cached_property
    def worlds_in(self) -> Mapping[Square, list[int]]:
        found: dict[Square, list[int]] = {}
        for index, square in enumerate(self.squares):
            found.setdefault(square, []).append(index)
        return found

    @cached_property
    def lanes(self) -> dict[str, Lane]:
        """Return the lanes by id, busiest first. A lane runs straight past a removed stop."""
        index, lanes = self.index, {}
        for row in sorted(self._lane_rows, key=lambda row: TRAFFIC.index(row["traffic"])):
            paths = [
                tuple([index[stop] for stop in path if stop in index]) for path in row["paths"]
            ]
            if kept := tuple(path for path in paths if len(path) > 1):
                secret = row.get("secret", False)
                lanes[row["id"]] = Lane(row["id"], row["name"], row["traffic"], kept, secret)
        return lanes

    @cached_property
    def stretches(self) -> dict[tuple[int, int], tuple[Lane, ...]]:
        """The lanes between each two neighbouring stops, lower index first and busiest last."""
        found: dict[tuple[int, int], tuple[Lane, ...]] = {}
        for lane in reversed(self.lanes.values()):
            alone = (lane,)
            for a, b in chain.from_iterable(map(pairwise, lane.paths)):
                if a != b:
                    ends = (a, b) if a < b else (b, a)
                    found[ends] = found[ends] + alone if ends in found else alone
        return found

    @cached_property
    def lane_stops(self) -> frozenset[int]:
        return frozenset().union(*(path for lane in self.lanes.values() for path in lane.paths))

    @cached_property
    def major_stops(self) -> frozenset[int]:
        major = (lane for lane in self.lanes.values() if lane.traffic == "major")
        return frozenset().union(*(path for lane in major for path in lane.paths))

    def lanes_at(self, world: World) -> list[Lane]:
        return [
            lane for lane in self.lanes.values() if any(world.index in path for path in lane.paths)
        ]

    def lane_names_at(self, place_id: str) -> list[str]:
        world = self.get(place_id)
        return [lane.name for lane in self.lanes_at(world)] if world else []

    def lane_names(self) -> list[str]:
        return [lane.name for lane in self.lanes.values()]

    def has_lane(self, name: str) -> bool:
        return self.lookup_lane(name) is not None

    def lookup_lane(self, name: str) -> Lane | None:
        key = key_of(name)
        return self._lanes_by_key.get(key) or self.lanes.get(MAJOR_ROUTES.get(key, ""))

    def hazard_target(self, name: str) -> tuple[Literal["place", "lane", "square"], str, str]:
        if world := self.lookup(name):
            return "place", world.id, world.name
        if lane := self.lookup_lane(name):
            return "lane", lane.id, lane.name
        if (square := square_or_none(name)) is not None:
            return "square", str(square), str(square)
        near = [self._lanes_by_key[key].name for key in closest(name, self._lanes_by_key, 2)]
        near += [world.name for world in self.search(name, 3)]
        raise UnknownName("world, lane or square", name, near)

    def areas(self) -> Mapping[str, Target]:
        return self.cached("areas", lambda: areas_in(self.columns))

    def contents(self, on: str, target: str) -> Avoid:
        find = partial(area_contents, self.columns, self.worlds_in, (on, target))
        return self.cached((on, target), lambda: find(lambda at: self.deep_space(at).region))

    def passings(self, path: Sequence[str]) -> Iterable[Passing]:
        def lanes(a: int, b: int) -> list[str]:
            return [lane.id for lane in self.stretches.get((min(a, b), max(a, b)), ())]

        stops = filter(None, map(self.get, path))
        return self._passings.get(tuple(path), lambda: list(passings(list(stops), lanes)))

    def surroundings(self, on: str, target: str) -> list[tuple[str, str]]:
        names = self.columns["name"]
        if on == "lane":
            lane = self.lanes[target]
            lines = [", ".join(names[stop] for stop in path) for path in lane.paths]
            return [
                ("Class", lane.traffic),
                ("Stops", lines[0]),
                *(("Branch", x) for x in lines[1:]),
            ]
        world = self.get(target if on == "place" else f"@{target}")
        assert world
        others = [names[at] for at in self.worlds_in.get(world.square, ()) if at != world.index]
        listed = ", ".join(others[:_MOST_LISTED])
        if len(others) > _MOST_LISTED:
            listed += " and more"
        lanes = [("Lane", f"{lane.name} ({lane.traffic})") for lane in self.lanes_at(world)]
        return [*lanes, ("In the square", listed or "no other world")]

    def secrets(self) -> dict[str, tuple[str, ...]]:
        worlds = [world for world in map(self.get, self._secret) if world]
        found = {world.id: (world.name, *world.aliases) for world in worlds}
        return found | {row["id"]: (row["name"],) for row in self._lane_rows if row.get("secret")}

    def sheet(self, hidden: frozenset[str] = frozenset()) -> Sheet:
        """Return the galaxy, less some worlds and lanes, as one sheet that replaces all others."""
        ids = self.columns["id"]
        lanes: list[LaneRow] = []
        for lane in self.lanes.values():
            paths = [[ids[i] for i in path if ids[i] not in hidden] for path in lane.paths]
            paths = [path for path in paths if len(path) > 1]
            if paths and lane.id not in hidden:
                row = LaneRow(id=lane.id, name=lane.name, traffic=lane.traffic, paths=paths)
                lanes.append({**row, "secret": True} if lane.secret else row)
        return Sheet(replace=True, worlds=without(self.columns, hidden), lanes=lanes)

    def edit(self, records: Records, place: World, **flags: bool) -> None:
        row = {**row_of(self.columns, place.index), "secret": place.secret, **flags}
        records.put(WORLD, place.id, cast("WorldEdit", row))

    def edit_lane(self, records: Records, lane_id: str, **flags: bool) -> None:
        row = next(row for row in self._lane_rows if row["id"] == lane_id)
        records.put(LANE, lane_id, cast("LaneRow", {**row, **flags}))

    def write_without(self, records: Records, hidden: frozenset[str]) -> None:
        records.put(SHEET, "0001", self.sheet(hidden))
        # A sheet cannot say that a world is secret.
        for world in filter(None, map(self.get, sorted(self._secret - hidden))):
            self.edit(records, world)

    def drawing(self) -> dict[str, Any]:
        columns = self.columns
        return {
            "map": "galaxy",
            "worlds": {
                "id": columns["id"],
                "name": columns["name"],
                "grid": columns["grid"],
                "x": columns["x"],
                "y": columns["y"],
                "region": columns["region"],
                "starport": [port.removesuffix("?") for port in columns["starport"]],
            },
            "secret": sorted(self._secret & self.index.keys()),
            "lanes": [
                {
                    "id": x.id,
                    "name": x.name,
                    "class": x.traffic,
                    "paths": x.paths,
                    "secret": x.secret,
                }
                for x in self.lanes.values()
            ],
        }

    def sketch(self) -> "Sketch":
        from navicomp.atlas.galaxy.sketch import sketch_of

        return self.cached("sketch", lambda: sketch_of(self.drawing()))

    def cached(self, key: Hashable, build: Callable[[], T]) -> T:
        """Return something derived from this galaxy, such as its areas, building it only once."""
        found: T = self._cached.get(key, build)
        return found

    @cached_property
    def _lanes_by_key(self) -> dict[str, Lane]:
        return {key_of(lane.name): lane for lane in self.lanes.values()}

    def _regions_by_square(self) -> dict[Square, str]:
        placed = zip(self.squares, self.columns["region"], strict=True)
        return {square: region for square, region in placed if region}
