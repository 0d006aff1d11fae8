"""Messages worded for the screen: options become their fields' labels, and commands links."""

import json

from markupsafe import Markup, escape

from navicomp.api import commands
from navicomp.core.messages import CommandRef, Message, OptionRef, Part, parts_of, worded
from navicomp.games import game_named
from navicomp.web.forms import label_of

# The commands that have screens of their own: the end of each one's address, and its link's words.
_SCREENS = {
    "plot": ("", "Plot"),
    "jump": ("", "Plot"),
    "resume": ("/fly", "Fly"),
    "stop": ("/fly", "Stop"),
    "divert": ("/fly", "Divert"),
}
# Options of the command line that no form has.
_NOT_IN_FORMS = ("campaign", "no_campaign", "house", "as_json", "output", "help")
# A value that is suggested for one of these comes with a button that sends the form again.
_RETRY_BUTTONS = {"columns": "Use these columns"}
_BOLD = Markup("<b>{}</b>")


def sentence(text: str) -> str:
    """Return text with a capital first letter, unless it starts with a file's name."""
    if isinstance(text, Message) and text.parts:
        first, *rest = text.parts
        return Message(sentence(first) if isinstance(first, str) else first, *rest, hint=text.hint)
    suffix = text.partition(" ")[0].partition(".")[2]
    return text if suffix[:1].isalnum() else text[:1].upper() + text[1:]


def on_screen(text: str, game: str, for_gm: bool) -> Markup:
    """Return a message as HTML. Only the GM gets links, and hints that a screen can follow."""
    hints = for_gm and isinstance(text, Message) and all(_in_reach(p, game) for p in text.hint)
    return Markup().join(_html(part, game, for_gm) for part in parts_of(text, hints=hints))


def labelled(value: object) -> object:
    """Word any message that a template prints without `on_screen`, as plain text with no hint."""
    return worded(value, _label, hints=False) if isinstance(value, Message) else value


def _label(part: Part, game: str | None = None) -> str:
    if isinstance(part, OptionRef):
        label = label_of(part.name, game)
        return f"{label}: {part.value}" if part.value else label
    if isinstance(part, CommandRef):
        return _SCREENS[part.name][1] if part.name in _SCREENS else sentence(part.name)
    return part


def _html(part: Part, game: str, for_gm: bool) -> Markup:
    if isinstance(part, str):
        return escape(part)
    if isinstance(part, CommandRef):
        return (_link(part, game) if for_gm else None) or _BOLD.format(_label(part))
    if for_gm and part.value and part.name in _RETRY_BUTTONS:
        return Markup('<b>{}</b> <button type="button" data-retry="{}">{}</button>').format(
            _label(part).replace(",", ", "),
            json.dumps({part.name: part.value}),
            _RETRY_BUTTONS[part.name],
        )
    return _BOLD.format(_label(part, game))


def _link(command: CommandRef, game: str) -> Markup | None:
    """Return a link to a command's screen or form, if it has one."""
    name = command.name.removeprefix(f"{game} ")
    label = _label(CommandRef(name))
    if name in _SCREENS:
        return Markup('<a href="/{}{}">{}</a>').format(game, _SCREENS[name][0], label)
    if name in commands.names(game):
        name = f"{game} {name}"
    elif name not in commands.names(None):
        return None
    return Markup('<a data-command href="/do/{}">{}</a>').format(name.replace(" ", "/"), label)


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
