"""Spreading out along the lanes from many starts, without going over the same ground twice."""

from collections import defaultdict
from collections.abc import Iterable, Set

from navicomp.atlas.galaxy.space import Space
from navicomp.games.ffg.banded_legs import BandedLeg


class LaneWalks:
    """A run of walks, which must be asked for in order of their cost, the cheapest first."""

    def __init__(self, space: Space) -> None:
        self._space = space
        # The most squares that any walk has had to spare at each stop.
        self._to_spare = [-1.0] * len(space.galaxy)

    def ends(self, starts: Iterable[int], band: BandedLeg, reached: Set[int]) -> dict[int, int]:
        """Return the stops that a band's legs lead to, each with where its leg began.

        Those that have been `reached` already may be left out.
        """
        if not band.least_squares:
            return self._within(starts, band.most_squares)
        untried, ends = set(starts), dict[int, int]()
        left = self._around(untried, band.most_squares) - reached
        # A leg can be too short, so each pair counts. Measuring from the smaller side is quicker.
        while untried and left:
            stop = min(left)
            froms = self._a_leg_from(stop, band) & untried if len(left) < len(untried) else untried
            if not froms:
                left.remove(stop)
                continue
            untried.remove(start := min(froms))
            found = self._a_leg_from(start, band) & left
            ends |= dict.fromkeys(found, start)
            left -= found
        return ends

    def _a_leg_from(self, stop: int, band: BandedLeg) -> set[int]:
        """Return the stops whose distance along lanes from this one is in a band."""
        too_near = self._around([stop], band.least_squares - 1)
        return self._around([stop], band.most_squares) - too_near

    def _around(self, starts: Iterable[int], squares: float) -> set[int]:
        """Return every stop within so many squares, wherever earlier walks have been."""
        return set(LaneWalks(self._space)._within(starts, squares))

    def _within(self, starts: Iterable[int], squares: float) -> dict[int, int]:
        """Return the stops within so many squares of the starts, each with where its walk began.

        It leaves out those that an earlier walk passed with as many squares to spare.
        """
        to_spare, stretches_from = self._to_spare, self._space.stretches_from
        began = {start: start for start in starts if to_spare[start] < squares}
        # Taking the stops with the most to spare first means that each is left only once.
        waiting = defaultdict(list, {squares: list(began)})
        for start in began:
            to_spare[start] = squares
        while waiting:
            for here in waiting[spare := max(waiting)]:
                if to_spare[here] == spare:
                    for there, length in stretches_from[here]:
                        if (left := spare - length) > to_spare[there]:
                            to_spare[there], began[there] = left, began[here]
                            waiting[left].append(there)
            del waiting[spare]
        return began
