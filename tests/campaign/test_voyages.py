"""A trip on the campaign's clock: edits between steps, stopping, diverting, and several ships."""

import json

import pytest

from navicomp import d6

SURE = "200"


@pytest.fixture(autouse=True)
def campaign(cli):
    cli("campaign new Test --system d6 --ship Falcon --at Tatooine")
    cli("navigator add Han --skill 7D")


def ship(cli, name="Falcon"):
    return next(each for each in cli("status")["ships"] if each["name"] == name)


def clock(cli):
    return cli("status")["clock_hours"]


def at_denon(cli, options=""):
    """Half-way to Coruscant, waiting for the second check."""
    cli(f"jump Coruscant --via Denon --stepwise {options}")
    return cli(f"resume {SURE}")


class TestBetweenSteps:
    def test_the_ship_and_the_clock_are_where_the_trip_has_got_to(self, cli):
        trip = at_denon(cli)
        for status in (cli("status"), cli("status --players")):
            assert (status["position"], status["clock_hours"]) == ("Denon", trip["elapsed_hours"])
            assert status["ships"][0]["destination"] == "Coruscant"
        assert trip["date"] == cli("status")["date"]
        # A minute to calculate, and 54 hours in hyperspace.
        assert ship(cli)["arrives_hours"] == pytest.approx(clock(cli) + 1 / 60 + 54)

    @pytest.mark.parametrize(
        ("edit", "difficulty", "dice"),
        [
            ("ship set --damage heavy", 15, "7D"),
            ("navigator set --skill 3D", 5, "3D"),
            ("atlas hazard Coruscant --obstacle 4 --name Pickets", 9, "7D"),
            ("house set ports.imperial.destination 2", 7, "7D"),
        ],
    )
    def test_an_edit_counts_from_the_next_roll_and_says_so(self, cli, edit, difficulty, dice):
        first = at_denon(cli)["legs"][0]
        cli(edit)
        trip = cli("resume")
        assert (trip["legs"][1]["difficulty"], trip["question"]["dice"]["words"]) == (
            difficulty,
            dice,
        )
        assert trip["legs"][0] == first
        assert any(note.startswith("Changed since the last step") for note in trip["notes"])

    def test_an_edit_replaces_what_the_trip_was_told(self, cli):
        at_denon(cli, "--damage heavy --skill 9D")
        cli("repair all")
        cli("navigator add Chewie --skill 4D")
        cli("navigator use Chewie")
        trip = cli("resume")
        assert (trip["legs"][1]["difficulty"], trip["question"]["dice"]["words"]) == (5, "4D")

    def test_wear_is_kept_beside_an_edit_and_an_override_is_not(self, cli):
        cli("jump Bespin --stepwise --drive 3 --rolled 19 --difficulty 20 --answer no")
        cli("ship set --damage light --backup 12")
        cli("resume 10 1 heavy")
        assert ship(cli)["options"] == {"damage": "heavy", "backup": "12"}

    def test_a_new_hazard_is_flown_round(self, cli):
        at_denon(cli)
        passed = cli("trip")["entries"][0]["trip"]["legs"][1]["path"][1]
        cli(f"atlas hazard {passed} --name Blockade")
        trip = cli(f"resume {SURE}")
        assert trip["arrived"]
        assert passed not in trip["legs"][1]["path"]
        assert any("keep clear of Blockade" in beat["text"] for beat in trip["story"])

    def test_a_dead_drive_holds_the_ship_until_it_is_mended(self, cli):
        at_denon(cli)
        cli("ship set --drive-damaged")
        assert cli("resume")["question"]["name"] == "grounded"
        cli("repair drive")
        assert cli(f"resume {SURE}")["arrived"]

    def test_an_edit_that_would_strand_the_trip_is_refused(self, cli):
        at_denon(cli)
        assert "could not go on" in cli.error("atlas remove Coruscant")
        assert "could not go on" in cli.error("ship set --use-backup")
        cli("atlas remove Hoth")
        assert cli(f"resume {SURE}")["arrived"]

    def test_a_wait_holds_the_ship_where_it_is(self, cli):
        before = at_denon(cli)["clock_hours"]
        cli("wait 5h")
        assert cli(f"resume {SURE}")["clock_hours"] == pytest.approx(before + 5 + 54 + 1 / 60)

    def test_an_option_changes_one_roll_only(self, cli):
        cli("jump Coruscant --via Denon --stepwise")
        asked = cli("resume --difficulty 28 --character-points 1")
        assert asked["question"]["prompt"] == "Astrogation against 28"
        trip = cli(f"resume {SURE} {SURE}")
        assert [leg["difficulty"] for leg in trip["legs"]] == [28, 5]
        assert trip["character_points"] == 1

    def test_an_answer_for_another_question_is_refused(self, cli):
        stale = cli("jump Bespin --stepwise")["step"]
        cli("abandon")
        fresh = cli("jump Hoth --stepwise")["step"]
        for command in (f"resume {SURE}", "stop", "abandon", "divert Naboo"):
            assert "moved on" in cli.error(f"{command} --step {stale}")
        assert cli(f"resume {SURE} --step {fresh}")["position"] == "Hoth"


