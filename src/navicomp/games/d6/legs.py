"""Pricing a D6 leg: its time, difficulty and odds."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from math import ceil, floor, prod
from typing import NamedTuple

from navicomp.core.clock import brief, duration
from navicomp.core.errors import BadInput
from navicomp.core.numbers import count, number, percent, signed
from navicomp.core.results import INTERNAL, Basis, Line, Table
from navicomp.dice.wild import Code, WildRoll
from navicomp.engine.course import Course, Leg
from navicomp.engine.results import Measure
from navicomp.games.d6.difficulty import Difficulty, Hop, calculation, is_hasty
from navicomp.games.d6.estimates import rule_of_thumb
from navicomp.games.d6.model import D6State, astrogation_dice
from navicomp.games.d6.parts import path_of, touched_by
from navicomp.games.d6.records import D6Scene
from navicomp.games.d6.rulebook import D6Rules

ORDINARY_NAVIGATOR = Code(5)
_TABLE_ROWS = 9
_NOTABLE = 0.005


@dataclass(frozen=True)
class Odds:
    """`mishap_with_retries` counts rolling again after each no-jump, as a crew would."""

    success: float
    mishap: float
    no_jump: float
    mishap_with_retries: float


def verdict(rules: D6Rules, total: int, difficulty: int) -> str:
    if total >= difficulty:
        return "success"
    return "no_jump" if difficulty - total >= rules.figures.no_jump_miss else "mishap"


def odds_against(rules: D6Rules, dice: WildRoll, difficulty: int) -> Odds:
    success = dice.at_least(difficulty)
    jumps = dice.at_least(difficulty - rules.figures.no_jump_miss + 1)
    mishap = max(jumps - success, 0.0)
    return Odds(success, mishap, 1 - jumps, mishap / jumps if jumps else 0.0)


class Untraded(NamedTuple):
    """A leg before hours are traded for difficulty. The rest of a jump has a `least_extra`."""

    hours: Fraction
    difficulty: int
    micro: bool
    least_extra: int | None = None

    @property
    def most_saved(self) -> int:
        """The most hours that can be saved; negative if some have to be added."""
        most = 0 if self.micro else max(floor(self.hours) - 1, 0)
        return most if self.micro or self.least_extra is None else min(most, -self.least_extra)

    @property
    def most_useful(self) -> int:
        """The extra hours that make the leg as safe as it can be."""
        return max(self.difficulty - 1, 0, -self.most_saved)

    def traded(self, extra_hours: int) -> tuple[int, int]:
        """Return the hours really added, or saved if negative, and the difficulty that results."""
        extra_hours = 0 if self.micro else max(extra_hours, -self.most_saved)
        return extra_hours, max(self.difficulty - extra_hours, 1)


@dataclass(kw_only=True)
class D6Leg(Leg):
    hours: Fraction
    difficulty: int
    band: str
    extra_hours: int
    calculation_hours: Fraction
    estimated: bool
    odds: Odds | None = None
    hop: Hop = field(metadata=INTERNAL)
    untraded: Untraded = field(metadata=INTERNAL)
    hasty: bool = field(metadata=INTERNAL)
    # What the GM has in store for it: a gravity well's percent, and the id of a wrong system.
    gravity_well: int | None = field(default=None, metadata=INTERNAL)
    wrong_system: str | None = field(default=None, metadata=INTERNAL)
    # The note that an estimated time has, to compare it with.
    rule_of_thumb: str = field(default="", metadata=INTERNAL)

    def hours_in_all(self) -> Fraction:
        return super().hours_in_all() + self.calculation_hours

    def figures(self) -> dict[str, str]:
        return {
            "Time": duration(self.hours) + (" (estimate)" if self.estimated else ""),
            "Difficulty": f"{self.difficulty} ({self.band})",
            "Calculation": duration(self.calculation_hours),
        }

    def against(self) -> str:
        return f"difficulty {self.difficulty} ({self.band})"

    def check_in_brief(self) -> str:
        return f"vs {self.difficulty}"

    def warnings(self) -> list[str]:
        return [note for note in self.notes if note != self.rule_of_thumb]

    def ends_at_a_stop(self) -> bool:
        return self.hop.part == self.hop.parts

    def likeness(self) -> Hashable:
        """The rolls of one jump are alike if they are equally hard."""
        return (self.hop.standard.track.places, self.difficulty) if self.hop.parts > 1 else None

    def run_in_words(self, legs: int) -> str:
        first, last = self.hop.part, self.hop.part + legs - 1
        rolls = f"rolls {first} to {last} of {self.hop.parts}"
        return f"{way_of(self.hop)}, {count(legs, 'roll') if legs == self.hop.parts else rolls}"

    def chances(self) -> dict[str, float]:
        if not (odds := self.odds):
            return {}
        retries = {"No jump": odds.no_jump, "Mishap with retries": odds.mishap_with_retries}
        return {"Success": odds.success, "Mishap": odds.mishap} | (retries if odds.no_jump else {})


@dataclass(frozen=True)
class Trade:
    """A row of the table of hours against odds."""

    extra_hours: int
    hours: Fraction
    difficulty: int
    odds: Odds
    chosen: bool


@dataclass(kw_only=True)
class D6Course(Course[D6Leg]):
    """`trades` are for the hardest leg."""

    hours: Fraction = field(init=False)
    trades: list[Trade] | None = None

    def difficulty_in_words(self) -> str:
        return self.legs[0].against()

    def risk(self) -> float:
        """The chance of a mishap, rolling again after each no-jump; 1 if the ship cannot jump."""
        odds = [leg.odds for leg in self.legs if leg.odds]
        return 1 - prod(1 - each.mishap_with_retries if each.success else 0 for each in odds)

    def measures(self) -> list[Measure]:
        if self.success is None:
            return []
        if any(leg.odds and leg.odds.no_jump == 1 for leg in self.legs):
            return [Measure("Mishap risk", "cannot jump", "too hard for these dice to jump at all")]
        chance = percent(self.risk())
        return [Measure("Mishap risk", chance, f"{chance} risk of a mishap")]

    def stakes(self) -> str:
        if not any(leg.odds and _NOTABLE <= leg.odds.no_jump < 1 for leg in self.legs):
            return ""
        return "A bad miss means no jump, and is rolled again."

    def tables(self) -> list[Table]:
        if not self.trades:
            return []
        step = len(self.trades) // _TABLE_ROWS + 1
        rows = [
            [
                signed(trade.extra_hours) + (" ◂" if trade.chosen else ""),
                brief(trade.hours),
                str(trade.difficulty),
                *map(percent, vars(trade.odds).values()),
            ]
            for at, trade in enumerate(self.trades)
            if trade.chosen or at % step == 0
        ]
        columns = ["Hours", "Time", "Difficulty", "Success", "Mishap", "No jump", "Mishap, retried"]
        title = "Hours against odds" + (", on the hardest leg" if len(self.legs) > 1 else "")
        return [Table(title, columns, rows)]


def price(scene: D6Scene, state: D6State, hop: Hop) -> D6Leg:
    """Return the leg that a hop makes as things stand: its time, difficulty, odds and working."""
    rules, standard = scene.rules, hop.standard
    hours, time_lines = _hours(state, hop)
    obstacles = scene.obstacles(partial(touched_by, scene.chart, hop))
    before = Difficulty(scene, state, hop, obstacles)
    untraded = Untraded(hours, before.number, state.orders.by_micro_jumps, _least_extra(state, hop))
    wanted = _hours_to_trade(state, hop)
    extra, difficulty = untraded.traded(wanted)
    trade_lines, trade_notes = _trade_working(untraded, wanted)
    calculating = calculation(scene, state, hop)
    dice = astrogation_dice(rules, state)
    odds = odds_against(rules, dice, difficulty) if dice.code else None
    path = path_of(scene.chart, hop)
    a, b = start, end = hop.origin, hop.destination
    if path and hop.parts > 1:
        start, end = scene.chart.need(path[0]), scene.chart.need(path[-1])
    working = [*time_lines, *before.lines, *trade_lines, *calculating.lines]
    notes = [*(standard.notes if hop.part == 1 else ()), *trade_notes, *calculating.notes]
    return D6Leg(
        origin=start.name if start else None,
        destination=end.name if end else None,
        way=way_of(hop) + (f", roll {hop.part} of {hop.parts}" if hop.parts > 1 else ""),
        hours=hours + extra,
        difficulty=difficulty,
        band=rules.band_of(difficulty),
        extra_hours=extra,
        calculation_hours=calculating.hours,
        estimated=standard.estimated,
        dice=dice.handful(),
        odds=odds,
        success=odds.success if odds else None,
        ranking_chance=odds.success if odds else WildRoll(ORDINARY_NAVIGATOR).at_least(difficulty),
        working=working + _dice_lines(rules, state),
        notes=notes + before.notes,
        path=path,
        obstacles=obstacles,
        hop=hop,
        untraded=untraded,
        hasty=is_hasty(state, hop),
        gravity_well=(
            state.orders.gravity_well
            if hop.sets_out or "gravity_well" in state.for_one_roll
            else None
        ),
        wrong_system=named_wrong_system(scene, state, hop),
        rule_of_thumb=rule_of_thumb(rules, a, b) if a and b and standard.notes else "",
    )


def way_of(hop: Hop) -> str:
    """Return the way of the whole jump that a roll is part of."""
    return f"the {hop.run}" if hop.run else hop.standard.way


def named_wrong_system(scene: D6Scene, state: D6State, hop: Hop) -> str | None:
    """Return the id of the world where the GM says that the ship comes out if it is off course."""
    if not state.orders.wrong_system:
        return None
    if not hop.destination:
        raise BadInput("needs a trip between named worlds", field="wrong_system")
    world = scene.whole_chart.find(state.orders.wrong_system)
    if world.id in (hop.destination.id, state.itinerary.destination):
        raise BadInput(f"{world.name} is where the ship is bound", field="wrong_system")
    return world.id


def _least_extra(state: D6State, hop: Hop) -> int | None:
    """Return this roll's share of the hours that were traded on a jump before it was cut short."""
    if state.orders.traded_left is None or not hop.opens:
        return None
    return ceil(Fraction(state.orders.traded_left, hop.parts))


