"""Pricing a Spelljammer leg, and what a course is made of."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import inf

from navicomp.atlas.chart import Hazard
from navicomp.core.clock import duration
from navicomp.core.numbers import count, number, percent, signed
from navicomp.core.results import INTERNAL, Line
from navicomp.dice.percentile import Percentile
from navicomp.engine.course import Course, Leg
from navicomp.games.spelljammer.anchors import Point
from navicomp.games.spelljammer.helm import Hop, SpelljammerScene
from navicomp.games.spelljammer.plots import Astrogator, Odds
from navicomp.games.spelljammer.requests import SpelljammerTrip
from navicomp.games.spelljammer.working import plot_lines, roll_lines

MODE_WORDS = {
    "safe": "a safe anchor plot",
    "beyond": "an anchor plot beyond safe range",
    "risky": "a Risky Plot",
}


@dataclass(kw_only=True)
class SpelljammerLeg(Leg):
    """`hours` needs an Astral Speed. `expected_spell_points` counts retries and overpowering."""

    mode: str
    miles: Fraction
    modifier: int
    rounds: int
    odds: Odds | None = None
    expected_spell_points: float | None = None
    entered: bool = False
    hop: Hop = field(metadata=INTERNAL)
    # As planned, at +0 if the bonus is unknown.
    planned_points: float = field(metadata=INTERNAL)
    plotting_hours: float = field(metadata=INTERNAL)

    def figures(self) -> dict[str, str]:
        figures = {"Distance": count(self.miles, "mile"), "Plotting": count(self.rounds, "round")}
        if self.entered:
            figures["Plotting"] = "already entered"
        if self.checks:
            figures["Modifier"] = signed(self.modifier)
        if self.expected_spell_points:
            figures["Spell points"] = (
                number(self.expected_spell_points, 1) + " expected" * self.checks
            )
        return figures | ({} if self.hours is None else {"Time": duration(self.hours)})

    def chances(self) -> dict[str, float]:
        if not (self.odds and self.checks):
            return {}
        results = {name.title(): chance for name, chance in vars(self.odds).items()}
        overpowered = self.success is not None and self.success > self.odds.success
        return ({"Plotted in all": self.ranking_chance} if overpowered else {}) | results


@dataclass(kw_only=True)
class SpelljammerCourse(Course[SpelljammerLeg]):
    """`helm_points` power the flight, and are apart from the points spent on plotting."""

    miles: Fraction
    safe_miles: Fraction | None
    risky_miles: Fraction
    sight_miles: Fraction | None
    expected_spell_points: float | None
    helm_points: int | None

    @property
    def plotting_hours(self) -> float:
        """Expected, with retries."""
        return sum(leg.plotting_hours for leg in self.legs)

    def lead(self) -> str:
        several = len(self.legs) > 1
        plots = count(len(self.legs), "plot") if several else MODE_WORDS[self.legs[0].mode]
        length = count(self.miles, "mile") if self.hours is None else duration(self.hours)
        return f"{length} in {plots}"

    def odds_in_words(self) -> str:
        odds, points = self.legs[0].odds, self.expected_spell_points
        if not (self.checks and self.success):
            return super().odds_in_words()
        if len(self.legs) > 1 and points:
            # A failed plot is simply tried again, so a chain is judged by what it costs.
            return f"about {count(round(points), 'spell point')} to plot"
        if odds and self.success > odds.success:
            return (
                f"{percent(self.success)} to plot it, {percent(odds.success)} with no extra points"
            )
        return super().odds_in_words()

    def difficulty_in_words(self) -> str:
        return f"rolled at {signed(self.legs[0].modifier)}"

    def figures(self) -> dict[str, str]:
        figures = {}
        if self.expected_spell_points and len(self.legs) > 1:
            figures["Spell points"] = f"{number(self.expected_spell_points, 1)} expected, to plot"
            figures["Plotting"] = duration(self.plotting_hours) + " expected" * bool(self.checks)
        if self.helm_points is not None:
            figures["Power"] = count(self.helm_points, "spell point")
        if self.sight_miles:
            figures["Sight"] = count(self.sight_miles, "mile")
        return figures

    def cost(self) -> str:
        points = self.expected_spell_points
        return super().cost() + (f", {count(round(points, 1), 'point')}" if points else "")


def obstacles_at(scene: SpelljammerScene, point: Point | None) -> list[Hazard]:
    return scene.obstacles(lambda: frozenset([("place", point.id)])) if point else []


def price(
    scene: SpelljammerScene, request: SpelljammerTrip, astrogator: Astrogator, hop: Hop
) -> SpelljammerLeg:
    rules, mode = scene.rules, astrogator.mode(hop.miles, hop.anchor)
    rolled = mode != "safe" and not hop.entered
    obstacles = obstacles_at(scene, hop.destination) if rolled else []
    steps = astrogator.steps(mode, hop.miles)
    modifier = astrogator.modifier(mode, steps) - sum(hazard["obstacle"] for hazard in obstacles)
    prospect = astrogator.prospect(mode if rolled else "safe", modifier)
    modifier += request.modifier if rolled else 0
    rounds = 0 if hop.entered else astrogator.rounds_for(mode)
    hours = hop.miles / request.astral_speed if request.astral_speed else None

    working = list(plot_lines(astrogator, mode, steps))
    working += [Line("Modifier", h["name"], signed(-h["obstacle"]), "GM") for h in obstacles]
    if rolled:
        working += roll_lines(astrogator, request, mode)
    if request.astral_speed and hours:
        label = f"{count(hop.miles, 'mile')} at {number(request.astral_speed)} an hour"
        working.append(Line("Time", label, f"{number(hours)} h", "ruling"))
    known = request.bonus is not None or not rolled
    points = 0.0 if hop.entered else prospect.spell_points
    attempt = rounds * rules.figures.round_seconds / 3600
    dice = Percentile(rules.open_ended, (request.bonus or 0) + modifier)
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
        planned_points=points,
        plotting_hours=attempt / prospect.entered if prospect.entered else inf,
        working=working,
        path=hop.path,
        obstacles=obstacles,
        hop=hop,
    )
