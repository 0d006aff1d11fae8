"""Pricing a Serenity leg: Steps 1 to 4, and its check."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from navicomp.atlas.chart import Hazard
from navicomp.core.clock import MINUTE, duration
from navicomp.core.numbers import number, signed
from navicomp.core.results import INTERNAL, Basis, Line
from navicomp.dice.steps import StepRoll
from navicomp.dice.totals import PlainDice
from navicomp.rules.common.course import Course, Leg
from navicomp.rules.serenity.check import Odds, difficulty_of, odds_against
from navicomp.rules.serenity.memory import SerenityScene, quote_key, quoted
from navicomp.rules.serenity.requests import SerenityTrip
from navicomp.rules.serenity.rulebook import SerenityRules
from navicomp.rules.serenity.verse import Location

ORDINARY_NAVIGATOR = StepRoll((8, 8))


class Hop(NamedTuple):
    """A fixed lane has `lane_hours`, and no RLM.

    `check_hours` are the base hours that set the difficulty, where one roll covers several legs.
    """

    origin: Location | None
    destination: Location | None
    distance: int
    lane_hours: Fraction | None = None
    check_hours: Fraction | None = None


class Rlm(NamedTuple):
    """The dice not yet rolled count as their means."""

    whole: Fraction
    charted: Fraction
    unrolled: tuple[PlainDice, ...]
    label: str
    basis: Basis


@dataclass(kw_only=True)
class SerenityLeg(Leg):
    """`hours_range` is given while the RLM is still to be rolled."""

    hours: Fraction
    base_hours: Fraction
    distance: int | None
    rlm: Fraction | None
    hours_range: tuple[Fraction, Fraction] | None = None
    difficulty: int
    band: str
    odds: Odds | None = None
    hop: Hop = field(metadata=INTERNAL)
    # Without the extra die for the black, which waves do not need.
    charted_hours: Fraction = field(metadata=INTERNAL)

    def figures(self) -> dict[str, str]:
        time = duration(self.hours)
        if self.hours_range:
            time += f" ({' to '.join(map(duration, self.hours_range))})"
        difficulty = f"{self.difficulty} ({self.band})" if self.difficulty else "0, so no roll"
        return {"Time": time, "Difficulty": difficulty}

    def chances(self) -> dict[str, float]:
        if not (odds := self.odds) or not self.difficulty:
            return {}
        return {"Success": odds.success, "Extraordinary": odds.extraordinary, "Botch": odds.botch}


@dataclass(kw_only=True)
class SerenityCourse(Course[SerenityLeg]):
    hours: Fraction = field(init=False)
    base_hours: Fraction
    comm_lag_minutes: Fraction

    def difficulty_in_words(self) -> str:
        return f"difficulty {self.legs[0].figures()['Difficulty']}"

    def figures(self) -> dict[str, str]:
        return {"Comm lag": lag_in_words(self.comm_lag_minutes * MINUTE)}


def lag_in_words(hours: Fraction) -> str:
    return "real time" if hours < MINUTE else duration(hours)


def lag_hours(rules: SerenityRules, charted_hours: Fraction) -> Fraction:
    return charted_hours / rules.figures.lag_divisor * (1 if rules.comm_lag == "hours" else MINUTE)


def speed_of(rules: SerenityRules, request: SerenityTrip) -> Fraction:
    if not request.hard_burn:
        return request.speed
    return request.burn_speed or request.speed + rules.figures.hard_burn


def mean(dice: PlainDice) -> Fraction:
    return Fraction(dice.number * (dice.sides + 1), 2) + dice.plus


def rlm_of(scene: SerenityScene, request: SerenityTrip, hop: Hop) -> Rlm:
    figures = scene.rules.figures
    if request.rlm and not request.black:
        return Rlm(request.rlm, request.rlm, (), "RLM", "GM")
    if request.rlm:
        totals = figures.rlm.totals()
        charted = max(request.rlm - mean(figures.black), Fraction(totals.low))
        charted = min(charted, Fraction(totals.low + len(totals.ways) - 1), request.rlm)
        return Rlm(request.rlm, charted, (), "RLM, out in the black", "GM")
    quote = quoted(scene, hop.origin, hop.destination)
    charted = Fraction(quote["rlm"]) if quote else mean(figures.rlm)
    whole, unrolled = charted, [] if quote else [figures.rlm]
    if request.black and quote and "black" in quote:
        whole += quote["black"]
    elif request.black:
        whole += mean(figures.black)
        unrolled.append(figures.black)
    label = "RLM" + ", out in the black" * request.black
    if unrolled:
        return Rlm(whole, charted, tuple(unrolled), f"{label}, the mean until rolled", "estimate")
    return Rlm(whole, charted, (), f"{label}, as rolled", "text")


def price(
    scene: SerenityScene, request: SerenityTrip, hop: Hop, rlm: Rlm | None = None
) -> SerenityLeg:
    rules, a, b = scene.rules, hop.origin, hop.destination
    speed, spread = speed_of(rules, request), None
    if hop.lane_hours:
        base = charted = hop.lane_hours
        rlm, way = None, "by fixed lane"
        lane = scene.chart.lane_name(quote_key(a, b))
        working = [Line("Time", f"Fixed lane, {lane}", f"{number(base)} h", rules.basis("lanes"))]
    else:
        rlm, way = (
            rlm or rlm_of(scene, request, hop),
            "out in the black" if request.black else "direct",
        )
        base, charted = hop.distance * rlm.whole, hop.distance * rlm.charted
        working = [
            _distance_line(rules, request, hop),
            Line("Time", rlm.label, f"×{number(rlm.whole)}", rlm.basis),
        ]
        if rlm.unrolled:
            swing = sum(Fraction(dice.number * (dice.sides - 1), 2) for dice in rlm.unrolled)
            spread = (
                hop.distance * (rlm.whole - swing) / speed,
                hop.distance * (rlm.whole + swing) / speed,
            )
    label = "Speed Class" + ", at hard burn" * request.hard_burn
    working.append(
        Line("Time", label, f"÷{number(speed)}", "ruling" if request.hard_burn else "text")
    )

    obstacles = obstacles_on(scene, hop)
    check_hours = base if hop.check_hours is None else hop.check_hours
    difficulty = leg_difficulty(scene, request, hop, check_hours)
    working += _difficulty_lines(rules, request, hop, check_hours)
    working += [Line("Difficulty", h["name"], signed(h["obstacle"]), "GM") for h in obstacles]
    dice = request.dice()
    odds = odds_against(rules, dice, difficulty) if dice.sides else None
    ease = odds_against(rules, dice if dice.sides else ORDINARY_NAVIGATOR, difficulty).success
    return SerenityLeg(
        origin=a.name if a else None,
        destination=b.name if b else None,
        way=way,
        hours=base / speed,
        base_hours=base,
        charted_hours=charted,
        distance=hop.distance if rlm else None,
        rlm=rlm.whole if rlm else None,
        hours_range=spread,
        difficulty=difficulty,
        band=rules.band_of(difficulty),
        checks=int(difficulty > 0),
        dice=dice.handful() if difficulty else None,
        odds=odds,
        success=odds.success if odds else None,
        ease=ease_of(ease, difficulty),
        working=working,
        path=(a.id, b.id) if a and b else (),
        obstacles=obstacles,
        hop=hop,
    )


def ease_of(success: float, difficulty: int) -> float:
    """Of two checks beyond the dice, the lower is still the safer."""
    return success or 1e-6 * 0.9 ** min(difficulty, 300)


def obstacles_on(scene: SerenityScene, hop: Hop) -> list[Hazard]:
    """Those on the lane, or at the place that the leg arrives at."""
    lane = [("lane", quote_key(hop.origin, hop.destination))] * bool(hop.lane_hours)
    arrival = [("place", hop.destination.id)] if hop.destination else []
    return scene.obstacles(lambda: frozenset(lane + arrival))


def leg_difficulty(scene: SerenityScene, request: SerenityTrip, hop: Hop, hours: Fraction) -> int:
    obstacles = sum(hazard["obstacle"] for hazard in obstacles_on(scene, hop))
    return (difficulty_of(scene.rules, request, hours) if hours else 0) + obstacles


def _distance_line(rules: SerenityRules, request: SerenityTrip, hop: Hop) -> Line:
    a, b = hop.origin, hop.destination
    if request.distance or not (a and b):
        return Line("Time", "Distance", str(hop.distance), "GM")
    label = f"Distance, {a.name} {a.value} to {b.name} {b.value}"
    if a.value == b.value:
        return Line("Time", f"{label}, at least 1", "1", "ruling")
    changed = any(rules.basis(f"values.{end.name}") != "text" for end in (a, b))
    return Line("Time", label, str(hop.distance), "house rule" if changed else "text")


def _difficulty_lines(
    rules: SerenityRules, request: SerenityTrip, hop: Hop, hours: Fraction
) -> list[Line]:
    if not hours:
        return [Line("Difficulty", "Covered by the trip's one roll", "0", "house rule")]
    if request.difficulty is not None:
        return [Line("Difficulty", "Set by the GM", str(request.difficulty), "GM")]
    divisor, whole_trip = rules.figures.difficulty_divisor, hop.check_hours is not None
    label = f"{number(hours)} base hours{' in all' * whole_trip} ÷ {divisor}, rounded down"
    basis = "house rule" if whole_trip else rules.basis("figures.difficulty_divisor")
    lines = [Line("Difficulty", label, str(hours // divisor), basis)]
    if (capped := difficulty_of(rules, request, hours)) < hours // divisor:
        lines.append(Line("Difficulty", "Capped", f"at {capped}", "house rule"))
    return lines
