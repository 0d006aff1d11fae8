"""Trading hours for difficulty: the quickest trip for a wanted chance, and the table of trades."""

from collections.abc import Sequence
from math import prod

from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.numbers import number, percent
from navicomp.dice.wild import WildRoll
from navicomp.games.d6.legs import D6Leg, Trade, Untraded, odds_against, price
from navicomp.games.d6.model import D6State, astrogation_dice
from navicomp.games.d6.records import D6Scene

MOST_ROLLS = 60
# The table runs between these chances of success.
_HOPELESS, _CERTAIN = 0.005, 0.999
_ROUNDING = 1e-12


def for_chance(scene: D6Scene, state: D6State, legs: Sequence[D6Leg]) -> list[D6Leg]:
    """Return the legs, traded for the fewest hours that pass all checks at the wanted chance."""
    assert state.orders.chance
    if len(legs) > MOST_ROLLS:
        raise BadInput(f"works on at most {MOST_ROLLS} rolls, not {len(legs)}", field="chance")
    dice, wanted = astrogation_dice(scene.rules, state), _wanted(state)
    # For each total of hours traded, the best chance so far and the trades that give it.
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (1.0, ())}
    for leg in legs:
        options = _options(dice, leg.untraded, wanted)
        further: dict[int, tuple[float, tuple[int, ...]]] = {}
        for total, (so_far, trades) in best.items():
            for extra, chance in options:
                if (both := so_far * chance) < wanted:
                    break
                if total + extra not in further or both > further[total + extra][0]:
                    further[total + extra] = (both, (*trades, extra))
        best = further
    if not best:
        why = "a micro jump trades no hours" if state.orders.micro else "extra hours are not enough"
        most = percent(_safest(dice, legs))
        raise NoCourse(f"the best chance is {most}, short of {number(state.orders.chance)}%: {why}")
    return [
        price(scene, state, leg.hop._replace(trade=extra))
        for leg, extra in zip(legs, best[min(best)][1], strict=True)
    ]


def can_meet_chance(scene: D6Scene, state: D6State, legs: Sequence[D6Leg]) -> bool:
    return not state.orders.chance or _safest(
        astrogation_dice(scene.rules, state), legs
    ) >= _wanted(state)


def _wanted(state: D6State) -> float:
    return float(state.orders.chance or 0) / 100 - _ROUNDING


def _safest(dice: WildRoll, legs: Sequence[D6Leg]) -> float:
    return prod(dice.at_least(leg.untraded.traded(leg.untraded.difficulty)[1]) for leg in legs)


def _options(dice: WildRoll, untraded: Untraded, wanted: float) -> list[tuple[int, float]]:
    """Return the trades worth weighing and their chances, safest first."""
    options: list[tuple[int, float]] = []
    for asked in range(max(untraded.difficulty - 1, 0), -untraded.most_saved - 1, -1):
        extra, difficulty = untraded.traded(asked)
        if (chance := dice.at_least(difficulty)) < wanted:
            break
        if options and chance >= options[-1][1]:
            options.pop()
        options.append((extra, chance))
    return options


def trade_table(scene: D6Scene, state: D6State, legs: Sequence[D6Leg]) -> list[Trade] | None:
    """Return hours against odds on the hardest leg, from the quickest trip to the safest."""
    dice, leg = astrogation_dice(scene.rules, state), max(legs, key=lambda leg: leg.difficulty)
    if not dice.code or state.orders.micro:
        return None
    untraded, extras = leg.untraded, {leg.extra_hours}
    for extra in range(untraded.difficulty - 1, -untraded.most_saved - 1, -1):
        difficulty = untraded.traded(extra)[1]
        if dice.at_least(difficulty) < _HOPELESS:
            break
        if dice.at_least(difficulty + 1) < _CERTAIN:
            extras.add(extra)
    rows = []
    for extra, difficulty in map(untraded.traded, sorted(extras)):
        odds = odds_against(scene.rules, dice, difficulty)
        rows.append(
            Trade(extra, untraded.hours + extra, difficulty, odds, extra == leg.extra_hours)
        )
    return rows
