"""The arithmetic of one leg: its RLM, base hours and difficulty."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from navicomp.atlas.chart import Hazard
from navicomp.core.results import Basis, Line
from navicomp.dice.totals import PlainDice
from navicomp.games.serenity.check import difficulty_of
from navicomp.games.serenity.records import SerenityScene, quote_key, quoted
from navicomp.games.serenity.requests import SerenityTrip
from navicomp.games.serenity.rulebook import SerenityRules
from navicomp.games.serenity.verse import Location


class Hop(NamedTuple):
    """A leg before it is priced. A fixed lane has `lane_hours`, and no RLM.

    Where one roll serves the whole trip, the first hop `covers` them all and the rest cover none.
    """

    origin: Location | None
    destination: Location | None
    distance: int
    lane_hours: Fraction | None = None
    covers: tuple["Hop", ...] | None = None
    # Why the course goes this way.
    why: Line | None = None

    @property
    def pair(self) -> str:
        return quote_key(self.origin, self.destination)

    @property
    def checked(self) -> Sequence["Hop"]:
        """The hops that this one's check stands for."""
        return [self] if self.covers is None else self.covers


class Rlm(NamedTuple):
    """`charted` leaves out the die for the black. Dice not yet rolled count as their means."""

    whole: Fraction
    charted: Fraction
    unrolled: tuple[PlainDice, ...]
    basis: Basis


def speed_of(rules: SerenityRules, request: SerenityTrip) -> Fraction:
    if not request.hard_burn:
        return request.speed
    return request.burn_speed or request.speed + rules.figures.hard_burn


@lru_cache(maxsize=16)
def mean(dice: PlainDice) -> Fraction:
    return Fraction(dice.number * (dice.sides + 1), 2) + dice.plus


def rlm_of(scene: SerenityScene, request: SerenityTrip, hop: Hop) -> Rlm:
    figures = scene.rules.figures
    if request.rlm:
        return Rlm(request.rlm, _charted_part(scene.rules, request, request.rlm), (), "GM")
    quote = quoted(scene, hop.origin, hop.destination)
    charted = Fraction(quote["rlm"]) if quote else mean(figures.rlm)
    whole, unrolled = charted, [] if quote else [figures.rlm]
    if request.black and quote and "black" in quote:
        whole += quote["black"]
    elif request.black:
        whole += mean(figures.black)
        unrolled.append(figures.black)
    return Rlm(
        whole, charted, tuple(unrolled), "estimate" if unrolled else rolled_basis(scene, request)
    )


def rolled_basis(scene: SerenityScene, request: SerenityTrip) -> Basis:
    black = scene.rules.basis("figures.black") if request.black else "text"
    return scene.rules.basis("figures.rlm", black)


def base_hours(scene: SerenityScene, request: SerenityTrip, hop: Hop) -> Fraction:
    return hop.lane_hours or hop.distance * rlm_of(scene, request, hop).whole


def obstacles_on(scene: SerenityScene, hop: Hop) -> list[Hazard]:
    """Those that the hop's check meets: on a lane, or at a place where a leg ends."""
    if not scene.hazards:
        return []
    lanes = [("lane", each.pair) for each in hop.checked if each.lane_hours]
    ends = [("place", each.destination.id) for each in hop.checked if each.destination]
    return scene.obstacles(lambda: frozenset(lanes + ends))


def leg_difficulty(scene: SerenityScene, request: SerenityTrip, hop: Hop, hours: Fraction) -> int:
    """`hours` are the base hours of all that the check stands for."""
    if not hop.checked:
        return 0
    obstacles = sum(hazard["obstacle"] for hazard in obstacles_on(scene, hop))
    return difficulty_of(scene.rules, request, hours) + obstacles


def _charted_part(rules: SerenityRules, request: SerenityTrip, whole: Fraction) -> Fraction:
    """The GM's RLM less an average die for the black, kept to what the dice could show."""
    if not request.black:
        return whole
    dice = rules.figures.rlm
    lowest, highest = dice.number + dice.plus, dice.number * dice.sides + dice.plus
    return min(max(whole - mean(rules.figures.black), Fraction(lowest)), Fraction(highest), whole)
