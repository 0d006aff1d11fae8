"""Every figure of the text's tables, the pool that they build, and the working's honesty."""

import subprocess
import sys
from fractions import Fraction

import pytest

from navicomp import ffg
from navicomp.core.errors import BadInput, NavicompError, NoCourse


def leg(*ends, **options):
    (only,) = ffg.plot(*ends, **options).legs
    return only


def dice(**options):
    return str(leg(**{"squares": 1} | options).pool)


def bases(leg, figure):
    return [line.basis for line in leg.working if line.figure == figure]


def basis(leg, words):
    return [line.basis for line in leg.working if words in line.label][-1]


@pytest.mark.parametrize(
    ("distances", "difficulty", "turns", "hours", "jumps"),
    [
        ((0, 1, 2), 1, (3, 2), (24, 16), 1),
        ((3, 4, 5), 2, (6, 4), (168, 112), 3),
        ((6, 7, 8), 3, (12, 8), (336, 224), 6),
        ((9, 10, 1000), 4, (18, 12), (504, 336), 9),
    ],
)
@pytest.mark.parametrize("on_lanes", [False, True])
def test_distance_bands(distances, difficulty, turns, hours, jumps, on_lanes):
    for squares in distances:
        found = leg(squares=squares, on_lanes=on_lanes)
        assert (found.hours, found.turns, found.jumps) == (hours[on_lanes], turns[on_lanes], jumps)
        assert str(found.pool) == "p" * difficulty


@pytest.mark.parametrize(
    ("route", "pool", "per_square", "quarter", "half", "full"),
    [
        ("Corellian Run", "bbp", 18, 45, 90, 180),
        ("Corellian Trade Spine", "bbp", 16, 42, 84, 168),
        ("Hydian Way", "bb", Fraction("13.5"), 70, 140, 280),
        ("Perlemian Trade Route", "bb", Fraction("8.8"), 20, 40, 80),
        ("Rimma Route", "bbp", 14, 36, 72, 144),
    ],
)
def test_major_routes(route, pool, per_square, quarter, half, full):
    for quarters, hours in ((1, quarter), (2, half), (4, full)):
        found = leg(route=route, quarters=quarters)
        assert (found.hours, found.turns, found.jumps) == (hours, quarters, quarters)
        assert str(found.pool) == pool
    by_squares = [leg(route=route, squares=squares).hours for squares in (0, 1, 3, 99)]
    assert by_squares == [per_square, per_square, 3 * per_square, full]
    assert leg(route=route).hours == full


@pytest.mark.parametrize(("squares", "quarters"), [(2, 1), (3, 2), (5, 2), (6, 3), (8, 4), (30, 4)])
def test_each_quarter_begun_is_a_turn_and_a_jump(squares, quarters):
    found = leg(route="Corellian Run", squares=squares)
    assert (found.turns, found.jumps) == (quarters, quarters)


@pytest.mark.parametrize(
    ("options", "pool"),
    [
        ({"stale": 1}, "r"),
        ({"stale": 2}, "rp"),
        ({"stress": True}, "r"),
        ({"damaged_navcomp": True}, "rp"),
        ({"origin_lane": "major"}, "bp"),
        ({"destination_lane": "major"}, "bp"),
        ({"origin_lane": "none"}, "pk"),
        ({"destination_lane": "none"}, "pk"),
        ({"hull": "0/10"}, "p"),
        ({"hull": "4/9"}, "pk"),
        ({"hull": "5/10"}, "pkk"),
        ({"hull": "30 of 10"}, "pkk"),
        ({"intellect": 2, "rank": 3}, "yygp"),
        ({"hull": "5/10", "galaxy_mapper": 1}, "pk"),
        ({"galaxy_mapper": 3}, "p"),
        ({"master_starhopper": True}, "p"),
        ({"master_starhopper": True, "squares": 6, "stress": True}, "rp"),
        ({"difficulty": 5}, "ppppp"),
        ({"difficulty": 0, "upgrade": 3}, "rp"),
        ({"add": "p", "upgrade": 2, "downgrade": 1, "remove": "p"}, "r"),
        ({"stress": True, "downgrade": 9}, "p"),
        ({"intellect": 2, "upgrade_ability": 3, "downgrade_ability": 1}, "yggp"),
        ({"upgrade_ability": 1}, "p"),
    ],
)
def test_modifiers(options, pool):
    assert dice(**options) == pool


@pytest.mark.parametrize("end", ["depart", "arrive"])
def test_jump_and_arrival_points(end):
    points = {"edge": "bbp", "hour": "bp", "ten-minutes": "p", "five-minutes": "pk"}
    points |= {"lunar": "pkk", "orbit": "pkkk", "atmosphere": "rkkk"}
    assert {point: dice(**{end: point}) for point in points} == points


def test_galaxy_mapper_halves_the_calculation_once():
    assert [leg(squares=n, galaxy_mapper=2).turns for n in (1, 3, 9)] == [2, 3, 9]


def test_hyperdrive_class_multiplies_the_hours_only():
    found = leg(route="Corellian Run", squares=5, drive="x1/2")
    assert (found.hours, found.turns, found.jumps) == (45, 2, 2)
    assert leg(squares=1, backup=12, drive_damaged=True).hours == 288


def test_the_ends_take_their_lanes_from_the_atlas(small):
    one_leg = {"campaign": small, "prefer": "fewest-checks"}
    assert str(leg("Wild", "West", **one_leg).pool) == "bpk"
    assert str(leg("Farm", "Mine", **one_leg).pool) == "pp"


