"""Pricing a Spelljammer leg, and a course's time and power."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, inf
from typing import NamedTuple

from typing_extensions import TypedDict

from navicomp.core.clock import duration
from navicomp.core.numbers import count, number, percent, signed
from navicomp.core.records import Exact, Kind
from navicomp.core.results import INTERNAL, Line
from navicomp.dice.percentile import Percentile
from navicomp.rules.common.course import Course, Leg
from navicomp.rules.common.scene import Scene
from navicomp.rules.spelljammer.anchors import Anchors, Point
from navicomp.rules.spelljammer.plots import Astrogator, Odds
from navicomp.rules.spelljammer.requests import SpelljammerTrip
from navicomp.rules.spelljammer.rulebook import SpelljammerRules

SpelljammerScene = Scene[SpelljammerRules, Anchors]
MODE_WORDS = {
    "safe": "a safe anchor plot",
    "beyond": "an anchor plot beyond safe range",
    "risky": "a Risky Plot",
}


class EnteredPlot(TypedDict):
    """A plot that waits in a ship's helm. It is good only from where it was made."""

    ship: str
    path: list[str]
    miles: Exact
    destination: str


ENTERED = Kind("entered-plot", EnteredPlot)


class Hop(NamedTuple):
    origin: Point | None
    destination: Point | None
    miles: Fraction
    anchor: bool

    @property
    def path(self) -> list[str]:
        return [end.id for end in (self.origin, self.destination) if end]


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
    planned_hours: float = field(metadata=INTERNAL)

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
        return {name.title(): chance for name, chance in vars(self.odds).items()}


@dataclass(kw_only=True)
class SpelljammerCourse(Course[SpelljammerLeg]):
    """`helm_points` power the flight, and are apart from the points spent on plotting."""

    miles: Fraction
    safe_miles: Fraction | None
    risky_miles: Fraction
    sight_miles: Fraction | None
    expected_spell_points: float | None
    helm_points: int | None

    def lead(self) -> str:
        plots = (
            count(len(self.legs), "plot") if len(self.legs) > 1 else MODE_WORDS[self.legs[0].mode]
        )
        if self.hours is None:
            return f"{count(sum(leg.miles for leg in self.legs), 'mile')} in {plots}"
        return f"{duration(self.hours)} in {plots}"

    def odds_in_words(self) -> str:
        odds = self.legs[0].odds
        if (
            len(self.legs) == 1
            and self.checks
            and odds
            and self.success
            and self.success > odds.success
        ):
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
        if self.helm_points is not None:
            figures["Power"] = count(self.helm_points, "spell point")
        if self.sight_miles:
            figures["Sight"] = count(self.sight_miles, "mile")
        return figures

    def cost(self) -> str:
        points = self.expected_spell_points
        return super().cost() + (f", {number(points, 1)} points" if points else "")


def helm_points(
    rules: SpelljammerRules, request: SpelljammerTrip, hours: Fraction | None
) -> int | None:
    if hours is None or request.pilot_rank is None:
        return None
    return ceil(hours / rules.helm_hours(request.pilot_rank))


def is_entered(scene: SpelljammerScene, hop: Hop) -> bool:
    plot = scene.records.get(ENTERED, scene.ship_key or "")
    return bool(plot and plot["path"] == hop.path and Fraction(plot["miles"]) == hop.miles)


def price(
    scene: SpelljammerScene, request: SpelljammerTrip, hop: Hop, *, opens: bool = False
) -> SpelljammerLeg:
    """Only the leg that `opens` the trip can have been entered beforehand."""
    rules, astrogator = scene.rules, Astrogator.of(scene.rules, request)
    mode = astrogator.mode(hop.miles, hop.anchor)
    entered = opens and is_entered(scene, hop)
    rolled = mode != "safe" and not entered
    touched = frozenset([("place", hop.destination.id)] if hop.destination else [])
    obstacles = scene.obstacles(lambda: touched) if rolled else []
    steps = astrogator.steps(mode, hop.miles)
    modifier = astrogator.modifier(mode, steps) - sum(hazard["obstacle"] for hazard in obstacles)
    prospect = astrogator.prospect(mode if rolled else "safe", modifier)
    rounds = 0 if entered else astrogator.rounds_for(mode)
    hours = hop.miles / request.astral_speed if request.astral_speed else None
    working = _working(astrogator, mode, steps)
    working += [Line("Modifier", h["name"], signed(-h["obstacle"]), "GM") for h in obstacles]
    if request.modifier and rolled:
        working.append(Line("Modifier", "Set by the GM", signed(request.modifier), "GM"))
    if request.bonus is not None and rolled:
        working.append(Line("Dice", "Skill bonus", signed(request.bonus), "ruling"))
    if request.astral_speed and hours:
        label = f"{count(hop.miles, 'mile')} at {number(request.astral_speed)} an hour"
        working.append(Line("Time", label, f"{number(hours)} h", "ruling"))
    known = request.bonus is not None or not rolled
    points = 0.0 if entered else prospect.spell_points
    plotting = float(rounds * rules.round_hours) / prospect.entered if prospect.entered else inf
    modifier += request.modifier * rolled
    dice = Percentile(rules.open_ended, (request.bonus or 0) + modifier)
    return SpelljammerLeg(
        origin=hop.origin.name if hop.origin else None,
        destination=hop.destination.name if hop.destination else None,
        way=MODE_WORDS[mode],
        hours=hours,
        mode=mode,
        miles=hop.miles,
        modifier=modifier,
        rounds=rounds,
        entered=entered,
        checks=int(rolled),
        dice=dice.handful() if rolled else None,
        odds=prospect.odds if known else None,
        success=prospect.entered if known else None,
        ease=prospect.entered,
        expected_spell_points=points if known and points < inf else None,
        planned_points=points,
        planned_hours=float(hours or 0) + plotting,
        working=working,
        path=hop.path,
        obstacles=obstacles,
        hop=hop,
    )


def _working(astrogator: Astrogator, mode: str, steps: int) -> list[Line]:
    rules, rank = astrogator.rules, astrogator.rank
    row, penalty = rules.row(rank), rules.figures.penalty
    basis = rules.basis(f"ranks.{min(rank, len(rules.ranks))}")
    lines = []
    if mode != "risky":
        safe = "any distance" if isinstance(row.safe, str) else f"{number(row.safe)} mi"
        lines.append(Line("Distance", f"Safe anchor distance at rank {rank}", safe, basis))
    if mode != "safe":
        lines.append(
            Line(
                "Distance", f"Risky Plot distance at rank {rank}", f"{number(row.risky)} mi", basis
            )
        )
        free, step = number(astrogator.free_miles(mode)), number(astrogator.step_miles(mode))
        label = f"Within {free} miles"
        if steps:
            label = f"{count(steps, 'step')} of {step} miles begun past {free}"
        lines.append(
            Line("Modifier", label, signed(-penalty * steps), rules.basis("figures.penalty"))
        )
    if haste := astrogator.haste_steps(mode):
        label = f"Haste, {astrogator.rounds} of {rules.figures.risky_rounds} rounds"
        lines.append(Line("Modifier", label, signed(-penalty * haste)))
    return lines
