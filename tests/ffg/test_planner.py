"""The planner against exhaustive search, and the courses that it offers."""

from functools import cache
from itertools import pairwise
from math import prod
from random import Random

import pytest
from ffg.exhaustive import BANDS, ROUTES, Exhaustive, grids, random_galaxy

from navicomp import ffg
from navicomp.core.errors import NoCourse
from navicomp.dice.narrative import Pool, odds

# In galaxy 622, the quickest course calls at one world twice.
SEEDS = [*range(24), 622]


def least_hours(courses):
    return pytest.approx(min(sum(leg.hours for leg in legs) for legs in courses))


def hours(*ends, **options):
    course = ffg.plot(*ends, **options)
    assert all(a.destination == b.origin for a, b in pairwise(course.legs))
    assert (course.origin, course.destination) == ends
    return float(course.hours)


def worth(legs):
    """What the standard course has least of, and what breaks a tie."""
    return round(float(sum(leg.hours + 24 for leg in legs)), 6), len(legs)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_allowed_course_is_better(seed, galaxy, house):
    random = Random(seed)
    squares, lanes = random_galaxy(random)
    campaign, no_hops = galaxy(grids(squares), lanes), house("offer_hops = false")
    for avoid in (None, random.choice([*squares, *lanes])):
        search = Exhaustive(squares, lanes, avoid)
        least = search.hop_chain_hours()
        for _ in range(5):
            ends, options = random.sample(search.worlds, 2), {"campaign": campaign, "avoid": avoid}
            courses, standard = list(search.courses(*ends)), ffg.plot(*ends, **options)
            assert worth(standard.legs) == min(map(worth, courses))
            single = [legs for legs in courses if len(legs) == 1]
            assert hours(*ends, prefer="fewest-checks", **options) == least_hours(single)
            assert hours(*ends, prefer="fastest", house=no_hops, **options) == least_hours(courses)
            fastest = pytest.approx(least[tuple(ends)])
            assert hours(*ends, prefer="fastest", **options) == fastest
            listed = [each.hours for each in standard.alternatives if "fastest" in each.labels]
            if listed or least[tuple(ends)] <= standard.hours * 0.75:
                assert list(map(float, listed)) == [fastest]


def test_a_tie_goes_to_a_course_that_passes_no_world_twice(galaxy):
    """The side lane meets the route at Fork, which is past the first stop in its square."""
    worlds = {"Home": "C-3", "Start": "A-1", "Near": "B-1", "First": "C-1", "Fork": "C-1"}
    worlds |= {"Last": "C-1", "Goal": "K-1", "End": "Z-1"}
    campaign = galaxy(worlds, {"Hydian Way": list(worlds)[1:], "Lane 1": ["Home", "Fork"]})
    for ends in (("Home", "Goal"), ("Goal", "Home")):
        first, second = ffg.plot(*ends, campaign=campaign).legs
        passed = [*first.path, *second.path[1:]]
        assert (first.hours + second.hours, len(set(passed))) == (16 + 108, len(passed))


def test_the_house_sets_what_a_check_is_worth(house):
    ends = ("Hoth", "Dantooine")
    usual, free, dear = (
        ffg.plot(*ends, house=house(f"check_hours = {worth}")) for worth in (24, 0, 1000)
    )
    assert free.hours < usual.hours
    assert (free.checks > usual.checks, dear.checks) == (True, 1)


@cache
def chance(difficulty, boosts, setbacks, upgrades):
    pool = Pool(1, 1, boosts, 0, difficulty, setbacks)
    return odds(pool.regraded(ability=(0, 0), difficulty=(upgrades, 0))).success


