"""The kinds of value that a request holds: how each is read, limited and described."""

import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal

from pydantic_core import core_schema

from navicomp.core.calendar import Calendar
from navicomp.core.clock import brief
from navicomp.core.errors import BadInput, either, quoted
from navicomp.core.names import key_of
from navicomp.core.numbers import number, read_number

LONGEST_NAME = 100
LONGEST_HOURS = 1_000_000
# The `unit` of a sum of money. Sums are compared as bare numbers, so lesser coins are not taken.
MONEY = (
    r"^(?:[₢₡¤$£€]|cr\.?)"
    r"|(?:[₢₡¤$£€]|(?:(?:imperial|republic|alliance) )?cr(?:ed(?:it)?)?s?|gp|gold(?: pieces?)?)\.?$"
)

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_NUMERIC = {"type": ["number", "string"]}
_NUMBER_TYPES = (float, Fraction, str)

# A `notation` is a game's own way of writing something, such as 5D+2.
ValueKind = Literal["number", "time", "choice", "text", "notation", "file"]


@dataclass(frozen=True, eq=False)
class Value:
    """A kind of value. Put in `Annotated[...]`, it reads a field for every interface alike.

    `metavar` only stands for the value in help text. `accepts` are the types that a Python caller
    may give. If it takes `many`, the `kind` and `accepts` are those of each one.
    """

    read: Callable[[Any], Any]
    metavar: str
    schema: Mapping[str, Any] = field(default_factory=lambda: {"type": "string"})
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] | None = None
    many: bool = False
    _: KW_ONLY
    kind: ValueKind = "notation"
    accepts: tuple[type, ...] = (int, str)
    # If files are taken, a folder stands for those in it whose names end with this.
    folder_suffix: str = ""

    def __get_pydantic_core_schema__(self, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, *_: object) -> dict[str, Any]:
        return dict(self.schema)


def whole(low: int, high: int, unit: str = "") -> Value:
    """Accept a whole number. With a `unit`, as for `amount`, a form must give it a box for text."""

    def read(value: object) -> int:
        amount = value if type(value) is int else _without_unit(value, unit)
        if amount.denominator != 1 or not low <= amount <= high:
            raise BadInput(f"must be a whole number from {low:,} to {high:,}, not {quoted(value)}")
        return int(amount)

    schema = {"type": ["integer", "string"], "minimum": low, "maximum": high}
    return Value(read, "N", schema, bounds=None if unit else (low, high), kind="number")


def amount(low: Fraction | int, high: int, unit: str = "") -> Value:
    """Accept an exact number. `unit` is a pattern for what people write around it, as in `x1/2`."""

    def read(value: object) -> Fraction:
        exact = _without_unit(value, unit)
        if not low <= exact <= high:
            raise BadInput(f"must be from {number(low)} to {high:,}, not {quoted(value)}")
        return _simple(exact)

    return Value(read, "N", _NUMERIC, kind="number", accepts=_NUMBER_TYPES)


def length_of_time(calendar: Calendar, low: Fraction = Fraction(0)) -> Value:
    def read(value: object) -> Fraction:
        length = calendar.read_duration(value)
        if not low <= length <= LONGEST_HOURS:
            limits = f"{brief(low)} to {LONGEST_HOURS:,} hours"
            raise BadInput(f"must be from {limits}, not {quoted(value)}")
        return _simple(length)

    return Value(read, "TIME", _NUMERIC, kind="time", accepts=_NUMBER_TYPES)


def or_none(value: Value) -> Value:
    """Accept a value, or the word none for no value."""

    def read(given: object) -> object:
        return None if key_of(str(given)[:LONGEST_NAME]) == "none" else value.read(given)

    return replace(value, read=read)


def choice(*choices: str, also: Mapping[str, str] | None = None) -> Value:
    """Accept one of some words, in any case or punctuation. `also` maps other spellings to them."""
    spellings = {key_of(word): word for word in choices}
    spellings |= {key_of(other): word for other, word in (also or {}).items()}

    def read(value: object) -> str:
        if word := spellings.get(key_of(str(value)[:LONGEST_NAME])):
            return word
        raise BadInput(f"must be {either(choices)}, not {quoted(value)}")

    schema = {"type": "string", "enum": list(choices)}
    return Value(read, "WORD", schema, choices, kind="choice", accepts=(str,))


def text(longest: int = LONGEST_NAME, metavar: str = "TEXT", *, lines: bool = False) -> Value:
    def read(value: object) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise BadInput(f"must be text, not {quoted(value)}")
        written = str(value).replace("\r\n", "\n")
        if len(written) > longest:
            raise BadInput(f"is longer than the limit of {longest:,} characters")
        if _UNPRINTABLE.search(written):
            raise BadInput(f"{quoted(written)} holds a control character")
        return written.strip() if lines else " ".join(written.split())

    schema = {"type": "string", "maxLength": longest}
    return Value(read, metavar, schema, kind="text", accepts=(float, str))


def parsed(read: Callable[[str], Any], metavar: str) -> Value:
    """Accept a game's own notation. The `str` of a value must read back as the same value."""
    as_text = text(200).read
    return Value(
        lambda value: read(as_text(value if isinstance(value, dict | list) else str(value))),
        metavar,
        {"type": ["string", "integer"]},
    )


def many(each: Value, most: int) -> Value:
    """Accept a list of values. One bare value stands for a list of one."""

    def read(values: object) -> tuple[Any, ...]:
        listed = values if type(values) in (list, tuple) else [values]
        assert isinstance(listed, list | tuple)
        if len(listed) > most:
            raise BadInput(f"takes at most {most:,} values, not {len(listed):,}")
        return tuple(each.read(value) for value in listed)

    schema = {"type": "array", "items": dict(each.schema), "maxItems": most}
    return replace(each, read=read, schema=schema, bounds=None, many=True)


def _without_unit(value: object, unit: str) -> Fraction:
    is_text = isinstance(value, str)
    return read_number(re.sub(unit, "", str(value).strip(), flags=re.I) if is_text else value)


def _read_chance(value: object) -> Fraction:
    in_percent = isinstance(value, str) and value.strip().endswith("%")
    chance = read_number(str(value).strip().removesuffix("%") if in_percent else value)
    if in_percent or chance >= 1:
        chance /= 100
    if not Fraction(1, 100) <= chance <= 1:
        raise BadInput(f"must be from 1 to 100 percent, not {quoted(value)}")
    return _simple(chance * 100)


def _read_name(value: object) -> str:
    name: str = _ONE_LINE.read(value)
    if not key_of(name):
        raise BadInput(f"{quoted(value)} needs a letter or a digit in it")
    return name


def _simple(exact: Fraction) -> Fraction:
    """Round off a float's trailing noise, keeping twelve decimal places exactly."""
    return exact.limit_denominator(10**12)


_ONE_LINE = text()
NAME = Value(
    _read_name,
    "NAME",
    {"type": "string", "minLength": 1, "maxLength": LONGEST_NAME},
    kind="text",
    accepts=(str,),
)
PERCENT = Value(_read_chance, "PERCENT", _NUMERIC, kind="number", accepts=_NUMBER_TYPES)
# A length of time or a date, left as text for the game's calendar to read.
TIME_TEXT = replace(_ONE_LINE, metavar="TIME", kind="time")
