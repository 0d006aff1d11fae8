"""Merging a file's lanes into the galaxy."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from navicomp.atlas.files.chaining import chained
from navicomp.atlas.files.coordinates import Point
from navicomp.atlas.files.draft import Draft
from navicomp.atlas.files.entries import WAS_REMOVED, Contents, LaneLabel, Report, Where
from navicomp.atlas.files.merge_stops import (
    Path,
    in_same_order,
    with_branches,
    with_stop,
    without_loops,
    woven,
)
from navicomp.atlas.files.snapping import Spots, is_rough, snapped
from navicomp.atlas.files.spelling import bundled_lanes, recognised
from navicomp.atlas.galaxy.sheets import LaneRow
from navicomp.atlas.galaxy.vocabulary import MAJOR_ROUTES
from navicomp.core.names import free_key, key_of

DEFAULT_CLASS = "light"

# The end of the id of a lane that was only roughly fitted, which a better import replaces.
_ROUGH = "~"
_UNNAMED = "Unnamed lane, "
_NUMERAL = re.compile(r" (?:[IVX]+|\d+|Prime)$")


class LaneMerger:
    """Merges lanes into a draft that already has all its worlds."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.report = Report()
        self._ids = draft.removed_lanes | {key_of(x["name"]): i for i, x in draft.lanes.items()}
        self._given: set[str] = set()

    def merge(self, contents: Contents, report: Report) -> set[str]:
        """Merge one file's lanes, and return their ids."""
        self.report = report
        ids = [self._listed(label, paths) for label, paths in contents.listed]
        if contents.drawn:
            ids += self._drawn(contents.drawn)
        return set(filter(None, ids))

    def _listed(self, label: LaneLabel, listed: list[list[tuple[Where, str]]]) -> str | None:
        paths = []
        for stops in listed:
            found = [self._stop(where, name, label.name) for where, name in stops]
            paths.append([stop for stop, _ in groupby(filter(None, found))])
        lines = [path for path in paths if len(path) > 1]
        lane_id = self._lane_id(label, paths)
        old, major = self.draft.lanes.get(lane_id), lane_id in MAJOR_ROUTES
        if not lines:
            # One row is enough to add a stop to a lane, but not to make one.
            if not (old and len(listed[0]) == 1 and paths[0]):
                self.report.skip(label.where, label.name, "it needs two different known stops")
                return None
            main, *branches = old["paths"]
            if not any(paths[0][0] in path for path in old["paths"]):
                main = with_stop(main, paths[0][0], self.draft.point, major=major)
                if paths[0][0] not in main:
                    self.report.skip(label.where, label.name, "its one stop is far off the route")
                    return None
            return self._put(lane_id, label, [main, *branches])
        if old is None or (self.draft.overwrite and not major and lane_id not in self._given):
            main = without_loops(lines[0])
            if major and main != lines[0] and len(main) > 1:
                lines = with_branches([main], lines)
            return self._put(lane_id, label, lines)
        if lines[0] not in old["paths"] and not in_same_order(old["paths"][0], lines[0]):
            reason = "its stops are in another order in the atlas; kept that order"
            self.report.conflict(label.where, label.name, reason)
        return self._put(lane_id, label, woven(old["paths"], lines, self.draft.point, major=major))

    def _drawn(self, drawn: Sequence[tuple[LaneLabel, list[Point]]]) -> list[str | None]:
        placed = {world_id: self.draft.point(world_id) for world_id in self.draft.worlds}
        worlds = Spots([*self.draft.drawn_at.items(), *placed.items()])
        rough = is_rough([line for _, line in drawn], worlds)
        if rough:
            self.report.notes.append(
                f"Most lines in {drawn[0][0].where.file} end at no known world, so known lanes "
                "were left alone and new ones stop at whatever world is near. For their true "
                "stops, import the worlds that they were drawn between, then this file again."
            )
        groups = _grouped(drawn)
        links = snapped([lines for _, lines in groups], worlds, rough=rough)
        self.draft.keep(stop for each in links for link in each for stop in link)
        if not rough and any(not label.name for label, _ in groups):
            for lane_id, lane in list(self.draft.lanes.items()):
                if lane["name"].startswith(_UNNAMED):
                    self._drop_if_rough(lane_id)
        ids = []
        for (label, _), pieces in zip(groups, map(chained, links), strict=True):
            if not pieces:
                self.report.skip(label.where, label.name, "its line joins no two known worlds")
            elif label.name:
                paths = [path for piece in pieces for path in piece]
                ids.append(self._fitted(label, paths, rough))
            else:
                for paths in pieces:
                    ends = sorted(self.draft.worlds[paths[0][at]]["name"][:40] for at in (0, -1))
                    name = f"{_UNNAMED}{ends[0]} to {ends[1]}"
                    ids.append(self._fitted(replace(label, name=name), paths, rough))
        return ids

    def _fitted(self, label: LaneLabel, paths: list[Path], rough: bool) -> str | None:
        lane_id = self._lane_id(label, paths, rough=rough)
        old, major = self.draft.lanes.get(lane_id), lane_id in MAJOR_ROUTES
        if old and rough:
            return self._put(lane_id, label, old["paths"])
        if old:
            paths = woven(old["paths"], paths, self.draft.point, major=major)
        elif known := bundled_lanes().get(lane_id):
            # The bundled charts are left out, but their order of stops still shows the way through
            # the gaps and forks of a drawn route, if it is the same route and not just its name.
            guide = [stop for stop in known["paths"][0] if stop in self.draft.worlds]
            shared = {stop for path in paths for stop in path}.intersection(guide)
            if rough and len(guide) > 1:
                paths = [guide]
            elif major and len(shared) > max(2, len(guide) / 2):
                paths = woven([guide], paths, self.draft.point, major=True)
        return self._put(lane_id, label, paths)

    def _lane_id(self, label: LaneLabel, paths: list[Path], *, rough: bool = False) -> str:
        key = key_of(label.name)
        if label.id:
            return label.id if label.id in self.draft.lanes else self._ids.get(key, label.id)
        if key in self._ids and (rough or not self._drop_if_rough(self._ids[key])):
            return self._ids[key]
        if lane_id := recognised(label.name, {stop for path in paths for stop in path}):
            return lane_id
        return free_key(key + _ROUGH if rough else key, self.draft.lanes.get)

    def _drop_if_rough(self, lane_id: str) -> bool:
        if not lane_id.endswith(_ROUGH) or self.draft.is_edited(lane_id) or lane_id in self._given:
            return False
        self._ids.pop(key_of(self.draft.lanes.pop(lane_id)["name"]), None)
        return True

    def _put(self, lane_id: str, label: LaneLabel, paths: list[Path]) -> str | None:
        draft = self.draft
        old, known = draft.lanes.get(lane_id), bundled_lanes().get(lane_id)
        if not old and lane_id in draft.removed_lanes.values() and not draft.overwrite:
            self.report.skip(label.where, label.name, WAS_REMOVED)
            return None
        name = old["name"] if old else known["name"] if known and not label.id else label.name
        row = LaneRow(id=lane_id, name=name, traffic=self._traffic(lane_id, label), paths=paths)
        revealed = label.secret is False and draft.overwrite
        if label.secret or (old and old.get("secret") and not revealed):
            row["secret"] = True
        draft.lanes[lane_id] = row
        self._ids[key_of(name)] = lane_id
        self._given.add(lane_id)
        return lane_id

    def _traffic(self, lane_id: str, label: LaneLabel) -> str:
        old, known = self.draft.lanes.get(lane_id), bundled_lanes().get(lane_id)
        fixed = lane_id in MAJOR_ROUTES and not label.id
        held = old["traffic"] if old else "major" if fixed else ""
        if not held or label.traffic in ("", held):
            return held or label.traffic or DEFAULT_CLASS
        # The classes of the bundled lesser lanes are only model-labelled estimates.
        estimate = known and known["traffic"] == held != "major"
        if estimate and not self.draft.is_edited(lane_id) and lane_id not in self._given:
            return label.traffic
        change = self.draft.overwrite and not fixed
        outcome = f"changed it to {label.traffic}" if change else f"kept {held}"
        reason = f"its class is {label.traffic} here but {held} in the atlas; {outcome}"
        self.report.conflict(label.where, label.name, reason)
        return label.traffic if change else held

    def _stop(self, where: Where, name: str, lane: str) -> str | None:
        key = key_of(name[:200])
        for world_id in (self.draft.world_id(key), name):
            if world_id in self.draft.worlds:
                return world_id
        if len(alike := self._by_stem.get(key, [])) == 1:
            return alike[0]
        lack = "is not a known world" if name else "has no name"
        self.report.skip(where, name, f"this stop on {lane} {lack}")
        return None

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        """Map names without their numerals to worlds, since a lane's Pencael may be Pencael IV."""
        stems: dict[str, list[str]] = {}
        for world_id, row in self.draft.worlds.items():
            if (stem := _NUMERAL.sub("", row["name"])) != row["name"]:
                stems.setdefault(key_of(stem), []).append(world_id)
        return stems


def _grouped(
    drawn: Sequence[tuple[LaneLabel, list[Point]]],
) -> list[tuple[LaneLabel, list[list[Point]]]]:
    """Group lines by lane: the major routes, other named lanes, then the unnamed of each class."""
    groups: dict[object, tuple[LaneLabel, list[list[Point]]]] = {}
    for label, line in drawn:
        key = key_of(label.name) or (label.traffic, label.secret)
        first, lines = groups.setdefault(key, (replace(label), []))
        first.traffic = first.traffic or label.traffic
        first.secret = label.secret or first.secret
        lines.append(line)

    def rank(label: LaneLabel) -> tuple[bool, bool]:
        return not label.name, recognised(label.name, ()) not in MAJOR_ROUTES

    return sorted(groups.values(), key=lambda group: rank(group[0]))
