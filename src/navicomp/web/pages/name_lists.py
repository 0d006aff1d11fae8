"""A list of names to pick from, beside a box that also takes any that is typed."""

from collections.abc import Collection, Mapping

from navicomp.api.commands import commands_of
from navicomp.web.dialog import Dialog
from navicomp.web.viewers import Viewer


def add_name_list(
    dialog: Dialog, box: str, label: str, groups: Mapping[str, Collection[str]]
) -> None:
    """Put a list of names, under the headings of their `groups`, after a form's `box`."""
    if groups := {heading: sorted(names) for heading, names in sorted(groups.items()) if names}:
        dialog.template = "name_list"
        dialog.values["name_list"] = {"box": box, "label": label, "groups": groups}


def lane_names(viewer: Viewer) -> list[str]:
    """Return the names of the chart's lanes, in a game that has any."""
    has_lanes = "atlas lanes" in commands_of(viewer.game)
    return [lane.name for lane in viewer.play("atlas lanes").listed] if has_lanes else []
