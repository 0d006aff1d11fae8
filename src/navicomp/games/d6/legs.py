"""Pricing a D6 leg: its time, difficulty and odds."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import NamedTuple

from navicomp.atlas.galaxy.chart import World
from navicomp.core.clock import brief, duration
from navicomp.core.numbers import count, number, percent, signed
from navicomp.core.results import INTERNAL, Basis, Line, Table
from navicomp.dice.wild import Code, WildRoll
from navicomp.engine.course import Course, Leg
from navicomp.games.d6.difficulty import Difficulty, Hop, calculation
from navicomp.games.d6.records import D6Scene
from navicomp.games.d6.requests import D6Trip
from navicomp.games.d6.rulebook import D6Rules
from navicomp.games.starwars.hyperdrive import point_along

ORDINARY_NAVIGATOR = Code(5)
_TABLE_ROWS = 9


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
    """A leg before hours are traded for difficulty."""

    hours: Fraction
    difficulty: int
    micro: bool

    @property
    def most_saved(self) -> int:
        return 0 if self.micro else max(floor(self.hours) - 1, 0)

    def traded(self, extra_hours: int) -> tuple[int, int]:
        """The hours really added, or saved if negative, and the difficulty that results."""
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
    end: World | None = field(metadata=INTERNAL)

    def figures(self) -> dict[str, str]:
        return {
            "Time": duration(self.hours) + " (estimate)" * self.estimated,
            "Difficulty": f"{self.difficulty} ({self.band})",
            "Calculation": duration(self.calculation_hours),
        }

    def chances(self) -> dict[str, float]:
        if not (odds := self.odds):
            return {}
        return {
            "Success": odds.success,
            "Mishap": odds.mishap,
            "No jump": odds.no_jump,
            "Mishap with retries": odds.mishap_with_retries,
        }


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
        return f"difficulty {self.legs[0].figures()['Difficulty']}"

    def tables(self) -> list[Table]:
        if not self.trades:
            return []
        step = len(self.trades) // _TABLE_ROWS + 1
        rows = [
            [
                signed(trade.extra_hours) + " ◂" * trade.chosen,
                brief(trade.hours),
                str(trade.difficulty),
                *map(percent, vars(trade.odds).values()),
            ]
            for at, trade in enumerate(self.trades)
            if trade.chosen or at % step == 0
        ]
        columns = ["Hours", "Time", "Difficulty", "Success", "Mishap", "No jump", "Mishap, retried"]
        title = "Hours against odds" + ", on the hardest leg" * (len(self.legs) > 1)
        return [Table(title, columns, rows)]


def price(scene: D6Scene, request: D6Trip, hop: Hop) -> D6Leg:
    rules, standard = scene.rules, hop.standard
    hours, time_lines = _hours(request, hop)
    obstacles = scene.obstacles(standard.track.touches)
    before = Difficulty(scene, request, hop, obstacles)
    untraded = Untraded(hours, before.number, request.micro)
    wanted = request.extra_hours - request.save_hours if hop.trade is None else hop.trade
    extra, difficulty = untraded.traded(wanted)
    trade_lines, trade_notes = _trade_working(untraded, wanted)
    calculating = calculation(scene, request, hop)
    dice = request.dice(rules)
    odds = odds_against(rules, dice, difficulty) if dice.code else None
    start, end = (_end_of(scene, hop, part) for part in (hop.part - 1, hop.part))
    way = f"the {hop.run}" if hop.run else standard.way
    working = [*time_lines, *before.lines, *trade_lines, *calculating.lines]
    notes = [*(standard.notes if hop.part == 1 else ()), *trade_notes, *calculating.notes]
    return D6Leg(
        origin=start.name if start else None,
        destination=end.name if end else None,
        way=f"{way}, roll {hop.part} of {hop.parts}" if hop.parts > 1 else way,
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
        working=working + _dice_lines(rules, request),
        notes=notes + before.notes,
        path=standard.track.places if hop.part == 1 else (),
        obstacles=obstacles,
        hop=hop,
        untraded=untraded,
        end=end,
    )


def _hours(request: D6Trip, hop: Hop) -> tuple[Fraction, list[Line]]:
    """This roll's share of the standard duration, on the drive in use."""
    hours, working = hop.standard.hours, list(hop.standard.working)
    if hop.part > 1:
        basis: Basis = "estimate" if hop.standard.estimated else "ruling"
        working = [Line("Time", "The whole jump, as for roll 1", f"{number(hours)} h", basis)]
    if hop.parts > 1:
        hours /= hop.parts
        working.append(Line("Time", f"One of {hop.parts} rolls", f"÷{hop.parts}", "ruling"))
    if request.micro:
        return hours, working
    drive, lines = request.drive_in_use("text")
    return hours * drive, working + lines


def _trade_working(untraded: Untraded, wanted: int) -> tuple[list[Line], list[str]]:
    extra, difficulty = untraded.traded(wanted)
    notes = []
    if untraded.micro and wanted:
        notes.append("A micro jump trades no hours.")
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


def _end_of(scene: D6Scene, hop: Hop, part: int) -> World | None:
    if part in (0, hop.parts):
        return hop.destination if part else hop.origin
    return point_along(scene.chart, hop.standard.track, Fraction(part, hop.parts))


def _dice_lines(rules: D6Rules, request: D6Trip) -> list[Line]:
    lines = []
    if (basis := rules.basis("figures.no_jump_miss")) != "text":
        miss = f"{rules.figures.no_jump_miss} or more"
        lines.append(Line("Dice", "No jump on a miss by", miss, basis))
    if not request.skill:
        return lines
    wild = {
        "complication": "one is the Wild Die",
        "drop": "a Wild Die 1 drops the highest die too",
        "off": "no Wild Die",
    }
    label = f"Astrogation, {wild[rules.wild_die]}"
    lines.append(Line("Dice", label, str(request.skill), rules.basis("wild_die", "ruling")))
    if request.force_point:
        lines.append(Line("Dice", "Force Point", "×2", "ruling"))
    if points := request.character_points:
        lines.append(Line("Dice", count(points, "Character Point"), f"+{points}D", "ruling"))
    return lines
