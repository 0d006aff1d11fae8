"""Watching a trip, stopping it where it is, and taking it back."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from navicomp.api.caller import Transaction
from navicomp.api.history import date_and_place
from navicomp.api.resume import AtStep, WhichTrip, end_step, refuse_if_moved_on
from navicomp.api.voyages import Playing, voyage_marks, voyage_meant
from navicomp.campaign.events import Entry, Logged
from navicomp.campaign.kinds import house_rules
from navicomp.campaign.players import PlayersView
from navicomp.campaign.public_records import present_voyages
from navicomp.campaign.rewind import take_back_step
from navicomp.campaign.trips import stored_trip, up_to_date
from navicomp.core.results import INTERNAL, Notice
from navicomp.dice.roller import Question
from navicomp.engine import play, saving
from navicomp.engine.command import command
from navicomp.engine.crew import is_hidden
from navicomp.engine.game import GameScene
from navicomp.engine.in_flight import IN_FLIGHT, LAST_STEP, in_flight, voyages_of
from navicomp.engine.scene import Scene
from navicomp.engine.trip import AnyTrip
from navicomp.engine.trip_result import trip_of

# How far back `trip` looks for the last one.
_RECENT_ENTRIES = 200


class EndTrip(WhichTrip, AtStep):
    pass


class Turn(NamedTuple):
    """A question that is the navigator's, with the trip's `step` and `next_roll`."""

    question: Question
    step: str
    next_roll: dict[str, Any]


@dataclass(kw_only=True)
class LatestTrip(Logged):
    """It has one entry or none. The trip is `under_way` if it is waiting for an answer."""

    under_way: bool = False
    # For a finished trip whose last answer can be taken back, the `step` to give with that.
    step: str | None = None
    # For a trip under way: the event that last moved it on, and what its navigator is asked.
    last_event: int = field(default=0, metadata=INTERNAL)
    turn: Turn | None = field(default=None, metadata=INTERNAL)


@command("stop", writes=True)
def stop(transaction: Transaction, request: EndTrip) -> AnyTrip:
    """End a trip where the ship is, keeping its time and wear."""
    scene = transaction.scene(request)
    key = voyage_meant(scene, is_named=bool(request.ship), in_flight_too=True)
    refuse_if_moved_on(transaction, transaction.voyage_scene(key), request)
    playing = Playing.interrupted(transaction, key)
    flight, was_paused = playing.flight, bool(playing.flight.question)
    flight.voyage.answers.append(play.STOP)
    play.stop(flight)
    playing.record("stopped", answered=was_paused, fold=False)
    return playing.result()


@command("abandon", writes=True)
def abandon(transaction: Transaction, request: EndTrip) -> Notice:
    """Take back the whole of an unfinished trip."""
    key = voyage_meant(transaction.scene(request), is_named=bool(request.ship), in_flight_too=True)
    # Its house rules and its legs are not read, so that any trip can be abandoned.
    scene = transaction.scene().aboard(transaction.records.all(IN_FLIGHT)[key]["ship"])
    refuse_if_moved_on(transaction, scene, request)
    ship, voyage = scene.own_ship(), int(list(voyages_of(scene))[-1])
    while (last := scene.records.get(LAST_STEP, ship)) and last["voyage"] == voyage:
        take_back_step(transaction.store, scene)
    transaction.record(
        f"Abandoned a trip of {scene.ship['name']}", voyage=voyage, marks=voyage_marks(scene)
    )
    facts = date_and_place(scene)
    return Notice("Abandoned the trip; the ship is where it was before it", facts)


@command("trip", for_players=True)
def latest_trip(transaction: Transaction, request: WhichTrip) -> LatestTrip:
    """Show the trip under way, or the last one."""
    view, scene = transaction.view, transaction.scene(request)
    assert view
    records = transaction.store.records()
    whole: GameScene = Scene(transaction.game, house_rules(records), records)
    voyages = present_voyages(whole) if transaction.caller.players else in_flight(whole)
    paused = [key for key, each in voyages.items() if each["ending"] == "paused"]
    own = [key for key in paused if voyages[key]["ship"] == scene.ship_key]
    for key in own if request.ship else dict.fromkeys([*own, *paused]):
        if found := _under_way(transaction, key):
            return found
    # A trip in flight is in the log for certain, however long ago it was rolled.
    looked_through = None if request.ship and voyages_of(scene) else _RECENT_ENTRIES
    trips = (
        entry
        for entry in up_to_date(islice(view.entries(), looked_through), scene)
        if entry.trip and (not request.ship or entry.trip["ship"] == scene.ship["name"])
    )
    last = list(islice(trips, 1))
    answered = {step["event"] for step in scene.records.all(LAST_STEP).values() if step["answered"]}
    return LatestTrip(
        headline="The last trip" if last else "No trip lately",
        entries=last,
        in_full=True,
        step=end_step(last[0].number) if last and last[0].number in answered else None,
    )


def _under_way(transaction: Transaction, key: str) -> LatestTrip | None:
    """Return a paused voyage, unless it is kept from whoever is asking."""
    view, scene = transaction.view, transaction.voyage_scene(key, transaction.store.records())
    trip = trip_of(saving.reopen(scene, key))
    whole = stored_trip(trip, scene.house, gm_only=is_hidden(scene.ship))
    if not (told := view.shown(whole, trip.marks) if isinstance(view, PlayersView) else whole):
        return None
    entry = Entry(
        number=0,
        kind="step",
        summary=f"Waiting for: {told['headline']}",
        clock_hours=trip.clock_hours,
        recorded="",
        date=trip.date or "",
        trip=told,
    )
    last, question = scene.records.get(LAST_STEP, scene.own_ship()), trip.question
    assert question and trip.step
    return LatestTrip(
        headline="A trip is under way",
        entries=[entry],
        in_full=True,
        under_way=True,
        last_event=last["event"] if last else 0,
        turn=Turn(question, trip.step, trip.next_roll) if question.whose == "navigator" else None,
    )
