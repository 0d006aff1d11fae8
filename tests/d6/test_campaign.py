"""What a D6 campaign remembers between trips, and chart data."""

import pytest

pytestmark = pytest.mark.usefixtures("campaign")


def leg(cli, options=""):
    return cli(f"d6 plot {options}")["legs"][0]


def test_a_repeat_trip_needs_only_the_destination(cli):
    assert cli("d6 jump Bespin --rolled 40")["hours"] == 32
    status = cli("status")
    assert (status["position"], status["clock_hours"]) == ("Bespin", 32 + 3)


def test_a_flown_gazetteer_route_shows_its_duration(cli):
    cli("d6 jump Bespin --rolled 40")
    assert "16h" in cli.text("d6 gazetteer")
    assert cli("d6 gazetteer")["routes"][0]["hours"] == "16"


def test_a_flown_estimate_stays_as_it_was_and_stays_an_estimate(cli, house):
    before = leg(cli, "Naboo")["hours"]
    cli("d6 jump Naboo --rolled 60 --extra-hours 3")
    after = leg(cli, f"Tatooine --house '{house('hours_per_square = 99')}'")
    assert (after["hours"], after["estimated"]) == (before, True)


def test_the_gms_hours_fill_a_gap_but_replace_no_figure(cli):
    cli("d6 jump Bespin --hours 50 --rolled 40")
    cli("d6 jump Naboo --hours 50 --rolled 40")
    assert [leg(cli, ends)["hours"] for ends in ("Bespin Tatooine", "Naboo Bespin")] == [32, 100]


def test_a_route_is_edited_blocked_and_forgotten(cli):
    cli("d6 route Tatooine Bespin --hours 10 --difficulty easy --checks 2")
    course = cli("d6 plot Bespin Tatooine")
    assert [(each["hours"], each["difficulty"]) for each in course["legs"]] == [(10, 10)] * 2
    assert cli("d6 plot Bespin --micro")["checks"] == 1
    cli("d6 route Bespin --blocked")
    assert "goes round by" in leg(cli, "Bespin")["notes"][0]
    assert "is blocked" in leg(cli, "Bespin --hours 3")["notes"][0]
    cli("d6 route Bespin --forget")
    assert cli("d6 plot Bespin")["hours"] == 32
    assert cli("d6 gazetteer")["routes"] == []


def test_stored_data_is_offered_and_never_added_unasked(cli):
    cli("d6 jump Bespin --rolled 40")
    for wait, modifier in (("1d", 15), ("4d", 20), ("1h", 25), ("1y", 35)):
        cli(f"wait {wait}")
        offered = leg(cli, "Tatooine --difficulty 10")
        assert offered["difficulty"] == 10
        assert f"+{modifier}" in offered["notes"][0]
        assert leg(cli, "Tatooine --difficulty 10 --stored-data")["difficulty"] == 10 + modifier


def test_visits_belong_to_a_ship(cli):
    assert leg(cli, "Bespin")["calculation_hours"] == 3
    cli("d6 jump Bespin --rolled 40")
    assert leg(cli, "Tatooine")["calculation_hours"] == 0.5
    cli("ship add Other --at Bespin")
    assert leg(cli, "Tatooine --ship Other")["calculation_hours"] == 3


def test_a_precalculated_jump_is_kept_until_it_is_made(cli):
    cli("d6 precalculate Bespin")
    assert cli("status")["clock_hours"] == 3
    assert "already" in cli.error("d6 precalculate Bespin")
    assert cli("d6 jump Bespin --rolled 1")["elapsed_hours"] == pytest.approx(1 / 60)
    assert not leg(cli, "Bespin --hasty")["notes"]
    cli("d6 jump Bespin --rolled 40")
    assert leg(cli, "Tatooine Bespin")["calculation_hours"] == 0.5


def strand(cli, mishap):
    cli(f"d6 jump Bespin --difficulty 15 --rolled 14 --follow-up {mishap} --follow-up 25")


def test_a_stranded_ship_heads_on_with_a_bare_jump(cli):
    strand(cli, 5)
    rest = leg(cli)
    assert (rest["hours"], rest["calculation_hours"], rest["difficulty"]) == (24, 24, 15)
    assert cli("d6 jump --rolled 40")["position"] == "Bespin"
    assert "no such fault" in cli.error("repair all")


