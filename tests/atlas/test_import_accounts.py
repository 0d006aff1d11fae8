"""Every cell of a file is used or reported, and what can be read two ways is refused."""

import json
from pathlib import Path

import pytest

import navicomp
from navicomp.core.errors import BadInput

MISREAD = Path(__file__).with_name("fixtures") / "misread"
POINTS, LINES = MISREAD / "points-in-squares.geojson", MISREAD / "lanes-in-squares.geojson"


def warned(result):
    return " ".join(result.warnings)


@pytest.mark.parametrize(
    ("game", "table"),
    [
        ("ffg", "name,grid,climate\nAsh,A-1,dry"),
        ("d6", "name,grid,climate\nAsh,A-1,dry"),
        ("serenity", "planet,zone,value,climate\nAsh,Core,5,dry"),
        ("spelljammer", "planet,x,y,climate\nAsh,1,2,dry"),
    ],
)
def test_a_dry_run_gives_the_same_report_and_changes_nothing(importer, game, table):
    load = importer(game)
    before = navicomp.campaigns.export(campaign=load.campaign).text
    dry = load(table, dry_run=True, replace=True)
    assert navicomp.campaigns.export(campaign=load.campaign).text == before
    real = load(table, replace=True)
    assert dry.headline == real.headline.replace("Imported", "Would import")
    assert dry.ignored_columns == real.ignored_columns == ["climate"]
    assert load.place("Ash")


def test_utf8_is_read_as_typed(load):
    load(MISREAD / "arrows.csv")
    assert load.do("show", "Tatooine Ryloth Geonosis").headline == "Tatooine→Ryloth→Geonosis"


def test_worlds_may_name_their_lanes(load):
    assert "order of the rows" in warned(load(MISREAD / "lane-column.csv"))
    assert load.stops("Ghost Road") == ["Ashfall", "Brinemoor", "Cinderwick"]
    rows = "Oak,A-1,Way,common,2\nYew,A-2,,,\nElm,A-3,Way; Hop,,1\nFir,A-4,Hop,,5"
    result = load("name,grid,route,class,order\n" + rows)
    assert (result.worlds, result.warnings) == (4, [])
    assert (load.stops("Way"), load.stops("Hop")) == (["Elm", "Oak"], ["Elm", "Fir"])


def test_an_alphabetical_list_of_worlds_makes_no_lane(load):
    result = load("name,grid,route\nAsh,A-1,Way\nElm,T-1,Way\nFir,C-1,Way\nOak,R-1,Way")
    assert (result.worlds, result.lanes) == (4, 0)
    assert "add an order column" in result.skipped[0].reason


@pytest.mark.parametrize(
    "sheet",
    [
        "name,grid\nAsh,A-1\nElm,A-2\n\nlane,world\nRoad,Ash\nRoad,Hoth",
        "name,grid\nAsh,A-1\nElm,A-2\nlane,world\nRoad,Ash\nRoad,Hoth",
        "Lanes\nlane,world\nRoad,Ash\n,Hoth\n\nWorlds\ngrid,planet\nA-1,Ash\nA-2,Elm",
        "name,grid,,lane,world\nAsh,A-1,,Road,Ash\nElm,A-2,,Road,Hoth",
        "name,grid,,,\nAsh,A-1,,lane,world\nElm,A-2,,Road,Ash\n,,,Road,Hoth",
        "name,grid,,name,grid\nAsh,A-1,,Elm,A-2\n\nlane,class,world\nRoad,,Ash\nRoad,,Hoth",
        "name,grid\nAsh,A-1\n\nShip,Position\nFalcon,R-16\n\nname,grid\nElm,A-2\n"
        "lane,from,to\nRoad,Ash,Hoth",
        'name,grid\nAsh,A-1\nElm,A-2\n\nroute,stops\nRoad,"Ash, Hoth"',
        "name,grid\nAsh,A-1\nElm,A-2\n\nroute,stop 1,stop 2\nRoad,Ash,Hoth",
    ],
)
def test_every_table_on_a_sheet_is_read(load, sheet):
    result = load(sheet)
    assert (result.worlds, result.lanes, result.skipped) == (2, 1, [])
    assert (load.place("Elm").grid, load.stops("Road")) == ("A-2", ["Ash", "Hoth"])


def test_whatever_is_not_used_is_named(load):
    result = load(
        "My galaxy\nname,grid,system,climate,,starport\nAsh,A-1,Ash system,dry,stray,A\n"
        "Elm,A-2,,,,B\nOak,A-3,,,,C\n\nShip,Captain\nFalcon,Han"
    )
    assert result.ignored_columns == ["system", "climate", "column 5", "starport"]
    assert all(column.field or column.reason for column in result.layouts[0].columns)
    assert all(text in warned(result) for text in ("My galaxy", "Ship", "table 2"))
    assert result.conflicts == []


