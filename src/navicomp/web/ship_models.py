"""The picker of ship models, in the forms that make or change a ship."""

from dataclasses import replace

from navicomp.web import forms
from navicomp.web.viewers import Viewer

# The text for each of a ship's boxes, by the model's name.
Figures = dict[str, dict[str, str]]


def figures_by_name(viewer: Viewer) -> Figures:
    """Return what each of the viewer's stock and imported models fills in."""
    return {
        model.name: {name: forms.typed(value) for name, value in model.options.items()}
        for model in viewer.play("ship models").models
    }


def with_picker(fields: dict[str, forms.Field], models: Figures) -> dict[str, forms.Field]:
    """Return a form's fields with its model as a list to pick from, if there are any."""
    if not models:
        return {name: field for name, field in fields.items() if name != "model"}
    choices = {name: name for name in models}
    return fields | {"model": replace(fields["model"], control="select", choices=choices)}
