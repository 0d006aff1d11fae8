"""What a campaign knows, as the rules see it: small documents by kind and key, with no I/O."""

from collections.abc import Hashable, Mapping
from typing import Annotated, Any, Generic, Protocol, TypeVar, cast

from pydantic import StringConstraints

T = TypeVar("T")
Doc = Mapping[str, Any]

# A Fraction as text, since JSON's numbers are not exact.
Exact = Annotated[str, StringConstraints(pattern=r"^-?[0-9]{1,200}(/[1-9][0-9]{0,200})?$")]


class Kind(Generic[T]):
    """A kind of record. Its shape types the code that uses it and checks imported campaigns.

    The other arguments say what the players' copy may hold of it.

    Args:
        name: What it is stored under.
        shape: The type of its records.
        gm_only: Whether the copy holds none of them.
        gm_fields: The fields that the copy leaves out.
        place_fields: The fields that hold place ids. A secret one hides the record.
        ends_field: The field that holds the names of the two places that its key ends with.
        typed: The fields that the GM types. One that names a secret is left empty.
        numbered: If its keys count up, how many digits they have at least.
    """

    def __init__(
        self,
        name: str,
        shape: type[T],
        *,
        gm_only: bool = False,
        gm_fields: tuple[str, ...] = (),
        place_fields: tuple[str, ...] = (),
        ends_field: str | None = None,
        typed: tuple[str, ...] = (),
        numbered: int = 0,
    ) -> None:
        self.gm_only, self.gm_fields, self.place_fields = gm_only, gm_fields, place_fields
        self.ends_field, self.typed, self.numbered = ends_field, typed, numbered
        self.name = name
        self.shape = shape


class Source(Protocol):
    def get(self, kind: str, key: str) -> Doc | None: ...

    def all(self, kind: str) -> Mapping[str, Doc]: ...

    def stamp(self, kind: str) -> Hashable:
        """Return a token that changes with any record of this kind; None if there never was one."""


class Records:
    """A source of records with changes laid over it. Documents are replaced, never mutated."""

    def __init__(self, source: Source | None = None) -> None:
        self.source = source
        self.changes: dict[tuple[str, str], Doc | None] = {}
        self._edits: dict[str, object] = {}

    def get(self, kind: Kind[T], key: str) -> T | None:
        return cast("T | None", self.doc(kind.name, key))

    def doc(self, kind: str, key: str) -> Doc | None:
        if (kind, key) in self.changes:
            return self.changes[kind, key]
        return self.source.get(kind, key) if self.source else None

    def all(self, kind: Kind[T]) -> dict[str, T]:
        found: dict[str, Doc | None] = dict(self.source.all(kind.name)) if self.source else {}
        if kind.name in self._edits:
            found |= {key: doc for (name, key), doc in self.changes.items() if name == kind.name}
        return {key: cast("T", doc) for key, doc in found.items() if doc is not None}

    def branch(self) -> "Records":
        """Return a copy of the records that can be changed without changing these."""
        return Records(_View(self))

    def put(self, kind: Kind[T], key: str, doc: T | None) -> None:
        """Set a record, or drop it with None."""
        self.set(kind.name, key, cast("Doc | None", doc))

    def update(self, kind: Kind[Any], key: str, **fields: Any) -> None:
        """Change some fields of a record that exists."""
        record = self.doc(kind.name, key)
        assert record is not None
        self.set(kind.name, key, {**record, **fields})

    def set(self, kind: str, key: str, doc: Doc | None) -> None:
        self.changes[kind, key] = doc
        self._edits[kind] = object()

    def stamp(self, *kinds: Kind[Any]) -> Hashable:
        """Return a token that changes with any record of these kinds, for use as a cache key."""
        return tuple(self.stamp_of(kind.name) for kind in kinds)

    def stamp_of(self, kind: str) -> Hashable:
        return self._edits.get(kind) or (self.source.stamp(kind) if self.source else None)


class _View:
    def __init__(self, records: Records) -> None:
        self._records = records

    def get(self, kind: str, key: str) -> Doc | None:
        return self._records.doc(kind, key)

    def all(self, kind: str) -> Mapping[str, Doc]:
        return self._records.all(Kind(kind, dict))

    def stamp(self, kind: str) -> Hashable:
        return self._records.stamp_of(kind)
