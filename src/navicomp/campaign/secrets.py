"""The names that the players must not see: finding them in text, and outliving their owners."""

from collections.abc import Iterable, Mapping
from typing import Any

from typing_extensions import TypedDict

from navicomp.core.names import key_of, words_of
from navicomp.core.records import Doc, Kind, Records

# Thai and the scripts after it in Unicode, such as Chinese, may put no spaces between words.
_UNSPACED = "\u0e00"


class FormerNames(TypedDict):
    """What a secret was called before it was renamed or removed, since the log still says so."""

    names: list[str]


FORMER_NAMES = Kind("former-names", FormerNames, gm_only=True)


class Secrets:
    """Names, found in any text however they are spelt."""

    def __init__(self, names: Iterable[str]) -> None:
        self.keys = frozenset(filter(None, map(key_of, names)))
        self._starts = {key[:length] for key in self.keys for length in range(1, len(key))}
        self._unspaced = [key for key in self.keys if max(key) >= _UNSPACED]

    def are_in(self, data: Any) -> bool:
        if not self.keys:
            return False
        if isinstance(data, Mapping):
            return any(map(self.are_in, data.values()))
        if isinstance(data, list | tuple):
            return any(map(self.are_in, data))
        return isinstance(data, str) and self._are_among(words_of(data))

    def _are_among(self, words: list[str]) -> bool:
        for start in range(len(words)):
            run = ""
            for at in range(start, len(words)):
                run += words[at]
                # An apostrophe is dropped, so "Ilum's" has to be caught as "ilums".
                if run in self.keys or run.removesuffix("s") in self.keys:
                    return True
                if run not in self._starts:
                    break
        return any(key in word for key in self._unspaced for word in words)


def names_in(record: Doc | None) -> list[str]:
    named = record.get("fields", record) if record else {}
    if "name" not in named:
        return []
    return [named["name"], *named.get("aliases", ()), *named.get("sites", ())]


def remember_former_names(records: Records) -> None:
    """Before changes are saved: keep the names that a secret loses, until it is revealed."""
    for (kind, key), now in list(records.changes.items()):
        was, own_key = records.source and records.source.get(kind, key), f"{kind}|{key}"
        former = records.get(FORMER_NAMES, own_key)
        if now and not now.get("secret"):
            if former and was:
                records.put(FORMER_NAMES, own_key, None)
            continue
        names = [*names_in(was if was and was.get("secret") else None), *names_in(now)]
        kept = [] if not now or now.get("removed") else names_in(now)
        if lost := [name for name in names if name not in kept]:
            all_names = dict.fromkeys([*(former["names"] if former else ()), *lost])
            records.put(FORMER_NAMES, own_key, FormerNames(names=list(all_names)))
