# Generated from the request models by `python3 tasks.py reference`. Do not edit.

from collections.abc import Sequence
from fractions import Fraction
from os import PathLike
from typing import TypedDict, Unpack
from navicomp.api.encounters import EncounterList, EncounterRoll
from navicomp.api.house import InForce
from navicomp.api.places import Shown
from navicomp.core.results import Document, Notice
from navicomp.engine.commands.atlas import Drawing, Matches
from navicomp.engine.commands.hazards import Hazards
from navicomp.engine.commands.imports import Imported
from navicomp.engine.commands.nearby import Nearby
from navicomp.engine.commands.roster import Roster
from navicomp.engine.commands.supplies import ModelList, Resupplied
from navicomp.engine.encounters.tables import EncounterTables
from navicomp.engine.jobs.commands import JobList
from navicomp.engine.jobs.results import JobPlan
from navicomp.engine.listing import Listing
from navicomp.engine.results import Chase
from navicomp.games.serenity.commands import StepChances, Waves
from navicomp.games.serenity.flying import SerenityFlown
from navicomp.games.serenity.legs import SerenityCourse

class EveryCall(TypedDict, total=False):
    campaign: str | None
    house: str | PathLike[str] | None
    players: bool

class PlotOptions(EveryCall, total=False):
    via: str | Sequence[str] | None
    avoid: str | Sequence[str] | None
    prefer: str | None
    course: int | str | None
    resupply: bool | None
    ship: str | None
    navigator: str | None
    attribute: int | str | None
    skill: int | str | None
    speed: float | Fraction | str | None
    burn_speed: float | Fraction | str | None
    consumables: float | Fraction | str | None
    fuel: float | Fraction | str | None
    black: bool | None
    hard_burn: bool | None
    plot_points: int | str | None
    rlm: float | Fraction | str | None
    distance: int | str | None
    difficulty: int | str | None
    hours_left: float | Fraction | str | None
    deadline: float | str | None
    confidence: float | Fraction | str | None
    forecast: bool | None
    advice: bool | None
    to: str | None

class JumpOptions(EveryCall, total=False):
    points_after: int | str | None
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
    ship: str | None
    navigator: str | None
    attribute: int | str | None
    skill: int | str | None
    speed: float | Fraction | str | None
    burn_speed: float | Fraction | str | None
    consumables: float | Fraction | str | None
    fuel: float | Fraction | str | None
    black: bool | None
    hard_burn: bool | None
    plot_points: int | str | None
    rlm: float | Fraction | str | None
    distance: int | str | None
    difficulty: int | str | None
    hours_left: float | Fraction | str | None
    to: str | None

class ResumeOptions(EveryCall, total=False):
    answer: float | str | Sequence[float | str] | None
    back: bool | None
    finish: bool | None
    dry_run: bool | None
    ship: str | None
    step: float | str | None
    difficulty: int | str | None
    plot_points: int | str | None
    minor_rolls: bool | None
    drop_out_after: float | str | None

class DivertOptions(JumpOptions, total=False):
    origin: str | None
    step: float | str | None

class ChaseOptions(EveryCall, total=False):
    head_start: float | Fraction | str | None
    rival_head_start: float | Fraction | str | None
    rival_delay: float | Fraction | str | None
    rival_via: str | Sequence[str] | None
    rival_prefer: str | None
    rival_attribute: int | str | None
    rival_skill: int | str | None
    rival_speed: float | Fraction | str | None
    rival_burn_speed: float | Fraction | str | None
    rival_consumables: float | Fraction | str | None
    rival_fuel: float | Fraction | str | None
    rival_black: bool | None
    rival_hard_burn: bool | None
    rival_plot_points: int | str | None
    rival_distance: int | str | None
    via: str | Sequence[str] | None
    avoid: str | Sequence[str] | None
    prefer: str | None
    course: int | str | None
    resupply: bool | None
    ship: str | None
    navigator: str | None
    attribute: int | str | None
    skill: int | str | None
    speed: float | Fraction | str | None
    burn_speed: float | Fraction | str | None
    consumables: float | Fraction | str | None
    fuel: float | Fraction | str | None
    black: bool | None
    hard_burn: bool | None
    plot_points: int | str | None
    rlm: float | Fraction | str | None
    distance: int | str | None
    difficulty: int | str | None
    hours_left: float | Fraction | str | None
    wave: bool | None
    rival: str | None
    rival_from: str | None
    to: str | None

