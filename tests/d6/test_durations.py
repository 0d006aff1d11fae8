"""Standard durations: the GM's, the Gazetteer's and estimates."""

from fractions import Fraction
from itertools import combinations, product

import pytest

from navicomp import d6

REGIONS = ["Deep Core", "Core", "Colonies", "Inner Rim", "Expansion Region", "Mid Rim", "Outer Rim"]
CHART = [
    [0, 8, 16, 24, 34, 48, 60],
    [8, 0, 4, 6, 10, 16, 24],
    [16, 4, 0, 4, 6, 10, 16],
    [24, 6, 4, 0, 4, 6, 10],
    [34, 10, 6, 4, 0, 4, 6],
    [48, 16, 10, 6, 4, 0, 4],
    [60, 24, 16, 10, 6, 4, 0],
]
# Each world's hours to those after it.
GAZETTEER = {
    "Alderaan": [8, 60, 6, 16, 30, 13, 18, 180, 316, 213, 7],
    "Bespin": [68, 6, 158, 27, 22, 32, 75, 444, 268, 16],
    "Celanon": [8, 13, 389, 46, 65, 201, 14, 15, 102],
    "Corellia": [4, 31, 12, 17, 254, 15, 19, 4],
    "Coruscant": [302, 19, 156, 387, 302, 194, 542],
    "Dagobah": [32, 97, 656, 759, 78, 28],
    "Dantooine": [21, 86, 19, 126, 20],
    "Endor": [341, 434, 19, 24],
    "Gamorr": [556, 74, 40],
    "Lianna": [84, 51],
    "Sullust": [38],
    "Tatooine": [],
}


def time_lines(course):
    return [line for line in course.legs[0].working if line.figure == "Time"]


@pytest.fixture
def line_of_worlds(galaxy):
    worlds = ["Ana,A-1,,Core,", "Bex,A-1,,Core,", "Cor,A-1,,Core,", "Dov,D-3,,Core,"]
    worlds += ["Eri,F-3,,Mid Rim,", "Fen,F-3,,Mid Rim,", "Gaz,G-4,,Hutt Space,", "Hul,H-4,,,"]
    lanes = {
        "Spur": ("light", ["Ana", "Bex"]),
        "Trunk": ("major", ["Bex", "Cor", "Dov"]),
        "Byway": ("common", ["Dov", "Eri"]),
    }
    return galaxy(worlds, lanes)


@pytest.mark.parametrize(
    ("traffic", "hours"),
    {"major": 20, "common": 22, "light": 25, "infrequent": 30, "disused": 40, "never": 50}.items(),
)
def test_traffic_then_drive_then_trades(traffic, hours):
    assert d6.plot(hours=20, traffic=traffic, drive=3, extra_hours=2).hours == hours * 3 + 2


def test_the_backup_drive():
    assert d6.plot(hours=16, drive=2, backup="x10").hours == 32
    assert d6.plot(hours=16, drive=2, backup="x10", use_backup=True).hours == 160
    assert d6.plot(hours=16, drive=2, backup="x15", drive_damaged=True).hours == 240


def test_the_regional_chart(house):
    second = house('regional_figure = "second-off-routes"')
    for (row, a), (column, b) in product(enumerate(REGIONS), repeat=2):
        trip, chart = {"hours": 10, "from_region": a, "to_region": b}, CHART[row][column]
        assert d6.plot(**trip, drive=2).hours == (10 + chart) * 2
        assert d6.plot(**trip, traffic="major", house=second).hours == 10 + chart
        assert d6.plot(**trip, traffic="disused", house=second).hours == 20 + chart * 2


def test_the_gazetteer_both_ways():
    figures = [hours for row in GAZETTEER.values() for hours in row]
    for (a, b), hours in zip(combinations(GAZETTEER, 2), figures, strict=True):
        assert d6.plot(a, b).hours == d6.plot(b, a).hours == hours


def test_the_gazetteer_already_includes_traffic():
    leg = d6.plot("Tatooine", "Bespin", traffic="common").legs[0]
    assert (leg.hours, leg.estimated, leg.calculation_hours * 60) == (16, False, 1)
    assert "already includes" in leg.notes[0]


def test_a_neighbour_borrows_the_gazetteer_as_an_estimate():
    course = d6.plot("Hoth", "Tatooine")
    assert course.hours == 16 + d6.plot("Hoth", "Bespin").hours
    assert course.legs[0].estimated


def test_a_figure_is_borrowed_only_where_it_is_shorter_than_the_estimate(house):
    own = d6.plot("Coruscant", "Geonosis", house=house("gazetteer = false")).hours
    assert d6.plot("Coruscant", "Geonosis").hours == own < 542


