"""What a party's ship knows, what the GM is told, and how secrets are kept and marked."""

import json
import sqlite3

import pytest

import navicomp
from navicomp.campaign import folder

ROLLED = {"ffg": "--intellect 3 --rolled 2s", "d6": "--rolled 90"}


def players_log(cli):
    return [(each["number"], each["summary"]) for each in cli("log --players")["entries"]]


def hazards(course):
    return {each["name"]: each["effect"] for each in course["hazards"]}


def paths(course):
    return [place for leg in course["legs"] for place in leg["path"]]


@pytest.fixture(params=ROLLED)
def game(cli, request):
    cli(f"campaign new C --system {request.param} --ship Gull --at Ryloth")
    return request.param


def test_only_an_npc_or_the_gms_word_uses_a_secret_lane(cli):
    cli("campaign new C --system d6 --ship Gull --at Ryloth")
    charted = cli("plot Kashyyyk")
    cli("atlas lane Shortcut Tatooine Kamino 'Nal Hutta' Kashyyyk --class major --secret")
    cli("ship add Raider --npc --at Ryloth")
    assert cli("plot Kashyyyk") == charted
    for options in ("--ship Raider", "--via Shortcut"):
        assert "kamino" in paths(cli(f"plot Kashyyyk {options}"))
    cli("jump Kashyyyk --via Shortcut --stepwise --skill 5D")
    assert cli("trip --players")["entries"] == []
    assert "kamino" in paths(cli("resume 90 auto"))
    assert players_log(cli) == []
    cli("atlas reveal Shortcut")
    assert len(players_log(cli)) == 2


def test_a_plot_says_which_hazards_it_avoids_and_which_it_enters(cli):
    cli("campaign new C --system d6 --ship Gull --at Coruscant")
    on_the_way = paths(cli("plot Tatooine"))[2]
    cli(f"atlas hazard {on_the_way} --name Blockade")
    cli("atlas hazard Hoth --name Elsewhere")
    cli("atlas hazard Tatooine --name Sandstorm")
    course = cli("plot Tatooine")
    assert hazards(course) == {"Blockade": "avoided", "Sandstorm": "entered"}
    assert course["notes"][-2:] == [
        "Planned to keep clear of Blockade.",
        "The ship runs into Sandstorm.",
    ]


@pytest.fixture
def minefield(cli):
    cli("campaign new C --system d6 --ship Gull --at Coruscant")
    clear = cli("plot Tatooine")
    path = paths(clear)
    cli(f"atlas hazard {path[len(path) // 2]} --name Mines --secret")
    return clear


def test_the_party_flies_into_a_secret_hazard_and_an_npc_round_it(cli, minefield):
    course = cli("plot Tatooine")
    assert (course["legs"], hazards(course)) == (minefield["legs"], {"Mines": "entered"})
    assert "runs into Mines (secret)" in course["notes"][-1]
    cli("ship add Raider --npc --at Coruscant")
    assert hazards(cli("plot Tatooine --ship Raider")) == {"Mines": "avoided"}
    trip = cli("jump Tatooine --rolled 90")
    assert trip["arrived"]
    assert any("flew through Mines" in note for note in trip["notes"])


def test_the_gm_chooses_whether_a_secret_hazard_stops_the_ship(cli, minefield):
    asked = cli("jump Tatooine --rolled 90 --stepwise")
    assert "Mines" in asked["question"]["prompt"]
    assert cli("trip --players")["entries"][0]["summary"] == "Waiting for: the GM"
    stopped = cli("resume yes")
    assert stopped["ending"] == "stopped"
    assert 0 < stopped["hours"] < minefield["hours"]
    assert "Mines" not in cli.text("campaign export --players")
    cli("resume --back")
    assert cli("resume no")["arrived"]


def test_a_secret_obstacle_counts_only_once_its_leg_is_rolled(cli):
    cli("campaign new C --system ffg --ship Gull --at Tatooine")
    trip = "Naboo --via Geonosis --prefer fewest-checks --intellect 3"
    planned = cli(f"plot {trip}")["legs"]
    cli("atlas hazard Naboo --name Pirates --obstacle 2 --secret")
    course = cli(f"plot {trip}")
    assert (course["legs"], hazards(course)) == (planned, {"Pirates": "entered"})

    def last_leg():
        return cli("trip --players")["entries"][0]["trip"]["legs"][-1]

    asked = cli(f"jump {trip} --stepwise")
    before = last_leg()["dice"]
    while len(asked["legs"]) < 2:
        asked = cli("resume 1s" if asked["question"]["name"] == "check" else "resume roll")
    assert "Pirates" in json.dumps(asked["legs"][1]["working"])
    assert last_leg()["dice"] != before
    assert "Pirates" not in json.dumps(last_leg())


def test_a_secrets_name_hides_no_trip_that_happens_to_use_the_word(cli, game):
    cli(f"jump Tatooine {ROLLED[game]}")
    log = players_log(cli)
    cli("ship add Arrived --secret")
    cli("atlas hazard Hoth --name Hours --secret")
    assert players_log(cli) == log != []


