"""Spelljammer voyages in a campaign, from the command line: steps, edits, stops and diversions.

Rock, Gate and Reef are 100 miles apart in a row. Ana plots 100 miles to an anchor safely and 200
at d100+45. Squid flies 100 miles an hour, on a spell point for each 15 minutes.
"""

import pytest

ROUND = 10 / 3600
# In one plot, and not in two safe ones by Gate.
TO_REEF = "spelljammer jump Reef --prefer fewest-plots"


@pytest.fixture(autouse=True)
def crew(cli):
    cli("campaign new Wildspace --system spelljammer")
    for anchor in ("Rock 0 0", "Gate 100 0", "Reef 200 0"):
        cli(f"atlas add {anchor}")
    cli("navigator add Ana --rank 1 --bonus 60 --spell-points 30")
    cli("ship add Squid --at Rock --astral-speed 100 --pilot-rank 1 --pilot-points 40")


def points(cli):
    """Return the astrogator's spell points and the pilot's."""
    status = cli("status")
    ana, squid = status["navigators"][0]["options"], status["ships"][0]["options"]
    return ana["spell_points"], squid["pilot_points"]


def position(cli):
    return cli("status")["position"]


def story(trip):
    return " ".join(beat["text"] for beat in trip["story"])


def test_each_step_is_paid_for_as_it_happens(cli):
    assert cli(f"{TO_REEF} --stepwise")["question"]["name"] == "check"
    assert points(cli) == (30, 40)
    assert (cli("resume 1")["question"]["name"], points(cli)) == ("retry", (29, 40))
    cli("resume yes")
    assert (cli("resume 40")["question"]["name"], points(cli)) == ("overpower", (28, 40))
    trip = cli("resume yes")
    assert (trip["position"], trip["spell_points"], points(cli)) == ("Reef", 4, (26, 32))
    assert cli("status")["clock_hours"] == pytest.approx(2 + 2 * ROUND)


def test_a_trip_is_the_same_stepwise_and_unattended(cli):
    jump = "spelljammer jump -70,-71,33 --prefer cheapest --seed 3"
    whole = cli(f"{jump} --retry --dry-run")
    trip = cli(f"{jump} --stepwise")
    while "question" in trip:
        trip = cli(f"resume {trip['question']['suggested']}")
    assert len(trip["legs"]) > 2
    assert (trip["story"], trip["legs"]) == (whole["story"], whole["legs"])


def test_spell_points_set_between_steps_are_kept(cli):
    cli(f"{TO_REEF} --stepwise")
    cli("navigator set --spell-points 5")
    cli("resume 40")
    cli("ship set --pilot-points 9")
    assert cli("resume yes")["arrived"]
    assert points(cli) == (2, 1)


def test_an_astrogator_drained_between_steps_stops_the_trip(cli):
    cli(f"{TO_REEF} --stepwise")
    cli("navigator set --spell-points 0")
    assert "out of spell points" in cli("resume --finish")["headline"]
    cli("navigator set --spell-points 1")
    assert cli("spelljammer jump --rolled 99")["position"] == "Reef"


@pytest.mark.parametrize(
    ("edits", "added"),
    [
        (["navigator set --bonus 70"], 55),
        (["atlas hazard Reef --obstacle 20"], 25),
        (["navigator add Bo --rank 1 --bonus 20", "ship set --navigator Bo"], 5),
        (["atlas move Reef 175"], 50),
    ],
)
def test_an_edit_counts_from_the_next_roll(edits, added, cli):
    cli(f"{TO_REEF} --stepwise")
    cli("resume 1 yes")
    for edit in edits:
        cli(edit)
    assert f"2 +{added} = {added + 2}" in story(cli("resume 2"))


def test_a_new_speed_counts_for_a_plot_that_is_not_yet_flown(cli):
    cli(f"{TO_REEF} --stepwise")
    cli("resume 40")
    cli("ship set --astral-speed 200")
    trip = cli("resume yes")
    assert (trip["hours"], trip["helm_points"]) == (1, 4)
    assert trip["legs"][0]["working"][-1]["label"] == "200 miles at 200 an hour"


def test_a_lower_astral_limit_offers_a_new_course(cli):
    cli(f"{TO_REEF} --stepwise")
    cli("ship set --astral-limit 100")
    assert "past the Astral Limit" in cli("resume")["question"]["prompt"]
    trip = cli("resume yes")
    assert [leg["destination"] for leg in trip["legs"]] == ["Gate", "Reef"]
    assert (trip["arrived"], points(cli)) == (True, (28, 32))


@pytest.mark.parametrize(
    ("edit", "reason"), [("--bonus -100", "can no longer succeed"), ("--rank 0", "has no ranks")]
)
def test_a_plot_beyond_the_astrogator_costs_nothing_and_is_planned_afresh(edit, reason, cli):
    cli(f"{TO_REEF} --stepwise")
    cli(f"navigator set {edit}")
    assert reason in cli("stop")["headline"]
    assert points(cli) == (30, 40)
    assert cli("spelljammer jump --rank 1 --rolled 99")["position"] == "Reef"


