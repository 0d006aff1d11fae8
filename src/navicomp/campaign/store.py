"""An open campaign: appending events, undo and redo, and the records folded from the events.

Nothing is ever taken out of the log. Each event says which one an undo or a redo would act on
next, and which lay `below` it on that stack, so that neither needs to read the history.

Each event has a checksum, and so has each kind of record, so damage is found where it is read.
"""

import json
import os
import sqlite3
import zlib
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any, NamedTuple, cast

from navicomp.campaign.events import SHOWN_KINDS, Entry, EventKind, StoredTrip
from navicomp.campaign.file import State, name_and_game
from navicomp.core.cache import Recent
from navicomp.core.errors import CampaignError
from navicomp.core.records import Doc, Records
from navicomp.engine.crew import CLOCK, ONLY
from navicomp.engine.in_flight import CALLED_OFF

Changes = Mapping[tuple[str, str], Doc | None]
# Stands for the whole campaign among the stamps of its kinds.
_ANY_KIND = ""
_EVENTS_AT_A_TIME = 200


class Change(NamedTuple):
    """One record, before and after an event. None is no record."""

    kind: str
    key: str
    before: Doc | None
    after: Doc | None


class _Link(NamedTuple):
    number: int
    kind: EventKind
    summary: str
    target: int | None
    below: int | None
    undo_top: int | None
    redo_top: int | None
    folds: int
    voyage: int | None
    # Its marks as JSON, and the nearest event below it that has any.
    marks: str | None = None
    marked_below: int | None = None


_BEFORE_ANY_EVENT = _Link(0, "start", "", None, None, None, None, 0, None)
# An event's `changes` are left out, since they can be large and zlib gives them a checksum.
_COLUMNS = ", ".join([*_Link._fields, "clock", "recorded", "trip", "checksum"])
# Records as JSON, by kind and then by key.
_Texts = dict[str, dict[str, str]]
# Each write adds one, so this has room for a few campaigns that are being used in turn.
_recent_texts = Recent[_Texts](8)


class _Event(NamedTuple):
    link: _Link
    clock: str
    recorded: str
    trip: str | None

    def entry(self) -> Entry:
        return Entry(
            number=self.link.number,
            kind=self.link.kind,
            summary=self.link.summary,
            clock_hours=Fraction(self.clock),
            recorded=self.recorded,
            trip=json.loads(self.trip) if self.trip else None,
        )


