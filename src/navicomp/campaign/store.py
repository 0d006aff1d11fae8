"""An open campaign: appending events, undo and redo, and the records folded from the events.

Nothing is ever taken out of the log. Each event says which one an undo or a redo would act on
next, and which lay `below` it on that stack, so that neither needs to read the history.
"""

import json
import os
import sqlite3
import zlib
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any, NamedTuple

from navicomp.campaign.events import SHOWN_KINDS, Entry, EventKind, StoredTrip
from navicomp.core.errors import CampaignError
from navicomp.core.records import Doc, Records
from navicomp.engine.crew import CLOCK, ONLY
from navicomp.games import GAMES

Changes = Mapping[tuple[str, str], Doc | None]
# Stands for the whole campaign among the stamps of its kinds.
_ANY_KIND = ""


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


class Campaign:
    """It works inside one transaction on the file, and is the `Source` of its records."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute
        about = self._execute("SELECT name, game FROM campaign").fetchone()
        if not about or about[1] not in GAMES:
            raise sqlite3.DatabaseError("it names no game that this navicomp knows")
        self.name: str = about[0]
        self.game: str = about[1]
        self._stamps = dict(self._execute("SELECT kind, stamp FROM stamps"))
        self._docs: dict[tuple[str, str], Doc | None] = {}

    def get(self, kind: str, key: str) -> Doc | None:
        if (kind, key) not in self._docs:
            query = "SELECT doc FROM records WHERE kind = ? AND key = ?"
            row = self._execute(query, (kind, key)).fetchone() if kind in self._stamps else None
            self._docs[kind, key] = _loads(row[0]) if row else None
        return self._docs[kind, key]

    def all(self, kind: str) -> Mapping[str, Doc]:
        query = "SELECT key, doc FROM records WHERE kind = ? ORDER BY key"
        return {key: _loads(doc) for key, doc in self._execute(query, (kind,))}

    def stamp(self, kind: str = _ANY_KIND) -> Hashable:
        stamp: str | None = self._stamps.get(kind)
        return stamp

    def records(self) -> Records:
        return Records(self)

    @property
    def latest(self) -> int:
        return self._head().number

    def next_undo(self) -> str | None:
        top = self._head().undo_top
        return self._link(top).summary if top else None

    def next_redo(self) -> str | None:
        top = self._head().redo_top
        return self._link(self._link(top).target).summary if top else None

    def latest_steps(self, voyage: int) -> int:
        """Return how many of the latest events, with no other between, are one voyage's steps."""
        steps, top = 0, self._head().undo_top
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
        below = self._head().undo_top
        for _ in range(folds):
            below = self._link(below).below
        self._apply({(change.kind, change.key): change.after for change in listed})
        undo_top = None if kind == "start" else self.latest + 1
        link = _Link(0, kind, summary, None, below, undo_top, None, folds, voyage)
        self._insert(link, recorded, clock, trip, listed, marks)

    def changes_of(self, number: int) -> list[Change]:
        """Return an event's own changes, without those of the events that it folds."""
        return _unpacked(self._row("SELECT changes FROM events WHERE number = ?", number)[0])

    def undo(self, recorded: str | None = None) -> str:
        head = self._head()
        if not head.undo_top:
            raise CampaignError("there is nothing to undo")
        undone = self._link(head.undo_top)
        self._apply({(c.kind, c.key): c.before for c in reversed(self._all_changes(undone))})
        links = (undone.number, head.redo_top, undone.below, head.number + 1)
        return self._insert(_Link(0, "undo", f"Undid: {undone.summary}", *links, 0, None), recorded)

    def redo(self, recorded: str | None = None) -> str:
        if not (top := self._head().redo_top):
            raise CampaignError("there is nothing to redo")
        undo = self._link(top)
        redone = self._link(undo.target)
        self._apply({(c.kind, c.key): c.after for c in self._all_changes(redone)})
        links = (redone.number, None, redone.number, undo.below)
        return self._insert(_Link(0, "redo", f"Redid: {redone.summary}", *links, 0, None), recorded)

    def entries(self, *, undone_too: bool = False) -> Iterator[Entry]:
        """Yield the history as it stands, or every event there has been, newest first."""
        query = "SELECT kind, below, voyage FROM events WHERE number = ?"
        number = self.latest if undone_too else self._head().undo_top
        later_voyages = set()
        while number:
            kind, below, voyage = self._row(query, number)
            # A trip that was taken up again after it ended is told only as it last went.
            is_outdated = kind == "step" or (kind == "jump" and voyage in later_voyages)
            if voyage:
                later_voyages.add(voyage)
            if kind != "start" and (undone_too or not is_outdated):
                yield self.entry(number)
            number = number - 1 if undone_too else below

    def entry(self, number: int) -> Entry:
        query = "SELECT kind, summary, clock, recorded, trip FROM events WHERE number = ?"
        kind, summary, clock, recorded, trip = self._row(query, number)
        return Entry(
            number=number,
            kind=kind,
            summary=summary,
            clock_hours=Fraction(clock),
            recorded=recorded,
            trip=_loads(trip) if trip else None,
        )

    def marked_entries(self) -> Iterator[tuple[int, EventKind, Fraction, list[str]]]:
        """Yield the number, kind, time and marks of each standing entry that has marks.

        These events are linked to each other, so the rest of the log is never read.
        """
        query = """
            WITH RECURSIVE marked(number) AS (
                VALUES (?) UNION SELECT marked_below FROM events JOIN marked USING (number)
            )
            SELECT number, kind, clock, marks, voyage FROM marked JOIN events USING (number)
            ORDER BY number DESC
        """
        later_voyages = set()
        top = self._marked_from(self._head().undo_top)
        for number, kind, clock, marks, voyage in self._execute(query, (top,)).fetchall():
            if kind in SHOWN_KINDS and voyage not in later_voyages:
                yield number, kind, Fraction(clock), _loads(marks)
            if voyage:
                later_voyages.add(voyage)

    def _marked_from(self, number: int | None) -> int | None:
        """Return the first event with marks, going down the history from this one."""
        if not number:
            return None
        marks, below = self._row("SELECT marks, marked_below FROM events WHERE number = ?", number)
        found: int | None = below if marks is None else number
        return found

    def events(self) -> Iterator[dict[str, Any]]:
        """Yield what `append`, `undo` and `redo` need to make each event again, oldest first."""
        columns = "kind, summary, recorded, clock, folds, voyage, marks, trip, changes"
        rows = self._execute(f"SELECT {columns} FROM events ORDER BY number")
        for kind, summary, recorded, clock, folds, voyage, marks, trip, changes in rows:
            event = {"kind": kind, "summary": summary, "recorded": recorded}
            if marks is not None:
                event["marks"] = _loads(marks)
            extras = {
                "clock": None if kind in ("undo", "redo") else clock,
                "folds": folds,
                "voyage": voyage,
                "trip": trip and _loads(trip),
                "changes": [
                    {"kind": change.kind, "key": change.key, "record": change.after}
                    for change in _unpacked(changes)
                ],
            }
            yield event | {name: value for name, value in extras.items() if value}

    def _head(self) -> _Link:
        query = f"SELECT {', '.join(_Link._fields)} FROM events ORDER BY number DESC LIMIT 1"
        row = self._execute(query).fetchone()
        return _Link(*row) if row else _Link(0, "start", "", None, None, None, None, 0, None)

    def _link(self, number: int | None) -> _Link:
        return _Link(
            *self._row(f"SELECT {', '.join(_Link._fields)} FROM events WHERE number = ?", number)
        )

    def _all_changes(self, event: _Link) -> list[Change]:
        """Return the changes of an event and of all that it folds, oldest first."""
        folded, top = [], self._link(event.number - 1).undo_top if event.folds else None
        for _ in range(event.folds):
            folded.append(link := self._link(top))
            top = link.below
        earlier = [change for link in reversed(folded) for change in self._all_changes(link)]
        return earlier + self.changes_of(event.number)

    def _row(self, query: str, number: int | None) -> Any:
        if (row := self._execute(query, (number,)).fetchone()) is None:
            raise sqlite3.DatabaseError("an event is missing from its log")
        return row

    def _apply(self, changes: Changes) -> None:
        for (kind, key), doc in changes.items():
            self._docs[kind, key] = doc
            if doc is None:
                self._execute("DELETE FROM records WHERE kind = ? AND key = ?", (kind, key))
            else:
                self._execute("REPLACE INTO records VALUES (?, ?, ?)", (kind, key, _dumps(doc)))
        for kind in {_ANY_KIND, *(kind for kind, _ in changes)}:
            self._stamps[kind] = os.urandom(12).hex()
            self._execute("REPLACE INTO stamps VALUES (?, ?)", (kind, self._stamps[kind]))

    def _insert(
        self,
        link: _Link,
        recorded: str | None,
        clock: Fraction | str | None = None,
        trip: StoredTrip | None = None,
        changes: Sequence[Change] = (),
        marks: Iterable[str] | None = None,
    ) -> str:
        if clock is None:
            clock = (self.get(CLOCK.name, ONLY) or {"hours": "0"})["hours"]
        row = link._asdict() | {
            "number": None,
            "clock": str(clock),
            "recorded": recorded or datetime.now(UTC).isoformat(timespec="seconds"),
            "trip": trip and _dumps(trip),
            "marks": None if marks is None else _dumps(sorted(marks)),
            "marked_below": None if link.target else self._marked_from(link.below),
            # A record before and after is mostly the same text twice.
            "changes": zlib.compress(_dumps(changes).encode(), 1),
        }
        slots = ", ".join("?" * len(row))
        self._execute(f"INSERT INTO events ({', '.join(row)}) VALUES ({slots})", [*row.values()])
        return link.summary


def _unpacked(changes: bytes) -> list[Change]:
    try:
        return [Change(*change) for change in _loads(zlib.decompress(changes).decode())]
    except (TypeError, ValueError, zlib.error):
        raise sqlite3.DatabaseError("an event in it cannot be read") from None


def _dumps(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _loads(text: str) -> Any:
    try:
        return json.loads(text)
    except (TypeError, ValueError):
        raise sqlite3.DatabaseError("a record in it cannot be read") from None
