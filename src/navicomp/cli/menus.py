"""Help for a group of commands."""

from navicomp.api import commands
from navicomp.core.results import Table
from navicomp.games import GAMES
from navicomp.report.blocks import Headline, Notes, Report
from navicomp.report.terminal import Terminal

_EXAMPLES = (
    "navicomp ffg plot Tatooine Mandalore --intellect 3 --rank 2",
    "navicomp d6 jump Tatooine Bespin --drive 2 --skill 5D+2",
    "navicomp serenity plot Ezra Athens --deadline 25d",
    "navicomp spelljammer plot --rank 4 --bonus 70 --miles 180",
)


def show_menu(group: str) -> None:
    Terminal().show(_group(group) if group else _top())


def _top() -> Report:
    games = [
        [name, f"{title}: plot, jump, forecast, atlas and more"] for name, title in GAMES.items()
    ]
    return [
        Headline("navicomp: a navigation computer for game masters"),
        Table("Start here", [], [["serve", "Open the web app"], *games]),
        Table(
            "Campaigns",
            [],
            [[name, commands.command_named(name).help] for name in commands.names(None)],
        ),
        Table("For example", [], [[example] for example in _EXAMPLES]),
        Notes(
            [
                "Add --help to any of these.",
                "In a campaign the game's name can be left out: navicomp jump Bespin",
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
