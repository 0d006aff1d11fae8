"""The first screen: a form, its answer and the map. The URL holds all the plot's options."""

from contextlib import suppress
from typing import Any

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from navicomp.api.commands import commands_of
from navicomp.core.errors import BadInput, NavicompError, UnknownName
from navicomp.engine import summary
from navicomp.engine.commands.roster import Member
from navicomp.games import game_named
from navicomp.web import charts, fleet, forms, overlays, plot_form
from navicomp.web.access import FOR_PLAYERS
from navicomp.web.form_defaults import aboard, names_in, usual_for
from navicomp.web.plot_answer import FORECAST_OPTIONS, plotted, without
from navicomp.web.rendering import page, recent_trips, status_of_campaign
from navicomp.web.viewers import Viewer, viewer_of


def home(request: Request) -> Response:
    return RedirectResponse(f"/{viewer_of(request).game}", 303)


def plot(request: Request) -> Response:
    viewer = viewer_of(request)
    game, status = game_named(viewer.game), status_of_campaign(viewer)
    given = forms.given_in(request.query_params, game.plot_request)
    example = not request.query_params and not status
    given = dict(viewer.presentation.example_plot) if example else given
    given, gone = _with_crew_checked(viewer, given)
    ship, navigator = aboard(status, given)
    is_trip = _says_where(viewer, given) or (ship and ship.bound_for and "origin" not in given)
    try:
        answer, error = plotted(viewer, given) if is_trip else None, None
    except NavicompError as failure:
        answer, error = None, failure
    course = answer.course if answer else None
    if not (viewer.players or viewer.state.campaign_name() or viewer.game == viewer.state.game):
        viewer.state.game, viewer.state.trip = viewer.game, None
    usual, names = usual_for(status, given), names_in(status)
    fields = forms.fields_of(game.plot_request, given, usual, names, viewer.game)
    trips, is_at_rest = recent_trips(viewer), not (ship and fleet.is_under_way(ship))
    overlay = overlays.of_ships(status, trips, ship.name if ship else None)
    if course:
        overlay |= overlays.of_course(course, viewer.presentation)
    else:
        overlay |= _ranges(viewer, given, ship)
    near = commands_of(viewer.game).get("atlas near")
    # Mending a misspelt name does not begin another trip.
    holds_a_trip = bool(is_trip) and not isinstance(error, UnknownName)
    return page(
        "plot",
        viewer,
        status,
        form=plot_form.laid_out(fields, viewer.game),
        # The form is drawn again when these change.
        basis=repr((usual, names)),
        clears=plot_form.clears(viewer.game, holds_a_trip=holds_a_trip),
        example=example,
        answer=answer,
        course=course,
        summary=summary,
        pinned=answer and answer.pinned,
        error=error,
        gone=gone,
        ship=ship,
        navigator=navigator,
        last_trip=fleet.last_trip(status, trips, ship) if status and is_at_rest else None,
        arrival=course and charts.arrival_chart(course),
        overlay=overlay,
        reach_fields=list(near.request.options()) if near else None,
    )


def _with_crew_checked(
    viewer: Viewer, given: dict[str, Any]
) -> tuple[dict[str, Any], dict[str, str]]:
    """Return a plot's options with the crew's names in full, and any names that nobody has now."""
    checked, gone = dict(given), {}
    for role in plot_form.CREW:
        if viewer.campaign and role in given:
            try:
                checked[role] = getattr(viewer.run("status", {role: given[role]}), role)
            except BadInput:
                gone[role] = checked.pop(role)
    return checked, gone


def _ranges(viewer: Viewer, given: dict[str, Any], ship: Member | None) -> overlays.Overlay:
    """Return the ship's ranges for the map of a form that holds no trip, if the game has any."""
    journey, presentation = game_named(viewer.game).journey_options, viewer.presentation
    if presentation.plot_for_ranges and "origin" not in given:
        crew = without(given, (*journey.model_fields, *FORECAST_OPTIONS))
        with suppress(NavicompError):
            course = viewer.play("plot", {**crew, **presentation.plot_for_ranges})
            return overlays.of_ranges(course, presentation, ship.position_id if ship else None)
    return {}


def _says_where(viewer: Viewer, given: dict[str, Any]) -> bool:
    """Return whether the form holds a whole trip.

    With only one end, it is still being filled in.
    """
    if "destination" in given:
        return "origin" in given or bool(viewer.campaign)
    return "origin" not in given and bool(
        game_named(viewer.game).journey_options.model_fields.keys() & given
    )


def routes() -> list[Route]:
    return [Route("/", home), Route("/{game:game}", plot), Route(FOR_PLAYERS + "/plot", plot)]
