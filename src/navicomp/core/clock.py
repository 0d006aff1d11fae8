"""Lengths of time, read and written. Time is counted in exact hours."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter

from navicomp.core.errors import BadInput, quoted
from navicomp.core.numbers import count, read_number

MINUTE = Fraction(1, 60)
SECOND = Fraction(1, 3600)
DAY = Fraction(24)
# A piece of news, after the time that it tells of.
Dated = tuple[Fraction, str]

_PART = re.compile(r"\s*(?:,|and\b)?\s*([\d.½¼¾][\d.,/ ½¼¾]*?)\s*([a-z]+)")
TIME_UNITS = {
    spelling: unit
    for unit, spellings in {
        "second": "s sec secs",
        "minute": "m min mins",
        "hour": "h hr hrs",
        "day": "d",
        "week": "w wk wks",
        "month": "mo",
        "year": "y yr yrs",
    }.items()
    for spelling in (unit, unit + "s", *spellings.split())
}
_HOURS_AND_MINUTES = re.compile(r"([0-9]{1,7}):([0-5][0-9])")


def duration(hours: Fraction | float) -> str:
    """Return hours in words, as `3 days 18 hours`. Rounding comes first, so no unit overflows."""
    seconds = round(hours * 3600)
    if seconds >= 600:
        seconds = (seconds + 30) // 60 * 60
    parts = []
    for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute"), (1, "second")):
        amount, seconds = divmod(seconds, size)
        if amount:
            parts.append(count(amount, unit))
    return " ".join(parts) or ("under a second" if hours else "0 minutes")


# A long log has the same few lengths many thousands of times.
@lru_cache(maxsize=4096)
def brief(hours: Fraction | float) -> str:
    """Return hours in the short form that tables use, as `3d 18h`."""
    return re.sub(r"(\d) (\w)[a-z]+", r"\1\2", duration(hours))


def read_duration(value: object, week: int, month: int, year: int) -> Fraction:
    """Read a length of time as hours, given the days in a week, a month and a year."""
    text = value.strip().lower() if isinstance(value, str) else ""
    if clock := _HOURS_AND_MINUTES.fullmatch(text):
        return int(clock[1]) + int(clock[2]) * MINUTE
    if not re.search(r"[a-df-z:]", text):
        return read_number(value)
    sizes = {"second": SECOND, "minute": MINUTE, "hour": Fraction(1), "day": DAY}
    sizes |= {"week": DAY * week, "month": DAY * month, "year": DAY * year}
    hours, read = Fraction(0), 0
    while len(text) <= 80 and (part := _PART.match(text, read)) and part[2] in TIME_UNITS:
        hours += read_number(part[1]) * sizes[TIME_UNITS[part[2]]]
        read = part.end()
    if read < len(text):
        raise BadInput(f"{quoted(value)} is not a duration; write it like 500h or 3d 4h")
    return hours


def in_order(news: Iterable[Dated]) -> list[str]:
    """Return some news, earliest first. What happens at one time keeps the order that it had."""
    return [text for _, text in sorted(news, key=itemgetter(0))]
