"""Importing worlds and lanes into a campaign's galaxy."""

from collections.abc import Collection, Sequence

from navicomp.atlas.files.draft import Draft
from navicomp.atlas.files.entries import Contents
from navicomp.atlas.files.guessing import guess_columns
from navicomp.atlas.files.headers import ID, MARKING, Schema
from navicomp.atlas.files.lane_rows import LaneReader
from navicomp.atlas.files.lanes import LaneMerger
from navicomp.atlas.files.placing import check_grid
from navicomp.atlas.files.report import Report, Tally
from navicomp.atlas.files.tables import Table, read_tables
from navicomp.atlas.files.world_rows import read_worlds
from navicomp.atlas.files.worlds import merge_worlds
from navicomp.core.files import UserFile
from navicomp.core.records import Records

_WORLD_FIELDS = ("grid", "column", "row", "x", "y", "sector", "region", "starport", "aliases")
_LANE_FIELDS = ("lane", "class", "stops", "order", "branch")


def _lacks(fields: Collection[str]) -> str:
    has_worlds = any(field in fields for field in _WORLD_FIELDS)
    if "name" in fields:
        return "" if has_worlds or any(f in fields for f in ("lane", ID, *MARKING)) else "grid"
    about_lanes = any(f in fields for f in ("stops", "class", *MARKING))
    if "lane" in fields and not has_worlds:
        return "" if about_lanes else "world"
    return "name"


GALAXY = Schema(
    ("name", *_WORLD_FIELDS, *_LANE_FIELDS, ID),
    _lacks,
    "Worlds need name and grid, and lanes need lane and world.",
    "name=1,grid=2",
    guess_columns,
)


def import_galaxy(
    records: Records,
    files: Sequence[UserFile],
    *,
    replace: bool = False,
    overwrite: bool = False,
    columns: str | None = None,
) -> Tally:
    """Merge the files into the galaxy. If any is of no use, raise and change nothing."""
    draft, tally = Draft(records, replace=replace, overwrite=overwrite), Tally()
    with read_tables(files, GALAXY, columns) as found:
        # Worlds go first, since any file's lanes may stop at any file's worlds.
        parts = []
        for tables, report in found:
            contents = _contents(tables, draft, report)
            check_grid(contents.worlds, draft, report)
            parts.append((contents, report, merge_worlds(draft, contents.worlds, report)))
        world_ids = {world_id for _, _, worlds in parts for world_id in worlds}
        draft.borrow_stops(everything=not world_ids)
        merger, lane_ids = LaneMerger(draft), set[str]()
        for contents, report, worlds in parts:
            lanes = merger.merge(contents, report)
            if not (worlds or lanes or _only_describes_lanes(contents)):
                raise report.nothing_usable("world or lane")
            lane_ids |= lanes
        # Rows with no stops go last, since they may describe any file's lanes.
        for contents, report, _ in parts:
            described = merger.describe(contents, report)
            if not described and _only_describes_lanes(contents):
                raise report.nothing_usable("world or lane")
            lane_ids |= described
            report.add_to(tally)
        if not draft.save():
            tally.notes.append("Nothing in the atlas changed.")
    tally.worlds, tally.lanes = len(world_ids), len(lane_ids)
    tally.added = len(world_ids - draft.old_worlds.keys()) + len(lane_ids - draft.old_lanes.keys())
    tally.merged = tally.worlds + tally.lanes - tally.added
    return tally


def _contents(tables: list[Table], draft: Draft, report: Report) -> Contents:
    contents, lanes = Contents(), LaneReader(report)
    for table in tables:
        if table.cells.of_lanes:
            for field in ("name", *_WORLD_FIELDS):
                table.drop(field, "a lane has no such field")
        fields = table.columns.keys()
        has_lanes = table.cells.of_lanes or "lane" in fields
        about_worlds = not fields.isdisjoint(_WORLD_FIELDS) or bool(table.cells.geometry)
        of_worlds = "name" in fields and (about_worlds or not has_lanes)
        if of_worlds:
            contents.worlds += read_worlds(table, draft, report)
        if has_lanes:
            lanes.read(table, of_worlds=of_worlds)
    lanes.add_to(contents)
    return contents


def _only_describes_lanes(contents: Contents) -> bool:
    has_stops = any(paths for _, paths in contents.listed)
    return bool(contents.listed) and not (contents.worlds or contents.drawn or has_stops)
