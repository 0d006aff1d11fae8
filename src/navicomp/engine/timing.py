"""How long a trip can take, described exactly. The games write these; the forecast sums them."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, reduce
from math import lcm
from operator import and_
from typing import NamedTuple

from navicomp.dice.totals import PlainDice, Totals
from navicomp.engine.flight import Step
from navicomp.engine.steps import Delay, RolledDelay, Travel

NEVER = "the check can never succeed"


class Case(NamedTuple):
    """With this chance, it takes `hours` plus a roll of `dice`, at `unit` hours a pip."""

    chance: float
    hours: Fraction
    dice: Totals | None = None
    unit: Fraction = Fraction(1)


@dataclass(frozen=True, eq=False)
class Spread:
    """One step of a trip. `lost` holds the chances of endings whose length is the GM's call."""

    cases: Sequence[Case]
    lost: Mapping[str, float] = field(default_factory=dict)

    @cached_property
    def denominator(self) -> int:
        """The fewest parts of an hour in which all of its times are whole."""
        return lcm(*{each.denominator for case in self.cases for each in (case.hours, case.unit)})


@dataclass(frozen=True, eq=False)
class Series:
    """Independent steps, one after another."""

    steps: Sequence["Span"]


@dataclass(frozen=True, eq=False)
class Either:
    """Ways that exclude each other, so that their chances add."""

    ways: Sequence["Span"]


@dataclass(frozen=True, eq=False)
class Retries:
    """The time lost before a check is passed. Each try gets out with the chance `escape`.

    `escape` is given, not found by subtraction, so that it stays exact however small it is.
    """

    failure: Spread
    escape: float


@dataclass(frozen=True, eq=False)
class Shared:
    """The cases of one roll, with their chances. Every step with the same `key` gets that roll."""

    key: Hashable
    cases: Sequence[tuple[float, Spread]]


Span = Spread | Series | Either | Retries | Shared


def fixed(hours: Fraction, chance: float = 1.0) -> Spread:
    return Spread([Case(chance, hours)])


def scaled(spread: Spread, factor: float) -> Spread:
    return Spread(
        [case._replace(chance=case.chance * factor) for case in spread.cases],
        {reason: chance * factor for reason, chance in spread.lost.items()},
    )


def until_passed(failure: Spread, otherwise: Spread) -> Span:
    """A check tried until it does not fail. The two spreads are the halves of one attempt."""
    escape = sum(case.chance for case in otherwise.cases) + sum(otherwise.lost.values())
    if not escape:
        return Spread([], {NEVER: 1.0})
    return Series([Retries(failure, escape), scaled(otherwise, 1 / escape)])


def fixed_hours(steps: Sequence[Step]) -> Fraction:
    """Return the time that some steps take, leaving out the delays that are rolled."""
    return sum((step.hours for step in steps if isinstance(step, Delay | Travel)), Fraction(0))


def one_of(ways: Sequence[tuple[float, Sequence[Step]]]) -> Span:
    """Return the time of outcomes that exclude each other, each given as its chance and steps."""
    rolls = [
        Counter((step.dice, step.unit) for step in steps if isinstance(step, RolledDelay))
        for _, steps in ways
    ]
    # A roll that every outcome makes is summed once.
    shared = reduce(and_, rolls) if rolls else Counter()
    cases: list[Case] = []
    longer: list[Span] = []
    for (chance, steps), rolled in zip(ways, rolls, strict=True):
        first, *more = _rolled(rolled - shared) or [Case(1.0, Fraction(0))]
        case = first._replace(chance=chance, hours=fixed_hours(steps))
        if more:
            longer.append(Series([Spread([each]) for each in (case, *more)]))
        else:
            cases.append(case)
    either = Either([Spread(cases), *longer]) if longer else Spread(cases)
    return Series([either, *(Spread([case]) for case in _rolled(shared))]) if shared else either


def _rolled(rolls: Mapping[tuple[PlainDice, Fraction], int]) -> list[Case]:
    return [
        Case(1.0, Fraction(0), dice.times(times).totals(), unit)
        for (dice, unit), times in rolls.items()
    ]
