"""The documents that a GM hands to the players.

Every command line loads this file, so each command imports what it needs when it runs.
"""

from typing import Annotated, Any

from navicomp.api.as_seen import AsSeen
from navicomp.api.caller import Transaction
from navicomp.core.errors import BadInput
from navicomp.core.fields import TIME_TEXT
from navicomp.core.request import option, with_fields
from navicomp.core.results import Document
from navicomp.engine.command import command
from navicomp.report.documents import FORMAT


class Handout(AsSeen):
    group = "Document"

    format: Annotated[str, FORMAT] = option(
        "markdown", "markdown, html for printing, or discord for one message"
    )
    post: bool = option(False, "post the players' version to Discord")

    def only_shows_the_post(self) -> bool:
        return self.post and "format" not in self.model_fields_set


class BriefingOptions(Handout):
    working: bool = option(False, "give the reason for each number too")


class AskRecap(Handout):
    since: Annotated[str | None, TIME_TEXT] = option(
        None, "tell from this date, from so long ago (10d), or from the start"
    )
    again: bool = option(False, "tell again what the last recap told, and what has happened since")
    mark: bool = option(False, "mark it as told, so that the next recap starts here")


@command(
    "briefing",
    for_players=True,
    request=lambda game: with_fields(
        f"{game.name.title()}Briefing", (game.plot_request, BriefingOptions)
    ),
)
def briefing(transaction: Transaction, request: Any) -> Document:
    """Write a course up for the table, as a page to print, Markdown or a Discord message."""
    from navicomp.api import briefings
    from navicomp.report import briefing as report

    _refuse_a_player(transaction, request, "post", "seen")
    request.refuse_if_changed(transaction, "nothing was posted")
    if not request.post:
        return report.document(briefings.briefing_of(transaction, request), request.format)
    shared = briefings.for_the_players(transaction, request)
    posted = report.document(shared, "discord")
    result = posted if request.only_shows_the_post() else report.document(shared, request.format)
    result.notes.append(_post(transaction, posted))
    return result


@command("recap", for_players=True)
def recap(transaction: Transaction, request: AskRecap) -> Document:
    """Tell the party's travels since the last recap, as the players know them."""
    from navicomp.api.recaps import Recapping
    from navicomp.report import recap as report

    _refuse_a_player(transaction, request, "post", "mark", "seen")
    request.refuse_if_changed(transaction, "nothing was posted or marked as told")
    recapping = Recapping(transaction, request.since, again=request.again)
    story = recapping.story()
    result = report.document(story, "discord" if request.only_shows_the_post() else request.format)
    if request.post:
        recapping.refuse_if_empty()
        posted = report.document(story, "discord")
        result.notes = [*posted.notes, _post(transaction, posted)]
    if request.post or request.mark:
        result.notes.append(recapping.mark())
    elif not transaction.caller.players:
        result.notes.append(recapping.advice())
    return result


def _refuse_a_player(transaction: Transaction, request: Handout, *options: str) -> None:
    caller = transaction.caller
    for name in options if caller.players and not caller.for_gm else ():
        if getattr(request, name):
            raise BadInput("is only for the GM", field=name)


def _post(transaction: Transaction, document: Document) -> str:
    from navicomp.api.posting import post

    return f"{post(transaction.name, document.text.strip())}."
