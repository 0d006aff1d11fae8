"""The planner against exhaustive search, on galaxies small enough to try every way."""

from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, permutations, product
from math import inf
from random import Random

import pytest

import navicomp
from navicomp import d6
from navicomp.atlas.galaxy.grid import Square, line_of_squares, squares_crossed
from navicomp.core.errors import NoCourse

NAMES = ["Ana", "Bex", "Cor", "Dov", "Eri", "Fen", "Gaz"]
# Tenths of an hour for a square.
RATES = {"major": 120, "common": 132, "light": 150, "infrequent": 180, "disused": 240, "never": 300}
CHART = {
    ("Deep Core", "Core"): 8,
    ("Deep Core", "Inner Rim"): 24,
    ("Deep Core", "Outer Rim"): 60,
    ("Core", "Inner Rim"): 6,
    ("Core", "Outer Rim"): 24,
    ("Inner Rim", "Outer Rim"): 10,
}
REGIONS = ["Deep Core", "Core", "Inner Rim", "Outer Rim"]


class SmallGalaxy:
    def __init__(self, seed):
        random = Random(seed)
        size = random.choice([2, 3, 5])
        spots = [Square(column, row) for column, row in product(range(size), repeat=2)]
        self.squares = {name: random.choice(spots) for name in NAMES}
        self.regions = {name: random.choice(REGIONS) for name in NAMES}
        self.ports = {name: random.choice(["imperial", "none", ""]) for name in NAMES}
        self.lanes = {
            name: (random.choice(["major", *RATES]), random.sample(NAMES, random.randint(2, 4)))
            for name in ["Trunk", "Spur", "Byway"]
        }
        self.second = random.random() < 0.5
        self.avoid = set()
        if seed % 2:
            self.avoid = {random.choice([*NAMES, *self.lanes]), *map(str, random.sample(spots, 1))}
        self.open = [n for n in NAMES if not {n, str(self.squares[n])} & self.avoid]
        self.jump, self.apart = cache(self._jump), cache(self._apart)
        self.stretches = cache(self._stretches)

    def rows(self):
        return [f"{n},{self.squares[n]},,{self.regions[n]},{self.ports[n]}" for n in NAMES]

    def hops(self, a, b):
        others = [name for name in self.open if name not in (a, b)]
        chains = (stops for n in range(len(others) + 1) for stops in permutations(others, n))
        return min(sum(self.jump(*hop) for hop in pairwise((a, *stops, b))) for stops in chains)

    def _jump(self, a, b):
        ends = self.regions[a], self.regions[b]
        chart, best = 10 * CHART.get(ends, CHART.get(ends[::-1], 0)), inf
        for way in self._ways([a], b):
            flown = sum(rate * squares for rate, squares in way) or max(way)[0] / 2
            off_routes = max(way)[0] > RATES["major"]
            best = min(best, flown + chart * (2 if self.second and off_routes else 1))
        return best

    def _ways(self, passed, goal, came_off_lanes=False):
        """Every way to the goal that passes no world twice, as rates and squares."""
        if passed[-1] == goal:
            yield []
            return
        for world in set(self.open) - set(passed):
            for rate, squares, off_lanes in self.stretches(passed[-1], world):
                if not (off_lanes and came_off_lanes):
                    rests = self._ways([*passed, world], goal, off_lanes)
                    yield from ([(rate, squares), *rest] for rest in rests)

    def _stretches(self, a, b):
        line = line_of_squares(self.squares[a], self.squares[b])
        crossed = {line[0], line[-1], *squares_crossed(self.points[a], self.points[b])}
        found = [(RATES["never"], self.apart(a, b) or 0.5, True)]
        for lane, (traffic, stops) in self.lanes.items():
            joins = {(a, b), (b, a)} & set(pairwise(stops))
            if joins and not {lane, *map(str, crossed)} & self.avoid:
                found.append((RATES[traffic], len(line) - 1, False))
        return found

    def _apart(self, a, b):
        reached = {self.squares[a]}
        for squares in range(10):
            if self.squares[b] in reached:
                return squares
            around = product(reached, (-1, 0, 1), (-1, 0, 1))
            steps = {Square(at[0] + across, at[1] + down) for at, across, down in around}
            reached = {at for at in steps if min(at) >= 0 and str(at) not in self.avoid}
        return inf


