"""The pieces that a report is made of. All their text is plain, and each renderer escapes it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from navicomp.campaign.events import StoredBeat
from navicomp.core.numbers import percent
from navicomp.core.results import Table
from navicomp.dice.roller import Handful


class Headline(NamedTuple):
    text: str
    detail: str = ""


class Heading(NamedTuple):
    text: str


class Facts(NamedTuple):
    pairs: Sequence[tuple[str, str]]


class Dice(NamedTuple):
    handful: Handful


class Chances(NamedTuple):
    chances: Mapping[str, float]

    def words(self, space: str = " ") -> str:
        each = (f"{percent(chance)} {name.lower()}" for name, chance in self.chances.items())
        return ", ".join(words.replace(" ", space) for words in each)


class Working(NamedTuple):
    """Each line is a figure, a label, an amount and a basis."""

    lines: Sequence[tuple[str, str, str, str]]


class Notes(NamedTuple):
    notes: Sequence[str]


class Story(NamedTuple):
    beats: Sequence[StoredBeat]


class Histogram(NamedTuple):
    """Bars of equal width, with the words for its two ends."""

    chances: Sequence[float]
    start: str
    end: str


Block = Headline | Heading | Facts | Dice | Chances | Working | Notes | Story | Histogram | Table
Report = list[Block]


def is_empty(block: Block) -> bool:
    return not (block.rows if isinstance(block, Table) else block[0])
