"""Odd options and extreme house rules give a result or a clear error, never a traceback."""

import json
from random import Random

from navicomp import d6
from navicomp.core.errors import NavicompError
from navicomp.core.result_json import plain
from navicomp.report.describe import describe

TRIPS = [
    {"hours": "1m"},
    {"hours": 1_000_000},
    {"squares": 0},
    {"micro": True},
    {"origin": "Hoth", "destination": "Endor", "scout": True},
    {"origin": "A-1", "destination": "Z-30"},
    {"origin": "Hoth", "destination": "Bespin"},
    {"origin": "Hoth", "destination": "Bespin", "micro": True},
    {"origin": "Byss", "destination": "Nal Hutta"},
    {"origin": "A-1", "destination": "Kessel", "via": ["Corellia", "Z-30"]},
    {"origin": "Tatooine", "destination": "Coruscant", "avoid": ["Corellian Run", "N-13"]},
]
OPTIONS = {
    "difficulty": [1, "heroic", 1000],
    "traffic": ["major", "never"],
    "from_port": ["none"],
    "to_region": ["Wild Space"],
    "obstacles": [500],
    "run": ["kessel"],
    "checks": [1, 3],
    "extra_hours": [7, 10_000],
    "save_hours": [10_000],
    "chance": [1, 100],
    "data_age_days": [0, 10**7],
    "character_points": [2],
    "drive": [0.01, 1000],
    "backup": [1000],
    "traded_left": [-500, 500],
    "prefer": ["fastest", "safest"],
    **{flag: [True] for flag in ("hasty", "lost", "mynocks", "force_point", "planned_stop")},
}
HOUSE = {
    "wild_die": ['"drop"', "false"],
    "micro_jump": ['"added"'],
    "micro_minutes": [0, 10_000],
    "downloads_age": ["true"],
    "gazetteer": ["false"],
    "data_required": ["true"],
    "chain_gazetteer": ["false"],
    "lost_start": ['"no-starport"'],
    "hours_per_square": [0.1, 10_000],
    "regional_figure": ['"second-off-routes"'],
    "traffic.never": [0, 1000],
    "traffic.major": [1000],
    "modifiers.micro-jump": [0],
    "calculation.known": [0, 1_000_000],
    "calculation.lost": [0],
    "mishaps.radiation": [0, 1000],
    "figures.no_jump_miss": [1, 30],
    "figures.hasty_factor": [1, 10],
    "figures.mishap_dice": ['"0d6"', '"2d100"'],
    "figures.radiation_hours": ['"0d6"', '"2d100+999"', '"20d100"'],
    "figures.mynock_days": ['"0d6"', '"20d10"'],
    'regions."Deep Core / Outer Rim".second': [0, 100_000],
}


def some_of(random, choices):
    names = random.sample(sorted(choices), random.randint(0, 4))
    return {name: random.choice(choices[name]) for name in names}


def test_a_result_or_a_clear_error_and_mostly_a_result(house):
    seeds = [*range(50), 291, 490]
    assert sum(results_of(house, seed) for seed in seeds) >= 1.4 * len(seeds)


def results_of(house, seed):
    """How many of a plot and a jump give a result."""
    random, results = Random(seed), 0
    trip = random.choice(TRIPS) | some_of(random, OPTIONS)
    trip["skill"] = random.choice(["1D", "4D+2", "7D", "50D"])
    trip["house"] = house("\n".join(f"{k} = {v}" for k, v in some_of(random, HOUSE).items()))
    for verb, more in ((d6.plot, {"deadline": 500}), (d6.jump, {"seed": seed})):
        try:
            result = verb(**trip, **more)
        except NavicompError:
            continue
        json.dumps(plain(result), allow_nan=False)
        assert describe(result)
        assert all(leg.hours >= 0 for leg in result.legs)
        results += 1
    return results
