"""What results are made of: working, tables and notices."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Basis = Literal["text", "ruling", "house rule", "estimate", "GM"]

# Marks a field that the program needs and the JSON leaves out.
INTERNAL = {"internal": True}
# What ends the name of a file that holds secrets, before its suffix.
GM_ONLY_ENDING = "-gm-only"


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

    @property
    def is_gm_only(self) -> bool:
        return self.filename.partition(".")[0].endswith(GM_ONLY_ENDING)
