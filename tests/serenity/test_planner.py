"""The planner against a search of every course, on charts with random values and lanes."""

from itertools import combinations, permutations, product
from math import prod
from random import Random

import pytest
from serenity.figures import LANES, PLACES, SERVES

from navicomp import NoCourse, serenity

RIM = {"NW", "NE", "SE", "SW"}
ROLLS = [a + b for a, b in product(range(1, 11), range(1, 9))]


def chance(base):
    """Of d10 + d8 passing, where double ones always fail."""
    difficulty = base // 150
    return sum(total >= max(difficulty, 3) for total in ROLLS) / 80 if difficulty else 1


def every_course(a, b, values, lanes, open_stops):
    """The base hours of the legs of each course."""

    def hours(p, q):
        if lane := lanes.get((p, q)) or lanes.get((q, p)):
            return lane
        quadrants = {PLACES[end][0] for end in (p, q)} & RIM
        skyplexes = [end for end in (p, q) if end in SERVES]
        allowed = set(SERVES[skyplexes[0]]) if skyplexes else quadrants
        if len(skyplexes) < 2 and len(quadrants) < 2 and quadrants <= allowed:
            return max(abs(values[p] - values[q]), 1) * 7.5
        return None

    def onward(here, left):
        if last := hours(here, b):
            yield [last]
        for stop in left:
            if leg := hours(here, stop):
                yield from ([leg, *rest] for rest in onward(stop, left - {stop}))

    return list(onward(a, open_stops - {a, b}))


@pytest.mark.parametrize("seed", range(40))
def test_each_preference_gets_the_best_course(seed, house):
    random = Random(seed)
    values = {name: random.randrange(random.choice([60, 400])) for name in PLACES}
    pairs = [*LANES, *random.sample(list(combinations(sorted(SERVES), 2)), 2)]
    lanes = {pair: random.randrange(50, 2000) for pair in pairs}
    rules = house(
        "".join(f'values."{name}" = {value}\n' for name, value in values.items())
        + "".join(f'lanes."{a} / {b}" = {hours}\n' for (a, b), hours in lanes.items())
    )
    a, b = random.sample([*SERVES, "Ezra", "Lilac", "Muir", "Regina", "Ita", "Hera", "Sihnon"], 2)
    avoid = random.sample(sorted({*SERVES, "Sihnon"} - {a, b}), seed % 4)
    courses = every_course(a, b, values, lanes, {*SERVES, "Sihnon"} - set(avoid))

    def plot(prefer):
        crew = {"attribute": "d10", "skill": "d8"}
        return serenity.plot(a, b, prefer=prefer, avoid=avoid, house=rules, **crew)

    if not courses:
        with pytest.raises(NoCourse):
            plot("standard")
        return
    assert plot("fastest").base_hours == min(map(sum, courses))
    assert plot("safest").success == pytest.approx(max(prod(map(chance, c)) for c in courses))
    fewest = plot("fewest-checks")
    assert (fewest.checks, fewest.base_hours) == min(
        (sum(leg >= 150 for leg in legs), sum(legs)) for legs in courses
    )


@pytest.mark.parametrize(("a", "b"), [*permutations(sorted(SERVES), 2)])
def test_two_skyplexes_are_joined_by_the_quickest_lanes_with_sihnon_beside_them(a, b):
    values = {name: value for name, (_, value) in PLACES.items()}
    by_lanes = min(map(sum, every_course(a, b, values, LANES, set(SERVES))))
    by_sihnon = (values[a] + values[b] - 2 * values["Sihnon"]) * 7.5
    course = serenity.plot(a, b)
    others = [other.base_hours for other in course.alternatives]
    if {a, b} == {"Sanctuary", "Jiuxing"}:
        assert (course.base_hours, by_lanes) == (by_sihnon, 2716)
        assert by_lanes in others
    else:
        assert course.base_hours == by_lanes
        assert (by_sihnon in others) == (len(course.legs) > 1)


def test_a_skyplex_with_no_lane_is_reached_by_sihnon(verse):
    serenity.atlas.add("Bazaar", "Skyplex", 640, quadrants="SW", **verse)
    assert serenity.plot("Reno", "Bazaar", **verse).way == "via Sihnon"
