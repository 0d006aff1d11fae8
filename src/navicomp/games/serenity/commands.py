"""Serenity's own commands: odds, quotes, waves and its chart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from navicomp.core.clock import brief
from navicomp.core.errors import BadInput, either
from navicomp.core.fields import NAME, amount, text, whole
from navicomp.core.messages import Message, OptionRef
from navicomp.core.names import key_of, pick
from navicomp.core.numbers import count, number, percent
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table
from navicomp.dice.roller import CHECK, Roller
from navicomp.dice.steps import MOST_STEPS
from navicomp.engine import planning
from navicomp.engine.command import command
from navicomp.engine.commands.dropped import dropped
from navicomp.engine.commands.nearby import Near, Nearby, nearby
from navicomp.engine.commands.places import place_commands
from navicomp.engine.commands.roster import Member, members
from navicomp.engine.crew import SHIP, is_hidden, pair_key
from navicomp.engine.game import GameScene
from navicomp.engine.knowledge import scene_for_trip
from navicomp.engine.listing import Edit, Listed, Listing, listed_lane
from navicomp.engine.preparing import prepare
from navicomp.engine.requests import Aboard, Ends, Rolling
from navicomp.engine.secrets import why_held_back
from navicomp.engine.state import Itinerary
from navicomp.engine.stops import stages_of
from navicomp.games.serenity.check import Odds, odds_against
from navicomp.games.serenity.hops import Hop
from navicomp.games.serenity.lag import comm_lag, lag_in_words
from navicomp.games.serenity.legs import SerenityCourse
from navicomp.games.serenity.model import (
    SerenityNavigator,
    SerenityOrders,
    SerenityState,
    navigator_dice,
)
from navicomp.games.serenity.part_way import passages
from navicomp.games.serenity.records import WAVE, SerenityScene, Wave, keep_quote, waves_sent
from navicomp.games.serenity.requests import NavigatorOptions, SerenityTrip, ShipOptions
from navicomp.games.serenity.rlms import roll_needed
from navicomp.games.serenity.verse import FIXED_LANE, LaneRecord, Location, LocationForm, Verse


class StepOdds(NavigatorOptions):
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


class NearPlaces(Near, ShipOptions):
    skyplex: bool = option(False, "only Skyplexes")
    trade: Annotated[str | None, NAME] = option(None, "only worlds with this trade, such as mining")


@dataclass(kw_only=True)
class StepChances(Notice):
    odds: dict[str, Odds]


@dataclass(kw_only=True)
class Waves(Notice):
    waves: list[Wave]


@command("odds", for_players=True)
def step_odds(scene: SerenityScene, request: StepOdds) -> StepChances:
    """Give the exact odds for some dice."""
    rules = scene.rules
    navigator = SerenityNavigator(**request.changes_to(SerenityNavigator))
    dice = navigator_dice(navigator, request.plot_points)
    if not (handful := dice.handful()):
        raise BadInput("is needed: a die, such as d8", field="attribute")
    numbers = [request.difficulty] if request.difficulty else rules.difficulties.values()
    odds = {f"{n} ({rules.band_of(n)})": odds_against(rules, dice, n) for n in numbers}
    rows = [[name, *map(percent, vars(each).values())] for name, each in odds.items()]
    table = Table("", ["Difficulty", "Success", "Extraordinary", "Botch"], rows)
    return StepChances(f"The odds for {handful.words}", tables=[table], odds=odds)


@command("quote", writes=True)
def quote(scene: GameScene, request: Quote) -> SerenityCourse:
    """Roll a trip's RLMs, and keep them until the clock moves.

    Roll and keep a trip's RLMs, and return its course.
    """
    roller, state = request.roller(), prepare(scene, request)
    if not state.itinerary.destination:
        raise BadInput("name the two places to quote a trip between")
    course: SerenityCourse = planning.plot(scene, state)
    # Rolled RLMs can change which course is quickest, so roll until the chosen one has all.
    while _roll_quotes(scene, state, [leg.hop for leg in course.legs], roller):
        course = planning.plot(scene, state)
    if state.orders.rlm:
        note = Message("With ", OptionRef("rlm"), " there is nothing to roll or to keep.")
        course.notes.append(note)
    elif all(leg.hop.lane_hours for leg in course.legs):
        course.notes.append("Fixed lanes have no RLM to roll.")
    elif all(leg.hop.fixed_hours for leg in course.legs):
        course.notes.append("The rest of a leg that is begun has no RLM to roll.")
    elif scene.campaign:
        course.notes.append("These RLMs hold until the clock moves.")
    else:
        course.notes.append("Only a campaign keeps these RLMs.")
    course.notes += roller.not_needed()
    return course


def _roll_quotes(
    scene: SerenityScene, state: SerenityState, hops: Sequence[Hop], roller: Roller
) -> bool:
    """Roll and keep the RLMs that some hops lack, and return whether they lacked any."""
    lacked = False
    while needed := roll_needed(scene, state, hops):
        rolled = roller.roll(CHECK, needed.prompt, needed.dice)
        assert rolled
        keep_quote(scene, needed.rolled(rolled.value))
        lacked = True
    return lacked


@command("wave", writes=True)
def send_wave(scene: GameScene, request: SendWave) -> Waves:
    """Send a wave, and see when it lands.

    Roll the RLMs that a wave crosses, and keep it until it lands.
    """
    if not request.destination:
        raise BadInput("name the two places to send a wave between")
    given, is_secret = request.given(Ends), request.secret
    for end in given.keys() & {"origin", "destination"}:
        if ship := _ship_called(scene, given[end]):
            given[end] = ship.position
            # The wave would tell the players where that ship is.
            is_secret = is_secret or ship.npc or ship.secret
    roller, state = request.roller(), prepare(scene, SerenityTrip.read(given))
    # A wave takes no stops or orders from a trip that the ship has left unfinished.
    ends = Itinerary(origin=state.itinerary.origin, destination=state.itinerary.destination)
    state, records = replace(state, orders=SerenityOrders()), scene.records
    # The RLMs that a secret wave rolls must not become the party's.
    is_partys_secret = is_secret and not is_hidden(scene.ship)
    scene = scene_for_trip(scene.branch() if is_partys_secret else scene, state)
    stage = stages_of(scene, ends)[0]
    a, b = stage.origin, stage.destination
    assert a
    assert b
    # Rolled RLMs can change which Skyplex is nearest, as they can for a ship.
    while True:
        hops = passages(scene, state, a, b, for_wave=True)[0].standard
        if not _roll_quotes(scene, state, hops, roller):
            break
    lag, working = comm_lag(scene, state, hops)
    wave = Wave(
        origin=a.name,
        destination=b.name,
        places=[a.id, b.id],
        sent=str(scene.clock),
        lands=str(scene.clock + lag),
        message=request.message,
        secret=is_secret or is_hidden(scene.ship),
    )
    records.put(WAVE, f"{len(records.all(WAVE)) + 1:06}", wave)
    facts = [("Lands", scene.date(wave["lands"]))] if scene.campaign else []
    facts.append(("Comm lag", f"{working.label} = {working.amount} [{working.basis}]"))
    headline = f"Sent a wave from {a.name} to {b.name}: {lag_in_words(lag)}"
    sent = Waves(headline, facts, notes=roller.not_needed(), waves=[wave])
    if is_secret and not request.secret:
        sent.notes.append("The players do not see it, since it would show where that ship is.")
    return sent


def _ship_called(scene: GameScene, name: str | None) -> Member | None:
    """Return the campaign's ship with this name, unless a place has it."""
    if not name or scene.chart.lookup(name):
        return None
    ship = next((each for each in members(scene, SHIP) if key_of(each.name) == key_of(name)), None)
    if ship and not ship.position:
        raise BadInput(f"{ship.name} is not on the chart")
    return ship


