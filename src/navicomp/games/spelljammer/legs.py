"""Pricing a Spelljammer leg, and what a course is made of."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, inf

from navicomp.atlas.chart import Hazard
from navicomp.core.clock import brief, duration
from navicomp.core.numbers import count, number, percent, signed
from navicomp.core.results import INTERNAL, Line
from navicomp.dice.percentile import Percentile
from navicomp.engine.course import Course, Leg
from navicomp.engine.results import Measure
from navicomp.games.spelljammer.anchors import Point
from navicomp.games.spelljammer.helm import Hop, SpelljammerScene
from navicomp.games.spelljammer.model import SpelljammerState
from navicomp.games.spelljammer.plots import Astrogator, Odds
from navicomp.games.spelljammer.working import plot_lines, point_lines, roll_lines, time_lines

MODE_WORDS = {
    "safe": "a safe anchor plot",
    "beyond": "an anchor plot beyond safe range",
    "risky": "a Risky Plot",
}
_FEW_CHECKS = 3
_SEVERAL = {
    "safe": "safe anchor plots",
    "beyond": "anchor plots beyond safe range",
    "risky": "Risky Plots",
}


@dataclass(kw_only=True)
class SpelljammerLeg(Leg):
    """One plot and its flight. It has `hours` only if the Astral Speed is known.

    `expected_spell_points` counts retries and overpowering.
    """

    mode: str
    miles: Fraction
    modifier: int
    rounds: int
    odds: Odds | None = None
    expected_spell_points: float | None = None
    entered: bool = False
    hop: Hop = field(metadata=INTERNAL)
    # Whether a Near or Partial Success may be overpowered.
    overpowers: bool = field(metadata=INTERNAL)
    # The expected spell points, at +0 if the bonus is unknown; None if it can never be entered.
    planned_points: float | None = field(metadata=INTERNAL)
    attempt_hours: Fraction = field(metadata=INTERNAL)

    def hours_in_all(self) -> Fraction:
        return super().hours_in_all() + self.attempt_hours

    def ends(self) -> tuple[str | None, str | None]:
        """A point in open space goes by the miles from it to the next stop that the GM named."""

        def said(point: Point | None, name: str | None, to_go: Fraction) -> str | None:
            if not (point and to_go and point.is_hard_to_say()):
                return name
            return f"{count(ceil(to_go), 'mile')} out"

        hop = self.hop
        return (
            said(hop.origin, self.origin, hop.miles + hop.miles_after),
            said(hop.destination, self.destination, hop.miles_after),
        )

    def figures(self) -> dict[str, str]:
        figures = {"Distance": count(self.miles, "mile"), "Plotting": count(self.rounds, "round")}
        if self.entered:
            figures["Plotting"] = "already entered"
        if self.checks:
            figures["Modifier"] = signed(self.modifier)
        if self.expected_spell_points:
            points = number(self.expected_spell_points, 1)
            figures["Spell points"] = f"{points} expected" if self.checks else points
        return figures | ({} if self.hours is None else {"Time": duration(self.hours)})

    def odds_in_words(self) -> str:
        if len(chances := self.chances()) < 2:
            return super().odds_in_words()
        return ", ".join(f"{percent(chance)} {name.lower()}" for name, chance in chances.items())

    def likeness(self) -> Hashable:
        return self.mode, self.modifier, self.entered

    def run_in_words(self, legs: int) -> str:
        return f"{legs} {_SEVERAL[self.mode]}"

    def chances(self) -> dict[str, float]:
        if not (self.odds and self.checks):
            return {}
        chances = {"To plot it": self.ranking_chance}
        if self.ranking_chance > self.odds.success:
            chances["With no extra points"] = self.odds.success
        return chances


@dataclass(kw_only=True)
class SpelljammerCourse(Course[SpelljammerLeg]):
    """A chain of plots. `helm_points` power the flight, on top of the points for plotting."""

    miles: Fraction
    safe_miles: Fraction | None
    risky_miles: Fraction
    sight_miles: Fraction | None
    expected_spell_points: float | None
    helm_points: int | None
    # If the astrogator cannot afford it, the lowest rank that could afford the trip.
    affordable_rank: int | None = None

    @property
    def plotting_hours(self) -> float:
        """The expected time spent on plotting, with retries."""
        return sum(
            leg.attempt_hours / leg.ranking_chance if leg.ranking_chance else inf
            for leg in self.legs
        )

    @property
    def planned_points(self) -> float:
        """The spell points expected for plotting, at +0 if the bonus is unknown."""
        points = (inf if leg.planned_points is None else leg.planned_points for leg in self.legs)
        return round(sum(points), 9)

    @property
    def points_in_all(self) -> float:
        """Those points, with any that are known to be needed to power the helm."""
        return round(self.planned_points + (self.helm_points or 0), 9)

    def lead(self) -> str:
        several = len(self.legs) > 1
        plots = count(len(self.legs), "plot") if several else MODE_WORDS[self.legs[0].mode]
        return f"{self._length()} in {plots}"

    def in_a_story(self) -> str:
        said = f"{self.way}, {self._length()}, {self.odds_in_words()}"
        return f"{said}. {self.warning}" if self.warning else said

    def _length(self) -> str:
        return count(self.miles, "mile") if self.hours is None else duration(self.hours)

    def astrogator_points(self, state: SpelljammerState) -> float:
        """Return the points that the astrogator can expect to spend, with any fed to the helm."""
        return self.points_in_all if state.orders.fed_by == "astrogator" else self.planned_points

    def pilot_points(self, state: SpelljammerState) -> int:
        return (self.helm_points or 0) if state.orders.fed_by == "pilot" else 0

    def points_spent(self, state: SpelljammerState) -> dict[str, tuple[float, int]]:
        spent = [
            ("astrogator", self.astrogator_points(state), state.navigator.spell_points),
            ("pilot", self.pilot_points(state), state.ship.pilot_points),
        ]
        return {f"the {who}'s spell points": (n, has) for who, n, has in spent if has is not None}

    def risk(self) -> float:
        """A failed plot is simply tried again, so a course is judged by its spell points."""
        return self.points_in_all

    def measures(self) -> list[Measure]:
        if not (points := self.expected_spell_points):
            return []
        power = f" + {self.helm_points} for power" if self.helm_points else ""
        words = f"about {count(round(points, 1 if points < 10 else 0), 'spell point')} to plot"
        # A long chain is all but sure to need some retries, so their chance tells nothing.
        first_try = super().measures() if self.checks <= _FEW_CHECKS else []
        return [Measure("Spell points", number(points, 1) + power, words), *first_try]

    def known_odds_in_words(self) -> str:
        if not all(leg.success for leg in self.legs):
            return "beyond this astrogator to plot"
        if len(self.legs) > 1 and (measures := self.measures()):
            return measures[0].words
        return self.legs[0].odds_in_words() if len(self.legs) == 1 else count(self.checks, "check")

    def stakes(self) -> str:
        return "A failed plot costs its time and spell points, and is tried again."

    def difficulty_in_words(self) -> str:
        return f"rolled at {signed(self.legs[0].modifier)}"

    def figures(self) -> dict[str, str]:
        figures = {"Distance": count(self.miles, "mile")} if self.origin else {}
        if self.expected_spell_points and len(self.legs) > 1:
            figures["Spell points"] = f"{number(self.expected_spell_points, 1)} expected, to plot"
            plotting = duration(self.plotting_hours)
            figures["Plotting"] = f"{plotting} expected" if self.checks else plotting
        if self.helm_points is not None:
            figures["Power"] = count(self.helm_points, "spell point")
        if self.sight_miles:
            figures["Sight"] = count(self.sight_miles, "mile")
        return figures

    def cost(self) -> str:
        if self.hours is not None:
            return super().cost()
        if not self.success:
            return count(len(self.legs), "plot")
        return f"{brief(self.plotting_hours)} to plot"


def obstacles_at(scene: SpelljammerScene, point: Point | None) -> list[Hazard]:
    return scene.obstacles(lambda: frozenset([("place", point.id)])) if point else []


def price_afresh(
    scene: SpelljammerScene, state: SpelljammerState, leg: SpelljammerLeg
) -> SpelljammerLeg:
    """Return a planned leg as things now stand, or as it was if nobody aboard can plot."""
    if not state.navigator.rank:
        return leg
    return price(scene, state, Astrogator.of(scene.rules, state), leg.hop.as_charted(state.orders))


def at_speed(leg: SpelljammerLeg, speed: Fraction | None) -> SpelljammerLeg:
    """Return a leg with its flight timed at this speed, and its roll as it was."""
    hours = leg.miles / speed if speed else None
    if hours == leg.hours:
        return leg
    working = [line for line in leg.working if line.figure != "Time"]
    return replace(leg, hours=hours, working=working + time_lines(leg.miles, speed))


def price(
    scene: SpelljammerScene, state: SpelljammerState, astrogator: Astrogator, hop: Hop
) -> SpelljammerLeg:
    """Return the leg for one plot: its modifier, odds, time and working."""
    rules, mode = scene.rules, astrogator.mode(hop.miles, hop.anchor)
    rolled = mode != "safe" and not hop.entered
    obstacles = obstacles_at(scene, hop.destination) if rolled else []
    steps = astrogator.steps(mode, hop.miles)
    modifier = astrogator.modifier(mode, steps) - sum(hazard["obstacle"] for hazard in obstacles)
    prospect = astrogator.prospect(mode if rolled else "safe", modifier)
    modifier += state.orders.modifier if rolled else 0
    rounds = 0 if hop.entered else astrogator.rounds_for(mode)
    hours = hop.miles / state.ship.astral_speed if state.ship.astral_speed else None

    working = list(plot_lines(astrogator, mode, steps))
    working += [Line("Modifier", h["name"], signed(-h["obstacle"]), "GM") for h in obstacles]
    if rolled:
        working += roll_lines(astrogator, state, mode)
    working += time_lines(hop.miles, state.ship.astral_speed)
    known = state.navigator.bonus is not None or not rolled
    points = 0.0 if hop.entered else prospect.spell_points
    if known and not hop.entered:
        working += point_lines(astrogator, mode, prospect)
    dice = Percentile(rules.open_ended, (state.navigator.bonus or 0) + modifier)
    return SpelljammerLeg(
        origin=hop.origin.name if hop.origin else None,
        destination=hop.destination.name if hop.destination else None,
        # With no ends, only its length tells one leg from another.
        way=MODE_WORDS[mode] + ("" if hop.origin else f", {count(hop.miles, 'mile')}"),
        hours=hours,
        mode=mode,
        miles=hop.miles,
        modifier=modifier,
        rounds=rounds,
        entered=hop.entered,
        checks=int(rolled),
        dice=dice.handful() if rolled else None,
        odds=prospect.odds if known else None,
        success=prospect.entered if known else None,
        ranking_chance=prospect.entered,
        expected_spell_points=points if known and points < inf else None,
        overpowers=astrogator.will_overpower(mode),
        planned_points=points if points < inf else None,
        attempt_hours=rounds * rules.round_hours,
        working=working,
        path=hop.path,
        obstacles=obstacles,
        hop=hop,
    )
