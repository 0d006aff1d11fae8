"""The narrative dice, against icepool and faces written out afresh."""

from functools import reduce
from operator import add
from random import Random

import icepool
import pytest

from navicomp.core.errors import BadInput
from navicomp.dice.joint import joint_odds
from navicomp.dice.narrative import Check, ForceDice, Pool, handful, odds, read_pool
from navicomp.dice.symbols import Roll, read_roll

FACES = {
    "b": "- - s sa aa a",
    "k": "- - f f t t",
    "g": "- s s ss a a sa aa",
    "p": "- f ff t t t tt ft",
    "y": "- s s ss ss a sa sa sa aa aa T",
    "r": "- f f ff ff t t ft ft tt tt D",
}
WORTH = {
    "-": (0, 0, 0, 0),
    "s": (1, 0, 0, 0),
    "f": (-1, 0, 0, 0),
    "a": (0, 1, 0, 0),
    "t": (0, -1, 0, 0),
    "T": (1, 0, 1, 0),
    "D": (-1, 0, 0, 1),
}
POOLS = [*FACES, "", "ggypp", "ggyybbpprkk", "yyyy", "rrr", "kkk", "yyrr", "ygbrpk"]


def oracle(colours):
    def die(colour):
        faces = FACES[colour].split()
        return icepool.Die([reduce(add, (icepool.Vector(WORTH[s]) for s in f)) for f in faces])

    total = reduce(add, map(die, colours), icepool.Die([icepool.Vector(WORTH["-"])]))
    return {tuple(result): ways / total.denominator() for result, ways in total.items()}


@pytest.mark.parametrize("colours", POOLS)
def test_odds_and_joint_odds_agree_with_icepool(colours):
    wanted, pool = oracle(colours), read_pool(colours)
    assert dict(joint_odds(pool)) == pytest.approx(wanted, abs=1e-12)
    events = {
        "success": lambda r: r[0] > 0,
        "advantage": lambda r: r[1] > 0,
        "threat": lambda r: r[1] < 0,
        "triumph": lambda r: r[2] > 0,
        "despair": lambda r: r[3] > 0,
    }
    chances = {
        name: sum(p for r, p in wanted.items() if event(r)) for name, event in events.items()
    }
    assert vars(odds(pool)) == pytest.approx(chances, abs=1e-12)


def test_a_huge_pool_agrees_with_icepool():
    colours = "g" * 3 + "y" * 4 + "b" * 6 + "p" * 2 + "r" * 5 + "k" * 10
    joint = list(joint_odds(read_pool(colours)))
    for part in range(4):
        dice = [
            icepool.Die([sum(WORTH[s][part] for s in face) for face in FACES[colour].split()])
            for colour in colours
        ]
        total, found = reduce(add, dice), {}
        for roll, chance in joint:
            found[roll[part]] = found.get(roll[part], 0) + chance
        wanted = {value: ways / total.denominator() for value, ways in total.items()}
        assert found == pytest.approx(wanted, abs=1e-12)


@pytest.mark.parametrize("colours", ["", "k", "g", "yyyrrp"])
@pytest.mark.parametrize("most", [0, 1, 5])
def test_folding_only_merges_results(colours, most):
    wanted = {}
    for (successes, advantage, triumphs, despairs), chance in oracle(colours).items():
        roll = (max(successes, 0), advantage, min(triumphs, most), despairs)
        wanted[roll] = wanted.get(roll, 0) + chance
    assert dict(joint_odds(read_pool(colours)).folded(most, None)) == pytest.approx(wanted)


def test_a_triumph_is_also_a_success():
    assert odds(Pool(proficiency=1)).success == pytest.approx(8 / 12)
    assert read_roll("1 triumph").succeeds


def test_a_despair_is_also_a_failure():
    assert dict(joint_odds(Pool(challenge=1)))[Roll(-1, 0, 0, 1)] == pytest.approx(1 / 12)
    assert not read_roll("1 success 1 despair").succeeds


def test_triumph_and_despair_keep_their_own_effects():
    assert read_roll("triumph, despair") == Roll(0, 0, 1, 1)


def test_setback_dice_count_in_the_odds():
    # One success needs a Setback without a failure; two survive any.
    assert odds(read_pool("gk")).success == pytest.approx(3 / 8 * 4 / 6 + 1 / 8)


@pytest.mark.parametrize(("upgrades", "dice"), [*enumerate(["-", "p", "r", "rp", "rr"])])
def test_upgrades_on_an_empty_pool_add_dice(upgrades, dice):
    assert str(Pool().regraded(ability=(0, 0), difficulty=(upgrades, 0))) == dice


def test_surplus_downgrades_remove_nothing():
    assert str(read_pool("ygrp").regraded(ability=(0, 5), difficulty=(0, 5))) == "ggpp"


@pytest.mark.parametrize(
    ("intellect", "rank", "dice"), [(3, 2, "yyg"), (2, 4, "yygg"), (2, 0, "gg")]
)
def test_the_lower_figure_is_how_many_dice_are_proficiency(intellect, rank, dice):
    assert str(Pool.of_skill(intellect, rank)) == dice


@pytest.mark.parametrize(
    "written",
    [
        "yygppk",
        "2y 1g 2p 1k",
        "2dp+1da+2di+1ds",
        "2 Yellow, green, 2 difficulty dice, 1 setback die",
    ],
)
def test_pools_read_as_people_write_them(written):
    dice = handful(read_pool(written))
    assert (dice.discord, dice.foundry) == ("yygppk", "2dp+1da+2di+1ds")


@pytest.mark.parametrize("written", ["x", "61y", "1000000g", "yy-g", "2"])
def test_other_pools_are_refused(written):
    with pytest.raises(BadInput):
        read_pool(written)


@pytest.mark.parametrize(
    ("written", "roll"),
    [
        ("2 success 1 threat", Roll(2, -1)),
        ("2 Successes, and 1 Threat.", Roll(2, -1)),
        ("2s1t", Roll(2, -1)),
        ("sst", Roll(2, -1)),
        ("success x3, 1 fail, 2 adv", Roll(2, 2)),
        ("sTD", Roll(1, 0, 1, 1)),
        ("blank", Roll()),
    ],
)
def test_symbols_read_as_people_write_them(written, roll):
    assert read_roll(written) == roll


@pytest.mark.parametrize("written", ["12", "2 wins", "-1 success", "201 success", "1 net success"])
def test_other_symbols_are_refused(written):
    with pytest.raises(BadInput):
        read_roll(written)


def test_throws_show_every_face_and_no_other():
    random = Random(1)
    for colour, faces in FACES.items():
        shown = {Check(read_pool(colour)).throw(random)[0] or "-" for _ in range(200)}
        assert shown == set(faces.split())


def test_force_dice_average_two_thirds_of_a_pip_a_side():
    dice = ForceDice(6000)
    assert dice.read(dice.throw(Random(1))[0]) == pytest.approx((4000, 4000), rel=0.05)


@pytest.mark.parametrize("written", ["1 dark", "3 dark 1 light", "5 light", "2 grey"])
def test_pips_that_two_force_dice_cannot_show_are_refused(written):
    with pytest.raises(BadInput):
        ForceDice(2).read(written)
