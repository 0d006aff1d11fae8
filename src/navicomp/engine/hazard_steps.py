"""Meeting a hazard in flight, at the voyage's own time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from navicomp.atlas.chart import Hazard, is_conditional
from navicomp.core.numbers import percent
from navicomp.dice.roller import Choice
from navicomp.engine.flight import AnyFlight, Step
from navicomp.engine.meetings import Stretch, Visit, visits
from navicomp.engine.steps import Delay, Stop, Tell, Travel

# The name of the question that a secret hazard puts to the GM.
SECRET_HAZARD = "secret-hazard"
# A ship that is stopped by a hazard at a leg's end is still short of the place.
_JUST_SHORT = Fraction(49, 50)
_THROUGH, _STOP = Choice("no", "It flies through"), Choice("yes", "It stops there")


@dataclass(frozen=True)
class MeetHazard(Step, kind="meet-hazard"):
    """The GM chooses whether a secret hazard stops the ship, `at` a share of the leg.

    `travel` is the flight that would take the ship there. The story does not name the hazard.
    """

    name: str
    at: Fraction
    travel: Travel

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        where = f"{self.name} (secret), {percent(float(self.at))} of the way along this leg"
        prompt = f"The ship runs into {where}. Does it stop?"
        stops = flight.roller.choose(SECRET_HAZARD, prompt, [_THROUGH, _STOP], "no") == "yes"
        flight.voyage.hazards_met.append(self.name)
        flight.note(f"The ship {'stopped at' if stops else 'flew through'} {where}.")
        if not stops:
            return [self.travel]
        return [_split(flight, self.travel, self.at)[0], Stop("something is in the way")]


@dataclass(frozen=True)
class ReachHazard(Step, kind="reach-hazard"):
    """The ship has come to a hazard that its crew know of, and that is in force.

    It does as its course intended, and if the course did not expect this the table is asked.
    """

    name: str

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        voyage, name = flight.voyage, self.name
        hazard = next((each for each in flight.scene.hazards if each["name"] == name), None)
        if hazard is None:
            return ()
        wait = Fraction(hazard["lifts"]) - voyage.now if "lifts" in hazard else None
        if wait is not None and wait <= 0:
            return ()
        if wait and name in voyage.hazards_awaited:
            answer = "wait"
        elif name in voyage.hazards_run:
            answer = "no"
        else:
            choices = [_THROUGH, _STOP]
            if wait:
                date = flight.scene.date(voyage.now + wait)
                choices.append(Choice("wait", f"It waits until that lifts, on {date}"))
            prompt = f"The ship comes to {name}, which is in force. Does it stop?"
            answer = flight.roller.choose("hazard", prompt, choices, "no")
        if wait and answer == "wait":
            return [Delay(f"Holding off until {name} lifts", wait)]
        if answer == "yes":
            return [Stop(f"{name} is in the way")]
        return [Tell(f"The ship runs into {name}.")]


def meet_hazard_ahead(flight: AnyFlight, travel: Travel) -> Sequence[Step]:
    """Return the steps that replace a stretch of flight, if it would meet a hazard in force."""
    scene, voyage, share = flight.scene, flight.voyage, flight.log.share
    known = [hazard for hazard in scene.hazards if is_conditional(hazard)]
    unmet = [
        hazard
        for hazard in (*known, *scene.unknown_hazards)
        if "obstacle" not in hazard and hazard["name"] not in voyage.hazards_met
    ]
    if not (unmet and flight.leg.path and travel.until > share):
        return ()
    stretch = Stretch(flight.leg, share, travel.until, voyage.now, voyage.now + travel.hours)
    ahead = [
        (at, visit.hazard)
        for visit in visits(scene, unmet, [stretch])
        if visit.is_meeting
        and (at := share_met(flight, stretch, visit, visit.hazard in known)) is not None
    ]
    if not ahead:
        return ()
    at, hazard = min(ahead, key=lambda each: each[0])
    if hazard not in known:
        return [MeetHazard(hazard["name"], at, travel)]
    return _reaching(flight, travel, hazard, at)


def _reaching(flight: AnyFlight, travel: Travel, hazard: Hazard, at: Fraction) -> list[Step]:
    flight.voyage.hazards_met.append(hazard["name"])
    there, onward = _split(flight, travel, at)
    if at == flight.log.share:
        return [ReachHazard(hazard["name"]), travel]
    # It takes all the time to get there, so that a wait ends just as the hazard does.
    there = replace(there, until=max(min(at, _JUST_SHORT), flight.log.share))
    return [there, ReachHazard(hazard["name"]), onward]


def share_met(flight: AnyFlight, stretch: Stretch, visit: Visit, is_known: bool) -> Fraction | None:
    """Return how far along the leg a hazard is met: a known one's edge, or a secret's middle."""
    part, hours = visit.part, visit.leaves - visit.enters

    def share_at(time: Fraction) -> Fraction:
        inside = min((time - visit.enters) / hours, Fraction(1)) if hours else 0
        return part.start + (part.end - part.start) * inside

    first = share_at(visit.met_at)
    if is_known:
        return first
    start = flight.scene.chart.need(stretch.leg.path[0])
    # The ship cannot be stopped by a hazard in the place that it is leaving.
    if (part.on, part.target) in {("place", start.id), ("square", start.square_name())}:
        return None
    last = share_at(Fraction(visit.hazard["lifts"])) if "lifts" in visit.hazard else part.end
    return max(min((first + last) / 2, _JUST_SHORT), stretch.start)


def _split(flight: AnyFlight, travel: Travel, at: Fraction) -> tuple[Travel, Travel]:
    """Return a stretch of flight as the parts before and after a share of the leg."""
    share = flight.log.share
    hours = travel.hours * (at - share) / (travel.until - share)
    onward = replace(travel, hours=travel.hours - hours, faces=())
    return replace(travel, hours=hours, until=at), onward
