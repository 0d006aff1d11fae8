"""A command's Python name, signature and docstring, made from its request model."""

from collections.abc import Sequence
from functools import reduce
from inspect import Parameter, Signature, getdoc, getfile
from keyword import iskeyword
from operator import or_
from os import PathLike
from pathlib import Path
from textwrap import fill
from typing import Any

from navicomp.core.fields import Value
from navicomp.core.request import Option
from navicomp.engine.command import Command

# One call a line. The lines run in order, so a later one may use what an earlier one made.
EXAMPLES_FILE = "examples.txt"

# The arguments that every call takes: the type, default and help of each.
EVERY_CALL = {
    "campaign": (str | None, None, "the campaign to use; none is used unless it is named"),
    "house": (str | PathLike[str] | None, None, "a TOML file of house rules"),
    "players": (bool, False, "give only what the players may know"),
}


def python_name(words: str) -> str:
    """Return a command's or a group's name in Python, such as `navicomp.campaigns.import_`."""
    names = [f"{word}_" if iskeyword(word) else word.replace("-", "_") for word in words.split()]
    if names[:1] == ["campaign"]:
        # The package of that name is in the way.
        names[0] = "campaigns"
    return ".".join(["navicomp", *names])


def signature_of(command: Command) -> Signature:
    """Return a call's signature: its bare words, then its options as keywords."""
    request, parameters = command.request, list[Parameter]()
    options = dict(request.options())
    for name in request.words:
        value = options[name].value
        if value and value.many:
            each = _type_of_one(value)
            parameters.append(Parameter("words", Parameter.VAR_POSITIONAL, annotation=each))
        else:
            parameters.append(_parameter(command, options.pop(name), name, positional=True))
    parameters += [_parameter(command, option, name) for name, option in options.items()]
    parameters += [
        _parameter(command, request.options()[name], synonym)
        for synonym, name in request.synonyms.items()
        if not iskeyword(synonym)
    ]
    parameters += [
        Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=accepted)
        for name, (accepted, default, _) in EVERY_CALL.items()
    ]
    return Signature(parameters, return_annotation=command.result)


def docstring_of(command: Command) -> str:
    """Return a call's docstring: what it does, the help for each argument, and an example."""
    request = command.request
    options = request.options()
    helps = {name: _help(options[name]) for name in (*request.words, *options)}
    helps |= {synonym: f"the same as `{name}`" for synonym, name in request.synonyms.items()}
    helps |= {name: help for name, (_, _, help) in EVERY_CALL.items()}
    lines = [getdoc(command.function) or "", ""]
    if request.words:
        lines += [_about_words(command), ""]
    lines.append("Args:")
    for name, help in helps.items():
        lines.append(fill(f"{name}: {help}", 92, initial_indent=" " * 4, subsequent_indent=" " * 8))
    call = f"{python_name(command.full_name)}("
    if examples := [f"    >>> {line}" for line in examples_beside(command) if call in line]:
        lines += ["", "Example:", *examples]
    return "\n".join(lines)


def examples_beside(command: Command) -> list[str]:
    """Return the examples in the folder of a command's game, or here if it belongs to none."""
    module = getfile(type(command.game)) if command.game else __file__
    path = Path(module).with_name(EXAMPLES_FILE)
    return path.read_text("utf-8").splitlines() if path.exists() else []


def _parameter(
    command: Command, option: Option, name: str, *, positional: bool = False
) -> Parameter:
    request, value = command.request, option.value
    accepted = _type_of_one(value) if value else bool
    if value and value.many:
        accepted |= Sequence[accepted]  # type: ignore[valid-type]
    kind = Parameter.POSITIONAL_OR_KEYWORD if positional else Parameter.KEYWORD_ONLY
    # What is needed may still be given another way: by a synonym, or as a run of bare words.
    has_other_way = option.name in request.synonyms.values() or name in request.words
    if option.required and (positional or not has_other_way):
        return Parameter(name, kind, annotation=accepted)
    # None means "not given", which lets a ship's or a navigator's own value apply.
    return Parameter(name, kind, default=None, annotation=accepted | None)


def _type_of_one(value: Value) -> Any:
    return reduce(or_, (PathLike[str] if each is PathLike else each for each in value.accepts))


def _help(option: Option) -> str:
    help = option.full_help()
    if option.value and option.value.bounds:
        help += "; from {:,} to {:,}".format(*option.value.bounds)
    if option.value and option.value.many:
        help += "; one value or a list"
    return f"{help}; required" if option.required else help


def _about_words(command: Command) -> str:
    words = command.request.words
    about = f"Bare arguments give {', then '.join(f'`{name}`' for name in words)}."
    (alone,) = command.request.name_words(("",))
    return about if alone == words[0] else f"{about} One alone is `{alone}`."
