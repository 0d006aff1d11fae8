"""`forecast`, `chase` and `briefing`: the commands that build on a plot."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from navicomp.api.caller import Transaction
from navicomp.api.plot import plotted
from navicomp.core.fields import NAME, length_of_time
from navicomp.core.messages import Message, OptionRef
from navicomp.core.names import marked_secret
from navicomp.core.request import Option, Request, option, with_fields
from navicomp.core.results import Document
from navicomp.engine.command import command
from navicomp.engine.course import AnyCourse
from navicomp.engine.crew import SHIP
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.in_flight import projected
from navicomp.engine.preparing import prepare
from navicomp.engine.requests import ForecastOptions, TripRequest
from navicomp.engine.results import RIVAL, Chase
from navicomp.engine.state import AnyState
from navicomp.report.describe import describe
from navicomp.report.documents import FORMAT, document


class Formatted(Request):
    group = "Document"

    format: Annotated[str, FORMAT] = option("markdown", "markdown, or html for printing")


class Rivalry(Request):
    group = "The chase"

    rival: Annotated[str | None, NAME] = option(None, "the campaign ship to race", common=True)
    rival_from: Annotated[str | None, NAME] = option(
        None, "where the rival starts, if elsewhere", common=True
    )


@command(
    "forecast",
    for_players=True,
    request=lambda game: game.plot_request,
    result=lambda game: game.course_type,
)
def forecast(scene: GameScene, request: TripRequest) -> AnyCourse:
    """Plot, with when the ship will arrive and advice."""
    return plotted(scene, request.with_values(forecast=True, advice=True))


@command(
    "briefing",
    for_players=True,
    request=lambda game: with_fields(
        f"{game.name.title()}Briefing", (game.plot_request, Formatted)
    ),
)
def briefing(transaction: Transaction, request: Any) -> Document:
    """Write a plot up as Markdown or HTML."""
    from navicomp.campaign.gm_documents import secrets_in_course

    scene = transaction.scene(request)
    course = transaction.labelled(plotted(scene, request))
    names = ", ".join(marked_secret(name, True) for name in secrets_in_course(scene, course))
    title = f"briefing {course.origin or ''} {course.destination or ''}"
    return document(
        describe(course), title, request.format, secrets=names and f"It tells of {names}."
    )


@command("chase", for_players=True, request=lambda game: _chase_request(game))
def chase(scene: GameScene, request: Any) -> Chase:
    """Find which of two ships arrives first."""
    from navicomp.engine.forecast import chase as racing

    rival_key = scene.key_named(SHIP, request.rival) if request.rival else None
    scene, their_scene = projected(scene), projected(scene.aboard(rival_key))
    plot_request = scene.game.plot_request
    own = plot_request.read(_options_of(request, plot_request))
    ours = prepare(scene, own)
    theirs, notes = _rival_state(their_scene, ours, request)
    name = their_scene.ship["name"] if request.rival else "The rival"
    is_signal = _races_a_signal(scene.game, request)
    race = racing.chase(
        racing.Entrant(scene.ship["name"], scene, ours, request.head_start or Fraction(0)),
        racing.Entrant(
            f"The {scene.game.signal_name}" if is_signal else name,
            their_scene,
            theirs,
            request.rival_head_start or Fraction(0),
            is_signal,
        ),
    )
    race.notes += notes
    return race


def _races_a_signal(game: AnyGame, request: Request) -> bool:
    """Return whether the rival in a chase is a message, and not a ship."""
    return bool(game.signal_name and getattr(request, game.signal_name))


def _options_of(request: Request, other: type[Request]) -> dict[str, Any]:
    return {name: value for name, value in request.given().items() if name in other.model_fields}


def _rival_state(scene: GameScene, ours: AnyState, request: Any) -> tuple[AnyState, list[str]]:
    """Return the same journey with the rival's ship and crew. Where it has none, ours stand in."""
    game, notes = scene.game, list[str]()
    given = {
        name.removeprefix(RIVAL): value
        for name, value in request.given().items()
        if name.startswith(RIVAL) and name != RIVAL + "head_start"
    }
    start = given.pop("from", None) or scene.ship.get("position", {}).get("name")
    # What is left of our own interrupted trip says nothing of a rival that starts elsewhere.
    journey = game.journey_options.options_for(game.orders, ours.orders.doc())
    options = request.given(game.journey_options) if start else journey
    if ours.itinerary.origin and ours.itinerary.destination:
        options["origin"] = start or scene.chart.need(ours.itinerary.origin).name
        options["destination"] = scene.chart.need(ours.itinerary.destination).name
    their_request = game.plot_request.read(options | given)
    theirs = prepare(scene, their_request)
    for part, model in (("ship", game.ship), ("navigator", game.navigator)):
        has_own = their_request.changes_to(model) or getattr(theirs, part).doc()
        is_named = part == "ship" and request.rival
        if getattr(ours, part).doc() and not (
            has_own or is_named or _races_a_signal(game, request)
        ):
            theirs = replace(theirs, **{part: getattr(ours, part)})
            example = OptionRef(RIVAL + next(iter(game.plot_request.stored_names(model))))
            hint = (" The rival's own options, such as ", example, ", change that.")
            notes.append(Message(f"The rival's {part} is taken to be like ours.", hint=hint))
    return theirs, notes


def _chase_request(game: AnyGame) -> type[Request]:
    options = game.plot_request.options()
    crew = {*game.ship_options.model_fields, *game.navigator_options.model_fields, "via", "prefer"}
    common = {name for name, each in options.items() if each.common}
    copied = crew | (common - TripRequest.model_fields.keys() - ForecastOptions.model_fields.keys())
    head_start = Option(
        "", "how long ago it set out", "", length_of_time(game.calendar), None, False, True
    )
    fields = {
        "head_start": head_start,
        RIVAL + "head_start": replace(head_start, help="the same for the rival"),
    }
    fields |= {
        RIVAL + name: replace(each, common=each.common and name in crew, target=None)
        for name, each in options.items()
        if name in copied
    }
    rivalry: type[Request] = Rivalry
    if game.signal_name:
        help = f"the rival is a {game.signal_name}, not a ship"
        signal = {game.signal_name: Option("", help, "", None, None, False, False)}
        rivalry = with_fields("SignalRivalry", (Rivalry,), signal)
    trip = game.plot_request.__bases__[0]
    request: type[Request] = with_fields(
        game.name.title() + "Chase", (trip, rivalry), fields, group="The rival"
    )
    return request
