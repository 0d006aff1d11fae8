"""The galaxy's sectors and regions, and which worlds and squares are in each."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import product

from navicomp.atlas.chart import Avoid, Target
from navicomp.atlas.galaxy.grid import COLUMNS, ROWS, Square
from navicomp.atlas.galaxy.sheets import WorldColumns
from navicomp.core.names import key_of


def areas_in(columns: WorldColumns) -> dict[str, Target]:
    """Return each sector and region, by the key of each name that it goes by."""
    found = {}
    for sector in sorted(set(columns["sector"]) - {""}):
        name = sector if sector.lower().endswith("sector") else f"{sector} sector"
        found[key_of(sector)] = found[key_of(name)] = Target("sector", key_of(sector), name)
    for region in sorted(set(columns["region"]) - {""}):
        for name in (region, f"{region} region", f"{region} Territories", f"{region} Worlds"):
            found[key_of(name)] = Target("region", key_of(region), region)
    return found


def area_contents(
    columns: WorldColumns,
    worlds_in: Mapping[Square, Sequence[int]],
    area: tuple[str, str],
    region_at: Callable[[Square], str],
) -> Avoid:
    """Return an area's worlds, and the squares in which no other area has more worlds.

    A region also has the empty squares for which `region_at` names it.
    """
    on, target = area
    names = columns["sector"] if on == "sector" else columns["region"]
    spellings = {name for name in set(names) if key_of(name) == target}
    inside = [world for world, name in zip(columns["id"], names, strict=True) if name in spellings]
    squares = []
    for square in map(Square._make, product(range(COLUMNS), range(ROWS))):
        counts = Counter(names[world] for world in worlds_in.get(square, ()) if names[world])
        if not counts and on == "region":
            counts[region_at(square)] = 1
        if counts and sum(counts[name] for name in spellings) >= max(counts.values()):
            squares.append(("square", str(square)))
    return frozenset([*(("place", world) for world in inside), *squares])
