"""The words and charts for forecasts, deadlines, advice and chases."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from navicomp.core.clock import brief, duration
from navicomp.core.numbers import number, percent
from navicomp.core.results import Table
from navicomp.engine.course import AnyCourse
from navicomp.engine.results import Bar, Chase, Forecast
from navicomp.report.blocks import Facts, Heading, Histogram, Notes, Report

_MOST_ROUNDS_SHOWN = 8
_NOTABLE = 0.005


def deadline(course: AnyCourse) -> Report:
    if not (due := course.deadline):
        return []
    facts = [("In time", f"{percent(due.chance)} to be there within {duration(due.hours)}")]
    if due.best_course != course.number:
        best = next(other for other in course.alternatives if other.number == due.best_course)
        chance = percent(best.deadline.chance if best.deadline else 0)
        facts.append(("Likeliest", f"course {best.number}, {best.way}: {chance}"))
    elif course.alternatives and due.chance:
        facts.append(("Likeliest", "this course"))
    wanted = f"{number(due.confidence)}%"
    if due.leave_within_hours is None:
        facts.append(("Leave by", f"even now is too late for {wanted}"))
    else:
        date = f" ({due.leave_by})" if due.leave_by else ""
        facts.append(
            ("Leave by", f"{duration(due.leave_within_hours)} from now{date}, for {wanted}")
        )
    return [Facts(facts)]


def forecast(seen: Forecast | None) -> Report:
    if not seen:
        return []
    facts = []
    if seen.median_hours is not None:
        facts.append(("Median", duration(seen.median_hours)))
        facts.append(("10% to 90%", _range(duration, seen.p10_hours or 0, seen.p90_hours or 0)))
    if seen.not_arriving:
        reasons = ", ".join(f"{why} {percent(chance)}" for why, chance in seen.not_arriving.items())
        facts += [("Arrives", percent(seen.arrives)), ("Does not", reasons)]
    if seen.away_by_round:
        facts.append(("Away by round", away_by_round(seen.away_by_round)))
    notes = [*seen.assumes, *_resolution(seen.resolution_minutes)]
    return [
        Heading("Arrival, with retries and delays"),
        *_chart(seen.bars),
        Facts(facts),
        Notes(notes),
    ]


def away_by_round(chances: Sequence[float]) -> str:
    """List the chance of having jumped, for the rounds in which it grows."""
    steps = [
        f"{at}: {percent(chance)}"
        for at, (before, chance) in enumerate(zip([0.0, *chances], chances, strict=False), 1)
        if chance - before > 1e-9
    ]
    if not steps:
        return f"{len(chances)}: {percent(chances[-1])}" if chances else ""
    every = -(-len(steps) // _MOST_ROUNDS_SHOWN)
    return ", ".join(steps[::every])


def advice(course: AnyCourse) -> Report:
    if course.advice is None:
        return []
    if not course.advice:
        return [Notes(["There is nothing that the crew could do to better these odds."])]
    rows = [
        [
            each.action,
            each.cost,
            "" if each.success is None else percent(each.success),
            "" if each.hours_change is None else _change(each.hours_change),
            *([] if each.deadline_chance is None else [percent(each.deadline_chance)]),
        ]
        for each in course.advice
    ]
    columns = ["", "Costs", "Odds", "Mean time"]
    if course.deadline:
        columns.append("In time")
    return [Table("What the crew could do, best first", columns, rows)]


def chase(race: Chase) -> Report:
    rows = [
        [
            runner.name,
            ", ".join(filter(None, [runner.origin and f"from {runner.origin}", runner.way])),
            percent(runner.first),
            percent(runner.arrives),
            "" if runner.median_hours is None else brief(runner.median_hours),
        ]
        for runner in (race.ship, race.rival)
    ]
    facts = [
        (name, percent(p))
        for name, p in (("Dead heat", race.tie), ("Neither", race.neither))
        if p > 1e-9
    ]
    if race.lead_p10_hours is not None and race.lead_p90_hours is not None:
        facts.append(
            (
                "10% to 90%",
                _range(_change, race.lead_p10_hours, race.lead_p90_hours),
            )
        )
    facts += [
        (f"{runner.name} away", "by round " + away_by_round(runner.away_by_round))
        for runner in (race.ship, race.rival)
        if runner.away_by_round
    ]
    return [
        Table("", ["", "Course", "First", "Arrives", "Median"], rows),
        *_intercepts(race),
        Heading(f"The lead of {race.ship.name}"),
        *_chart(race.bars, signed=True),
        Facts(facts),
        Notes(_resolution(race.resolution_minutes)),
    ]


def _intercepts(race: Chase) -> Report:
    """Return the table of our stops, unless the destination is the only one."""
    if len(race.intercepts) < 2:
        return []
    rows = [
        [
            stop.place,
            percent(stop.chance)
            + (f", dead heat {percent(stop.tie)}" if stop.tie >= _NOTABLE else ""),
            _from_now(stop.ship_hours),
            _from_now(stop.rival_hours),
        ]
        for stop in race.intercepts
    ]
    columns = ["Our stop", "Rival first", race.ship.name, race.rival.name]
    return [Table("Cutting us off, with each side's median arrival", columns, rows)]


def _from_now(hours: Fraction | None) -> str:
    if hours is None:
        return "never"
    if not hours:
        return "now"
    return f"in {brief(hours)}" if hours > 0 else f"{brief(-hours)} ago"


def _chart(bars: Sequence[Bar], *, signed: bool = False) -> Report:
    if len(bars) < 2:
        return []
    words = _change if signed else brief
    return [
        Histogram(
            [bar.chance for bar in bars], words(bars[0].start_hours), words(bars[-1].end_hours)
        )
    ]


def _range(words: Callable[[float], str], low: Fraction | float, high: Fraction | float) -> str:
    ends = words(float(low)), words(float(high))
    return f"always {ends[0]}" if ends[0] == ends[1] else " to ".join(ends)


def _change(hours: Fraction | float) -> str:
    hours = float(hours)
    if abs(hours) < 1 / 7200:
        return "the same"
    return ("+" if hours > 0 else "-") + brief(abs(hours))


def _resolution(minutes: Fraction | float) -> list[str]:
    if not minutes:
        return []
    return [
        f"The times spread so widely that they are counted in steps of {duration(minutes / 60)}."
    ]
