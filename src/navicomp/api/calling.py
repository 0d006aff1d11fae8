"""Calling a command with words, options and paths, as Python and the terminal do."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from navicomp.core.errors import BadInput
from navicomp.core.files import UserFile, files_at
from navicomp.engine.command import Command


def fields_of(
    command: Command, words: tuple[Any, ...], options: Mapping[str, Any]
) -> dict[str, Any]:
    """Return a request's fields, with the files that it names read."""
    request = command.request
    given = {request.synonyms.get(name, name): value for name, value in options.items()}
    # A word fills the first field that no option has filled, as in `plot Hoth --to Bespin`.
    named = request.name_words(words)
    if named.keys() & given.keys():
        free = [name for name in request.words if name not in given]
        if len(words) > len(free):
            raise BadInput("was given twice", field=next(iter(named.keys() & given.keys())))
        named = dict(zip(free, words, strict=False))
    given |= named
    for name, option in request.options().items():
        if option.value and option.value.kind == "file" and name in given:
            value = given[name]
            if option.value.folder_suffix:
                value = _with_folders_listed(value, option.value.folder_suffix)
            given[name] = (
                [_file(each) for each in value] if isinstance(value, list | tuple) else _file(value)
            )
    return given


def _file(value: Any) -> Any:
    return UserFile.read(str(value)) if isinstance(value, str | PathLike) else value


def _with_folders_listed(value: Any, suffix: str) -> list[Any]:
    """Return some files as a list, with each folder replaced by the files in it."""
    listed: list[Any] = []
    for each in value if isinstance(value, list | tuple) else [value]:
        listed += files_at(str(each), suffix) if isinstance(each, str | PathLike) else [each]
    return listed
