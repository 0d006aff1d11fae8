"""What a campaign's ships have left, when they will run dry, and what a voyage leaves them."""

from collections.abc import Mapping
from fractions import Fraction

from navicomp.core.clock import Dated, duration
from navicomp.engine import supplies
from navicomp.engine.crew import SHIP
from navicomp.engine.flight import AnyFlight
from navicomp.engine.game import Upcoming
from navicomp.engine.in_flight import moves_with, own_time, ship_moves, voyages_of
from navicomp.engine.meetings import plotted_stretches
from navicomp.engine.results import Supplies, SupplyLeft
from navicomp.engine.scene import AnyScene
from navicomp.engine.supplies import Period, Stock


def stock_now(scene: AnyScene) -> Stock:
    """Return the ship's supplies at its own present time."""
    return supplies.stock_at(scene, ship_moves(scene), own_time(scene))


def count_now(scene: AnyScene) -> None:
    """Bring the ship's record of its supplies up to its own present time."""
    supplies.count(scene, ship_moves(scene), own_time(scene))


def fill(scene: AnyScene, aboard: Mapping[str, Fraction | None]) -> None:
    """Set what the ship now has of some supplies. None fills one up."""
    stock = stock_now(scene)
    for name in aboard.keys() & stock.full.keys():
        hours = aboard[name]
        stock.left[name] = stock.full[name] if hours is None else hours
    supplies.write(scene, stock, own_time(scene))


def summary_of(stock: Stock) -> Supplies | None:
    """Return what is left as a result gives it, or None for a ship with no figures."""
    each = [SupplyLeft(name, left, stock.full[name]) for name, left in stock.aboard().items()]
    return Supplies(left_hours=min(one.left_hours for one in each), each=each) if each else None


def running_dry(scene: AnyScene, except_ship: str | None = None) -> list[Upcoming]:
    """Return the times ahead of the clock at which ships will run out, as things stand."""
    found = []
    for key in scene.records.all(SHIP):
        if key != except_ship and "supplies" in (aboard := scene.aboard(key)).ship:
            found += [
                _dry(aboard, time, name)
                for time, name in _stock_in_the_end(aboard).ran_dry
                if time > scene.clock
            ]
    return found


def after_voyage(scene: AnyScene, flight: AnyFlight) -> tuple[Supplies | None, list[Dated]]:
    """Return what a voyage has left as far as it is played, and news of any that ran out.

    `scene` holds the real records, which have yet to take the steps just played.
    """
    voyage, stock = flight.voyage, _stock_after(scene, flight)
    news = []
    for time, name in sorted(stock.ran_dry):
        if time <= own_time(scene):
            continue
        if not scene.campaign:
            said = f"The ship ran out of {name} after {duration(time - voyage.began)}."
        elif voyage.leads:
            said = _dry(scene, time, name).news
        else:
            said = f"{scene.ship['name']} will run out of {name} on {scene.date(time)}."
        news.append((time, said))
    return summary_of(stock), news


def shortages_ahead(scene: AnyScene, flight: AnyFlight) -> list[str]:
    """Warn of each supply that the rest of a paused voyage would use up, at its plotted times."""
    stock, voyage, log = _stock_after(scene, flight), flight.voyage, flight.log
    if not stock.full or log.ending in ("short", "off_course"):
        return []
    rates, earlier = scene.game.supply_rates(scene.rules, voyage.orders), len(stock.ran_dry)
    stretches = list(plotted_stretches([flight.leg, *flight.ahead], voyage.now, log.share))
    for leg, _, _, departs, arrives in stretches:
        fills = supplies.fills_at(flight.scene, voyage.itinerary, leg)
        stock.use(Period(departs, arrives, rates, fills))
    short = [name for time, name in stock.ran_dry[earlier:] if time < stretches[-1].arrives]
    return [f"On this course, the ship will run out of {name}." for name in dict.fromkeys(short)]


def remember_running_dry(scene: AnyScene, flight: AnyFlight) -> None:
    """Keep with a voyage what has run out on it, which the ship's record forgets at a resupply."""
    voyage = flight.voyage
    # What was rolled ahead of the ship's own time may since have been called off.
    earlier = {each for each in voyage.ran_dry if each[0] <= own_time(scene)}
    latest = {each for each in _stock_after(scene, flight).ran_dry if each[0] > voyage.began}
    voyage.ran_dry = sorted(earlier | latest)


def _stock_after(scene: AnyScene, flight: AnyFlight) -> Stock:
    ship = (flight.final_state or flight.state).ship
    return supplies.stock_at(scene, moves_with(scene, flight), flight.voyage.now, ship)


def _stock_in_the_end(scene: AnyScene) -> Stock:
    """Return the supplies once the ship has flown all that is rolled, and stayed where it ends."""
    moves, voyages = ship_moves(scene), list(voyages_of(scene).values())
    end = Fraction(voyages[-1]["until"]) if voyages else scene.clock
    stock = supplies.stock_at(scene, moves, end)
    # Time does not pass for a paused ship unless a wait would hold it.
    if (
        voyages
        and voyages[-1]["ending"] == "paused"
        and (not voyages[-1]["holds"] or end < scene.clock)
    ):
        return stock
    return supplies.stock_at(scene, moves, end + max(stock.aboard().values(), default=0))


def _dry(scene: AnyScene, time: Fraction, name: str) -> Upcoming:
    ship = scene.ship["name"]
    news = f"{ship} ran out of {name} on {scene.date(time)}."
    return Upcoming(time, "supplies", f"{ship} runs out of {name}", news)
