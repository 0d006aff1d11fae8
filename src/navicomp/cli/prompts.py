"""Prompting the table through a trip, one roll or choice at a time."""

from dataclasses import replace
from shlex import join, quote
from typing import Any

from navicomp.api.caller import Caller
from navicomp.api.commands import command_named
from navicomp.api.resume import WhichTrip
from navicomp.api.running import run
from navicomp.campaign.events import StoredBeat
from navicomp.campaign.trips import stored_trip
from navicomp.cli.next_trip import next_trip_notes
from navicomp.core.errors import NavicompError
from navicomp.core.messages import CommandRef, Message, OptionRef
from navicomp.dice.roller import Question
from navicomp.engine.answers import split_choices
from navicomp.engine.command import Command
from navicomp.engine.game import Offer
from navicomp.engine.offers import offers_to
from navicomp.engine.trip import AnyTrip, Trip
from navicomp.report import describe
from navicomp.report.blocks import Facts, Heading, Headline, Notes, Report, Story
from navicomp.report.terminal import Terminal

_BACK, _QUIT = ("back", "undo"), ("q", "quit")
_KEYS = (
    "Enter takes the [default]. Or type auto (roll from here on), back, stop (end the trip "
    "here), divert PLACE, OPTION=VALUE (for the next roll), minor-rolls=yes (to be asked for "
    "them too), or q (leave it for later)."
)


def prompt(name: str, caller: Caller, given: dict[str, Any]) -> None:
    """Run the command with this name, and ask for each answer until its trip is over."""
    _Prompts(name, caller, given).run()


class _Prompts:
    def __init__(self, name: str, caller: Caller, given: dict[str, Any]) -> None:
        self._command = command_named(name)
        self._game = self._command.game.name if self._command.game else ""
        self._caller, self._terminal, self._given = (
            caller,
            Terminal(),
            _stepwise(self._command, given),
        )
        # What has been shown so far: each leg's heading and figures, the beats, and the notes.
        self._legs: list[Report] = []
        self._beats: list[StoredBeat] = []
        self._notes: set[str] = set()

    def run(self) -> None:
        trip = _trip(self._command, self._caller, self._given)
        ends = f"{trip.origin} → {trip.destination}" if trip.origin else "A trip"
        self._terminal.show([Headline(describe.where(trip, ends, trip.ship), _KEYS)])
        before = trip
        while trip.question:
            news = [*self._news(trip), self._new_notes(trip), *_instructions(before, trip)]
            self._show([*news, *describe.question(trip.question)])
            if (answered := self._answered(trip)) is None:
                return
            before, trip = trip, answered
        trip.notes += next_trip_notes(self._game, trip, self._given)
        facts = [("Date", trip.date or ""), *trip.figures().items(), ("Seed", str(trip.seed))]
        ending = Heading(trip.headline), Facts([fact for fact in facts if fact[1]])
        self._show([*self._news(trip), *ending, self._new_notes(trip), *self._offers(trip)])

    def _offers(self, trip: AnyTrip) -> Report:
        """Return what the ship could do next, each with the command that does it."""
        if not trip.recorded:
            return []
        with replace(self._caller, campaign=trip.campaign).open(self._game) as transaction:
            scene = transaction.scene(WhichTrip(ship=trip.ship))
            whose = {} if scene.ship_key == transaction.scene().ship_key else {"ship": trip.ship}
            lines = [self._offer_line(offer, whose) for offer in offers_to(scene)]
        return [Heading("Next"), Notes(lines)] if lines else []

    def _offer_line(self, offer: Offer, whose: dict[str, Any]) -> Message:
        request = command_named(f"{self._game} {offer.command}").request
        given = {**offer.given, **(whose if offer.takes_ship else {})}
        words = [given.pop(name) for name in request.words if name in given]
        typed = join(word for each in words for word in ([each] if isinstance(each, str) else each))
        options = tuple(OptionRef(name, quote(value)) for name, value in given.items())
        return Message(f"{offer.label} ({offer.why}): ", CommandRef(offer.command, typed, options))

    def _show(self, report: Report) -> None:
        print()
        self._terminal.show(report)

    def _news(self, trip: AnyTrip) -> Report:
        """Return what has happened since the last question, and any leg that has changed."""
        logged, report, legs = stored_trip(trip, {}), Report(), []
        beats, self._beats = _new_beats(self._beats, logged["story"]), logged["story"]
        for number, leg in enumerate(logged["legs"][: len(trip.legs)], 1):
            card: Report = [
                describe.leg_heading(number, leg, len(trip.ahead)),
                describe.leg_facts(leg),
            ]
            story = Story([beat for beat in beats if beat["leg"] == number])
            if number > len(self._legs):
                report += [*card, story]
            else:
                is_current = trip.question and number == len(trip.legs)
                has_changed = is_current and card[1] != self._legs[number - 1][1]
                report += [story, *(card if has_changed else ())]
            legs.append(card)
        self._legs = legs
        return report

    def _new_notes(self, trip: AnyTrip) -> Notes:
        new = [note for note in trip.notes if note not in self._notes]
        self._notes.update(new)
        return Notes(new)

    def _answered(self, trip: AnyTrip) -> AnyTrip | None:
        """Ask for one answer and return the trip after it, or None if the user leaves."""
        assert trip.question
        while True:
            try:
                answer = _ask(trip.question)
            except (EOFError, KeyboardInterrupt):
                answer = _QUIT[0]
            if answer.lower() in _QUIT:
                ship = self._given.get("ship")
                resume = CommandRef("resume", "", (OptionRef("ship", quote(ship)),) if ship else ())
                saved = Message("The trip is saved; ", resume, " carries on.")
                self._show([Notes([saved if trip.recorded else "The trip was not finished."])])
                return None
            try:
                return self._next(trip, answer)
            except NavicompError as error:
                self._terminal.show([Notes([error.message])])
                if trip.recorded and (now := self._resume(trip, {})).step != trip.step:
                    # Someone has moved the trip on, or changed the ship, from elsewhere.
                    return now

    def _next(self, trip: AnyTrip, answer: str) -> AnyTrip:
        back = answer.lower() in _BACK
        if trip.recorded:
            step = {"back": True} if back else {"answer": [answer]}
            return self._resume(trip, step | {"step": trip.step})
        # Nothing is stored, so the command is run again with one answer more, or one fewer.
        said = list(self._given.get("answer", ()))
        said = said[:-1] if back else [*said, *split_choices(trip.question, answer)]
        given = self._given | {"answer": said}
        if "seed" in self._command.request.model_fields:
            given["seed"] = trip.seed
        trip, self._given = _trip(self._command, self._caller, given), given
        return trip

    def _resume(self, trip: AnyTrip, given: dict[str, Any]) -> AnyTrip:
        # Naming the campaign keeps the trip in it, whichever is made current meanwhile.
        caller = replace(self._caller, campaign=trip.campaign)
        return _trip(command_named(f"{self._game} resume"), caller, given | {"ship": trip.ship})


