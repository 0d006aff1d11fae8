"""Orders the chase form's fields: the rival's first, since the plot has filled in ours."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from navicomp.games import game_named
from navicomp.web.forms import Field

_RIVAL, _OURS = "The rival", "Our trip, ship and crew"
_START = ("rival_from", "rival_head_start", "rival_delay")


def arranged(
    fields: Mapping[str, Field], game: str, given: Mapping[str, Any], usual: Mapping[str, Any]
) -> dict[str, Field]:
    """Return a chase's fields with the rival's first. Our own ship is not offered as a rival."""
    signal_name = game_named(game).signal_name
    others = {name: name for name in fields["rival"].choices if name != usual.get("ship")}
    crew = [f.name for f in fields.values() if f.name.startswith("rival_") and f.common]
    first = [
        *(["rival"] if others else []),
        *(name for name in crew if name not in _START),
        *(name for each in game_named(game).sighting_options for name in each.model_fields),
        *_START,
        "head_start",
        *([signal_name] if signal_name else []),
    ]
    shown = {name: replace(fields[name], group=_RIVAL, common=True) for name in first}
    plotted = given.keys() & {"destination", *game_named(game).journey_options.model_fields}
    for name, field in fields.items():
        if name in shown or name == "rival":
            continue
        if name.startswith("rival_"):
            shown[name] = replace(field, group=_RIVAL, common=False)
        elif plotted or not field.common:
            shown[name] = replace(field, group=_OURS, common=False)
        else:
            shown[name] = replace(field, group=_OURS)
    shown["rival_head_start"] = replace(shown["rival_head_start"], help="how long ago it left")
    shown["head_start"] = replace(shown["head_start"], help="how long ago we left")
    if others:
        shown["rival"] = replace(shown["rival"], choices=others)
    return shown
