"""How long a D6 course can take, summed from the same outcomes that a jump plays."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from navicomp.core.errors import BadInput
from navicomp.dice.wild import WildRoll
from navicomp.engine.flight import Step
from navicomp.engine.steps import Outcome
from navicomp.engine.timing import (
    NEVER,
    Either,
    Series,
    Span,
    Spread,
    fixed,
    fixed_hours,
    one_of,
    until_passed,
)
from navicomp.games.d6.legs import D6Course, D6Leg, price
from navicomp.games.d6.model import D6Ship, D6State, astrogation_dice
from navicomp.games.d6.records import D6Scene
from navicomp.games.d6.resolve import resolve_calculation, resolve_jump
from navicomp.games.d6.rulebook import MOST_CHECKS_A_TRIP, D6Rules


def timing(scene: D6Scene, state: D6State, course: D6Course) -> tuple[Span, list[str]]:
    """Return the time to arrive, and what it assumes."""
    # Each leg's time is summed within the one before, since a mishap can slow all the rest.
    if len(course.legs) > MOST_CHECKS_A_TRIP:
        limit = f"a forecast takes at most {MOST_CHECKS_A_TRIP} checks"
        raise BadInput(f"{limit}, and this trip has {len(course.legs):,}; forecast it in parts")
    rules, dice = scene.rules, astrogation_dice(scene.rules, state)
    # The ships that can begin each leg. One with mynocks has been slowed by them on the leg before.
    flights: list[dict[D6Ship, tuple[dict[D6Ship, Span], Spread]]] = []
    ships, slowed = [state.ship], replace(state.orders, mynocks_counted=True)
    for leg in course.legs:
        by_ship = {}
        for ship in ships:
            orders = slowed if flights and ship.mynocks else state.orders
            by_ship[ship] = _flight(rules, replace(state, ship=ship, orders=orders), dice, leg)
        flights.append(by_ship)
        ships = list({after: None for arriving, _ in flights[-1].values() for after in arriving})
    rest: dict[D6Ship, Span] = dict.fromkeys(ships, fixed(Fraction(0)))
    for leg, by_ship in zip(reversed(course.legs), reversed(flights), strict=True):
        calculating = getaway(scene, state, leg)
        rest = {
            ship: Series(
                [
                    calculating,
                    Either([lost, *(Series([s, rest[after]]) for after, s in ways.items())]),
                ]
            )
            for ship, (ways, lost) in by_ship.items()
        }
    assumes = ["No Character Points are spent after a roll, and a malfunction does no damage."]
    return rest[state.ship], assumes


def getaway(scene: D6Scene, state: D6State, leg: D6Leg) -> Span:
    """Return the time until the ship jumps on a leg, rolling again after each no-jump."""
    rules = scene.rules
    if not (jumps := _chance_to_jump(rules, astrogation_dice(rules, state), leg)):
        return Spread([], {NEVER: 1.0})
    stays, away = (resolve_calculation(rules, state, leg, jumps=each) for each in (False, True))
    failed, passed = (
        fixed(fixed_hours(stays.steps), 1 - jumps),
        fixed(fixed_hours(away.steps), jumps),
    )
    found = replace(state, ship=stays.ship_after(state.ship))
    if leg.hop.sets_out and found.ship.lost != state.ship.lost:
        # Only the first try includes finding the ship's position.
        retries = getaway(scene, found, price(scene, found, leg.hop))
        return Either([passed, Series([failed, retries])])
    return until_passed(failed, passed)


def _flight(
    rules: D6Rules, state: D6State, dice: WildRoll, leg: D6Leg
) -> tuple[dict[D6Ship, Span], Spread]:
    """Return a leg's flights by the ship that they arrive with, and the chances of not arriving."""
    arriving: dict[D6Ship, list[tuple[float, Sequence[Step]]]] = defaultdict(list)
    lost: dict[str, float] = defaultdict(float)
    for chance, outcome in _outcomes(rules, state, dice, leg):
        if outcome.ending == "short":
            lost[outcome.reason] += chance
        else:
            arriving[outcome.ship_after(state.ship)].append((chance, outcome.steps))
    return {ship: one_of(ways) for ship, ways in arriving.items()}, Spread([], lost)


def _outcomes(
    rules: D6Rules, state: D6State, dice: WildRoll, leg: D6Leg
) -> Iterator[tuple[float, Outcome]]:
    """Yield each way that a leg can go once the ship has jumped, with its chance."""
    jumps, difficulty = _chance_to_jump(rules, dice, leg), leg.difficulty
    success = dice.at_least(difficulty) / jumps if jumps else 1.0
    yield success, resolve_jump(rules, state, leg)
    misses = {
        miss: (dice.at_least(difficulty - miss) - dice.at_least(difficulty - miss + 1)) / jumps
        for miss in range(1, rules.figures.no_jump_miss if jumps else 0)
    }
    for mishap, chance in _mishap_chances(rules).items() if misses else ():
        least, most = (resolve_jump(rules, state, leg, mishap, miss) for miss in (1, len(misses)))
        if least == most:
            # The size of the miss makes no difference to this one.
            yield chance * (1 - success), least
            continue
        for miss, its_chance in misses.items():
            yield chance * its_chance, resolve_jump(rules, state, leg, mishap, miss)


def _chance_to_jump(rules: D6Rules, dice: WildRoll, leg: D6Leg) -> float:
    return dice.at_least(leg.difficulty - rules.figures.no_jump_miss + 1)


@lru_cache(maxsize=32)
def _mishap_chances(rules: D6Rules) -> dict[str, float]:
    chances: dict[str, float] = defaultdict(float)
    for roll, chance in rules.figures.mishap_dice.totals():
        chances[rules.mishap(roll)] += chance
    return chances