def _trip(command: Command, caller: Caller, given: dict[str, Any]) -> AnyTrip:
    trip = run(command, caller, given)
    assert isinstance(trip, Trip)
    return trip


def _instructions(before: AnyTrip, trip: AnyTrip) -> Report:
    """Return the instructions that stand, and any that the last answer changed."""
    facts = describe.instructions(trip)
    if trip.story == before.story:
        facts = dict.fromkeys(describe.instructions(before), "withdrawn") | facts
    if trip.minor_rolls != before.minor_rolls:
        facts["Minor rolls"] = "asked for" if trip.minor_rolls else "rolled for you"
    return [Facts(list(facts.items()))] if facts else []


def _new_beats(shown: list[StoredBeat], story: list[StoredBeat]) -> list[StoredBeat]:
    """Return what a story has gained. Flying on from an encounter lengthens its last beat."""
    new = story[len(shown) :]
    if 0 < len(shown) <= len(story):
        last = story[len(shown) - 1]
        if (more := last["hours"] - shown[-1]["hours"]) > 0:
            return [{**last, "hours": more, "faces": []}, *new]
    return new


def _stepwise(command: Command, given: dict[str, Any]) -> dict[str, Any]:
    """Answers that were given beforehand are for every question in turn, so none is passed over."""
    if "stepwise" not in command.request.model_fields:
        return given
    return {"brisk": not given.get("answer")} | given | {"stepwise": True}


def _ask(question: Question) -> str:
    if question.choices:
        answer = input(f"  Number or name [{question.suggested}]: ").strip()
        numbered = {str(number): choice.id for number, choice in enumerate(question.choices, 1)}
        initials = {"y": "yes", "n": "no"}
        return numbered.get(answer) or initials.get(answer.lower()) or answer or question.suggested
    default = "roll" if question.rollable else "skip"
    answer = input(f"  {question.wants} (like {question.example}) [{default}]: ").strip()
    return question.suggested if answer in ("", "skip") else answer
