"""The log as the story of the travels, with each run of edits or of waits folded into one row."""

from itertools import dropwhile, groupby, islice
from typing import NamedTuple

from navicomp.campaign.events import SHOWN_KINDS, Entry
from navicomp.campaign.trips import up_to_date
from navicomp.web.viewers import Viewer

# A page stops at this many entries, even if they are all edits.
_MOST_ENTRIES = 300
_EDIT, _WAIT = "edit", "wait"


class Row(NamedTuple):
    """One entry, or several that are folded. `folded` is what those are, such as `edit`."""

    entries: list[Entry]
    folded: str = ""


class Story(NamedTuple):
    """Part of the log, newest first. If there is more, it is before the entry numbered `older`."""

    rows: list[Row]
    older: int | None


def story(viewer: Viewer, most_rows: int, before: int | None = None) -> Story:
    """Return so many rows of the log, going back from an entry's number or from the latest."""
    rows: list[Row] = []
    with viewer.caller.open(None) as transaction:
        scene, entries = transaction.scene(), transaction.store.entries()
        earlier = dropwhile(lambda entry: before is not None and entry.number >= before, entries)
        for key, run in groupby(islice(earlier, _MOST_ENTRIES), _run_of):
            if len(rows) == most_rows:
                return Story(rows, rows[-1].entries[-1].number)
            dated = list(up_to_date(run, scene))
            rows.append(Row(dated, key if key == _EDIT or len(dated) > 1 else ""))
        return Story(rows, rows[-1].entries[-1].number if next(earlier, None) else None)


def _run_of(entry: Entry) -> str:
    """Return a key that neighbouring entries share if they are folded together."""
    if entry.kind not in SHOWN_KINDS:
        return _EDIT
    return _WAIT if entry.kind == "time" else str(entry.number)
