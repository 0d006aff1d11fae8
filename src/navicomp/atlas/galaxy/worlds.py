"""A world and a hyperspace lane."""

from dataclasses import dataclass, field

from navicomp.atlas.chart import Place
from navicomp.atlas.galaxy.grid import Point, Square
from navicomp.core.results import INTERNAL


@dataclass(frozen=True, slots=True, kw_only=True)
class World(Place):
    """A world, or a spot in deep space, whose `index` is -1. `x` and `y` are in squares."""

    grid: str
    x: float
    y: float
    sector: str = ""
    region: str = ""
    starport: str = ""
    starport_model_labelled: bool = False
    square: Square = field(metadata=INTERNAL)
    index: int = field(metadata=INTERNAL)

    @property
    def point(self) -> Point:
        """Where the map draws it."""
        return self.x, self.y

    @property
    def has_port(self) -> bool:
        """Whether a ship can put in here. A world whose starport is unknown counts as a port."""
        return self.starport != "none"

    def summary(self) -> str:
        return ", ".join(filter(None, [self.grid, self.region]))

    def square_name(self) -> str:
        return self.grid

    def facts(self) -> list[tuple[str, str]]:
        estimate = " (model-labelled estimate)" if self.starport_model_labelled else ""
        return [
            ("Square", self.grid),
            ("Sector", self.sector or "unknown"),
            ("Region", self.region or "unknown"),
            ("Starport", (self.starport or "unknown") + estimate),
        ]


@dataclass(frozen=True, slots=True)
class Lane:
    """A hyperspace lane.

    Each path is a run of world indices. The first is the main line; others are branches.
    """

    id: str
    name: str
    traffic: str
    paths: tuple[tuple[int, ...], ...]
    secret: bool = False
