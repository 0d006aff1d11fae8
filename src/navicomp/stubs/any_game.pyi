# Generated from the request models by `python3 tasks.py reference`. Do not edit.

from collections.abc import Sequence
from fractions import Fraction
from os import PathLike
from typing import Any, TypedDict, Unpack
from navicomp.api.campaigns import CampaignList
from navicomp.api.discord import DiscordStatus
from navicomp.api.history import Standing
from navicomp.api.notes import NoteList
from navicomp.api.status import Status
from navicomp.api.timeline import Timeline
from navicomp.api.trips import LatestTrip
from navicomp.campaign.events import Logged
from navicomp.core.results import Document, Notice
from navicomp.engine.trip import Trip

class EveryCall(TypedDict, total=False):
    campaign: str | None
    house: str | PathLike[str] | None
    players: bool

class CampaignNewOptions(EveryCall, total=False):
    system: str | None
    date: float | str | None
    ship: str | None
    model: str | None
    at: str | None
    navigator: str | None
    game: str | None

class CampaignListOptions(EveryCall, total=False):
    backups: bool | None

class CampaignImportOptions(EveryCall, total=False):
    name: str | None
    overwrite: bool | None

class CampaignDeleteOptions(EveryCall, total=False):
    yes: bool | None

class CampaignRestoreOptions(EveryCall, total=False):
    backup: float | str | None
    rename: str | None

class CampaignCalls:
    def new(self, name: str, **options: Unpack[CampaignNewOptions]) -> Notice:
        """Begin a campaign, and make it the current one."""
    def list(self, **options: Unpack[CampaignListOptions]) -> CampaignList:
        """List the campaigns."""
    def use(self, name: str, **options: Unpack[EveryCall]) -> Notice:
        """Choose the current campaign."""
    def export(self, **options: Unpack[EveryCall]) -> Document:
        """Export a campaign as JSON."""
    def import_(self, file: str | PathLike[str], **options: Unpack[CampaignImportOptions]) -> Notice:
        """Make a campaign from an export."""
    def delete(self, name: str, **options: Unpack[CampaignDeleteOptions]) -> Notice:
        """Delete a campaign."""
    def restore(self, name: str, **options: Unpack[CampaignRestoreOptions]) -> Notice:
        """Bring back a deleted or damaged campaign, or a backup."""

class StatusOptions(EveryCall, total=False):
    ship: str | None
    navigator: str | None

class LogExportOptions(EveryCall, total=False):
    format: str | None
    last: int | str | None
    working: bool | None

class LogOptions(EveryCall, total=False):
    last: int | str | None
    all: bool | None

class LogCalls:
    def __call__(self, entry: int | str | None = None, **options: Unpack[LogOptions]) -> Logged:
        """List what has happened."""
    def export(self, **options: Unpack[LogExportOptions]) -> Document:
        """Write the log up as Markdown, HTML or CSV."""

class UndoOptions(EveryCall, total=False):
    seen: int | str | None

class DateOptions(EveryCall, total=False):
    date: float | str | Sequence[float | str] | None

class WaitOptions(UndoOptions, total=False):
    time: float | str | Sequence[float | str] | None

class TripOptions(EveryCall, total=False):
    ship: str | None

class ResumeOptions(TripOptions, total=False):
    answer: float | str | Sequence[float | str] | None
    back: bool | None
    finish: bool | None
    dry_run: bool | None
    step: float | str | None
    stress: bool | None
    add: int | str | None
    add_symbols: int | str | None
    upgrade: int | str | None
    downgrade: int | str | None
    upgrade_ability: int | str | None
    downgrade_ability: int | str | None
    remove: int | str | None
    difficulty: int | str | None
    minor_rolls: bool | None
    drop_out_after: float | str | None
    obstacles: int | str | None
    extra_hours: int | str | None
    save_hours: int | str | None
    hasty: bool | None
    character_points: int | str | None
    force_point: bool | None
    stored_data: bool | None
    data_age_days: float | Fraction | str | None
    calculation: str | None
    wrong_system: str | None
    gravity_well: int | str | None
    plot_points: int | str | None
    modifier: int | str | None
    rounds: int | str | None
    no_overpower: bool | None

