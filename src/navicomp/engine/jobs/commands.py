"""Adding, changing, listing and dropping jobs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, ClassVar, cast

from navicomp.core.clock import brief, in_order
from navicomp.core.errors import BadInput
from navicomp.core.fields import MONEY, NAME, TIME_TEXT, amount, choice, many, whole
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.names import key_of, pick
from navicomp.core.numbers import count, number
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table
from navicomp.engine.command import command
from navicomp.engine.crew import is_hidden
from navicomp.engine.job_record import (
    JOB,
    MOST_JOBS,
    Handover,
    Job,
    JobState,
    all_jobs,
    carrier_of,
    exact,
    is_overdue,
    is_unfinished,
    last_loaded,
    state_of,
    unfinished_jobs,
)
from navicomp.engine.jobs.calling import serve_in_port
from navicomp.engine.jobs.news import job_news, name_of, place_name, punctuality, ship_name
from navicomp.engine.scene import AnyScene

_MOST_PAY = 10**12
# The field that stores each option that a job can do without.
_OPTIONAL = {"from": "origin", "ready": "ready", "due": "due", "pay": "pay"}


class WhichJob(Request):
    group = "Job"
    words = ("name",)

    name: Annotated[str, NAME] = option(REQUIRED, "the job's name")


class Terms(Request):
    group = "Job"
    synonyms: ClassVar[Mapping[str, str]] = {"from": "origin", "to": "destination"}

    origin: Annotated[str | None, NAME] = option(
        None, "where it is picked up, if it has to be", common=True
    )
    ready: Annotated[str | None, TIME_TEXT] = option(
        None, "when it can be picked up: a time from now, or a date", common=True
    )
    due: Annotated[str | None, TIME_TEXT] = option(
        None, "when it has to be there: a time from now, or a date", common=True
    )
    pay: Annotated[Fraction | None, amount(0, _MOST_PAY, MONEY)] = option(
        None, "the fee, which is paid if it is on time", common=True
    )
    secret: bool = option(False, "keep it from the players", common=True)


class AddJob(WhichJob, Terms):
    destination: Annotated[str, NAME] = option(REQUIRED, "the place to reach")


class ChangeJob(WhichJob, Terms):
    destination: Annotated[str | None, NAME] = option(None, "the place to reach", common=True)
    nth: Annotated[int | None, whole(1, MOST_JOBS)] = option(
        None, "which of several jobs with this name, counting from the oldest"
    )
    rename: Annotated[str | None, NAME] = option(None, "a new name")
    state: Annotated[str | None, choice("open", "aboard", "delivered")] = option(
        None, "mark it so, as of now"
    )
    ship: Annotated[str | None, NAME] = option(
        None, "the ship that it is aboard or was delivered by, if not the usual one"
    )
    forget: Annotated[tuple[str, ...], many(choice(*_OPTIONAL), len(_OPTIONAL))] = option(
        (), "take away one of its terms"
    )


@dataclass(kw_only=True)
class ListedJob:
    """The times are on the campaign's clock, but `left_hours` is from now to the due date.

    A job is `overdue` while it is undelivered after that date. It is `hidden` from the players if
    it is `secret`, is at a secret place or names a secret. It is the `nth` job to have its name.
    """

    name: str
    nth: int
    state: JobState
    origin: str | None
    destination: str
    ready_hours: Fraction | None
    due_hours: Fraction | None
    left_hours: Fraction | None
    delivered_hours: Fraction | None
    ready: str | None
    due: str | None
    overdue: bool
    pay: Fraction | None
    ship: str | None
    secret: bool
    hidden: bool
    # Its state and its countdown, in words.
    standing: str

    def route(self) -> str:
        return f"{self.origin} → {self.destination}" if self.origin else f"To {self.destination}"

    def fee(self) -> str:
        return "" if self.pay is None else number(self.pay)


@dataclass(kw_only=True)
class JobList(Notice):
    """The unfinished jobs come first, by due date."""

    jobs: list[ListedJob]


@command("job add", writes=True, needs_campaign=True)
def add_job(scene: AnyScene, request: AddJob) -> JobList:
    """Add a job."""
    keys = all_jobs(scene.records)
    if len(keys) >= MOST_JOBS:
        raise BadInput(f"a campaign keeps at most {MOST_JOBS:,} jobs")
    key = str(max((int(key) for key in keys if key.isdecimal()), default=0) + 1)
    job = cast("Job", {"name": request.name, **_terms(scene, request)})
    added = _saved(scene, key, job, "Added the job")
    is_there = scene.ship.get("position", {}).get("id") == job["destination"]
    if is_there and not (request.origin or request.ready):
        ship = scene.ship["name"]
        added.notes.append(f"{ship} is there now, and delivers it when it next arrives.")
    return added


@command("job set", writes=True, needs_campaign=True)
def change_job(scene: AnyScene, request: ChangeJob) -> JobList:
    """Change a job, reveal it, or mark it aboard or delivered."""
    key, was = _job_named(scene, request.name, request.nth)
    dropped = {_OPTIONAL[name] for name in request.forget}
    changes = _terms(scene, request) | ({"name": request.rename} if request.rename else {})
    if state := request.state or (request.ship and is_unfinished(was) and "aboard"):
        dropped |= {"dropped", "delivered"}
        if state == "open":
            dropped |= {"picked_up", "moved_to"}
        elif state == "delivered":
            changes["delivered"] = _by_hand(scene)
        elif carrier_of(was) != (handover := _by_hand(scene))["ship"]:
            changes["moved_to" if "picked_up" in was else "picked_up"] = handover
    elif request.ship:
        raise BadInput("goes with ", OptionRef("state"), " once a job is over", field="ship")
    kept = {name: value for name, value in was.items() if name not in dropped}
    return _saved(scene, key, cast("Job", kept | changes), "Changed the job")


@command("job drop", writes=True, needs_campaign=True)
def drop_job(scene: AnyScene, request: WhichJob) -> JobList:
    """Give a job up."""
    key, job = _job_named(scene, request.name)
    if not is_unfinished(job):
        done = "dropped" if job.get("dropped") else "delivered"
        raise BadInput(f"{job['name']} has been {done} already")
    scene.records.update(JOB, key, dropped=True)
    dropped = _listed(scene, scene.records.all(JOB)[key], _nths(scene)[key])
    return JobList(f"Dropped the job {job['name']}", jobs=[dropped])


@command("job list", needs_campaign=True, for_players=True)
def list_jobs(scene: AnyScene, _: Request) -> JobList:
    """List the jobs, with the time that is left for each."""
    jobs = dict(sorted(all_jobs(scene.records).items(), key=lambda each: _urgency(each[1])))
    nths = _nths(scene)
    listed = [_listed(scene, job, nths[key]) for key, job in jobs.items()]
    rows = [
        [name_of(scene, job), each.route(), each.due or "", each.fee(), each.standing]
        for job, each in zip(jobs.values(), listed, strict=True)
    ]
    to_do = len(unfinished_jobs(scene.records))
    result = JobList(
        f"{count(to_do, 'job')} to do" if to_do else "No jobs to do",
        [("Now", scene.date(scene.clock))],
        [Table("", ["Job", "Where", "Due", "Pay", "State"], rows)],
        jobs=listed,
    )
    if not jobs:
        add = CommandRef("job add", "NAME", (OptionRef("to", "PLACE"),))
        result.notes.append(Message(hint=["Add one with ", add, "."]))
    return result


def _terms(scene: AnyScene, request: AddJob | ChangeJob) -> dict[str, Any]:
    """Return the fields of a job that a request gives."""
    terms: dict[str, Any] = {}
    for end in ("destination", "origin"):
        if name := getattr(request, end):
            terms[end] = scene.chart.find(name).id
    for date in ("ready", "due"):
        if written := getattr(request, date):
            terms[date] = str(scene.clock + scene.hours_until(written, date))
    if request.pay is not None:
        terms["pay"] = str(request.pay)
    if "secret" in request.model_fields_set:
        terms["secret"] = request.secret
    return terms


def _by_hand(scene: AnyScene) -> Handover:
    if is_hidden(scene.ship):
        raise BadInput(f"{scene.ship['name']} is an NPC's or a secret, so it takes no jobs")
    return Handover(ship=scene.own_ship(), hours=str(scene.clock))


def _saved(scene: AnyScene, key: str, job: Job, did: str) -> JobList:
    """Check a job and keep it. A ship that is already at its pick-up takes it aboard."""
    if job.get("origin") == job["destination"]:
        raise BadInput("a job is picked up at one place and delivered at another", field="origin")
    if is_overdue(job, Fraction(job.get("ready", 0))):
        problem = f"it would be due before it is ready, on {scene.date(job['ready'])}"
        raise BadInput(problem, field="due")
    for other_key, other in unfinished_jobs(scene.records).items():
        if other_key != key and is_unfinished(job) and key_of(other["name"]) == key_of(job["name"]):
            hint = ("; see ", CommandRef("job set"))
            raise BadInput(f"there is already a job called {other['name']}", hint=hint)
    if not job.get("secret"):
        job.pop("secret", None)
    scene.records.put(JOB, key, job)
    before = all_jobs(scene.records)
    serve_in_port(scene, scene.clock)
    listed = _listed(scene, scene.records.all(JOB)[key], _nths(scene)[key])
    terms = [
        f"from {listed.origin}" if listed.origin else "",
        f"to {listed.destination}",
        f"ready {listed.ready}" if listed.ready else "",
        f"due {listed.due}" if listed.due else "",
        f"for {listed.fee()}" if listed.fee() else "",
    ]
    headline = f"{did} {job['name']}: {'; '.join(filter(None, terms))}"
    saved = JobList(headline, jobs=[listed], notes=in_order(job_news(scene, before, scene.clock)))
    if scene.secrets.hides_place_of(job) and not listed.secret:
        saved.notes.append("The players do not see it while its place is a secret.")
    return saved


def _job_named(scene: AnyScene, name: str, nth: int | None = None) -> tuple[str, Job]:
    """Return a job with its key. Of namesakes, it is the `nth`, the unfinished or the last."""
    jobs = sorted(all_jobs(scene.records).items(), key=lambda each: is_unfinished(each[1]))
    latest = {key_of(job["name"]): (key, job) for key, job in jobs}
    named = {job["name"]: (key, job) for key, job in latest.values()}
    key, job = pick("job", name, named, "See ", CommandRef("job list"), ".")
    if nth is None:
        return key, job
    name_key = key_of(job["name"])
    alike = [
        each for each in all_jobs(scene.records).items() if key_of(each[1]["name"]) == name_key
    ]
    if nth > len(alike):
        raise BadInput(f"the campaign has {count(len(alike), 'job')} of that name", field="nth")
    return alike[nth - 1]


def _nths(scene: AnyScene) -> dict[str, int]:
    """Return, by its key, each job's place among those with its name."""
    seen, nths = Counter[str](), {}
    for key, job in all_jobs(scene.records).items():
        seen[name := key_of(job["name"])] += 1
        nths[key] = seen[name]
    return nths


