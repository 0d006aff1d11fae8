"""Starting a hunter from the port at which the ship's transponder was registered."""

from fractions import Fraction
from typing import Annotated

from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME
from navicomp.core.messages import CommandRef
from navicomp.core.names import key_of
from navicomp.core.request import Request, option
from navicomp.engine.game import Sighting
from navicomp.games.ffg.records import REGISTRATION, FfgScene

LATEST = "latest"


class TrailOptions(Request):
    group = "The chase"

    trail: Annotated[str | None, NAME] = option(
        None,
        f"start the rival at this port, or the {LATEST}, when it last registered our ship",
        common=True,
    )


def sighting(scene: FfgScene, port: str) -> Sighting:
    """Return the ship's last registration at the port of this name, or at any for `latest`."""
    port_id = None if key_of(port) == LATEST else scene.chart.find(port).id
    known = [
        (Fraction(each["arrivals"][-1]), each["transponder"], place.name)
        for key, each in scene.records.all(REGISTRATION).items()
        if each["ship"] == scene.ship_key and each["arrivals"]
        if (place := scene.chart.get(key.split("|")[1])) and port_id in (None, place.id)
    ]
    if not known:
        who = f"{scene.chart.need(port_id).name} has no" if port_id else "no port has any"
        hint = ("; ", CommandRef("trail"), " shows which ports do") if port_id else ()
        raise BadInput(f"{who} record of {scene.ship['name']}", field="trail", hint=hint)
    time, transponder, name = max(known)
    news = f"The hunt is timed from when {name} registered {transponder}: {scene.date(time)}."
    return Sighting(name, time, news)
