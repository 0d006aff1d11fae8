"""Handles the Fly screen's buttons, and redirects back to the screen after each."""

from typing import Annotated, Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request as HttpRequest
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from navicomp.api.commands import commands_of
from navicomp.api.resume import AtStep
from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, many, text
from navicomp.core.request import Request, option
from navicomp.engine.answers import DIVERT
from navicomp.engine.play import STOP
from navicomp.engine.trip import AnyTrip
from navicomp.web import forms
from navicomp.web.bodies import fields_in
from navicomp.web.pages import outcome
from navicomp.web.pages.fly import ASKING, UNRECORDED, given_in
from navicomp.web.viewers import AppState, StepNotes, Viewer, gm_viewer, viewer_of

# The option, and the cookie that remembers it where there is no campaign to.
_MINOR_ROLLS = "minor_rolls"


class Beginning(Request):
    dry_run: bool = option(False, "record nothing")
    meanwhile: bool = option(False, "leave the clock where it is")


class Order(AtStep):
    """One press of a button."""

    answer: Annotated[tuple[str, ...], many(text(200), 100)] = option(
        (), "a result, a choice or `option=value`; or a result and then its spends"
    )
    back: bool = option(False, "take back the last answer")
    stop: bool = option(False, "end the trip where the ship is")
    destination: Annotated[str | None, NAME] = option(None, "the place to divert to")
    abandon: bool = option(False, "take back the whole trip")


async def begin(request: HttpRequest) -> Response:
    """Begin flying the plot in the address."""
    return await run_in_threadpool(_begin, request, Beginning.read(await fields_in(request)))


async def begin_jobs(request: HttpRequest) -> Response:
    """Begin flying the first stage of the job plan whose options are in the address."""
    return await run_in_threadpool(_begin_jobs, request)


async def step(request: HttpRequest) -> Response:
    """Do what a button asks to the trip that the URL names."""
    return await run_in_threadpool(_step, request, Order.read(await fields_in(request)))


def _begin(request: HttpRequest, how: Beginning) -> Response:
    viewer = viewer_of(request)
    given = given_in(request, viewer)
    if not viewer.campaign and request.cookies.get(_MINOR_ROLLS) == "true":
        given[_MINOR_ROLLS] = True
    trip: AnyTrip = viewer.play("jump", given | how.model_dump() | ASKING)
    if trip.recorded:
        return _after(viewer, trip)
    # The address is replayed, so it must hold all that decides which questions are asked.
    return _back_to(viewer, given | {_MINOR_ROLLS: trip.minor_rolls, "seed": trip.seed})


def _begin_jobs(request: HttpRequest) -> Response:
    viewer = viewer_of(request)
    given = forms.given_in(request.query_params, commands_of(viewer.game)["job plan"].request)
    given["seen"] = request.query_params.get("seen")
    return _after(viewer, viewer.play("job fly", given | ASKING))


def _step(request: HttpRequest, order: Order) -> Response:
    viewer = viewer_of(request)
    given = given_in(request, viewer)
    if not (order.answer or order.back or order.stop or order.destination or order.abandon):
        raise BadInput("say what the dice show first")
    if "seed" in given:
        return _replay(viewer, given, order)
    if not order.step:
        raise BadInput("is needed, so that an old page cannot answer a new question", field="step")
    which = {"ship": given.get("ship"), "step": order.step}
    if order.back or order.answer:
        said = {"back": True} if order.back else {"answer": order.answer}
        return _after(viewer, viewer.play("resume", which | said))
    if order.abandon:
        viewer.run("abandon", which)
        return _back_to(viewer, {"ship": which["ship"]})
    if order.stop:
        return _after(viewer, viewer.run("stop", which))
    course = {"destination": order.destination, **ASKING}
    return _after(viewer, viewer.play("divert", which | course))


def _replay(viewer: Viewer, given: dict[str, Any], order: Order) -> Response:
    """Do what a button asks to an unrecorded trip, by changing the answers in its URL."""
    answers = given.get("answer", [])
    if order.abandon:
        return _back_to(viewer, {})
    if order.back:
        answers = answers[:-1]
    elif order.destination:
        answers = [*answers, f"{DIVERT} {order.destination}"]
    else:
        answers = [*answers, *([STOP] if order.stop else order.answer)]
    given = given | {"answer": answers}
    # An answer that cannot be used must not get into the address.
    viewer.play("jump", given | UNRECORDED)
    return _back_to(viewer, given)


def _after(viewer: Viewer, trip: AnyTrip) -> Response:
    remember_notes(viewer.state, trip)
    return _back_to(viewer, {"ship": trip.ship})


def remember_notes(state: AppState, trip: AnyTrip) -> None:
    """Keep what a step had to say for the Fly screen, since the log does not."""
    moment = (trip.seed, trip.step, trip.in_flight)
    state.notes[trip.ship] = StepNotes(moment, trip.notes)


def _back_to(viewer: Viewer, given: dict[str, Any]) -> Response:
    if viewer.campaign != gm_viewer(viewer.state, viewer.game).campaign:
        given = given | {"campaign": viewer.campaign or ""}
    return RedirectResponse(forms.address(f"/{viewer.game}/fly", given), 303)


def routes() -> list[Route]:
    return [
        Route("/{game:game}/fly/begin", begin, methods=["POST"]),
        Route("/{game:game}/fly/jobs", begin_jobs, methods=["POST"]),
        Route("/{game:game}/fly/outcome", outcome.show),
        Route("/{game:game}/fly/step", step, methods=["POST"]),
    ]
