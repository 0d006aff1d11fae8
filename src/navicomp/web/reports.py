"""A command's report as HTML for the screen."""

from markupsafe import Markup

from navicomp.core.numbers import count
from navicomp.core.results import Table
from navicomp.report import blocks, html
from navicomp.web.viewers import Viewer
from navicomp.web.wording import on_screen

_LEVEL = 3
_FOLD = Markup('<details class="fold"><summary>And {}</summary>{}</details>')


def report_html(report: blocks.Report, viewer: Viewer) -> Markup:
    """Return a report as HTML.

    The tail of a long table is folded away, so that what follows it can be found.
    """
    parts: list[Markup] = []
    run: list[blocks.Block] = []
    for block in blocks.reworded(
        report, lambda text: on_screen(text, viewer.game, not viewer.players)
    ):
        if (
            isinstance(block, Table)
            and block.first_rows
            and (rest := block.rows[block.first_rows :])
        ):
            head = _fragment([*run, block._replace(rows=block.rows[: block.first_rows])])
            tail = _fragment([Table("", block.columns, rest)])
            parts += [head, _FOLD.format(count(len(rest), "more row"), tail)]
            run = []
        else:
            run.append(block)
    return Markup().join([*parts, _fragment(run)])


def _fragment(report: list[blocks.Block]) -> Markup:
    """Return blocks as HTML, which is safe since `report.html` escapes all plain text."""
    return Markup(html.fragment(report, _LEVEL))
