"""A whole Serenity course: its comm lag, the one-roll house rule, and checks beyond the dice."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from navicomp.core.clock import MINUTE
from navicomp.core.messages import Message, OptionRef
from navicomp.core.numbers import count, percent
from navicomp.dice.steps import MOST_STEPS
from navicomp.engine.course import by_way_of
from navicomp.engine.stops import avoided_by
from navicomp.games.serenity.check import odds_against
from navicomp.games.serenity.lag import comm_lag
from navicomp.games.serenity.legs import SerenityCourse, SerenityLeg, price
from navicomp.games.serenity.model import SerenityState, astrogation_dice
from navicomp.games.serenity.records import SerenityScene, quoted_on_leaving
from navicomp.games.serenity.routes import is_direct


def course_of(
    scene: SerenityScene, state: SerenityState, legs: Sequence[SerenityLeg]
) -> SerenityCourse:
    hops = tuple(leg.hop._replace(covers=None) for leg in legs)
    if scene.rules.one_roll and len(legs) > 1:
        covering = [hop._replace(covers=() if at else hops) for at, hop in enumerate(hops)]
        legs = [
            replace(price(scene, state, hop), notes=leg.notes)
            for leg, hop in zip(legs, covering, strict=True)
        ]
    lag, line = comm_lag(scene, state, hops)
    return SerenityCourse(
        way=by_way_of(legs),
        legs=legs,
        base_hours=sum((leg.base_hours for leg in legs), Fraction(0)),
        comm_lag_minutes=lag / MINUTE,
        delay_per_point=scene.rules.delay_per_point,
        working=[line],
        is_quoted=any(quoted_on_leaving(scene, hop.pair) for hop in hops),
    )


def points_for_even_odds(scene: SerenityScene, state: SerenityState, difficulty: int) -> int | None:
    """Return the fewest Plot Points before the roll that give even odds, if few enough do."""
    for points in range(min(scene.rules.most_points_offered, MOST_STEPS) + 1):
        dice = replace(astrogation_dice(state), points=points)
        if odds_against(scene.rules, dice, difficulty).success >= 0.5:
            return points
    return None


def extra_stop(
    scene: SerenityScene, state: SerenityState, course: SerenityCourse
) -> tuple[str, list[str]] | None:
    """Return a world that halves the hardest check, and the course's stops with it put in."""
    at, leg = max(enumerate(course.legs), key=lambda each: each[1].difficulty)
    if not (stop := _halfway(scene, state, leg)):
        return None
    stops = [each.destination or "" for each in course.legs[:-1]]
    return stop, [*stops[:at], stop, *stops[at:]]


def _halfway(scene: SerenityScene, state: SerenityState, leg: SerenityLeg) -> str | None:
    """Return the world that splits a leg most evenly, with a direct leg to each side."""
    a, b = leg.hop.origin, leg.hop.destination
    one_check = scene.rules.one_roll or state.orders.distance or state.orders.difficulty is not None
    if not (a and b) or leg.hop.fixed_hours or leg.hop.share < 1 or one_check:
        return None
    low, high = sorted((a.value, b.value))
    avoided = avoided_by(scene, state.itinerary, [a, b])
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
    scene: SerenityScene, state: SerenityState, course: SerenityCourse
) -> list[str]:
    """Return a note if the hardest check cannot be passed, with what would help."""
    leg = max(course.legs, key=lambda leg: leg.difficulty)
    if leg.success is None:
        hardest = max(scene.rules.difficulties.values())
        note = f"Difficulty {leg.difficulty} is beyond almost any dice."
        return [note] if leg.difficulty > hardest else []
    if leg.success:
        return []
    note = f"Difficulty {leg.difficulty} is beyond these dice"
    if delay := scene.rules.delay_per_point:
        note += f", and each point missed adds {delay}% to the time."
    else:
        note += ", though a miss costs no time."
    if points := points_for_even_odds(scene, state, leg.difficulty):
        chance = odds_against(
            scene.rules, replace(astrogation_dice(state), points=points), leg.difficulty
        )
        spent = count(points, "Plot Point")
        note += f" {spent} before the roll would give {percent(chance.success)} to pass."
    if extra := extra_stop(scene, state, course):
        via = OptionRef("via", f'"{", ".join(extra[1])}"')
        note += f" A stop at {extra[0]} would split it in two."
        return [Message(note, hint=[" For that, give ", via, "."])]
    return [note]
