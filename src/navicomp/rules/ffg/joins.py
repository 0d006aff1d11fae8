"""Legs that go by the distance bands: across open space, or along lanes."""

from collections.abc import Callable, Sequence
from math import inf

from navicomp.atlas.galaxy import World
from navicomp.atlas.grid import Square
from navicomp.atlas.space import Space
from navicomp.rules.ffg.hops import Hop
from navicomp.rules.ffg.routes import PER_LEG
from navicomp.rules.ffg.rulebook import FfgRules

# Among equal hours, the nearer stop wins, and with it the easier band.
_PER_SQUARE = 1e-9


class Joins:
    """The cost of one such leg between a world and any other, in either direction.

    `toll` gives what a leg of so many squares costs beyond its hours.
    """

    def __init__(
        self,
        space: Space,
        rules: FfgRules,
        world: World,
        toll: Callable[[int], float] = lambda _: 0.0,
    ) -> None:
        self.space, self.world = space, world
        self.by_lanes = space.lane_squares_from(world.index)
        hours = space.galaxy.kept(("band hours", rules), lambda: _band_hours(rules))
        tolls = [toll(squares) + PER_LEG for squares in range(len(hours))]
        self._open = [open_ + extra for (open_, _), extra in zip(hours, tolls, strict=True)]
        self._lanes = [lanes + extra for (_, lanes), extra in zip(hours, tolls, strict=True)]

    def open_cost(self, square: Square) -> float:
        squares = self.space.open_squares(self.world.square, square)
        return inf if squares is None else _banded(self._open, squares)

    def lane_cost(self, world: int) -> float:
        if world < 0 or world not in self.by_lanes:
            return inf
        return _banded(self._lanes, int(self.by_lanes[world]))

    def cost(self, world: int) -> float:
        if world == self.world.index:
            return 0.0
        return min(self.open_cost(self.space.galaxy.squares[world]), self.lane_cost(world))

    def hops(self, other: World) -> list[Hop]:
        """The legs from this world to another, the cheaper kind first, with no tracks yet."""
        squares = self.space.open_squares(self.world.square, other.square)
        hops = [] if squares is None else [Hop(self.world, other, squares)]
        if (by_lanes := self.lane_cost(other.index)) < inf:
            along = Hop(self.world, other, int(self.by_lanes[other.index]), on_lanes=True)
            hops.insert(by_lanes > self.open_cost(other.square), along)
        return hops


def tracked(space: Space, hop: Hop) -> Hop:
    assert hop.origin and hop.destination
    stops = space.lane_path(hop.origin.index, hop.destination.index) if hop.on_lanes else []
    track = space.lane_track(stops) if stops else space.open_track(hop.origin, hop.destination)
    return hop._replace(track=track)


def _banded(costs: Sequence[float], squares: int) -> float:
    return (costs[squares] if squares < len(costs) else costs[-1]) + squares * _PER_SQUARE


def _band_hours(rules: FfgRules) -> list[tuple[float, float]]:
    bands = [rules.bands[name] for name in rules.bands_by_squares]
    return [(float(band.hours), float(band.lane_hours)) for band in bands]
