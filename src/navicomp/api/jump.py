"""`jump`: playing a trip, and recording it whole or as far as it has got."""

from functools import partial
from typing import Any

from navicomp.api.caller import Caller, Transaction
from navicomp.api.commands import Verb
from navicomp.campaign.trips import rebased, stored_trip
from navicomp.core.errors import CampaignError
from navicomp.engine import planning
from navicomp.engine.crew import UNDER_WAY, UnderWay, is_hidden
from navicomp.engine.flight import Trip, fly
from navicomp.engine.game import AnyGame
from navicomp.engine.scene import AnyScene


class Played:
    """A trip run from its start, on the campaign as it stood when the trip began."""

    def __init__(
        self,
        transaction: Transaction,
        request: Any,
        house: dict[str, Any],
        since: int | None = None,
    ) -> None:
        self._transaction, self._request, self.house = transaction, request, house
        campaign = transaction.campaign
        self._since = since if since is not None else campaign.latest if campaign else 0
        self._then = campaign.records_after(self._since) if campaign else transaction.records
        self.scene: AnyScene = transaction.scene(request, self._then.branch(), house)
        self.key = self.scene.ship_key or ""
        roller = request.flight_roller(transaction.game.follow_ups)
        self.trip = fly(self.scene, planning.prepare(self.scene, request), roller)
        self.asked = roller.asked

    @property
    def gm_only(self) -> bool:
        return is_hidden(self.scene.ship)

    def record(self) -> Trip:
        transaction, trip = self._transaction, self.trip
        campaign, under_way = transaction.store, (UNDER_WAY.name, self.key)
        ends = f", {trip.origin} → {trip.destination}" if trip.origin else ""
        trip.recorded = True
        if trip.question:
            step = f"answered {trip.answers[-1]}" if trip.answers else "set out"
            paused = UnderWay(
                ship=self.key,
                request=self._request.given(),
                house=self.house,
                since=self._since,
                asked=self.asked,
            )
            campaign.append("step", f"{trip.ship}{ends}: {step}", {under_way: paused})
            return trip
        before = transaction.scene(None, campaign.records(), self.house).clock
        changes = rebased(transaction.game, self.scene.records, self._then, campaign.records())
        campaign.append(
            "jump",
            f"{trip.ship}{ends}. {trip.headline}",
            changes | ({under_way: None} if campaign.get(*under_way) else {}),
            trip=stored_trip(trip, self.house, gm_only=self.gm_only),
            folds=campaign.steps_since(self._since, self.key),
        )
        after = transaction.scene(None, campaign.records(), self.house)
        trip.notes += transaction.game.news(after, before)
        trip.date = trip.date if self.scene.ship.get("npc") else after.date(after.clock)
        return trip


def jump(game: AnyGame, caller: Caller, request: Any) -> Trip:
    request = request.with_values(seed=request.fixed_seed())
    with caller.open(game.name, writing=not request.dry_run) as transaction:
        records = bool(transaction.campaign and not request.dry_run)
        if records:
            scene = transaction.scene(request)
            _refuse_second_trip(scene)
            if request.stepwise and not scene.ship_key:
                # A trip that waits has to belong to a ship.
                scene.own_ship()
                transaction.record(f"Added a ship, {scene.ship['name']}")
        played = Played(transaction, request, transaction.house)
        if request.dry_run and transaction.campaign and not played.trip.question:
            played.trip.notes.append("A dry run: nothing was recorded.")
        return transaction.labelled(played.record() if records else played.trip)


def _refuse_second_trip(scene: AnyScene) -> None:
    if scene.records.get(UNDER_WAY, scene.ship_key or ""):
        raise CampaignError(
            f"{scene.ship['name']} is in the middle of a trip; "
            "carry on with `navicomp resume`, or drop it with `navicomp abandon`"
        )


def verbs(game: AnyGame) -> dict[str, Verb]:
    help = "Roll a trip, or take the real dice, and play it through"
    return {"jump": Verb(help, game.jump_request, partial(jump, game), game.trip)}
