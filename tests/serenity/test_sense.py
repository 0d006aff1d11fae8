"""What a GM takes for granted of any Serenity answer, on seeded trips."""

from itertools import pairwise
from random import Random

import pytest
from serenity.figures import PLACES

import navicomp
from navicomp import serenity

STEPS = ["d2", "d4", "d6", "d8", "d10", "d12", "d12+d2", "d12+d4"]
CREW = {"attribute": "d8", "skill": "d6"}


def ends(seed):
    return Random(seed).sample(sorted(PLACES), 2)


@pytest.mark.parametrize("seed", range(12))
def test_no_better_die_or_plot_point_lowers_a_courses_chance(seed):
    a, b = ends(seed)
    ladders = [
        [{**CREW, "attribute": step} for step in STEPS],
        [{"attribute": "d8"}, *({**CREW, "skill": step} for step in STEPS)],
        [{**CREW, "plot_points": points} for points in range(9)],
    ]
    for ladder in ladders:
        chances = [serenity.plot(a, b, rlm=1 + seed % 5, **crew).success for crew in ladder]
        assert all(better >= worse - 1e-12 for worse, better in pairwise(chances))


@pytest.mark.parametrize("seed", range(12))
def test_no_miss_or_stop_part_way_shortens_a_trip(seed, verse, house):
    (a, b), options = ends(seed), {"rlm": 7, **CREW}
    hours = serenity.plot(a, b, **options).hours
    late = serenity.jump(a, b, seed=seed, house=house("delay_per_point = 10"), **options)
    assert late.hours >= hours
    after = f"{float(hours) * Random(seed).uniform(0.05, 0.95):.2f}h"
    serenity.jump(a, b, seed=seed, drop_out_after=after, **options, **verse)
    navicomp.stop(**verse)
    assert serenity.jump(seed=seed, **verse).arrived
    assert navicomp.status(**verse).clock_hours >= hours


@pytest.mark.parametrize("seed", range(20))
def test_long_odds_are_headed_by_the_ships_arrival(seed):
    course = serenity.plot(*ends(seed), **CREW)
    assert " 0%" not in course.headline
    assert ("the ship arrives" in course.headline) == (course.success < 0.05)


@pytest.mark.parametrize(("difficulty", "offered"), [(15, True), (16, True), (17, False)])
def test_plot_points_are_advised_only_if_six_give_even_odds(difficulty, offered):
    course = serenity.plot(distance=100, difficulty=difficulty, advice=True, **CREW)
    six = serenity.plot(distance=100, difficulty=difficulty, plot_points=6, **CREW)
    assert (six.success >= 0.5) == offered
    assert ("Plot Points" in course.notes[0]) == offered
    assert any("plot_points" in each.options for each in course.advice) == offered


def test_the_table_is_asked_about_plot_points_only_if_six_would_do(cli, house):
    jump = "serenity jump --distance 100 --rlm 5 --difficulty 20 --stepwise"
    assert cli(f"{jump} --rolled 14")["question"]["name"] == "plot-points"
    trip = cli(f"{jump} --rolled 13")
    assert (trip["arrived"], trip["margin"]) == (True, -7)
    assert cli(f"{jump} --rolled 13 --points-after 7")["plot_points"] == 7
    generous = house("most_points_offered = 7")
    assert cli(f"{jump} --rolled 13 --house '{generous}'")["question"]["name"] == "plot-points"
