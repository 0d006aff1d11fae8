"""Converting a format-1 log, event for event, so that its numbers, undo and redo all stay.

The events that undo and redo can reach form one line of history. Along that line the old records
are kept in today's shapes, the trips under way are laid over them, and each new event holds
whatever that changed. Any other event was undone for good, or folded into its trip's entry.
"""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from navicomp.atlas.places import PLACE
from navicomp.campaign.kinds import house_rules
from navicomp.campaign.migrations.format_1 import profiles
from navicomp.campaign.migrations.format_1.half_finished import HalfFinished, UnderWay
from navicomp.campaign.migrations.format_1.marks import OldSecrets
from navicomp.campaign.migrations.format_1.profiles import OldProfile
from navicomp.campaign.migrations.format_1.serenity_places import with_bundled_facts
from navicomp.campaign.migrations.format_1.wording import trip_without_flags, without_flags
from navicomp.campaign.replay import Event, RecordChange
from navicomp.core.records import Doc, Records
from navicomp.core.stored import load
from navicomp.engine.crew import CLOCK, NAVIGATOR, ONLY, SHIP, Clock
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.in_flight import IN_FLIGHT, LAST_STEP, InFlight, catch_up
from navicomp.engine.scene import Scene

Key = tuple[str, str]

_UNDER_WAY = "under-way"
_DROPPED = (
    "The half-finished trip of {ship} could not be carried over from the earlier navicomp, and "
    "was dropped; the ship is where it was before it"
)


def converted(game: AnyGame, name: str, events: list[Event]) -> list[Event]:
    """Return a format-1 campaign's events in format 2."""
    standing, undone = _reachable(events)
    line, secrets, new_events = _Line(game, name), OldSecrets(game, events), []
    for number, old in enumerate(events, 1):
        event: Event = {**old, "summary": without_flags(old["summary"])}
        if "trip" in old:
            event["trip"] = trip_without_flags(old["trip"])
        secrets.mark(event)
        if number in standing or number in undone:
            line.convert(event, number, is_undone=number in undone)
        else:
            # Nothing can bring its changes back, but the clock's still give it its date.
            event["changes"] = [c for c in old.get("changes", ()) if c["kind"] == CLOCK.name]
        new_events.append(event)
    for ship, event in line.dropped:
        # The log hides steps, and an entry added at the end would leave nothing to redo.
        event["summary"] += ". " + _DROPPED.format(ship=ship)
        if event["kind"] == "step":
            event["kind"] = "change"
    return new_events


def _reachable(events: list[Event]) -> tuple[set[int], set[int]]:
    """Return the numbers of the events that stand, and of those that wait to be redone."""
    starts: list[int] = []
    done: list[int] = []
    undone: list[int] = []
    for number, event in enumerate(events, 1):
        if event["kind"] in ("undo", "redo"):
            source, target = (done, undone) if event["kind"] == "undo" else (undone, done)
            if source:
                target.append(source.pop())
            continue
        del done[max(len(done) - event.get("folds", 0), 0) :]
        done.append(number)
        undone.clear()
        if event["kind"] == "start":
            starts, done = starts + done, []
    return {*starts, *done}, set(undone)


class _Settled:
    """The records without any trip that is under way, as a `Source`."""

    def __init__(self) -> None:
        self._docs: dict[str, dict[str, Doc]] = {}
        self._stamps: dict[str, Hashable] = {}

    def get(self, kind: str, key: str) -> Doc | None:
        return self._docs.get(kind, {}).get(key)

    def all(self, kind: str) -> Mapping[str, Doc]:
        return dict(sorted(self._docs.get(kind, {}).items()))

    def stamp(self, kind: str) -> Hashable:
        return self._stamps.get(kind)

    def set(self, kind: str, key: str, doc: Doc | None) -> None:
        self._stamps[kind] = object()
        if doc is None:
            self._docs.get(kind, {}).pop(key, None)
        else:
            self._docs.setdefault(kind, {})[key] = doc

    def copy(self) -> "_Settled":
        other = _Settled()
        other._docs = {kind: dict(docs) for kind, docs in self._docs.items()}
        other._stamps = dict(self._stamps)
        return other


