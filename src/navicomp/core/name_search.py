"""Finding names in text that someone typed, however they are spelt."""

from collections.abc import Iterable, Iterator

from navicomp.core.names import key_of, words_of

# Thai and the scripts after it in Unicode, such as Chinese, may put no spaces between words.
_UNSPACED = "\u0e00"


class NameSearch:
    """A set of names to look for."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {key: name for name in names if (key := key_of(name))}
        self._starts = {key[:length] for key in self._names for length in range(1, len(key))}
        self._unspaced = [key for key in self._names if max(key) >= _UNSPACED]

    def found_in(self, text: str) -> Iterator[str]:
        """Yield each of the names that a text holds."""
        words = words_of(text) if self._names else []
        for start in range(len(words)):
            run = ""
            for at in range(start, len(words)):
                run += words[at]
                # An apostrophe is dropped, so "Ilum's" has to be caught as "ilums".
                if name := self._names.get(run) or self._names.get(run.removesuffix("s")):
                    yield name
                if run not in self._starts:
                    break
        for key in self._unspaced:
            if any(key in word for word in words):
                yield self._names[key]
