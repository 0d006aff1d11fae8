"""The players' view: a copy of the campaign that simply does not hold its secrets.

Search, plots, logs and exports for players all run on this copy, so none of them can leak.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from typing import Any, cast

from navicomp.atlas.chart import HAZARD, Chart
from navicomp.campaign.events import NOTE, Entry, StoredTrip
from navicomp.campaign.kinds import house_rules, kept_kinds
from navicomp.campaign.secrets import FORMER_NAMES, Secrets, names_in
from navicomp.campaign.store import Campaign
from navicomp.core.cache import Recent
from navicomp.core.records import Doc, Kind, Records
from navicomp.engine.crew import CLOCK, NAVIGATOR, ONLY, SHIP, USUAL_SHIP, UsualShip, is_hidden
from navicomp.engine.in_flight import IN_FLIGHT
from navicomp.games import game_named

_SHOWN_EVENTS = ("jump", "time", "reveal")


class _Public:
    """The records that are left, as a `Source`."""

    def __init__(self, docs: dict[str, dict[str, Doc]], stamps: dict[str, Hashable]) -> None:
        self.docs, self._stamps = docs, stamps

    def get(self, kind: str, key: str) -> Doc | None:
        return self.docs.get(kind, {}).get(key)

    def all(self, kind: str) -> Mapping[str, Doc]:
        return self.docs.get(kind, {})

    def stamp(self, kind: str) -> Hashable:
        return self._stamps.get(kind)


class PlayersView:
    """It reads like a `Campaign`. With none, it hides what the game itself keeps secret."""

    def __init__(self, game: str, campaign: Campaign | None) -> None:
        self.game, self._campaign = game, campaign
        self.name = campaign.name if campaign else ""
        records = campaign.records() if campaign else Records()
        key = (game, campaign.stamp() if campaign else None)
        self._public, self._secrets, self._hidden_ships = _views.get(
            key, lambda: _filtered(game, records)
        )

    def records(self) -> Records:
        return Records(self._public)

    def public_records(self) -> dict[str, dict[str, Doc]]:
        return self._public.docs

    def entries(self, *, undone_too: bool = False) -> Iterator[Entry]:
        """Only the history as it stands, whatever is asked."""
        for entry in self._campaign.entries() if self._campaign else ():
            trip = self.cleared(entry.trip) if entry.trip else None
            shown = entry.kind in _SHOWN_EVENTS and bool(trip) == bool(entry.trip)
            if shown and not self._secrets.are_in(entry.summary):
                yield replace(entry, trip=trip)

    def cleared(self, trip: StoredTrip) -> StoredTrip | None:
        """A trip without the secrets that it only passed or reckoned with; None if it is one."""
        hidden = self._secrets.are_in
        legs = [
            {
                **leg,
                "path": [place for place in leg["path"] if not hidden(place)],
                **({"flown": [p for p in leg["flown"] if not hidden(p)]} if "flown" in leg else {}),
                "working": [line for line in leg["working"] if not hidden(line)],
            }
            for leg in trip["legs"]
        ]
        # With the seed, the players could work out the rolls still to come.
        public = cast("StoredTrip", {**trip, "legs": legs, "house_rules": {}, "seed": 0})
        private = trip.get("gm_only") or trip["ship"] in self._hidden_ships
        return None if private or hidden(public) else public


_views = Recent[tuple[_Public, Secrets, set[str]]](4)
_charts = Recent[Records](4)


def _filtered(game_name: str, records: Records) -> tuple[_Public, Secrets, set[str]]:
    game = game_named(game_name)
    chart_kinds, house = game.kinds()[0], house_rules(records)
    chart = game.chart(records, game.rulebook.with_house_rules(house))
    secrets = Secrets(_secret_names(records, chart))

    def public_chart() -> Records:
        chart.write_public(written := Records())
        return written

    public = _charts.get(chart, public_chart)
    docs: dict[str, dict[str, Any]] = {}
    for (kind_name, key), doc in public.changes.items():
        if doc is not None and "fields" in doc and secrets.are_in(doc["fields"].get("note")):
            doc = {**doc, "fields": {**doc["fields"], "note": ""}}
        docs.setdefault(kind_name, {})[key] = doc
    stamps: dict[str, Hashable] = {
        kind.name: (public.stamp(kind), secrets.keys) for kind in chart_kinds
    }

    ships = records.all(SHIP)
    hidden = {key for key, ship in ships.items() if is_hidden(ship)}
    for kind in kept_kinds(game):
        for key, record in {} if kind.gm_only else records.all(kind).items():
            if record.get("secret") or record.get("npc") or record.get("ship") in hidden:
                continue
            if kind is SHIP:
                # The party's ship stays, even when where it is or is going must not be told.
                record = {
                    f: v
                    for f, v in record.items()
                    if f in ("name", "state") or not secrets.are_in(v)
                }
            if kind is IN_FLIGHT:
                # What has yet to happen to the ship is not theirs to know.
                record = {**record, "effects": []}
            if kind in (SHIP, CLOCK) or not secrets.are_in([key, record]):
                docs.setdefault(kind.name, {})[key] = record
    navigators = docs.get(NAVIGATOR.name, {})
    for key, ship in docs.get(SHIP.name, {}).items():
        unseen = set() if ship.get("navigator") in navigators else {"navigator"}
        if ship.get("this_trip", {}).get("stand_in") not in (None, *navigators):
            unseen.add("this_trip")
        docs[SHIP.name][key] = {field: v for field, v in ship.items() if field not in unseen}
    # Gaps in their numbers would tell of the notes that are left out.
    notes = sorted(docs.get(NOTE.name, {}).items(), key=lambda note: (len(note[0]), note[0]))
    docs[NOTE.name] = {str(number): note for number, (_, note) in enumerate(notes, 1)}
    if USUAL_SHIP.name not in docs and docs.get(SHIP.name):
        docs[USUAL_SHIP.name] = {ONLY: UsualShip(ship=next(iter(docs[SHIP.name])))}
    return _Public(docs, stamps), secrets, {ships[key]["name"] for key in hidden}


def _secret_names(records: Records, chart: Chart[Any]) -> set[str]:
    names = {name for key, names in chart.secrets().items() for name in (key, *names)}
    public: set[str] = set()
    for kind in (SHIP, NAVIGATOR, HAZARD):
        for record in records.all(cast("Kind[Any]", kind)).values():
            (names if record.get("secret") else public).update(names_in(record))
    # A name that has since been given to something in plain view is no secret any more.
    for former in records.all(FORMER_NAMES).values():
        for name in former["names"]:
            if name not in public and not chart.lookup(name) and not chart.has_lane(name):
                names.add(name)
    return names
