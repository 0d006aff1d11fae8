"""Saving a route that has been scouted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from navicomp.atlas.galaxy.grid import squares_between
from navicomp.atlas.galaxy.worlds import World
from navicomp.core.clock import duration
from navicomp.engine.crew import is_hidden
from navicomp.engine.flight import AnyFlight, Step
from navicomp.engine.steps import Tell
from navicomp.games.d6.durations import Durations
from navicomp.games.d6.estimates import LEAST_SQUARES, TRAFFIC_WORDS, crossing
from navicomp.games.d6.model import D6Orders
from navicomp.games.d6.records import RememberRoute, is_blocked

_TRAFFIC = "infrequent"


@dataclass(frozen=True)
class SaveScoutedRoute(Step, kind="d6-save-scouted-route"):
    """The scouted route goes into the table's gazetteer, unless a known way is quicker."""

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        scene, rules, b = flight.scene, flight.scene.rules, flight.leg.hop.destination
        a = _where_it_began(flight)
        if not a or min(a.index, b.index) < 0 or a.id == b.id or is_hidden(scene.ship):
            return ()
        plain = max(squares_between(a.square, b.square), LEAST_SQUARES) * rules.hours_per_square
        chart, _ = crossing(rules, a.region, b.region, off_routes=True)
        hours = plain * rules.traffic_factor(_TRAFFIC) + chart
        usual = Durations(scene, replace(flight.state, orders=D6Orders())).between(a, b).hours
        found = f"The scouted route takes {duration(hours)} at class 1"
        if usual < hours and not is_blocked(scene, a, b):
            return [Tell(f"{found}, so the known one of {duration(usual)} stays in use.")]
        return [
            RememberRoute(a.id, b.id, hours, True, {_TRAFFIC: plain}, scouted=True),
            Tell(f"{found}, and is saved as {TRAFFIC_WORDS[_TRAFFIC]}."),
        ]


def _where_it_began(flight: AnyFlight) -> World | None:
    hop, named = flight.leg.hop, flight.state.orders.scouted_from
    world: World | None = flight.scene.chart.lookup(named) if named and hop.opens else hop.origin
    return world
