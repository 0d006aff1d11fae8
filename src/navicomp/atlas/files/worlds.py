"""Merging a file's worlds into the galaxy."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from navicomp.atlas.files.coordinates import Point, clamped, inside
from navicomp.atlas.files.draft import Draft, bundled_galaxy
from navicomp.atlas.files.entries import WorldEntry
from navicomp.atlas.files.report import WAS_REMOVED, Report
from navicomp.atlas.files.world_rows import MOST_ALIASES
from navicomp.atlas.galaxy.grid import read_square, square_or_none, squares_between
from navicomp.atlas.galaxy.sheets import WorldRow, spot_in
from navicomp.core.fields import LONGEST_NAME
from navicomp.core.names import first_key, key_of

# Two rows of one name this many squares apart are two worlds.
_FAR_APART = 0.5
_SAME_SPOT = 0.01
# What tells a second world from the first of its name.
SQUARE_AFTER = re.compile(r" \([A-Z]-\d+\)$")
_DETAILS: tuple[Literal["sector", "region"], ...] = ("sector", "region")


def merge_worlds(draft: Draft, entries: Sequence[WorldEntry], report: Report) -> set[str]:
    """Merge one file's worlds, and return their ids."""
    # The row that first gave each world a square.
    claims: dict[str, WorldEntry] = {}
    given: set[str] = set()
    for key, entry in _in_order(draft, entries, report):
        world_id = _match(draft, key, entry)
        if world_id in claims and _is_another(entry, claims[world_id]):
            own = draft.by_name.get(key)
            if own in (None, world_id):
                pair = f"{entry.name} and {claims[world_id].name}"
                problem = (
                    "a world and its alias each have a row, so they are now two worlds, and the "
                    "alias has none of the other's details or lanes"
                )
                report.warn_of(problem, pair)
            world_id = own if own and own != world_id else None
        if world_id in draft.worlds:
            assert world_id
            _merge(draft, world_id, entry, report, claims.get(world_id))
        elif world_id and draft.is_removed(world_id) and not draft.overwrite:
            report.skip(entry.where, entry.name, WAS_REMOVED)
            continue
        elif entry.square:
            world_id = world_id or draft.free_id(first_key(key, secret=bool(entry.secret)))
            _add(draft, world_id, entry, report)
        else:
            reason = "it has no grid square, and no coordinates that can be used"
            report.skip(entry.where, entry.name, reason)
            continue
        given.add(world_id)
        draft.rows[entry.where, key_of(SQUARE_AFTER.sub("", entry.name))] = world_id
        if entry.on_own_map:
            draft.own_map[world_id] = entry.on_own_map
        if entry.square and world_id not in claims:
            claims[world_id] = entry
            if entry.drawn_at and entry.drawn_at != draft.point(world_id):
                draft.drawn_at[world_id] = entry.drawn_at
        was = world_id in draft.secret
        if draft.secrecy.decide("place", world_id, entry.name, was, entry.secret, report):
            draft.secret.add(world_id)
        else:
            draft.secret.discard(world_id)
    return given


def _in_order(
    draft: Draft, entries: Sequence[WorldEntry], report: Report
) -> list[tuple[str, WorldEntry]]:
    """Return rows with their keys, those with the best claim to a world first."""
    groups: dict[str, list[WorldEntry]] = {}
    for entry in entries:
        groups.setdefault(key_of(entry.name), []).append(entry)
    keyed = []
    for key, group in groups.items():
        if len(group) == 1 and key not in draft.by_name:
            keyed.append((key, group[0]))
        else:
            keyed += [(key_of(e.name), e) for e in _namesakes(draft, key, group, report)]

    def rank(pair: tuple[str, WorldEntry]) -> tuple[bool, bool]:
        key, entry = pair
        world_id = _match(draft, key, entry) or ""
        name = draft.worlds[world_id]["name"] if world_id in draft.worlds else ""
        by_alias = key_of(name) != key if name else not entry.id and world_id not in ("", key)
        return entry.square is None, by_alias

    return sorted(keyed, key=rank)


def _namesakes(
    draft: Draft, key: str, group: list[WorldEntry], report: Report
) -> Iterator[WorldEntry]:
    """Yield rows that share a name, renaming a second world as in `Byss (S-7)`."""
    world_id = draft.world_id(key) or ""
    row, known = draft.worlds.get(world_id), bundled_galaxy().get(world_id)
    grid = row["grid"] if row else known.grid if known else ""

    def qualified(entry: WorldEntry) -> str:
        return f"{entry.name[: LONGEST_NAME - 7]} ({entry.square})"

    def rank(entry: WorldEntry) -> tuple[bool, bool, bool]:
        kept_apart = key_of(qualified(entry)) in draft.by_name
        return kept_apart, str(entry.square) != grid, entry.point is None

    def renamed(entry: WorldEntry, other: str) -> WorldEntry:
        name = qualified(entry)
        reason = f"{other}; called this one {name}"
        report.conflict(entry.where, entry.name, reason, "two worlds have one name")
        return replace(entry, name=name)

    def is_namesake(entry: WorldEntry, name: str, grid: str) -> bool:
        """Return whether a row is spelt otherwise than a world, and lies far from it."""
        square = square_or_none(grid)
        if entry.id or not (square and entry.square) or entry.name.casefold() == name.casefold():
            return False
        return squares_between(entry.square, square) > 1

    first, *others = sorted(group, key=rank) if len(group) > 1 else group
    # With `overwrite`, a lone row moves the world instead, unless it was kept apart before.
    if (
        row
        and key in draft.by_name
        and is_namesake(first, row["name"], grid)
        and (not draft.overwrite or rank(first)[0])
    ):
        yield renamed(first, f"{row['name']} is in {grid}")
    else:
        yield first
    for entry in others:
        apart = first.point and entry.point and math.dist(first.point, entry.point) > _FAR_APART
        apart = apart and entry.square != first.square and not entry.id
        if apart or is_namesake(entry, first.name, str(first.square)):
            yield renamed(
                entry, f"the {first.name} on line {first.where.line} is in {first.square}"
            )
        else:
            yield entry


