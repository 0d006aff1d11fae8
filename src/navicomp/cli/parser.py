"""A command's options, made from its request model. Values go to the model as they were typed."""

import argparse
import re
from functools import partial
from typing import Any, NoReturn

from navicomp.core.errors import BadInput
from navicomp.core.messages import CommandRef, OptionRef, flag
from navicomp.core.request import Option, Request, unknown_option


class Parser(argparse.ArgumentParser):
    def __init__(self, name: str, help: str, request: type[Request], last_word: str = "") -> None:
        options = request.options()
        words = usage_words(request)
        if last_word:
            words.append(last_word)
        super().__init__(
            prog=f"navicomp {name}",
            usage=" ".join(["%(prog)s", *words, "[options]"]),
            description=f"{help}.",
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
            formatter_class=partial(argparse.HelpFormatter, width=80, max_help_position=28),
        )
        self.add_argument("_words", nargs="*", help=argparse.SUPPRESS)
        self._help_command = CommandRef(name, options=(OptionRef("help"),))
        self._known: list[str] = []
        groups: dict[str, Any] = {}
        for option in sorted(options.values(), key=lambda each: each.name not in request.words):
            if option.group not in groups:
                groups[option.group] = self.add_argument_group(option.group)
            others = [other for other, name in request.synonyms.items() if name == option.name]
            self.add_option(groups[option.group], option, others)

    def add_option(self, group: Any, option: Option, others: list[str]) -> None:
        flags = [flag(name) for name in (option.name, *others)]
        self._known += flags
        help = option_help(option).replace("%", "%%")
        if option.value:
            action = "append" if option.value.many else "store"
            group.add_argument(
                *flags, dest=option.name, action=action, metavar=option.value.metavar, help=help
            )
            return
        group.add_argument(*flags, dest=option.name, action="store_true", help=help)
        opposite = (
            option.name.removeprefix("no_")
            if option.name.startswith("no_")
            else f"no_{option.name}"
        )
        if flag(opposite) not in self._option_string_actions:
            group.add_argument(
                flag(opposite), dest=option.name, action="store_false", help=argparse.SUPPRESS
            )

    def read(self, arguments: list[str]) -> tuple[tuple[str, ...], dict[str, Any]]:
        """Return the arguments that were typed without a flag, and the options that were given."""
        # A leading space keeps -100,0,0 or anything after `--` from being taken for an option.
        end = [*arguments, "--"].index("--")
        before = [f" {each}" if re.match(r"-[\d.]", each) else each for each in arguments[:end]]
        arguments = before + [f" {each}" for each in arguments[end + 1 :]]
        namespace, unknown = self.parse_known_intermixed_args(arguments)
        if unknown:
            raise unknown_option(unknown[0].partition("=")[0], self._known)
        given = vars(namespace)
        return tuple(given.pop("_words", ())), given

    def error(self, message: str) -> NoReturn:
        raise BadInput(message.removeprefix("argument "), hint=["; see ", self._help_command])


def option_help(option: Option) -> str:
    help = option.full_help()
    if option.value and option.value.many:
        help += "; may be repeated"
    return help


def usage_words(request: type[Request]) -> list[str]:
    words = []
    for option in map(request.options().__getitem__, request.words):
        word = option.name.upper()
        if option.value and option.value.many:
            word += "..."
        words.append(word if option.required else f"[{word}]")
    return words
