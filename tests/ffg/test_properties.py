"""What must hold of any trip, on seeded trips through the bundled atlas."""

from functools import cache
from random import Random

import pytest

from navicomp import ffg

SEEDS = range(25)


@cache
def world_names():
    return list(ffg.atlas.map().chart["worlds"]["name"])


def some_worlds(random, number):
    return random.sample(world_names(), number)


def hours_in_hyperspace(trip):
    return sum(beat.hours for beat in trip.story if beat.text == "In hyperspace")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mishap", ["off-course", "drive-damage"])
def test_no_mishap_shortens_a_trip(seed, mishap):
    random = Random(seed)
    ends = some_worlds(random, 2) if seed % 5 else []
    options = {"drive": 2, "backup": 2} | ({} if ends else {"squares": random.randint(1, 12)})
    options["prefer"] = random.choice(["standard", "standard", "fastest", "fewest-checks"])
    course = ffg.plot(*ends, **options)
    check = random.randint(1, course.checks)
    trip = ffg.jump(
        *ends,
        rolled=["1s"] * (check - 1) + ["2s 3t 1D"] + ["1s"] * 20,
        spend=f"{check}:{mishap}",
        follow_up=[f"point={random.randint(1, 100)}", "scan=1s"],
        retry=True,
        seed=seed,
        **options,
    )
    assert (trip.outcome, trip.headline.startswith("Arrived")) == ("mishap", True)
    assert hours_in_hyperspace(trip) >= course.hours


@pytest.mark.parametrize("seed", SEEDS)
def test_no_purchase_or_better_navigator_lowers_the_chance_of_a_course(seed):
    random = Random(seed)
    ends = some_worlds(random, 2)
    before = {"intellect": random.randint(1, 4), "rank": random.randint(0, 4)}
    before |= {"stale": random.randint(1, 3), "hull": "6/10", "damaged_navcomp": True}
    course = ffg.plot(*ends, **before)
    for better in (
        {"intellect": before["intellect"] + 1},
        {"rank": before["rank"] + 1},
        {"galaxy_mapper": 1},
        {"master_starhopper": True},
        {"symbols": "1 success"},
        {"symbols": "1 advantage"},
        {"stale": before["stale"] - 1},
        {"stale": 0},
        {"hull": "2/10"},
        {"damaged_navcomp": False},
    ):
        after = ffg.plot(*ends, **before | better)
        assert after.way == course.way
        assert after.success >= course.success, better


@pytest.mark.parametrize("seed", SEEDS)
def test_no_stop_at_a_charted_world_beats_the_fastest_course(seed):
    random = Random(seed)
    origin, destination, far = some_worlds(random, 3)
    fastest = ffg.plot(origin, destination, prefer="fastest")
    near = [place.name for place in ffg.atlas.near(origin, limit=60).places]
    on_the_way = [leg.destination for leg in ffg.plot(origin, destination).legs]
    for stop in {far, *random.sample(near, 4), *on_the_way} - {origin, destination}:
        assert ffg.plot(origin, destination, via=stop, prefer="fastest").hours >= fastest.hours
    stops = [leg.destination for leg in fastest.legs[:-1]]
    assert ffg.plot(origin, destination, via=stops, prefer="fastest").hours == fastest.hours