class TestEndingEarly:
    def test_stop_keeps_the_time_and_jump_heads_on(self, cli):
        hours = at_denon(cli)["elapsed_hours"]
        trip = cli("stop")
        assert (trip["ending"], trip["position"], len(trip["legs"])) == ("stopped", "Denon", 1)
        assert (clock(cli), ship(cli)["bound_for"]) == (hours, "Coruscant")
        assert cli(f"jump --rolled {SURE}")["position"] == "Coruscant"

    def test_divert_plans_afresh_in_the_same_trip(self, cli):
        at_denon(cli)
        assert cli("divert Corellia")["legs"][1]["origin"] == "Denon"
        trip = cli(f"resume {SURE}")
        assert (trip["origin"], trip["position"]) == ("Tatooine", "Corellia")
        assert [entry["kind"] for entry in cli("log")["entries"]].count("jump") == 1

    def test_abandon_takes_back_the_trip_but_not_the_edits(self, cli):
        at_denon(cli, "--mynocks --follow-up 2")
        cli("ship set --drive 2")
        cli("abandon")
        assert (clock(cli), ship(cli)["position"], ship(cli)["options"]) == (
            0,
            "Tatooine",
            {"drive": "2"},
        )
        assert cli("gazetteer")["routes"] == []
        cli("undo")
        assert cli("resume")["position"] == "Denon"

    def test_the_last_answer_can_be_taken_back_after_arrival(self, cli):
        asked = at_denon(cli)
        cli(f"resume {SURE}")
        cli("ship set --backup 10")
        again = cli("resume --back")
        assert (again["question"], again["step"]) == (asked["question"], asked["step"])
        assert (clock(cli), ship(cli)["position"]) == (asked["clock_hours"], "Denon")
        assert ship(cli)["options"] == {"backup": "10"}
        assert not any(entry.get("trip") for entry in cli("log")["entries"])
        cli("resume --back")
        assert "no answer to take back" in cli.error("resume --back")

    def test_one_undo_takes_back_a_trip_played_in_steps(self, cli):
        at_denon(cli)
        cli(f"resume {SURE}")
        cli("undo")
        assert (clock(cli), ship(cli)["position"], cli("status")["under_way"]) == (
            0,
            "Tatooine",
            False,
        )
        assert cli("redo")["position"] == "Coruscant"

    @pytest.mark.parametrize(
        "then", [["resume fly-on"], ["jump"], ["stop", f"jump --rolled {SURE}"]]
    )
    def test_the_rest_of_a_leg_is_flown_after_a_drop_out(self, cli, then):
        whole = cli("plot Denon")["hours"]
        trip = cli(f"jump Denon --rolled {SURE} --drop-out-after 1d")
        (beat,) = (beat for beat in trip["story"] if beat["kind"] == "drop_out")
        assert beat["clock_hours"] == clock(cli) == 3 + 24
        assert beat["place"] == ship(cli)["position"] and beat["place"].startswith("Deep space")
        last = [cli(command) for command in then][-1]
        assert last["position"] == "Denon"
        assert last["hours"] == (whole - 24 if "stop" in then else whole)

    @pytest.mark.parametrize("command", ["plot", "plot Bespin"])
    def test_after_a_cut_out_the_same_destination_is_the_rest_of_the_jump(self, cli, command):
        whole = cli("plot Bespin")["hours"]
        cli("jump Bespin --difficulty 20 --rolled 19 --follow-up mishap=5 --follow-up point=25")
        assert cli(command)["hours"] == whole * 3 / 4

    def test_coming_out_in_the_square_that_it_was_bound_for_leaves_the_rest_to_fly(self, cli):
        cli("jump R-13 --difficulty 20 --rolled 19 --follow-up mishap=5 --follow-up point=95")
        assert cli(f"jump --rolled {SURE}")["arrived"]

    def test_going_off_course_is_never_a_shortcut(self, cli):
        whole = cli("plot Coruscant")["hours"]
        cli("jump Coruscant --difficulty 20 --rolled 19 --follow-up mishap=7 --follow-up point=10")
        assert cli("plot")["hours"] >= whole * 0.9

    def test_a_short_leg_says_where_and_what_and_draws_only_what_was_flown(self, cli):
        cli("jump Denon --difficulty 20 --stepwise")
        trip = cli("resume 19 no 5 50")
        assert "hyperdrive cuts out" in trip["question"]["prompt"]
        assert trip["position"] in trip["question"]["prompt"]
        leg = cli("trip")["entries"][0]["trip"]["legs"][0]
        assert leg["flown"][-1] == ship(cli)["position_id"] != leg["path"][-1]


