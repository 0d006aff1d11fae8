"""Step 7: how long a wave takes between two places, whichever way a ship goes."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from navicomp.core.clock import MINUTE, duration
from navicomp.core.errors import NoCourse
from navicomp.core.numbers import number
from navicomp.core.results import Basis, Line
from navicomp.games.serenity.hops import Hop, rlm_of
from navicomp.games.serenity.model import SerenityState
from navicomp.games.serenity.part_way import passages
from navicomp.games.serenity.records import SerenityScene
from navicomp.games.serenity.rulebook import SerenityRules


def lag_in_words(hours: Fraction) -> str:
    return "real time" if hours < MINUTE else duration(hours)


def lag_hours(rules: SerenityRules, charted_hours: Fraction) -> Fraction:
    return charted_hours / rules.figures.lag_divisor * (1 if rules.comm_lag == "hours" else MINUTE)


def out_of_the_black(state: SerenityState) -> SerenityState:
    """Return the state as a wave has it, with no die for the black."""
    return replace(state, orders=replace(state.orders, black=False))


def wave_hops(scene: SerenityScene, state: SerenityState, flown: Sequence[Hop]) -> Sequence[Hop]:
    """Return the standard course between a trip's ends. A wave has nothing to avoid."""
    a, b = flown[0].origin, flown[-1].destination
    if state.orders.distance or not (a and b):
        return flown
    if a.id == b.id:
        return []
    try:
        return passages(scene, out_of_the_black(state), a, b, for_wave=True)[0].standard
    except NoCourse:
        return flown


def charted_hours(scene: SerenityScene, state: SerenityState, hop: Hop) -> Fraction:
    """Return a hop's base hours without the die for the black."""
    return hop.fixed_hours or hop.distance * rlm_of(scene, state, hop).charted


def comm_lag(
    scene: SerenityScene, state: SerenityState, flown: Sequence[Hop]
) -> tuple[Fraction, Line]:
    """Return the comm lag in hours, and the line of working that gives it."""
    rules, hops = scene.rules, wave_hops(scene, state, flown)
    hours = sum((charted_hours(scene, state, hop) for hop in hops), Fraction(0))
    lag = lag_hours(rules, hours)
    same = not state.orders.black and [hop.pair for hop in hops] == [hop.pair for hop in flown]
    way = "" if same else " by the standard route"
    label = f"{number(hours)} base hours{way} ÷ {rules.figures.lag_divisor}"
    amount = f"{number(lag / MINUTE)} min" if rules.comm_lag == "minutes" else f"{number(lag)} h"
    basis: Basis = rules.basis("comm_lag", rules.basis("figures.lag_divisor", "ruling"))
    return lag, Line("Comm lag", label, amount, basis)
