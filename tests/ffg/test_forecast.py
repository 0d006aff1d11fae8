"""Arrival forecasts, by hand and against the real jump."""

from collections import defaultdict
from math import sqrt
from statistics import fmean, stdev

import pytest

from navicomp import ffg
from navicomp.core.errors import BadInput
from navicomp.dice.joint import joint_odds
from navicomp.dice.narrative import Pool
from navicomp.dice.symbols import NO_SYMBOLS
from navicomp.games.ffg.rulebook import FfgRules
from navicomp.games.ffg.spending import _POLICIES, Spending
from navicomp.games.ffg.timing import _endings, _Terms

# One Ability die alone: half its faces succeed, and 1 in 8 has a second success.
ONE_DIE = {"squares": 1, "difficulty": 0, "intellect": 1}


def in_time(minutes, **options):
    return ffg.plot(deadline=f"{minutes} minutes", **options).deadline.chance


def test_retries_by_hand():
    # A day, ten minutes at each end, and three turns a try.
    options = ONE_DIE | {"policy": "none"}
    chances = [in_time(1460 + minutes, **options) for minutes in (2, 3, 5, 6, 9)]
    assert chances == pytest.approx([0, 1 / 2, 1 / 2, 3 / 4, 7 / 8])
    forecast = ffg.plot(forecast=True, **options).forecast
    assert forecast.mean_hours == pytest.approx((1460 + 6) / 60)
    assert forecast.away_by_round[:6] == pytest.approx([0, 0, 1 / 2, 1 / 2, 1 / 2, 3 / 4])


def test_spending_on_time_by_hand():
    # A second success saves 144 minutes, and is a quarter of the passes.
    assert in_time(1450, **ONE_DIE) == pytest.approx(1 / 4)
    assert in_time(1450, **ONE_DIE, policy="gm") == 0


def test_a_drop_out_by_hand():
    # The least that 2d10+10 can be, after a first-time pass.
    assert in_time(1463 + 12, **ONE_DIE, policy="none", jumps=2) == pytest.approx(1 / 2 / 100)


def test_going_off_course_counts_as_not_arriving(house):
    forecast = ffg.plot(forecast=True, house=house('failure = "off-course"'), **ONE_DIE).forecast
    assert forecast.not_arriving == pytest.approx({"off course": 1 / 2})


def test_a_check_that_cannot_succeed_says_so():
    forecast = ffg.plot(forecast=True, remove="g", **ONE_DIE).forecast
    assert (forecast.arrives, forecast.median_hours) == (0, None)


def test_a_forecast_needs_a_navigator():
    with pytest.raises(BadInput, match="`intellect`"):
        ffg.forecast(squares=1)


def test_advice_ranks_what_helps():
    advice = ffg.forecast(squares=6, intellect=3, stale=3, arrive="orbit").advice
    assert {"Update the astrometrics", "Arrive five minutes out"} <= {a.action for a in advice}
    gains = [each.success_gain for each in advice]
    assert gains == sorted(gains, reverse=True)


def agree(options, runs=700):
    """The forecast and the jump, within four standard errors."""
    forecast = ffg.plot(forecast=True, **options).forecast
    flown = []
    for seed in range(runs):
        trip = ffg.jump(seed=seed, retry=True, dry_run=True, **options)
        if not any("How far along" in beat.text for beat in trip.story):
            flown.append(float(trip.elapsed_hours))

    def near(count, out_of, chance):
        return abs(count / out_of - chance) <= 4 * sqrt(abs(chance * (1 - chance)) / out_of) + 1e-9

    assert near(len(flown), runs, forecast.arrives)
    assert abs(fmean(flown) - forecast.mean_hours) <= 4 * stdev(flown) / sqrt(len(flown))
    for hours in (forecast.p10_hours, forecast.median_hours, forecast.p90_hours):
        chance = ffg.plot(deadline=hours + 1e-6, **options).deadline.chance
        assert near(sum(time <= hours + 1e-6 for time in flown), runs, chance)


@pytest.mark.parametrize("policy", ["time", "players", "gm", "harsh", "none"])
def test_one_leg_against_the_jump(policy):
    agree({"squares": 4, "intellect": 3, "rank": 2, "stale": 2, "depart": "edge", "policy": policy})


def test_several_legs_against_the_jump(small):
    options = {"origin": "Wild", "destination": "South", "campaign": small, "policy": "time"}
    agree(options | {"intellect": 2, "rank": 2, "stress": True, "galaxy_mapper": 1}, runs=400)


def test_a_course_that_revisits_a_place_against_the_jump(small):
    ffg.jump("Mine", "Farm", rolled="s 6a", spend="boost-next x6", campaign=small)
    # Slow calculations make the retries, and so the Boosts, most of the spread.
    options = {"via": "Mine", "destination": "Farm", "campaign": small, "policy": "time"}
    agree(options | {"intellect": 1, "turns": 1000}, runs=400)


def test_one_use_boosts_against_the_jump(small):
    ffg.jump("Farm", "Mine", rolled="s 6a", spend="boost-next x6", campaign=small)
    options = {"destination": "Farm", "campaign": small, "policy": "none", "jumps": 1}
    agree(options | {"intellect": 1, "turns": 600}, runs=400)


@pytest.mark.parametrize("policy", ["time", "players", "harsh", "none"])
@pytest.mark.parametrize(
    "changes", [{}, {"results.skip-jump.cost": 3, "results.quick-calc.amount": 4}]
)
def test_a_large_pool_takes_as_long_as_each_of_its_rolls_spent_one_at_a_time(policy, changes):
    rules, pool = FfgRules.with_house_rules(changes), Pool(proficiency=7, ability=3, challenge=1)
    expected = defaultdict(float)
    for roll, chance in joint_odds(pool):
        spending = Spending(rules, roll, 9, 3, False)
        for name in _POLICIES[policy]:
            while not (spending.refusal(name) or spending._is_wasted(name)):
                spending.take(name)
        expected[spending.ship_jumps, spending.ends_short, spending.totals()] += chance
    found = _endings(_Terms(rules, policy, 9, 3, False, NO_SYMBOLS), pool)
    assert {key: chance for key, (chance, _) in found.items()} == pytest.approx(expected, abs=1e-12)
