"""Checking a table's squares and coordinates against each other, and against the atlas."""

from collections.abc import Sequence
from typing import Any

from navicomp.atlas.files.cells import is_blank
from navicomp.atlas.files.coordinates import (
    TABLE_FRAMES,
    Frame,
    Point,
    best_frame,
    geojson_frame,
    pair_of,
    square_at,
)
from navicomp.atlas.files.draft import Draft
from navicomp.atlas.files.entries import WorldEntry
from navicomp.atlas.files.headers import ID
from navicomp.atlas.files.report import Report, shown
from navicomp.atlas.files.tables import Record, Table
from navicomp.atlas.galaxy.grid import square_or_none
from navicomp.core.errors import BadInput, quoted
from navicomp.core.messages import OptionRef

# With fewer known worlds than this, one in the wrong place says nothing about the whole file.
_ENOUGH_WORLDS = 3


class Positions:
    """Where a table puts its rows, by line.

    `points` are in squares. `on_own_map` has the GeoJSON points, as written, that do not fit.
    """

    def __init__(self, table: Table, draft: Draft, report: Report) -> None:
        self._table, self._draft, self._report = table, draft, report
        self.points: dict[int | None, Point] = {}
        self.on_own_map: dict[int | None, Point] = {}
        for record in table.records:
            _join_square(record)
        drawn = [(r, point) for r in table.records if (point := self._drawn(r))]
        if drawn and not self._fit("points", drawn, [geojson_frame(p for _, p in drawn)]):
            self.on_own_map = {record.where.line: point for record, point in drawn}
        rest = (record for record in table.records if record.where.line not in self.points)
        written = [(record, pair) for record in rest if (pair := self._written(record))]
        if written:
            unused = "" if self._fit("x and y", written, TABLE_FRAMES) else "it does not fit"
        else:
            unused = "the points give the positions" if self.points else ""
        for axis in "xy" if unused else "":
            table.drop(axis, unused)

    def _drawn(self, record: Record) -> Point | None:
        positions: Any = self._table.cells.geometry.get(record.where.line or 0)
        if not positions or positions == [[]]:
            return None
        points = set(map(pair_of, positions)) if isinstance(positions, list) else {None}
        if len(points) > 1 or None in points:
            problem = "is not one valid position"
            self._report.left_out(record.where, record.get("name"), "point", problem)
            return None
        return points.pop()

    def _written(self, record: Record) -> Point | None:
        x, y = record.get("x"), record.get("y")
        if is_blank(x) and is_blank(y):
            return None
        pair = pair_of([each.replace(",", ".").replace("−", "-") for each in (x, y)])
        if not pair:
            problem = f"is {quoted(x)} and {quoted(y)}, not two numbers"
            self._report.left_out(record.where, record.get("name"), "position", problem)
        return pair

    def _fit(self, what: str, pairs: list[tuple[Record, Point]], frames: Sequence[Frame]) -> bool:
        """Take coordinates in the frame that their rows' squares bear out, if there is one."""
        source = shown(self._table.source)
        stated = [(p, square) for r, p in pairs if (square := square_or_none(r.get("grid")))]
        evidence = stated or [
            (p, square) for r, p in pairs if (square := self._draft.square_of(r.get("name")))
        ]
        frame = best_frame(evidence, frames)
        if not frame and (stated or len(evidence) >= _ENOUGH_WORLDS):
            whose = "its own squares" if stated else "the squares of the worlds that the atlas has"
            self._report.warn(
                f"{source}: the coordinates ({what}) do not fit {whose}, so no world was placed "
                "by them."
            )
            return False
        if not frame:
            on_grid = (
                each
                for each in frames
                if 2 * sum(bool(square_at(each.to_squares(p))) for _, p in pairs) >= len(pairs)
            )
            frame = next(on_grid, frames[-1])
            record, point = pairs[0]
            if not record.get(ID):
                self._report.warn(
                    f"{source}: no square bears out the coordinates ({what}). They were taken as "
                    f"{frame.meaning}, which puts {quoted(record.get('name'))} in "
                    f"{square_at(frame.to_squares(point)) or 'no square'}."
                )
        self.points |= {record.where.line: frame.to_squares(point) for record, point in pairs}
        return True


def _join_square(record: Record) -> None:
    """Make one square of a letter and a number that have a column each."""
    fields = record.fields
    if len(record.get("x")) == 1 and fields["x"].isalpha() and not record.get("grid"):
        fields["grid"] = f"{fields.pop('x')}-{fields.pop('y', '')}"
    if "|" in record.get("grid"):
        fields["grid"] = fields["grid"].replace("|", "-")
    if (record.get("column") or record.get("row")) and not record.get("grid"):
        fields["grid"] = f"{record.get('column')}-{record.get('row')}"


def check_grid(entries: Sequence[WorldEntry], draft: Draft, report: Report) -> None:
    """Refuse new worlds from a file whose known worlds show that it is drawn on another grid."""
    placed = [(e, e.square, draft.square_of(e.name)) for e in entries if e.square and not e.id]
    known = [(entry, given, held) for entry, given, held in placed if held]
    moved = [(entry, given, held) for entry, given, held in known if given != held]
    if len(moved) < 2 or 3 * len(moved) <= 2 * len(known):
        return
    entry, given, held = moved[0]
    problem = (
        f"{shown(report.file)} seems to use another grid: {len(moved):,} of its {len(known):,} "
        f"known worlds are not in the atlas's squares ({entry.name} is {given}, not {held})"
    )
    if draft.overwrite or len(known) == len(placed):
        report.warn(problem, ".")
    else:
        raise BadInput(
            f"{problem}, so its new worlds would be misplaced. Mend its squares, or add ",
            OptionRef("replace"),
            " to use it in place of the bundled chart, or ",
            OptionRef("overwrite"),
            " to move the known worlds too",
        )
