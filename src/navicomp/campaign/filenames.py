"""Which names are one campaign's, and what a campaign's file may be called."""

import re
import zlib

from navicomp.core.files import is_reserved
from navicomp.core.names import key_of, words_of

SUFFIX = ".navicomp"
_LONGEST_STEM = 60


def campaign_key(name: str) -> str:
    """Return the key that spellings of one campaign's name share.

    It keeps numbers apart, so `Season 1.5` and `Season 15` are two campaigns.
    """
    return " ".join([key_of(name), *re.findall(r"\d+", " ".join(words_of(name)))])


def stems_for(name: str) -> tuple[str, str]:
    """Return what a campaign's file is called, and what it is called if that cannot be used.

    They hold only ASCII letters, digits and a dash, so that they suit any file system and cannot
    point outside the folder.
    """
    key = key_of(name)
    letters = key.encode("ascii", "ignore").decode()[:_LONGEST_STEM]
    usual = letters if letters == key else f"{letters}-{short_hash(key)}"
    return usual, f"{letters}-{short_hash(campaign_key(name) + ' ')}"


def stems_for_new(name: str) -> list[str]:
    """Return those of a campaign's stems that a new file may have on every system."""
    return [stem for stem in stems_for(name) if not is_reserved(stem)]


def short_hash(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8', 'replace')):08x}"
