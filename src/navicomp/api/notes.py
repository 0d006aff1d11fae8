"""The GM's notes, which can be kept secret and revealed."""

from dataclasses import dataclass
from typing import Annotated

from navicomp.api.caller import Transaction
from navicomp.atlas.chart import Place
from navicomp.campaign.events import NOTE, Note
from navicomp.campaign.held_back import note_secret
from navicomp.core.errors import BadInput, CampaignError, quoted
from navicomp.core.fields import NAME, text, whole
from navicomp.core.messages import CommandRef
from navicomp.core.name_search import NameSearch
from navicomp.core.names import marked_secret
from navicomp.core.numbers import count
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table
from navicomp.engine.command import command
from navicomp.engine.commands.dropped import dropped
from navicomp.engine.scene import AnyScene
from navicomp.engine.secrets import why_held_back

LONGEST_NOTE = 10_000
_NOTE_TEXT = text(LONGEST_NOTE, lines=True)


class AddNote(Request):
    words = ("text",)

    text: Annotated[str, _NOTE_TEXT] = option(REQUIRED, "the note, in quotes")
    secret: bool = option(False, "keep it from the players", common=True)
    at: Annotated[str | None, NAME] = option(None, "the place that it is about", common=True)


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
    # The name of the place that it is pinned to.
    place: str | None = None

    def row(self) -> list[str]:
        """Return its number and its text, for a table."""
        text = f"{self.place}: {self.text}" if self.place else self.text
        reason = f" ({why_held_back(self.held_back_for)})" if self.held_back_for else ""
        return [marked_secret(str(self.number), self.secret), text + reason]


@dataclass(kw_only=True)
class NoteList(Notice):
    entries: list[Numbered]


@command("note add", writes=True)
def add(transaction: Transaction, request: AddNote) -> Notice:
    """Add a note."""
    note = Note(text=request.text, secret=request.secret)
    place = _charted(transaction.scene(), request.at) if request.at else None
    number = put_note(transaction, note | {"place": place.id} if place else note)
    what = f"secret note {number}" if request.secret else f"note {number}"
    what += f", about {place.name}" if place else ""
    added = Notice(f"Added {what}", notes=transaction.newly_held_back())
    transaction.record(f"Added {what}: {request.text}")
    return added


@command("note list", for_players=True)
def list_notes(transaction: Transaction, _: Request) -> NoteList:
    """List the notes."""
    scene = transaction.scene()
    notes = [_numbered(scene, key, note) for key, note in _in_order(scene)]
    table = Table("", [], [note.row() for note in notes])
    return NoteList(count(len(notes), "note"), tables=[table], entries=notes)


@command("note hide", writes=True)
def hide(transaction: Transaction, request: WhichNote) -> Notice:
    """Keep a note from the players."""
    key = _key(transaction, request)
    hidden = transaction.records.all(NOTE)[key] | {"secret": True}
    hidden.pop("allowed", None)
    transaction.records.put(NOTE, key, hidden)
    return _logged(transaction, f"Hid note {request.number}")


@command("note reveal", writes=True)
def reveal(transaction: Transaction, request: WhichNote) -> Notice:
    """Show the players a note.

    A note that is only held back for naming a secret is then shown all the same. One that is
    pinned to a secret place waits until that is revealed.
    """
    records, key = transaction.records, _key(transaction, request)
    note, secrets = records.all(NOTE)[key], transaction.scene().secrets
    if "place" in note and not note.get("secret") and (at := secrets.hidden_place(note["place"])):
        raise BadInput(f"note {key} is pinned to the secret {at}; reveal that instead")
    if note_secret(secrets, note):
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


def notes_about(scene: AnyScene, place: Place) -> list[Numbered]:
    """Return the notes that are pinned to a place, and those that name it or a site at it."""
    names = NameSearch([place.name, *place.aliases, *place.sites])
    return [
        _numbered(scene, key, note)
        for key, note in _in_order(scene)
        if note.get("place") == place.id or any(names.found_in(note["text"]))
    ]


def _in_order(scene: AnyScene) -> list[tuple[str, Note]]:
    numbered = [(key, note) for key, note in scene.records.all(NOTE).items() if key.isdecimal()]
    return sorted(numbered, key=lambda each: int(each[0]))


def _numbered(scene: AnyScene, key: str, note: Note) -> Numbered:
    place = scene.chart.get(note["place"]) if "place" in note else None
    secret, held_back_for = note.get("secret", False), note_secret(scene.secrets, note)
    return Numbered(int(key), note["text"], secret, held_back_for, place.name if place else None)


def _charted(scene: AnyScene, name: str) -> Place:
    place: Place = scene.chart.find(name)
    if place.id.startswith("@"):
        raise BadInput(f"{name} is only coordinates; name a {scene.chart.noun}", field="at")
    return place


def _key(transaction: Transaction, request: WhichNote) -> str:
    if not (note := transaction.records.get(NOTE, key := str(request.number))):
        raise BadInput(f"there is no note {key}", hint=["; see ", CommandRef("note list")])
    if request.seen and request.seen != note["text"]:
        raise CampaignError(f"note {key} is now {quoted(note['text'])}, so it was left as it is")
    return key


def _logged(transaction: Transaction, headline: str) -> Notice:
    done = Notice(headline, notes=transaction.newly_held_back())
    transaction.record_edit(headline)
    return done
