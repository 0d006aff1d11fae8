"""Playing a voyage's steps, and what the table can do between them: answer, stop and divert."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from navicomp.atlas.chart import is_conditional
from navicomp.core.errors import NavicompError, NoCourse
from navicomp.core.messages import for_reading
from navicomp.core.stored import dump
from navicomp.dice.roller import CHECK, Choice, Paused, Question, Rolls
from navicomp.engine import planning, preparing
from navicomp.engine.course import AnyCourse
from navicomp.engine.crew import Position, Remaining
from navicomp.engine.due import revise_plan
from navicomp.engine.effects import End, SetOut
from navicomp.engine.encounters.on_the_way import after_drop_out, split_at_encounter
from navicomp.engine.flight import AnyFlight, Flight, Move, Step, Stopped
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.hazard_steps import meet_hazard_ahead
from navicomp.engine.hazards import names_listed
from navicomp.engine.jobs.calling import call_here, calls_here, ended_at_a_named_stop
from navicomp.engine.knowledge import ids_on_course, scene_for_trip
from navicomp.engine.long_shots import advice_on, priced
from navicomp.engine.meetings import meetings
from navicomp.engine.requests import TripRequest
from navicomp.engine.secrets import chart_marks
from navicomp.engine.state import AnyState
from navicomp.engine.steps import (
    MOST_ATTEMPTS,
    Delay,
    DropOut,
    FlyOn,
    GoOn,
    NextLeg,
    Tell,
    Travel,
    TryAgain,
    wants_to_go_on,
)
from navicomp.engine.stops import hazards_to_avoid
from navicomp.engine.voyage import Plan, Voyage

STOP = "stop"
_STOP_HERE = Choice(STOP, "End the trip here")


def set_out(scene: GameScene, state: AnyState, number: int, rolls: Rolls) -> AnyFlight:
    """Plot a trip and begin its voyage, on a copy of the records. No step has been played yet."""
    course = planning.plot(scene, state)
    _refuse_if_grounded(scene.game, state)
    voyage = Voyage(
        number=number,
        origin=course.origin,
        destination=course.destination,
        itinerary=state.itinerary,
        orders=state.orders,
        tally=scene.game.tally(),
        rolls=rolls,
        began=scene.now,
        now=scene.now,
    )
    flight: AnyFlight = Flight(scene.branch(), voyage)
    flight.scene.own_ship()
    SetOut.of(scene, state).play(flight)
    flight.scene.named_navigator = None
    if state.itinerary.origin:
        _start_from(flight, state.itinerary.origin)
        call_here(flight, arriving=False)
    _take_course(flight, state, course)
    voyage.plan = _plan(flight, course)
    if course.warning:
        flight.remarks.append(f"{course.warning}.")
    return flight


def play(flight: AnyFlight) -> None:
    """Play steps until one has a question that nobody has answered, or the voyage ends."""
    flight.question = None
    while flight.steps:
        step = flight.steps.popleft()
        try:
            after = _play_step(flight, step)
        except Paused as pause:
            flight.steps.appendleft(step)
            flight.question = _with_advice(flight, step, pause.question)
            return
        except Stopped as stopped:
            stop(flight, stopped.reason)
            return
        flight.steps.extendleft(reversed(after))
    _end(flight, None)


def stop(flight: AnyFlight, reason: str = "") -> None:
    """End the voyage where the ship is, and remember what would finish the trip."""
    game, voyage, log = _game(flight), flight.voyage, flight.log
    if log.ending == "arrived" and not flight.ahead:
        _end(flight, None)
        return
    if not reason and flight.steps and isinstance(waiting := flight.steps[0], GoOn | TryAgain):
        reason = waiting.reason
    game.leave_leg(flight)
    rest = _rest_of_trip(flight)
    if (picked := voyage.itinerary.unflown_course) and not any(each.share for each in flight.logs):
        # The ship has not left, so the course that was picked is still the way there.
        itinerary = replace(rest.itinerary, unflown_course=picked)
        rest = replace(rest, orders=voyage.orders, itinerary=itinerary)
    is_astray = log.ending in ("short", "off_course") and not game.grounded(rest)
    voyage.ending, voyage.reason = "astray" if is_astray else "stopped", for_reading(reason)
    lasting = preparing.stored_orders(game, [*game.journey_options.model_fields, *game.lasting])
    remaining = Remaining(
        itinerary=dump(replace(rest.itinerary, origin=None, under_way=False)),
        orders={name: value for name, value in rest.orders.doc().items() if name in lasting},
        destination=voyage.destination,
    )
    if len(flight.logs) > 1:
        _drop_leg_if_unflown(flight)
    _end(flight, remaining)


def divert(flight: AnyFlight, request: TripRequest) -> None:
    """Replace what is left of the course with a new one from where the ship is."""
    scene, voyage = flight.scene, flight.voyage
    _game(flight).leave_leg(flight)
    _call_if_at_a_named_stop(flight)
    state = preparing.diverted(scene, _rest_of_trip(flight), request)
    course = planning.plot(scene, state)
    _refuse_if_grounded(scene.game, state)
    SetOut.of(scene, state).play(flight)
    voyage.origin, voyage.destination = voyage.origin or course.origin, course.destination
    voyage.ending, voyage.reason = "paused", ""
    _take_course(flight, state, course, f"Diverted to {course.destination}")
    voyage.plan = _plan(flight, course)


def amend(flight: AnyFlight, request: TripRequest) -> None:
    """Take a request's ship, navigator and orders for the rest of the voyage, on its course."""
    voyage = flight.voyage
    state = preparing.amended(flight.scene, replace(flight.state, orders=voyage.orders), request)
    SetOut.of(flight.scene, state).play(flight)
    voyage.orders = state.orders


