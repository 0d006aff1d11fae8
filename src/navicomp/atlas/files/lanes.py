"""Merging a file's lanes into the galaxy."""

import re
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from navicomp.atlas.files.chaining import chained
from navicomp.atlas.files.coordinates import Point, geojson_frame
from navicomp.atlas.files.draft import Draft
from navicomp.atlas.files.entries import Contents, LaneLabel, Stop
from navicomp.atlas.files.lane_rows import combine
from navicomp.atlas.files.merge_stops import (
    Path,
    in_same_order,
    with_branches,
    with_stop,
    without_loops,
    woven,
    zigzags,
)
from navicomp.atlas.files.report import WAS_REMOVED, Report, shown
from navicomp.atlas.files.snapping import AT_END, Spots, ends_met, snapped
from navicomp.atlas.files.spelling import bundled_lanes, recognised
from navicomp.atlas.files.worlds import SQUARE_AFTER
from navicomp.atlas.galaxy.sheets import LaneRow
from navicomp.atlas.galaxy.vocabulary import MAJOR_ROUTES
from navicomp.core.names import free_key, key_of

DEFAULT_CLASS = "light"

# A map with coordinates of its own is scaled to this many squares, so that lines snap alike on it.
_OWN_MAP_SQUARES = 20
_UNNAMED = "Unnamed lane, "
_NUMERAL = re.compile(r" (?:[IVX]+|\d+|Prime)$")

Drawn = list[tuple[LaneLabel, list[Point]]]


