"""The 'Verse's zones and ways, as encounter tables name them, and the safety of the black."""

from contextlib import suppress
from fractions import Fraction

from navicomp.core.errors import BadInput
from navicomp.core.names import key_of
from navicomp.engine.encounter_terms import EncounterTerms
from navicomp.engine.scene import AnyScene
from navicomp.games.serenity.legs import SerenityLeg
from navicomp.games.serenity.model import SerenityOrders
from navicomp.games.serenity.rulebook import QUADRANTS
from navicomp.games.serenity.verse import ZONE, Location, Spot

_RIM = "Rim"


class SerenityEncounters(EncounterTerms):
    lane_kinds = ("charted", "black", "lane")

    def region_named(self, scene: AnyScene, name: str) -> str | None:
        with suppress(BadInput):
            return str(ZONE.read(name))
        return _RIM if key_of(name) == key_of(_RIM) else super().region_named(scene, name)

    def lane_named(self, scene: AnyScene, name: str) -> str | None:
        return {"theblack": "black", "fixedlane": "lane"}.get(key_of(name))

    def wider_than(self, scene: AnyScene, name: str) -> list[str]:
        if name in QUADRANTS:
            return [_RIM]
        return ["charted"] if name == "lane" else []

    def regions_at(self, scene: AnyScene, place: Location) -> list[str]:
        if isinstance(place, Spot):
            place = place.ends[0] if place.percent < 50 else place.ends[1]
        return [_RIM, place.zone] if place.on_rim else [place.zone]

    def lanes_on(
        self, scene: AnyScene, orders: SerenityOrders, leg: SerenityLeg, share: Fraction
    ) -> list[str]:
        if orders.black:
            return ["black"]
        return ["charted", "lane"] if leg.hop.lane_hours else ["charted"]

    def exposure(self, scene: AnyScene, orders: SerenityOrders) -> Fraction:
        return Fraction(scene.rules.figures.black_encounters, 100) if orders.black else Fraction(1)
