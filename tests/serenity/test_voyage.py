"""Serenity trips on a campaign's clock, played from the command line."""

import pytest

from navicomp import serenity
from navicomp.api.caller import Caller
from navicomp.games.serenity.records import QUOTE

# Ezra to Athens is D 78 to Jiuxing and D 237 from there. At RLM 10 and Speed 4:
FIRST_LEG, SECOND_LEG = 195, 592.5
TENS = "--follow-up rlm=10 --follow-up rlm=10 --rolled 20 --rolled 20"
SPOT = "40% of the way from Ezra to Jiuxing"


@pytest.fixture
def cli(cli):
    cli("campaign new verse --system serenity")
    cli("ship add Serenity --at Ezra")
    cli("navigator add Wash --attribute d8 --skill d6")
    return cli


def where(cli, options=""):
    status = cli(f"status {options}")
    return status["position"], status["clock_hours"]


def legs(result, figure):
    return [leg[figure] for leg in result["legs"]]


def drop_out(cli):
    """Pull the ship out 40% of the way along its first leg."""
    return cli(f"serenity jump Athens {TENS} --drop-out-after 78h")


def test_a_trip_step_by_step(cli):
    trip, seen = cli("serenity jump Athens --stepwise --black"), []
    for answer in (6, 4, 3, "yes", 5, 1, 9):
        seen.append((trip["question"]["name"], *where(cli)))
        trip = cli(f"resume {answer}")
    assert seen == [
        *((name, "Ezra", 0) for name in ("rlm", "black", "check", "plot-points")),
        *((name, "Jiuxing", FIRST_LEG) for name in ("rlm", "black", "check")),
    ]
    assert (legs(trip, "rlm"), trip["plot_points"], trip["outcome"]) == ([10, 6], 2, "success")
    assert where(cli) == ("Athens", FIRST_LEG + 237 * 6 / 4)


def test_edits_between_steps_count_from_the_next_roll(cli):
    cli("serenity jump Athens --stepwise --answer 10 --answer 9")
    cli("ship set --speed 8")
    cli("navigator set Wash --skill d12")
    cli("atlas hazard Athens --obstacle 2")
    question = cli("resume 10")["question"]
    assert (question["prompt"], question["dice"]["words"]) == ("Astrogation against 17", "d8 + d12")
    assert legs(cli("resume 18"), "hours") == [FIRST_LEG, SECOND_LEG / 2]


def test_a_hazard_on_a_lane_ahead_is_flown_round(cli):
    cli("serenity jump Sanctuary Jiuxing --prefer fastest --stepwise")
    cli("atlas hazard 'Dandelion / Jiuxing'")
    trip = cli("resume --finish")
    assert trip["arrived"]
    assert ["dandelion", "jiuxing"] not in legs(trip, "path")


def test_plot_points_and_a_difficulty_for_one_roll(cli):
    cli("serenity jump Athens --stepwise --answer 10")
    question = cli("resume --plot-points 3 --difficulty 9")["question"]
    assert question["prompt"] == "Astrogation against 9"
    assert question["dice"]["dice"] == ["d8", "d6", "d6"]
    trip = cli("resume 12 10")
    assert (trip["question"]["prompt"], trip["plot_points"]) == ("Astrogation against 15", 3)
    assert trip["question"]["dice"]["dice"] == ["d8", "d6"]


def test_a_check_waived_for_one_roll_leaves_the_next(cli):
    cli("serenity jump Athens --stepwise --answer 10")
    cli("resume --difficulty 0")
    assert cli("resume 10")["question"]["prompt"] == "Astrogation against 15"


def test_the_last_answer_is_taken_back_after_arrival(cli):
    cli("serenity jump Athens --stepwise")
    assert cli("resume 10 9 10 16")["arrived"]
    assert cli("resume --back")["question"]["prompt"] == "Astrogation against 15"
    assert where(cli) == ("Jiuxing", FIRST_LEG)
    assert cli("resume botch")["outcome"] == "botch"
    assert where(cli) == ("Athens", FIRST_LEG + SECOND_LEG)


def test_a_trip_keeps_its_rlms_and_the_next_rolls_afresh(cli):
    cli("serenity jump Ezra --via Jiuxing --stepwise")
    assert cli("resume 10 9")["question"]["name"] == "check"
    cli("serenity quote Jiuxing Ezra --rolled 5")
    assert legs(cli("resume 9"), "rlm") == [10, 10]
    assert cli("serenity jump Jiuxing --stepwise")["question"]["name"] == "rlm"


