"""Seeded evenings in each game that mix everything a table can do to a trip.

Every call opens the campaign's file anew, so each is also a restart.
"""

from collections import Counter
from itertools import pairwise
from random import Random
from typing import NamedTuple

import pytest

import navicomp
from navicomp import NavicompError, plain


class Table(NamedTuple):
    """How to set up a game. No trip changes the `unworn` option, and any may change the `worn`."""

    places: list[str]
    ship: dict
    navigator: dict
    unworn: tuple[str, list[int]]
    worn: list[dict]
    success: str
    one_roll: dict
    sure: dict


WORLDS = ["Tatooine", "Naboo", "Corellia", "Denon", "Geonosis", "Ryloth"]
GAMES = {
    "d6": Table(
        WORLDS,
        {"backup": 3},
        {"skill": "5D"},
        ("drive", [1, 2, 3]),
        [{"damage": "light"}, {"damage": "none"}, {"drive_damaged": False}],
        "300",
        {"difficulty": 22},
        {},
    ),
    "ffg": Table(
        WORLDS,
        {"backup": 3, "hull": "0/20"},
        {"intellect": 4, "rank": 3},
        ("drive", [1, 2, 3]),
        [{"hull": "10/20"}, {"hull": "0/20"}, {"stale": 1}],
        "1 success",
        {"stress": True},
        {},
    ),
    "serenity": Table(
        ["Ezra", "Athens", "Persephone", "Ariel", "Osiris"],
        {},
        {"attribute": "d8", "skill": "d6"},
        ("speed", [3, 4, 6]),
        [{"burn_speed": 9}],
        "500",
        {"plot_points": 2},
        {"rlm": 5},
    ),
    "spelljammer": Table(
        ["Rock", "Bral", "Spiral", "Garden"],
        {"astral_speed": 20, "pilot_rank": 5},
        {"rank": 3, "bonus": 90},
        ("astral_speed", [10, 20, 40]),
        [{"pilot_points": 500}, {"pilot_points": 900}],
        "95",
        {"modifier": -10},
        {},
    ),
}
SHIPS = ["First", "Second"]
TAKES_TIME_BACK = {"undo", "redo", "back", "abandon"}