class LaneMerger:
    """Merges lanes into a draft that already has all its worlds."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.report = Report("")
        self._ids = draft.removed_lanes | {key_of(x["name"]): i for i, x in draft.lanes.items()}
        self._given: set[str] = set()

    def merge(self, contents: Contents, report: Report) -> set[str]:
        """Merge one file's lanes, and return their ids."""
        self.report = report
        ids = [self._listed(label, paths) for label, paths in contents.listed if paths]
        if contents.drawn:
            ids += self._drawn(contents.drawn)
        return set(filter(None, ids))

    def describe(self, contents: Contents, report: Report) -> set[str]:
        """Give lanes the class and secrecy of rows that have no stops, and return their ids."""
        self.report = report
        ids = [self._unchanged(label, "it has no stops") for label, p in contents.listed if not p]
        return set(filter(None, ids))

    def _unchanged(self, label: LaneLabel, lack: str) -> str | None:
        """Apply a label to a known lane and keep its stops, or skip it for what it lacks."""
        lane_id = self._lane_id(label, []) if label.name else ""
        paths = self.draft.lanes[lane_id]["paths"] if lane_id in self.draft.lanes else []
        if paths := paths or list(filter(None, [self._bundled_stops(lane_id)])):
            return self._put(lane_id, label, paths)
        self.report.skip(label.where, label.name, lack)
        return None

    def _bundled_stops(self, lane_id: str) -> Path:
        """Return those stops of a bundled lane that are on the chart, if they make a line."""
        known = bundled_lanes().get(lane_id)
        stops = [stop for stop in known["paths"][0] if stop in self.draft.worlds] if known else []
        return stops if len(stops) > 1 else []

    def _listed(self, label: LaneLabel, listed: list[list[Stop]]) -> str | None:
        paths = []
        for stops in listed:
            found = [self._stop(stop, label.name) for stop in stops]
            paths.append([stop for stop, _ in groupby(filter(None, found))])
        lines = [path for path in paths if len(path) > 1]
        if label.order_in_doubt and any(zigzags(line, self.draft.point) for line in lines):
            reason = "its worlds are not listed in order along it; add an order column"
            self.report.skip(label.where, label.name, reason)
            return None
        lane_id = self._lane_id(label, paths)
        for given, path in zip(listed, paths, strict=True):
            if lines and len(given) == len(path) == 1 and not any(path[0] in x for x in lines):
                self.report.skip(given[0].where, given[0].name, "a branch needs two stops")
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

    def _drawn(self, written: Drawn) -> list[str | None]:
        drawn, worlds = max(self._maps(written), key=lambda m: ends_met([x for _, x in m[0]], m[1]))
        groups = _grouped(drawn, self.report)
        if ends_met([line for _, line in drawn], worlds) <= len(drawn):
            self.report.warn(
                f"{shown(self.report.file)}: most lines end at no known world, so no lane was made "
                "or changed from them. Import the worlds that they were drawn between, first or "
                "with this file."
            )
            return [self._unchanged(label, "its worlds are not known") for label, _ in groups]
        for label, line in drawn:
            if not (worlds.nearest(line[0], AT_END) and worlds.nearest(line[-1], AT_END)):
                problem = "lines that end in empty space were joined at a world along them"
                self.report.warn_of(problem, label.name or f"entry {label.where.line}")
        links = snapped([lines for _, lines in groups], worlds)
        self.draft.keep(stop for each in links for link in each for stop in link)
        ids = []
        for (label, _), pieces in zip(groups, map(chained, links), strict=True):
            if not pieces:
                self.report.skip(label.where, label.name, "its line joins no two known worlds")
            elif label.name:
                ids.append(self._fitted(label, [path for piece in pieces for path in piece]))
            else:
                for paths in pieces:
                    ends = sorted(self.draft.worlds[paths[0][at]]["name"][:40] for at in (0, -1))
                    name = f"{_UNNAMED}{ends[0]} to {ends[1]}"
                    ids.append(self._fitted(replace(label, name=name), paths))
        return ids

    def _maps(self, written: Drawn) -> list[tuple[Drawn, Spots]]:
        """Return the lines and the worlds on each map that the lines could have been drawn on."""
        draft, maps = self.draft, []
        if own := {id_: point for id_, point in draft.own_map.items() if id_ in draft.worlds}:
            extent = max(max(axis) - min(axis) for axis in zip(*own.values(), strict=True))
            scale = _OWN_MAP_SQUARES / max(extent, 1e-6)
            lines = [(label, [(x * scale, y * scale) for x, y in line]) for label, line in written]
            maps.append((lines, Spots((i, (x * scale, y * scale)) for i, (x, y) in own.items())))
        to_squares = geojson_frame(point for _, line in written for point in line).to_squares
        lines = [(label, list(map(to_squares, line))) for label, line in written]
        placed = ((world_id, draft.point(world_id)) for world_id in draft.worlds)
        return [*maps, (lines, Spots([*draft.drawn_at.items(), *placed]))]

    def _fitted(self, label: LaneLabel, paths: list[Path]) -> str | None:
        lane_id = self._lane_id(label, paths)
        old, major = self.draft.lanes.get(lane_id), lane_id in MAJOR_ROUTES
        if old:
            paths = woven(old["paths"], paths, self.draft.point, major=major)
        elif major:
            # The bundled charts are left out, but their order of stops still shows the way through
            # the gaps and forks of a drawn route, if it is the same route and not just its name.
            guide = self._bundled_stops(lane_id)
            shared = {stop for path in paths for stop in path}.intersection(guide)
            if len(shared) > max(2, len(guide) / 2):
                paths = woven([guide], paths, self.draft.point, major=True)
        return self._put(lane_id, label, paths)

    def _lane_id(self, label: LaneLabel, paths: list[Path]) -> str:
        key = key_of(label.name)
        if label.id:
            return label.id if label.id in self.draft.lanes else self._ids.get(key, label.id)
        if key in self._ids:
            return self._ids[key]
        if lane_id := recognised(label.name, {stop for path in paths for stop in path}):
            if key_of(name := bundled_lanes()[lane_id]["name"]) != key:
                self.report.warn_of("lanes were taken for known ones", f"{label.name} = {name}")
            return lane_id
        return free_key(key, self.draft.lanes.get)

    def _put(self, lane_id: str, label: LaneLabel, paths: list[Path]) -> str | None:
        draft = self.draft
        old, known = draft.lanes.get(lane_id), bundled_lanes().get(lane_id)
        if not old and lane_id in draft.removed_lanes.values() and not draft.overwrite:
            self.report.skip(label.where, label.name, WAS_REMOVED)
            return None
        name = old["name"] if old else known["name"] if known and not label.id else label.name
        row = LaneRow(id=lane_id, name=name, traffic=self._traffic(lane_id, label), paths=paths)
        was = bool(old and old.get("secret"))
        if draft.secrecy.decide("lane", lane_id, name, was, label.secret, self.report):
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
        self.report.differs(label.where, label.name, reason, "the class")
        return label.traffic if change else held

    def _stop(self, stop: Stop, lane: str) -> str | None:
        draft, (where, name) = self.draft, stop
        key = key_of(name[:200])
        own_row, namesake = draft.rows.get((where, key)), self._namesakes.get(name.casefold())
        for world_id in (own_row, namesake, draft.world_id(key), name):
            if world_id in draft.worlds:
                return world_id
        if len(alike := self._by_stem.get(key, [])) == 1:
            taken = f"{name} = {draft.worlds[alike[0]]['name']}"
            self.report.warn_of("stops were taken for the one world with such a name", taken)
            return alike[0]
        lack = "is not a known world" if name else "has no name"
        self.report.skip(where, name, f"this stop on {lane} {lack}", f"the stop {lack}")
        return None

    @cached_property
    def _namesakes(self) -> dict[str, str]:
        """Map `vorn` to the world `Vorn (T-18)`, unless another world is spelt just so."""
        names = {row["name"].casefold(): id_ for id_, row in self.draft.worlds.items()}
        bare = {SQUARE_AFTER.sub("", row["name"]): id_ for id_, row in self.draft.worlds.items()}
        return {name.casefold(): id_ for name, id_ in bare.items() if name.casefold() not in names}

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        """Map names without their numerals to worlds, since a lane's Pencael may be Pencael IV."""
        stems: dict[str, list[str]] = {}
        for world_id, row in self.draft.worlds.items():
            if (stem := _NUMERAL.sub("", row["name"])) != row["name"]:
                stems.setdefault(key_of(stem), []).append(world_id)
        return stems


def _grouped(drawn: Drawn, report: Report) -> list[tuple[LaneLabel, list[list[Point]]]]:
    """Group lines by lane: the major routes, other named lanes, then the unnamed of each class."""
    groups: dict[object, tuple[LaneLabel, list[list[Point]]]] = {}
    for label, line in drawn:
        key = key_of(label.name) or (label.traffic, label.secret)
        first, lines = groups.setdefault(key, (replace(label), []))
        combine(first, label, report)
        lines.append(line)

    def rank(label: LaneLabel) -> tuple[bool, bool]:
        return not label.name, recognised(label.name, ()) not in MAJOR_ROUTES

    return sorted(groups.values(), key=lambda group: rank(group[0]))
