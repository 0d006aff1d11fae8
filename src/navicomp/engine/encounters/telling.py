"""Encounters as the GM is told of them: in a trip's result, on the timeline and in lists."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Self

from navicomp.core.messages import CommandRef, Message, OptionRef, Part
from navicomp.engine.encounters.records import Meet, Met, is_shared, numbered, still_to_come
from navicomp.engine.flight import AnyFlight
from navicomp.engine.game import GameScene, Upcoming
from navicomp.engine.trip import AnyTrip, Encounter


class EncounterNote(Message):
    """A note that tells of an encounter, which a screen may show in a panel instead."""

    encounter: Encounter

    @classmethod
    def of(cls, encounter: Encounter, opening: str, hint: Sequence[Part] = ()) -> Self:
        note = cls(f"{opening}, {in_words(encounter)}", hint=hint)
        note.encounter = encounter
        return note


def encounter_of(scene: GameScene, met: Met, number: int | None = None) -> Encounter:
    return Encounter(
        number=number,
        text=met["text"],
        table=met["table"],
        occasion=met["occasion"],
        ship=met["ship_name"],
        place=met["place"]["name"] if met["place"] else None,
        clock_hours=Fraction(met["clock"]),
        date=scene.date(met["clock"]) if scene.campaign else None,
        shared=is_shared(scene, met),
    )


def all_encounters(scene: GameScene, voyage: int | None = None) -> list[Encounter]:
    """Return the encounters so far and then those still to come, of one voyage if it is given."""
    to_come = sorted(still_to_come(scene), key=lambda met: Fraction(met["clock"]))
    every: Iterable[tuple[int | None, Met]]
    every = [*numbered(scene).items(), *((None, met) for met in to_come)]
    return [encounter_of(scene, met, n) for n, met in every if voyage in (None, met["voyage"])]


def in_words(encounter: Encounter) -> str:
    """Say when and where an encounter is, and then what it is."""
    where = f", at {encounter.place}" if encounter.place else ""
    return f"{encounter.date}{where}: {encounter.text}"


def add_to_trip(trip: AnyTrip, scene: GameScene, flight: AnyFlight) -> None:
    """Give a trip's result its encounters, as data and as notes. Neither is ever logged."""
    if trip.recorded:
        trip.encounters = all_encounters(scene, flight.voyage.number)
    else:
        meetings = (effect for _, effect in flight.effects if isinstance(effect, Meet))
        trip.encounters = [encounter_of(scene, meeting.met) for meeting in meetings]
    trip.notes += map(note_on, trip.encounters)
    flew_past = trip.encounters and flight.voyage.leads and not (trip.question or trip.answers)
    if flew_past and scene.rules.encounters.wait == "stepwise":
        offer = ("With ", OptionRef("stepwise"), ", a trip offers to stop at each encounter.")
        trip.notes.append(Message(hint=offer))


def note_on(encounter: Encounter) -> str:
    name = f"Encounter {encounter.number}" if encounter.number else "An encounter"
    if encounter.shared:
        return EncounterNote.of(encounter, f"{name} (shared)")
    share = CommandRef("encounter share", str(encounter.number))
    hint = (" ", share, " shows it to the players.") if encounter.number else ()
    return EncounterNote.of(encounter, f"{name} (GM only)", hint)


def upcoming_encounters(scene: GameScene) -> list[Upcoming]:
    """Return the encounters that the clock has yet to reach, for the GM's timeline."""
    ahead = [encounter_of(scene, met) for met in still_to_come(scene)]
    hint = (" ", CommandRef("stop"), " ends a trip where the ship is now.")
    return [
        Upcoming(
            each.clock_hours,
            "encounter",
            f"{each.ship} has an encounter (GM only): {each.text}",
            EncounterNote.of(each, f"{each.ship} had an encounter (GM only)", hint),
        )
        for each in ahead
        if each.clock_hours > scene.clock
    ]
