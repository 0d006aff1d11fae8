"""Serenity's labels, examples and map, and its button for a botch."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from navicomp.dice.roller import CHECK, Question
from navicomp.engine.presentation import Button, Presentation, RollEntry
from navicomp.games.serenity.legs import SerenityCourse, SerenityLeg


class SerenityPresentation(Presentation[SerenityLeg, SerenityCourse]):
    labels: ClassVar[Mapping[str, str]] = {"rlm": "RLM", "black": "In the black"}
    overrides: ClassVar[Mapping[str, Sequence[str]]] = {
        "Dice": ("difficulty",),
        "Time": ("distance", "rlm"),
        "Difficulty": ("difficulty",),
        "Comm lag": ("distance", "rlm"),
    }
    cleared_with_ends = ("hours_left",)
    example_plot: ClassVar[Mapping[str, Any]] = {
        "origin": "Persephone",
        "destination": "Ariel",
        "attribute": "d8",
        "skill": "d6",
    }
    example_command = "plot Ezra Athens --deadline 25d"
    map_script = "serenity/map/verse.js"

    def roll_entry(self, question: Question) -> RollEntry:
        if question.name != CHECK:
            return RollEntry()
        return RollEntry(answers=[Button("All ones: a botch", "botch")])


PRESENTATION = SerenityPresentation()
