"""The forms that change one figure of the rules, or add a whole row to a table."""

import json
from dataclasses import replace
from typing import Annotated, Any

from starlette.responses import Response

from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME
from navicomp.core.names import key_of
from navicomp.core.request import REQUIRED, Request, option
from navicomp.engine.rulebook import DOT, BadRule, Rulebook, in_words, title_of
from navicomp.games import game_named
from navicomp.web import forms
from navicomp.web.dialog import Answer, Dialog, Prepare
from navicomp.web.pages.name_lists import add_name_list, lane_names
from navicomp.web.pages.rules import cells_of
from navicomp.web.rendering import result_of
from navicomp.web.viewers import Viewer
from navicomp.web.wording import sentence


class _Lane(Request):
    name: Annotated[str, NAME] = option(REQUIRED, "usually that of a lane on the chart")


class _TwoPlaces(Request):
    origin: Annotated[str, NAME] = option(REQUIRED, "one end")
    destination: Annotated[str, NAME] = option(REQUIRED, "the other end")


_NAMED_BY: dict[str, type[Request]] = {"lane": _Lane, "two places": _TwoPlaces}


def _house_rule(dialog: Dialog) -> None:
    """Lay the form out for the table or the figure that the link names."""
    rule = dialog.given.get("rule", "")
    with dialog.viewer.caller.open(dialog.viewer.game) as transaction:
        book = transaction.scene().rules
    if rule in book.open_tables:
        _new_row(dialog, book, rule)
    elif rule in cells_of(book):
        _one_figure(dialog, book, rule)


def _one_figure(dialog: Dialog, book: Rulebook, rule: str) -> None:
    table = book.options()[rule.partition(DOT)[0]]
    usual = cells_of(book.with_house_rules({})).get(rule)
    dialog.given["value"] = cells_of(book)[rule].text
    dialog.fill(choices={"value": _choices(book, rule)})
    dialog.action = replace(
        dialog.action,
        words=sentence(title_of(rule)),
        about=f"{sentence(table.help)}.",
        fixed=("rule",),
        hints={"value": f"The book has {usual.text}" if usual and usual.text else ""},
    )


def _choices(book: Rulebook, rule: str) -> dict[str, str]:
    """Return the values of a figure that has only a few."""
    *rows, last = rule.split(DOT)
    holder: Any = book
    for key in rows:
        holder = dict(holder)[key]
    if not isinstance(holder, Request):
        return {}
    value = holder.options()[last].value
    return {word: in_words(word) for word in (value.choices if value else ("yes", "no"))}


def _new_row(dialog: Dialog, book: Rulebook, table: str) -> None:
    figures, named_by = book.row_model(table), book.open_tables[table]
    fields = forms.fields_of(_NAMED_BY[named_by], {}, {}, {})
    fields |= forms.fields_of(figures, {}, {}, {}) if figures else {"value": dialog.fields["value"]}
    dialog.fields = fields
    dialog.action = replace(
        dialog.action,
        words=f"Add a row to {in_words(table)}",
        verb="Add",
        about=f"{book.options()[table].help}.",
        fields=tuple(fields),
        fixed=("rule",),
        hints={"value": ""},
    )
    if named_by == "lane":
        taken = set(map(key_of, getattr(book, table)))
        unused = [name for name in lane_names(dialog.viewer) if key_of(name) not in taken]
        add_name_list(dialog, "name", "Or pick a lane", {"Lanes": unused})


def _set_rule(viewer: Viewer, name: str, fields: dict[str, Any]) -> Response:
    book, table = game_named(viewer.game).rulebook, fields.get("rule")
    if isinstance(table, str) and table in book.open_tables:
        fields = _as_one_rule(book, table, fields)
    try:
        return result_of(viewer, viewer.run(name, fields))
    except BadRule as error:
        # The form's title names the rule already.
        if error.rule and error.rule != fields.get("rule"):
            raise BadInput(f"{title_of(error.rule)}: ", error.cause) from None
        raise BadInput(error.cause, field="value") from None


def _as_one_rule(book: type[Rulebook], table: str, fields: dict[str, Any]) -> dict[str, Any]:
    """Turn the boxes of a new row into the rule and the value that `house set` takes."""

    def boxes_of(model: type[Request]) -> dict[str, Any]:
        # They are read here so that an error marks its own box.
        return model.read({name: fields.get(name) for name in model.options()}).given()

    names = boxes_of(_NAMED_BY[book.open_tables[table]]).values()
    if len(set(map(key_of, names))) < len(names):
        raise BadInput("must be a different place", field="destination")
    # A full stop would split the path, and names match without their punctuation.
    rule = table + DOT + " / ".join(names).replace(DOT, "")
    if not (figures := book.row_model(table)):
        return {"rule": rule, "value": fields.get("value")}
    typed = {name: json.dumps(fields[name], ensure_ascii=False) for name in boxes_of(figures)}
    return {"rule": rule, "value": "{" + ", ".join(map(" = ".join, typed.items())) + "}"}


PREPARE: dict[str, Prepare] = {"house set": _house_rule}
ANSWER: dict[str, Answer] = {"house set": _set_rule}
