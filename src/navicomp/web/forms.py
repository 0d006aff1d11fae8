"""Builds a form's fields from a request model, and reads and writes their values in a URL."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from navicomp.core.numbers import number
from navicomp.core.request import Option, Request
from navicomp.engine.answers import next_roll_request
from navicomp.engine.game import AnyGame
from navicomp.engine.presentation import Key
from navicomp.games import presentation_of

Control = Literal["switch", "select", "stepper", "text", "place", "places", "list", "lines", "file"]

_PLACES = ("origin", "destination", "at", "rival_from", "target")
_PLACE_LISTS = ("via", "avoid", "rival_via")
_LONGEST_LINE = 500
_YES = ("true", "1", "yes", "on")
# Labels for the shared options whose names make poor ones. Each game has its own too.
_LABELS = {
    "origin": "From",
    "destination": "To",
    "system": "Game",
    "at": "Where it is",
    "npc": "NPC",
    "head_start": "Our head start",
    "players": "For the players",
    "yes": "Yes, I am sure",
    "confidence": "Confidence (%)",
}


@dataclass(frozen=True)
class Field:
    """One field of a form.

    `usual` is what applies if it is left alone; a form sends only what differs from that.
    """

    name: str
    label: str
    help: str
    control: Control
    value: str
    usual: str
    example: str
    choices: Mapping[str, str]
    bounds: tuple[int, int] | None
    group: str
    common: bool
    required: bool
    many: bool
    keys: Sequence[Key] = ()
    # The option that takes this number when it is negative.
    minus: str | None = None

    @property
    def changed(self) -> bool:
        return self.value != self.usual and (bool(self.value) or self.control == "switch")

    @property
    def setting(self) -> str:
        """Its label and value in a few words, as in `Prefer: safest`."""
        if self.control == "switch":
            return self.label if self.value else f"{self.label}: off"
        dice = {key.text: key.name for key in self.keys}
        if set(self.value) <= dice.keys():
            counted = (f"{n} {dice[letter]}" for letter, n in Counter(self.value).items())
            return f"{self.label}: {', '.join(counted)}"
        shown = self.choices.get(self.value, self.value)
        return f"{self.label}: {', '.join(shown.splitlines())}"


def label_of(name: str, game: str | None = None) -> str:
    """Return the label that a form gives an option."""
    games_own = presentation_of(game).labels.get(name) if game else None
    return games_own or _LABELS.get(name) or name.replace("_", " ").capitalize()


def fields_of(
    request: type[Request],
    given: Mapping[str, Any],
    usual: Mapping[str, Any],
    choices: Mapping[str, Mapping[str, str]],
    game: str | None = None,
) -> dict[str, Field]:
    """Return a request's form fields, starting with those that the terminal takes without a flag.

    `usual` holds a profile's values, and `choices` a campaign's names.
    """
    options = request.options()
    ordered = [*request.words, *(name for name in options if name not in request.words)]
    return {
        name: _field(
            options[name], given.get(name), usual.get(name), choices.get(name), request, game
        )
        for name in ordered
    }


def one_roll_fields(game: AnyGame, given: Mapping[str, Any]) -> list[Field]:
    """Return the fields that change only a trip's next roll, with the switches last."""
    fields = fields_of(next_roll_request(game), given, {}, {}, game.name)
    return sorted((fields[name] for name in game.one_roll), key=lambda f: f.control == "switch")


def given_in(query: QueryParams, request: type[Request]) -> dict[str, Any]:
    """Return the request's values from an address, ignoring any other parameters."""
    options, given = request.options(), {}
    for key in query:
        if option := options.get(name := request.synonyms.get(key, key)):
            many = option.value and option.value.many
            given[name] = query.getlist(key) if many else query[key]
    return {name: value for name, value in given.items() if value not in ("", [""])}


def address(path: str, given: Mapping[str, Any]) -> str:
    query = urlencode({k: v for k, v in given.items() if v is not None}, True, errors="replace")
    return f"{path}?{query}" if query else path


def typed(value: Any) -> str:
    """Return a value as it would be typed into its box."""
    if isinstance(value, bool):
        return "true" if value else ""
    if type(value) in (list, tuple):
        assert isinstance(value, Sequence)
        return "\n".join(map(typed, value))
    if isinstance(value, Fraction):
        return number(value, 12)
    return "" if value is None or str(value) == "-" else str(value)


def _field(
    option: Option,
    given: Any,
    in_profile: Any,
    names: Mapping[str, str] | None,
    request: type[Request],
    game: str | None,
) -> Field:
    value, usual = option.value, typed(option.default if in_profile is None else in_profile)
    choices = names or {word: word.replace("-", " ") for word in (value.choices if value else ())}
    shown = typed(given)
    if not value:
        shown = usual if given is None else typed(shown.lower() in _YES)
    elif shown and choices and shown not in choices:
        choices = {**choices, shown: shown}
    return Field(
        name=option.name,
        label=label_of(option.name, game),
        help=option.help,
        control=_control(option, bool(choices), game),
        value=shown,
        usual=usual,
        example=_example(option),
        choices=choices,
        bounds=value.bounds if value else None,
        group=option.group,
        common=option.common or option.required or option.name in request.words,
        required=option.required,
        many=bool(value and value.many),
    )


def _example(option: Option) -> str:
    if written := re.search(r"such as ([^\s;,]+)", option.help):
        return f"e.g. {written[1]}"
    return "e.g. 3d 4h" if option.value and option.value.kind == "time" else ""


def _control(option: Option, has_choices: bool, game: str | None) -> Control:
    if not (value := option.value):
        return "switch"
    if value.kind == "file":
        return "file"
    if option.name in _PLACE_LISTS:
        return "places"
    if value.many:
        # The words of a date or a duration are one phrase.
        return "text" if value.kind == "time" else "list"
    if has_choices:
        return "select"
    if value.bounds:
        return "stepper"
    if option.name in _PLACES or (game and option.name in presentation_of(game).place_options):
        return "place"
    return "lines" if value.schema.get("maxLength", 0) > _LONGEST_LINE else "text"
