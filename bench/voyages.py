"""Whether a step of a trip costs the same however long the trip, or the campaign, has run."""

from collections.abc import Callable, Iterator

import navicomp
from bench.inputs import ONE_JUMP, Inputs, logged_campaign
from bench.timing import Table, medians, ms, verdict

_LEGS = 21
_SUCCESS = {"ffg": "1 success", "d6": "200"}


def measure(inputs: Inputs) -> list[Table]:
    return [Table("A step of a trip", ["Work", "Measured", "Target"], list(_rows(inputs)))]


def _rows(inputs: Inputs) -> Iterator[tuple[str, str, str]]:
    worlds = list(navicomp.ffg.atlas.map().chart["worlds"]["name"])
    stops = list(dict.fromkeys(name for pair in inputs.pairs(worlds, 40) for name in pair))
    for game in _SUCCESS:
        new, old = (logged_campaign(game, trips, flown=trips) for trips in (1, 5000))
        late = logged_campaign(game, 2)
        for campaign, leg in ((new, 1), (old, 1), (late, 20)):
            _fly_to_leg(game, campaign, stops[: _LEGS + 1], leg)
        works = [work for campaign in (new, late, old) for work in _step_and_undo(game, campaign)]
        first, _, twentieth, _, long_running, _ = medians(*works, rounds=100)
        for what, taken in (
            ("leg 20 against leg 1", twentieth),
            ("5,000 trips against one", long_running),
        ):
            measured = f"{ms(taken)} against {ms(first)}: {taken / first:.2f}×"
            yield f"A `{game}` check, {what}", measured, verdict("1.5×", taken <= 1.5 * first)


def _fly_to_leg(game: str, campaign: str, stops: list[str], leg: int) -> None:
    """Begin a trip through all the stops, and play it until it waits for this leg's check."""
    calls, (origin, *via, destination) = getattr(navicomp, game), stops
    calls.ship.set(campaign=campaign, at=origin, forget=["drive_damaged", "mynocks"])
    trip = calls.jump(
        destination, via=via, stepwise=True, seed=1, campaign=campaign, **ONE_JUMP[game]
    )
    while (len(trip.legs), trip.question.name) != (leg, "check"):
        answer = _SUCCESS[game] if trip.question.name == "check" else trip.question.suggested
        trip = calls.resume(answer, campaign=campaign)


def _step_and_undo(game: str, campaign: str) -> list[Callable[[int], object]]:
    return [
        lambda _: getattr(navicomp, game).resume(_SUCCESS[game], campaign=campaign),
        lambda _: navicomp.undo(campaign=campaign),
    ]
