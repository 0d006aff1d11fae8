"""A plotted course as blocks: in full, or as short as the room for it."""

from collections.abc import Sequence
from fractions import Fraction

from navicomp.core.clock import brief
from navicomp.core.messages import Message, capitalised
from navicomp.core.numbers import count, percent
from navicomp.core.results import Table
from navicomp.engine.course import AnyCourse, Leg
from navicomp.engine.summary import Run, Summary, measures_of, runs_of
from navicomp.report import forecast
from navicomp.report.blocks import (
    Chances,
    Dice,
    Facts,
    Heading,
    Notes,
    Report,
    Working,
    measured_table,
)
from navicomp.report.room import Room


def headline(answer: Summary) -> list[str]:
    """Return sentences on when the ship arrives, and whether that is on time or else the odds."""
    arrival = ", ".join(filter(None, [answer.arrival, answer.length]))
    if answer.on_time or answer.length:
        said = [arrival, answer.on_time.words if answer.on_time else answer.odds]
    else:
        said = [f"{arrival}, {answer.odds}"]
    return [capitalised(words) for words in (*answer.warnings, *said)]


def in_full(course: AnyCourse, answer: Summary, *, working: bool) -> Report:
    """Return all that there is to say, with a section for each leg."""
    report: Report = [_standing(course, answer)]
    for run in _sections(course):
        leg = run.legs[0]
        if len(course.legs) > 1:
            each = ", each" if run.legs[1:] else ""
            report.append(Heading(f"{_legs(run).capitalize()}: {run.title}{each}"))
        report += [Dice(leg.dice)] if leg.dice else []
        report += [Chances(leg.chances()), Facts(list(leg.figures().items())), Notes(leg.notes)]
    if figures := [*course.figures().items(), *_stakes(answer)]:
        report += [Heading("The whole trip")] if len(course.legs) > 1 else []
        report.append(Facts(figures))
    report += [courses_table(course), *forecast.forecast(course.forecast), *course.tables()]
    return [*report, *forecast.advice(course), *(working_of(course) if working else ())]


def in_short(course: AnyCourse, answer: Summary, room: Room) -> Report:
    """Return the answer and the first dice, and as much else as there is room for."""
    legs: Sequence[Leg] = course.legs
    report: Report = [_standing(course, answer)]
    if (first := answer.first_check) and first.leg.dice and legs[1:]:
        label = "First roll" if first.number == 1 else f"Leg {first.number}'s roll"
        report += [Dice(first.leg.dice, label, first.against, every_bot=False)]
        report += [Chances(first.leg.chances(), "Its odds")]
    elif first and first.against and legs[1:]:
        report.append(Facts([("First check", capitalised(first.against))]))
    elif first and first.leg.dice:
        report += [Dice(first.leg.dice, every_bot=False), Chances(first.leg.chances())]
    figures = course.figures() if legs[1:] else legs[0].figures() | course.figures()
    report.append(Facts([*_stakes(answer), *figures.items()]))
    report += [legs_table(course, room.legs)] if legs[1:] else []
    report.append(courses_table(course, room.courses))
    if course.forecast and course.forecast.is_asked_for:
        report += forecast.forecast(course.forecast, room)
    report += course.tables() if room.tables else []
    report += forecast.advice(course, room.advice)
    return [*report, *(working_of(course) if room.working else ())]


def leg_notes(course: AnyCourse, room: Room) -> list[str]:
    """Return the notes on a course's legs, each once, with the legs that it is about."""
    numbers: dict[str, list[int]] = {}
    for number, leg in enumerate(course.legs, 1):
        for note in leg.notes if room.asides else leg.warnings():
            numbers.setdefault(note, []).append(number)
    if len(course.legs) == 1:
        return list(numbers)
    return [Message(f"{legs_named(about)}: ", note) for note, about in numbers.items()]


