"""Prompting the table through a trip, one roll or choice at a time."""

import re
from dataclasses import replace
from typing import Any

from navicomp.api.caller import Caller
from navicomp.api.commands import Verb, verb_named
from navicomp.campaign.trips import stored_trip
from navicomp.cli.main import message_of
from navicomp.core.errors import BadInput
from navicomp.dice.roller import Question
from navicomp.engine.trip import AnyTrip as Trip
from navicomp.report import describe
from navicomp.report.blocks import Facts, Heading, Headline, Notes, Report, Story
from navicomp.report.terminal import Terminal

_BACK, _STOP = ("back", "undo"), ("q", "quit", "stop")


def prompt(verb: Verb, caller: Caller, given: dict[str, Any]) -> None:
    _Prompts(verb, caller, given).run()


class _Prompts:
    def __init__(self, verb: Verb, caller: Caller, given: dict[str, Any]) -> None:
        self._verb, self._caller, self._terminal = verb, caller, Terminal()
        self._given = given | (
            {"stepwise": True} if "stepwise" in verb.request.model_fields else {}
        )
        self._legs = self._beats = 0

    def run(self) -> None:
        trip: Any = self._verb.run(self._caller, self._given)
        ends = f"{trip.origin} → {trip.destination}" if trip.origin else "A trip"
        keys = "Enter takes the [default]; `auto` rolls from here on, `back` undoes, `q` stops."
        self._terminal.show([Headline(describe.where(trip, ends, trip.ship), keys)])
        while trip.question:
            self._show(self._news(trip) + describe.question(trip.question))
            if (trip := self._answered(trip)) is None:
                return
        facts = [("Date", trip.date or ""), *trip.figures().items(), ("Seed", str(trip.seed))]
        ending: Report = [
            Heading(trip.headline),
            Facts([fact for fact in facts if fact[1]]),
            Notes(trip.notes),
        ]
        self._show([*self._news(trip), *ending])

    def _show(self, report: Report) -> None:
        print()
        self._terminal.show(report)

    def _news(self, trip: Trip) -> Report:
        """What has happened since the last question."""
        told, report = stored_trip(trip, {}), Report()
        beats, self._beats = told["story"][self._beats :], len(told["story"])
        for number, leg in enumerate(told["legs"][: len(trip.legs)], 1):
            if number > self._legs:
                report += [
                    describe.leg_heading(number, leg, len(trip.ahead)),
                    describe.leg_facts(leg),
                ]
            report.append(Story([beat for beat in beats if beat["leg"] == number]))
        self._legs = len(trip.legs)
        return report

    def _answered(self, trip: Trip) -> Any:
        """The trip one answer on, or None if the table stops."""
        assert trip.question
        while True:
            try:
                answer = _ask(trip.question)
            except (EOFError, KeyboardInterrupt):
                answer = _STOP[0]
            if answer.lower() in _STOP:
                left = (
                    "The trip is saved; `navicomp resume` carries on."
                    if trip.recorded
                    else "Stopped."
                )
                self._show([Notes([left])])
                return None
            try:
                return self._next(trip, answer)
            except BadInput as error:
                self._terminal.show([Notes([message_of(error)])])

    def _next(self, trip: Trip, answer: str) -> Any:
        back = answer.lower() in _BACK
        if trip.recorded:
            step = {"back": True} if back else {"answer": _several(trip, answer)}
            # Naming the campaign keeps the trip in it, whichever is made current meanwhile.
            caller = replace(self._caller, campaign=trip.campaign)
            return verb_named("resume").run(caller, step | {"ship": self._given.get("ship")})
        answers = [*trip.answers[:-1]] if back else [*trip.answers, *_several(trip, answer)]
        return self._verb.run(self._caller, self._given | {"seed": trip.seed, "answer": answers})


def _several(trip: Trip, answer: str) -> list[str]:
    """Choices can come several at a time, as in `faster x2, smooth`."""
    if not (trip.question and trip.question.choices):
        return [answer]
    repeats = (re.fullmatch(r"(.*?)(?: +[x×](\d))?", each.strip()) for each in answer.split(","))
    return [match[1] for match in repeats if match for _ in range(int(match[2] or 1))]


def _ask(question: Question) -> str:
    if question.choices:
        answer = input(f"  Number or name [{question.suggested}]: ").strip()
        numbered = {str(number): choice.id for number, choice in enumerate(question.choices, 1)}
        initials = {"y": "yes", "n": "no"}
        return numbered.get(answer) or initials.get(answer.lower()) or answer or question.suggested
    default = "roll" if question.rollable else "skip"
    answer = input(f"  The dice, like {question.example} [{default}]: ").strip()
    return question.suggested if answer in ("", "skip") else answer
