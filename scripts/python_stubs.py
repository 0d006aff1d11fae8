"""Write the stubs that give type checkers and editors the signature of each Python call."""

import re
import sys
from collections import defaultdict
from inspect import Parameter
from pathlib import Path
from textwrap import fill, indent
from types import NoneType, UnionType
from typing import get_args, get_origin

import navicomp
from navicomp.api.commands import command_named, names_beside
from navicomp.api.python import members
from navicomp.api.signatures import EVERY_CALL, signature_of
from navicomp.games import GAMES

HEADER = "# Generated from the request models by `python3 tasks.py reference`. Do not edit.\n"


def class_name(words: str, suffix: str) -> str:
    return re.sub(r"\W", "", words.title()) + suffix


class Stub:
    """One stub file, built up a command at a time."""

    def __init__(self) -> None:
        self.imports: dict[str, set[str]] = defaultdict(set)
        self.imports["typing"] |= {"TypedDict", "Unpack"}
        # The lines of each TypedDict of keywords, with those that it inherits, by its name.
        self.keywords: dict[str, list[str]] = {}
        self.blocks: list[str] = []

    def text(self) -> str:
        imports = [
            f"from {module} import {', '.join(sorted(self.imports[module]))}\n"
            for module in sorted(self.imports, key=lambda name: ("navicomp" in name, name))
        ]
        return "\n".join([HEADER, "".join(imports), *self.blocks])

    def spell(self, hint: object) -> str:
        """Return a type as source code, and import what that names."""
        origin, parts = get_origin(hint), get_args(hint)
        if hint is NoneType:
            return "None"
        if origin is UnionType:
            return " | ".join(map(self.spell, parts))
        named = origin or hint
        if named.__module__ != "builtins":
            self.imports[named.__module__].add(named.__name__)
        arguments = [self.spell(part) for part in parts]
        if not origin and (unfilled := getattr(hint, "__parameters__", ())):
            self.imports["typing"].add("Any")
            arguments = ["Any" for _ in unfilled]
        return f"{named.__name__}[{', '.join(arguments)}]" if arguments else named.__name__

    def add_keywords(self, name: str, lines: list[str]) -> str:
        """Return the name of a TypedDict with these lines, which extends an earlier one."""
        within = [each for each, known in self.keywords.items() if set(known) <= set(lines)]
        base = max(within, key=lambda each: len(self.keywords[each]), default="TypedDict")
        own = [f"    {line}\n" for line in lines if line not in self.keywords.get(base, ())]
        if not own:
            return base
        self.keywords[name] = lines
        self.blocks.append(f"class {name}({base}, total=False):\n{''.join(own)}")
        return name

    def function(self, attribute: str, name: str, *, method: bool) -> str:
        """Return the definition of a command's call."""
        command = command_named(name)
        signature = signature_of(command)
        arguments, keywords = ["self"] if method else [], {}
        for each in signature.parameters.values():
            hint, required = self.spell(each.annotation), each.default is Parameter.empty
            if each.kind is Parameter.VAR_POSITIONAL:
                arguments.append(f"*{each.name}: {hint}")
            elif each.kind is Parameter.POSITIONAL_OR_KEYWORD:
                arguments.append(f"{each.name}: {hint}" + ("" if required else " = None"))
            elif required:
                self.imports["typing"].add("Required")
                keywords[each.name] = f"{each.name}: Required[{hint}]"
            else:
                keywords[each.name] = f"{each.name}: {hint}"
        self.add_keywords("EveryCall", [keywords[each] for each in EVERY_CALL])
        options = self.add_keywords(class_name(command.name, "Options"), list(keywords.values()))
        listed = ", ".join([*arguments, f"**options: Unpack[{options}]"])
        result = self.spell(signature.return_annotation)
        return f'def {attribute}({listed}) -> {result}:\n    """{command.help}."""\n'

    def member(self, attribute: str, name: str, *, method: bool) -> str:
        """Return the definition of a call, or of an attribute that holds a group of them."""
        if members(name):
            return f"{attribute}: {self.add_group(name)}\n"
        return self.function(attribute, name, method=method)

    def add_group(self, name: str) -> str:
        """Add a class with the commands under a name, and return the class's name."""
        body = [self.member(*each, method=True) for each in members(name).items()]
        if name in names_beside(name):
            body.insert(0, self.function("__call__", name, method=True))
        own = class_name(name, "Calls")
        self.blocks.append(f"class {own}:\n{indent(''.join(body), '    ')}")
        return own


def stubs() -> dict[str, str]:
    """Return the text of each stub, by its path in the package."""
    files, shared = {"stubs/__init__.pyi": HEADER}, Stub()
    imports, games, calls = [], [], []
    for attribute, name in members("").items():
        if name in GAMES:
            stub = Stub()
            group = stub.add_group(name)
            files[f"stubs/{attribute}.pyi"] = stub.text()
            imports.append(f"from navicomp.stubs.{attribute} import {group}\n")
            games.append(f"{attribute}: {group}\n")
        else:
            calls.append(shared.member(attribute, name, method=False))
    shared.blocks.append("".join(calls))
    files["stubs/any_game.pyi"] = shared.text()
    modules = defaultdict(list)
    for name in navicomp.__all__:
        if name not in members(""):
            modules[getattr(navicomp, name).__module__].append(name)
        elif members("")[name] not in GAMES:
            modules["navicomp.stubs.any_game"].append(name)
    imports += [f"from {module} import {', '.join(names)}\n" for module, names in modules.items()]
    exported = fill(f"__all__ = {navicomp.__all__}", 100, subsequent_indent="    ")
    parts = [HEADER, "".join(sorted(imports)), f"{exported}\n__version__: str\n", "".join(games)]
    return files | {"__init__.pyi": "\n".join(parts)}


if __name__ == "__main__":
    package = Path(sys.argv[1])
    (package / "stubs").mkdir(exist_ok=True)
    for old in package.glob("stubs/*.pyi"):
        old.unlink()
    for path, text in stubs().items():
        (package / path).write_text(text, encoding="utf-8")
