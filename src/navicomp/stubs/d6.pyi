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
from navicomp.games.d6.chart_data import DataSought
from navicomp.games.d6.commands import CodeChances, TableGazetteer
from navicomp.games.d6.flying import D6Flown
from navicomp.games.d6.legs import D6Course
from navicomp.games.starwars.ship_import import ModelsImported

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
    skill: int | str | None
    damage: str | None
    no_navcomp: bool | None
    lost: bool | None
    position_found: bool | None
    uncalibrated: bool | None
    consumables: float | Fraction | str | None
    drive: float | Fraction | str | None
    backup: float | Fraction | str | None
    use_backup: bool | None
    drive_damaged: bool | None
    mynocks: bool | None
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
    hours_left: float | Fraction | str | None
    traded_left: int | str | None
    run_left: str | None
    scouted_from: str | None
    mynocks_counted: bool | None
    difficulty: int | str | None
    hours: float | Fraction | str | None
    squares: float | Fraction | str | None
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
    deadline: float | str | None
    confidence: float | Fraction | str | None
    forecast: bool | None
    advice: bool | None
    to: str | None

class JumpOptions(EveryCall, total=False):
    points_after: int | str | None
    mishap_damage: str | None
    wrong_system: str | None
    gravity_well: int | str | None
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
    skill: int | str | None
    damage: str | None
    no_navcomp: bool | None
    lost: bool | None
    position_found: bool | None
    uncalibrated: bool | None
    consumables: float | Fraction | str | None
    drive: float | Fraction | str | None
    backup: float | Fraction | str | None
    use_backup: bool | None
    drive_damaged: bool | None
    mynocks: bool | None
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
    hours_left: float | Fraction | str | None
    traded_left: int | str | None
    run_left: str | None
    scouted_from: str | None
    mynocks_counted: bool | None
    difficulty: int | str | None
    hours: float | Fraction | str | None
    squares: float | Fraction | str | None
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
    to: str | None

class ResumeOptions(EveryCall, total=False):
    answer: float | str | Sequence[float | str] | None
    back: bool | None
    finish: bool | None
    dry_run: bool | None
    ship: str | None
    step: float | str | None
    difficulty: int | str | None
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
    rival_skill: int | str | None
    rival_damage: str | None
    rival_no_navcomp: bool | None
    rival_lost: bool | None
    rival_position_found: bool | None
    rival_uncalibrated: bool | None
    rival_consumables: float | Fraction | str | None
    rival_drive: float | Fraction | str | None
    rival_backup: float | Fraction | str | None
    rival_use_backup: bool | None
    rival_drive_damaged: bool | None
    rival_mynocks: bool | None
    rival_extra_hours: int | str | None
    rival_save_hours: int | str | None
    rival_hasty: bool | None
    rival_difficulty: int | str | None
    rival_hours: float | Fraction | str | None
    rival_squares: float | Fraction | str | None
    via: str | Sequence[str] | None
    avoid: str | Sequence[str] | None
    prefer: str | None
    course: int | str | None
    resupply: bool | None
    ship: str | None
    navigator: str | None
    skill: int | str | None
    damage: str | None
    no_navcomp: bool | None
    lost: bool | None
    position_found: bool | None
    uncalibrated: bool | None
    consumables: float | Fraction | str | None
    drive: float | Fraction | str | None
    backup: float | Fraction | str | None
    use_backup: bool | None
    drive_damaged: bool | None
    mynocks: bool | None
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
    hours_left: float | Fraction | str | None
    traded_left: int | str | None
    run_left: str | None
    scouted_from: str | None
    mynocks_counted: bool | None
    difficulty: int | str | None
    hours: float | Fraction | str | None
    squares: float | Fraction | str | None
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
    rival: str | None
    rival_from: str | None
    to: str | None

class BriefingOptions(PlotOptions, total=False):
    working: bool | None
    format: str | None
    post: bool | None
    seen: int | str | None

