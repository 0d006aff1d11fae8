"""One roll for an encounter: the rows that fit where a ship is, and which of them comes up."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import NamedTuple

from navicomp.atlas.chart import Place
from navicomp.core.names import key_of
from navicomp.engine.crew import Position
from navicomp.engine.encounters.records import EncounterTable, Row
from navicomp.engine.flight import AnyFlight
from navicomp.engine.game import GameScene


class Surroundings(NamedTuple):
    """Where a ship is, in the words that a row can be limited by."""

    place: Position | None
    regions: Sequence[str]
    lanes: Sequence[str] = ()

    def fit(self, row: Row) -> bool:
        return _any_of(row["regions"], self.regions) and _any_of(row["lanes"], self.lanes)


class Entry(NamedTuple):
    """A row that can come up, with the name of its table."""

    table: str
    text: str
    weight: Fraction


def at_place(scene: GameScene, place: Place | None) -> Surroundings:
    """Return the surroundings of a ship that is on no leg."""
    if place is None:
        return Surroundings(None, ())
    regions = [
        *filter(None, scene.game.encounter_terms.regions_at(scene, place)),
        *_name_if_charted(place),
    ]
    return Surroundings(Position(id=place.id, name=place.name), regions)


def on_leg(flight: AnyFlight, share: Fraction) -> Surroundings:
    """Return the surroundings of a ship that is this far along the leg that it is flying."""
    scene: GameScene = flight.scene
    path = flight.leg.path
    flown = scene.chart.section(path, Fraction(0), share) if share else path[:1]
    here = at_place(scene, scene.chart.get(flown[-1]) if flown else None)
    nearer_end = scene.chart.get(path[0] if share < Fraction(1, 2) else path[-1]) if path else None
    regions = [*here.regions, *_name_if_charted(nearer_end)]
    lanes = scene.game.encounter_terms.lanes_on(scene, flight.voyage.orders, flight.leg, share)
    return Surroundings(here.place, list(dict.fromkeys(regions)), lanes)


def chance_of_one(scene: GameScene, orders: object) -> Fraction:
    """Return the chance, from 0 to 1, that a check finds an encounter."""
    usual = Fraction(scene.rules.encounters.chance) / 100
    return usual * scene.game.encounter_terms.exposure(scene, orders)


def entries_for(tables: Iterable[EncounterTable], where: Surroundings) -> list[Entry]:
    """Return the rows of some tables that can come up in these surroundings, in order."""
    return [
        Entry(table["name"], row["text"], Fraction(row["weight"]))
        for table in sorted(tables, key=lambda table: key_of(table["name"]))
        for row in table["rows"]
        if where.fit(row)
    ]


def total_weight(entries: Iterable[Entry]) -> Fraction:
    return sum((entry.weight for entry in entries), Fraction(0))


def entry_at(entries: Sequence[Entry], roll: Fraction) -> Entry:
    """Return the entry that a roll gives, where each takes as many numbers as its weight."""
    return entries[bisect_left(list(accumulate(entry.weight for entry in entries)), roll)]


class EncounterDice:
    """The two dice of one roll. They share nothing with a trip's dice, which so never change."""

    def __init__(self, *seed: object) -> None:
        random = Random(" ".join(map(str, ("encounter", *seed))))
        self._whether, self._which = random.random(), random.random()

    def finds_one(self, chance: Fraction) -> bool:
        return self._whether < chance

    def pick(self, entries: Sequence[Entry]) -> Entry:
        return entry_at(entries, Fraction(self._which) * total_weight(entries))


def _name_if_charted(place: Place | None) -> list[str]:
    return [place.name] if place and not place.id.startswith("@") else []


def _any_of(wanted: Sequence[str], present: Sequence[str]) -> bool:
    return not wanted or not set(map(key_of, wanted)).isdisjoint(map(key_of, present))