@pytest.mark.parametrize("rule", ["hours_per_square = 6", "traffic.light = 0\ntraffic.never = 0"])
def test_a_house_rule_that_changes_a_borrowed_time_is_tagged(house, rule):
    usual, changed = (d6.plot("Hoth", "Tatooine", house=house(each)) for each in ("", rule))
    assert changed.hours < usual.hours
    assert [line.basis for line in time_lines(changed)] == ["text", "house rule"]


def test_the_fastest_course_chains_gazetteer_figures_unless_the_house_says_not(house):
    course = d6.plot("Coruscant", "Tatooine")
    assert (course.hours, course.alternatives[0].hours) == (542, 8)
    assert course.alternatives[0].way == "via Corellia"
    never = house("chain_gazetteer = false")
    fastest = d6.plot("Coruscant", "Tatooine", prefer="fastest", house=never)
    assert all(leg.estimated and "Gazetteer" not in leg.way for leg in fastest.legs)


def test_the_house_can_drop_or_extend_the_gazetteer(house):
    course = d6.plot("Tatooine", "Bespin", house=house("gazetteer = false"))
    assert course.legs[0].estimated
    assert time_lines(course)[-1].basis == "house rule"
    rules = house('[durations]\n"Tatooine / Bespin" = 9\n"Hoth / Naboo" = 3\n"Hoth / Nabu" = 1')
    assert d6.plot("Bespin", "Tatooine", house=rules).hours == 9
    assert d6.plot("Hoth", "Tatooine", house=rules).hours == 9 + d6.plot("Hoth", "Bespin").hours
    course = d6.plot("Naboo", "Hoth", house=rules)
    assert (course.hours, time_lines(course)[0].basis) == (3, "house rule")
    assert "Hoth / Nabu" in course.notes[0]


@pytest.mark.parametrize(
    ("a", "b", "hours"),
    [
        ("Bex", "Dov", 3 * 12),
        ("Ana", "Dov", 3 * 12),
        ("Bex", "Cor", 6),
        ("Ana", "Bex", 7.5),
        ("Ana", "Cor", 7.5),
        ("Dov", "Eri", Fraction(264, 10) + 16),
        ("Dov", "Fen", Fraction(264, 10) + 15 + 16),
        ("Eri", "Fen", 15),
        ("Fen", "Gaz", 30 + 4),
        ("Gaz", "Hul", 30),
    ],
)
def test_estimates(line_of_worlds, a, b, hours):
    for ends in ((a, b), (b, a)):
        course = d6.plot(*ends, campaign=line_of_worlds)
        assert course.hours == hours
        assert course.legs[0].estimated
        assert {line.basis for line in time_lines(course)} <= {"estimate", "ruling"}
        assert "rule of thumb" in course.legs[0].notes[0]


def test_an_estimates_words(cli, line_of_worlds):
    assert "Trunk, half a square" in cli.text("d6 plot Bex Cor")
    assert "Half a square" in cli.text("d6 plot --squares 0")
    assert "Hutt Space (as Outer Rim)" in cli.text("d6 plot Fen Gaz")
    assert "a region is unknown" in cli.text("d6 plot Gaz Hul")


def test_house_figures_in_an_estimate_say_so(line_of_worlds, house):
    rules = house('hours_per_square = 10\nother_regions = "Core"')
    course = d6.plot("Fen", "Gaz", campaign=line_of_worlds, house=rules)
    assert course.hours == 25 + 16
    assert [line.basis for line in time_lines(course)] == ["house rule"] * 2


def test_the_gm_can_correct_a_named_trip(line_of_worlds):
    def hours(**options):
        return d6.plot("Bex", "Dov", campaign=line_of_worlds, **options).hours

    assert hours(hours=5) == 5
    assert hours(squares=1) == 12
    assert hours(traffic="disused") == 72
    assert hours(to_region="Outer Rim") == 36 + 24
    assert hours(hours=5, from_region="Deep Core") == 5 + 8


def test_an_imported_region_that_the_chart_lacks_is_outer_rim(galaxy):
    name = galaxy(["Ana,A-1,,Core,", "Bex,B-1,,Tingel Arm,"])
    assert d6.plot("Ana", "Bex", campaign=name).hours == 30 + 24
    assert d6.atlas.near("Bex", campaign=name).places[0].hours == 30 + 24


@pytest.mark.parametrize(
    ("to", "thumb"),
    [
        ("Bex", "within a sector"),
        ("Cor", "within a region"),
        ("Dov", "nearby region"),
        ("Eri", "across the galaxy"),
    ],
)
def test_the_rules_of_thumb(galaxy, to, thumb):
    worlds = ["Ana,A-1,Ay,Core,", "Bex,B-1,Ay,Core,", "Cor,C-1,,Core,", "Dov,D-1,,Colonies,"]
    name = galaxy([*worlds, "Eri,P-1,,Outer Rim,"])
    assert thumb in d6.plot("Ana", to, campaign=name).legs[0].notes[0]
