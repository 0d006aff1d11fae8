"""The galaxy's regions and lanes, as encounter tables name them."""

from abc import ABC, abstractmethod
from contextlib import suppress
from fractions import Fraction
from typing import Any

from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.space import Track
from navicomp.atlas.galaxy.vocabulary import REGION, TRAFFIC, TRAFFIC_CLASS
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.errors import BadInput
from navicomp.core.names import key_of
from navicomp.engine.encounter_terms import EncounterTerms
from navicomp.engine.scene import AnyScene

_ON_A_LANE, _OFF_LANE = "lane", "off-lane"


class GalaxyEncounters(EncounterTerms, ABC):
    lane_kinds = (_ON_A_LANE, _OFF_LANE, *TRAFFIC)

    @abstractmethod
    def track_of(self, leg: Any) -> Track: ...

    def region_named(self, scene: AnyScene, name: str) -> str | None:
        with suppress(BadInput):
            return str(REGION.read(name))
        galaxy: Galaxy = scene.chart
        charted = {*galaxy.columns["region"], *galaxy.columns["sector"]}
        known = {key_of(each): each for each in charted if each}
        sector = known.get(key_of(name)) or known.get(key_of(name).removesuffix("sector"))
        return sector or super().region_named(scene, name)

    def lane_named(self, scene: AnyScene, name: str) -> str | None:
        with suppress(BadInput):
            return str(TRAFFIC_CLASS.read(name))
        lane = scene.chart.lookup_lane(name)
        return lane.name if lane else None

    def wider_than(self, scene: AnyScene, name: str) -> list[str]:
        galaxy: Galaxy = scene.chart
        if name in TRAFFIC:
            return [_ON_A_LANE]
        if lane := galaxy.lookup_lane(name):
            return [_ON_A_LANE, lane.traffic]
        pairs = zip(galaxy.columns["region"], galaxy.columns["sector"], strict=True)
        return sorted({region for region, sector in pairs if region and sector == name})

    def regions_at(self, scene: AnyScene, place: World) -> list[str]:
        nearest = scene.chart.nearest_known(place) if place.index < 0 else None
        return [place.region, (nearest or place).sector]

    def lanes_on(self, scene: AnyScene, orders: Any, leg: Any, share: Fraction) -> list[str]:
        """A ship is on a lane of its course while the worlds behind and ahead of it both are."""
        galaxy: Galaxy = scene.chart
        if len(leg.path) < 2:
            return []
        passed = len(galaxy.section(leg.path, Fraction(0), share)) - 1
        between = {world.index for world in map(galaxy.get, leg.path[passed - 1 :][:2]) if world}
        taken = (galaxy.lanes.get(lane.id) for lane in self.track_of(leg).lanes)
        for lane in filter(None, taken):
            if between <= {stop for path in lane.paths for stop in path}:
                return [_ON_A_LANE, lane.traffic, lane.name]
        return [_OFF_LANE]
