"""The Serenity courses worth offering: the standard one, and the Skyplex chains beside it."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf, log, prod

from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.messages import OptionRef
from navicomp.engine.course import Stage
from navicomp.engine.course_ids import Stop
from navicomp.games.serenity.check import odds_against
from navicomp.games.serenity.hops import Hop, base_hours, leg_difficulty, speed_of
from navicomp.games.serenity.legs import SerenityLeg, judged_by, price
from navicomp.games.serenity.model import SerenityState
from navicomp.games.serenity.part_way import Passage, part_of_leg, passages
from navicomp.games.serenity.records import SerenityScene
from navicomp.games.serenity.routes import Routes
from navicomp.games.serenity.verse import Location, Spot, stretch_between

# Unless it is asked for, a longer way round must be this much likelier to pass.
_LEAST_GAIN = 0.01


def plan(
    scene: SerenityScene, state: SerenityState, stage: Stage[Location]
) -> list[list[SerenityLeg]]:
    """Return the legs of each course worth offering, the standard one first."""
    a, b, orders = stage.origin, stage.destination, state.orders
    if orders.hours_left and stage.opens:
        hop = part_of_leg(scene, a, b) if a and b and stretch_between(a, b) else Hop(a, b, 0)
        return [[price(scene, state, hop._replace(hours_left=orders.hours_left))]]
    distance = OptionRef("distance")
    if orders.distance:
        if state.itinerary.via:
            raise BadInput(distance, " describes one leg, so leave out ", OptionRef("via"))
        return [[price(scene, state, Hop(a, b, orders.distance))]]
    if not (a and b):
        raise BadInput("name two places, or give the distance with ", distance)
    ways = passages(scene, state, a, b, stage.avoid)
    if stage.only_standard:
        return [[price(scene, state, hop) for hop in ways[0].standard]]
    return courses_along(scene, state, ways)


def retrace(
    scene: SerenityScene, state: SerenityState, stage: Stage[Location], stops: Sequence[Stop]
) -> list[list[SerenityLeg]]:
    """Return the courses with a leg to each stop, if the GM's figures leave the course open."""
    a, b, orders = stage.origin, stage.destination, state.orders
    if not (a and b) or orders.distance or (orders.hours_left and stage.opens):
        return []
    found = []
    for way in passages(scene, state, a, b, stage.avoid):
        between = stops[len(way.before) : -1 - len(way.after)]
        if way.routes and (hops := way.routes.by([stop.place for stop in between])):
            found.append([price(scene, state, hop) for hop in way.around(hops)])
    return found


def courses_along(
    scene: SerenityScene, state: SerenityState, ways: list[Passage]
) -> list[list[SerenityLeg]]:
    """Return the legs of each passage's standard course, and of the others worth offering."""
    courses = []
    for way in ways:
        courses.append(way.standard)
        if way.routes:
            others = _others(scene, state, way.routes, way.middle.hops)
            courses += [way.around(hops) for hops in others if hops]
    distinct: dict[tuple[Location | None, ...], list[Hop]] = {}
    for hops in courses:
        if not (distinct and _doubles_back(hops)):
            distinct.setdefault(tuple(hop.destination for hop in hops), hops)
    plans = [[price(scene, state, hop) for hop in hops] for hops in distinct.values()]
    if note := ways[0].middle.note:
        plans[0][0].notes.append(note)
    return plans


def reach(scene: SerenityScene, state: SerenityState, stage: Stage[Location]) -> dict[str, float]:
    """Return the standard course's hours from the stage's origin to each place, by id."""
    origin = stage.origin
    assert origin
    found, speed = {}, speed_of(scene.rules, state)
    routes = Routes(scene, state, origin, origin, stage.avoid)
    for place in scene.chart:
        if place.id != origin.id:
            with suppress(NoCourse):
                if isinstance(origin, Spot):
                    hops = passages(scene, state, origin, place, stage.avoid)[0].standard
                else:
                    hops = routes.to(place).standard().hops
                found[place.id] = float(sum(base_hours(scene, state, hop) for hop in hops) / speed)
    return found


def _doubles_back(hops: list[Hop]) -> bool:
    return len({hop.pair for hop in hops}) < len(hops)


def _others(
    scene: SerenityScene, state: SerenityState, routes: Routes, standard: list[Hop]
) -> list[list[Hop]]:
    """Return the quickest course, those round and through the Core, and the easiest."""
    found = [routes.best(routes.hours)]
    if len(standard) > 1:
        found.append(routes.best(routes.hours, through_core=False))
        if all(hop.lane_hours for hop in standard):
            found.append(routes.by_sihnon())
    if scene.rules.one_roll:
        # The one check goes by the hours, so the quickest course is the easiest too.
        return found
    known: dict[Hop, int] = {}

    def difficulty(hop: Hop) -> int:
        if hop not in known:
            known[hop] = leg_difficulty(scene, state, hop, base_hours(scene, state, hop))
        return known[hop]

    def checks(hop: Hop) -> float:
        """Return 1 for a leg that needs a check, plus a sliver of its hours to break ties."""
        return (1 if difficulty(hop) > 0 else 0) + routes.hours(hop) * 1e-8

    found.append(routes.best(checks))
    if not (dice := judged_by(state)):
        return found

    def chance(hop: Hop) -> float:
        return odds_against(scene.rules, dice, difficulty(hop)).success

    def risk(hop: Hop) -> float:
        return -log(p) + routes.hours(hop) * 1e-10 if (p := chance(hop)) else inf

    safest = routes.best(risk)
    gain = prod(map(chance, safest)) - prod(map(chance, standard))
    return [*found, safest] if state.itinerary.prefer == "safest" or gain >= _LEAST_GAIN else found
