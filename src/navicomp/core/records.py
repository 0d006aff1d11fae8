"""What a campaign knows, as the rules see it: small documents by kind and key, with no I/O."""

from collections.abc import Hashable, Mapping
from typing import Annotated, Any, Generic, Protocol, TypeVar, cast

from pydantic import StringConstraints

T = TypeVar("T")
Doc = Mapping[str, Any]

# A Fraction as text, since JSON's numbers are not exact.
Exact = Annotated[str, StringConstraints(pattern=r"^-?[0-9]{1,200}(/[1-9][0-9]{0,200})?$")]


class Kind(Generic[T]):
    """A kind of record. Its shape types the code that uses it and checks imported campaigns."""

    def __init__(self, name: str, shape: type[T]) -> None:
        self.name = name
        self.shape = shape


class Source(Protocol):
    def get(self, kind: str, key: str) -> Doc | None: ...

    def all(self, kind: str) -> Mapping[str, Doc]: ...

    def stamp(self, kind: str) -> Hashable:
        """A token that changes whenever a record of this kind does; None if there never was one."""


class Records:
    """A source of records with changes laid over it. Documents are replaced, never mutated."""

    def __init__(self, source: Source | None = None) -> None:
        self.source = source
        self.changes: dict[tuple[str, str], Doc | None] = {}
        self._edits: dict[str, object] = {}

    def get(self, kind: Kind[T], key: str) -> T | None:
        if (kind.name, key) in self.changes:
            return cast("T | None", self.changes[kind.name, key])
        return cast("T | None", self.source.get(kind.name, key) if self.source else None)

    def all(self, kind: Kind[T]) -> dict[str, T]:
        found: dict[str, Doc | None] = dict(self.source.all(kind.name)) if self.source else {}
        if kind.name in self._edits:
            found |= {key: doc for (name, key), doc in self.changes.items() if name == kind.name}
        return {key: cast("T", doc) for key, doc in found.items() if doc is not None}

    def put(self, kind: Kind[T], key: str, doc: T | None) -> None:
        """Set a record, or drop it with None."""
        self.set(kind.name, key, cast("Doc | None", doc))

    def set(self, kind: str, key: str, doc: Doc | None) -> None:
        self.changes[kind, key] = doc
        self._edits[kind] = object()

    def stamp(self, *kinds: Kind[Any]) -> Hashable:
        """Equal stamps mean equal records of these kinds, so what is built from them can be kept."""
        return tuple(
            self._edits.get(kind.name) or (self.source.stamp(kind.name) if self.source else None)
            for kind in kinds
        )
