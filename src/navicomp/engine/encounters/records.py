"""The tables and the encounters that a campaign keeps. The players' copy holds none of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NotRequired

from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from navicomp.core.records import Exact, Kind
from navicomp.engine.crew import Position
from navicomp.engine.flight import Effect
from navicomp.engine.in_flight import effects_of, in_flight
from navicomp.engine.scene import AnyScene

MOST_ROWS = 1000
LONGEST_TEXT = 2000
MOST_WEIGHT = 1_000_000


def _in_range(weight: str) -> str:
    if not 0 < Fraction(weight) <= MOST_WEIGHT:
        raise ValueError(f"a weight must be above 0, and at most {MOST_WEIGHT:,}")
    return weight


class Row(TypedDict):
    """It can come up in any of its `regions`, on any of its `lanes`. None listed means any."""

    weight: Annotated[Exact, AfterValidator(_in_range)]
    text: Annotated[str, Field(max_length=LONGEST_TEXT)]
    regions: list[str]
    lanes: list[str]


class EncounterTable(TypedDict):
    name: str
    rows: Annotated[list[Row], Field(max_length=MOST_ROWS)]
    model_labelled: NotRequired[bool]


class Met(TypedDict):
    """An encounter that has been rolled. Its key is its number."""

    # Stands for the roll that gave it, so that one which is taken back and made again is known.
    roll_id: str
    # The number of the voyage that rolled it, or None if the GM did.
    voyage: int | None
    # These outlast the ship.
    ship_key: str
    ship_name: str
    clock: Exact
    place: Position | None
    occasion: str
    table: str
    text: Annotated[str, Field(max_length=LONGEST_TEXT)]


class Shared(TypedDict):
    """Marks an encounter that the players have been told of. Its key is the `roll_id`."""

    text: str


ENCOUNTER_TABLE = Kind("encounter-table", EncounterTable, gm_only=True)
ENCOUNTER = Kind("encounter", Met, gm_only=True)
SHARED_ENCOUNTER = Kind("shared-encounter", Shared, gm_only=True)
ENCOUNTER_KINDS = (ENCOUNTER_TABLE, ENCOUNTER, SHARED_ENCOUNTER)


@dataclass(frozen=True)
class Meet(Effect, kind="encounter"):
    """An encounter happens, and takes the next number."""

    met: Met

    def apply(self, scene: AnyScene) -> None:
        keep(scene, self.met)


def numbered(scene: AnyScene) -> dict[int, Met]:
    """Return the encounters that have happened, by number, oldest first."""
    kept = {int(key): met for key, met in scene.records.all(ENCOUNTER).items() if key.isdecimal()}
    return dict(sorted(kept.items()))


def keep(scene: AnyScene, met: Met) -> int:
    """Record an encounter, and return its number."""
    number = max(numbered(scene), default=0) + 1
    scene.records.put(ENCOUNTER, str(number), met)
    return number


def is_shared(scene: AnyScene, met: Met) -> bool:
    shared = scene.records.get(SHARED_ENCOUNTER, met["roll_id"])
    return shared is not None and shared["text"] == met["text"]


def still_to_come(scene: AnyScene) -> Iterator[Met]:
    """Yield the encounters of the trips that were rolled ahead of the clock."""
    for voyage in in_flight(scene).values():
        if any(effect.get("kind") == Meet.kind for _, effect in voyage["effects"]):
            yield from (each.met for _, each in effects_of(voyage) if isinstance(each, Meet))
