"""The one leg that the GM's own figures describe, in place of a planned course."""

from navicomp.atlas.galaxy.space import Space
from navicomp.atlas.galaxy.vocabulary import MAJOR_ROUTES
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.errors import BadInput, NoCourse, either
from navicomp.core.messages import OptionRef, options_listed
from navicomp.core.names import key_of, pick
from navicomp.engine.course import Stage
from navicomp.games.ffg.hops import QUARTERS, Hop
from navicomp.games.ffg.joins import Joins, banded_hops
from navicomp.games.ffg.model import FfgOrders, FfgState
from navicomp.games.ffg.routes import Network
from navicomp.games.ffg.rulebook import FfgRules


def is_manual(state: FfgState) -> bool:
    """Return whether the GM's figures describe the leg, so that no course is searched for."""
    orders = state.orders
    told = (orders.on_lanes, orders.route, orders.quarters, orders.hours)
    return orders.squares is not None or any(told) or not state.itinerary.destination


def manual_hop(space: Space, rules: FfgRules, state: FfgState, stage: Stage[World]) -> Hop:
    orders = state.orders
    origin, destination, squares = stage.origin, stage.destination, orders.squares
    if state.itinerary.via and (squares is not None or orders.hours or orders.quarters):
        figures = options_listed("squares", "quarters", "hours")
        raise BadInput(figures, " describe one leg, so leave out ", OptionRef("via"))
    if orders.quarters and (not orders.route or squares is not None):
        raise BadInput(
            "goes with ",
            OptionRef("route"),
            ", in place of ",
            OptionRef("squares"),
            field="quarters",
        )
    if orders.route:
        return _route_hop(space, rules, orders, stage, _route_named(rules, orders.route))
    if squares is not None:
        return Hop(origin, destination, squares, orders.on_lanes, manual=True)
    if not (origin and destination):
        distance = options_listed("squares", "route", joint="or")
        raise BadInput("name two worlds, or give the distance with ", distance)
    hops = Joins(space, rules, origin).ways_to(destination)
    if orders.on_lanes:
        return next((hop for hop in hops if hop.on_lanes), hops[0]._replace(on_lanes=True))
    return hops[0]


def kept_leg(hop: Hop) -> str:
    """Return a leg as the orders keep it: `Naboo / Enarc / lanes`."""
    assert hop.origin and hop.destination
    way = hop.route or ("lanes" if hop.on_lanes else "open space")
    return f"{hop.origin.name} / {hop.destination.name} / {way}"


def kept_hops(space: Space, rules: FfgRules, orders: FfgOrders, stage: Stage[World]) -> list[Hop]:
    """Return the legs that the orders keep for a stage; empty if they no longer get there."""
    hops: list[Hop] = []
    here, galaxy = stage.origin, space.galaxy
    for written in orders.legs_left:
        if not (here and written.startswith(f"{here.name} / ")):
            continue
        name = written.removeprefix(f"{here.name} / ").rpartition(" / ")[0]
        there = galaxy.lookup(name) or galaxy.unnamed(name)
        if not there or there.index in space.closed_worlds:
            return []
        ways = hops_between(space, rules, here, there)
        if not (hop := next((way for way in ways if kept_leg(way) == written), None)):
            return []
        hops.append(hop)
        if (here := there) == stage.destination:
            return hops
    return []


def hops_between(space: Space, rules: FfgRules, here: World, there: World) -> list[Hop]:
    """Return each single leg between two worlds: by a major route, along lanes or in open space."""
    along = Network.of(space, rules).between(here.index, there.index)
    return [*(run.hop(a, b) for run, a, b in along), *banded_hops(space, here, there)]


def _route_named(rules: FfgRules, written: str) -> str:
    names = {key_of(name): name for name in rules.routes}
    return names.get(MAJOR_ROUTES.get(key_of(written), "")) or pick(
        "major route",
        written,
        {name: name for name in rules.routes},
        f"Choose {either(list(rules.routes))}.",
    )


def _route_hop(
    space: Space, rules: FfgRules, orders: FfgOrders, stage: Stage[World], name: str
) -> Hop:
    origin, destination = stage.origin, stage.destination
    if orders.squares is not None:
        return Hop(origin, destination, orders.squares, route=name, manual=True)
    if orders.quarters or not (origin and destination):
        quarters = orders.quarters or QUARTERS
        return Hop(origin, destination, 0, route=name, quarters=quarters, manual=True)
    for run, a, b in Network.of(space, rules).between(origin.index, destination.index):
        if run.name == name:
            return run.hop(a, b)
    raise NoCourse(
        f"the {name} does not run from {origin.name} to {destination.name}",
        " clear of what is avoided" if stage.avoid else "",
        hint=[
            "; leave out ",
            OptionRef("route"),
            " to have the way planned, or give ",
            OptionRef("squares"),
        ],
    )