class _Line:
    """The campaign at one point of its line of history."""

    def __init__(self, game: AnyGame, name: str) -> None:
        self._game, self._name = game, name
        self._settled = _Settled()
        self._old_ships: dict[str, OldProfile] = {}
        self._in_flight: dict[str, InFlight] = {}
        # By ship. None stands for a trip that was dropped.
        self._trips: dict[str, HalfFinished | None] = {}
        self._dropped: dict[str, tuple[str, Event]] = {}
        # The records as the new events have left them, and those that differ from the settled.
        self._written: dict[Key, Doc | None] = {}
        self._overlaid: list[Key] = []

    @property
    def dropped(self) -> list[tuple[str, Event]]:
        """Each ship whose unfinished trip was dropped, by name, and the event that lost it."""
        return list(self._dropped.values())

    def convert(self, event: Event, number: int, *, is_undone: bool) -> None:
        """Replace the changes of the line's next event with those of format 2."""
        changes = event.get("changes", [])
        steps = [change for change in changes if change["kind"] == _UNDER_WAY]
        edits = [change for change in changes if change["kind"] != _UNDER_WAY]
        # A ship's unfinished trip may name places that the same event adds.
        for change in sorted(edits, key=lambda change: change["kind"] == SHIP.name):
            self._settle(change, event, number)
        for step in steps:
            self._follow(step, event, number, is_undone=is_undone)
        records = self._with_trips(event)
        keys = [*((edit["kind"], edit["key"]) for edit in edits), *self._overlaid]
        for ship, trip in self._trips.items():
            if trip and any(step["key"] == ship for step in steps):
                event["voyage"] = trip.number
                trip.add_step(number, _clock(records), self._moved_by_time(records, keys, ship))
            if trip:
                records.put(LAST_STEP, ship, trip.last_step)
        changed, self._overlaid = self._changed(records, keys), list(records.changes)
        self._written |= changed
        event["clock"] = str(_clock(Records(self._settled)))
        event["changes"] = [
            RecordChange(kind=kind, key=key, record=None if doc is None else dict(doc))
            for (kind, key), doc in changed.items()
        ]

    def _settle(self, change: RecordChange, event: Event, number: int) -> None:
        kind, key, record = change["kind"], change["key"], change["record"]
        if kind == SHIP.name:
            self._settle_ship(
                key, None if record is None else load(OldProfile, record), event, number
            )
            return
        if record is not None and kind == NAVIGATOR.name:
            record = profiles.profile(self._game, kind, load(OldProfile, record))
        if record is not None and kind == PLACE.name and self._game.name == "serenity":
            record = dict(with_bundled_facts(key, record))
        if record is not None and kind == CLOCK.name:
            load(Clock, record)
        self._settled.set(kind, key, record)

    def _settle_ship(self, key: str, old: OldProfile | None, event: Event, number: int) -> None:
        was, before = self._old_ships.pop(key, None), self._settled.get(SHIP.name, key) or {}
        if not (old and "arrives" in old):
            self._in_flight = {
                n: each for n, each in self._in_flight.items() if each["ship"] != key
            }
        elif not was or was.get("arrives") != old["arrives"]:
            self._in_flight[str(number)] = profiles.trip_in_flight(key, old, event.get("trip"))
        if old is None:
            self._settled.set(SHIP.name, key, None)
            return
        ship = profiles.profile(self._game, SHIP.name, old)
        if was and was.get("onward") == old.get("onward"):
            # Its places were found when it stopped, and may have been renamed since.
            ship |= {name: before[name] for name in ("remaining", "this_trip") if name in before}
        elif "onward" in old:
            # Format 1 could not have gone on with such a trip either.
            with suppress(Exception):
                ship |= profiles.unfinished_trip(self._scene(Records(self._settled)), old["onward"])
        self._old_ships[key] = old
        self._settled.set(SHIP.name, key, ship)

    def _follow(self, step: RecordChange, event: Event, number: int, *, is_undone: bool) -> None:
        """Follow a change to the record of a ship's half-finished trip."""
        ship = step["key"]
        if step["record"] is None:
            self._trips.pop(ship, None)
            if not is_undone:
                # The trip is over, so nothing was lost.
                self._dropped.pop(ship, None)
            return
        if ship not in self._trips:
            old = self._old_ships.get(ship)
            free_at = Fraction(old.get("arrives", 0) if old else 0)
            then = Records(self._settled.copy())
            self._trips[ship] = HalfFinished(self._game, self._name, number, then, free_at)
        if trip := self._trips[ship]:
            try:
                trip.play_answers(load(UnderWay, step["record"]))
            except Exception:  # Whatever is wrong with one trip, the campaign must open.
                self._drop(ship, event)

    def _with_trips(self, event: Event) -> Records:
        """Return the settled records with every trip that is under way laid over them."""
        records = Records(self._settled)
        clock = _clock(records)
        self._in_flight = {
            key: each for key, each in self._in_flight.items() if Fraction(each["until"]) > clock
        }
        for key, each in self._in_flight.items():
            records.put(IN_FLIGHT, key, each)
        for ship, trip in self._trips.items():
            try:
                if trip:
                    trip.store(records, clock)
            except Exception:
                self._drop(ship, event)
                return self._with_trips(event)
        # With a chart that cannot be built, the ships just stay where format 1 had them.
        with suppress(Exception):
            if records.changes:
                catch_up(self._scene(records))
        return records

    def _drop(self, ship: str, event: Event) -> None:
        self._trips[ship] = None
        old = self._old_ships.get(ship)
        self._dropped.setdefault(ship, (old["name"] if old else ship, event))

    def _changed(self, records: Records, keys: list[Key]) -> dict[Key, Doc | None]:
        docs = {key: records.doc(*key) for key in (*keys, *records.changes)}
        return {key: doc for key, doc in docs.items() if doc != self._written.get(key)}

    def _moved_by_time(
        self, records: Records, keys: list[Key], ship: str
    ) -> list[tuple[str, str, Any]]:
        """Return what a ship's step changed only by moving the clock: that, and other ships."""
        return [
            (kind, key, doc)
            for (kind, key), doc in self._changed(records, keys).items()
            if kind == CLOCK.name
            or (kind == SHIP.name and key != ship)
            or (kind == IN_FLIGHT.name and key in self._in_flight)
        ]

    def _scene(self, records: Records) -> GameScene:
        return Scene(self._game, house_rules(records), records, self._name)


def _clock(records: Records) -> Fraction:
    clock = records.get(CLOCK, ONLY)
    return Fraction(clock["hours"] if clock else 0)
