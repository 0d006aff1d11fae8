"""Odd options and extreme house rules give a result or one of our own errors."""

import json
from collections import Counter
from random import Random

from navicomp import NavicompError, spelljammer
from navicomp.core.result_json import plain
from navicomp.report.describe import describe

RUNS = 40
TRIPS = [
    {"origin": "Rock", "destination": "Reef"},
    {"origin": "Rock", "destination": "Rock", "via": ["Reef", "0,0,0"]},
    {"origin": "1e12,0,-1e12", "destination": "Gate"},
    {"origin": "Rock", "destination": "7,-300,0.001", "avoid": "Gate"},
    {"origin": "Rock", "destination": "Reef", "miles": 333},
    *({"miles": miles} for miles in (0.001, 130, 999, 10**13)),
]
OPTIONS = {
    "rank": [1, 19, 100],
    "bonus": [-500, -24, 500],
    "modifier": [-500, 500],
    "anchor": [True],
    "rounds": [1, 1000],
    "no_overpower": [True],
    "astral_limit": [0.001, "100/3", 10**13],
    "astral_speed": [0.01, 10**13],
    "spell_points": [0, 3],
    "prefer": ["cheapest", "fastest", "safest", "fewest-checks"],
}
HOUSE = {
    "open_ended": ["true"],
    "overpower_risky_plots": ["false"],
    "results.failure": [5, 90],
    "spell_points.attempt": [0, 1000],
    "figures.penalty": [1, 1000],
    "figures.risky_step_percent": [1, 7, 1000],
    "figures.risky_rounds": [1, 1000],
    "figures.sight_percent": [0],
    "ranks.1.safe": ['"any"', 0.001, 10**13],
    "ranks.1.risky": [0.001, 10**13],
}


def test_a_result_or_a_known_error_and_often_a_result(sphere, house):
    results = Counter()
    for seed in range(RUNS):
        options = odd_options(seed, house) | sphere
        for name, verb, more in (
            ("forecast", spelljammer.forecast, {"deadline": "9h"}),
            ("chase", spelljammer.chase, {}),
            ("jump", spelljammer.jump, {"seed": seed, "retry": True, "dry_run": True}),
            ("stepwise", spelljammer.jump, {"seed": seed, "stepwise": True}),
        ):
            try:
                result = verb(**options, **more)
            except NavicompError:
                continue
            if name == "stepwise":
                result = stopped_after_two_steps(result, sphere)
            assert describe(result), (name, seed)
            assert json.dumps(plain(result), allow_nan=False), (name, seed)
            results[name] += 1
    assert min(results[name] for name in ("forecast", "chase", "jump", "stepwise")) >= RUNS / 2


def stopped_after_two_steps(trip, campaign):
    """A trip that has begun is never refused its next step."""
    for answer in (None, None, "stop"):
        if trip.question:
            trip = spelljammer.resume(answer or trip.question.suggested, **campaign)
    assert trip.ending in ("arrived", "stopped")
    return trip


def odd_options(seed, house):
    random = Random(seed)

    def some(table):
        return {name: random.choice(table[name]) for name in random.sample(sorted(table), 3)}

    rules = house("".join(f"{name} = {value}\n" for name, value in some(HOUSE).items()))
    usual = {"rank": 1, "bonus": 60, "astral_speed": 50, "pilot_rank": 2, "house": rules}
    return usual | random.choice(TRIPS) | some(OPTIONS)
