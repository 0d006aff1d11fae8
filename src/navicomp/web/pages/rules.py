"""The rules in force as tables in which any figure can be clicked to change it."""

from typing import NamedTuple

from starlette.responses import Response

from navicomp.core.results import Table
from navicomp.engine.rulebook import DOT
from navicomp.games import game_named
from navicomp.web.rendering import page, status_of_campaign
from navicomp.web.viewers import Viewer


class Cell(NamedTuple):
    """One cell of a rules table.

    `rule` is the path of the house rule that changes it, if one does.
    """

    text: str
    rule: str = ""


def tables(viewer: Viewer) -> Response:
    with viewer.caller.open(viewer.game) as transaction:
        book = transaction.scene().rules
    shown = [
        (table.title.removesuffix(f" [{name}]"), table.columns, _cells(name, table))
        for name, table in book.tables().items()
        if table.rows
    ]
    return page(
        "rules", viewer, status_of_campaign(viewer), tables=shown, changed=len(book.changed)
    )


def choices(game: str, rule: str) -> dict[str, str]:
    """Return the values of a setting that has only a few."""
    if rule == "changed" or not (setting := game_named(game).rulebook.options().get(rule)):
        return {}
    words = setting.value.choices if setting.value else ("true", "false")
    return {word: word.replace("-", " ") for word in words}


def _cells(name: str, table: Table) -> list[list[Cell]]:
    if name == "settings":
        return [
            [Cell(key.replace("_", " ")), Cell(value, key), Cell(help)]
            for key, value, help in table.rows
        ]
    return [
        [Cell(key)]
        + [
            Cell(value, DOT.join(filter(None, (name, key, column))))
            for column, value in zip(table.columns[1:], values, strict=True)
        ]
        for key, *values in table.rows
    ]
