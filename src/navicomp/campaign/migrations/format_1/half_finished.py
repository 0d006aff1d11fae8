"""Turning a half-finished trip into a voyage, by giving its old answers to today's engine."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from navicomp.campaign.kinds import house_rules
from navicomp.campaign.migrations.format_1.d6_courses import D6_SETTINGS, Format1D6
from navicomp.campaign.migrations.format_1.ffg_courses import Format1Ffg
from navicomp.campaign.migrations.format_1.names import todays_options
from navicomp.campaign.migrations.format_1.serenity_courses import (
    SERENITY_SETTINGS,
    Format1Serenity,
)
from navicomp.campaign.migrations.format_1.spelljammer_courses import Format1Spelljammer
from navicomp.core.errors import CampaignError
from navicomp.core.records import Records
from navicomp.dice.roller import Rolls
from navicomp.engine import play, saving
from navicomp.engine.crew import is_hidden
from navicomp.engine.flight import AnyFlight
from navicomp.engine.game import AnyGame, GameScene
from navicomp.engine.in_flight import IN_FLIGHT, VOYAGE, LastStep
from navicomp.engine.preparing import state_for
from navicomp.engine.scene import Scene
from navicomp.engine.state import AnyState, Avoided
from navicomp.engine.stops import hazards_to_avoid


class UnderWay(TypedDict):
    """Format 1's record of a half-finished trip, which began just after event `since`.

    `asked` holds the prompt of each answer in its request, and then the one that is waiting.
    """

    ship: str
    request: dict[str, Any]
    house: dict[str, Any]
    since: int
    asked: list[str]


class _Step(NamedTuple):
    answers: list[str]
    record: LastStep


def set_out_on_old_course(
    scene: GameScene, state: AnyState, number: int, rolls: Rolls
) -> AnyFlight:
    """Begin a voyage on the course that format 1's planners chose for it.

    Format 1 did not store the course. Where a default has changed since, the old choice is in
    the game's own module beside this one.
    """
    if scene.game.name == "serenity":
        scene = _played_as(Format1Serenity(), scene, SERENITY_SETTINGS)
    elif scene.game.name == "spelljammer":
        scene = _played_as(Format1Spelljammer(), scene, {})
    elif scene.game.name == "ffg":
        scene = _played_as(Format1Ffg(), scene, {})
    elif scene.game.name == "d6":
        scene = _played_as(Format1D6(), scene, D6_SETTINGS)
    return play.set_out(scene, state, number, rolls)


def _played_as(game: AnyGame, scene: GameScene, settings: Mapping[str, Any]) -> GameScene:
    """Return the same ship at the same moment, under another game's rules and these settings."""
    old: GameScene = Scene(game, {**scene.house, **settings}, scene.records, scene.campaign)
    old.ship_key, old.named_navigator, old.now = scene.ship_key, scene.named_navigator, scene.now
    return old


def _knowing_secrets(scene: GameScene, state: AnyState) -> AnyState:
    """Format 1 planned on the GM's whole chart, though a party never stopped at a secret anchor."""
    itinerary = replace(state.itinerary, knows_secrets=True)
    if scene.game.name == "spelljammer" and not scene.ship.get("npc"):
        stops = (itinerary.origin, *itinerary.via, itinerary.destination)
        secrets = scene.chart.secrets().items()
        unknown = [Avoided("place", key, names[0]) for key, names in secrets if key not in stops]
        itinerary = replace(itinerary, avoid=(*itinerary.avoid, *unknown))
    return replace(state, itinerary=itinerary)


