"""A report for the terminal: 80 columns at most, and readable without its colours."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from navicomp.campaign.events import StoredBeat
from navicomp.core.clock import brief
from navicomp.core.messages import for_terminal, worded
from navicomp.core.numbers import count
from navicomp.core.results import Table
from navicomp.dice.appearance import appearance_of
from navicomp.dice.handful import Handful
from navicomp.report import blocks
from navicomp.report.blocks import Report, reworded
from navicomp.report.bots import left_by_hand, texts_for_bots

WIDTH, HEIGHT = 80, 40
_LABEL, _WIDEST_LABEL = 15, 24
_LEAST_NAME = 12
_CHART_ROWS = 4
_BARS = " ▁▂▃▄▅▆▇█"
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_BASIS_STYLES = {"ruling": "cyan", "house rule": "magenta", "estimate": "yellow", "GM": "green"}


class Terminal:
    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._console.width = self._width = max(min(self._console.width, WIDTH), 40)
        self._label = _LABEL

    def show(self, report: Report) -> None:
        report = reworded(report, lambda text: worded(text, for_terminal))
        with self._console:
            before = None
            for block, label in zip(report, _label_widths(report), strict=True):
                self._label = label
                starts_anew = isinstance(block, blocks.Heading | blocks.Headline)
                starts_anew |= isinstance(block, Table) and not isinstance(before, blocks.Heading)
                starts_anew |= isinstance(block, blocks.Notes) and block is report[-1]
                if before and (starts_anew or isinstance(before, blocks.Headline)):
                    self._console.print()
                self._show(block)
                before = block

    def show_first_to_fit(self, reports: Iterable[Report]) -> None:
        """Print the first report that fits a screen, or else the last."""
        tried, text = None, None
        for report in reports:
            if report != tried:
                tried = report
                # Laying out thousands of lines only to count them would take seconds.
                text = self._as_text(report) if _least_lines(report) <= HEIGHT else None
                if text is not None and text.count("\n") <= HEIGHT:
                    break
        self._console.file.write(self._as_text(tried or []) if text is None else text)

    def _as_text(self, report: Report) -> str:
        with self._console.capture() as capture:
            self.show(report)
        return capture.get()

    def _show(self, block: blocks.Block) -> None:
        match block:
            case blocks.Headline(text, detail):
                self._line("", _text(text, "bold"))
                if detail:
                    self._line("", _text(detail))
            case blocks.Heading(text):
                self._line("", _text(text, "bold cyan"))
            case blocks.Facts(pairs):
                for name, value in pairs:
                    self._fact(name, _text(value))
            case blocks.Dice(handful, label, against, every_bot):
                labelled = ((die, appearance_of(die).terminal_label) for die in handful.dice)
                self._fact(label, _dice(labelled))
                self._fact("", _text(handful.words + (against and f" against {against}")))
                for line in self._for_bots(handful)[: None if every_bot else 1]:
                    self._fact("", _text(line, "dim"))
                for line in left_by_hand(handful):
                    self._fact("", _text(line, "dim"))
            case blocks.Chances():
                odds = _text(block.words("\xa0"))
                odds.stylize("bold", 0, len(odds.plain.partition(",")[0]))
                self._fact(block.label, odds)
            case blocks.Working(lines):
                self._working(lines)
            case blocks.Notes(notes):
                for note in notes:
                    self._line("  • ", _text(note))
            case blocks.Story(beats):
                self._story(beats)
            case blocks.Histogram():
                self._histogram(block)
            case Table():
                self._table(block)

    def _for_bots(self, handful: Handful) -> list[str]:
        """Return lines of the texts for dice bots. Each is to be pasted, so none is split."""
        lines: list[str] = []
        for bots, text in texts_for_bots(handful):
            joined = "   ".join([*lines[-1:], f"{bots} {text}"])
            if cell_len(joined) <= self._width - self._label - 2:
                lines[-1:] = [joined]
            else:
                lines.append(f"{bots} {text}")
        return lines

    def _line(self, lead: str | Text, text: Text) -> None:
        """Print text wrapped beside its lead, with a hanging indent."""
        lead = Text(lead) if isinstance(lead, str) else lead
        for at, line in enumerate(text.wrap(self._console, self._width - lead.cell_len)):
            line.rstrip()
            line.plain = line.plain.replace("\xa0", " ")
            self._console.print((Text(" " * lead.cell_len) if at else lead) + line, soft_wrap=True)

    def _fact(self, name: str, value: Text) -> None:
        if cell_len(name) >= (width := self._label):
            self._line("  ", _text(name, "dim"))
            name = ""
        self._line(_text("  " + name + " " * (width - cell_len(name)), "dim"), value)

    def _working(self, lines: Sequence[tuple[str, str, str, str]]) -> None:
        figures = list(dict.fromkeys(line[0] for line in lines))
        room, last = self._width - _LABEL - 2, ""
        for figure, label, amount, basis in sorted(lines, key=lambda line: figures.index(line[0])):
            reason = _text(label)
            if basis != "text":
                reason.append(f" [{basis}]".replace(" r", "\xa0r"), _BASIS_STYLES.get(basis, ""))
            rows = reason.wrap(self._console, max(room - cell_len(amount) - 2, 12))
            for row in rows:
                row.rstrip()
            rows[-1].append(
                " " + "." * max(room - rows[-1].cell_len - cell_len(amount) - 2, 0) + " ", "dim"
            )
            rows[-1].append(_text(amount, "bold"))
            self._fact(figure if figure != last else "", Text("\n").join(rows))
            last = figure

    def _story(self, beats: Sequence[StoredBeat]) -> None:
        for beat in beats:
            time = f"+{brief(beat['hours'])}" if beat["hours"] else ""
            text = _text(blocks.beat_text(beat), "bold" if beat["kind"] == "check" else "")
            if beat["faces"] and beat["kind"] != "time":
                text += Text("\n") + _dice((die, shows or "-") for die, shows in beat["faces"])
            self._fact(time or "›", text)

    def _histogram(self, chart: blocks.Histogram) -> None:
        tallest, each = (
            max(chart.chances) or 1,
            2 if self._width >= 2 * len(chart.chances) + 2 else 1,
        )
        heights = [max(round(p / tallest * 8 * _CHART_ROWS), p > 1e-6) for p in chart.chances]
        for row in reversed(range(_CHART_ROWS)):
            cells = "".join(_BARS[min(max(height - 8 * row, 0), 8)] * each for height in heights)
            self._console.print(Text(f"  {cells}".rstrip(), "cyan"))
        self._console.print(
            Text(f"  {chart.start}{chart.end:>{len(heights) * each - len(chart.start)}}", "dim")
        )

    def _table(self, table: Table) -> None:
        if table.title:
            self._show(blocks.Heading(table.title))
        for line in self._with_spread_names(table) or self._in_a_grid(table):
            line.rstrip()
            self._console.print(line, soft_wrap=True)
        if table.first_rows and (more := len(table.rows) - table.first_rows) > 0:
            self._line("  ", Text(f"and {count(more, 'more row')}; --json lists them all", "dim"))

    def _with_spread_names(self, table: Table) -> list[Text]:
        """Return a table whose long names run across it, each above its own figures.

        Returns no lines if the names would take no more than two lines of their own column.
        """
        rows = [(list(table.columns), "dim")] if any(table.columns) else []
        rows += [(list(row), _style_of(row)) for row in table.rows[: table.first_rows]]
        columns = list(zip(*(cells for cells, _ in rows), strict=True))
        widths = [max(map(cell_len, column)) for column in columns]
        at = widths.index(max(widths))
        widths[at] = room = self._width - sum(width + 2 for width in widths) + widths[at]
        # Names come first or after a number, and have figures to their right.
        if room < _LEAST_NAME or at > 1 or at == len(widths) - 1:
            return []
        if all(len(_text(name).wrap(self._console, room)) <= 2 for name in columns[at]):
            return []

        def line(cells: Sequence[str], style: str) -> Text:
            padded = (c + " " * (w - cell_len(c)) for c, w in zip(cells, widths, strict=False))
            return _text("  " + "  ".join(padded), style)

        lines, across = [], self._width - sum(width + 2 for width in widths[:at]) - 2
        for cells, style in rows:
            parts = [part.plain.rstrip() for part in _text(cells[at]).wrap(self._console, across)]
            *above, beside = parts if cell_len(parts[-1]) <= room else [*parts, ""]
            for part in above:
                lines.append(line([*cells[:at], part], style))
                cells[:at] = [""] * at
            lines.append(line([*cells[:at], beside, *cells[at + 1 :]], style))
        return lines

    def _in_a_grid(self, table: Table) -> list[Text]:
        from rich.table import Table as Grid

        grid = Grid(
            box=None, show_header=any(table.columns), header_style="dim", padding=(0, 0, 0, 2)
        )
        for column in table.columns or [""] * len(table.rows[0]):
            grid.add_column(_text(column), overflow="fold")
        for row in table.rows[: table.first_rows]:
            grid.add_row(*map(_text, row), style=_style_of(row))
        return [
            Text.assemble(*((part.text, part.style or "") for part in line))
            for line in self._console.render_lines(grid, pad=False)
        ]


def _label_widths(report: Report) -> Iterator[int]:
    """Yield the room for each block's labels. Facts, dice and odds that adjoin share one column."""
    labelled = blocks.Facts | blocks.Dice | blocks.Chances
    for _, adjoining in groupby(report, lambda block: isinstance(block, labelled)):
        run = list(adjoining)
        names = [name for each in run if isinstance(each, blocks.Facts) for name, _ in each.pairs]
        width = min(max([_LABEL, *(cell_len(name) + 2 for name in names)]), _WIDEST_LABEL)
        yield from [width] * len(run)


def _style_of(row: Sequence[str]) -> str:
    return "bold" if row[0].endswith("◂") else ""


def _least_lines(report: Report) -> int:
    def lines(block: blocks.Block) -> int:
        match block:
            case blocks.Story(items) | blocks.Notes(items) | blocks.Facts(items):
                return len(items)
            case Table():
                return len(block.rows[: block.first_rows])
        return 1

    return sum(map(lines, report))


def _text(text: str, style: str = "") -> Text:
    """Return styled text in which no markup or escape code has any effect."""
    return Text.assemble((_CONTROL.sub("?", text), style))


def _dice(dice: Iterable[tuple[str, str]]) -> Text:
    faces = (_text(f"[{shows}]", appearance_of(die).terminal_style) for die, shows in dice)
    return Text(" ").join(faces) or Text("none")
