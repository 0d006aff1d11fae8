"""The campaign's screen: its ships, clock, log, notes, secrets and house rules."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from navicomp.api.verbs import verb_named
from navicomp.campaign.kinds import house_rules
from navicomp.rules import GAMES
from navicomp.web import forms
from navicomp.web.rendering import page, standing
from navicomp.web.seats import Seat, seat_of

_LOG_ENTRIES = 25


def campaign(request: Request) -> Response:
    seat = seat_of(request)
    new = verb_named("campaign new").request
    return page(
        "campaign" if seat.campaign else "shelf",
        seat,
        standing(seat),
        campaigns=seat.run("campaign list").campaigns,
        fields=forms.fields_of(new, {"system": seat.game}, {}, {"system": GAMES}),
        **(_contents(seat) if seat.campaign else {}),
    )


def _contents(seat: Seat) -> dict[str, Any]:
    with seat.desk.open(None) as sitting:
        chart = sitting.scene().chart
        kept = {
            "secrets": sorted(names[0] for names in chart.secrets().values()),
            "house": house_rules(sitting.records),
        }
    return kept | {
        "log": seat.run("log", {"last": _LOG_ENTRIES}).entries[::-1],
        "notes": seat.run("note list").entries,
        "hazards": seat.play("atlas hazards").hazards,
    }
