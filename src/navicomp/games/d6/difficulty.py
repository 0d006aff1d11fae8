"""A jump's difficulty before hours are traded, and its time to calculate."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from navicomp.atlas.chart import Hazard
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.clock import DAY, duration
from navicomp.core.errors import BadInput
from navicomp.core.messages import Message, OptionRef
from navicomp.core.numbers import signed
from navicomp.core.results import Basis, Line
from navicomp.engine.crew import is_hidden
from navicomp.games.d6 import records
from navicomp.games.d6.estimates import Standard
from navicomp.games.d6.gazetteer import Gazetteer
from navicomp.games.d6.model import D6State
from navicomp.games.d6.records import D6Scene
from navicomp.games.d6.rulebook import D6Rules, band_name
from navicomp.games.starwars.hyperdrive import LegEnd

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
_POSITION_FOUND = "From the position just found"


class Hop(NamedTuple):
    """One roll's share of a jump: `part` of `parts`. `trade` is hours added, or saved if negative.

    `opens` and `last` say whether it starts from where the ship now is, and ends the trip.
    """

    origin: LegEnd
    destination: LegEnd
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


def is_hasty(state: D6State, hop: Hop) -> bool:
    """Return whether a roll is hasty: the trip's first, or one that is ordered so by itself."""
    return state.orders.hasty and (hop.sets_out or "hasty" in state.for_one_roll)


