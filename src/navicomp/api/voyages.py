"""Playing a voyage inside a transaction, and recording each of its steps as an event."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

from navicomp.api.caller import Transaction
from navicomp.api.trip_news import news_of
from navicomp.campaign.trips import stored_trip
from navicomp.core.clock import Dated, in_order
from navicomp.core.errors import CampaignError
from navicomp.core.messages import CommandRef, Message
from navicomp.engine import answers, play, saving
from navicomp.engine.crew import SHIP, is_hidden
from navicomp.engine.flight import AnyFlight
from navicomp.engine.game import GameScene
from navicomp.engine.in_flight import (
    LAST_STEP,
    VOYAGE,
    LastStep,
    in_flight,
    paused_voyage,
    voyages_of,
)
from navicomp.engine.secrets import mark_of
from navicomp.engine.timeline import advance_clock
from navicomp.engine.trip import AnyTrip
from navicomp.engine.trip_result import headline_of, trip_of


class Playing:
    """A voyage in play. `scene` holds the real records, which it changes only if it `records`."""

    def __init__(
        self, transaction: Transaction, scene: GameScene, flight: AnyFlight, *, records: bool = True
    ) -> None:
        self.transaction, self.scene, self.flight, self.records = (
            transaction,
            scene,
            flight,
            records,
        )
        # The players know the clock, so a ship that is kept from them must not move it.
        flight.voyage.leads &= not is_hidden(scene.ship)
        self._news = news_of(scene, flight)
        self._clock_news: list[Dated] = []
        self._unused_answers: Sequence[str] = ()
        # The trip as it was logged, once it is over.
        self._ended: AnyTrip | None = None

    @classmethod
    def paused(cls, transaction: Transaction, key: str, *, records: bool = True) -> "Playing":
        """Take up a paused voyage at its question."""
        scene = transaction.voyage_scene(key)
        return cls(transaction, scene, saving.reopen(scene, key), records=records)

    @classmethod
    def interrupted(cls, transaction: Transaction, key: str, *, records: bool = True) -> "Playing":
        """Take up a paused voyage at its question, or one in flight at the clock's time."""
        scene = transaction.voyage_scene(key)
        if key == paused_voyage(scene):
            return cls.paused(transaction, key, records=records)
        return cls(transaction, scene, saving.cut_short(scene, key), records=records)

    def go(
        self, what: str, given: Sequence[str], *, stepwise: bool, answered: bool = False
    ) -> None:
        """Play to the first question, then take the answers. Unless `stepwise`, it is one event."""
        flight = self.flight
        flight.roller.attended = stepwise or bool(given)
        play.play(flight)
        if stepwise:
            self.record(what, answered=answered)
        self.answer(given, stepwise=stepwise)
        if not stepwise:
            self.record(what, answered=answered)

    def answer(self, given: Sequence[str], *, stepwise: bool = True) -> None:
        """Take answers in turn. If `stepwise`, each is an event, which can be taken back."""
        flight, left = self.flight, deque(given)
        while left and flight.question:
            text, *more = answers.split_choices(flight.question, left.popleft())
            left.extendleft(reversed(more))
            flight.roller.attended = stepwise or bool(left)
            answers.answer(flight, text)
            if stepwise:
                self.record(f"answered {text}", answered=True, fold=text.lower() != play.STOP)
        self._unused_answers = left

    def record(self, what: str, *, answered: bool, fold: bool = True) -> None:
        """Record the voyage as it stands: as a step, or if it is over as the trip's log entry.

        With `fold`, one undo takes back that entry and the steps that led straight up to it.
        """
        for news in self._news:
            news.before_recording()
        if not self.records:
            return
        transaction, scene, flight = self.transaction, self.scene, self.flight
        campaign, voyage, ship = transaction.store, flight.voyage, scene.own_ship()
        stored = scene.records.get(VOYAGE, str(voyage.number))
        house = (stored["house"] if stored else {}) | transaction.named_house
        last = scene.records.get(LAST_STEP, ship)
        ordered = last["ordered"] if last and last["voyage"] == voyage.number else str(scene.clock)
        before = dict(scene.records.changes)
        if voyage.leads:
            self._clock_news += advance_clock(scene, voyage.now, flying=ship)
        passed = [
            (*key, None if doc is None else dict(doc))
            for key, doc in scene.records.changes.items()
            if before.get(key, ...) is not doc
        ]
        saving.save(scene, flight, house)
        step = LastStep(
            ship=ship,
            voyage=voyage.number,
            event=campaign.latest + 1,
            answered=answered,
            paused=bool(flight.question),
            ordered=ordered,
            until=str(voyage.now),
            clock=str(scene.clock),
            passed=passed if answered or flight.question else [],
        )
        scene.records.put(LAST_STEP, ship, step)
        # Taking the step back needs where the ship was, even if it has not moved.
        scene.records.put(SHIP, ship, scene.ship)
        ends = f", {voyage.origin} → {voyage.destination}" if voyage.origin else ""
        title = scene.ship["name"] + ends
        if flight.question:
            transaction.record(
                f"{title}: {what}", "step", voyage=voyage.number, marks=voyage_marks(scene)
            )
            return
        trip = self._ended = trip_of(flight)
        logged = stored_trip(trip, scene.house, gm_only=is_hidden(scene.ship))
        details: dict[str, Any] = {
            "trip": logged | {"ship_key": ship},
            "folds": campaign.latest_steps(voyage.number) if fold else 0,
            "clock": voyage.now,
            "marks": voyage_marks(scene, trip.marks),
        }
        transaction.record(
            f"{title}. {headline_of(flight)}", "jump", voyage=voyage.number, **details
        )

    def result(self) -> AnyTrip:
        flight, trip = self.flight, self._ended or trip_of(self.flight)
        trip.recorded = self.records
        if not flight.question:
            trip.notes += flight.roller.not_needed(self._unused_answers)
        if self.transaction.campaign and not (self.records or flight.question):
            trip.notes.append("A dry run: nothing was recorded.")
        if self.records and trip.clock_hours > self.scene.clock:
            trip.in_flight = True
            hint = (" ", CommandRef("wait", "next"), " goes to the next thing that happens.")
            later = f"The clock stays where it is, and {trip.ship} is in flight until {trip.date}."
            trip.notes.append(Message(later, hint=hint))
            if not flight.question:
                trip.headline = headline_of(flight, ahead=True)
        dated = [each for news in self._news for each in news.dated(trip)]
        trip.notes += in_order([*self._clock_news, *dated])
        for news in self._news:
            news.add_to(trip)
        return self.transaction.labelled(trip)


