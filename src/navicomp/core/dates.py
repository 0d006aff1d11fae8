"""Reading dates as people type them, in a table's calendar."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from navicomp.core.calendar import GREGORIAN, Calendar
from navicomp.core.clock import DAY, MINUTE
from navicomp.core.errors import BadInput, quoted

_TIME_OF_DAY = re.compile(
    r"(?:(?:^|[\s,]+)at\s+|[\s,]+|(?<=\d)t|^(?=.*[ap]m$))"
    r"(\d{1,2})(?::(\d\d)|(?= ?[ap]m$)) ?([ap]m)?$"
)
_OUR_MONTHS = (
    "January, February, March, April, May, June, July, August, September, October, November, "
    "December"
)
_OUR_WEEK = "Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday"
_YEAR_LAST = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})")
_IN_FIGURES = re.compile(r"(-?\d{1,5})(?:[-:/.](\d{1,2}))?[-:/.](\d{1,4})")
_MARKED = {
    "year": re.compile(r"\byear *(-?\d{1,6})\b"),
    "month": re.compile(r"(?<![^\W\d])month *(\d{1,2})(?!\d)"),
    "day": re.compile(r"(?<![^\W\d])day *(\d{1,4})\b"),
}
# Stands where a month's name was, so that the numbers on each side of it can be told apart.
_MONTH_NAME = "\0"
_UNMARKED = re.compile(
    r"(?:(-?\d{1,5})(?:st|nd|rd|th)?(?: of)?)? ?"
    r"(?:\0 ?(?:(\d{1,5})(?:st|nd|rd|th)?)? ?(-?\d{1,5})?)?"
)
# What could be meant as a length of time or a time of day: `1:30`, `1-2`, `1:05:30`, `1 day 6`.
_LIKE_A_TIME = re.compile(
    r"\d{1,3}(?:[-:]\d{1,2}|[:.][0-5]\d[:.][0-5]\d|[ ,]*(?:month|day) *\d.*|,?)"
    r"(?:[ ,]+(?:at +)?\d{1,2}:\d\d)?"
)


class UnclearDate(BadInput):
    """Something that is plainly a date, but that could be either of two days."""


class _Day(NamedTuple):
    """The parts of a date that were given. With no month, the day is the year's."""

    year: int | None
    month: int | None
    day: int | None


def read_date(calendar: Calendar, written: str, today: Fraction) -> Fraction:
    """Read a date as the calendar's hours.

    A date with no year is in the year of `today`. A weekday or a time of day alone is the next.
    """
    wrong = BadInput(
        f"{quoted(written)} is not a date in this calendar; write it like {calendar.date(today)}"
    )
    text, hours = " ".join(written.lower().split()), Fraction(0)
    time = _TIME_OF_DAY.search(text)
    # An era may be called AM.
    if time and time[3] not in map(str.lower, calendar.eras):
        hour, minute, half = int(time[1]), int(time[2] or 0), time[3]
        if minute > 59 or not (1 <= hour <= 12 if half else hour <= 23):
            raise wrong
        hour = hour % 12 + (12 if half == "pm" else 0) if half else hour
        text, hours = text[: time.start()], hour + minute * MINUTE
    if calendar.months.lower() == GREGORIAN:
        calendar, text = _with_our_names(calendar, _year_first(text))
    text, names = _without_names(calendar, text)
    weekday = next((day for day in calendar.weekdays if day.lower() in names), "")
    try:
        day = _parts(calendar, text, names)
        if day == (None, None, None) and (time or weekday):
            hours += today // DAY * DAY
            while hours <= today or (weekday and calendar.weekday(hours) != weekday):
                hours += DAY
            return hours
        hours += _start_of(calendar, day, calendar.year_of(today))
    except ValueError:
        raise wrong from None
    if weekday and calendar.weekday(hours) != weekday:
        raise UnclearDate(f"{quoted(written)} has the wrong weekday: it is {calendar.date(hours)}")
    return hours


def refuse_if_like_a_time(calendar: Calendar, written: str, today: Fraction) -> None:
    """Refuse a date that could as well be meant as a length of time or a time of day."""
    text = " ".join(written.lower().split())
    if not _LIKE_A_TIME.fullmatch(text):
        return
    ways = ["1h 30m for a length of time"]
    if clock := re.fullmatch(r"(\d+):([0-5]\d)", text):
        ways = [f"{int(clock[1])}h {int(clock[2])}m for a length of time"]
        if int(clock[1]) < 24:
            ways.append(f"'at {text}' for the time of day")
    raise BadInput(
        f"{quoted(written)} is ambiguous; write {', '.join(ways)}, or a date in full, "
        f"like {calendar.date(today)}"
    )


