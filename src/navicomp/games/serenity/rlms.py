"""Rolling RLMs: which dice a leg still lacks, and holding them for the rest of a trip."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from navicomp.dice.totals import PlainDice
from navicomp.games.serenity.hops import Hop, rolled_for
from navicomp.games.serenity.model import RolledRlm, SerenityOrders, SerenityState
from navicomp.games.serenity.records import SerenityScene, first_rolled


class RollNeeded(NamedTuple):
    """A pair's RLM, or its die for the black if the RLM is already `known`."""

    name: str
    prompt: str
    dice: PlainDice
    pair: str
    known: RolledRlm | None

    def rolled(self, total: int) -> RolledRlm:
        """Return the pair's dice once this roll has come to a total."""
        return self.known._replace(black=total) if self.known else RolledRlm(self.pair, total)


def roll_needed(
    scene: SerenityScene, state: SerenityState, hops: Sequence[Hop]
) -> RollNeeded | None:
    """Return the first roll that these hops still lack, if there is one."""
    figures = scene.rules.figures
    for hop in hops:
        if state.orders.rlm or hop.fixed_hours:
            continue
        a, b = hop.origin, hop.destination
        ends = f", {a.name} to {b.name}" if a and b else ""
        if not (known := rolled_for(scene, state, hop)):
            return RollNeeded("rlm", f"RLM ({figures.rlm}){ends}", figures.rlm, hop.pair, None)
        if state.orders.black and known.black is None:
            prompt = f"Out in the black ({figures.black}){ends}"
            return RollNeeded("black", prompt, figures.black, hop.pair, known)
    return None


def holding(orders: SerenityOrders, rolls: Iterable[RolledRlm | None]) -> SerenityOrders:
    """Return orders that hold these rolls too. A die that they already hold does not change."""
    held = {rolled.pair: rolled for rolled in orders.rolled_rlms}
    for rolled in filter(None, rolls):
        held[rolled.pair] = first_rolled(held.get(rolled.pair), rolled) or rolled
    return replace(orders, rolled_rlms=tuple(held.values()))
