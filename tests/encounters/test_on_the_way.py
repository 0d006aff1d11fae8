"""Encounters during a voyage, in every game: their dice, their secrecy and taking them back."""

import json
import re
from collections import Counter
from fractions import Fraction

import pytest

from navicomp.api import commands
from navicomp.api.caller import Caller
from navicomp.api.running import run
from navicomp.core.errors import BadInput, CampaignError
from navicomp.core.files import UserFile
from navicomp.core.result_json import plain

# Each game's navigator, and the ends of a trip.
GAMES = {
    "ffg": ({"intellect": 3, "rank": 2}, "Tatooine", "Bespin"),
    "d6": ({"skill": "5D"}, "Tatooine", "Bespin"),
    "serenity": ({"attribute": "d8", "skill": "d10"}, "Ariel", "Ezra"),
    "spelljammer": ({"rank": 10, "bonus": 70}, "Bral", "Toril"),
}
OFTEN = {"ffg": "1/4", "d6": "1/4", "serenity": "3", "spelljammer": "1/8"}
GOOD_ROLL = {"ffg": "1 success", "d6": "40", "serenity": "40", "spelljammer": "95"}
every_game = pytest.mark.parametrize("game", GAMES)


class Table:
    """A campaign with one ship, and perhaps an encounter table and house rules for it."""

    def __init__(self, game, name="C", rows="weight,text\n3,Pirates\n1,Whales\n", **house):
        self.game, self.name = game, name
        navigator, self.start, self.end = GAMES[game]
        run(commands.command_named("campaign new"), Caller(), {"name": name, "system": game})
        self.ship = {}
        if game == "spelljammer":
            self.ship = {"astral_speed": 100, "astral_limit": 1500}
            self.do("atlas add", name="Bral", x=0, y=0)
            self.do("atlas add", name="Toril", x=900, y=0)
        self.do("navigator add", name="Hera", **navigator)
        self.do("ship add", name="Gull", at=self.start, **self.ship)
        if rows:
            self.do("encounter load", files=[UserFile("trouble.csv", rows.encode())])
        for rule, value in house.items():
            self.do("house set", rule=f"encounters.{rule}", value=str(value))

    def do(self, name, /, players=False, **given):
        full_name = name if name in commands.names(None) else f"{self.game} {name}"
        return run(commands.command_named(full_name), Caller(self.name, players=players), given)

    def jump(self, **given):
        return self.do("jump", **{"destination": self.end, "seed": 1} | given)

    def sure_jump(self, **given):
        return self.jump(rolled=[GOOD_ROLL[self.game]] * 9, **given)

    def to_first_encounter(self):
        trip = self.sure_jump(stepwise=True)
        while not trip.encounters:
            trip = self.do("resume", answer=["auto"])
        return trip

    def kept(self):
        return self.do("encounter list", last=1000).entries

    def players_see(self):
        asked = ("log", "log export", "trip", "status", "timeline", "note list", "campaign export")
        seen = json.dumps([plain(self.do(name, players=True)) for name in asked])
        # House rules are no secret.
        return re.sub(r"encounters\.\w+", "", seen)


def busy(game, name="C", **house):
    return Table(game, name, **{"every_days": OFTEN[game], "chance": 100} | house)


def as_flown(trip):
    flown = plain(trip)
    return {key: flown[key] for key in ("headline", "story", "legs", "hours", "position")}


@every_game
def test_encounters_change_nothing_in_a_seeded_trip(game):
    quiet = Table(game, "Quiet", rows="")
    table = busy(game, chance=60, at_drop_outs=True, at_mishaps=True)
    met = 0
    for seed in range(4):
        expected, trip = (each.jump(seed=seed, retry=True) for each in (quiet, table))
        assert as_flown(trip) == as_flown(expected)
        assert trip.encounters == table.kept()
        met += len(trip.encounters)
        for each in (quiet, table):
            each.do("undo")
    assert met
    assert table.kept() == []


@every_game
def test_flying_on_from_each_encounter_gives_the_same_trip_and_encounters(game):
    def played(table):
        trip = table.sure_jump(stepwise=True)
        while trip.question:
            trip = table.do("resume", answer=[trip.question.suggested])
        return trip

    stepwise, never = played(busy(game, "A")), played(busy(game, "B", wait="never"))
    assert len(stepwise.answers) == len(never.answers) + len(never.encounters) > len(never.answers)
    assert stepwise.encounters == never.encounters
    assert as_flown(stepwise) == as_flown(never) == as_flown(played(Table(game, "Q", rows="")))


