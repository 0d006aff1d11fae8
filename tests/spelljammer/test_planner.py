"""The planner against a search of every course, on small random charts.

At rank 2 an anchor is safe to 200 miles, a Risky Plot reaches 50, and penalties come every 5 or
50 miles. So the longest plot at any odds is a multiple of 5, and every length can be tried.
"""

from functools import cache
from itertools import pairwise, permutations
from math import ceil, dist, inf, log
from random import Random

import pytest

import navicomp
from navicomp import spelljammer

# What one plot adds under each preference, from its chance, expected points, rounds and checks.
COSTS = {
    "standard": lambda chance, points, rounds, checks: points,
    "cheapest": lambda chance, points, rounds, checks: points,
    "fastest": lambda chance, points, rounds, checks: rounds / chance,
    "safest": lambda chance, points, rounds, checks: -log(chance),
    "fewest-checks": lambda chance, points, rounds, checks: checks,
    "fewest-plots": lambda chance, points, rounds, checks: 1,
}


def _with_ties_broken(chance, points, rounds, checks):
    return points + 1e-6


def best_cost(cost, points, bonus, limit, obstacles, to_anchor, a_mile=0):
    """`points` runs from the origin, through the anchors, to the destination."""

    @cache
    def one_plot(miles, anchor, obstacle):
        if miles > limit:
            return inf
        if anchor and miles <= 200:
            return cost(1, 1, 1, 0)
        steps = max(ceil((miles - 250) / 50 if anchor else (miles - 50) / 5), 0)
        totals = [roll + bonus - 5 * steps - obstacle for roll in range(1, 101)]
        chance = sum(total > 75 for total in totals) / 100
        extra = sum((75 < total <= 110) + (75 < total <= 90) for total in totals) / 100
        return cost(chance, (1 + extra) / chance, 1 if anchor else 30, 1) if chance else inf

    @cache
    def straight(miles, anchor, obstacle):
        firsts = range(5, min(miles, 200), 5)
        split = (one_plot(n, False, 0) + straight(miles - n, anchor, obstacle) for n in firsts)
        return min([one_plot(miles, anchor, obstacle), *split])

    def line(a, b):
        miles = 5 * ceil(dist(points[a], points[b]) / 5)
        return straight(miles, to_anchor or b != end, obstacles[b]) + a_mile * dist(
            points[a], points[b]
        )

    end = len(points) - 1
    return min(
        sum(line(a, b) for a, b in pairwise([0, *stops, end]))
        for length in range(end)
        for stops in permutations(range(1, end), length)
    )


@pytest.mark.parametrize("seed", range(20))
def test_each_preference_gets_the_best_course(seed, tmp_path):
    random = Random(seed)
    points = [(200 * n + random.randrange(150), random.randrange(400), n % 2) for n in range(6)]
    bonus, limit = random.randrange(-10, 110), random.choice([120, 260, 400, 10**6])
    obstacles, to_anchor = [random.choice([0, 0, 0, 10]) for _ in points], seed % 3 > 0
    rows = [f"P{n},{x},{y},{z},{n == 5 and not to_anchor}\n" for n, (x, y, z) in enumerate(points)]
    (file := tmp_path / "chart.csv").write_text("name,x,y,z,no_anchor\n" + "".join(rows))
    navicomp.campaigns.new("chart", system="spelljammer")
    spelljammer.atlas.import_(file, campaign="chart")
    for n, obstacle in enumerate(obstacles):
        if obstacle:
            spelljammer.atlas.hazard(f"P{n}", obstacle=obstacle, campaign="chart")
    trip = {"rank": 2, "bonus": bonus, "astral_limit": limit, "campaign": "chart"}
    for prefer, cost in COSTS.items():
        course = spelljammer.plot("P0", "P5", prefer=prefer, **trip)
        found = sum(
            cost(leg.success, leg.expected_spell_points, leg.rounds, leg.checks)
            for leg in course.legs
        )
        best = best_cost(cost, points, bonus, limit, obstacles, to_anchor)
        assert found == pytest.approx(best, abs=1e-4), prefer
        assert max(leg.miles for leg in course.legs) <= limit
        if prefer == "standard":
            cheapest = best
            # A millionth of a point for each plot breaks ties and nothing else.
            tied = best_cost(_with_ties_broken, points, bonus, limit, obstacles, to_anchor)
            assert len(course.legs) == round((tied - best) * 1e6)
        listed = [each.expected_spell_points for each in (course, *course.alternatives)]
        assert min(listed) == pytest.approx(cheapest, abs=1e-4)


@pytest.mark.parametrize("seed", range(20))
def test_the_cheapest_split_of_a_bare_distance_is_always_listed(seed):
    random = Random(seed)
    miles, bonus, anchor = random.randrange(40, 700), random.randrange(-10, 130), seed % 2 == 0
    course = spelljammer.plot(miles=miles, rank=2, bonus=bonus, anchor=anchor)
    listed = [each.expected_spell_points or inf for each in (course, *course.alternatives)]
    best = best_cost(COSTS["cheapest"], [(0, 0), (miles, 0)], bonus, inf, [0, 0], anchor)
    assert min(listed) == pytest.approx(best, abs=1e-4)
    assert all(each.miles == miles for each in course.alternatives)
    penalties = max(ceil((miles - 250) / 50 if anchor else (miles - 50) / 5), 0)
    if 100 + bonus - 5 * penalties > 75:
        assert len(course.legs) == 1
    else:
        assert course.expected_spell_points == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("seed", range(10))
def test_the_standard_course_counts_the_points_that_power_the_helm(seed):
    random = Random(seed)
    points = [(130 * n + random.randrange(100), random.randrange(400)) for n in range(5)]
    navicomp.campaigns.new("chart", system="spelljammer")
    for n, point in enumerate(points):
        spelljammer.atlas.add(f"P{n}", *point, campaign="chart")
    # A point lasts half an hour, which is 10 miles.
    crew = {"rank": 2, "bonus": 60, "astral_speed": 20, "pilot_rank": 4}
    course = spelljammer.plot("P0", "P4", campaign="chart", **crew)
    totals = [c.expected_spell_points + c.helm_points for c in (course, *course.alternatives)]
    best = best_cost(COSTS["cheapest"], points, 60, inf, [0] * 5, True, a_mile=1 / 10)
    assert totals[0] == pytest.approx(min(totals))
    # The helm takes whole points.
    assert best - 1e-4 <= totals[0] < best + 1
