"""Where a ship comes out when it is off course."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.worlds import World
from navicomp.engine.flight import AnyFlight, Move, Step
from navicomp.engine.steps import ComeOut
from navicomp.games.d6.legs import named_wrong_system


@dataclass(frozen=True)
class WrongSystem(Step, kind="d6-wrong-system"):
    """The leg ends short, at the world that the GM named or the nearest one off the course."""

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        scene, log, now = flight.scene, flight.log, flight.voyage.now
        named = named_wrong_system(scene, flight.state, log.leg.hop) or log.leg.wrong_system
        flight.voyage.next_roll.pop("wrong_system", None)
        coming_out = ComeOut(off_course=True).play(flight)
        if world := scene.whole_chart.get(named) if named else _nearest_off_the_course(flight):
            scene.move_ship(world)
            there = scene.ship["position"]
            flight.moves.append(
                Move(len(flight.logs), log.leg.path, now, now, log.share, log.share, there)
            )
        return coming_out


def _nearest_off_the_course(flight: AnyFlight) -> World | None:
    """Return the world nearest the ship that the party knows, and that the trip does not pass."""
    if not flight.leg.path or flight.scene.rules.wrong_system == "deep-space":
        return None
    galaxy: Galaxy = flight.scene.chart
    legs = [*(log.leg for log in flight.logs), *flight.ahead]
    ruled_out = {place for leg in legs for place in leg.path} | galaxy.secrets().keys()
    here = flight.scene.here().point
    worlds = (index for world, index in galaxy.index.items() if world not in ruled_out)
    nearest = min(worlds, key=lambda index: dist(here, galaxy.point(index)), default=None)
    return None if nearest is None else galaxy.world(nearest)
