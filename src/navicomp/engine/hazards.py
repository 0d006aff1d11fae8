"""The hazards on a course: which it avoids, which it enters, and meeting a secret one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from navicomp.atlas.chart import Avoid, Hazard
from navicomp.core.names import marked_secret
from navicomp.core.numbers import percent
from navicomp.dice.roller import Choice
from navicomp.engine.course import AnyCourse, HazardOnCourse, Leg
from navicomp.engine.flight import AnyFlight, Step
from navicomp.engine.game import GameScene
from navicomp.engine.state import AnyState
from navicomp.engine.steps import Stop, Travel

# The name of the question that a secret hazard puts to the GM.
SECRET_HAZARD = "secret-hazard"
_MOST_NAMED = 4
# A leg is searched at so many points for where it meets a hazard.
_POINTS = 50


def hazards_on(
    scene: GameScene, state: AnyState, course: AnyCourse, ends: Avoid, unhindered: Sequence[Leg]
) -> list[HazardOnCourse]:
    """Return the hazards that a course enters, and those that only the `unhindered` legs would.

    `ends` holds the places and squares where the trip has to stop.
    """
    game, meeting = scene.game, scene.meeting_secret_hazards()
    touched = ends.union(*map(game.touches, course.legs))
    passed_by = frozenset[tuple[str, str]]().union(*map(game.touches, unhindered)) - touched
    legs = course.legs
    if any("obstacle" in hazard for hazard in scene.unknown_hazards):
        legs = [game.attempt(meeting, state, leg) for leg in legs]
    obstacles = {hazard["name"] for leg in legs for hazard in leg.obstacles}
    found = []
    for hazard in meeting.hazards:
        name, where, obstacle = hazard["name"], _where(hazard), hazard.get("obstacle")
        secret = hazard in scene.secrets.hazards
        if (name in obstacles) if obstacle else (where in touched):
            found.append(HazardOnCourse(name, "entered", obstacle, secret))
        elif where in passed_by and hazard in scene.hazards:
            found.append(HazardOnCourse(name, "avoided", obstacle, secret))
    return found


def hazard_notes(scene: GameScene, hazards: Sequence[HazardOnCourse]) -> list[str]:
    """Say which hazards a course keeps clear of, and which it runs into."""
    unknown = {hazard["name"] for hazard in scene.unknown_hazards}
    avoided = [each for each in hazards if each.effect == "avoided"]
    # An obstacle that the crew know of is in the working.
    entered = [
        each
        for each in hazards
        if each.effect == "entered" and not each.obstacle and each.name not in unknown
    ]
    notes = []
    if avoided:
        notes.append(f"Planned to keep clear of {_listed(avoided)}.")
    if entered:
        notes.append(f"The ship runs into {_listed(entered)}.")
    return notes + warnings_for_gm(scene, hazards)


def warnings_for_gm(scene: GameScene, hazards: Sequence[HazardOnCourse]) -> list[str]:
    """Say what a course runs into that its crew do not know of."""
    unknown, notes = {hazard["name"] for hazard in scene.unknown_hazards}, []
    for each in hazards:
        if each.name not in unknown:
            continue
        then = "you choose whether it stops there"
        if each.obstacle:
            then = f"it adds {each.obstacle} {scene.game.obstacle} when that leg is rolled"
        notes.append(f"The ship runs into {each.name} (secret), unknown to its crew: {then}.")
    return notes


@dataclass(frozen=True)
class MeetHazard(Step, kind="meet-hazard"):
    """The GM chooses whether a secret hazard stops the ship, `at` a share of the leg.

    `travel` is the flight that would take the ship there. The story does not name the hazard.
    """

    name: str
    at: Fraction
    travel: Travel

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        travel, share = self.travel, flight.log.share
        where = f"{self.name} (secret), {percent(float(self.at))} of the way along this leg"
        choices = [Choice("no", "It flies through"), Choice("yes", "It stops there")]
        prompt = f"The ship runs into {where}. Does it stop?"
        stops = flight.roller.choose(SECRET_HAZARD, prompt, choices, "no") == "yes"
        flight.voyage.hazards_met.append(self.name)
        flight.note(f"The ship {'stopped at' if stops else 'flew through'} {where}.")
        if not stops:
            return [travel]
        hours = travel.hours * (self.at - share) / (travel.until - share)
        return [replace(travel, hours=hours, until=self.at), Stop("something is in the way")]


def secret_hazard_ahead(flight: AnyFlight, travel: Travel) -> MeetHazard | None:
    """Return the meeting with the first secret hazard that a stretch of flight would reach."""
    scene, share = flight.scene, flight.log.share
    unmet = [
        hazard
        for hazard in scene.unknown_hazards
        if "obstacle" not in hazard and hazard["name"] not in flight.voyage.hazards_met
    ]
    if not (unmet and flight.leg.path and travel.until > share):
        return None
    start = scene.chart.need(flight.leg.path[0])
    # The ship cannot be stopped by a hazard in the place that it is leaving.
    leaving = {("place", start.id), ("square", getattr(start, "grid", ""))}
    touched = scene.game.touches(flight.leg) - leaving
    meetings = [
        MeetHazard(hazard["name"], max(_share_at(flight, hazard), share), travel)
        for hazard in unmet
        if _where(hazard) in touched
    ]
    first = min(meetings, key=lambda meeting: meeting.at, default=None)
    return first if first and first.at <= travel.until else None


def _share_at(flight: AnyFlight, hazard: Hazard) -> Fraction:
    """Return how far along the leg a hazard is. One that lies all along it is met half-way."""
    chart, path = flight.scene.chart, flight.leg.path
    spot = f"@{hazard['target']}" if hazard["on"] == "square" else hazard["target"]
    shares = [Fraction(point, _POINTS) for point in range(1, _POINTS)]
    for share in shares:
        if spot in chart.section(path, Fraction(0), share):
            return share
    end = chart.need(path[-1])
    is_at_end = hazard["target"] in (end.id, getattr(end, "grid", ""))
    return shares[-1] if is_at_end else Fraction(1, 2)


def _where(hazard: Hazard) -> tuple[str, str]:
    return hazard["on"], hazard["target"]


def _listed(hazards: Sequence[HazardOnCourse]) -> str:
    names = ", ".join(marked_secret(each.name, each.secret) for each in hazards[:_MOST_NAMED])
    more = len(hazards) - _MOST_NAMED
    return f"{names} and {more} more" if more > 0 else names