@pytest.mark.parametrize("seed", range(24))
def test_one_jump_and_staged_hops_are_the_quickest_there_are(galaxy, house, seed):
    small = SmallGalaxy(seed)
    options = {"campaign": galaxy(small.rows(), small.lanes), "avoid": sorted(small.avoid)}
    small.points = {n: d6.atlas.show(n, campaign=options["campaign"]).place.point for n in NAMES}
    options["house"] = house('regional_figure = "second-off-routes"' * small.second)
    for a, b in list(permutations(small.open, 2))[::2]:
        fastest = d6.plot(a, b, prefer="fastest", **options)
        [standard] = (c for c in (fastest, *fastest.alternatives) if "standard" in c.labels)
        assert standard.hours * 10 == small.jump(a, b), (a, b)
        assert fastest.hours * 10 == small.hops(a, b), (a, b)


@pytest.mark.parametrize("seed", range(200, 216))
def test_fastest_is_the_quickest_chain_over_known_figures_too(cli, galaxy, house, seed):
    """With Gazetteer rows, borrowed figures, saved and blocked routes, and a run."""
    small, random = SmallGalaxy(seed), Random(seed)
    options = {"campaign": galaxy(small.rows(), small.lanes), "avoid": sorted(small.avoid)}
    *listed, saved, blocked = random.sample(list(combinations(NAMES, 2)), 6)
    rules = [f'durations."{a} / {b}" = {random.choice([2, 9, 40, 500])}' for a, b in listed]
    options["house"] = house("\n".join([*rules, "runs.Byway = { checks = 2, difficulty = 20 }"]))
    cli(f"d6 route {' '.join(saved)} --hours {random.choice([3, 300])}")
    cli(f"d6 route {' '.join(blocked)} --blocked")
    jumps = {
        (a, b): inf if {a, b} == set(blocked) else d6.plot(a, b, **options).hours
        for a, b in permutations(small.open, 2)
    }
    least = dict(jumps)
    for stop, a, b in permutations(small.open, 3):
        least[a, b] = min(least[a, b], least[a, stop] + least[stop, b])
    for pair, hours in list(jumps.items())[::2]:
        if hours < inf:
            assert d6.plot(*pair, prefer="fastest", **options).hours == least[pair], pair
            listed = d6.plot(*pair, **options).alternatives
            if least[pair] <= hours * 3 / 4:
                assert min(course.hours for course in listed) == least[pair], pair


@pytest.mark.parametrize("seed", range(300, 312))
def test_fastest_is_the_quickest_chain_when_most_worlds_have_saved_routes(galaxy, seed):
    small, random = SmallGalaxy(seed), Random(seed)
    named = {"campaign": galaxy(small.rows(), small.lanes)}
    for pair in random.sample(list(combinations(NAMES, 2)), 7):
        estimate = d6.plot(*pair, **named).hours
        d6.route(*pair, hours=estimate * random.choice([1, 1, Fraction(1, 3), 2]), **named)
    least = {pair: d6.plot(*pair, **named).hours for pair in permutations(NAMES, 2)}
    for stop, a, b in permutations(NAMES, 3):
        least[a, b] = min(least[a, b], least[a, stop] + least[stop, b])
    for pair, hours in list(least.items())[::2]:
        assert d6.plot(*pair, prefer="fastest", **named).hours == hours, pair


@pytest.mark.parametrize("seed", range(100, 108))
def test_near_gives_the_hours_of_a_plot(cli, galaxy, house, seed):
    small = SmallGalaxy(seed)
    options = {"campaign": galaxy(small.rows(), small.lanes), "drive": "1/2"}
    options["house"] = house('regional_figure = "second-off-routes"' * small.second)
    for target in small.avoid:
        cli(f"atlas hazard {target}")
    a, b, c = small.open[:3]
    cli(f"d6 route {a} {b} --hours 7")
    cli(f"d6 route {a} {c} --blocked")
    for origin in (a, c):
        near = {place.name: place.hours for place in d6.atlas.near(origin, **options).places}
        for world in set(small.open) - {origin}:
            try:
                assert near[world] == pytest.approx(d6.plot(origin, world, **options).hours)
            except KeyError:
                with pytest.raises(NoCourse):
                    d6.plot(origin, world, **options)


