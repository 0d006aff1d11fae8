"""The players' view holds no secret, and exports keep users' text as text."""

import csv
import io
import json

import pytest

import navicomp
from navicomp.api import commands

SECRETS = (
    "zyxxa prime",
    "zyxxaprime",
    "hideout",
    "ghost run",
    "shadow ship",
    "vader is",
    "minefield",
)


@pytest.fixture(params=["ffg", "d6"])
def table(cli, request):
    rolled = {"ffg": "--intellect 3 --rolled 2s", "d6": "--rolled 90"}[request.param]
    cli(f"campaign new C --system {request.param} --ship Falcon --at Tatooine")
    cli("atlas add 'Zyxxa Prime' R-16 --secret --alias Hideout --starport stellar")
    cli("atlas lane 'Ghost Run' Tatooine 'Zyxxa Prime' Hoth --class major --secret")
    cli("atlas hazard P-14 --name Minefield --obstacle 2 --secret")
    cli("ship add 'Shadow Ship' --at Hoth --npc --secret")
    cli("note add 'Vader is the father' --secret")
    cli('note add "They say Zyxxa Prime\'s docks are open"')
    cli("note add 'Jabba wants his money'")
    cli(f"jump Bespin --ship 'Shadow Ship' {rolled}")
    cli(f"jump Geonosis {rolled}")
    cli(f"jump Hideout {rolled}")
    return cli


def everything_for_players(cli):
    lines = [
        *("status", "log --all", "trip", "note list", "ship list", "navigator list"),
        *("atlas find zyx", "atlas find hide", "atlas show Tatooine", "atlas show R-16"),
        *("atlas lanes", "atlas hazards", "atlas map", "atlas near Tatooine --limit 999"),
        "plot Tatooine Hoth",
    ]
    documents = [
        *("campaign export", "log export --working", "log export --format html"),
        *("log export --format csv", "briefing Tatooine Hoth", "atlas export"),
    ]
    said = [cli.text(f"{line} --players {form}") for line in lines for form in ("", "--json")]
    said += [cli.text(f"{line} --players") for line in documents]
    said += [
        cli.error(f"{line} --players") for line in ("plot Tatooine Zyxxa", "atlas show 'ghost ru'")
    ]
    return " ".join(" ".join(said).lower().split())


def test_no_answer_suggestion_or_export_tells_a_secret(table):
    said = everything_for_players(table)
    assert [secret for secret in SECRETS if secret in said] == []
    assert "jabba wants his money" in said
    assert "tatooine → geonosis" in said


def test_a_secret_is_as_unknown_as_what_does_not_exist(table):
    real, false = (
        table.error(f"plot Tatooine {name} --players") for name in ("Hideout", "Hidexut")
    )
    assert real.replace("Hideout", "Hidexut") == false


def test_revealing_a_world_brings_back_all_that_tells_of_it(table):
    assert table("status --players")["position"] is None
    table("atlas reveal hideout")
    assert table("status --players")["position"] == "Zyxxa Prime"
    assert len(table("note list --players")["entries"]) == 2
    assert table("log --players")["entries"][-1]["summary"] == "Revealed Zyxxa Prime"


def test_a_secret_stays_one_when_renamed_or_removed(table):
    table("atlas move hideout --rename Sanctum")
    table("ship set --at Hoth")
    table("atlas remove Sanctum")
    said = everything_for_players(table)
    assert [secret for secret in (*SECRETS, "sanctum") if secret in said] == []


def test_the_players_export_is_a_campaign_of_its_own(table, tmp_path):
    hours = table("status")["clock_hours"]
    table(f"campaign export {tmp_path / 'ours.json'} --players")
    table(f"campaign import {tmp_path / 'ours.json'} --name Ours")
    assert table("status")["clock_hours"] == hours
    assert table("atlas find Hideout")["matches"] == []
    assert table("plot Tatooine Bespin")["legs"]


def test_players_can_change_nothing(cli):
    cli("campaign new C --system ffg")
    for name in commands.all_names():
        if not commands.command_named(name).for_players:
            assert "only the GM" in cli.error(f"{name} --players")


