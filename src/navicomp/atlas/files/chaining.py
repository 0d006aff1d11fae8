"""Chaining loose links between worlds into paths."""

from collections.abc import Iterable

from navicomp.atlas.files.merge_stops import Path

# Dictionaries stand in for sets here, so that a file always gives the same paths.
Network = dict[str, dict[str, None]]


def chained(links: Iterable[tuple[str, str]]) -> list[list[Path]]:
    """Return each connected piece, largest first, as its longest direct line and its branches."""
    network: Network = {}
    for a, b in links:
        if a != b:
            network.setdefault(a, {})[b] = None
            network.setdefault(b, {})[a] = None
    pieces = []
    for start in network:
        # Each piece uses up its links, so a world that still has some starts a new one.
        if network[start]:
            came_from = _spread(network, next(reversed(_spread(network, start))))
            main = [next(reversed(came_from))]
            while came_from[main[-1]] != main[-1]:
                _cut(network, main[-1], came_from[main[-1]])
                main.append(came_from[main[-1]])
            pieces.append([main, *_trails(network, list(came_from))])
    return sorted(pieces, key=lambda paths: -len(paths[0]))


def _spread(network: Network, start: str) -> dict[str, str]:
    """Map each world to the one that it is first reached from, nearest the start first."""
    came_from, queue = {start: start}, [start]
    for world in queue:
        for other in network[world]:
            if other not in came_from:
                came_from[other] = world
                queue.append(other)
    return came_from


def _trails(network: Network, worlds: list[str]) -> list[Path]:
    trails = []
    # Starting from loose ends gives fewer, longer trails.
    for start in sorted(worlds, key=lambda world: len(network[world]) % 2 == 0):
        while network[start]:
            trail = [start]
            while network[trail[-1]]:
                trail.append(next(reversed(network[trail[-1]])))
                _cut(network, trail[-2], trail[-1])
            trails.append(trail)
    return trails


def _cut(network: Network, a: str, b: str) -> None:
    del network[a][b], network[b][a]
