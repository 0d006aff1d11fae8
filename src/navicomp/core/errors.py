"""The one family of errors that navicomp raises on purpose."""

from collections.abc import Sequence

# A problem that starts so goes straight on from its field's name, with no colon.
_RUNS_ON = ("must ", "is ", "takes ", "goes ", "needs ", "was ", "lists ")


class NavicompError(Exception):
    """Its message names the cause and, where there is one, the mend."""


class BadInput(NavicompError, ValueError):
    """A value, option or file that cannot be used. `field` is the option at fault, if one is."""

    def __init__(self, problem: str, field: str | None = None) -> None:
        super().__init__(f"{field}: {problem}" if field else problem)
        self.problem = problem
        self.field = field

    def worded(self, label: str) -> str:
        """The message, with the field called what one interface calls it."""
        joint = " " if self.problem.startswith(_RUNS_ON) else ": "
        return f"{label}{joint}{self.problem}"


class UnknownName(BadInput):
    """A name that matches nothing exactly."""

    def __init__(self, what: str, name: str, suggestions: Sequence[str], hint: str = "") -> None:
        mend = f"Did you mean {either(suggestions)}?" if suggestions else hint
        super().__init__(f"there is no {what} called {quoted(name)}. {mend}".strip())
        self.suggestions = tuple(suggestions)


class NoCourse(NavicompError):
    """The trip cannot be made as asked."""


class CampaignError(NavicompError):
    """A campaign that is missing, unreadable or unwritable, or in the wrong state."""


def either(words: Sequence[str]) -> str:
    """`a, b or c`."""
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in text)


def quoted(value: object) -> str:
    """A user's value, short and printable enough for a message."""
    text = printable(str(value)[:61])
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'
