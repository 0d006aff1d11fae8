"""Suggesting which column is which in a table of worlds that has no header. The GM decides."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise, zip_longest

from navicomp.atlas.files.cells import Row
from navicomp.atlas.files.coordinates import TABLE_FRAMES, best_frame, pair_of
from navicomp.atlas.files.world_rows import reads_as
from navicomp.atlas.galaxy.grid import square_or_none
from navicomp.atlas.galaxy.loading import bundled
from navicomp.atlas.galaxy.vocabulary import REGION, STARPORT
from navicomp.core.fields import LONGEST_NAME
from navicomp.core.names import key_of

_SAMPLE = 300
_NOT_WORDS = re.compile(r"^[-+.,\d]*$|://|^[0-9A-Fa-f]{16,}$")


def guess_columns(numbered: Sequence[Row]) -> str | None:
    """Return a mapping for rows that have a column of squares and one of names."""
    rows = [row for _, row in numbered[:_SAMPLE]]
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
        return None
    take("region", _mostly(lambda cell: reads_as(REGION, cell)))
    take("starport", _mostly(lambda cell: reads_as(STARPORT, cell)))
    take("name", _like_names)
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
    order = ("name", "grid", "sector", "region", "starport", "x", "y")
    return ",".join(f"{field}={found[field]}" for field in order if field in found)


def _mostly(test: Callable[[str], object], least: float = 0.5) -> Callable[[Sequence[str]], float]:
    def score(column: Sequence[str]) -> float:
        filled = list(filter(None, column))
        passed = sum(bool(test(cell)) for cell in filled)
        return passed if passed >= least * len(filled) else 0

    return score


def _like_names(column: Sequence[str]) -> float:
    """Score how much a column looks like names: varied and capitalised."""
    words = {cell for cell in column if not _NOT_WORDS.search(cell)}
    return sum(1 + (not word.islower()) for word in words)


def _are_coordinates(across: Sequence[str], down: Sequence[str], grids: Sequence[str]) -> bool:
    rows = zip(map(pair_of, map(list, zip(across, down, strict=True))), grids, strict=True)
    samples = [
        (point, square) for point, grid in rows if point and (square := square_or_none(grid))
    ]
    return best_frame(samples, TABLE_FRAMES) is not None