class Difficulty:
    """Steps 1 to 3: the base, the modifiers, and doubling for haste."""

    def __init__(
        self, scene: D6Scene, state: D6State, hop: Hop, obstacles: Sequence[Hazard]
    ) -> None:
        self._scene, self._state, self._hop = scene, state, hop
        self.lines: list[Line] = []
        self.notes: list[str] = []
        self.number = 0
        rules = scene.rules
        self._base()
        if state.ship.no_navcomp:
            self._modifier("No nav computer or astromech", "no-navcomp")
        if state.ship.damage != "none":
            self._modifier(f"{state.ship.damage.title()} damage", f"{state.ship.damage}-damage")
        if state.orders.obstacles:
            self._add("Obstacles", state.orders.obstacles, "GM")
        for hazard in obstacles:
            self._add(hazard["name"], hazard["obstacle"], "GM")
        self._data_age()
        if is_hasty(state, hop):
            self.number *= rules.figures.hasty_factor
            basis = rules.basis("figures.hasty_factor")
            self.lines.append(
                Line("Difficulty", "Hasty entry", f"×{rules.figures.hasty_factor}", basis)
            )

    def _base(self) -> None:
        state, rules, hop = self._state, self._scene.rules, self._hop
        route = records.saved_route(self._scene, hop.origin, hop.destination)
        micro_is_base = state.orders.by_micro_jumps and rules.micro_jump == "base"
        if state.orders.difficulty is not None:
            self._named("Set by the GM", state.orders.difficulty, "GM")
        elif hop.run:
            basis = rules.basis(f"runs.{hop.run}", "ruling")
            self._named(f"The {hop.run}", rules.runs[hop.run].difficulty, basis)
        elif micro_is_base:
            self._modifier("Micro jump", "micro-jump", "ruling")
        elif route and "difficulty" in route:
            self._add("The table's gazetteer", route["difficulty"], "GM")
        elif own := self._routes_own_base():
            self._named("This route's own difficulty", *own)
        else:
            self._starting_port()
            port, label, basis = _port(
                "To", hop.destination, state.orders.to_port if hop.last else None
            )
            basis = rules.basis(f"ports.{port}.destination", basis)
            self._add(label, rules.ports[port].destination, basis)
        if state.orders.by_micro_jumps and not micro_is_base:
            self._modifier("Micro jump", "micro-jump", "house rule")

    def _routes_own_base(self) -> tuple[int | str, Basis] | None:
        """Return the rulebook's base for this route, unless the GM has named a port for it."""
        orders, hop = self._state.orders, self._hop
        a, b = hop.origin, hop.destination
        if not (a and b) or (orders.from_port and hop.opens) or (orders.to_port and hop.last):
            return None
        return Gazetteer.of(self._scene).difficulties.get((a.index, b.index))

    def _starting_port(self) -> None:
        state, rules, hop = self._state, self._scene.rules, self._hop
        told = state.orders.from_port if hop.opens else None
        port, label, basis = _port("From", hop.origin, told)
        is_astray = not told and hop.opens and (state.ship.lost or state.ship.position_found)
        if is_astray and rules.lost_start == "no-starport":
            port, label, basis = "none", "From an unplanned stop, no starport", "house rule"
        elif is_astray or (not told and self._is_planned_stop()):
            is_harder = rules.number_for(rules.ports[port].start) > rules.number_for("moderate")
            if is_harder and (port == "none" or rules.planned_stop == "moderate-at-most"):
                as_what = "an unplanned stop, as a planned one" if is_astray else "a planned stop"
                self._named(f"From {as_what}", "moderate", "ruling")
                return
            if is_harder:
                basis = "house rule"
        # The chart gives only a name, and the number for that is a ruling.
        basis = rules.basis(f"ports.{port}.start", "ruling" if basis == "text" else basis)
        self._named(label, rules.ports[port].start, basis)

    def _is_planned_stop(self) -> bool:
        state, hop = self._state, self._hop
        at_a_world = hop.origin is not None and hop.origin.index >= 0
        any_stop_counts = at_a_world or self._scene.rules.lost_start == "planned-stop"
        is_on_the_way = not hop.opens or (state.itinerary.under_way and any_stop_counts)
        return state.orders.planned_stop or is_on_the_way

    def _data_age(self) -> None:
        scene, orders, hop = self._scene, self._state.orders, self._hop
        rules, a, b = scene.rules, hop.origin, hop.destination
        route = records.saved_route(scene, a, b)
        is_bought = bool(route and route.get("bought"))
        stored = None if is_bought else records.data_age_days(scene, route)
        days = orders.data_age_days
        if days is None and orders.stored_data:
            days = stored
        if days is not None:
            self._add(f"Stored data, {_age(days)}", *rules.data_modifier(days))
        elif self._needs_own_data() and not is_bought:
            if stored is None:
                self._modifier("No data for this route", "no-data", "house rule")
            else:
                cost = rules.data_modifier(stored)[0]
                self._add(f"Stored data, {_age(stored)}", cost, "house rule")
        else:
            self._say_what_is_stored(stored, is_bought=is_bought)
            # Where data is required, a purchase must never be worse than going without.
            if (
                rules.downloads_age
                and a
                and b
                and not (orders.by_micro_jumps or rules.data_required)
            ):
                self._download(a, b)

    def _needs_own_data(self) -> bool:
        """Return whether the house requires data for this jump, and any could have been had."""
        scene, orders, hop = self._scene, self._state.orders, self._hop
        if not scene.rules.data_required or is_hidden(scene.ship) or orders.by_micro_jumps:
            return False
        is_rest_of_jump = hop.opens and orders.hours_left is not None
        return not is_rest_of_jump and all(
            w and w.index >= 0 for w in (hop.origin, hop.destination)
        )

    def _say_what_is_stored(self, days: Fraction | None, *, is_bought: bool) -> None:
        is_asked, hop = self._state.orders.stored_data, self._hop
        if is_asked and is_bought:
            self.notes.append("The data that was got for this route is current, and adds nothing.")
        elif is_asked and hop.opens and hop.last:
            mend = ("; give its age with ", OptionRef("data_age_days"))
            raise BadInput("there is none for this route", field="stored_data", hint=mend)
        elif is_asked:
            self.notes.append("There is no stored data for this leg, so it adds nothing.")
        elif days is not None and hop.part == 1 and not self._state.orders.scout:
            cost = self._scene.rules.data_modifier(days)[0]
            hint = (" ", OptionRef("stored_data"), f" flies on it at +{cost}.")
            self.notes.append(
                Message(f"There is stored data for this route, {_age(days)}.", hint=hint)
            )

    def _download(self, a: World, b: World) -> None:
        rules = self._scene.rules
        if reason := no_data_for(b):
            self._modifier(f"No download: {reason}", "older-data", "house rule")
        else:
            days = download_age_days(rules, a, b)
            self._add(f"Downloaded data, {_age(days)}", rules.data_modifier(days)[0], "house rule")

    def _named(self, label: str, difficulty: int | str, basis: Basis) -> None:
        rules = self._scene.rules
        if isinstance(difficulty, str):
            label += f" ({band_name(difficulty)})"
        self._add(label, rules.number_for(difficulty), rules.basis_for(difficulty, basis))

    def _modifier(self, label: str, name: str, basis: Basis = "text") -> None:
        rules = self._scene.rules
        self._add(label, rules.modifiers[name], rules.basis(f"modifiers.{name}", basis))

    def _add(self, label: str, amount: int, basis: Basis) -> None:
        self.number += amount
        shown = signed(amount) if self.lines else str(amount)
        self.lines.append(Line("Difficulty", label, shown, basis))


