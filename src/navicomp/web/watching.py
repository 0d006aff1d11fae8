"""The players' live view, and the GM's page that hands out its link."""

from hashlib import sha256
from typing import Any

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

from navicomp.core.cache import Recent
from navicomp.web import mapping
from navicomp.web.rendering import page, recent_trips, standing
from navicomp.web.seats import Seat, seat_of

_LOG_ENTRIES = 8
_drawings = Recent[str](2)


def invite(request: Request) -> Response:
    seat = seat_of(request)
    access = seat.room.access
    code = segno.make(access.player_urls[0], error="m").svg_inline(
        omitsize=True, light="#fff", title="The players' link as a QR code"
    )
    return page("invite", seat, standing(seat), access=access, qr=Markup(code))


def live(request: Request) -> Response:
    """Phones ask every second or so, and are told when nothing that they can see has changed."""
    seat = seat_of(request)
    status, told, notes, log = standing(seat), seat.room.trip, [], []
    if status:
        told = next((entry.trip for entry in seat.run("trip").entries), None)
        notes = seat.run("note list").entries
        log = seat.run("log", {"last": _LOG_ENTRIES}).entries[::-1]
    overlay, leg = mapping.of_ship(status, recent_trips(seat)), 0
    if told:
        leg = len(told["legs"]) + 1
        overlay |= mapping.of_trip(told)
        if told["ending"] == "paused":
            leg = told.get("begun", 1)
            overlay |= mapping.under_way(told, leg)
    shown: dict[str, Any] = {
        "told": told,
        "leg": leg,
        "notes": notes,
        "log": log,
        "overlay": overlay,
    }
    whole = page("live", seat, status, chart=_chart_tag(seat), **shown)
    tag = f'"{_digest(whole.body)}"'
    reply = Response(status_code=304) if request.headers.get("if-none-match") == tag else whole
    reply.headers["ETag"] = tag
    return reply


def _chart_tag(seat: Seat) -> str:
    """It changes when the players' own chart does, so that they fetch it again only then."""
    with seat.desk.open(seat.game) as sitting:
        scene = sitting.scene()
        drawn = _drawings.get(scene.chart, lambda: _digest(repr(scene.chart.drawing()).encode()))
        return _digest(f"{drawn}{scene.hazards}".encode())


def _digest(content: bytes | memoryview) -> str:
    return sha256(content).hexdigest()[:24]
