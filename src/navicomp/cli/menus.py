"""Help for a group of commands."""

from navicomp.api import commands
from navicomp.core.results import Table
from navicomp.games import GAMES, presentation_of
from navicomp.report.blocks import Headline, Notes, Report
from navicomp.report.terminal import Terminal


def show_menu(group: str) -> None:
    Terminal().show(_group(group) if group else _top())


def _top() -> Report:
    games = [
        [name, f"{title}: plot, jump, forecast, atlas and more"] for name, title in GAMES.items()
    ]
    examples = [
        [f"navicomp {name} {example}"]
        for name in GAMES
        if (example := presentation_of(name).example_command)
    ]
    return [
        Headline("navicomp: a navigation computer for game masters"),
        Table("Start here", [], [["serve", "Open the web app"], *games]),
        Table(
            "Campaigns",
            [],
            [[name, commands.command_named(name).help] for name in commands.names(None)],
        ),
        Table("For example", [], examples),
        Notes(
            [
                "Add --help to any of these.",
                "In a campaign the game's name can be left out: navicomp jump PLACE",
            ]
        ),
    ]


def _group(group: str) -> Report:
    rows = [
        [name.removeprefix(f"{group} "), commands.command_named(name).help]
        for name in commands.names_beside(group)
        if name.startswith(f"{group} ")
    ]
    return [
        Headline(f"navicomp {group} ..."),
        Table("", [], rows),
        Notes(["Add --help to any of these."]),
    ]
