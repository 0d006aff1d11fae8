"""A campaign of each game, with a ship, a navigator and some places."""

import pytest

import navicomp
from navicomp.api import commands
from navicomp.api.python import call_named

WORLDS = ["Tatooine", "Ryloth", "Naboo", "Kamino", "Nal Hutta"]
ANCHORS = {"Bral": (0, 0), "Toril": (900, 0), "Krynn": (300, 700), "Oerth": (1000, 800)}
PLACES = {
    "ffg": WORLDS,
    "d6": WORLDS,
    "serenity": ["Ariel", "Ezra", "Persephone", "Boros", "Jiuxing"],
    "spelljammer": [*ANCHORS],
}
NAVIGATORS = {
    "ffg": {"intellect": 3, "rank": 2},
    "d6": {"skill": "6D"},
    "serenity": {"attribute": "d8", "skill": "d10"},
    "spelljammer": {"rank": 10, "bonus": 70},
}
SHIPS = {"spelljammer": {"astral_speed": 100, "astral_limit": 1500}}


class Table:
    """Runs commands on its campaign. The ship Gull starts at the first of the `places`."""

    def __init__(self, game):
        self.game, self.places = game, PLACES[game]
        navicomp.campaigns.new("C", system=game)
        for name, (x, y) in ANCHORS.items() if game == "spelljammer" else ():
            self("atlas add", name, x, y)
        self("navigator add", "Hera", **NAVIGATORS[game])
        self.add_ship("Gull", self.places[0])

    def __call__(self, name, /, *words, **options):
        full_name = name if name in commands.names(None) else f"{self.game} {name}"
        return call_named(full_name)(*words, **{"campaign": "C"} | options)

    def add_ship(self, name, at, **options):
        self("ship add", name, at=at, navigator="Hera", **SHIPS.get(self.game, {}), **options)

    def fly(self, destination, **options):
        trip = self("jump", destination, **{"seed": 1, "retry": True} | options)
        assert trip.arrived
        return trip

    def job(self, name, **options):
        return next(job for job in self("job list", **options).jobs if job.name == name)

    def states(self, **options):
        return {job.name: job.state for job in self("job list", **options).jobs}


@pytest.fixture(params=PLACES)
def table(request):
    return Table(request.param)


@pytest.fixture
def d6():
    return Table("d6")


@pytest.fixture
def ffg():
    return Table("ffg")


@pytest.fixture
def spelljammer():
    return Table("spelljammer")
