"""Marking what format-1 entries tell of. They hold no ids, so their words are searched, once."""

from collections.abc import Iterator, Mapping
from typing import Any

from navicomp.campaign.events import SHOWN_KINDS, StoredTrip
from navicomp.campaign.replay import Event
from navicomp.core.name_search import NameSearch
from navicomp.core.names import key_of
from navicomp.core.records import Records
from navicomp.engine.crew import SHIP
from navicomp.engine.game import AnyGame
from navicomp.engine.secrets import CHART, chart_marks, mark_of, names_in

_WAVE = "wave"


class OldSecrets:
    """Every name that anything ever secret has had in a format-1 campaign, with its marks."""

    def __init__(self, game: AnyGame, events: list[Event]) -> None:
        bundled = game.chart(Records(), game.rulebook.with_house_rules({})).secrets()
        names = {mark_of(CHART, key): list(each) for key, each in bundled.items()}
        secret = set(names)
        self._ships: dict[str, set[str]] = {}
        for change in (change for event in events for change in event.get("changes", ())):
            kind, key, record = change["kind"], change["key"], change["record"]
            if not (record and (own := [n for n in names_in(record) if isinstance(n, str)])):
                continue
            names.setdefault(mark := mark_of(kind, key), []).extend(own)
            if record.get("secret"):
                secret.add(mark)
            if kind == SHIP.name:
                self._ships.setdefault(own[0], set()).add(mark)
        self._marks: dict[str, set[str]] = {}
        for mark in secret:
            for name in (*names[mark], mark.partition(":")[2]):
                self._marks.setdefault(key_of(name), set()).add(mark)
        self._search = NameSearch(self._marks)

    def mark(self, event: Event) -> None:
        """Give an event, and the waves that it sends, the marks that keep them as hidden."""
        event["changes"] = [
            {**change, "record": self._with_ends(change["record"])}
            if change["kind"] == _WAVE and change["record"]
            else change
            for change in event.get("changes", ())
        ]
        trip = event.get("trip")
        if event["kind"] not in SHOWN_KINDS or (trip and trip.get("gm_only")):
            return
        marks = self._marks_in(event["summary"])
        if trip:
            marks |= self._mark_trip(trip)
        event["marks"] = sorted(marks)

    def _mark_trip(self, trip: StoredTrip) -> set[str]:
        """Mark the lines of a trip's working, and return the marks of the rest of it."""
        marks = self._ships.get(trip["ship"], set()).copy()
        for leg in trip["legs"]:
            lines = enumerate(leg["working"])
            if found := [(at, mark) for at, line in lines for mark in sorted(self._marks_in(line))]:
                leg["line_marks"] = found
            marks |= chart_marks([*leg["path"][:1], *leg["path"][-1:]])
            marks |= self._marks_in([leg["title"], leg["dice"], leg["figures"]])
        return marks | self._marks_in({**trip, "legs": [], "house_rules": {}})

    def _with_ends(self, wave: dict[str, Any]) -> dict[str, Any]:
        names = [str(wave.get(end, "")) for end in ("origin", "destination")]
        found = [mark.partition(":") for mark in sorted(self._marks_in(names))]
        ids = [*map(key_of, names), *(key for sort, _, key in found if sort == CHART)]
        return {**wave, "places": list(dict.fromkeys(ids))}

    def _marks_in(self, data: Any) -> set[str]:
        names = (name for text in _texts(data) for name in self._search.found_in(text))
        return {mark for name in names for mark in self._marks[name]}


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, Mapping | list | tuple):
        for each in data.values() if isinstance(data, Mapping) else data:
            yield from _texts(each)
