"""What the descriptions say of each world: the places there, its trade and its moons."""

import pytest
from serenity.figures import PLACES

import navicomp
from navicomp import BadInput, serenity

SITES = {
    "Ares": "Boros",
    "Paradiso": "Ezra",
    "Hancock": "Ezra",
    "Niska's Skyplex": "Ezra",
    "Serenity Valley": "Hera",
    "Canton": "Higgin's Moon",
    "Capital City": "Osiris",
    "Eavesdown Docks": "Persephone",
    "Alpha-2": "Border Moons",
}


def near(trade, **options):
    return [place.name for place in serenity.atlas.near("Ariel", trade=trade, **options).places]


@pytest.mark.parametrize(("site", "world"), SITES.items())
def test_a_town_dock_or_moon_finds_its_world(site, world, cli):
    assert serenity.atlas.find(site).matches[0].name == world
    assert f"Ariel → {site} (at {world})" in cli.text(f'serenity plot Ariel "{site}"')


@pytest.mark.parametrize(("quadrant", "mines"), [("SE", 4), ("SW", 4), ("NE", 2), ("NW", 3)])
def test_each_quadrant_has_as_many_mining_worlds_as_the_text_counts(quadrant, mines):
    assert sum(PLACES[name][0] == quadrant for name in near("Mining")) == mines


def test_the_bundled_trades_are_said_to_be_model_labelled(verse):
    def trade():
        return dict(serenity.atlas.show("Hera", **verse).facts)["Trade"]

    assert trade() == "farming (model-labelled)"
    assert "model-labelled" in serenity.atlas.near("Ariel", trade="farming").notes[-1]
    serenity.atlas.move("Hera", trades=["wine"], **verse)
    assert (trade(), near("wine", **verse)) == ("wine", ["Hera"])


def test_an_unknown_trade_is_answered_with_those_that_there_are():
    with pytest.raises(BadInput, match=r"farming.*mining"):
        near("agriculture")


def test_a_moon_with_a_row_of_its_own_becomes_a_place(verse, tmp_path):
    file = tmp_path / "moons.csv"
    file.write_text(
        "name,zone,value,sites,trades,moon_of\nAres,Border,145,Dock 1|Dock 2,ships|guns,Boros\n"
    )
    assert serenity.atlas.import_(file, **verse).added == 1
    ares = serenity.atlas.show("Dock 2", **verse).place
    assert (ares.name, ares.trades, ares.moon_of) == ("Ares", ("ships", "guns"), "Boros")
    assert serenity.plot("Boros", "Ares", **verse).legs[0].distance == 1


def test_a_moon_keeps_its_planet_through_a_rename_and_does_not_give_a_secret_one_away(verse):
    def chart(**options):
        return navicomp.plain(serenity.atlas.map(**options, **verse))["chart"]

    serenity.atlas.hide("Athens", **verse)
    assert "athens" not in repr(chart(players=True)["planets"]).lower()
    assert not serenity.atlas.show("Whitefall", players=True, **verse).place.moon_of
    serenity.atlas.move("Athens", rename="Attica", **verse)
    assert chart()["planets"] == {"bordermoons": "athens", "whitefall": "athens"}
