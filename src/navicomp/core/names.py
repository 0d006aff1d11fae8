"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from navicomp.core.errors import UnknownName

T = TypeVar("T")

_APOSTROPHES = re.compile("['’‘`´ʼ]")
_WORD = re.compile(r"[^\W_]+")
_SAME_WORD = {"saint": "st"}
_NEAR_ENOUGH = 65


def words_of(text: str) -> list[str]:
    """The words of a text without case, accents or punctuation."""
    text = _APOSTROPHES.sub("", text)
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    return [_SAME_WORD.get(word, word) for word in _WORD.findall(text.casefold())]


def key_of(name: str) -> str:
    """What two spellings of one name have in common: `St. Albans` and `saint albans`."""
    if name.isascii() and name.isalnum() and (key := name.lower()) not in _SAME_WORD:
        return key
    words = words_of(name)
    return "".join(words[1:] if len(words) > 1 and words[0] == "the" else words)


def closest(name: str, keys: Iterable[str], limit: int = 4) -> list[str]:
    """The keys most like a name: itself, those that start with it or hold it, then near misses."""
    key = key_of(name)
    if not key:
        return []
    keys = list(keys)
    holding = sorted(
        (other for other in keys if key in other and (len(key) > 2 or other.startswith(key))),
        key=lambda other: (not other.startswith(key), len(other), other),
    )[:limit]
    if len(holding) < limit and len(key) > 2:
        from rapidfuzz import fuzz, process

        near = process.extract(key, keys, scorer=fuzz.ratio, limit=limit, score_cutoff=_NEAR_ENOUGH)
        holding += [
            other for other, score, _ in near if other not in holding and score > near[0][1] - 15
        ]
    return holding[:limit]


def pick(what: str, name: str, named: Mapping[str, T], hint: str = "") -> T:
    """The entry with this name, or an error that suggests the nearest."""
    names = {key_of(known): known for known in named}
    if (known := names.get(key_of(name))) is not None:
        return named[known]
    raise UnknownName(what, name, [names[key] for key in closest(name, names)], hint)
