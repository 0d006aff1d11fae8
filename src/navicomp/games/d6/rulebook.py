"""The shape of the D6 tables, and the house settings."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, ClassVar

from navicomp.atlas.galaxy.vocabulary import REGIONS
from navicomp.core.calendar import Calendar
from navicomp.core.clock import SECOND
from navicomp.core.errors import BadInput, either, quoted
from navicomp.core.fields import NAME, Value, amount, choice, length_of_time, parsed, whole
from navicomp.core.request import REQUIRED, option
from navicomp.core.results import Basis
from navicomp.dice.totals import PlainDice, read_plain_dice
from navicomp.dice.wild import WILD_RULES
from navicomp.engine.rulebook import Figures, Rulebook, ends_of

CALENDAR = Calendar(week="5", months="10 x 35, festival 18", era="ABY/BBY", first_year=0)
CHART_REGIONS = REGIONS[:7]
BANDS = ("very-easy", "easy", "moderate", "difficult", "very-difficult", "heroic")
MOST_DIFFICULTY = 1000
MOST_CHECKS = 20
# The most rolls on a scouting trip, or on a course whose hours are traded for a chance.
MOST_ROLLS = 60
# For a forecast, or a trip with stops whose checks the GM sets.
MOST_CHECKS_A_TRIP = 100
_HIGHEST_ROLL = 200
# In place of a route's own base difficulty: use the port charts.
BY_PORTS = "ports"

_BAND, _NUMBER = choice(*BANDS), whole(1, MOST_DIFFICULTY)


def _read_difficulty(value: object) -> int | str:
    named = isinstance(value, str) and value.strip()[:1].isalpha()
    try:
        difficulty: int | str = (_BAND if named else _NUMBER).read(value)
    except BadInput:
        wanted = either([f"a number from 1 to {MOST_DIFFICULTY:,}", *BANDS])
        raise BadInput(f"must be {wanted}, not {quoted(value)}") from None
    return difficulty


def _read_base_difficulty(value: object) -> int | str:
    return BY_PORTS if value == BY_PORTS else _read_difficulty(value)


def band_name(band: str) -> str:
    return band.replace("-", " ").title()


def _read_dice(text: str) -> PlainDice:
    dice = read_plain_dice(text)
    # Radiation is rolled for every point missed, and the forecast counts every total.
    if dice.number * dice.sides > _HIGHEST_ROLL:
        raise BadInput(f"{dice} can roll more than the limit of {_HIGHEST_ROLL}")
    return dice


DIFFICULTY = Value(_read_difficulty, "N", {"type": ["integer", "string"]})
Difficulty = Annotated[int | str, DIFFICULTY]
BaseDifficulty = Annotated[int | str, replace(DIFFICULTY, read=_read_base_difficulty)]
Figure = Annotated[int, whole(0, 1000)]
Counted = Annotated[int, whole(1, 1000)]
Hours = Annotated[Fraction, amount(0, 100_000)]
Dice = Annotated[PlainDice, parsed(_read_dice, "DICE")]


class Band(Figures):
    up_to: Counted
    stands_for: Counted


class Port(Figures):
    start: Difficulty
    destination: Figure


class DataAge(Figures):
    up_to_days: Annotated[int, whole(0, 100_000)]
    modifier: Figure


class Run(Figures):
    checks: Annotated[int, whole(1, MOST_CHECKS)] = option(REQUIRED, "how many rolls it needs")
    difficulty: Difficulty = option(REQUIRED, "each roll's difficulty: a number, or a name")
    world: Annotated[str, NAME] = option("", "the world that it is known for, if there is one")


class Scouting(Figures):
    jumps_per_square: Counted
    least_jumps: Counted
    hours_per_jump: Annotated[Fraction, amount(Fraction(1, 60), 1000)]


class Source(Figures):
    credits: Annotated[int, whole(0, 10**9)]
    difficulty: Figure


class Crossing(Figures):
    first: Hours
    second: Hours


class Constants(Figures):
    round_seconds: Counted
    hasty_factor: Annotated[int, whole(1, 10)]
    no_jump_miss: Annotated[int, whole(1, 30)]
    mishap_dice: Dice
    radiation_hours: Dice
    mynock_days: Dice
    systems_damaged: Dice
    collision_damage: Dice
    repair_difficulty: Difficulty
    flights_to_improve: Counted


class D6Rules(Rulebook):
    usual_calendar = CALENDAR
    open_tables: ClassVar = {
        "base_difficulties": "two places",
        "durations": "two places",
        "runs": "lane",
    }

    wild_die: Annotated[str, choice(*WILD_RULES, also={"false": "off", "none": "off"})] = option(
        REQUIRED, "a first 1: a complication, or drop it and the highest die; off for no Wild Die"
    )
    micro_jump: Annotated[str, choice("base", "added")] = option(
        REQUIRED, "a micro jump's 12: its base, or added to the usual base"
    )
    micro_minutes: Annotated[Fraction, amount(0, 10_000)] = option(
        REQUIRED, "how long a micro jump lasts"
    )
    downloads_age: bool = option(REQUIRED, "whether downloads are as old as download_ages says")
    data_required: bool = option(
        REQUIRED, "whether a ship that has bought no data flies on stored data, or on none"
    )
    gazetteer: bool = option(REQUIRED, "whether to use the Gazetteer's durations")
    chain_gazetteer: bool = option(
        REQUIRED, "whether the fastest course may stop at the Gazetteer's worlds"
    )
    hours_per_square: Annotated[Fraction, amount(Fraction(1, 10), 10_000)] = option(
        REQUIRED, "an estimate's hours for a square of a major route"
    )
    regional_figure: Annotated[str, choice("first", "second-off-routes")] = option(
        REQUIRED, "the regional chart's first figure always, or the second off major routes"
    )
    other_regions: Annotated[str, choice(*CHART_REGIONS)] = option(
        REQUIRED, "what Hutt Space and other regions that the chart lacks count as"
    )
    planned_stop: Annotated[str, choice("moderate-at-most", "own-port")] = option(
        REQUIRED, "leaving a stop: Moderate at most, or its port's figure if it has a port"
    )
    lost_start: Annotated[str, choice("planned-stop", "no-starport")] = option(
        REQUIRED, "what a ship that came out unplanned starts from"
    )
    finding_position: Annotated[str, choice("once", "each-try")] = option(
        REQUIRED, "how often a lost ship spends the day on finding its position"
    )
    wrong_system: Annotated[str, choice("nearest-world", "deep-space")] = option(
        REQUIRED, "where a ship that is off course comes out"
    )
    mynock_delay: Annotated[str, choice("each-trip", "each-roll")] = option(
        REQUIRED, "how often mynocks add their days"
    )
    difficulties: dict[str, Band] = option(REQUIRED, "Difficulties")
    ports: dict[str, Port] = option(REQUIRED, "Starports")
    base_difficulties: dict[str, BaseDifficulty] = option(
        REQUIRED, "Routes with a base difficulty of their own"
    )
    modifiers: dict[str, Figure] = option(REQUIRED, "Modifiers")
    data_ages: dict[str, DataAge] = option(REQUIRED, "Stored data")
    download_ages: dict[str, Figure] = option(REQUIRED, "A download's age in days")
    traffic: dict[str, Figure] = option(REQUIRED, "Percent added for traffic")
    calculation: dict[str, Annotated[Fraction, length_of_time(CALENDAR)]] = option(
        REQUIRED, "Hours to calculate"
    )
    mishaps: dict[str, Figure] = option(REQUIRED, "The highest roll that gives each mishap")
    runs: dict[str, Run] = option(REQUIRED, "Routes that need several rolls")
    scouting: Scouting = option(REQUIRED, "Scouting by micro jumps")
    sources: dict[str, Source] = option(REQUIRED, "Sources of chart data")
    figures: Constants = option(REQUIRED, "Other figures")
    regions: dict[str, Crossing] = option(REQUIRED, "The regional chart, in hours")
    durations: dict[str, Annotated[Fraction, amount(Fraction(1, 60), 100_000)]] = option(
        REQUIRED, "The Gazetteer, in hours"
    )

    @property
    def round_hours(self) -> Fraction:
        return self.figures.round_seconds * SECOND

    def number_for(self, difficulty: int | str) -> int:
        return (
            self.difficulties[difficulty].stands_for if isinstance(difficulty, str) else difficulty
        )

    def basis_for(self, difficulty: int | str, usual: Basis = "ruling") -> Basis:
        """The number that a name stands for is a ruling, unless the house has its own."""
        return self.basis(f"difficulties.{difficulty}.stands_for", usual)

    def band_of(self, difficulty: int) -> str:
        fits = (name for name, band in self.difficulties.items() if difficulty <= band.up_to)
        return band_name(next(fits, BANDS[-1]))

    def traffic_factor(self, traffic: str) -> Fraction:
        return Fraction(100 + self.traffic[traffic], 100)

    def data_modifier(self, days: Fraction) -> tuple[int, Basis]:
        """The modifier for data of this age, and its basis."""
        basis = self.basis("data_ages")
        for age in sorted(self.data_ages.values(), key=lambda age: age.up_to_days):
            if days <= age.up_to_days:
                return age.modifier, basis
        return self.modifiers["older-data"], self.basis("modifiers.older-data", basis)

    def mishap(self, roll: int) -> str:
        ordered = sorted(self.mishaps, key=self.mishaps.__getitem__)
        return next((name for name in ordered if roll <= self.mishaps[name]), ordered[-1])

    def chart_region(self, region: str) -> str:
        """The row of the regional chart that a region uses; empty if the region is unknown."""
        return region if region in CHART_REGIONS or not region else self.other_regions

    def crossing_hours(self, a: str, b: str, *, off_routes: bool) -> Fraction:
        """The regional chart between two of its rows."""
        if (crossing := self._crossings.get((a, b))) is None:
            return Fraction(0)
        second = off_routes and self.regional_figure == "second-off-routes"
        return crossing.second if second else crossing.first

    @cached_property
    def _crossings(self) -> dict[tuple[str, str], Crossing]:
        pairs = {ends_of(name): crossing for name, crossing in self.regions.items()}
        return pairs | {(b, a): crossing for (a, b), crossing in pairs.items()}
