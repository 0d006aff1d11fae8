"""Changing the 'Verse, and keeping its secrets."""

import pytest
from serenity.figures import bases, stops

import navicomp
from navicomp import BadInput, serenity


def test_adding_moving_and_removing_a_world(verse):
    serenity.atlas.add("Ares", "Border", 150, note="Shipyard", **verse)
    course = serenity.plot("Boros", "Ares", rlm=5, **verse)
    assert (course.base_hours, bases(course)[0][1]) == (30, "GM")
    serenity.atlas.move("Ares", "Arden", 500, rename="Mars", forget="note", **verse)
    assert stops(serenity.plot("Mars", "Regina", **verse)) == ["Sanctuary", "Regina"]
    assert serenity.atlas.show("Mars", **verse).place.note == ""
    with pytest.raises(BadInput, match="already on the chart"):
        serenity.atlas.add("mars", "Core", 1, **verse)
    with pytest.raises(BadInput, match="quadrants, note, aliases, sites"):
        serenity.atlas.move("Mars", forget="zone", **verse)
    serenity.atlas.remove("Mars", **verse)
    with pytest.raises(BadInput, match="no place called"):
        serenity.plot("Boros", "Mars", **verse)


def test_a_new_skyplex_and_its_lane(verse):
    serenity.atlas.add("Bazaar", "Skyplex", 700, quadrants="NW/SW", **verse)
    assert stops(serenity.plot("Ezra", "Athens", **verse)) == ["Bazaar", "Athens"]
    serenity.atlas.lane("Bazaar", "Reno", 100, **verse)
    course = serenity.plot("Reno", "Bazaar", **verse)
    assert (course.hours, bases(course)[0][1]) == (25, "GM")
    serenity.atlas.remove("Reno / Bazaar", **verse)
    assert stops(serenity.plot("Reno", "Bazaar", **verse)) == ["Sihnon", "Bazaar"]


def test_a_course_without_its_usual_stop(verse):
    serenity.atlas.remove("Sihnon", **verse)
    course = serenity.plot("Sanctuary", "Jiuxing", **verse)
    assert (course.base_hours, "closed" in course.legs[0].notes[0]) == (2716, True)


def test_what_is_near():
    near = serenity.atlas.near("Ezra", within="2d 5h")
    assert [(p.name, p.hours) for p in near.places] == [
        ("St Albans", 19 * 7.5 / 4),
        ("Higgin's Moon", 28 * 7.5 / 4),
    ]
    assert serenity.atlas.near("Ezra", skyplex=True).places[0].name == "Jiuxing"


@pytest.mark.parametrize("campaign", [False, True])
def test_miranda_is_never_shown_to_players(campaign, cli):
    if campaign:
        cli("campaign new verse --system serenity")
    for line in ("find Mirand", "near Haven --limit 99", "export", "map"):
        assert "Miranda" in str(cli(f"serenity atlas {line}"))
        assert "miranda" not in str(cli(f"serenity atlas {line} --players")).lower()
    assert "Miranda" not in cli.error("serenity plot Haven Mirand --players")
    assert "no place called" in cli.error("serenity plot Haven Miranda --players")


def test_a_secret_world_is_not_advised_as_a_stop_until_it_is_revealed(verse):
    serenity.atlas.add("Beyond", "NW", 1000, **verse)

    def advice():
        course = serenity.plot("Lilac", "Beyond", attribute="d10", advice=True, **verse)
        return repr((course.notes, course.advice))

    assert "Miranda" not in advice()
    serenity.atlas.reveal("Miranda", **verse)
    assert "Miranda" in advice()
    assert serenity.plot("Haven", "Miranda", players=True, **verse).base_hours == 38 * 7.5


def test_a_hidden_lane_is_not_in_the_players_courses(verse):
    serenity.atlas.hide("Dandelion / Jiuxing", **verse)
    named = serenity.plot("Dandelion", "Jiuxing", via=["Dandelion / Jiuxing"], **verse)
    assert stops(named) == ["Jiuxing"]
    assert stops(serenity.plot("Dandelion", "Jiuxing", **verse))[0] == "Xinglong"
    assert stops(serenity.plot("Dandelion", "Jiuxing", players=True, **verse))[0] == "Xinglong"
    assert bases(serenity.plot("Reno", "Domino", players=True, **verse))[0][1] == "text"


def test_an_export_reads_back_with_its_lanes(verse, tmp_path):
    serenity.atlas.add("=Odd, One", "NE", 7, aliases=["A", "B"], secret=True, **verse)
    text = serenity.atlas.export(**verse).text
    (file := tmp_path / "verse.csv").write_text(text, encoding="utf-8")
    navicomp.campaigns.new("copy", system="serenity")
    assert serenity.atlas.import_(file, replace=True, campaign="copy").worlds == 52
    assert serenity.atlas.export(campaign="copy").text == text
    assert serenity.plot("Dandelion", "Jiuxing", campaign="copy").base_hours == 832


def test_an_import_reports_what_it_leaves_out(verse, tmp_path):
    rows = "My worlds\n\nPlanet;Region;Value\nAres;Rim NW - Burnham;1 200\nX;Middle;3\nEzra;SW;1\n"
    (file := tmp_path / "mine.csv").write_text(rows, encoding="utf-16")
    done = serenity.atlas.import_(file, **verse)
    assert (done.added, done.skipped[0].line, done.conflicts[0].line) == (1, 5, 6)
    assert serenity.atlas.show("Ares", **verse).place.summary() == "Rim NW (Burnham), 1200"
    assert serenity.atlas.show("Ezra", **verse).place.value == 646
    serenity.atlas.import_(file, overwrite=True, **verse)
    assert serenity.atlas.show("Ezra", **verse).place.value == 1
