"""Pricing an FFG leg: its time, turns, jumps, pool and odds."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil

from navicomp.core.clock import duration
from navicomp.core.numbers import count, number
from navicomp.core.results import INTERNAL, Line
from navicomp.dice.narrative import Odds, Pool, handful, odds
from navicomp.engine.course import Course, Leg
from navicomp.games.ffg.hops import BY_THE_GM, Hop, base_of, distance_working
from navicomp.games.ffg.points import point_notes
from navicomp.games.ffg.pool import Circumstances, skill_dice
from navicomp.games.ffg.records import FfgScene
from navicomp.games.ffg.requests import FfgTrip

# Stands in for an unknown navigator, so that courses can still be ranked by safety.
ORDINARY_NAVIGATOR = Pool.of_skill(3, 2)


@dataclass(kw_only=True)
class FfgLeg(Leg):
    hours: Fraction
    squares: int | None
    route: str | None
    turns: int
    jumps: int
    pool: Pool
    odds: Odds | None = None
    hop: Hop = field(metadata=INTERNAL)
    # Not yet rounded, since symbols halve or double it first.
    exact_turns: Fraction | int = field(metadata=INTERNAL)
    circumstances: Circumstances = field(metadata=INTERNAL)

    def figures(self) -> dict[str, str]:
        drop_outs = f", so {count(self.jumps - 1, 'drop-out')}" * (self.jumps > 1)
        return {
            "Time": duration(self.hours),
            "Calculation": count(self.turns, "turn"),
            "Jumps": f"{self.jumps}{drop_outs}",
        }

    def chances(self) -> dict[str, float]:
        if not (odds := self.odds):
            return {}
        rest = {
            "Advantage": odds.advantage,
            "Threat": odds.threat,
            "Triumph": odds.triumph,
            "Despair": odds.despair,
        }
        return {"Success": odds.success} | {name: p for name, p in rest.items() if p}


@dataclass(kw_only=True)
class FfgCourse(Course[FfgLeg]):
    hours: Fraction = field(init=False)

    def difficulty_in_words(self) -> str:
        against = self.legs[0].pool._replace(proficiency=0, ability=0, boost=0)
        return f"against {against.words()}" if any(against) else "with no Difficulty dice"


def price(scene: FfgScene, request: FfgTrip, hop: Hop) -> FfgLeg:
    base = base_of(scene.rules, hop)
    drive, drive_lines = request.drive_in_use("ruling")
    hours, jumps = request.hours or base.hours, request.jumps or base.jumps
    turns: Fraction | int = request.turns or base.turns

    def line(figure: str, amount: str, by_gm: object) -> Line:
        label, basis = BY_THE_GM if by_gm else base.why[figure]
        return Line(figure, label, amount, basis)

    working = [
        *distance_working(scene.rules, hop),
        line("Time", f"{number(hours)} h", request.hours),
        *drive_lines,
        line("Calculation", count(turns, "turn"), request.turns),
    ]
    if request.galaxy_mapper:
        turns = Fraction(turns, 2)
        working.append(Line("Calculation", "Galaxy Mapper, rounded up", "×0.5", "ruling"))
    working.append(line("Jumps", str(jumps), request.jumps))

    obstacles = scene.obstacles(hop.track.touches)
    circumstances = Circumstances(scene, request, hop, base, obstacles)
    skill = skill_dice(request)
    pool = circumstances.pool(skill)
    if skill:
        label = f"Intellect {request.intellect}, Astrogation {request.rank or 0}"
        working.append(Line("Dice", label, skill.words()))
    chances = odds(pool if skill else circumstances.pool(ORDINARY_NAVIGATOR))
    notes = point_notes(scene.rules, request, hop)
    if hop.on_lanes and hop.track.lanes and not hop.manual:
        notes.insert(0, f"Lanes: {', '.join(lane.name for lane in hop.track.lanes)}.")
    return FfgLeg(
        origin=hop.origin.name if hop.origin else None,
        destination=hop.destination.name if hop.destination else None,
        way=base.way,
        hours=hours * drive if drive_lines else hours,
        squares=None if hop.quarters and not hop.squares else hop.squares,
        route=hop.route,
        turns=ceil(turns),
        exact_turns=turns,
        jumps=jumps,
        pool=pool,
        dice=handful(pool),
        odds=chances if skill else None,
        success=chances.success if skill else None,
        ranking_chance=chances.success,
        working=working + circumstances.lines,
        notes=notes,
        path=hop.track.places,
        obstacles=obstacles,
        hop=hop,
        circumstances=circumstances,
    )