@every_game
def test_with_no_table_or_no_house_rule_nothing_shows(game):
    expected = Table(game, "A", rows="").jump()
    no_table = Table(game, "B", rows="", every_days="1/8", chance=100, at_drop_outs=True)
    for table in (no_table, Table(game, "C")):
        assert plain(table.jump()) | {"campaign": "A"} == plain(expected)
    assert not expected.encounters


@every_game
def test_the_ship_can_stop_at_an_encounter_and_go_on_later(game):
    table = busy(game)
    trip = table.to_first_encounter()
    (met,) = trip.encounters
    assert [choice.id for choice in trip.question.choices] == ["fly-on", "stop"]
    assert (met.place, met.date, met.clock_hours) == (trip.position, trip.date, trip.clock_hours)
    stopped = table.do("stop")
    assert (stopped.ending, stopped.position, stopped.date) == ("stopped", met.place, met.date)
    assert table.kept() == [met]
    assert table.do("jump", rolled=[GOOD_ROLL[game]] * 9, seed=2).position == table.end


@every_game
def test_the_players_see_an_encounter_only_once_it_is_shared(game):
    table = busy(game, rows="text\nZorblax attacks\n")
    met = table.to_first_encounter().encounters[0]
    table.do("encounter roll")
    assert "ncounter" not in table.players_see()
    table.do("resume", finish=True)
    assert "orblax" not in table.players_see()
    for name in ("encounter list", "encounter tables", "encounter roll"):
        with pytest.raises(BadInput, match="only the GM"):
            table.do(name, players=True)

    table.do("encounter share", number=1)
    told = f"Gull, {met.date}, at {met.place}: Zorblax attacks"
    assert [note.text for note in table.do("note list", players=True).entries] == [told]
    assert told in table.do("log export", players=True).text
    assert [each.shared for each in table.kept()][:2] == [True, False]
    with pytest.raises(CampaignError, match="already"):
        table.do("encounter share", number=1)
    table.do("undo")
    assert "orblax" not in table.players_see()


def test_the_gm_s_exports_say_that_an_encounter_is_secret():
    table = Table("d6", rows="text\nPirates\n")
    table.do("encounter roll")
    table.do("encounter unload", name="trouble")
    assert "warning" in json.loads(table.do("campaign export").text)
    assert "Pirates (secret)" in table.do("log export", format="csv").text


def test_sharing_does_not_give_a_secret_away():
    table = Table("d6", rows="text\nA ship from Zorblax\n")
    table.do("atlas add", name="Zorblax", grid="R-16", secret=True)
    table.do("encounter roll")
    with pytest.raises(CampaignError, match="secret Zorblax"):
        table.do("encounter share", number=1)
    table.do("encounter share", number=1, text="A strange ship")
    assert "A strange ship" in table.players_see()
    assert "orblax" not in table.players_see()


@every_game
def test_taking_a_step_back_takes_its_encounter_back_and_keeps_the_gm_s_own(game):
    table = busy(game)
    table.to_first_encounter()
    second = table.do("resume", answer=["fly-on"]).encounters[1]
    table.do("encounter share", number=2)
    by_hand = table.do("encounter roll").encounter
    assert (by_hand.place, by_hand.date) == (second.place, second.date)
    table.do("resume", back=True)
    assert [each.number for each in table.kept()] == [1, 3]
    again = table.do("resume", answer=["fly-on"]).encounters[1]
    assert (again.text, again.date, again.shared) == (second.text, second.date, True)
    table.do("abandon")
    assert table.kept() == [by_hand]


@every_game
def test_a_second_ship_rolled_ahead_meets_its_encounters_as_the_clock_does(game):
    table = busy(game, wait="always")
    table.do("ship add", name="Tern", at=table.start, navigator="Hera", **table.ship)
    trip = table.sure_jump(ship="Tern", meanwhile=True)
    first = trip.encounters[0]
    assert trip.in_flight
    assert {(each.number, each.ship) for each in table.kept()} == {(None, "Tern")}
    assert table.do("timeline").entries[0].kind == "encounter"
    assert "ncounter" not in table.players_see()
    with pytest.raises(BadInput, match="no encounter 1"):
        table.do("encounter share", number=1)

    assert first.text in " ".join(table.do("wait", time=["next"]).notes)
    assert "ncounter" not in table.players_see()
    by_hand = table.do("encounter roll", ship="Tern", dry_run=True)
    assert (by_hand.encounter.place, by_hand.can_stop) == (first.place, True)
    assert table.do("stop", ship="Tern").position == first.place
    assert [(each.number, each.date) for each in table.kept()] == [(1, first.date)]


