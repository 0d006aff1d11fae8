"""The hours from one world to all the others, for `atlas near`."""

from dataclasses import replace
from math import inf

from navicomp.atlas.galaxy.worlds import World
from navicomp.core.errors import NoCourse
from navicomp.engine.course import Stage
from navicomp.games.d6.durations import Durations
from navicomp.games.d6.gazetteer import Gazetteer
from navicomp.games.d6.model import D6State
from navicomp.games.d6.planner import Search
from navicomp.games.d6.records import ROUTE, D6Scene
from navicomp.games.d6.travel_graph import TravelGraph


def reach(scene: D6Scene, state: D6State, stage: Stage[World]) -> dict[str, float]:
    """Return the standard course's hours to every world that is not itself avoided."""
    assert stage.origin
    galaxy, rules, origin = scene.chart, scene.rules, stage.origin
    durations = Durations(scene, state, stage.avoid)
    space = durations.space
    hours_to = TravelGraph.of(space, rules, origin).hours_between(origin)
    row, drive = rules.chart_region(origin.region), float(state.ship.drive_in_use("text")[0])
    crossings = {
        region: float(rules.crossing_hours(row, rules.chart_region(region), off_routes=True))
        for region in set(galaxy.columns["region"])
    }
    # Rounding drops the search's tie-breaks.
    found = {
        world: round(hours_to(world) + crossings[region], 4) * drive
        for world, region in enumerate(galaxy.columns["region"])
        if world != origin.index and space.is_open(world)
    }
    # How many rolls a jump is cut into makes no difference to its hours.
    state = replace(state, orders=replace(state.orders, checks=None))
    runs = [run.worlds for run in durations.runs.values() if origin.index in run.worlds]
    for world in _special(scene, origin).union(*runs) & found.keys():
        try:
            legs = Search(scene, state, stage, origin, galaxy.world(world)).standard()
            found[world] = float(sum(leg.hours for leg in legs))
        except NoCourse:
            del found[world]
    ids = galaxy.columns["id"]
    return {ids[world]: hours for world, hours in found.items() if hours < inf}


def _special(scene: D6Scene, origin: World) -> set[int]:
    """Return the worlds whose hours may not be those of the plain sweep."""
    galaxy, gazetteer = scene.chart, Gazetteer.of(scene)
    squares = [origin.square, *(gazetteer.worlds_in if gazetteer.lenders(origin) else ())]
    worlds = {world for square in squares for world in galaxy.worlds_in.get(square, ())}
    for key in scene.records.all(ROUTE):
        if origin.id in (ends := key.split("|")):
            worlds.update(galaxy.index[end] for end in ends if end in galaxy.index)
    if scene.rules.regional_figure != "first" and origin.index in galaxy.major_stops:
        worlds |= galaxy.major_stops
    return worlds
