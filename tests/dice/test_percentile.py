"""The d100, plain and open-ended, against icepool."""

from functools import cache
from random import Random

import icepool
import pytest

from navicomp import BadInput, spelljammer
from navicomp.dice.percentile import Percentile

BANDS = {
    "blunder": (-(10**6), -25),
    "absolute_failure": (-24, 5),
    "failure": (6, 75),
    "partial_success": (76, 90),
    "near_success": (91, 110),
    "success": (111, 175),
    "absolute_success": (176, 10**6),
}


@cache
def oracle(open_ended):
    if not open_ended:
        return icepool.d100
    # What lies past eleven more dice is below 1e-14.
    more = icepool.d100.explode(range(96, 101), depth=10)
    return icepool.d100.map(lambda n: n + more if n >= 96 else n - more if n <= 5 else n)


def chance(open_ended, low, high):
    die = oracle(open_ended)
    return sum(ways for n, ways in die.items() if low <= n <= high) / die.denominator()


@pytest.mark.parametrize("open_ended", [False, True])
@pytest.mark.parametrize("bonus", [-500, -130, -25, 0, 1, 40, 70, 71, 106, 175, 500])
def test_odds_agree_with_icepool(open_ended, bonus, house):
    rules = house(f"open_ended = {str(open_ended).lower()}")
    band = {
        name: chance(open_ended, low - bonus, high - bonus) for name, (low, high) in BANDS.items()
    }
    assert spelljammer.odds(bonus, house=rules).odds == pytest.approx(band, abs=1e-12)
    odds = spelljammer.plot(miles=25, rank=1, bonus=bonus, house=rules).legs[0].odds
    assert vars(odds) == pytest.approx(
        {
            "success": band["success"] + band["absolute_success"],
            "near": band["near_success"],
            "partial": band["partial_success"],
            "failure": band["failure"] + band["absolute_failure"] + band["blunder"],
        },
        abs=1e-12,
    )


@pytest.mark.parametrize("open_ended", [False, True])
def test_thrown_dice_agree_with_the_odds(open_ended):
    dice, random, throws = Percentile(open_ended), Random(1), 20_000
    totals = [dice.read(dice.throw(random)[0]) for _ in range(throws)]
    for target in (-95, -40, 1, 6, 50, 96, 101, 150, 197):
        p = chance(open_ended, target, 10**6)
        seen = sum(total >= target for total in totals) / throws
        assert seen == pytest.approx(p, abs=4 * (p * (1 - p) / throws) ** 0.5)


def test_typed_rolls():
    assert Percentile().read("00") == Percentile(True).read("00") == 100
    assert Percentile().read("07") == 7
    assert Percentile(True).read("-40") == -40
    for text in ("0", "101", "7.5"):
        with pytest.raises(BadInput):
            Percentile().read(text)
