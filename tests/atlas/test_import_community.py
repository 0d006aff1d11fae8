"""The fan-made atlases, which may not be redistributed. These tests skip without them."""

import time
from itertools import pairwise
from pathlib import Path

import pytest

from navicomp.atlas.files.importing import import_galaxy
from navicomp.atlas.galaxy.grid import squares_between
from navicomp.atlas.galaxy.loading import galaxy_of
from navicomp.atlas.galaxy.vocabulary import MAJOR_ROUTES
from navicomp.core.errors import BadInput
from navicomp.core.files import UserFile
from navicomp.core.records import Records

DATA = Path(__file__).parents[3] / "shared/data"
PLANETS, SEGMENTS = "geojson/planets.geojson", "geojson/hyperspace-lanes.geojson"
GRID, HEADLESS, LISTS = (
    "lists/grid-coordinates.xlsx",
    "lists/planets.csv",
    "lists/hyperlanes_db.json",
)
ALL = [SEGMENTS, LISTS, PLANETS, GRID, HEADLESS]
COLUMNS = "name=4,grid=7,sector=2,region=11,x=8,y=9"
BUNDLED = galaxy_of(Records())

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the community files are absent")


def load(records, *names, **options):
    files = [UserFile.read(DATA / name, 50) for name in names]
    return import_galaxy(records, files, columns=COLUMNS if HEADLESS in names else None, **options)


def main_line(galaxy, lane_id):
    return [galaxy.world(at) for at in galaxy.lanes[lane_id].paths[0]]


def walked(line):
    return sum(squares_between(a.square, b.square) for a, b in pairwise(line))


@pytest.mark.parametrize(
    ("names", "options"),
    [
        *(([name], {}) for name in ALL),
        ([GRID, LISTS], {}),
        (ALL, {}),
        (ALL, {"overwrite": True}),
        ([PLANETS, SEGMENTS], {"replace": True}),
    ],
)
def test_major_routes_stay_whole_and_a_second_import_changes_nothing(names, options):
    records = Records()
    load(records, *names, **options)
    galaxy = galaxy_of(records)
    majors = set(MAJOR_ROUTES.values())
    assert {lane.id for lane in galaxy.lanes.values() if lane.traffic == "major"} == majors
    for lane_id in majors:
        old, new = main_line(BUNDLED, lane_id), main_line(galaxy, lane_id)
        kept = [world.id for world in old if world.id in galaxy.index]
        ids = [world.id for world in new]
        assert len(set(ids)) == len(ids)
        assert [stop for stop in ids if stop in kept] == kept
        assert (ids[0], ids[-1]) == (old[0].id, old[-1].id)
        assert walked(new) <= walked(old) + 2
    assert all((int(world.x), int(world.y)) == world.square for world in galaxy)
    assert len(set(galaxy.columns["key"])) == len(galaxy)
    before = dict(records.changes)
    load(records, *names, **options)
    assert records.changes == before


def test_the_headless_file_is_told_its_columns():
    with pytest.raises(BadInput, match=f"no header.*`columns={COLUMNS}`$"):
        import_galaxy(Records(), [UserFile.read(DATA / HEADLESS, 50)])


def test_separate_imports_give_the_same_galaxy_as_one():
    together, apart = Records(), Records()
    started = time.process_time()
    result = load(together, SEGMENTS, PLANETS)
    assert time.process_time() - started < 2
    for name in (SEGMENTS, PLANETS, SEGMENTS):
        load(apart, name)
    first, second = (
        {lane["id"]: lane for lane in galaxy_of(records).sheet()["lanes"]}
        for records in (together, apart)
    )
    assert first == second
    assert result.worlds > 3400
    assert 120 < result.lanes < 200
    assert any(row.name == "Coruscant" and "kept L-9" in row.reason for row in result.conflicts)
