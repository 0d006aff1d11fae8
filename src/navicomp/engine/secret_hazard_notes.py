"""Telling the GM of the secret hazards on a voyage.

The notes are worked out afresh at each step, so that they follow a new course, a delay or an edit.
"""

from collections.abc import Iterator
from contextlib import suppress
from operator import itemgetter

from navicomp.atlas.chart import Hazard
from navicomp.core.errors import NavicompError
from navicomp.engine.course import HazardOnCourse
from navicomp.engine.flight import AnyFlight
from navicomp.engine.hazard_steps import MeetHazard, share_met
from navicomp.engine.hazards import warnings_for_gm
from navicomp.engine.meetings import obstacles_faced, plotted_stretches, visits


def secret_hazard_notes(flight: AnyFlight) -> list[str]:
    """Say which secret obstacles have counted, and which secret hazards are still ahead."""
    notes = list(_obstacles_counted(flight))
    if not flight.question or flight.log.ending in ("short", "off_course"):
        return notes
    told = set[str]()
    for number, hazard in sorted(
        [*_obstacles_ahead(flight), *_stops_ahead(flight)], key=itemgetter(0)
    ):
        if hazard["name"] not in told:
            told.add(hazard["name"])
            ahead = HazardOnCourse(hazard["name"], "entered", hazard.get("obstacle"), True)
            notes += [f"Leg {number}: {each}" for each in warnings_for_gm(flight.scene, [ahead])]
    return notes


def _obstacles_counted(flight: AnyFlight) -> Iterator[str]:
    for hazard in _secret(flight, obstacles=True):
        legs = [
            str(number)
            for number, log in enumerate(flight.logs, 1)
            if log.share or (log.attempts and not flight.question)
            if any(each["name"] == hazard["name"] for each in log.leg.obstacles)
        ]
        if legs:
            added = f"added {hazard['obstacle']} {flight.scene.game.obstacle}"
            where = f"on {'leg' if len(legs) == 1 else 'legs'} {', '.join(legs)}"
            yield f"{hazard['name']} (secret) {added} {where}."


def _obstacles_ahead(flight: AnyFlight) -> Iterator[tuple[int, Hazard]]:
    """Yield each unflown leg's number with each secret obstacle that the game would count on it."""
    if not (secret := _secret(flight, obstacles=True)):
        return
    scene, share = flight.scene.meeting_secret_hazards(), flight.log.share
    legs = [flight.leg, *flight.ahead]
    faced = zip(legs, obstacles_faced(scene, legs, flight.voyage.now, share), strict=True)
    for number, (leg, names) in enumerate(faced, len(flight.logs)):
        if share and leg is flight.leg:
            continue
        # Whatever is wrong with a leg will be told when it is reached.
        with suppress(NavicompError):
            counted = scene.game.attempt(scene.facing(names), flight.state, leg).obstacles
            yield from ((number, hazard) for hazard in counted if hazard in secret)


def _stops_ahead(flight: AnyFlight) -> Iterator[tuple[int, Hazard]]:
    """Yield each leg's number with each secret hazard on it that the GM will be asked about."""
    voyage, step = flight.voyage, flight.steps[0]
    asked = {*voyage.hazards_met, *([step.name] if isinstance(step, MeetHazard) else [])}
    if not (unmet := [h for h in _secret(flight, obstacles=False) if h["name"] not in asked]):
        return
    stretches = plotted_stretches([flight.leg, *flight.ahead], voyage.now, flight.log.share)
    for number, stretch in enumerate(stretches, len(flight.logs)):
        for visit in visits(flight.scene, unmet, [stretch]) if stretch.leg.path else ():
            if visit.is_meeting and share_met(flight, stretch, visit, is_known=False) is not None:
                yield number, visit.hazard


def _secret(flight: AnyFlight, *, obstacles: bool) -> list[Hazard]:
    return [each for each in flight.scene.unknown_hazards if ("obstacle" in each) == obstacles]
