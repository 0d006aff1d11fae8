"""Messages that name options and commands as data, so that each renderer can word them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Self


class OptionRef(NamedTuple):
    """An option that a message names, with the value to give it if there is one."""

    name: str
    value: str = ""


class CommandRef(NamedTuple):
    """A command that a message names, such as `repair`, with the words and options after it."""

    name: str
    words: str = ""
    options: tuple[OptionRef, ...] = ()


Part = str | OptionRef | CommandRef


class Message(str):
    """Text that keeps the parts it was made from.

    The `hint` follows the text and says how to mend the problem, so it is left out for readers
    who cannot act on it. As a plain string, a message is worded for Python and HTTP callers.
    """

    parts: tuple[Part, ...]
    hint: tuple[Part, ...]

    def __new__(cls, *parts: Part, hint: Sequence[Part] = ()) -> Self:
        nested_hints = [each for part in parts if isinstance(part, Message) for each in part.hint]
        own, hint = tuple(_flattened(parts)), (*nested_hints, *_flattened(hint))
        message = super().__new__(cls, "".join(map(for_programs, (*own, *hint))))
        message.parts, message.hint = own, hint
        return message


def parts_of(text: str, *, hints: bool = True) -> tuple[Part, ...]:
    """Return the parts of a message, or plain text as its one part."""
    if not isinstance(text, Message):
        return (text,)
    return text.parts + text.hint if hints else text.parts


def worded(text: str, word: Callable[[Part], str], *, hints: bool = True) -> str:
    """Return a message as plain text, with `word` spelling each part."""
    return "".join(map(word, parts_of(text, hints=hints)))


def for_programs(part: Part) -> str:
    """Spell a part as Python and HTTP callers know it."""
    if isinstance(part, OptionRef):
        return f"`{_keyword(part)}`"
    if isinstance(part, CommandRef):
        return f"`{_spaced(part.name, part.words, *map(_keyword, part.options))}`"
    return part


def for_terminal(part: Part) -> str:
    """Spell a part as it is typed on the command line."""
    if isinstance(part, OptionRef):
        return _spaced(flag(part.name), part.value)
    if isinstance(part, CommandRef):
        return f"`navicomp {_spaced(part.name, part.words, *map(for_terminal, part.options))}`"
    return part


def for_reading(text: str) -> str:
    """Return a message as a handout or the log keeps it: in plain words, with no hint."""

    def word(part: Part) -> str:
        if isinstance(part, OptionRef):
            return _spaced(part.name.replace("_", " "), part.value)
        return part.name if isinstance(part, CommandRef) else part

    return worded(text, word, hints=False)


def without_hint(text: str) -> Message:
    """Return a message for a reader who cannot act on its hint."""
    return Message(*parts_of(text, hints=False))


def capitalised(text: str) -> str:
    """Return text with a capital first letter, and its other letters as they are."""
    return text[:1].upper() + text[1:]


def flag(option: str) -> str:
    """Return an option's name on the command line."""
    # A model cannot have a field called json.
    return "--" + option.removeprefix("as_").replace("_", "-")


def options_listed(*names: str, joint: str = "and") -> Message:
    """Name several options, as in `a, b and c`."""
    parts: list[Part] = []
    for at, name in enumerate(names):
        if at:
            parts.append(f" {joint} " if at == len(names) - 1 else ", ")
        parts.append(OptionRef(name))
    return Message(*parts)


def _keyword(option: OptionRef) -> str:
    return f"{option.name}={option.value}" if option.value else option.name


def _spaced(*words: str) -> str:
    return " ".join(filter(None, words))


def _flattened(parts: Sequence[Part]) -> Iterator[Part]:
    for part in parts:
        yield from part.parts if isinstance(part, Message) else [part]
