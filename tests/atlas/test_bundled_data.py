"""The bundled CSVs, read without the product's loader so that neither can mask the other."""

import csv
import json
import math
import re
import unicodedata
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "src/navicomp/atlas/galaxy/data"
COMMUNITY = Path(__file__).parents[3] / "shared/data"

RUN = "Corellian Run"
SPINE = "Corellian Trade Spine"
HYDIAN = "Hydian Way"
PERLEMIAN = "Perlemian Trade Route"
RIMMA = "Rimma Trade Route"
MAJOR = (RUN, SPINE, HYDIAN, PERLEMIAN, RIMMA)
JUNCTIONS = {
    "coruscant": {RUN, PERLEMIAN},
    "corellia": {RUN, SPINE},
    "denon": {RUN, HYDIAN},
    "brentaal": {HYDIAN, PERLEMIAN},
    "eriadu": {HYDIAN, RIMMA},
    "yagdhul": {SPINE, RIMMA},
    "terminus": {SPINE, HYDIAN},
}
REGIONS = {
    "Deep Core",
    "Core",
    "Colonies",
    "Inner Rim",
    "Expansion Region",
    "Mid Rim",
    "Outer Rim",
    "Hutt Space",
    "Wild Space",
    "Unknown Regions",
}
REGION_SPELLINGS = {"Core Worlds": "Core", "Expansion Regions": "Expansion Region"}
STARPORTS = {"imperial", "stellar", "standard", "limited", "field", "none", ""}
CLASSES = {"major", "common", "light", "infrequent", "disused"}


def fold(text):
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())


def read(name):
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def names(world):
    return [world["name"], *(world["aliases"].split("|") if world["aliases"] else [])]


def position(world):
    column, row = world["grid"].split("-")
    return complex(ord(column) + float(world["x"]), int(row) + float(world["y"]))


def repeats(items):
    return [item for item, count in Counter(items).items() if count > 1]


def community(name):
    path = COMMUNITY / name
    if not path.is_file():
        pytest.skip("the community files are absent")
    return path.read_text(encoding="utf-8")


WORLDS = read("worlds.csv")
STOPS = read("lanes.csv")
BY_ID = {world["id"]: world for world in WORLDS}
BY_NAME = {fold(name): world["id"] for world in WORLDS for name in names(world)}
LANES = {
    lane: [stop["world"] for stop in STOPS if stop["lane"] == lane]
    for lane in dict.fromkeys(stop["lane"] for stop in STOPS)
}


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("worlds.csv", "id,name,grid,x,y,sector,region,starport_model_labelled,aliases"),
        ("lanes.csv", "lane,class,world"),
    ],
)
def test_file_format(name, header):
    text = (DATA / name).read_bytes().decode("utf-8")
    assert text.startswith(header + "\n")
    assert "\r" not in text
    for row in csv.reader(text.splitlines()):
        assert len(row) == header.count(",") + 1, row
        assert row == [cell.strip() for cell in row]


def test_counts():
    assert len(WORLDS) >= 430
    assert len(LANES) - len(MAJOR) >= 36
    assert 120 <= sum(bool(world["starport_model_labelled"]) for world in WORLDS) <= 160


def test_ids_names_and_aliases_are_unique():
    assert not repeats(world["id"] for world in WORLDS)
    assert not repeats(fold(name) for world in WORLDS for name in names(world))


def test_every_id_is_a_name_of_its_world():
    # A corrected name keeps its id, so the old spelling must stay on as an alias.
    assert not [id_ for id_ in BY_ID if BY_NAME.get(id_) != id_]


def test_world_values_are_valid():
    for world in WORLDS:
        assert re.fullmatch(r"[A-W]-([1-9]|1\d|2[01])", world["grid"]), world
        for axis in "xy":
            assert re.fullmatch(r"0\.\d\d", world[axis]), world
            assert 0.08 <= float(world[axis]) <= 0.92, world
        assert world["region"] in REGIONS, world
        assert "sector" not in world["sector"].lower(), world
        assert world["starport_model_labelled"] in STARPORTS, world
        assert all(fold(name) for name in names(world)), world


