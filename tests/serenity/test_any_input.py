"""Odd options and extreme house rules give a result or one of our own errors."""

from collections import Counter
from random import Random

from navicomp import NavicompError, serenity
from navicomp.core.result_json import plain
from navicomp.report.describe import describe

RUNS = 60
NAMES = ["Ezra", "Athens", "Sihnon", "Jiuxing", "Reno", "Paquin", "Verbena", "Kerry"]
NAMES += ["40% of the way from Ezra to Jiuxing", "99% of the way from Reno to Domino"]
OPTIONS = {
    "speed": [0.1, 1000, "7/3"],
    "rlm": [1, 100, 7.25],
    "distance": [1, 100_000],
    "difficulty": [0, 1000],
    "hours_left": [0, 0.001, 10**6],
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


def results_for(seed, house):
    """Call each verb with odd options, and return the names of those that gave a result."""
    random = Random(seed)

    def some(table):
        return {name: random.choice(table[name]) for name in random.sample(sorted(table), 3)}

    rules = house("".join(f"{name} = {value}\n" for name, value in some(HOUSE).items()))
    options = some(OPTIONS) | {"attribute": "d8", "house": rules}
    ends, answered = random.sample(NAMES, 2), []
    for verb, more in (
        ("forecast", {"deadline": "30d"}),
        ("jump", {"seed": seed}),
        ("quote", {"seed": seed}),
        ("chase", {"wave": seed % 2 == 0}),
    ):
        try:
            result = getattr(serenity, verb)(*ends, **options, **more)
        except NavicompError:
            continue
        assert describe(result)
        assert plain(result)
        answered.append(verb)
    return answered


def test_every_verb_mostly_gives_a_result_and_otherwise_a_known_error(house):
    results = Counter(verb for seed in range(RUNS) for verb in results_for(seed, house))
    assert len(results) == 4
    assert min(results.values()) >= 0.6 * RUNS, results
