"""A campaign's records as the players may have them, chosen by ids and marks."""

import json
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from navicomp.atlas.chart import HAZARD
from navicomp.campaign.events import NOTE
from navicomp.campaign.held_back import note_secret
from navicomp.campaign.kinds import kept_kinds
from navicomp.core.clock import MINUTE
from navicomp.core.names import key_of
from navicomp.core.records import Doc, Kind
from navicomp.core.stored import dump
from navicomp.engine.crew import CLOCK, NAVIGATOR, ONLY, SHIP, USUAL_SHIP, Position, UsualShip
from navicomp.engine.flight import Move
from navicomp.engine.game import GameScene
from navicomp.engine.in_flight import IN_FLIGHT, InFlight, in_flight, move_at, moves_of
from navicomp.engine.job_record import JOB
from navicomp.engine.secrets import Secrets, chart_marks, chart_records_without, mark_of
from navicomp.engine.supply_levels import count_now


class PublicRecords:
    """The records that are left without the secrets, as a `Source`."""

    def __init__(self, scene: GameScene) -> None:
        self._scene, self._secrets = scene, scene.secrets
        self.docs: dict[str, dict[str, Doc]] = {}
        self._stamps: dict[str, Hashable] = {}
        self._add_chart()
        for kind in kept_kinds(scene.game):
            if not (kind.gm_only or kind in (IN_FLIGHT, USUAL_SHIP)):
                self._add(kind)
        self._add_usual_ship()
        self._add_voyages()

    def get(self, kind: str, key: str) -> Doc | None:
        return self.docs.get(kind, {}).get(key)

    def all(self, kind: str) -> Mapping[str, Doc]:
        return self.docs.get(kind, {})

    def stamp(self, kind: str) -> Hashable:
        if kind not in self._stamps and self.docs.get(kind):
            # What is shown depends on the secrets too, so only the records themselves will do.
            self._stamps[kind] = json.dumps(self.docs[kind])
        return self._stamps.get(kind)

    def _add_chart(self) -> None:
        scene, blanked = self._scene, []
        public = chart_records_without(scene.whole_chart, self._secrets.chart_ids)
        for (kind, key), doc in public.changes.items():
            assert doc is not None
            if "fields" in doc and self._secrets.named_in(scene.whole_chart.typed_note(key)):
                doc = {**doc, "fields": {k: v for k, v in doc["fields"].items() if k != "note"}}
                blanked.append(key)
            self.docs.setdefault(kind, {})[key] = doc
        for each in scene.game.kinds()[0]:
            stamp = public.stamp_of(each.name)
            # With the same stamp, the players and the party's ships share one chart.
            self._stamps[each.name] = (stamp, *blanked) if blanked else stamp

    def _add(self, kind: Kind[Any]) -> None:
        shown = {
            key: self._cleared(kind, key, record)
            for key, record in self._scene.records.all(kind).items()
            if not is_hidden_record(self._secrets, kind, key, record)
        }
        if kind.numbered:
            # Gaps in their numbers would tell of those that are left out.
            in_order = sorted(shown, key=lambda key: (len(key), key))
            shown = {str(n).zfill(kind.numbered): shown[k] for n, k in enumerate(in_order, 1)}
        self.docs[kind.name] = shown

    def _cleared(self, kind: Kind[Any], key: str, record: Doc) -> Doc:
        """Return a record that is shown, without its fields that are not."""
        doc = {name: value for name, value in record.items() if name not in kind.gm_fields}
        for name in kind.typed:
            if self._secrets.named_in(doc[name]):
                doc[name] = ""
        if kind.ends_field:
            ends = [self._scene.whole_chart.get(end) for end in key.split("|")[-2:]]
            if all(ends):
                doc[kind.ends_field] = sorted(end.name for end in ends)
        if kind is HAZARD and doc["on"] == "place":
            doc["target_name"] = self._name_of(doc["target"], doc["target_name"])
        if kind is SHIP and "supplies" in doc:
            # The players do not have the moves that its supplies are counted from.
            count_now(aboard := self._scene.branch().aboard(key))
            doc["supplies"] = aboard.ship.get("supplies", doc["supplies"])
        return self._cleared_ship(doc) if kind is SHIP else doc

    def _cleared_ship(self, ship: dict[str, Any]) -> Doc:
        """The party's ship stays, even when where it is or who plots for it must not be told."""
        itinerary = ship.get("remaining", {}).get("itinerary", {})
        ahead = [itinerary.get("destination") or "", *itinerary.get("via", ())]
        ahead += [*itinerary.get("lanes", ()), *(each[1] for each in itinerary.get("avoid", ()))]
        marks = {
            "navigator": {mark_of(NAVIGATOR.name, ship.get("navigator", ""))},
            "this_trip": {mark_of(NAVIGATOR.name, ship.get("this_trip", {}).get("stand_in", ""))},
            "position": chart_marks([ship.get("position", {}).get("id", "")]),
            "remaining": chart_marks(ahead),
        }
        ship = {name: v for name, v in ship.items() if not self._secrets.hides(marks.get(name, ()))}
        if at := ship.get("position"):
            ship["position"] = Position(id=at["id"], name=self._name_of(at["id"], at["name"]))
        return ship

    def _name_of(self, place_id: str, kept: str) -> str:
        """Return a place's present name, since a kept one may be from when it was a secret."""
        chart = self._scene.whole_chart
        place = None if place_id.startswith("@") else chart.get(place_id)
        return str(place.name) if place else kept

    def _add_usual_ship(self) -> None:
        ships, usual = self.all(SHIP.name), self._scene.records.get(USUAL_SHIP, ONLY)
        wanted = (usual["ship"], usual.get("party")) if usual else ()
        by_name = sorted(ships, key=lambda key: key_of(ships[key]["name"]))
        if key := next((key for key in (*wanted, *by_name) if key in ships), None):
            self.docs[USUAL_SHIP.name] = {ONLY: UsualShip(ship=key)}

    def _add_voyages(self) -> None:
        """Only each ship's present voyage is shown, since a later one tells how that ends."""
        shown = [
            _as_expected(voyage, self._scene.clock, self._scene.game.supplies)
            for voyage in present_voyages(self._scene).values()
            if not self._secrets.hides(voyage["plan"]["marks"] if "plan" in voyage else ())
        ]
        self.docs[IN_FLIGHT.name] = {str(number): each for number, each in enumerate(shown, 1)}


