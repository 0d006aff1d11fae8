"""Where the 'Verse's map draws each place."""

import navicomp
from navicomp.api.caller import Caller

serenity = navicomp.serenity


def points():
    with Caller(campaign="Verse").open("serenity") as transaction:
        return transaction.scene().chart.drawing()["layout"]["points"]


def test_adding_or_revealing_a_place_moves_no_bundled_world():
    navicomp.campaigns.new("Verse", system="serenity")
    before = points()
    serenity.atlas.add("Cove", zone="Border", value=260, secret=True, campaign="Verse")
    serenity.atlas.add("Ares", zone="Border", value=150, moon_of="Boros", campaign="Verse")
    serenity.atlas.reveal("Cove", campaign="Verse")
    serenity.atlas.reveal("Miranda", campaign="Verse")
    after = points()
    assert len(after) == len(before) + 2
    assert {key for key in before if after[key] != before[key]} <= {"miranda"}
