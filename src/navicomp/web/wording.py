"""Messages that were written for the terminal, put in terms of the screen."""

import json
import re

from markupsafe import Markup, escape

from navicomp.api import commands
from navicomp.core.errors import BadInput, NavicompError
from navicomp.core.messages import worded
from navicomp.web.forms import label_of

_TERMINAL_TALK = re.compile(
    r"add: --columns (?P<guess>\S+)$"
    r"|`(?P<named>navicomp )?(?P<command>[a-z][a-z0-9]*(?: [a-z]+)*)[^`]*`"
    r"|(?<![\w-])--(?P<flag>[a-z][a-z-]*[a-z])"
)
# Advice that has no counterpart on a screen, and what is said instead.
_REWORDED = {
    r" --spend \S*OPTION could buy [^.]*\.": "",
    r",? or (add|carry on without it by adding) --no-campaign": "",
    r"or `campaign use` it": "or open it from the list of campaigns",
    r"see the --rival- options": "fill in the rival's boxes to change that",
    r"`navicomp log NUMBER` tells": "Read, in the campaign's log, tells",
    r"The `rules` command lists": "`rules` lists",
}
_SCREENS = {"jump": ("", "Plot"), "resume": ("/fly", "Fly")}


def sentence(text: str) -> str:
    """A file's name keeps its case."""
    return text if re.match(r"[\w-]+\.\w", text) else text[:1].upper() + text[1:]


def message_of(error: NavicompError) -> str:
    if isinstance(error, BadInput) and error.field:
        return worded(
            error.message, lambda part: part if isinstance(part, str) else label_of(part.name)
        )
    return sentence(str(error))


def on_screen(text: str, game: str, links: bool) -> Markup:
    """`--save-hours` becomes its field's label, and a command a link to its form."""
    for pattern, instead in _REWORDED.items():
        text = re.sub(pattern, instead, text)
    parts, read = [], 0
    for match in _TERMINAL_TALK.finditer(text):
        guess, named, command, flag = match.groups()
        name = _verb_in(command, game) if command else None
        if guess:
            said = Markup(
                'they are <b>{}</b>. <button type="button" data-retry="{}">'
                "Import with these columns</button>"
            ).format(guess.replace(",", ", "), json.dumps({"columns": guess}))
        elif flag:
            said = Markup("<b>{}</b>").format(label_of(flag.replace("-", "_")))
        elif not (named or name):
            continue
        else:
            path, words = _SCREENS.get(command, (None, sentence(command.removeprefix(f"{game} "))))
            if links and path is not None:
                said = Markup('<a href="/{}{}">{}</a>').format(game, path, words)
            elif links and name:
                path = name.replace(" ", "/")
                said = Markup('<a data-command href="/do/{}">{}</a>').format(path, words)
            else:
                said = Markup("<b>{}</b>").format(words)
        parts += [escape(text[read : match.start()]), said]
        read = match.end()
    return Markup().join([*parts, escape(text[read:])])


def unlinked(text: str, game: str) -> str:
    """The same where only plain text can go."""
    return on_screen(text, game, False).striptags() if "`" in text or "--" in text else text


def _verb_in(command: str, game: str) -> str | None:
    known = {name: name for name in commands.names(None)}
    known |= {name: f"{game} {name}" for name in (commands.names(game) if game else ())}
    words = command.removeprefix(f"{game} ").split()
    return known.get(" ".join(words[:2])) or known.get(words[0])
