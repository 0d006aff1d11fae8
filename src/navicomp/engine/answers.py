"""What the table can say to a paused voyage: a result, a choice, or one of three instructions.

The instructions are `stop`, `divert PLACE`, and `option=value` for the next roll. With no value,
`option=` withdraws what was said before.
"""

import re
from functools import cache
from typing import Any

from navicomp.core.errors import BadInput
from navicomp.core.messages import Message, options_listed
from navicomp.core.names import key_of
from navicomp.core.request import Request, unknown_option, with_fields
from navicomp.core.stored import as_data
from navicomp.dice.roller import CHECK, ROLL, ROLL_ALL, Question
from navicomp.engine import play
from navicomp.engine.flight import AnyFlight
from navicomp.engine.game import AnyGame
from navicomp.engine.requests import Asking, DroppingOut, TripRequest
from navicomp.engine.steps import FlyOn, RememberMinorRolls

DIVERT = "divert"
_REPEATED = re.compile(r"(.+?)(?: +[x×]([1-9][0-9]?))?", re.DOTALL | re.IGNORECASE)


@cache
def next_roll_request(game: AnyGame) -> type[Request]:
    """Return the options that can be given between steps."""
    options = game.jump_request.options()
    request: type[Request] = with_fields(
        f"{game.name.title()}NextRoll",
        (Asking, DroppingOut),
        {name: options[name] for name in game.one_roll},
        group="The next roll only",
    )
    return request


def answer(flight: AnyFlight, text: str) -> None:
    """Take one answer, and play on to the next question or the end."""
    flight.voyage.answers.append(text)
    word, _, place = text.partition(" ")
    if text.lower() == play.STOP:
        play.stop(flight)
        return
    if word.lower() == DIVERT:
        play.divert(flight, TripRequest.read({"destination": place}))
    elif option := _option_in(text):
        value = text.partition("=")[2].strip()
        instruct(flight, next_roll_request(flight.scene.game).read({option: value}))
        if not value:
            _withdraw(flight, option)
    else:
        flight.roller.answer = text
    play.play(flight)


def split_choices(question: Question | None, text: str) -> list[str]:
    """Return an answer as one or more, since choices can come together: `faster x2, smooth`."""
    if not (question and question.choices and is_result(text)):
        return [text]
    repeats = filter(None, (_REPEATED.fullmatch(each.strip()) for each in text.split(",")))
    return [match[1] for match in repeats for _ in range(int(match[2] or 1))] or [text]


def navigator_may_give(question: Question, text: str, game: AnyGame) -> bool:
    """Return whether an answer is the navigator's: their roll, their choice, or their own option.

    `stop`, `divert`, `auto` and passing over a roll are always the GM's. An answer that the
    navigator may give can still be refused, as a result that cannot be read is.
    """
    if question.whose != "navigator":
        return False
    if option := _option_in(text):
        is_the_crews = option in game.one_roll and option in game.crew_choices
        return is_the_crews and question.name == CHECK
    if text.strip().lower() == ROLL:
        return question.rollable
    own = (key_of(choice.id) for choice in question.choices if choice.whose == "navigator")
    return is_result(text) and (not question.choices or key_of(text) in own)


def is_result(text: str) -> bool:
    """Return whether an answer is a result or a choice, not `roll`, `auto` or an instruction."""
    said = text.strip().lower()
    is_instruction = said == play.STOP or said.startswith((DIVERT, "=")) or _option_in(said)
    return not (said in ("", ROLL, ROLL_ALL) or is_instruction)


def finish(flight: AnyFlight) -> None:
    """Roll all that is left, up to any check whose dice are not known. A held ship flies on."""
    if isinstance(flight.steps[0], FlyOn):
        flight.steps.popleft()
    flight.roller.attended, flight.waits_for_dice = False, True
    play.play(flight)
    if flight.question and flight.question.name == CHECK:
        needs = options_listed(*flight.scene.game.navigator_needs)
        hint = (" To have it rolled here, give the navigator ", needs, ".")
        problem = "The navigator's dice are not known, so this roll has to be typed."
        flight.remarks.append(Message(problem, hint=hint))


def instruct(flight: AnyFlight, request: Any) -> None:
    """Take a request's options for the next roll, for the minor rolls, and for dropping out."""
    changes = request.changes_to(flight.scene.game.orders)
    flight.voyage.next_roll |= {name: as_data(value) for name, value in changes.items()}
    set_minor_rolls(flight, request)
    set_drop_out(flight, request)


def _option_in(text: str) -> str:
    """Return the option that an answer such as `force-point=yes` sets, or nothing.

    A dice bot's `1d100 (25) = 25` sets none.
    """
    name, equals, _ = text.partition("=")
    option = name.strip().lstrip("-").replace("-", "_")
    return option if equals and option.isidentifier() else ""


def _withdraw(flight: AnyFlight, option: str) -> None:
    game = flight.scene.game
    if option in DroppingOut.model_fields:
        flight.voyage.drop_out_at = None
    elif option in Asking.model_fields:
        set_minor_rolls(flight, Asking(minor_rolls=False))
    elif stored := next_roll_request(game).stored_names(game.orders).get(option):
        flight.voyage.next_roll.pop(stored, None)
    else:
        raise unknown_option(option, list(next_roll_request(game).model_fields))


def set_minor_rolls(flight: AnyFlight, request: Asking) -> None:
    if request.minor_rolls is not None:
        flight.voyage.rolls.asks_minor_rolls = request.minor_rolls
        RememberMinorRolls(request.minor_rolls).play(flight)


def set_drop_out(flight: AnyFlight, request: DroppingOut) -> None:
    if request.drop_out_after:
        try:
            after = flight.scene.calendar.read_duration(request.drop_out_after)
        except BadInput as error:
            raise BadInput(error.problem, field="drop_out_after") from None
        if after <= 0:
            raise BadInput("must be some time after the ship jumps", field="drop_out_after")
        flight.voyage.drop_out_at = flight.voyage.flight_hours + after.limit_denominator(10**12)
