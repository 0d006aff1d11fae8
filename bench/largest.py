"""Campaigns that hold as much as the limits allow, or as much as a table could ever bring."""

import random
from contextlib import suppress
from functools import cache
from itertools import cycle, islice
from typing import Any

import navicomp
from bench.inputs import Inputs
from navicomp.api.caller import Caller
from navicomp.atlas.chart import Chart
from navicomp.core.files import UserFile

WORLDS = 50_000
# The most worlds that a galaxy can have and still allow every option.
MANY_WORLDS = 10_000
MOST_ANCHORS = 200
JOBS = 12
# Past a middling galaxy, there are fewer hazards, and a plan for jobs takes only standard courses.
_WORLDS = {"middling": 6_000, "large": MANY_WORLDS, "huge": WORLDS}
NAVIGATORS: dict[str, dict[str, Any]] = {
    "ffg": {"intellect": 3, "rank": 2},
    "d6": {"skill": "5D"},
    "serenity": {"attribute": "d8", "skill": "d10"},
    "spelljammer": {"rank": 10, "bonus": 70},
}
# They hardly ever have a mishap, which would leave the ship damaged.
_EXPERTS: dict[str, dict[str, Any]] = {"ffg": {"intellect": 6, "rank": 5}, "d6": {"skill": "30D"}}
_SHIPS = {"spelljammer": {"astral_speed": 100, "astral_limit": 1500}}
_QUADRANTS = ("NW", "NE", "SE", "SW")
_ZONES = ("Core", "Border", *_QUADRANTS)
# The most hazards on a chart that is larger than a middling one, or in a plan with `--prefer`.
_HAZARDS = 20
# What a crowded campaign holds.
_MOST_JOBS, _MOST_HAZARDS, _MOST_SHIPS, _IN_FLIGHT = 1000, 100, 500, 50
_PAST_TRIPS, _PAST_TRIPS_IF_CROWDED = 300, 1000


@cache
def busy_campaign(inputs: Inputs, game: str, size: str, jobs: int = 0) -> tuple[str, list[str]]:
    """Make a campaign with a crew, jobs and hazards. Return its name, and some of its places.

    One with a number of `jobs` is for planning them, and has few enough hazards for any course.
    """
    name, calls = f"{game} {size}" + (f", {jobs} jobs" if jobs else ""), getattr(navicomp, game)
    dice = random.Random(inputs.seed)
    navicomp.campaigns.new(name, system=game)
    if files := _chart_files(inputs, game, dice, size):
        calls.atlas.import_(*files, replace=game in ("ffg", "d6"), campaign=name)
    with Caller(name).open(game) as transaction:
        chart = transaction.scene().chart
    names = [place.name for place in chart if not place.secret]
    places = dice.sample(names, min(len(names), 200))
    calls.navigator.add("Hera", campaign=name, **NAVIGATORS[game])
    calls.ship.add("Gull", at=places[0], campaign=name, **_SHIPS.get(game, {}))
    if size != "usual":
        trips = _PAST_TRIPS_IF_CROWDED if size == "crowded" else _PAST_TRIPS
        _fly_for_years(game, name, places, trips, dice)
    for job in range(jobs or JOBS):
        origin, destination = places[1 + 2 * job : 3 + 2 * job]
        due = dice.randint(200, 5000)
        calls.job.add(f"Job {job}", origin=origin, to=destination, due=due, pay=500, campaign=name)
    if size != "usual":
        passed = _in_the_way(calls, name, chart, places[:30], dice) + places[30:]
        hazards = _HAZARDS if jobs or len(chart) > _WORLDS["middling"] else _MOST_HAZARDS
        _add_hazards(calls, name, chart, list(islice(cycle(passed), hazards)), dice)
    if size == "crowded":
        _crowd(game, name, places, dice)
    return name, places


def sizes_of(game: str) -> tuple[str, ...]:
    return ("usual", "crowded", "large", *(["middling", "huge"] if game in ("ffg", "d6") else []))


