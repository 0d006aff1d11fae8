"""A GM's own worlds, lanes and hazards."""

import pytest


@pytest.fixture
def galaxy(cli, tmp_path):
    """West, Middle and East lie along one lane, with North off it."""
    (tmp_path / "worlds.csv").write_text(
        "name,grid,region,starport\nWest,A-2,Core,stellar\nMiddle,B-2,Core,none\n"
        "East,C-2,Core,field\nNorth,B-1,Core,\n"
    )
    (tmp_path / "lanes.csv").write_text(
        "lane,class,world\nHigh Road,major,West\nHigh Road,major,Middle\nHigh Road,major,East\n"
    )
    cli("campaign new C --system d6")
    imported = cli(f"atlas import {tmp_path}/worlds.csv {tmp_path}/lanes.csv --replace")
    assert (imported["worlds"], imported["lanes"], imported["skipped"]) == (4, 1, [])
    return cli


def hours(cli, options=""):
    return cli(f"plot West East {options}")["hours"]


def test_a_world_is_added_moved_renamed_and_removed(galaxy):
    galaxy("atlas add Outpost r16 --alias Home")
    galaxy("atlas move home S-3 --rename Haven --starport limited")
    found = galaxy("atlas find Haven")["matches"][0]
    assert (found["grid"], found["starport"], found["id"]) == ("S-3", "limited", "outpost")
    galaxy("atlas add Outpost A-9")
    assert galaxy("atlas show Haven")["place"]["grid"] == "S-3"
    galaxy("atlas remove Haven")
    assert galaxy("atlas find Haven")["matches"] == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("atlas add west B-5", "already on the chart"),
        ("atlas add R16 B-5", "reads as coordinates"),
        ("atlas add Far A-99", "not a grid square"),
        ("atlas move East --rename West", "already on the chart"),
        ("atlas lane Stub West", "at least two"),
        ("atlas hazard Wset", "Did you mean West?"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(galaxy, line, message):
    assert message in galaxy.error(line)


def test_a_world_with_a_ship_at_it_is_not_removed(galaxy):
    galaxy("ship set --at West")
    assert "move it first" in galaxy.error("atlas remove West")


def test_lanes_are_added_changed_and_removed(galaxy):
    assert hours(galaxy) == 24
    galaxy("atlas lane 'high road' --class infrequent")
    assert hours(galaxy) == 36
    galaxy("atlas lane Bypass West North East --class light")
    assert hours(galaxy) == 30
    galaxy("atlas remove Bypass")
    galaxy("atlas remove Middle")
    assert hours(galaxy) == 36


@pytest.mark.parametrize("target", ["Middle", "'High Road'", "B-2"])
def test_a_hazard_and_avoid_keep_the_course_off_the_lane(galaxy, target):
    assert hours(galaxy, f"--avoid {target}") == 60
    galaxy(f"atlas hazard {target} --name Pirates")
    assert hours(galaxy) == 60
    galaxy("atlas remove Pirates")
    assert hours(galaxy) == 24


def test_an_obstacle_raises_the_difficulty_and_the_way_round_is_offered(galaxy):
    galaxy("atlas hazard Middle --obstacle 7")
    course = galaxy("plot West East --difficulty 10")
    offered = [
        (each["hours"], each["legs"][0]["difficulty"]) for each in (course, *course["alternatives"])
    ]
    assert offered == [(24, 17), (60, 10)]


def test_no_course_says_why(galaxy):
    wall = " ".join(f"--avoid {square}" for square in ("A-1", "B-1", "B-2", "B-3", "A-3"))
    assert "wall West off from East" in galaxy.error(f"plot West East {wall}")
    assert "cannot avoid it" in galaxy.error("plot West East --avoid East")


def test_near_answers_what_is_within_a_time_with_a_starport(galaxy):
    def near(options):
        return [(p["name"], p["hours"]) for p in galaxy(f"atlas near West {options}")["places"]]

    assert near("--within 1d") == [("Middle", 12), ("East", 24)]
    assert near("--within 2d --starport --drive 2") == [("East", 48)]
    assert near("--at-least limited") == []


def test_an_import_is_one_undo(galaxy):
    galaxy("undo")
    assert galaxy("atlas find Tatooine")["matches"][0]["grid"] == "R-16"


def test_a_world_given_a_removed_ones_name_starts_afresh(galaxy):
    galaxy("atlas hazard Middle --name Mines")
    galaxy("atlas remove Middle")
    galaxy("atlas add Middle T-5")
    assert "High Road" not in galaxy.text("atlas show Middle")
    assert galaxy("atlas hazards")["hazards"] == []


def test_a_name_means_one_thing_so_that_hide_hides_that(galaxy):
    galaxy("atlas hazard Middle --name Vault")
    assert "already a hazard" in galaxy.error("atlas add Vault C-3")
    assert "already a lane" in galaxy.error("atlas hazard East --name 'high road'")
    assert "already on the chart" in galaxy.error("atlas lane West West East")


def test_replacing_the_chart_says_which_ship_it_strands(cli, tmp_path):
    (tmp_path / "few.csv").write_text("name,grid\nWest,A-2\n")
    cli("campaign new C --system d6 --ship Ghost --at Tatooine")
    notes = cli(f"atlas import {tmp_path}/few.csv --replace")["notes"]
    assert "Ghost is at Tatooine, which is no longer on the chart." in notes


def test_a_table_of_durations_is_not_offered_as_lanes(galaxy, tmp_path):
    (tmp_path / "times.csv").write_text("Hoth,Endor,4\nHoth,Naboo,9\nHoth,Kessel,30\n")
    assert "lane=" not in galaxy.error(f"atlas import {tmp_path}/times.csv")


def test_a_hazard_follows_its_place_through_a_rename(galaxy):
    galaxy("atlas hazard Middle --name Mines")
    galaxy("atlas move Middle --rename Midway")
    for listing in (galaxy("atlas hazards"), galaxy("atlas map")["chart"]):
        assert [hazard["target_name"] for hazard in listing["hazards"]] == ["Midway"]
