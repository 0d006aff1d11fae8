"""The Rules screen: the campaign's house rules, and tables in which any figure can be changed."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from navicomp.campaign.events import HOUSE_RULE
from navicomp.campaign.kinds import house_rules
from navicomp.core.results import Table
from navicomp.engine.rulebook import DOT, Rulebook, in_words, title_of
from navicomp.web import undoing
from navicomp.web.rendering import page, status_of_campaign
from navicomp.web.viewers import viewer_of

_YES_OR_NO = {"true": "yes", "false": "no"}


class Cell(NamedTuple):
    """One figure in force. `rule` is its path, and it is `changed` if a house rule sets it."""

    rule: str
    text: str
    changed: bool


class Row(NamedTuple):
    """A row of a table. It is `added` if the book has no such row."""

    rule: str
    name: str
    cells: list[Cell]
    added: bool


class RulesTable(NamedTuple):
    name: str
    title: str
    columns: list[str]
    rows: list[Row]


class HouseRule(NamedTuple):
    """A changed figure, or a whole added row. Only one that the campaign `keeps` can be dropped."""

    rule: str
    title: str
    value: str
    in_book: str | None
    kept: bool


def rules(request: Request) -> Response:
    viewer = viewer_of(request)
    with viewer.caller.open(viewer.game) as transaction:
        book, kept = transaction.scene().rules, house_rules(transaction.records)
    settings, *tables = tables_of(book)
    return page(
        "rules",
        viewer,
        status_of_campaign(viewer),
        settings=[(row, book.options()[row.rule].help) for row in settings.rows],
        tables=tables,
        open_tables=book.open_tables,
        house=_house_rules(book, kept),
        undoing=undoing.offered(viewer, [HOUSE_RULE]),
    )


def tables_of(book: Rulebook) -> list[RulesTable]:
    """Return the settings, and then each table."""
    usual = book.with_house_rules({}).figures_in_force()
    return [_table(book, name, table, usual) for name, table in book.tables().items()]


def cells_of(book: Rulebook) -> dict[str, Cell]:
    """Return every figure in force, by its path."""
    rows = (row for table in tables_of(book) for row in table.rows)
    return {cell.rule: cell for row in rows for cell in row.cells}


def _table(book: Rulebook, name: str, table: Table, usual: Mapping[str, Any]) -> RulesTable:
    def cell(rule: str, text: str) -> Cell:
        changed = rule in book.changed
        value = text.removesuffix("*") if changed else text
        return Cell(rule, _YES_OR_NO.get(value, value), changed)

    if name == "settings":
        rows = [Row(key, in_words(key), [cell(key, text)], False) for key, text, _ in table.rows]
        return RulesTable(name, table.title, [], rows)
    columns, rows = table.columns[1:], []
    for key, *texts in table.rows:
        rule = name + DOT + key
        paths = (DOT.join(filter(None, (rule, column))) for column in columns)
        rows.append(Row(rule, in_words(key), list(map(cell, paths, texts)), key not in usual[name]))
    return RulesTable(name, book.options()[name].help, list(map(in_words, columns)), rows)


def _house_rules(book: Rulebook, kept: Mapping[str, Any]) -> list[HouseRule]:
    """Return what differs from the book, and what the campaign keeps to overrule a file."""
    usual, found = cells_of(book.with_house_rules({})), []
    for table in tables_of(book):
        for row in table.rows:
            if row.added:
                figures = zip(table.columns, row.cells, strict=True)
                value = ", ".join(f"{name} {c.text}".strip() for name, c in figures if c.text)
                is_kept = any(cell.rule in kept for cell in row.cells)
                found.append(HouseRule(row.rule, title_of(row.rule), value, None, is_kept))
            else:
                found += [
                    HouseRule(rule, title_of(rule), text, usual[rule].text, rule in kept)
                    for rule, text, changed in row.cells
                    if changed or rule in kept
                ]
    return found


def routes() -> list[Route]:
    return [Route("/{game:game}/rules", rules)]
