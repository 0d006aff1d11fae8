"""The one leg that the GM's own figures describe, in place of a planned course."""

from navicomp.atlas.galaxy.chart import World
from navicomp.atlas.galaxy.space import Space
from navicomp.atlas.galaxy.vocabulary import MAJOR_ROUTES
from navicomp.core.errors import BadInput, NoCourse, either
from navicomp.core.names import key_of, pick
from navicomp.engine.course import Stage
from navicomp.games.ffg.hops import QUARTERS, Hop
from navicomp.games.ffg.joins import Joins
from navicomp.games.ffg.requests import FfgTrip
from navicomp.games.ffg.routes import Network
from navicomp.games.ffg.rulebook import FfgRules


def is_manual(request: FfgTrip) -> bool:
    told = (request.on_lanes, request.route, request.quarters, request.hours)
    return request.squares is not None or any(told) or not request.destination


def manual_hop(space: Space, rules: FfgRules, request: FfgTrip, stage: Stage[World]) -> Hop:
    origin, destination, squares = stage.origin, stage.destination, request.squares
    if request.via and (squares is not None or request.hours or request.quarters):
        raise BadInput("--squares, --quarters and --hours describe one leg, so leave out --via")
    if request.quarters and (not request.route or squares is not None):
        raise BadInput("goes with --route, in place of --squares", field="quarters")
    if request.route:
        return _route_hop(space, rules, request, stage, _route_named(rules, request.route))
    if squares is not None:
        return Hop(origin, destination, squares, request.on_lanes, manual=True)
    if not (origin and destination):
        raise BadInput("name two worlds, or give the distance with --squares or --route")
    hops = Joins(space, rules, origin).ways_to(destination)
    if request.on_lanes:
        return next((hop for hop in hops if hop.on_lanes), hops[0]._replace(on_lanes=True))
    return hops[0]


def _route_named(rules: FfgRules, written: str) -> str:
    names = {key_of(name): name for name in rules.routes}
    return names.get(MAJOR_ROUTES.get(key_of(written), "")) or pick(
        "major route",
        written,
        {name: name for name in rules.routes},
        f"Choose {either(list(rules.routes))}.",
    )


def _route_hop(
    space: Space, rules: FfgRules, request: FfgTrip, stage: Stage[World], name: str
) -> Hop:
    origin, destination = stage.origin, stage.destination
    if request.squares is not None:
        return Hop(origin, destination, request.squares, route=name, manual=True)
    if request.quarters or not (origin and destination):
        quarters = request.quarters or QUARTERS
        return Hop(origin, destination, 0, route=name, quarters=quarters, manual=True)
    for run, a, b in Network.of(space, rules).between(origin.index, destination.index):
        if run.name == name:
            return run.hop(a, b)
    raise NoCourse(
        f"the {name} does not run from {origin.name} to {destination.name}"
        + " clear of what is avoided" * bool(stage.avoid)
        + "; leave out --route to have the way planned, or give --squares"
    )
