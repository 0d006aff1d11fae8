"""`jump`: beginning a voyage, and playing it as far as it goes."""

from navicomp.api.caller import Transaction
from navicomp.api.voyages import Playing
from navicomp.core.errors import CampaignError
from navicomp.core.messages import CommandRef
from navicomp.engine import answers, play
from navicomp.engine.command import command
from navicomp.engine.crew import wants_minor_rolls
from navicomp.engine.flight import AnyFlight
from navicomp.engine.game import GameScene
from navicomp.engine.in_flight import MOST_TRIPS_AHEAD, paused_voyage, projected, voyages_of
from navicomp.engine.preparing import describes_a_journey, prepare
from navicomp.engine.requests import Flying
from navicomp.engine.steps import FlyOn
from navicomp.engine.trip import AnyTrip


@command(
    "jump",
    writes=lambda request: not request.dry_run,
    request=lambda game: game.jump_request,
    result=lambda game: game.trip,
)
def jump(transaction: Transaction, request: Flying) -> AnyTrip:
    """Roll a trip, or take the real dice, and play it through."""
    return begin(transaction, transaction.scene(request), request)


def begin(transaction: Transaction, scene: GameScene, request: Flying) -> AnyTrip:
    """Set out on the trip that a request describes, and play it as far as it goes."""
    campaign, game = transaction.campaign, scene.game
    records = bool(campaign and not request.dry_run)
    if records and (key := paused_voyage(scene)):
        return _fly_on(Playing.paused(transaction, key), request)
    if len(voyages_of(scene)) >= MOST_TRIPS_AHEAD:
        problem = f"a ship can have at most {MOST_TRIPS_AHEAD} trips rolled ahead of the clock"
        raise CampaignError(problem, hint=["; ", CommandRef("wait"), " for some of them"])
    if records and not scene.ship_key:
        scene.own_ship()
        if request.stepwise or request.meanwhile or request.drop_out_after:
            # Taking the trip back must not take the ship away.
            transaction.record(f"Added a ship, {scene.ship['name']}")
    later, number = projected(scene), campaign.latest + 1 if campaign else 0
    flight = play.set_out(later, prepare(later, request), number, request.rolls(game.follow_ups))
    _take_manner(flight, request)
    playing = Playing(transaction, scene.aboard(scene.ship_key), flight, records=records)
    playing.go("set out", request.answer, stepwise=request.stepwise)
    return playing.result()


def take_rolling_options(playing: Playing, request: Flying) -> None:
    """Give a voyage that is under way what a request says about how to play the rest of it."""
    flight = playing.flight
    flight.voyage.rolls.typed += request.rolls(playing.scene.game.follow_ups).typed
    if request.seed is not None:
        flight.roller.reseed(request.seed)
    _take_manner(flight, request)


def _take_manner(flight: AnyFlight, request: Flying) -> None:
    """Take what a request says of retrying, the clock, dropping out, and what to ask."""
    voyage = flight.voyage
    voyage.retry |= request.retry
    voyage.leads &= not request.meanwhile
    if request.brisk and not voyage.rolls.brisk:
        voyage.rolls.brisk = True
        voyage.rolls.asks_minor_rolls = wants_minor_rolls(flight.scene.records)
    answers.set_minor_rolls(flight, request)
    answers.set_drop_out(flight, request)


def _fly_on(playing: Playing, request: Flying) -> AnyTrip:
    """A jump that names no other trip or course flies on from a drop-out. Any other is refused."""
    flight, scene = playing.flight, playing.scene
    named = request.destination and scene.chart.lookup(request.destination)
    is_same = not request.destination or (named and named.id == flight.voyage.itinerary.destination)
    picks_a_course = request.avoid or request.course or "prefer" in request.model_fields_set
    is_other = request.origin or request.via or describes_a_journey(scene.game, request)
    if picks_a_course or is_other or not is_same or not isinstance(flight.steps[0], FlyOn):
        resume, stop, divert, abandon = map(CommandRef, ("resume", "stop", "divert", "abandon"))
        hint = ("; carry on with ", resume, ", or ", stop, ", ", divert, " or ", abandon, " it")
        raise CampaignError(f"{scene.ship['name']} is in the middle of a trip", hint=hint)
    flight.steps.popleft()
    flight.voyage.answers.append("fly-on")
    play.amend(flight, request)
    take_rolling_options(playing, request)
    playing.go("flew on", request.answer, stepwise=request.stepwise, answered=True)
    return playing.result()
