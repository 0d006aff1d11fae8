"""Serenity's own verbs: odds, quotes, waves and its chart."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Annotated

from navicomp.core.clock import brief
from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, amount, text, whole
from navicomp.core.numbers import count, number, percent
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table
from navicomp.dice.roller import CHECK, Roller
from navicomp.dice.steps import MOST_STEPS
from navicomp.dice.totals import PlainDice
from navicomp.engine import planning
from navicomp.engine.commands.nearby import Near, Nearby, nearby
from navicomp.engine.commands.places import place_actions
from navicomp.engine.crew import is_hidden, pair_key
from navicomp.engine.game import Action, AnyGame
from navicomp.engine.requests import Aboard, Ends, Rolling
from navicomp.games.serenity.check import Odds, odds_against
from navicomp.games.serenity.flying import roll_rlms
from navicomp.games.serenity.hops import Hop
from navicomp.games.serenity.lag import comm_lag, lag_in_words
from navicomp.games.serenity.legs import SerenityCourse
from navicomp.games.serenity.records import WAVE, SerenityScene, Wave, waves_sent
from navicomp.games.serenity.requests import SerenityNavigator, SerenityShip, SerenityTrip
from navicomp.games.serenity.routes import Routes
from navicomp.games.serenity.verse import FIXED_LANE, LaneRecord, LocationForm

_HEADERS = {
    "name": ("world", "planet", "place"),
    "zone": ("region", "quadrant"),
    "value": ("world value",),
    "note": ("notes", "description"),
    "aliases": ("alias", "also called"),
}


class StepOdds(SerenityNavigator):
    words = ("attribute", "skill")

    difficulty: Annotated[int | None, whole(1, 1000)] = option(None, "one difficulty to try")
    plot_points: Annotated[int, whole(0, MOST_STEPS)] = option(
        0, "Plot Points spent before the roll"
    )


class Quote(SerenityTrip, Rolling):
    pass


class SendWave(Ends, Aboard, Rolling):
    message: Annotated[str, text(2000)] = option("", "what it says", common=True)
    secret: bool = option(False, "keep it from the players")


class SetLane(Request):
    words = ("a", "b", "hours")

    a: Annotated[str, NAME] = option(REQUIRED, "the Skyplex at one end")
    b: Annotated[str, NAME] = option(REQUIRED, "the Skyplex at the other")
    hours: Annotated[Fraction, amount(1, 10**6)] = option(REQUIRED, "its base hours")
    secret: bool = option(False, "keep it from the players")


class NearPlaces(Near, SerenityShip):
    skyplex: bool = option(False, "only Skyplexes")


@dataclass(kw_only=True)
class StepChances(Notice):
    odds: dict[str, Odds]


@dataclass(kw_only=True)
class Waves(Notice):
    waves: list[Wave]


def step_odds(scene: SerenityScene, request: StepOdds) -> StepChances:
    rules = scene.rules
    dice = SerenityTrip.read(
        request.given(SerenityNavigator) | {"plot_points": request.plot_points}
    ).dice()
    if not (handful := dice.handful()):
        raise BadInput("is needed: a die, such as d8", field="attribute")
    numbers = [request.difficulty] if request.difficulty else rules.difficulties.values()
    odds = {f"{n} ({rules.band_of(n)})": odds_against(rules, dice, n) for n in numbers}
    rows = [[name, *map(percent, vars(each).values())] for name, each in odds.items()]
    table = Table("", ["Difficulty", "Success", "Extraordinary", "Botch"], rows)
    return StepChances(f"The odds for {handful.words}", tables=[table], odds=odds)


def quote(scene: SerenityScene, request: Quote) -> SerenityCourse:
    """Rolled RLMs can change which course is quickest, so roll until the chosen one has all."""
    roller = request.roller()
    request = planning.prepare(scene, request)
    if not request.destination:
        raise BadInput("name the two places to quote a trip between")
    course: SerenityCourse = planning.plot(scene, request)
    while any(leg.hours_range for leg in course.legs):
        roll_rlms(scene, request, [leg.hop for leg in course.legs], partial(_roll, roller))
        course = planning.plot(scene, request)
    if request.rlm:
        course.notes.append("With --rlm there is nothing to roll or to keep.")
    elif all(leg.hop.lane_hours for leg in course.legs):
        course.notes.append("Fixed lanes have no RLM to roll.")
    elif scene.campaign:
        course.notes.append("These RLMs hold until the clock moves.")
    else:
        course.notes.append("Only a campaign keeps these RLMs.")
    course.notes += roller.not_needed()
    return course


def _roll(roller: Roller, _: str, prompt: str, dice: PlainDice) -> int:
    rolled = roller.roll(CHECK, prompt, dice)
    assert rolled
    return rolled.value


def send_wave(scene: SerenityScene, request: SendWave) -> Waves:
    roller, trip = request.roller(), SerenityTrip.read(request.given(Ends))
    stage = planning.stages_of(scene, trip)[0]
    a, b = stage.origin, stage.destination
    if not (a and b):
        raise BadInput("name the two places to send a wave between")
    # Rolled RLMs can change which Skyplex is nearest, as they can for a ship.
    hops: list[Hop] = []
    while hops != (hops := Routes(scene, trip, a, b).standard().hops):
        roll_rlms(scene, trip, hops, partial(_roll, roller))
    lag, working = comm_lag(scene, trip, hops)
    wave = Wave(
        origin=a.name,
        destination=b.name,
        sent=str(scene.clock),
        lands=str(scene.clock + lag),
        message=request.message,
        secret=request.secret or is_hidden(scene.ship),
    )
    scene.records.put(WAVE, f"{len(scene.records.all(WAVE)) + 1:06}", wave)
    facts = [("Lands", scene.date(wave["lands"]))] if scene.campaign else []
    facts.append(("Comm lag", f"{working.label} = {working.amount} [{working.basis}]"))
    headline = f"Sent a wave from {a.name} to {b.name}: {lag_in_words(lag)}"
    return Waves(headline, facts, notes=roller.not_needed(), waves=[wave])


def waves(scene: SerenityScene, _: Request) -> Waves:
    sent, rows = waves_sent(scene), []
    for wave in sent:
        left = Fraction(wave["lands"]) - scene.clock
        state = f"in {brief(left)}" if left > 0 else "landed"
        ends = f"{wave['origin']} → {wave['destination']}" + " (secret)" * wave.get("secret", False)
        rows.append([ends, scene.date(wave["lands"]), state, wave["message"]])
    table = Table("", ["Wave", "Lands", "", "Message"], rows)
    return Waves(count(len(sent), "wave"), tables=[table], waves=sent)


def set_lane(scene: SerenityScene, request: SetLane) -> Notice:
    a, b = scene.chart.find(request.a), scene.chart.find(request.b)
    if a.id == b.id or not (a.is_skyplex and b.is_skyplex):
        raise BadInput("a fixed lane joins two different Skyplexes")
    key = pair_key(a.id, b.id)
    secret = request.secret or key in scene.chart.secrets()
    scene.records.put(FIXED_LANE, key, LaneRecord(hours=str(request.hours), secret=secret))
    return Notice(
        f"Set the lane {scene.chart.lane_name(key)} to {number(request.hours)} base hours"
    )


def lanes(scene: SerenityScene, _: Request) -> Notice:
    verse = scene.chart
    rows = [
        [
            verse.lane_name(key) + " (secret)" * lane.get("secret", False),
            number(Fraction(lane["hours"])),
        ]
        for key, lane in verse.lanes.items()
    ]
    return Notice(
        count(len(rows), "fixed lane"),
        tables=[Table("", ["Lane", "Base hours"], rows)],
        notes=[f"The house lane {row} does not name two places." for row in verse.stray_lanes],
    )


def near(scene: SerenityScene, request: NearPlaces) -> Nearby:
    return nearby(
        scene, request, lambda key: scene.chart.places[key].is_skyplex or not request.skyplex
    )


def actions(_: AnyGame) -> dict[str, Action]:
    return {
        "odds": Action(
            "Give the exact odds for some dice",
            StepOdds,
            step_odds,
            for_players=True,
            result=StepChances,
        ),
        "quote": Action(
            "Roll a trip's RLMs, and keep them for today",
            Quote,
            quote,
            writes=True,
            works_alone=True,
            result=SerenityCourse,
        ),
        "wave": Action(
            "Send a wave, and see when it lands",
            SendWave,
            send_wave,
            writes=True,
            works_alone=True,
            result=Waves,
        ),
        "waves": Action("List the waves sent", Request, waves, for_players=True, result=Waves),
        "atlas lane": Action("Add or change a fixed lane", SetLane, set_lane, writes=True),
        "atlas lanes": Action("List the fixed lanes", Request, lanes, for_players=True),
        "atlas near": Action(
            "List the places within a travel time",
            NearPlaces,
            near,
            for_players=True,
            result=Nearby,
        ),
        **place_actions(LocationForm, "a world or Skyplex", ("name", "zone", "value"), _HEADERS),
    }
