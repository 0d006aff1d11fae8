"""Forecasts and chases, by hand and against many real jumps."""

from statistics import mean, pstdev

import pytest

from navicomp import serenity

CREW = {"attribute": "d8", "skill": "d6"}
RUNS = 400


def test_one_leg_by_hand():
    # D 108 at Speed 4 is 27 hours for each point of RLM, from 5 to 10.
    course = serenity.plot("Ariel", "Boros", deadline="189h", confidence=30)
    assert course.deadline.chance == pytest.approx(3 / 6)
    assert course.deadline.leave_within_hours == 27
    assert (course.forecast.p10_hours, course.forecast.p90_hours) == (135, 270)


def test_a_pair_flown_twice_has_one_rlm_and_one_die_for_the_black():
    def in_time(hours, **options):
        return serenity.plot("Ariel", "Ariel", via="Boros", deadline=hours, **options).deadline

    assert in_time(270).chance == pytest.approx(1 / 6)
    assert in_time(324, black=True).chance == pytest.approx(1 / 36)


def test_a_quoted_trip_is_certain(verse):
    serenity.quote("Ariel", "Boros", rolled=6, **verse)
    forecast = serenity.forecast("Ariel", "Boros", **verse).forecast
    assert forecast.p10_hours == forecast.p90_hours == 162


def test_a_miss_that_costs_time_by_hand(house):
    # Difficulty 3 on a d4: a 3 or 4 is on time, a 2 is 10% late and a 1 is 20% late.
    trip = {"distance": 80, "rlm": 6, "attribute": "d4", "house": house("delay_per_point = 10")}
    chances = [serenity.plot(**trip, deadline=h).deadline.chance for h in (120, 132, 143, 144)]
    assert chances == pytest.approx([0.5, 0.75, 0.75, 1])


@pytest.mark.parametrize(
    ("toml", "options"),
    [
        ("", {"black": True}),
        ("delay_per_point = 10", {}),
        ("delay_per_point = 10", {"via": ["Jiuxing", "Ezra"], "black": True}),
        ("delay_per_point = 20\none_roll = true", {"via": ["Jiuxing", "Ezra"]}),
        ("delay_per_point = 20\none_roll = true", {"via": ["Ita", "Triumph"], "black": True}),
        ("", {"via": ["Athens", "Ezra"]}),
        ("delay_per_point = 10", {"origin": "40% of the way from Ezra to Jiuxing"}),
    ],
)
def test_the_forecast_agrees_with_real_jumps(toml, options, house):
    trip = {"origin": "Ezra", "destination": "Athens", "house": house(toml), **CREW, **options}
    hours = [float(serenity.jump(**trip, seed=seed).elapsed_hours) for seed in range(RUNS)]
    forecast = serenity.plot(**trip, forecast=True).forecast
    assert mean(hours) == pytest.approx(forecast.mean_hours, abs=4 * pstdev(hours) / RUNS**0.5)
    for deadline in (round(forecast.p10_hours), round(forecast.median_hours)):
        p = serenity.plot(**trip, deadline=deadline).deadline.chance
        seen = sum(each <= deadline for each in hours) / RUNS
        assert seen == pytest.approx(p, abs=4 * (p * (1 - p) / RUNS) ** 0.5)


def test_two_ships_on_one_pair_share_its_rlm():
    assert serenity.chase("Ezra", "Athens", rival_speed=4).tie == pytest.approx(1)
    assert serenity.chase("Ezra", "Athens", black=True, rival_black=True).tie == pytest.approx(1)
    # The faster ship gains 5.4 hours for each point of RLM: 40 hours' start lasts up to RLM 7.
    race = serenity.chase("Ariel", "Boros", rival_speed=5, head_start="40h")
    assert (race.ship.first, race.rival.first) == pytest.approx((0.5, 0.5))


@pytest.mark.parametrize(
    "toml", ["", "delay_per_point = 10", "delay_per_point = 9\none_roll = true"]
)
def test_the_wave_against_the_ship(toml, house):
    # The wave gains 26.82 hours for each point of RLM: 188 hours' start lasts up to RLM 7.
    race = serenity.chase(
        "Ariel", "Boros", wave=True, head_start="188h", difficulty=0, house=house(toml), **CREW
    )
    assert race.ship.first == pytest.approx(0.5)


def test_a_chase_agrees_with_real_jumps():
    """The ships meet at Jiuxing, and share the last leg's RLM and no other."""
    wins = 0
    for seed in range(RUNS):
        ours = serenity.jump("Ezra", "Athens", seed=seed)
        first = serenity.jump("Ita", "Jiuxing", speed=5, seed=seed + RUNS)
        last = serenity.jump("Jiuxing", "Athens", speed=5, follow_up=int(ours.legs[1].rlm))
        wins += ours.hours - 60 < first.hours + last.hours
    p = serenity.chase("Ezra", "Athens", rival_from="Ita", rival_speed=5, head_start=60).ship.first
    assert 0.1 < p < 0.9
    assert wins / RUNS == pytest.approx(p, abs=4 * (p * (1 - p) / RUNS) ** 0.5)
