"""Ships between places: where each is at the clock's time, and what has yet to happen to it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated, Any, NotRequired, TypeVar

from pydantic import Field
from typing_extensions import TypedDict

from navicomp.core.records import Exact, Kind
from navicomp.core.stored import load
from navicomp.engine import supplies
from navicomp.engine.flight import AnyFlight, Effect, Move, Step
from navicomp.engine.scene import AnyScene
from navicomp.engine.voyage import Ending, Plan

S = TypeVar("S", bound=AnyScene)
MOST_TRIPS_AHEAD = 200


class InFlight(TypedDict):
    """A voyage that is paused, or whose end the clock has not reached. Its key is its number."""

    ship: str
    destination: str | None
    ending: Ending
    # The ship's own time and place, as far as the voyage has been played.
    until: Exact
    place: str | None
    # When it should be at its destination, if it is still going there.
    arrives: Exact | None
    # Whether a wait holds it where it is, when it is level with the clock.
    holds: bool
    moves: list[Any]
    # The effects that the real records have yet to take, each with its time.
    effects: list[tuple[Exact, dict[str, Any]]]
    plan: NotRequired[Plan]


class StoredVoyage(TypedDict):
    """What it takes to play a voyage on. Its legs are apart, so that a step rewrites only one."""

    ship: str
    # The house rules that were named for this trip.
    house: dict[str, Any]
    voyage: dict[str, Any]
    steps: list[dict[str, Any]]
    legs: Annotated[int, Field(ge=0, le=100_000)]
    # Time that the GM has let pass since its last step.
    waited: Exact


class StoredVoyageLeg(TypedDict, total=False):
    """The `log` of a leg that has been begun, or a leg that is only `planned`."""

    ship: str
    log: dict[str, Any]
    planned: dict[str, Any]


class LastStep(TypedDict):
    """A ship's latest event on a voyage, with what it takes to take that event back."""

    ship: str
    voyage: int
    event: int
    answered: bool
    paused: bool
    # The campaign's clock when the trip was ordered.
    ordered: Exact
    # The ship's own time and the campaign's clock, just after the event.
    until: Exact
    clock: Exact
    # The records as the passing of time alone left them: each a kind, a key and a document.
    passed: list[tuple[str, str, dict[str, Any] | None]]


class CalledOff(TypedDict):
    """A voyage that was rolled ahead and will not be flown, so the log leaves it out."""

    clock: Exact


CALLED_OFF = Kind("called-off", CalledOff, gm_only=True)
LAST_STEP = Kind("last-step", LastStep, gm_only=True)
IN_FLIGHT = Kind("in-flight", InFlight)
VOYAGE = Kind("voyage", StoredVoyage, gm_only=True)
VOYAGE_LEG = Kind("voyage-leg", StoredVoyageLeg, gm_only=True)


def in_flight(scene: AnyScene) -> dict[str, InFlight]:
    """Return every ship's unfinished voyages by key, in the order that they were begun."""
    voyages = scene.records.all(IN_FLIGHT)
    return {key: voyages[key] for key in sorted(voyages, key=lambda key: (len(key), key))}


def voyages_of(scene: AnyScene) -> dict[str, InFlight]:
    """Return the unfinished voyages of the scene's ship. Only the last can be paused."""
    return {key: each for key, each in in_flight(scene).items() if each["ship"] == scene.ship_key}


def paused_voyage(scene: AnyScene) -> str | None:
    """Return the key of the ship's voyage that is waiting for an answer, if one is."""
    paused = (key for key, each in voyages_of(scene).items() if each["ending"] == "paused")
    return next(paused, None)


def effects_of(voyage: InFlight) -> list[tuple[Fraction, Effect]]:
    steps = [(Fraction(time), Step.from_doc(doc)) for time, doc in voyage["effects"]]
    return [(time, step) for time, step in steps if isinstance(step, Effect)]


def moves_of(voyage: InFlight) -> list[Move]:
    return load(list[Move], voyage["moves"]) if voyage["moves"] else []


def ship_moves(scene: AnyScene) -> list[Move]:
    """Return the moves of all the ship's unfinished voyages, in order."""
    return [move for voyage in voyages_of(scene).values() for move in moves_of(voyage)]


