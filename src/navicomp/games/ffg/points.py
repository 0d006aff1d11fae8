"""Jump and arrival points: the flight through realspace, and what a close arrival risks."""

from typing import NamedTuple

from navicomp.core.clock import MINUTE, duration
from navicomp.games.ffg.hops import Hop
from navicomp.games.ffg.requests import FfgTrip
from navicomp.games.ffg.rulebook import FfgRules, Point

USUAL_POINT = "ten-minutes"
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
    """Empty if the point is no distance away."""
    parts = [f"{point.hours} hours"] if point.is_rolled else []
    return " and ".join(parts + [duration(point.minutes * MINUTE)] * bool(point.minutes))


def piloting(rules: FfgRules, request: FfgTrip) -> Piloting | None:
    figures = rules.figures
    if request.arrive == "orbit":
        mark = rules.mark("figures.orbit_difficulty", "figures.orbit_strain")
        return Piloting(figures.orbit_difficulty, f"{figures.orbit_strain} system strain{mark}")
    if request.arrive == "atmosphere":
        difficulty = max(request.silhouette - figures.atmosphere_eased_by, 0)
        return Piloting(difficulty, "a critical hit" + rules.mark("figures.atmosphere_eased_by"))
    return None


def entry_strain(rules: FfgRules, request: FfgTrip) -> tuple[int, str]:
    """The system strain of arriving in atmosphere, as a figure and in words."""
    strain = request.silhouette * rules.figures.atmosphere_strain
    assumed = "" if "silhouette" in request.model_fields_set else " (assumed; see --silhouette)"
    mark = rules.mark("figures.atmosphere_strain")
    return strain, f"{strain} system strain{mark} at silhouette {request.silhouette}{assumed}"


def point_notes(rules: FfgRules, request: FfgTrip, hop: Hop) -> list[str]:
    """What the chosen points cost besides their dice."""
    notes = []
    for verb, applies, name in (
        ("Jumping", hop.first, request.depart),
        ("Arriving", hop.last, request.arrive),
    ):
        if applies and name != USUAL_POINT and (time := realspace_time(rules.points[name])):
            # The text gives the time to fly in, but not the time to fly out.
            usual = " [ruling]" if verb == "Jumping" else ""
            mark = rules.mark(f"points.{name}.minutes", f"points.{name}.hours") or usual
            notes.append(f"{verb} {POINT_WORDS[name]} adds {time} in realspace{mark}.")
    if hop.last and (check := piloting(rules, request)):
        if request.arrive == "atmosphere":
            notes.append(f"Arriving in atmosphere costs {entry_strain(rules, request)[1]}.")
        notes.append(
            f"On arrival: Piloting against {check.difficulty} Difficulty, or {check.stake}."
        )
    return notes
