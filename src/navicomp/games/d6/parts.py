"""Where one roll's part of a jump lies, when the jump takes several rolls."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, lru_cache

from navicomp.atlas.chart import Avoid, Passing
from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.space import Track
from navicomp.games.d6.difficulty import Hop


def path_of(galaxy: Galaxy, hop: Hop) -> tuple[str, ...]:
    """Return the ids of the places on a roll's part of its jump."""
    return _part_of(galaxy, hop).path if _is_part(hop) else hop.standard.track.places


def passings_of(galaxy: Galaxy, hop: Hop) -> Iterable[Passing]:
    """Return all that a roll's jump passes. What other rolls pass has shares outside 0 to 1."""
    if _is_part(hop):
        return _part_of(galaxy, hop).passings
    return galaxy.passings(hop.standard.track.places)


def touched_by(galaxy: Galaxy, hop: Hop) -> Avoid:
    """Return the places, lanes and squares on a roll's part of its jump."""
    return _part_of(galaxy, hop).touches if _is_part(hop) else hop.standard.track.touches()


def _is_part(hop: Hop) -> bool:
    return hop.parts > 1 and bool(hop.standard.track.places)


def _part_of(galaxy: Galaxy, hop: Hop) -> "_Part":
    # Each roll is priced again for each course that it is on, and for each try.
    parts = galaxy.cached("parts", lambda: lru_cache(maxsize=1024)(_Part))
    return parts(galaxy, hop.standard.track, hop.part, hop.parts)


class _Part:
    def __init__(self, galaxy: Galaxy, track: Track, part: int, parts: int) -> None:
        self._galaxy, self._track, self._part, self._parts = galaxy, track, part, parts
        self._shares = Fraction(part - 1, parts), Fraction(part, parts)
        self.path = tuple(galaxy.section(track.places, *self._shares))

    @cached_property
    def passings(self) -> list[Passing]:
        parts, before = self._parts, self._part - 1
        return [
            Passing(on, target, start * parts - before, end * parts - before)
            for on, target, start, end in self._galaxy.passings(self._track.places)
        ]

    @cached_property
    def touches(self) -> Avoid:
        (first, last), passings = self._shares, self._galaxy.passings(self._track.places)
        here = {(on, key) for on, key, start, end in passings if start <= last and end >= first}
        return self._track.touches() - ({(on, key) for on, key, _, _ in passings} - here)