class BriefingOptions(PlotOptions, total=False):
    working: bool | None
    format: str | None
    post: bool | None
    seen: int | str | None

class SerenityHouseCalls:
    def set(self, rule: float | str, value: float | str, **options: Unpack[EveryCall]) -> Notice:
        """Change a setting or a figure for the campaign."""
    def unset(self, rule: float | str, **options: Unpack[EveryCall]) -> Notice:
        """Drop one of the campaign's house rules."""
    def load(self, file: str | PathLike[str], **options: Unpack[EveryCall]) -> Notice:
        """Adopt a file's house rules for the campaign."""

class ShipAddOptions(EveryCall, total=False):
    model: str | None
    at: str | None
    navigator: str | None
    speed: float | Fraction | str | None
    burn_speed: float | Fraction | str | None
    consumables: float | Fraction | str | None
    fuel: float | Fraction | str | None
    npc: bool | None
    secret: bool | None

class ShipSetOptions(ShipAddOptions, total=False):
    rename: str | None
    forget: str | Sequence[str] | None

class SerenityShipCalls:
    def add(self, name: str, **options: Unpack[ShipAddOptions]) -> Notice:
        """Add a ship."""
    def set(self, name: str | None = None, **options: Unpack[ShipSetOptions]) -> Notice:
        """Change or move a ship."""
    def use(self, name: str, **options: Unpack[EveryCall]) -> Notice:
        """Choose the usual ship."""
    def remove(self, name: str, **options: Unpack[EveryCall]) -> Notice:
        """Remove a ship."""
    def list(self, **options: Unpack[EveryCall]) -> Roster:
        """List the ships."""
    def models(self, name: str | None = None, **options: Unpack[EveryCall]) -> ModelList:
        """List the stock and imported ship models."""

class ResupplyOptions(EveryCall, total=False):
    fuel: float | Fraction | str | None
    consumables: float | Fraction | str | None

class NavigatorAddOptions(EveryCall, total=False):
    attribute: int | str | None
    skill: int | str | None
    npc: bool | None
    secret: bool | None

class NavigatorSetOptions(NavigatorAddOptions, total=False):
    rename: str | None
    forget: str | Sequence[str] | None

class SerenityNavigatorCalls:
    def add(self, name: str, **options: Unpack[NavigatorAddOptions]) -> Notice:
        """Add a navigator."""
    def set(self, name: str | None = None, **options: Unpack[NavigatorSetOptions]) -> Notice:
        """Change a navigator."""
    def use(self, name: str, **options: Unpack[EveryCall]) -> Notice:
        """Choose the ship's navigator."""
    def remove(self, name: str, **options: Unpack[EveryCall]) -> Notice:
        """Remove a navigator."""
    def list(self, **options: Unpack[EveryCall]) -> Roster:
        """List the navigators."""

class JobAddOptions(EveryCall, total=False):
    destination: str | None
    origin: str | None
    ready: float | str | None
    due: float | str | None
    pay: float | Fraction | str | None
    secret: bool | None
    to: str | None

class JobSetOptions(JobAddOptions, total=False):
    nth: int | str | None
    rename: str | None
    state: str | None
    ship: str | None
    forget: str | Sequence[str] | None

class JobPlanOptions(ResupplyOptions, total=False):
    stay: float | Fraction | str | None
    avoid: str | Sequence[str] | None
    prefer: str | None
    resupply: bool | None
    origin: str | None
    ship: str | None
    navigator: str | None
    attribute: int | str | None
    skill: int | str | None
    speed: float | Fraction | str | None
    burn_speed: float | Fraction | str | None
    black: bool | None
    hard_burn: bool | None
    plot_points: int | str | None
    rlm: float | Fraction | str | None
    difficulty: int | str | None

class JobFlyOptions(JobPlanOptions, total=False):
    points_after: int | str | None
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
    seen: int | str | None

class SerenityJobCalls:
    def add(self, name: str, **options: Unpack[JobAddOptions]) -> JobList:
        """Add a job."""
    def set(self, name: str, **options: Unpack[JobSetOptions]) -> JobList:
        """Change a job, reveal it, or mark it aboard or delivered."""
    def drop(self, name: str, **options: Unpack[EveryCall]) -> JobList:
        """Give a job up."""
    def list(self, **options: Unpack[EveryCall]) -> JobList:
        """List the jobs, with the time that is left for each."""
    def plan(self, **options: Unpack[JobPlanOptions]) -> JobPlan:
        """Find the order of jobs with the most expected pay."""
    def fly(self, **options: Unpack[JobFlyOptions]) -> SerenityFlown:
        """Fly the first stage of the best order of jobs."""

