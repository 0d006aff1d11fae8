"""Half-finished trips: watching one, carrying on with it, and dropping it."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, Any

from navicomp.api.caller import Caller, Transaction
from navicomp.api.commands import Verb
from navicomp.api.jump import Played
from navicomp.campaign.events import Entry, Logged
from navicomp.campaign.players import PlayersView
from navicomp.campaign.trips import stored_trip
from navicomp.core.errors import CampaignError, NavicompError
from navicomp.core.fields import NAME, many, text
from navicomp.core.request import Request, option
from navicomp.core.results import Notice
from navicomp.engine.crew import UNDER_WAY, UnderWay
from navicomp.engine.flight import Trip

# How far back `trip` looks for the last one.
_RECENT_ENTRIES = 200


class WhichTrip(Request):
    ship: Annotated[str | None, NAME] = option(None, "whose trip, if several are under way")


class Resume(WhichTrip):
    words = ("answer",)

    answer: Annotated[tuple[str, ...], many(text(200, "ANSWER"), 100)] = option(
        (), "a result, a choice, `roll`, or `auto` to have all the rest rolled"
    )
    back: bool = option(False, "take back the last answer")
    finish: bool = option(False, "roll all that is left, and leave the choices at their defaults")


@dataclass(kw_only=True)
class LatestTrip(Logged):
    """It has one entry or none."""

    under_way: bool = False


def resume(caller: Caller, request: Resume) -> Trip:
    changes = bool(request.answer or request.back or request.finish)
    with caller.open(None, writing=changes) as transaction:
        paused = _paused(transaction, request.ship)
        played = _replayed(transaction, paused)
        played.trip.recorded = True
        if not changes:
            return transaction.labelled(played.trip)
        answers = list(paused["request"].get("answer", ()))
        answers = (answers[:-1] if request.back else answers) + list(request.answer)
        further = paused["request"] | {"answer": answers, "stepwise": not request.finish}
        return transaction.labelled(_played(transaction, paused, further).record())


def abandon(caller: Caller, request: WhichTrip) -> Notice:
    with caller.open(None, writing=True) as transaction:
        transaction.records.put(UNDER_WAY, _paused(transaction, request.ship)["ship"], None)
        transaction.record("Abandoned a half-finished trip")
        return transaction.labelled(
            Notice("Abandoned the trip; the ship is where it was before it")
        )


def latest_trip(caller: Caller, _: Request) -> LatestTrip:
    with caller.open(None) as transaction:
        view, scene = transaction.view, transaction.scene()
        assert view
        for paused in transaction.store.records().all(UNDER_WAY).values():
            try:
                played = _replayed(transaction, paused)
            except CampaignError:
                continue
            whole = stored_trip(played.trip, played.house, gm_only=played.gm_only)
            if trip := view.cleared(whole) if isinstance(view, PlayersView) else whole:
                entry = Entry(
                    number=0,
                    kind="step",
                    summary=f"Waiting for: {trip['headline']}",
                    clock_hours=scene.clock,
                    recorded="",
                    date=scene.date(scene.clock),
                    trip=trip,
                )
                return transaction.labelled(
                    LatestTrip(
                        headline="A trip is under way",
                        entries=[entry],
                        in_full=True,
                        under_way=True,
                    )
                )
        trips = (entry for entry in islice(view.entries(), _RECENT_ENTRIES) if entry.trip)
        last = list(islice(trips, 1))
        entries = [replace(entry, date=scene.date(entry.clock_hours)) for entry in last]
        return transaction.labelled(
            LatestTrip(
                headline="The last trip" if last else "No trip lately",
                entries=entries,
                in_full=True,
            )
        )


def _paused(transaction: Transaction, ship: str | None) -> UnderWay:
    scene, under_way = transaction.scene(), transaction.records.all(UNDER_WAY)
    key = (scene.aboard(ship) if ship else scene).ship_key
    if key in under_way or (under_way and not ship):
        return under_way.get(key or "") or next(iter(under_way.values()))
    onward = scene.ship.get("onward", {}).get("destination")
    hint = f"; `navicomp jump` heads on to {onward}" if onward else ""
    raise CampaignError(f"no trip is half-finished{hint}")


def _played(transaction: Transaction, paused: UnderWay, given: dict[str, Any]) -> Played:
    return Played(
        transaction, transaction.game.jump_request.read(given), paused["house"], paused["since"]
    )


def _replayed(transaction: Transaction, paused: UnderWay) -> Played:
    """The trip as it was left. Only an upgrade of navicomp could make it come out otherwise."""
    try:
        played = _played(transaction, paused, paused["request"])
    except NavicompError:
        played = None
    if not played or played.asked != paused["asked"]:
        raise CampaignError("this trip no longer plays as it did; drop it with `navicomp abandon`")
    return played


def verbs() -> dict[str, Verb]:
    return {
        "trip": Verb(
            "Show the trip under way, or the last one",
            Request,
            latest_trip,
            LatestTrip,
            for_players=True,
        ),
        "resume": Verb("Carry on with a half-finished trip", Resume, resume, Trip),
        "abandon": Verb("Drop a half-finished trip", WhichTrip, abandon),
    }
