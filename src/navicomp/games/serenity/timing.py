"""How long a Serenity course can take: its RLMs, and by house rule its missed checks.

A pair's dice fall one way for the whole trip, so they are `Shared`: between two ships, with a
wave, and when a course flies the same pair twice.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby
from math import prod
from typing import NamedTuple

from navicomp.core.errors import BadInput
from navicomp.core.messages import CommandRef, options_listed
from navicomp.dice.totals import Totals, add_up
from navicomp.engine.timing import Case, Series, Shared, Span, Spread, fixed
from navicomp.games.serenity.check import delays
from navicomp.games.serenity.hops import Hop, base_hours, leg_difficulty, rolled_for, speed_of
from navicomp.games.serenity.lag import lag_hours, out_of_the_black, wave_hops
from navicomp.games.serenity.legs import SerenityCourse
from navicomp.games.serenity.model import SerenityState, astrogation_dice
from navicomp.games.serenity.records import SerenityScene

# Where a miss costs time, a check's dice are taken together, and there is a limit to that.
_MOST_SHARED = 1296
_WIDEST_HOURS = 200_000
_NO_ROLL = Totals(0, (1,))


class _Unrolled(NamedTuple):
    """One roll to come. Each pip adds `distance` base hours, which is 0 if it is not flown."""

    key: tuple[str, str]
    totals: Totals
    distance: int


def timing(
    scene: SerenityScene, state: SerenityState, course: SerenityCourse
) -> tuple[Span, list[str]]:
    rules, hops = scene.rules, [leg.hop for leg in course.legs]
    pace = 1 / speed_of(rules, state)
    if not rules.delay_per_point:
        return _unchecked(scene, state, hops, pace), ["A failed check costs no time."]
    if not astrogation_dice(state).sides:
        raise BadInput(
            "a forecast needs ",
            options_listed("attribute", "skill"),
            ", since a miss costs time here",
        )
    steps = []
    for at, hop in enumerate(hops):
        # The first part of a course can end before all that one check stands for has been flown.
        flown, rest = hop.checked[: len(hops) - at], hop.checked[len(hops) - at :]
        if rest:
            spread = partial(_checked_in_part, scene, state, hop, pace, rest)
            steps.append(_together(scene, state, flown, spread))
        elif flown:
            steps.append(_together(scene, state, flown, partial(_checked, scene, state, hop, pace)))
    return Series(steps), [f"Each point missed adds {rules.delay_per_point}% to the time."]


def wave_timing(scene: SerenityScene, state: SerenityState, course: SerenityCourse) -> Span:
    rules, pace = scene.rules, lag_hours(scene.rules, Fraction(1))
    hops = wave_hops(scene, state, [leg.hop for leg in course.legs])
    state = out_of_the_black(state)
    if not rules.delay_per_point:
        return _unchecked(scene, state, hops, pace)

    def lag(known: Fraction, rolled: Totals) -> Spread:
        return Spread([Case(1.0, known * pace, rolled, pace)])

    groups = [hops] if rules.one_roll else [[hop] for hop in hops]
    return Series([_together(scene, state, group, lag) for group in groups])


def _parts(
    scene: SerenityScene, state: SerenityState, hops: Sequence[Hop]
) -> tuple[Fraction, list[_Unrolled]]:
    """Return the base hours that are known, and the rolls that add to them."""
    figures, known = scene.rules.figures, Fraction(0)
    distances: Counter[tuple[str, str]] = Counter()
    for hop in hops:
        if hop.fixed_hours or state.orders.rlm:
            known += base_hours(scene, state, hop)
            continue
        dice = rolled_for(scene, state, hop)
        for name, rolled, distance in (
            ("rlm", dice.rlm if dice else None, hop.distance),
            ("black", dice.black if dice else None, hop.distance if state.orders.black else 0),
        ):
            if rolled is None:
                distances[hop.pair, name] += distance
            else:
                known += rolled * distance
    return known, [
        _Unrolled(key, getattr(figures, key[1]).totals(), distances[key])
        for key in sorted(distances)
    ]


def _unchecked(
    scene: SerenityScene, state: SerenityState, hops: Sequence[Hop], pace: Fraction
) -> Span:
    """Return the time of hops whose checks cost none, at `pace` hours for each base hour."""
    known, unrolled = _parts(scene, state, hops)
    steps = [
        Shared(key, [(chance, fixed(pips * distance * pace)) for pips, chance in totals])
        for key, totals, distance in unrolled
        if distance
    ]
    return Series([fixed(known * pace), *steps])


def _together(
    scene: SerenityScene,
    state: SerenityState,
    hops: Sequence[Hop],
    spread: Callable[[Fraction, Totals], Spread],
) -> Span:
    """Return the time of hops under one check.

    `spread` gives the time for so many base hours, plus a roll.
    """
    known, unrolled = _parts(scene, state, hops)
    if prod(len(roll.totals.ways) for roll in unrolled) > _MOST_SHARED:
        return spread(known, _added(unrolled))
    cases = [(1.0, 0)]
    for _, totals, distance in unrolled:
        cases = [(p * q, base + pips * distance) for p, base in cases for pips, q in totals]
    spreads = {base: spread(known + base, _NO_ROLL) for base in {base for _, base in cases}}
    return Shared(tuple(roll.key for roll in unrolled), [(p, spreads[base]) for p, base in cases])


def _added(unrolled: Sequence[_Unrolled]) -> Totals:
    """Return the base hours that some rolls add."""
    if sum(roll.distance * len(roll.totals.ways) for roll in unrolled) > _WIDEST_HOURS:
        raise BadInput(
            "these RLMs can fall too many ways to forecast",
            hint=["; roll them with ", CommandRef("serenity quote")],
        )
    dice = []
    for _, totals, distance in unrolled:
        if distance:
            ways = [0] * ((len(totals.ways) - 1) * distance + 1)
            ways[::distance] = totals.ways
            dice.append((Totals(totals.low * distance, tuple(ways)), 1))
    return add_up(dice)


def _checked(
    scene: SerenityScene,
    state: SerenityState,
    hop: Hop,
    pace: Fraction,
    known: Fraction,
    rolled: Totals,
) -> Spread:
    """Return the time for so many base hours plus a roll, with the delays of their check."""
    cases = []
    for difficulty, run in groupby(
        enumerate(rolled.ways, rolled.low),
        lambda each: leg_difficulty(scene, state, hop, known + each[0]),
    ):
        pips, ways = zip(*run, strict=True)
        if not any(ways):
            continue
        totals, share = Totals(pips[0], ways), sum(ways) / rolled.all_ways
        for factor, chance in delays(scene.rules, astrogation_dice(state), difficulty):
            slowed = pace * factor
            cases.append(Case(share * chance, known * slowed, totals, slowed))
    return Spread(cases)


def _checked_in_part(
    scene: SerenityScene,
    state: SerenityState,
    hop: Hop,
    pace: Fraction,
    rest: Sequence[Hop],
    known: Fraction,
    rolled: Totals,
) -> Spread:
    """Return the time for so many base hours plus a roll, if their check covers the `rest` too."""
    rest_known, unrolled = _parts(scene, state, rest)
    later, cases = list(_added(unrolled)), []
    for pips, chance in rolled:
        difficulties: dict[int, float] = defaultdict(float)
        for more, its_chance in later:
            whole = known + pips + rest_known + more
            difficulties[leg_difficulty(scene, state, hop, whole)] += chance * its_chance
        cases += [
            Case(share * its_chance, (known + pips) * pace * factor)
            for difficulty, share in difficulties.items()
            for factor, its_chance in delays(scene.rules, astrogation_dice(state), difficulty)
        ]
    return Spread(cases)
