"""The arithmetic of one leg: its RLM, base hours and difficulty."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, NamedTuple

from navicomp.atlas.chart import ById, Hazard
from navicomp.core.results import Basis, Line
from navicomp.dice.totals import PlainDice
from navicomp.engine.crew import pair_key
from navicomp.games.serenity.check import difficulty_of
from navicomp.games.serenity.model import RolledRlm, SerenityState
from navicomp.games.serenity.records import SerenityScene, first_rolled, quoted_on_leaving
from navicomp.games.serenity.rulebook import SerenityRules
from navicomp.games.serenity.verse import Location, stretch_between


class Hop(NamedTuple):
    """A leg before it is priced. A fixed lane has `lane_hours`, and no RLM.

    Where one roll serves the whole trip, the first hop `covers` them all and the rest cover none.
    """

    origin: Annotated[Location | None, ById]
    destination: Annotated[Location | None, ById]
    distance: int
    lane_hours: Fraction | None = None
    covers: tuple["Hop", ...] | None = None
    # Why the course goes this way.
    why: Line | None = None
    # How much of a whole leg it is. One that begins or ends part-way along is less than 1.
    share: Fraction = Fraction(1)
    # Its base hours, if it is the rest of a leg that the ship has begun.
    hours_left: Fraction | None = None

    @property
    def pair(self) -> str:
        """The key of the two places whose RLM or lane it uses; blank for bare figures."""
        a, b = self.origin, self.destination
        if not (a and b):
            return ""
        if self.share < 1 and (stretch := stretch_between(a, b)):
            a, b = stretch.ends
        return pair_key(a.id, b.id)

    @property
    def fixed_hours(self) -> Fraction | None:
        """Its base hours, if no RLM goes into them."""
        return self.hours_left or self.lane_hours

    @property
    def checked(self) -> Sequence["Hop"]:
        """The hops that this one's check stands for."""
        return [self] if self.covers is None else self.covers


class Rlm(NamedTuple):
    """A leg's multiplier, with the mean of any dice that are not yet rolled.

    `charted` leaves out the die for the black.
    """

    whole: Fraction
    charted: Fraction
    unrolled: tuple[PlainDice, ...]
    basis: Basis


def distance_between(a: Location, b: Location) -> int:
    """Return the gap between two places' values, which is at least 1."""
    return max(abs(a.value - b.value), 1)


def speed_of(rules: SerenityRules, state: SerenityState) -> Fraction:
    if not state.orders.hard_burn:
        return state.ship.speed
    return state.ship.burn_speed or state.ship.speed + rules.figures.hard_burn


@lru_cache(maxsize=16)
def mean(dice: PlainDice) -> Fraction:
    return Fraction(dice.number * (dice.sides + 1), 2) + dice.plus


def rolled_for(scene: SerenityScene, state: SerenityState, hop: Hop) -> RolledRlm | None:
    """Return the dice rolled for a hop's pair: the trip's own, or else the present quote."""
    pair = hop.pair
    held = next((rolled for rolled in state.orders.rolled_rlms if rolled.pair == pair), None)
    quote = quoted_on_leaving(scene, pair)
    return first_rolled(held, quote) if held and quote else held or quote


def rlm_of(scene: SerenityScene, state: SerenityState, hop: Hop) -> Rlm:
    figures = scene.rules.figures
    if state.orders.rlm:
        return Rlm(state.orders.rlm, _charted_part(scene.rules, state, state.orders.rlm), (), "GM")
    rolled = rolled_for(scene, state, hop)
    charted = Fraction(rolled.rlm) if rolled else mean(figures.rlm)
    whole, unrolled = charted, [] if rolled else [figures.rlm]
    if state.orders.black and rolled and rolled.black is not None:
        whole += rolled.black
    elif state.orders.black:
        whole += mean(figures.black)
        unrolled.append(figures.black)
    return Rlm(
        whole, charted, tuple(unrolled), "estimate" if unrolled else _rolled_basis(scene, state)
    )


def _rolled_basis(scene: SerenityScene, state: SerenityState) -> Basis:
    black = scene.rules.basis("figures.black") if state.orders.black else "text"
    return scene.rules.basis("figures.rlm", black)


def base_hours(scene: SerenityScene, state: SerenityState, hop: Hop) -> Fraction:
    return hop.fixed_hours or hop.distance * rlm_of(scene, state, hop).whole


def obstacles_on(scene: SerenityScene, hop: Hop) -> list[Hazard]:
    """Return the obstacles that a hop's check meets, on a lane or where a leg ends."""
    if not scene.hazards:
        return []
    lanes = [("lane", each.pair) for each in hop.checked if each.lane_hours]
    ends = [("place", each.destination.id) for each in hop.checked if each.destination]
    return scene.obstacles(lambda: frozenset(lanes + ends))


def leg_difficulty(scene: SerenityScene, state: SerenityState, hop: Hop, hours: Fraction) -> int:
    """Return a hop's difficulty, given the base hours of all that its check stands for."""
    if not hop.checked:
        return 0
    obstacles = sum(hazard["obstacle"] for hazard in obstacles_on(scene, hop))
    return difficulty_of(scene.rules, state, hours) + obstacles


def _charted_part(rules: SerenityRules, state: SerenityState, whole: Fraction) -> Fraction:
    """Return the GM's RLM less an average die for the black, kept to what the dice could show."""
    if not state.orders.black:
        return whole
    dice = rules.figures.rlm
    lowest, highest = dice.number + dice.plus, dice.number * dice.sides + dice.plus
    return min(max(whole - mean(rules.figures.black), Fraction(lowest)), Fraction(highest), whole)
