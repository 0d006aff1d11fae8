"""What a D6 plot or jump can be told."""

from fractions import Fraction
from typing import Annotated

from navicomp.atlas.galaxy.vocabulary import REGION, STARPORT, TRAFFIC_CLASS
from navicomp.core.clock import MINUTE
from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, PERCENT, amount, choice, length_of_time, parsed, whole
from navicomp.core.request import Request, option
from navicomp.dice.wild import Code, WildRoll, read_code
from navicomp.engine.requests import Flying, ForecastOptions, TripRequest
from navicomp.games.d6.rulebook import CALENDAR, DIFFICULTY, MOST_CHECKS, D6Rules
from navicomp.games.starwars.hyperdrive import Hyperdrive

MOST_POINTS = 2
MOST_TRADED = 10_000
CODE = parsed(read_code, "CODE")
DAMAGE = ("none", "light", "heavy")
CALCULATIONS = ("precalculated", "well-travelled", "known", "new", "lost")

Traded = Annotated[int, whole(0, MOST_TRADED)]
Points = Annotated[int, whole(0, MOST_POINTS)]


class D6Ship(Hyperdrive):
    damage: Annotated[str, choice(*DAMAGE)] = option(
        "none", "how badly the ship is damaged", common=True
    )
    no_navcomp: bool = option(False, "no nav computer or astromech droid")
    lost: bool = option(False, "the ship came out unplanned, and has to find its position")
    uncalibrated: bool = option(False, "the hyperdrive and nav computer need recalibrating")


class D6Navigator(Request):
    group = "Navigator"

    skill: Annotated[Code | None, CODE] = option(None, "astrogation, such as 5D+2", common=True)


class D6Journey(Request):
    group = "The route"

    difficulty: Annotated[int | str | None, DIFFICULTY] = option(
        None, "the base, as a number or a name, in place of both port charts", common=True
    )
    hours: Annotated[Fraction | None, length_of_time(CALENDAR, MINUTE)] = option(
        None, "the standard duration, in place of the Gazetteer's or an estimate"
    )
    squares: Annotated[Fraction | None, amount(0, 1000)] = option(
        None, "estimate the duration from this distance"
    )
    traffic: Annotated[str | None, TRAFFIC_CLASS] = option(None, "how much the route is travelled")
    from_port: Annotated[str | None, STARPORT] = option(None, "the starting port's class")
    to_port: Annotated[str | None, STARPORT] = option(None, "the destination port's class")
    from_region: Annotated[str | None, REGION] = option(None, "for the regional chart")
    to_region: Annotated[str | None, REGION] = option(None, "for the regional chart")
    obstacles: Annotated[int, whole(0, 500)] = option(0, "added to each leg's difficulty")
    micro: bool = option(False, "a micro jump")
    run: Annotated[str | None, NAME] = option(None, "a route of several rolls, such as Kessel")
    checks: Annotated[int | None, whole(1, MOST_CHECKS)] = option(
        None, "how many rolls the route needs"
    )
    planned_stop: bool = option(False, "it starts from a planned stop, not a No Starport start")
    hours_left: Annotated[Fraction | None, amount(0, 10**12)] = option(
        None, "the standard hours left of a jump that was cut short"
    )


class D6Check(Request):
    group = "The check"

    extra_hours: Traded = option(0, "hours added to each leg, for -1 difficulty each", common=True)
    save_hours: Traded = option(0, "hours saved on each leg, for +1 difficulty each", common=True)
    chance: Annotated[Fraction | None, PERCENT] = option(
        None, "trade hours for the quickest trip with this chance of success"
    )
    hasty: bool = option(False, "jump in one round, at double difficulty", common=True)
    data_age_days: Annotated[Fraction | None, amount(0, 10**7)] = option(
        None, "fly on stored data this old"
    )
    stored_data: bool = option(False, "fly on stored data, as old as the campaign knows it to be")
    calculation: Annotated[
        str | None, choice(*CALCULATIONS, also={"well traveled": CALCULATIONS[1]})
    ] = option(None, "which calculation time applies")
    character_points: Points = option(0, "Character Points spent before each roll")
    force_point: bool = option(False, "a Force Point spent on each roll")


class D6Trip(TripRequest, D6Navigator, D6Ship, D6Check, D6Journey):
    @property
    def has_own_duration(self) -> bool:
        """Whether the options say how long the jump takes, so that no course is searched for."""
        return self.micro or (self.hours, self.squares, self.hours_left) != (None, None, None)

    def dice(self, rules: D6Rules) -> WildRoll:
        return skill_dice(rules, self.skill, self.character_points, self.force_point)

    def refuse_clashes(self) -> None:
        if sum(map(bool, (self.extra_hours, self.save_hours, self.chance))) > 1:
            raise BadInput("choose one of --extra-hours, --save-hours and --chance")
        if sum(time is not None for time in (self.hours, self.squares, self.hours_left)) > 1:
            raise BadInput("choose one of --hours, --squares and --hours-left")
        if self.via and (self.hours or self.squares is not None or self.micro):
            raise BadInput("--hours, --squares and --micro describe one jump, so leave out --via")
        if self.micro and (self.squares is not None or self.traffic or self.hours_left):
            raise BadInput("a micro jump has no distance or traffic; give its length with --hours")
        if self.chance and not self.skill:
            raise BadInput("needs the navigator's --skill", field="chance")


class D6Plot(D6Trip, ForecastOptions):
    pass


class D6Jump(D6Trip, Flying):
    group = "Results"

    points_after: Points = option(0, "Character Points to spend after a roll that falls short")
    mishap_damage: Annotated[str | None, choice(*DAMAGE)] = option(
        None, "how a malfunction or a collision leaves the ship"
    )


def refuse_both_points(points: int, force_point: bool) -> None:
    if force_point and points:
        raise BadInput("a Force Point and Character Points cannot be spent on one roll")


def skill_dice(rules: D6Rules, skill: Code | None, points: int, force_point: bool) -> WildRoll:
    refuse_both_points(points, force_point)
    return WildRoll(skill.doubled() if skill and force_point else skill, rules.wild_die, points)
