"""Doubt about a secret hides it or stops the import, and never shows it to the players."""

import re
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
        ("Hush", "x", ""),
        ("Fog of war", "on", "off"),
        ("Notes", "the party hasn't found this yet", "the party is here"),
        ("Notes", "This base is secret", "home of the secret police"),
        ("Notes", "keep hidden until session 5", "hide traders"),
        ("Notes", "SPOILER they are all dead", ""),
        ("Status", "not found yet", "visited"),
        ("Status", "unknown to the party", "visited"),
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
        ("Under wraps", "TRUE", "FALSE"),
        ("Told them yet", "no", "no"),
        ("Скрыто", "да", ""),
        ("Shh", "1", "0"),
        ("Mum", "x", "ask Bob"),
        ("Who", "just me", "everyone"),
        ("Later", "★", ""),
    ],
)
def test_a_mark_that_could_mean_either_stops_the_import(load, header, lair, town):
    with pytest.raises(BadInput, match="may mark secrets"):
        load(table("d6", header, lair, town))
    assert load(table("d6", header, lair, town), columns="ignore=3").ignored_columns == [header]
    assert load.secret("Lair", "Town") == [False, False]
    load(table("d6", header, "", "yes"), columns="public=3")
    assert load.secret("Lair", "Town") == [True, False]


@pytest.mark.parametrize("game", GAMES)
def test_one_refusal_names_every_column_of_marks(importer, game):
    load, content = importer(game), table(game, "Mum,,Later", "x,,yes", ",x,no")
    with pytest.raises(BadInput, match=r'"Mum" may mark secrets.*"Later"') as refusal:
        load(content)
    advice = re.search(r"ignore=\d\+\d\+\d", str(refusal.value))[0]
    assert len(load(content, columns=advice).ignored_columns) == 3


@pytest.mark.parametrize(
    ("header", "lair", "town"),
    [
        ("Inhabited?", "yes", "no"),
        ("canon", "1", "0"),
        ("Remarks", "checked", "checked"),
        ("Tier", "1", "2"),
        ("Spectrum", "F", "G"),
        ("Garrison", "none", "small"),
    ],
)
def test_plain_facts_are_not_taken_for_marks(load, header, lair, town):
    assert load(table("d6", header, lair, town)).ignored_columns == [header]
    assert load.secret("Lair", "Town") == [False, False]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("note", ["All of the above are secret", "* = hidden", "Secrets:\nLair"])
def test_a_footnote_about_secrets_stops_a_table_that_has_no_marks(importer, game, note):
    load = importer(game)
    with pytest.raises(BadInput, match="not clear which rows"):
        load(table(game, "climate", "dry", "wet") + f"\n{note}")
    load(table(game, "climate", "dry", "wet") + "\nGM notes: bring dice")
    load(table(game, "secret", "x", "") + f"\n{note}")
    assert load.secret("Lair", "Town") == [True, False]


@pytest.mark.parametrize("game", GAMES)
def test_a_table_that_is_not_read_still_hides_what_it_calls_secret(importer, game):
    load = importer(game)
    result = load(table(game, "climate", "dry", "wet") + "\nSecret bases\nname,owner\nLair,Hutts")
    assert load.secret("Lair", "Town") == [True, False]
    assert any("listed as secret in table 2" in warning for warning in result.warnings)


@pytest.mark.parametrize(
    ("name", "header", "lair", "secrets"),
    [
        ("secret-bases.csv", "climate", "dry", [True, True]),
        ("with secrets.csv", "hidden", "x", [True, False]),
        ("GM atlas.csv", "climate", "dry", [False, False]),
    ],
)
def test_a_files_name_hides_rows_that_have_no_marks(load, tmp_path, name, header, lair, secrets):
    (tmp_path / name).write_text(table("d6", header, lair, ""), encoding="utf-8")
    load(tmp_path / name)
    assert load.secret("Lair", "Town") == secrets


def test_a_maps_own_name_hides_its_entries(load):
    point = {"properties": {"name": "Lair"}, "geometry": {"type": "Point", "coordinates": [9, 9]}}
    load({"name": "GM only", "features": [point]})
    assert load.secret("Lair") == [True]


def test_a_secret_row_that_is_skipped_still_hides_its_place(importer):
    load = importer("spelljammer")
    load("name,x,y,secret\nLair,1,2,\nLair,?,,yes")
    assert load.secret("Lair") == [True]


def test_a_public_note_that_speaks_of_secrets_is_pointed_out(importer):
    result = importer("spelljammer")(table("spelljammer", "note", "He is secretly a spy", "Calm"))
    assert [warning.endswith('secrets: "Lair".') for warning in result.warnings] == [True]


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
