"""A working copy of the galaxy that an import changes, and writes back only when all is well."""

from collections.abc import Iterable
from functools import cache
from typing import cast

from navicomp.atlas.chart import HAZARD, LARGE, MOST_HAZARDS_IF_LARGE
from navicomp.atlas.files.coordinates import Point
from navicomp.atlas.files.report import Where
from navicomp.atlas.files.secrecy import Secrecy
from navicomp.atlas.galaxy.chart import Galaxy
from navicomp.atlas.galaxy.grid import Square, square_or_none
from navicomp.atlas.galaxy.loading import bundled, galaxy_of
from navicomp.atlas.galaxy.sheets import (
    LANE,
    MOST_WORLDS,
    SHEET,
    WORLD,
    LaneRow,
    Sheet,
    WorldEdit,
    WorldRow,
    columns_of,
    row_of,
)
from navicomp.core.errors import BadInput
from navicomp.core.names import free_key, key_of
from navicomp.core.records import Records


@cache
def bundled_galaxy() -> Galaxy:
    return Galaxy(bundled()["worlds"], bundled()["lanes"])


class Draft:
    """The galaxy's worlds and lanes, as an import changes them.

    Rows are replaced, never mutated: galaxies in use share them.
    """

    def __init__(self, records: Records, *, replace: bool, overwrite: bool) -> None:
        galaxy = galaxy_of(records)
        self.overwrite = overwrite
        self.secrecy = Secrecy(records, overwrite=overwrite)
        self._records = records
        self._sheets = records.all(SHEET)
        self._world_edits, self._lane_edits = records.all(WORLD), records.all(LANE)
        self.old_worlds = {id_: row_of(galaxy.columns, at) for id_, at in galaxy.index.items()}
        self.old_lanes = {lane["id"]: lane for lane in galaxy.sheet()["lanes"]}
        self.worlds, self.lanes = dict(self.old_worlds), dict(self.old_lanes)
        self.secret = {id_ for id_, edit in self._world_edits.items() if edit.get("secret")}
        # What the GM took off the chart, by the key of its name.
        self.removed_worlds = {
            key_of(name): id_
            for id_, edit in self._world_edits.items()
            if edit.get("removed")
            for name in (*edit["aliases"], edit["name"])
        }
        self.removed_lanes = {
            key_of(edit["name"]): id_
            for id_, edit in self._lane_edits.items()
            if edit.get("removed")
        }
        # Once the bundled charts are out, there is nothing left to replace.
        self._replacing = replace and not any(sheet["replace"] for sheet in self._sheets.values())
        self._borrowed: set[str] = set()
        if self._replacing:
            self._leave_out_bundled()
        # Where a file draws each world that the atlas puts elsewhere: its lines end there.
        self.drawn_at: dict[str, Point] = {}
        # Where maps that do not fit the grid draw their worlds, in this import or an earlier one.
        self._old_own_map = {
            world_id: (x, y)
            for _, sheet in sorted(self._sheets.items())
            for world_id, (x, y) in sheet.get("own_map", {}).items()
        }
        self.own_map = dict(self._old_own_map)
        # The world that each row gave, by its place and its name as written.
        self.rows: dict[tuple[Where, str], str] = {}
        self.by_name: dict[str, str] = {}
        self.by_alias: dict[str, str] = {}
        for world_id, row in list(self.worlds.items()):
            self.put_world(world_id, row)

    def put_world(self, world_id: str, row: WorldRow) -> None:
        self.worlds[world_id] = row
        self.by_name[key_of(row["name"])] = world_id
        for alias in row["aliases"]:
            self.by_alias[key_of(alias)] = world_id

    def world_id(self, key: str) -> str | None:
        """Return the id for a name's key.

        The world itself may be removed, or bundled and left out.
        """
        return (
            self.by_name.get(key)
            or self.by_alias.get(key)
            or self.removed_worlds.get(key)
            or bundled_galaxy().ids_by_key.get(key)
        )

    def square_of(self, name: str) -> Square | None:
        """Return the square of the charted world with this name or alias."""
        key = key_of(name[:200])
        world_id = self.by_name.get(key) or self.by_alias.get(key)
        return square_or_none(self.worlds[world_id]["grid"]) if world_id else None

    def free_id(self, key: str) -> str:
        return free_key(
            key, lambda k: k in self.worlds or k in self._world_edits or k in bundled_galaxy().index
        )

    def is_removed(self, world_id: str) -> bool:
        edit = self._world_edits.get(world_id)
        return bool(edit and edit.get("removed")) and world_id not in self.worlds

    def is_edited(self, lane_id: str) -> bool:
        return lane_id in self._lane_edits

    def point(self, world_id: str) -> Point:
        row = self.worlds[world_id]
        return row["x"], row["y"]

    def borrow_stops(self, *, everything: bool) -> None:
        """Put back left-out bundled worlds that lanes may stop at. Saving drops the unused ones."""
        wanted = self.old_worlds.keys() if everything else self._stops()
        for world_id, row in self.old_worlds.items():
            if world_id in wanted and world_id not in self.worlds:
                self._borrowed.add(world_id)
                self.put_world(world_id, row)

    def keep(self, world_ids: Iterable[str]) -> None:
        """Keep borrowed worlds that lines snapped to, so that the same lines snap alike again."""
        self._borrowed.difference_update(world_ids)

    def save(self) -> bool:
        """Write what changed into the records, and say whether anything did."""
        for world_id in self._borrowed - self._stops():
            del self.worlds[world_id]
        self._refuse_too_many_worlds()
        worlds = {id_: row for id_, row in self.worlds.items() if row != self.old_worlds.get(id_)}
        lanes = [row for id_, row in self.lanes.items() if row != self.old_lanes.get(id_)]
        edited = self._save_edits(worlds, lanes)
        if self._replacing:
            worlds, lanes = self.worlds, list(self.lanes.values())
        own_map = {i: list(p) for i, p in self.own_map.items() if p != self._old_own_map.get(i)}
        if not (worlds or lanes or own_map):
            return edited
        number = max((int(key) for key in self._sheets if key.isdecimal()), default=0) + 1
        sheet = Sheet(replace=self._replacing, worlds=columns_of(worlds.items()), lanes=lanes)
        if own_map:
            sheet["own_map"] = own_map
        self._records.put(SHEET, f"{number:04}", sheet)
        return True

    def _refuse_too_many_worlds(self) -> None:
        if len(self.worlds) > MOST_WORLDS:
            raise BadInput(f"the atlas would pass its limit of {MOST_WORLDS:,} worlds")
        hazards = len(self._records.all(HAZARD))
        if len(self.worlds) > max(LARGE, len(self.old_worlds)) and hazards > MOST_HAZARDS_IF_LARGE:
            raise BadInput(
                f"an atlas of over {LARGE:,} worlds holds at most {MOST_HAZARDS_IF_LARGE} hazards, "
                f"and this campaign has {hazards}; remove some hazards, or import fewer worlds"
            )

    def _save_edits(self, worlds: dict[str, WorldRow], lanes: list[LaneRow]) -> bool:
        """Carry changes into the GM's edits, and return whether any changed.

        Edits override every sheet, and only an edit can make a world secret.
        """
        edited = False
        for world_id, row in self.worlds.items():
            old, secret = self._world_edits.get(world_id), world_id in self.secret
            if secret != bool(old and old.get("secret")) or (old and world_id in worlds):
                edit = cast("WorldEdit", {**row, "secret": True} if secret else row)
                self._records.put(WORLD, world_id, edit)
                edited = True
        for lane in lanes:
            if self.is_edited(lane["id"]):
                self._records.put(LANE, lane["id"], lane)
        return edited

    def _leave_out_bundled(self) -> None:
        sheets = self._sheets.values()
        worlds = {id_ for sheet in sheets for id_ in sheet["worlds"]["id"]} | set(self._world_edits)
        lanes = {lane["id"] for sheet in sheets for lane in sheet["lanes"]} | set(self._lane_edits)
        self.worlds = {id_: row for id_, row in self.worlds.items() if id_ in worlds}
        self.lanes = {id_: row for id_, row in self.lanes.items() if id_ in lanes}

    def _stops(self) -> set[str]:
        return {stop for lane in self.lanes.values() for path in lane["paths"] for stop in path}
