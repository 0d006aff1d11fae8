"""Step 7: how long a wave takes between two places, whichever way a ship goes."""

from collections.abc import Sequence
from fractions import Fraction

from navicomp.core.clock import MINUTE, duration
from navicomp.core.errors import NoCourse
from navicomp.core.numbers import number
from navicomp.core.results import Basis, Line
from navicomp.games.serenity.hops import Hop, rlm_of
from navicomp.games.serenity.records import SerenityScene
from navicomp.games.serenity.requests import SerenityTrip
from navicomp.games.serenity.routes import Routes
from navicomp.games.serenity.rulebook import SerenityRules


def lag_in_words(hours: Fraction) -> str:
    return "real time" if hours < MINUTE else duration(hours)


def lag_hours(rules: SerenityRules, charted_hours: Fraction) -> Fraction:
    return charted_hours / rules.figures.lag_divisor * (1 if rules.comm_lag == "hours" else MINUTE)


def wave_hops(scene: SerenityScene, request: SerenityTrip, flown: Sequence[Hop]) -> Sequence[Hop]:
    """The standard course between a trip's ends. A wave has nothing to avoid."""
    a, b = flown[0].origin, flown[-1].destination
    if request.distance or not (a and b):
        return flown
    try:
        return (
            [] if a is b else Routes(scene, request.with_values(black=False), a, b).standard().hops
        )
    except NoCourse:
        return flown


def charted_hours(scene: SerenityScene, request: SerenityTrip, hop: Hop) -> Fraction:
    """Base hours without the die for the black."""
    return hop.lane_hours or hop.distance * rlm_of(scene, request, hop).charted


def comm_lag(
    scene: SerenityScene, request: SerenityTrip, flown: Sequence[Hop]
) -> tuple[Fraction, Line]:
    """In hours, and its working."""
    rules, hops = scene.rules, wave_hops(scene, request, flown)
    hours = sum((charted_hours(scene, request, hop) for hop in hops), Fraction(0))
    lag = lag_hours(rules, hours)
    same = not request.black and [hop.pair for hop in hops] == [hop.pair for hop in flown]
    way = "" if same else " by the standard route"
    label = f"{number(hours)} base hours{way} ÷ {rules.figures.lag_divisor}"
    amount = f"{number(lag / MINUTE)} min" if rules.comm_lag == "minutes" else f"{number(lag)} h"
    basis: Basis = rules.basis("comm_lag", rules.basis("figures.lag_divisor", "ruling"))
    return lag, Line("Comm lag", label, amount, basis)
