"""Two ships bound for one place, or a ship and a message: which is there first, and by how much."""

from fractions import Fraction
from typing import NamedTuple

from navicomp.core.clock import duration
from navicomp.core.errors import BadInput
from navicomp.core.messages import OptionRef
from navicomp.core.numbers import percent
from navicomp.engine import planning
from navicomp.engine.forecast.arrival import away_by_round, bars_of, span_of
from navicomp.engine.forecast.times import Times
from navicomp.engine.game import GameScene
from navicomp.engine.knowledge import scene_for_trip
from navicomp.engine.results import RIVAL, Chase, Runner
from navicomp.engine.state import AnyState
from navicomp.engine.timing import Series, Span, fixed


class Entrant(NamedTuple):
    name: str
    scene: GameScene
    state: AnyState
    head_start: Fraction
    is_signal: bool = False


def chase(ours: Entrant, theirs: Entrant) -> Chase:
    ship, our_span, notes = _enter(ours)
    try:
        rival, their_span, _ = _enter(theirs)
    except BadInput as error:
        raise for_the_rival(error) from None
    lead = Times(their_span, less=our_span)
    p90, median, p10 = (lead.time_for(lead.mass * share) for share in (0.9, 0.5, 0.1))
    not_ahead, behind = lead.chance_by(Fraction(0)), lead.chance_by(Fraction(0), before=True)
    ship.first = max(lead.mass - not_ahead, 0.0) + ship.arrives * (1 - rival.arrives)
    rival.first = behind + rival.arrives * (1 - ship.arrives)
    headline = f"{ship.name} is there first {percent(ship.first)} of the time"
    if median:
        headline += f", typically {duration(abs(median))} {'ahead' if median > 0 else 'behind'}"
    destination = ours.state.itinerary.destination
    return Chase(
        headline=headline,
        destination=destination and ours.scene.chart.need(destination).name,
        ship=ship,
        rival=rival,
        tie=max(not_ahead - behind, 0.0),
        neither=(1 - ship.arrives) * (1 - rival.arrives),
        lead_median_hours=median,
        lead_p10_hours=p10,
        lead_p90_hours=p90,
        bars=bars_of(lead),
        resolution_minutes=lead.resolution * 60,
        notes=notes,
    )


def for_the_rival(error: BadInput) -> BadInput:
    """Return an error about a ship's options as one about the rival's."""
    parts = [
        part._replace(name=RIVAL + part.name) if isinstance(part, OptionRef) else part
        for part in error.message.parts
    ]
    return BadInput("for the rival, ", *parts)


def _enter(entrant: Entrant) -> tuple[Runner, Span, list[str]]:
    name, scene, state, head_start, is_signal = entrant
    scene = scene_for_trip(scene, state)
    course = planning.plot(scene, state)
    if course.hours is None:
        raise BadInput(f"a chase needs the speed of each ship, and {name} has none")
    span, assumes = (
        (scene.game.signal(scene, state, course), [])
        if is_signal
        else span_of(scene, state, course)
    )
    times = Times(span)
    runner = Runner(
        name=name,
        origin=course.origin,
        way=course.way,
        head_start_hours=head_start,
        arrives=times.mass,
        median_hours=times.time_for(times.mass / 2),
        away_by_round=away_by_round(scene, state, course),
    )
    return runner, Series([span, fixed(-head_start)]), assumes
