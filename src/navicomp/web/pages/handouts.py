"""The pages and dialogs that hand a course or the travels to the players."""

from dataclasses import replace
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from navicomp.api import briefings, posting
from navicomp.api.commands import command_named
from navicomp.api.recaps import Recapping
from navicomp.api.running import run
from navicomp.core.errors import BadInput
from navicomp.core.results import Document
from navicomp.games import game_named
from navicomp.report import briefing as briefing_report
from navicomp.report import recap as recap_report
from navicomp.report.briefing import Briefing
from navicomp.report.documents import filename
from navicomp.report.html import page_policy
from navicomp.web import forms, overlays
from navicomp.web.rendering import page, status_of_campaign
from navicomp.web.viewers import Viewer, viewer_of

# A handout has the answer, and leaves these to the Plot screen.
_NOT_HANDED_OUT = ("forecast", "advice")
_RECAP_OPTIONS = ("since", "again")
_SPANS = {
    "Since the last recap": {},
    "With the last recap": {"again": "true"},
    "The whole campaign": {"since": "start"},
}


def briefing(request: Request) -> Response:
    viewer = viewer_of(request)
    given = forms.given_in(request.query_params, game_named(viewer.game).plot_request)
    if "players" in request.query_params:
        viewer = viewer.without_secrets()
    working = "working" in request.query_params
    return _printable(viewer.play("briefing", given | {"format": "html", "working": working}))


def share(request: Request) -> Response:
    """Show each way to hand out a course, or why the players cannot be given it."""
    viewer = viewer_of(request)
    given = forms.given_in(request.query_params, game_named(viewer.game).plot_request)
    given = {name: value for name, value in given.items() if name not in _NOT_HANDED_OUT}
    both = replace(command_named(f"{viewer.game} briefing"), function=briefings.both_versions)
    seen, versions = viewer.latest_entry(), run(both, viewer.caller, given)
    assert isinstance(versions, briefings.Versions)
    own, shared = versions.own, versions.shared
    return _dialog(
        "share_course",
        viewer,
        own_address=f"{request.url.path}?{request.url.query}",
        given=given | {"course": own.course.id},
        seen=seen,
        own=own,
        refusal=versions.refusal,
        message=shared and briefing_report.document(shared, "discord"),
        pictures={
            "players": shared and _picture(viewer, shared, gm_only=False),
            "gm": _picture(viewer, own, gm_only=True),
        },
    )


def _picture(viewer: Viewer, briefing: Briefing, *, gm_only: bool) -> dict[str, Any]:
    """Return what the page's script needs to draw a briefing's course alone, and to save it."""
    overlay = overlays.of_course(briefing.course, viewer.presentation)
    overlay["courses"] = [each for each in overlay["courses"] if each["chosen"]]
    return {"overlay": overlay, "name": filename(f"map {briefing.title}", "png", gm_only=gm_only)}


def recap(request: Request) -> Response:
    """Show the recap, with each way to hand it out. Looking at it marks nothing as told."""
    viewer, given, error = viewer_of(request), _recap_options(request), None
    with viewer.caller.open(None) as transaction:
        try:
            asked = command_named("recap").request.read(given)
            recapping = Recapping(transaction, **asked.model_dump(include={*_RECAP_OPTIONS}))
        except BadInput as failure:
            recapping, error = Recapping(transaction, None, again=False), failure
        story = recapping.story()
        return _dialog(
            "share_recap",
            viewer,
            own_address=f"{request.url.path}?{request.url.query}",
            given=given,
            seen=transaction.store.latest,
            error=error,
            spans=_SPANS if recapping.has_been_told else {"The whole campaign": {}},
            passages=recap_report.passages_of(story),
            now=recap_report.now_in_words(story),
            message=recap_report.document(story, "discord"),
        )


def recap_page(request: Request) -> Response:
    return _printable(viewer_of(request).run("recap", _recap_options(request) | {"format": "html"}))


def _recap_options(request: Request) -> dict[str, Any]:
    given = forms.given_in(request.query_params, command_named("recap").request)
    return {name: given[name] for name in _RECAP_OPTIONS if name in given}


def _dialog(template: str, viewer: Viewer, **values: Any) -> Response:
    connected = posting.is_connected(viewer.campaign)
    return page(template, viewer, status_of_campaign(viewer), connected=connected, **values)


def _printable(document: Document) -> Response:
    text = document.text.encode(errors="replace")
    return HTMLResponse(text, headers={"Content-Security-Policy": page_policy()})


def routes() -> list[Route]:
    return [
        Route("/{game:game}/briefing", briefing),
        Route("/{game:game}/share", share),
        Route("/recap", recap),
        Route("/recap/page", recap_page),
    ]