def test_points_and_told_lanes_apply_to_the_trips_ends_only(small):
    ffg.ship.add("Ghost", at="Wild", campaign=small)
    options = {"depart": "edge", "arrive": "lunar", "origin_lane": "minor", "campaign": small}
    assert [str(each.pool) for each in ffg.plot("South", **options).legs] == ["bbbp", "bbp", "bbkk"]


def test_a_plot_says_what_the_points_cost(cli):
    told = " ".join(cli.text("ffg plot --squares 1 --depart edge --arrive atmosphere").split())
    assert "1d10 hours in realspace [ruling]" in told
    assert "4 system strain at silhouette 4 (assumed" in told
    assert "Piloting against 3 Difficulty, or a critical hit" in told


def test_a_route_without_difficulty_dice_says_so():
    assert ffg.plot(route="Hydian Way", quarters=1).headline.endswith("with no Difficulty dice")


def test_the_working_marks_rulings_and_estimates(small):
    assert bases(leg("Wild", "West", campaign=small), "Distance") == ["ruling"]
    assert bases(leg("Wild", "Farm", campaign=small, squares=3), "Distance") == ["GM"]
    assert bases(leg("Wild", "Farm", campaign=small, on_lanes=True), "Distance") == ["text", "GM"]
    by_lane = leg("Farm", "Mine", campaign=small, prefer="fewest-checks")
    assert bases(by_lane, "Distance") == ["ruling"]
    assert basis(by_lane, "Mine on a minor lane") == "ruling"
    assert basis(leg(squares=1), "Origin assumed") == "ruling"
    assert bases(leg(squares=1, drive=2), "Time") == ["text", "ruling"]
    assert [bases(leg(route="Hydian Way", squares=n), "Time")[0] for n in (0, 1, 99)] == [
        "ruling",
        "text",
        "ruling",
    ]
    assert bases(leg(route="Hydian Way", squares=3), "Jumps") == ["ruling"]
    assert bases(leg(route="Hydian Way", quarters=3), "Jumps") == ["text"]
    assert basis(leg(squares=1, stress=True), "stress") == "text"
    assert basis(leg(squares=1, damaged_navcomp=True), "navcomp") == "ruling"
    assert [basis(leg(squares=1, hull=h), "Hull") for h in ("6/10", "5/10", "5")] == [
        "text",
        "ruling",
        "estimate",
    ]


def test_the_gm_can_set_any_figure():
    found = leg(squares=9, hours="2d", turns=5, jumps=2, difficulty=1)
    assert (found.hours, found.turns, found.jumps, str(found.pool)) == (48, 5, 2, "p")
    assert {bases(found, name)[0] for name in ("Time", "Calculation", "Jumps", "Dice")} == {"GM"}


def test_house_challenge_icons_add_dice(house):
    found = leg(squares=1, stale=2, house=house('challenge_icons = "add"'))
    assert (str(found.pool), basis(found, "Astrometrics")) == ("rrp", "house rule")


def test_house_straight_line_distance(house):
    assert leg("A-1", "C-3").squares == 2
    found = leg("A-1", "C-3", house=house('diagonal = "straight-line"'), prefer="fewest-checks")
    assert (found.squares, bases(found, "Distance")) == (3, ["house rule"])


def test_only_the_figures_that_the_house_changed_are_marked(house):
    found = leg(squares=1, house=house("bands.same-sector.hours = 30"))
    assert (found.hours, bases(found, "Time"), bases(found, "Jumps")) == (
        30,
        ["house rule"],
        ["text"],
    )
    found = leg(squares=3, house=house("bands.same-quadrant.from_squares = 4"))
    assert (found.hours, bases(found, "Time")) == (24, ["house rule"])
    found = leg(squares=1, stress=True, house=house('modifiers.stress = "-"'))
    assert (str(found.pool), basis(found, "stress")) == ("p", "house rule")


def test_the_house_can_give_a_lane_a_routes_figures(small, house):
    rules = house('routes."Lane 1" = { difficulty = 0, per_square = 5, full = 12, quarter = 3 }')
    found = leg("Farm", "Mine", campaign=small, house=rules)
    assert (found.route, found.hours) == ("Lane 1", 12)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "name two worlds"),
        ({"squares": -1}, "whole number"),
        ({"squares": 1, "rank": 2}, "intellect"),
        ({"quarters": 2}, "goes with `route`"),
        ({"route": "Hydian Way", "quarters": 2, "squares": 2}, "in place of `squares`"),
        ({"route": "Kessel Run"}, "no major route"),
        ({"squares": 1, "hull": "3/0"}, "threshold above 0"),
        ({"squares": 1, "add": "60b"}, "at most 60"),
    ],
)
def test_bad_input_names_its_cause(options, words):
    with pytest.raises(BadInput, match=words):
        ffg.plot(**options)


def test_a_told_route_has_to_join_the_two_worlds(small):
    assert leg("Pole", "Hub", route="Hydian Way", campaign=small).hours == 280
    with pytest.raises(NoCourse, match="does not run from West to Pole;"):
        ffg.plot("West", "Pole", route="Hydian Way", campaign=small)
    with pytest.raises(NavicompError, match="clear of what is avoided"):
        ffg.plot("Hub", "Pole", route="Hydian Way", avoid="South", campaign=small)


def test_a_plain_plot_leaves_numpy_unloaded():
    script = (
        "import sys, navicomp; navicomp.ffg.plot('Hoth', 'Naboo', intellect=3, prefer='safest');"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