def _match(draft: Draft, key: str, entry: WorldEntry) -> str | None:
    if entry.id:
        known = entry.id in draft.worlds or entry.id in bundled_galaxy().index
        return entry.id if known else draft.by_name.get(key, entry.id)
    if world_id := draft.world_id(key):
        return world_id
    # A row's aliases may be moons or neighbours, so they count only within its square.
    for alias in entry.aliases:
        world_id = draft.by_name.get(key_of(alias))
        if world_id in draft.old_worlds and draft.worlds[world_id]["grid"] == str(entry.square):
            return world_id
    return None


def _is_another(entry: WorldEntry, first: WorldEntry) -> bool:
    """Return whether two rows that match one world, such as Kessel and The Maw, mean two worlds."""
    if entry.square is None or key_of(entry.name) == key_of(first.name):
        return False
    # A bare row beside a surveyed one, in the same square, is a cross-reference to it.
    return entry.square != first.square or (entry.point is None) == (first.point is None)


def _add(draft: Draft, world_id: str, entry: WorldEntry, report: Report) -> None:
    assert entry.square
    x, y = clamped(entry.point, entry.square) if entry.point else spot_in(entry.square, entry.name)
    aliases = entry.aliases
    if aliases and not entry.id:
        aliases = _new_names(draft, entry, [entry.name], "", report)
    row = WorldRow(
        name=entry.name,
        grid=str(entry.square),
        x=x,
        y=y,
        sector=entry.sector,
        region=entry.region,
        starport=entry.starport,
        aliases=aliases,
    )
    draft.put_world(world_id, row)


def _merge(
    draft: Draft, world_id: str, entry: WorldEntry, report: Report, first: WorldEntry | None
) -> None:
    """Merge a row into a charted world. If the `first` row gave it already, only fill in blanks."""
    row = draft.worlds[world_id].copy()
    overwrite = draft.overwrite and not first

    def prevails(what: str, new: str, old: str) -> bool:
        whose = "" if key_of(entry.name) == key_of(row["name"]) else f" for {row['name']}"
        outcome = f"changed it to {new}" if overwrite else f"kept {old}"
        reason = f"its {what} is {new} here but {old}{whose} in the atlas; {outcome}"
        repeats = f"it repeats line {first.where.line}, and " if first else ""
        if first:
            report.conflict(entry.where, entry.name, repeats + reason, "it repeats another row")
        else:
            report.differs(entry.where, entry.name, reason, f"the {what}")
        return overwrite

    grid = str(entry.square)
    if entry.square and grid != row["grid"] and prevails("square", grid, row["grid"]):
        row["grid"] = grid
        row["x"], row["y"] = spot_in(entry.square, row["name"])
    square = read_square(row["grid"])
    if entry.point and inside(entry.point, square):
        new, old = clamped(entry.point, square), (row["x"], row["y"])
        if _is_made_up(world_id, row) or (
            not first
            and math.dist(new, old) > _SAME_SPOT
            and prevails("position", _shown(new), _shown(old))
        ):
            row["x"], row["y"] = new
    for detail in _DETAILS:
        given, held = getattr(entry, detail), row[detail]
        if given and key_of(given) != key_of(held) and (not held or prevails(detail, given, held)):
            row[detail] = given
    port, held = entry.starport, row["starport"]
    beats_estimate = held.endswith("?") and not port.endswith("?")
    if port and (
        not held
        or beats_estimate
        or (port.rstrip("?") != held.rstrip("?") and prevails("starport", port, held))
    ):
        row["starport"] = port
    # Only an id can tell a corrected name from another name for the same place.
    renamed = entry.id == world_id and entry.name != row["name"]
    if renamed and prevails("name", entry.name, row["name"]):
        row["name"] = entry.name
    names = [row["name"], *row["aliases"]]
    added = _new_names(draft, entry, names, world_id, report)
    row["aliases"] = row["aliases"] + added[: max(0, MOST_ALIASES - len(row["aliases"]))]
    draft.put_world(world_id, row)


def _new_names(
    draft: Draft, entry: WorldEntry, held: list[str], world_id: str, report: Report
) -> list[str]:
    """Return those of a row's names that neither this world nor any other goes by."""
    seen, new = set(map(key_of, held)), []
    for name in (entry.name, *entry.aliases):
        key = key_of(name)
        owner = draft.by_name.get(key) or draft.by_alias.get(key) or world_id
        if key not in seen and owner == world_id:
            new.append(name)
        elif key not in seen and name != entry.name:
            problem = f"{name} already means {draft.worlds[owner]['name']}"
            report.left_out(entry.where, entry.name, "alias", problem)
        seen.add(key)
    return new


def _is_made_up(world_id: str, row: WorldRow) -> bool:
    """Return whether a world's position was invented to draw it, so real coordinates replace it."""
    known, point = bundled_galaxy().get(world_id), (row["x"], row["y"])
    laid_out = known is not None and point == (known.x, known.y)
    return laid_out or point == spot_in(read_square(row["grid"]), row["name"])


def _shown(point: Point) -> str:
    return f"({point[0]:.2f}, {point[1]:.2f})"
