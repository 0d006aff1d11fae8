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
from navicomp.engine.results import Chase
from navicomp.games.spelljammer.commands import BonusChances
from navicomp.games.spelljammer.legs import SpelljammerCourse
from navicomp.games.spelljammer.tally import SpelljammerFlown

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
    rank: int | str | None
    bonus: int | str | None
    spell_points: int | str | None
    astral_limit: float | Fraction | str | None
    astral_speed: float | Fraction | str | None
    pilot_rank: int | str | None
    pilot_points: int | str | None
    consumables: float | Fraction | str | None
    rounds: int | str | None
    no_overpower: bool | None
    fed_by: str | None
    miles: float | Fraction | str | None
    anchor: bool | None
    modifier: int | str | None
    deadline: float | str | None
    confidence: float | Fraction | str | None
    forecast: bool | None
    advice: bool | None
    to: str | None

class JumpOptions(EveryCall, total=False):
    hold: bool | None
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
    rank: int | str | None
    bonus: int | str | None
    spell_points: int | str | None
    astral_limit: float | Fraction | str | None
    astral_speed: float | Fraction | str | None
    pilot_rank: int | str | None
    pilot_points: int | str | None
    consumables: float | Fraction | str | None
    rounds: int | str | None
    no_overpower: bool | None
    fed_by: str | None
    miles: float | Fraction | str | None
    anchor: bool | None
    modifier: int | str | None
    to: str | None

class ResumeOptions(EveryCall, total=False):
    answer: float | str | Sequence[float | str] | None
    back: bool | None
    finish: bool | None
    dry_run: bool | None
    ship: str | None
    step: float | str | None
    modifier: int | str | None
    rounds: int | str | None
    no_overpower: bool | None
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
    rival_rank: int | str | None
    rival_bonus: int | str | None
    rival_spell_points: int | str | None
    rival_astral_limit: float | Fraction | str | None
    rival_astral_speed: float | Fraction | str | None
    rival_pilot_rank: int | str | None
    rival_pilot_points: int | str | None
    rival_consumables: float | Fraction | str | None
    rival_rounds: int | str | None
    rival_miles: float | Fraction | str | None
    rival_anchor: bool | None
    via: str | Sequence[str] | None
    avoid: str | Sequence[str] | None
    prefer: str | None
    course: int | str | None
    resupply: bool | None
    ship: str | None
    navigator: str | None
    rank: int | str | None
    bonus: int | str | None
    spell_points: int | str | None
    astral_limit: float | Fraction | str | None
    astral_speed: float | Fraction | str | None
    pilot_rank: int | str | None
    pilot_points: int | str | None
    consumables: float | Fraction | str | None
    rounds: int | str | None
    no_overpower: bool | None
    fed_by: str | None
    miles: float | Fraction | str | None
    anchor: bool | None
    modifier: int | str | None
    rival: str | None
    rival_from: str | None
    to: str | None

class BriefingOptions(PlotOptions, total=False):
    working: bool | None
    format: str | None
    post: bool | None
    seen: int | str | None

class SpelljammerHouseCalls:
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
    astral_limit: float | Fraction | str | None
    astral_speed: float | Fraction | str | None
    pilot_rank: int | str | None
    pilot_points: int | str | None
    consumables: float | Fraction | str | None
    npc: bool | None
    secret: bool | None

class ShipSetOptions(ShipAddOptions, total=False):
    rename: str | None
    forget: str | Sequence[str] | None

class SpelljammerShipCalls:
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
    consumables: float | Fraction | str | None

class NavigatorAddOptions(EveryCall, total=False):
    rank: int | str | None
    bonus: int | str | None
    spell_points: int | str | None
    npc: bool | None
    secret: bool | None

class NavigatorSetOptions(NavigatorAddOptions, total=False):
    rename: str | None
    forget: str | Sequence[str] | None

class SpelljammerNavigatorCalls:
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
    rank: int | str | None
    bonus: int | str | None
    spell_points: int | str | None
    astral_limit: float | Fraction | str | None
    astral_speed: float | Fraction | str | None
    pilot_rank: int | str | None
    pilot_points: int | str | None
    rounds: int | str | None
    no_overpower: bool | None
    fed_by: str | None
    modifier: int | str | None