@pytest.mark.parametrize("quote_first", [True, False])
def test_a_quote_from_when_the_trip_began_holds_for_its_later_legs(cli, quote_first):
    lines = ["serenity quote Jiuxing Athens --rolled 6", "serenity jump Athens --stepwise"]
    for line in lines if quote_first else reversed(lines):
        cli(line)
    cli("resume 10 9")
    cli("wait 1h")
    assert legs(cli("serenity quote Jiuxing Athens --rolled 9"), "rlm") == [9]
    assert legs(cli("resume 12"), "rlm") == [10, 6]


def test_one_roll_for_the_whole_trip_lasts_between_steps(cli, house):
    rules = house("one_roll = true\ndelay_per_point = 10")
    cli(f"serenity jump Athens --stepwise --house '{rules}' --drop-out-after 1d")
    assert cli("resume 10 10 19 no")["question"]["name"] == "fly-on"
    assert cli("resume fly-on")["hours"] == pytest.approx((FIRST_LEG + SECOND_LEG) * 1.2)


def test_old_quotes_are_dropped(cli):
    for world in ("Boros", "Hera", "Santo"):
        cli("wait 1h")
        cli(f"serenity quote {world} --seed 1")
    with Caller("verse").open("serenity") as transaction:
        assert list(transaction.records.all(QUOTE)) == ["ezra|santo"]


def test_a_drop_out_and_flying_on(cli):
    beat = drop_out(cli)["story"][-1]
    assert (beat["kind"], beat["place"], beat["date"]) == ("drop_out", SPOT, "2518-01-04 06:00")
    assert where(cli) == (SPOT, 78)
    cli("wait 2h")
    assert cli("serenity jump")["hours"] == FIRST_LEG + SECOND_LEG
    assert where(cli) == ("Athens", FIRST_LEG + SECOND_LEG + 2)


@pytest.mark.parametrize("named", ["", "Athens", "Jiuxing", "Whitefall"])
def test_after_a_stop_the_rest_of_the_leg_takes_its_share(cli, named):
    drop_out(cli)
    assert cli("stop")["position"] == SPOT
    cli("wait 3d")
    planned = cli(f"serenity plot {named}")["legs"][0]
    trip = cli(f"serenity jump {named} --seed 1")
    for leg in (planned, trip["legs"][0]):
        assert (leg["origin"], leg["destination"], leg["hours"]) == (SPOT, "Jiuxing", 117)
    assert (trip["position"], trip["arrived"]) == (named or "Athens", True)


def test_a_leg_can_be_stopped_twice(cli):
    cli("serenity jump Jiuxing --rlm 10 --hard-burn --rolled 9 --drop-out-after 52h")
    cli("stop")
    cli("serenity jump --rolled 9 --drop-out-after 39h")
    assert cli("stop")["position"] == "70% of the way from Ezra to Jiuxing"
    cli("serenity jump --rolled 9")
    assert where(cli) == ("Jiuxing", 130)


@pytest.mark.parametrize("stop_first", [False, True])
@pytest.mark.parametrize(
    ("place", "stops", "hours"),
    [
        ("Ezra", ["Ezra"], 78),
        ("Jiuxing", ["Jiuxing"], 117),
        ("'St Albans'", ["Ezra", "St Albans"], 78),
        ("Dandelion", ["Jiuxing", "Dandelion"], 117),
    ],
)
def test_a_diversion_goes_by_one_end_of_the_leg(cli, stop_first, place, stops, hours):
    drop_out(cli)
    if stop_first:
        cli("stop")
    trip = cli(f"divert {place} --seed 1")
    if not trip["arrived"]:
        trip = cli("resume --finish")
    new_legs = trip["legs"][-len(stops) :]
    assert [leg["destination"] for leg in new_legs] == stops
    assert (new_legs[0]["origin"], new_legs[0]["hours"]) == (SPOT, hours)


def test_part_of_a_fixed_lane(cli):
    cli("serenity jump Reno Domino --rolled 9 --drop-out-after 56h")
    assert cli("stop")["position"] == "25% of the way from Reno to Domino"
    assert [cli(f"serenity plot {end}")["hours"] for end in ("Reno", "Domino")] == [56, 168]


def test_a_bare_distance_is_finished_after_a_stop(cli):
    cli("serenity jump --distance 100 --follow-up rlm=8 --rolled 9 --drop-out-after 50h")
    cli("stop")
    assert cli("serenity jump --rolled 9")["hours"] == 150


