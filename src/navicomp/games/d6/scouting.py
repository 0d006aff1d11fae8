"""The time and the rolls that it takes to scout a route by micro jumps."""

from fractions import Fraction
from math import ceil

from navicomp.core.errors import BadInput
from navicomp.core.numbers import count, number
from navicomp.core.results import Line
from navicomp.games.d6.estimates import LEAST_SQUARES, Standard, squares_in_words
from navicomp.games.d6.rulebook import MOST_ROLLS, D6Rules


def scouting_standard(rules: D6Rules, squares: Fraction) -> Standard:
    """Return the duration of scouting this far, which no drive class changes."""
    if squares > MOST_ROLLS:
        raise BadInput(f"at most {MOST_ROLLS} squares can be scouted at a time")
    figures = rules.scouting
    jumps = max(ceil(squares * figures.jumps_per_square), figures.least_jumps)
    hours = jumps * figures.hours_per_jump
    label = (
        f"Scouting {squares_in_words(max(squares, LEAST_SQUARES))}, "
        f"{count(jumps, 'micro jump')} of {number(figures.hours_per_jump)} h"
    )
    line = Line("Time", label, f"{number(hours)} h", rules.basis("scouting", "ruling"))
    return Standard(hours, "scouting", [line], rolls=max(ceil(squares), 1))