def _urgency(job: Job) -> tuple[bool, bool, Fraction]:
    return not is_unfinished(job), "due" not in job, Fraction(job.get("due", 0))


def _listed(scene: AnyScene, job: Job, nth: int) -> ListedJob:
    ready, due = exact(job.get("ready")), exact(job.get("due"))
    handover = job.get("delivered") or last_loaded(job)
    return ListedJob(
        name=job["name"],
        nth=nth,
        state=state_of(job),
        origin=place_name(scene, job["origin"]) if "origin" in job else None,
        destination=place_name(scene, job["destination"]),
        ready_hours=ready,
        due_hours=due,
        left_hours=due - scene.clock if due is not None and is_unfinished(job) else None,
        delivered_hours=Fraction(job["delivered"]["hours"]) if "delivered" in job else None,
        ready=None if ready is None else scene.date(ready),
        due=None if due is None else scene.date(due),
        overdue=is_unfinished(job) and is_overdue(job, scene.clock),
        pay=exact(job.get("pay")),
        ship=ship_name(scene, handover["ship"]) if handover else None,
        secret=job.get("secret", False),
        hidden=scene.secrets.hides_job(job),
        standing=_standing(scene, job),
    )


def _standing(scene: AnyScene, job: Job) -> str:
    state, clock = state_of(job), scene.clock
    if state == "dropped":
        return "Dropped"
    if "delivered" in job:
        return f"Delivered {punctuality(job, Fraction(job['delivered']['hours']))}".strip()
    carrier = carrier_of(job)
    parts = [f"Aboard {ship_name(scene, carrier, 'another ship')}" if carrier else "Open"]
    if state == "open" and (ready := Fraction(job.get("ready", 0))) > clock:
        parts.append(f"ready in {brief(ready - clock)}")
    if (due := exact(job.get("due"))) == clock:
        parts.append("due now")
    elif due is not None:
        parts.append(f"{brief(abs(due - clock))} {'left' if due > clock else 'overdue'}")
    return ", ".join(parts)
