"""When a ship is due: in a plot, between steps, and as the players see a trip rolled ahead."""

import pytest

FFG = ["campaign new C --system ffg --ship Gull --at Tatooine"]
D6 = ["campaign new C --system d6 --ship Gull --at Tatooine"]
SERENITY = ["campaign new C --system serenity --ship Gull --at Ezra"]
SPELLJAMMER = [
    "campaign new C --system spelljammer",
    "atlas add Bral 0 0 0",
    "ship add Gull --at Bral --astral-speed 100",
    "navigator add Ana --rank 4 --bonus 90",
]
MEAN_DROP_OUTS = " --follow-up drop-out=21" * 8


def run(cli, lines):
    for line in lines:
        cli(line)


def due(cli, options=""):
    return cli(f"status {options}")["ships"][0]["arrives_hours"]


@pytest.mark.parametrize(
    ("start", "trip", "rolls"),
    [
        (FFG, "Corellia --depart hour", '--rolled "1 success" ' * 2 + MEAN_DROP_OUTS),
        (D6, "Coruscant --via Denon", "--rolled 99 --rolled 99"),
        (SERENITY, "Athens --rlm 6", "--rolled 99 --rolled 99"),
        (SPELLJAMMER, "100,0,0", "--rolled 90"),
    ],
)
def test_a_plain_success_arrives_when_it_was_due(cli, start, trip, rolls):
    run(cli, start)
    plotted = cli(f"plot {trip}")["arrives"]["clock_hours"]
    cli(f"jump {trip} --stepwise")
    paused = due(cli)
    cli("abandon")
    arrives = cli(f"jump {trip} {rolls} --meanwhile")["clock_hours"]
    assert (plotted, paused, due(cli, "--players")) == (arrives, arrives, arrives)


def test_a_rolled_flight_to_the_edge_counts_at_its_mean(cli):
    run(cli, FFG)
    near, far = (
        cli(f"plot Geonosis --arrive {point}")["arrives"]["clock_hours"]
        for point in ("lunar", "edge")
    )
    assert far - near == pytest.approx(5.5)


def test_a_ship_that_is_pulled_out_is_due_by_what_was_spent_on_its_leg(cli):
    run(cli, FFG)
    cli('jump Geonosis --rolled "1 triumph" --spend half-time --drop-out-after 1h')
    expected = due(cli)
    assert cli("resume fly-on")["clock_hours"] == expected


@pytest.mark.parametrize(
    "edit", ["ship set --drive 4", "house set bands.same-sector.lane_hours 48"]
)
def test_a_paused_trip_is_due_by_the_latest_edit(cli, edit):
    run(cli, [*FFG, "jump Geonosis --stepwise"])
    before = due(cli)
    cli(edit)
    after = due(cli)
    assert after != before
    assert due(cli, "--players") == after
    cli("undo")
    assert due(cli) == before
    cli("redo")
    assert cli('resume "1 success" auto')["clock_hours"] == after


def test_a_secret_hazard_in_the_way_leaves_the_due_date_as_it_was(cli):
    run(cli, [*D6, "atlas hazard Bespin --name Ambush --secret", "jump Bespin --stepwise"])
    assert "Ambush" in cli("resume 99")["headline"]
    assert due(cli, "--players") == 19


def test_the_players_learn_each_rlm_when_its_leg_begins(cli):
    run(cli, SERENITY)
    # The legs' distances are 78 and 237, at Speed Class 4.
    first = 78 * 10 / 4
    cli("jump Athens --follow-up rlm=10 --follow-up rlm=9 --rolled 99 --rolled 99 --meanwhile")
    assert due(cli, "--players") == first + 237 * 7.5 / 4
    assert "revised" not in cli.text("campaign export --players")
    cli(f"wait {first}h")
    assert due(cli, "--players") == due(cli) == first + 237 * 9 / 4
