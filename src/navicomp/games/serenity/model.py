"""A Serenity ship, its navigator and a trip's orders, as the rules see them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from navicomp.core.errors import BadInput, quoted
from navicomp.core.fields import Value, amount, length_of_time, many, or_none, parsed, whole
from navicomp.core.messages import OptionRef
from navicomp.core.stored import Stored
from navicomp.dice.steps import MOST_STEPS, Step, StepRoll, read_step
from navicomp.engine.state import State
from navicomp.games.serenity.rulebook import CALENDAR

STEP = parsed(read_step, "DIE")
SPEED = amount(Fraction(1, 10), 1000)
_MOST_PAIRS = 100_000


class RolledRlm(NamedTuple):
    """The dice that have been rolled for a pair of places. Bare figures have a blank `pair`."""

    pair: str
    rlm: int
    black: int | None = None

    def __str__(self) -> str:
        return f"{self.pair}={self.rlm}" + ("" if self.black is None else f"+{self.black}")


def _read_rolled_rlm(text: object) -> RolledRlm:
    if not (match := re.fullmatch(r"(.*)=(-?[0-9]{1,9})(?:\+(-?[0-9]{1,9}))?", str(text))):
        raise BadInput(f"{quoted(text)} is not a rolled RLM")
    return RolledRlm(match[1], int(match[2]), int(match[3]) if match[3] else None)


_ROLLED_RLMS = many(Value(_read_rolled_rlm, "RLM", {"type": "string"}), _MOST_PAIRS)


@dataclass(frozen=True, kw_only=True)
class SerenityShip(Stored):
    speed: Annotated[Fraction, SPEED] = Fraction(4)
    burn_speed: Annotated[Fraction | None, SPEED] = None
    consumables: Annotated[Fraction | None, or_none(length_of_time(CALENDAR))] = None
    fuel: Annotated[Fraction | None, or_none(length_of_time(CALENDAR))] = None


@dataclass(frozen=True, kw_only=True)
class SerenityNavigator(Stored):
    attribute: Annotated[Step | None, STEP] = None
    skill: Annotated[Step | None, STEP] = None


@dataclass(frozen=True, kw_only=True)
class SerenityOrders(Stored):
    # The route
    rlm: Annotated[Fraction | None, amount(1, 100)] = None
    distance: Annotated[int | None, whole(1, 100_000)] = None
    difficulty: Annotated[int | None, whole(0, 1000)] = None
    hours_left: Annotated[Fraction | None, amount(0, 10**12)] = None
    # The flight
    black: bool = False
    hard_burn: bool = False
    plot_points: Annotated[int, whole(0, MOST_STEPS)] = 0
    # Its results
    points_after: Annotated[int, whole(0, 100)] = 0
    # The RLMs that hold for the rest of a voyage, however the clock moves. No option sets them.
    rolled_rlms: Annotated[tuple[RolledRlm, ...], _ROLLED_RLMS] = ()


SerenityState = State[SerenityShip, SerenityNavigator, SerenityOrders]


def astrogation_dice(state: SerenityState) -> StepRoll:
    """Return the navigator's dice, with the Plot Points that are spent before the roll."""
    return navigator_dice(state.navigator, state.orders.plot_points)


def navigator_dice(navigator: SerenityNavigator, plot_points: int) -> StepRoll:
    """Return a navigator's attribute and skill dice, with so many Plot Points spent."""
    attribute, skill = navigator.attribute, navigator.skill
    if skill and skill.step and not (attribute and attribute.step):
        raise BadInput(
            "is needed with ",
            OptionRef("skill"),
            ", to build the navigator's dice",
            field="attribute",
        )
    steps = [step for step in (attribute, skill) if step]
    return StepRoll(tuple(sides for step in steps for sides in step.sides), plot_points)
