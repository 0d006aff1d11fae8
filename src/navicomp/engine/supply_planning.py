"""What a plotted course leaves of a ship's supplies, and a way through ports if it runs dry."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple

from navicomp.core.errors import BadInput, NavicompError
from navicomp.core.messages import Message, OptionRef
from navicomp.engine import planning, preparing, supplies
from navicomp.engine.course import AnyCourse, Leg, Stage
from navicomp.engine.game import GameScene
from navicomp.engine.requests import TripRequest
from navicomp.engine.results import DryRisk, PortCourse, RunsDry
from navicomp.engine.state import AnyState
from navicomp.engine.stops import stages_of
from navicomp.engine.supplies import Period, Stock, fills_at
from navicomp.engine.supply_levels import summary_of

MOST_PORTS_ADDED = 6
# How many of the most promising ports are plotted in full, for each stop that is added.
_PORTS_TRIED, _PORTS_TRIED_IF_LONG = 5, 2
_LONG_TRIP_STOPS = 8


class _Shortage(NamedTuple):
    """A supply runs out so many hours into a trip, on the stage with this index.

    The ship began that stage with the supplies `before`.
    """

    name: str
    after_hours: Fraction
    stage: int
    before: Stock


def add_supplies(
    scene: GameScene, request: TripRequest, state: AnyState, course: AnyCourse
) -> None:
    """Say what each course would leave. If the chosen one runs dry, offer one that does not."""
    start = supplies.stock_at(scene, (), scene.now, state.ship)
    if not start.full or course.hours is None:
        return
    for each in (course, *course.alternatives):
        stock, shortage = _flown(scene, state, each, start)
        each.supplies = summary_of(stock)
        if each.supplies and shortage:
            time = scene.now + shortage.after_hours
            date = scene.date(time) if scene.campaign else None
            each.supplies.runs_dry = RunsDry(shortage.name, shortage.after_hours, time, date)
    if not course.supplies:
        return
    if not (dry := course.supplies.runs_dry):
        course.supplies.risk = risk = _risk(scene, state, course, start)
        if risk:
            course.warn(risk.in_words())
        return
    course.warn(dry.in_words())
    if not state.itinerary.destination:
        return
    ways = [state, *filter(None, [preparing.by_its_next_stop(scene, request)])]
    if not (found := _through_ports(scene, ways, start)):
        course.notes.append("No course was found that reaches a port each time before running dry.")
        return
    offer = course.supplies.through_port = _offer(scene, *found)
    offer.risk = _risk(scene, found[0], found[1], start)
    options = [OptionRef("via", f'"{name}"') for name in offer.options["via"]]
    if found[1].number > 1 or state.itinerary.course:
        options.append(OptionRef("course", str(found[1].number)))
    hint = [part for option in (*options, OptionRef("resupply")) for part in (" ", option)]
    offer.hint = Message(hint=["For that course, give", *hint, "."])


def _flown(
    scene: GameScene, state: AnyState, course: AnyCourse, start: Stock
) -> tuple[Stock, _Shortage | None]:
    """Return the supplies at the end of a course, and the first time that it goes without one."""
    stock, via = deepcopy(start), state.itinerary.via
    rates = scene.game.supply_rates(scene.rules, state.orders)
    time, stage, before, shortage = course.wait_hours, 0, start, None
    origin = state.itinerary.origin
    if time and origin and not scene.game.is_port(scene.chart.need(origin)):
        name, left = min(stock.aboard().items(), key=lambda supply: supply[1])
        shortage = _Shortage(name, left, stage, before) if left < time else None
        stock.use(Period(Fraction(0), time, {}))
    for leg in course.legs:
        hours, lasts = leg.hours or 0, _flight_hours(stock.aboard(), rates)
        name = min(lasts, key=lambda name: lasts[name])
        if lasts[name] < hours and not shortage:
            shortage = _Shortage(name, time + lasts[name], stage, before)
        fills = leg is not course.legs[-1] and fills_at(scene, state.itinerary, leg)
        stock.use(Period(time, time + hours, rates, fills))
        time += hours
        if leg.path and stage < len(via) and leg.path[-1] == via[stage]:
            stage, before = stage + 1, deepcopy(stock)
    return stock, shortage


def _risk(scene: GameScene, state: AnyState, course: AnyCourse, start: Stock) -> DryRisk | None:
    """Return the chance of running dry on a course that lasts at its mean times."""
    rates, stretches = scene.game.supply_rates(scene.rules, state.orders), [list[Leg]()]
    for leg in course.legs:
        stretches[-1].append(leg)
        if leg is not course.legs[-1] and fills_at(scene, state.itinerary, leg):
            stretches.append([])
    aboard, lasting, names = start.aboard(), 1.0, []
    for legs in stretches:
        name, hours = min(_flight_hours(aboard, rates).items(), key=lambda supply: supply[1])
        if sum(leg.longest_hours() for leg in legs) > hours:
            lasting *= _chance_within(scene.after(course.wait_hours), state, legs, hours)
            names.append(name)
        aboard = dict(start.full)
    return DryRisk(names[0], 1 - lasting) if lasting < 1 else None


def _chance_within(scene: GameScene, state: AnyState, legs: list[Leg], hours: Fraction) -> float:
    """Return the chance of flying some legs in so many hours, or 1 if it cannot be forecast."""
    from navicomp.engine.forecast.times import Times

    try:
        span, _ = scene.game.timing(scene, state, scene.game.course(scene, state, legs))
    except BadInput:
        return 1.0
    return Times(span).chance_by(hours)


def _flight_hours(
    hours: Mapping[str, Fraction], rates: Mapping[str, Fraction]
) -> dict[str, Fraction]:
    """Return how long the ship can fly on so many hours of each supply."""
    return {name: left / rates.get(name, 1) for name, left in hours.items()}


def _through_ports(
    scene: GameScene, ways: list[AnyState], start: Stock
) -> tuple[AnyState, AnyCourse, Stock] | None:
    """Return the quickest course found that never runs dry, with its state and what it leaves.

    The courses for each of the `ways` to make the trip are tried first. Then ports are added one
    at a time, to the stage on which the ship runs dry.
    """
    tries = [
        replace(way, itinerary=replace(way.itinerary.by_any_course(), resupply=True))
        for way in ways
    ]
    reach = cache(partial(scene.game.reach, scene, tries[0]))
    for _ in range(MOST_PORTS_ADDED + 1):
        lasting, short = [], []
        for each in tries:
            try:
                first = planning.choose(scene, each)
            except NavicompError:
                continue
            # Running a hazard is the crew's own choice, never a cure for short supplies.
            for course in (first, *(c for c in first.alternatives if c.tactic != "run")):
                stock, shortage = _flown(scene, each, course, start)
                if not shortage:
                    lasting.append((each, course, stock))
                    # The other courses count only where the preferred one runs dry.
                    if course is first:
                        break
                elif course is first:
                    short.append((each, shortage))
        if lasting:
            return min(lasting, key=lambda found: (found[1].hours, found[1].checks))
        if not short:
            return None
        tries = _with_a_port(scene, *max(short, key=lambda found: found[1].stage), reach)
    return None


def _with_a_port(
    scene: GameScene,
    state: AnyState,
    shortage: _Shortage,
    reach: Callable[[Stage[Any]], dict[str, float]],
) -> list[AnyState]:
    """Return the trip with each of the most promising ports added to the stage that runs dry."""
    game, itinerary, at = scene.game, state.itinerary, shortage.stage
    stage = stages_of(scene, itinerary)[at]
    if len(itinerary.via) >= scene.chart.most_stops() or not (stage.origin and stage.destination):
        return []
    rates = game.supply_rates(scene.rules, state.orders)
    out, onward = (
        reach(Stage(end, None, avoid=stage.avoid)) for end in (stage.origin, stage.destination)
    )
    range_now = min(_flight_hours(shortage.before.aboard(), rates).values())
    range_full = min(_flight_hours(shortage.before.full, rates).values())
    stops = {itinerary.origin, *itinerary.via, itinerary.destination}
    in_range = [key for key, hours in out.items() if hours <= range_now and key in onward]
    ports = [
        place
        for place in map(scene.chart.need, in_range)
        if place.id not in stops and not place.secret and game.is_port(place)
    ]
    if enough := [port for port in ports if onward[port.id] <= range_full]:
        ports = [port for port in enough if game.is_usual_stop(port)] or enough
        ports.sort(key=lambda port: (out[port.id] + onward[port.id], onward[port.id]))
    else:
        ports.sort(key=lambda port: (onward[port.id], out[port.id]))
    tried = _PORTS_TRIED if len(itinerary.via) < _LONG_TRIP_STOPS else _PORTS_TRIED_IF_LONG
    vias = [(*itinerary.via[:at], port.id, *itinerary.via[at:]) for port in ports[:tried]]
    return [replace(state, itinerary=replace(itinerary, via=via)) for via in vias]


def _offer(scene: GameScene, state: AnyState, course: AnyCourse, stock: Stock) -> PortCourse:
    stops = [leg for leg in course.legs[:-1] if fills_at(scene, state.itinerary, leg)]
    return PortCourse(
        way=course.way,
        ports=[leg.destination for leg in stops],
        hours=course.hours or Fraction(0),
        checks=course.checks,
        success=course.success,
        left_hours=min(stock.aboard().values()),
        options={
            "via": [scene.chart.need(stop).name for stop in state.itinerary.via],
            "course": course.id,
            "resupply": True,
        },
    )
