"""Importing worlds and lanes into a campaign's galaxy."""

from collections.abc import Sequence

from navicomp.atlas.files.draft import Draft
from navicomp.atlas.files.entries import Report, Skipped, Tally
from navicomp.atlas.files.lanes import LaneMerger
from navicomp.atlas.files.reading import read_file
from navicomp.atlas.files.worlds import merge_worlds
from navicomp.core.errors import BadInput, quoted
from navicomp.core.files import UserFile
from navicomp.core.messages import Message
from navicomp.core.records import Records


def import_galaxy(
    records: Records,
    files: Sequence[UserFile],
    *,
    replace: bool = False,
    overwrite: bool = False,
    columns: str | None = None,
) -> Tally:
    """Merge the files into the galaxy. If any is of no use, raise and change nothing."""
    if not files:
        raise BadInput("name at least one file to import")
    reports = [Report() for _ in files]
    contents = [
        read_file(file, report, columns, alone=len(files) == 1)
        for file, report in zip(files, reports, strict=True)
    ]
    draft = Draft(records, replace=replace, overwrite=overwrite)
    parts = list(zip(contents, reports, strict=True))
    # Worlds go first, since any file's lanes may stop at any file's worlds.
    worlds = [merge_worlds(draft, part.worlds, report) for part, report in parts]
    draft.borrow_stops(everything=not any(worlds))
    merger = LaneMerger(draft)
    lanes = [merger.merge(part, report) for part, report in parts]
    for file, report, *given in zip(files, reports, worlds, lanes, strict=True):
        if not any(given):
            raise _nothing_usable(file, report)
    notes = [note for report in reports for note in report.notes]
    if not draft.save():
        notes.append("Nothing in the atlas changed.")
    world_ids, lane_ids = set[str]().union(*worlds), set[str]().union(*lanes)
    added = len(world_ids - draft.old_worlds.keys()) + len(lane_ids - draft.old_lanes.keys())
    return Tally(
        worlds=len(world_ids),
        lanes=len(lane_ids),
        added=added,
        merged=len(world_ids) + len(lane_ids) - added,
        skipped=[row for report in reports for row in _by_line(report.skipped)],
        conflicts=[row for report in reports for row in _by_line(report.conflicts)],
        notes=notes,
    )


def _by_line(rows: list[Skipped]) -> list[Skipped]:
    return sorted(rows, key=lambda row: (row.file, row.line or 0))


def _nothing_usable(file: UserFile, report: Report) -> BadInput:
    causes = [
        Message(
            f" Line {row.line}", f", {quoted(row.name)}: " if row.name else ": ", row.reason, "."
        )
        for row in _by_line(report.skipped)
        if row.line
    ]
    return BadInput(
        f"{file.name} holds no usable world or lane, so nothing was imported.", *causes[:3]
    )