class AtlasFindOptions(EveryCall, total=False):
    limit: int | str | None
    areas: bool | None

class AtlasHazardOptions(EveryCall, total=False):
    name: str | None
    begins: float | str | None
    until: float | str | None
    obstacle: int | str | None
    secret: bool | None
    forget: str | Sequence[str] | None

class AtlasLaneOptions(EveryCall, total=False):
    secret: bool | None

class AtlasNearOptions(ResupplyOptions, total=False):
    skyplex: bool | None
    trade: str | None
    within: float | str | None
    limit: int | str | None
    ship: str | None
    navigator: str | None
    speed: float | Fraction | str | None
    burn_speed: float | Fraction | str | None

class AtlasAddOptions(AtlasLaneOptions, total=False):
    quadrants: int | str | None
    note: float | str | None
    aliases: str | Sequence[str] | None
    sites: str | Sequence[str] | None
    trades: str | Sequence[str] | None
    moon_of: str | None

class AtlasMoveOptions(EveryCall, total=False):
    quadrants: int | str | None
    note: float | str | None
    aliases: str | Sequence[str] | None
    sites: str | Sequence[str] | None
    trades: str | Sequence[str] | None
    moon_of: str | None
    forget: str | Sequence[str] | None
    rename: str | None

class AtlasImportOptions(EveryCall, total=False):
    files: str | PathLike[str] | Sequence[str | PathLike[str]] | None
    dry_run: bool | None
    replace: bool | None
    overwrite: bool | None
    columns: float | str | None

class SerenityAtlasCalls:
    def find(self, name: str, **options: Unpack[AtlasFindOptions]) -> Matches:
        """Look a name up."""
    def show(self, name: str, **options: Unpack[EveryCall]) -> Shown:
        """Describe a place, lane, square or area, with its notes and visits."""
    def hide(self, name: str, **options: Unpack[EveryCall]) -> Notice:
        """Keep a place, lane or hazard from the players."""
    def reveal(self, name: str, **options: Unpack[EveryCall]) -> Notice:
        """Show the players a place, lane or hazard."""
    def remove(self, name: str, **options: Unpack[EveryCall]) -> Notice:
        """Remove a place, lane or hazard."""
    def hazard(self, target: str, **options: Unpack[AtlasHazardOptions]) -> Notice:
        """Add a hazard to avoid, or to count as an obstacle."""
    def hazards(self, **options: Unpack[EveryCall]) -> Hazards:
        """List the hazards."""
    def map(self, **options: Unpack[EveryCall]) -> Drawing:
        """Give what a map needs, as JSON."""
    def lane(self, a: str, b: str, hours: float | Fraction | str, **options: Unpack[AtlasLaneOptions]) -> Notice:
        """Add or change a fixed lane."""
    def lanes(self, **options: Unpack[EveryCall]) -> Listing:
        """List the fixed lanes."""
    def near(self, origin: str | None = None, **options: Unpack[AtlasNearOptions]) -> Nearby:
        """List the places within a travel time."""
    def add(self, name: str, zone: str, value: int | str, **options: Unpack[AtlasAddOptions]) -> Notice:
        """Add a place to the chart."""
    def move(self, name: str, zone: str | None = None, value: int | str | None = None, **options: Unpack[AtlasMoveOptions]) -> Notice:
        """Move, rename or change a place."""
    def import_(self, *words: str | PathLike[str], **options: Unpack[AtlasImportOptions]) -> Imported:
        """Import places from a table."""
    def export(self, **options: Unpack[EveryCall]) -> Document:
        """Export the chart as CSV."""

class EncounterRollOptions(EveryCall, total=False):
    ship: str | None
    check: bool | None
    region: str | None
    lane: str | None
    rolled: int | str | None
    seed: int | str | None
    dry_run: bool | None

class EncounterListOptions(EveryCall, total=False):
    last: int | str | None

class EncounterShareOptions(EveryCall, total=False):
    text: float | str | None
    seen: float | str | None

class EncounterLoadOptions(EveryCall, total=False):
    files: str | PathLike[str] | Sequence[str | PathLike[str]] | None
    name: str | None
    columns: float | str | None
    dry_run: bool | None