def test_near_on_the_bundled_atlas_with_a_hazard(cli, campaign):
    cli("atlas hazard 'Corellian Run'")
    places = d6.atlas.near("Tatooine", limit=1000, campaign=campaign).places
    by_gazetteer = [place for place in places if place.name in ("Hoth", "Corellia", "Coruscant")]
    for place in places[::12] + by_gazetteer:
        assert place.hours == pytest.approx(d6.plot(place.name, campaign=campaign).hours)


def test_hops_cross_the_galaxy_for_24_hours_of_chart_time(galaxy):
    regions = ["Deep Core", "Core", "Colonies", "Inner Rim", "Expansion Region", "Mid Rim"]
    rows = [
        f"{name},A-{at},,{region},"
        for at, (name, region) in enumerate(zip(NAMES, [*regions, "Outer Rim"], strict=True), 1)
    ]
    name = galaxy(rows, {"Trunk": ("major", NAMES)})
    assert d6.plot("Ana", "Gaz", campaign=name).hours == 72 + 60
    fastest = d6.plot("Ana", "Gaz", campaign=name, prefer="fastest")
    assert (fastest.hours, fastest.checks) == (72 + 24, 3)
    assert "Short hops" in fastest.notes[0]


def test_hops_that_end_on_the_kessel_run_are_also_listed_without_it():
    fastest, without, *_ = d6.plot("Coruscant", "Kessel").alternatives
    assert (fastest.checks, without.checks) == (8, 3)
    assert fastest.hours < without.hours


def test_a_stop_at_a_good_port_is_offered_as_safer(galaxy):
    name = galaxy(["Ana,A-1,,Core,field", "Bex,B-3,,Core,imperial", "Cor,A-5,,Core,field"])
    course = d6.plot("Ana", "Cor", campaign=name, prefer="safest")
    assert [leg.difficulty for leg in course.legs] == [25, 20]
    assert course.alternatives[0].legs[0].difficulty == 40


def test_a_stop_in_no_region_does_not_dodge_the_chart(galaxy):
    rows = ["Ana,A-1,,Deep Core,field", "Bex,A-2,,,imperial", "Cor,A-3,,Outer Rim,field"]
    name = galaxy(rows, {"Trunk": ("major", ["Ana", "Bex", "Cor"])})
    assert d6.plot("Ana", "Cor", campaign=name, prefer="fastest").hours == 24 + 60


def test_an_obstacle_is_priced_and_a_way_round_is_offered(cli, galaxy):
    name = galaxy(["Ana,A-1,,,", "Bex,A-4,,,"], {"Trunk": ("common", ["Ana", "Bex"])})
    cli("atlas hazard Trunk --obstacle 7")
    course = d6.plot("Ana", "Bex", campaign=name)
    found = [(each.hours, each.legs[0].difficulty) for each in (course, *course.alternatives)]
    assert found == [(Fraction(396, 10), 22), (90, 15)]


def test_a_world_walled_in_has_no_course(galaxy):
    name = galaxy(["Ana,A-1,,,", "Bex,D-4,,,"])
    with pytest.raises(NoCourse, match="wall"):
        d6.plot("Ana", "Bex", campaign=name, avoid=["A-2", "B-1", "B-2"])


@pytest.mark.parametrize("players", [False, True])
def test_the_fastest_course_is_found_again_when_a_route_is_saved(players):
    navicomp.campaigns.new("Routes", system="d6")
    named = {"campaign": "Routes"}
    trip = {"prefer": "fastest", "players": players, **named}
    assert d6.plot("Hoth", "Naboo", **trip).hours > 5
    for ends in (("Hoth", "Kamino"), ("Kamino", "Naboo")):
        d6.route(*ends, hours=2, **named)
    assert d6.plot("Hoth", "Naboo", **trip).hours == 4