class TestSideBySide:
    @pytest.fixture(autouse=True)
    def second_ship(self, cli, campaign):
        cli("ship add Shuttle --at Tatooine")

    def test_two_trips_begun_at_one_moment_do_not_queue(self, cli):
        cli("jump Coruscant --stepwise")
        cli("jump Bespin --stepwise --ship Shuttle")
        long, short = cli(f"resume {SURE}"), cli(f"resume {SURE} --ship Shuttle")
        assert cli("log")["entries"][-1]["clock_hours"] == short["elapsed_hours"]
        assert clock(cli) == long["elapsed_hours"] > short["elapsed_hours"]

    def test_a_ship_flown_meanwhile_arrives_when_the_clock_gets_there(self, cli):
        due = cli(f"jump Denon --ship Shuttle --meanwhile --rolled {SURE}")["elapsed_hours"]
        shuttle = ship(cli, "Shuttle")
        assert (clock(cli), shuttle["position"]) == (0, "Tatooine")
        assert (shuttle["destination"], shuttle["arrives_hours"]) == ("Denon", due)
        (entry,) = cli("timeline")["entries"]
        assert (entry["kind"], entry["clock_hours"]) == ("arrival", due)
        cli("wait 2d")
        assert ship(cli, "Shuttle")["position"].startswith("Deep space")
        assert "Shuttle arrived at Denon" in cli("wait next")["notes"][0]
        assert (clock(cli), ship(cli, "Shuttle")["position"]) == (due, "Denon")
        assert "nothing is ahead" in cli.error("wait next")

    def test_wear_comes_at_its_own_time(self, cli):
        cut_out = "--difficulty 20 --rolled 19 --follow-up mishap=2 --follow-up point=50"
        cli(f"jump Denon --ship Shuttle --meanwhile {cut_out}")
        cli("wait 1d")
        assert not ship(cli, "Shuttle")["options"].get("drive_damaged")
        assert "drive_damaged" not in json.dumps(cli("ship list --players"))
        assert "Shuttle stopped at" in cli("wait next")["notes"][0]
        assert ship(cli, "Shuttle")["options"]["drive_damaged"]

    def test_another_ships_trip_announces_it_and_taking_that_back_unlands_it(self, cli):
        cli(f"jump Bespin --ship Shuttle --meanwhile --rolled {SURE}")
        assert "Shuttle arrived at Bespin" in " ".join(at_denon(cli)["notes"])
        cli("abandon")
        assert (clock(cli), ship(cli, "Shuttle")["in_flight"]) == (0, True)
        cli("wait next")
        assert ship(cli, "Shuttle")["position"] == "Bespin"

    def test_abandoning_leaves_the_clock_where_another_ship_has_got_to(self, cli):
        cli("jump Bespin --stepwise --ship Shuttle")
        at_denon(cli)
        reached = cli(f"resume {SURE} --ship Shuttle")["clock_hours"]
        cli("abandon")
        assert (clock(cli), ship(cli, "Shuttle")["position"]) == (reached, "Bespin")

    @pytest.mark.parametrize("order", [("Falcon", "Shuttle"), ("Shuttle", "Falcon")])
    def test_abandoning_both_trips_takes_all_the_time_back(self, cli, order):
        cli("jump Coruscant --via Denon --stepwise --ship Shuttle")
        at_denon(cli)
        cli(f"resume {SURE} --ship Shuttle")
        for name in order:
            cli(f"abandon --ship {name}")
        assert clock(cli) == 0

    def test_a_ship_in_flight_can_be_stopped_or_diverted(self, cli):
        whole = cli(f"jump Denon --ship Shuttle --meanwhile --rolled {SURE}")["hours"]
        cli("wait 27h")
        trip = cli("stop --ship Shuttle")
        assert (trip["ending"], trip["hours"], cli("timeline")["entries"]) == ("stopped", 24, [])
        assert cli("plot --ship Shuttle")["hours"] == whole - 24
        assert [e["trip"]["ending"] for e in cli("log")["entries"] if e.get("trip")] == ["stopped"]
        cli("undo")
        assert cli(f"divert Naboo --ship Shuttle --rolled {SURE}")["in_flight"]
        cli("wait next")
        assert ship(cli, "Shuttle")["position"] == "Naboo"

    @pytest.mark.parametrize("whose", ["--npc", "--secret"])
    def test_a_hidden_ships_trips_follow_each_other_and_leave_the_clock(self, cli, whose):
        cli(f"ship add Hunter --at Bespin {whose}")
        out = cli(f"jump Tatooine --ship Hunter --rolled {SURE}")
        back = cli(f"jump Bespin --ship Hunter --rolled {SURE}")
        assert back["origin"] == "Tatooine"
        times = [entry["clock_hours"] for entry in cli("timeline")["entries"]]
        assert times == pytest.approx(
            [out["elapsed_hours"], out["elapsed_hours"] + back["elapsed_hours"]]
        )
        assert (clock(cli), cli("timeline --players")["entries"]) == (0, [])


