"""A whole Serenity course: its comm lag, the one-roll house rule, and checks beyond the dice."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from navicomp.core.clock import MINUTE
from navicomp.core.numbers import count, number, percent
from navicomp.core.results import Line
from navicomp.dice.steps import MOST_STEPS
from navicomp.rules.common.course import by_way_of
from navicomp.rules.serenity.check import odds_against
from navicomp.rules.serenity.legs import SerenityCourse, SerenityLeg, lag_hours, price
from navicomp.rules.serenity.memory import SerenityScene
from navicomp.rules.serenity.requests import SerenityTrip


def course_of(
    scene: SerenityScene, request: SerenityTrip, legs: Sequence[SerenityLeg]
) -> SerenityCourse:
    rules, base = scene.rules, sum((leg.base_hours for leg in legs), Fraction(0))
    if rules.one_roll and len(legs) > 1:
        hops = [leg.hop._replace(check_hours=base * (at == 0)) for at, leg in enumerate(legs)]
        legs = [
            replace(price(scene, request, hop), notes=leg.notes)
            for leg, hop in zip(legs, hops, strict=True)
        ]
    charted = sum((leg.charted_hours for leg in legs), Fraction(0))
    lag = lag_hours(rules, charted)
    label = f"{number(charted)} base hours{', less the black,' * request.black}"
    label += f" ÷ {rules.figures.lag_divisor}"
    amount = f"{number(lag / MINUTE)} min" if rules.comm_lag == "minutes" else f"{number(lag)} h"
    return SerenityCourse(
        way=by_way_of(legs),
        legs=legs,
        base_hours=base,
        comm_lag_minutes=lag / MINUTE,
        working=[Line("Comm lag", label, amount, rules.basis("comm_lag", "ruling"))],
    )


def points_for_even_odds(
    scene: SerenityScene, request: SerenityTrip, difficulty: int
) -> int | None:
    """The fewest Plot Points, spent before the roll, that make success likelier than not."""
    for points in range(MOST_STEPS + 1):
        dice = replace(request.dice(), points=points)
        if odds_against(scene.rules, dice, difficulty).success >= 0.5:
            return points
    return None


def halfway_stop(scene: SerenityScene, leg: SerenityLeg) -> str | None:
    """The world that splits a leg most evenly without sending either half round by another stop."""
    a, b = leg.hop.origin, leg.hop.destination
    if not (a and b) or leg.hop.lane_hours:
        return None
    low, high = sorted((a.value, b.value))
    between = [
        place
        for place in scene.chart
        if low < place.value < high
        and not (place.secret or place.is_skyplex)
        and (
            not place.on_rim
            or all(
                place.zone in (end.zone, *end.quadrants) or not (end.on_rim or end.is_skyplex)
                for end in (a, b)
            )
        )
    ]
    stop = min(between, key=lambda place: abs(2 * place.value - low - high), default=None)
    return stop.name if stop else None


def beyond_the_dice(
    scene: SerenityScene, request: SerenityTrip, course: SerenityCourse
) -> list[str]:
    leg = max(course.legs, key=lambda leg: leg.difficulty)
    if leg.success is None:
        hardest = max(scene.rules.difficulties.values())
        return [f"Difficulty {leg.difficulty} is beyond almost any dice."] * (
            leg.difficulty > hardest
        )
    if leg.success:
        return []
    note = f"Difficulty {leg.difficulty} is beyond these dice"
    note += "." if scene.rules.delay_per_point else ", though a miss costs no time."
    if points := points_for_even_odds(scene, request, leg.difficulty):
        chance = odds_against(scene.rules, replace(request.dice(), points=points), leg.difficulty)
        note += (
            f" {count(points, 'Plot Point')} before the roll would give {percent(chance.success)}."
        )
    if not scene.rules.one_roll and (stop := halfway_stop(scene, leg)):
        note += f' A stop on the way (--via "{stop}") would split it into two easier checks.'
    return [note]