def test_options_given_to_resume_are_for_one_roll(cli):
    cli(f"{TO_REEF} --stepwise")
    assert cli("resume --modifier -200")["legs"][0]["modifier"] == -215
    assert cli("resume 99")["question"]["name"] == "retry"
    assert cli("resume yes")["legs"][0]["modifier"] == -15
    assert cli("resume 60 --no-overpower")["question"]["name"] == "retry"
    assert cli("resume yes 60")["question"]["name"] == "overpower"


def test_one_risky_plot_can_be_hurried(cli):
    cli("spelljammer jump 0,20,0 --stepwise")
    assert cli("resume 1 --rounds 3")["elapsed_hours"] == pytest.approx(3 * ROUND)
    assert cli("resume yes 1")["elapsed_hours"] == pytest.approx(33 * ROUND)


def test_flying_on_after_a_drop_out_needs_no_new_plot(cli):
    cli(f"{TO_REEF} --rolled 99 --drop-out-after 45m")
    assert position(cli) == "(75, 0, 0)"
    trip = cli("resume fly-on")
    assert (trip["position"], trip["hours"], points(cli)) == ("Reef", 2, (29, 32))


def test_a_stop_part_way_keeps_the_unused_power_and_a_jump_finishes_the_trip(cli):
    cli(f"{TO_REEF} --rolled 99 --drop-out-after 66m")
    assert cli("stop")["helm_points"] == 5
    assert (position(cli), points(cli)) == ("(110, 0, 0)", (29, 35))
    trip = cli("spelljammer jump")
    assert [(leg["mode"], leg["miles"]) for leg in trip["legs"]] == [("safe", 90)]
    assert (trip["position"], points(cli)) == ("Reef", (28, 31))


def test_a_drop_out_between_legs_comes_before_the_next_plot(cli):
    cli("spelljammer jump Reef --via Gate --drop-out-after 1h")
    assert (position(cli), points(cli)) == ("Gate", (29, 36))
    assert cli("resume fly-on")["position"] == "Reef"


@pytest.mark.parametrize("ends", ["", "Reef"])
def test_a_distance_that_was_given_is_counted_down(ends, cli):
    cli(f"spelljammer jump {ends} --miles 90 --anchor --drop-out-after 20m")
    cli("stop")
    trip = cli("spelljammer jump")
    assert (trip["legs"][0]["mode"], trip["hours"]) == ("safe", pytest.approx(0.9 - 1 / 3))
    assert position(cli) == (ends or "Rock")


def test_with_no_speed_there_is_nowhere_to_drop_out(cli):
    trip = cli("spelljammer jump --no-campaign --rank 1 --miles 90 --anchor --drop-out-after 1m")
    assert trip["arrived"]
    assert "no Astral Speed" in trip["notes"][0]


def test_a_diversion_starts_where_the_ship_is(cli):
    cli(f"{TO_REEF} --rolled 99 --drop-out-after 30m")
    trip = cli("divert Rock")
    assert (trip["legs"][-1]["origin"], trip["position"]) == ("(50, 0, 0)", "Rock")
    assert (trip["hours"], points(cli)) == (1, (28, 36))


def test_a_ship_flies_meanwhile_as_the_clock_moves(cli):
    cli("spelljammer jump Reef --via Gate --meanwhile")
    assert (position(cli), points(cli)) == ("Rock", (29, 40))
    cli("wait 30m 10s")
    assert (position(cli), points(cli)) == ("(50, 0, 0)", (29, 36))
    cli("wait next")
    assert (position(cli), points(cli)) == ("Reef", (28, 32))


@pytest.mark.parametrize(
    ("wait", "where", "left", "miles"),
    [("5s", "Rock", (29, 40), 200), ("30m 10s", "(50, 0, 0)", (29, 38), 150)],
)
def test_a_trip_rolled_ahead_can_be_stopped(wait, where, left, miles, cli):
    cli("spelljammer jump Reef --via Gate --meanwhile")
    cli(f"wait {wait}")
    assert cli("stop")["helm_points"] == 40 - left[1]
    assert (position(cli), points(cli), cli("spelljammer plot")["miles"]) == (where, left, miles)


def test_the_last_answer_can_be_taken_back_after_arrival(cli):
    cli(f"{TO_REEF} --stepwise")
    assert cli("resume 99")["arrived"]
    assert cli("resume --back")["question"]["name"] == "check"
    assert (position(cli), points(cli), cli("status")["clock_hours"]) == ("Rock", (30, 40), 0)


def test_a_plot_is_held_after_its_last_question(cli):
    cli(f"{TO_REEF} --hold --stepwise")
    assert "the plot is entered" in cli("resume 40 yes")["headline"]
    assert (position(cli), points(cli)) == ("Rock", (27, 40))
    assert "Plot entered" in cli.text("status")
    assert cli("spelljammer jump --stepwise")["arrived"]
    assert points(cli) == (27, 32)
    assert "Plot entered" not in cli.text("status")


def test_the_longest_chain_is_played_stopped_and_finished(cli):
    cli("navigator set --spell-points 5000")
    cli("ship set --astral-limit 25 --pilot-points 5000")
    cli("spelljammer jump 0,5000,0 --stepwise")
    cli("resume 99 99")
    assert cli("stop")["position"] == "(0, 50, 0)"
    trip = cli("spelljammer jump --retry --seed 1")
    assert (len(trip["legs"]), trip["position"], points(cli)[1]) == (198, "(0, 5000, 0)", 4800)
