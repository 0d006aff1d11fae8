"""Recognising a known lane under a misspelt name."""

from collections.abc import Collection
from functools import cache

from navicomp.atlas.galaxy.loading import bundled
from navicomp.atlas.galaxy.sheets import LaneRow
from navicomp.atlas.galaxy.vocabulary import MAJOR_ROUTES
from navicomp.core.names import key_of, words_of

_FILLER = ("the", "trade")
_LONG_NAME = 20


@cache
def bundled_lanes() -> dict[str, LaneRow]:
    return {lane["id"]: lane for lane in bundled()["lanes"]}


def recognised(name: str, stops: Collection[str]) -> str | None:
    """Return the id of the bundled lane that a name stands for.

    Gamma Trade Route is two letters from Rimma Trade Route, so a near miss must share two stops
    with the lane too, unless it is a single letter from a major route or a long name.
    """
    key = key_of(name)
    if key in MAJOR_ROUTES or key in bundled_lanes():
        return MAJOR_ROUTES.get(key, key)
    from rapidfuzz.distance import OSA

    words = _telling_words(name)
    for lane_id, (lane_words, lane_stops) in _known().items():
        # Another word, as in Kessel Run II, makes another lane.
        if len(words) == len(lane_words):
            slips = OSA.distance("".join(words), "".join(lane_words), score_cutoff=2)
            if slips <= 1 and (lane_id in MAJOR_ROUTES or len(key) > _LONG_NAME):
                return lane_id
            if slips <= 2 and len(lane_stops.intersection(stops)) > 1:
                return lane_id
    return None


@cache
def _known() -> dict[str, tuple[list[str], set[str]]]:
    return {
        lane_id: (_telling_words(lane["name"]), set(lane["paths"][0]))
        for lane_id, lane in bundled_lanes().items()
    }


def _telling_words(name: str) -> list[str]:
    return [word for word in words_of(name) if word not in _FILLER]
