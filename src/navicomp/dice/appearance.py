"""How each kind of die is drawn, in the terminal and on a page."""

from typing import NamedTuple

_DARK, _WHITE = "#0a0e16", "#fff"


class Appearance(NamedTuple):
    """A die's shape and colours on a page, and its text and style in the terminal."""

    shape: str
    # What is written on it until it is thrown.
    label: str
    terminal_label: str
    terminal_style: str = "reverse"
    face: str = "#dfe8f4"
    # The edge, where the face alone would be lost on a dark page.
    rim: str | None = None
    ink: str = _DARK


_NAMED = {
    "proficiency": Appearance("pentagon", "P", "y", "black on bright_yellow", "#ffd83d"),
    "ability": Appearance("diamond", "A", "g", "black on green", "#4fcf6a"),
    "boost": Appearance("square", "B", "b", "black on bright_cyan", "#9bdcf7"),
    "challenge": Appearance(
        "pentagon", "C", "r", "bright_white on red", "#c9242c", "#f0555c", _WHITE
    ),
    "difficulty": Appearance(
        "diamond", "D", "p", "bright_white on magenta", "#6d35b8", "#9a68e0", _WHITE
    ),
    "setback": Appearance(
        "square", "S", "k", "bright_white on grey23", "#05070b", "#8797ad", _WHITE
    ),
    "force": Appearance("pentagon", "F", "w", "black on bright_white", _WHITE),
    "wild": Appearance("square", "W", "Wild", "bright_white on red", "#c9242c", "#f0555c", _WHITE),
    "point": Appearance("square", "CP", "CP", "black on bright_yellow", "#9bdcf7"),
}
_NUMBERED_SHAPES = {
    "d4": "triangle",
    "d8": "diamond",
    "d10": "kite",
    "d12": "pentagon",
    "d20": "decagon",
    "d100": "decagon",
}


def appearance_of(die: str) -> Appearance:
    """Return how to draw the die with a name such as `boost` or `d8`."""
    return _NAMED.get(die) or Appearance(_NUMBERED_SHAPES.get(die, "square"), die, die)