def _play_step(flight: AnyFlight, step: Step) -> Sequence[Step]:
    """Play one step. Those that need the game's planner or rules are played here."""
    game = _game(flight)
    if step.prices_leg or isinstance(step, FlyOn | Travel):
        _hold_if_grounded(flight)
    if step.prices_leg:
        if _go_round_new_hazards(flight) or _weigh_hazards_now_ahead(flight):
            return ()
        flight.log.leg = priced(flight, flight.state)
        planning.name_sites(flight.voyage.itinerary, [flight.leg])
        if not flight.voyage.leads:
            revise_plan(flight)
    if isinstance(step, Travel) and (instead := meet_hazard_ahead(flight, step)):
        return instead
    if isinstance(step, Travel) and (parts := split_at_encounter(flight, step)):
        return parts
    match step:
        case NextLeg(news, wait, routine) if flight.ahead:
            if not news:
                _call_if_at_a_named_stop(flight)
            flight.begin_leg(flight.ahead.popleft())
            told = [Tell(news, routine=routine)] if news else []
            # A job may become ready while the ship waits.
            waiting = [wait, *calls_here(flight, arriving=False)] if wait else []
            return [*told, *waiting, *game.leg_steps(flight.leg), NextLeg()]
        case NextLeg():
            return game.landing_steps(flight)
        case DropOut():
            return [*step.play(flight), *after_drop_out(flight)]
        case TryAgain(again) if not flight.roller.attended:
            _remark_on_long_shot(flight, again)
            return step.play(flight)
        case FlyOn():
            _wait_to_fly_on(flight)
        case GoOn(reason):
            _go_on(flight, reason)
        case _:
            return step.play(flight)
    return ()


def _with_advice(flight: AnyFlight, step: Step, question: Question) -> Question:
    if isinstance(step, TryAgain):
        return replace(question, advice=advice_on(flight, step.again))
    return replace(question, advice=advice_on(flight, step)) if question.name == CHECK else question


def _remark_on_long_shot(flight: AnyFlight, check: Step) -> None:
    """With nobody there to ask, the result says what would help with the first long shot."""
    if not flight.has_advised and (advice := advice_on(flight, check)):
        flight.has_advised = True
        flight.remarks.append(advice)