class Evening:
    def __init__(self, game, seed, tmp_path):
        self.random, self.table, self.folder = Random(seed), GAMES[game], tmp_path
        self.game, self.here = getattr(navicomp, game), {"campaign": "Evening"}
        navicomp.campaigns.new("Evening", system=game)
        for at, place in enumerate(self.table.places if game == "spelljammer" else ()):
            self.game.atlas.add(place, at * 700, at % 2 * 500, 0, **self.here)
        self.game.navigator.add("Pilot", **self.table.navigator, **self.here)
        for name in SHIPS:
            self.game.ship.add(name, at=self.table.places[0], **self.table.ship, **self.here)
        for number, (a, b) in enumerate(pairwise(self.table.places)):
            dates = {"ready": f"{number * 20}h", "due": "9d"}
            self.game.job.add(f"Cargo {number}", origin=b, to=a, **dates, **self.here)
        self.set_up = navicomp.status(**self.here).undo
        self.done = Counter()

    def status(self, **campaign):
        status = plain(navicomp.status(**(campaign or self.here)))
        status["jobs"] = self.game.job.list(**(campaign or self.here)).jobs
        kept = ("clock_hours", "ships", "navigators", "under_way", "jobs")
        return {name: status[name] for name in kept}

    def ship(self, name):
        return next(each for each in self.status()["ships"] if each["name"] == name)

    def unworn(self):
        return [each["options"].get(self.table.unworn[0]) for each in self.status()["ships"]]

    def act_at_random(self):
        """Mostly do what suits the ship's state, and now and then what must be refused."""
        ship = self.random.choice(SHIPS)
        is_paused = self.ship(ship)["paused"] != (self.random.random() < 0.1)
        actions = ANY_TIME | (WHILE_PAUSED if is_paused else WHILE_FREE)
        self.act(*self.random.choices(list(actions), list(actions.values())), ship)

    def act(self, name, ship):
        before, unworn = self.status(), self.unworn()
        try:
            getattr(self, name)(ship=ship, **self.here)
        except NavicompError:
            assert self.status() == before, "a refusal changed something"
            return
        self.done[name] += 1
        if name not in TAKES_TIME_BACK:
            assert self.status()["clock_hours"] >= before["clock_hours"], "the clock ran back"
        if name not in ("edit", "undo", "redo"):
            assert self.unworn() == unworn, "an edit was lost"

    def route(self, ship):
        """One to three stops, which may come back to where the ship is."""
        now = self.ship(ship)
        stops = [now["destination"] if now["in_flight"] else now["position"]]
        for _ in range(self.random.randint(1, 3)):
            stops.append(self.random.choice([p for p in self.table.places if p != stops[-1]]))
        _, *via, destination = stops
        return {"destination": destination, "via": via}

    def jump(self, **who):
        ways = [{"stepwise": True}] * 4 + [{}, {"meanwhile": True}, {"drop_out_after": "2h"}]
        ways.append({"meanwhile": True, "stepwise": True})
        route = {} if self.ship(who["ship"]).get("bound_for") else self.route(who["ship"])
        self.game.jump(**route, **self.random.choice(ways), seed=self.random.randrange(999), **who)

    def any_answer(self, trip):
        choices = [choice.id for choice in trip.question.choices if choice.open]
        return self.random.choice(choices or ["roll"])

    def answer(self, **who):
        for _ in range(self.random.randint(1, 4)):
            trip = navicomp.resume(**who)
            trip = navicomp.resume(self.any_answer(trip), step=trip.step, **who)
            if not trip.question:
                break
        if not trip.in_flight and trip.position:
            assert self.ship(who["ship"])["position"] == trip.position

    def answer_and_take_back(self, **who):
        asked, ship = navicomp.resume(**who), self.ship(who["ship"])
        navicomp.resume(self.any_answer(asked), **who)
        again = navicomp.resume(back=True, **who)
        assert (again.question, again.story) == (asked.question, asked.story)
        assert self.ship(who["ship"])["options"] == ship["options"]

    def set_out_and_abandon(self, **who):
        before = self.status()
        trip = self.game.jump(**self.route(who["ship"]), stepwise=True, seed=1, **who)
        while trip.question:
            if len(trip.legs) > 1 or self.random.random() < 0.2:
                navicomp.abandon(**who)
                assert self.status() == before
                return
            trip = navicomp.resume(self.any_answer(trip), **who)

    def one_roll(self, **who):
        navicomp.resume(**self.table.one_roll, **who)

    def finish(self, **who):
        navicomp.resume(finish=True, **who)

    def back(self, **who):
        navicomp.resume(back=True, **who)

    def stop(self, **who):
        trip = navicomp.stop(**who)
        assert not trip.question

    def divert(self, **who):
        navicomp.divert(self.random.choice(self.table.places), seed=2, **who)

    def abandon(self, **who):
        navicomp.abandon(**who)

    def edit(self, ship, **campaign):
        name, values = self.table.unworn
        options = {name: self.random.choice(values)} | self.random.choice(self.table.worn)
        self.game.ship.set(ship, **options, **campaign)
        kept = self.ship(ship)["options"]
        assert {name: str(kept[name]) for name in options} == {
            k: str(v) for k, v in options.items()
        }

    def wait(self, ship, **campaign):
        navicomp.wait(self.random.choice(["next", "next", "3h", "2d"]), **campaign)

    def undo(self, ship, **campaign):
        if navicomp.status(**campaign).undo != self.set_up:
            before = self.status()
            navicomp.undo(**campaign)
            if self.random.random() < 0.5:
                navicomp.redo(**campaign)
                assert self.status() == before

    def redo(self, ship, **campaign):
        navicomp.redo(**campaign)

    def export(self, ship, **campaign):
        file = self.folder / "export.json"
        file.write_text(navicomp.campaigns.export(**campaign).text, encoding="utf-8")
        navicomp.campaigns.import_(file, name="Copy", overwrite=True)
        assert self.status(campaign="Copy") == self.status()
        for show in (navicomp.log, navicomp.trip, navicomp.timeline):
            assert show(campaign="Copy").entries == show(**campaign).entries

    def plain_success(self, **who):
        trip = self.route(who["ship"]) | self.table.sure | who
        plotted = self.game.plot(**trip)
        flown = self.game.jump(**trip, rolled=[self.table.success] * plotted.checks, seed=3)
        # A ship that was being held at a drop-out flies on along its old course.
        if flown.arrived and not flown.answers:
            figures = [[(leg.dice, leg.hours) for leg in each.legs] for each in (plotted, flown)]
            assert figures[0] == figures[1]


ANY_TIME = {"edit": 3, "wait": 3, "undo": 2, "redo": 1, "back": 1, "export": 0.4}
ANY_TIME |= {"stop": 1.5, "divert": 1.5, "abandon": 0.5}
WHILE_PAUSED = {"answer": 8, "answer_and_take_back": 3, "one_roll": 1, "finish": 1}
WHILE_FREE = {"jump": 12, "set_out_and_abandon": 2, "plain_success": 3}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_an_evening(game, seed, tmp_path):
    evening = Evening(game, seed, tmp_path)
    for _ in range(70):
        evening.act_at_random()
    evening.act("export", SHIPS[0])
    assert evening.done.total() >= 35
    assert len(evening.done) >= 9
