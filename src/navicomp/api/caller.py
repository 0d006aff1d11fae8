"""Who is asking, about which campaign, and under which house rules."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from navicomp.campaign import folder
from navicomp.campaign.events import HOUSE_RULE, EventKind
from navicomp.campaign.held_back import held_back
from navicomp.campaign.kinds import house_rules
from navicomp.campaign.secrets import remember_former_names
from navicomp.core.errors import BadInput, CampaignError, NavicompError, either, quoted
from navicomp.core.files import MEGABYTE, UserFile
from navicomp.core.messages import CommandRef, Message, OptionRef, for_reading, without_hint
from navicomp.core.names import key_of
from navicomp.core.records import Records
from navicomp.core.results import Result
from navicomp.engine import saving
from navicomp.engine.crew import NAVIGATOR, SHIP
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.in_flight import IN_FLIGHT, VOYAGE
from navicomp.engine.scene import Scene
from navicomp.engine.secrets import why_held_back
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
    # Whether it is the GM who asks for the players' version, and not a player.
    for_gm: bool = False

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
    """What a command works with while its transaction is open."""

    caller: Caller
    game: AnyGame
    campaign: "Campaign | None"
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str | None:
        return self.campaign.name if self.campaign else None

    @property
    def store(self) -> "Campaign":
        """The campaign itself, for commands that need one. It is never for players' eyes."""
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
    def folder_house(self) -> dict[str, Any]:
        """The house rules in the data folder's own file."""
        if not (file := folder.home() / HOUSE_FILE).is_file():
            return {}
        return read_house_file(UserFile.read(file, _HOUSE_MEGABYTES), self.game, bare=False)

    @cached_property
    def named_house(self) -> dict[str, Any]:
        """The house rules in the file that this command names."""
        return read_house_file(self.caller.house, self.game) if self.caller.house else {}

    @property
    def house(self) -> dict[str, Any]:
        """The data folder's house rules, then the campaign's, then those named for this command."""
        return self.house_with(self.records)

    def house_with(self, records: Records) -> dict[str, Any]:
        """Return the house rules in force if these were the campaign's records."""
        return self.folder_house | house_rules(records) | self.named_house

    def seen_by(self, *, players: bool) -> "Transaction":
        """Return the same open campaign as the players see it, or as the GM does."""
        return Transaction(
            replace(self.caller, players=players), self.game, self.campaign, self.notes
        )

    def scene(self, request: object = None) -> GameScene:
        """Return the scene from the ship and the navigator that a request names, or the usual."""
        ship, navigator = (getattr(request, name, None) for name in ("ship", "navigator"))
        return Scene(self.game, self.house, self.records, self.name, ship, navigator)

    def voyage_scene(self, key: str, records: Records | None = None) -> GameScene:
        """Return the scene of a stored voyage's ship, with the house rules named for that trip."""
        records = records or self.records
        stored = records.get(VOYAGE, key)
        assert stored
        house = self.folder_house | house_rules(records) | stored["house"] | self.named_house
        return Scene(self.game, house, records, self.name).aboard(stored["ship"])

    def record(self, summary: str, kind: EventKind = "change", **details: Any) -> None:
        """Log the changes to the records as one event. `details` go to `Campaign.append`."""
        if not self.campaign:
            return
        if "voyage" not in details:
            self._refuse_if_a_voyage_is_stranded()
        if kind == "change":
            self._revise_due_dates()
        remember_former_names(self.records)
        self.campaign.append(kind, for_reading(summary), self.records.changes, **details)
        self.records.changes.clear()

    def newly_held_back(self) -> list[str]:
        """Say what the unsaved changes keep from the players because it names a secret."""
        if not (self.campaign and (now := held_back(self.scene()))):
            return []
        before = held_back(Scene(self.game, self.house, self.campaign.records()))
        new = [each for each in now if each not in before]
        return [f"{each.name} is {why_held_back(each.secret)}." for each in new]

    def record_edit(self, summary: str, kind: EventKind = "change", **details: Any) -> None:
        """Log an edit, unless it changes nothing. An entry for that would clear the redos."""
        if self.store.would_change(self.records.changes):
            self.record(summary, kind, **details)
        else:
            self.notes.append("That changed nothing, so the log has no entry for it.")

    def _refuse_if_a_voyage_is_stranded(self) -> None:
        """Refuse an edit that would leave an unfinished voyage unable to go on."""
        chart_kinds = {kind.name for kind in self.game.kinds()[0]}
        changes_chart = any(kind in chart_kinds for kind, _ in self.records.changes)
        for key, voyage in self.records.all(IN_FLIGHT).items():
            if voyage["ending"] != "paused" and not changes_chart:
                continue
            problem = self._problem_with_voyage(key, self.records)
            if problem and not self._problem_with_voyage(key, self.store.records()):
                ship = self.voyage_scene(key).ship["name"]
                stop = CommandRef("stop", options=(OptionRef("ship", f'"{ship}"'),))
                hint = ("; finish that trip first, or end it with ", stop)
                raise BadInput(f"{ship} is on a trip that could not go on: ", problem, hint=hint)

    def _revise_due_dates(self) -> None:
        """Work out again when each paused trip is due, if its rules or its crew have changed."""
        changed = {kind for kind, _ in self.records.changes}
        if changed.isdisjoint(kind.name for kind in (HOUSE_RULE, SHIP, NAVIGATOR)):
            return
        for key, voyage in self.records.all(IN_FLIGHT).items():
            if voyage["ending"] == "paused":
                # A trip that cannot go on keeps its date, so that the edit may still mend it.
                with suppress(NavicompError):
                    saving.revise_due_date(self.voyage_scene(key), key)

    def _problem_with_voyage(self, key: str, records: Records) -> Message | None:
        try:
            if records.get(VOYAGE, key):
                saving.check(self.voyage_scene(key, records), key)
        except NavicompError as error:
            return without_hint(error.message)
        return None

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
