"""Guessing which column is which in a table that has no header, from what its cells hold."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise, zip_longest

from navicomp.atlas.files.cells import Cells
from navicomp.atlas.files.coordinates import frame_of
from navicomp.atlas.galaxy.grid import square_or_none
from navicomp.atlas.galaxy.loading import bundled
from navicomp.atlas.galaxy.vocabulary import REGION, STARPORT, TRAFFIC_CLASS
from navicomp.core.errors import BadInput
from navicomp.core.fields import LONGEST_NAME, Value
from navicomp.core.names import key_of

_SAMPLE = 300
_NOT_WORDS = re.compile(r"^[-+.,\d]*$|://|^[0-9A-Fa-f]{16,}$")


def guess_columns(cells: Cells) -> str | None:
    """Return a mapping for a table of worlds or of lane stops, if it looks like either."""
    rows = [row for _, row in cells.rows[cells.keyed :][:_SAMPLE]]
    columns = {
        at: [cell[:LONGEST_NAME] for cell in column]
        for at, column in enumerate(zip_longest(*rows, fillvalue=""), 1)
        if any(column)
    }
    found: dict[str, int] = {}

    def take(field: str, score: Callable[[Sequence[str]], float]) -> None:
        """Give the field to the leftmost of the free columns that score best, if any scores."""
        scores = {at: score(column) for at, column in columns.items() if at not in found.values()}
        if scores and max(scores.values()) > 0:
            found[field] = max(scores, key=scores.__getitem__)

    take("grid", _mostly(square_or_none))
    if "grid" not in found:
        take("class", _mostly(_reads_as(TRAFFIC_CLASS)))
        take("world", lambda column: _like_names(column, set(bundled()["worlds"]["key"])))
        # A column of worlds' names is one end of a table of distances, not a lane.
        worlds = _mostly(lambda cell: key_of(cell) in bundled()["worlds"]["key"])
        take("lane", lambda column: 0 if worlds(column) else _repeats(column))
        return _written(found) if {"lane", "world"} <= found.keys() else None
    take("region", _mostly(_reads_as(REGION)))
    take("starport", _mostly(_reads_as(STARPORT)))
    take("name", lambda column: _like_names(column, set(bundled()["worlds"]["key"])))
    sectors = {
        key_of(s + end) for s in bundled()["worlds"]["sector"] if s for end in ("", "sector")
    }
    take("sector", _mostly(lambda cell: key_of(cell) in sectors, 0.25))
    for (x, across), (y, down) in pairwise(columns.items()):
        if _are_coordinates(across, down, columns[found["grid"]]):
            found |= {"x": x, "y": y}
            break
    return _written(found) if "name" in found else None


def _written(found: dict[str, int]) -> str:
    order = ("name", "grid", "sector", "region", "starport", "x", "y", "lane", "class", "world")
    return ",".join(f"{field}={found[field]}" for field in order if field in found)


def _mostly(test: Callable[[str], object], least: float = 0.5) -> Callable[[Sequence[str]], float]:
    def score(column: Sequence[str]) -> float:
        filled = list(filter(None, column))
        passed = sum(bool(test(cell)) for cell in filled)
        return passed if passed >= least * len(filled) else 0

    return score


def _reads_as(kind: Value) -> Callable[[str], bool]:
    def test(cell: str) -> bool:
        try:
            return bool(kind.read(cell))
        except BadInput:
            return False

    return test


def _like_names(column: Sequence[str], known: Collection[str]) -> float:
    """Score how much a column looks like names: varied, capitalised, and of known worlds."""
    words = {cell for cell in column if not _NOT_WORDS.search(cell)}
    return sum(1 + (not word.islower()) + (key_of(word) in known) for word in words)


def _repeats(column: Sequence[str]) -> float:
    return sum(a == b and not _NOT_WORDS.search(a) for a, b in pairwise(column))


def _are_coordinates(across: Sequence[str], down: Sequence[str], grids: Sequence[str]) -> bool:
    samples = []
    for x, y, grid in zip(across, down, grids, strict=True):
        try:
            point = (float(x), float(y))
        except ValueError:
            continue
        if square := square_or_none(grid):
            samples.append((point, square))
    return bool(samples) and frame_of(samples) is not None
