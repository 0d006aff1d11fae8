"""Odd options and extreme house rules give a result or a clear error."""

from random import Random

import pytest

from navicomp import ffg
from navicomp.core.errors import BadInput, NavicompError
from navicomp.core.result_json import plain
from navicomp.report.describe import describe

OPTIONS = {
    "on_lanes": [True],
    "route": ["Hydian Way", "Rimma"],
    "quarters": [1, 4],
    "hours": ["1 minute", "1000000h"],
    "hours_left": ["1 minute", "1000000h"],
    "turns": [1, 1000],
    "jumps": [1, 30],
    "difficulty": [0, 9],
    "origin_lane": ["none"],
    "depart": ["edge", "atmosphere"],
    "arrive": ["orbit", "atmosphere"],
    "stale": [1, 6],
    "hull": ["9999/1", "3"],
    "drive": ["1/100", 1000],
    "backup": [15],
    "use_backup": [True],
    "drive_damaged": [True],
    "silhouette": [0, 20],
    "galaxy_mapper": [10],
    "master_starhopper": [True],
    "remove": ["9y9g9p"],
    "piloting": ["-", "yy"],
    "computers": ["-", "gg"],
    "via": ["Naboo", "M-10"],
    "avoid": ["Hydian Way", "Denon", "N-14"],
    "prefer": ["safest", "fastest", "fewest-checks"],
}
HOUSE = [
    'failure = "off-course"',
    'challenge_icons = "add"',
    'diagonal = "straight-line"',
    "bands.same-sector.from_squares = 100",
    "bands.across-galaxy.from_squares = 0",
    "bands.same-quadrant.hours = 0.1",
    "bands.next-quadrant.lane_hours = 100000",
    'routes."Hydian Way".per_square = 100000',
    'routes."Corellian Run".quarter = 0.1',
    'modifiers.no-lane = "yrrk"',
    'points.ten-minutes.hours = "0d1+999"',
    "results.half-time.amount = 1000",
    "results.half-calc.repeats = true",
    "results.faster.amount = 1000",
    'results.slower.symbol = "success"',
    "results.single-jump.amount = 1000",
    "results.off-course.cost = 1",
    'figures.drop_out_minutes = "0d1"',
    "figures.most_time_saved = 0",
    "figures.turn_minutes = 600",
    "figures.orbit_difficulty = 100",
]
ENDS = [{"squares": 0}, {"squares": 1000}, {}, {"origin": "Hoth", "destination": "Z-30"}]
ENDS += [{"origin": "Tatooine", "destination": "Bespin"}] * 3


TRIES = 60


@pytest.mark.parametrize("verb", ["plot", "jump"])
def test_a_result_or_a_clear_error(verb, house):
    results = 0
    for seed in range(TRIES):
        random = Random(seed)
        options = {name: random.choice(OPTIONS[name]) for name in random.sample(list(OPTIONS), 4)}
        options |= random.choice(ENDS) | {"intellect": 4, "rank": 2}
        options["policy"] = random.choice(["time", "harsh"])
        options["house"] = house("\n".join(random.sample(HOUSE, 3)))
        options |= {"forecast": True} if verb == "plot" else {"seed": seed, "rolled": "ssD"}
        try:
            result = getattr(ffg, verb)(**options)
        except NavicompError:
            continue
        results += 1
        assert result.hours >= 0, options
        assert plain(result), options
        assert describe(result), options
    assert results >= TRIES * 0.4


def test_drop_outs_too_wide_to_add_up_are_refused(house):
    rules = house('figures.drop_out_minutes = "20d100"')
    with pytest.raises(BadInput, match="too many to forecast"):
        ffg.plot(squares=9, jumps=100, intellect=3, forecast=True, house=rules)


def test_the_odds_of_any_pool(cli):
    assert cli("ffg odds g")["odds"]["success"] == 0.5
    assert cli("ffg odds k")["odds"]["success"] == 0
    assert sum(chance for _, chance in cli("ffg odds yr --joint")["joint"]) == pytest.approx(1)
    assert "at most" in cli.error("ffg odds 20y20r --joint")
