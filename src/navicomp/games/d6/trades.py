"""Trading hours for difficulty: the quickest trip for a wanted chance, and the table of trades."""

from collections.abc import Sequence
from math import prod

from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.numbers import number, percent
from navicomp.dice.wild import WildRoll
from navicomp.games.d6.legs import D6Leg, Trade, Untraded, odds_against, price
from navicomp.games.d6.records import D6Scene
from navicomp.games.d6.requests import D6Trip

MOST_ROLLS = 60
# The table runs between these chances of success.
_HOPELESS, _CERTAIN = 0.005, 0.999
_ROUNDING = 1e-12


def for_chance(scene: D6Scene, request: D6Trip, legs: Sequence[D6Leg]) -> list[D6Leg]:
    """The legs, traded for the fewest hours in all that pass every check with the wanted chance."""
    assert request.chance
    if len(legs) > MOST_ROLLS:
        raise BadInput(f"works on at most {MOST_ROLLS} rolls, not {len(legs)}", field="chance")
    dice, wanted = request.dice(scene.rules), _wanted(request)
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
        why = "a micro jump trades no hours" if request.micro else "extra hours are not enough"
        most = percent(_safest(dice, legs))
        raise NoCourse(f"the best chance is {most}, short of {number(request.chance)}%: {why}")
    return [
        price(scene, request, leg.hop._replace(trade=extra))
        for leg, extra in zip(legs, best[min(best)][1], strict=True)
    ]


def can_meet_chance(scene: D6Scene, request: D6Trip, legs: Sequence[D6Leg]) -> bool:
    return not request.chance or _safest(request.dice(scene.rules), legs) >= _wanted(request)


def _wanted(request: D6Trip) -> float:
    return float(request.chance or 0) / 100 - _ROUNDING


def _safest(dice: WildRoll, legs: Sequence[D6Leg]) -> float:
    return prod(dice.at_least(leg.untraded.traded(leg.untraded.difficulty)[1]) for leg in legs)


def _options(dice: WildRoll, untraded: Untraded, wanted: float) -> list[tuple[int, float]]:
    """The trades worth weighing and their chances, safest first."""
    options: list[tuple[int, float]] = []
    for asked in range(max(untraded.difficulty - 1, 0), -untraded.most_saved - 1, -1):
        extra, difficulty = untraded.traded(asked)
        if (chance := dice.at_least(difficulty)) < wanted:
            break
        if options and chance >= options[-1][1]:
            options.pop()
        options.append((extra, chance))
    return options


def trade_table(scene: D6Scene, request: D6Trip, legs: Sequence[D6Leg]) -> list[Trade] | None:
    """Hours against odds on the hardest leg, from the quickest trip to the safest."""
    dice, leg = request.dice(scene.rules), max(legs, key=lambda leg: leg.difficulty)
    if not dice.code or request.micro:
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
