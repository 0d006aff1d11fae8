"""The `atlas import` command's options and its report, which are alike in every game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

from navicomp.atlas.files.report import MOST_ROWS_SHOWN, Layout, Skipped, Tally
from navicomp.core.fields import many, text
from navicomp.core.files import FILE, UserFile
from navicomp.core.messages import Message, OptionRef
from navicomp.core.numbers import count
from navicomp.core.request import REQUIRED, Request, option
from navicomp.core.results import Notice, Table
from navicomp.engine.commands.atlas import after_replacing
from navicomp.engine.scene import AnyScene

S = TypeVar("S", bound=AnyScene)


class ImportFiles(Request):
    words = ("files",)

    files: Annotated[tuple[UserFile, ...], many(FILE, 20)] = option(REQUIRED, "the files to read")
    dry_run: bool = option(False, "give the report, and change nothing")
    replace: bool = option(False, "leave the bundled charts out")
    overwrite: bool = option(False, "where a file and the chart disagree, believe the file")
    columns: Annotated[str | None, text(500, "MAP")] = option(
        None, "which column is which, such as name=4,grid=7"
    )


@dataclass(kw_only=True)
class Imported(Tally, Notice):
    """What an import did, or with `dry_run`, what it would do."""

    dry_run: bool = False


def run_import(scene: S, request: ImportFiles, merge: Callable[[S], tuple[Tally, str]]) -> Imported:
    """Run an import and word its report. `merge` returns its tally, and a count of what it read."""
    scene = scene.branch() if request.dry_run else scene
    done, what = merge(scene)
    notes = done.notes + (after_replacing(scene) if request.replace else [])
    if done.differs and not request.overwrite:
        kept = "The chart's own values were kept; "
        notes.append(Message(kept, OptionRef("overwrite"), " takes the file's."))
    if request.dry_run:
        notes.append("This is a dry run: nothing has been imported.")
    facts = [("Warning", warning) for warning in done.warnings]
    facts += [fact for layout in done.layouts if layout.used for fact in _columns(layout, done)]
    return Imported(
        f"{'Would import' if request.dry_run else 'Imported'} {what}: "
        f"{done.added:,} new, {done.merged:,} already charted",
        facts,
        [problem_table("Skipped", done.skipped), problem_table("In conflict", done.conflicts)],
        dry_run=request.dry_run,
        **vars(replace(done, notes=notes)),
    )


def _columns(layout: Layout, done: Tally) -> list[tuple[str, str]]:
    """Return what a table's columns were read as, and which were not used and why."""
    source = layout.source + (f", table {layout.number}" if len(done.layouts) > 1 else "")
    read = [
        c.field if c.header.lower() == c.field else f"{c.label()} as {c.field}"
        for c in layout.columns
        if c.field
    ]
    unused: dict[str, list[str]] = {}
    for column in layout.columns:
        if not column.field:
            unused.setdefault(column.reason, []).append(column.label())
    return [
        ("Read", f"{source} ({count(layout.rows, 'row')}): {', '.join(read)}"),
        *(("Not used", f"{', '.join(labels)} ({reason})") for reason, labels in unused.items()),
    ]


def problem_table(title: str, problems: list[Skipped]) -> Table:
    rows = [[f"{p.file}:{p.line}" if p.line else p.file, p.name, p.reason] for p in problems]
    return Table(
        f"{title}: {count(len(rows), 'row')}", ["Line", "Name", "Reason"], rows, MOST_ROWS_SHOWN
    )
