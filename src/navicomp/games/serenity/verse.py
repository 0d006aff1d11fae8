"""The 'Verse: its worlds, Skyplexes and fixed lanes."""

import csv
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import trunc
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

from navicomp.atlas.chart import Avoid, Place, Target
from navicomp.atlas.places import PLACE, UNBUNDLED, PlaceList, PlaceRecord, Unbundled, refuse_over
from navicomp.core.cache import Recent
from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, choice, many, text, whole
from navicomp.core.names import key_of
from navicomp.core.numbers import number
from navicomp.core.records import Exact, Kind, Records
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.result_json import plain
from navicomp.core.results import Basis
from navicomp.engine.crew import pair_key
from navicomp.engine.rulebook import ends_of
from navicomp.games.serenity.rulebook import MOST_VALUE, QUADRANT_PAIR, QUADRANTS, SerenityRules

if TYPE_CHECKING:
    from navicomp.atlas.sketch import Point, Sketch

SKYPLEX = "Skyplex"
HUB = "sihnon"
_RIM = "Rim"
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
_MOST_SKYPLEXES = 50
_SPOT_ID = re.compile(r"@([^|@]+)\|([^|@]+)\|([0-9]{1,2})")
_SPOT_NAME = re.compile(r"([0-9]{1,2}) ?% (?:of the way )?from (.+)", re.IGNORECASE)


class LaneRecord(TypedDict):
    """A fixed lane, keyed by its pair of places. With no hours, it removes a bundled lane."""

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
    sites: Annotated[tuple[str, ...], many(NAME, 50)] = option((), "a town, dock or moon at it")
    trades: Annotated[tuple[str, ...], many(NAME, 10)] = option((), "what it lives by, as mining")
    moon_of: Annotated[str, NAME] = option("", "the planet to draw it beside")


@dataclass(frozen=True, slots=True, kw_only=True)
class Location(Place):
    zone: str
    value: int
    quadrants: tuple[str, ...]
    note: str
    trades: tuple[str, ...] = ()
    # Whether its trades are the bundled ones, which a language model chose.
    trades_model_labelled: bool = False
    # The name of its planet, if it is a moon.
    moon_of: str = ""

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
        facts = [("Zone", zone), ("Value", value)]
        if self.moon_of:
            facts.append(("Moon of", self.moon_of))
        if self.trades:
            source = " (model-labelled)" if self.trades_model_labelled else ""
            facts.append(("Trade", ", ".join(self.trades) + source))
        return [*facts, ("Note", self.note)] if self.note else facts


@dataclass(frozen=True, slots=True, kw_only=True)
class Spot(Location):
    """A point `percent` of the way along the leg between two charted places."""

    ends: tuple[Location, Location]
    percent: int

    def summary(self) -> str:
        return f"{self.zone}, {self.value}"


class Stretch(NamedTuple):
    """Part of the leg between two charted places, from one percent of the way to another."""

    ends: tuple[Location, Location]
    start: int
    end: int


def spot_between(a: Location, b: Location, percent: int) -> Spot:
    """Return the spot that is from 1 to 99 percent of the way from one place to another."""
    return Spot(
        id=f"@{a.id}|{b.id}|{percent}",
        name=f"{percent}% of the way from {a.name} to {b.name}",
        secret=a.secret or b.secret,
        zone="Open space",
        value=round(a.value + Fraction((b.value - a.value) * percent, 100)),
        quadrants=(),
        note="",
        ends=(a, b),
        percent=percent,
    )


def stretch_between(a: Location, b: Location) -> Stretch | None:
    """Return where two different places lie on one leg, or None if no leg has them both."""
    ends = next((place.ends for place in (a, b) if isinstance(place, Spot)), (a, b))

    def percent_at(place: Location) -> int | None:
        if not isinstance(place, Spot):
            return 100 * ends.index(place) if place in ends else None
        if place.ends == ends:
            return place.percent
        return 100 - place.percent if place.ends == ends[::-1] else None

    start, end = percent_at(a), percent_at(b)
    return None if start is None or end is None or start == end else Stretch(ends, start, end)