def test_the_gm_can_ease_the_way_on(cli):
    strand(cli, 5)
    eased = leg(cli, "--difficulty 12")
    assert (eased["destination"], eased["hours"], eased["difficulty"]) == ("Bespin", 24, 12)
    assert cli("d6 plot --micro")["destination"] is None


def test_a_rival_elsewhere_does_not_share_the_rest_of_our_jump(cli):
    strand(cli, 5)
    race = cli("d6 chase --rival-from Corellia")
    assert (race["ship"]["way"], race["rival"]["way"]) == (
        "the rest of the jump",
        "by the Gazetteer",
    )


def test_finding_the_position_ahead_of_time_is_paid_for_once(cli):
    strand(cli, 5)
    cli("d6 precalculate Bespin")
    rest = leg(cli)
    assert (rest["calculation_hours"], rest["difficulty"]) == (pytest.approx(1 / 60), 15)


def test_a_dead_drive_waits_for_a_repair_or_a_backup(cli):
    strand(cli, 2)
    assert "repair drive" in cli.error("d6 jump --rolled 40")
    cli("ship set --backup 10")
    assert leg(cli)["hours"] == 120
    assert cli("repair drive --rolled 14")["headline"].startswith("Failed")
    assert leg(cli)["hours"] == 120
    cli("repair drive --rolled 15")
    assert leg(cli)["hours"] == 24


def test_only_the_drive_takes_a_repair_roll(cli):
    cli("ship set --drive-damaged --mynocks --damage light")
    assert cli("repair all --rolled 3")["headline"].startswith("Repaired Thunder: damage, mynocks")
    assert "repair drive" in cli.error("d6 jump Bespin --rolled 40")


def test_mynocks_and_damage_last_until_they_are_seen_to(cli):
    trip = "--difficulty 15 --rolled 14 --follow-up"
    cli(f"d6 jump Bespin {trip} 9")
    back = cli(f"d6 jump Tatooine {trip} 10 --follow-up mynocks=2 --mishap-damage light")
    assert back["hours"] == 32 + 48
    assert leg(cli, "Bespin --difficulty 15")["difficulty"] == 20
    cli("repair mynocks damage")
    assert cli("d6 jump Bespin --difficulty 15 --rolled 15")["hours"] == 32


def test_a_trip_halted_at_a_stop_goes_on_as_it_was_planned(cli):
    planned = cli("d6 plot Naboo --via Hoth")["legs"][1]
    assert cli("d6 jump Naboo --via Hoth --rolled 99 --rolled 0")["position"] == "Hoth"
    for figure in ("difficulty", "hours", "working"):
        assert leg(cli)[figure] == planned[figure]


def test_a_run_halted_halfway_keeps_its_rolls(cli):
    cli("d6 jump Kessel --hours 50 --run kessel --rolled 25 --rolled 25 --rolled 0")
    rest = cli("d6 plot")["legs"]
    assert [(each["difficulty"], each["hours"]) for each in rest] == [(25, 20)] * 3


@pytest.mark.parametrize(
    ("options", "outcome", "credits"),
    [
        ("manual", "success", 25),
        ("port", "success", 150),
        ("holonet", "success", 150),
        ("black-market --rolled 15 --unlicensed", "success", 300),
        ("black-market --rolled 14", "failure", 0),
        ("slice --rolled 25", "success", 0),
        ("slice --rolled 24", "failure", 0),
    ],
)
def test_the_sources_of_data(cli, options, outcome, credits):
    got = cli(f"d6 data Bespin --source {options}")
    assert (got["outcome"], got["credits"]) == (outcome, credits)
    assert bool(cli("d6 gazetteer")["routes"]) == (outcome == "success" and options != "manual")


def test_credits_add_up(cli):
    cli("d6 data Bespin --source port")
    cli("d6 data --source sim")
    assert "175 credits" in cli.text("status")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("Byss --source port", "Deep Core"),
        ("Csilla --source black-market --rolled 30", "Unknown Regions"),
        ("Hoth --source holonet", "no certified spaceport"),
        ("Bespin --source port --classified", "classified"),
        ("Bespin --source port --unlicensed", "licences"),
        ("Hoth Bespin --source slice --rolled 30", "no spaceport"),
        ("Bespin --source slice", "--skill"),
        ("Tatooine --source port", "two different worlds"),
    ],
)
def test_data_that_cannot_be_had(cli, options, said):
    assert said in cli.error(f"d6 data {options}")