def test_json_that_is_not_used_is_named(load):
    worlds = [{"name": "Ash", "grid": "A-1", "more": {"moons": 2}}, 7]
    result = load({"worlds": worlds, "crew": [{"who": "Han"}], "version": 2})
    assert (result.ignored_columns, [row.line for row in result.skipped]) == (["more.moons"], [2])
    assert all(text in warned(result) for text in ("crew", "version"))


def test_a_mapping_can_be_for_one_table(load):
    load("A-1,Ash", "Elm,A-2", columns="1:grid,name;2:name,grid")
    assert [load.place(name).grid for name in ("Ash", "Elm")] == ["A-1", "A-2"]
    with pytest.raises(BadInput, match="none of these tables"):
        load("name,grid\nOak,A-1", "name,grid\nYew,A-1", columns="name=2")


@pytest.mark.parametrize("columns", [None, "grid=2+3", "name=1,x=2,y=3", "grid=X_GRID+Y_GRID"])
def test_a_square_may_be_in_two_columns(load, columns):
    load(MISREAD / "grid-in-two-columns.csv", columns=columns)
    assert [load.place(name).grid for name in ("Ashfall", "Brinemoor")] == ["C-4", "R-16"]


def test_a_table_with_no_squares_is_told_so(load):
    with pytest.raises(BadInput, match="there is no grid column") as refusal:
        load(MISREAD / "no-grid.csv")
    assert "lane=" not in str(refusal.value)


def test_another_grid_is_refused_unless_it_replaces_ours(load):
    with pytest.raises(BadInput, match="another grid: 5 of its 5"):
        load(MISREAD / "another-grid.csv")
    load(MISREAD / "another-grid.csv", replace=True)
    assert load.place("Dunewick").grid == load.place("Tatooine").grid == "N-13"


@pytest.mark.parametrize("commands", [[[POINTS], [LINES]], [[LINES, POINTS]]])
def test_a_map_with_coordinates_of_its_own_gives_lanes_but_no_positions(load, commands):
    results = [load(*files) for files in commands]
    (warning,) = [warning for result in results for warning in result.warnings]
    assert "do not fit" in warning
    assert not any(result.conflicts for result in results)
    assert not load.place("Farhollow")
    assert load.stops("Test Road") == ["Ashfall", "Dustmere", "Brinemoor", "Cinderwick"]


def test_known_worlds_show_that_coordinates_do_not_fit(load):
    result = load("name,x,y\nHoth,3,4\nEndor,5,5\nNaboo,9,9\nAsh,4,4")
    assert (result.conflicts, load.place("Ash"), result.ignored_columns) == ([], None, ["x", "y"])
    assert 'puts "Ash" in E-5' in warned(load("name,x,y\nAsh,4,4"))


def test_a_multipoint_of_one_position_is_a_point(load):
    def feature(name, *positions):
        geometry = {"type": "MultiPoint", "coordinates": positions}
        return {"properties": {"name": name}, "geometry": geometry}

    result = load({"features": [feature("Ash", [5, 5]), feature("Elm", [5, 5], [50, 5])]})
    assert (load.place("Ash").grid, [row.name for row in result.skipped]) == ("L-9", ["Elm"])


def test_a_world_that_is_split_from_its_alias_is_reported(load):
    assert "Rakata Prime and Lehon" in warned(load(MISREAD / "world-and-alias.csv"))


@pytest.mark.parametrize(
    "files", [[MISREAD / "near-names.csv"], ["name,grid\nV'orn,C-4", "name,grid\nVorn,T-18"]]
)
def test_like_names_far_apart_are_two_worlds(load, files):
    for file in files * 2:
        load(file)
    load("lane,world\nRoad,V'orn\nRoad,Vorn")
    assert load.stops("Road") == ["V'orn", "Vorn (T-18)"]
    assert (load.place("V'orn").grid, load.place("Vorn (T-18)").grid) == ("C-4", "T-18")


def test_regions_with_detail_are_read_and_unknown_ones_reported(load):
    assert "Inner Ward" in warned(load(MISREAD / "region-with-detail.csv"))
    assert load.place("Testa").region == load.place("Testab").region == "Core"
    result = load("name,grid,region\nAsh,A-1,The Rift\nElm,A-1,Mid Rim/Outer Rim")
    assert all(text in warned(result) for text in ("unknown", "The Rift", "Mid Rim/Outer Rim"))


