"""Who is asking, about which campaign, and under which house rules."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from navicomp.campaign import folder
from navicomp.campaign.events import EventKind
from navicomp.campaign.kinds import house_rules
from navicomp.campaign.secrets import remember_former_names
from navicomp.core.errors import BadInput, CampaignError, either, quoted
from navicomp.core.files import MEGABYTE, UserFile
from navicomp.core.messages import CommandRef, OptionRef
from navicomp.core.names import key_of
from navicomp.core.records import Records
from navicomp.core.results import Result
from navicomp.engine.game import AnyGame
from navicomp.engine.scene import AnyScene, Scene
from navicomp.games import GAMES, game_named

if TYPE_CHECKING:
    from navicomp.campaign.players import PlayersView
    from navicomp.campaign.store import Campaign

R = TypeVar("R", bound=Result)

HOUSE_FILE = "house.toml"
_HOUSE_MEGABYTES = 1


@dataclass(frozen=True)
class Caller:
    """With `use_current`, the current campaign stands in when none is named.

    A campaign that a `scripted` caller makes does not become the current one.
    """

    campaign: str | None = None
    use_current: bool = False
    house: UserFile | None = None
    players: bool = False
    scripted: bool = False

    def campaign_name(self) -> str | None:
        return self.campaign or (folder.current() if self.use_current else None)

    def campaign_game(self) -> str | None:
        if not (name := self.campaign_name()):
            return None
        with folder.opened(folder.find(name)) as campaign:
            return campaign.game

    @contextmanager
    def open(
        self, game: str | None, *, writing: bool = False, needed: bool = False
    ) -> Iterator["Transaction"]:
        """One transaction. With no game named, it is the campaign's, and a campaign is needed."""
        name, notes = self.campaign_name(), []
        if name:
            with folder.opened(folder.find(name), writing=writing) as campaign:
                if game in (None, campaign.game):
                    yield Transaction(self, game_named(campaign.game), campaign)
                    return
                other = f"{campaign.name} is a {GAMES[campaign.game]} campaign"
            if self.campaign or needed:
                raise CampaignError(
                    f"{other}, not {GAMES[game or '']}",
                    hint=["; choose another with ", OptionRef("campaign")],
                )
            notes.append(f"No campaign was used: {other}.")
        if needed or game is None:
            new = CommandRef(
                "campaign new", "NAME", (OptionRef("system", game or "|".join(GAMES)),)
            )
            raise CampaignError(
                "this needs a campaign",
                hint=[": name one with ", OptionRef("campaign"), ", or start one with ", new],
            )
        yield Transaction(self, game_named(game), None, notes)


@dataclass
class Transaction:
    """What a verb works with while its transaction is open."""

    caller: Caller
    game: AnyGame
    campaign: "Campaign | None"
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str | None:
        return self.campaign.name if self.campaign else None

    @property
    def store(self) -> "Campaign":
        """The campaign itself, for verbs that opened with one `needed`. Never for players' eyes."""
        assert self.campaign
        return self.campaign

    @cached_property
    def view(self) -> "Campaign | PlayersView | None":
        """The campaign as whoever is asking may see it."""
        if not self.caller.players:
            return self.campaign
        from navicomp.campaign.players import PlayersView

        return PlayersView(self.game.name, self.campaign)

    @cached_property
    def records(self) -> Records:
        return self.view.records() if self.view else Records()

    @cached_property
    def house(self) -> dict[str, Any]:
        """The data folder's house rules, then the campaign's, then those named for this command."""
        usual, house = folder.home() / HOUSE_FILE, {}
        if usual.is_file():
            house = read_house_file(UserFile.read(usual, _HOUSE_MEGABYTES), self.game, bare=False)
        named = read_house_file(self.caller.house, self.game) if self.caller.house else {}
        return house | house_rules(self.records) | named

    def scene(
        self,
        request: object = None,
        records: Records | None = None,
        house: dict[str, Any] | None = None,
    ) -> AnyScene:
        return Scene(
            self.game,
            self.game.rulebook.with_house_rules(self.house if house is None else house),
            records or self.records,
            self.name,
            getattr(request, "ship", None),
            getattr(request, "navigator", None),
        )

    def record(self, summary: str, kind: EventKind = "change") -> None:
        """Log what has been changed in the records, as one event."""
        if self.campaign:
            remember_former_names(self.records)
            self.campaign.append(kind, summary, self.records.changes)

    def labelled(self, result: R) -> R:
        result.campaign = self.name
        result.notes += self.notes
        return result


def read_house_file(file: UserFile, game: AnyGame, *, bare: bool = True) -> dict[str, Any]:
    """One game's rules from a TOML file. A `bare` file may leave out the game's `[table]`."""
    if len(file.content) > _HOUSE_MEGABYTES * MEGABYTE:
        raise BadInput(f"{file.name} is larger than the limit of {_HOUSE_MEGABYTES} MB")
    try:
        written = tomllib.loads("\n".join(file.text().splitlines()))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise BadInput(
            f'{file.name} is not TOML: {error}. Write lines like: failure = "off-course"'
        ) from None
    try:
        house: dict[str, Any] = {}
        for name, value in written.items():
            if key_of(name) not in GAMES and not bare:
                raise BadInput(
                    f"put {quoted(name)} under {either([f'[{each}]' for each in GAMES])}"
                )
            if key_of(name) not in GAMES or not isinstance(value, dict):
                house |= game.rulebook.tidy({name: value})
            elif key_of(name) == game.name:
                house |= game.rulebook.tidy(value)
        game.rulebook.with_house_rules(house)
    except BadInput as error:
        raise BadInput(f"{file.name}: ", error.message) from None
    return house
