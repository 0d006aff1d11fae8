"""What a Serenity plot or jump can be told."""

from fractions import Fraction
from typing import Annotated

from navicomp.core.clock import Calendar
from navicomp.core.errors import BadInput
from navicomp.core.fields import amount, parsed, whole
from navicomp.core.request import Request, option
from navicomp.dice.steps import MOST_STEPS, Step, StepRoll, read_step
from navicomp.engine.requests import Flying, ForecastOptions, TripRequest

CALENDAR = Calendar(gregorian=True, first_date="2518-01-01")
STEP = parsed(read_step, "DIE")
SPEED = amount(Fraction(1, 10), 1000)
RLM = amount(1, 100)


class SerenityShip(Request):
    group = "Ship"

    speed: Annotated[Fraction, SPEED] = option(Fraction(4), "Speed Class", common=True)
    burn_speed: Annotated[Fraction | None, SPEED] = option(
        None, "Speed Class at hard burn, if not 2 more"
    )


class SerenityNavigator(Request):
    group = "Navigator"

    attribute: Annotated[Step | None, STEP] = option(None, "Intelligence, such as d8", common=True)
    skill: Annotated[Step | None, STEP] = option(
        None, "Pilot or Astrogation, such as d6; leave out if unskilled", common=True
    )


class SerenityJourney(Request):
    group = "The route"

    rlm: Annotated[Fraction | None, RLM] = option(
        None, "each leg's whole Relative Location Multiplier, in place of rolling it"
    )
    distance: Annotated[int | None, whole(1, 100_000)] = option(None, "one leg, with this D")
    difficulty: Annotated[int | None, whole(0, 1000)] = option(None, "each check's difficulty")


class SerenityCheck(Request):
    group = "The flight"

    black: bool = option(False, "fly out in the black, away from other ships", common=True)
    hard_burn: bool = option(False, "fly at hard burn", common=True)
    plot_points: Annotated[int, whole(0, MOST_STEPS)] = option(
        0, "Plot Points spent before each roll", common=True
    )


class SerenityTrip(TripRequest, SerenityNavigator, SerenityShip, SerenityCheck, SerenityJourney):
    def dice(self) -> StepRoll:
        if self.skill and self.skill.step and not (self.attribute and self.attribute.step):
            raise BadInput(
                "is needed with --skill, to build the navigator's dice", field="attribute"
            )
        steps = [step for step in (self.attribute, self.skill) if step]
        return StepRoll(tuple(sides for step in steps for sides in step.sides), self.plot_points)


class SerenityPlot(SerenityTrip, ForecastOptions):
    pass


class SerenityJump(SerenityTrip, Flying):
    group = "Results"

    points_after: Annotated[int, whole(0, 100)] = option(
        0, "Plot Points to spend after a roll, if so many will save it"
    )
