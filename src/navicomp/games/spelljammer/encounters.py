"""The kinds of plot, which stand for lanes in a Spelljammer encounter table."""

from fractions import Fraction

from navicomp.engine.encounter_terms import EncounterTerms
from navicomp.engine.scene import AnyScene
from navicomp.games.spelljammer.legs import MODE_WORDS, SpelljammerLeg


class SpelljammerEncounters(EncounterTerms):
    lane_kinds = tuple(MODE_WORDS)

    def lanes_on(
        self, scene: AnyScene, orders: object, leg: SpelljammerLeg, share: Fraction
    ) -> list[str]:
        return [leg.mode]
