"""Legs that go by the distance bands: across open space, or along lanes."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise, starmap
from math import inf

from navicomp.atlas.galaxy.grid import Square
from navicomp.atlas.galaxy.space import Space, Track
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.errors import NoCourse
from navicomp.games.ffg.hops import Hop
from navicomp.games.ffg.routes import PER_LEG
from navicomp.games.ffg.rulebook import FfgRules

# Among equal hours, the nearer stop wins, and with it the easier band.
_PER_SQUARE = 1e-9
_WORLDS_KEPT, _TRACKS_KEPT = 64, 4096


class Joins:
    """The hours of a single banded leg between one world and any other, in either direction."""

    def __init__(self, space: Space, rules: FfgRules, world: World) -> None:
        self.space, self.world = space, world
        self._open, self._lanes = _band_costs(rules)
        self.cost = cache(self._cost)

    @classmethod
    def of(cls, space: Space, rules: FfgRules, world: World) -> "Joins":
        """Return those of a world, which a plan for jobs asks for many times."""
        kept = space.cached("joins", lambda: lru_cache(_WORLDS_KEPT)(cls))
        return kept(space, rules, world)

    @property
    def by_lanes(self) -> Mapping[int, float]:
        """The squares along lanes to each stop in reach."""
        return self.space.lane_squares_from(self.world.index)

    def open_cost(self, square: Square) -> float:
        squares = self.space.open_squares(self.world.square, square)
        return inf if squares is None else _banded(self._open, squares)

    def lane_cost(self, world: int) -> float:
        if world < 0 or world not in (by_lanes := self.by_lanes):
            return inf
        return _banded(self._lanes, int(by_lanes[world]))

    def _cost(self, world: int) -> float:
        if world == self.world.index:
            return 0.0
        return min(self.open_cost(self.space.galaxy.squares[world]), self.lane_cost(world))

    def hours(self, hop: Hop) -> float:
        return _banded(self._lanes if hop.on_lanes else self._open, hop.squares)

    def hops(self, other: World) -> list[Hop]:
        """Return the legs from this world to another, the cheaper first, with no tracks yet."""
        squares = self.space.open_squares(self.world.square, other.square)
        hops = [] if squares is None else [Hop(self.world, other, squares)]
        if self.lane_cost(other.index) < inf:
            hops.insert(0, Hop(self.world, other, int(self.by_lanes[other.index]), on_lanes=True))
        return sorted(hops, key=self.hours)

    def ways_to(self, other: World) -> list[Hop]:
        """Return the legs that `hops` gives, or raise NoCourse if there are none."""
        if hops := self.hops(other):
            return hops
        raise NoCourse(
            f"the squares to avoid wall {self.world.name} off from {other.name}; "
            "avoid fewer, or remove a hazard"
        )


def banded_hops(space: Space, a: World, b: World) -> list[Hop]:
    """Return the leg along lanes and the one across open space, where there is such a leg.

    For one pair of worlds, this is much quicker than `Joins`.
    """
    hops = []
    if stops := space.lane_path(a.index, b.index):
        walked = sum(starmap(space.squares_apart, pairwise(stops)))
        hops.append(Hop(a, b, walked, on_lanes=True, track=space.lane_track(stops)))
    if (squares := space.open_squares(a.square, b.square)) is not None:
        hops.append(Hop(a, b, squares))
    return hops


def tracked(space: Space, hop: Hop) -> Hop:
    """Return the leg with its track filled in."""
    assert hop.origin and hop.destination
    kept = space.cached("tracks", lambda: lru_cache(_TRACKS_KEPT)(_track))
    return hop._replace(track=kept(space, hop.origin, hop.destination, hop.on_lanes))


def _track(space: Space, a: World, b: World, on_lanes: bool) -> Track:
    stops = space.lane_path(a.index, b.index) if on_lanes else []
    return space.lane_track(stops) if stops else space.open_track(a, b)


def _banded(costs: Sequence[float], squares: int) -> float:
    return (costs[squares] if squares < len(costs) else costs[-1]) + squares * _PER_SQUARE


@lru_cache(maxsize=32)
def _band_costs(rules: FfgRules) -> tuple[list[float], list[float]]:
    """Return a leg's hours by its length in squares, for open space and for lanes."""
    bands = [rules.bands[name] for name in rules.bands_by_squares]
    return (
        [float(band.hours) + PER_LEG for band in bands],
        [float(band.lane_hours) + PER_LEG for band in bands],
    )