class SerenityEncounterCalls:
    def roll(self, table: str | None = None, **options: Unpack[EncounterRollOptions]) -> EncounterRoll:
        """Roll an encounter where the ship is, for the GM's eyes only."""
    def list(self, **options: Unpack[EncounterListOptions]) -> EncounterList:
        """List the encounters that have been rolled."""
    def share(self, number: int | str, **options: Unpack[EncounterShareOptions]) -> Notice:
        """Tell the players of an encounter, in their notes and their log."""
    def load(self, *words: str | PathLike[str], **options: Unpack[EncounterLoadOptions]) -> EncounterTables:
        """Load encounter tables from files."""
    def starter(self, **options: Unpack[EveryCall]) -> EncounterTables:
        """Load the game's short starter table of encounters."""
    def tables(self, name: str | None = None, **options: Unpack[EveryCall]) -> EncounterTables:
        """Show the encounter tables in use."""
    def unload(self, name: str, **options: Unpack[EveryCall]) -> Notice:
        """Stop using an encounter table."""

class OddsOptions(EveryCall, total=False):
    difficulty: int | str | None
    plot_points: int | str | None

class QuoteOptions(ResupplyOptions, total=False):
    via: str | Sequence[str] | None
    avoid: str | Sequence[str] | None
    prefer: str | None
    course: int | str | None
    resupply: bool | None
    ship: str | None
    navigator: str | None
    attribute: int | str | None
    skill: int | str | None
    speed: float | Fraction | str | None
    burn_speed: float | Fraction | str | None
    black: bool | None
    hard_burn: bool | None
    plot_points: int | str | None
    rlm: float | Fraction | str | None
    distance: int | str | None
    difficulty: int | str | None
    hours_left: float | Fraction | str | None
    rolled: float | str | Sequence[float | str] | None
    seed: int | str | None
    to: str | None

class WaveOptions(AtlasLaneOptions, total=False):
    message: float | str | None
    ship: str | None
    navigator: str | None
    rolled: float | str | Sequence[float | str] | None
    seed: int | str | None
    to: str | None

class SerenityCalls:
    def plot(self, origin: str | None = None, destination: str | None = None, **options: Unpack[PlotOptions]) -> SerenityCourse:
        """Preview a trip: its course, time, dice and odds."""
    def jump(self, origin: str | None = None, destination: str | None = None, **options: Unpack[JumpOptions]) -> SerenityFlown:
        """Roll a trip, or take the real dice, and play it through."""
    def resume(self, *words: float | str, **options: Unpack[ResumeOptions]) -> SerenityFlown:
        """Carry on with a half-finished trip."""
    def divert(self, destination: str | None = None, **options: Unpack[DivertOptions]) -> SerenityFlown:
        """Plot a new course from where the ship is."""
    def forecast(self, origin: str | None = None, destination: str | None = None, **options: Unpack[PlotOptions]) -> SerenityCourse:
        """Plot, with when the ship will arrive and advice."""
    def chase(self, origin: str | None = None, destination: str | None = None, **options: Unpack[ChaseOptions]) -> Chase:
        """Find which of two ships arrives first, and where one could be cut off."""
    def briefing(self, origin: str | None = None, destination: str | None = None, **options: Unpack[BriefingOptions]) -> Document:
        """Write a course up for the table, as a page to print, Markdown or a Discord message."""
    def rules(self, table: float | str | None = None, **options: Unpack[EveryCall]) -> InForce:
        """Show the tables and settings in force."""
    house: SerenityHouseCalls
    ship: SerenityShipCalls
    def resupply(self, ship: str | None = None, **options: Unpack[ResupplyOptions]) -> Resupplied:
        """Fill up the ship's supplies, or say how much it has."""
    navigator: SerenityNavigatorCalls
    job: SerenityJobCalls
    atlas: SerenityAtlasCalls
    encounter: SerenityEncounterCalls
    def odds(self, attribute: int | str | None = None, skill: int | str | None = None, **options: Unpack[OddsOptions]) -> StepChances:
        """Give the exact odds for some dice."""
    def quote(self, origin: str | None = None, destination: str | None = None, **options: Unpack[QuoteOptions]) -> SerenityCourse:
        """Roll a trip's RLMs, and keep them until the clock moves."""
    def wave(self, origin: str | None = None, destination: str | None = None, **options: Unpack[WaveOptions]) -> Waves:
        """Send a wave, and see when it lands."""
    def waves(self, **options: Unpack[EveryCall]) -> Waves:
        """List the waves sent."""