class JobFlyOptions(JobPlanOptions, total=False):
    hold: bool | None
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

class SpelljammerJobCalls:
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
    def fly(self, **options: Unpack[JobFlyOptions]) -> SpelljammerFlown:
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

class AtlasNearOptions(ResupplyOptions, total=False):
    miles: float | Fraction | str | None
    within: float | str | None
    limit: int | str | None
    ship: str | None
    navigator: str | None
    astral_limit: float | Fraction | str | None
    astral_speed: float | Fraction | str | None
    pilot_rank: int | str | None
    pilot_points: int | str | None
    rank: int | str | None
    bonus: int | str | None
    spell_points: int | str | None

class AtlasAddOptions(EveryCall, total=False):
    no_anchor: bool | None
    note: float | str | None
    aliases: str | Sequence[str] | None
    secret: bool | None

class AtlasMoveOptions(EveryCall, total=False):
    no_anchor: bool | None
    note: float | str | None
    aliases: str | Sequence[str] | None
    forget: str | Sequence[str] | None
    rename: str | None

class AtlasImportOptions(EveryCall, total=False):
    files: str | PathLike[str] | Sequence[str | PathLike[str]] | None
    dry_run: bool | None
    replace: bool | None
    overwrite: bool | None
    columns: float | str | None

class SpelljammerAtlasCalls:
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
    def near(self, origin: str | None = None, **options: Unpack[AtlasNearOptions]) -> Nearby:
        """List the anchors in sight or reach."""
    def add(self, name: str, x: float | Fraction | str, y: float | Fraction | str, z: float | Fraction | str | None = None, **options: Unpack[AtlasAddOptions]) -> Notice:
        """Add a place to the chart."""
    def move(self, name: str, x: float | Fraction | str | None = None, y: float | Fraction | str | None = None, z: float | Fraction | str | None = None, **options: Unpack[AtlasMoveOptions]) -> Notice:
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

class SpelljammerEncounterCalls:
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

class SpelljammerCalls:
    def plot(self, origin: str | None = None, destination: str | None = None, **options: Unpack[PlotOptions]) -> SpelljammerCourse:
        """Preview a trip: its course, time, dice and odds."""
    def jump(self, origin: str | None = None, destination: str | None = None, **options: Unpack[JumpOptions]) -> SpelljammerFlown:
        """Roll a trip, or take the real dice, and play it through."""
    def resume(self, *words: float | str, **options: Unpack[ResumeOptions]) -> SpelljammerFlown:
        """Carry on with a half-finished trip."""
    def divert(self, destination: str | None = None, **options: Unpack[DivertOptions]) -> SpelljammerFlown:
        """Plot a new course from where the ship is."""
    def forecast(self, origin: str | None = None, destination: str | None = None, **options: Unpack[PlotOptions]) -> SpelljammerCourse:
        """Plot, with when the ship will arrive and advice."""
    def chase(self, origin: str | None = None, destination: str | None = None, **options: Unpack[ChaseOptions]) -> Chase:
        """Find which of two ships arrives first, and where one could be cut off."""
    def briefing(self, origin: str | None = None, destination: str | None = None, **options: Unpack[BriefingOptions]) -> Document:
        """Write a course up for the table, as a page to print, Markdown or a Discord message."""
    def rules(self, table: float | str | None = None, **options: Unpack[EveryCall]) -> InForce:
        """Show the tables and settings in force."""
    house: SpelljammerHouseCalls
    ship: SpelljammerShipCalls
    def resupply(self, ship: str | None = None, **options: Unpack[ResupplyOptions]) -> Resupplied:
        """Fill up the ship's supplies, or say how much it has."""
    navigator: SpelljammerNavigatorCalls
    job: SpelljammerJobCalls
    atlas: SpelljammerAtlasCalls
    encounter: SpelljammerEncounterCalls
    def odds(self, bonus: int | str, **options: Unpack[EveryCall]) -> BonusChances:
        """Give the exact odds at a bonus."""
