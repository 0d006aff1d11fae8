"""An open campaign: appending events, undo and redo, and the records folded from the events.

Nothing is ever taken out of the log. Each event says which one an undo or a redo would act on
next, and which lay `below` it on that stack, so that neither needs to read the history.
"""

import json
import os
import sqlite3
from collections.abc import Hashable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any, NamedTuple

from navicomp.campaign.events import Entry, EventKind, StoredTrip
from navicomp.core.errors import CampaignError
from navicomp.core.records import Doc, Records
from navicomp.engine.crew import CLOCK, ONLY
from navicomp.games import GAMES

Changes = Mapping[tuple[str, str], Doc | None]
# Stands for the whole campaign among the stamps of its kinds.
_ANY_KIND = ""


class _Link(NamedTuple):
    number: int
    kind: EventKind
    summary: str
    target: int | None
    below: int | None
    undo_top: int | None
    redo_top: int | None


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

    def records_after(self, number: int) -> Records:
        """The records as they stood just after an event."""
        past = Records(self)
        query = "SELECT number, kind, target FROM events WHERE number > ? ORDER BY number DESC"
        for later, kind, target in self._execute(query, (number,)).fetchall():
            for record_kind, key, before, after in self._changes(target or later):
                past.set(record_kind, key, after if kind == "undo" else before)
        return past

    @property
    def latest(self) -> int:
        return self._head().number

    def next_undo(self) -> str | None:
        top = self._head().undo_top
        return self._link(top).summary if top else None

    def next_redo(self) -> str | None:
        top = self._head().redo_top
        return self._link(self._link(top).target).summary if top else None

    def steps_since(self, number: int, key: str) -> int:
        """How many of the latest changes, unbroken and after this event, are one ship's steps."""
        steps, top = 0, self._head().undo_top
        while top and top > number and (link := self._link(top)).kind == "step":
            if any(change[1] != key for change in self._changes(top)):
                break
            steps, top = steps + 1, link.below
        return steps

    def append(
        self,
        kind: EventKind,
        summary: str,
        changes: Changes,
        *,
        trip: StoredTrip | None = None,
        folds: int = 0,
        recorded: str | None = None,
    ) -> None:
        """Record a change. It `folds` so many of the latest into itself, to be undone as one."""
        before = {key: self.get(*key) for key in changes}
        below = self._head().undo_top
        for _ in range(folds):
            folded = self._link(below)
            before |= {(each, key): was for each, key, was, _ in self._changes(folded.number)}
            below = folded.below
        after = {key: changes[key] if key in changes else self.get(*key) for key in before}
        listed = [[*key, before[key], after[key]] for key in before if key in changes or folds]
        self._apply(after)
        undo_top = None if kind == "start" else self.latest + 1
        self._insert(kind, summary, recorded, (None, below, undo_top, None), folds, trip, listed)

    def undo(self, recorded: str | None = None) -> str:
        head = self._head()
        if not head.undo_top:
            raise CampaignError("there is nothing to undo")
        undone = self._link(head.undo_top)
        self._apply({(kind, key): was for kind, key, was, _ in self._changes(undone.number)})
        links = (undone.number, head.redo_top, undone.below, head.number + 1)
        return self._insert("undo", f"Undid: {undone.summary}", recorded, links)

    def redo(self, recorded: str | None = None) -> str:
        if not (top := self._head().redo_top):
            raise CampaignError("there is nothing to redo")
        undo = self._link(top)
        redone = self._link(undo.target)
        self._apply({(kind, key): now for kind, key, _, now in self._changes(redone.number)})
        links = (redone.number, None, redone.number, undo.below)
        return self._insert("redo", f"Redid: {redone.summary}", recorded, links)

    def entries(self, *, undone_too: bool = False) -> Iterator[Entry]:
        """Newest first: the history as it stands, or every event there has been."""
        query = "SELECT kind, summary, clock, recorded, trip, below FROM events WHERE number = ?"
        number = self.latest if undone_too else self._head().undo_top
        while number:
            kind, summary, clock, recorded, trip, below = self._row(query, number)
            if kind != "start" and (undone_too or kind != "step"):
                yield Entry(
                    number=number,
                    kind=kind,
                    summary=summary,
                    clock_hours=Fraction(clock),
                    recorded=recorded,
                    trip=_loads(trip) if trip else None,
                )
            number = number - 1 if undone_too else below

    def events(self) -> Iterator[dict[str, Any]]:
        """Oldest first, with just what `append`, `undo` and `redo` need to make them again."""
        query = "SELECT kind, summary, recorded, folds, trip, changes FROM events ORDER BY number"
        for kind, summary, recorded, folds, trip, changes in self._execute(query):
            event = {"kind": kind, "summary": summary, "recorded": recorded}
            listed = [{"kind": k, "key": key, "record": now} for k, key, _, now in _loads(changes)]
            extras = {"folds": folds, "trip": trip and _loads(trip), "changes": listed}
            yield event | {name: value for name, value in extras.items() if value}

    def _head(self) -> _Link:
        query = f"SELECT {', '.join(_Link._fields)} FROM events ORDER BY number DESC LIMIT 1"
        row = self._execute(query).fetchone()
        return _Link(*row) if row else _Link(0, "start", "", None, None, None, None)

    def _link(self, number: int | None) -> _Link:
        return _Link(
            *self._row(f"SELECT {', '.join(_Link._fields)} FROM events WHERE number = ?", number)
        )

    def _changes(self, number: int) -> list[Any]:
        changes: list[Any] = _loads(
            self._row("SELECT changes FROM events WHERE number = ?", number)[0]
        )
        return changes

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
        kind: EventKind,
        summary: str,
        recorded: str | None,
        links: Sequence[int | None],
        folds: int = 0,
        trip: StoredTrip | None = None,
        changes: Sequence[Any] = (),
    ) -> str:
        clock = self.get(CLOCK.name, ONLY) or {"hours": "0"}
        recorded = recorded or datetime.now(UTC).isoformat(timespec="seconds")
        self._execute(
            "INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                kind,
                summary,
                clock["hours"],
                recorded,
                *links,
                folds,
                trip and _dumps(trip),
                _dumps(changes),
            ),
        )
        return summary


def _dumps(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _loads(text: str) -> Any:
    try:
        return json.loads(text)
    except (TypeError, ValueError):
        raise sqlite3.DatabaseError("a record in it cannot be read") from None
