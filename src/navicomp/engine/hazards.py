"""The hazards on a plotted course: which it avoids, which it enters, and what is said of them."""

from collections.abc import Sequence
from fractions import Fraction

from navicomp.atlas.chart import Avoid, is_conditional
from navicomp.core.clock import duration
from navicomp.core.names import marked_secret
from navicomp.engine.course import AnyCourse, HazardOnCourse, Leg
from navicomp.engine.game import GameScene
from navicomp.engine.hazard_dates import state_at
from navicomp.engine.meetings import departure, meetings, obstacles_faced, plotted_stretches, visits
from navicomp.engine.state import AnyState

_MOST_NAMED = 4


def hazards_on(
    scene: GameScene,
    state: AnyState,
    course: AnyCourse,
    ends: Avoid,
    unhindered: Sequence[Sequence[Leg]],
) -> list[HazardOnCourse]:
    """Return the hazards that a course enters, and those that only an `unhindered` one would.

    `ends` holds the places and squares where the trip has to stop.
    """
    game, meeting, legs = scene.game, scene.meeting_secret_hazards(), course.legs
    sets_out = departure(scene) + course.wait_hours
    met = meetings(meeting, meeting.hazards, legs, sets_out)
    otherwise = {
        name for way in unhindered for name in meetings(scene, scene.hazards, way, departure(scene))
    }
    if any("obstacle" in hazard for hazard in scene.unknown_hazards):
        faced = zip(legs, obstacles_faced(meeting, legs, sets_out), strict=True)
        legs = [game.attempt(meeting.facing(names), state, leg) for leg, names in faced]
    obstacles = {hazard["name"] for leg in legs for hazard in leg.obstacles}
    found = []
    for hazard in meeting.hazards:
        name, obstacle = hazard["name"], hazard.get("obstacle")
        secret = hazard in scene.secrets.hazards
        is_at_an_end = not is_conditional(hazard) and (hazard["on"], hazard["target"]) in ends
        is_met = name in met or is_at_an_end
        if (name in obstacles) if obstacle else is_met:
            found.append(HazardOnCourse(name, "entered", obstacle, secret))
        elif not is_met and (name in otherwise or name in course.waits_for):
            found.append(HazardOnCourse(name, "avoided", obstacle, secret))
    return found


def hazard_notes(scene: GameScene, course: AnyCourse) -> list[str]:
    """Say which hazards a course keeps clear of, and which it runs into."""
    hazards = course.hazards
    avoided = [h for h in hazards if h.effect == "avoided" and h.name not in course.waits_for]
    notes = []
    if course.wait_hours:
        notes.append(
            f"The ship waits, and sets out on {scene.date(departure(scene) + course.wait_hours)}."
        )
    if avoided:
        notes.append(f"Planned to keep clear of {_listed(avoided)}.")
    if entered := hazards_entered(scene, course):
        notes.append(f"The ship runs into {entered}.")
    return notes + _near_misses(scene, course) + warnings_for_gm(scene, hazards)


def hazards_entered(scene: GameScene, course: AnyCourse) -> str:
    """Name the hazards that the crew know a course runs into. An obstacle is in its working."""
    unknown = {hazard["name"] for hazard in scene.unknown_hazards}
    entered = [
        each
        for each in course.hazards
        if each.effect == "entered" and not each.obstacle and each.name not in unknown
    ]
    return _listed(entered) if entered else ""


def _near_misses(scene: GameScene, course: AnyCourse) -> list[str]:
    """Say by how much a course misses each known hazard that it crosses out of its dates."""
    dated = [
        hazard
        for hazard in scene.hazards
        if is_conditional(hazard) and state_at(hazard, departure(scene)) != "lifted"
    ]
    passed = visits(
        scene, dated, plotted_stretches(course.legs, departure(scene) + course.wait_hours)
    )
    notes = []
    for hazard in dated:
        own = [visit for visit in passed if visit.hazard is hazard]
        if not own or any(visit.is_meeting for visit in own):
            continue
        name = marked_secret(hazard["name"], hazard in scene.secrets.hazards)
        before = [v.leaves for v in own if state_at(hazard, v.leaves) == "expected"]
        if before:
            spare = duration(Fraction(hazard["begins"]) - max(before))
            date = scene.date(hazard["begins"])
            notes.append(f"{name} begins on {date}, {spare} after the ship has passed.")
        else:
            spare = duration(own[0].enters - Fraction(hazard["lifts"]))
            margin = "just" if hazard["name"] in course.waits_for else spare
            date = scene.date(hazard["lifts"])
            notes.append(f"{name} lifts on {date}, {margin} before the ship gets there.")
    return notes[:_MOST_NAMED]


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


def names_listed(names: Sequence[str]) -> str:
    """Return the first few names, and how many more there are."""
    first, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    return f"{first} and {more} more" if more > 0 else first


def _listed(hazards: Sequence[HazardOnCourse]) -> str:
    return names_listed([marked_secret(each.name, each.secret) for each in hazards])
