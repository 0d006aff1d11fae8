"""Forecasts against hand-worked cases, the closed form, and many real jumps."""

from math import expm1, log1p, sqrt
from statistics import fmean, stdev

import pytest

from navicomp import d6

# Of the 36 rolls on the mishap table.
SHORT = {"a dead drive": 1, "a cut-out": 9, "off course": 11, "a collision": 1}


@pytest.fixture
def plain_dice(house):
    return house('wild_die = "off"')


def test_one_die_by_hand(plain_dice):
    # Against 2, one roll in six misses, by 1: then 5 in 36 are radiation, 4 mynocks, 5 harmless.
    trip = {"hours": 10, "difficulty": 2, "skill": "1D", "house": plain_dice}
    forecast = d6.forecast(**trip).forecast
    assert forecast.not_arriving == pytest.approx({why: n / 216 for why, n in SHORT.items()})
    assert forecast.arrives == pytest.approx(194 / 216)
    assert forecast.median_hours == 10.5
    assert forecast.mean_hours == pytest.approx(10.5 + (5 * 3.5 + 4 * 84) / 194)
    for deadline, ways in ((10.4, 0), (10.5, 185), (13.5, 187.5), (58.5, 190 + 4 / 3), (999, 194)):
        assert d6.plot(**trip, deadline=deadline).deadline.chance == pytest.approx(ways / 216)


def test_a_hasty_getaway_by_round(plain_dice):
    # Against 14, only a 5 or a 6 gets the ship away.
    course = d6.forecast(hours=10, difficulty=7, hasty=True, skill="1D", house=plain_dice)
    assert course.forecast.away_by_round[:3] == pytest.approx([1 / 3, 5 / 9, 19 / 27])


@pytest.mark.parametrize("sixes", [4, 10, 30])
def test_dreadful_odds_against_the_closed_form(house, sixes):
    # With no mishaps, the ship is away on the first roll that begins with so many sixes.
    rules, away = house("figures.no_jump_miss = 1"), 6.0**-sixes
    trip = {"hours": 10, "difficulty": 6 * sixes + 1, "skill": "1D", "house": rules}
    course = d6.plot(**trip, deadline=510)
    assert course.forecast.mean_hours == pytest.approx(10 + 0.5 / away, rel=1e-9)
    assert course.deadline.chance == pytest.approx(-expm1(1000 * log1p(-away)), rel=1e-9, abs=0)


def test_a_getaway_too_unlikely_to_show(cli):
    assert "120: <0.1%" in cli.text("d6 forecast --hours 9 --difficulty 60 --hasty --skill 1D")


def test_a_check_that_can_never_succeed(plain_dice):
    forecast = d6.forecast(hours=10, difficulty=30, skill="2D", house=plain_dice).forecast
    assert (forecast.arrives, forecast.median_hours) == (0, None)
    assert forecast.not_arriving == {"the check can never succeed": 1}


def test_advice_is_what_its_options_give():
    trip = {"hours": 20, "difficulty": 18, "skill": "4D", "damage": "light", "mynocks": True}
    advice = d6.forecast(**trip).advice
    assert advice[0].action == "Spend a Force Point"
    assert {"Repair the ship", "Remove the mynocks"} <= {each.action for each in advice}
    for each in advice:
        assert d6.plot(**trip | each.options).success == each.success


@pytest.mark.parametrize(
    "trip",
    [
        {"hours": 20, "difficulty": 22, "skill": "4D"},
        {"hours": 30, "difficulty": 14, "skill": "4D", "checks": 3, "drive": 2},
        {"hours": 9, "difficulty": 9, "skill": "3D", "hasty": True, "character_points": 1},
        {"hours": 9, "skill": "4D", "mynocks": True, "lost": True, "extra_hours": 12},
        {"hours": 9, "skill": "3D", "lost": True, "difficulty": 19, "checks": 2, "mynocks": True},
        {"origin": "Coruscant", "destination": "Bespin", "via": "Corellia", "skill": "3D+1"},
    ],
)
def test_the_forecast_matches_real_jumps(trip):
    runs, course = 1200, d6.plot(**trip, forecast=True)
    short = {"drive-damaged", "cut-out", "off-course", "collision"}
    # A trip with a leg that ends short counts as not arriving, though a retry flies on.
    flown = [d6.jump(**trip, retry=True, seed=seed) for seed in range(runs)]
    times = [each.elapsed_hours for each in flown if not short & set(each.mishaps)]

    def agrees(seen, chance):
        return abs(seen / runs - chance) <= 4 * sqrt(chance * (1 - chance) / runs) + 1 / runs

    assert agrees(len(times), course.forecast.arrives)
    error = stdev(map(float, times)) / sqrt(len(times))
    assert fmean(times) == pytest.approx(course.forecast.mean_hours, abs=4 * error)
    for deadline in sorted(times)[:: len(times) // 6]:
        chance = d6.plot(**trip, deadline=f"{deadline * 3600} seconds").deadline.chance
        assert agrees(sum(time <= deadline for time in times), chance)
