"""Reading a time that is still to come, written as a duration or as a date."""

from fractions import Fraction

from navicomp.core.calendar import Calendar
from navicomp.core.dates import UnclearDate, read_date, refuse_if_like_a_time
from navicomp.core.errors import BadInput
from navicomp.core.fields import LONGEST_HOURS


def hours_until(calendar: Calendar, now: Fraction, written: str, *, takes_dates: bool) -> Fraction:
    """Return the hours from `now`, which is in the calendar's hours, until a written time."""
    try:
        hours = calendar.read_duration(written.removeprefix("in "))
    except BadInput as not_a_duration:
        try:
            hours = read_date(calendar, written, now) - now
        except UnclearDate:
            raise
        except BadInput:
            mend = f", or give a date like {calendar.date(now)}" if takes_dates else ""
            raise BadInput(not_a_duration.problem, mend) from None
        if not takes_dates:
            raise BadInput("a date needs a campaign's clock; give a time, like 500h") from None
        refuse_if_like_a_time(calendar, written, now)
        if hours < 0:
            raise BadInput(f"that has passed; it is now {calendar.date(now)}") from None
    else:
        if takes_dates and ":" in written:
            refuse_if_like_a_time(calendar, written, now)
    if not 0 <= hours <= LONGEST_HOURS:
        raise BadInput(f"a time must be from 0 to {LONGEST_HOURS:,} hours away")
    return hours.limit_denominator(10**12)
