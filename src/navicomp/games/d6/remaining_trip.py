"""The options that finish a trip which stopped short, as changes to those that it began with."""

from fractions import Fraction
from typing import Any

from navicomp.engine.flight import Flight
from navicomp.games.d6.difficulty import Hop
from navicomp.games.d6.records import saved_route
from navicomp.games.d6.requests import D6Jump

# These spoke of the place that the ship has now left.
_LEFT_BEHIND = dict.fromkeys(("from_port", "from_region", "hours_left"))


def after_no_jump(flight: Flight[D6Jump], hop: Hop) -> dict[str, Any]:
    if hop.sets_out:
        return {}
    rest = _rest(flight, hop, Fraction(hop.part - 1, hop.parts)) if hop.part > 1 else {}
    return _LEFT_BEHIND | rest | {"planned_stop": True}


def after_mishap(
    flight: Flight[D6Jump], hop: Hop, flown: Fraction, *, off_course: bool
) -> dict[str, Any]:
    """`flown` is the share of the whole jump that is behind the ship."""
    request = flight.request
    onward = _LEFT_BEHIND | {
        "planned_stop": False,
        "hasty": False,
        "calculation": None,
        "stored_data": False,
    }
    if hop.parts == 1 and not hop.run:
        # The GM's figure was for a jump from a port, not from wherever this is.
        onward["difficulty"] = None
    onward |= _rest(flight, hop, flown)
    if off_course and hop.origin and not request.hours and request.squares is None:
        # A wrong system is not on the old course, so the way on is estimated afresh.
        onward["hours_left"] = None
    return onward


def _rest(flight: Flight[D6Jump], hop: Hop, flown: Fraction) -> dict[str, Any]:
    """What is left of a jump that has been partly flown."""
    request, rest = flight.request, dict[str, Any]()
    if hop.last and (hop.parts > 1 or hop.run):
        rest["checks"] = hop.parts - hop.part + 1
        route = saved_route(flight.scene, hop.origin, hop.destination)
        if route and "difficulty" in route and not (request.difficulty or hop.run):
            rest["difficulty"] = route["difficulty"]
    if not request.micro and _ends_at_named_stop(flight, hop):
        whole = hop.standard.hours
        left = max(whole * (1 - flown), min(whole, Fraction(1)))
        rest |= {"hours": None, "squares": None, "hours_left": left.limit_denominator(10**6)}
    return rest


def _ends_at_named_stop(flight: Flight[D6Jump], hop: Hop) -> bool:
    """A stop that the planner chose is not kept: the new course may have better ones."""
    via, end = flight.request.via, hop.destination
    return hop.last or bool(via and end and flight.scene.chart.find(via[0]).id == end.id)
