"""Telling the GM what an edit has dropped."""

from collections.abc import Sequence

from navicomp.core.numbers import count

_MOST_NAMED = 8


def dropped(*things: str) -> list[str]:
    """Return a note that lists what an edit dropped, or no note if each thing is empty."""
    listed = "; ".join(filter(None, things))
    return [f"Dropped {listed}. Undo brings it all back."] if listed else []


def named(noun: str, names: Sequence[str]) -> str:
    """Return words such as `2 stops (Denon, Eriadu)`, or none if there are no names."""
    if not names:
        return ""
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return f"{count(len(names), noun)} ({', '.join(names[:_MOST_NAMED])}{more})"