def test_spreadsheet_errors_and_dates_are_not_names(load):
    names = ["#REF!", "#N/A", "Err:502", "1-Mar", "2024-03-01", "3/1/2024", "3 March 2024", "4-LOM"]
    result = load("name,grid\n" + "".join(f"{name},A-1\n" for name in names))
    assert [row.name for row in result.skipped] == names[:-1]


def test_a_problem_of_many_rows_is_one_warning(load):
    result = load("name,grid\nAsh,A-1\n" + "".join(f"W{n}x,{n}/7\n" for n in range(500)))
    assert result.warnings == ["file: 500 rows skipped: the square is missing or cannot be read."]


def test_rows_that_quotes_swallow_are_reported(load):
    assert "runs over" in warned(load('name,grid,note\nAsh,A-1,"big\nElm,A-2,a 12" gun'))


@pytest.mark.parametrize("overwrite", [False, True])
def test_the_report_says_whose_values_were_kept(load, overwrite):
    result = load("name,grid\nHoth,A-1", overwrite=overwrite)
    assert ("were kept" in json.dumps(result.notes)) != overwrite


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (MISREAD / "european-figures.csv", "either 1250 or 1.25"),
        ("name;x;y\nBral;1,250;7", "either 1250 or 1.25"),
        ("name,x,y\nBral,12.500,7", "either 12500 or 12.5"),
        ("name,x (km),y (km)\nBral,1,2", "may not be in miles"),
        ("name,x,y\nBral,1,250,12,500", "more cells than the header"),
        ("name,x,y,z\nBral,1,2,#REF!", "spreadsheet error"),
    ],
)
def test_a_figure_that_could_be_another_is_refused(importer, table, cause):
    with pytest.raises(BadInput, match=cause):
        importer("spelljammer")(table)


def test_a_listed_place_has_its_blanks_filled_and_its_differences_reported(importer):
    load = importer("spelljammer")
    load("name,x,y\nBral,1,2")
    result = load("name,x,y,note,aka\nBral,1,3,Home,The Rock")
    place = load.place("Bral")
    assert (place.y, place.note, place.aliases) == (2, "Home", ("The Rock",))
    assert "its y is" in result.conflicts[0].reason
    load.do("remove", "Bral")
    assert "removed" in load("name,x,y\nBral,1,2\nReef,3,4").skipped[0].reason


@pytest.mark.parametrize(
    "row", ["From,Via,To\nHop,Hoth,Bespin,Endor", "From,To,Via\nHop,Hoth,Endor,Bespin"]
)
def test_a_lane_passes_through_its_via_column(load, row):
    load(f"Route,{row}")
    assert load.stops("Hop") == ["Hoth", "Bespin", "Endor"]


def test_a_ditto_mark_is_not_a_value(load):
    result = load('name,grid,sector\nAsh,A-1,Javin\nElm,A-2,""""')
    assert [(row.name, "row above" in row.reason) for row in result.conflicts] == [("Elm", True)]


def test_text_that_is_not_unicode_is_shown_as_it_was_read(load):
    content = "name,grid\nКузня,A-1"
    assert "Êóçíÿ" in load(content.encode("cp1251"), dry_run=True).warnings[0]
    assert not load(content).warnings


def test_sums_are_skipped_wherever_they_stand(importer):
    result = importer("spelljammer")("name,x,y\nAsh,1,2\nTotal,1,2\nAverage,1,2\nElm,3,4")
    assert [row.name for row in result.skipped] == ["Total", "Average"]


def test_a_file_that_gives_nothing_names_its_unused_columns(load):
    with pytest.raises(BadInput, match='Not used: "column 3"'):
        load("Lane,Stops\nHop,Hoth,Endor")


def test_unknown_headers_get_advice_that_keeps_the_sector_out_of_the_name(load):
    with pytest.raises(BadInput, match=r"no name column.*name=1,grid=2,sector=3"):
        load("Planète,Coordonnées,Secteur\nCendre,R-16,Arkanis")


def test_stops_may_have_two_way_arrows_and_blanks_between_them(load):
    result = load("Lane,Stop 1,Stop 2,Stop 3\nHop,Hoth <-> Bespin,-,Endor ↔ Naboo")
    assert (load.stops("Hop"), result.skipped) == (["Hoth", "Bespin", "Endor", "Naboo"], [])


def test_a_table_of_lanes_is_told_that_it_lacks_worlds(load):
    with pytest.raises(BadInput, match="no world column"):
        load("Lane,Start,End\nHop,Hoth,Endor")