def _hours(state: D6State, hop: Hop) -> tuple[Fraction, list[Line]]:
    """Return this roll's share of the standard duration, on the drive in use."""
    hours, working = hop.standard.hours, list(hop.standard.working)
    if hop.part > 1:
        basis: Basis = "estimate" if hop.standard.estimated else "ruling"
        working = [Line("Time", "The whole jump, as for roll 1", f"{number(hours)} h", basis)]
    if hop.parts > 1:
        hours /= hop.parts
        working.append(Line("Time", f"One of {hop.parts} rolls", f"÷{hop.parts}", "ruling"))
    drive, lines = state.ship.drive_in_use("text")
    if state.orders.by_micro_jumps:
        return hours, working
    return hours * drive, working + lines


def _trade_working(untraded: Untraded, wanted: int) -> tuple[list[Line], list[str]]:
    extra, difficulty = untraded.traded(wanted)
    notes = []
    if untraded.micro and wanted:
        notes.append("A micro jump trades no hours.")
    elif extra != wanted and extra == untraded.least_extra:
        notes.append("The rest of a jump takes at least its share of the hours that were plotted.")
    elif extra != wanted:
        saved = f"Only {count(-extra, 'hour')}" if extra else "No time"
        notes.append(f"{saved} can be saved: a jump takes at least an hour.")
    if not extra:
        return [], notes
    label = "Extra hours taken" if extra > 0 else "Hours saved"
    change = Line("Difficulty", label, signed(difficulty - untraded.difficulty))
    if wasted := difficulty - (untraded.difficulty - extra):
        change = change._replace(label=f"{label}, down to 1", basis="ruling")
        notes.append(f"The difficulty stops at 1, so {count(wasted, 'hour')} bought nothing.")
    time = Line("Time", label, f"{signed(extra)} h", "text" if extra == wanted else "ruling")
    return [time, change], notes


