"""The symbols on FFG's narrative dice, and how they cancel."""

import re
from collections import Counter
from typing import NamedTuple

from navicomp.core.errors import BadInput, quoted
from navicomp.core.numbers import count

MOST_SYMBOLS = 200
SYMBOLS = {
    "s": "success",
    "a": "advantage",
    "T": "triumph",
    "f": "failure",
    "t": "threat",
    "D": "despair",
}

_PLURALS = {"success": "successes", "advantage": "advantage", "threat": "threat"}
_NOTHING = {"", "-", "0", "blank", "nothing", "none"}
_TERM = re.compile(
    r"[ ,+;&]*(?:and )?(?:([0-9]{1,9}) *(?:[x×*] *)?)?([a-z]+)(?: *[x×*] *([0-9]{1,9}))?", re.I
)


class Roll(NamedTuple):
    """A net result. Negative successes are failures, and negative advantage is Threat."""

    successes: int = 0
    advantage: int = 0
    triumphs: int = 0
    despairs: int = 0

    @property
    def succeeds(self) -> bool:
        return self.successes >= 1

    def __str__(self) -> str:
        amounts = {
            "net success" if self.successes > 0 else "net failure": abs(self.successes),
            "advantage" if self.advantage > 0 else "threat": abs(self.advantage),
            "triumph": self.triumphs,
            "despair": self.despairs,
        }
        said = [symbols(amount, name) for name, amount in amounts.items() if amount]
        return ", ".join(said if self.successes else ["no net success", *said])

    def plus(self, other: "Roll") -> "Roll":
        return Roll(*map(int.__add__, self, other))


class Symbols(NamedTuple):
    """Symbols that are added to a roll whatever the dice show. They read back from their words."""

    success: int = 0
    advantage: int = 0
    triumph: int = 0
    failure: int = 0
    threat: int = 0
    despair: int = 0

    def __str__(self) -> str:
        return ", ".join(symbols(n, name) for name, n in self._asdict().items() if n) or "-"

    def plus(self, other: "Symbols") -> "Symbols":
        return Symbols(*map(int.__add__, self, other))

    def net(self) -> Roll:
        return net("".join(letter * n for letter, n in zip(SYMBOLS, self, strict=True)))


NO_SYMBOLS = Symbols()


def symbols(amount: int, name: str) -> str:
    """Return a count of one symbol in words, as `2 successes` or `3 threat`."""
    return count(amount, name, name + "es" if name.endswith("ss") else _PLURALS.get(name, ""))


def net(letters: str) -> Roll:
    """Cancel symbols into a net result.

    A Triumph is also a success and a Despair a failure; their own effects never cancel.
    """
    n = letters.count
    return Roll(n("s") + n("T") - n("f") - n("D"), n("a") - n("t"), n("T"), n("D"))


def read_roll(text: str) -> Roll:
    """Read the symbols that some dice show, and cancel them."""
    return read_symbols(text).net()


def read_symbols(text: str) -> Symbols:
    """Read symbols such as `2 success 1 threat`, `2s 1t` or `sst`, with T and D in capitals."""
    text = text.strip().rstrip(".,")
    if re.search(r"\bnet\b", text, re.I):
        raise BadInput('leave out "net": type the symbols, and a Triumph adds its own success')
    shown: Counter[str] = Counter()
    read = len(text) if text.lower() in _NOTHING else 0
    while read < len(text):
        term = _TERM.match(text, read)
        letters = _letters(term[2]) if term else ""
        if not term or not letters:
            raise BadInput(
                f"cannot read {quoted(text[read:].strip(' ,+'))} as symbols; write them like "
                '"2 success 1 threat", with success, advantage, triumph, failure, threat, despair'
            )
        for letter in letters:
            shown[letter] += int(term[1] or 1) * int(term[3] or 1)
        read = term.end()
    if shown.total() > MOST_SYMBOLS:
        raise BadInput(f"a roll can show at most {MOST_SYMBOLS} symbols")
    return Symbols(*(shown[letter] for letter in SYMBOLS))


def _letters(word: str) -> str:
    if len(word) > 2 or word.lower() in ("th", "tr"):
        for letter, name in SYMBOLS.items():
            if (name + "es").startswith(word.lower()) or word.lower() in (
                name + "s",
                name[:4] + "s",
            ):
                return letter
    # Only t and T need their case to tell them apart.
    letters = word.translate(str.maketrans("SAFd", "safD"))
    return letters if set(letters) <= set(SYMBOLS) else ""