@command("waves", for_players=True)
def waves(scene: SerenityScene, _: Request) -> Waves:
    """List the waves sent."""
    sent, rows = waves_sent(scene), []
    for wave in sent:
        left = Fraction(wave["lands"]) - scene.clock
        state = f"in {brief(left)}" if left > 0 else "landed"
        ends = _marked(f"{wave['origin']} → {wave['destination']}", wave)
        message = wave["message"]
        if not wave.get("secret") and (secret := scene.secrets.named_in(message)):
            message += f" ({why_held_back(secret)})"
        rows.append([ends, scene.date(wave["lands"]), state, message])
    table = Table("", ["Wave", "Lands", "", "Message"], rows)
    return Waves(count(len(sent), "wave"), tables=[table], waves=sent)


@command("atlas lane", writes=True, needs_campaign=True)
def set_lane(scene: SerenityScene, request: SetLane) -> Notice:
    """Add or change a fixed lane."""
    a, b = scene.chart.find(request.a), scene.chart.find(request.b)
    if a.id == b.id or not (a.is_skyplex and b.is_skyplex):
        raise BadInput("a fixed lane joins two different Skyplexes")
    key = pair_key(a.id, b.id)
    secret = request.secret or key in scene.chart.secrets()
    was = scene.chart.lanes.get(key)
    old_hours = Fraction(was["hours"]) if was else request.hours
    scene.records.put(FIXED_LANE, key, LaneRecord(hours=str(request.hours), secret=secret))
    return Notice(
        f"Set the lane {scene.chart.lane_name(key)} to {number(request.hours)} base hours",
        notes=dropped(f"its {number(old_hours)} base hours") if old_hours != request.hours else [],
    )