def plans_of(game: str) -> list[tuple[str, int]]:
    """Return the sizes of chart and the numbers of jobs at which a plan changes its method."""
    if game in ("ffg", "d6"):
        return [("middling", 3), ("middling", 6), ("middling", JOBS), ("large", 3), ("huge", 4)]
    return [("large", 3), ("large", 6), ("large", JOBS)]


def _fly_for_years(
    game: str, campaign: str, places: list[str], trips: int, dice: random.Random
) -> None:
    """Fill the log, and the routes that the crew knows, and then put the ship back."""
    calls = getattr(navicomp, game)
    for seed in range(trips):
        trip = {"seed": seed, "retry": True, **_EXPERTS.get(game, {})}
        calls.jump(*dice.sample(places, 2), campaign=campaign, **trip)
    calls.ship.set(at=places[0], campaign=campaign)


def _crowd(game: str, campaign: str, places: list[str], dice: random.Random) -> None:
    """Fill a campaign with jobs and ships, and send some of the ships on their way."""
    calls, named = getattr(navicomp, game), {"campaign": campaign}
    for number in range(JOBS, _MOST_JOBS):
        origin, destination = dice.sample(places[1:30], 2)
        due = dice.randint(200, 5000)
        calls.job.add(f"Job {number}", origin=origin, to=destination, due=due, **named)
    for number in range(1, _MOST_SHIPS):
        figures = _SHIPS.get(game, {}) | {"consumables": "60d", "navigator": "Hera"}
        calls.ship.add(f"Ship {number}", at=places[0], npc=number % 2 == 0, **figures, **named)
    for number in range(1, _IN_FLIGHT + 1):
        trip = {"ship": f"Ship {number}", "seed": number, "meanwhile": True}
        with suppress(navicomp.NavicompError):
            calls.jump(dice.choice(places[1:30]), **trip, **named)


def _in_the_way(
    calls: Any, campaign: str, chart: Chart[Any], places: list[str], dice: random.Random
) -> list[str]:
    """Return the other places that the courses between these ones pass."""
    trips = (calls.plot(*dice.sample(places, 2), campaign=campaign) for _ in range(3 * _HAZARDS))
    passed = [place for trip in trips for leg in trip.legs for place in leg.path]
    names = [chart.need(place).name for place in passed if not place.startswith("@")]
    others = list(dict.fromkeys(name for name in names if name not in places))
    return dice.sample(others, len(others))


def _add_hazards(
    calls: Any, campaign: str, chart: Chart[Any], places: list[str], dice: random.Random
) -> None:
    """Put hazards on places, on their squares and on one area: lasting, dated, and as obstacles."""
    targets = [chart.find(name).square_name() or name for name in places[::2]] + places[1::2]
    if areas := sorted(chart.areas()):
        targets[1:2] = [dice.choice(areas)]
    for number, target in enumerate(targets):
        terms = ({}, {"until": dice.randint(10, 500)}, {"obstacle": 2})[number % 3]
        secret = {"secret": True} if number % 4 == 3 else {}
        calls.atlas.hazard(target, name=f"Hazard {number}", campaign=campaign, **terms, **secret)


def _chart_files(inputs: Inputs, game: str, dice: random.Random, size: str) -> list[UserFile]:
    large = size in _WORLDS
    if game == "spelljammer":
        count, miles = (MOST_ANCHORS, 20_000) if large else (60, 3000)
        rows = ["name,x,y"]
        rows += (
            f"Anchor {n},{dice.randint(0, miles)},{dice.randint(0, miles)}" for n in range(count)
        )
    elif not large:
        return []
    elif game == "serenity":
        rows = ["name,zone,value,quadrants"]
        for number, zone in enumerate(["Skyplex"] * 40 + dice.choices(_ZONES, k=1860)):
            lies_in = dice.choice(_QUADRANTS) if zone == "Skyplex" else ""
            rows.append(f"Place {number},{zone},{dice.randint(1, 900)},{lies_in}")
    else:
        return inputs.galaxy(_WORLDS[size])[0]
    return [UserFile("places.csv", "\n".join(rows).encode())]
