"""What results are made of: working, tables and notices, and their form as JSON."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from fractions import Fraction
from functools import cache
from typing import Any, Literal, NamedTuple

from navicomp.core.messages import Part, for_programs, worded

Basis = Literal["text", "ruling", "house rule", "estimate", "GM"]

# Marks a field that the program needs and the JSON leaves out.
INTERNAL = {"internal": True}


class Line(NamedTuple):
    """One reason for one figure."""

    figure: str
    label: str
    amount: str
    basis: Basis = "text"


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    # A terminal shows only so many rows, and says how many more there are.
    first_rows: int | None = None


@dataclass(kw_only=True)
class Result:
    """Anything that a command returns. `campaign` names the one that it used."""

    campaign: str | None = None
    notes: list[str] = field(default_factory=list)


@dataclass
class Notice(Result):
    """A result that a headline and some tables describe."""

    headline: str
    facts: list[tuple[str, str]] = field(default_factory=list, metadata=INTERNAL)
    tables: list[Table] = field(default_factory=list, metadata=INTERNAL)


@dataclass
class Document(Result):
    """A result that is a file's whole text."""

    filename: str
    text: str


def plain(value: Any, word: Callable[[Part], str] = for_programs) -> Any:
    """Return a result as JSON data. An optional field that holds None is left out.

    `word` spells the options and commands that its messages name.
    """
    kind: Any = type(value)
    if kind in (str, int, float, bool) or value is None:
        return value
    if isinstance(value, str):
        return worded(value, word)
    if kind is Fraction:
        return value.numerator if value.denominator == 1 else float(value)
    if kind is dict:
        return {key: plain(item, word) for key, item in value.items()}
    if is_dataclass(value):
        shown = ((name, getattr(value, name), optional) for name, optional in _shown(kind))
        return {
            name: plain(item, word)
            for name, item, optional in shown
            if not (optional and item is None)
        }
    if hasattr(value, "_fields"):
        return plain(value._asdict(), word)
    return [plain(item, word) for item in value] if isinstance(value, Iterable) else str(value)


@cache
def _shown(kind: Any) -> list[tuple[str, bool]]:
    return [(f.name, f.default is None) for f in fields(kind) if "internal" not in f.metadata]
