"""The header words of every game's tables, and the GM's own mapping of columns to fields."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from navicomp.atlas.files.cells import Row
from navicomp.atlas.files.secrecy import is_about_secrets
from navicomp.core.errors import BadInput, either, quoted
from navicomp.core.names import key_of

# Not plain `id`, which other people's files use for row numbers.
ID = "navicomp_id"

# Each field's other header words, the likeliest first.
WORDS: dict[str, tuple[str, ...]] = {
    "name": (
        *("world", "stop", "planet", "world name", "planet name", "planets", "worlds", "place"),
        *("place name", "anchor", "anchor point", "anchor name", "system", "system name"),
        "star system",
    ),
    "grid": (
        *("square", "grid square", "grid coordinates", "grid coords", "grid ref"),
        *("grid reference", "coordinates", "coordinate", "coords", "coord", "location"),
    ),
    "column": ("x grid", "grid x", "grid column", "grid col", "col", "grid letter", "letter"),
    "row": ("y grid", "grid y", "grid row", "grid number", "number"),
    **{
        axis: (f"{axis} miles", f"{axis} mi", f"{axis} coordinate", f"{axis} coord")
        for axis in "xyz"
    },
    "sector": ("sector name",),
    "region": ("region name", "galactic region"),
    "starport": ("starport class", "spaceport", "port"),
    "zone": ("region", "quadrant"),
    "value": ("world value",),
    "quadrants": ("quadrant",),
    "sites": ("places there", "towns"),
    "trades": ("trade",),
    "aliases": ("alias", "aka", "also known as", "also called", "other names"),
    "note": ("notes", "description"),
    "lane": (
        *("lane name", "route", "route name", "hyperlane", "hyperspace", "hyperspace lane"),
        *("trade route", "hyperspace route", "lanes", "routes", "hyperlanes", "trade routes"),
    ),
    "class": ("traffic", "traffic class", "lane class", "route class"),
    "stops": ("from", "via", "to"),
    "order": ("stop order", "stop number", "stop no", "sequence", "seq"),
}
# Every table may have these, which a mapping names and `secrecy` finds.
MARKING = ("secret", "public")
IGNORE = "ignore"
# Fields that several columns can add to, as in `Alias 1` and `Alias 2`.
LISTS = ("aliases", "stops")

REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NUMBERED = re.compile(r"(alias|aka|stop)\d+")
_POSITION = re.compile(r"[0-9]{1,4}|[a-zA-Z]{1,2}")
_TABLE_NUMBER = re.compile(r"\s*([0-9]{1,4})\s*:")
_LONGEST_HEADER = 100

Columns = dict[str, list[int]]


@dataclass(frozen=True)
class Schema:
    """The fields that a game's tables can have."""

    fields: tuple[str, ...]
    # Given the fields that a table has, returns one that it also needs, or else nothing.
    lacks: Callable[[Collection[str]], str]
    # What a table needs, as a sentence, and as a mapping to show as an example.
    needs: str
    example: str
    # Given rows under no usable header, returns a mapping that their cells suggest.
    suggest: Callable[[Sequence[Row]], str | None] = lambda _: None
    # Header words for fields that are not a chart's, in place of those in `WORDS`.
    own_words: dict[str, tuple[str, ...]] | None = None
    # A header is known by having one of these fields, and another.
    naming: tuple[str, ...] = ("name", "lane")
    # Whether a column or a title can mark rows as secret.
    has_secrets: bool = True

    @cached_property
    def _meanings(self) -> dict[str, list[tuple[int, str]]]:
        meanings: dict[str, list[tuple[int, str]]] = {}
        for field in self.fields:
            for rank, word in enumerate((field, *(self.own_words or WORDS).get(field, ()))):
                meanings.setdefault(key_of(word), []).append((rank, field))
        return meanings

    def meanings(self, header: str) -> list[tuple[int, str]]:
        """Return the fields that a header can stand for, each after a rank: lower is likelier."""
        if len(header) > _LONGEST_HEADER:
            return []
        key = key_of(header)
        if numbered := _NUMBERED.fullmatch(key):
            key = "stops" if numbered[1] == "stop" else "aliases"
        if key in self._meanings or not REMARK.search(header) or is_about_secrets(header):
            return self._meanings.get(key, [])
        # `x (miles)` stands for `x` if nothing else does.
        bare = self._meanings.get(key_of(REMARK.sub("", header)), [])
        return [(rank + 100, field) for rank, field in bare]

    def named(self, header: Sequence[str]) -> Columns:
        """Return each field's columns. If it is not a list, several means that they are alike."""
        ranked = sorted(
            (rank, at, field)
            for at, cell in enumerate(header)
            for rank, field in self.meanings(cell)
        )
        columns: Columns = {}
        best: dict[str, int] = {}
        taken = set()
        for rank, at, field in ranked:
            if at not in taken and (best.setdefault(field, rank) == rank or field in LISTS):
                columns.setdefault(field, []).append(at)
                taken.add(at)
        # A lane ends at To, even if Via comes after it.
        return {
            field: sorted(each, key=lambda at: (key_of(header[at]) == "to", at))
            for field, each in columns.items()
        }


class Mapping:
    """The GM's word on which column is which, such as `name=4,grid=G` or `name,grid,,region`."""

    def __init__(self, text: str, schema: Schema) -> None:
        self.references: dict[str, list[str]] = {}
        for position, part in enumerate(text.split(","), 1):
            word, equals, references = part.partition("=")
            if key_of(word) or equals:
                found = references.split("+") if equals else [str(position)]
                self.references.setdefault(_field(word, schema), []).extend(map(str.strip, found))
        every = [reference for each in self.references.values() for reference in each]
        # The keys of the header words that it names columns by.
        self.words = {key_of(each) for each in every if not _POSITION.fullmatch(each)}

    def columns(self, source: str, header: Sequence[str], width: int) -> Columns:
        return {
            field: [_column(source, header, width, reference) for reference in references]
            for field, references in self.references.items()
        }


def read_mappings(text: str | None, schema: Schema) -> dict[int, Mapping]:
    """Read mappings such as `1:name=2;3:lane=1` by table number. One with no number is under 0."""
    mappings = {}
    for part in filter(str.strip, (text or "").split(";")):
        numbered = _TABLE_NUMBER.match(part)
        number = int(numbered[1]) if numbered else 0
        if number in mappings:
            raise BadInput("takes commas between fields, as in name=1,grid=2", field="columns")
        mappings[number] = Mapping(part[numbered.end() :] if numbered else part, schema)
    return mappings


def _field(word: str, schema: Schema) -> str:
    key = key_of(word)
    if key in (*MARKING, IGNORE):
        return key
    if key in ("hidden", "gmonly"):
        return "secret"
    if meanings := schema.meanings(word):
        return min(meanings)[1]
    fields = either([*schema.fields, *MARKING, IGNORE])
    raise BadInput(f"{quoted(word)} is not one of {fields}", field="columns")


def _column(source: str, header: Sequence[str], width: int, reference: str) -> int:
    keys = list(map(key_of, header))
    if not reference.isdigit() and key_of(reference) and key_of(reference) in keys:
        return keys.index(key_of(reference))
    if _POSITION.fullmatch(reference):
        number = int(reference) if reference.isdigit() else 0
        for letter in reference.upper() if reference.isalpha() else "":
            number = number * 26 + ord(letter) - ord("A") + 1
        if 1 <= number <= width:
            return number - 1
    raise BadInput(f"{source} has no column {quoted(reference)}", field="columns")
