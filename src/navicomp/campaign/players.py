"""The players' view: a copy of the campaign that simply does not hold its secrets.

Search, plots, logs and exports for players all run on this copy, so none of them can leak.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from navicomp.campaign.events import NOTE, Entry, StoredLeg, StoredTrip
from navicomp.campaign.kinds import house_rules
from navicomp.campaign.public_records import PublicRecords
from navicomp.campaign.store import Campaign
from navicomp.core.cache import Recent
from navicomp.core.records import Doc, Records
from navicomp.engine.game import GameScene
from navicomp.engine.hazard_steps import SECRET_HAZARD
from navicomp.engine.scene import Scene
from navicomp.engine.secrets import chart_marks
from navicomp.games import game_named


class _Contents(NamedTuple):
    records: PublicRecords
    hidden: frozenset[str]
    # The campaign's own numbers for the entries that are shown, oldest first.
    entries: list[int]


_contents = Recent[_Contents](4)


class PlayersView:
    """It reads like a `Campaign`. With none, it hides what the game itself keeps secret."""

    def __init__(self, game: str, campaign: Campaign | None) -> None:
        self.game, self._campaign = game, campaign
        self.name = campaign.name if campaign else ""
        key = (game, campaign.stamp() if campaign else None)
        self._public, self._hidden, self.shown_entries = _contents.get(
            key, lambda: _contents_of(game, campaign)
        )

    def records(self) -> Records:
        return Records(self._public)

    def public_records(self) -> dict[str, dict[str, Doc]]:
        return self._public.docs

    def entries(self, *, undone_too: bool = False) -> Iterator[Entry]:
        """Yield only the history as it stands, newest first and numbered without gaps."""
        for number in range(len(self.shown_entries), 0, -1):
            assert self._campaign
            entry = self._campaign.entry(self.shown_entries[number - 1])
            yield replace(entry, number=number, trip=entry.trip and self._cleared(entry.trip))

    def notes_told_by(self, entry: Entry) -> set[str]:
        """Return the text of each note that came with one of these entries, which tells it too."""
        assert self._campaign
        changes = self._campaign.changes_of(self.shown_entries[entry.number - 1])
        return {each.after["text"] for each in changes if each.kind == NOTE.name and each.after}

    def shown(self, trip: StoredTrip, marks: set[str]) -> StoredTrip | None:
        """Return a trip that is not in the log as the players may see it, if they may."""
        return self._cleared(trip) if self._hidden.isdisjoint(marks) else None

    def _cleared(self, trip: StoredTrip) -> StoredTrip:
        # With the seed, the players could work out the rolls still to come.
        legs = [self._cleared_leg(leg) for leg in trip["legs"]]
        public: StoredTrip = {**trip, "legs": legs, "house_rules": {}, "seed": 0}
        if trip.get("question") == SECRET_HAZARD:
            public |= {"headline": "the GM", "question": "gm"}
        return public

    def _cleared_leg(self, leg: StoredLeg) -> StoredLeg:
        """Return a leg without the hidden places that it passed and the obstacles that it met."""
        hidden_lines = {line for line, mark in leg.get("line_marks", ()) if mark in self._hidden}
        working = [line for at, line in enumerate(leg["working"]) if at not in hidden_lines]
        public: StoredLeg = {**leg, "path": self._known(leg["path"]), "working": working}
        public.pop("line_marks", None)
        if "flown" in leg:
            public["flown"] = self._known(leg["flown"])
        return public

    def _known(self, path: list[str]) -> list[str]:
        return [place for place in path if self._hidden.isdisjoint(chart_marks([place]))]


def _contents_of(game: str, campaign: Campaign | None) -> _Contents:
    records = campaign.records() if campaign else Records()
    scene: GameScene = Scene(game_named(game), house_rules(records), records)
    hidden, clock = scene.secrets.marks, scene.clock
    shown: list[tuple[Fraction, int]] = []
    for number, kind, time, marks in campaign.marked_entries() if campaign else ():
        # A trip that was rolled ahead is not told until the clock reaches its end.
        if hidden.isdisjoint(marks) and (kind != "jump" or time <= clock):
            shown.append((time, number))
    return _Contents(PublicRecords(scene), hidden, [number for _, number in sorted(shown)])
