"""Messages that were written for the terminal, put in terms of the screen."""

import re

from markupsafe import Markup, escape

from navicomp.api import verbs
from navicomp.core.errors import BadInput, NavicompError
from navicomp.web.forms import label_of

_TERMINAL_TALK = re.compile(r"`navicomp ([a-z]+(?: [a-z]+)*)[^`]*`|(?<![\w-])--([a-z][a-z-]*[a-z])")
_SCREENS = {"jump": ("", "Plot"), "resume": ("/fly", "Fly")}
_RUNS_ON = ("must ", "is ", "takes ", "goes ", "needs ", "was ", "lists ")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def message_of(error: NavicompError) -> str:
    if isinstance(error, BadInput) and error.field:
        joint = " " if error.problem.startswith(_RUNS_ON) else ": "
        return f"{label_of(error.field)}{joint}{error.problem}"
    return sentence(str(error))


def on_screen(text: str, game: str, links: bool) -> Markup:
    """`--save-hours` becomes its field's label, and a command a link to its form."""
    parts, read = [], 0
    for match in _TERMINAL_TALK.finditer(text):
        command, flag = match.groups()
        if flag:
            said = Markup("<b>{}</b>").format(label_of(flag.replace("-", "_")))
        elif links and command in _SCREENS:
            said = Markup('<a href="/{}{}">{}</a>').format(game, *_SCREENS[command])
        elif links and (name := _verb_in(command, game)):
            said = Markup('<a data-command href="/do/{}">{}</a>').format(
                name.replace(" ", "/"), command
            )
        else:
            said = Markup("<b>{}</b>").format(command)
        parts += [escape(text[read : match.start()]), said]
        read = match.end()
    return Markup().join([*parts, escape(text[read:])])


def _verb_in(command: str, game: str) -> str | None:
    known = {name: name for name in verbs.names(None)}
    known |= {name: f"{game} {name}" for name in verbs.names(game)}
    words = command.removeprefix(f"{game} ").split()
    return known.get(" ".join(words[:2])) or known.get(words[0])
