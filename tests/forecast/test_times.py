"""The sums behind every forecast, against plain enumeration and closed forms."""

import math
from collections import defaultdict
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navicomp.dice.totals import PlainDice
from navicomp.engine.forecast.times import Times
from navicomp.engine.timing import (
    NEVER,
    Case,
    Either,
    Retries,
    Series,
    Shared,
    Spread,
    fixed,
    scaled,
    until_passed,
)


def enumerated(span):
    found = defaultdict(float)
    if isinstance(span, Spread):
        for chance, hours, dice, unit in span.cases:
            for total, p in dice or [(0, 1.0)]:
                found[hours + total * unit] += chance * p
    elif isinstance(span, Either):
        for way in span.ways:
            for hours, chance in enumerated(way).items():
                found[hours] += chance
    elif isinstance(span, Retries):
        so_far = {Fraction(0): span.escape}
        while sum(so_far.values()) > 1e-14:
            for hours, chance in so_far.items():
                found[hours] += chance
            so_far = added(so_far, enumerated(span.failure))
    else:
        found = {Fraction(0): 1.0}
        for step in span.steps:
            found = added(found, enumerated(step))
    return found


def added(a, b, sign=1):
    found = defaultdict(float)
    for x, p in a.items():
        for y, q in b.items():
            found[x + sign * y] += p * q
    return found


@st.composite
def spreads(draw, whole=False):
    hours = st.integers(1, 3).map(Fraction) if whole else st.fractions(0, 40, max_denominator=6)
    dice = st.none() if whole else st.sampled_from([None, PlainDice(2, 3, 1).totals()])
    cases = draw(st.lists(st.tuples(st.integers(1, 9), hours, dice), min_size=1, max_size=3))
    weight = sum(case[0] for case in cases)
    return Spread([Case(n / weight, time, roll, Fraction(1, 4)) for n, time, roll in cases])


steps = st.one_of(
    spreads(),
    st.builds(lambda a, b: Either([scaled(a, 0.25), scaled(b, 0.5)]), spreads(), spreads()),
    st.builds(lambda failure: Retries(scaled(failure, 0.1), 0.9), spreads(whole=True)),
)
trips = st.lists(steps, min_size=1, max_size=3).map(Series)


@given(trips, st.fractions(0, 100, max_denominator=12))
def test_the_chance_by_any_time_is_exact(trip, deadline):
    expected, times = enumerated(trip), Times(trip)
    in_time = sum(chance for hours, chance in expected.items() if hours <= deadline)
    assert times.chance_by(deadline) == pytest.approx(in_time, abs=1e-11)
    assert times.resolution == 0


@given(trips, st.sampled_from([0.1, 0.5, 0.9, 0.999]))
def test_a_quantile_is_the_first_time_that_is_enough(trip, share):
    expected, times = enumerated(trip), Times(trip)
    found = times.time_for(share * times.mass)
    before = sum(chance for hours, chance in expected.items() if hours < found)
    assert before < share * times.mass + 1e-11
    assert before + expected[found] > share * times.mass - 1e-11
    assert times.mean == pytest.approx(sum(h * p for h, p in expected.items()) / times.mass)


@given(st.lists(steps, min_size=1, max_size=2).map(Series), steps)
def test_a_difference_is_exact_ties_included(a, b):
    expected, lead = added(enumerated(a), enumerated(b), -1), Times(a, less=b)
    behind = sum(chance for hours, chance in expected.items() if hours < 0)
    assert lead.chance_by(Fraction(0), before=True) == pytest.approx(behind, abs=1e-11)
    assert lead.chance_by(Fraction(0)) == pytest.approx(behind + expected[0], abs=1e-11)


@pytest.mark.parametrize("chance", [0.3, 1e-4, 1e-9, 1e-14])
def test_retries_stay_exact_however_poor_the_odds(chance):
    attempt = Fraction(1, 2)
    trip = Series([until_passed(fixed(attempt, 1 - chance), fixed(attempt, chance)), fixed(16)])
    times, tries = Times(trip), math.ceil(math.log(0.5) / math.log1p(-chance))
    assert times.time_for(0.5) == pytest.approx(16 + attempt * tries, rel=1e-10)
    in_time = -math.expm1(968 * math.log1p(-chance))
    assert times.chance_by(Fraction(500)) == pytest.approx(in_time, rel=1e-9)
    assert times.resolution == 0


def test_two_dreadful_checks_are_counted_coarsely_and_say_so():
    chance, hour = 1e-9, Fraction(1)
    checks = [until_passed(fixed(hour, 1 - chance), fixed(hour, chance)) for _ in range(2)]
    times = Times(Series(checks))
    # The sum of two exponential waits has its median at 1.678 times the mean of one.
    assert times.time_for(0.5) == pytest.approx(1.6783469900166612 / chance, rel=1e-4)
    assert times.resolution > 0
    assert times.chance_by(Fraction(100)) == pytest.approx(math.comb(100, 2) * chance**2, rel=1e-6)


def test_a_check_that_cannot_succeed_never_arrives():
    times = Times(Series([fixed(Fraction(5)), until_passed(fixed(Fraction(1)), Spread([]))]))
    assert (times.mass, times.lost, times.time_for(0.5)) == (0, {NEVER: 1.0}, None)
    assert times.chance_by(Fraction(10**6)) == 0


def test_what_is_lost_on_each_leg_is_kept_and_adds_up():
    leg = Spread([Case(0.8, Fraction(1))], {"off course": 0.2})
    times = Times(Series([leg, leg]))
    assert (times.mass, times.lost) == (pytest.approx(0.64), {"off course": pytest.approx(0.36)})


def test_a_shared_roll_falls_the_same_way_for_both():
    def trip(speed):
        return Shared("pair", [(0.5, fixed(Fraction(n, speed))) for n in (5, 10)])

    assert Times(trip(4), less=trip(5)).chance_by(Fraction(0)) == 0
    assert Times(Series([trip(1), trip(1)])).chance_by(Fraction(15)) == 0.5