def legs_named(numbers: Sequence[int]) -> str:
    """Name some legs, as in `Legs 1, 4–7`."""
    starts = [n for n in numbers if n - 1 not in numbers]
    ends = [n for n in numbers if n + 1 not in numbers]
    spans = (f"{a}–{b}" if b > a else str(a) for a, b in zip(starts, ends, strict=True))
    return f"{'Legs' if numbers[1:] else 'Leg'} {', '.join(spans)}"


def working_of(course: AnyCourse) -> Report:
    report: Report = []
    for run in _sections(course):
        lines = [*run.legs[0].working, *(course.working if run.last == len(course.legs) else ())]
        title = f"Working for {_legs(run)}" if len(course.legs) > 1 else "Working"
        report += [Heading(title), Working(lines)]
    return report


def rows_of(runs: Sequence[Run], most: int | None) -> list[tuple[Run, str]]:
    """Return the run and the title of each row. Past `most` rows, those in the middle are one."""
    rows = [(run, run.title) for run in runs]
    if most is None or len(rows) <= most:
        return rows
    if not most:
        return []
    hidden = runs[most - 2 : -1]
    middle = Run(hidden[0].first, [leg for run in hidden for leg in run.legs])
    return [*rows[: most - 2], (middle, count(len(middle.legs), "more leg")), rows[-1]]


def legs_table(course: AnyCourse, most: int | None = None) -> Table:
    """Return a row for each run of like legs, with the check that they share."""
    rows, runs = [], runs_of(course.legs)
    for run, title in rows_of(runs, most):
        leg, check, chance = run.legs[0], "", ""
        if run in runs:
            check = leg.check_in_brief() or "none"
            chance = percent(leg.success) if leg.checks and leg.success is not None else ""
        rows.append([run.numbers, title, _time(run.hours), check, chance])
    columns = ["", "Leg", "Takes", "Check", "Success"]
    used = [at for at in range(len(columns)) if any(each[at] for each in rows)]
    return Table("", [columns[at] for at in used], [[each[at] for at in used] for each in rows])


def courses_table(course: AnyCourse, most: int | None = None) -> Table:
    """Return the courses side by side, or the `most` that matter: this one, then the likeliest."""
    likeliest = course.deadline.best_course if course.deadline else None
    others = sorted(course.alternatives, key=lambda each: each.number != likeliest)
    courses = sorted([course, *others][:most], key=lambda each: each.number)
    rows = [
        (
            [
                str(each.number) + (" ◂" if each is course else ""),
                capitalised(each.way) + (f" ({', '.join(each.labels)})" if each.labels else ""),
                each.cost(),
                str(each.checks),
            ],
            measures_of(each),
        )
        for each in courses
    ]
    name = "Course" if len(courses) > len(others) else f"Course ({most} of {len(others) + 1})"
    return measured_table("", ["", name, "Takes", "Checks"], rows if others else [])


def _standing(course: AnyCourse, answer: Summary) -> Facts:
    """Return what follows from the deadline, and the supplies that will be left."""
    facts = []
    if on_time := answer.on_time:
        facts += [("" if at else "Deadline", said) for at, said in enumerate(on_time.advice)]
        if course.forecast and not course.forecast.is_asked_for:
            facts += forecast.in_short(course.forecast)
        # The number of checks alone is plain from the legs.
        if len(course.legs) > 1 and answer.odds != count(course.checks, "check"):
            facts.append(("Whole trip", answer.odds))
    if supplies := course.supplies:
        facts += supplies.facts()
        if offer := supplies.through_port:
            facts += [("Instead", offer.in_words()), ("", offer.hint)]
    return Facts(facts)


def _stakes(answer: Summary) -> list[tuple[str, str]]:
    return [("At stake", answer.stakes)] if answer.stakes else []


def _sections(course: AnyCourse) -> list[Run]:
    """Return the runs of legs that are the same in every figure."""
    return runs_of(course.legs, lambda leg: (leg.figures(), leg.working, leg.notes))


def _legs(run: Run) -> str:
    return f"{'legs' if run.legs[1:] else 'leg'} {run.numbers}"


def _time(hours: Fraction | None) -> str:
    return "" if hours is None else brief(hours)
