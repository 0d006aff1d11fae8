"""Finding Spelljammer courses: chains of anchors, with Risky Plots across the gaps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil

from navicomp.atlas.chart import Avoid
from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.messages import OptionRef
from navicomp.core.numbers import count, number
from navicomp.engine.course import Stage
from navicomp.games.spelljammer.anchors import Point, miles_between, part_way
from navicomp.games.spelljammer.helm import Hop, SpelljammerScene, entered_hop
from navicomp.games.spelljammer.legs import SpelljammerLeg, price
from navicomp.games.spelljammer.model import SpelljammerState
from navicomp.games.spelljammer.plots import Astrogator
from navicomp.games.spelljammer.stretches import AIMS, MOST_PLOTS, stretches

# A straight line between two stops, and the length of each plot along it.
Stretch = tuple[Hop, list[Fraction]]


def plan(
    scene: SpelljammerScene, state: SpelljammerState, stage: Stage[Point]
) -> list[list[SpelljammerLeg]]:
    """Return the legs of each course worth offering, the standard one first."""
    astrogator, whole = Astrogator.of(scene.rules, state), _whole_hop(state, stage)
    entered = entered_hop(scene, state, whole) if stage.opens else None
    if not entered or (entered.destination and ("place", entered.destination.id) in stage.avoid):
        plans = _plans(scene, state, astrogator, whole, stage.avoid)
    elif rest := _rest(state, whole, entered):
        plans = [[entered, *hops] for hops in _plans(scene, state, astrogator, rest, stage.avoid)]
    else:
        plans = [[entered]]
    priced = [
        [price(scene, state, astrogator, hop) for hop in _counted_down(hops)] for hops in plans
    ]
    return priced[:1] + [legs for legs in priced[1:] if all(leg.ranking_chance for leg in legs)]


def _counted_down(hops: Sequence[Hop]) -> Iterator[Hop]:
    """Yield each plot with the miles that are left after it."""
    left = sum((hop.miles for hop in hops), Fraction(0))
    for hop in hops:
        left -= hop.miles
        yield hop._replace(miles_after=left)


def _plans(
    scene: SpelljammerScene,
    state: SpelljammerState,
    astrogator: Astrogator,
    whole: Hop,
    avoid: Avoid,
) -> list[list[Hop]]:
    """Return the standard course, the best for each other aim, and the trip in one plot."""
    found, limit = _best_for_each_aim(scene, state, astrogator, whole, avoid), astrogator.limit
    within_limit = not limit or whole.miles <= limit
    # The GM who gives a bare distance is asking about that plot, however poor its odds.
    as_given = state.orders.miles and (within_limit or state.navigator.bonus is None)
    if as_given or not found[0]:
        found.insert(0, [(whole, _even_split(whole, limit))])
    if within_limit:
        found.append([(whole, [whole.miles])])
    distinct = [each for at, each in enumerate(found) if each and each not in found[:at]]
    return [[hop for stretch in each for hop in _along(*stretch)] for each in distinct]


def _best_for_each_aim(
    scene: SpelljammerScene,
    state: SpelljammerState,
    astrogator: Astrogator,
    whole: Hop,
    avoid: Avoid,
) -> list[list[Stretch]]:
    """Return each aim's best course, or an empty one if none is short enough and can succeed."""
    obstacles: Counter[str] = Counter()
    for hazard in scene.hazards:
        if "obstacle" in hazard:
            obstacles[hazard["target"]] += hazard["obstacle"]
    a, b, chains = whole.origin, whole.destination, None
    if a and b and not state.orders.miles and scene.chart.places:
        from navicomp.games.spelljammer.chains import Chains

        chains = Chains(scene.chart, whole, {key for _, key in avoid}, obstacles)
    found = []
    for aim in AIMS:
        lines = [whole]
        speed = state.ship.astral_speed if aim == "fastest" else None
        if a and b and chains and (stops := chains.best(astrogator, aim, speed)):
            lines = [
                Hop(p, q, miles_between(p, q), q is not b or whole.anchor)
                for p, q in pairwise([a, *stops, b])
            ]
        course = []
        for line in lines:
            obstacle = obstacles[line.destination.id] if line.destination else 0
            runs = stretches(astrogator, aim, line.anchor, obstacle)
            course.append((line, runs.lengths(line.miles)))
        plots = [len(lengths) for _, lengths in course]
        found.append(course if all(plots) and sum(plots) <= MOST_PLOTS else [])
    return found


def _rest(state: SpelljammerState, whole: Hop, first: Hop) -> Hop | None:
    """Return what is left of a stage after its first plot."""
    a, b = first.destination, whole.destination
    if a and b and not state.orders.miles:
        return Hop(a, b, miles_between(a, b), whole.anchor) if a.id != b.id else None
    left = whole.miles - first.miles
    return Hop(a, b, left, whole.anchor) if left else None


def _whole_hop(state: SpelljammerState, stage: Stage[Point]) -> Hop:
    a, b = stage.origin, stage.destination
    if state.orders.miles and state.itinerary.via:
        raise BadInput(
            OptionRef("miles"), " describes one straight trip, so leave out ", OptionRef("via")
        )
    if not (state.orders.miles or (a and b)):
        raise BadInput(
            "name two anchors or points (x,y,z), or give the distance with ", OptionRef("miles")
        )
    miles = state.orders.miles or (miles_between(a, b) if a and b else Fraction(0))
    return Hop(a, b, miles, (state.orders.anchor and stage.last) or bool(b and b.anchor))


def _even_split(hop: Hop, limit: Fraction | None) -> list[Fraction]:
    """Return the lengths of the fewest plots that the Astral Limit allows, whatever their odds."""
    plots = max(ceil(hop.miles / limit), 1) if limit else 1
    if plots > MOST_PLOTS:
        raise NoCourse(
            f"{count(hop.miles, 'mile')} would take {number(plots)} plots at this Astral Limit, "
            f"and a course can have at most {MOST_PLOTS}; go part of the way first"
        )
    if not (limit and hop.anchor and plots > 1):
        return [hop.miles / plots] * plots
    # The plot to the anchor is the easy one, so it takes all that it can.
    return [(hop.miles - limit) / (plots - 1)] * (plots - 1) + [limit]


def _along(hop: Hop, lengths: Sequence[Fraction]) -> list[Hop]:
    if len(lengths) == 1:
        return [hop]
    a, b = hop.origin, hop.destination
    flown = list(accumulate(lengths))[:-1]
    points = [a, *(part_way(a, b, miles / hop.miles) if a and b else None for miles in flown), b]
    return [
        Hop(start, end, miles, hop.anchor and at == len(lengths))
        for at, ((start, end), miles) in enumerate(zip(pairwise(points), lengths, strict=False), 1)
    ]
