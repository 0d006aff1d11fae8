"""A job as a campaign keeps it. The rules for jobs are in `jobs`."""

from fractions import Fraction
from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from navicomp.core.fields import NAME
from navicomp.core.records import Exact, Kind, Records

JobState = Literal["open", "aboard", "delivered", "late", "dropped"]


class Handover(TypedDict):
    """Which ship picked a job up or delivered it, and when on the campaign's clock."""

    ship: str
    hours: Exact


class Job(TypedDict):
    """Its places are ids, and its times are hours on the campaign's clock."""

    name: Annotated[str, NAME]
    destination: str
    # Where it is picked up. Without that, any ship of the party's delivers it by arriving.
    origin: NotRequired[str]
    # When it can first be picked up, or with no pick-up, delivered.
    ready: NotRequired[Exact]
    due: NotRequired[Exact]
    pay: NotRequired[Exact]
    secret: NotRequired[bool]
    picked_up: NotRequired[Handover]
    # The ship that the GM has moved it to since it was picked up.
    moved_to: NotRequired[Handover]
    delivered: NotRequired[Handover]
    dropped: NotRequired[bool]


JOB = Kind("job", Job, place_fields=("destination", "origin"), numbered=1)
MOST_JOBS = 1000


def all_jobs(records: Records) -> dict[str, Job]:
    """Return the jobs by key, in the order that they were added."""
    jobs = records.all(JOB)
    return {key: jobs[key] for key in sorted(jobs, key=lambda key: (len(key), key))}


def unfinished_jobs(records: Records) -> dict[str, Job]:
    return {key: job for key, job in all_jobs(records).items() if is_unfinished(job)}


def is_unfinished(job: Job) -> bool:
    return state_of(job) in ("open", "aboard")


def state_of(job: Job) -> JobState:
    """Return where a job stands. It is `late` once it has been delivered after its due date."""
    if job.get("dropped"):
        return "dropped"
    if "delivered" in job:
        return "late" if is_overdue(job, Fraction(job["delivered"]["hours"])) else "delivered"
    return "aboard" if "picked_up" in job else "open"


def is_overdue(job: Job, time: Fraction) -> bool:
    """Return whether a delivery at this time is late. The due date itself is on time."""
    return "due" in job and time > Fraction(job["due"])


def last_loaded(job: Job) -> Handover | None:
    """Return which ship last took a job aboard, and when, if any has."""
    return job.get("moved_to") or job.get("picked_up")


def carrier_of(job: Job) -> str | None:
    """Return the key of the ship that last took a job aboard, if any has."""
    return loaded["ship"] if (loaded := last_loaded(job)) else None


def exact(written: str | None) -> Fraction | None:
    """Return one of a job's optional figures as a number."""
    return None if written is None else Fraction(written)
