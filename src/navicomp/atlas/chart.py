"""What every game's chart offers: places found by name, and the GM's changes to them."""

import difflib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, NamedTuple, NotRequired, TypeVar

from pydantic import Field
from pydantic_core import core_schema
from typing_extensions import TypedDict

from navicomp.core.errors import BadInput, UnknownName
from navicomp.core.messages import CommandRef
from navicomp.core.names import closest, first_key, free_key, key_of
from navicomp.core.records import Exact, Kind, Records

if TYPE_CHECKING:
    from navicomp.atlas.sketch import Sketch

MOST_OBSTACLE = 200
MOST_STOPS = 20
_NEARLY_THE_SAME = 0.85

# Places, lanes and squares, each as its sort and its id.
Avoid = frozenset[tuple[str, str]]


Sort = Literal["place", "lane", "square", "sector", "region", "zone"]
# The sorts that hold many places.
AREAS = ("sector", "region", "zone")
# Each stop of a trip, and each hazard in its way, means more searches of the whole chart.
LARGE, _HUGE = 6_000, 10_000
MOST_HAZARDS, MOST_HAZARDS_IF_LARGE = 100, 20
_MOST_STOPS_IF_HUGE = 2


class Target(NamedTuple):
    """A place, lane, square or area: its sort, its id and its proper name."""

    on: Sort
    target: str
    name: str


class Passing(NamedTuple):
    """A path is at a place, on a lane or in a square between these two shares of its length."""

    on: str
    target: str
    start: Fraction
    end: Fraction


class Hazard(TypedDict):
    """Something to keep out of, or with `obstacle`, something that makes the check harder."""

    name: str
    on: Sort
    target: str
    target_name: str
    obstacle: NotRequired[Annotated[int, Field(ge=1, le=MOST_OBSTACLE)]]
    secret: NotRequired[bool]
    # When it comes into force and when it ends, in hours on the campaign's clock.
    begins: NotRequired[Exact]
    lifts: NotRequired[Exact]


HAZARD = Kind("hazard", Hazard)


def is_conditional(hazard: Hazard) -> bool:
    """Return whether a hazard has dates or an area, and so is judged course by course.

    Any other is simply part of the chart for every search.
    """
    return "begins" in hazard or "lifts" in hazard or hazard["on"] in AREAS


class Revealed(TypedDict):
    """Marks a secret that the GM has revealed, so that no import hides it again."""


REVEALED = Kind("revealed", Revealed, gm_only=True)


def revealed_key(on: str, target: str) -> str:
    return f"{on}:{target}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Place:
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    # The towns, docks and moons at it. They are found by name, as its aliases are.
    sites: tuple[str, ...] = ()
    secret: bool = False

    def site_named(self, name: str) -> str | None:
        """Return the site that a typed name means, unless it means the place itself."""
        key = key_of(name)
        sites = () if key == key_of(self.name) else self.sites
        return next((site for site in sites if key_of(site) == key), None)

    def summary(self) -> str:
        """Return where the place is, in a few words."""
        raise NotImplementedError

    def facts(self) -> list[tuple[str, str]]:
        raise NotImplementedError

    def square_name(self) -> str:
        """Return the name of the square that it is in, on charts that have squares."""
        return ""


P = TypeVar("P", bound=Place)


def site_at(site: str | None, place: str) -> str:
    """Return a place's name, or with a site at it both, as in `Nar Shaddaa (at Nal Hutta)`."""
    return f"{site} (at {place})" if site else place


class ById:
    """Put in `Annotated[...]`, it stores a place as its id, to be found again on the chart."""

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(
            lambda place_id, info: place_id and info.context.need(place_id),
            serialization=core_schema.plain_serializer_function_ser_schema(lambda p: p and p.id),
        )


