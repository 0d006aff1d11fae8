"""The table that the server is running, and the GM's and the players' seats at it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from starlette.requests import Request

from navicomp.api.desk import Desk
from navicomp.api.verbs import verb_named
from navicomp.campaign import shelf
from navicomp.campaign.events import StoredTrip
from navicomp.core.errors import CampaignError, NavicompError
from navicomp.core.files import UserFile
from navicomp.rules import GAMES
from navicomp.web.access import Access

_UNAVAILABLE = "the campaign cannot be opened just now; ask the GM"
_SWITCHES = ("campaign new", "campaign use", "campaign import")


@dataclass
class Room:
    """All that the server keeps in memory. Everything else is in a URL or a campaign."""

    access: Access
    # From `serve --campaign`, until the GM chooses another.
    campaign: str | None = None
    house: UserFile | None = None
    # With no campaign to follow, the players follow the GM's last game and trip.
    game: str = next(iter(GAMES))
    trip: StoredTrip | None = None
    # What the last recorded trip had to say as it ended, by its seed. The log does not keep it.
    notes: dict[int, list[str]] = field(default_factory=dict)

    def campaign_name(self) -> str | None:
        return self.campaign or shelf.current()


@dataclass(frozen=True)
class Seat:
    """One asker's way to the verbs. `base` begins each of their addresses."""

    room: Room
    desk: Desk
    game: str
    base: str = ""

    @property
    def players(self) -> bool:
        return self.desk.players

    @property
    def campaign(self) -> str | None:
        return self.desk.campaign_name()

    def run(self, name: str, given: Mapping[str, Any] | None = None) -> Any:
        try:
            result = verb_named(name).run(self.desk, given or {})
        except NavicompError as error:
            if self.players and (
                isinstance(error, CampaignError) or str(shelf.home()) in str(error)
            ):
                alone = "the GM has no campaign open"
                raise CampaignError(_UNAVAILABLE if self.campaign else alone) from None
            raise
        pinned = self.room.campaign
        if pinned and (name in _SWITCHES or not shelf.path_of(pinned).exists()):
            self.room.campaign = None
        return result

    def play(self, own_name: str, given: Mapping[str, Any] | None = None) -> Any:
        """Run one of the game's own verbs."""
        return self.run(f"{self.game} {own_name}", given)

    def without_secrets(self) -> "Seat":
        """For the GM to make a handout, or to see what the players do."""
        return replace(self, desk=Desk(self.campaign, house=self.room.house, players=True))


def room_of(request: Request) -> Room:
    room: Room = request.app.state.room
    return room


def gm_seat(room: Room, game: str | None = None) -> Seat:
    """In the current campaign if it opens and is of this game, and otherwise in none."""
    desk = Desk(room.campaign_name(), house=room.house)
    try:
        own = desk.campaign_game()
    except NavicompError:
        # The campaign page says what is wrong with it; meanwhile plots still work.
        own = None
    if own and game in (None, own):
        return Seat(room, desk, own)
    return Seat(room, Desk(house=room.house), game or room.game)


def player_seat(room: Room) -> Seat:
    """Nothing that a player sends has any say in the campaign or the game."""
    desk = Desk(room.campaign_name(), house=room.house, players=True)
    try:
        game = desk.campaign_game() or room.game
        with desk.open(game) as sitting:
            sitting.scene()
    except NavicompError:
        # Such messages name files and other campaigns.
        raise CampaignError(_UNAVAILABLE) from None
    return Seat(room, desk, game, room.access.player_path)


def seat_of(request: Request) -> Seat:
    """The seat that a page's address stands for."""
    room, game = room_of(request), request.path_params.get("game")
    return player_seat(room) if "key" in request.path_params else gm_seat(room, game)
