"""Odd options and extreme house rules give a result or one of our own errors."""

from contextlib import suppress
from random import Random

import pytest

from navicomp import NavicompError, serenity
from navicomp.core.results import plain
from navicomp.report.describe import describe

NAMES = ["Ezra", "Athens", "Sihnon", "Jiuxing", "Reno", "Paquin", "Verbena", "Kerry"]
OPTIONS = {
    "speed": [0.1, 1000, "7/3"],
    "rlm": [1, 100, 7.25],
    "distance": [1, 100_000],
    "difficulty": [0, 1000],
    "black": [True],
    "hard_burn": [True],
    "plot_points": [1, 30],
    "skill": ["d2", "d12+d12+d12"],
    "via": [["Ezra"], ["Reno", "Ezra", "Reno"]],
    "avoid": [["Sihnon"], ["Jiuxing", "Domino"], ["Reno / Domino"]],
    "prefer": ["fastest", "safest", "fewest-checks"],
}
HOUSE = {
    "one_roll": ["true"],
    "delay_per_point": [1, 100],
    "difficulty_cap": [1],
    "comm_lag": ['"minutes"'],
    "figures.rlm": ['"0d6"', '"0d6+5"', '"1d100"'],
    "figures.black": ['"0d6"', '"3d20"'],
    "figures.difficulty_divisor": [1, 100_000],
    "values.Ezra": [0, 100_000],
    "difficulties.easy": [99],
    "skyplexes.Jiuxing": ['"NE"'],
    'lanes."Ezra / Athens"': [1],
}


@pytest.mark.parametrize("seed", range(40))
def test_a_result_or_a_known_error(seed, house):
    random = Random(seed)

    def some(table):
        return {name: random.choice(table[name]) for name in random.sample(sorted(table), 3)}

    rules = house("".join(f"{name} = {value}\n" for name, value in some(HOUSE).items()))
    options = some(OPTIONS) | {"attribute": "d8", "house": rules}
    ends = random.sample(NAMES, 2)
    for verb, more in (
        (serenity.forecast, {"deadline": "30d"}),
        (serenity.jump, {"seed": seed}),
        (serenity.quote, {"seed": seed}),
        (serenity.chase, {"wave": seed % 2 == 0}),
    ):
        with suppress(NavicompError):
            result = verb(*ends, **options, **more)
            assert describe(result)
            assert plain(result)
