"""`forecast` and `briefing`: the commands that build on a plot."""

from typing import Annotated, Any

from navicomp.api.caller import Transaction
from navicomp.api.plot import plotted
from navicomp.core.names import marked_secret
from navicomp.core.request import Request, option, with_fields
from navicomp.core.results import Document
from navicomp.engine.command import command
from navicomp.engine.course import AnyCourse
from navicomp.engine.game import GameScene
from navicomp.engine.requests import TripRequest
from navicomp.report.describe import describe
from navicomp.report.documents import FORMAT, document


class Formatted(Request):
    group = "Document"

    format: Annotated[str, FORMAT] = option("markdown", "markdown, or html for printing")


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
