"""An FFG trip on the campaign's clock: drop-outs, edits between steps, stops and diversions."""

import pytest

# West to Far is 11 squares of the Corellian Run, from end to end: 180 hours in 4 jumps.
RUN = "jump West Far --route 'Corellian Run'"
# Four turns to calculate, and ten minutes out to the jump point.
SETTING_OUT = 14 / 60


@pytest.fixture(autouse=True)
def ghost(small, cli):
    cli("ship add Ghost --at West --hull 0/20")


def kept(cli, kind="ship"):
    return cli(f"{kind} list")["members"][0]["options"]


def beats(trip, kind):
    return [beat for beat in trip["story"] if beat["kind"] == kind]


def pools(result):
    return [leg["dice"]["discord"] for leg in result["legs"]]


def test_each_drop_out_has_a_date_and_a_place_in_order(cli):
    trip = cli(f"{RUN} --rolled s" + " --follow-up drop-out=30" * 3)
    drop_outs = beats(trip, "drop_out")
    assert [beat["text"] for beat in drop_outs] == [
        "Drop-out 1 of 3, at Deep space, F-2 (nearest world: Hub)",
        "Drop-out 2 of 3, at Deep space, I-2 (nearest world: Hub)",
        "Drop-out 3 of 3, at Deep space, K-2 (nearest world: East)",
    ]
    times = [beat["clock_hours"] - SETTING_OUT for beat in drop_outs]
    assert times == pytest.approx([45, 90.5, 136], abs=1e-3)
    assert drop_outs[0]["date"] == "0 ABY, day 2, 21:14"
    assert (trip["hours"], trip["position"]) == (180, "Far")


def test_between_steps_the_ship_and_the_clock_are_at_the_drop_out(cli):
    trip = cli(f"{RUN} --stepwise --answer s")
    assert trip["question"]["name"] == "drop-out"
    status = cli("status")
    assert (status["position"], status["date"]) == ("Deep space, F-2", "0 ABY, day 2, 21:14")


def test_a_stop_at_a_drop_out_leaves_the_unflown_share_to_fly(cli):
    cli(f"{RUN} --stepwise --answer 's 2t' --answer rough")
    trip = cli("stop")
    assert (trip["ending"], trip["position"], trip["hours"]) == ("stopped", "Deep space, F-2", 45)
    assert kept(cli)["crew_strain"] == 2
    assert cli("plot")["hours"] == cli("plot Far")["hours"] == 135
    assert cli("jump --rolled f")["ending"] == "stopped"
    trip = cli("jump --rolled s --exchange")
    assert (trip["position"], trip["hours"]) == ("Far", 135)
    travels = [line.rpartition(": ")[2] for line in cli("trail")["ports"][0]["travels"]]
    assert travels == ["West → Deep space, F-2", "Deep space, F-2 → Far"]


def test_the_rest_of_a_leg_is_followed_by_the_legs_after_it(cli):
    planned = cli("plot South")["legs"]
    cli("jump South --stepwise --answer s")
    flown = cli("stop")["hours"]
    trip = cli("jump --rolled s --rolled s")
    assert [leg["destination"] for leg in trip["legs"]] == ["Hub", "South"]
    assert flown + trip["hours"] == sum(leg["hours"] for leg in planned)


def test_a_trip_of_bare_figures_can_be_stopped_and_finished(cli):
    cli("jump --squares 6 --drive 2 --stepwise --answer s --answer 20")
    assert cli("stop")["hours"] == 2 * 112
    trip = cli("jump --rolled s")
    assert (trip["arrived"], trip["hours"]) == (True, 2 * 224)


def test_a_diversion_is_planned_afresh_from_the_drop_out(cli):
    cli(f"{RUN} --stepwise --answer s")
    assert cli("divert Hub")["question"]["name"] == "check"
    trip = cli("resume s")
    assert (trip["position"], trip["hours"]) == ("Hub", 45 + 24)
    assert trip["legs"][1]["origin"] == "Deep space, F-2"


def test_a_repair_between_steps_is_not_lost(cli):
    cli("ship set --hull 10/20")
    cli("jump Wild --stepwise")
    cli("repair all")
    assert pools(cli("resume")) == ["bpk"]
    cli("resume 's 2t' debris '1 dark 1 light'")
    assert kept(cli)["hull"] == "1/20"


def test_a_repair_also_mends_what_the_trip_was_told(cli):
    assert pools(cli("jump Wild --hull 10/20 --stepwise")) == ["bpkkk"]
    assert "hull to 9/20" in cli("repair hull --amount 1")["headline"]
    assert (pools(cli("resume")), kept(cli)["hull"]) == (["bpkk"], "0/20")


