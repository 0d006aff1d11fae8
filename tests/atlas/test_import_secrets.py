"""Doubt about a secret hides it or stops the import, and never shows it to the players."""

from pathlib import Path

import pytest

import navicomp
from navicomp.core.errors import BadInput

MISREAD = Path(__file__).with_name("fixtures") / "misread"
GAMES = {"d6": ("grid", "A-1"), "serenity": ("zone,value", "NW,5"), "spelljammer": ("x,y", "1,2")}


def table(game, header, lair, town):
    columns, where = GAMES[game]
    return f"name,{columns},{header}\nLair,{where},{lair}\nTown,{where},{town}\n"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("header", "lair", "town"),
    [
        ("hidden", "yes", ""),
        ("Secret?", "?", "no"),
        ("secret", "#N/A", "-"),
        ("GM eyes only", "x", ""),
        ("isSecret", "TRUE", "FALSE"),
        ("Hidden from", "everyone", ""),
        ("issecret", "1", "0"),
        ("On the map?", "no", "yes"),
        ("Type", "Hidden outpost", "colony"),
        ("Geheim", "ja", "nein"),
        ("Known to players", "no", "yes"),
        ("Discovered", "", "x"),
        ("Visibility", "GM", "public"),
        ("Status", "Undiscovered", "colony"),
        ("Tags", "ice; secret", "ice"),
        ("Notes", "Don't tell the players", "a secret recipe"),
    ],
)
def test_any_mark_of_a_secret_hides_its_row(importer, game, header, lair, town):
    load = importer(game)
    load(table(game, header, lair, town))
    assert load.secret("Lair", "Town") == [True, False]


@pytest.mark.parametrize(
    ("header", "lair", "town"),
    [
        ("Players", "no", "yes"),
        ("Not secret", "", "x"),
        ("Revealed", "", "session 3"),
        ("State", "draft", "public"),
    ],
)
def test_a_mark_that_could_mean_either_stops_the_import(load, header, lair, town):
    with pytest.raises(BadInput, match="may mark secrets"):
        load(table("d6", header, lair, town))
    assert load(table("d6", header, lair, town), columns="ignore=3").ignored_columns == [header]
    assert load.secret("Lair", "Town") == [False, False]
    load(table("d6", header, lair, "yes"), columns="public=3")
    assert load.secret("Lair", "Town") == [True, False]


def test_the_gms_notes_are_not_the_places_note(importer):
    load = importer("spelljammer")
    result = load(table("spelljammer", "Notes (GM only)", "a trap", ""))
    assert (result.ignored_columns, load.place("Lair").note) == (["Notes (GM only)"], "")


@pytest.mark.parametrize(
    "content",
    [
        "name,grid\nTown,A-1\nGM ONLY\nLair,A-2",
        "Secret bases\nname,grid\nLair,A-2\n\nThe rest\nname,grid\nTown,A-1",
        {"worlds": [{"name": "Town", "grid": "A-1"}], "hidden": [{"name": "Lair", "grid": "A-2"}]},
        [{"name": "Town", "grid": "A-1"}, {"name": "Lair", "grid": "A-2", "is": {"secret": True}}],
        "name,grid,,system,sector,secret\nTown,A-1,,Sun,Javin,\nLair,A-2,,Star,Javin,yes",
        "name,grid,,type,status\nTown,A-1,,moon,\nLair,A-2,,planet,hidden",
        "name,grid,secret\nTown,A-1,\nLair,A-2,yes\nLair,A-2,no",
    ],
)
def test_titles_keys_and_repeated_rows_hide_too(load, content):
    load(content, overwrite=True)
    assert load.secret("Lair", "Town") == [True, False]


def test_a_lane_is_secret_by_its_own_row_or_if_all_its_worlds_are(load):
    load(
        "name,grid,lane,secret\nAsh,A-1,Hop; Way,yes\nElm,A-2,Hop,yes\nOak,A-3,Way,",
        "lane,class,hidden\nRoad,common,yes",
        "lane,world\nRoad,Hoth\nRoad,Endor",
    )
    assert load.secret("Hop", "Way", "Road") == [True, False, True]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("overwrite", [False, True])
def test_importing_again_does_not_hide_what_the_gm_revealed(importer, game, overwrite):
    load = importer(game)
    load(table(game, "secret", "yes", ""))
    load.do("reveal", "Lair")
    load.do("move", "Town", rename="Town")
    result = load(table(game, "secret", "yes", "yes"), overwrite=overwrite)
    assert load.secret("Lair", "Town") == [False, True]
    assert "stays revealed" in result.warnings[0]


def test_a_revealed_lane_stays_revealed_in_a_restored_backup(load, tmp_path):
    lane = "lane,world,secret\nRoad,Hoth,yes\nRoad,Endor,"
    load(lane)
    load.do("reveal", "Road")
    backup = tmp_path / "backup.json"
    backup.write_text(navicomp.campaigns.export(campaign=load.campaign).text, encoding="utf-8")
    navicomp.campaigns.import_(backup, overwrite=True)
    load(lane)
    assert load.secret("Road") == [False]


@pytest.mark.parametrize("game", GAMES)
def test_only_overwrite_lets_a_file_reveal_a_secret(importer, game):
    load = importer(game)
    load(table(game, "secret", "yes", "yes"))
    assert "stay secret" in load(table(game, "secret", "", "no")).warnings[0]
    assert "are revealed" in load(table(game, "secret", "", "no"), overwrite=True).warnings[0]
    assert load.secret("Lair", "Town") == [True, False]


def test_a_bundled_place_keeps_its_secret_and_details_when_the_chart_is_replaced(importer):
    load = importer("serenity")
    load(MISREAD / "another-verse.csv", replace=True)
    assert load.secret("Miranda", "Ezra") == [True, False]
    assert (load.place("Jiuxing").quadrants, load.place("Jiuxing").value) == (("SW", "NW"), 600)
    assert not load.place("Ariel")
