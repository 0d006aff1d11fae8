"""The jobs that a plotted trip would deliver, whose due dates are its deadline."""

from collections.abc import Iterator
from fractions import Fraction

from navicomp.core.messages import Message, OptionRef
from navicomp.engine.course import AnyCourse
from navicomp.engine.crew import is_hidden
from navicomp.engine.job_record import (
    all_jobs,
    carrier_of,
    exact,
    is_overdue,
    state_of,
    unfinished_jobs,
)
from navicomp.engine.jobs.calling import Call, after_rolled_trips
from navicomp.engine.jobs.news import name_of, place_name, punctuality
from navicomp.engine.results import Delivery
from navicomp.engine.scene import AnyScene
from navicomp.engine.state import Itinerary


def add_deliveries(scene: AnyScene, itinerary: Itinerary, course: AnyCourse) -> Fraction | None:
    """Give a course the jobs that it delivers at its destination, with a note on each.

    Returns the hours from the clock's time to the first of their due dates that is still ahead.
    """
    if not (itinerary.origin and course.arrives and unfinished_jobs(scene.records)):
        return None
    later, arrives = after_rolled_trips(scene), course.arrives.clock_hours
    later.own_ship()
    waiting = unfinished_jobs(later.records)
    Call(itinerary.origin, scene.now).apply(later)
    stops = [*itinerary.via, itinerary.destination]
    for leg in course.legs:
        later.now += leg.hours_in_all()
        if stops and leg.path and leg.path[-1] == stops[0]:
            stops.pop(0)
            Call(leg.path[-1], later.now, arriving=True).apply(later)
    deadlines = []
    course.notes += _passed_by(later, itinerary, course)
    for key, job in all_jobs(later.records).items():
        if key not in waiting or job["destination"] != itinerary.destination:
            continue
        name, due = name_of(scene, job), exact(job.get("due"))
        is_early = "origin" not in job and state_of(job) == "open"
        if "delivered" not in job and not is_early:
            continue
        course.jobs.append(Delivery(job["name"], due, scene.secrets.hides_job(job)))
        if is_early:
            course.notes.append(f"{name} is not ready until {scene.date(job['ready'])}.")
        elif due is None:
            course.notes.append(f"This delivers {name}.")
        else:
            plotted = f"As plotted, with no delays, it is {punctuality(job, arrives)}."
            course.notes.append(f"This delivers {name}, due {scene.date(due)}. {plotted}")
        if due is not None and not is_overdue(job, scene.now):
            deadlines.append(due - scene.clock)
    return min(deadlines, default=None)


def _passed_by(later: AnyScene, itinerary: Itinerary, course: AnyCourse) -> Iterator[str]:
    """Tell of each job whose next place is the end of a leg at which the ship does not stop."""
    if is_hidden(later.ship):
        return
    passed = {leg.path[-1] for leg in course.legs if leg.path}
    passed -= {itinerary.origin, *itinerary.via, itinerary.destination}
    for job in unfinished_jobs(later.records).values():
        carrier = carrier_of(job)
        is_pick_up = "origin" in job and not carrier
        place = job["origin"] if is_pick_up else job["destination"]
        is_ready = Fraction(job.get("ready", 0)) <= later.now
        if place in passed and is_ready and carrier in (None, later.ship_key):
            at, does = place_name(later, place), "pick up" if is_pick_up else "deliver"
            yield Message(
                f"The ship passes {at} without stopping to {does} {name_of(later, job)}.",
                hint=(" To stop there, give ", OptionRef("via", f'"{at}"'), "."),
            )