def test_a_ship_that_is_hidden_in_mid_trip_stops_moving_the_clock(cli):
    cli("campaign new C --system d6 --ship Gull --at Ryloth")
    cli("jump Naboo --stepwise --skill 5D")
    cli("ship set --secret")
    clock = cli("status")["clock_hours"]
    assert cli("resume 90")["in_flight"]
    assert cli("status")["clock_hours"] == clock


def test_choosing_an_npc_ship_does_not_change_the_players_ship(cli):
    cli("campaign new C --system d6 --ship Tern --at Ryloth")
    cli("ship add Gull")
    cli("ship add Raider --npc")
    seen = cli("status --players")
    cli("ship use Raider")
    cli("navigator add Thrawn --skill 9D")
    assert cli("status --players") == seen
    cli("ship remove Raider")
    assert cli("status --players") == seen


def test_the_players_see_only_the_plan_of_a_trip_that_is_rolled_ahead(cli):
    seen, endings = [], []
    for name, rolled in (("A", "90"), ("B", "10"), ("C", "2")):
        cli(f"campaign new {name} --system d6 --ship Gull --at Ryloth")
        trip = cli(f"jump Naboo --difficulty 15 --rolled {rolled} --meanwhile --seed 4")
        endings.append((trip["ending"], trip["clock_hours"]))
        replies = [cli(f"{line} --players") for line in ("status", "timeline", "trip", "log")]
        replies.append(json.loads(cli.text("campaign export --players"))["events"])
        seen.append(json.dumps(replies).replace(f'"campaign": "{name}"', ""))
    assert len(set(endings)) == 3
    assert len(set(seen)) == 1
    assert "Gull arrives at Naboo" in seen[0]
    cli("wait next")
    assert "Stopped" in players_log(cli)[0][1]


def test_an_overdue_ship_is_still_in_flight_with_no_date(cli):
    cli("campaign new C --system d6 --ship Gull --at Ryloth")
    cli("jump Naboo --hours 10 --difficulty 15 --rolled 2 --rolled 90 --meanwhile")
    cli(f"wait {cli('status --players')['ships'][0]['arrives_hours']}h")
    (ship,) = cli("status --players")["ships"]
    assert (ship["in_flight"], ship["destination"], ship["arrives_hours"]) == (True, "Naboo", None)
    assert cli("timeline --players")["entries"] == []


@pytest.mark.parametrize(
    ("system", "where"), [("d6", "R-16"), ("serenity", "Border 99"), ("spelljammer", "1 2")]
)
def test_a_revealed_secret_does_not_show_its_first_name(cli, system, where):
    cli(f"campaign new C --system {system}")
    cli(f"atlas add 'Vader Base' {where} --secret")
    cli("ship add 'Vader One' --secret --at 'Vader Base'")
    cli("atlas hazard 'Vader Base' --obstacle 1")
    cli("note add 'Vader Base has a new name'")
    if system == "d6":
        cli("route Hoth 'Vader Base' --hours 5")
    cli("atlas move 'Vader Base' --rename Sanctum")
    cli("atlas reveal Sanctum")
    getattr(navicomp, system).ship.set("Vader One", rename="Gift", secret=False, campaign="C")
    said = cli.text("campaign export --players") + cli.text("atlas find Sanctum --players --json")
    assert "Gift" in said
    assert not any(name in said.lower().replace(" ", "") for name in ("vaderbase", "vaderone"))


def test_typed_text_that_names_a_secret_is_held_back_and_the_gm_sees_why(cli, game):
    cli("atlas add Zyxxa R-16 --secret")
    why = "held back from the players: it names the secret Zyxxa"
    for line, listed in (
        ("atlas lane 'Zyxxa Run' Ryloth Naboo --class major", "atlas lanes"),
        ("atlas hazard Hoth --name 'Fleet from Zyxxa'", "atlas hazards"),
        ("atlas add 'Moon of Zyxxa' R-16", "atlas show 'Moon of Zyxxa'"),
        ("note add 'Ask about Zyxxa'", "note list"),
    ):
        assert why in cli(line)["notes"][-1]
        assert "names" in cli.text(listed)
    cli(f"jump Naboo {ROLLED[game]}")
    assert len(players_log(cli)) == 1
    assert "zyxxa" not in cli.text("campaign export --players").lower()
    assert why in cli.error("atlas reveal 'Zyxxa Run'")
    cli("note reveal 1")
    assert cli("note list --players")["entries"][0]["text"] == "Ask about Zyxxa"
    cli("atlas reveal Zyxxa")
    assert "Zyxxa Run" in cli.text("atlas lanes --players")


