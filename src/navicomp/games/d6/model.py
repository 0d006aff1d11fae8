"""A D6 ship, its navigator and a trip's orders, as the rules see them and a campaign keeps them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from navicomp.atlas.galaxy.vocabulary import REGION, STARPORT, TRAFFIC_CLASS
from navicomp.core.clock import MINUTE
from navicomp.core.errors import BadInput
from navicomp.core.fields import (
    NAME,
    PERCENT,
    amount,
    choice,
    length_of_time,
    or_none,
    parsed,
    whole,
)
from navicomp.core.stored import Stored
from navicomp.dice.wild import Code, WildRoll, read_code
from navicomp.engine.state import State
from navicomp.games.d6.rulebook import CALENDAR, DIFFICULTY, MOST_ROLLS, D6Rules
from navicomp.games.starwars.hyperdrive import Starship

MOST_POINTS = 2
MOST_TRADED = 10_000
CODE = parsed(read_code, "CODE")
DAMAGE = ("none", "light", "heavy")
CALCULATIONS = ("precalculated", "well-travelled", "known", "new", "lost")
_CALCULATION = choice(*CALCULATIONS, also={"well traveled": "well-travelled"})

Traded = Annotated[int, whole(0, MOST_TRADED)]
Points = Annotated[int, whole(0, MOST_POINTS)]


@dataclass(frozen=True, kw_only=True)
class D6Ship(Starship):
    damage: Annotated[str, choice(*DAMAGE)] = "none"
    no_navcomp: bool = False
    lost: bool = False
    position_found: bool = False
    uncalibrated: bool = False
    consumables: Annotated[Fraction | None, or_none(length_of_time(CALENDAR))] = None


@dataclass(frozen=True, kw_only=True)
class D6Navigator(Stored):
    skill: Annotated[Code | None, CODE] = None


@dataclass(frozen=True, kw_only=True)
class D6Orders(Stored):
    # The route
    difficulty: Annotated[int | str | None, DIFFICULTY] = None
    hours: Annotated[Fraction | None, length_of_time(CALENDAR, MINUTE)] = None
    squares: Annotated[Fraction | None, amount(0, 1000)] = None
    traffic: Annotated[str | None, TRAFFIC_CLASS] = None
    from_port: Annotated[str | None, STARPORT] = None
    to_port: Annotated[str | None, STARPORT] = None
    from_region: Annotated[str | None, REGION] = None
    to_region: Annotated[str | None, REGION] = None
    obstacles: Annotated[int, whole(0, 500)] = 0
    micro: bool = False
    scout: bool = False
    run: Annotated[str | None, NAME] = None
    checks: Annotated[int | None, whole(1, MOST_ROLLS)] = None
    # The rest of a trip
    planned_stop: bool = False
    hours_left: Annotated[Fraction | None, amount(0, 10**12)] = None
    traded_left: Annotated[int | None, whole(-(10**9), 10**9)] = None
    run_left: Annotated[str | None, NAME] = None
    scouted_from: Annotated[str | None, NAME] = None
    mynocks_counted: bool = False
    # The check
    extra_hours: Traded = 0
    save_hours: Traded = 0
    chance: Annotated[Fraction | None, PERCENT] = None
    hasty: bool = False
    data_age_days: Annotated[Fraction | None, amount(0, 10**7)] = None
    stored_data: bool = False
    calculation: Annotated[str | None, _CALCULATION] = None
    character_points: Points = 0
    force_point: bool = False
    # Its results
    points_after: Points = 0
    mishap_damage: Annotated[str | None, choice(*DAMAGE)] = None
    wrong_system: Annotated[str | None, NAME] = None
    gravity_well: Annotated[int | None, whole(1, 100)] = None

    @property
    def by_micro_jumps(self) -> bool:
        return self.micro or self.scout

    @property
    def has_own_duration(self) -> bool:
        """Whether they say how long the jump takes, so that no course is searched for."""
        figures = (self.hours, self.squares, self.hours_left)
        return self.by_micro_jumps or figures != (None, None, None)


D6State = State[D6Ship, D6Navigator, D6Orders]


def astrogation_dice(rules: D6Rules, state: D6State) -> WildRoll:
    """Return the navigator's dice, with the points that are spent before the roll."""
    orders = state.orders
    return skill_dice(rules, state.navigator.skill, orders.character_points, orders.force_point)


def skill_dice(rules: D6Rules, skill: Code | None, points: int, force_point: bool) -> WildRoll:
    refuse_both_points(points, force_point)
    return WildRoll(skill.doubled() if skill and force_point else skill, rules.wild_die, points)


def refuse_both_points(points: int, force_point: bool) -> None:
    if force_point and points:
        raise BadInput("a Force Point and Character Points cannot be spent on one roll")
