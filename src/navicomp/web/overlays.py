"""What the map should show for a page, as the data that its script takes."""

from collections.abc import Sequence
from typing import Any

from navicomp.api.status import Status
from navicomp.campaign.events import StoredTrip
from navicomp.core.results import plain
from navicomp.engine.course import AnyCourse

Overlay = dict[str, Any]

_RANGES = ("safe_miles", "risky_miles", "sight_miles")


def of_course(course: AnyCourse) -> Overlay:
    courses = [
        {
            "number": each.number,
            "chosen": each is course,
            "legs": [
                {
                    name: getattr(leg, name)
                    for name in ("path", "mode", "miles")
                    if hasattr(leg, name)
                }
                for leg in each.legs
            ],
        }
        for each in (course, *course.alternatives)
    ]
    ends = _ends([leg.path for leg in course.legs])
    return dict(plain({"courses": courses, "ends": ends})) | of_ranges(course, ends[0])


def of_ranges(course: AnyCourse, centre: str | None) -> Overlay:
    if not hasattr(course, _RANGES[0]):
        return {}
    return {"ranges": plain({name: getattr(course, name) for name in _RANGES} | {"from": centre})}


def of_trip(trip: StoredTrip) -> Overlay:
    paths = [leg["path"] for leg in trip["legs"]]
    course = {"number": 1, "chosen": True, "legs": [{"path": path} for path in paths]}
    return {"courses": [course], "ends": _ends(paths)}


def of_ship(status: Status | None, trips: Sequence[StoredTrip] = ()) -> Overlay:
    """Return the party's ship for the map, with a trail of its own among `trips`, oldest first."""
    ship = next((each for each in status.ships if each.usual), None) if status else None
    if not ship or not ship.position_id:
        return {}
    trail = [leg["path"] for trip in trips if trip["ship"] == ship.name for leg in trip["legs"]]
    return {"ship": {"name": ship.name, "id": ship.position_id}, "trail": trail}


def under_way(trip: StoredTrip, leg: int) -> Overlay:
    """Return the ship placed at the start of this leg, or at the end if it is past the last."""
    paths = [each["path"] for each in trip["legs"]]
    spot = _ends(paths[leg - 1 :])[0] or _ends(paths)[1]
    ship = {"name": trip["ship"] or "The ship", "id": spot} if spot else None
    return {"ship": ship, "trail": paths[: leg - 1]}


def _ends(paths: Sequence[Sequence[str]]) -> list[str | None]:
    stops = [place for path in paths for place in path]
    return [stops[0], stops[-1]] if stops else [None, None]
