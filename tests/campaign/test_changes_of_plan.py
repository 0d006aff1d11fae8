"""Trips that follow one another, are called off, or cannot go on as the GM asks."""

import pytest

PRESENT, FOLLOWING = "Tatooine → Bespin", "Bespin → Naboo"


@pytest.fixture(autouse=True)
def campaign(cli):
    cli("campaign new Test --system d6 --ship Falcon --at Tatooine")


@pytest.fixture
def two_trips(cli):
    cli("jump Bespin --rolled 99 --meanwhile")
    cli("jump Naboo --rolled 99 --meanwhile")
    cli("wait 5h")


def logged(cli, options=""):
    trips = [entry["summary"] for entry in cli(f"log {options}")["entries"] if "trip" in entry]
    return [summary.removeprefix("Falcon, ").partition(".")[0] for summary in trips]


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ("stop", [PRESENT]),
        ("divert Hoth --rolled 99", ["Tatooine → Hoth"]),
        ("ship set --at Hoth", []),
        ("ship remove Falcon", []),
    ],
)
def test_a_trip_that_is_called_off_leaves_the_log_until_that_is_undone(
    cli, two_trips, change, left
):
    cli(change)
    cli("wait 100d")
    assert logged(cli) == logged(cli, "--players") == left
    cli("undo")
    cli("undo")
    assert logged(cli) == [PRESENT, FOLLOWING]


def test_stopping_says_which_trip_is_called_off(cli, two_trips):
    assert cli("stop")["notes"] == ["The trip to Naboo that was to follow this one is called off."]


def test_stopping_does_not_repeat_what_will_now_never_happen(cli):
    cli("atlas hazard Bespin --name Ambush --secret")
    assert "flew through" in " ".join(cli("jump Bespin --rolled 99 --meanwhile")["notes"])
    cli("wait 5h")
    assert cli("stop")["notes"] == []


def test_rolling_the_rest_waits_at_a_check_whose_dice_are_not_known(cli):
    cli("jump Coruscant --via Denon --stepwise")
    for difficulty in (15, 5):
        trip = cli("resume --finish")
        assert trip["headline"] == f"Astrogation against {difficulty}"
        assert "has to be typed" in trip["notes"][0]
        trip = cli("resume 99")
    assert trip["arrived"]


def test_undo_is_advised_only_when_it_would_take_back_the_trip(cli):
    cli("jump Bespin --rolled 99")
    assert "undo" in cli.error("resume --back")
    cli("wait 1h")
    assert "undo" not in cli.error("resume --back")


def test_a_named_ship_with_no_trip_is_named_in_the_refusal(cli):
    cli("ship add Gull")
    cli("jump Bespin --stepwise")
    assert "no trip of Gull is half-finished" in cli.error("stop --ship Gull")


def test_the_gm_is_told_when_a_secret_keeps_a_trip_from_the_players(cli):
    cli("atlas lane Ghostway Tatooine Kamino Kashyyyk --class major --secret")
    notes = cli("jump Kashyyyk --via Ghostway --rolled 99")["notes"]
    assert notes == ["The players do not see this trip until you reveal Ghostway."]
    assert logged(cli, "--players") == []
    assert cli("jump Naboo --rolled 99")["notes"] == []


def test_a_ship_that_is_renamed_keeps_its_trips(cli, two_trips):
    cli("wait next")
    cli("ship set Falcon --rename Osprey")
    cli("ship add Falcon --at Hoth")
    for options, destination in (("", "Naboo"), ("--players", "Bespin")):
        (entry,) = cli(f"trip --ship Osprey {options}")["entries"]
        assert (entry["trip"]["ship"], entry["trip"]["destination"]) == ("Osprey", destination)
        assert cli(f"trip --ship Falcon {options}")["entries"] == []
