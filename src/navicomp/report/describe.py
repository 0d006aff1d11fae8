"""What to say about each kind of result, and in what order."""

from collections.abc import Sequence

from navicomp.campaign.events import Logged, StoredLeg, StoredTrip
from navicomp.campaign.trips import stored_trip
from navicomp.core.numbers import percent
from navicomp.core.results import Line, Notice, Result, Table
from navicomp.dice.roller import Question
from navicomp.engine.course import AnyCourse, Course, Leg, ends_in_words
from navicomp.engine.results import Chase
from navicomp.engine.trip import AnyTrip, Trip
from navicomp.report import forecast
from navicomp.report.blocks import (
    Chances,
    Dice,
    Facts,
    Heading,
    Headline,
    Notes,
    Report,
    Story,
    Working,
    is_empty,
)

# Past this many legs, a course is one table and not a section for each.
_MOST_SECTIONS = 8


def describe(result: Result, *, working: bool = True) -> Report:
    if isinstance(result, Course):
        report = _course(result, working)
    elif isinstance(result, Trip):
        report = _trip(result, working)
    elif isinstance(result, Chase):
        report = [
            Headline(result.headline, where(result, result.destination)),
            *forecast.chase(result),
        ]
    elif isinstance(result, Logged):
        report = [Headline(result.headline, where(result)), *_log(result, working)]
    elif isinstance(result, Notice):
        report = [Headline(result.headline, where(result)), Facts(result.facts), *result.tables]
    else:
        report = [Headline("This result has no words; add --json", where(result))]
    return [block for block in (*report, Notes(result.notes)) if not is_empty(block)]


def where(result: Result, *details: str | None) -> str:
    return " · ".join(filter(None, [*details, result.campaign and f"Campaign: {result.campaign}"]))


def _ends(origin: str | None, destination: str | None) -> str:
    return f"{origin} → {destination}" if origin else ""


def _course(course: AnyCourse, working: bool) -> Report:
    legs: Sequence[Leg] = course.legs
    way = (
        legs[0].title()
        if len(legs) == 1
        else ", ".join(filter(None, [ends_in_words(legs), course.way]))
    )
    report: Report = [Headline(course.headline, where(course, way, course.ship))]
    report += [Facts([("Arrives", course.arrives.date)])] if course.arrives else []
    report += forecast.deadline(course)
    if supplies := course.supplies:
        offer = [("Instead", supplies.through_port.in_words())] if supplies.through_port else []
        report.append(Facts([*supplies.facts(), *offer]))
    if len(legs) > _MOST_SECTIONS:
        report.append(_legs_table(legs))
        numbered = [(1, legs[0]), (len(legs), legs[-1])]
    else:
        numbered = list(enumerate(legs, 1))
    for number, leg in numbered:
        if len(legs) > 1:
            report.append(Heading(f"Leg {number}: {leg.title()}"))
        report += [Dice(leg.dice)] if leg.dice else []
        report += [Chances(leg.chances()), Facts(list(leg.figures().items())), Notes(leg.notes)]
    if figures := course.figures():
        if len(legs) > 1:
            report.append(Heading("The whole trip"))
        report.append(Facts(list(figures.items())))
    report += [_alternatives(course), *forecast.forecast(course.forecast), *course.tables()]
    report += forecast.advice(course)
    for number, leg in numbered if working else ():
        lines = [*leg.working, *(course.working if number == len(legs) else ())]
        report += _working(number, len(legs), lines)
    return report


def _working(number: int, legs: int, lines: Sequence[Line]) -> Report:
    return [Heading(f"Working for leg {number}" if legs > 1 else "Working"), Working(lines)]


def _legs_table(legs: Sequence[Leg]) -> Table:
    rows = [
        [str(number), leg.title(), "" if leg.success is None else percent(leg.success)]
        for number, leg in enumerate(legs, 1)
    ]
    return Table("", ["Leg", "", "Success"], rows, 3 * _MOST_SECTIONS)


def _alternatives(course: AnyCourse) -> Table:
    courses = sorted([course, *course.alternatives], key=lambda each: each.number)
    rows = [
        [
            str(each.number) + (" ◂" if each is course else ""),
            each.way[:1].upper()
            + each.way[1:]
            + (f" ({', '.join(each.labels)})" if each.labels else ""),
            each.cost(),
            str(each.checks),
            *([] if course.success is None else [percent(each.success or 0)]),
            *([percent(each.deadline.chance)] if each.deadline else []),
        ]
        for each in courses
    ]
    columns = ["", "Course", "Takes", "Checks"]
    if course.success is not None:
        columns.append("Odds")
    if course.deadline:
        columns.append("In time")
    return Table("Courses", columns, rows if course.alternatives else [])


def _trip(trip: AnyTrip, working: bool) -> Report:
    told = stored_trip(trip, {})
    report: Report = [
        Headline(trip.headline, where(trip, _ends(trip.origin, trip.destination), trip.ship))
    ]
    report += story(told, working=False)
    if trip.question:
        now = [("Ship at", trip.position or ""), ("Date", trip.date or "")]
        return [*report, *question(trip.question), Facts([fact for fact in now if fact[1]])]
    rolled = any(beat.faces for beat in trip.story)
    facts = [
        ("Last check", trip.outcome.replace("_", " ")),
        *trip.figures().items(),
        ("Date", trip.date or ""),
    ]
    facts.append(("Seed", str(trip.seed) if rolled else ""))
    report += [Heading("In all"), Facts([fact for fact in facts if fact[1]])]
    for number, leg in enumerate(trip.legs[:_MOST_SECTIONS] if working else (), 1):
        report += _working(number, len(trip.legs), leg.working)
    return report


def story(trip: StoredTrip, *, working: bool) -> Report:
    report: Report = []
    for number, leg in enumerate(trip["legs"], 1):
        beats = [beat for beat in trip["story"] if beat["leg"] == number]
        report += [leg_heading(number, leg, len(trip["legs"])), leg_facts(leg), Story(beats)]
        if working:
            report += [Heading("Working"), Working(leg["working"])]
    return report


def leg_heading(number: int, leg: StoredLeg, legs: int) -> Heading:
    return Heading(f"Leg {number}: {leg['title']}" if legs > 1 else leg["title"])


def leg_facts(leg: StoredLeg) -> Facts:
    chance = "".join(f" ({percent(first)})" for first in list(leg["odds"].values())[:1])
    dice = [("Dice", leg["dice"] + chance)] if leg["dice"] else []
    return Facts([*dice, *leg["figures"].items()])


def question(asked: Question) -> Report:
    report: Report = [Heading(asked.prompt), *([Dice(asked.dice)] if asked.dice else [])]
    rows = [
        [str(number) if choice.open else "-", choice.id, choice.cost, choice.label]
        for number, choice in enumerate(asked.choices, 1)
    ]
    return [*report, Facts(asked.facts), Table("", [], rows)]


def _log(log: Logged, working: bool) -> Report:
    if not log.in_full:
        rows = [[str(entry.number), entry.date, entry.summary] for entry in log.entries]
        return [Table("", ["", "Date", "What happened"], rows[-log.listed :])]
    report: Report = []
    for entry in log.entries:
        report += [Headline(entry.summary, entry.date)]
        if trip := entry.trip:
            rules = [
                ("House rule", f"{path} = {value}") for path, value in trip["house_rules"].items()
            ]
            report += [*story(trip, working=working), Facts([*trip["figures"].items(), *rules])]
    return report
