"""Forecasts and chases, by hand and against many real jumps."""

from statistics import mean, pstdev

import pytest

from navicomp import spelljammer

RUNS = 500
# Entered 55% of the time, at 5 minutes a try, and then an hour's flight.
RISKY = {"miles": 180, "rank": 4, "bonus": 70, "astral_speed": 180}


def test_retries_by_hand():
    chances = [spelljammer.plot(**RISKY, deadline=f"{m}m").deadline.chance for m in (64, 65, 75)]
    assert chances == pytest.approx([0, 0.55, 1 - 0.45**3], abs=1e-12)
    assert spelljammer.forecast(**RISKY).forecast.mean_hours == pytest.approx(1 + 1 / 12 / 0.55)


@pytest.mark.parametrize("points", [40, 10**6])
def test_points_that_all_but_surely_last_change_no_chance(points):
    course = spelljammer.plot(**RISKY, deadline="75m", spell_points=points)
    assert course.deadline.chance == pytest.approx(1 - 0.45**3, abs=1e-12)


def test_getting_away_under_fire():
    forecast = spelljammer.forecast(miles=130, anchor=True, rank=1, bonus=40).forecast
    assert forecast.away_by_round[:3] == pytest.approx([0.6, 0.84, 0.936])


def test_a_plot_that_cannot_succeed_never_arrives():
    assert spelljammer.forecast(miles=400, rank=4, bonus=-50).forecast.arrives == 0


def test_advice():
    course = spelljammer.forecast(**RISKY, rounds=10, no_overpower=True)
    actions = {each.action for each in course.advice}
    assert {"Take 30 rounds", "Overpower the helm"} <= actions
    hard = spelljammer.forecast(miles=220, rank=4, bonus=70)
    assert "Take the cheapest course" in {each.action for each in hard.advice}


@pytest.mark.parametrize(
    ("toml", "options"),
    [
        ("", {"miles": 400, "astral_limit": 150, "anchor": True}),
        ("open_ended = true", {"rounds": 20}),
        ("overpower_risky_plots = false", {"prefer": "cheapest"}),
        ("", {"miles": None, "origin": "0,0,0", "via": "180,0,0", "destination": "0,0,0"}),
    ],
)
def test_the_forecast_agrees_with_real_jumps(toml, options, house):
    trip = RISKY | options | {"house": house(toml)}
    flown = [spelljammer.jump(**trip, retry=True, seed=seed) for seed in range(RUNS)]
    course = spelljammer.plot(**trip, forecast=True)
    for seen, expected in (
        ([float(each.elapsed_hours) for each in flown], course.forecast.mean_hours),
        ([each.spell_points for each in flown], course.expected_spell_points),
    ):
        assert mean(seen) == pytest.approx(expected, abs=4 * pstdev(seen) / RUNS**0.5)
    deadline = sorted(each.elapsed_hours for each in flown)[RUNS // 3]
    p = spelljammer.plot(**trip, deadline=str(deadline)).deadline.chance
    in_time = sum(each.elapsed_hours <= deadline for each in flown) / RUNS
    assert in_time == pytest.approx(p, abs=4 * (p * (1 - p) / RUNS) ** 0.5)


def test_a_chase_by_hand_and_against_real_jumps():
    # Ours is entered 55% of the time, theirs 25%, and a try takes each as long.
    race = spelljammer.chase(**RISKY, rival_rank=4, rival_bonus=40)
    someone = 1 - 0.45 * 0.75
    assert (race.ship.first, race.tie) == pytest.approx(
        (0.55 * 0.75 / someone, 0.55 * 0.25 / someone), abs=1e-9
    )

    def hours(bonus, seed):
        return spelljammer.jump(**RISKY | {"bonus": bonus}, retry=True, seed=seed).elapsed_hours

    wins = sum(hours(70, seed) < hours(40, seed + RUNS) for seed in range(RUNS))
    assert wins / RUNS == pytest.approx(race.ship.first, abs=2 / RUNS**0.5)
