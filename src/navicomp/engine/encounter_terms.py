"""What a game tells its encounter tables about where a ship is."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar

from navicomp.engine.scene import AnyScene


class EncounterTerms:
    """The regions and kinds of lane that a row can be limited to. A game adds its own."""

    lane_kinds: ClassVar[Sequence[str]] = ()

    def region_named(self, scene: AnyScene, name: str) -> str | None:
        """Return the proper name of a region or a place, or None if there is none such."""
        place = scene.chart.lookup(name)
        return place.name if place else None

    def lane_named(self, scene: AnyScene, name: str) -> str | None:
        """Return the proper name of a lane, or of a kind of lane that is spelt another way."""
        return None

    def wider_than(self, scene: AnyScene, name: str) -> list[str]:
        """Return the regions or the kinds of lane that the one with this proper name is part of."""
        return []

    def regions_at(self, scene: AnyScene, place: Any) -> list[str]:
        """Return the names of the regions that a place is in, the widest first."""
        return []

    def lanes_on(self, scene: AnyScene, orders: Any, leg: Any, share: Fraction) -> list[str]:
        """Return the kinds and the names of the lanes that a ship is on, this far along a leg."""
        return []

    def exposure(self, scene: AnyScene, orders: Any) -> Fraction:
        """Return the share of the usual chance of an encounter that a ship runs on these orders."""
        return Fraction(1)
