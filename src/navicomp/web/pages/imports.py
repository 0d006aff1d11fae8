"""Importing atlas files: a preview first, in which the GM can say what each column is."""

from typing import Any

from starlette.responses import Response

from navicomp.atlas.files.report import ImportRefused
from navicomp.core.results import Table
from navicomp.report.describe import describe
from navicomp.web.rendering import rendered
from navicomp.web.viewers import Viewer

# The fields whose own names would not tell a GM what to choose.
_LABELS = {
    "name": "Name",
    "grid": "Grid square",
    "column": "Grid letter",
    "row": "Grid number",
    "class": "Lane's class",
    "stops": "List of stops",
    "order": "Order of stops",
    "no_anchor": "Not an anchor",
    "navicomp_id": "Id from an export",
    "secret": "Marks secret rows",
    "public": "Marks public rows",
}


def preview(viewer: Viewer, name: str, fields: dict[str, Any]) -> Response:
    """Show a dry run, or why the files are refused, with the columns of each of their tables."""
    shared: dict[str, Any] = {"viewer": viewer, "labels": _LABELS}
    try:
        result = viewer.run(name, fields)
    except ImportRefused as refusal:
        return rendered("import_preview", **shared, error=refusal, layouts=refusal.layouts)
    return rendered(
        "import_preview",
        **shared,
        error=None,
        result=result,
        layouts=result.layouts,
        rows=[block for block in describe(result) if isinstance(block, Table)],
    )
