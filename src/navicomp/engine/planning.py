"""From a trip's state to the chosen course and its alternatives, for any game."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from navicomp.atlas.chart import Avoid, Place
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.numbers import count
from navicomp.engine.course import AnyCourse, Leg, Stage
from navicomp.engine.effects import SetOut
from navicomp.engine.flight import Effect
from navicomp.engine.game import GameScene
from navicomp.engine.hazards import hazard_notes, hazards_on
from navicomp.engine.knowledge import scene_for_trip
from navicomp.engine.requests import MOST_ALTERNATIVES
from navicomp.engine.scene import AnyScene
from navicomp.engine.state import AnyState, Itinerary
from navicomp.engine.timing import fixed_hours
from navicomp.engine.voyage import L


def plot(scene: GameScene, state: AnyState, *, alternatives: bool = True) -> Any:
    """Return the chosen course, which holds the others as its alternatives.

    It is planned on what the crew know, so its legs belong to `scene_for_trip(scene, state)`.
    Without `alternatives` it may be quicker, and they are not to be relied on.
    """
    scene, itinerary = scene_for_trip(scene, state), state.itinerary
    stages = stages_of(scene, itinerary)
    if not (alternatives or itinerary.course) and itinerary.prefer == "standard":
        stages = [stage._replace(only_standard=True) for stage in stages]
    offers = [_offers(scene, state, stage) for stage in stages]
    courses = offers[0] if len(offers) == 1 else _joined(scene, state, offers)
    standard = courses[0]
    ranking = scene.game.rankings.get(itinerary.prefer)
    preferred = min(courses, key=ranking) if ranking else standard
    for course in [standard] if preferred is standard else [standard, preferred]:
        courses[1:1] = scene.game.variants(scene, state, course)
    best = {"standard": standard}
    best |= {name: min(courses, key=key) for name, key in scene.game.rankings.items()}
    for name, course in best.items():
        if course is not standard or name == "standard":
            course.labels.append(name)
    ranked = [best[itinerary.prefer], *best.values(), *courses]
    listed = list({id(course): course for course in ranked}.values())[: MOST_ALTERNATIVES + 1]
    for number, course in enumerate(listed, 1):
        course.number = number
    if (itinerary.course or 1) > len(listed):
        raise BadInput(f"this trip has only {count(len(listed), 'course')}", field="course")
    chosen = listed.pop((itinerary.course or 1) - 1)
    chosen.alternatives = listed
    name_sites(itinerary, [leg for course in (chosen, *listed) for leg in course.legs])
    chosen.ship = scene.ship["name"] if scene.campaign and scene.ship_key else None
    chosen.notes += scene.game.explain(scene, state, chosen)
    scene.game.add_warning(scene, state, chosen)
    if itinerary.via and scene.game.via_note:
        chosen.notes.append(scene.game.via_note)
    if scene.hazards or scene.unknown_hazards:
        stops = [stop for stage in stages for stop in (stage.origin, stage.destination) if stop]
        unhindered = _unhindered(scene, state, stages, standard)
        chosen.hazards = hazards_on(scene, state, chosen, _needed(stops), unhindered)
        chosen.notes += hazard_notes(scene, chosen.hazards)
    return chosen


def _unhindered(
    scene: GameScene, state: AnyState, stages: Sequence[Stage[Any]], standard: AnyCourse
) -> Sequence[Leg]:
    """Return the legs that the standard course would have if no hazard had to be avoided."""
    asked = frozenset((on, target) for on, target, _ in state.itinerary.avoid)
    if all(stage.avoid <= asked for stage in stages):
        return standard.legs
    free = [stage._replace(avoid=stage.avoid & asked) for stage in stages]
    return [leg for stage in free for leg in scene.game.plan(scene, state, stage)[0]]


def follow(
    scene: GameScene, state: AnyState, legs: Sequence[L], *, afresh: bool = False
) -> list[L]:
    """Price each leg after the first as a plain success on the legs before would leave things.

    The legs are taken to be priced for this state already, unless they are wanted `afresh`.
    """
    game, followed = scene.game, list(legs[:1])
    later = None
    for planned in legs[1:]:
        steps = game.plain_success(later or scene, state, followed[-1])
        if not (steps or later or afresh):
            followed.append(planned)
            continue
        if later is None:
            later = scene.branch()
            SetOut.of(scene, state).apply(later)
        for step in steps:
            if isinstance(step, Effect):
                step.apply(later)
            else:
                later.now += fixed_hours([step])
        state = replace(state, ship=later.ship_state(), navigator=later.navigator_state())
        followed.append(game.attempt(later, state, planned))
    return followed


def name_sites(itinerary: Itinerary, legs: Sequence[Leg]) -> None:
    """Give legs the sites that were named for their ends."""
    sites = dict(itinerary.sites)
    for leg in legs:
        if sites and leg.path:
            leg.origin_site, leg.destination_site = sites.get(leg.path[0]), sites.get(leg.path[-1])


def stages_of(scene: AnyScene, itinerary: Itinerary) -> list[Stage[Any]]:
    """Split a trip at the stops that the GM named."""
    first = not itinerary.under_way
    if not (itinerary.origin and itinerary.destination):
        return [Stage(None, None, first=first)]
    ids = (itinerary.origin, *itinerary.via, itinerary.destination)
    stops = [scene.chart.need(place_id) for place_id in ids]
    # A ship that is bound for a square can come out in it with some of the leg still to fly.
    for a, b in pairwise(stops[1:] if itinerary.mid_leg else stops):
        if a.id == b.id:
            raise BadInput(f"the ship would already be at {a.name}; name two different places")
    avoid = avoided_by(scene, itinerary, stops)
    return [
        Stage(a, b, at == 0 and first, at == len(stops) - 2, avoid, at == 0)
        for at, (a, b) in enumerate(pairwise(stops))
    ]


def avoided_by(scene: AnyScene, itinerary: Itinerary, stops: Sequence[Place]) -> Avoid:
    """Return what the itinerary and the hazards rule out, less the places the trip must touch."""
    needed = _needed(stops)
    for on, target, name in itinerary.avoid:
        if (on, target) in needed:
            raise BadInput(f"the trip has to stop at {name}, so it cannot avoid it", field="avoid")
    asked = frozenset((on, target) for on, target, _ in itinerary.avoid)
    return (asked | hazards_to_avoid(scene)) - needed


def hazards_to_avoid(scene: AnyScene) -> Avoid:
    return frozenset((h["on"], h["target"]) for h in scene.hazards if "obstacle" not in h)


def _needed(stops: Sequence[Place]) -> Avoid:
    squares = [("square", stop.square_name()) for stop in stops]
    return frozenset([("place", stop.id) for stop in stops] + squares)


def _offers(scene: GameScene, state: AnyState, stage: Stage[Any]) -> list[AnyCourse]:
    plans = scene.game.plan(scene, state, stage)
    obstacles = {(h["on"], h["target"]) for leg in plans[0] for h in leg.obstacles}
    if stage.origin and stage.destination:
        obstacles -= _needed([stage.origin, stage.destination])
    if obstacles:
        try:
            around = scene.game.plan(scene, state, stage._replace(avoid=stage.avoid | obstacles))
            plans.insert(1, around[0])
        except NoCourse:
            pass
    return _courses(scene, state, plans)


def _joined(scene: GameScene, state: AnyState, offers: list[list[AnyCourse]]) -> list[AnyCourse]:
    """Join the stages' courses into whole ones: all standard, then the best of each kind."""
    picks = [[courses[0] for courses in offers]]
    picks += [[min(courses, key=key) for courses in offers] for key in scene.game.rankings.values()]
    return _courses(scene, state, [[leg for part in pick for leg in part.legs] for pick in picks])


def _courses(scene: GameScene, state: AnyState, plans: list[list[Leg]]) -> list[AnyCourse]:
    distinct: dict[Any, list[Leg]] = {}
    for legs in plans:
        distinct.setdefault(tuple((leg.way, *leg.path) for leg in legs), legs)
    return [
        scene.game.course(scene, state, follow(scene, state, legs)) for legs in distinct.values()
    ]
