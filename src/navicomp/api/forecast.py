"""`forecast`, `chase` and `briefing`: the verbs that build on a plot."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Annotated, Any

from navicomp.api.caller import Caller
from navicomp.api.commands import Verb
from navicomp.api.plot import plot
from navicomp.core.fields import NAME, length_of_time
from navicomp.core.request import Option, Request, option, with_fields
from navicomp.core.results import Document
from navicomp.engine import planning
from navicomp.engine.course import AnyCourse, Course
from navicomp.engine.game import AnyGame
from navicomp.engine.requests import ForecastOptions, TripRequest
from navicomp.engine.results import Chase
from navicomp.engine.scene import AnyScene
from navicomp.report.describe import describe
from navicomp.report.documents import FORMAT, document

_RIVAL = "rival_"


class Formatted(Request):
    group = "Document"

    format: Annotated[str, FORMAT] = option("markdown", "markdown, or html for printing")


class Rivalry(Request):
    group = "The chase"

    rival: Annotated[str | None, NAME] = option(None, "the campaign ship to race", common=True)
    rival_from: Annotated[str | None, NAME] = option(
        None, "where the rival starts, if elsewhere", common=True
    )
    wave: bool = option(False, "the rival is a message, in games where those take time")


def forecast(game: AnyGame, caller: Caller, request: Any) -> AnyCourse:
    return plot(game, caller, request.with_values(forecast=True, advice=True))


def briefing(game: AnyGame, caller: Caller, request: Any) -> Document:
    course = plot(game, caller, request)
    return document(
        describe(course),
        f"briefing {course.origin or ''} {course.destination or ''}",
        request.format,
    )


def chase(game: AnyGame, caller: Caller, request: Any) -> Chase:
    from navicomp.engine.forecast import chase as racing

    with caller.open(game.name) as transaction:
        scene = transaction.scene(request)
        given = request.given()
        own = {
            name: value for name, value in given.items() if name in game.plot_request.model_fields
        }
        ours = planning.prepare(scene, game.plot_request.read(own))
        their_scene = scene.aboard(request.rival)
        theirs, notes = _rival_request(scene, their_scene, ours, request)
        name = their_scene.ship["name"] if request.rival else "The rival"
        # A rival that is still on its way somewhere starts late.
        its_start = (request.rival_head_start or 0) - (their_scene.ship_clock - scene.clock)
        race = racing.chase(
            racing.Entrant(scene.ship["name"], scene, ours, request.head_start or Fraction(0)),
            racing.Entrant(
                "The wave" if request.wave else name, their_scene, theirs, its_start, request.wave
            ),
        )
        race.notes += notes
        return transaction.labelled(race)


def _rival_request(
    scene: AnyScene, their_scene: AnyScene, ours: Any, request: Any
) -> tuple[Any, list[str]]:
    """The same journey, with the rival's own ship and crew; where it has none, ours stand in."""
    game, notes = scene.game, []
    told = {
        name.removeprefix(_RIVAL): value
        for name, value in request.given().items()
        if name.startswith(_RIVAL)
    }
    told.pop("head_start", None)
    start = told.pop("from", None) or their_scene.ship.get("position", {}).get("name")
    # What is left of our own interrupted trip says nothing of a rival that starts elsewhere.
    journey = (request if start else ours).given(game.journey)
    if ours.destination and not start:
        start = planning.stages_of(scene, ours)[0].origin.name  # type: ignore[union-attr]
    shared = journey | {
        "origin": ours.destination and start,
        "destination": ours.destination,
    }
    theirs = their_scene.with_profiles(game.plot_request.read(shared | told))
    for what, part in (("ship", game.ship), ("navigator", game.navigator)):
        has_own = theirs.given(part) or (what == "ship" and request.rival)
        if not has_own and ours.given(part) and not request.wave:
            theirs = theirs.with_values(**{name: getattr(ours, name) for name in ours.given(part)})
            notes.append(f"The rival's {what} is taken to be like ours; see the --rival- options.")
    return theirs, notes


def _chase_request(game: AnyGame) -> type[Request]:
    options = game.plot_request.options()
    crew = {*game.ship.model_fields, *game.navigator.model_fields, "via", "prefer"}
    common = {name for name, each in options.items() if each.common}
    copied = crew | (common - TripRequest.model_fields.keys() - ForecastOptions.model_fields.keys())
    head_start = Option(
        "", "how long ago it set out", "", length_of_time(game.calendar), None, False, True
    )
    fields = {
        "head_start": head_start,
        _RIVAL + "head_start": replace(head_start, help="the same for the rival"),
    }
    fields |= {
        _RIVAL + name: replace(each, common=each.common and name in crew)
        for name, each in options.items()
        if name in copied
    }
    trip = game.plot_request.__bases__[0]
    request: type[Request] = with_fields(
        game.name.title() + "Chase", (trip, Rivalry), fields, group="The rival"
    )
    return request


def verbs(game: AnyGame) -> dict[str, Verb]:
    brief = with_fields(game.name.title() + "Briefing", (game.plot_request, Formatted))
    return {
        "forecast": Verb(
            "Plot, with when the ship will arrive and advice",
            game.plot_request,
            partial(forecast, game),
            Course,
            for_players=True,
        ),
        "chase": Verb(
            "Find which of two ships arrives first",
            _chase_request(game),
            partial(chase, game),
            Chase,
            for_players=True,
        ),
        "briefing": Verb(
            "Write a plot up as Markdown or HTML",
            brief,
            partial(briefing, game),
            Document,
            for_players=True,
        ),
    }