class D6HouseCalls:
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
    damage: str | None
    no_navcomp: bool | None
    lost: bool | None
    position_found: bool | None
    uncalibrated: bool | None
    consumables: float | Fraction | str | None
    drive: float | Fraction | str | None
    backup: float | Fraction | str | None
    use_backup: bool | None
    drive_damaged: bool | None
    mynocks: bool | None
    npc: bool | None
    secret: bool | None

class ShipSetOptions(ShipAddOptions, total=False):
    rename: str | None
    forget: str | Sequence[str] | None

class ShipImportOptions(EveryCall, total=False):
    files: str | PathLike[str] | Sequence[str | PathLike[str]] | None
    dry_run: bool | None

class D6ShipCalls:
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
    def import_(self, *words: str | PathLike[str], **options: Unpack[ShipImportOptions]) -> ModelsImported:
        """Read OggDude's vehicle files as ship models."""

class ResupplyOptions(EveryCall, total=False):
    consumables: float | Fraction | str | None

class NavigatorAddOptions(EveryCall, total=False):
    skill: int | str | None
    npc: bool | None
    secret: bool | None

class NavigatorSetOptions(NavigatorAddOptions, total=False):
    rename: str | None
    forget: str | Sequence[str] | None

class D6NavigatorCalls:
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
    skill: int | str | None
    damage: str | None
    no_navcomp: bool | None
    lost: bool | None
    position_found: bool | None
    uncalibrated: bool | None
    drive: float | Fraction | str | None
    backup: float | Fraction | str | None
    use_backup: bool | None
    drive_damaged: bool | None
    mynocks: bool | None
    extra_hours: int | str | None
    save_hours: int | str | None
    chance: float | Fraction | str | None
    hasty: bool | None
    data_age_days: float | Fraction | str | None
    stored_data: bool | None
    calculation: str | None
    character_points: int | str | None
    force_point: bool | None
    difficulty: int | str | None
    obstacles: int | str | None

class JobFlyOptions(JobPlanOptions, total=False):
    points_after: int | str | None
    mishap_damage: str | None
    wrong_system: str | None
    gravity_well: int | str | None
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

class D6JobCalls:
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
    def fly(self, **options: Unpack[JobFlyOptions]) -> D6Flown:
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

class AtlasAddOptions(EveryCall, total=False):
    secret: bool | None
    sector: str | None
    region: str | None
    starport: str | None
    alias: str | Sequence[str] | None
    across: float | Fraction | str | None
    down: float | Fraction | str | None

class AtlasMoveOptions(EveryCall, total=False):
    rename: str | None
    sector: str | None
    region: str | None
    starport: str | None
    alias: str | Sequence[str] | None
    across: float | Fraction | str | None
    down: float | Fraction | str | None

class AtlasNearOptions(EveryCall, total=False):
    starport: bool | None
    at_least: str | None
    within: float | str | None
    limit: int | str | None
    ship: str | None
    navigator: str | None
    drive: float | Fraction | str | None
    backup: float | Fraction | str | None
    use_backup: bool | None
    drive_damaged: bool | None
    mynocks: bool | None

class AtlasLaneOptions(EveryCall, total=False):
    stops: str | Sequence[str] | None
    traffic: str | None
    secret: bool | None

class AtlasImportOptions(ShipImportOptions, total=False):
    replace: bool | None
    overwrite: bool | None
    columns: float | str | None

class AtlasExportOptions(EveryCall, total=False):
    format: str | None

class D6AtlasCalls:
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
    def add(self, name: str, grid: int | str | None = None, **options: Unpack[AtlasAddOptions]) -> Notice:
        """Add a world."""
    def move(self, name: str, grid: int | str | None = None, **options: Unpack[AtlasMoveOptions]) -> Notice:
        """Move, rename or change a world."""
    def near(self, origin: str | None = None, **options: Unpack[AtlasNearOptions]) -> Nearby:
        """List the worlds within a travel time."""
    def lane(self, name: str, *words: str, **options: Unpack[AtlasLaneOptions]) -> Notice:
        """Add a lane, or change its stops or class."""
    def lanes(self, **options: Unpack[EveryCall]) -> Listing:
        """List the lanes."""
    def import_(self, *words: str | PathLike[str], **options: Unpack[AtlasImportOptions]) -> Imported:
        """Import worlds and lanes from files."""
    def export(self, **options: Unpack[AtlasExportOptions]) -> Document:
        """Export the atlas."""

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