def test_miranda_is_secret_from_the_start_with_or_without_a_campaign(cli):
    assert cli("serenity atlas find Miranda")["matches"][0]["secret"]
    assert cli("serenity atlas find Miranda --players")["matches"] == []
    cli("campaign new C --system serenity")
    assert "miranda" not in cli.text("campaign export --players").lower()
    cli("atlas reveal Miranda")
    assert cli("plot Haven Miranda --players")["destination"] == "Miranda"


def test_players_follow_a_trip_without_learning_its_seed(cli):
    cli("campaign new C --system d6 --at Tatooine")
    cli("jump Bespin --stepwise --skill 4D --seed 987654")
    seen = cli("trip --players")
    assert seen["under_way"]
    assert seen["entries"][0]["trip"]["destination"] == "Bespin"
    assert "987654" not in json.dumps(seen) + cli.text("campaign export --players")


HOSTILE = "=1+1 <script>alert(1)</script> [x](http://e.test) **@everyone** `[bold]`"


@pytest.fixture
def hostile():
    navicomp.campaigns.new("C", system="d6", ship=HOSTILE, at="Tatooine")
    navicomp.campaigns.use("C")
    navicomp.d6.atlas.add(HOSTILE, "R-17", campaign="C")
    navicomp.d6.jump(HOSTILE, rolled=99, campaign="C")


def test_text_stays_text_in_html_and_markdown(cli, hostile):
    for line in ("log export --working", "briefing Tatooine"):
        page, markdown = cli.text(f"{line} --format html"), cli.text(line)
        assert "&lt;script&gt;" in page
        assert not any(each in page for each in ("<script", "<a "))
        assert not any(each in markdown for each in ("<script", "[x](", "**@", "@everyone", " `[b"))


def test_text_stays_text_in_a_spreadsheet_and_a_terminal(cli, hostile):
    for line in ("log export --format csv", "atlas export --format csv"):
        cells = [cell for row in csv.reader(io.StringIO(cli.text(line))) for cell in row]
        assert any("<script>" in cell for cell in cells)
        assert not any(cell.startswith("=") for cell in cells)
    assert "`[bold]`" in cli.text("status")
    assert "control character" in cli.error("note add 'a\x1b[2Jb'")


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        (
            "Zorgath",
            [
                "atlas add A1x R-16 --secret",
                "atlas move A1x --rename Zorgath",
                "atlas move Zorgath --rename B2x",
            ],
        ),
        ("Echo Two", ["atlas add Plonk R-17 --secret --alias 'Echo Two'", "atlas remove Plonk"]),
        (
            "Death Fleet",
            ["atlas hazard Hoth --name 'Death Fleet' --secret", "atlas remove 'Death Fleet'"],
        ),
        ("Chimaera", ["ship add Chimaera --npc --secret", "ship remove Chimaera"]),
        ("秘密基地", ["atlas add 秘密基地 R-17 --secret"]),
    ],
)
def test_no_name_that_a_secret_has_had_gets_out(cli, name, lines):
    cli("campaign new C --system ffg")
    cli(f"note add '「明日{name}へ」'" if not name.isascii() else f"note add 'Beware of {name}.'")
    cli("note add Harmless")
    for line in lines:
        cli(line)
    assert cli("note list --players")["entries"] == [
        {"number": 1, "text": "Harmless", "secret": False}
    ]


def test_a_secret_obstacle_is_left_out_of_a_trip_and_the_trip_is_not(cli):
    cli("campaign new C --system d6 --at Bespin")
    cli("atlas hazard Hoth --name Ambush --obstacle 10 --secret")
    cli("jump Hoth --rolled 60")
    log = cli.text("log export --working --players")
    assert ("Arrived at Hoth" in log, "Ambush" in log) == (True, False)


def test_an_npcs_wave_is_secret_and_players_get_no_gm_advice(cli):
    cli("campaign new C --system serenity")
    cli("ship add Dortmunder --npc --at Ariel")
    cli("wave Ezra --ship Dortmunder --message Found")
    assert cli("waves --players")["waves"] == []
    assert "atlas add" not in cli.error("plot Ezra Xyzzy --players")
