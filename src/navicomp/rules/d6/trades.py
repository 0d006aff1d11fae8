"""Trading hours for difficulty: the quickest trip for a wanted chance, and the table of trades."""

from collections.abc import Sequence

from navicomp.core.errors import BadInput
from navicomp.core.numbers import number, percent
from navicomp.rules.d6.legs import D6Leg, Trade, odds_against, price
from navicomp.rules.d6.memory import D6Scene
from navicomp.rules.d6.requests import D6Trip

# The table runs between these chances of success.
_HOPELESS, _CERTAIN = 0.005, 0.999


def for_chance(scene: D6Scene, request: D6Trip, legs: Sequence[D6Leg]) -> list[D6Leg]:
    """The legs, traded for the fewest hours in all that pass every check with the wanted chance."""
    assert request.chance
    dice, wanted = request.dice(scene.rules), float(request.chance / 100) - 1e-12
    if not dice.code:
        raise BadInput("needs the navigator's --skill", "chance")
    # For each total of hours traded, the best chance so far and the trades that give it.
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (1.0, ())}
    for leg in legs:
        options = []
        for asked in range(leg.untraded.difficulty - 1, -leg.untraded.most_saved - 1, -1):
            extra, difficulty = leg.untraded.traded(asked)
            if (chance := dice.at_least(difficulty)) < wanted:
                break
            options.append((extra, chance))
        further: dict[int, tuple[float, tuple[int, ...]]] = {}
        for total, (so_far, trades) in best.items():
            for extra, chance in options:
                if (
                    so_far * chance >= wanted
                    and so_far * chance > further.get(total + extra, (0,))[0]
                ):
                    further[total + extra] = (so_far * chance, (*trades, extra))
        best = further
    if not best:
        most = percent(dice.at_least(legs[0].untraded.traded(10**6)[1]))
        raise BadInput(
            f"no trade of hours gives {number(request.chance)}%; one roll can reach {most}",
            "chance",
        )
    trades = best[min(best)][1]
    return [
        price(scene, request, leg.hop._replace(trade=extra))
        for leg, extra in zip(legs, trades, strict=True)
    ]


def trade_table(scene: D6Scene, request: D6Trip, legs: Sequence[D6Leg]) -> list[Trade] | None:
    """Hours against odds on the hardest leg, from the quickest trip to the safest."""
    dice, leg = request.dice(scene.rules), max(legs, key=lambda leg: leg.difficulty)
    if not dice.code or request.micro:
        return None
    untraded, extras = leg.untraded, {leg.extra_hours}
    for extra in range(untraded.difficulty - 1, -untraded.most_saved - 1, -1):
        difficulty = untraded.difficulty - extra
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
