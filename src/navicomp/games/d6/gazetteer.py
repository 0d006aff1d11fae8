"""Durations that are already known: the table's own, and the Astrogation Gazetteer's."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product
from math import inf

from navicomp.atlas.galaxy.grid import Square
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.cache import Recent
from navicomp.core.names import key_of
from navicomp.core.numbers import number
from navicomp.core.results import Basis, Line
from navicomp.engine.rulebook import ends_of
from navicomp.games.d6.estimates import Standard, basis_of
from navicomp.games.d6.records import ROUTE, D6Scene, saved_route
from navicomp.games.d6.rulebook import BY_PORTS


class Gazetteer:
    """The book's figures, and the house's, between the worlds of one galaxy."""

    def __init__(self, scene: D6Scene) -> None:
        galaxy, rules = scene.chart, scene.rules
        self._galaxy = galaxy
        # The house's rows that name a world which is not on the chart.
        self.unplaced: list[str] = []
        self.hours: dict[tuple[int, int], tuple[Fraction, Basis]] = {}
        for row, hours in rules.durations.items() if rules.gazetteer else ():
            basis = rules.basis(f"durations.{row}")
            self.hours |= dict.fromkeys(self._both_ways(row, basis), (hours, basis))
        self.plain_hours = {pair: float(hours) for pair, (hours, _) in self.hours.items()}
        self.difficulties: dict[tuple[int, int], tuple[int | str, Basis]] = {}
        for row, base in rules.base_difficulties.items():
            basis = rules.basis(f"base_difficulties.{row}")
            if base != BY_PORTS:
                self.difficulties |= dict.fromkeys(self._both_ways(row, basis), (base, basis))
        self.worlds_in: dict[Square, list[World]] = {}
        for world in map(galaxy.world, sorted({a for a, _ in self.hours})):
            self.worlds_in.setdefault(world.square, []).append(world)

    @classmethod
    def of(cls, scene: D6Scene) -> "Gazetteer":
        return scene.chart.cached(("gazetteer", scene.rules), lambda: cls(scene))

    def lenders(self, world: World) -> list[World]:
        """Return the Gazetteer's worlds whose figures this one may use. Deep space borrows none."""
        return self.worlds_in.get(world.square, []) if world.index >= 0 else []

    def _both_ways(self, row: str, basis: Basis) -> list[tuple[int, int]]:
        galaxy = self._galaxy
        a, b = (galaxy.get(key_of(name)) or galaxy.lookup(name) for name in ends_of(row))
        if a and b:
            return [(a.index, b.index), (b.index, a.index)]
        if basis == "house rule":
            self.unplaced.append(row)
        return []


def saved_hours(scene: D6Scene) -> Mapping[tuple[int, int], float]:
    """Return the table's own hours between worlds, by index. They are endless if it is blocked."""
    index = scene.chart.index

    def read() -> Mapping[tuple[int, int], float]:
        found = {}
        for key, route in scene.records.all(ROUTE).items():
            ends = [index[end] for end in key.split("|") if end in index]
            if len(ends) == 2 and (route.get("blocked") or "hours" in route):
                hours = inf if route.get("blocked") else float(Fraction(route["hours"]))
                found[ends[0], ends[1]] = found[ends[1], ends[0]] = hours
        return found

    kept = scene.chart.cached("saved hours", lambda: Recent[Mapping[tuple[int, int], float]](2))
    return kept.get(scene.records.stamp(ROUTE), read)


def known_standard(scene: D6Scene, a: World, b: World) -> Standard | None:
    """Return the campaign's figure, or else the Gazetteer's. Both include traffic and regions."""
    if (route := saved_route(scene, a, b)) and "hours" in route:
        hours, estimated = Fraction(route["hours"]), route.get("estimated", False)
        label = "The table's gazetteer" + (", a saved estimate" if estimated else "")
        line = Line("Time", label, f"{number(hours)} h", "estimate" if estimated else "GM")
        return Standard(hours, "by the table's gazetteer", [line], estimated=estimated)
    return _by_gazetteer(scene, a, b) if (a.index, b.index) in Gazetteer.of(scene).hours else None


def borrowed_standard(
    scene: D6Scene, a: World, b: World, estimate: Callable[[World, World], Standard]
) -> Standard | None:
    """Return the figure of Gazetteer worlds in the same squares, with the short ways to them."""
    # Two worlds of one square are nearer each other than any borrowed figure says.
    if a.square == b.square:
        return None
    gazetteer, found = Gazetteer.of(scene), []
    for start, end in product(gazetteer.lenders(a), gazetteer.lenders(b)):
        if (start.index, end.index) not in gazetteer.hours:
            continue
        lent = _by_gazetteer(scene, start, end)
        hours, working = lent.hours, list(lent.working)
        for world, lender in ((a, start), (b, end)):
            if world.id != lender.id:
                short = estimate(world, lender)
                label = f"{world.name} to {lender.name}, in the same square"
                working.append(Line("Time", label, f"+{number(short.hours)} h", basis_of(short)))
                hours += short.hours
        found.append(Standard(hours, lent.way, working, estimated=True, worth_saving=hours))
    return min(found, key=lambda standard: standard.hours, default=None)


def _by_gazetteer(scene: D6Scene, a: World, b: World) -> Standard:
    hours, basis = Gazetteer.of(scene).hours[a.index, b.index]
    line = Line("Time", f"Gazetteer, {a.name} to {b.name}", f"{number(hours)} h", basis)
    return Standard(hours, "by the Gazetteer", [line])
