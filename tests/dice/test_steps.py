"""Serenity's step dice, against icepool."""

from collections import Counter
from random import Random

import icepool
import pytest

from navicomp import BadInput, serenity
from navicomp.dice.steps import StepRoll, Total, read_step

# The dice that so many Plot Points buy.
BOUGHT = {0: (), 1: (2,), 2: (4,), 3: (6,), 6: (12,), 7: (12, 2), 13: (12, 12, 2)}


def oracle(sides, points):
    """Each roll as its total, and whether every die shows 1."""

    def pool(dice):
        return sum((icepool.d(n) for n in dice), icepool.Die([0]))

    def judged(own, bought):
        return own + max(bought, points), own + bought == len(sides) + len(BOUGHT[points])

    return icepool.map(judged, pool(sides), pool(BOUGHT[points]))


@pytest.mark.parametrize("points", BOUGHT)
@pytest.mark.parametrize(
    ("attribute", "skill", "sides"),
    [("d2", None, (2,)), ("d8", "d6", (8, 6)), ("d12+d4", "d12+d2", (12, 4, 12, 2))],
)
def test_odds_agree_with_icepool(attribute, skill, sides, points):
    rolls = oracle(sides, points)
    ways = dict(rolls.items())

    def chance(least):
        hits = sum(n for (total, botch), n in ways.items() if total >= least and not botch)
        return hits / rolls.denominator()

    botch = sum(n for (_, botch), n in ways.items() if botch) / rolls.denominator()
    for difficulty in (1, 2, 3, 4, 7, 11, 15, 16, 19, 23, 31, 38, 57):
        course = serenity.plot(
            distance=1, difficulty=difficulty, attribute=attribute, skill=skill, plot_points=points
        )
        odds = course.legs[0].odds
        assert (odds.success, odds.extraordinary, odds.botch) == pytest.approx(
            (chance(difficulty), chance(difficulty + 7), botch), abs=1e-12
        )


@pytest.mark.parametrize(("sides", "points"), [((4,), 0), ((4, 2), 1), ((2, 2), 3), ((6,), 7)])
def test_thrown_dice_agree_with_the_odds(sides, points):
    dice, random, throws = StepRoll(sides, points), Random(1), 8000
    seen = Counter(tuple(dice.read(dice.throw(random)[0])) for _ in range(throws))
    rolls = oracle(sides, points)
    assert set(seen) <= set(rolls.outcomes())
    for roll, ways in rolls.items():
        p = ways / rolls.denominator()
        assert seen[roll] / throws == pytest.approx(p, abs=4 * (p / throws) ** 0.5)


@pytest.mark.parametrize(
    ("text", "sides"),
    [("d2", (2,)), ("D8", (8,)), ("1d10", (10,)), ("6", (6,)), ("d4 + d12", (12, 4)), ("none", ())],
)
def test_steps_as_people_type_them(text, sides):
    assert read_step(text).sides == sides


@pytest.mark.parametrize("text", ["d7", "d20", "d8+d6", "d", "-d4", "d12+" * 5 + "d2", "nan"])
def test_what_is_not_a_step(text):
    with pytest.raises(BadInput, match="not a step"):
        read_step(text)


def test_a_typed_total_is_a_botch_only_when_it_has_to_be():
    assert StepRoll((8, 6)).read("2") == Total(2, botch=True)
    assert StepRoll((8, 6)).read("3") == Total(3)
    # The bought d6 counts as 3 whether it shows 1, 2 or 3.
    assert StepRoll((8, 6), 3).read("5") == Total(5)
    assert StepRoll((8, 6), 3).read("botch") == Total(5, botch=True)
