"""Renders the HTML templates, with the filters and values that every page can use."""

from pathlib import Path
from secrets import token_hex
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.responses import HTMLResponse

from navicomp.api.commands import commands_of
from navicomp.api.posting import warnings_for
from navicomp.api.status import Status
from navicomp.campaign.events import Entry
from navicomp.core.clock import brief, duration
from navicomp.core.numbers import count, number, percent
from navicomp.core.results import Result
from navicomp.dice.appearance import appearance_of
from navicomp.dice.roller import CHECK
from navicomp.dice.symbols import SYMBOLS
from navicomp.games import GAMES
from navicomp.report import forecast
from navicomp.report.describe import describe
from navicomp.web import actions, fleet, forms, wording
from navicomp.web.bodies import UPLOAD_MEGABYTES
from navicomp.web.reports import report_html
from navicomp.web.viewers import Viewer

# How far back in the log the ship's trail goes.
_TRAIL_ENTRIES = 30
# A new address at each start lets browsers keep the files without ever holding stale ones.
_FILES = f"/static/{token_hex(4)}"

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=wording.labelled,
)
_templates.filters |= {
    "brief": brief,
    "duration": duration,
    "percent": percent,
    "number": number,
    "counted": count,
    "sentence": wording.sentence,
    "unbroken": wording.unbroken,
    "on_screen": wording.on_screen,
    "as_typed": lambda options: {name: forms.typed(value) for name, value in options.items()},
    "report": report_html,
}
_templates.globals |= {
    "STATIC": f"{_FILES}/web/static",
    "GAME_FILES": f"{_FILES}/games",
    "appearance_of": appearance_of,
    "GAMES": GAMES,
    "SYMBOLS": SYMBOLS,
    "UPLOAD_MEGABYTES": UPLOAD_MEGABYTES,
    "address": forms.address,
    "forecast": forecast,
    "fleet": fleet,
    "actions": actions,
    "discord_warnings": warnings_for,
    "has_command": lambda game, name: name in commands_of(game),
    "CHECK": CHECK,
}


def rendered(template: str, code: int = 200, **values: Any) -> HTMLResponse:
    text = _templates.get_template(f"{template}.html").render(values)
    return HTMLResponse(text.encode(errors="replace"), code)


def page(template: str, viewer: Viewer, status: Status | None, **values: Any) -> HTMLResponse:
    """Return a whole screen, with the bar that shows the campaign's `status`."""
    # A tunnel serves only the players' own addresses, so their files are under those too.
    values["STATIC"] = f"{viewer.base}{_FILES}/web/static"
    return rendered(template, screen=template, viewer=viewer, status=status, **values)


def result_of(
    viewer: Viewer, result: Result, template: str = "result", **values: Any
) -> HTMLResponse:
    """Return a command's result as the report that a dialog or a toast shows."""
    notes, result.notes = result.notes, []
    headline, *rest = describe(result)
    shown: dict[str, Any] = {"headline": headline[0], "report": rest, "notes": notes}
    return rendered(template, viewer=viewer, **shown, **values)


def status_of_campaign(viewer: Viewer) -> Status | None:
    return viewer.run("status") if viewer.campaign else None


def recent_trips(viewer: Viewer) -> list[Entry]:
    """Return the log's latest entries that are trips, oldest first."""
    entries = viewer.run("log", {"last": _TRAIL_ENTRIES}).entries if viewer.campaign else []
    return [entry for entry in entries if entry.trip]
