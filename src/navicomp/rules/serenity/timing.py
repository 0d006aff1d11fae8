"""How long a Serenity course can take: its RLMs, and by house rule its missed checks."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from navicomp.core.errors import BadInput
from navicomp.rules.common.timing import Case, Series, Shared, Span, Spread
from navicomp.rules.serenity.check import delay_factor, rolls
from navicomp.rules.serenity.legs import (
    Hop,
    SerenityCourse,
    lag_hours,
    leg_difficulty,
    rlm_of,
    speed_of,
)
from navicomp.rules.serenity.memory import SerenityScene, quote_key, quoted
from navicomp.rules.serenity.requests import SerenityTrip

Chances = dict[Fraction, float]


def timing(
    scene: SerenityScene, request: SerenityTrip, course: SerenityCourse
) -> tuple[Span, list[str]]:
    rules, hops = scene.rules, [leg.hop for leg in course.legs]
    speed = speed_of(rules, request)
    if not rules.delay_per_point:
        return _series(scene, request, hops, lambda _, base: {base / speed: 1.0}), [
            "A failed check costs no time."
        ]
    dice = request.dice()
    if not dice.sides:
        raise BadInput("a forecast needs --attribute and --skill, since a miss costs time here")

    def hours(hop: Hop, base: Fraction) -> Chances:
        if not (difficulty := leg_difficulty(scene, request, hop, base)):
            return {base / speed: 1.0}
        found: Chances = defaultdict(float)
        for roll, chance in rolls(dice):
            found[base / speed * delay_factor(rules, roll, difficulty)] += chance
        return found

    assumes = [f"Each point missed adds {rules.delay_per_point}% to the time."]
    if not rules.one_roll or len(hops) == 1:
        return _series(scene, request, hops, hours), assumes
    total: Chances = {Fraction(0): 1.0}
    for hop in hops:
        cases = _base_hours(scene, request, hop)
        before, total = total, defaultdict(float)
        for so_far, chance in before.items():
            for p, bases in cases:
                for base, q in bases.items():
                    total[so_far + base] += chance * p * q
    return _spread(total, lambda base: hours(hops[0], base)), assumes


def wave_timing(scene: SerenityScene, request: SerenityTrip, course: SerenityCourse) -> Span:
    """A wave along a course, which shares the charted RLMs of any ship on the same legs."""
    hops = [leg.hop for leg in course.legs]
    return _series(scene, request, hops, lambda _, base: {lag_hours(scene.rules, base): 1.0})


def _series(
    scene: SerenityScene,
    request: SerenityTrip,
    hops: Sequence[Hop],
    hours: Callable[[Hop, Fraction], Chances],
) -> Span:
    steps: list[Span] = []
    for at, hop in enumerate(hops):
        cases = [
            (p, _spread(bases, partial(hours, hop)))
            for p, bases in _base_hours(scene, request, hop)
        ]
        key = quote_key(hop.origin, hop.destination) or f"leg {at}"
        steps.append(Shared(key, cases) if len(cases) > 1 else cases[0][1])
    return Series(steps)


def _base_hours(
    scene: SerenityScene, request: SerenityTrip, hop: Hop
) -> list[tuple[float, Chances]]:
    """Each way that the charted RLM can fall: its chance, and those of the base hours then."""
    if hop.lane_hours:
        return [(1.0, {hop.lane_hours: 1.0})]
    rlm, figures = rlm_of(scene, request, hop), scene.rules.figures
    if not rlm.unrolled:
        return [(1.0, {hop.distance * rlm.whole: 1.0})]
    quote, totals = quoted(scene, hop.origin, hop.destination), figures.rlm.totals()
    black = list(figures.black.totals()) if request.black else [(0, 1.0)]
    return [
        (chance, {Fraction(hop.distance * (charted + extra)): p for extra, p in black})
        for charted, chance in ([(quote["rlm"], 1.0)] if quote else totals)
    ]


def _spread(bases: Chances, hours: Callable[[Fraction], Chances]) -> Spread:
    return Spread(
        [Case(p * q, time) for base, p in bases.items() for time, q in hours(base).items()]
    )