def voyage_marks(scene: GameScene, others: Iterable[str] = ()) -> set[str] | None:
    """Return the marks of an event on the ship's voyage, or None if the ship is a hidden one."""
    return None if is_hidden(scene.ship) else {mark_of(SHIP.name, scene.own_ship()), *others}


def voyage_meant(scene: GameScene, *, is_named: bool, in_flight_too: bool = False) -> str:
    """Return the key of the ship's unfinished voyage, or if no ship is named, of any paused one."""
    own = paused_voyage(scene) or (next(iter(voyages_of(scene)), None) if in_flight_too else None)
    paused = (key for key, each in in_flight(scene).items() if each["ending"] == "paused")
    if key := own or (None if is_named else next(paused, None)):
        if not scene.records.get(VOYAGE, key):
            # As in a players' copy, which says only where the ship is going.
            problem = "cannot be changed, since this campaign does not hold its course"
            hint = ("; ", CommandRef("wait", "next"), " moves the clock on")
            raise CampaignError(f"the trip of {scene.ship['name']} {problem}", hint=hint)
        return key
    if voyages_of(scene):
        hint = ("; ", CommandRef("wait", "next"), " moves the clock on")
        raise CampaignError(f"{scene.ship['name']} is in flight, with nothing to roll", hint=hint)
    destination = scene.ship["remaining"]["destination"] if "remaining" in scene.ship else None
    heads_on = ("; ", CommandRef("jump"), f" heads on to {destination}")
    whose = f" of {scene.ship['name']}" if is_named else ""
    raise CampaignError(f"no trip{whose} is half-finished", hint=heads_on if destination else ())
