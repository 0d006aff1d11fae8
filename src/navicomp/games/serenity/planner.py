"""The Serenity courses worth offering: the standard one, and the Skyplex chains beside it."""

from contextlib import suppress
from math import inf, log, prod

from navicomp.core.errors import BadInput, NoCourse
from navicomp.engine.course import Stage
from navicomp.games.serenity.check import odds_against
from navicomp.games.serenity.hops import Hop, base_hours, leg_difficulty, speed_of
from navicomp.games.serenity.legs import SerenityLeg, judged_by, price
from navicomp.games.serenity.records import SerenityScene
from navicomp.games.serenity.requests import SerenityTrip
from navicomp.games.serenity.routes import Routes
from navicomp.games.serenity.verse import Location

# Unless it is asked for, a longer way round must be this much likelier to pass.
_LEAST_GAIN = 0.01


def plan(
    scene: SerenityScene, request: SerenityTrip, stage: Stage[Location]
) -> list[list[SerenityLeg]]:
    a, b = stage.origin, stage.destination
    if request.distance:
        if request.via:
            raise BadInput("--distance describes one leg, so leave out --via")
        return [[price(scene, request, Hop(a, b, request.distance))]]
    if not (a and b):
        raise BadInput("name two places, or give the distance with --distance")
    routes = Routes(scene, request, a, b, stage.avoid)
    standard, note = routes.standard()
    distinct: dict[tuple[str, ...], list[Hop]] = {}
    for hops in filter(None, [standard, *_others(scene, request, routes, standard)]):
        distinct.setdefault(tuple(hop.pair for hop in hops), hops)
    plans = [[price(scene, request, hop) for hop in hops] for hops in distinct.values()]
    if note:
        plans[0][0].notes.append(note)
    return plans


def reach(scene: SerenityScene, request: SerenityTrip, stage: Stage[Location]) -> dict[str, float]:
    assert stage.origin
    found, speed = {}, float(speed_of(scene.rules, request))
    for place in scene.chart:
        if place.id != stage.origin.id:
            routes = Routes(scene, request, stage.origin, place, stage.avoid)
            with suppress(NoCourse):
                found[place.id] = sum(map(routes.hours, routes.standard().hops)) / speed
    return found


def _others(
    scene: SerenityScene, request: SerenityTrip, routes: Routes, standard: list[Hop]
) -> list[list[Hop]]:
    """The quickest, the quickest outside the Core, the fewest checks, and the safest."""
    found = [routes.best(routes.hours)]
    if len(standard) > 1:
        found.append(routes.best(routes.hours, through_core=False))
    if scene.rules.one_roll:
        # The one check goes by the hours, so the quickest course is the easiest too.
        return found
    known: dict[Hop, int] = {}

    def difficulty(hop: Hop) -> int:
        if hop not in known:
            known[hop] = leg_difficulty(scene, request, hop, base_hours(scene, request, hop))
        return known[hop]

    def checks(hop: Hop) -> float:
        """One for a leg that needs a check, plus a sliver of its hours to break ties."""
        return (1 if difficulty(hop) > 0 else 0) + routes.hours(hop) * 1e-8

    found.append(routes.best(checks))
    if not (dice := judged_by(request)):
        return found

    def chance(hop: Hop) -> float:
        return odds_against(scene.rules, dice, difficulty(hop)).success

    def risk(hop: Hop) -> float:
        return -log(p) + routes.hours(hop) * 1e-10 if (p := chance(hop)) else inf

    safest = routes.best(risk)
    gain = prod(map(chance, safest)) - prod(map(chance, standard))
    return [*found, safest] if request.prefer == "safest" or gain >= _LEAST_GAIN else found
