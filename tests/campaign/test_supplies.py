"""Consumables and fuel: how they fall, what a plot says of them, and filling up."""

import random
import shlex

import pytest
from pytest import approx


def left(cli, name=None, more=""):
    ships = cli(f"status {more}")["ships"]
    return next(ship for ship in ships if name in (None, ship["name"]))["supplies_hours"]


def dry_times(cli, more=""):
    entries = cli(f"timeline {more}")["entries"]
    return [entry["clock_hours"] for entry in entries if entry["kind"] == "supplies"]


@pytest.fixture
def ghost(cli):
    """A D6 ship at Tatooine with 240 hours of consumables."""
    cli("campaign new Rebels --system d6 --ship Ghost --at Tatooine")
    cli("ship set --consumables 10d")
    cli("navigator add Hera --skill 8D")


TRIP = "jump Bespin --hours 100 --rolled 60"


def test_a_ship_with_no_figure_shows_nothing(cli):
    cli("campaign new Rebels --system d6 --ship Ghost --at Tatooine")
    assert "supplies" not in cli("plot Bespin")
    assert "supplies" not in cli(TRIP)
    assert left(cli) is None
    assert "onsumables" not in cli.text("status") + cli.text("plot Hoth")
    assert "no figure for its consumables" in cli.error("resupply")


def test_they_fall_in_flight_and_not_in_port(cli, ghost):
    assert cli("plot Bespin --hours 100")["supplies"]["left_hours"] == 140
    assert cli(TRIP)["supplies"]["left_hours"] == 140
    cli("wait 30d")
    assert left(cli) == 140
    assert cli("resupply")["supplies"]["left_hours"] == 240
    cli("undo")
    assert left(cli) == 140
    cli("undo")
    cli("undo")
    assert left(cli) == 240


def test_a_dry_run_uses_none(cli, ghost):
    assert cli(f"{TRIP} --dry-run")["supplies"]["left_hours"] == 140
    assert left(cli) == 240


def test_they_fall_where_there_is_no_port_and_running_out_is_announced(cli, ghost):
    cli("wait 2d")
    cli("ship set --at K-12")
    assert dry_times(cli) == [288]
    cli("wait 1d")
    assert left(cli) == 216
    assert "Ghost ran out of consumables" in " ".join(cli("wait next")["notes"])
    cli("wait 5d")
    assert (left(cli), dry_times(cli)) == (0, [])
    assert cli("plot Bespin")["headline"].startswith("The ship has no consumables left")
    assert "no port here" in cli("resupply --consumables 3d")["notes"][0]
    cli("wait 1d")
    cli("ship set --at Bespin")
    cli("wait 1d")
    assert left(cli) == 48


def test_running_out_in_flight_is_told_once_and_stops_nothing(cli, ghost):
    dry = cli("plot Bespin --hours 300")["supplies"]["runs_dry"]
    assert (dry["name"], dry["after_hours"]) == ("consumables", 240)
    trip = cli("jump Bespin --hours 300 --rolled 60")
    assert trip["arrived"]
    assert sum("ran out of consumables" in note for note in trip["notes"]) == 1
    assert left(cli) == 0


def test_ships_in_flight_use_them_as_the_clock_runs(cli, ghost):
    cli(f"{TRIP} --meanwhile")
    assert (left(cli), dry_times(cli)) == (240, [])
    assert cli("plot Hoth --hours 40")["supplies"]["left_hours"] == 100
    cli("jump Tatooine --hours 200 --rolled 60 --meanwhile")
    assert dry_times(cli) == [approx(240, abs=7)]
    cli("wait 50h")
    assert left(cli) == left(cli, more="--players") == approx(190, abs=4)
    cli("resupply")
    cli("wait 30d")
    assert left(cli) == 0


def test_a_ship_that_will_fill_up_on_the_way_is_not_said_to_run_dry(cli, ghost):
    cli("ship set --consumables 6h")
    trip = cli("jump Coruscant --via Corellia --resupply --rolled 60 --rolled 60 --meanwhile")
    assert dry_times(cli) == dry_times(cli, "--players") == []
    cli(f"wait {trip['clock_hours'] - 1}")
    assert 0 < left(cli) == left(cli, more="--players") < 6


def test_a_figure_given_in_flight_counts_from_then(cli, ghost):
    cli("ship set --forget consumables")
    arrives = cli(f"{TRIP} --meanwhile")["clock_hours"]
    cli("wait 50h")
    cli("ship set --consumables 100h")
    cli("wait 30d")
    assert left(cli) == approx(150 - arrives)


