"""Importing worlds and lanes, and merging them with what is there."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from navicomp.atlas.files import draft, world_rows
from navicomp.atlas.files.coordinates import to_geojson
from navicomp.atlas.files.importing import import_galaxy
from navicomp.atlas.galaxy.loading import galaxy_of
from navicomp.atlas.galaxy.sheets import LANE, SHEET, WORLD, row_of
from navicomp.core.errors import BadInput
from navicomp.core.files import UserFile
from navicomp.core.records import Records

FIXTURES = Path(__file__).with_name("fixtures")
WORLDS = (FIXTURES / "worlds.csv").read_bytes()
LANES = (FIXTURES / "lanes.csv").read_bytes()
BUNDLED = galaxy_of(Records())


@pytest.fixture
def records():
    return Records()


def load(records, *contents, **options):
    """Import some files, and check that doing so again would change nothing."""
    texts = [c if isinstance(c, str | bytes) else json.dumps(c) for c in contents]
    files = [UserFile("file", t.encode() if isinstance(t, str) else t) for t in texts]
    result = import_galaxy(records, files, **options)
    before = dict(records.changes)
    import_galaxy(records, files, **options)
    assert records.changes == before
    for sheet in records.all(SHEET).values():
        TypeAdapter(SHEET.shape).validate_python(sheet)
    return result


def find(records, name):
    return galaxy_of(records).find(name)


def paths(records, name):
    galaxy = galaxy_of(records)
    return [[galaxy.world(at).name for at in path] for path in galaxy.lookup_lane(name).paths]


def edit(records, name, **changes):
    galaxy = galaxy_of(records)
    world = galaxy.find(name)
    records.put(WORLD, world.id, row_of(galaxy.columns, world.index) | changes)


def lane(name, *stops, traffic=""):
    return "lane,class,world\n" + "".join(f"{name},{traffic},{stop}\n" for stop in stops)


def features(*items):
    return {"type": "FeatureCollection", "features": list(items)}


def point(name, x, y, **more):
    geometry = {"type": "Point", "coordinates": to_geojson(x, y)}
    return {"type": "Feature", "properties": {"planet": name, **more}, "geometry": geometry}


def line(name, *points):
    geometry = {"type": "LineString", "coordinates": [to_geojson(*p) for p in points]}
    return {"type": "Feature", "properties": {"hyperspace": name}, "geometry": geometry}


def test_one_sheet_holds_only_what_is_new(records):
    result = load(records, LANES, WORLDS)
    assert (result.worlds, result.lanes, result.added, result.merged) == (4, 2, 6, 0)
    assert (result.skipped, result.conflicts) == ([], [])
    assert list(records.changes) == [("sheet", "0001")]
    assert len(records.get(SHEET, "0001")["worlds"]["id"]) == 4
    world = find(records, "the reach")
    assert (world.name, world.starport, int(world.x), int(world.y)) == (
        ("Zéphyr Reach", "limited", 17, 15)
    )
    assert paths(records, "Ice Road") == [["Hoth", "Mørk"]]
    assert galaxy_of(records).lookup_lane("Ice Road").traffic == "light"


def test_bad_rows_and_details_are_reported_by_line(records):
    rows = ["Ash,r 16,", ",A-1,", "Birch,R-99,", "Cedar,,", "Bell\a,A-1,", "x" * 101 + ",A-1,"]
    result = load(records, "\n".join(["World,Coordinates,Starport", *rows, "Elm,R16,huge"]))
    assert result.worlds == 2
    assert [row.line for row in result.skipped] == [3, 4, 5, 6, 7]
    assert all((row.name + row.reason).isprintable() for row in result.skipped)
    assert [(row.line, row.name) for row in result.conflicts] == [(8, "Elm")]


@pytest.mark.parametrize("bad", ["name,grid\nAsh,nowhere", "{", lane("Road", "No", "Where"), "[]"])
def test_an_import_is_all_or_nothing(records, bad):
    with pytest.raises(BadInput):
        load(records, WORLDS, bad)
    assert not records.changes


def test_the_limit_on_worlds_holds_for_a_file_and_for_the_atlas(records, monkeypatch):
    for module, most in ((draft, len(BUNDLED) + 3), (world_rows, 3)):
        monkeypatch.setattr(module, "MOST_WORLDS", most)
        with pytest.raises(BadInput, match="limit"):
            load(records, WORLDS)
    assert not records.changes


@pytest.mark.parametrize(
    "table",
    [
        "7,Javin,Ash,http://x/Ash,K-18,Outer Rim\n8,Javin,Birch,http://x/Birch,K18,Outer Rim",
        "Nom;Case\nAsh;K-18\nBirch;K-18",
        "name,Case,region\nAsh,K-18,Core\nBirch,K-18,Core",
    ],
)
def test_the_proposed_mapping_works(records, table):
    with pytest.raises(BadInput, match=r"no (header|name column|grid column)") as refusal:
        load(records, table)
    assert load(records, table, columns=refusal.value.message.parts[-1].value).worlds == 2
    assert find(records, "Birch").grid == "K-18"


def test_a_mapping_leaves_alone_other_files_that_have_headers(records):
    assert load(records, WORLDS, LANES, "A-1,Ash", columns="grid,name").worlds == 5


@pytest.mark.parametrize(
    "data",
    [
        [{"name": "Ash", "grid": "A-1"}],
        {"Planets": [{"Planet": "Ash", "Grid": "A1"}]},
        {"data": [{"name": "Ash", "grid": "A-1"}], "version": 2},
        {"Ash": {"grid": "A-1"}},
        {"Ash": "A-1"},
        [["name", "grid"], ["Ash", "A-1"]],
        [{"name": "Ash", "x": 0.5, "y": 0.5}],
        [{"name": "Ash", "x": -1050, "y": 850}],
        point("Ash", 0.5, 0.5),
    ],
)
def test_shapes_of_json(records, data):
    load(records, data)
    assert find(records, "Ash").grid == "A-1"


def test_worlds_merge_by_name_or_alias(records):
    result = load(records, "name,grid,starport\nCloud City,K-18,field\nCORUSCANT,K-9,")
    assert (result.added, result.merged, len(galaxy_of(records))) == (0, 2, len(BUNDLED))
    bespin = find(records, "Bespin")
    assert (bespin.starport, bespin.starport_model_labelled) == ("field", False)
    assert [(row.line, "kept L-9" in row.reason) for row in result.conflicts] == [(3, True)]
    assert find(records, "Coruscant").grid == "L-9"


def test_overwrite_moves_a_world_into_its_new_square(records):
    load(records, "name,grid\nCoruscant,K-9", overwrite=True)
    world = find(records, "Coruscant")
    assert (world.grid, int(world.x), int(world.y)) == ("K-9", 10, 8)


def test_two_rows_do_not_collapse_into_one_bundled_world(records):
    load(records, "name,grid\nNar Shaddaa,S-12\nNal Hutta,S-12")
    load(records, lane("Hop", "Nal Hutta", "Nar Shaddaa"))
    assert paths(records, "Hop") == [["Nal Hutta", "Nar Shaddaa"]]
    assert find(records, "Nal Hutta").id == "nalhutta"


def test_namesakes_far_apart_both_keep_their_lanes(records):
    worlds = [point("Ash", 1.5, 1.5), point("Ash", 5.5, 1.5), point("Birch", 6.5, 1.5)]
    result = load(records, features(*worlds, line("Hop", (5.5, 1.5), (6.5, 1.5))))
    assert sorted(paths(records, "Hop")[0]) == ["Ash (F-2)", "Birch"]
    assert [row.line for row in result.conflicts] == [2]


def test_an_edit_does_not_mask_an_import_or_lose_its_secret(records):
    edit(records, "Hoth", secret=True)
    mine = {"id": "mine", "name": "Mine", "traffic": "light", "paths": [["hoth", "endor"]]}
    records.put(LANE, "mine", mine | {"secret": True})
    load(records, "name,starport\nHoth,stellar", lane("Mine", "Endor", "Bakura"))
    assert (find(records, "Hoth").starport, find(records, "Hoth").secret) == ("stellar", True)
    assert paths(records, "Mine") == [["Hoth", "Endor", "Bakura"]]
    assert galaxy_of(records).lookup_lane("Mine").secret


def test_a_removed_world_comes_back_only_with_overwrite(records):
    edit(records, "Alderaan", removed=True)
    table = "name,grid\nAlderaan,M-10\nAsh,A-1"
    assert "removed" in load(records, table).skipped[0].reason
    assert not galaxy_of(records).lookup("Alderaan")
    load(records, table, overwrite=True)
    assert find(records, "Alderaan").id == "alderaan"


def test_replace_keeps_earlier_imports_and_bundled_ids(records):
    load(records, WORLDS, LANES)
    edit(records, "Naboo", sector="Mine")
    load(records, "name,grid\nBrentaal IV,A-1", replace=True)
    galaxy = galaxy_of(records)
    assert (galaxy.get("brentaal").name, galaxy.get("brentaal").grid) == ("Brentaal IV", "A-1")
    assert len(galaxy) == 4 + len(["Tatooine", "Hoth", "Naboo", "Brentaal IV"])
    assert set(galaxy.lanes) == {"dustroad", "iceroad"}


@pytest.mark.parametrize(
    ("stops", "options", "expected"),
    [
        (["Kessel", "Ash"], {}, [["Formos", "Kessel", "Ash"]]),
        (["Kessel", "Ash", "Formos"], {}, [["Formos", "Ash", "Kessel"]]),
        (["Ash"], {}, [["Formos", "Kessel", "Ash"]]),
        (["Ash", "Hoth"], {}, [["Formos", "Kessel"], ["Ash", "Hoth"]]),
        (["Kessel", "Ash"], {"overwrite": True}, [["Kessel", "Ash"]]),
    ],
)
def test_rows_for_a_lesser_lane(records, stops, options, expected):
    edit(records, "Formos", grid="T-10", x=19.1, y=9.5)
    edit(records, "Kessel", grid="T-10", x=19.9, y=9.5)
    load(records, "name,grid\nAsh,W-10", lane("kessel run", *stops, traffic="common"), **options)
    assert paths(records, "Kessel Run") == expected
    assert galaxy_of(records).lookup_lane("Kessel Run").traffic == "common"


def test_a_lane_may_be_named_once_and_may_be_a_ring(records):
    load(records, "Route,Stop\nRing,Hoth\n,Nowhere\n,Endor\n,Bespin\n,Hoth")
    assert paths(records, "Ring") == [["Hoth", "Endor", "Bespin", "Hoth"]]


@pytest.mark.parametrize("name", ["Corellinan Run", "the corellian run", "Corelian Run"])
@pytest.mark.parametrize("overwrite", [False, True])
def test_a_major_route_takes_stops_on_its_way_and_branches_to_others(records, name, overwrite):
    (before,) = paths(records, "Corellian Run")
    stops = ["Tinnel", "Near", "Corellia", "Far", "Coruscant"]
    load(records, "name,grid\nNear,M-11\nFar,A-1", {name: stops}, overwrite=overwrite)
    main, branch = paths(records, "Corellian Run")
    assert [stop for stop in main if stop != "Near"] == before
    assert main[main.index("Corellia") + 1] == "Near"
    assert branch == ["Corellia", "Far", "Coruscant"]
    assert len(galaxy_of(records).lanes) == len(BUNDLED.lanes)


@pytest.mark.parametrize("name", ["Gamma Trade Route", "Corellian Run 2", "New Corellian Run"])
def test_a_like_name_is_not_always_a_misspelling(records, name):
    assert load(records, lane(name, "Hoth", "Corellia")).added == 1


def test_a_loop_in_a_major_route_becomes_a_branch(records):
    stops = ["Coruscant", "Lianna", "Felucia", "Lianna", "Quermia"]
    load(records, {"Perlimian Trade Route": stops}, replace=True)
    assert paths(records, "Perlemian") == [["Coruscant", "Lianna", "Quermia"], stops[1:4]]
    assert galaxy_of(records).lookup_lane("Perlemian").traffic == "major"


SPOTS = {"Ash": (1.5, 1.5), "Birch": (2.5, 1.5), "Cedar": (3.5, 1.5), "Elm": (2.9, 2.5)}
POINTS = features(*(point(name, *spot) for name, spot in SPOTS.items()))
FORK = (2.9, 1.5)


@pytest.mark.parametrize("together", [True, False])
def test_segments_snap_and_chain_through_empty_space(records, together):
    lines = features(
        line("Road", SPOTS["Cedar"], FORK),
        line("Road", SPOTS["Ash"], (2, 1.4), (2.505, 1.5)),
        line("Road", SPOTS["Birch"], FORK),
        line(None, FORK, SPOTS["Elm"]),
        line(None, SPOTS["Elm"], SPOTS["Cedar"]),
        line("Lost", (0.5, 25.5), (1.5, 25.5)),
    )
    if not together:
        load(records, POINTS)
    result = load(records, lines, *[POINTS] * together)
    assert (result.lanes, [(row.line, row.name) for row in result.skipped]) == (2, [(6, "Lost")])
    assert paths(records, "Road") in ([["Ash", "Birch", "Cedar"]], [["Cedar", "Birch", "Ash"]])
    assert paths(records, "Unnamed lane, Birch to Cedar")[0][1] == "Elm"


def test_lines_reach_a_world_that_the_atlas_keeps_in_another_square(records):
    load(
        records, features(point("Hoth", *FORK), *POINTS["features"], line("Hop", FORK, (1.5, 1.5)))
    )
    assert sorted(paths(records, "Hop")[0]) == ["Ash", "Hoth"]


def test_lines_make_no_lane_until_their_worlds_are_known(records):
    load(records, "name,x,y\nOak,1.3,1.5\nYew,3.7,1.5")
    lines = features(line("Road", SPOTS["Ash"], SPOTS["Cedar"]))
    with pytest.raises(BadInput, match="no known world"):
        load(records, lines)
    load(records, POINTS, lines)
    assert [sorted(path) for path in paths(records, "Road")] == [["Ash", "Cedar"]]


WORDS = st.sampled_from(
    [
        *("name", "grid", "x", "y", "lane", "world", "class", "aliases", "secret", "navicomp_id"),
        *("features", "geometry", "properties", "coordinates", "type", "paths", "worlds", "lanes"),
        *("Point", "LineString", "Hoth", "Echo Base", "Endor", "Ash", "Hydian Way", "A-1", "K-18"),
        *("hidden", "public", "stops", "order", "MultiPoint", "#REF!"),
        *("", "1", "10.5", "1e999", "\0", "\ud800", '"'),
    ]
)
JSON = st.recursive(
    WORDS | st.none() | st.floats() | st.integers(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=12,
)
SHAPE = st.fixed_dictionaries(
    {"type": st.sampled_from(["Point", "LineString", "MultiLineString"]), "coordinates": JSON}
)
TABLE = st.tuples(
    st.sampled_from(
        [
            "",
            "name,grid,aliases,navicomp_id\n",
            "name,x,y\n",
            "lane,world,branch\n",
            "name,grid,lane,order\n",
            "lane,stops\n",
        ]
    ),
    st.lists(st.lists(WORDS, max_size=4).map(",".join), max_size=6).map("\n".join),
)
CONTENT = st.one_of(
    st.binary(max_size=40),
    TABLE.map(lambda parts: "".join(parts).encode(errors="replace")),
    st.one_of(
        JSON, st.lists(st.fixed_dictionaries({"geometry": SHAPE, "properties": JSON}), max_size=3)
    ).map(lambda data: json.dumps(data).encode()),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(CONTENT, st.booleans(), st.booleans(), st.sampled_from([None, None, "name,grid", "lane=1"]))
def test_any_bytes_give_a_result_or_a_refusal(content, replace, overwrite, columns):
    records = Records()
    try:
        file = UserFile("file", content)
        import_galaxy(records, [file], replace=replace, overwrite=overwrite, columns=columns)
    except BadInput:
        assert not records.changes
    else:
        for sheet in records.all(SHEET).values():
            TypeAdapter(SHEET.shape).validate_python(sheet)
        assert all(world.name.isprintable() for world in galaxy_of(records))