class Campaign:
    """The `Source` of a campaign's records, and its log.

    It reads the records and the log's latest event at once, inside a transaction. After that
    it needs the transaction only to write. Given the file's `state`, it reuses the records
    that were last read from the file in that state.
    """

    def __init__(
        self, connection: sqlite3.Connection, name: str | None = None, state: State | None = None
    ) -> None:
        self._execute = connection.execute
        stored_name, self.game = name_and_game(connection)
        self.name = name or stored_name
        stamps = self._execute("SELECT kind, stamp, checksum FROM stamps").fetchall()
        self._stamps = {kind: stamp for kind, stamp, _ in stamps}
        self._checksums = {kind: checksum for kind, _, checksum in stamps}
        if state:
            texts = _recent_texts.get((state, self.stamp()), self._read_records)
        else:
            texts = self._read_records()
        self._texts = {kind: dict(by_key) for kind, by_key in texts.items()}
        self._docs: dict[tuple[str, str], Doc | None] = {}
        last = self._execute("SELECT max(number) FROM events").fetchone()[0]
        self._head = self._link(last) if last else _BEFORE_ANY_EVENT

    def remember_as(self, state: State) -> None:
        """Let the next opening reuse these records, now that the file in this state holds them."""
        _recent_texts.get((state, self.stamp()), lambda: self._texts)

    def get(self, kind: str, key: str) -> Doc | None:
        if (kind, key) not in self._docs:
            text = self._texts.get(kind, {}).get(key)
            self._docs[kind, key] = json.loads(text) if text else None
        return self._docs[kind, key]

    def all(self, kind: str) -> Mapping[str, Doc]:
        docs = {key: self.get(kind, key) for key in sorted(self._texts.get(kind, ()))}
        return cast("Mapping[str, Doc]", docs)

    def would_change(self, changes: Changes) -> bool:
        """Return whether any of these records differs from the one that is stored."""
        return any(json.loads(_dumps(doc)) != self.get(*key) for key, doc in changes.items())

    def stamp(self, kind: str = _ANY_KIND) -> Hashable:
        stamp: str | None = self._stamps.get(kind)
        return stamp

    def records(self) -> Records:
        return Records(self)

    @property
    def latest(self) -> int:
        return self._head.number

    @property
    def undo_entry(self) -> int | None:
        """The number of the entry that an undo would take back."""
        return self._head.undo_top

    @property
    def redo_entry(self) -> int | None:
        """The number of the entry that a redo would bring back."""
        return self._link(top).target if (top := self._head.redo_top) else None

    def next_undo(self) -> str | None:
        return self._link(self.undo_entry).summary if self.undo_entry else None

    def next_redo(self) -> str | None:
        return self._link(self.redo_entry).summary if self.redo_entry else None

    def latest_steps(self, voyage: int) -> int:
        """Return how many of the latest events, with no other between, are one voyage's steps."""
        steps, top = 0, self._head.undo_top
        while top and (link := self._link(top)).kind == "step" and link.voyage == voyage:
            steps, top = steps + 1, link.below
        return steps

    def append(
        self,
        kind: EventKind,
        summary: str,
        changes: Changes,
        *,
        trip: StoredTrip | None = None,
        voyage: int | None = None,
        marks: Iterable[str] | None = None,
        folds: int = 0,
        clock: Fraction | str | None = None,
        recorded: str | None = None,
    ) -> None:
        """Record an event, which `folds` so many of the latest into itself, to be undone as one.

        It is dated at the campaign's clock, unless it has a `clock` of its own. `marks` stand for
        all that it tells of that could be secret. With None, it is never for the players.
        """
        listed = [Change(*key, self.get(*key), doc) for key, doc in changes.items()]
        listed = [change for change in listed if (change.before, change.after) != (None, None)]
        below = self._head.undo_top
        for _ in range(folds):
            below = self._link(below).below
        self._apply({(change.kind, change.key): change.after for change in listed})
        undo_top = None if kind == "start" else self.latest + 1
        marked = (None if marks is None else _dumps(sorted(marks)), self._marked_from(below))
        link = _Link(0, kind, summary, None, below, undo_top, None, folds, voyage, *marked)
        self._insert(link, recorded, clock, trip, listed)

    def changes_of(self, number: int) -> list[Change]:
        """Return an event's own changes, without those of the events that it folds."""
        return _unpacked(self._row("SELECT changes FROM events WHERE number = ?", number)[0])

    def all_changes(self, number: int) -> list[Change]:
        """Return the changes of an event and of all that it folds, oldest first."""
        folds = self._link(number).folds
        folded, top = [], self._link(number - 1).undo_top if folds else None
        for _ in range(folds):
            folded.append(link := self._link(top))
            top = link.below
        earlier = [change for link in reversed(folded) for change in self.all_changes(link.number)]
        return earlier + self.changes_of(number)

    def undo(self, recorded: str | None = None) -> str:
        head = self._head
        if not head.undo_top:
            raise CampaignError("there is nothing to undo")
        undone = self._link(head.undo_top)
        self._apply({(c.kind, c.key): c.before for c in reversed(self.all_changes(undone.number))})
        links = (undone.number, head.redo_top, undone.below, head.number + 1)
        return self._insert(_Link(0, "undo", f"Undid: {undone.summary}", *links, 0, None), recorded)

    def redo(self, recorded: str | None = None) -> str:
        if not (top := self._head.redo_top):
            raise CampaignError("there is nothing to redo")
        undo = self._link(top)
        redone = self._link(undo.target)
        self._apply({(c.kind, c.key): c.after for c in self.all_changes(redone.number)})
        links = (redone.number, None, redone.number, undo.below)
        return self._insert(_Link(0, "redo", f"Redid: {redone.summary}", *links, 0, None), recorded)

    def entries(self, *, undone_too: bool = False) -> Iterator[Entry]:
        """Yield the history as it stands, or every event there has been, newest first."""
        number = self.latest if undone_too else self._head.undo_top
        later_voyages = self._called_off()
        while number:
            event = self._event(number)
            kind, voyage = event.link.kind, event.link.voyage
            # A trip that was taken up again after it ended is told only as it last went.
            is_outdated = kind == "step" or (kind == "jump" and voyage in later_voyages)
            if voyage:
                later_voyages.add(voyage)
            if kind != "start" and (undone_too or not is_outdated):
                yield event.entry()
            number = number - 1 if undone_too else event.link.below

    def entry(self, number: int) -> Entry:
        return self._event(number).entry()

    def voyage_of(self, number: int) -> int | None:
        """Return the number of the voyage that an event belongs to."""
        return self._link(number).voyage

    def marked_entries(self) -> Iterator[tuple[int, EventKind, Fraction, list[str]]]:
        """Yield the number, kind, time and marks of each standing entry that has marks.

        These events are linked to each other, so the rest of the log is never read.
        """
        number, later_voyages = self._marked_from(self._head.undo_top), self._called_off()
        while number:
            link, clock, _, _ = self._event(number)
            if link.kind in SHOWN_KINDS and link.voyage not in later_voyages:
                yield number, link.kind, Fraction(clock), json.loads(link.marks or "[]")
            if link.voyage:
                later_voyages.add(link.voyage)
            number = link.marked_below

    def _called_off(self) -> set[int]:
        return {int(key) for key in self._texts.get(CALLED_OFF.name, ()) if key.isdecimal()}

    def events(self) -> Iterator[dict[str, Any]]:
        """Yield what `append`, `undo` and `redo` need to make each event again, oldest first."""
        for (link, clock, recorded, trip), changes in self._whole_log():
            event = {"kind": link.kind, "summary": link.summary, "recorded": recorded}
            marks = {} if link.marks is None else {"marks": json.loads(link.marks)}
            extras = {
                "clock": None if link.kind in ("undo", "redo") else clock,
                "folds": link.folds,
                "voyage": link.voyage,
                "trip": trip and json.loads(trip),
                "changes": [
                    {"kind": change.kind, "key": change.key, "record": change.after}
                    for change in _unpacked(changes)
                ],
            }
            yield event | marks | {name: value for name, value in extras.items() if value}

    def check_log(self) -> None:
        """Raise an error if any event is missing or damaged."""
        for _, changes in self._whole_log():
            _decompressed(changes)

    def _whole_log(self) -> Iterator[tuple[_Event, bytes]]:
        """Yield each event with its packed changes, oldest first."""
        query = f"SELECT {_COLUMNS}, changes FROM events WHERE number BETWEEN ? AND ? ORDER BY 1"
        for first in range(1, self.latest + 1, _EVENTS_AT_A_TIME):
            last = min(first + _EVENTS_AT_A_TIME - 1, self.latest)
            # An unfinished query would hold a lock while the caller works.
            rows = self._execute(query, (first, last)).fetchall()
            if len(rows) != last - first + 1:
                raise sqlite3.DatabaseError("an event is missing from its log")
            for *row, changes in rows:
                yield _checked_event(row), changes

    def _read_records(self) -> _Texts:
        texts: _Texts = {}
        checksums = dict.fromkeys(self._checksums, 0)
        for kind, key, text in self._execute("SELECT kind, key, doc FROM records").fetchall():
            texts.setdefault(kind, {})[key] = text
            checksums[kind] = checksums.get(kind, 0) ^ _record_checksum(key, text)
        if checksums != self._checksums:
            raise sqlite3.DatabaseError("a record in it cannot be read")
        return texts

    def _event(self, number: int | None) -> _Event:
        return _checked_event(self._row(f"SELECT {_COLUMNS} FROM events WHERE number = ?", number))

    def _link(self, number: int | None) -> _Link:
        return self._event(number).link

    def _marked_from(self, number: int | None) -> int | None:
        """Return the first event with marks, going down the history from this one."""
        link = self._link(number) if number else _BEFORE_ANY_EVENT
        return link.marked_below if link.marks is None else number

    def _row(self, query: str, number: int | None) -> Any:
        if (row := self._execute(query, (number,)).fetchone()) is None:
            raise sqlite3.DatabaseError("an event is missing from its log")
        return row

    def _apply(self, changes: Changes) -> None:
        for (kind, key), doc in changes.items():
            self._docs[kind, key] = doc
            texts, checksum = self._texts.setdefault(kind, {}), self._checksums.get(kind, 0)
            if key in texts:
                checksum ^= _record_checksum(key, texts.pop(key))
            if doc is None:
                self._execute("DELETE FROM records WHERE kind = ? AND key = ?", (kind, key))
            else:
                texts[key] = _dumps(doc)
                checksum ^= _record_checksum(key, texts[key])
                self._execute("REPLACE INTO records VALUES (?, ?, ?)", (kind, key, texts[key]))
            self._checksums[kind] = checksum
        for kind in {_ANY_KIND, *(kind for kind, _ in changes)}:
            self._stamps[kind] = os.urandom(12).hex()
            row = (kind, self._stamps[kind], self._checksums.get(kind, 0))
            self._execute("REPLACE INTO stamps VALUES (?, ?, ?)", row)

    def _insert(
        self,
        link: _Link,
        recorded: str | None,
        clock: Fraction | str | None = None,
        trip: StoredTrip | None = None,
        changes: Sequence[Change] = (),
    ) -> str:
        if clock is None:
            clock = (self.get(CLOCK.name, ONLY) or {"hours": "0"})["hours"]
        link = link._replace(number=self.latest + 1)
        recorded = recorded or datetime.now(UTC).isoformat(timespec="seconds")
        values = [*link, str(clock), recorded, _dumps(trip) if trip else None]
        # A record before and after is mostly the same text twice.
        row = [*values, _event_checksum(values), zlib.compress(_dumps(changes).encode(), 1)]
        slots = ", ".join("?" for _ in row)
        self._execute(f"INSERT INTO events ({_COLUMNS}, changes) VALUES ({slots})", row)
        self._head = link
        return link.summary


def _record_checksum(key: str, text: str) -> int:
    return zlib.crc32(f"{key}\n{text}".encode(errors="replace"))


def _event_checksum(values: Sequence[object]) -> int:
    return zlib.crc32("\n".join(map(str, values)).encode(errors="replace"))


def _checked_event(row: Sequence[Any]) -> _Event:
    *link, clock, recorded, trip, checksum = row
    if _event_checksum(row[:-1]) != checksum:
        raise sqlite3.DatabaseError("an event in it cannot be read")
    return _Event(_Link(*link), clock, recorded, trip)


def _decompressed(changes: bytes) -> bytes:
    try:
        return zlib.decompress(changes)
    except (TypeError, zlib.error):
        raise sqlite3.DatabaseError("an event in it cannot be read") from None


def _unpacked(changes: bytes) -> list[Change]:
    return [Change(*change) for change in json.loads(_decompressed(changes))]


def _dumps(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