def _year_first(text: str) -> str:
    """Turn `14/3/2518` or `3/14/2518` round, provided that only one figure can be the month."""
    if not (figures := _YEAR_LAST.fullmatch(text)):
        return text
    month, day = sorted((int(figures[1]), int(figures[2])))
    if 1 <= month < day <= 12:
        either = f"{figures[3]}-{month:02}-{day:02} or {figures[3]}-{day:02}-{month:02}"
        raise UnclearDate(f"{quoted(text)} is ambiguous; write {either}")
    return f"{figures[3]}-{month}-{day}"


def _with_our_names(calendar: Calendar, text: str) -> tuple[Calendar, str]:
    """Give our own calendar its English names, and write out any that a date cuts short."""
    own = {name.lower() for name in (*calendar.weekdays, *calendar.eras)}
    week = _OUR_WEEK if calendar.weekdays == ("",) * 7 else ""
    names = [name for name in f"{_OUR_MONTHS}, {week}".lower().split(", ") if name]
    if not own.isdisjoint(names):
        return calendar, text

    def in_full(word: re.Match[str]) -> str:
        whole = (name for name in names if name.startswith(word[1]) and word[1] not in own)
        return next(whole, word[0])

    week = week or calendar.week
    named = replace(calendar, months=_OUR_MONTHS, usual_months=GREGORIAN, week=week)
    return named, re.sub(r"([a-z]{3,})\.?", in_full, text)


def _without_names(calendar: Calendar, text: str) -> tuple[str, dict[str, int | None]]:
    """Take the calendar's names out of a date, and return them too, an era's with its year."""
    months = {month.name.lower() for month in calendar.year.months}
    eras = {era.lower() for era in calendar.eras}
    known = {*months, *eras, *map(str.lower, calendar.weekdays)} - {""}
    found: dict[str, int | None] = {}
    # The longest go first, so that `Second Seed` is not taken for `Seed`.
    for name in sorted(known, key=lambda each: (-len(each), each)):
        pattern = rf"(?<![^\W\d]){re.escape(name)}(?![^\W\d])"
        if name in eras:
            pattern = rf"(?:year *)?(?<!\d)(-?\d{{1,6}}) *{pattern}"
        if match := re.search(pattern, text):
            found[name] = int(match[1]) if name in eras else None
            mark = _MONTH_NAME if name in months else ""
            text = f"{text[: match.start()]} {mark} {text[match.end() :]}"
    if sum(day.lower() in found for day in calendar.weekdays) > 1 or len(eras & found.keys()) > 1:
        # Leave what no date can hold, since a date has one weekday and one era.
        text += " ?"
    return text, found


def _parts(calendar: Calendar, text: str, names: dict[str, int | None]) -> _Day:
    """Return the numbers of a date whose names have been taken out, or raise `ValueError`."""
    given: dict[str, int] = {}
    for era, sign in zip(calendar.eras, (1, -1), strict=False):
        if (year := names.get(era.lower())) is not None:
            given["year"] = sign * year
    for number, month in enumerate(calendar.year.months, 1):
        if month.name.lower() in names:
            given["month"] = number
    if not given and (figures := _IN_FIGURES.fullmatch(text.strip(" ,"))):
        return _Day(int(figures[1]), int(figures[2]) if figures[2] else None, int(figures[3]))
    for part, pattern in _MARKED.items():
        if part not in given and (match := pattern.search(text)):
            given[part], text = int(match[1]), f"{text[: match.start()]} {text[match.end() :]}"
    words = [word for word in text.replace(",", " ").split() if word != "the"]
    if not (rest := _UNMARKED.fullmatch(" ".join(words))):
        raise ValueError
    numbers = [int(each) for each in rest.groups() if each]
    # In `March 2518`, the number is too long to be a slip for a day.
    only_year = calendar.year.leaps and len(numbers) == 1 and numbers[0] >= 1000
    wanted = ["day", "year"] if _MONTH_NAME in text and not only_year else ["year"]
    if rest[1] and len(numbers) == 2 and numbers[1] >= 0:
        # In `3 Frost 7`, either could be the year, unless only one is too large for a day.
        fits = [1 <= each <= calendar.year.months[given["month"] - 1].days for each in numbers]
        if all(fits):
            raise ValueError
        wanted = ["year", "day"] if fits[1] else wanted
    wanted = [part for part in wanted if part not in given]
    if len(numbers) > len(wanted):
        raise ValueError
    given |= zip(wanted, numbers, strict=False)
    return _Day(given.get("year"), given.get("month"), given.get("day"))


def _start_of(calendar: Calendar, date: _Day, this_year: int) -> Fraction:
    """Return the hour at which a day begins, or raise `ValueError` if there is no such day."""
    year = this_year if date.year is None else date.year
    day, before, days = 1 if date.day is None else date.day, 0, calendar.days_in(year)
    if date.month is not None:
        lengths = [month.days for month in calendar.months_of(year)]
        if not 1 <= date.month <= len(lengths):
            raise ValueError
        before, days = sum(lengths[: date.month - 1]), lengths[date.month - 1]
    if date == (None, None, None) or not 1 <= day <= days:
        raise ValueError
    return calendar.start_of(year) + (before + day - 1) * DAY
