"""Messages worded for the screen: options become their fields' labels, and commands links."""

import json
import re
from collections.abc import Mapping

from markupsafe import Markup, escape

from navicomp.api import commands
from navicomp.core.messages import (
    CommandRef,
    Message,
    OptionRef,
    Part,
    capitalised,
    parts_of,
    worded,
)
from navicomp.games import first_game, game_named
from navicomp.web.actions import action_for
from navicomp.web.forms import address, label_of

# Options of the command line that no form has.
_NOT_IN_FORMS = ("campaign", "no_campaign", "house", "as_json", "output", "help")
# A value that is suggested for one of these comes with a button that sends the form again.
_RETRY_BUTTONS = {"columns": "Use these columns"}
_BOLD = Markup("<b>{}</b>")
# A line should not end inside a square's name, or between a word and the number that it labels.
_WHOLE = re.compile(r"(\b[A-Z]-\d+|\b(?:[Mm]onth|[Ww]eek|[Dd]ay) \d+\b(?! (?:hour|minute)))")


def sentence(text: str) -> str:
    """Return text with a capital first letter, unless it starts with a file's name."""
    if isinstance(text, Message) and text.parts:
        first, *rest = text.parts
        return Message(sentence(first) if isinstance(first, str) else first, *rest, hint=text.hint)
    suffix = text.partition(" ")[0].partition(".")[2]
    return text if suffix[:1].isalnum() else capitalised(text)


def on_screen(
    text: str, game: str, for_gm: bool, labels: Mapping[str, str] | None = None
) -> Markup:
    """Return a message as HTML. Only the GM gets links, and hints that a screen can follow.

    `labels` are those of the form that it is about, where they differ from the usual ones.
    """
    hints = for_gm and isinstance(text, Message) and all(_in_reach(p, game) for p in text.hint)
    parts = parts_of(text, hints=hints)
    return Markup().join(_html(part, game, for_gm, labels or {}) for part in parts)


def unbroken(text: str) -> Markup:
    """Return a headline as HTML that does not wrap inside "M-13" or "month 1"."""
    if isinstance(text, Markup) and "<" in text:
        return text
    pieces = _WHOLE.split(escape(labelled(text)))
    whole = Markup('<span class="whole">{}</span>')
    return Markup().join(whole.format(p) if at % 2 else Markup(p) for at, p in enumerate(pieces))


def labelled(value: object) -> object:
    """Word any message that a template prints without `on_screen`, as plain text with no hint."""
    return worded(value, _label, hints=False) if isinstance(value, Message) else value


def _label(part: Part, game: str | None = None, own: str | None = None) -> str:
    if isinstance(part, OptionRef):
        label = own or label_of(part.name, game)
        return f"{label}: {part.value}" if part.value else label
    if isinstance(part, CommandRef):
        game = game or first_game()
        return action_for(game, part.name.removeprefix(f"{game} ")).words
    return part


def _html(part: Part, game: str, for_gm: bool, labels: Mapping[str, str]) -> Markup:
    if isinstance(part, str):
        return escape(part)
    if isinstance(part, CommandRef):
        return (_link(part, game) if for_gm else None) or _BOLD.format(_label(part, game))
    if for_gm and part.value and part.name in _RETRY_BUTTONS:
        return Markup('<b>{}</b> <button type="button" data-retry="{}">{}</button>').format(
            _label(part).replace(",", ", "),
            json.dumps({part.name: part.value}),
            _RETRY_BUTTONS[part.name],
        )
    return _BOLD.format(_label(part, game, labels.get(part.name)))


def _link(command: CommandRef, game: str) -> Markup | None:
    """Return a link to a command's screen or form, if it has one."""
    name = command.name.removeprefix(f"{game} ")
    if not (known := commands.commands_of(game).get(name) or commands.commands_of(None).get(name)):
        return None
    action = action_for(game, name)
    if action.screen:
        return Markup('<a href="{}">{}</a>').format(action.screen.format(game=game), action.words)
    # Values in quotes are real names. The others only stand for one, as PLACE does.
    values = [*zip(known.request.words, [command.words], strict=False), *command.options]
    given = {option: value[1:-1] for option, value in values if value.startswith('"')}
    href = address(f"/do/{known.full_name.replace(' ', '/')}", given)
    return Markup('<a data-command href="{}">{}</a>').format(href, action.words)


def _in_reach(part: Part, game: str) -> bool:
    """Return whether the option or command that a part names can be used from a screen."""
    if isinstance(part, CommandRef):
        return _link(part, game) is not None
    if isinstance(part, OptionRef):
        # The Fly screen asks questions in place of the options that only a jump takes.
        played = game_named(game)
        only_for_jumps = played.jump_request.options().keys() - played.plot_request.options().keys()
        return part.name not in (*_NOT_IN_FORMS, *only_for_jumps)
    return True
