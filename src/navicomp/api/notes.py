"""The GM's notes, which can be kept secret and revealed."""

from dataclasses import dataclass
from typing import Annotated

from navicomp.api.caller import Transaction
from navicomp.campaign.events import NOTE, Note
from navicomp.campaign.held_back import note_secret
from navicomp.core.errors import BadInput, CampaignError, quoted
from navicomp.core.fields import text, whole
from navicomp.core.messages import CommandRef
from navicomp.core.names import marked_secret
from navicomp.core.numbers import count
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table
from navicomp.engine.command import command
from navicomp.engine.commands.dropped import dropped
from navicomp.engine.secrets import why_held_back

LONGEST_NOTE = 10_000
_NOTE_TEXT = text(LONGEST_NOTE, lines=True)


class AddNote(Request):
    words = ("text",)

    text: Annotated[str, _NOTE_TEXT] = option(REQUIRED, "the note, in quotes")
    secret: bool = option(False, "keep it from the players", common=True)


class WhichNote(Request):
    words = ("number",)

    number: Annotated[int, whole(1, 10**9)] = option(REQUIRED, "the note's number")
    seen: Annotated[str | None, _NOTE_TEXT] = option(None, "only if this is still its text")


@dataclass
class Numbered:
    number: int
    text: str
    secret: bool
    # The secret that it names, if that alone keeps it from the players.
    held_back_for: str | None = None


@dataclass(kw_only=True)
class NoteList(Notice):
    entries: list[Numbered]


@command("note add", writes=True)
def add(transaction: Transaction, request: AddNote) -> Notice:
    """Add a note."""
    number = put_note(transaction, Note(text=request.text, secret=request.secret))
    what = f"secret note {number}" if request.secret else f"note {number}"
    added = Notice(f"Added {what}", notes=transaction.newly_held_back())
    transaction.record(f"Added {what}: {request.text}")
    return added


@command("note list", for_players=True)
def list_notes(transaction: Transaction, _: Request) -> NoteList:
    """List the notes."""
    kept, secrets = transaction.records.all(NOTE).items(), transaction.scene().secrets
    notes = [
        Numbered(int(key), note["text"], note.get("secret", False), note_secret(secrets, note))
        for key, note in kept
        if key.isdecimal()
    ]
    notes.sort(key=lambda note: note.number)
    rows = [[marked_secret(str(note.number), note.secret), _with_reason(note)] for note in notes]
    return NoteList(count(len(notes), "note"), tables=[Table("", [], rows)], entries=notes)


@command("note hide", writes=True)
def hide(transaction: Transaction, request: WhichNote) -> Notice:
    """Keep a note from the players."""
    transaction.records.update(NOTE, _key(transaction, request), secret=True, allowed=False)
    return _logged(transaction, f"Hid note {request.number}")


@command("note reveal", writes=True)
def reveal(transaction: Transaction, request: WhichNote) -> Notice:
    """Show the players a note.

    A note that is only held back for naming a secret is then shown all the same.
    """
    records, key = transaction.records, _key(transaction, request)
    if note_secret(transaction.scene().secrets, records.all(NOTE)[key]):
        records.update(NOTE, key, allowed=True)
    records.update(NOTE, key, secret=False)
    return _logged(transaction, f"Revealed note {request.number}")


@command("note remove", writes=True)
def remove(transaction: Transaction, request: WhichNote) -> Notice:
    """Remove a note."""
    key = _key(transaction, request)
    was = transaction.records.all(NOTE)[key]["text"]
    transaction.records.put(NOTE, key, None)
    removed = _logged(transaction, f"Removed note {request.number}")
    removed.notes += dropped(quoted(was))
    return removed


def put_note(transaction: Transaction, note: Note) -> int:
    """Add a note to the records, and return its number."""
    keys = transaction.records.all(NOTE)
    number = max((int(key) for key in keys if key.isdecimal()), default=0) + 1
    transaction.records.put(NOTE, str(number), note)
    return number


def _key(transaction: Transaction, request: WhichNote) -> str:
    if not (note := transaction.records.get(NOTE, key := str(request.number))):
        raise BadInput(f"there is no note {key}", hint=["; see ", CommandRef("note list")])
    if request.seen and request.seen != note["text"]:
        raise CampaignError(f"note {key} is now {quoted(note['text'])}, so it was left as it is")
    return key


def _logged(transaction: Transaction, headline: str) -> Notice:
    done = Notice(headline, notes=transaction.newly_held_back())
    transaction.record(headline)
    return done


def _with_reason(note: Numbered) -> str:
    return f"{note.text} ({why_held_back(note.held_back_for)})" if note.held_back_for else note.text
