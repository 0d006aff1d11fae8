"""Taking the command line's flags out of what format 1 logged, since every screen shows it."""

import re

from navicomp.campaign.events import StoredTrip

_REWORDINGS = [
    (re.compile(old), new)
    for old, new in (
        (r" --spend (\d+:)?OPTION could buy .*", ""),
        (r"; give it next time with --add b\.$", "."),
        (r" Give --attribute and --skill, or --rolled\.$", ""),
        (r"check needs --[a-z -]+, or another --rolled$", "check needs the navigator's dice"),
    )
]


def without_flags(text: str) -> str:
    """Return a summary, a headline or a line of a story with no advice on what to type."""
    for old, new in _REWORDINGS if "--" in text else ():
        text = old.sub(new, text)
    return text


def trip_without_flags(trip: StoredTrip) -> StoredTrip:
    return {
        **trip,
        "headline": without_flags(trip["headline"]),
        "story": [{**beat, "text": without_flags(beat["text"])} for beat in trip["story"]],
    }
