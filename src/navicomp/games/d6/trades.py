"""Trading hours for difficulty: the quickest trip for a wanted chance, and the table of trades."""

from collections.abc import Sequence
from math import prod

from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.numbers import number, percent
from navicomp.dice.wild import WildRoll
from navicomp.games.d6.legs import D6Course, D6Leg, Trade, Untraded, odds_against, price
from navicomp.games.d6.model import MOST_TRADED, D6State, astrogation_dice
from navicomp.games.d6.records import D6Scene
from navicomp.games.d6.rulebook import MOST_ROLLS

# Under this chance, an answer says how many more hours would give this percent.
POOR_ODDS, GOOD_ODDS = 0.75, 90
# The table runs between these chances of success.
_HOPELESS, _CERTAIN = 0.005, 0.999
_ROUNDING = 1e-12
# A longer trip is only told of the hours that would give good odds, with no course for them.
_MOST_ROLLS_LISTED = 20


def for_chance(scene: D6Scene, state: D6State, legs: Sequence[D6Leg]) -> list[D6Leg]:
    """Return the legs, traded for the fewest hours that pass all checks at the wanted chance."""
    assert state.orders.chance
    if len(legs) > MOST_ROLLS:
        raise BadInput(f"works on at most {MOST_ROLLS} rolls, not {len(legs)}", field="chance")
    dice, wanted = astrogation_dice(scene.rules, state), _wanted(state)
    trades = _fewest_hours([_options(dice, leg.untraded, wanted) for leg in legs], wanted)
    if not trades:
        is_micro = state.orders.by_micro_jumps
        why = "a micro jump trades no hours" if is_micro else "extra hours are not enough"
        most = percent(_safest(dice, legs))
        raise NoCourse(f"the best chance is {most}, short of {number(state.orders.chance)}%: {why}")
    return _traded(scene, state, legs, trades)


def hours_for_good_odds(scene: D6Scene, state: D6State, course: D6Course) -> Sequence[int]:
    """Return each leg's trade for good odds in the fewest more hours, if the odds are poor."""
    legs, dice = course.legs, astrogation_dice(scene.rules, state)
    is_poor = course.success is not None and course.success < POOR_ODDS
    if not is_poor or state.orders.chance or len(legs) > MOST_ROLLS:
        return ()
    wanted = GOOD_ODDS / 100 - _ROUNDING
    no_quicker = (leg.untraded._replace(least_extra=leg.extra_hours) for leg in legs)
    return _fewest_hours([_options(dice, untraded, wanted) for untraded in no_quicker], wanted)


def extra_hours_for_one_roll(dice: WildRoll, untraded: Untraded) -> int:
    """Return the fewest extra hours that give a roll good odds, or 0 if no trade does."""
    trades = _options(dice, untraded, GOOD_ODDS / 100 - _ROUNDING)
    return min(max(trades[-1][0], 0), MOST_TRADED) if trades else 0


def with_good_odds(scene: D6Scene, state: D6State, course: D6Course) -> list[D6Leg]:
    """Return a course's legs with the hours that mend poor odds; none if there is no call."""
    if len(course.legs) > _MOST_ROLLS_LISTED:
        return []
    trades = hours_for_good_odds(scene, state, course)
    return _traded(scene, state, course.legs, trades) if trades else []


def hours_for_safety(state: D6State, leg: D6Leg) -> int:
    """Return the hours that a listed course adds to a leg, beyond any that the orders trade."""
    if leg.hop.trade is None or state.orders.chance:
        return 0
    return leg.extra_hours - _as_ordered(state, leg)


def with_hours_for_safety(
    scene: D6Scene, state: D6State, legs: Sequence[D6Leg], hours: Sequence[int]
) -> list[D6Leg]:
    """Return legs that each take so many hours more than the orders trade."""
    trades = [_as_ordered(state, leg) + more for leg, more in zip(legs, hours, strict=True)]
    return _traded(scene, state, legs, trades)


def _as_ordered(state: D6State, leg: D6Leg) -> int:
    return leg.untraded.traded(state.orders.extra_hours - state.orders.save_hours)[0]


def _traded(
    scene: D6Scene, state: D6State, legs: Sequence[D6Leg], trades: Sequence[int]
) -> list[D6Leg]:
    return [
        price(scene, state, leg.hop._replace(trade=extra))
        for leg, extra in zip(legs, trades, strict=True)
    ]


def _fewest_hours(legs: Sequence[list[tuple[int, float]]], wanted: float) -> tuple[int, ...]:
    """Return one of each leg's trades, for the least total that keeps the wanted chance."""
    # The totals of hours that buy a better chance than any lesser one, each with its trades.
    best: list[tuple[int, float, tuple[int, ...]]] = [(0, 1.0, ())]
    for options in legs:
        further: dict[int, tuple[float, tuple[int, ...], int]] = {}
        for total, so_far, trades in best:
            for extra, chance in options:
                if (both := so_far * chance) < wanted:
                    break
                if total + extra not in further or both > further[total + extra][0]:
                    further[total + extra] = (both, trades, extra)
        best = []
        for total, (both, trades, extra) in sorted(further.items()):
            if not best or both > best[-1][1]:
                best.append((total, both, (*trades, extra)))
    return best[0][2] if best else ()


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
    for asked in range(untraded.most_useful, -untraded.most_saved - 1, -1):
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
    if not dice.code or state.orders.by_micro_jumps:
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