@pytest.mark.parametrize(("to", "modifier"), [("Bex", 15), ("Cor", 20), ("Dov", 25), ("Eri", 35)])
def test_downloads_can_be_as_old_as_the_rules_of_thumb(cli, galaxy, house, to, modifier):
    worlds = ["Ana,A-1,Ay,Core,", "Bex,B-1,Ay,Core,", "Cor,C-1,,Mid Rim,", "Dov,D-1,,Outer Rim,"]
    galaxy([*worlds, "Eri,E-1,,Wild Space,"])
    assert leg(cli, f"Ana {to}")["difficulty"] == 15
    aged = leg(cli, f"Ana {to} --house '{house('downloads_age = true')}'")
    assert aged["difficulty"] == 15 + modifier


def test_the_ways_to_data_need_no_starting_place(cli):
    cli("campaign new Empty --system d6")
    assert "35 days" in cli("d6 data Bespin")["headline"]


def test_bought_data_is_current_and_is_not_offered_at_a_penalty(cli):
    assert "assumes current data" in cli("d6 data Bespin --source port")["notes"][0]
    cli("wait 3d")
    assert not leg(cli, "Bespin")["notes"]
    assert leg(cli, "Bespin --stored-data")["difficulty"] == 12


def test_a_plot_says_where_no_data_is_sold(cli):
    assert "No data is sold for this trip: Byss is in the Deep Core" in cli.text("d6 plot Byss")
    assert "No data" not in cli.text("d6 plot Bespin")


def test_the_house_can_require_data(cli):
    cli("house set data_required true")
    assert leg(cli, "Bespin")["difficulty"] == 12 + 30
    assert not cli("d6 data Bespin --source port")["notes"]
    assert leg(cli, "Bespin")["difficulty"] == 12
    cli("d6 jump Bespin --rolled 40")
    cli("wait 2d")
    assert leg(cli, "Tatooine")["difficulty"] == 12 + 20


def test_a_position_once_found_stays_found_and_mynocks_are_not_counted_again(cli):
    cli("ship set --mynocks")
    strand(cli, 5)
    assert cli("d6 jump --rolled 1")["elapsed_hours"] == 24
    rest = cli("d6 jump --rolled 40")
    assert (rest["position"], rest["elapsed_hours"]) == ("Bespin", 0.5 + 24)
    assert cli("d6 jump Tatooine --rolled 40 --follow-up mynocks=1")["hours"] == 32 + 24


def test_the_gm_can_spring_a_gravity_well_and_name_a_wrong_system_between_steps(cli):
    cli("d6 jump Bespin --stepwise")
    assert "gravity well" in cli("resume --gravity-well 50 40")["headline"]
    for answer in ("yes", "14", "no", "7"):
        cli(f"resume {answer}")
    assert cli("resume --wrong-system Endor 50")["position"] == "Endor"
    cli("stop")
    assert (cli("status")["position"], leg(cli)["hours"]) == ("Endor", 8 + 2 * 30)
    cli("d6 jump --rolled 40")
    assert cli("d6 gazetteer")["routes"] == []


def test_a_run_that_is_cut_short_keeps_its_rolls_with_a_stop_still_ahead(cli):
    cli("d6 jump Formos Naboo --via Kessel --rolled 25 --rolled 24 --follow-up 5 --follow-up 50")
    assert [each["way"].startswith("the Kessel Run") for each in cli("d6 plot")["legs"]] == [
        *[True] * 4,
        False,
    ]


@pytest.mark.parametrize(
    ("rule", "changed", "usual"),
    [("hours_per_square", 20, 12), ("traffic.light", 5, "25%"), ("calculation.known", "2h", "0.5")],
)
def test_typing_the_books_value_back_leaves_no_house_rule(cli, rule, changed, usual):
    cli(f"house set {rule} {changed}")
    assert list(cli("rules")["house_rules"]) == [rule]
    assert "no house rule" in cli(f"house set {rule} {usual}")["headline"]
    assert cli("rules")["house_rules"] == {}
    assert "house rule" not in cli.text("d6 plot Naboo")
    assert rule in cli.error(f"house unset {rule}")