class HalfFinished:
    """One trip, followed through the old log. `then` holds the records as they were when it began.

    As in format 1, its answers are played on those, and what it did is added to the later ones.
    """

    def __init__(
        self, game: AnyGame, campaign: str, number: int, then: Records, free_at: Fraction
    ) -> None:
        self._game, self._campaign, self._then, self._free_at = game, campaign, then, free_at
        self.number = number
        self._steps: list[_Step] = []

    def play_answers(self, old: UnderWay) -> None:
        """Play the trip from its start to the question that the old record was waiting at."""
        request = self._game.jump_request.read(todays_options(self._game, old["request"]))
        scene: GameScene = Scene(
            self._game, old["house"], self._then, self._campaign, request.ship, request.navigator
        )
        if scene.ship_key != old["ship"]:
            raise CampaignError("it is another ship's trip")
        scene.now = max(scene.clock, self._free_at)
        rolls = request.rolls(self._game.follow_ups)
        state = _knowing_secrets(scene, state_for(scene, request))
        flight = set_out_on_old_course(scene, state, self.number, rolls)
        flight.voyage.retry, flight.voyage.leads = request.retry, not is_hidden(scene.ship)
        # After a numbered course went astray, format 1 plotted by the trip's own preference.
        flight.voyage.itinerary = replace(flight.voyage.itinerary, prefer=request.prefer)
        flight.roller.attended = True
        for answer, prompt in zip([None, *request.answer], old["asked"], strict=True):
            flight.roller.answer = answer
            play.play(flight)
            # Some prompts now begin by saying what has happened, and where.
            if not (flight.question and flight.question.prompt.endswith(prompt)):
                raise CampaignError("it no longer plays as it did")
        flight.voyage.answers = list(request.answer)
        campaigns_own = house_rules(self._then)
        # A D6 question holds its difficulty, so the old settings have to outlast the replay.
        house = flight.scene.house if self._game.name == "d6" else old["house"]
        self._house = {path: v for path, v in house.items() if campaigns_own.get(path) != v}
        self._flight, self._ship, self._began_at = flight, old["ship"], scene.clock
        self._stepped_at: Fraction | None = None

    def store(self, records: Records, old_clock: Fraction) -> None:
        """Write the voyage into records that know nothing of it, with its wear and its time."""
        scene, flight, key = self._scene(records), copy(self._flight), str(self.number)
        voyage, clock = flight.voyage, scene.clock
        # Format 1 added the trip's time to whatever time had passed meanwhile.
        waited = max(old_clock - self._began_at, Fraction(0)) if voyage.leads else Fraction(0)
        if self._stepped_at is None:
            self._stepped_at = clock
        # Only its own steps may change the ship, so a later wait does not bring more of it due.
        scene.update_clock(hours=voyage.now if voyage.leads else self._stepped_at)
        # A hazard that came later did not change a format-1 course.
        voyage.avoided |= hazards_to_avoid(scene)
        saving.save(scene, flight, self._house)
        scene.update_clock(hours=max(clock, voyage.now + waited) if voyage.leads else clock)
        summary = records.all(IN_FLIGHT)[key]
        arrives = summary["arrives"] and str(Fraction(summary["arrives"]) + waited)
        records.update(IN_FLIGHT, key, until=str(voyage.now + waited), arrives=arrives)
        records.update(VOYAGE, key, waited=str(waited))
        saving.check(self._scene(records), key)

    def add_step(self, event: int, clock: Fraction, passed: list[tuple[str, str, Any]]) -> None:
        """Note the event that brought the trip to its present answers, for taking them back."""
        answers = self._flight.voyage.answers
        previous = self._steps[-1].answers if self._steps else None
        for at, step in enumerate(self._steps):
            if step.answers == answers:
                # The event took answers back, so the next to go is an earlier one's.
                del self._steps[at + 1 :]
                return
        record = LastStep(
            ship=self._ship,
            voyage=self.number,
            event=event,
            answered=previous is not None and answers[: len(previous)] == previous,
            paused=True,
            ordered=str(self._began_at),
            until=str(self._flight.voyage.now),
            clock=str(clock),
            passed=passed,
        )
        self._steps.append(_Step(answers, record))

    @property
    def last_step(self) -> LastStep:
        return self._steps[-1].record

    def _scene(self, records: Records) -> GameScene:
        house = house_rules(records) | self._house
        scene: GameScene = Scene(self._game, house, records, self._campaign)
        return scene.aboard(self._ship)
