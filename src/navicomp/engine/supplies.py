"""How a ship's supplies fall: with time in flight, and with time spent where there is no port.

The ship's record says how much had been used at some moment. What is left at a later one follows
from the ship's moves since, so nothing has to be written as the clock runs.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from navicomp.engine.course import Leg
from navicomp.engine.crew import Position, SuppliesUsed
from navicomp.engine.flight import Move
from navicomp.engine.scene import AnyScene
from navicomp.engine.state import Itinerary


class Period(NamedTuple):
    """A time in which supplies are being used, each at 1 hour an hour unless `rates` says more.

    If it `fills`, the ship is resupplied at its end.
    """

    start: Fraction
    end: Fraction
    rates: Mapping[str, Fraction]
    fills: bool = False


class Stock:
    """The hours left of each supply that a ship has a figure for, as time goes by.

    What is left goes below 0 by as much as the ship has gone without.
    """

    def __init__(self, full: Mapping[str, Fraction], used: Mapping[str, Any]) -> None:
        self.full = full
        self.left = {name: hours - Fraction(used.get(name, 0)) for name, hours in full.items()}
        # Each time that a supply ran out, with its name.
        self.ran_dry: list[tuple[Fraction, str]] = []

    def use(self, period: Period) -> None:
        for name, left in self.left.items():
            rate = period.rates.get(name, Fraction(1))
            self.left[name] = left - rate * (period.end - period.start)
            if left > 0 >= self.left[name] and not (period.fills and self.left[name] == 0):
                self.ran_dry.append((period.start + left / rate, name))
            if period.fills:
                self.left[name] = max(self.left[name], self.full[name])

    def aboard(self) -> dict[str, Fraction]:
        """Return what is left of each supply, which is never less than nothing."""
        return {name: max(left, Fraction(0)) for name, left in self.left.items()}


def figures_of(scene: AnyScene, ship: Any) -> dict[str, Fraction]:
    """Return how long each supply lasts when full, for those that the ship has a figure for."""
    figures = {name: getattr(ship, name) for name in scene.game.supplies}
    return {name: hours for name, hours in figures.items() if hours is not None}


def is_in_port(scene: AnyScene, position: Position | None) -> bool:
    """Return whether a ship there uses nothing. One that is not on the chart is taken to be so."""
    place = scene.whole_chart.get(position["id"]) if position else None
    return place is None or scene.game.is_port(place)


def fills_at(scene: AnyScene, itinerary: Itinerary, leg: Leg) -> bool:
    """Return whether the ship resupplies at a leg's end, which for bare figures is no place."""
    if not (itinerary.resupply and leg.path):
        return False
    return bool(scene.game.is_port(scene.chart.need(leg.path[-1])))


def stock_at(scene: AnyScene, moves: Sequence[Move], time: Fraction, ship: Any = None) -> Stock:
    """Return the ship's supplies at a time, given its moves since they were last counted.

    `ship` gives the figures, if they are not those of the scene's ship.
    """
    counted = scene.ship.get("supplies")
    stock = Stock(figures_of(scene, ship or scene.ship_state()), counted["used"] if counted else {})
    since = Fraction(counted["at"]) if counted else moves[0].start if moves else scene.clock
    for period in _periods(scene, moves, since, time) if stock.full else ():
        stock.use(period)
    return stock


def count(scene: AnyScene, moves: Sequence[Move], time: Fraction) -> None:
    """Bring the ship's record up to a time. Call it before the ship is moved or its moves go."""
    counted = scene.ship.get("supplies")
    if not counted or Fraction(counted["at"]) <= time:
        write(scene, stock_at(scene, moves, time), time)


def write(scene: AnyScene, stock: Stock, time: Fraction) -> None:
    """Record that this is what the ship has at a time. With no figures, nothing is kept."""
    used = {name: str(stock.full[name] - left) for name, left in stock.aboard().items()}
    if used or "supplies" in scene.ship:
        scene.update_ship(supplies=SuppliesUsed(at=str(time), used=used) if used else None)


def _periods(
    scene: AnyScene, moves: Sequence[Move], since: Fraction, until: Fraction
) -> Iterator[Period]:
    """Yield the periods between two times in which the ship is flying, or is away from a port."""
    time, in_port = since, is_in_port(scene, scene.ship.get("position"))
    for move in moves:
        if move.start > until:
            break
        if time < move.start and not in_port:
            yield Period(time, move.start, {})
        start, end = max(time, move.start), min(move.end, until)
        if start <= end:
            yield Period(start, end, dict(move.supply_rates), move.resupplies and end == move.end)
        time = max(time, end)
        # A trip of bare figures has no places, and is taken to be between ports.
        in_port = is_in_port(scene, move.place) if move.place else move.until in (0, 1)
    if time < until and not in_port:
        yield Period(time, until, {})
