"""What the map should show for a page, as the data that its script takes."""

from collections.abc import Sequence
from typing import Any

from navicomp.api.status import Status
from navicomp.campaign.events import Entry, StoredTrip
from navicomp.core.result_json import plain
from navicomp.engine.course import AnyCourse
from navicomp.engine.presentation import AnyPresentation
from navicomp.web import fleet

Overlay = dict[str, Any]


def of_course(course: AnyCourse, presentation: AnyPresentation) -> Overlay:
    """Return a plotted course, its alternatives and the ship's ranges."""
    courses = [
        {
            "number": each.number,
            "chosen": each is course,
            "legs": [presentation.leg_on_map(leg) for leg in each.legs],
        }
        for each in (course, *course.alternatives)
    ]
    ends = _ends([leg.path for leg in course.legs])
    ranges = of_ranges(course, presentation, ends[0])
    return dict(plain({"courses": courses, "ends": ends})) | ranges


def of_ranges(course: AnyCourse, presentation: AnyPresentation, centre: str | None) -> Overlay:
    """Return the distances to draw around the place with the id `centre`, if the game has any."""
    ranges = presentation.ranges(course)
    return {"ranges": plain(ranges | {"from": centre})} if ranges else {}


def of_ships(status: Status | None, trips: Sequence[Entry], own: str | None = None) -> Overlay:
    """Return every ship at the clock's time, and the trail of `own` or else of the usual ship.

    `trips` are the log's latest, oldest first. Those that are not over give the ships' routes.
    """
    if not status:
        return {}
    own = own or status.ship
    trail: list[list[str]] = []
    routes: dict[str, list[list[str]]] = {}
    for entry in trips:
        if entry.trip and not fleet.is_over(entry, status):
            paths = [leg["path"] for leg in entry.trip["legs"]]
            routes.setdefault(entry.trip["ship"], []).extend(paths)
        elif entry.trip and entry.trip["ship"] == own:
            trail += _flown(entry.trip)
    ships = [
        {
            "name": ship.name,
            "id": ship.position_id,
            "own": ship.name == own,
            "route": routes.get(ship.name, ship.route),
        }
        for ship in status.ships
        if ship.position_id
    ]
    return {"ships": ships, "trail": trail}


def of_trip(
    trip: StoredTrip, status: Status | None, trips: Sequence[Entry], *, at_its_own_time: bool
) -> Overlay:
    """Return a trip's course and all the ships. A leg that is over goes as far as it was flown.

    With `at_its_own_time`, its ship is drawn where the trip has got to, even if the campaign's
    clock is not there yet.
    """
    over, flown = leg_of(trip) - 1, _flown(trip)
    paths = [*flown[:over], *(leg["path"] for leg in trip["legs"][over:])]
    course = {"number": 1, "chosen": True, "legs": [{"path": path} for path in paths if path]}
    overlay = of_ships(status, trips, trip["ship"])
    overlay.update(courses=[course], ends=_ends(paths))
    if at_its_own_time:
        name = trip["ship"] or "The ship"
        spot = _ends(flown)[1] or _ends([leg["path"] for leg in trip["legs"]])[0]
        others = [ship for ship in overlay.get("ships", ()) if not ship["own"]]
        own = [{"name": name, "id": spot, "own": True, "route": []}] if spot else []
        overlay |= {"ships": [*own, *others], "trail": [path for path in flown if path]}
    return overlay


def leg_of(trip: StoredTrip) -> int:
    """Return the number of the leg that is being flown, or one past the last if it has ended."""
    return trip.get("begun", len(trip["legs"]) + 1)


def _flown(trip: StoredTrip) -> list[list[str]]:
    return [leg.get("flown", leg["path"]) for leg in trip["legs"]]


def _ends(paths: Sequence[Sequence[str]]) -> list[str | None]:
    stops = [place for path in paths for place in path]
    return [stops[0], stops[-1]] if stops else [None, None]