@pytest.mark.parametrize("seed", SEEDS)
def test_no_allowed_course_is_safer(seed, galaxy, house):
    random = Random(seed)
    squares, lanes = random_galaxy(random, worlds=8)
    campaign, search = galaxy(grids(squares), lanes), Exhaustive(squares, lanes)
    major = {stop for name, stops in lanes.items() if name in ROUTES for stop in stops}
    off_lanes = set(squares).difference(*lanes.values())
    shortcuts = {frozenset(random.sample(list(squares), 2)) for _ in range(3)}
    for pair in shortcuts:
        ffg.shortcut(*pair, add=True, campaign=campaign)
    obstacles = {world: random.randint(1, 2) for world in random.sample(list(squares), seed % 3)}
    for world, dice in obstacles.items():
        ffg.atlas.hazard(world, obstacle=dice, campaign=campaign)

    def passed(leg):
        """A leg along lanes is never easier than the one across open space, which passes none."""
        if not leg.route:
            return leg.origin, leg.destination
        first, last = sorted(map(lanes[leg.route].index, (leg.origin, leg.destination)))
        return lanes[leg.route][first : last + 1]

    for _ in range(4):
        origin, destination = random.sample(list(squares), 2)
        stale = random.randrange(3)

        def ranking_chance(leg, origin=origin, destination=destination, stale=stale):
            """Jumping from the system's edge, and arriving in atmosphere."""
            ends, lands = {leg.origin, leg.destination}, leg.destination == destination
            boosts = len(ends & major) + 2 * (leg.origin == origin)
            boosts += not leg.route and ends in shortcuts
            setbacks = len(ends & off_lanes) + sum(obstacles.get(each, 0) for each in passed(leg))
            return chance(leg.difficulty, boosts, setbacks + 3 * lands, stale + lands)

        courses = search.courses(origin, destination)
        options = {"intellect": 2, "rank": 1, "depart": "edge", "arrive": "atmosphere"}
        options["house"] = house("offer_hops = false")
        found = ffg.plot(
            origin, destination, prefer="safest", stale=stale, campaign=campaign, **options
        )
        best = max(prod(map(ranking_chance, legs)) for legs in courses)
        assert found.success == pytest.approx(best)


@pytest.mark.parametrize("seed", SEEDS[:12])
def test_hop_chains_are_the_quickest_of_any_legs(seed, galaxy, house):
    random = Random(seed)
    squares, lanes = random_galaxy(random, worlds=14)
    origin, avoid, *others = random.sample(list(squares), len(squares))
    least = Exhaustive(squares, lanes, avoid).hop_chain_hours()
    options = {"campaign": galaxy(grids(squares), lanes), "house": house("hop_chains = true")}
    for other in others:
        assert hours(origin, other, avoid=avoid, **options) == pytest.approx(least[origin, other])


@pytest.mark.parametrize("seed", SEEDS)
def test_hops_are_still_the_quickest_where_the_house_makes_a_longer_leg_quicker(
    seed, galaxy, house
):
    random = Random(seed)
    squares, lanes = random_galaxy(random, worlds=14)
    times = random.sample(range(5, 120), 8)
    bands = [(*band[:2], times.pop(), times.pop()) for band in BANDS]
    names = ("across-galaxy", "next-quadrant", "same-quadrant", "same-sector")
    rules = "".join(
        f"bands.{name}.hours = {band[2]}\nbands.{name}.lane_hours = {band[3]}\n"
        for name, band in zip(names, bands, strict=True)
    )
    least = Exhaustive(squares, lanes, bands=bands).hop_chain_hours()
    origin, campaign = random.choice(lanes["Lane 1"]), galaxy(grids(squares), lanes)
    for other in set(squares) - {origin}:
        fastest = hours(origin, other, prefer="fastest", campaign=campaign, house=house(rules))
        assert fastest == pytest.approx(least[origin, other])
    for chained in ("true", "false"):
        options = {"campaign": campaign, "house": house(f"{rules}hop_chains = {chained}")}
        for place in ffg.atlas.near(origin, **options).places:
            assert place.hours == pytest.approx(hours(origin, place.name, **options))


@pytest.mark.parametrize("seed", SEEDS[:12])
@pytest.mark.parametrize(
    "rules",
    ["", "hop_chains = true", 'diagonal = "straight-line"', "bands.next-quadrant.lane_hours = 5"],
)
def test_near_gives_the_hours_that_plot_does(seed, rules, galaxy, house):
    squares, lanes = random_galaxy(Random(seed))
    options = {"campaign": galaxy(grids(squares), lanes), "house": house(rules), "drive": 2}
    origin = "World 0" if seed % 4 else "C-3"
    places = ffg.atlas.near(origin, **options).places
    assert len(places) >= len(squares) - 1
    for place in places:
        assert place.hours == pytest.approx(float(ffg.plot(origin, place.name, **options).hours))


@pytest.mark.parametrize("players", [False, True])
def test_the_safest_course_is_found_again_when_anything_changes_its_dice(small, players):
    def by_route(**options):
        options["players"] = players
        course = ffg.plot("Hub", "South", prefer="safest", intellect=3, campaign=small, **options)
        return any(leg.route for leg in course.legs)

    assert by_route()
    ffg.atlas.hazard("Hydian Way", name="Patrol", obstacle=9, campaign=small)
    assert not by_route()
    assert by_route(remove="9k")
    ffg.atlas.remove("Patrol", campaign=small)
    assert by_route()
    assert by_route(difficulty=1)
    ffg.shortcut("Hub", "South", add=True, campaign=small)
    assert not by_route(difficulty=1)


