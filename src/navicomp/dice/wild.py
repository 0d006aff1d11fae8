"""West End's die codes, with the Wild Die and Character Points."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from navicomp.core.errors import BadInput, quoted
from navicomp.dice.handful import AVRAE, DICE_MAIDEN, FOUNDRY, BotRoll, Handful, handful_of
from navicomp.dice.roller import Dice, Face, face_of
from navicomp.dice.totals import Totals, add_up, die, read_total

MOST_DICE = 50
WILD_RULES = ("complication", "drop", "off")
# So far past the highest plain total, the chance of exploding there is under 1e-300.
_LONGEST_TAIL = 2400
_BY_HAND = {
    "complication": "A 1 on the Wild Die is a complication.",
    "drop": "On a Wild Die of 1, take off 1 and the highest plain die.",
}
_FLAGGED = re.compile(r"(.*?)[ ,]*(?:(?:with |and )?(?:a )?(?:complication|wild(?: die)? ?1)|!)")


class Code(NamedTuple):
    dice: int
    pips: int = 0

    def __str__(self) -> str:
        return f"{self.dice}D" + (f"+{self.pips}" if self.pips else "")

    def doubled(self) -> "Code":
        return Code(self.dice * 2, self.pips * 2)


def read_code(text: str) -> Code:
    match = re.fullmatch(r"([0-9]{1,9})(?:d6?(?:\+([0-9]{1,9}))?)?", text.lower().replace(" ", ""))
    if not match:
        raise BadInput(f"{quoted(text)} is not a die code; write it like 4D or 5D+2")
    code = Code(int(match[1]), int(match[2] or 0))
    if not 1 <= code.dice <= MOST_DICE:
        raise BadInput(f"a die code has 1 to {MOST_DICE} dice, not {code.dice:,}")
    if code.pips > 2:
        mended = Code(code.dice + code.pips // 3, code.pips % 3)
        raise BadInput(f"a die code ends in +1 or +2; three pips make a die, so {code} is {mended}")
    return code


class Total(NamedTuple):
    total: int
    complication: bool = False


@dataclass(frozen=True)
class WildRoll(Dice[Total]):
    """A skill roll; `code` is None where only the player knows it. `points` are extra dice."""

    code: Code | None
    wild: str = "complication"
    points: int = 0

    @property
    def example(self) -> str:
        code = self.code or Code(5)
        return str(((code.dice + self.points) * 7 + 1) // 2 + code.pips)

    @property
    def rollable(self) -> bool:
        return self.code is not None

    # A plot prices thousands of rolls with the same dice.
    @lru_cache(maxsize=64)  # noqa: B019
    def handful(self) -> Handful | None:
        if self.code is None:
            return None
        wild = 1 if self.wild != "off" and self.code.dice > 0 else 0
        plain = self.code.dice - wild
        bought = [f"{self.points}D from Character Points"] if self.points else []
        return handful_of(
            dice=("d6",) * plain + ("wild",) * wild + ("point",) * self.points,
            words=" + ".join(([str(self.code)] if self.code.dice else []) + bought),
            bots=self._bots(plain, wild, self.code.pips),
        )

    def _bots(self, plain: int, wild: int, pips: int) -> list[BotRoll]:
        def terms(wild_die: str, exploding: str) -> list[str]:
            counts = ((plain, "d6"), (wild, wild_die), (self.points, exploding), (pips, ""))
            return [f"{number}{name}" for number, name in counts if number]

        avrae, by_hand = terms("d6e6", "d6e6"), _BY_HAND[self.wild] if wild else ""
        drops = wild and self.wild == "drop"
        if drops:
            avrae[: 2 if plain else 1] = [_dropping_in_avrae(plain)]
        return [
            BotRoll(AVRAE, "+".join(avrae), "" if drops else by_hand),
            BotRoll(DICE_MAIDEN, " + ".join(terms("d6 ie6", "d6 ie6")), by_hand),
            BotRoll(FOUNDRY, "+".join(terms("dw", "d6x")), by_hand),
        ]

    def throw(self, random: Random) -> tuple[str, list[Face]]:
        assert self.code
        wild = self.wild != "off" and self.code.dice > 0
        plain = [face_of(random, 6) for _ in range(self.code.dice - wild)]
        exploded = _explode(random) if wild else []
        points = [face for _ in range(self.points) for face in _explode(random)]
        total = sum(plain + exploded + points) + self.code.pips
        if exploded == [1] and self.wild == "drop":
            total -= 1 + max(plain, default=0)
        faces = [
            Face(name, str(face))
            for name, rolled in (("d6", plain), ("wild", exploded), ("point", points))
            for face in rolled
        ]
        return str(total) + ("!" if exploded == [1] and self.wild == "complication" else ""), faces

    def read(self, text: str) -> Total:
        flagged = _FLAGGED.fullmatch(text.lower())
        # The table may have modifiers of its own, so a total is not checked against the code.
        total = read_total(flagged[1] if flagged else text, self.points, 10_000)
        return Total(total, bool(flagged))

    def can_show(self, result: Total) -> bool:
        return self.at_least(result.total) > self.at_least(result.total + 1) or result.total > 100

    def at_least(self, target: int) -> float:
        """Return the exact chance of reaching a target, however often the dice explode."""
        assert self.code
        target -= self.code.pips
        if target <= 0 or target > 6 * self.code.dice + _LONGEST_TAIL:
            return float(target <= 0)
        wild = self.wild if self.code.dice else "off"
        return _cached_tail(self.code.dice, wild, self.points, (target // 128 + 1) * 128)[target]


def _dropping_in_avrae(plain: int) -> str:
    """Return Avrae's text for plain dice and a Wild Die whose 1 takes the highest with it.

    Avrae has no "if". A Wild Die of 1 is made 0, so that it pushes the highest die out of the
    lowest that are kept. Any other counts in thousands, so that it is kept as well as they are,
    and the remainder after dividing by 999 turns thousands back into ones.
    """
    wild = "(1d6e6,)p1"
    return f"({'d6,' * plain}{wild}*1000)kl{plain}k>6%999" if plain else wild


def _explode(random: Random) -> list[int]:
    faces = [face_of(random, 6)]
    while faces[-1] == 6:
        faces.append(face_of(random, 6))
    return faces


def tail(dice: int, wild: str, points: int, length: int) -> list[float]:
    """Return the chance of totalling at least 0, 1, 2 and so on, for `length` totals."""
    if wild == "off":
        chances = _tail_of(add_up([(die(6), dice)]), length)
    else:
        others = _tail_of(add_up([(die(6), dice - 1)]), length)
        chances = _with_exploding_die(others)
        if wild == "drop":
            # One time in six the Wild Die shows 1: put the dropped total in that case's place.
            cases = zip(
                chances, [1.0, *others], _tail_without_highest(dice - 1, length), strict=False
            )
            chances = [chance - (one - dropped) / 6 for chance, one, dropped in cases]
    for _ in range(points):
        chances = _with_exploding_die(chances)
    return chances


_cached_tail = lru_cache(maxsize=256)(tail)


def _tail_of(totals: Totals, length: int) -> list[float]:
    all_ways = totals.all_ways
    chances = [ways / all_ways for ways in accumulate(reversed(totals.ways))]
    return ([1.0] * totals.low + chances[::-1] + [0.0] * length)[:length]


def _with_exploding_die(before: list[float]) -> list[float]:
    """Return the chances of reaching each total once an exploding die is added.

    On 1 to 5 the die is done; on 6 it rolls again against a target 6 lower.
    """
    after = [1.0] * 6
    a = b = c = d = e = 1.0
    for chance in before:
        after.append((a + b + c + d + e + after[-6]) / 6)
        a, b, c, d, e = b, c, d, e, chance
    return after[6:]


def _tail_without_highest(dice: int, length: int) -> list[float]:
    ways = [0] * (6 * dice + 1)
    for highest in range(1, 7):
        # Rolls whose highest die is this: those with none above it, less those with all below it.
        for sides, sign in ((highest, 1), (highest - 1, -1)):
            if sides and dice:
                for total, number in enumerate(add_up([(die(sides), dice)]).ways, dice - highest):
                    ways[max(total, 0)] += sign * number
    return _tail_of(Totals(0, tuple(ways) if dice else (1,)), length)