def test_stopping_a_ship_in_flight_keeps_what_it_had(cli, ghost):
    cli(f"{TRIP} --meanwhile")
    cli("wait 50h")
    had = left(cli)
    cli("stop")
    assert left(cli) == had < 240


def test_a_second_ship_and_a_secret_one(cli, ghost):
    cli("ship add Phantom --at K-12 --consumables 50h")
    cli("ship add Hunter --at K-12 --consumables 20h --npc")
    assert (dry_times(cli), dry_times(cli, "--players")) == ([20, 50], [50])
    assert "Phantom ran out" in " ".join(cli(TRIP)["notes"])
    cli("resupply Hunter")
    assert [left(cli, name) for name in ("Ghost", "Phantom", "Hunter")] == [140, 0, 20]
    assert "Hunter" not in cli.text("campaign export --players")


def test_taking_steps_back_gives_them_back(cli, ghost):
    cli(f"{TRIP} --drop-out-after 40h")
    assert left(cli) == 200
    cli("resume fly-on")
    assert left(cli) == 140
    cli("resume --back")
    assert left(cli) == 200
    cli("abandon")
    assert left(cli) == 240


def test_the_gms_own_count_survives_abandoning_the_trip(cli, ghost):
    cli(f"{TRIP} --drop-out-after 40h")
    cli("resupply --consumables 150h")
    cli("abandon")
    assert left(cli) == 150
    cli(TRIP)
    assert left(cli) == 50


def test_they_survive_export_and_import(cli, ghost, tmp_path):
    cli(f"{TRIP} --meanwhile")
    cli("wait 50h")
    had, file = left(cli), tmp_path / "rebels.json"
    cli.text(f"campaign export {file}")
    cli(f"campaign import {file} --name Copy")
    assert left(cli) == had
    cli("wait next")
    assert left(cli) == 140


def test_with_no_campaign_the_next_trip_starts_with_what_is_left(cli):
    trip = cli("d6 jump Tatooine Bespin --hours 100 --rolled 60 --consumables 10d")
    assert trip["next_trip"]["consumables"] == "140"


def test_hard_burn_costs_what_its_advice_says(cli):
    cli("campaign new Verse --system serenity --model Firefly --at Ariel")
    cli("ship set --consumables 1000h")
    trip = "Persephone --rlm 6 --difficulty 0"
    cruise = cli(f"plot {trip} --advice")
    assert (cruise["hours"], cruise["supplies"]["left_hours"]) == (183, 417)
    advice = next(each for each in cruise["advice"] if each["options"] == {"hard_burn": True})
    assert advice["cost"] == "2 days 13 hours more fuel"
    assert cli(f"plot {trip} --hard-burn")["supplies"]["left_hours"] == 417 - 61
    cli(f"jump {trip} --hard-burn")
    each = cli("status")["ships"][0]["supplies"]["each"]
    assert {one["name"]: one["left_hours"] for one in each} == {"fuel": 356, "consumables": 878}
    cli("house set figures.hard_burn_fuel 3")
    cli("resupply")
    assert cli("plot Ariel --rlm 6 --hard-burn")["supplies"]["left_hours"] == 234


def test_a_spelljammer_uses_them_away_from_anchor_points(cli):
    cli("campaign new Deep --system spelljammer --ship Squid")
    cli("atlas add Rock 0 0 0 --anchor")
    cli("atlas add Far 1000 0 0 --anchor")
    cli("navigator add Mage --rank 15 --bonus 100")
    cli("ship set --at Rock --astral-speed 100 --consumables 20h")
    assert cli("plot Far")["supplies"]["left_hours"] == 10
    cli("jump Far --seed 1")
    cli("wait 3d")
    assert left(cli) == 10


