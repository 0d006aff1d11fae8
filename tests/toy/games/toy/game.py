"""Balloons: roll 2d6 plus Windcraft to reach a target, or drift for some hours on the way."""

from dataclasses import dataclass
from typing import Annotated

from navicomp.core.fields import parsed, whole
from navicomp.core.request import REQUIRED, Request, option, sets
from navicomp.core.results import Line
from navicomp.core.stored import Stored
from navicomp.dice.totals import PlainDice, read_plain_dice
from navicomp.engine.course import Leg
from navicomp.engine.flight import Step
from navicomp.engine.plain_game import PlainGame
from navicomp.engine.rulebook import Rulebook
from navicomp.engine.steps import Arrive, RolledDelay, Travel
from navicomp.engine.timing import Series, one_of


class ToyRules(Rulebook):
    target: Annotated[int, whole(2, 20)] = option(REQUIRED, "the total that a check must reach")
    drift: Annotated[PlainDice, parsed(read_plain_dice, "DICE")] = option(REQUIRED, "hours lost")


@dataclass(frozen=True, kw_only=True)
class Balloon(Stored):
    knots: Annotated[int, whole(1, 100)] = 10


@dataclass(frozen=True, kw_only=True)
class Aeronaut(Stored):
    windcraft: Annotated[int, whole(0, 6)] = 0


class ShipOptions(Request):
    group = "Balloon"

    knots: int = sets(Balloon, "knots", "its speed", common=True)


class NavigatorOptions(Request):
    group = "Aeronaut"

    windcraft: int = sets(Aeronaut, "windcraft", "added to each check", common=True)


def dice_of(state):
    return PlainDice(2, 6, state.navigator.windcraft)


def target_of(rules, obstacles):
    return rules.target + sum(hazard["obstacle"] for hazard in obstacles)


def resolve(rules, leg, passed):
    """Return the steps that follow a check. Play and the forecast both use them."""
    drift = [] if passed else [RolledDelay("drift", "Adrift", rules.drift, in_flight=True)]
    return [*drift, Travel("In flight", leg.hours), Arrive()]


@dataclass(frozen=True)
class Check(Step, kind="toy-check"):
    prices_leg = True

    def play(self, flight):
        rules, leg = flight.scene.rules, flight.leg
        target = target_of(rules, leg.obstacles)
        passed = flight.check(f"Windcraft against {target}", dice_of(flight.state), str) >= target
        if flight.tally.outcome != "failure":
            flight.tally.outcome = "success" if passed else "failure"
        return resolve(rules, leg, passed)


class Toy(PlainGame):
    name = "toy"
    rulebook = ToyRules
    ship, ship_options = Balloon, ShipOptions
    navigator, navigator_options = Aeronaut, NavigatorOptions
    navigator_needs = ("windcraft",)
    follow_ups = ("drift",)
    places = {"Mill": (0, 0), "Abbey": (30, 40), "Tower": (90, 40)}  # noqa: RUF012

    def direct_leg(self, scene, state, origin, destination):
        distance, dice = origin.distance_to(destination), dice_of(state)
        obstacles = scene.obstacles(lambda: {("place", destination.id)})
        success = dice.totals().at_least(target_of(scene.rules, obstacles))
        return Leg(
            origin=origin.name,
            destination=destination.name,
            path=(origin.id, destination.id),
            way="on the wind",
            hours=distance / state.ship.knots,
            working=[Line("Time", "Distance", f"{float(distance):g}")],
            dice=dice.handful(),
            obstacles=obstacles,
            success=success,
            ranking_chance=success,
        )

    def leg_steps(self, leg):
        return [Check()]

    def timing(self, scene, state, course):
        def time_of(leg):
            chances = {True: leg.success, False: 1 - leg.success}
            return one_of([(p, resolve(scene.rules, leg, passed)) for passed, p in chances.items()])

        return Series([time_of(leg) for leg in course.legs]), []


GAME = Toy()
