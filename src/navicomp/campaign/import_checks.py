"""Refusing an imported record or voyage that would fail when it was used."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError

from navicomp.campaign.kinds import house_rules, kept_kinds
from navicomp.campaign.replay import Event
from navicomp.campaign.store import Campaign
from navicomp.core.errors import BadInput, NavicompError, quoted
from navicomp.core.stored import load
from navicomp.engine import saving
from navicomp.engine.crew import MOST_PROFILES, NAVIGATOR, SHIP
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.in_flight import (
    IN_FLIGHT,
    LAST_STEP,
    VOYAGE,
    VOYAGE_LEG,
    effects_of,
    moves_of,
    projected,
)
from navicomp.engine.scene import Scene
from navicomp.engine.ship_models import SHIP_MODEL
from navicomp.engine.state import Itinerary
from navicomp.engine.trip_result import trip_of

# Taking up a voyage repeats all its random draws so far.
_MOST_DRAWS = 10**6


class ImportChecks:
    """The checks on a campaign that is being imported, under the data folder's `house` rules."""

    def __init__(self, campaign: Campaign, game: AnyGame, house: Mapping[str, Any]) -> None:
        self._campaign, self._game, self._house = campaign, game, dict(house)
        kinds = (*game.kinds()[0], *kept_kinds(game))
        self._shapes = {kind.name: TypeAdapter(kind.shape) for kind in kinds}

    def before(self, event: Event) -> None:
        """Check the records that the next event writes, and put them in their exact shapes."""
        changes = event.get("changes", [])
        for change in changes:
            change["record"] = self._record(change["kind"], change["record"])
        written = {(change["kind"], change["key"]): change["record"] for change in changes}
        for (kind, key), record in written.items():
            if record:
                self._check_references(kind, record, written)
            if record and kind == LAST_STEP.name:
                self._check_last_step(key, record)

    def after(self, event: Event) -> None:
        """Check the voyages that an event has changed, since undo can bring them back."""
        own_kinds = (IN_FLIGHT.name, VOYAGE.name, VOYAGE_LEG.name)
        changes = event.get("changes", ())
        for key in {each["key"].partition("|")[0] for each in changes if each["kind"] in own_kinds}:
            self._check_voyage(key, must_go_on=False)

    def at_end(self) -> None:
        """Check the campaign as it now stands."""
        game, records = self._game, self._campaign.records()
        if max(len(records.all(SHIP)), len(records.all(NAVIGATOR))) > MOST_PROFILES:
            raise BadInput(f"a campaign keeps at most {MOST_PROFILES} ships, and navigators")
        game.chart(records, game.rulebook.with_house_rules(house_rules(records)))
        for key in records.all(IN_FLIGHT):
            self._check_voyage(key, must_go_on=True)

    def _record(self, kind: str, record: Any) -> Any:
        game = self._game
        if kind not in self._shapes:
            raise BadInput(f"a {game.name} campaign has no records of the kind {quoted(kind)}")
        if record is None:
            return None
        record = self._shapes[kind].validate_python(record)
        if kind in (SHIP.name, NAVIGATOR.name):
            (game.ship if kind == SHIP.name else game.navigator).from_doc(record["state"])
        if kind == SHIP_MODEL.name:
            game.ship.from_doc(record["figures"])
        if kind == SHIP.name and (this_trip := record.get("this_trip")):
            game.ship.from_doc(this_trip.get("ship", {}))
            game.navigator.from_doc(this_trip.get("navigator", {}))
        if kind == SHIP.name and (remaining := record.get("remaining")):
            game.orders.from_doc(remaining["orders"])
            load(Itinerary, remaining["itinerary"])
        return record

    def _check_references(
        self, kind: str, record: Mapping[str, Any], written: Mapping[tuple[str, str], Any]
    ) -> None:
        """A record's `ship` or `navigator` is a key."""
        for wanted in (SHIP.name, NAVIGATOR.name):
            key = record.get(wanted)
            if key is not None and not written.get((wanted, key), self._campaign.get(wanted, key)):
                raise BadInput(f"its {kind} names the {wanted} {quoted(key)}, which is not there")

    def _check_last_step(self, ship: str, step: Mapping[str, Any]) -> None:
        """It must point at the event that first wrote it, or taking steps back would never end."""
        campaign, number = self._campaign, step["event"]
        earlier = campaign.changes_of(number) if 1 <= number <= campaign.latest else []
        wrote_it = number == campaign.latest + 1 or any(
            (kind, key) == (LAST_STEP.name, ship) and after and after["event"] == number
            for kind, key, _, after in earlier
        )
        if step["ship"] != ship or not wrote_it:
            raise BadInput(f"the last step of {quoted(ship)} points at an event that is not one")
        for kind, _, record in step["passed"]:
            if kind == LAST_STEP.name:
                raise BadInput(f"the last step of {quoted(ship)} holds another last step")
            self._record(kind, record)

    def _check_voyage(self, key: str, *, must_go_on: bool) -> None:
        """Unless it `must_go_on`, let a voyage pass whose fault would be told clearly in play."""
        broken = f"its voyage {quoted(key)} is broken"
        if problem := self._missing_part(key):
            raise BadInput(f"{broken}: {problem}")
        try:
            self._take_up(key)
        except NavicompError as error:
            if must_go_on:
                raise BadInput(f"its voyage {quoted(key)} cannot go on: ", error.message) from None
        except Exception:
            # Steps are stored as free-form data, so a wrong one can fail in any way.
            raise BadInput(f"{broken}: it has a step or a leg that cannot be played") from None

    def _missing_part(self, key: str) -> str | None:
        records = self._campaign.records()
        summary, stored = records.get(IN_FLIGHT, key), records.get(VOYAGE, key)
        if not summary:
            return None
        ship = records.get(SHIP, summary["ship"])
        if not (key.isascii() and key.isdigit() and ship):
            return "it needs a number and a ship"
        is_paused = summary["ending"] == "paused"
        if summary["holds"] and not (is_paused and summary["arrives"]):
            return "it is held, but is not waiting for an answer"
        if not stored:
            # A players' copy says where a ship in flight is going, and no more.
            return "it is waiting for an answer, but has no voyage record" if is_paused else None
        if stored["ship"] != summary["ship"] or str(stored["voyage"].get("number")) != key:
            return "its voyage record is another trip's"
        if is_paused and not stored["steps"]:
            return "it is waiting for an answer, but has nothing left to play"
        rolls = stored["voyage"].get("rolls")
        draws = rolls.get("draws") if isinstance(rolls, dict) else None
        if not (isinstance(draws, int) and draws <= _MOST_DRAWS):
            return "it does not say how many dice have been rolled"
        last = records.get(LAST_STEP, summary["ship"])
        if is_paused and not (last and str(last["voyage"]) == key):
            return "it has no last step"
        return None

    def _take_up(self, key: str) -> None:
        records = self._campaign.records()
        summary, stored = records.get(IN_FLIGHT, key), records.get(VOYAGE, key)
        if not summary:
            return
        effects_of(summary)
        moves_of(summary)
        house = self._house | house_rules(records) | (stored["house"] if stored else {})
        whole: GameScene = Scene(self._game, house, records, self._campaign.name)
        scene = whole.aboard(summary["ship"])
        projected(scene)
        if stored:
            take_up = saving.reopen if summary["ending"] == "paused" else saving.cut_short
            trip_of(take_up(scene, key))


def cause_of(error: Exception) -> str:
    """Say what an error is about, in one line."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