def moves_with(scene: AnyScene, flight: AnyFlight) -> list[Move]:
    """Return the moves of a voyage in play, after those of the ship's voyages before it."""
    others = [each for key, each in voyages_of(scene).items() if key != str(flight.voyage.number)]
    return [*(move for voyage in others for move in moves_of(voyage)), *flight.moves]


def own_time(scene: AnyScene) -> Fraction:
    """Return the clock's time, or an earlier one if the ship's voyage is paused there."""
    key = paused_voyage(scene)
    return min(scene.clock, Fraction(voyages_of(scene)[key]["until"])) if key else scene.clock


def behind_the_clock(scene: AnyScene) -> Fraction:
    """Return how far the clock has run on past the ship's paused trip, if it has."""
    return scene.clock - own_time(scene)


def projected(scene: S) -> S:
    """Return the scene as it will be when the ship has flown all that has been rolled for it."""
    if not (voyages := voyages_of(scene)):
        return scene
    later = scene.branch()
    for voyage in voyages.values():
        apply_effects(later, effects_of(voyage))
        later.now = max(scene.now, Fraction(voyage["until"]))
        supplies.count(later, moves_of(voyage), Fraction(voyage["until"]))
        place_ship(later, moves_of(voyage), later.now)
    return later


def catch_up(scene: AnyScene) -> None:
    """Bring every ship in flight up to the clock's time."""
    clock = scene.clock
    for key, voyage in in_flight(scene).items():
        aboard = scene.aboard(voyage["ship"])
        place_ship(aboard, moves_of(voyage), clock)
        # A paused voyage changes the records only in its own steps, so that it can be taken back.
        if voyage["ending"] == "paused":
            continue
        due = sum(Fraction(time) <= clock for time, _ in voyage["effects"])
        if due:
            apply_effects(aboard, effects_of(voyage)[:due])
            scene.records.update(IN_FLIGHT, key, effects=voyage["effects"][due:])
        if Fraction(voyage["until"]) <= clock:
            supplies.count(aboard, moves_of(voyage), Fraction(voyage["until"]))
            forget_voyage(scene, key)


def apply_effects(scene: AnyScene, effects: Iterable[tuple[Fraction, Effect]]) -> None:
    aboard = scene.aboard(scene.ship_key)
    for time, effect in effects:
        aboard.now = time
        effect.apply(aboard)


def move_at(moves: Sequence[Move], clock: Fraction) -> tuple[Move, Fraction] | None:
    """Return the last move begun by this time, and the share of its leg that the ship is at."""
    move = next((move for move in reversed(moves) if move.start <= clock), None)
    if move is None:
        return None
    gone = 1 if move.end <= clock else (clock - move.start) / (move.end - move.start)
    return move, move.since + (move.until - move.since) * gone


def place_ship(scene: AnyScene, moves: Sequence[Move], clock: Fraction) -> None:
    """Put the ship where its moves have it at this time."""
    if not (found := move_at(moves, clock)) or not found[0].place:
        return
    move, share = found
    if share == move.until:
        scene.update_ship(position=move.place)
        return
    flown = scene.chart.section(move.path, Fraction(0), share) if share else move.path[:1]
    if flown and (place := scene.chart.get(flown[-1])):
        scene.move_ship(place)


def forget_voyage(scene: AnyScene, key: str) -> None:
    """Drop a voyage's records, with whatever had yet to happen on it."""
    stored = scene.records.get(VOYAGE, key)
    for number in range(stored["legs"] if stored else 0):
        scene.records.put(VOYAGE_LEG, leg_key(key, number), None)
    scene.records.put(VOYAGE, key, None)
    scene.records.put(IN_FLIGHT, key, None)


def call_off(scene: AnyScene, key: str) -> None:
    """Drop a voyage that was rolled ahead of the clock, and its entry in the log."""
    forget_voyage(scene, key)
    scene.records.put(CALLED_OFF, key, CalledOff(clock=str(scene.clock)))


def leg_key(voyage_key: str, number: int) -> str:
    return f"{voyage_key}|{number}"
