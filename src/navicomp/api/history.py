"""The log, undo and redo, and the passing of time."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Annotated

from navicomp.api.as_seen import ENTRY, refuse_unless_seen
from navicomp.api.caller import Transaction
from navicomp.campaign.events import Logged
from navicomp.campaign.trips import up_to_date
from navicomp.core.errors import BadInput
from navicomp.core.fields import TIME_TEXT, choice, many, whole
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.core.numbers import count
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Document, Notice
from navicomp.engine.command import command
from navicomp.engine.scene import AnyScene, Scene

_USUAL_ENTRIES = 500
Words = Annotated[tuple[str, ...], many(TIME_TEXT, 12)]


class Log(Request):
    words = ("entry",)

    entry: Annotated[int | None, whole(1, 10**9)] = option(None, "tell this entry in full")
    last: Annotated[int | None, whole(1, 10**9)] = option(None, "how many of the latest entries")
    all: bool = option(False, "every event: what was undone, each undo, and each step of a trip")


class ExportLog(Request):
    format: Annotated[str, choice("markdown", "html", "csv", also={"md": "markdown"})] = option(
        "markdown", "markdown, html for printing, or csv"
    )
    last: Annotated[int | None, whole(1, 10**9)] = option(
        None, "only so many of the latest entries"
    )
    working: bool = option(False, "give the reason for each number too")


class WhichEntry(Request):
    seen: Annotated[int | None, ENTRY] = option(
        None, "only if it would act on the log entry with this number"
    )


class SetDate(Request):
    words = ("date",)

    date: Words = option(REQUIRED, "the date on which the campaign began")


@dataclass(kw_only=True)
class Standing(Notice):
    """Where and when a change has left the usual ship."""

    position: str | None
    clock_hours: Fraction


@command("log", for_players=True)
def log(transaction: Transaction, request: Log) -> Logged:
    """List what has happened."""
    if request.entry:
        return _one_entry(transaction, request.entry)
    logged = _latest(transaction, request.last or _USUAL_ENTRIES, undone_too=request.all)
    logged.listed = request.last or logged.listed
    if len(logged.entries) > logged.listed or len(logged.entries) == request.last:
        logged.notes.append(
            Message("These are the latest.", hint=[" ", OptionRef("last"), " shows more."])
        )
    if any(entry.trip for entry in logged.entries):
        logged.notes.append(Message(hint=[CommandRef("log", "NUMBER"), " tells a trip in full."]))
    return logged


@command("log export", for_players=True)
def export_log(transaction: Transaction, request: ExportLog) -> Document:
    """Write the log up as Markdown, HTML or CSV."""
    from navicomp.api.log_export import exported

    logged = _latest(transaction, request.last)
    return exported(transaction, logged, request.format, last=request.last, working=request.working)


@command("date", writes=True)
def set_date(transaction: Transaction, request: SetDate) -> Notice:
    """Set the date on which the campaign began."""
    scene = transaction.scene()
    scene.set_first_date(" ".join(request.date))
    transaction.record_edit(f"Set the campaign's first date to {scene.date('0')}")
    return Notice(f"The campaign began on {scene.date('0')}", [("Now", scene.date(scene.clock))])


@command("undo", writes=True)
def undo(transaction: Transaction, request: WhichEntry) -> Standing:
    """Take back the last change."""
    refuse_unless_seen(request.seen, transaction.store.undo_entry, "nothing was undone")
    return standing(transaction, transaction.store.undo())


@command("redo", writes=True)
def redo(transaction: Transaction, request: WhichEntry) -> Standing:
    """Bring back what was undone."""
    refuse_unless_seen(request.seen, transaction.store.redo_entry, "nothing was redone")
    return standing(transaction, transaction.store.redo())


def standing(transaction: Transaction, headline: str) -> Standing:
    """Return where and when the usual ship now is, under a headline."""
    # It reads no chart, and does without faulty house rules, so that either can still be undone.
    game, records = transaction.game, transaction.store.records()
    try:
        scene: AnyScene = Scene(game, transaction.house_with(records), records)
    except BadInput:
        scene = Scene(game, {}, records)
    position = scene.ship["position"]["name"] if "position" in scene.ship else None
    return Standing(headline, date_and_place(scene), position=position, clock_hours=scene.clock)


def date_and_place(scene: AnyScene) -> list[tuple[str, str]]:
    """Return the campaign's date and where the scene's ship is, as facts."""
    place = scene.ship.get("position")
    return [("Date", scene.date(scene.clock)), *([("Ship at", place["name"])] if place else [])]


def _latest(transaction: Transaction, most: int | None, *, undone_too: bool = False) -> Logged:
    assert transaction.view
    newest = islice(transaction.view.entries(undone_too=undone_too), most)
    entries = list(up_to_date(newest, transaction.scene()))[::-1]
    headline = count(len(entries), "entry", "entries")
    return Logged(
        headline=f"The last {headline}" if len(entries) == most else headline, entries=entries
    )


def _one_entry(transaction: Transaction, number: int) -> Logged:
    assert transaction.view
    entry = next((e for e in transaction.view.entries(undone_too=True) if e.number <= number), None)
    if not entry or entry.number != number:
        raise BadInput(f"the log has no entry {number}")
    entries = list(up_to_date([entry], transaction.scene()))
    return Logged(headline=f"Entry {number}", entries=entries, in_full=True)
