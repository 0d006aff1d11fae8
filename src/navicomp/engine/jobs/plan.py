"""From a campaign's jobs to the best order for one ship to do them in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import ceil

from navicomp.atlas.chart import LARGE
from navicomp.core.clock import MINUTE, brief, duration
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.numbers import count, number, percent
from navicomp.core.results import Table
from navicomp.engine import preparing
from navicomp.engine.crew import is_hidden
from navicomp.engine.game import GameScene
from navicomp.engine.hazard_dates import has_lifted
from navicomp.engine.in_flight import projected, voyages_of
from navicomp.engine.job_record import (
    JOB,
    Job,
    carrier_of,
    exact,
    is_overdue,
    is_unfinished,
    unfinished_jobs,
)
from navicomp.engine.jobs.calling import Call, after_rolled_trips, ships_in_port, stay_in_port
from navicomp.engine.jobs.estimates import good_orders
from navicomp.engine.jobs.news import name_of, place_name, ship_name
from navicomp.engine.jobs.orders import START, TIE, Problem, Progress, Rated, Task, horizon_of
from navicomp.engine.jobs.results import JobOrder, JobPlan, JobStop, LeftOut, PlannedJob
from navicomp.engine.jobs.search import Found, best_orders
from navicomp.engine.jobs.stages import PlottedStage, Stages
from navicomp.engine.knowledge import scene_for_trip
from navicomp.engine.requests import TripRequest
from navicomp.engine.scene import PUT_SHIP_AT, AnyScene
from navicomp.engine.state import AnyState
from navicomp.engine.supplies import figures_of

_MOST_JOBS, _MOST_JOBS_IF_HUGE = 12, 4
_ORDERS_LISTED = 4
# With more trips between its places than the first figure, a plan plots only those that look
# useful. The second limits the trips that a proof plots again for a later date. Any course but
# the standard one is several times slower to find.
_MOST_STANDARD, _MOST_OTHERS = (160, 160), (72, 30)
# So many places, or so many hazards, make a trip as slow to plot as those figures allow for. With
# more, the figures shrink in step.
_USUAL_PLACES, _USUAL_HAZARDS = 5_000, 20
_MOST_HAZARDS_UNLESS_STANDARD = 20
# Beside the fees, a job with no fee given counts for just enough to be done if it costs nothing.
_NO_FEE = 1e-6


def plan_jobs(scene: GameScene, request: TripRequest, stay: Fraction) -> JobPlan:
    """Return the best order for the scene's ship, from where it will next be free.

    Every stage is plotted with the request's options.
    """
    if is_hidden(scene.ship):
        raise BadInput(f"{scene.ship['name']} is an NPC's or a secret, so it takes no jobs")
    return _Planner(scene, request, stay).plan()


class _Planner:
    def __init__(self, scene: GameScene, request: TripRequest, stay: Fraction) -> None:
        self._scene, self._request, self._stay = projected(scene), request, stay
        self._state = preparing.amended(self._scene, preparing.profiles(self._scene), request)
        self._is_standard = self._state.itinerary.prefer == "standard"
        self._hazards = sum(not has_lifted(each, scene.now) for each in scene.hazards)
        if not self._is_standard:
            self._refuse_slow_searches()
        start = self._state.itinerary.origin or self._ship_place()
        self._left_out: list[tuple[Job, str]] = []
        self._jobs = list(self._jobs_to_plan(scene, start))
        self._refuse_too_many_jobs()
        ends = [end for job in self._jobs for end in _ends(job)]
        self._places = list(dict.fromkeys([start, *ends]))
        tasks = self._tasks()
        known = scene_for_trip(self._scene, self._state)
        self._stages = Stages(known, self._places, self._state_for, horizon_of(tasks))
        self._problem = Problem(tasks, self._stages.time, stay, self._stages)

    def plan(self) -> JobPlan:
        scene, orders, proven = self._scene, list[Rated](), True
        if self._jobs:
            if reason := scene.game.grounded(self._state):
                raise NoCourse(reason)
            orders, proven = self._best_orders()
        empty = JobOrder(stops=[], jobs=[], expected_pay=0.0, finish_hours=0.0)
        best, *others = [self._described(rated) for rated in orders] or [empty]
        paid = self._paid(orders[0]) if orders else []
        unplanned = [(job, self._why_not(n)) for n, job in enumerate(self._jobs) if n not in paid]
        left_out = [*unplanned, *self._left_out]
        flown = next((stop for stop in best.stops if stop.way), None)
        first_stage = {"destination": flown.place, "course": flown.course} if flown else None
        resolution = orders[0].resolution if orders else Fraction(0)
        warnings = list(dict.fromkeys(self._warnings(orders[0]))) if orders else []
        return JobPlan(
            self._headline(best, bool(left_out)),
            tables=self._tables(best, others, paid, left_out),
            **vars(best),
            warnings=warnings,
            left_out=[LeftOut(job["name"], reason) for job, reason in left_out],
            other_orders=others,
            proven=proven,
            resolution_minutes=float(resolution * 60),
            first_stage=self._request.given() | first_stage if first_stage else None,
            notes=[*warnings, *self._notes(orders[0], proven)] if orders else [],
        )

    def _refuse_slow_searches(self) -> None:
        if len(chart := self._scene.chart) > LARGE:
            where = f"on a chart of over {count(LARGE, chart.noun)}"
        elif self._hazards > _MOST_HAZARDS_UNLESS_STANDARD:
            where = f"among over {_MOST_HAZARDS_UNLESS_STANDARD} hazards that have not lifted"
        else:
            return
        raise BadInput(f"must be standard in a plan for jobs {where}", field="prefer")

    def _refuse_too_many_jobs(self) -> None:
        most, where = _MOST_JOBS, ""
        if self._scene.chart.is_huge():
            most, where = _MOST_JOBS_IF_HUGE, " on a chart this large"
        if len(self._jobs) > most:
            problem = f"a plan takes at most {most} jobs{where}, and there are {len(self._jobs)}"
            raise BadInput(problem, hint=["; give some up with ", CommandRef("job drop")])

    def _best_orders(self) -> Found:
        problem = self._problem
        limits = _MOST_STANDARD if self._is_standard else _MOST_OTHERS
        slowness = len(self._scene.chart) / _USUAL_PLACES + self._hazards / _USUAL_HAZARDS
        most_trips, most_later_trips = (most / max(slowness, 1) for most in limits)
        if len(problem.pairs) <= most_trips:
            return best_orders(problem, _ORDERS_LISTED, most_later_trips=most_later_trips)
        return good_orders(problem, self._stages.outline, _ORDERS_LISTED, most_trips)

    def _ship_place(self) -> str:
        if place := self._scene.ship_place():
            return str(place.id)
        hint = (": give ", OptionRef("from"), ", or say where the ship is with ", PUT_SHIP_AT)
        raise BadInput("a plan needs a place to start from", hint=hint)

    def _jobs_to_plan(self, at_clock: GameScene, start: str) -> Iterator[Job]:
        """Yield the jobs that the ship could be paid for, and note why it cannot be for others."""
        scene, later = self._scene, after_rolled_trips(at_clock)
        ship, later.now = later.own_ship(), scene.now
        Call(start, scene.now, arriving=bool(voyages_of(at_clock))).apply(later)
        all_ready = max(_ready_dates(later))
        for other in ships_in_port(later, besides=ship):
            if other.ship.get("position", {}).get("id") != start:
                other.now = all_ready
                stay_in_port(other, scene.clock)
        avoided = {each.target for each in self._state.itinerary.avoid if each.on == "place"}
        for job in map(later.records.all(JOB).__getitem__, unfinished_jobs(at_clock.records)):
            if not is_unfinished(job):
                reason = f"{ship_name(later, job['delivered']['ship'])} will have delivered it"
            elif (carrier := carrier_of(job)) and carrier != ship:
                reason = f"{ship_name(later, carrier)} is to carry it"
            elif is_overdue(job, scene.now):
                reason = "It is overdue" if scene.now == scene.clock else "It will be overdue"
            elif exact(job.get("pay")) == 0:
                reason = "It pays nothing"
            elif not all(map(scene.whole_chart.get, _ends(job))):
                reason = "Its place is no longer on the chart"
            elif not avoided.isdisjoint(_ends(job)):
                reason = "Its place is to be avoided"
            else:
                yield job
                continue
            self._left_out.append((job, reason))

    def _tasks(self) -> list[Task]:
        now, fees = self._scene.now, [exact(job.get("pay")) for job in self._jobs]
        total = float(sum(fee for fee in fees if fee)) or 1.0
        weights = [_NO_FEE if fee is None else float(fee) / total for fee in fees]
        tasks = []
        for job, weight in zip(self._jobs, weights, strict=True):
            *origin, destination = map(self._places.index, _ends(job))
            is_aboard, due = "picked_up" in job, exact(job.get("due"))
            ready = Fraction(0) if is_aboard else Fraction(job.get("ready", 0)) - now
            tasks.append(
                Task(
                    origin=origin[0] if origin else None,
                    destination=destination,
                    ready=max(ready, Fraction(0)),
                    due=None if due is None else due - now,
                    weight=weight / sum(weights),
                )
            )
        return tasks

    def _state_for(self, origin: str, destination: str) -> AnyState:
        scene, state = self._scene, self._state
        if origin == self._places[START]:
            # This is the trip that `jump` would fly, which may finish one that stopped short.
            to = self._request.with_values(destination=place_name(scene, destination))
            return preparing.prepare(scene, to)
        itinerary = replace(state.itinerary, origin=origin, destination=destination, sites=())
        return replace(state, itinerary=itinerary)

    def _paid(self, rated: Rated) -> list[int]:
        """Return the numbers of the jobs that an order may deliver on time, in that order."""
        tasks = self._problem.tasks
        delivered = (n for stop in rated.stops for n in sorted(stop.delivered))
        return [n for n in delivered if rated.chances[n] * tasks[n].weight > TIE]

    def _stage(self, before: Progress, after: Progress) -> PlottedStage | None:
        """Return the trip between two stops of an order, plotted for when it begins."""
        origin, destination = before.order[-1].place, after.order[-1].place
        return self._stages.plotted(origin, destination, self._problem.leaves(before))

    def _described(self, rated: Rated) -> JobOrder:
        scene, paid, stops = self._scene, self._paid(rated), []
        for before, progress in zip((None, *rated.stops), rated.stops, strict=False):
            stop, time = progress.order[-1], scene.now + Fraction(progress.finish)
            stage = self._stage(before, progress) if before else None
            if stage or stop.until:
                picked_up, delivered = progress.picked_up, progress.delivered
                planned = JobStop(
                    place=place_name(scene, self._places[stop.place]),
                    place_id=self._places[stop.place],
                    way=stage.course.way if stage else None,
                    course=stage.course.id if stage else None,
                    pick_up=[self._jobs[n]["name"] for n in paid if n in picked_up],
                    deliver=[self._jobs[n]["name"] for n in paid if n in delivered],
                    wait_until_hours=scene.now + stop.until if stop.until else None,
                    clock_hours=float(time),
                    date=scene.date(time),
                )
                stops.append(planned)
        jobs = [
            PlannedJob(
                name=job["name"],
                chance=rated.chances[n],
                pay=exact(job.get("pay")),
                due_hours=exact(job.get("due")),
            )
            for n in paid
            for job in [self._jobs[n]]
        ]
        return JobOrder(
            stops=stops,
            jobs=jobs,
            expected_pay=sum(float(job.pay or 0) * job.chance for job in jobs),
            finish_hours=stops[-1].clock_hours - float(scene.clock),
        )

    def _why_not(self, number: int) -> str:
        problem = self._problem
        task = problem.tasks[number]
        ends = [end for end in (task.origin, task.destination) if end is not None]
        for before, end in pairwise([START, *ends]):
            if end != START and not problem.can_reach(end, before):
                return f"No course reaches {place_name(self._scene, self._places[end])}"
        hours, plotted, here = Fraction(0), Fraction(0), START
        for end in ends:
            if trip := problem.trip(here, end, plotted):
                hours, plotted = hours + trip.least, plotted + trip.plotted
            elif end != here and task.due is not None:
                return "It cannot be there in time"
            hours, plotted, here = max(hours, task.ready), max(plotted, task.ready), end
        if task.due is not None and hours > task.due:
            return "It cannot be there in time"
        return "It would cost the other jobs more than it pays"

    def _headline(self, best: JobOrder, has_jobs: bool) -> str:
        if not best.stops:
            return "No job can be done in time" if has_jobs else "No jobs to plan"
        done = f"{count(len(best.jobs), 'job')} in about {duration(round(best.finish_hours) or 1)}"
        if any(job.pay for job in best.jobs):
            done += f", for an expected {_money(best.expected_pay)}"
        return f"{_route(best)}: {done}"

    def _tables(
        self,
        best: JobOrder,
        others: Sequence[JobOrder],
        paid: Sequence[int],
        left_out: Sequence[tuple[Job, str]],
    ) -> list[Table]:
        scene = self._scene
        stops = [[stop.place, self._business(stop), stop.date] for stop in best.stops]
        jobs = [
            [
                name_of(scene, self._jobs[n]),
                percent(job.chance),
                "" if job.pay is None else number(job.pay),
                "" if job.due_hours is None else scene.date(job.due_hours),
            ]
            for n, job in zip(paid, best.jobs, strict=True)
        ]
        orders = [
            [_route(order), _money(order.expected_pay), brief(round(order.finish_hours))]
            for order in others
        ]
        return [
            Table("Stops", ["Place", "To do", "On average"], stops),
            Table("Jobs", ["Job", "On time", "Pay", "Due"], jobs),
            Table("Left out", [], [[name_of(scene, job), why] for job, why in left_out]),
            Table("Other orders", ["Stops", "Expected pay", "Takes"], orders),
        ]

    def _business(self, stop: JobStop) -> str:
        until = stop.wait_until_hours
        parts = [
            f"deliver {', '.join(stop.deliver)}" if stop.deliver else "",
            f"pick up {', '.join(stop.pick_up)}" if stop.pick_up else "",
            f"stay until at least {self._scene.date(until)}" if until else "",
        ]
        said = "; ".join(filter(None, parts))
        return said[:1].upper() + said[1:]

    def _stages_of(self, rated: Rated) -> list[PlottedStage]:
        return list(filter(None, (self._stage(*stops) for stops in pairwise(rated.stops))))

    def _warnings(self, best: Rated) -> Iterator[str]:
        stages = self._stages_of(best)
        for stage in stages:
            yield from stage.warnings()
        yield from self._beyond_a_full_load(stages)
        yield from self._beyond_the_crew(stages)

    def _notes(self, best: Rated, proven: bool) -> Iterator[str]:
        scene, order = self._scene, best.order
        if not proven:
            yield "This order is not proven best: there are too many to check them all."
        if scene.now > scene.clock:
            yield f"This starts when the ship's present trip ends, on {scene.date(scene.now)}."
        if best.resolution >= MINUTE:
            steps = duration(best.resolution)
            yield f"The times spread so widely that they are counted in steps of {steps}."
        stages = self._stages_of(best)
        yield from dict.fromkeys(assumed for stage in stages for assumed in stage.assumes)
        if len(order) > 2:
            yield "Every stage is plotted for the ship and its crew as they are now."
        if len(order) > 1:
            same = ", with the same options," if self._request.given() or self._stay else ""
            yield Message(hint=[CommandRef("job fly"), f"{same} flies the first stage."])

    def _beyond_a_full_load(self, stages: Sequence[PlottedStage]) -> Iterator[str]:
        """Warn of each stage that outlasts a supply, even for a ship that sets out full."""
        scene, state = self._scene, self._state
        rates = scene.game.supply_rates(scene.rules, state.orders)
        for name, full in figures_of(scene, state.ship).items():
            lasts = full / rates.get(name, 1)
            for course in (stage.course for stage in stages):
                if course.flight_hours() > lasts:
                    yield (
                        f"{course.origin} → {course.destination} takes "
                        f"{brief(course.flight_hours())}, and a full load of {name} lasts "
                        f"{brief(lasts)}. Plot it to find where to resupply."
                    )

    def _beyond_the_crew(self, stages: Sequence[PlottedStage]) -> Iterator[str]:
        """Warn of points that would do for any one stage, and not for them all."""
        spent = [stage.course.points_spent(self._state) for stage in stages]
        for name, (_, has) in spent[0].items() if spent else ():
            needs = [each[name][0] for each in spent]
            if max(needs) <= has < sum(needs):
                yield f"The plan takes about {ceil(sum(needs))} of {name}, and they have {has}."


def _ends(job: Job) -> list[str]:
    """Return the ids of the places that a job still needs a call at."""
    needs_pick_up = "origin" in job and "picked_up" not in job
    return [job["origin"], job["destination"]] if needs_pick_up else [job["destination"]]


def _ready_dates(scene: AnyScene) -> list[Fraction]:
    """Return the clock's time and the jobs' ready dates."""
    return [
        scene.clock,
        *(Fraction(job.get("ready", 0)) for job in scene.records.all(JOB).values()),
    ]


def _route(order: JobOrder) -> str:
    return " → ".join(stop.place for stop in order.stops)


def _money(amount: float) -> str:
    return number(amount, 0 if amount >= 100 else 2)
