"""The forms that change the chart."""

from dataclasses import replace
from typing import Any

from starlette.responses import Response

from navicomp.api.commands import commands_of
from navicomp.atlas.chart import AREAS, HAZARD
from navicomp.core.names import key_of
from navicomp.engine.commands.hazards import TERMS
from navicomp.engine.commands.nearby import Near
from navicomp.web.dialog import Answer, Dialog, Prepare
from navicomp.web.form_defaults import usual_for
from navicomp.web.pages import imports, rule_dialogs
from navicomp.web.pages.name_lists import add_name_list, lane_names
from navicomp.web.rendering import result_of
from navicomp.web.viewers import Viewer


def _about_a_place(dialog: Dialog) -> None:
    dialog.change("name", control="place")


def _change_place(dialog: Dialog) -> None:
    """Start the form with the place as it is, or with only the spot that it is being moved to."""
    _about_a_place(dialog)
    viewer, name = dialog.viewer, dialog.given.get("name")
    if name and len(dialog.given) > 1:
        others = tuple(dialog.fields.keys() - dialog.given.keys())
        dialog.action = replace(
            dialog.action, title="Move {name}", verb="Move", fields=(*dialog.given,), without=others
        )
    elif name:
        with viewer.caller.open(viewer.game) as transaction:
            chart = transaction.scene().chart
        now = chart.options_of(chart.find(name))
        when_added = commands_of(viewer.game)["atlas add"].request.options().values()
        optional = {each.name: each.name for each in when_added if not each.required}
        dialog.edit({**now, "rename": now["name"]}, optional if "forget" in dialog.fields else {})
        dialog.action = replace(dialog.action, without=("forget",))


def _hazard(dialog: Dialog) -> None:
    """Lay the form out for a hazard that exists, for a new one at a place, or for one anywhere."""
    viewer = dialog.viewer
    with viewer.caller.open(viewer.game) as transaction:
        scene = transaction.scene()
    dialog.change("obstacle", label=f"Obstacle ({scene.game.obstacle})")
    if hazard := scene.records.get(HAZARD, key_of(dialog.given.get("name", ""))):
        dates = {"begins": hazard.get("begins"), "until": hazard.get("lifts")}
        now = {name: scene.date(time) for name, time in dates.items() if time}
        dialog.edit(now | {"obstacle": hazard.get("obstacle")}, {term: term for term in TERMS})
        dialog.action = replace(
            dialog.action,
            title="Change {name}",
            verb="Save",
            fields=("begins", "until", "obstacle"),
            fixed=("name", "target"),
            without=("secret", "forget"),
            hints={**dialog.action.hints, "until": "Empty is for good. Type 0h to lift it now"},
        )
    elif "target" in dialog.given:
        dialog.action = replace(dialog.action, title="A hazard at {target}", fixed=("target",))
    else:
        areas = scene.chart.areas().values()
        groups = {f"{on.capitalize()}s": {a.name for a in areas if a.on == on} for on in AREAS}
        add_name_list(
            dialog, "target", "Or pick an area or a lane", groups | {"Lanes": lane_names(viewer)}
        )


def _lane(dialog: Dialog) -> None:
    choices = dialog.viewer.play("atlas lanes").choices
    dialog.fill(choices={name: {each: each for each in names} for name, names in choices.items()})
    for name, field in dialog.fields.items():
        dialog.change(name, common=True)
        # A lane that exists keeps its stops as lines of text, where one can go between two others.
        if field.many and not dialog.given:
            dialog.change(name, control="places")
    if dialog.given:
        # A lane is known by its name, or where its ends are picked from a list, by those.
        known_by = tuple(name for name in ("name", *choices) if name in dialog.given)
        dialog.action = replace(
            dialog.action,
            words=f"Change {' / '.join(dialog.given[name] for name in known_by)}",
            verb="Save",
            fixed=known_by,
            without=("secret",),
        )


def _near(dialog: Dialog) -> None:
    # The form and its list then fit the screen together.
    dialog.given.setdefault("limit", 10)
    dialog.fill(usual_for(dialog.status, dialog.given))
    for name, field in dialog.fields.items():
        dialog.change(name, common=field.group == Near.group and name != "limit")
    origin = dialog.fields["origin"]
    dialog.action = replace(dialog.action, at_once=bool(origin.value or origin.usual))


def _note(dialog: Dialog) -> None:
    dialog.change("at", label="About a place")
    if "at" in dialog.given:
        dialog.action = replace(dialog.action, title="A note about {at}", verb="Add", fixed=("at",))


def _with_preview(dialog: Dialog) -> None:
    dialog.values["sends"] = "previews"


def _preview_or_import(viewer: Viewer, name: str, fields: dict[str, Any]) -> Response:
    if fields.get("dry_run") is True:
        return imports.preview(viewer, name, fields)
    return result_of(viewer, viewer.run(name, fields))


PREPARE: dict[str, Prepare] = {
    **{f"atlas {verb}": _about_a_place for verb in ("hide", "reveal", "remove")},
    "atlas move": _change_place,
    "atlas hazard": _hazard,
    "atlas lane": _lane,
    "atlas near": _near,
    "atlas import": _with_preview,
    "note add": _note,
    **rule_dialogs.PREPARE,
}
ANSWER: dict[str, Answer] = {
    "atlas import": _preview_or_import,
    **rule_dialogs.ANSWER,
}