def test_an_out_and_back_plot_counts_a_one_use_boost_once(cli):
    cli("jump Wild --rolled 's a' --spend boost-next")
    assert pools(cli("plot Wild --via West")) == ["bbpk", "bpk"]
    assert pools(cli("jump Wild --via West --rolled s --rolled s")) == ["bbpk", "bpk"]


def test_astrometrics_age_on_the_way_as_the_plot_says(cli, house):
    trip = f"West --via Wild --house {house('stale_every_days = 1')}"
    assert pools(cli(f"plot {trip}")) == ["bpk", "brk"]
    assert pools(cli(f"jump {trip} --rolled s --rolled s")) == ["bpk", "brk"]


def test_a_retry_shows_its_new_pool_on_the_leg(cli):
    assert pools(cli("jump Wild --stepwise")) == ["bpk"]
    cli("resume t stale yes")
    trip = cli("resume")
    assert pools(trip) == [trip["question"]["dice"]["discord"]] == ["brk"]


def test_a_check_uses_its_boost_and_strain_even_if_the_trip_stops_at_the_spends(cli):
    cli("navigator add Hera --intellect 3 --master-starhopper")
    cli("jump Wild --rolled 's a' --spend boost-next")
    cli("jump West --difficulty 2 --stepwise --answer 's a'")
    cli("stop")
    assert kept(cli, "navigator")["strain"] == 2
    assert pools(cli("plot")) == ["gggbpk"]


@pytest.mark.parametrize(
    ("option", "pool"),
    [
        ("--stress", "ggbrk"),
        ("--add b", "ggbbpk"),
        ("--remove k", "ggbp"),
        ("--upgrade 2", "ggbrpk"),
        ("--upgrade 1 --downgrade 1", "ggbpk"),
        ("--upgrade-ability 2 --downgrade-ability 1", "ygbpk"),
        ("--difficulty 3", "ggbpppk"),
    ],
)
def test_an_option_given_to_resume_changes_one_roll(cli, option, pool):
    cli("jump Wild --intellect 2 --stepwise")
    assert pools(cli(f"resume {option}")) == [pool]
    assert pools(cli("resume f yes")) == ["ggbpk"]


def test_a_dead_drive_is_a_mishap_that_leaves_the_ship_where_it_came_out(cli):
    trip = cli(f"{RUN} --rolled 'ssD' --spend drive-damage --follow-up point=40")
    assert (trip["outcome"], trip["ending"], trip["hours"]) == ("mishap", "stopped", 72)
    assert trip["headline"].startswith("Stopped at Deep space, G-2")
    # Two fifths of three drop-outs, rounded up.
    assert [beat["place"] for beat in beats(trip, "drop_out")] == [
        "Deep space, F-2",
        "Deep space, G-2",
    ]
    assert cli("status")["position"] == "Deep space, G-2"
    cli("repair drive")
    assert cli("jump --rolled s")["hours"] == 108


def test_stopping_at_the_last_drop_out_escapes_neither_the_drive_damage_nor_the_hit(cli):
    cli("jump Wild --stepwise --answer '4s 3D' --answer drive-damage --answer disaster")
    assert cli("resume 50")["question"]["name"] == "drop-out"
    cli("stop")
    ship = kept(cli)
    assert (ship["drive_damaged"], ship["system_strain"], ship["criticals"]) == (True, 5, 1)


def test_the_questions_of_a_leg_that_goes_wrong_come_in_order(cli):
    spends = "--spend disaster,debris,off-course"
    trip, asked = cli(f"{RUN} --depart edge {spends} --stepwise"), []
    for answer in ("'3s 5t 2D'", "1", "50", "20", "20", "7", "'1 dark 1 light'", "f", "s"):
        asked.append(trip["question"]["name"])
        trip = cli(f"resume {answer}")
    assert " ".join(asked) == "check depart point drop-out drop-out critical debris scan scan"
    assert trip["question"]["prompt"].startswith("Off course, at Deep space, I-2.")


def test_off_course_is_plotted_afresh_when_that_is_no_shortcut(cli):
    trip = cli("jump Wild --rolled 's 3t' --spend off-course --follow-up point=50 --rolled s")
    assert [leg["hours"] for leg in trip["legs"]] == [24, 24]
    assert (trip["position"], trip["outcome"]) == ("Wild", "mishap")


def test_with_no_campaign_the_next_trip_keeps_the_dead_drive_and_the_hours_left(cli):
    line = "ffg jump --no-campaign --squares 6 --rolled ssD --spend drive-damage"
    onward = cli(f"{line} --follow-up point=25")["next_trip"]
    assert (onward["drive_damaged"], onward["hours_left"], onward["squares"]) == (True, "252", 5)


