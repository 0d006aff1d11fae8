"""The server's state, and how the GM and the players each run commands."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

from starlette.requests import Request

from navicomp.api.caller import Caller
from navicomp.api.commands import command_named
from navicomp.api.running import run
from navicomp.campaign import folder
from navicomp.campaign.events import StoredTrip
from navicomp.core.errors import CampaignError, NavicompError
from navicomp.core.files import UserFile
from navicomp.engine.course import AnyCourse
from navicomp.engine.presentation import AnyPresentation
from navicomp.games import first_game, presentation_of
from navicomp.web.access import Access, Link
from navicomp.web.changes import Changes

T = TypeVar("T")

_UNAVAILABLE = "the campaign cannot be opened just now; ask the GM"
_PAGE_HEADER = "Navicomp-Campaign"
_SWITCHES = ("campaign new", "campaign use", "campaign import", "campaign restore")


class StepNotes(NamedTuple):
    """The notes from a trip's last step, which are shown until the trip moves on."""

    # The trip's seed, its step token, and whether the ship was in flight.
    moment: tuple[int, str | None, bool]
    lines: list[str]


class HelmRoll(NamedTuple):
    """The last roll of a trip flown meanwhile, if it was made at the helm.

    `watched` is the trip of that log `entry`, with its story only as far as that roll.
    """

    campaign: str | None
    entry: int
    watched: StoredTrip


@dataclass(frozen=True, eq=False, kw_only=True)
class Proposal:
    """A course that the navigator has put to the GM, and the `options` that fly just that one."""

    id: str
    # The helm's link at the time, and the campaign that was open.
    helm: Link
    campaign: str | None
    options: dict[str, Any]
    # The course as the players saw it, and in words what else they chose.
    course: AnyCourse = field(repr=False)
    choices: list[str]
    # The place that the ship was to set out from.
    start: str
    turned_down: bool = False


@dataclass
class AppState:
    """All that the server keeps in memory. Everything else is in a URL or a campaign."""

    access: Access
    # From `serve --campaign`, until the GM chooses another.
    campaign: str | None = None
    house: UserFile | None = None
    # With no campaign to follow, the players follow the GM's last game and trip.
    game: str = field(default_factory=first_game)
    trip: StoredTrip | None = None
    # What each ship's last step had to say, by the ship's name. The log does not keep it.
    notes: dict[str | None, StepNotes] = field(default_factory=dict)
    proposal: Proposal | None = None
    helm_roll: HelmRoll | None = None
    changes: Changes = field(default_factory=Changes)

    def version(self) -> object:
        """Return something that is different once any screen may have to change."""
        in_memory = (self.campaign, self.game, self.trip, self.proposal, self.helm_roll)
        return (self.changes.on_disk, *in_memory)

    def campaign_name(self) -> str | None:
        return self.campaign or folder.current()


@dataclass(frozen=True)
class Viewer:
    """Runs commands for the GM or for the players. `base` begins each of their addresses."""

    state: AppState
    caller: Caller
    game: str
    base: str = ""
    has_helm: bool = False

    @property
    def players(self) -> bool:
        return self.caller.players

    @property
    def campaign(self) -> str | None:
        return self.caller.campaign_name()

    @property
    def presentation(self) -> AnyPresentation:
        return presentation_of(self.game)

    def run(self, name: str, given: Mapping[str, Any] | None = None) -> Any:
        """Run the command with this full name. The players never see an error that names a file."""
        try:
            result = run(command_named(name), self.caller, given or {})
        except NavicompError as error:
            if self.players and (
                isinstance(error, CampaignError) or str(folder.home()) in str(error)
            ):
                alone = "the GM has no campaign open"
                raise CampaignError(_UNAVAILABLE if self.campaign else alone) from None
            raise
        pinned = self.state.campaign
        if pinned and (name in _SWITCHES or not folder.lookup(pinned)):
            self.state.campaign = None
        return result

    def play(self, own_name: str, given: Mapping[str, Any] | None = None) -> Any:
        """Run a command of the viewer's game, named without the game, such as `plot`."""
        return self.run(f"{self.game} {own_name}", given)

    def latest_entry(self) -> int | None:
        """Return the `seen` for a button that acts on what a page shows. Ask before drawing it."""
        with self.caller.open(self.game) as transaction:
            return transaction.store.latest if transaction.campaign else None

    def without_secrets(self) -> "Viewer":
        """Return a viewer that sees only what the players do, for handouts and previews."""
        caller = Caller(self.campaign, house=self.state.house, players=True, for_gm=True)
        return replace(self, caller=caller)


def app_state(request: Request) -> AppState:
    state: AppState = request.app.state.navicomp
    return state


def gm_viewer(state: AppState, game: str | None = None) -> Viewer:
    """Return the GM's viewer, in the current campaign if it opens and is of this game."""
    caller = Caller(state.campaign_name(), house=state.house)
    try:
        own = caller.campaign_game()
    except NavicompError:
        # The campaign page says what is wrong with it; meanwhile plots still work.
        own = None
    return _in_game(state, caller, own, game)


def page_viewer(request: Request, game: str | None) -> Viewer:
    """Return the GM's viewer in the campaign that the asking page shows, whichever is current.

    A script names it in a header, and a link in its address. An empty name is no campaign.
    """
    state, name = app_state(request), request.query_params.get("campaign")
    if _PAGE_HEADER in request.headers:
        name = unquote(request.headers[_PAGE_HEADER])
    if name is None:
        return gm_viewer(state, game)
    if name:
        folder.find_exactly(name)
    caller = Caller(name or None, house=state.house)
    return _in_game(state, caller, caller.campaign_game(), game)


def _in_game(state: AppState, caller: Caller, own: str | None, game: str | None) -> Viewer:
    """Return a viewer of a game, which has the caller's campaign only if that is its `own`."""
    if own and game in (None, own):
        return Viewer(state, caller, own)
    return Viewer(state, Caller(house=state.house), game or state.game)


def player_viewer(state: AppState, link: Link) -> Viewer:
    """Return the players' viewer. Only the server's state chooses its campaign and game."""
    caller = Caller(state.campaign_name(), house=state.house, players=True)
    try:
        game = caller.campaign_game() or state.game
        with caller.open(game) as transaction:
            transaction.scene()
    except NavicompError:
        # Such messages name files and other campaigns.
        raise CampaignError(_UNAVAILABLE) from None
    return Viewer(state, caller, game, link.path, link.has_helm)


async def run_for_player(request: Request, work: Callable[[], T]) -> T:
    """Do a player's work in a thread, within the limits of their key."""
    return await app_state(request).access.allowance_of(request.state.link).run(work)


def viewer_of(request: Request) -> Viewer:
    """Return the viewer that a page's address stands for."""
    if "key" in request.path_params:
        return player_viewer(app_state(request), request.state.link)
    return page_viewer(request, request.path_params.get("game"))
