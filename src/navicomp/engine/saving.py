"""Writing a voyage into the campaign's records, and taking it up again from them."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from navicomp.core.messages import for_reading
from navicomp.core.records import Kind
from navicomp.core.stored import dump, load
from navicomp.engine import supplies
from navicomp.engine.course import Leg
from navicomp.engine.due import due_at
from navicomp.engine.flight import AnyFlight, Flight, Move, Step
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.in_flight import (
    IN_FLIGHT,
    VOYAGE,
    VOYAGE_LEG,
    InFlight,
    StoredVoyage,
    apply_effects,
    call_off,
    effects_of,
    forget_voyage,
    leg_key,
    move_at,
    moves_of,
    moves_with,
    paused_voyage,
    place_ship,
    projected,
    voyages_of,
)
from navicomp.engine.jobs.calling import call_here, has_yet_to_leave_a_stop, stay_in_port
from navicomp.engine.knowledge import ids_on_course, scene_for_trip
from navicomp.engine.play import play
from navicomp.engine.steps import FlyOn
from navicomp.engine.voyage import LegLog, Voyage


def save(scene: GameScene, flight: AnyFlight, house: Mapping[str, Any]) -> None:
    """Give the real records what the clock has reached of a voyage, and store the rest of it."""
    voyage, clock, key = flight.voyage, scene.clock, str(flight.voyage.number)
    apply_effects(scene, [each for each in flight.effects if each[0] <= clock])
    supplies.count(scene, moves_with(scene, flight), min(clock, voyage.now))
    place_ship(scene, flight.moves, clock)
    flight.effects = [each for each in flight.effects if each[0] > clock]
    if voyage.now <= clock:
        flight.moves = []
    elif current := move_at(flight.moves, clock):
        flight.moves = flight.moves[flight.moves.index(current[0]) :]
    if flight.question or voyage.now > clock:
        _put_changed(scene, IN_FLIGHT, key, _summary(flight))
        _store(scene, flight, house)
        return
    if scene.records.get(IN_FLIGHT, key):
        forget_voyage(scene, key)
    if voyage.now < clock:
        stay_in_port(scene.aboard(scene.ship_key), voyage.now)


def reopen(scene: GameScene, key: str) -> AnyFlight:
    """Take up a paused voyage at its question, which is asked afresh so that edits count."""
    flight = _paused(scene, key)
    voyage, plotted = flight.voyage, flight.leg
    before = voyage.now, voyage.rolls.draws, len(flight.effects)
    play(flight)
    if not flight.question or before != (voyage.now, voyage.rolls.draws, len(flight.effects)):
        # An edit has done away with the question, and nothing may happen until the table says so.
        flight = _paused(scene, key)
        flight.steps.appendleft(FlyOn())
        play(flight)
    elif flight.leg.title() == plotted.title() and (changes := _changes(plotted, flight.leg)):
        flight.remarks.append(f"Changed since the last step: {changes}.")
    return flight


def cut_short(scene: GameScene, key: str) -> AnyFlight:
    """Take up a voyage that was rolled ahead, less all of it that the clock has not reached."""
    clock, moves = scene.clock, moves_of(voyages_of(scene)[key])
    supplies.count(scene, moves, clock)
    flight = _loaded(scene.branch(), key)
    for following, later in voyages_of(scene).items():
        if following != key:
            call_off(scene, following)
            to = f" to {later['destination']}" if later["destination"] else ""
            flight.remarks.append(f"The trip{to} that was to follow this one is called off.")
    voyage, logs = flight.voyage, flight.logs
    # They were told when it was rolled, and may be about what now never happens.
    voyage.notes.clear()
    begun = max(sum(log.began < clock for log in logs), 1)
    later_logs, flight.logs = logs[begun:], logs[:begun]
    flight.ahead.extend(each.leg for each in later_logs)
    log, found = flight.log, move_at(moves, clock)
    share = found[1] if found and found[0].leg == begun else Fraction(0)
    if share < log.share:
        log.share, log.ending = share, "open"
    if later_logs:
        voyage.tally = later_logs[0].tally
    standing = later_logs[0] if later_logs and log.ending == "arrived" else log
    voyage.itinerary, voyage.orders = standing.itinerary, standing.orders
    log.story = [
        replace(beat, hours=min(beat.hours, clock - beat.clock_hours))
        for beat in log.story
        if beat.clock_hours < clock or (beat.clock_hours == clock and not beat.hours)
    ]
    beats = [beat for each in flight.logs for beat in each.story]
    voyage.flight_hours = sum((beat.hours for beat in beats if beat.in_flight), Fraction(0))
    voyage.checks = sum(each.attempts for each in flight.logs)
    voyage.drop_out_at, voyage.ending = None, "paused"
    voyage.rolls.typed.clear()
    flight.scene.now = voyage.now = clock
    return flight


def check(scene: GameScene, key: str) -> None:
    """Raise the error, if any, that taking up a stored voyage would."""
    if key == paused_voyage(scene):
        reopen(scene, key)
    else:
        _loaded(scene.branch(), key)


def revise_due_date(scene: GameScene, key: str) -> None:
    """Store when a paused voyage is due, with its present leg as it would now be flown."""
    arrives = str(due_at(reopen(scene, key)))
    _put_changed(scene, IN_FLIGHT, key, voyages_of(scene)[key] | {"arrives": arrives})


def _paused(scene: GameScene, key: str) -> AnyFlight:
    flight, summary = _loaded(projected(scene), key), voyages_of(scene)[key]
    flight.effects, flight.moves = effects_of(summary), moves_of(summary)
    flight.logs_settled, flight.roller.attended = len(flight.logs) - 1, True
    if waited := Fraction(_stored(scene, key)["waited"]):
        flight.tell("Waiting", "time", hours=waited)
        if flight.log.share in (0, 1):
            call_here(flight, arriving=False, since=flight.voyage.now - waited)
    elif flight.voyage.now <= scene.clock and has_yet_to_leave_a_stop(flight):
        # A job may have been added since the ship made its call here.
        call_here(flight, arriving=False)
    return flight


def _loaded(scene: GameScene, key: str) -> AnyFlight:
    """Return a stored voyage on the chart that its crew know, which has all of its own course."""
    flight = _read(scene, key)
    known = scene_for_trip(scene, flight.state, ids_on_course(flight))
    if known.chart is not scene.chart:
        return _read(known, key)
    flight.scene = known
    return flight


def _read(scene: GameScene, key: str) -> AnyFlight:
    stored, game = _stored(scene, key), scene.game
    voyage_shape, log_shape = _shapes(game)
    flight: AnyFlight = Flight(scene, load(voyage_shape, stored["voyage"]))
    flight.steps.extend(map(Step.from_doc, stored["steps"]))
    for number in range(stored["legs"]):
        leg = scene.records.get(VOYAGE_LEG, leg_key(key, number)) or {}
        if "log" in leg:
            flight.logs.append(load(log_shape, leg["log"], scene.chart))
        else:
            flight.ahead.append(load(game.leg, leg.get("planned"), scene.chart))
    scene.now = flight.voyage.now
    return flight


def _stored(scene: GameScene, key: str) -> StoredVoyage:
    stored = scene.records.get(VOYAGE, key)
    assert stored
    return stored


def _store(scene: GameScene, flight: AnyFlight, house: Mapping[str, Any]) -> None:
    ship, key = scene.own_ship(), str(flight.voyage.number)
    voyage_shape, log_shape = _shapes(scene.game)
    first, count = flight.logs_settled, len(flight.logs) + len(flight.ahead)
    legs = [{"ship": ship, "log": dump(log, log_shape)} for log in flight.logs[first:]]
    legs += [{"ship": ship, "planned": dump(leg)} for leg in flight.ahead]
    was = scene.records.get(VOYAGE, key)
    for number, leg in zip_longest(range(first, max(count, was["legs"] if was else 0)), legs):
        _put_changed(scene, VOYAGE_LEG, leg_key(key, number), leg)
    # A note that is all hint has nothing left to store.
    notes = list(filter(None, map(for_reading, flight.voyage.notes)))
    voyage = replace(flight.voyage, notes=notes)
    stored = StoredVoyage(
        ship=ship,
        house=dict(house),
        voyage=dump(voyage, voyage_shape),
        steps=[step.doc() for step in flight.steps],
        legs=count,
        waited="0",
    )
    scene.records.put(VOYAGE, key, stored)


def _summary(flight: AnyFlight) -> InFlight:
    voyage = flight.voyage
    arrives = voyage.now if voyage.ending == "arrived" else None
    if flight.question:
        arrives = due_at(flight)
    summary = InFlight(
        ship=flight.scene.own_ship(),
        destination=voyage.destination,
        ending=voyage.ending,
        until=str(voyage.now),
        place=flight.place,
        arrives=None if arrives is None else str(arrives),
        holds=bool(flight.question) and (voyage.leads or isinstance(flight.steps[0], FlyOn)),
        moves=dump(flight.moves, list[Move]) if flight.moves else [],
        effects=[(str(time), effect.doc()) for time, effect in flight.effects],
    )
    if voyage.plan:
        summary["plan"] = voyage.plan
    return summary


def _shapes(game: AnyGame) -> tuple[Any, Any]:
    """Return the types of a game's voyage and of its legs' logs."""
    voyage: Any = Voyage
    log: Any = LegLog
    return voyage[game.orders, game.tally], log[game.leg, game.orders, game.tally]


def _put_changed(scene: GameScene, kind: Kind[Any], key: str, doc: Any) -> None:
    if scene.records.get(kind, key) != doc:
        scene.records.put(kind, key, doc)


def _changes(before: Leg, now: Leg) -> str:
    """Say which of a leg's figures differ from what they were."""
    old, new = (
        {"Dice": leg.dice.words if leg.dice else ""} | leg.figures() for leg in (before, now)
    )
    return "; ".join(
        f"{name.lower()} {figure or 'none'}, not {old.get(name) or 'none'}"
        for name, figure in new.items()
        if figure != old.get(name)
    )
