"""Reading a table's rows as lanes: a row for each stop, for each run of stops, or for each line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from navicomp.atlas.files.cells import Listed, is_blank, text_of
from navicomp.atlas.files.coordinates import Point, pair_of
from navicomp.atlas.files.entries import Contents, LaneLabel, Stop
from navicomp.atlas.files.report import Report
from navicomp.atlas.files.tables import Record, Table
from navicomp.atlas.files.world_rows import drop_if_unreadable, optional, read_id, read_name
from navicomp.atlas.galaxy.vocabulary import TRAFFIC_CLASS
from navicomp.core.errors import BadInput, quoted
from navicomp.core.names import key_of

_BETWEEN_STOPS = re.compile(r"[|;\n→↔]|<?[-=]?>| [-–—] ")
_BETWEEN_LANES = re.compile(r"[|;,\n]| / ")


@dataclass
class _Lane:
    label: LaneLabel
    # Stops that have a row each, with their order, by branch.
    branches: dict[str, list[tuple[float, Stop]]] = field(default_factory=dict)
    runs: list[list[Stop]] = field(default_factory=list)
    # Whether each world that names this lane in its own row is secret.
    worlds_secret: list[bool] = field(default_factory=list)


class LaneReader:
    """Gathers one file's lanes, whose rows may be in several tables."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._lanes: dict[str, _Lane] = {}
        self._drawn: list[tuple[LaneLabel, list[Point]]] = []

    def read(self, table: Table, *, of_worlds: bool) -> None:
        """Read a table of lanes, or the lanes that a table of worlds names beside them."""
        drop_if_unreadable(table, "class", TRAFFIC_CLASS)
        above = ""
        for record in table.records:
            written = record.get("lane")
            if of_worlds:
                self._beside_world(record, "order" in table.columns)
                continue
            # People write a lane's name once, beside its first stop.
            if not written and above and not table.cells.keyed:
                written = above
                if table.columns["lane"] > table.columns.get("name", table.columns["lane"]):
                    self._report.warn_of("a blank lane was taken as the one above", above)
            above = written
            try:
                self._row(record, written, table.cells.geometry.get(record.where.line or 0))
            except BadInput as error:
                self._report.skip_for(record.where, written or record.get("name"), error)

    def add_to(self, contents: Contents) -> None:
        contents.drawn += self._drawn
        for lane in self._lanes.values():
            paths = [
                [stop for _, stop in sorted(lane.branches[branch], key=lambda pair: pair[0])]
                for branch in sorted(lane.branches, key=bool)
            ]
            if lane.worlds_secret and all(lane.worlds_secret):
                lane.label.secret = True
            contents.listed.append((lane.label, paths + lane.runs))

    def _beside_world(self, record: Record, ordered: bool) -> None:
        names = [n.strip() for n in _BETWEEN_LANES.split(record.get("lane")) if not is_blank(n)]
        for unused in () if names else ("class", "branch", "order"):
            if record.get(unused):
                self._report.left_out(record.where, record.get("name"), unused, "is for no lane")
        for name in filter(None, names):
            try:
                # The row's id and secrecy are the world's.
                lane = self._lane(replace(self._label(record, name), id="", secret=None))
                self._add_stops(lane, record)
            except BadInput as error:
                what = error.field or "lane"
                self._report.left_out(record.where, record.get("name"), what, error.problem)
                continue
            lane.worlds_secret.append(bool(record.secret))
            if not ordered:
                lane.label.order_in_doubt = True
                problem = (
                    "with no order column, these lanes stop at worlds in the order of the rows"
                )
                self._report.warn_of(problem, name)

    def _row(self, record: Record, name: str, geometry: Any) -> None:
        if geometry is None or record.get("stops"):
            self._add_stops(self._lane(self._label(record, name)), record)
            return
        label = self._label(record, name, unnamed_too=True)
        parts = geometry if isinstance(geometry, list) else []
        lines = [list(map(pair_of, part)) if isinstance(part, list) else [] for part in parts]
        if not lines or not all(len(line) > 1 and all(line) for line in lines):
            raise BadInput("its line needs two or more positions, all valid")
        self._drawn += [(label, list(filter(None, line))) for line in lines]

    def _label(self, record: Record, written: str, *, unnamed_too: bool = False) -> LaneLabel:
        lane_id, name = read_id(record, self._report), ""
        if written or not unnamed_too:
            name = read_name(written, "lane", exported=bool(lane_id))
        traffic = optional(record, name, "class", TRAFFIC_CLASS, record.get("class"), self._report)
        return LaneLabel(record.where, name, lane_id, traffic, record.secret)

    def _lane(self, label: LaneLabel) -> _Lane:
        lane = self._lanes.setdefault(key_of(label.name), _Lane(label))
        combine(lane.label, label, self._report)
        return lane

    def _add_stops(self, lane: _Lane, record: Record) -> None:
        if name := record.get("name"):
            written = record.get("order")
            order = pair_of([written, 0]) if written else (float("inf"), 0)
            if not order:
                raise BadInput(f"{quoted(written)} is not a number", field="order")
            stops = lane.branches.setdefault(record.get("branch"), [])
            stops.append((order[0], Stop(record.where, name)))
        for names in _runs(record.get("stops")):
            run = [Stop(record.where, name) for name in names]
            # Rows that go from one world to the next make one run.
            follows = lane.runs and lane.runs[-1][-1].name == names[0]
            if follows and not isinstance(record.get("stops"), Listed):
                lane.runs[-1] += run[1:]
            else:
                lane.runs.append(run)


def combine(first: LaneLabel, other: LaneLabel, report: Report) -> None:
    """Add to a lane's first label what another of its rows says."""
    first.traffic = first.traffic or other.traffic
    if other.secret is not None:
        first.secret = first.secret or other.secret
    if other.traffic not in ("", first.traffic):
        problem = f"is {other.traffic} here but {first.traffic} above"
        report.left_out(other.where, other.name, "class", problem)


def _runs(cell: str) -> Iterator[list[str]]:
    """Yield the runs of stops in a cell, or in a JSON list of stops or of paths."""
    if isinstance(cell, Listed):
        paths = cell.items if all(isinstance(path, list) for path in cell.items) else [cell.items]
        yield from (list(map(text_of, path)) for path in paths if path)
        return
    # Commas come last, since a name may hold one.
    parts = _BETWEEN_STOPS.split(cell) if _BETWEEN_STOPS.search(cell) else cell.split(",")
    if names := [part.strip() for part in parts if not is_blank(part.strip())]:
        yield names