def _hours_to_trade(state: D6State, hop: Hop) -> int:
    """Return the hours to add, or if negative to save. Those given for one roll come first."""
    extra, saved = state.orders.extra_hours, state.orders.save_hours
    if given := state.for_one_roll & {"extra_hours", "save_hours"}:
        return (extra if "extra_hours" in given else 0) - (saved if "save_hours" in given else 0)
    return extra - saved if hop.trade is None else hop.trade


def _dice_lines(rules: D6Rules, state: D6State) -> list[Line]:
    lines = []
    if (basis := rules.basis("figures.no_jump_miss")) != "text":
        miss = f"{rules.figures.no_jump_miss} or more"
        lines.append(Line("Dice", "No jump on a miss by", miss, basis))
    if not state.navigator.skill:
        return lines
    wild = {
        "complication": "one is the Wild Die",
        "drop": "a Wild Die 1 drops the highest die too",
        "off": "no Wild Die",
    }
    label = f"Astrogation, {wild[rules.wild_die]}"
    lines.append(Line("Dice", label, str(state.navigator.skill), rules.basis("wild_die", "ruling")))
    if state.orders.force_point:
        lines.append(Line("Dice", "Force Point", "×2", "ruling"))
    if points := state.orders.character_points:
        lines.append(Line("Dice", count(points, "Character Point"), f"+{points}D", "ruling"))
    return lines