class Chart(ABC, Generic[P]):
    """A game's places. It never changes: an edit to the records gives a new chart."""

    # What the game calls a place.
    noun: str
    # The id of the place that each name and alias stands for, by `key_of`.
    ids_by_key: Mapping[str, str]
    # The ids of removed places, which lanes and records may still point at.
    removed: frozenset[str] = frozenset()
    # The name, and any other words, that the GM typed for each place and lane of their own, by id.
    typed: dict[str, tuple[str, ...]]

    @abstractmethod
    def get(self, place_id: str) -> P | None: ...

    @abstractmethod
    def __iter__(self) -> Iterator[P]: ...

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @abstractmethod
    def secrets(self) -> dict[str, tuple[str, ...]]:
        """Return the names and aliases of each secret place and lane, by id."""

    @abstractmethod
    def write_without(self, records: Records, hidden: frozenset[str]) -> None:
        """Write the chart, less the places and lanes with these ids, into empty records."""

    @abstractmethod
    def edit(self, records: Records, place: P, **flags: bool) -> None:
        """Set or clear a place's `secret` or `removed` mark in the records."""

    @abstractmethod
    def drawing(self) -> dict[str, Any]:
        """Return what a map of the chart needs, as JSON data."""

    @abstractmethod
    def sketch(self) -> "Sketch":
        """Return what a printed map of the chart needs."""

    def is_huge(self) -> bool:
        """Return whether it has so many places that a command can search it only a few times."""
        return len(self) > _HUGE

    def most_stops(self) -> int:
        """Return how many stops can be planned quickly on a chart of this size."""
        return _MOST_STOPS_IF_HUGE if self.is_huge() else MOST_STOPS

    def edit_lane(self, records: Records, lane_id: str, **flags: bool) -> None:
        """Set or clear a lane's `secret` or `removed` mark, on charts that have lanes."""
        raise NotImplementedError

    def surroundings(self, on: str, target: str) -> list[tuple[str, str]]:
        """Return facts about how a place, lane or square joins the rest of the chart."""
        return []

    def lane_names_at(self, place_id: str) -> list[str]:
        """Return the names of the lanes that stop at a place."""
        return []

    def lane_names(self) -> list[str]:
        return []

    def has_lane(self, name: str) -> bool:
        return False

    def typed_note(self, place_id: str) -> str:
        """Return a place's note if the GM wrote it, on charts whose places have notes."""
        return ""

    def options_of(self, place: P) -> Mapping[str, Any]:
        """Return a place's values, by the names of the options that would set them."""
        return {field.name: getattr(place, field.name) for field in fields(place)}

    def id_named(self, name: str) -> str | None:
        """Return the id of the place or lane with this name, if there is one."""
        is_charted = self.lookup(name) or self.has_lane(name)
        return self.hazard_target(name)[1] if is_charted else None

    def unnamed(self, text: str) -> P | None:
        """Return the spot at these coordinates, in games that have them."""
        return None

    def section(self, path: Sequence[str], start: Fraction, end: Fraction) -> list[str]:
        """Return the part of a path between two shares of its length, as place ids.

        A chart that has spots between its places begins and ends the section at those. This one
        has none, so a ship counts as being at the start until it is all the way there.
        """
        return list(path if end == 1 else path[:1])

    def need(self, place_id: str) -> P:
        """Return the place with this id, or refuse because it has left the chart."""
        if place := self.get(place_id):
            return place
        raise BadInput("a place that the trip needs is not on the chart")

    def lookup(self, name: str) -> P | None:
        place_id = self.ids_by_key.get(key_of(name))
        return self.get(place_id) if place_id else None

    def find(self, name: str) -> P:
        """Return the place with exactly this name or alias, or raise an error with suggestions."""
        if place := self.lookup(name) or self.unnamed(name):
            return place
        near = [place.name for place in self.search(name, 4)]
        raise UnknownName(self.noun, name, near, "Add it with ", CommandRef("atlas add"), ".")

    def search(self, text: str, limit: int) -> list[P]:
        """Return places whose names are like this, best first."""
        ids = dict.fromkeys(self.ids_by_key[k] for k in closest(text, self.ids_by_key, limit * 2))
        return [place for place in map(self.get, ids) if place][:limit]

    def hazard_target(self, name: str) -> tuple[Literal["place", "lane", "square"], str, str]:
        """Return the sort, id and proper name of the place, lane or square with this name."""
        place = self.find(name)
        return "place", place.id, place.name

    def areas(self) -> Mapping[str, Target]:
        """Return the sectors, regions or zones, by the key of each name that they go by."""
        return {}

    def contents(self, on: str, target: str) -> Avoid:
        """Return the places and squares that are in one of the `areas`."""
        return frozenset()

    def place_or_area(self, name: str) -> Target:
        """Return the place, lane or square with this name, or else the area."""
        try:
            return Target(*self.hazard_target(name))
        except UnknownName:
            areas = self.areas()
            if area := areas.get(key_of(name)) or areas.get(key_of(name).removeprefix("the")):
                return area
            if alike := difflib.get_close_matches(key_of(name), areas, 1, _NEARLY_THE_SAME):
                near = [areas[alike[0]].name, *(place.name for place in self.search(name, 3))]
                raise UnknownName(f"{self.noun} or area", name, near) from None
            raise

    def search_areas(self, text: str, limit: int) -> list[tuple[str, Sort]]:
        """Return the name and sort of the lanes and areas whose names hold this, best first."""
        named: dict[str, tuple[str, Sort]] = {
            key_of(name): (name, "lane") for name in self.lane_names()
        }
        named |= {key_of(area.name): (area.name, area.on) for area in self.areas().values()}
        holding = [key for key in named if key_of(text) in key]
        return [named[key] for key in closest(text, holding, limit)]

    def extent(self, on: str, target: str) -> Avoid:
        """Return the places, lanes and squares that a hazard on something covers."""
        return self.contents(on, target) if on in AREAS else frozenset([(on, target)])

    def is_in(self, place: P, extent: Avoid) -> bool:
        """Return whether a place is in an extent. One that lists places decides by its list."""
        if place.id.startswith("@") or not any(on == "place" for on, _ in extent):
            return not extent.isdisjoint([("place", place.id), ("square", place.square_name())])
        return ("place", place.id) in extent

    def passings(self, path: Sequence[str]) -> Iterable[Passing]:
        """Return how far along a path it passes each thing. One left out lies all along it."""
        shares = (Fraction(at, max(len(path) - 1, 1)) for at in range(len(path)))
        return [Passing("place", place, at, at) for place, at in zip(path, shares, strict=True)]

    def free_id(self, name: str, *, secret: bool = False) -> str:
        return free_key(
            first_key(name, secret=secret), lambda key: key in self.removed or self.get(key)
        )
