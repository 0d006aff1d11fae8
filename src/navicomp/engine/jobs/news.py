"""Telling of jobs: their dates on the timeline, and what has happened to them."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from navicomp.core.clock import Dated, duration
from navicomp.core.names import marked_secret
from navicomp.core.numbers import number
from navicomp.engine.crew import SHIP
from navicomp.engine.game import Upcoming
from navicomp.engine.job_record import (
    Handover,
    Job,
    all_jobs,
    exact,
    state_of,
    unfinished_jobs,
)
from navicomp.engine.scene import AnyScene


def name_of(scene: AnyScene, job: Job) -> str:
    """Return a job's name, marked if the players do not know of it."""
    return marked_secret(job["name"], scene.secrets.hides_job(job))


def place_name(scene: AnyScene, place_id: str) -> str:
    place = scene.whole_chart.get(place_id)
    return str(place.name) if place else "a place that is no longer on the chart"


def ship_name(scene: AnyScene, key: str, unknown: str = "A ship") -> str:
    """Return a ship's name, or `unknown` if it has been removed or is kept from the players."""
    ship = scene.records.get(SHIP, key)
    return ship["name"] if ship else unknown


def punctuality(job: Job, time: Fraction) -> str:
    """Say how a delivery at this time meets a job's due date; nothing if it has none."""
    if (due := exact(job.get("due"))) is None:
        return ""
    if time > due:
        return f"{duration(time - due)} late"
    return f"on time, with {duration(due - time)} to spare" if time < due else "on time"


def upcoming_jobs(scene: AnyScene) -> list[Upcoming]:
    """Return the ready dates and due dates ahead. Their news comes from `job_news`."""
    return [
        Upcoming(time, f"job_{date}", f"{name_of(scene, job)} is {date} at {place}", "")
        for job in unfinished_jobs(scene.records).values()
        for date, time, place in _dates(scene, job)
        if time > scene.clock
    ]


def job_news(scene: AnyScene, before: Mapping[str, Job], since: Fraction) -> list[Dated]:
    """Say what has happened to the jobs since they were as `before` at some time."""
    news = list(_handovers(scene, before, will=False))
    for job in unfinished_jobs(scene.records).values():
        for date, time, place in _dates(scene, job):
            if since < time <= scene.clock:
                said = f"{name_of(scene, job)} {'is' if time == scene.clock else 'was'} {date}"
                ending = ", and has not been delivered" if date == "due" else ""
                news.append((time, f"{said} at {place} on {scene.date(time)}{ending}."))
    return sorted(news)


def news_ahead(later: AnyScene, before: Mapping[str, Job]) -> list[Dated]:
    """Say what a ship will do to the jobs, given the scene from it once that has happened."""
    return sorted(_handovers(later, before, will=True))


def _dates(scene: AnyScene, job: Job) -> Iterator[tuple[str, Fraction, str]]:
    """Yield the dates that an unfinished job still has to meet, each with its place's name."""
    if "ready" in job and state_of(job) == "open":
        place = job.get("origin", job["destination"])
        yield "ready", Fraction(job["ready"]), place_name(scene, place)
    if "due" in job:
        yield "due", Fraction(job["due"]), place_name(scene, job["destination"])


def _handovers(scene: AnyScene, before: Mapping[str, Job], *, will: bool) -> Iterator[Dated]:
    def is_news(handover: Handover, earlier: Handover | None) -> bool:
        return handover != earlier and (not will or handover["ship"] == scene.ship_key)

    for key, job in all_jobs(scene.records).items():
        was = before.get(key)
        if job == was:
            continue
        picked_up, delivered = job.get("picked_up"), job.get("delivered")
        if picked_up and "origin" in job and is_news(picked_up, was and was.get("picked_up")):
            did = "will pick up" if will else "picked up"
            yield Fraction(picked_up["hours"]), _said(scene, job, picked_up, did, job["origin"], "")
        if delivered and is_news(delivered, was and was.get("delivered")):
            time, did = Fraction(delivered["hours"]), "will deliver" if will else "delivered"
            how = punctuality(job, time)
            if "pay" in job and state_of(job) == "delivered":
                how = "; ".join(filter(None, [how, f"it pays {number(Fraction(job['pay']))}"]))
            yield time, _said(scene, job, delivered, did, job["destination"], how)


def _said(scene: AnyScene, job: Job, handover: Handover, did: str, place: str, how: str) -> str:
    what = f"{ship_name(scene, handover['ship'])} {did} {name_of(scene, job)}"
    when = f"at {place_name(scene, place)} on {scene.date(handover['hours'])}"
    return f"{what} {when}: {how}." if how else f"{what} {when}."