class Verse(PlaceList[Location]):
    noun = "place"
    form = LocationForm

    def __init__(self, records: Records, rules: SerenityRules) -> None:
        self._rules = rules
        super().__init__(bundled_places(rules), records)
        # The rulebook's row for each of its lanes, and the rows that name no two places here.
        self._lane_rows: dict[str, str] = {}
        self.stray_lanes: list[str] = []
        unbundled = records.get(UNBUNDLED, "") or Unbundled()
        for row in () if unbundled.get("lanes_too") else rules.lanes:
            a, b = map(self._once_named, ends_of(row))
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

    def make_room(self, rows: Collection[PlaceRecord]) -> None:
        super().make_room(rows)
        skyplexes = sum(row["fields"]["zone"] == SKYPLEX for row in rows)
        refuse_over(_MOST_SKYPLEXES, skyplexes, "Skyplexes")

    def place(self, place_id: str, form: LocationForm, secret: bool) -> Location:
        bundled = bundled_places(self._rules).get(place_id)
        labelled = tuple(bundled["fields"]["trades"]) if bundled else ()
        return Location(
            id=place_id,
            name=form.name,
            aliases=form.aliases,
            sites=form.sites,
            secret=secret,
            zone=form.zone,
            value=form.value,
            quadrants=tuple(form.quadrants.split("/"))
            if form.quadrants and form.zone == SKYPLEX
            else (),
            note=form.note,
            trades=form.trades,
            trades_model_labelled=bool(labelled) and form.trades == labelled,
            moon_of=form.moon_of,
        )

    def get(self, place_id: str) -> Location | None:
        if match := _SPOT_ID.fullmatch(place_id):
            return self._spot(self.places.get(match[1]), self.places.get(match[2]), int(match[3]))
        return self.places.get(place_id)

    def _once_named(self, name: str) -> Location | None:
        """Return the place that has this name, or had it before it was renamed."""
        return self.get(key_of(name)) or self.lookup(name)

    def planet_of(self, moon: Location) -> Location | None:
        """Return the charted planet that a place is a moon of, if there is one."""
        planet = self._once_named(moon.moon_of) if moon.moon_of else None
        return planet if planet != moon else None

    def unnamed(self, text: str) -> Location | None:
        """Return the spot with a name like `40% of the way from Ezra to Jiuxing`."""
        if not (match := _SPOT_NAME.fullmatch(text.strip())):
            return None
        names = match[2]
        # A place's own name may have "to" in it.
        for to in re.finditer(" to ", names, re.IGNORECASE):
            a, b = self.lookup(names[: to.start()]), self.lookup(names[to.end() :])
            if spot := self._spot(a, b, int(match[1])):
                return spot
        return None

    def section(self, path: Sequence[str], start: Fraction, end: Fraction) -> list[str]:
        """Return the part of a leg between two shares of it, cut at whole percents."""
        stops = [stop for stop in map(self.get, path) if stop]
        if len(stops) != 2 or not (stretch := stretch_between(*stops)):
            return super().section(path, start, end)

        def place_at(share: Fraction) -> str:
            if share in (0, 1):
                return path[int(share)]
            # Rounding towards the start never shortens what is left of the leg.
            percent = stretch.start + trunc((stretch.end - stretch.start) * share)
            percent = min(max(percent, 1), 99)
            return path[0] if percent == stretch.end else spot_between(*stretch.ends, percent).id

        return [place_at(start), place_at(end)]

    @staticmethod
    def _spot(a: Location | None, b: Location | None, percent: int) -> Spot | None:
        return spot_between(a, b, percent) if a and b and a != b and percent else None

    def lane_hours(self, a: Location, b: Location) -> Fraction | None:
        return self._lane_hours.get(pair_key(a.id, b.id))

    def lane_basis(self, key: str) -> Basis:
        """Return where a lane's hours come from."""
        for row, hours in self._rules.lanes.items():
            a, b = map(self._once_named, ends_of(row))
            if a and b and pair_key(a.id, b.id) == key and hours == self._lane_hours[key]:
                return self._rules.basis(f"lanes.{row}")
        return "GM"

    def value_basis(self, place: Location) -> Basis:
        """Return where a place's value comes from."""
        bundled = bundled_places(self._rules).get(place.id)
        if not bundled or bundled["fields"]["value"] != place.value:
            return "GM"
        return self._rules.basis(f"values.{bundled['fields']['name']}")

    def lane_name(self, key: str) -> str:
        return " / ".join(self.places[end].name for end in key.split("|"))

    def id_named(self, name: str) -> str | None:
        ends = [self.lookup(end) for end in name.split("/", 1)]
        key = "|".join(sorted(end.id if end else "" for end in ends))
        return super().id_named(name) or (key if key in self.lanes else None)

    def lane_names(self) -> list[str]:
        return [self.lane_name(key) for key in self.lanes]

    def lane_names_at(self, place_id: str) -> list[str]:
        return [self.lane_name(key) for key in self.lanes if place_id in key.split("|")]

    def hazard_target(self, name: str) -> tuple[Literal["place", "lane", "square"], str, str]:
        if "/" not in name or self.lookup(name):
            return super().hazard_target(name)
        key = pair_key(*(self.find(end).id for end in name.split("/", 1)))
        if key not in self.lanes:
            raise BadInput(f"there is no fixed lane {self.lane_name(key)}")
        return "lane", key, self.lane_name(key)

    def areas(self) -> Mapping[str, Target]:
        spellings = {zone: [zone] for zone in ("Core", "Border", "Nirvana", _RIM)}
        for side, name in QUADRANTS.items():
            spellings[side] = [
                side,
                *(each.format(side=side, name=name) for each in _RIM_SPELLINGS),
            ]
        return {
            key_of(each): Target("zone", zone, f"Rim {zone}" if zone in QUADRANTS else zone)
            for zone, names in spellings.items()
            for name in names
            for each in (name, f"{name} zone")
        }

    def contents(self, on: str, target: str) -> Avoid:
        """Return a zone's places. A Skyplex is in it unless it also borders a quadrant outside."""
        zones = set(QUADRANTS) if target == _RIM else {target}
        inside = (place for place in self if zones.issuperset(place.quadrants or [place.zone]))
        return frozenset(("place", place.id) for place in inside)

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

    def write_without(self, records: Records, hidden: frozenset[str]) -> None:
        super().write_without(records, hidden)
        records.put(UNBUNDLED, "", Unbundled(lanes_too=True))
        for moon in self:
            if moon.id not in hidden and (planet := self.planet_of(moon)) and planet.id in hidden:
                fields = {k: v for k, v in self.rows[moon.id]["fields"].items() if k != "moon_of"}
                records.put(PLACE, moon.id, PlaceRecord(fields=fields, secret=moon.secret))
        for key, lane in self.lanes.items():
            if hidden.isdisjoint((key, *key.split("|"))):
                records.put(FIXED_LANE, key, lane)

    def drawing(self) -> dict[str, Any]:
        lanes = [
            {"id": key, "ends": key.split("|"), "hours": float(Fraction(lane["hours"]))}
            | {"secret": lane.get("secret", False)}
            for key, lane in self.lanes.items()
        ]
        return {
            "map": "verse",
            "places": plain(list(self)),
            "planets": self._planets,
            "layout": self._layout,
            "lanes": lanes,
            "quadrants": QUADRANTS,
        }

    def sketch(self) -> "Sketch":
        from navicomp.games.serenity.sketch import sketch_of

        return sketch_of(self.drawing(), self._point_of)

    def _point_of(self, place_id: str) -> "Point | None":
        points: dict[str, Point] = self._layout["points"]
        if not isinstance(spot := self.get(place_id), Spot):
            return points.get(place_id)
        (ax, ay), (bx, by) = (points[end.id] for end in spot.ends)
        return ax + (bx - ax) * spot.percent / 100, ay + (by - ay) * spot.percent / 100

    @cached_property
    def _planets(self) -> dict[str, str]:
        return {moon.id: planet.id for moon in self if (planet := self.planet_of(moon))}

    @cached_property
    def _layout(self) -> dict[str, Any]:
        from navicomp.games.serenity import orbits

        layout = orbits.layout_of(list(self), self._planets, self.bundled.keys() - _SECRET)
        return layout._asdict() | {"power": orbits.POWER, "unit_value": orbits.UNIT_VALUE}


_verses = Recent[Verse](4)


def verse_of(records: Records, rules: SerenityRules) -> Verse:
    stamp = records.stamp(PLACE, UNBUNDLED, FIXED_LANE)
    return _verses.get((stamp, rules), lambda: Verse(records, rules))


@lru_cache(maxsize=8)
def bundled_places(rules: SerenityRules) -> Mapping[str, PlaceRecord]:
    """Return the text's worlds and Skyplexes by id, with the values that these rules give them."""
    with Path(__file__).with_name("places.csv").open(encoding="utf-8", newline="") as file:
        rows: list[dict[str, Any]] = list(csv.DictReader(file))
    for row in rows:
        for column in ("aliases", "sites", "trades"):
            row[column] = row[column].split("|") if row[column] else []
        row["moon_of"] = row["moon_of"] or None
        row["value"] = rules.values[row["name"]]
        row["quadrants"] = rules.skyplexes.get(row["name"])
    return {
        key_of(row["name"]): PlaceRecord(fields=row, secret=key_of(row["name"]) in _SECRET)
        for row in rows
    }
