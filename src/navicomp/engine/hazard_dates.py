"""How hazards stand on the campaign's clock: for lists, the timeline and the map."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal

from navicomp.atlas.chart import Hazard
from navicomp.engine.game import Upcoming
from navicomp.engine.scene import AnyScene
from navicomp.engine.secrets import hazard_mark

HazardState = Literal["expected", "in force", "lifted"]

# Each leg of each course is checked against the same few dates.
_time = lru_cache(maxsize=1024)(Fraction)


def has_begun(hazard: Hazard, time: Fraction) -> bool:
    return "begins" not in hazard or _time(hazard["begins"]) <= time


def has_lifted(hazard: Hazard, time: Fraction) -> bool:
    return "lifts" in hazard and _time(hazard["lifts"]) <= time


def state_at(hazard: Hazard, time: Fraction) -> HazardState:
    """Return how a hazard stands at a time on the campaign's clock."""
    if has_lifted(hazard, time):
        return "lifted"
    return "in force" if has_begun(hazard, time) else "expected"


def last_change(hazard: Hazard) -> Fraction:
    """Return the time on the clock after which a hazard stays as it is. With no dates it is 0."""
    return Fraction(hazard.get("lifts") or hazard.get("begins") or 0)


def dates_in_words(scene: AnyScene, hazard: Hazard) -> str:
    """Say which of a hazard's dates still matter, as in `until 3 May`. It may have none."""
    state, dates = state_at(hazard, scene.clock), []
    if state == "lifted":
        return f"lifted on {scene.date(hazard['lifts'])}"
    if state == "expected":
        dates.append(f"from {scene.date(hazard['begins'])}")
    if "lifts" in hazard:
        dates.append(f"until {scene.date(hazard['lifts'])}")
    return " ".join(dates)


def target_name(scene: AnyScene, hazard: Hazard) -> str:
    """Return the present name of what a hazard sits on, which may have been renamed."""
    place = scene.chart.get(hazard["target"]) if hazard["on"] == "place" else None
    return str(place.name) if place else hazard["target_name"]


def upcoming_hazards(scene: AnyScene) -> list[Upcoming]:
    """Return each beginning and lifting that is still ahead of the clock."""
    found = []
    for hazard in scene.hazards:
        for written, kind, happens, happened in (
            (hazard.get("begins"), "hazard_begins", "begins", "began"),
            (hazard.get("lifts"), "hazard_lifts", "lifts", "lifted"),
        ):
            if written is None or (time := Fraction(written)) <= scene.clock:
                continue
            name = scene.secrets.labelled(hazard["name"], hazard_mark(hazard))
            target = target_name(scene, hazard)
            where = "" if target in name else f" at {target}"
            news = f"{name} {happened}{where} on {scene.date(time)}."
            found.append(Upcoming(time, kind, f"{name} {happens}{where}", news))
    return found


def listed_hazard(scene: AnyScene, hazard: Hazard) -> dict[str, Any]:
    """Return a hazard as it now stands, with its dates as hours on the clock and in words."""
    listed = {name: value for name, value in hazard.items() if name not in ("begins", "lifts")}
    dates = {"from_hours": hazard.get("begins"), "until_hours": hazard.get("lifts")}
    return {
        **listed,
        **{name: float(Fraction(time)) for name, time in dates.items() if time is not None},
        "target_name": target_name(scene, hazard),
        "state": state_at(hazard, scene.clock),
        "when": dates_in_words(scene, hazard),
    }


def drawn_hazards(scene: AnyScene) -> list[dict[str, Any]]:
    """Return the hazards that have not lifted, each with the places and squares that it covers."""
    drawn = []
    for hazard in scene.hazards:
        if state_at(hazard, scene.clock) != "lifted":
            extent = sorted(scene.chart.extent(hazard["on"], hazard["target"]))
            covers = {
                f"{sort}s": [target for on, target in extent if on == sort]
                for sort in ("place", "square")
            }
            drawn.append(listed_hazard(scene, hazard) | covers)
    return drawn
