"""Durations and calendar dates. Time is counted in exact hours."""

import datetime
import re
from dataclasses import dataclass
from fractions import Fraction

from navicomp.core.errors import BadInput, quoted
from navicomp.core.numbers import count, read_number

MINUTE = Fraction(1, 60)
SECOND = Fraction(1, 3600)
DAY = Fraction(24)

_PART = re.compile(r"\s*(?:,|and\b)?\s*([\d.½¼¾][\d.,/ ½¼¾]*?)\s*([a-z]+)")
_UNITS = {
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
_TIME_OF_DAY = re.compile(r"(?:\s+at\s+|[\s,]+|(?<=\d)t)(\d{1,2}):(\d\d)$")
_DATE_IN_FIGURES = re.compile(r"(-?\d{1,5})(?:[-:/.](\d{1,2}))?[-:/.](\d{1,3})")
_DATE_IN_WORDS = re.compile(
    r"(?:(?:year *)?(-?\d{1,5}) *(aby|bby)?)?[ ,]*"
    r"(?:(?:month *(\d{1,2})|(festival))[ ,]*)?(?:day *(\d{1,3}))?"
)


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


def brief(hours: Fraction | float) -> str:
    """Return hours in the short form that tables use, as `3d 18h`."""
    return re.sub(r"(\d) (\w)[a-z]+", r"\1\2", duration(hours))


@dataclass(frozen=True)
class Calendar:
    """A game's weeks and years. Days left over after `months` are the year's festival days."""

    week: int = 7
    month: int = 30
    year: int = 365
    months: int = 0
    galactic: bool = False
    gregorian: bool = False
    first_date: str = "year 1"

    def read_duration(self, value: object) -> Fraction:
        """Read `3d 4h`, `2 weeks`, `90 min` or a bare number as hours."""
        text = value.strip().lower() if isinstance(value, str) else ""
        if not re.search(r"[a-df-z]", text):
            return read_number(value)
        sizes = {"second": SECOND, "minute": MINUTE, "hour": Fraction(1), "day": DAY}
        sizes |= {"week": DAY * self.week, "month": DAY * self.month, "year": DAY * self.year}
        hours, read = Fraction(0), 0
        while len(text) <= 80 and (part := _PART.match(text, read)) and part[2] in _UNITS:
            hours += read_number(part[1]) * sizes[_UNITS[part[2]]]
            read = part.end()
        if read < len(text):
            raise BadInput(f"{quoted(value)} is not a duration; write it like 500h or 3d 4h")
        return hours

    def read_date(self, value: str, today: Fraction = Fraction(0)) -> Fraction:
        """Read a date as hours since year 0. A date with no year is in the year of `today`."""
        text, hours = value.strip().lower(), Fraction(0)
        example = self.date(self.read_date(self.first_date)) if value != self.first_date else ""
        wrong = BadInput(f"{quoted(value)} is not a date in this calendar; write it like {example}")
        if time := _TIME_OF_DAY.search(text[:80]):
            if int(time[1]) > 23 or int(time[2]) > 59:
                raise wrong
            text, hours = text[: time.start()], int(time[1]) + int(time[2]) * MINUTE
        if figures := _DATE_IN_FIGURES.fullmatch(text):
            year, month, day = int(figures[1]), figures[2], int(figures[3])
        elif (words := _DATE_IN_WORDS.fullmatch(text[:80])) and any(words.groups()):
            year = int(words[1]) if words[1] else self._split(today)[0]
            year *= -1 if words[2] == "bby" else 1
            month, day = str(self.months + 1) if words[4] else words[3], int(words[5] or 1)
        else:
            raise wrong
        try:
            return self._days(year, int(month) if month else None, day) * DAY + hours
        except ValueError:
            raise wrong from None

    def date(self, hours: Fraction) -> str:
        minutes = (round(hours * 3600) + 30) // 60
        year, day = self._split(minutes * MINUTE)
        time = f"{minutes // 60 % 24:02}:{minutes % 60:02}"
        if self.gregorian:
            # The Gregorian calendar repeats every 400 years, which carries it past year 9999.
            date = datetime.date(400 + year % 400, 1, 1) + datetime.timedelta(day)
            return f"{year:04}-{date:%m-%d} {time}"
        era = f"{abs(year)} {'BBY' if year < 0 else 'ABY'}" if self.galactic else f"Year {year}"
        if not self.months:
            return f"{era}, day {day + 1}, {time}"
        month, day = divmod(day, self.month)
        season = f"month {month + 1}" if month < self.months else "festival"
        return f"{era}, {season} day {day + 1}, {time}"

    def _split(self, hours: Fraction) -> tuple[int, int]:
        """Return the year, and the days gone in it."""
        if not self.gregorian:
            return divmod(hours // 24, self.year)
        cycles, days = divmod(hours // 24, 146097)
        date = datetime.date.fromordinal(days + 1)
        return date.year + 400 * cycles, date.timetuple().tm_yday - 1

    def _days(self, year: int, month: int | None, day: int) -> int:
        if self.gregorian and month is not None:
            return datetime.date(year, month, day).toordinal() - 1
        if month is not None:
            if not (self.months and 1 <= month <= self.months + 1 and 1 <= day <= self.month):
                raise ValueError
            day += (month - 1) * self.month
        if not 1 <= day <= self.year:
            raise ValueError
        if self.gregorian:
            return datetime.date(year, 1, 1).toordinal() + day - 2
        return year * self.year + day - 1