def test_a_trip_rolled_meanwhile_takes_effect_as_the_clock_gets_there(cli):
    spends = "--rolled 's 2t' --spend debris --follow-up 'debris=2 dark'"
    cli(f"{RUN} {spends} --stale 2 --exchange --meanwhile")
    assert (cli("status")["clock_hours"], cli("trail")["ports"]) == (0, [])
    cli("wait 50h")
    assert (cli("status")["position"], kept(cli)["hull"]) == ("Deep space, F-2", "0/20")
    cli("ship set --hull 5/20")
    cli("wait next")
    status = cli("status")
    assert (status["position"], kept(cli)["hull"]) == ("Far", "7/20")
    assert cli("trail")["ports"][0]["arrivals"] == [status["date"]]


def test_a_ship_can_be_pulled_out_and_fly_on(cli):
    trip = cli(f"{RUN} --rolled s --drop-out-after 1d")
    assert (trip["question"]["name"], trip["hours"]) == ("fly-on", 24)
    assert cli("status")["position"] == "Deep space, D-2"
    trip = cli("jump")
    assert (trip["position"], trip["hours"], len(beats(trip, "check"))) == ("Far", 180, 1)


@pytest.mark.parametrize("other_way", ["--course 1", "--prefer safest", "--avoid Wild"])
def test_a_jump_that_picks_a_course_does_not_fly_on_by_the_old_one(cli, other_way):
    cli(f"{RUN} --rolled s --drop-out-after 1d")
    assert "navicomp divert" in cli.error(f"jump Far {other_way}")
    assert cli("resume")["question"]["name"] == "fly-on"


def test_one_answer_can_hold_several_spends_as_the_spend_option_does(cli):
    cli("jump Wild --stepwise --answer '12 success 2 threat'")
    assert cli("resume 'faster x5, rough'")["answers"][1:] == [*["faster"] * 5, "rough"]
    assert cli("resume --back")["answers"][1:] == ["faster"] * 5
    assert "cannot pay for debris" in cli.error("resume 'slower, debris x2'")
    assert cli("resume")["answers"][1:] == ["faster"] * 5


def test_a_ship_that_is_pulled_out_can_finish_the_leg_later(cli):
    cli(f"{RUN} --rolled s --drop-out-after 1d")
    cli("stop")
    assert cli("jump --rolled s")["hours"] == 156


def test_the_last_answer_can_be_taken_back_after_arrival(cli):
    cli("jump Wild --stepwise --answer 's 2t' --answer debris")
    assert cli("resume '2 dark'")["arrived"]
    assert cli("resume --back")["question"]["name"] == "debris"
    assert kept(cli)["hull"] == "0/20"
    assert cli("resume '1 dark 1 light'")["arrived"]
    assert kept(cli)["hull"] == "1/20"


def test_advice_on_unspent_symbols_is_a_note_and_not_part_of_the_story(cli):
    trip = cli("jump Wild --rolled 2s")
    assert not any("could buy" in beat["text"] for beat in trip["story"])
    assert "--spend OPTION could buy faster." in cli.text("jump West --rolled 2s")


def test_a_misspelt_spend_is_refused_before_any_roll(cli):
    assert "Did you mean faster" in cli.error("jump Wild --spend fastr --stepwise")


def test_a_diversion_to_a_place_with_no_port_skips_the_exchange(cli):
    cli(f"{RUN} --exchange --stepwise --answer s")
    cli("divert G-3")
    assert "no starport" in cli("resume s")["story"][-1]["text"]
    assert cli("trail")["ports"] == []


@pytest.mark.parametrize(
    "trip",
    [
        "South --galaxy-mapper 1 --depart edge --arrive atmosphere --piloting yg",
        "Pole --via Mine --policy harsh --backup 10 --computers gg --stale 3",
        "--route 'Hydian Way' --quarters 3 --policy harsh --backup 4 --computers g --stale 3",
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_a_trip_played_step_by_step_is_the_trip_rolled_at_once(cli, trip, seed):
    line = f"jump {trip} --intellect 4 --rank 2 --seed {seed}"
    at_once = cli(f"{line} --retry --dry-run")
    stepwise = cli(f"{line} --stepwise")
    while question := stepwise.get("question"):
        stepwise = cli("resume " + {"spend": "done", "retry": "yes"}.get(question["name"], "roll"))
    assert stepwise["story"] == at_once["story"]


def test_a_paused_trip_keeps_no_blank_note_in_place_of_advice(cli):
    assert cli(f"{RUN} --rolled 2s --drop-out-after 1d")["notes"]
    assert cli("resume")["notes"] == []
