"""The parts of a plot's answer, worded once for the terminal, the Plot screen and the briefing."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from navicomp.core.clock import brief, duration
from navicomp.core.numbers import number, percent
from navicomp.engine.course import AnyCourse, Leg, ends_in_words
from navicomp.engine.results import Advice, Deadline, Forecast, Measure

Verdict = Literal["good", "doubtful", "late"]

# Under this chance the ship is called late, and under even odds probably late.
_HARDLY = 0.05
# Another course is pointed out if it is this much likelier to be in time.
_WORTH_TELLING = 0.005
_A_SECOND = 1 / 3600


class OnTime(NamedTuple):
    """Whether the ship makes its deadline. `chance` is None if only the plotted time is known.

    `advice` says when to leave, and which course is likelier.
    """

    verdict: Verdict
    words: str
    chance: float | None
    advice: list[str]


class FirstCheck(NamedTuple):
    """The first leg that needs a roll. `odds` is blank if the navigator is unknown."""

    number: int
    leg: Leg
    against: str
    odds: str


class Summary(NamedTuple):
    """What the table hears first, in that order. Any of the words may be blank.

    In a campaign `arrival` is the date and `length` the time until then; otherwise `arrival` is
    the time. `odds` is what matters about the checks, and `stakes` what a failed one costs.
    """

    warnings: list[str]
    arrival: str
    length: str
    on_time: OnTime | None
    first_check: FirstCheck | None
    odds: str
    stakes: str
    route: str
    crew: str


def summary_of(course: AnyCourse) -> Summary:
    arrival, length = _arrival(course)
    return Summary(
        warnings=[words for words in (course.warning, course.grounded) if words],
        arrival=arrival,
        length=length,
        on_time=_on_time(course),
        first_check=_first_check(course.legs),
        odds=course.odds_in_words(),
        stakes=course.stakes() if course.checks else "",
        route=_route(course),
        crew=_crew(course),
    )


def _arrival(course: AnyCourse) -> tuple[str, str]:
    wait = f"a wait of {duration(course.wait_hours)}" if course.wait_hours else ""
    if course.arrives and not course.grounded:
        length = f"after {duration(course.hours_in_all())}"
        return f"Arrives {course.arrives.date}", f"{length}, counting {wait}" if wait else length
    return course.lead(), wait and f"{'after' if course.hours is None else 'counting'} {wait}"


def _route(course: AnyCourse) -> str:
    if len(course.legs) == 1 and course.way == course.legs[0].way:
        return str(course.legs[0].title())
    return _titled(course.legs, course.way)


def _titled(legs: Sequence[Leg], way: str) -> str:
    ends = ends_in_words(legs)
    return f"{ends}, {way}" if ends else way[:1].upper() + way[1:]


def _crew(course: AnyCourse) -> str:
    plotted = course.navigator and f"{'p' if course.ship else 'P'}lotted by {course.navigator}"
    return ", ".join(filter(None, [course.ship, plotted]))


def _first_check(legs: Sequence[Leg]) -> FirstCheck | None:
    checked = ((at, leg) for at, leg in enumerate(legs, 1) if leg.checks)
    return next(
        (FirstCheck(at, leg, leg.against(), leg.odds_in_words()) for at, leg in checked), None
    )


def _on_time(course: AnyCourse) -> OnTime | None:
    if not (due := course.deadline):
        return _on_time_as_plotted(course)
    when = f"by {due.date}" if due.date else f"within {duration(due.hours)}"
    verdict: Verdict
    if due.chance >= due.confidence / 100 - 1e-12:
        verdict, word = "good", "On time"
    elif due.chance >= 0.5:
        verdict, word = "doubtful", "In doubt"
    else:
        verdict, word = "late", "Late" if due.chance < _HARDLY else "Probably late"
    if verdict != "good" and course.forecast:
        word = _stopping_short(course.forecast, due) or word
    words = f"{word}: {percent(due.chance)} to be there {when}"
    return OnTime(verdict, words, due.chance, [*_when_to_leave(due), *_likelier(course, due)])


def _stopping_short(forecast: Forecast, due: Deadline) -> str:
    """Return the verdict for a ship that is likelier not to arrive at all than to arrive late."""
    if not forecast.not_arriving or 1 - forecast.arrives <= forecast.arrives - due.chance:
        return ""
    verb = "Probably stops" if forecast.arrives < 0.5 else "May stop"
    commonest = next(iter(forecast.not_arriving))
    return f"{'Stops' if forecast.arrives < _HARDLY else verb} short ({commonest})"


def _on_time_as_plotted(course: AnyCourse) -> OnTime | None:
    """Judge the first job that is due by the plotted time, for there is no forecast."""
    dated = [(job.due_hours, job.name) for job in course.jobs if job.due_hours is not None]
    if not (dated and course.arrives) or course.grounded:
        return None
    due, job = min(dated)
    if (spare := due - course.arrives.clock_hours) < 0:
        return OnTime("late", f"Late for {job} by {duration(-spare)}, as plotted", None, [])
    return OnTime(
        "good", f"On time for {job} as plotted, with {duration(spare)} to spare", None, []
    )


def _when_to_leave(due: Deadline) -> list[str]:
    if due.leave_within_hours is None:
        return []
    when = f"by {due.leave_by}" if due.leave_by else f"within {duration(due.leave_within_hours)}"
    when = when if due.leave_within_hours else "at once"
    return [f"Leave {when} to keep a chance of {number(due.confidence)}%."]


def _likelier(course: AnyCourse, due: Deadline) -> list[str]:
    return [
        f"Course {other.number} is likeliest: {percent(other.deadline.chance)} to be in time."
        for other in course.alternatives
        if other.id == due.best_course_id
        and other.deadline
        and other.deadline.chance - due.chance >= _WORTH_TELLING
    ]


def measures_of(course: AnyCourse) -> list[Measure]:
    """Return the figures to list a course with, among others. Its deadline's comes first."""
    return [*_in_time(course.deadline.chance if course.deadline else None), *course.measures()]