def present_voyages(scene: GameScene) -> dict[str, InFlight]:
    """Return the first unfinished voyage of each of the party's ships, by key."""
    first: dict[str, tuple[str, InFlight]] = {}
    for key, voyage in in_flight(scene).items():
        if not scene.secrets.hides([mark_of(SHIP.name, voyage["ship"])]):
            first.setdefault(voyage["ship"], (key, voyage))
    return dict(first.values())


def is_hidden_record(secrets: Secrets, kind: Kind[Any], key: str, record: Doc) -> bool:
    """Return whether a record is kept from the players as a whole."""
    if record.get("secret") or record.get("npc"):
        return True
    if kind is NOTE:
        return bool(note_secret(secrets, record))
    if kind is JOB:
        return secrets.hides_job(record)
    if kind in (SHIP, NAVIGATOR, HAZARD):
        return secrets.hides([mark_of(kind.name, key)])
    if kind.numbered or kind is CLOCK:
        ids = []
    else:
        # A game's record is keyed by its ship, if it has one, and then by the ids of its places.
        ids = key.split("|")[1:] if "ship" in record else key.split("|")
    for name in kind.place_fields:
        value = record.get(name, [])
        ids += [value] if isinstance(value, str) else value
    return secrets.hides({*chart_marks(ids), mark_of(SHIP.name, record.get("ship", ""))})


def _as_expected(voyage: InFlight, clock: Fraction, supplies: Sequence[str]) -> InFlight:
    """Return a voyage as it was planned, without what has been rolled ahead of the clock."""
    plan = voyage.get("plan")
    if voyage["ending"] == "paused":
        # The table has watched every step so far.
        shown: InFlight = {**voyage, "effects": []}
        shown.pop("plan", None)
        return shown
    if plan and "revised" in plan:
        plan = plan.copy()
        known = [due for since, due in plan.pop("revised") if Fraction(since) <= clock]
        plan["due"] = known[-1] if known else plan["due"]
    due = Fraction(plan["due"]) if plan and Fraction(plan["due"]) > clock else None
    until, end = due or clock + MINUTE, plan["end"] if plan else None
    arrival = [Move(1, [end["id"]], until, until, Fraction(0), Fraction(1), end)] if end else []
    # Until then it is in flight, at no place that is told, and uses its supplies as it does now.
    moves = moves_of(voyage)
    rates = now[0].supply_rates if (now := move_at(moves, clock)) else ()
    if any(move.resupplies and move.end > clock for move in moves):
        # When it will fill up depends on the rolls, so no further use is foretold.
        rates = tuple((name, Fraction(0)) for name in supplies)
    flying = Move(1, [], clock, until, Fraction(0), Fraction(0), None, rates)
    expected = InFlight(
        ship=voyage["ship"],
        destination=end["name"] if end else None,
        ending="arrived",
        until=str(until),
        place=end["name"] if end else None,
        arrives=str(due) if due else None,
        holds=False,
        moves=dump([flying, *arrival], list[Move]),
        effects=[],
    )
    if plan:
        expected["plan"] = plan
    return expected
