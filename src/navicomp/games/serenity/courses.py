"""A whole Serenity course: its comm lag, the one-roll house rule, and checks beyond the dice."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from navicomp.core.clock import MINUTE
from navicomp.core.numbers import count, percent
from navicomp.dice.steps import MOST_STEPS
from navicomp.engine.course import by_way_of
from navicomp.engine.planning import avoided_by
from navicomp.games.serenity.check import odds_against
from navicomp.games.serenity.lag import comm_lag
from navicomp.games.serenity.legs import SerenityCourse, SerenityLeg, price
from navicomp.games.serenity.records import SerenityScene
from navicomp.games.serenity.requests import SerenityTrip
from navicomp.games.serenity.routes import is_direct


def course_of(
    scene: SerenityScene, request: SerenityTrip, legs: Sequence[SerenityLeg]
) -> SerenityCourse:
    hops = tuple(leg.hop._replace(covers=None) for leg in legs)
    if scene.rules.one_roll and len(legs) > 1:
        covering = [hop._replace(covers=() if at else hops) for at, hop in enumerate(hops)]
        legs = [
            replace(price(scene, request, hop), notes=leg.notes)
            for leg, hop in zip(legs, covering, strict=True)
        ]
    lag, line = comm_lag(scene, request, hops)
    return SerenityCourse(
        way=by_way_of(legs),
        legs=legs,
        base_hours=sum((leg.base_hours for leg in legs), Fraction(0)),
        comm_lag_minutes=lag / MINUTE,
        working=[line],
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


def extra_stop(
    scene: SerenityScene, request: SerenityTrip, course: SerenityCourse
) -> tuple[str, list[str]] | None:
    """A world that halves the hardest check, and all the stops of the course with it put in."""
    at, leg = max(enumerate(course.legs), key=lambda each: each[1].difficulty)
    if not (stop := _halfway(scene, request, leg)):
        return None
    stops = [each.destination or "" for each in course.legs[:-1]]
    return stop, [*stops[:at], stop, *stops[at:]]


def _halfway(scene: SerenityScene, request: SerenityTrip, leg: SerenityLeg) -> str | None:
    """The world that splits a leg most evenly, with a direct leg to each side."""
    a, b = leg.hop.origin, leg.hop.destination
    one_check = scene.rules.one_roll or request.distance or request.difficulty is not None
    if not (a and b) or leg.hop.lane_hours or one_check:
        return None
    low, high = sorted((a.value, b.value))
    avoided = avoided_by(scene, request, [a, b])
    between = [
        place
        for place in scene.chart
        if low < place.value < high
        and not (place.secret or place.is_skyplex or ("place", place.id) in avoided)
        and is_direct(a, place)
        and is_direct(place, b)
    ]
    stop = min(between, key=lambda place: abs(2 * place.value - low - high), default=None)
    return stop.name if stop else None


def beyond_the_dice(
    scene: SerenityScene, request: SerenityTrip, course: SerenityCourse
) -> list[str]:
    leg = max(course.legs, key=lambda leg: leg.difficulty)
    if leg.success is None:
        hardest = max(scene.rules.difficulties.values())
        note = f"Difficulty {leg.difficulty} is beyond almost any dice."
        return [note] if leg.difficulty > hardest else []
    if leg.success:
        return []
    note = f"Difficulty {leg.difficulty} is beyond these dice"
    note += "." if scene.rules.delay_per_point else ", though a miss costs no time."
    if points := points_for_even_odds(scene, request, leg.difficulty):
        chance = odds_against(scene.rules, replace(request.dice(), points=points), leg.difficulty)
        note += (
            f" {count(points, 'Plot Point')} before the roll would give {percent(chance.success)}."
        )
    if extra := extra_stop(scene, request, course):
        note += f' A stop at {extra[0]} would split it in two: --via "{", ".join(extra[1])}".'
    return [note]
