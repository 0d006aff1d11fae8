"""FFG's labels and examples."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from navicomp.games.ffg.legs import FfgCourse, FfgLeg
from navicomp.games.starwars.presentation import StarWarsPresentation


class FfgPresentation(StarWarsPresentation[FfgLeg, FfgCourse]):
    labels: ClassVar[Mapping[str, str]] = {
        **StarWarsPresentation.labels,
        "add": "Add dice",
        "remove": "Remove dice",
        "hull": "Hull trauma",
        "stale": "Stale charts",
        "stress": "High stress",
    }
    place_options = ("port", "trail")
    overrides: ClassVar[Mapping[str, Sequence[str]]] = {
        "Dice": ("difficulty", "add", "remove", "upgrade"),
        "Time": ("hours",),
        "Calculation": ("turns",),
        "Jumps": ("jumps",),
    }
    example_plot: ClassVar[Mapping[str, Any]] = {
        "origin": "Tatooine",
        "destination": "Bespin",
        "intellect": 3,
        "rank": 2,
    }
    example_command = "plot Tatooine Mandalore --intellect 3 --rank 2"


PRESENTATION = FfgPresentation()
