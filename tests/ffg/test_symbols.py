"""Fixed symbols added to a check, and the nearest world to a drop-out."""

from itertools import product

import pytest

from navicomp import ffg
from navicomp.dice.narrative import DICE
from navicomp.dice.symbols import net

NAVIGATOR = {"intellect": 2, "rank": 1}


@pytest.mark.parametrize("fixed", ["s", "aaa", "ft", "T", "D", "ssssss", "fffff", "tttttt"])
def test_the_odds_count_fixed_symbols(fixed):
    faces = [DICE[at].faces for at in (0, 1, 4)]
    rolls = [net("".join(shown) + fixed) for shown in product(*faces)]
    odds = ffg.plot(squares=1, symbols=fixed, **NAVIGATOR).legs[0].odds
    for chance, happens in (
        (odds.success, lambda roll: roll.succeeds),
        (odds.advantage, lambda roll: roll.advantage > 0),
        (odds.threat, lambda roll: roll.advantage < 0),
        (odds.triumph, lambda roll: roll.triumphs > 0),
        (odds.despair, lambda roll: roll.despairs > 0),
    ):
        assert chance == pytest.approx(sum(map(happens, rolls)) / len(rolls))
    joint = dict(ffg.odds("ygp", add_symbols=fixed, joint=True).joint)
    assert joint == pytest.approx({roll: rolls.count(roll) / len(rolls) for roll in set(rolls)})


def test_the_forecast_spends_fixed_symbols():
    """Eight successes always pass and save the most time, and a Triumph halves the rest."""
    options = {"squares": 1, "policy": "players", **NAVIGATOR}
    assert ffg.forecast(
        symbols="8s", add_symbols="1T", deadline="7h", **options
    ).deadline.chance == (pytest.approx(1))
    assert ffg.forecast(deadline="7h", **options).deadline.chance < 0.01


def test_a_navigators_symbols_count_on_every_check_and_the_gms_on_one(small, cli):
    cli("navigator add Hera --intellect 3 --symbols '1 success'")
    ffg.jump("West", "Pole", stepwise=True, campaign=small)
    ffg.resume(add_symbols="1 failure", campaign=small)
    for answer in ("nothing", "yes", "nothing"):
        trip = ffg.resume(answer=answer, campaign=small)
    failed, passed = (beat.text for beat in trip.story if beat.kind == "check")
    assert failed == "Astrogation: failure (no net success), with 1 success, 1 failure added"
    assert passed == "Astrogation: success (1 net success), with 1 success added"


def test_a_drop_out_names_the_nearest_world_that_is_not_secret(galaxy):

    campaign = galaxy({"Home": "A-5", "Base": "A-7", "Farm": "B-7", "Goal": "A-10"}, {})

    def first_drop_out():
        trip = ffg.jump("Home", "Goal", rolled="1s", dry_run=True, campaign=campaign)
        return next(beat.text for beat in trip.story if beat.kind == "drop_out")

    assert first_drop_out() == "Drop-out 1 of 2, at Deep space, A-7 (nearest world: Base)"
    ffg.atlas.hide("Base", campaign=campaign)
    assert first_drop_out().endswith("(nearest world: Farm)")
