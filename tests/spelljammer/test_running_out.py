"""Forecasts count the spell points down, where the count is kept."""

import math

import pytest

from navicomp import spelljammer

# One attempt is 20% Success, 20% Near, 15% Partial and 45% Failure, and takes five minutes.
PLOT = {"rank": 4, "miles": 180, "bonus": 70}


def test_two_points_buy_one_overpowered_attempt_or_two_plain_ones():
    course = spelljammer.plot(**PLOT, spell_points=2, deadline="5m")
    assert course.deadline.chance == pytest.approx(0.4)
    assert course.forecast.not_arriving == {
        "out of spell points": pytest.approx(1 - 0.4 - 0.6 * 0.2)
    }


def test_plenty_of_points_is_the_same_as_not_counting():
    counted, free = (
        spelljammer.plot(**PLOT, spell_points=n, deadline="20m") for n in (10**6, None)
    )
    assert counted.deadline.chance == pytest.approx(free.deadline.chance, abs=1e-12)
    assert counted.forecast.not_arriving == {}


def test_a_pilot_who_cannot_power_the_trip_never_arrives():
    helm = {"astral_speed": 180, "pilot_rank": 0, "forecast": True}
    arrives = [spelljammer.plot(**PLOT, **helm, pilot_points=n).forecast.arrives for n in (5, 6)]
    assert arrives == [0, 1]


@pytest.mark.parametrize(
    "way", [{"miles": 330}, {"origin": "0,0,0", "via": ["110,0,0", "0,0,0"], "to": "110,0,0"}]
)
def test_the_forecast_agrees_with_real_jumps(way):
    trip = way | {"rank": 4, "bonus": 60, "astral_limit": 120, "astral_speed": 400}
    trip |= {"pilot_rank": 2, "fed_by": "astrogator", "spell_points": 10}
    course, runs = spelljammer.plot(**trip, deadline="70m"), 800
    trips = [spelljammer.jump(**trip, seed=seed, retry=True) for seed in range(runs)]
    arrived = [each.elapsed_hours for each in trips if each.arrived]
    for chance, seen in (
        (course.forecast.arrives, len(arrived)),
        (course.deadline.chance, sum(hours <= course.deadline.hours for hours in arrived)),
    ):
        assert 0.05 < chance < 0.95
        assert abs(seen / runs - chance) < 4 * math.sqrt(chance * (1 - chance) / runs)


@pytest.mark.parametrize(
    ("points", "deadline", "verdict"),
    [
        (0, "9h", "Stops short (out of spell points): 0%"),
        (1, "9h", "Probably stops short (out of spell points): 20%"),
        (2, "9h", "May stop short (out of spell points): 52%"),
        (8, "5m", "In doubt: 55%"),
        (8, "1m", "Late: 0%"),
    ],
)
def test_the_verdict_blames_whichever_is_likelier_the_points_or_the_time(
    cli, points, deadline, verdict
):
    plot = "spelljammer plot --rank 4 --miles 180 --bonus 70"
    assert verdict in cli.text(f"{plot} --spell-points {points} --deadline {deadline}")


def test_the_opening_warning_is_still_true_once_points_have_been_spent():
    trip = spelljammer.jump(
        miles=900, rank=4, bonus=70, spell_points=3, stepwise=True, answer=["99"]
    )
    assert dict(trip.question.facts)["Spell points"] == "2 left"
    assert "the astrogator starts with 3" in trip.notes[0]
