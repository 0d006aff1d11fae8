"""A jump's difficulty before hours are traded, and its time to calculate."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from navicomp.atlas.chart import Hazard
from navicomp.atlas.galaxy import World
from navicomp.core.clock import DAY, duration
from navicomp.core.errors import BadInput
from navicomp.core.numbers import signed
from navicomp.core.results import Basis, Line
from navicomp.rules.d6 import memory
from navicomp.rules.d6.durations import Standard
from navicomp.rules.d6.memory import D6Scene
from navicomp.rules.d6.requests import D6Trip
from navicomp.rules.d6.rulebook import D6Rules

_NO_DATA_REGIONS = ("Deep Core", "Unknown Regions", "Wild Space")
_UNCERTIFIED_PORTS = ("limited", "field", "none")
_PORT_WORDS = {
    "imperial": "Imperial class port",
    "stellar": "Stellar class port",
    "standard": "Standard class port",
    "limited": "limited services",
    "field": "landing field",
    "none": "no starport",
    "unknown": "port unknown",
}
_CALCULATION_WORDS = {
    "precalculated": "Precalculated coordinates",
    "well-travelled": "A well-travelled route",
    "known": "Between known systems",
    "new": "A system new to this ship",
    "lost": "Finding the ship's position first",
}


class Hop(NamedTuple):
    """One roll's share of a jump: `part` of `parts`. `trade` is hours added, or saved if negative.

    `opens` and `last` say whether it starts from where the ship now is, and ends the trip.
    """

    origin: World | None
    destination: World | None
    standard: Standard
    opens: bool = True
    last: bool = True
    part: int = 1
    parts: int = 1
    run: str | None = None
    trade: int | None = None

    @property
    def sets_out(self) -> bool:
        return self.opens and self.part == 1


class Difficulty:
    """Steps 1 to 3: the base, the modifiers, and doubling for haste."""

    def __init__(
        self, scene: D6Scene, request: D6Trip, hop: Hop, obstacles: Sequence[Hazard]
    ) -> None:
        self._scene, self._request, self._hop = scene, request, hop
        self.lines: list[Line] = []
        self.notes: list[str] = []
        self.number = 0
        rules = scene.rules
        self._base()
        self.base = self.number
        if request.no_navcomp:
            self._modifier("No nav computer or astromech", "no-navcomp")
        if request.damage != "none":
            self._modifier(f"{request.damage.title()} damage", f"{request.damage}-damage")
        if request.obstacles:
            self._add("Obstacles", request.obstacles, "GM")
        for hazard in obstacles:
            self._add(hazard["name"], hazard["obstacle"], "GM")
        self._data_age()
        if request.hasty and hop.sets_out:
            self.number *= rules.figures.hasty_factor
            basis = rules.basis("figures.hasty_factor")
            self.lines.append(
                Line("Difficulty", "Hasty entry", f"×{rules.figures.hasty_factor}", basis)
            )

    def _base(self) -> None:
        request, rules, hop = self._request, self._scene.rules, self._hop
        route = memory.saved_route(self._scene, hop.origin, hop.destination)
        micro_is_base = request.micro and rules.micro_jump == "base"
        if request.difficulty is not None:
            self._add("Set by the GM", rules.number_for(request.difficulty), "GM")
        elif hop.run:
            difficulty = rules.number_for(rules.runs[hop.run].difficulty)
            self._add(f"The {hop.run}", difficulty, rules.basis(f"runs.{hop.run}"))
        elif micro_is_base:
            self._modifier("Micro jump", "micro-jump", "ruling")
        elif route and "difficulty" in route:
            self._add("The table's gazetteer", route["difficulty"], "GM")
        else:
            self._ports()
        if request.micro and not micro_is_base:
            self._modifier("Micro jump", "micro-jump", "house rule")

    def _ports(self) -> None:
        request, rules, hop = self._request, self._scene.rules, self._hop
        lost = request.lost and hop.opens
        told = (request.from_port or ("none" if lost else None)) if hop.opens else None
        port, label, basis = _port("From", hop.origin, told)
        in_deep_space = hop.origin is not None and hop.origin.index < 0
        if port == "none" and not told and (in_deep_space or not hop.opens):
            port, label, basis = "unknown", "From a planned stop", "ruling"
        start = rules.ports[port].start
        if isinstance(start, str):
            label += f" ({start.replace('-', ' ').title()})"
            basis = rules.basis(f"difficulties.{start}", basis)
        self._add(label, rules.number_for(start), rules.basis(f"ports.{port}.start", basis))
        port, label, basis = _port("To", hop.destination, request.to_port if hop.last else None)
        self._add(
            label, rules.ports[port].destination, rules.basis(f"ports.{port}.destination", basis)
        )

    def _data_age(self) -> None:
        scene, request, hop = self._scene, self._request, self._hop
        rules = scene.rules
        known = memory.data_age_days(scene, memory.saved_route(scene, hop.origin, hop.destination))
        days = (
            known
            if request.stored_data and request.data_age_days is None
            else request.data_age_days
        )
        if days is not None:
            label = (
                f"Stored data, {duration(days * DAY)} old" if days else "Stored data, from today"
            )
            self._add(label, rules.data_modifier(days), rules.basis("data_ages"))
            return
        if request.stored_data and hop.opens and hop.last:
            raise BadInput(
                "there is none for this route; give its age with --data-age-days", "stored_data"
            )
        if request.stored_data:
            self.notes.append("There is no stored data for this leg, so it adds nothing.")
        elif known is not None and hop.part == 1:
            self.notes.append(
                f"The ship holds data for this route, {duration(known * DAY)} old: "
                f"--stored-data flies on it at +{rules.data_modifier(known)}."
            )
        if rules.downloads_age and hop.origin and hop.destination and not request.micro:
            if reason := no_data_for(hop.destination):
                self._modifier(f"No download: {reason}", "older-data", "house rule")
            else:
                days = download_age_days(rules, hop.origin, hop.destination)
                label = f"Downloaded data, up to {duration(days * DAY)} old"
                self._add(label, rules.data_modifier(days), "house rule")

    def _modifier(self, label: str, name: str, basis: Basis = "text") -> None:
        rules = self._scene.rules
        self._add(label, rules.modifiers[name], rules.basis(f"modifiers.{name}", basis))

    def _add(self, label: str, amount: int, basis: Basis) -> None:
        self.number += amount
        shown = signed(amount) if self.lines else str(amount)
        self.lines.append(Line("Difficulty", label, shown, basis))


def calculation(scene: D6Scene, request: D6Trip, hop: Hop) -> tuple[Fraction, Line]:
    """The time that each attempt takes, were there no haste."""
    a, b = hop.origin, hop.destination
    if hop.part > 1:
        kind = "precalculated"
    elif request.calculation:
        kind = request.calculation
    elif request.lost and hop.opens:
        kind = "lost"
    elif a and b and memory.is_precalculated(scene, a, b):
        kind = "precalculated"
    elif hop.standard.well_travelled:
        kind = "well-travelled"
    elif scene.campaign and b and not memory.has_visited(scene, b):
        kind = "new"
    else:
        kind = "known"
    hours = scene.rules.calculation[kind]
    by_ruling = kind == "new" or hop.part > 1 or (request.micro and not request.calculation)
    basis = scene.rules.basis(f"calculation.{kind}", "ruling" if by_ruling else "text")
    label = (
        "A micro jump" if request.micro and kind == "well-travelled" else _CALCULATION_WORDS[kind]
    )
    return hours, Line("Calculation", label, duration(hours), basis)


def no_data_for(world: World) -> str | None:
    """Why nobody sells data for a world, if nobody does."""
    if world.region in _NO_DATA_REGIONS:
        return f"{world.name} is in {'' if world.region == 'Wild Space' else 'the '}{world.region}"
    if world.secret:
        return f"{world.name} is classified"
    if world.starport in _UNCERTIFIED_PORTS:
        labelled = " (model-labelled)" * world.starport_model_labelled
        return f"{world.name} has no certified spaceport{labelled}"
    return None


def download_age_days(rules: D6Rules, a: World, b: World) -> Fraction:
    if a.sector and a.sector == b.sector:
        return Fraction(rules.download_ages["same-sector"])
    outer = "Outer Rim" in (rules.chart_region(a.region), rules.chart_region(b.region))
    return Fraction(rules.download_ages["outer-rim" if outer else "other-regions"])


def _port(end: str, world: World | None, told: str | None) -> tuple[str, str, Basis]:
    port = told or (world.starport if world else "") or "unknown"
    label = f"{end} {world.name}, {_PORT_WORDS[port]}" if world else f"{end}: {_PORT_WORDS[port]}"
    if not told and world and world.starport_model_labelled:
        return port, f"{label}, model-labelled", "estimate"
    return port, label, "ruling" if port == "unknown" else "text"
