"""Scouting a route, and routes that improve with use."""

import pytest

from navicomp import d6

SURE = " --rolled 99"


@pytest.fixture
def frontier(cli, galaxy):
    """Four squares of open space from Ana to Bex, and a major route from Ana to Cor."""
    worlds = ["Ana,A-1,,Mid Rim,", "Bex,E-1,,Outer Rim,", "Cor,A-3,,Mid Rim,"]
    galaxy(worlds, {"Trunk": ("major", ["Ana", "Cor"])})
    cli("ship add Thunder --at Ana")


@pytest.mark.parametrize(("squares", "jumps", "rolls"), [(0, 24, 1), (2, 24, 2), (5, 60, 5)])
def test_scouting_takes_micro_jumps_and_a_roll_a_square(squares, jumps, rolls):
    course = d6.plot(squares=squares, scout=True, drive=2, extra_hours=5)
    assert course.hours == jumps * 6
    assert [leg.difficulty for leg in course.legs] == [12] * rolls


def test_the_house_can_change_how_scouting_goes(house):
    rules = house("[scouting]\njumps_per_square = 5\nleast_jumps = 1\nhours_per_jump = 2")
    course = d6.plot(squares=3, scout=True, house=rules)
    assert (course.hours, course.legs[0].working[0].basis) == (30, "house rule")


@pytest.mark.parametrize("trouble", ["", " --rolled 11 --follow-up mishap=5"])
def test_a_scouted_route_is_saved_as_infrequently_travelled(cli, frontier, trouble):
    assert cli("d6 plot Bex")["hours"] == 4 * 30 + 4
    trip = cli(f"d6 jump Bex --scout{SURE}{trouble}{SURE * 3}")
    assert (trip["position"], trip["hours"]) == ("Bex", pytest.approx(48 * 6))
    assert cli("d6 plot Ana")["hours"] == 4 * 18 + 4
    assert "infrequently" in cli.text("d6 gazetteer")


def test_scouting_never_makes_a_route_slower_and_opens_a_blocked_one(cli, frontier):
    assert "stays in use" in cli.text(f"d6 jump Cor --scout{SURE * 2}")
    assert cli("d6 plot Ana")["hours"] == 24
    cli("d6 route Ana --blocked")
    cli(f"d6 jump Ana --scout{SURE * 2}")
    assert cli("d6 plot Cor")["hours"] == 36


def test_every_third_flight_offers_better_traffic_and_changes_nothing(cli, frontier):
    offers = ["--improve" in cli.text(f"d6 jump {to}{SURE}") for to in ["Bex", "Ana"] * 3]
    assert offers == [False, False, True] * 2
    assert cli("d6 plot Bex")["hours"] == 124
    for percent in (100, 50, 25, 10, 0):
        cli("d6 route Bex --improve")
        assert cli("d6 plot Bex")["hours"] == pytest.approx(48 * (1 + percent / 100) + 4)
    assert "can improve" in cli.error("d6 route Bex --improve")


def test_the_gms_own_figure_is_never_offered_an_improvement(cli, frontier):
    cli(f"d6 jump Bex{SURE}")
    cli("d6 route Ana --hours 70")
    assert not any("flown" in cli.text(f"d6 jump {to}{SURE}") for to in ["Ana", "Bex", "Ana"])
