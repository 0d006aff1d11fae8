"""How the courses past a dated hazard are listed."""

import pytest


def ways(cli, line):
    plot = cli(f"plot {line}")
    return {course["way"]: course for course in (plot, *plot["alternatives"])}


def test_a_blockade_at_the_destination_is_missed_or_run_but_never_gone_round(cli):
    cli("campaign new Debts --system ffg --ship Fang --at Ryloth --model YT-1300")
    cli("atlas hazard Naboo --name Cordon --until 6d")
    listed = ways(cli, "Naboo")
    assert "miss Cordon: along lanes" in listed
    running = [way for way, each in listed.items() if each["hazards"][0]["effect"] == "entered"]
    assert len(running) > 1 and all(way.startswith("run Cordon: ") for way in running)


def test_a_way_that_is_clear_in_time_is_not_listed_again_with_a_detour(cli):
    cli("campaign new Debts --system d6 --ship Fang --at Bespin")
    cli("atlas hazard Eriadu --from 2d --until 12d")
    assert len(ways(cli, "Sullust")) == 1 + len(cli("plot Sullust")["alternatives"])


@pytest.fixture
def long_jump(cli):
    """A D6 ship at Kessel. Naboo is six and a half days away."""
    cli("campaign new Debts --system d6 --ship Fang --at Kessel")
    cli("navigator add Rhen --skill 20D")


@pytest.mark.parametrize("rolls", ["", "--checks 3", "--scout"])
def test_a_jump_of_several_rolls_meets_a_hazard_only_when_it_gets_there(cli, long_jump, rolls):
    cli("atlas hazard Naboo --name Cordon --until 4d")
    cli("atlas hazard Kessel --name Riot --from 1d")
    assert cli(f"plot Naboo {rolls}")["hazards"] == []
    trip = cli(f"jump Naboo {rolls} --seed 1")
    assert trip["arrived"] and "runs into" not in str(trip)


def test_a_jump_of_several_rolls_waits_no_longer_than_it_must(cli, long_jump):
    cli("atlas hazard Naboo --name Cordon --until 10d")
    for rolls in (1, 3):
        [waiting] = [c for way, c in ways(cli, f"Naboo --checks {rolls}").items() if "wait" in way]
        assert waiting["hours"] == pytest.approx(240 - 3, abs=0.1)


@pytest.mark.parametrize("dates", ["", "--until 30d"])
def test_an_obstacle_counts_for_the_roll_that_passes_it(cli, long_jump, dates):
    def difficulties():
        return [leg["difficulty"] for leg in cli("plot Naboo --checks 3")["legs"]]

    usual = difficulties()[0]
    cli(f"atlas hazard Kessel --name Debris --obstacle 2 {dates}")
    cli(f"atlas hazard Naboo --name Storm --obstacle 5 {dates}")
    assert difficulties() == [usual + 2, usual, usual + 5]
