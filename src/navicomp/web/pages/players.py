"""The players' live view, and the GM's page that hands out its link."""

from hashlib import sha256
from typing import Any

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

from navicomp.core.cache import Recent
from navicomp.web import overlays
from navicomp.web.rendering import page, recent_trips, status_of_campaign
from navicomp.web.viewers import Viewer, viewer_of

_LOG_ENTRIES = 8
_drawings = Recent[str](2)


def invite(request: Request) -> Response:
    viewer = viewer_of(request)
    access = viewer.state.access
    code = segno.make(access.player_urls[0], error="m").svg_inline(
        omitsize=True, light="#fff", title="The players' link as a QR code"
    )
    return page("invite", viewer, status_of_campaign(viewer), access=access, qr=Markup(code))


def live(request: Request) -> Response:
    """Return the players' live page, or 304 if nothing that they can see has changed."""
    viewer = viewer_of(request)
    status, told, notes, log = status_of_campaign(viewer), viewer.state.trip, [], []
    if status:
        told = next((entry.trip for entry in viewer.run("trip").entries), None)
        notes = viewer.run("note list").entries
        log = viewer.run("log", {"last": _LOG_ENTRIES}).entries[::-1]
    overlay, leg = overlays.of_ship(status, recent_trips(viewer)), 0
    if told:
        leg = len(told["legs"]) + 1
        overlay |= overlays.of_trip(told)
        if told["ending"] == "paused":
            leg = told.get("begun", 1)
            overlay |= overlays.under_way(told, leg)
    shown: dict[str, Any] = {
        "told": told,
        "leg": leg,
        "notes": notes,
        "log": log,
        "overlay": overlay,
    }
    whole = page("live", viewer, status, chart=_chart_tag(viewer), **shown)
    tag = f'"{_digest(whole.body)}"'
    reply = Response(status_code=304) if request.headers.get("if-none-match") == tag else whole
    reply.headers["ETag"] = tag
    return reply


def _chart_tag(viewer: Viewer) -> str:
    """Return a tag that changes with the players' chart, so that they fetch it again only then."""
    with viewer.caller.open(viewer.game) as transaction:
        scene = transaction.scene()
        drawn = _drawings.get(scene.chart, lambda: _digest(repr(scene.chart.drawing()).encode()))
        return _digest(f"{drawn}{scene.hazards}".encode())


def _digest(content: bytes | memoryview) -> str:
    return sha256(content).hexdigest()[:24]
