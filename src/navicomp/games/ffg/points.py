"""Jump and arrival points: the flight through realspace, and what a close arrival risks."""

from fractions import Fraction
from typing import NamedTuple

from navicomp.core.clock import MINUTE, duration
from navicomp.games.ffg.hops import Hop
from navicomp.games.ffg.model import USUAL_POINT, FfgShip, FfgState
from navicomp.games.ffg.rulebook import FfgRules, Point

POINT_WORDS = {
    "edge": "at the system's edge",
    "hour": "an hour out",
    "ten-minutes": "ten minutes out",
    "five-minutes": "five minutes out",
    "lunar": "in lunar orbit",
    "orbit": "in orbit",
    "atmosphere": "in atmosphere",
}


class Piloting(NamedTuple):
    """The check that a close arrival calls for, and what failing it costs."""

    difficulty: int
    stake: str


def realspace_time(point: Point) -> str:
    """Return the time to fly to a point in words, or nothing if it is no distance away."""
    parts = [f"{point.hours} hours"] if point.is_rolled else []
    if point.minutes:
        parts.append(duration(point.minutes * MINUTE))
    return " and ".join(parts)


def mean_hours(point: Point) -> Fraction:
    """Return the mean time to fly to a point."""
    return point.minutes * MINUTE + (point.hours.mean if point.is_rolled else 0)


def piloting(rules: FfgRules, state: FfgState) -> Piloting | None:
    """Return the check that the arrival point calls for, if it calls for one."""
    figures = rules.figures
    if state.orders.arrive == "orbit":
        mark = rules.mark("figures.orbit_difficulty", "figures.orbit_strain")
        return Piloting(figures.orbit_difficulty, f"{figures.orbit_strain} system strain{mark}")
    if state.orders.arrive == "atmosphere":
        difficulty = max(state.ship.size - figures.atmosphere_eased_by, 0)
        return Piloting(difficulty, "a critical hit" + rules.mark("figures.atmosphere_eased_by"))
    return None


def entry_strain(rules: FfgRules, ship: FfgShip) -> tuple[int, str]:
    """Return the system strain of arriving in atmosphere, as a figure and in words."""
    strain = ship.size * rules.figures.atmosphere_strain
    assumed = " (assumed)" if ship.silhouette is None else ""
    mark = rules.mark("figures.atmosphere_strain")
    return strain, f"{strain} system strain{mark} at silhouette {ship.size}{assumed}"


def point_notes(rules: FfgRules, state: FfgState, hop: Hop) -> list[str]:
    """Return notes on what the chosen points cost besides their dice."""
    notes = []
    for verb, applies, name in (
        ("Jumping", hop.first, state.orders.depart),
        ("Arriving", hop.last, state.orders.arrive),
    ):
        if applies and name != USUAL_POINT and (time := realspace_time(rules.points[name])):
            # The text gives the time to fly in, but not the time to fly out.
            usual = " [ruling]" if verb == "Jumping" else ""
            mark = rules.mark(f"points.{name}.minutes", f"points.{name}.hours") or usual
            notes.append(f"{verb} {POINT_WORDS[name]} adds {time} in realspace{mark}.")
    if hop.last and (check := piloting(rules, state)):
        if state.orders.arrive == "atmosphere":
            notes.append(f"Arriving in atmosphere costs {entry_strain(rules, state.ship)[1]}.")
        notes.append(
            f"On arrival: Piloting against {check.difficulty} Difficulty, or {check.stake}."
        )
    return notes
