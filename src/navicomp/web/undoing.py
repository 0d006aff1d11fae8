"""What a screen's Undo and Redo buttons would act on, and whether the screen offers them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from navicomp.campaign.store import Campaign
from navicomp.core.cache import Recent
from navicomp.core.records import Kind
from navicomp.engine.in_flight import IN_FLIGHT
from navicomp.web.viewers import Viewer

# An import's changes are slow to read, and each key typed in the Atlas's search box asks again.
_kinds_changed = Recent[frozenset[str]](4)


class Target(NamedTuple):
    """A log entry. `extent` says how much of a trip goes with it, if it belongs to one."""

    entry: int
    summary: str
    extent: str

    def words(self, verb: str) -> str:
        return f"{verb} {self.extent}".strip() + f": {self.summary}"


class Undoing(NamedTuple):
    undo: Target | None = None
    redo: Target | None = None


def offered(viewer: Viewer, edits_of: Iterable[Kind[Any]] | None = None) -> Undoing:
    """Return the next undo and redo. Given some kinds of record, only an edit of those counts."""
    if not viewer.campaign:
        return Undoing()
    kinds = None if edits_of is None else {kind.name for kind in edits_of}
    with viewer.caller.open(viewer.game) as transaction:
        store = transaction.store
        return Undoing(*(_target(store, n, kinds) for n in (store.undo_entry, store.redo_entry)))


def _target(store: Campaign, number: int | None, kinds: set[str] | None) -> Target | None:
    if not number or (kinds and kinds.isdisjoint(_edited_by(store, number))):
        return None
    entry = store.entry(number)
    extent = "one step" if entry.kind == "step" else ""
    if entry.kind == "jump":
        extent = "the end of the trip" if _was_under_way(store, number) else "the whole trip"
    return Target(number, entry.summary, extent)


def _edited_by(store: Campaign, number: int) -> frozenset[str]:
    """Return the kinds of record that an entry changed, or none if it is a trip or a wait."""
    if store.entry(number).kind not in ("change", "reveal") or store.voyage_of(number):
        return frozenset()
    return _kinds_changed.get(
        (store.stamp(), number), lambda: frozenset(each.kind for each in store.changes_of(number))
    )


def _was_under_way(store: Campaign, number: int) -> bool:
    """Return whether the trip of a log entry would still be under way without that entry."""
    own = (IN_FLIGHT.name, str(store.voyage_of(number)))
    changes = (each for each in store.all_changes(number) if (each.kind, each.key) == own)
    return next((each.before is not None for each in changes), False)
