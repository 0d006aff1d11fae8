"""The GM's notes, which can be kept secret and revealed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from navicomp.api.caller import Caller
from navicomp.api.commands import Verb
from navicomp.campaign.events import NOTE, Note
from navicomp.core.errors import BadInput
from navicomp.core.fields import text, whole
from navicomp.core.messages import CommandRef
from navicomp.core.names import marked_secret
from navicomp.core.numbers import count
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table

LONGEST_NOTE = 10_000
_NOTE_TEXT = text(LONGEST_NOTE, lines=True)


class AddNote(Request):
    words = ("text",)

    text: Annotated[str, _NOTE_TEXT] = option(REQUIRED, "the note, in quotes")
    secret: bool = option(False, "keep it from the players", common=True)


class WhichNote(Request):
    words = ("number",)

    number: Annotated[int, whole(1, 10**9)] = option(REQUIRED, "the note's number")


@dataclass
class Numbered:
    number: int
    text: str
    secret: bool


@dataclass(kw_only=True)
class NoteList(Notice):
    entries: list[Numbered]


def add(caller: Caller, request: AddNote) -> Notice:
    with caller.open(None, writing=True) as transaction:
        number = (
            max((int(key) for key in transaction.records.all(NOTE) if key.isdecimal()), default=0)
            + 1
        )
        transaction.records.put(NOTE, str(number), Note(text=request.text, secret=request.secret))
        what = f"secret note {number}" if request.secret else f"note {number}"
        transaction.record(f"Added {what}: {request.text}")
        return transaction.labelled(Notice(f"Added {what}"))


def listed(caller: Caller, _: Request) -> NoteList:
    with caller.open(None) as transaction:
        kept = transaction.records.all(NOTE).items()
        notes = [
            Numbered(int(key), note["text"], note.get("secret", False))
            for key, note in kept
            if key.isdecimal()
        ]
        notes.sort(key=lambda note: note.number)
        rows = [[marked_secret(str(note.number), note.secret), note.text] for note in notes]
        return transaction.labelled(
            NoteList(count(len(notes), "note"), tables=[Table("", [], rows)], entries=notes)
        )


def _changing(
    done: str, change: Callable[[Note], Note | None]
) -> Callable[[Caller, WhichNote], Notice]:
    def act(caller: Caller, request: WhichNote) -> Notice:
        with caller.open(None, writing=True) as transaction:
            if not (note := transaction.records.get(NOTE, str(request.number))):
                raise BadInput(
                    f"there is no note {request.number}", hint=["; see ", CommandRef("note list")]
                )
            transaction.records.put(NOTE, str(request.number), change(note))
            transaction.record(f"{done} note {request.number}")
            return transaction.labelled(Notice(f"{done} note {request.number}"))

    return act


def verbs() -> dict[str, Verb]:
    return {
        "note add": Verb("Add a note", AddNote, add),
        "note list": Verb("List the notes", Request, listed, NoteList, for_players=True),
        "note hide": Verb(
            "Keep a note from the players",
            WhichNote,
            _changing("Hid", lambda note: {**note, "secret": True}),
        ),
        "note reveal": Verb(
            "Show the players a note",
            WhichNote,
            _changing("Revealed", lambda note: {**note, "secret": False}),
        ),
        "note remove": Verb("Remove a note", WhichNote, _changing("Removed", lambda _: None)),
    }
