"""The house rule that lets a course be any chain of legs, through any worlds."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from navicomp.atlas.galaxy import World
from navicomp.atlas.grid import Square
from navicomp.atlas.search import cheapest_path
from navicomp.atlas.space import Space
from navicomp.rules.common.course import Stage
from navicomp.rules.ffg.hops import Hop
from navicomp.rules.ffg.joins import Joins
from navicomp.rules.ffg.routes import Network
from navicomp.rules.ffg.rulebook import FfgRules

# In a square with more lane stops than this, only the first are tried as stepping stones.
_MOST_STONES_A_SQUARE = 12
_START, _END = -2, -3


def quickest_hop_chain(
    space: Space, rules: FfgRules, stage: Stage[World], to_beat: float
) -> list[Hop]:
    """The quickest chain, or nothing if none beats the given hours."""
    assert stage.origin and stage.destination
    galaxy, origin, destination = space.galaxy, stage.origin, stage.destination
    network = Network.of(space, rules)
    ends = {_START: origin, _END: destination}
    stones = _stones(space) | {w for table in network.timetables() for w in table.worlds}
    stones -= {origin.index, destination.index}
    left: set[Square] = set()
    total = 0.0

    def world(stone: int) -> World:
        return ends.get(stone) or galaxy.world(stone)

    def legs_from(stone: int) -> Iterator[tuple[int, float]]:
        here = world(stone)
        joins = Joins(space, rules, here)
        # The first world reached in a square is the best place to cross open space from.
        if here.square not in left:
            left.add(here.square)
            yield _END, joins.open_cost(destination.square)
            yield from ((to, joins.open_cost(galaxy.squares[to])) for to in stones)
        yield _END, joins.lane_cost(destination.index)
        yield from ((to, joins.lane_cost(to)) for to in joins.by_lanes if to in stones)
        for run in network.runs:
            if (start := run.stop_of.get(here.index)) is not None:
                for to, stop in run.stop_of.items():
                    if to in stones or to == destination.index:
                        yield _END if to == destination.index else to, run.hours(start, stop)

    path = cheapest_path(
        _START, _END.__eq__, lambda stone: (leg for leg in legs_from(stone) if leg[1] < to_beat)
    )
    hops = []
    for a, b in pairwise(map(world, path)):
        joins = Joins(space, rules, a)
        ways = [(min(joins.open_cost(b.square), joins.lane_cost(b.index)), joins.hops(b)[0])]
        for run in network.runs:
            if {a.index, b.index} <= run.stop_of.keys():
                stops = run.stop_of[a.index], run.stop_of[b.index]
                ways.append((run.hours(*stops), run.hop(*stops)))
        cost, hop = min(ways, key=lambda way: way[0])
        total += cost
        hops.append(hop)
    return hops if (total if hops else inf) < to_beat - 1e-3 else []


def _stones(space: Space) -> set[int]:
    """Worlds off the lanes are alike within a square, so one stands for them all."""
    stones: set[int] = set()
    for worlds in space.galaxy.worlds_in.values():
        open_worlds = [world for world in worlds if space.is_open(world)]
        on_lanes = [world for world in open_worlds if world in space.galaxy.lane_stops]
        stones.update(on_lanes[:_MOST_STONES_A_SQUARE] or open_worlds[:1])
    return stones
