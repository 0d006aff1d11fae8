"""Format 1's ships and navigators, with the trips that they had stopped short or were still on."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NotRequired

from typing_extensions import TypedDict

from navicomp.campaign.events import StoredTrip
from navicomp.campaign.migrations.format_1.names import FIELDS, stored_fields, todays_options
from navicomp.core.errors import BadInput, quoted
from navicomp.core.records import Exact
from navicomp.core.stored import dump
from navicomp.engine.crew import Position, Remaining
from navicomp.engine.flight import Move
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.in_flight import InFlight
from navicomp.engine.state import Avoided, Itinerary


class OldProfile(TypedDict):
    """A ship or a navigator."""

    name: str
    options: dict[str, Any]
    npc: NotRequired[bool]
    secret: NotRequired[bool]
    position: NotRequired[Position]
    navigator: NotRequired[str]
    # After a trip that stopped short, the options that would finish it.
    onward: NotRequired[dict[str, Any]]
    # When an NPC's last trip ends. The ship's position is already the end of that trip.
    arrives: NotRequired[Exact]


def profile(game: AnyGame, kind: str, old: OldProfile) -> dict[str, Any]:
    """Return today's record of a `ship` or a `navigator`, leaving out its trips."""
    if unknown := sorted(old["options"].keys() - FIELDS[game.name][kind].keys()):
        raise BadInput(f"a {kind} has no option {quoted(unknown[0])}")
    kept = {name: v for name, v in old.items() if name not in ("options", "onward", "arrives")}
    return {**kept, "state": stored_fields(game, kind, old["options"])}


def unfinished_trip(scene: GameScene, onward: Mapping[str, Any]) -> dict[str, Any]:
    """Return the `remaining` and `this_trip` of a ship that had these options to go on with."""
    game, chart = scene.game, scene.chart
    asked = game.jump_request.read(todays_options(game, onward))
    destination = chart.find(asked.destination) if asked.destination else None
    itinerary = Itinerary(
        destination=destination.id if destination else None,
        via=tuple(chart.find(name).id for name in asked.via),
        avoid=tuple(Avoided(*chart.hazard_target(name)) for name in asked.avoid),
        prefer=asked.prefer,
        mid_leg="hours_left" in onward,
    )
    remaining = Remaining(
        itinerary=dump(itinerary),
        orders=game.orders.from_doc(stored_fields(game, "orders", onward)).doc(),
        destination=destination.name if destination else None,
    )
    given = {part: stored_fields(game, part, onward) for part in ("ship", "navigator")}
    this_trip = {part: fields for part, fields in given.items() if fields}
    return {"remaining": remaining, **({"this_trip": this_trip} if this_trip else {})}


def trip_in_flight(key: str, old: OldProfile, trip: StoredTrip | None) -> InFlight:
    """Return the record of a ship that is due later, given its trip if that was logged."""
    end, until = old.get("position"), old["arrives"]
    has_arrived = trip is None or trip["ending"] == "arrived"
    has_ends = trip is None or bool(trip["origin"])
    place = end["name"] if end and has_ends else None
    return InFlight(
        ship=key,
        destination=trip["destination"] if trip else place,
        ending="arrived" if has_arrived else "stopped",
        until=until,
        place=place,
        arrives=until if has_arrived else None,
        holds=False,
        moves=dump(_moves(trip, end, Fraction(until)), list[Move]) if trip and end else [],
        effects=[],
    )


def _moves(trip: StoredTrip, end: Position, until: Fraction) -> list[Move]:
    """Format 1 did not date a trip's legs, so the ship covers the whole way at an even pace."""
    paths = [leg["path"] for leg in trip["legs"] if leg["path"]]
    if not paths:
        return []
    path = [paths[0][0], *(place for each in paths for place in each[1:])]
    if path[-1] != end["id"]:
        # It ended short, somewhere on its last leg.
        path = [*path[: len(path) - len(paths[-1]) + 1], end["id"]]
    hours = Fraction(sum(beat["hours"] for beat in trip["story"])).limit_denominator(10**6)
    return [Move(1, path, until - hours, until, Fraction(0), Fraction(1), end)]