def _game(flight: AnyFlight) -> AnyGame:
    game: AnyGame = flight.scene.game
    return game


def _call_if_at_a_named_stop(flight: AnyFlight) -> None:
    if flight.logs and ended_at_a_named_stop(flight.log):
        call_here(flight, arriving=True)


def _refuse_if_grounded(game: AnyGame, state: AnyState) -> None:
    if reason := game.grounded(state):
        raise NoCourse(reason)


def _hold_if_grounded(flight: AnyFlight) -> None:
    """The question stands until the GM mends the ship, or stops the trip."""
    if reason := _game(flight).grounded(flight.state):
        words = for_reading(reason)
        flight.roller.choose("grounded", words[:1].upper() + words[1:], [_STOP_HERE], STOP)
        raise Stopped(words)


def _wait_to_fly_on(flight: AnyFlight) -> None:
    """It waits even when nothing else would, since the GM asked for the ship to be held."""
    roller, where = flight.roller, f" at {flight.place}" if flight.place else ""
    attended, roller.attended = roller.attended, True
    choices = [Choice("fly-on", "Fly on"), _STOP_HERE]
    try:
        roller.choose("fly-on", f"The ship is waiting{where}. Fly on?", choices, "fly-on")
    finally:
        roller.attended = attended


def _go_on(flight: AnyFlight, reason: str) -> None:
    if len(flight.logs) >= MOST_ATTEMPTS or _game(flight).grounded(flight.state):
        raise Stopped(reason)
    where = f", at {flight.place}" if flight.place else ""
    prompt = f"{reason[:1].upper()}{reason[1:]}{where}. Plot a new course from here?"
    wanted = wants_to_go_on(flight)
    if not flight.agrees("retry", prompt, "Plot a new course", "Stop here", unasked=wanted):
        raise Stopped(reason)
    state = _rest_of_trip(flight)
    try:
        course = planning.plot(flight.scene, state)
    except NavicompError as error:
        raise Stopped(for_reading(error.message)) from None
    _take_course(flight, state, course, "New course", routine=True)


def _go_round_new_hazards(flight: AnyFlight) -> bool:
    """Plot afresh if a hazard has been put in the way since the course was, and say if it was."""
    game, scene, voyage = _game(flight), flight.scene, flight.voyage
    new = hazards_to_avoid(scene) - voyage.avoided
    voyage.avoided |= new
    legs = [flight.leg, *flight.ahead] if new else []
    touched = {target for leg in legs for target in game.touches(leg) & new}
    if not touched:
        return False
    names = ", ".join(h["name"] for h in scene.hazards if (h["on"], h["target"]) in touched)
    state = _rest_of_trip(flight)
    try:
        course = planning.plot(scene, state)
    except NavicompError:
        course = None
    if course is None or any(game.touches(leg) >= touched for leg in course.legs):
        flight.note(f"The course cannot keep clear of {names}.")
        return False
    _take_course(flight, state, course, f"New course, to keep clear of {names}")
    return True


def _weigh_hazards_now_ahead(flight: AnyFlight) -> bool:
    """Plot afresh if the ship would now meet a conditional hazard unawares, and say if it was."""
    scene, voyage = flight.scene, flight.voyage
    settled = {*voyage.hazards_run, *voyage.hazards_awaited, *voyage.hazards_weighed}
    hazards = [
        hazard
        for hazard in scene.hazards
        if is_conditional(hazard) and "obstacle" not in hazard and hazard["name"] not in settled
    ]
    if not hazards or flight.log.share:
        return False
    met = list(meetings(scene, hazards, [flight.leg, *flight.ahead], voyage.now))
    if not met:
        return False
    voyage.hazards_weighed += met
    state, names = _rest_of_trip(flight), names_listed(met)
    try:
        course = planning.plot(scene, state)
    except NavicompError:
        course = None
    if course is None or set(met) <= set(_entered(course)):
        flight.note(f"The course cannot keep clear of {names}.")
        return False
    _take_course(flight, state, course, f"New course, to keep clear of {names}")
    return True