def test_another_ship_can_fly_to_a_spot_by_its_name(cli):
    cli("ship add Tug --at Athens")
    trip = cli(f"serenity jump '{SPOT}' --ship Tug --rlm 10 --seed 1")
    # 60% of D 78, rounded up.
    assert (legs(trip, "destination"), legs(trip, "distance")) == (["Jiuxing", SPOT], [237, 47])
    assert cli("atlas near --ship Tug --limit 1")["places"][0]["name"] == "Ezra"
    assert "only coordinates" in cli.error(f"atlas remove '{SPOT}'")


def test_a_spot_does_not_give_away_a_secret_world(cli):
    cli("serenity jump Haven Miranda --rlm 10 --rolled 9 --drop-out-after 1d")
    assert "Miranda" in where(cli)[0]
    for line in ("status", "trip", "timeline", "log", "atlas map"):
        assert "miranda" not in str(cli(f"{line} --players")).lower()


def test_a_ship_flies_meanwhile(cli):
    assert cli(f"serenity jump Athens {TENS} --meanwhile")["in_flight"]
    assert where(cli) == ("Ezra", 0)
    cli("wait 78h")
    assert where(cli) == (SPOT, 78)
    assert "arrived at Athens" in " ".join(cli("wait next")["notes"])
    assert where(cli) == ("Athens", FIRST_LEG + SECOND_LEG)


def test_a_ship_in_flight_is_turned_back(cli):
    cli(f"serenity jump Athens {TENS} --meanwhile")
    cli("wait 78h")
    trip = cli("divert Ezra --rolled 9")
    assert (trip["position"], trip["clock_hours"]) == ("Ezra", 156)


def test_two_ships_keep_their_own_rlms(cli):
    cli("ship add Tug --at Ezra")
    cli("serenity jump Ezra --via Jiuxing --ship Tug --meanwhile --stepwise --answer 6")
    cli("wait 5h")
    ours = cli("serenity jump Ezra --via Jiuxing --ship Serenity --follow-up rlm=10 --seed 1")
    assert legs(ours, "rlm") == [10, 10]
    assert legs(cli("resume 9 9 --ship Tug"), "rlm") == [6, 6]


def test_two_ships_that_leave_together_share_an_rlm(cli):
    cli("ship add Tug --at Ezra --speed 2")
    cli("serenity jump Jiuxing --ship Tug --meanwhile --follow-up rlm=10 --rolled 9")
    assert cli("serenity jump Jiuxing --ship Serenity --rolled 9")["hours"] == FIRST_LEG
    assert where(cli, "--ship Tug") == ("50% of the way from Ezra to Jiuxing", FIRST_LEG)


@pytest.mark.parametrize("hidden", ["--npc", "--secret"])
@pytest.mark.parametrize("verb", ["quote", "wave", "jump --meanwhile --follow-up rlm=9"])
def test_a_hidden_ship_uses_the_partys_quote_and_fixes_none(cli, hidden, verb):
    cli(f"ship add Reaver --at Ezra {hidden}")
    cli("serenity quote Jiuxing --ship Serenity --rolled 5")
    cli(f"serenity {verb} Athens --ship Reaver --rolled 9")
    assert legs(cli("serenity plot Ezra Athens --ship Serenity"), "rlm") == [5, 7.5]
    assert legs(cli("serenity plot Ezra Athens --players"), "rlm") == [5, 7.5]
    if verb in ("quote", "wave"):
        cli("serenity jump Athens --ship Reaver --seed 1")
    flights = cli("timeline")["entries"]
    assert flights[-1]["clock_hours"] == (78 * 5 + 237 * 9) / 4


def test_the_timeline_holds_a_wave_and_an_arrival(cli):
    cli("serenity wave Athens --rolled 10 --rolled 10")
    cli("serenity wave Ariel Boros --secret --rolled 10")
    cli("serenity jump Athens --meanwhile --seed 1")
    ahead = [(each["kind"], each["clock_hours"]) for each in cli("timeline")["entries"]]
    assert ahead == [("wave", 1.8), ("wave", 5.25), ("arrival", FIRST_LEG + SECOND_LEG)]
    assert len(cli("timeline --players")["entries"]) == 2
    cli("wait next")
    assert "The wave from Ezra reached Athens on 2518-01-01 05:15." in cli("wait next")["notes"]


def test_with_no_campaign_the_next_trip_finishes_the_leg():
    trip = serenity.jump(
        "Ezra", "Athens", rlm=10, rolled=9, drop_out_after="78h", answer="stop", stepwise=True
    )
    rest = serenity.plot(**trip.next_trip)
    assert (rest.origin, rest.hours) == (SPOT, 117 + SECOND_LEG)
