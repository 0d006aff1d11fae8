"""What happens to the jobs when one of the party's ships is at a place."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from navicomp.engine.crew import SHIP, is_hidden
from navicomp.engine.flight import AnyFlight, Effect
from navicomp.engine.in_flight import effects_of, in_flight
from navicomp.engine.job_record import JOB, Handover, Job, carrier_of, last_loaded, state_of
from navicomp.engine.scene import AnyScene
from navicomp.engine.voyage import LegLog


@dataclass(frozen=True)
class Call(Effect, kind="call"):
    """The ship is at a place, and has been `since` some time. It picks up and delivers there.

    A job with no pick-up is delivered only by `arriving`, or by being there when it is ready.
    """

    place: str
    since: Fraction
    arriving: bool = False

    def apply(self, scene: AnyScene) -> None:
        if not scene.ship_key or is_hidden(scene.ship):
            return
        for key, job in scene.records.all(JOB).items():
            is_here = self.place in (job.get("origin"), job["destination"])
            if is_here and not job.get("dropped"):
                served = self._served(job, scene.ship_key, scene.now)
                if served != job:
                    scene.records.put(JOB, key, served)

    def _served(self, job: Job, ship: str, now: Fraction) -> Job:
        """Ships' voyages are played in any order, so an earlier call overrules a later one."""
        time = max(self.since, Fraction(job.get("ready", 0)))
        handover, served = Handover(ship=ship, hours=str(time)), job.copy()
        if time > now:
            return job
        if self.place == job.get("origin"):
            if _is_before(time, job.get("picked_up")) and _is_before(time, job.get("delivered")):
                served["picked_up"] = handover
                served.pop("delivered", None)
        elif loaded := last_loaded(job):
            has_it = loaded["ship"] == ship and Fraction(loaded["hours"]) <= time
            if has_it and "delivered" not in job:
                served["delivered"] = handover
        elif "origin" not in job:
            is_awaited = self.arriving or time > self.since
            if is_awaited and _is_before(time, job.get("delivered")):
                served["delivered"] = handover
        return served


def call_here(flight: AnyFlight, *, arriving: bool, since: Fraction | None = None) -> None:
    """Make a call at the place where a voyage has its ship.

    The call is kept even if there is no job yet, since one may be added before the clock is there.
    """
    for call in calls_here(flight, arriving=arriving, since=since):
        call.play(flight)


def calls_here(flight: AnyFlight, *, arriving: bool, since: Fraction | None = None) -> list[Call]:
    """Return that call as a step to be played later, or no step if the ship is nowhere."""
    if not (flight.place and flight.scene.campaign):
        return []
    since = flight.voyage.now if since is None else since
    return [Call(flight.scene.ship["position"]["id"], since, arriving)]


def ended_at_a_named_stop(log: LegLog[Any, Any, Any]) -> bool:
    """Return whether a leg reached a stop that the GM named, and not just the start of the next."""
    return log.ending == "arrived" and tuple(log.leg.path[-1:]) == log.itinerary.via[:1]


def has_yet_to_leave_a_stop(flight: AnyFlight) -> bool:
    """Return whether the ship is still at the start of its trip, or at a stop that the GM named."""
    flown = [log for log in flight.logs if log.share]
    return not flight.log.share and (not flown or ended_at_a_named_stop(flown[-1]))


def stay_in_port(scene: AnyScene, since: Fraction, *, arriving: bool = False) -> None:
    """Serve the jobs where the scene's ship has been from some time until the scene's own."""
    if position := scene.ship.get("position"):
        Call(position["id"], since, arriving).apply(scene)


def ships_in_port(scene: AnyScene, *, besides: str | None = None) -> list[AnyScene]:
    """Return the scene from each ship that is on no voyage, with the scene's own ship first."""
    away = {besides, *(voyage["ship"] for voyage in in_flight(scene).values())}
    keys = sorted(scene.records.all(SHIP), key=lambda key: (key != scene.ship_key, key))
    return [scene.aboard(key) for key in keys if key not in away]


def serve_in_port(
    scene: AnyScene,
    since: Fraction,
    *,
    landed: Mapping[str, Fraction] | None = None,
    besides: str | None = None,
) -> None:
    """Serve the jobs of the ships that have been in port from some time until the clock's.

    `landed` gives, by its key, the time from which each ship that came in later has been there.
    """
    if scene.records.all(JOB):
        for ship in ships_in_port(scene, besides=besides):
            stay_in_port(ship, (landed or {}).get(ship.own_ship(), since))


def after_rolled_trips(scene: AnyScene) -> AnyScene:
    """Return a copy of the scene with its jobs as all the trips rolled so far will leave them."""
    later = scene.branch()
    for voyage in in_flight(scene).values():
        ship = later.aboard(voyage["ship"])
        for time, effect in effects_of(voyage):
            if isinstance(effect, Call):
                ship.now = time
                effect.apply(ship)
    return later


def unload(scene: AnyScene, ship: str) -> list[str]:
    """Reopen the jobs that are aboard a ship, which is leaving the campaign, and name them."""
    names = []
    for key, job in scene.records.all(JOB).items():
        if state_of(job) == "aboard" and carrier_of(job) == ship:
            reopened = job.copy()
            del reopened["picked_up"]
            reopened.pop("moved_to", None)
            scene.records.put(JOB, key, reopened)
            names.append(job["name"])
    return names


def _is_before(time: Fraction, handover: Handover | None) -> bool:
    return handover is None or time < Fraction(handover["hours"])
