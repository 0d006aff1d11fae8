"""From a request to the chosen course and its alternatives, for any game."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from navicomp.atlas.chart import Avoid, Place
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.numbers import count
from navicomp.engine.course import AnyCourse, Leg, Stage
from navicomp.engine.requests import MOST_ALTERNATIVES, TripRequest
from navicomp.engine.scene import AnyScene


def prepare(scene: AnyScene, request: Any) -> Any:
    """Fill a request from the campaign: the profiles, and the rest of a trip that stopped short."""
    onward = scene.ship.get("onward")
    journey = {"origin", "destination", "via", *scene.game.journey.model_fields} - scene.game.amends
    if onward and not journey & request.model_fields_set:
        fields = type(request).model_fields
        usable = {name: value for name, value in onward.items() if name in fields}
        request = type(request).read(usable | request.given())
    if request.origin and request.destination:
        request = request.with_values(**_regrouped(scene, request.origin, request.destination))
    for field in ("via", "avoid"):
        if any("," in name for name in getattr(request, field)):
            names = [each for name in getattr(request, field) for each in _listed(scene, name)]
            request = request.with_values(
                **{field: getattr(type(request).read({field: names}), field)}
            )
    return scene.with_profiles(request)


def _regrouped(scene: AnyScene, origin: str, destination: str) -> dict[str, str | None]:
    """`ord mantell to hoth`, typed without quotes, if it reads as exact names in just one way."""
    known = scene.chart.lookup
    if known(origin) and known(destination):
        return {}
    words = f"{origin} {destination}".split()
    exact, partial = [], []
    for at in range(len(words)):
        start = re.sub("^from ", "", " ".join(words[:at]), flags=re.I)
        end = re.sub("^to ", "", " ".join(words[at:]), flags=re.I)
        reading = {"origin": start or None, "destination": end}
        if known(end) and (not start or known(start)):
            exact.append(reading)
        elif known(end) or known(start):
            partial.append(reading)
    if exact or known(origin) or known(destination):
        return exact[0] if len(exact) == 1 else {}
    # This is still an error, but about the name that was really misspelt.
    return partial[0] if partial else {}


def _listed(scene: AnyScene, names: str) -> list[str]:
    """`Hoth, Bespin` is two names, unless it is one."""
    is_one = scene.chart.lookup(names) or scene.chart.unnamed(names)
    return [names] if is_one else [name for name in names.split(",") if name.strip()]


def plot(scene: AnyScene, request: TripRequest, *, under_way: bool = False) -> Any:
    """The chosen course, holding the others. The request must have been prepared."""
    stages = stages_of(scene, request, under_way=under_way)
    offers = [_offers(scene, request, stage) for stage in stages]
    courses = offers[0] if len(stages) == 1 else _joined(scene, request, offers)
    standard = courses[0]
    best = {"standard": standard}
    best |= {name: min(courses, key=key) for name, key in scene.game.rankings.items()}
    for name, course in best.items():
        if course is not standard or name == "standard":
            course.labels.append(name)
    ranked = [best[request.prefer], *best.values(), *courses]
    listed = list({id(course): course for course in ranked}.values())[: MOST_ALTERNATIVES + 1]
    for number, course in enumerate(listed, 1):
        course.number = number
    if (request.course or 1) > len(listed):
        raise BadInput(f"this trip has only {count(len(listed), 'course')}", field="course")
    chosen = listed.pop((request.course or 1) - 1)
    chosen.alternatives = listed
    chosen.ship = scene.ship["name"] if scene.ship_key else None
    chosen.notes += scene.game.explain(scene, request, chosen)
    if request.via and scene.game.via_note:
        chosen.notes.append(scene.game.via_note)
    if avoided := [hazard["name"] for hazard in scene.hazards if "obstacle" not in hazard]:
        more = f" and {len(avoided) - 4} more" if len(avoided) > 4 else ""
        chosen.notes.append(f"Planned to keep clear of {', '.join(avoided[:4])}{more}.")
    return chosen


def stages_of(
    scene: AnyScene, request: TripRequest, *, under_way: bool = False
) -> list[Stage[Any]]:
    if request.destination is None:
        if request.origin or request.via:
            raise BadInput("name a destination too")
        return [Stage(None, None, first=not under_way)]
    later = [scene.chart.find(name) for name in (*request.via, request.destination)]
    origin = scene.chart.find(request.origin) if request.origin else scene.ship_place()
    if origin is None:
        kept = ", or say where the ship is with `navicomp ship set --at`" if scene.campaign else ""
        raise BadInput(f"name where the trip to {later[-1].name} starts, before it{kept}")
    stops = [origin, *later]
    for a, b in pairwise(stops):
        if a.id == b.id:
            raise BadInput(f"the ship would already be at {a.name}; name two different places")
    avoid = avoided_by(scene, request, stops)
    return [
        Stage(a, b, at == 0 and not under_way, at == len(later) - 1, avoid, at == 0)
        for at, (a, b) in enumerate(pairwise(stops))
    ]


def avoided_by(scene: AnyScene, request: TripRequest, stops: Sequence[Place]) -> Avoid:
    """What `avoid` and the hazards rule out, less the places that the trip must touch."""
    asked = [scene.chart.hazard_target(name) for name in request.avoid]
    needed = _needed(stops)
    for on, target, name in asked:
        if (on, target) in needed:
            raise BadInput(f"the trip has to stop at {name}, so it cannot avoid it", field="avoid")
    hazards = [(h["on"], h["target"]) for h in scene.hazards if "obstacle" not in h]
    return frozenset([(on, target) for on, target, _ in asked] + hazards) - needed


def _needed(stops: Sequence[Place]) -> Avoid:
    squares = [("square", getattr(stop, "grid", "")) for stop in stops]
    return frozenset([("place", stop.id) for stop in stops] + squares)


def _offers(scene: AnyScene, request: TripRequest, stage: Stage[Any]) -> list[AnyCourse]:
    plans = scene.game.plan(scene, request, stage)
    obstacles = {(h["on"], h["target"]) for leg in plans[0] for h in leg.obstacles}
    if stage.origin and stage.destination:
        obstacles -= _needed([stage.origin, stage.destination])
    if obstacles:
        try:
            around = scene.game.plan(scene, request, stage._replace(avoid=stage.avoid | obstacles))
            plans.insert(1, around[0])
        except NoCourse:
            pass
    return _courses(scene, request, plans)


def _joined(
    scene: AnyScene, request: TripRequest, offers: list[list[AnyCourse]]
) -> list[AnyCourse]:
    """Whole courses from the stages' own: all standard, then the best of each kind throughout."""
    picks = [[courses[0] for courses in offers]]
    picks += [[min(courses, key=key) for courses in offers] for key in scene.game.rankings.values()]
    return _courses(scene, request, [[leg for part in pick for leg in part.legs] for pick in picks])


def _courses(scene: AnyScene, request: TripRequest, plans: list[list[Leg]]) -> list[AnyCourse]:
    distinct: dict[Any, list[Leg]] = {}
    for legs in plans:
        distinct.setdefault(tuple((leg.way, *leg.path) for leg in legs), legs)
    return [scene.game.course(scene, request, legs) for legs in distinct.values()]