def _entered(course: AnyCourse) -> list[str]:
    return [hazard.name for hazard in course.hazards if hazard.effect == "entered"]


def _rest_of_trip(flight: AnyFlight) -> AnyState:
    """Return the state that would finish the trip from where the ship is."""
    itinerary, way = flight.voyage.itinerary, _game(flight).way_on(flight)
    via = itinerary.via
    if way.stop and way.stop != (*via, itinerary.destination)[0]:
        via = (way.stop, *via)
    itinerary = replace(
        itinerary,
        origin=itinerary.destination and flight.scene.ship["position"]["id"],
        via=via,
        prefer=way.prefer or itinerary.prefer,
        unflown_course=None,
        mid_leg=way.stop is not None,
        under_way=itinerary.under_way or any(log.share for log in flight.logs),
    )
    state: AnyState = flight.state
    return replace(state, orders=way.orders, itinerary=itinerary, for_one_roll=frozenset())


def _take_course(
    flight: AnyFlight, state: AnyState, course: AnyCourse, why: str = "", *, routine: bool = False
) -> None:
    voyage, itinerary = flight.voyage, state.itinerary
    if itinerary.course:
        # Its number means nothing from another place, but its kind does.
        prefer = course.labels[0] if course.labels else itinerary.prefer
        picked = None if course.wait_hours else course.id
        itinerary = replace(itinerary, course=None, prefer=prefer, unflown_course=picked)
    voyage.itinerary, voyage.orders = itinerary, state.orders
    flight.scene = scene_for_trip(flight.scene, state)
    voyage.avoided = hazards_to_avoid(flight.scene)
    _drop_leg_if_unflown(flight)
    flight.ahead = deque(course.legs)
    voyage.hazards_run, voyage.hazards_awaited = _entered(course), course.waits_for
    wait = None
    if course.wait_hours:
        wait = Delay(f"Waiting for {names_listed(course.waits_for)} to lift", course.wait_hours)
    news = why and f"{why}: {course.in_a_story()}."
    flight.steps = deque([NextLeg(news, wait, routine)])


def _plan(flight: AnyFlight, course: AnyCourse) -> Plan:
    paths = [list(leg.path) for leg in course.legs if leg.path]
    end = flight.scene.chart.need(paths[-1][-1]) if paths else None
    return Plan(
        due=str(flight.voyage.now + course.hours_in_all()),
        end=Position(id=end.id, name=end.name) if end else None,
        paths=paths,
        marks=sorted(chart_marks(ids_on_course(flight))),
    )


def _drop_leg_if_unflown(flight: AnyFlight) -> None:
    if flight.logs and not (flight.log.story or flight.log.share):
        flight.logs.pop()


def _start_from(flight: AnyFlight, origin_id: str) -> None:
    scene, now = flight.scene, flight.voyage.now
    origin, was = scene.chart.need(origin_id), scene.ship.get("position")
    if was and was["id"] != origin.id:
        name = scene.ship["name"]
        flight.note(f"{name} was at {was['name']}; this trip starts it at {origin.name}.")
    scene.move_ship(origin)
    there = Position(id=origin.id, name=origin.name)
    flight.moves.append(Move(0, [origin.id], now, now, Fraction(0), Fraction(0), there))


def _end(flight: AnyFlight, remaining: Remaining | None) -> None:
    voyage = flight.voyage
    if remaining is None:
        voyage.ending = "arrived"
        if voyage.drop_out_at is not None:
            flight.note("The trip was over before the ship could be pulled out.")
    flight.question, voyage.next_roll = None, {}
    flight.steps.clear()
    flight.ahead.clear()
    flight.final_state = flight.state
    call_here(flight, arriving=any(log.share for log in flight.logs))
    End(remaining).play(flight)
