"""The forms that are opened beside a trip: the chase, and its encounters."""

from typing import Any

from starlette.responses import Response

from navicomp.core.results import Notice, Table
from navicomp.report.describe import describe
from navicomp.web.dialog import Answer, Dialog, Prepare
from navicomp.web.form_defaults import names_in, usual_for
from navicomp.web.pages import chase
from navicomp.web.rendering import rendered, result_of
from navicomp.web.viewers import Viewer


def _chase(dialog: Dialog) -> None:
    dialog.fill(usual_for(dialog.status, dialog.given), names_in(dialog.status))
    dialog.template = "chase"
    dialog.values["chase"] = chase.laid_out(dialog.shown(), dialog.viewer.game)


def _race(viewer: Viewer, name: str, fields: dict[str, Any]) -> Response:
    race = viewer.run(name, fields)
    notes, race.notes = race.notes, []
    report = describe(race)[1:]
    tables = [block for block in report if isinstance(block, Table)]
    spread = [block for block in report if not isinstance(block, Table)]
    return rendered("race", viewer=viewer, race=race, tables=tables, spread=spread, notes=notes)


def _roll_encounter(viewer: Viewer, name: str, fields: dict[str, Any]) -> Response:
    """One that is kept shows on the screen, so the reply says only how it was rolled."""
    rolled = viewer.run(name, fields)
    if not (rolled.encounter and rolled.encounter.number):
        return result_of(viewer, rolled)
    headline = f"Rolled encounter {rolled.encounter.number}"
    return result_of(viewer, Notice(headline, notes=[rolled.working, *rolled.notes]))


def _share_encounter(viewer: Viewer, name: str, fields: dict[str, Any]) -> Response:
    return result_of(viewer, Notice(viewer.run(name, fields).headline))


PREPARE: dict[str, Prepare] = {"chase": _chase}
ANSWER: dict[str, Answer] = {
    "chase": _race,
    "encounter roll": _roll_encounter,
    "encounter share": _share_encounter,
}
