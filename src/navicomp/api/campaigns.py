"""Making, listing, choosing, exporting, importing and deleting campaigns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar

from navicomp.api.caller import Caller, Transaction
from navicomp.campaign import folder
from navicomp.core.errors import BadInput, CampaignError
from navicomp.core.fields import NAME, choice, text
from navicomp.core.files import FILE, UserFile
from navicomp.core.messages import OptionRef
from navicomp.core.numbers import count
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Document, Notice, Table
from navicomp.engine.command import command
from navicomp.engine.crew import CLOCK, ONLY, Clock
from navicomp.games import GAMES, game_named
from navicomp.report.documents import GM_ONLY, filename


class Which(Request):
    words = ("name",)

    name: Annotated[str, NAME] = option(REQUIRED, "the campaign's name", common=True)


class New(Which):
    synonyms: ClassVar[Mapping[str, str]] = {"game": "system"}

    system: Annotated[str, choice(*GAMES)] = option(REQUIRED, "its game", common=True)
    date: Annotated[str | None, text(metavar="DATE")] = option(
        None, "its first date, in the game's calendar"
    )
    ship: Annotated[str | None, NAME] = option(None, "the party's ship", common=True)
    at: Annotated[str | None, NAME] = option(None, "where the ship starts", common=True)


class Import(Request):
    words = ("file",)

    file: Annotated[UserFile, FILE] = option(REQUIRED, "a campaign that was exported")
    name: Annotated[str | None, NAME] = option(None, "a name for it other than its own")
    overwrite: bool = option(False, "replace the campaign of that name")


class Delete(Which):
    yes: bool = option(False, "yes, delete it")


@dataclass
class ListedCampaign:
    """One campaign in the list. A file that cannot be opened has a `problem` and no `system`."""

    name: str
    system: str | None
    current: bool
    problem: str | None = None


@dataclass(kw_only=True)
class CampaignList(Notice):
    campaigns: list[ListedCampaign]


@command("campaign new")
def new(caller: Caller, request: New) -> Notice:
    """Begin a campaign, and make it the current one."""
    game = game_named(request.system)
    with folder.created(request.name, game.name) as campaign:
        transaction = Transaction(caller, game, campaign)
        scene, start = (
            transaction.scene(),
            game.calendar.read_date(request.date or game.calendar.first_date),
        )
        transaction.records.put(CLOCK, ONLY, Clock(start=str(start), hours="0"))
        if request.ship:
            scene.own_ship(request.ship)
        if request.at and next(iter(scene.chart), None) is None:
            raise BadInput("must be left out, since this game's chart starts empty", field="at")
        if request.at:
            scene.move_ship(scene.chart.find(request.at))
        transaction.record(f"Began {request.name}", "start")
        facts = [("Game", GAMES[game.name]), ("Date", scene.date("0"))]
        if scene.ship_key:
            facts.append(("Ship", scene.ship["name"]))
        if request.at:
            facts.append(("At", scene.ship_place().name))
    return Notice(f"Began {request.name}{_make_current(caller, request.name)}", facts)


@command("campaign list")
def list_campaigns(_: Caller, __: Request) -> CampaignList:
    """List the campaigns."""
    current, found = folder.current(), []
    for path in folder.paths():
        is_current = bool(current) and path == folder.path_of(current or "")
        try:
            found.append(ListedCampaign(*folder.name_and_game(path), is_current))
        except CampaignError as error:
            found.append(ListedCampaign(path.stem, None, is_current, error.message))
    rows = [
        [f"{each.name} ◂" if each.current else each.name, each.problem or GAMES[each.system or ""]]
        for each in found
    ]
    return CampaignList(
        count(len(found), "campaign"), tables=[Table("", [], rows)], campaigns=found
    )


@command("campaign use")
def use(_: Caller, request: Which) -> Notice:
    """Choose the current campaign."""
    with folder.opened(folder.find(request.name)) as campaign:
        folder.set_current(request.name)
        return Notice(f"{campaign.name} is now the current campaign", campaign=campaign.name)


@command("campaign export", for_players=True)
def export(transaction: Transaction, _: Request) -> Document:
    """Export a campaign as JSON."""
    from navicomp.campaign.gm_documents import holds_secrets
    from navicomp.campaign.transfer import export_json

    assert transaction.view
    view = transaction.view
    gm_only = not transaction.caller.players and holds_secrets(transaction.scene())
    text = export_json(view, f"{GM_ONLY}: this holds the campaign's secrets" if gm_only else "")
    return Document(filename(view.name, "json", gm_only=gm_only), text)


@command("campaign import")
def import_file(caller: Caller, request: Import) -> Notice:
    """Make a campaign from an export."""
    from navicomp.campaign.transfer import import_json

    name, events = import_json(
        request.file,
        request.name,
        lambda game: Transaction(caller, game, None).folder_house,
        overwrite=request.overwrite,
    )
    return Notice(
        f"Imported {name}, with {count(events, 'event')}{_make_current(caller, name)}",
        campaign=name,
    )


@command("campaign delete")
def delete(_: Caller, request: Delete) -> Notice:
    """Delete a campaign."""
    from navicomp.campaign.file import discard

    path = folder.find(request.name)
    if not request.yes:
        raise BadInput(
            f"this deletes {request.name} and its whole log; confirm it with ", OptionRef("yes")
        )
    discard(path)
    if folder.path_of(folder.current() or "") == path:
        folder.set_current(None)
    return Notice(
        f"Deleted {request.name}", notes=["Its file is kept in the folder campaigns/deleted."]
    )


def _make_current(caller: Caller, name: str) -> str:
    if caller.scripted:
        return ""
    folder.set_current(name)
    return ", and made it the current campaign"
