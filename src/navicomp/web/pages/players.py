"""The players' live view, and the GM's page that hands out its link."""

from hashlib import sha256
from typing import Any

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

from navicomp.api.status import Status
from navicomp.campaign.events import StoredTrip
from navicomp.core.cache import Recent
from navicomp.engine.hazard_dates import drawn_hazards
from navicomp.web import fleet, overlays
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
    status, logged, notes, log = status_of_campaign(viewer), viewer.state.trip, [], []
    trips, waiting = recent_trips(viewer), {}
    if status:
        waiting = _waiting(viewer, status)
        logged = next(iter(waiting.values()), None)
        if not (logged or any(ship.in_flight and ship.usual for ship in status.ships)):
            logged = fleet.last_trip(status, trips, None)
        notes = viewer.run("note list").entries
        log = viewer.run("log", {"last": _LOG_ENTRIES}).entries[::-1]
    overlay = overlays.of_ships(status, trips)
    if logged:
        overlay = overlays.of_trip(logged, status, trips, at_its_own_time=not status)
    shown: dict[str, Any] = {
        "logged": logged,
        "leg": overlays.leg_of(logged) if logged else 0,
        "waiting": waiting,
        "jobs": viewer.play("job list").jobs if status else [],
        "notes": notes,
        "log": log,
        "overlay": overlay,
    }
    whole = page("live", viewer, status, chart=_chart_tag(viewer), **shown)
    tag = f'"{_digest(whole.body)}"'
    reply = Response(status_code=304) if request.headers.get("if-none-match") == tag else whole
    reply.headers["ETag"] = tag
    return reply


def _waiting(viewer: Viewer, status: Status) -> dict[str, StoredTrip]:
    """Return each ship's trip that is waiting for an answer, if the players may see it."""
    paused = (ship.name for ship in fleet.in_order(status) if ship.paused)
    latest = {name: viewer.run("trip", {"ship": name}) for name in paused}
    return {name: each.entries[0].trip for name, each in latest.items() if each.under_way}


def _chart_tag(viewer: Viewer) -> str:
    """Return a tag that changes with the players' chart, so that they fetch it again only then."""
    with viewer.caller.open(viewer.game) as transaction:
        scene = transaction.scene()
        drawn = _drawings.get(scene.chart, lambda: _digest(repr(scene.chart.drawing()).encode()))
        return _digest(f"{drawn}{drawn_hazards(scene)}".encode())


def _digest(content: bytes | memoryview) -> str:
    return sha256(content).hexdigest()[:24]
