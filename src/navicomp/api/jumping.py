"""`jump`: playing a trip, and recording it whole or as far as it has got."""

from functools import partial
from typing import Any

from navicomp.api.desk import Desk, Sitting
from navicomp.api.verbs import Verb
from navicomp.campaign.trips import rebased, stored_trip
from navicomp.core.errors import CampaignError
from navicomp.rules.common import planning
from navicomp.rules.common.crew import UNDER_WAY, UnderWay, is_hidden
from navicomp.rules.common.flight import Trip, fly
from navicomp.rules.common.game import AnyGame
from navicomp.rules.common.scene import AnyScene


class Played:
    """A trip run from its start, on the campaign as it stood when the trip began."""

    def __init__(
        self, sitting: Sitting, request: Any, house: dict[str, Any], since: int | None = None
    ) -> None:
        self._sitting, self._request, self.house = sitting, request, house
        campaign = sitting.campaign
        self._since = since if since is not None else campaign.latest if campaign else 0
        self._then = campaign.records_after(self._since) if campaign else sitting.records
        self.scene: AnyScene = sitting.scene(request, self._then.branch(), house)
        self.key = self.scene.ship_key or ""
        roller = request.flight_roller(sitting.game.follow_ups)
        self.trip = fly(self.scene, planning.prepare(self.scene, request), roller)
        self.asked = roller.asked

    @property
    def gm_only(self) -> bool:
        return is_hidden(self.scene.ship)

    def record(self) -> Trip:
        sitting, trip = self._sitting, self.trip
        campaign, under_way = sitting.store, (UNDER_WAY.name, self.key)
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
        before = sitting.scene(None, campaign.records(), self.house).clock
        changes = rebased(sitting.game, self.scene.records, self._then, campaign.records())
        campaign.append(
            "jump",
            f"{trip.ship}{ends}. {trip.headline}",
            changes | ({under_way: None} if campaign.get(*under_way) else {}),
            trip=stored_trip(trip, self.house, gm_only=self.gm_only),
            folds=campaign.steps_since(self._since, self.key),
        )
        after = sitting.scene(None, campaign.records(), self.house)
        trip.notes += sitting.game.news(after, before)
        trip.date = trip.date if self.scene.ship.get("npc") else after.date(after.clock)
        return trip


def jump(game: AnyGame, desk: Desk, request: Any) -> Trip:
    request = request.but(seed=request.fixed_seed())
    with desk.open(game.name, writing=not request.dry_run) as sitting:
        records = bool(sitting.campaign and not request.dry_run)
        if records:
            scene = sitting.scene(request)
            _refuse_second_trip(scene)
            if request.stepwise and not scene.ship_key:
                # A trip that waits has to belong to a ship.
                scene.own_ship()
                sitting.record(f"Added a ship, {scene.ship['name']}")
        played = Played(sitting, request, sitting.house)
        if request.dry_run and sitting.campaign and not played.trip.question:
            played.trip.notes.append("A dry run: nothing was recorded.")
        return sitting.signed(played.record() if records else played.trip)


def _refuse_second_trip(scene: AnyScene) -> None:
    if scene.records.get(UNDER_WAY, scene.ship_key or ""):
        raise CampaignError(
            f"{scene.ship['name']} is in the middle of a trip; "
            "carry on with `navicomp resume`, or drop it with `navicomp abandon`"
        )


def verbs(game: AnyGame) -> dict[str, Verb]:
    meaning = "Roll a trip, or take the real dice, and play it through"
    return {"jump": Verb(meaning, game.jump_request, partial(jump, game), game.trip)}