def test_an_npc_s_ship_makes_no_checks():
    table = busy("d6")
    table.do("ship add", name="Raider", at=table.start, npc=True)
    assert table.sure_jump(ship="Raider").encounters == []


@every_game
def test_an_export_holds_the_tables_the_encounters_and_a_trip_waiting_at_one(game):
    table = busy(game)
    table.to_first_encounter()
    table.do("encounter share", number=1)
    exported = UserFile("c.json", table.do("campaign export").text.encode())
    expected = plain(table.do("resume", finish=True))
    run(commands.command_named("campaign import"), Caller(), {"file": exported, "name": "Copy"})
    table.name = "Copy"
    assert plain(table.do("resume", finish=True)) | {"campaign": "C"} == expected


def test_each_ffg_drop_out_is_a_check():
    trip = Table("ffg", at_drop_outs=True, chance=100).sure_jump()
    drop_outs = [(beat.place, beat.date) for beat in trip.story if beat.kind == "drop_out"]
    assert drop_outs
    assert [(each.place, each.date) for each in trip.encounters] == drop_outs


@every_game
def test_a_ship_that_is_pulled_out_is_checked_and_asked_only_once(game):
    table = Table(game, at_drop_outs=True, chance=100, wait="always")
    trip = table.sure_jump(drop_out_after="30m")
    assert [(each.occasion, each.place) for each in trip.encounters] == [
        ("drop-out", trip.position)
    ]
    assert table.do("resume", answer=["fly-on"]).clock_hours > trip.clock_hours


@pytest.mark.parametrize(
    ("game", "given"),
    [
        ("d6", {"difficulty": 20, "rolled": ["19"], "follow_up": ["mishap=2"]}),
        ("d6", {"difficulty": 20, "rolled": ["19"], "follow_up": ["mishap=9"]}),
        ("ffg", {"rolled": ["1 success 3 threat"], "spend": ["off-course"]}),
        ("serenity", {"rolled": ["2", "40", "40", "40"], "destination": "Boros"}),
        ("spelljammer", {"rolled": ["6", "95"], "bonus": 60, "destination": "800,100,0"}),
    ],
)
def test_a_mishap_is_one_check_and_a_success_is_none(game, given):
    table = Table(game, at_mishaps=True, chance=100)
    assert table.sure_jump(dry_run=True).encounters == []
    assert [each.occasion for each in table.jump(**given).encounters] == ["mishap"]


def test_checks_come_after_every_so_many_days_of_flight():
    trip = Table("d6", every_days=2, chance=100).sure_jump(destination="Coruscant")
    set_off = next(beat.clock_hours for beat in trip.story if beat.in_flight)
    hours = [each.clock_hours - set_off for each in trip.encounters]
    assert hours
    assert hours == list(range(48, int(trip.hours), 48))


def test_the_chance_and_the_weights_are_as_stated_and_the_black_lowers_the_chance():
    table = Table("serenity", every_days="1/24", chance=40)

    def met(**given):
        trips = [table.sure_jump(seed=seed, dry_run=True, **given) for seed in range(5)]
        assert all(trip.hours > 200 for trip in trips)
        return Counter(each.text for trip in trips for each in trip.encounters)

    charted, black = met(), met(black=True)
    assert charted.total() == pytest.approx(400, abs=50)
    assert charted["Pirates"] / charted.total() == pytest.approx(0.75, abs=0.07)
    assert black.total() == pytest.approx(100, abs=30)
    table.do("jump", destination="Ezra", black=True, stepwise=True)
    assert table.do("encounter roll", check=True).chance == float(Fraction(1, 10))


@pytest.mark.parametrize(
    ("game", "rows", "given", "order"),
    [
        (
            "d6",
            "text,region\nOuter,Outer Rim Territories\nInner,Core\n",
            {"destination": "Coruscant"},
            ["Outer", "Inner"],
        ),
        ("ffg", "text,lane\nOff,off-lane\nOn,Corellian Run\n", {"destination": "Denon"}, None),
        ("serenity", "text,zone\nOut,Rim\nIn,Core\n", {}, ["In", "Out"]),
        ("serenity", "text,lane\nSeen,charted\nUnseen,black\n", {"black": True}, ["Unseen"]),
        ("spelljammer", "text,region\nFar,Toril\nNear,Bral\n", {}, ["Near", "Far"]),
    ],
)
def test_a_row_comes_up_only_in_its_region_or_on_its_lane(game, rows, given, order):
    trip = busy(game, rows=rows, every_days="1/12").sure_jump(**given)
    texts = list(dict.fromkeys(each.text for each in trip.encounters))
    assert texts == order if order else "On" in texts