def test_required_worlds_have_their_usual_names():
    required = (
        "Alderaan Bespin Borleias Brentaal Byss Celanon Chandrila Corellia Coruscant Dagobah "
        "Dantooine Denon Endor Eriadu Gamorr Hoth Kashyyyk Kessel Lianna Mandalore Naboo "
        "Praesitlyn Sullust Tatooine Terminus Yag'Dhul"
    )
    assert set(required.split()) <= {world["name"] for world in WORLDS}
    assert BY_ID["coruscant"]["grid"] == "L-9"


@pytest.mark.parametrize(
    ("alias", "id_"),
    [("Cloud City", "bespin"), ("Yavin 4", "yavin"), ("Nar Shaddaa", "nalhutta")],
)
def test_aliases(alias, id_):
    assert BY_NAME[fold(alias)] == id_


def test_lanes_are_well_formed():
    for lane, stops in LANES.items():
        assert len(stops) >= 2, lane
        assert not repeats(stops), lane
        assert not set(stops) - set(BY_ID), lane
        classes = {stop["class"] for stop in STOPS if stop["lane"] == lane}
        assert len(classes) == 1, lane
        assert classes <= CLASSES, lane
    assert {stop["lane"] for stop in STOPS if stop["class"] == "major"} == set(MAJOR)


def test_major_routes_meet_only_at_the_junctions():
    routes = {id_: {lane for lane in MAJOR if id_ in LANES[lane]} for id_ in BY_ID}
    assert {id_: lanes for id_, lanes in routes.items() if len(lanes) > 1} == JUNCTIONS
    assert not routes["tatooine"]


def test_every_lane_joins_the_network():
    reached, apart = {"coruscant"}, dict(LANES)
    while joined := [lane for lane, stops in apart.items() if reached.intersection(stops)]:
        for lane in joined:
            reached.update(apart.pop(lane))
    assert not apart


def test_no_two_worlds_overlap():
    points = {id_: position(world) for id_, world in BY_ID.items()}
    assert not [(a, b) for a, b in combinations(points, 2) if abs(points[a] - points[b]) < 0.1]


def test_lanes_never_double_back():
    for lane, stops in LANES.items():
        steps = [b - a for a, b in pairwise(position(BY_ID[id_]) for id_ in stops)]
        for stop, (before, after) in zip(stops[1:-1], pairwise(steps), strict=True):
            turn = after / before
            degrees = abs(math.degrees(math.atan2(turn.imag, turn.real)))
            assert degrees <= (35 if lane in MAJOR else 90), (lane, stop)


@pytest.mark.parametrize(
    ("field", "column", "least"), [("grid", 6, 0.99), ("sector", 1, 0.97), ("region", 10, 0.99)]
)
def test_worlds_agree_with_the_community_files(field, column, least):
    # The files contradict each other (Bespin's sector is Anoat or Javin), so either counts.
    rows = csv.reader(community("lists/planets.csv").splitlines())
    features = json.loads(community("geojson/planets.geojson"))["features"]
    facts = [(row[3], row[column]) for row in rows]
    facts += [(f["properties"]["planet"], f["properties"][field]) for f in features]
    theirs = {}
    for name, value in facts:
        if name and value and fold(name) in BY_NAME:
            value = REGION_SPELLINGS.get(value, value)
            value = fold(value).removesuffix("sector")
            theirs.setdefault(BY_NAME[fold(name)], set()).add(value)
    differ = [id_ for id_, values in theirs.items() if fold(BY_ID[id_][field]) not in values]
    assert len(theirs) >= 300
    assert 1 - len(differ) / len(theirs) >= least, differ


def test_stop_order_agrees_with_the_community_list():
    listed = json.loads(community("lists/hyperlanes_db.json"))
    theirs = {fold(lane.replace("Corellinan", "Corellian")): s for lane, s in listed.items()}
    shared = [lane for lane in LANES if fold(lane) in theirs]
    assert set(MAJOR) < set(shared)
    for lane in shared:
        ids = [BY_NAME.get(fold(name)) for name in theirs[fold(lane)]]
        order = [ids.index(id_) for id_ in LANES[lane] if id_ in ids]
        assert order in (sorted(order), sorted(order, reverse=True)), lane
