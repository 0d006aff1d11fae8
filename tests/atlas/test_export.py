"""Exports come back as the galaxy that they were made from."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from navicomp.atlas.files.exporting import export_galaxy
from navicomp.atlas.files.importing import import_galaxy
from navicomp.atlas.galaxy.loading import galaxy_of
from navicomp.atlas.galaxy.sheets import LANE, WORLD, row_of
from navicomp.core.errors import BadInput
from navicomp.core.files import UserFile
from navicomp.core.records import Records

FIXTURES = Path(__file__).with_name("fixtures")
WHOLE = [["json"], ["geojson"], ["lanes-csv", "csv"]]


@pytest.fixture
def records():
    """A campaign with imports, a renamed world, secrets, a ring, a branch and awkward names."""
    records = Records()
    import_galaxy(records, [UserFile.read(FIXTURES / n, 1) for n in ("worlds.csv", "lanes.csv")])
    galaxy = galaxy_of(records)
    hoth = row_of(galaxy.columns, galaxy.index["hoth"])
    odd = {"aliases": ["One, Two; Three", "Endor"], "sector": "Ivax Sector", "region": "The Rift"}
    records.put(WORLD, "hoth", hoth | odd | {"name": '=Hoth, "the cold"', "secret": True})
    records.put(WORLD, "hoth+", hoth | {"aliases": [], "x": 10.0, "y": 17.999})
    records.put(WORLD, "cloudcity", hoth | {"name": "Cloud City", "aliases": []})
    paths = [["hoth", "endor", "bespin", "hoth"], ["endor", "hoth+", "cloudcity"]]
    ring = {"id": "ring", "name": "Hydian Bay", "traffic": "never", "paths": paths, "secret": True}
    records.put(LANE, "ring", ring)
    return records


def exported(records, forms):
    return [UserFile(form, export_galaxy(galaxy_of(records), form).encode()) for form in forms]


def worlds(records):
    return {world.id: replace(world, index=0) for world in galaxy_of(records)}


def lanes(records):
    return {lane["id"]: lane for lane in galaxy_of(records).sheet()["lanes"]}


@pytest.mark.parametrize("forms", WHOLE)
def test_an_export_round_trips(records, forms):
    fresh = Records()
    result = import_galaxy(fresh, exported(records, forms), replace=True)
    assert (result.skipped, result.conflicts) == ([], [])
    assert worlds(fresh) == worlds(records)
    assert lanes(fresh) == lanes(records)


@pytest.mark.parametrize("forms", WHOLE)
@pytest.mark.parametrize("overwrite", [False, True])
def test_importing_a_campaigns_own_export_changes_nothing(records, forms, overwrite):
    before = dict(records.changes)
    result = import_galaxy(records, exported(records, forms), overwrite=overwrite)
    assert (result.added, result.conflicts, records.changes) == (0, [], before)


def test_lanes_alone_bring_their_bundled_stops():
    fresh = Records()
    import_galaxy(fresh, exported(Records(), ["lanes-csv"]), replace=True)
    assert lanes(fresh) == lanes(Records())


def test_a_row_copied_in_a_spreadsheet_is_a_new_world():
    header, *rows = export_galaxy(galaxy_of(Records()), "csv").splitlines()
    hoth = next(row for row in rows if row.startswith("Hoth,"))
    table = "\n".join([header, hoth.replace("Hoth", "Ash", 1), hoth])
    records = Records()
    assert import_galaxy(records, [UserFile("edited.csv", table.encode())]).added == 1
    assert [galaxy_of(records).find(name).id for name in ("Ash", "Hoth")] == ["ash", "hoth"]


def test_longitudes_stay_within_180_degrees_across_the_whole_grid():
    records, fresh = Records(), Records()
    import_galaxy(records, [UserFile("edges.csv", b"name,x,y\nWest,0,0\nEast,25.99,29.99")])
    (file,) = exported(records, ["geojson"])
    shapes = [feature["geometry"] for feature in json.loads(file.content)["features"]]
    assert all(abs(s["coordinates"][0]) <= 180 for s in shapes if s["type"] == "Point")
    import_galaxy(fresh, [file], replace=True)
    assert worlds(fresh) == worlds(records)


def test_an_unknown_format_is_refused():
    with pytest.raises(BadInput, match="lanes-csv"):
        export_galaxy(galaxy_of(Records()), "xml")
