"""Finding Spelljammer courses: chains of anchors, with Risky Plots across the gaps."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil

from navicomp.core.errors import BadInput, NoCourse
from navicomp.core.numbers import count, number
from navicomp.rules.common.course import Stage
from navicomp.rules.spelljammer.anchors import Point, miles_between, part_way
from navicomp.rules.spelljammer.legs import Hop, SpelljammerLeg, SpelljammerScene, is_entered, price
from navicomp.rules.spelljammer.plots import Astrogator
from navicomp.rules.spelljammer.requests import SpelljammerTrip
from navicomp.rules.spelljammer.stretches import MOST_PLOTS, stretches


def plan(
    scene: SpelljammerScene, request: SpelljammerTrip, stage: Stage[Point]
) -> list[list[SpelljammerLeg]]:
    astrogator, whole = Astrogator.of(scene.rules, request), _whole_hop(request, stage)
    aims = dict.fromkeys(
        ["standard", "cheapest", request.prefer.replace("fewest-checks", "safest")]
    )
    found = {aim: _chain(scene, request, astrogator, whole, stage, aim) for aim in aims}
    limit, bare = request.astral_limit, request.miles is not None
    within_limit = not limit or whole.miles <= limit
    if bare and (within_limit or request.bonus is None):
        found["standard"] = []
    if within_limit and stage.opens and is_entered(scene, whole):
        found["standard"] = [whole]
    if not found["standard"]:
        found["standard"] = _even_split(whole, limit)
    plans = [*found.values(), [whole] * within_limit]
    priced = [
        [price(scene, request, hop, opens=stage.opens and at == 0) for at, hop in enumerate(hops)]
        for hops in plans
        if hops
    ]
    return priced[:1] + [legs for legs in priced[1:] if all(leg.ease for leg in legs)]


def _whole_hop(request: SpelljammerTrip, stage: Stage[Point]) -> Hop:
    a, b = stage.origin, stage.destination
    if request.miles and request.via:
        raise BadInput("--miles describes one straight trip, so leave out --via")
    if not (request.miles or (a and b)):
        raise BadInput("name two anchors or points (x,y,z), or give the distance with --miles")
    miles = request.miles or (miles_between(a, b) if a and b else Fraction(0))
    return Hop(a, b, miles, (request.anchor and stage.last) or bool(b and b.anchor))


def _even_split(hop: Hop, limit: Fraction | None) -> list[Hop]:
    """As few plots as the Astral Limit allows, whatever their odds."""
    plots = ceil(hop.miles / limit) if limit else 1
    if plots > MOST_PLOTS:
        raise NoCourse(
            f"{count(hop.miles, 'mile')} would take {number(plots)} plots at this Astral Limit, "
            f"and a course can have at most {MOST_PLOTS}; go part of the way first"
        )
    if not (limit and hop.anchor and plots > 1):
        return _along(hop, [hop.miles / plots] * plots)
    # The plot to the anchor is the easy one, so it takes all that it can.
    return _along(hop, [(hop.miles - limit) / (plots - 1)] * (plots - 1) + [limit])


def _along(hop: Hop, lengths: Sequence[Fraction]) -> list[Hop]:
    a, b = hop.origin, hop.destination
    flown = list(accumulate(lengths))[:-1]
    points = [a, *(part_way(a, b, miles / hop.miles) if a and b else None for miles in flown), b]
    return [
        Hop(start, end, miles, hop.anchor and at == len(lengths))
        for at, ((start, end), miles) in enumerate(zip(pairwise(points), lengths, strict=False), 1)
    ]


def _chain(
    scene: SpelljammerScene,
    request: SpelljammerTrip,
    astrogator: Astrogator,
    whole: Hop,
    stage: Stage[Point],
    aim: str,
) -> list[Hop]:
    """The best course for one aim; empty if none can succeed."""
    a, b, legs = whole.origin, whole.destination, [whole]
    if a and b and not request.miles:
        anchors = [
            point
            for point in scene.chart
            if point.anchor
            and point.id not in (a.id, b.id)
            and ("place", point.id) not in stage.avoid
        ]
        if anchors:
            from navicomp.rules.spelljammer.chains import best_anchors

            speed = request.astral_speed if aim == "fastest" else None
            stops = [a, *best_anchors(astrogator, aim, whole, anchors, speed), b]
            legs = [
                Hop(p, q, miles_between(p, q), q is not b or whole.anchor)
                for p, q in pairwise(stops)
            ]
    hops = []
    for leg in legs:
        if not (lengths := stretches(astrogator, aim, leg.anchor).lengths(leg.miles)):
            return []
        hops += _along(leg, lengths)
    return hops if len(hops) <= MOST_PLOTS else []