def test_a_document_with_secrets_says_so_and_marks_each(cli, game):
    cli(f"jump Tatooine {ROLLED[game]}")
    cli("note add Harmless")

    def documents(options=""):
        lines = ("log export", "log export --format csv", "briefing Naboo")
        return [cli(f"{line} {options}") for line in lines]

    def is_marked(document):
        return "gm-only" in document["filename"], "GM only" in document["text"].splitlines()[0]

    assert list(map(is_marked, documents())) == [(False, False)] * 3
    cli("note add 'The informant lies' --secret")
    cli("atlas hazard Naboo --name Pirates --obstacle 2 --secret")
    assert list(map(is_marked, documents())) == [(True, True)] * 3
    assert list(map(is_marked, documents("--players"))) == [(False, False)] * 3
    rows = documents()[1]["text"].splitlines()[1:]
    assert ["(secret)" in row for row in rows] == [False, False, True, True]
    assert "GM only" in cli.text("campaign export").splitlines()[1]
    cli("atlas hide Hoth")
    assert cli("atlas export --format csv")["filename"] == "atlas-gm-only.csv"


def test_the_players_log_never_reads_a_hidden_ships_entries(cli):
    cli("campaign new C --system d6 --ship Gull --at Ryloth")
    cli("ship add Raider --npc --at Hoth")
    cli("jump Tatooine --rolled 90")
    for place in ("Bespin", "Hoth", "Naboo"):
        cli(f"jump {place} --ship Raider --rolled 90")
    cli("wait 1h")
    with sqlite3.connect(folder.find("C")) as file:
        file.execute("DROP TRIGGER no_deleting")
        file.execute("DELETE FROM events WHERE summary LIKE 'Raider,%'")
    file.close()
    assert [number for number, _ in players_log(cli)] == [1, 2]


def test_only_the_words_that_the_gm_gave_a_bundled_place_are_searched(cli):
    cli("campaign new C --system serenity")
    bundled = cli("atlas show Osiris --players")
    assert "money" in bundled["place"]["note"]
    cli("ship add Money --secret")
    assert cli("atlas show Osiris --players") == bundled
    cli("atlas move Osiris --note 'Money docks here'")
    assert cli("atlas show Osiris --players")["place"]["note"] == ""
    assert "names the secret Money" in cli("atlas show Osiris")["notes"][-1]
    cli("wave Ariel Osiris --message 'Follow the Money'")
    assert [wave["message"] for wave in cli("waves --players")["waves"]] == [""]


def secret_notes(trip):
    return [note for note in trip["notes"] if "(secret)" in note]


def test_the_warning_of_a_secret_hazard_follows_the_trip(cli):
    cli("campaign new C --system ffg --ship Gull --at Tatooine")
    assert not secret_notes(
        cli("jump Naboo --via Geonosis --prefer fewest-checks --stepwise --brisk")
    )
    cli("atlas hazard Naboo --name Picket --secret")
    (warning,) = secret_notes(cli("resume"))
    assert warning.startswith("Leg 2: The ship runs into Picket (secret)")
    assert not secret_notes(cli("divert Ryloth"))
    assert secret_notes(cli("resume --back")) == [warning]
    asked = cli("resume '1 success' '1 success'")
    assert "Picket" in asked["question"]["prompt"]
    assert not secret_notes(asked)
    (told,) = secret_notes(cli("resume no"))
    assert "flew through Picket" in told


@pytest.mark.parametrize("edit", ["atlas reveal Pirates", "atlas remove Pirates"])
def test_a_secret_obstacle_is_told_of_while_it_is_secret(cli, edit):
    cli("campaign new C --system ffg --ship Gull --at Tatooine")
    cli("atlas hazard Naboo --name Pirates --obstacle 2 --secret")
    trip = cli("jump Naboo --via Geonosis --prefer fewest-checks --stepwise --brisk")
    assert [note[:33] for note in secret_notes(trip)] == ["Leg 2: The ship runs into Pirates"]
    flown = cli("resume '1 success' '1 success' --dry-run")
    assert secret_notes(flown) == ["Pirates (secret) added 2 Setback dice on leg 2."]
    cli(edit)
    assert not secret_notes(cli("resume"))


def test_an_obstacle_is_not_foretold_for_a_leg_that_the_game_does_not_count_it_on(cli):
    cli("campaign new C --system serenity --ship Gull --at Ariel")
    cli("atlas hazard Sihnon --name Patrol --obstacle 3 --secret")
    trip = cli("jump Ezra --via Sihnon --stepwise --brisk --seed 2")
    assert [note[:32] for note in secret_notes(trip)] == ["Leg 1: The ship runs into Patrol"]
    onward = cli("resume 30")
    assert onward["question"]
    assert secret_notes(onward) == ["Patrol (secret) added 3 difficulty on leg 1."]


def test_removing_a_secret_that_a_trip_needs_is_refused_without_its_id(cli):
    cli("campaign new C --system d6 --ship Gull --at Tatooine")
    cli("ship add Tern --at Naboo")
    cli("atlas add Haven P-16 --secret")
    cli("jump Haven --ship Tern --meanwhile --rolled 40")
    assert cli.error("atlas remove Haven").endswith(
        "a place that the trip needs is not on the chart; "
        'finish that trip first, or end it with `navicomp stop --ship "Tern"`'
    )