@command("atlas lanes", for_players=True)
def lanes(scene: SerenityScene, _: Request) -> Listing:
    """List the fixed lanes."""
    verse = scene.chart
    rows = [
        [
            _marked(verse.lane_name(key), lane),
            number(Fraction(lane["hours"])),
        ]
        for key, lane in verse.lanes.items()
    ]
    skyplexes = sorted(place.name for place in verse.skyplexes)
    return Listing(
        count(len(rows), "fixed lane"),
        tables=[Table("", ["Lane", "Base hours"], rows)],
        notes=[f"The house lane {row} does not name two places." for row in verse.stray_lanes],
        listed=[_listed(verse, key, lane) for key, lane in verse.lanes.items()],
        add=Edit("Add a lane", "atlas lane", {}),
        choices={"a": skyplexes, "b": skyplexes},
    )


def _listed(verse: Verse, key: str, lane: LaneRecord) -> Listed:
    a, b = (verse.need(end).name for end in key.split("|"))
    details, secret = f"{number(Fraction(lane['hours']))} base hours", lane.get("secret", False)
    options = {"a": a, "b": b, "hours": lane["hours"]}
    return listed_lane(verse.lane_name(key), details, key.split("|"), options, secret=secret)


def _marked(name: str, record: Wave | LaneRecord) -> str:
    return f"{name} (secret)" if record.get("secret") else name


@command("atlas near", for_players=True)
def near(scene: GameScene, request: NearPlaces) -> Nearby:
    """List the places within a travel time."""
    places: list[Location] = [p for p in scene.chart if p.is_skyplex or not request.skyplex]
    if request.trade:
        trade = key_of(_charted_trade(scene, request.trade))
        places = [place for place in places if trade in map(key_of, place.trades)]
    wanted = {place.id for place in places}
    found = nearby(scene, request, wanted.__contains__, {"Trade": lambda p: ", ".join(p.trades)})
    if any(scene.chart.get(place.id).trades_model_labelled for place in found.places):
        found.notes.append("The bundled worlds' trades are model-labelled from their descriptions.")
    return found


def _charted_trade(scene: GameScene, name: str) -> str:
    """Return the trade with this name, or refuse with a list of those that the chart has."""
    trades: dict[str, str] = {trade: trade for place in scene.chart for trade in place.trades}
    hint = f"It can be {either(sorted(trades))}." if trades else "No world here has a trade."
    return pick("trade", name, trades, hint)


COMMANDS = (
    step_odds,
    quote,
    send_wave,
    waves,
    set_lane,
    lanes,
    near,
    *place_commands(LocationForm, ("name", "zone", "value")),
)
