"""A course as a handout: one page to print, Markdown, or one Discord message."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from navicomp.campaign.gm_documents import naming_secrets
from navicomp.core.clock import brief
from navicomp.core.messages import capitalised, for_reading
from navicomp.core.names import marked_secret
from navicomp.core.numbers import count, percent
from navicomp.core.results import Document, Table
from navicomp.engine.course import AnyCourse, ends_in_words
from navicomp.engine.hazards import names_listed
from navicomp.engine.summary import Run, Summary, measures_of, summary_of
from navicomp.report import discord, forecast, markdown
from navicomp.report.blocks import Dice, Facts, Heading, Headline, Notes, Report, is_empty
from navicomp.report.course import leg_notes, working_of
from navicomp.report.course_map import CourseMap, figure_of
from navicomp.report.documents import GM_ONLY, SUFFIXES, filename
from navicomp.report.html import handout
from navicomp.report.room import Room

# The lines of small type that one sheet has room for beside its map, and the most that the map
# leaves when it is at its full height.
_MOST_LINES, _LINES_UNDER_A_FULL_MAP = 26, 6
_MOST_LINES_OF_NOTES, _LINES_OF_A_HEADING = 8, 2
# The characters that fit on a line of the page, and of its table's two wide columns.
_LINE, _WAY, _CHECK = 105, 42, 46
_MOST_IN_A_MESSAGE = 6


class Row(NamedTuple):
    """Some like legs, with the names of the secrets that they use between their ends."""

    run: Run
    secrets: Sequence[str] = ()

    @property
    def way(self) -> str:
        return naming_secrets(self.run.title, self.secrets)

    @property
    def way_in_brief(self) -> str:
        return naming_secrets(self.run.legs[-1].ends()[1] or self.run.title, self.secrets)

    @property
    def check(self) -> str:
        leg = self.run.legs[0]
        if not leg.checks:
            return "no roll"
        return ", ".join(filter(None, [leg.dice.words if leg.dice else "", leg.against()]))

    @property
    def odds(self) -> str:
        leg = self.run.legs[0]
        if not leg.checks or leg.success is None:
            return ""
        return percent(leg.success) + (" each" if self.run.legs[1:] else "")

    @property
    def time(self) -> str:
        return "" if self.run.hours is None else brief(self.run.hours)

    @property
    def lines(self) -> int:
        """How many lines it takes on the page. A name is cut after two."""
        return max(min(ceil(len(self.way) / _WAY), 2), ceil(len(self.check) / _CHECK))


class Briefing(NamedTuple):
    """`secrets` are the names of all those that it tells of. The map is `drawn` only if needed."""

    course: AnyCourse
    rows: Sequence[Row]
    drawn: Callable[[], CourseMap]
    secrets: Sequence[str]
    for_gm: bool
    # Whether the working and the forecast were asked for.
    working: bool
    forecast: bool

    @property
    def title(self) -> str:
        return ends_in_words(self.course.legs) or capitalised(self.course.way)

    @property
    def subtitle(self) -> str:
        way = self.course.way if self.course.origin else ""
        return " · ".join(filter(None, [capitalised(way), summary_of(self.course).crew]))

    @property
    def secret_names(self) -> str:
        return names_listed([marked_secret(name, True) for name in self.secrets])

    @property
    def warning(self) -> str:
        """What heads a briefing that the players must not see."""
        return f"It tells of {self.secret_names}." if self.secrets else ""


def document(briefing: Briefing, form: str) -> Document:
    course = briefing.course
    write = {"html": _page, "discord": _message, "markdown": _markdown}[form]
    title = f"briefing {course.origin or ''} {course.destination or ''}"
    name = filename(title, SUFFIXES[form], gm_only=bool(briefing.secrets))
    return Document(name, write(briefing, summary_of(course)))


def _facts(course: AnyCourse) -> list[tuple[str, str]]:
    """Return the figures of the whole trip that the table may need."""
    figures = course.figures() if course.legs[1:] else course.legs[0].figures() | course.figures()
    figures.pop("Time", None)
    jobs = [("Delivers", names_listed([job.name for job in course.jobs]))] if course.jobs else []
    return [*jobs, *figures.items(), *(course.supplies.facts() if course.supplies else ())]


def _notes(course: AnyCourse) -> list[str]:
    notes = [*course.notes, *leg_notes(course, Room(asides=False))]
    return list(filter(None, map(for_reading, notes)))


def _roll_label(course: AnyCourse) -> str:
    return "First roll" if course.checks > 1 else "Roll"


def _whole_trip(course: AnyCourse, summary: Summary) -> str:
    """Return the odds of several checks together, unless their number is all that is known."""
    is_known = course.checks > 1 and summary.odds != count(course.checks, "check")
    return summary.odds if is_known else ""


def _other_courses(briefing: Briefing) -> list[str]:
    """Return a line for each of the other courses, which only the GM is given."""
    return [
        ", ".join(
            [
                f"Course {each.number}, {each.way}: {each.cost()}",
                *(m.words for m in measures_of(each)),
            ]
        )
        for each in (briefing.course.alternatives if briefing.for_gm else ())
    ]


def _on_request(briefing: Briefing) -> Report:
    """Return the forecast and the working, as far as they were asked for."""
    course, report = briefing.course, Report()
    if briefing.forecast:
        report += [*forecast.forecast(course.forecast), *forecast.advice(course)]
    if briefing.working:
        report += [*working_of(course), *course.tables()]
    return [block for block in report if not is_empty(block)]


def _markdown(briefing: Briefing, summary: Summary) -> str:
    course, first = briefing.course, summary.first_check
    report: Report = [Headline(GM_ONLY, briefing.warning)] if briefing.secrets else []
    report += [Headline(briefing.title, briefing.subtitle), Notes(summary.warnings)]
    when = [
        ("When", _when(summary)),
        ("Deadline", summary.on_time.words if summary.on_time else ""),
    ]
    report.append(Facts(when))
    if first and first.leg.dice:
        report.append(Dice(first.leg.dice, _roll_label(course), first.against))
    odds = [
        ("Odds", first.odds if first and course.checks > 1 else summary.odds),
        ("Whole trip", _whole_trip(course, summary)),
        ("At stake", summary.stakes),
    ]
    report.append(Facts([*odds, *_facts(course)]))
    report.append(Notes(_notes(course)))
    if course.legs[1:]:
        rows = [[row.run.numbers, _in_a_line(row)] for row in briefing.rows]
        report.append(Table("Legs", [], rows))
    if others := _other_courses(briefing):
        report += [Heading("Other courses"), Notes(others)]
    return markdown.render([*report, *_on_request(briefing)])


def _message(briefing: Briefing, summary: Summary) -> str:
    """Each line has a share of the message, so that the dice are in it whatever the names."""
    clipped, course = discord.clipped, briefing.course
    lines = [f"**{GM_ONLY}.** {clipped(briefing.warning, 150)}"] if briefing.secrets else []
    lines.append(f"**{clipped(briefing.title, 220)}**")
    lines.append(clipped(briefing.subtitle, 180))
    lines.append(clipped(" ".join(_sentences(summary.warnings)), 220))
    lines.append(clipped(f"{_when(summary)}.", 180))
    lines.append(clipped(f"{summary.on_time.words}.", 180) if summary.on_time else "")
    if first := summary.first_check:
        dice, which = first.leg.dice, _roll_label(course)
        roll = ", ".join(filter(None, [dice.words if dice else "", first.against, first.odds]))
        lines.append(f"**{which}:** {clipped(roll, 220)}")
        if dice and dice.bots and len((bot := dice.bots[0]).text) <= 150:
            lines.append(f"{bot.bot}: `{bot.text}` {clipped(bot.by_hand, 150)}".strip())
    if course.checks != 1:
        whole = "The whole trip: " if course.checks else ""
        lines.append(clipped(capitalised(f"{whole}{summary.odds}."), 150))
    lines = list(filter(None, lines))
    notes = [f"- {clipped(note, 200)}" for note in _notes(course)[:_MOST_IN_A_MESSAGE]]
    room = discord.MOST_CHARACTERS - sum(discord.length(line) + 1 for line in lines)
    return "\n".join([*lines, *notes[: discord.fitting(notes, room)]]) + "\n"


def _page(briefing: Briefing, summary: Summary) -> str:
    """The notes, the legs and the other courses share the lines that the map leaves, in that order.

    Legs that are too many for one table are listed in brief, in two columns.
    """
    facts, all_notes = _facts(briefing.course), _notes(briefing.course)
    notes = all_notes[: _fitting(list(map(_lines_of, all_notes)), _MOST_LINES_OF_NOTES)]
    figures = "    ".join(name + value for name, value in facts)
    head = [briefing.warning, briefing.title, briefing.subtitle, *summary.warnings]
    free = _MOST_LINES - sum(map(_lines_of, [*head, figures, *notes]))
    rows = briefing.rows if briefing.course.legs[1:] else []
    if (lines := sum(row.lines for row in rows)) <= free:
        columns = [rows] if rows else []
        others = _other_courses(briefing)
        others = others[
            : _fitting(list(map(_lines_of, others)), free - lines - _LINES_OF_A_HEADING)
        ]
    else:
        lines = min(ceil(len(rows) / 2), max(free, 2))
        columns, others = [rows[:lines], rows[lines : 2 * lines]], []
    free -= lines + (sum(map(_lines_of, others)) + _LINES_OF_A_HEADING if others else 0)
    room = min(max(free / (_MOST_LINES - _LINES_UNDER_A_FULL_MAP), 0), 1)
    return handout(
        "briefing",
        title=briefing.title,
        briefing=briefing,
        summary=summary,
        warnings=list(_sentences(summary.warnings)),
        whole_trip=_whole_trip(briefing.course, summary),
        figure=figure_of(briefing.drawn(), room=room),
        facts=facts,
        columns=columns,
        more_legs=_rest(rows[sum(map(len, columns)) :]),
        notes=notes,
        more_notes=count(len(all_notes) - len(notes), "more note") if notes != all_notes else "",
        others=others,
        on_request=_on_request(briefing),
    )


def _rest(rows: Sequence[Row]) -> str:
    if not (legs := [leg for row in rows for leg in row.run.legs]):
        return ""
    ends = ends_in_words(legs)
    return f"And {count(len(legs), 'more leg')}" + (f": {ends}." if ends else ".")


def _lines_of(text: str) -> int:
    return ceil(len(text) / _LINE)


def _fitting(heights: Sequence[int], room: int) -> int:
    """Return how many of the first things fit in so many lines."""
    return sum(total <= room for total in accumulate(heights))


def _when(summary: Summary) -> str:
    return capitalised(", ".join(filter(None, [summary.arrival, summary.length])))


def _in_a_line(row: Row) -> str:
    odds = row.odds and f"{row.odds} to succeed"
    return " · ".join(filter(None, [row.way, row.time, row.check, odds]))


def _sentences(texts: Sequence[str]) -> Iterator[str]:
    return (f"{capitalised(for_reading(text))}." for text in texts)
