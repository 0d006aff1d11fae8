"""What lies within reach of a place."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from heapq import nsmallest
from typing import Annotated, Any, NamedTuple

from navicomp.atlas.chart import Chart, P
from navicomp.core.clock import brief, duration
from navicomp.core.errors import BadInput
from navicomp.core.fields import NAME, TIME_TEXT, whole
from navicomp.core.messages import Message, OptionRef
from navicomp.core.numbers import count
from navicomp.core.request import option
from navicomp.core.results import Notice, Table
from navicomp.engine.course import Stage
from navicomp.engine.game import GameScene
from navicomp.engine.preparing import amended, profiles
from navicomp.engine.requests import Aboard
from navicomp.engine.scene import Scene
from navicomp.engine.stops import avoided_by

_MOST_ROWS = 500


class Near(Aboard):
    group = "Where"
    words = ("origin",)

    origin: Annotated[str | None, NAME] = option(
        None, "where from; in a campaign, where the ship is"
    )
    within: Annotated[str | None, TIME_TEXT] = option(None, "a travel time, such as 2d")
    limit: Annotated[int, whole(1, 250_000)] = option(25, "the most places to list")


class Reached(NamedTuple):
    id: str
    name: str
    hours: float | None


@dataclass(kw_only=True)
class Nearby(Notice):
    """Nearest first, by the standard course. `total` counts those past the limit too."""

    origin: str
    total: int
    places: list[Reached]


def origin_of(scene: Scene[Any, Chart[P]], name: str | None) -> P:
    """Return the place with this name, or with no name the one where the ship is."""
    origin = scene.chart.find(name) if name else scene.ship_place()
    if origin is None:
        raise BadInput("name the place to start from; the ship is nowhere yet")
    return origin


def nearby(
    scene: GameScene,
    request: Near,
    wanted: Callable[[str], bool] = lambda _: True,
    columns: Mapping[str, Callable[[Any], str]] | None = None,
) -> Nearby:
    game, origin = scene.game, origin_of(scene, request.origin)
    try:
        most = scene.calendar.read_duration(request.within) if request.within else None
    except BadInput as error:
        raise BadInput(error.problem, field="within") from None
    state = amended(scene, profiles(scene), request)
    # The GM's list has the secret places too, but the way to them is one that the crew know.
    scene = scene.as_known([key for key in scene.secrets.chart_ids if scene.chart.get(key)])
    origin = scene.chart.need(origin.id)
    avoid = avoided_by(scene, state.itinerary, [origin])
    hours = game.reach(scene, state, Stage(origin, None, avoid=avoid))
    limit = float("inf") if most is None else float(most) + 1e-9
    found = [(h, key) for key, h in hours.items() if h <= limit and wanted(key)]
    places = [(scene.chart.get(key), h) for h, key in nsmallest(request.limit, found)]
    more = {"Where": lambda place: place.summary(), **(columns or {})}
    rows = [
        [p.name, brief(h), *(cell(p) for cell in more.values())] for p, h in places[:_MOST_ROWS]
    ]
    reach = "in reach" if most is None else f"within {duration(Fraction(most))}"
    some = Message(f"The nearest {len(rows)} are listed.", hint=[" See ", OptionRef("limit"), "."])
    return Nearby(
        f"{count(len(found), scene.chart.noun)} {reach} of {origin.name}",
        tables=[Table("", ["Name", "Time", *more], rows)],
        notes=[some] if len(rows) < len(found) else [],
        origin=origin.name,
        total=len(found),
        places=[Reached(place.id, place.name, h) for place, h in places],
    )