class DivertOptions(StatusOptions, total=False):
    spend: float | str | Sequence[float | str] | None
    exchange: bool | None
    follow_up: float | str | Sequence[float | str] | None
    retry: bool | None
    meanwhile: bool | None
    dry_run: bool | None
    stepwise: bool | None
    brisk: bool | None
    answer: float | str | Sequence[float | str] | None
    minor_rolls: bool | None
    rolled: float | str | Sequence[float | str] | None
    seed: int | str | None
    drop_out_after: float | str | None
    via: str | Sequence[str] | None
    avoid: str | Sequence[str] | None
    prefer: str | None
    course: int | str | None
    resupply: bool | None
    origin: str | None
    intellect: int | str | None
    rank: int | str | None
    galaxy_mapper: int | str | None
    master_starhopper: bool | None
    symbols: int | str | None
    strain: int | str | None
    piloting: int | str | None
    computers: int | str | None
    hull: int | str | None
    stale: int | str | None
    damaged_navcomp: bool | None
    silhouette: int | str | None
    system_strain: int | str | None
    crew_strain: int | str | None
    criticals: int | str | None
    transponder: str | None
    consumables: float | Fraction | str | None
    drive: float | Fraction | str | None
    backup: float | Fraction | str | None
    use_backup: bool | None
    drive_damaged: bool | None
    mynocks: bool | None
    depart: str | None
    arrive: str | None
    stress: bool | None
    add: int | str | None
    add_symbols: int | str | None
    upgrade: int | str | None
    downgrade: int | str | None
    upgrade_ability: int | str | None
    downgrade_ability: int | str | None
    remove: int | str | None
    policy: str | None
    squares: int | str | float | Fraction | None
    on_lanes: bool | None
    route: str | None
    quarters: int | str | None
    origin_lane: str | None
    destination_lane: str | None
    hours: float | Fraction | str | None
    hours_left: float | Fraction | str | None
    legs_left: float | str | Sequence[float | str] | None
    turns: int | str | None
    jumps: int | str | None
    difficulty: int | str | None
    step: float | str | None
    points_after: int | str | None
    mishap_damage: str | None
    wrong_system: str | None
    gravity_well: int | str | None
    skill: int | str | None
    damage: str | None
    no_navcomp: bool | None
    lost: bool | None
    position_found: bool | None
    uncalibrated: bool | None
    extra_hours: int | str | None
    save_hours: int | str | None
    chance: float | Fraction | str | None
    hasty: bool | None
    data_age_days: float | Fraction | str | None
    stored_data: bool | None
    calculation: str | None
    character_points: int | str | None
    force_point: bool | None
    planned_stop: bool | None
    traded_left: int | str | None
    run_left: str | None
    scouted_from: str | None
    mynocks_counted: bool | None
    traffic: str | None
    from_port: str | None
    to_port: str | None
    from_region: str | None
    to_region: str | None
    obstacles: int | str | None
    micro: bool | None
    scout: bool | None
    run: str | None
    checks: int | str | None
    attribute: int | str | None
    speed: float | Fraction | str | None
    burn_speed: float | Fraction | str | None
    fuel: float | Fraction | str | None
    black: bool | None
    hard_burn: bool | None
    plot_points: int | str | None
    rlm: float | Fraction | str | None
    distance: int | str | None
    hold: bool | None
    bonus: int | str | None
    spell_points: int | str | None
    astral_limit: float | Fraction | str | None
    astral_speed: float | Fraction | str | None
    pilot_rank: int | str | None
    pilot_points: int | str | None
    rounds: int | str | None
    no_overpower: bool | None
    fed_by: str | None
    miles: float | Fraction | str | None
    anchor: bool | None
    modifier: int | str | None
    to: str | None

class StopOptions(TripOptions, total=False):
    step: float | str | None

class NoteAddOptions(EveryCall, total=False):
    secret: bool | None
    at: str | None

class NoteHideOptions(EveryCall, total=False):
    seen: float | str | None

class NoteCalls:
    def add(self, text: float | str, **options: Unpack[NoteAddOptions]) -> Notice:
        """Add a note."""
    def list(self, **options: Unpack[EveryCall]) -> NoteList:
        """List the notes."""
    def hide(self, number: int | str, **options: Unpack[NoteHideOptions]) -> Notice:
        """Keep a note from the players."""
    def reveal(self, number: int | str, **options: Unpack[NoteHideOptions]) -> Notice:
        """Show the players a note."""
    def remove(self, number: int | str, **options: Unpack[NoteHideOptions]) -> Notice:
        """Remove a note."""

class RecapOptions(UndoOptions, total=False):
    since: float | str | None
    again: bool | None
    mark: bool | None
    format: str | None
    post: bool | None

class PlayersCalls:
    def renew(self, **options: Unpack[EveryCall]) -> Notice:
        """Give the players a new link, and stop the old ones."""

class DiscordConnectOptions(EveryCall, total=False):
    live: bool | None
    greet: bool | None

class DiscordRetryOptions(EveryCall, total=False):
    drop: bool | None

class DiscordCalls:
    def connect(self, url: str, **options: Unpack[DiscordConnectOptions]) -> DiscordStatus:
        """Connect a Discord channel, by its webhook's address."""
    def disconnect(self, **options: Unpack[EveryCall]) -> DiscordStatus:
        """Forget the Discord channel, and any posts that have not been sent."""
    def live(self, setting: str, **options: Unpack[EveryCall]) -> DiscordStatus:
        """Choose whether each roll and arrival is posted to Discord."""
    def retry(self, **options: Unpack[DiscordRetryOptions]) -> DiscordStatus:
        """Send the posts that failed again."""
    def status(self, **options: Unpack[EveryCall]) -> DiscordStatus:
        """Show whether Discord is connected, and whether any post has failed."""

campaigns: CampaignCalls
def status(**options: Unpack[StatusOptions]) -> Status:
    """Say where the ship is, and when."""
log: LogCalls
def undo(**options: Unpack[UndoOptions]) -> Standing:
    """Take back the last change."""
def redo(**options: Unpack[UndoOptions]) -> Standing:
    """Bring back what was undone."""
def date(*words: float | str, **options: Unpack[DateOptions]) -> Notice:
    """Set the date on which the campaign began."""
def timeline(**options: Unpack[EveryCall]) -> Timeline:
    """List what is ahead of the clock."""
def wait(*words: float | str, **options: Unpack[WaitOptions]) -> Standing:
    """Let time pass."""
def trip(**options: Unpack[TripOptions]) -> LatestTrip:
    """Show the trip under way, or the last one."""
def resume(*words: float | str, **options: Unpack[ResumeOptions]) -> Trip[Any]:
    """Carry on with a half-finished trip."""
def divert(destination: str | None = None, **options: Unpack[DivertOptions]) -> Trip[Any]:
    """Plot a new course from where the ship is."""
def stop(**options: Unpack[StopOptions]) -> Trip[Any]:
    """End a trip where the ship is, keeping its time and wear."""
def abandon(**options: Unpack[StopOptions]) -> Notice:
    """Take back the whole of an unfinished trip."""
note: NoteCalls
def recap(**options: Unpack[RecapOptions]) -> Document:
    """Tell the party's travels since the last recap, as the players know them."""
players: PlayersCalls
discord: DiscordCalls
