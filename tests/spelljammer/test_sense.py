"""What a GM takes for granted of any Spelljammer answer, on seeded trips."""

from itertools import pairwise
from random import Random

import pytest

import navicomp
from navicomp import spelljammer

LONG = {"miles": 1800, "rank": 4, "bonus": 70}


@pytest.mark.parametrize("seed", range(8))
def test_no_rank_bonus_or_care_lowers_a_plots_chance(seed):
    random = Random(seed)
    miles, anchor = random.randrange(30, 60) * (1 + 4 * (seed % 2)), seed % 2 == 1
    plot = {"miles": miles, "anchor": anchor, "rank": 1, "bonus": 90, "rounds": 27}
    ladders = [
        [{"rank": rank} for rank in range(1, 8)],
        [{"bonus": bonus} for bonus in range(90, 160, 10)],
        [{"rounds": rounds} for rounds in range(27, 31)],
        [{"no_overpower": True, "bonus": 120}, {"bonus": 120}],
    ]
    for ladder in ladders:
        courses = [spelljammer.plot(**plot | step) for step in ladder]
        assert all(len(course.legs) == 1 for course in courses)
        assert all(better.success >= worse.success for worse, better in pairwise(courses))


@pytest.mark.parametrize("seed", range(8))
def test_no_failure_or_stop_part_way_shortens_a_trip(seed, sphere):
    random = Random(seed)
    end = f"{random.randrange(-200, 0)},{random.randrange(60, 200)},0"
    options = {"rank": 2, "bonus": 60, "astral_speed": 100, **sphere}
    hours = spelljammer.plot("Rock", end, **options).hours
    after = f"{float(hours) * random.uniform(0.05, 0.95):.2f}h"
    spelljammer.jump("Rock", end, retry=True, seed=seed, drop_out_after=after, **options)
    navicomp.stop(**sphere)
    assert spelljammer.jump(retry=True, seed=seed, **sphere).arrived
    assert navicomp.status(**sphere).clock_hours >= hours


def test_a_distance_that_one_plot_cannot_cover_takes_the_fewest_points(house):
    course = spelljammer.plot(**LONG)
    assert (len(course.legs), round(course.expected_spell_points)) == (12, 26)
    assert len(spelljammer.plot(**LONG, house=house("open_ended = true")).legs) > 1
    fewest = spelljammer.plot(**LONG, prefer="fewest-plots")
    assert (len(fewest.legs), round(fewest.expected_spell_points)) == (7, 57)
    assert len(spelljammer.plot(miles=1800, rank=4).legs) == 1


def test_a_trip_with_too_many_cheap_plots_takes_longer_ones_and_not_the_longest():
    course = spelljammer.plot(miles=40_000, rank=4, bonus=70)
    each = spelljammer.plot(miles=200, rank=4, bonus=70).expected_spell_points
    assert course.expected_spell_points == pytest.approx(200 * each)


@pytest.mark.parametrize("points", [3, 10, 19, 25])
def test_a_course_that_costs_too_much_says_so_first_with_the_lowest_rank_to_afford_it(points):
    def cost(rank):
        return spelljammer.plot(**LONG | {"rank": rank}, prefer="cheapest").expected_spell_points

    course = spelljammer.plot(**LONG, spell_points=points)
    rank = course.affordable_rank
    assert cost(rank) <= points < cost(rank - 1)
    assert course.headline.startswith("This course takes about 2")
    assert f"the astrogator starts with {points}; rank {rank} could afford" in course.headline


def test_the_warning_counts_only_what_the_astrogator_pays():
    flown = {**LONG, "astral_speed": 900, "pilot_rank": 4, "spell_points": 27}
    assert spelljammer.plot(**flown).warning is None
    assert "about 30 spell points" in spelljammer.plot(**flown, fed_by="astrogator").warning
    assert "another course takes 25.7" in spelljammer.plot(**flown, prefer="fewest-plots").warning
    assert "no rank" in spelljammer.plot(**LONG, spell_points=1, astral_limit=1000).warning
    assert "could afford" in spelljammer.jump(**LONG, spell_points=5, seed=1).notes[0]


@pytest.mark.parametrize(
    ("options", "amounts"),
    [
        ({}, ["1", "+0.5", "÷55%", "2.73"]),
        ({"no_overpower": True}, ["1", "÷20%", "5"]),
        ({"anchor": True}, ["1"]),
    ],
)
def test_the_working_derives_the_expected_points(options, amounts):
    leg = spelljammer.plot(miles=180, rank=4, bonus=70, **options).legs[0]
    assert [line.amount for line in leg.working if line.figure == "Spell points"] == amounts
