"""A campaign's anchors."""

import pytest

import navicomp
from navicomp import BadInput, spelljammer


def cheapest(campaign, **options):
    course = spelljammer.plot(
        "Rock", "Reef", rank=1, bonus=0, prefer="cheapest", **campaign, **options
    )
    return [leg.destination for leg in course.legs]


def test_distance_is_in_three_dimensions(sphere):
    spelljammer.atlas.add("High", "-1,000", 2000, "2k", **sphere)
    assert spelljammer.plot("Rock", "High", rank=6, **sphere).miles == 3000
    assert spelljammer.plot("0,0,0", "(3, 4, 12)", rank=1).legs[0].miles == 13


def test_two_anchors_on_one_spot(sphere):
    spelljammer.atlas.add("Twin", 0, 0, no_anchor=True, **sphere)
    assert spelljammer.plot("Rock", "Twin", rank=1, bonus=-90, astral_limit=5, **sphere).miles == 0


@pytest.mark.parametrize(
    "change",
    [
        lambda at: spelljammer.atlas.remove("Gate", **at),
        lambda at: spelljammer.atlas.hide("Gate", **at),
        lambda at: spelljammer.atlas.hazard("Gate", **at),
        lambda at: spelljammer.atlas.move("Gate", y=900, **at),
        lambda at: spelljammer.atlas.move("Gate", no_anchor=True, **at),
    ],
)
def test_an_anchor_is_a_stop_only_while_it_is_known_and_open(change, sphere):
    assert cheapest(sphere) == ["Gate", "Reef"]
    change(sphere)
    assert "Gate" not in cheapest(sphere)


def test_a_place_can_become_an_anchor(sphere):
    spelljammer.atlas.move("Gate", no_anchor=True, **sphere)
    assert spelljammer.plot("Rock", "Gate", rank=4, **sphere).legs[0].mode == "risky"
    spelljammer.atlas.move("Gate", forget="no-anchor", **sphere)
    assert spelljammer.plot("Rock", "Gate", rank=4, **sphere).legs[0].mode == "safe"


def test_a_secret_anchor_is_for_the_gm_to_name_and_for_npcs(sphere):
    spelljammer.atlas.hide("Gate", **sphere)
    spelljammer.ship.add("Raider", npc=True, **sphere)
    assert cheapest(sphere, via="Gate") == cheapest(sphere, ship="Raider") == ["Gate", "Reef"]
    assert "Gate" not in spelljammer.atlas.export(players=True, **sphere).text


def test_what_is_in_sight(sphere):
    near = spelljammer.atlas.near("Rock", rank=5, astral_limit=50, **sphere)
    assert near.tables[0].rows == [["Gate", "100", "past the Astral Limit"]]
    near = spelljammer.atlas.near("Rock", rank=1, **sphere)
    assert [row[2] for row in near.tables[0].rows] == ["safe", "rolled at -15"]
    assert spelljammer.atlas.near("Rock", within="1h", astral_speed=150, **sphere).total == 1


def test_an_export_reads_back(sphere, tmp_path):
    spelljammer.atlas.add("-Île", -0.125, 1e9, 3, no_anchor=True, secret=True, **sphere)
    text = spelljammer.atlas.export(**sphere).text
    (file := tmp_path / "anchors.csv").write_text(text, encoding="utf-8")
    navicomp.campaigns.new("copy", system="spelljammer")
    assert spelljammer.atlas.import_(file, campaign="copy").added == 4
    assert spelljammer.atlas.export(campaign="copy").text == text


def test_an_import_reports_bad_rows_and_is_all_or_nothing(sphere, tmp_path):
    good, bad = tmp_path / "good.csv", tmp_path / "bad.csv"
    good.write_text('Anchor,X (miles),Y (miles)\nNew,"15,000",2\nLost,north,2\nnew,1,1\n')
    bad.write_text("name,x,y\nLost,north,2\n")
    with pytest.raises(BadInput, match="line 2"):
        spelljammer.atlas.import_(good, bad, **sphere)
    done = spelljammer.atlas.import_(good, **sphere)
    assert (done.added, [row.line for row in done.skipped]) == (1, [3, 4])
    assert spelljammer.atlas.show("New", **sphere).place.at == (15_000, 2, 0)


def test_the_limit_on_anchors(sphere, tmp_path):
    (file := tmp_path / "many.csv").write_text(
        "name,x,y\n" + "".join(f"A{n},{n},1\n" for n in range(198))
    )
    with pytest.raises(BadInput, match="at most 200 anchors"):
        spelljammer.atlas.import_(file, **sphere)


@pytest.mark.parametrize(
    ("row", "at"),
    [
        ("1,250;-2,5;0", (1.25, -2.5, 0)),
        ("1.250;1.500.000;0,125", (1250, 1_500_000, 0.125)),
        ("12\u202f500,5;７;0", (12_500.5, 7, 0)),
        ("1,250;2.5;0", (1250, 2.5, 0)),
    ],
)
def test_one_plain_figure_settles_a_files_decimal_mark(row, at, sphere, tmp_path):
    (file := tmp_path / "a.csv").write_text(f"name;x;y;z\nNew;{row}\nTotal;1;1;1", encoding="utf-8")
    assert [row.name for row in spelljammer.atlas.import_(file, **sphere).skipped] == ["Total"]
    assert spelljammer.atlas.show("New", **sphere).place.at == at
