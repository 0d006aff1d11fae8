"""Where a leg goes, for the encounter tables."""

from navicomp.atlas.galaxy.space import Track
from navicomp.games.d6.legs import D6Leg
from navicomp.games.starwars.encounters import GalaxyEncounters


class D6Encounters(GalaxyEncounters):
    def track_of(self, leg: D6Leg) -> Track:
        return leg.hop.standard.track