@pytest.mark.parametrize(
    ("game", "ends", "ship", "dice"),
    [
        ("ffg", ("Tatooine", "Coruscant"), "--consumables 80h", "--rolled s " * 9),
        ("d6", ("Tatooine", "Coruscant"), "--consumables 100h", "--rolled 90 " * 9),
        ("serenity", ("Ariel", "Haven"), "--fuel 600h", "--rolled 90 " * 9),
    ],
)
def test_the_course_through_ports_can_be_plotted_and_flown(cli, game, ends, ship, dice):
    cli(f"campaign new Arc --system {game} --ship Ours --at {ends[0]}")
    cli(f"ship set {ship}")
    trip = ends[1] + (" --rlm 7.5" if game == "serenity" else "")
    supplies = cli(f"plot {trip}")["supplies"]
    assert supplies["runs_dry"]["date"]
    offer = supplies["through_port"]
    options = offer["options"]
    trip += "".join(f" --via {shlex.quote(stop)}" for stop in options["via"])
    trip += f" --resupply --course {options['course'] or 1}"
    course = cli(f"plot {trip}")
    assert "runs_dry" not in course["supplies"]
    assert (course["hours"], course["supplies"]["left_hours"]) == (
        offer["hours"],
        offer["left_hours"],
    )
    flown = cli(f"jump {trip} {dice} --seed 1")
    told = [beat["text"] for beat in flown["story"] if beat["text"].startswith("Resupplied")]
    assert told == [f"Resupplied at {port}" for port in offer["ports"]]
    assert not any("ran out" in note for note in flown["notes"])
    assert left(cli) == approx(offer["left_hours"], abs=2)


def test_a_trip_of_many_stops_is_given_its_ports_too(cli):
    ship = "serenity plot Ariel Haven --fuel 500h --rlm 7.5"
    stops = ["Osiris", "Ariel"] * 4
    offer = cli(ship + "".join(f" --via {stop}" for stop in stops))["supplies"]["through_port"]
    via, course = offer["options"]["via"], offer["options"]["course"] or 1
    assert len(via) > len(stops)
    trip = "".join(f" --via {shlex.quote(stop)}" for stop in via)
    assert "runs_dry" not in cli(f"{ship}{trip} --resupply --course {course}")["supplies"]


def test_a_plot_says_when_no_port_is_in_range(cli):
    course = cli("ffg plot Tatooine Coruscant --consumables 1h")
    assert "through_port" not in course["supplies"]
    assert any("No course was found" in note for note in course["notes"])


@pytest.mark.parametrize("seed", range(4))
def test_how_the_clock_is_moved_does_not_change_what_is_used(cli, seed):
    ends = []
    for number, how in enumerate(("", "--meanwhile")):
        cli(f"campaign new Arc{number} --system d6 --ship Ours --at Tatooine")
        cli("ship set --consumables 3y")
        cli(f"jump Coruscant --via Corellia --skill 5D --retry --seed {seed} {how}")
        rng = random.Random(seed)
        for _ in range(4 if how else 0):
            cli(f"wait {rng.randint(1, 9)}h")
        cli(f"wait {5000 - cli('status')['clock_hours']}")
        ends.append(left(cli))
    assert ends[0] == approx(ends[1])
    assert ends[0] < 3 * 368 * 24


def test_a_trip_under_way_warns_for_as_long_as_its_course_would_run_dry(cli, ghost):
    warning = "On this course, the ship will run out of consumables."
    assert warning not in cli("jump Bespin --hours 100 --stepwise")["notes"]
    assert warning not in cli("resume --drop-out-after 50h 60")["notes"]
    cli("wait 140h")
    assert warning not in cli("resume")["notes"]
    cli("wait 1h")
    assert warning in cli("resume")["notes"]
    cli("resupply")
    assert warning not in cli("resume")["notes"]
    assert warning in cli("divert Naboo --hours 241")["notes"]


def test_a_trip_that_fills_up_on_the_way_has_no_such_warning(cli):
    cli("campaign new C --system ffg --ship Gull --at Tatooine")
    cli("ship set --consumables 3d")
    trip = "jump Coruscant --drive 2 --via Denon --stepwise --dry-run"
    hours = [leg["hours"] for leg in cli("plot Coruscant --drive 2 --via Denon")["legs"]]
    assert max(hours) <= 3 * 24 < sum(hours)
    assert "will run out" in " ".join(cli(trip)["notes"])
    assert "will run out" not in " ".join(cli(f"{trip} --resupply")["notes"])


def test_a_ship_that_stopped_just_short_of_a_port_is_sent_there_to_fill_up(cli):
    cli("campaign new C --system ffg --ship Gull --at Sanrafsix")
    cli("ship set --consumables 6d --drive 2")
    cli("jump Eriadu --rolled '1 success' --drop-out-after 31h")
    cli("stop")
    cli("resupply --consumables 2h")
    offer = cli("plot Sullust")["supplies"]["through_port"]
    assert offer["ports"] == ["Eriadu"]
    taken = cli(f"plot Sullust --via Eriadu --course {offer['options']['course']} --resupply")
    assert (taken["legs"][0]["hours"], taken["hours"]) == (1, offer["hours"])
    assert not taken["supplies"].get("runs_dry")