class EncounterLoadOptions(ShipImportOptions, total=False):
    name: str | None
    columns: float | str | None

class D6EncounterCalls:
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
    character_points: int | str | None
    force_point: bool | None

class RouteOptions(EveryCall, total=False):
    hours: float | Fraction | str | None
    difficulty: int | str | None
    checks: int | str | None
    blocked: bool | None
    improve: bool | None
    forget: bool | None
    ship: str | None
    navigator: str | None
    to: str | None

class PrecalculateOptions(EveryCall, total=False):
    ship: str | None
    navigator: str | None
    to: str | None

class DataOptions(PrecalculateOptions, total=False):
    source: str | None
    unlicensed: bool | None
    classified: bool | None
    skill: int | str | None
    rolled: float | str | Sequence[float | str] | None
    seed: int | str | None

class RepairOptions(EveryCall, total=False):
    what: str | Sequence[str] | None
    skill: int | str | None
    rolled: float | str | Sequence[float | str] | None
    seed: int | str | None
    ship: str | None
    navigator: str | None

class D6Calls:
    def plot(self, origin: str | None = None, destination: str | None = None, **options: Unpack[PlotOptions]) -> D6Course:
        """Preview a trip: its course, time, dice and odds."""
    def jump(self, origin: str | None = None, destination: str | None = None, **options: Unpack[JumpOptions]) -> D6Flown:
        """Roll a trip, or take the real dice, and play it through."""
    def resume(self, *words: float | str, **options: Unpack[ResumeOptions]) -> D6Flown:
        """Carry on with a half-finished trip."""
    def divert(self, destination: str | None = None, **options: Unpack[DivertOptions]) -> D6Flown:
        """Plot a new course from where the ship is."""
    def forecast(self, origin: str | None = None, destination: str | None = None, **options: Unpack[PlotOptions]) -> D6Course:
        """Plot, with when the ship will arrive and advice."""
    def chase(self, origin: str | None = None, destination: str | None = None, **options: Unpack[ChaseOptions]) -> Chase:
        """Find which of two ships arrives first, and where one could be cut off."""
    def briefing(self, origin: str | None = None, destination: str | None = None, **options: Unpack[BriefingOptions]) -> Document:
        """Write a course up for the table, as a page to print, Markdown or a Discord message."""
    def rules(self, table: float | str | None = None, **options: Unpack[EveryCall]) -> InForce:
        """Show the tables and settings in force."""
    house: D6HouseCalls
    ship: D6ShipCalls
    def resupply(self, ship: str | None = None, **options: Unpack[ResupplyOptions]) -> Resupplied:
        """Fill up the ship's supplies, or say how much it has."""
    navigator: D6NavigatorCalls
    job: D6JobCalls
    atlas: D6AtlasCalls
    encounter: D6EncounterCalls
    def odds(self, skill: int | str, difficulty: int | str | None = None, **options: Unpack[OddsOptions]) -> CodeChances:
        """Give a die code's exact odds."""
    def gazetteer(self, **options: Unpack[EveryCall]) -> TableGazetteer:
        """List the table's own routes."""
    def route(self, origin: str | None = None, destination: str | None = None, **options: Unpack[RouteOptions]) -> Notice:
        """Change, block or forget a route."""
    def precalculate(self, origin: str | None = None, destination: str | None = None, **options: Unpack[PrecalculateOptions]) -> Notice:
        """Work out a jump ahead of time."""
    def data(self, origin: str | None = None, destination: str | None = None, **options: Unpack[DataOptions]) -> DataSought:
        """Buy, find or slice chart data."""
    def repair(self, *words: str, **options: Unpack[RepairOptions]) -> Notice:
        """Mend the drive, recalibrate, or clear mynocks."""
