"""Where a leg goes, for the encounter tables."""

from navicomp.atlas.galaxy.space import Track
from navicomp.games.ffg.legs import FfgLeg
from navicomp.games.starwars.encounters import GalaxyEncounters


class FfgEncounters(GalaxyEncounters):
    def track_of(self, leg: FfgLeg) -> Track:
        return leg.hop.track
