"""The bars of the two charts, as shares of the space that a template gives them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from navicomp.core.clock import brief
from navicomp.core.numbers import percent
from navicomp.engine.results import Forecast


class Column(NamedTuple):
    """One bar of a chart. `options` are the fields that choose it, if it can be chosen."""

    height: float
    words: str
    marked: bool = False
    options: dict[str, Any] | None = None


class Chart(NamedTuple):
    """A bar chart. `marks` are labelled lines, each at a share of the width, from left to right."""

    columns: list[Column]
    start: str
    end: str
    marks: list[tuple[float, str]]


def arrival_chart(forecast: Forecast, deadline: Fraction | None) -> Chart | None:
    if len(bars := forecast.bars) < 2:
        return None
    start, end = bars[0].start_hours, bars[-1].end_hours
    tallest = max(bar.chance for bar in bars) or 1
    columns = [
        Column(
            bar.chance / tallest,
            f"{brief(bar.start_hours)} to {brief(bar.end_hours)}: {percent(bar.chance)}",
            marked=deadline is not None and bar.start_hours >= deadline,
        )
        for bar in bars
    ]
    marks = [
        ((float(hours) - start) / (end - start), label)
        for label, hours in (("median", forecast.median_hours), ("deadline", deadline))
        if hours is not None and start < hours < end
    ]
    return Chart(columns, brief(start), brief(end), sorted(marks))


def trade_chart(trades: Sequence[Any]) -> Chart | None:
    """Return D6's chart of hours against odds, in which each bar chooses its own trade."""
    if len(trades) < 2:
        return None
    columns = [
        Column(
            trade.odds.success,
            f"{brief(trade.hours)}: difficulty {trade.difficulty}, {percent(trade.odds.success)}",
            trade.chosen,
            {
                "extra_hours": max(trade.extra_hours, 0) or "",
                "save_hours": max(-trade.extra_hours, 0) or "",
                "chance": "",
            },
        )
        for trade in trades
    ]
    marks = [
        ((at + 0.5) / len(trades), column.words)
        for at, column in enumerate(columns)
        if column.marked
    ]
    first, last = (f"{brief(t.hours)}, {percent(t.odds.success)}" for t in (trades[0], trades[-1]))
    return Chart(columns, first, last, marks)
