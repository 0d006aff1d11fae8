"""The one source of rolls and choices: typed in, answered one by one, or left to a seed.

A trip is a pure function of its request, its seed and its answers so far. To resume one, or to
take back a step, run it again with more answers or fewer.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Generic, Literal, NamedTuple, TypeVar

from navicomp.core.errors import BadInput, either, quoted
from navicomp.core.names import key_of

T = TypeVar("T")

CHECK = "check"
ROLL = "roll"
ROLL_ALL = "auto"


class Face(NamedTuple):
    """`die` is a narrative die's name, `wild`, or `d6` and the like."""

    die: str
    shows: str


@dataclass(frozen=True)
class Handful:
    """Dice as they are picked up: one name a die, in words, and as text for dice bots."""

    dice: tuple[str, ...]
    words: str
    discord: str
    foundry: str


class Dice(ABC, Generic[T]):
    """Something to roll. A throw is written as a player would type it, then read like one."""

    entry: Literal["number", "symbols", "pips"] = "number"

    @property
    @abstractmethod
    def example(self) -> str:
        """A result as it could be typed."""

    @abstractmethod
    def handful(self) -> Handful | None: ...

    @abstractmethod
    def throw(self, random: Random) -> tuple[str, list[Face]]: ...

    @abstractmethod
    def read(self, text: str) -> T: ...

    def can_show(self, result: T) -> bool:
        """A typed result that they cannot is still taken, since the table may have added dice."""
        return True

    @property
    def rollable(self) -> bool:
        """False where only the players know the dice, so that the result has to be typed."""
        return True


@dataclass(frozen=True)
class Choice:
    id: str
    label: str
    cost: str = ""
    open: bool = True


@dataclass(frozen=True, kw_only=True)
class Question:
    """What a paused trip waits for. `auto` takes what is suggested, and rolls from then on."""

    name: str
    prompt: str
    entry: Literal["number", "symbols", "pips", "choice"]
    dice: Handful | None = None
    rollable: bool = False
    example: str = ""
    choices: Sequence[Choice] = ()
    suggested: str = ROLL
    facts: Sequence[tuple[str, str]] = ()


class Paused(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass(frozen=True)
class Rolled(Generic[T]):
    value: T
    faces: list[Face] = field(default_factory=list)


def face_of(random: Random, sides: int) -> int:
    """`random()` is the one method whose sequence Python keeps the same between releases."""
    return int(random.random() * sides) + 1


class Roller:
    """`typed` pairs a roll's name with its result; a blank name fits any follow-up roll."""

    def __init__(
        self,
        seed: int,
        typed: Sequence[tuple[str, str]] = (),
        answers: Sequence[str] = (),
        *,
        stepwise: bool = False,
    ) -> None:
        self.seed = seed
        self.asked: list[str] = []
        self._random = Random(seed)
        self._typed = list(typed)
        self._answers = deque(answers)
        self._stepwise = stepwise
        self._ask_for_rolls = True

    def roll(self, name: str, prompt: str, dice: Dice[T]) -> Rolled[T] | None:
        """The result, or None if it was not typed and cannot be rolled here."""
        text = self._take_typed(name)
        if text is None and (self._ask_for_rolls or not dice.rollable):
            text = self._answer(prompt)
            if text is None and self._stepwise:
                raise Paused(
                    Question(
                        name=name,
                        prompt=prompt,
                        entry=dice.entry,
                        dice=dice.handful(),
                        rollable=dice.rollable,
                        example=dice.example,
                    )
                )
        if text is not None and text.lower() == ROLL_ALL:
            self._ask_for_rolls = False
        elif text is not None and text.lower() != ROLL:
            try:
                return Rolled(dice.read(text))
            except BadInput as error:
                raise BadInput(f"{prompt}: {error.problem}") from None
        if not dice.rollable:
            return None
        text, faces = dice.throw(self._random)
        return Rolled(dice.read(text), faces)

    def choose(
        self,
        name: str,
        prompt: str,
        choices: Sequence[Choice],
        default: str,
        facts: Sequence[tuple[str, str]] = (),
    ) -> str:
        """The id chosen, or `default` when nobody is asked. The first open choice is suggested."""
        answer = self._answer(prompt)
        open_ids = [choice.id for choice in choices if choice.open]
        if answer is None and self._stepwise:
            raise Paused(
                Question(
                    name=name,
                    prompt=prompt,
                    entry="choice",
                    choices=choices,
                    suggested=open_ids[0],
                    facts=facts,
                )
            )
        if answer is None:
            return default
        if answer.lower() == ROLL_ALL:
            self._ask_for_rolls = False
            return open_ids[0]
        for choice in choices:
            if key_of(choice.id) == key_of(answer):
                if not choice.open:
                    raise BadInput(
                        f"this roll cannot pay for {choice.id}, which costs {choice.cost}"
                    )
                return choice.id
        raise BadInput(f"{quoted(answer)} is not a choice here; answer {either(open_ids)}")

    @property
    def attended(self) -> bool:
        """Whether someone is there to answer, or has answered already."""
        return self._stepwise or bool(self._answers)

    def has_typed(self, name: str) -> bool:
        return any(typed_name == name for typed_name, _ in self._typed)

    def unused(self) -> list[str]:
        named = [text if name in (CHECK, "") else f"{name}={text}" for name, text in self._typed]
        return named + list(self._answers)

    def not_needed(self) -> list[str]:
        """The note on results that were typed and never asked for, if there are any."""
        unused = ", ".join(map(quoted, self.unused()))
        return [f"Not needed: {unused}."] if unused else []

    def _take_typed(self, name: str) -> str | None:
        for fit in (name,) if name == CHECK else (name, ""):
            for at, (typed_name, _) in enumerate(self._typed):
                if typed_name == fit:
                    return self._typed.pop(at)[1]
        return None

    def _answer(self, prompt: str) -> str | None:
        self.asked.append(prompt)
        return self._answers.popleft() if self._answers else None
