"""What a result's JSON holds, and the schema that describes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, Self, TypeVar

from navicomp.core.messages import Message, OptionRef, for_terminal
from navicomp.core.result_json import plain, schemas_of
from navicomp.core.results import INTERNAL, Line
from navicomp.core.stored import dump, load


@dataclass(kw_only=True)
class Hop:
    hours: Fraction | None
    date: str | None = None
    fuel: Fraction = field(default=Fraction(1, 3), metadata=INTERNAL)


@dataclass(kw_only=True)
class LongHop(Hop):
    miles: int


H = TypeVar("H", bound=Hop)


@dataclass(kw_only=True)
class Tour(Generic[H]):
    hops: Sequence[H] = ()
    working: list[Line] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)
    others: list[Self] = field(default_factory=list)


class LongTour(Tour[LongHop]):
    pass


def test_internal_fields_and_empty_optional_ones_are_left_out():
    assert plain(Hop(hours=None)) == {"hours": None}
    assert plain(Hop(hours=Fraction(3, 2), date="Monday")) == {"hours": 1.5, "date": "Monday"}


def test_a_subclass_gives_its_own_fields():
    tour = Tour(hops=(LongHop(hours=Fraction(2), miles=9),))
    assert repr(plain(tour)["hops"]) == "[{'hours': 2, 'miles': 9}]"


def test_messages_and_fractions_are_found_at_any_depth():
    advice = Message("give ", OptionRef("pilot_rank"))
    inner = Tour(working=[Line("Time", advice, "1h")], options={"drive": (Fraction(1, 2), advice)})
    (shown,) = plain(Tour(others=[inner]), for_terminal)["others"]
    assert shown["working"][0]["label"] == "give --pilot-rank"
    assert shown["options"] == {"drive": [0.5, "give --pilot-rank"]}


def test_storing_keeps_what_the_json_leaves_out():
    hop = Hop(hours=Fraction(1, 7), fuel=Fraction(2, 3))
    assert "fuel" not in plain(hop)
    assert load(Hop, dump(hop)) == hop


def test_a_schema_fills_in_type_variables():
    schemas, named = schemas_of([LongTour, Tour[LongHop], Tour], "{model}")
    hops = [named[each["$ref"]]["properties"]["hops"]["items"] for each in schemas.values()]
    assert hops == [{"$ref": "LongHop"}, {"$ref": "LongHop"}, {"$ref": "Hop"}]
    assert named["LongTour"]["properties"]["others"]["items"] == {"$ref": "LongTour"}
    assert list(named["LongHop"]["properties"]) == ["hours", "date", "miles"]
    assert named["LongHop"]["required"] == ["hours", "miles"]
