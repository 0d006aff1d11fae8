"""The part of a game that describes its world: its calendar, tables, chart and models."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from navicomp.atlas.chart import Chart
from navicomp.core.calendar import Calendar
from navicomp.core.clock import MINUTE
from navicomp.core.records import Kind, Records
from navicomp.core.stored import Stored
from navicomp.engine.rulebook import Rulebook


@dataclass(frozen=True, kw_only=True)
class NoOrders(Stored):
    """The orders of a game that has no figures or choices for a single trip."""


class Setting(ABC):
    """All that a `Scene` needs of a game. `Game` adds how trips are planned and played."""

    # The name of its folder, which is also its key in `GAMES`.
    name: ClassVar[str]
    rulebook: ClassVar[type[Rulebook]] = Rulebook
    ship: ClassVar[type[Stored]]
    navigator: ClassVar[type[Stored]]
    orders: ClassVar[type[Stored]] = NoOrders
    # The options that give the navigator's dice.
    navigator_needs: ClassVar[Sequence[str]]
    # What an obstacle's figure means in this game.
    obstacle: ClassVar[str] = "difficulty"
    # The fields of its ship that say how many hours a supply lasts. Their options match in name.
    supplies: ClassVar[Sequence[str]] = ()

    @property
    def calendar(self) -> Calendar:
        """The game's own calendar. A scene has the table's, with its house rules."""
        return self.rulebook.usual_calendar

    @abstractmethod
    def chart(self, records: Records, rules: Any) -> Chart[Any]:
        """Return the game's places, with the campaign's changes."""

    @abstractmethod
    def kinds(self) -> tuple[Sequence[Kind[Any]], Sequence[Kind[Any]]]:
        """Return the kinds of record that make the chart, and the others that the game keeps."""

    def round_hours(self, rules: Any) -> Fraction:
        """Return the length of a combat round."""
        return MINUTE

    def is_port(self, place: Any) -> bool:
        """Return whether a ship can resupply at a place, and uses nothing while it stays there."""
        return not place.id.startswith("@")

    def supply_rates(self, rules: Any, orders: Any) -> dict[str, Fraction]:
        """Return the hours of a supply that an hour in flight takes, for any where it is not 1."""
        return {}