class Calculation(NamedTuple):
    """The time that each attempt takes."""

    hours: Fraction
    lines: list[Line]
    notes: list[str]


def calculation(scene: D6Scene, state: D6State, hop: Hop) -> Calculation:
    rules = scene.rules
    kind, label, basis = _calculation_kind(scene, state, hop)
    hours, notes = rules.calculation[kind], []
    line = Line("Calculation", label, duration(hours), rules.basis(f"calculation.{kind}", basis))
    if is_hasty(state, hop) and kind == "lost":
        notes.append("Haste does not shorten finding the ship's position.")
    elif is_hasty(state, hop):
        if kind not in ("precalculated", "well-travelled"):
            notes.append(
                f"Hasty entry is meant for one-minute plots; this one takes {line.amount}."
            )
        if not hop.last or hop.parts > 1:
            notes.append("Only this first roll is hasty.")
        hours = rules.round_hours
        line = Line("Calculation", "Hasty entry", "1 round", rules.basis("figures.round_seconds"))
    lines = [line]
    if kind == "lost" and rules.finding_position == "each-try":
        lines.append(Line("Calculation", "And again for each try", "", "house rule"))
    if state.ship.uncalibrated:
        lines.append(Line("Calculation", "Recalibrating meanwhile", "+0", "ruling"))
    return Calculation(hours, lines, notes)


def _calculation_kind(scene: D6Scene, state: D6State, hop: Hop) -> tuple[str, str, Basis]:
    a, b = hop.origin, hop.destination
    basis: Basis = "text"
    if hop.part > 1:
        return "precalculated", "Worked out with the first roll", "ruling"
    if state.orders.calculation:
        kind, basis = state.orders.calculation, "GM"
    elif state.ship.lost and hop.opens:
        kind = "lost"
    elif state.orders.by_micro_jumps:
        return "well-travelled", "A micro jump", "ruling"
    elif a and b and records.is_precalculated(scene, a, b):
        kind = "precalculated"
    elif state.ship.position_found and hop.opens:
        return "known", _POSITION_FOUND, "ruling"
    elif hop.standard.well_travelled:
        kind, basis = "well-travelled", "ruling"
    elif scene.campaign and b and not records.has_visited(scene, b):
        kind, basis = "new", "ruling"
    else:
        kind = "known"
    return kind, _CALCULATION_WORDS[kind], basis


def no_data_for(world: World) -> str | None:
    """Return why nobody sells data for a world, if nobody does."""
    if world.region in _NO_DATA_REGIONS:
        return f"{world.name} is in {'' if world.region == 'Wild Space' else 'the '}{world.region}"
    if world.secret:
        return f"{world.name} is classified"
    if world.starport in _UNCERTIFIED_PORTS:
        labelled = " (model-labelled)" if world.starport_model_labelled else ""
        return f"{world.name} has no certified spaceport{labelled}"
    return None


def download_age_days(rules: D6Rules, a: World | None, b: World) -> Fraction:
    if a and a.sector and a.sector == b.sector:
        return Fraction(rules.download_ages["same-sector"])
    outer = any(rules.chart_region(world.region) == "Outer Rim" for world in (a, b) if world)
    return Fraction(rules.download_ages["outer-rim" if outer else "other-regions"])


def _age(days: Fraction) -> str:
    return f"{duration(days * DAY)} old" if days else "brand new"


def _port(end: str, world: World | None, told: str | None) -> tuple[str, str, Basis]:
    port = told or (world.starport if world else "") or "unknown"
    label = f"{end} {world.name}, {_PORT_WORDS[port]}" if world else f"{end}: {_PORT_WORDS[port]}"
    if not told and world and world.starport_model_labelled:
        return port, f"{label}, model-labelled", "estimate"
    return port, label, "ruling" if port == "unknown" else "text"