class TestThePlotIsWhatIsFlown:
    def test_out_and_back_to_a_new_system(self, cli):
        trip = "Tatooine --via Dagobah --skill 30D"
        plotted = cli(f"plot {trip} --deadline 60h")
        flown = cli(f"jump {trip} --rolled {SURE} --rolled {SURE}")
        assert flown["legs"] == plotted["legs"]
        assert flown["elapsed_hours"] == plotted["forecast"]["median_hours"] == 59.5
        assert plotted["deadline"]["chance"] > 0.99


class TestWithNoCampaign:
    def test_the_next_trip_starts_from_what_the_last_one_left(self):
        cut_out = {"difficulty": 20, "rolled": 19, "follow_up": ["mishap=2", "point=25"]}
        trip = d6.jump("Tatooine", "Bespin", skill="5D", backup=10, **cut_out)
        course = d6.plot(**trip.next_trip)
        assert (course.origin, course.destination) == (trip.position, "Bespin")
        assert course.hours == 16 * 3 / 4 * 10
        assert trip.next_trip["drive_damaged"]

    def test_the_terminal_prints_that_command(self, cli):
        cut_out = "--difficulty 20 --rolled 19 --follow-up mishap=2 --follow-up point=25"
        text = " ".join(cli.text(f"d6 jump Tatooine Bespin {cut_out} --no-campaign").split())
        command = text.partition("To go on: `navicomp ")[2].removesuffix("`")
        assert "hyperdrive is out" in cli.error(f"{command} --no-campaign")

    def test_the_answers_can_stop_divert_and_change_one_roll(self):
        trip = {"origin": "Tatooine", "destination": "Coruscant", "via": "Denon", "stepwise": True}
        assert d6.jump(**trip, answer=[SURE, "stop"]).position == "Denon"
        diverted = d6.jump(**trip, answer=[SURE, "divert Corellia", "difficulty=28", SURE])
        assert (diverted.position, diverted.legs[1].difficulty) == ("Corellia", 28)