def effects_of(advice: Advice) -> list[Measure]:
    """Return what would come of some advice. With a deadline, only the time matters."""
    change, time = advice.hours_change or 0, []
    if abs(change) >= _A_SECOND:
        words = f"{brief(abs(change))} {'later' if change > 0 else 'sooner'}"
        time = [Measure("On average", words, f"{words} on average")]
    return [*(_in_time(advice.deadline_chance) or advice.measures), *time]


def no_advice(course: AnyCourse) -> str:
    """Return what to say when advice was asked for and nothing would help."""
    aim = "make it likelier to be in time" if course.deadline else "help much"
    return f"Nothing that the crew could do would {aim}."


def _in_time(chance: float | None) -> list[Measure]:
    if chance is None:
        return []
    return [Measure("In time", percent(chance), f"{percent(chance)} to be in time")]


class Run(NamedTuple):
    """Like legs that follow each other, or one leg alone. `first` counts from 1."""

    first: int
    legs: list[Leg]

    @property
    def last(self) -> int:
        return self.first + len(self.legs) - 1

    @property
    def numbers(self) -> str:
        """The legs' numbers, as `3` or `3–9`."""
        return f"{self.first}–{self.last}" if self.legs[1:] else str(self.first)

    @property
    def title(self) -> str:
        leg, legs = self.legs[0], len(self.legs)
        return _titled(self.legs, leg.run_in_words(legs)) if legs > 1 else leg.title()

    @property
    def hours(self) -> Fraction | None:
        times = [leg.hours for leg in self.legs if leg.hours is not None]
        return sum(times, Fraction(0)) if times else None


def runs_of(legs: Sequence[Leg], also: Callable[[Leg], object] = lambda leg: None) -> list[Run]:
    """Merge each run of legs that have the same check. They must agree in `also` too."""
    runs: list[Run] = []
    before: tuple[Hashable, object] | None = None
    for at, leg in enumerate(legs, 1):
        alike = leg.likeness(), (leg.dice, also(leg))
        if alike[0] is not None and alike == before:
            runs[-1].legs.append(leg)
        else:
            runs.append(Run(at, [leg]))
        before = alike
    return runs
