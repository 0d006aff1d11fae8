"""The checks for an encounter that the house rules make during a voyage.

A check changes nothing but the GM's own records, and one that finds nothing leaves no trace.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from navicomp.core.clock import DAY
from navicomp.engine.crew import is_hidden
from navicomp.engine.encounters.records import ENCOUNTER_TABLE, Meet, Met, numbered
from navicomp.engine.encounters.rolling import EncounterDice, chance_of_one, entries_for, on_leg
from navicomp.engine.flight import AnyFlight, Step
from navicomp.engine.steps import ComeOut, FlyOn, Travel

MOST_TIMED_CHECKS = 200
_HALF_WAY = Fraction(1, 2)


class _Check(NamedTuple):
    """A check that is due after so many more `hours` of flight. `key` names it on its voyage."""

    hours: Fraction
    share: Fraction
    occasion: str
    key: str


@dataclass(frozen=True)
class TravelOn(Travel, kind="travel-on"):
    """The rest of a flight after an encounter. The story, which the players read, joins the two."""

    def play(self, flight: AnyFlight) -> Sequence[Step]:
        story, told = flight.log.story, len(flight.log.story)
        after = super().play(flight)
        if 0 < told < len(story) and story[-2].in_flight and story[-2].text == self.text:
            story[-2:] = [replace(story[-2], hours=story[-2].hours + story[-1].hours)]
        return after


def split_at_encounter(flight: AnyFlight, travel: Travel) -> list[Step]:
    """Return a stretch of flight cut at its first encounter, or nothing if it has none."""
    voyage = flight.voyage
    pulled_out = None if voyage.drop_out_at is None else voyage.drop_out_at - voyage.flight_hours
    for check in sorted(_checks_during(flight, travel)):
        if pulled_out is not None and check.hours >= pulled_out:
            break
        if met := _roll(flight, check):
            meeting = [Meet(met), *_offer_to_stop(flight)]
            if not check.hours:
                return [*meeting, travel]
            first = replace(travel, hours=check.hours, until=check.share)
            return [
                first,
                *meeting,
                TravelOn(travel.text, travel.hours - check.hours, travel.until),
            ]
    return []


def after_drop_out(flight: AnyFlight) -> list[Step]:
    """Return the encounter, if any, where the ship has just left its flight."""
    rules, log = flight.scene.rules.encounters, flight.log
    came_out = log.ending != "open"
    if came_out and rules.at_mishaps:
        check = _mishap_check(flight, Fraction(0), log.share)
    elif rules.at_drop_outs:
        key = f"drop-out {len(flight.logs)} {flight.voyage.flight_hours}"
        check = _Check(Fraction(0), log.share, "drop-out", key)
    else:
        return []
    if not (met := _roll(flight, check)):
        return []
    is_asked_anyway = came_out or isinstance(flight.steps[0], FlyOn)
    return [Meet(met)] if is_asked_anyway else [Meet(met), *_offer_to_stop(flight)]


def _checks_during(flight: AnyFlight, travel: Travel) -> Iterator[_Check]:
    """Yield the checks from the start of a stretch of flight up to, but not at, its end."""
    rules, flown, share = (
        flight.scene.rules.encounters,
        flight.voyage.flight_hours,
        flight.log.share,
    )
    if not travel.hours:
        return
    if every := rules.every_days * DAY:
        after_last = min(ceil((flown + travel.hours) / every), MOST_TIMED_CHECKS + 1)
        for number in range(max(ceil(flown / every), 1), after_last):
            hours = number * every - flown
            there = share + (travel.until - share) * hours / travel.hours
            yield _Check(hours, there, "in flight", f"after {number * every}")
    # A mishap that ends the leg short has its check where the ship comes out.
    is_due = rules.at_mishaps and flight.log.had_mishap and share <= _HALF_WAY < travel.until
    if is_due and not any(isinstance(step, ComeOut) for step in flight.steps):
        hours = travel.hours * (_HALF_WAY - share) / (travel.until - share)
        yield _mishap_check(flight, hours, _HALF_WAY)


def _mishap_check(flight: AnyFlight, hours: Fraction, share: Fraction) -> _Check:
    return _Check(hours, share, "mishap", f"mishap {len(flight.logs)}")


def _roll(flight: AnyFlight, check: _Check) -> Met | None:
    """Return what a check finds. It gives the same each time, and nothing once that is kept."""
    scene, voyage = flight.scene, flight.voyage
    dice, roll_id = EncounterDice(voyage.rolls.seed, check.key), f"{voyage.number} {check.key}"
    if is_hidden(scene.ship) or not dice.finds_one(chance_of_one(scene, voyage.orders)):
        return None
    tables = scene.records.all(ENCOUNTER_TABLE).values()
    if not tables or any(met["roll_id"] == roll_id for met in numbered(scene).values()):
        return None
    where = on_leg(flight, check.share)
    if not (entries := entries_for(tables, where)):
        return None
    entry = dice.pick(entries)
    return Met(
        roll_id=roll_id,
        voyage=voyage.number,
        ship_key=scene.own_ship(),
        ship_name=scene.ship["name"],
        clock=str(voyage.now + check.hours),
        place=where.place,
        occasion=check.occasion,
        table=entry.table,
        text=entry.text,
    )


def _offer_to_stop(flight: AnyFlight) -> list[Step]:
    """A trip that is rolled ahead never waits: it can be stopped when the clock gets there."""
    waits = flight.scene.rules.encounters.wait
    is_wanted = waits == "always" or (waits == "stepwise" and flight.roller.attended)
    return [FlyOn()] if is_wanted and flight.voyage.leads else []
