"""Generated galaxies and campaigns. A new seed gives inputs that nothing was tuned to."""

import math
import random
from collections import defaultdict
from functools import cache
from itertools import pairwise

import navicomp
from navicomp.atlas.galaxy.grid import Square
from navicomp.atlas.galaxy.vocabulary import REGIONS, STARPORTS
from navicomp.campaign import folder
from navicomp.core.files import UserFile

SIDE = 22
ROUTES = (
    *("Corellian Run", "Corellian Trade Spine", "Hydian Way"),
    *("Perlemian Trade Route", "Rimma Trade Route"),
)
SYLLABLES = "an bar cor dan el fi gor hal ix jo kes lo mar nu or pel qui ros sul ta ur vo".split()  # noqa: SIM905

# The options that make a trip one jump, with no search for others.
ONE_JUMP = {"ffg": {"prefer": "fewest-checks"}, "d6": {"traffic": "major"}}


class Inputs:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.galaxy = cache(self._galaxy)
        self.campaign = cache(self._campaign)

    def pairs(self, names: list[str], count: int = 400) -> list[list[str]]:
        dice = random.Random(self.seed)
        return [dice.sample(names, 2) for _ in range(count)]

    def _galaxy(self, size: int) -> tuple[list[UserFile], list[str]]:
        """Five routes that cross the disc, and lesser lanes through about half of the worlds."""
        dice, worlds = random.Random(self.seed + size), dict[str, Square]()
        by_square: dict[Square, list[str]] = defaultdict(list)
        rows = ["name,grid,region,starport"]
        while len(worlds) < size:
            name = "".join(dice.choices(SYLLABLES, k=4)).title()
            square = Square(dice.randrange(SIDE), dice.randrange(SIDE))
            radius = math.dist(square, (SIDE / 2, SIDE / 2))
            if name not in worlds and radius <= SIDE / 2:
                worlds[name] = square
                by_square[square].append(name)
                port = dice.choice([*STARPORTS, *[""] * 6])
                rows.append(f"{name},{square},{REGIONS[min(int(radius * 0.8), 6)]},{port}")
        lanes, stops = ["lane,class,world"], list[str]()
        for route in ROUTES:
            angle, off = dice.uniform(0, math.pi), dice.uniform(-3, 3)
            across, down = math.cos(angle), math.sin(angle)
            line = (
                Square(
                    round(SIDE / 2 + n * across - off * down),
                    round(SIDE / 2 + n * down + off * across),
                )
                for n in range(-9, 10)
            )
            for square in dict.fromkeys(line):
                # Routes that share a square share its first world, and so meet there.
                for world in by_square[square][: dice.randint(1, 3)]:
                    lanes.append(f"{route},major,{world}")
                    stops.append(world)
        for number in range(size // 12):
            path, traffic = [dice.choice(stops)], dice.choice(["common", "light", "infrequent"])
            for _ in range(9):
                column, row = worlds[path[-1]]
                near = by_square[Square(column + dice.randint(-1, 1), row + dice.randint(-1, 1))]
                path += [dice.choice(near)] if near else []
            path = list(dict.fromkeys(path))
            if list(pairwise(path)):
                lanes += [f"Lane {number},{traffic},{world}" for world in path]
                stops += path
        tables = {"worlds.csv": rows, "lanes.csv": lanes}
        return [UserFile(n, "\n".join(lines).encode()) for n, lines in tables.items()], list(worlds)

    def _campaign(self, game: str, size: int) -> str:
        name = f"{game} {size}"
        navicomp.campaigns.new(name, system=game)
        getattr(navicomp, game).atlas.import_(*self.galaxy(size)[0], replace=True, campaign=name)
        return name


@cache
def logged_campaign(game: str, entries: int, flown: int = 1000) -> str:
    """Make a campaign of so many entries. Those past the trips really `flown` are copies."""
    name, calls = f"{game} log {entries}, {min(flown, entries)} flown", getattr(navicomp, game)
    navicomp.campaigns.new(name, system=game, at="Tatooine")
    calls.navigator.add(
        "Han", campaign=name, **({"intellect": 4} if game == "ffg" else {"skill": "9D"})
    )
    calls.ship.set(campaign=name, backup=10)
    worlds = navicomp.plain(calls.atlas.map())["chart"]["worlds"]["name"]
    for seed, (a, b) in enumerate(Inputs(entries).pairs(worlds, min(entries, flown))):
        calls.jump(a, b, seed=seed, campaign=name, **ONE_JUMP[game])
    with folder.opened(folder.find(name), writing=True) as campaign:
        trips = [entry for entry in campaign.entries() if entry.trip]
        for number in range(len(trips), entries):
            entry = trips[number % len(trips)]
            clock = {("clock", ""): campaign.get("clock", "")}
            campaign.append("jump", entry.summary, clock, trip=entry.trip, marks=[])
    return name
