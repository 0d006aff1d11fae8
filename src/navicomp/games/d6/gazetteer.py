"""Durations that are already known: the table's own, and the Astrogation Gazetteer's."""

from fractions import Fraction
from itertools import product

from navicomp.atlas.galaxy.chart import World
from navicomp.atlas.galaxy.grid import Square
from navicomp.atlas.galaxy.space import Space
from navicomp.core.names import key_of
from navicomp.core.numbers import number
from navicomp.core.results import Basis, Line
from navicomp.engine.rulebook import ends_of
from navicomp.games.d6.estimates import Standard, estimate
from navicomp.games.d6.records import D6Scene, saved_route


class Gazetteer:
    """The book's figures, and the house's, between the worlds of one galaxy."""

    def __init__(self, scene: D6Scene) -> None:
        galaxy, rules = scene.chart, scene.rules
        self.hours: dict[tuple[int, int], tuple[Fraction, Basis]] = {}
        # The house's rows that name a world which is not on the chart.
        self.unplaced: list[str] = []
        for row, hours in rules.durations.items() if rules.gazetteer else ():
            a, b = (galaxy.get(key_of(name)) or galaxy.lookup(name) for name in ends_of(row))
            basis = rules.basis(f"durations.{row}")
            if a and b:
                self.hours[a.index, b.index] = self.hours[b.index, a.index] = hours, basis
            elif basis == "house rule":
                self.unplaced.append(row)
        self.worlds_in: dict[Square, list[World]] = {}
        for world in map(galaxy.world, sorted({a for a, _ in self.hours})):
            self.worlds_in.setdefault(world.square, []).append(world)

    @classmethod
    def of(cls, scene: D6Scene) -> "Gazetteer":
        return scene.chart.cached(("gazetteer", scene.rules), lambda: cls(scene))

    def lenders(self, world: World) -> list[World]:
        """Return the Gazetteer's worlds whose figures this one may use. Deep space borrows none."""
        return self.worlds_in.get(world.square, []) if world.index >= 0 else []


def known_standard(scene: D6Scene, a: World, b: World) -> Standard | None:
    """Return the campaign's figure, or else the Gazetteer's. Both include traffic and regions."""
    if (route := saved_route(scene, a, b)) and "hours" in route:
        hours, estimated = Fraction(route["hours"]), route.get("estimated", False)
        label = "The table's gazetteer" + (", as first flown" if estimated else "")
        line = Line("Time", label, f"{number(hours)} h", "estimate" if estimated else "GM")
        return Standard(hours, "by the table's gazetteer", [line], estimated=estimated)
    gazetteer = Gazetteer.of(scene)
    if (a.index, b.index) in gazetteer.hours:
        return _by_gazetteer(scene, a, b, a, b)
    # Two worlds of one square are nearer each other than any borrowed figure says.
    if a.square == b.square:
        return None
    borrowed = [
        _by_gazetteer(scene, a, b, start, end)
        for start, end in product(gazetteer.lenders(a), gazetteer.lenders(b))
        if (start.index, end.index) in gazetteer.hours
    ]
    return min(borrowed, key=lambda standard: standard.hours, default=None)


def _by_gazetteer(scene: D6Scene, a: World, b: World, start: World, end: World) -> Standard:
    """Return the figure from `start` to `end`, with the short ways from those to `a` and `b`."""
    hours, basis = Gazetteer.of(scene).hours[start.index, end.index]
    working = [Line("Time", f"Gazetteer, {start.name} to {end.name}", f"{number(hours)} h", basis)]
    for world, lender in ((a, start), (b, end)):
        if world.id != lender.id:
            short = estimate(scene.rules, Space.of(scene.chart, frozenset()), world, lender).hours
            label = f"{world.name} to {lender.name}, in the same square"
            working.append(Line("Time", label, f"+{number(short)} h", "estimate"))
            hours += short
    borrowed = len(working) > 1
    return Standard(
        hours,
        "by the Gazetteer",
        working,
        estimated=borrowed,
        worth_saving=hours if borrowed else None,
    )
