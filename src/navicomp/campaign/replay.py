"""An event as an export holds it, and making it happen again in a campaign."""

from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from navicomp.campaign.events import EventKind, StoredTrip
from navicomp.campaign.store import Campaign
from navicomp.core.errors import BadInput
from navicomp.core.records import Exact


class RecordChange(TypedDict):
    """A record as an event leaves it. None is no record."""

    kind: str
    key: Annotated[str, Field(max_length=1000)]
    record: dict[str, Any] | None


class Event(TypedDict):
    kind: EventKind
    summary: Annotated[str, Field(max_length=20_000)]
    recorded: NotRequired[str]
    folds: NotRequired[Annotated[int, Field(ge=0)]]
    voyage: NotRequired[Annotated[int, Field(ge=1, le=10**12)]]
    clock: NotRequired[Exact]
    marks: NotRequired[list[str]]
    trip: NotRequired[StoredTrip]
    changes: NotRequired[list[RecordChange]]


def replay(campaign: Campaign, event: Event) -> None:
    """Add an event to a campaign's log, and make its changes."""
    if event["kind"] in ("undo", "redo"):
        (campaign.undo if event["kind"] == "undo" else campaign.redo)(event.get("recorded"))
        return
    if event.get("folds", 0) > campaign.latest:
        raise BadInput("it folds more steps than there are")
    campaign.append(
        event["kind"],
        event["summary"],
        {(each["kind"], each["key"]): each["record"] for each in event.get("changes", ())},
        trip=event.get("trip"),
        voyage=event.get("voyage"),
        marks=event.get("marks"),
        folds=event.get("folds", 0),
        clock=event.get("clock"),
        recorded=event.get("recorded"),
    )
