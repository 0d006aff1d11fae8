"""Matching names as people type them."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from navicomp.core.errors import UnknownName
from navicomp.core.messages import Part

T = TypeVar("T")

_APOSTROPHES = re.compile("['’‘`´ʼ]")
_WORD = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")
_SAME_WORD = {"saint": "st"}
_NEAR_ENOUGH = 65


def words_of(text: str) -> list[str]:
    """Return the words of a text without case, accents or punctuation."""
    text = _APOSTROPHES.sub("", text)
    if text.isascii():
        words = _WORD.findall(text.lower())
    else:
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
        # Marks that are left are letters' own parts, as in Japanese and Hindi.
        letters = (c if unicodedata.category(c)[0] in "LNM" else " " for c in text.casefold())
        words = unicodedata.normalize("NFC", "".join(letters)).split()
    return [_SAME_WORD.get(word, word) for word in words]


def key_of(name: str) -> str:
    """Return the key that spellings of one name share, like `St. Albans` and `saint albans`."""
    if name.isascii() and name.isalnum() and (key := name.lower()) not in _SAME_WORD:
        return key
    words = words_of(name)
    return "".join(words[1:] if len(words) > 1 and words[0] == "the" else words)


def free_key(key: str, is_taken: Callable[[str], object]) -> str:
    """Return an unused id: the key itself, lengthened if something renamed or removed has it."""
    while is_taken(key):
        key += "+"
    return key


def first_key(name: str, *, secret: bool) -> str:
    """Return the id to try for something new. An id outlives a name, so a secret's spells none."""
    key = key_of(name)
    return f"x{zlib.crc32(key.encode()):08x}" if secret else key


def closest(name: str, keys: Iterable[str], limit: int = 4) -> list[str]:
    """Return the keys most like a name: those that start with it or hold it, then near misses."""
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


def names_like(name: str, names: Iterable[str], limit: int = 4) -> list[str]:
    """Return the names most like this one, best first and as they are spelt."""
    by_key = {key_of(known): known for known in names}
    return [by_key[key] for key in closest(name, by_key, limit)]


def marked_secret(name: str, secret: bool) -> str:
    """Return a name as the GM's lists show it, with "(secret)" after a secret one."""
    return f"{name} (secret)" if secret else name


def pick(what: str, name: str, named: Mapping[str, T], *hint: Part) -> T:
    """Return the entry with this name, or raise an error that suggests the nearest."""
    names = {key_of(known): known for known in named}
    if (known := names.get(key_of(name))) is not None:
        return named[known]
    raise UnknownName(what, name, names_like(name, named), *hint)
