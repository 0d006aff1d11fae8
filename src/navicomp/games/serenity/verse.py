"""The 'Verse: its worlds, Skyplexes and fixed lanes."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict

from navicomp.atlas.chart import Place
from navicomp.atlas.places import PLACE, UNBUNDLED, PlaceList, PlaceRecord, Unbundled
from navicomp.core.cache import Recent
from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, choice, many, text, whole
from navicomp.core.names import key_of
from navicomp.core.numbers import number
from navicomp.core.records import Exact, Kind, Records
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Basis, plain
from navicomp.engine.crew import pair_key
from navicomp.engine.rulebook import ends_of
from navicomp.games.serenity.rulebook import MOST_VALUE, QUADRANT_PAIR, QUADRANTS, SerenityRules

SKYPLEX = "Skyplex"
HUB = "sihnon"
_RIM_SPELLINGS = ("{name}", "{name} Quadrant", "Rim {side}", "{side} {name}", "Rim {side} {name}")
ZONE = choice(
    *("Core", "Border", "Nirvana", SKYPLEX, *QUADRANTS),
    also={
        spelling.format(side=side, name=name): side
        for side, name in QUADRANTS.items()
        for spelling in _RIM_SPELLINGS
    },
)
_SECRET = ("miranda",)


class LaneRecord(TypedDict):
    """Keyed by its pair of places. With no hours, it removes a bundled lane."""

    hours: NotRequired[Exact]
    secret: NotRequired[bool]


FIXED_LANE = Kind("fixed-lane", LaneRecord)


class LocationForm(Request):
    name: Annotated[str, NAME] = option(REQUIRED, "what it is called")
    zone: Annotated[str, ZONE] = option(REQUIRED, "its zone, or its quadrant of the Rim")
    value: Annotated[int, whole(0, MOST_VALUE)] = option(REQUIRED, "its distance from the centre")
    quadrants: Annotated[str, QUADRANT_PAIR] = option("", "where a Skyplex lies, as NW or SW/NW")
    note: Annotated[str, text(500)] = option("", "a line about it")
    aliases: Annotated[tuple[str, ...], many(NAME, 20)] = option((), "another name for it")


@dataclass(frozen=True, slots=True, kw_only=True)
class Location(Place):
    zone: str
    value: int
    quadrants: tuple[str, ...]
    note: str

    @property
    def on_rim(self) -> bool:
        return self.zone in QUADRANTS

    @property
    def is_skyplex(self) -> bool:
        return self.zone == SKYPLEX

    def summary(self) -> str:
        zone = f"Rim {self.zone} ({QUADRANTS[self.zone]})" if self.on_rim else self.zone
        return f"{zone} {'/'.join(self.quadrants)}".strip() + f", {self.value}"

    def facts(self) -> list[tuple[str, str]]:
        zone, _, value = self.summary().rpartition(", ")
        return [("Zone", zone), ("Value", value), ("Note", self.note or "none")]


class Verse(PlaceList[Location]):
    noun = "place"
    form = LocationForm

    def __init__(self, records: Records, rules: SerenityRules) -> None:
        super().__init__(_bundled(rules), records)
        self._rules = rules
        # The rulebook's row for each of its lanes, and the rows that name no two places here.
        self._lane_rows: dict[str, str] = {}
        self.stray_lanes: list[str] = []
        unbundled = records.get(UNBUNDLED, "") or Unbundled()
        for row in () if unbundled.get("lanes_too") else rules.lanes:
            a, b = (self.get(key_of(name)) or self.lookup(name) for name in ends_of(row))
            if a and b and a is not b:
                self._lane_rows[pair_key(a.id, b.id)] = row
            elif rules.basis(f"lanes.{row}") != "text":
                self.stray_lanes.append(row)
        lanes = {
            key: LaneRecord(hours=str(rules.lanes[row])) for key, row in self._lane_rows.items()
        }
        self.lanes = {
            key: lane
            for key, lane in (lanes | records.all(FIXED_LANE)).items()
            if "hours" in lane and all(end in self.places for end in key.split("|"))
        }
        self._lane_hours = {key: Fraction(lane["hours"]) for key, lane in self.lanes.items()}
        self.skyplexes = [place for place in self if place.is_skyplex]

    def place(self, place_id: str, form: LocationForm, secret: bool) -> Location:
        return Location(
            id=place_id,
            name=form.name,
            aliases=form.aliases,
            secret=secret,
            zone=form.zone,
            value=form.value,
            quadrants=tuple(form.quadrants.split("/"))
            if form.quadrants and form.zone == SKYPLEX
            else (),
            note=form.note,
        )

    def lane_hours(self, a: Location, b: Location) -> Fraction | None:
        return self._lane_hours.get(pair_key(a.id, b.id))

    def lane_basis(self, key: str) -> Basis:
        """Where a lane's hours come from."""
        for row, hours in self._rules.lanes.items():
            named = self._lane_rows.get(key) == row or key == pair_key(*map(key_of, ends_of(row)))
            if hours == self._lane_hours[key] and named:
                return self._rules.basis(f"lanes.{row}")
        return "GM"

    def value_basis(self, place: Location) -> Basis:
        """Where a place's value comes from."""
        bundled = _bundled(self._rules).get(place.id)
        if not bundled or bundled["fields"]["value"] != place.value:
            return "GM"
        return self._rules.basis(f"values.{bundled['fields']['name']}")

    def lane_name(self, key: str) -> str:
        return " / ".join(self.places[end].name for end in key.split("|"))

    def hazard_target(self, name: str) -> tuple[Literal["place", "lane", "square"], str, str]:
        if "/" not in name or self.lookup(name):
            return super().hazard_target(name)
        key = pair_key(*(self.find(end).id for end in name.split("/", 1)))
        if key not in self.lanes:
            raise BadInput(f"there is no fixed lane {self.lane_name(key)}")
        return "lane", key, self.lane_name(key)

    def surroundings(self, on: str, target: str) -> list[tuple[str, str]]:
        return [
            ("Fixed lane", f"{self.lane_name(key)}, {number(Fraction(lane['hours']))} base hours")
            for key, lane in self.lanes.items()
            if target == key or target in key.split("|")
        ]

    def edit_lane(self, records: Records, lane_id: str, **flags: bool) -> None:
        lane = LaneRecord() if flags.get("removed") else self.lanes[lane_id].copy()
        lane["secret"] = flags.get("secret", self.lanes[lane_id].get("secret", False))
        records.put(FIXED_LANE, lane_id, lane)

    def secrets(self) -> dict[str, tuple[str, ...]]:
        lanes = {
            key: (self.lane_name(key),) for key, lane in self.lanes.items() if lane.get("secret")
        }
        return super().secrets() | lanes

    def write_public(self, records: Records) -> None:
        super().write_public(records)
        records.put(UNBUNDLED, "", Unbundled(lanes_too=True))
        for key, lane in self.lanes.items():
            if not lane.get("secret") and not any(
                self.places[end].secret for end in key.split("|")
            ):
                records.put(FIXED_LANE, key, lane)

    def drawing(self) -> dict[str, Any]:
        lanes = [
            {"id": key, "ends": key.split("|"), "hours": float(Fraction(lane["hours"]))}
            | {"secret": lane.get("secret", False)}
            for key, lane in self.lanes.items()
        ]
        return {"map": "verse", "places": plain(list(self)), "lanes": lanes, "quadrants": QUADRANTS}


_verses = Recent[Verse](4)


def verse_of(records: Records, rules: SerenityRules) -> Verse:
    stamp = records.stamp(PLACE, UNBUNDLED, FIXED_LANE)
    return _verses.get((stamp, rules), lambda: Verse(records, rules))


@lru_cache(maxsize=8)
def _bundled(rules: SerenityRules) -> Mapping[str, PlaceRecord]:
    with Path(__file__).with_name("places.csv").open(encoding="utf-8", newline="") as file:
        rows: list[dict[str, Any]] = list(csv.DictReader(file))
    for row in rows:
        row["aliases"] = row["aliases"].split("|") if row["aliases"] else []
        row["value"] = rules.values[row["name"]]
        row["quadrants"] = rules.skyplexes.get(row["name"])
    return {
        key_of(row["name"]): PlaceRecord(fields=row, secret=key_of(row["name"]) in _SECRET)
        for row in rows
    }