def test_a_route_is_joined_at_the_best_stop_and_not_the_nearest(galaxy):
    worlds = {"Home": "C-2", "Start": "A-1", "Near": "B-1", "Best": "E-1", "Goal": "K-1"}
    campaign = galaxy(worlds | {"End": "Z-1"}, {"Hydian Way": [*list(worlds)[1:], "End"]})
    course = ffg.plot("Home", "Goal", campaign=campaign)
    assert [(leg.destination, leg.hours) for leg in course.legs] == [("Best", 24), ("Goal", 81)]


def test_a_route_within_one_square_is_not_flown_end_to_end(galaxy):
    worlds = {"Home": "A-1", "Goal": "E-1", "One": "C-1", "Two": "C-1", "Three": "C-1"}
    campaign = galaxy(worlds, {"Hydian Way": ["One", "Two", "Three"]})
    assert hours("Home", "Goal", campaign=campaign) == 24 + 24
    assert hours("One", "Two", campaign=campaign) == 13.5
    assert hours("One", "Three", campaign=campaign) == 16


def test_worlds_in_one_square_do_not_go_the_long_way_round(galaxy):
    worlds = {"Left": "A-1", "Right": "A-1", "Away": "H-8"}
    campaign = galaxy(worlds, {"Hydian Way": ["Left", "Away", "Right"]})
    course = ffg.plot("Left", "Right", campaign=campaign)
    assert (course.hours, course.alternatives) == (24, [])


def test_short_hops_are_the_standard_course_only_by_house_rule(galaxy, house):
    campaign = galaxy({f"Hop {n}": f"A-{2 * n + 1}" for n in range(5)}, {})
    course = ffg.plot("Hop 0", "Hop 4", campaign=campaign)
    assert [(each.hours, each.labels) for each in (course, *course.alternatives)] == [
        (336, ["standard"]),
        (96, ["fastest"]),
    ]
    unlisted = ffg.plot("Hop 0", "Hop 4", campaign=campaign, house=house("offer_hops = false"))
    assert unlisted.alternatives == []
    chained = ffg.plot("Hop 0", "A-11", campaign=campaign, house=house("hop_chains = true"))
    assert chained.hours == 120
    assert "[house rule]" in " ".join(chained.notes)


def test_a_leg_goes_round_avoided_squares(small):
    wall = ["B-1", "B-2", "B-3"]
    course = ffg.plot("Wild", "West", avoid=wall, prefer="fewest-checks", campaign=small)
    assert (course.legs[0].squares, course.hours) == (5, 168)
    with pytest.raises(NoCourse, match="wall Wild off"):
        ffg.plot("Wild", "West", avoid=[*wall, "A-2"], campaign=small)


def test_an_obstacle_adds_setback_and_the_safest_course_weighs_it(small, cli):
    cli("atlas hazard 'Hydian Way' --obstacle 9")
    assert cli("plot Hub South")["legs"][0]["pool"]["setback"] == 9
    safest = cli("plot Hub South --prefer safest --intellect 3")
    assert all(leg["pool"]["setback"] == 0 for leg in safest["legs"])


@pytest.mark.parametrize(
    "ends",
    [
        ("Tatooine", "Mandalore"),
        ("Tatooine", "Corellia"),
        ("Hoth", "Dantooine"),
        ("Coruscant", "Ryloth"),
        ("Naboo", "Kessel"),
    ],
)
def test_alternatives_really_differ(ends):
    course = ffg.plot(*ends, intellect=3, rank=2)
    courses = [course, *course.alternatives]
    assert 2 <= len(courses) <= 5
    assert len({(each.hours, each.checks) for each in courses}) == len(courses)
    assert len({each.way for each in courses}) == len(courses)
    # Of the two legs that go by the bands, the slower is offered only for its better odds.
    banded = [each for each in courses if each.checks == 1 and not each.legs[0].route]
    banded.sort(key=lambda each: each.hours)
    assert all(quick.success < slow.success for quick, slow in pairwise(banded))
    for number, each in enumerate(courses, 1):
        assert ffg.plot(*ends, intellect=3, rank=2, course=number).headline == each.headline
