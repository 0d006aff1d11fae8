"""A verb's report as HTML for the screen."""

from markupsafe import Markup

from navicomp.core.numbers import count
from navicomp.core.results import Table
from navicomp.report import blocks, html
from navicomp.web.wording import unlinked

_LEVEL = 3
_FOLD = Markup('<details class="fold"><summary>And {}</summary>{}</details>')


def report_html(report: blocks.Report, game: str) -> Markup:
    """The tail of a long table is folded away, so that what follows it can be found."""
    parts: list[Markup] = []
    run: list[blocks.Block] = []
    for block in report:
        if (
            isinstance(block, Table)
            and block.first_rows
            and (rest := block.rows[block.first_rows :])
        ):
            head = _fragment([*run, block._replace(rows=block.rows[: block.first_rows])])
            tail = _fragment([Table("", block.columns, rest)])
            parts += [head, _FOLD.format(count(len(rest), "more row"), tail)]
            run = []
        elif not blocks.is_empty(block):
            run.append(_reworded(block, game))
    return Markup().join([*parts, _fragment(run)])


def _fragment(report: list[blocks.Block]) -> Markup:
    """`report.html` escapes all that it is given."""
    return Markup(html.fragment(report, _LEVEL))


def _reworded(block: blocks.Block, game: str) -> blocks.Block:
    match block:
        case blocks.Facts(pairs):
            return blocks.Facts([(name, unlinked(value, game)) for name, value in pairs])
        case blocks.Notes(notes):
            return blocks.Notes([unlinked(note, game) for note in notes])
        case blocks.Story(beats):
            return blocks.Story([{**beat, "text": unlinked(beat["text"], game)} for beat in beats])
    return block
