"""Results as JSON, and the schemas of that JSON.

Pydantic makes both from one `json_type` of a result's class. It cannot use the class itself, since
that is also how a leg is stored: with its internal fields, exact fractions and places as ids.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache, partial, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Required, Self, TypeVar, Union, get_args, get_origin

from pydantic import PlainSerializer, SerializationInfo, TypeAdapter, WrapSerializer, with_config
from typing_extensions import TypedDict, get_type_hints, is_typeddict

from navicomp.core.messages import Part, for_programs, worded

Schema = dict[str, Any]
Handler = Callable[[Any], Any]

_SCALARS = (str, int, float, bool, NoneType)


def plain(value: Any, word: Callable[[Part], str] = for_programs) -> Any:
    """Return a result as JSON data. An optional field that holds None is left out.

    `word` spells the options and commands that its messages name.
    """
    kind: Any = type(value)
    if kind in _SCALARS:
        return value
    if isinstance(value, str):
        return worded(value, word)
    if kind is Fraction:
        return value.numerator if value.denominator == 1 else float(value)
    if _has_fields(kind):
        return _adapter(kind).dump_python(value, context=word)
    if isinstance(value, Mapping):
        return {key: plain(item, word) for key, item in value.items()}
    return [plain(item, word) for item in value] if isinstance(value, Iterable) else str(value)


def schemas_of(results: Iterable[Any], ref_template: str) -> tuple[dict[Any, Schema], Schema]:
    """Return the schema of what `plain` makes of each type, and the definitions that they name."""
    types = _JsonTypes()
    found, shared = TypeAdapter.json_schemas(
        [(each, "validation", TypeAdapter(types.json_type(each))) for each in results],
        ref_template=ref_template,
    )
    return {each: schema for (each, _), schema in found.items()}, shared["$defs"]


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(_JsonTypes().json_type(kind))


class _JsonTypes:
    """Makes one TypedDict for each class that it meets, with the fields that the JSON has."""

    def __init__(self) -> None:
        self._made: dict[Any, Any] = {}

    def json_type(self, hint: Any, filled: Mapping[Any, Any] | None = None) -> Any:
        """Return the type of a hint's JSON. `filled` has what its type variables stand for."""
        if isinstance(hint, TypeVar) or hint is Self:
            return self.json_type(_stands_for(hint, filled or {}))
        origin, of = get_origin(hint) or hint, partial(self.json_type, filled=filled)
        parts = [part for part in get_args(hint) if part is not Ellipsis] or [Any]
        if _has_fields(origin) or is_typeddict(origin):
            return self._object(_filled_in(hint, filled or {}))
        shown: Any
        if origin in (Union, UnionType):
            shown = reduce(or_, map(of, parts))
        elif origin is Literal or origin in _SCALARS:
            shown = hint
        elif origin is Fraction:
            shown = float
        elif isinstance(origin, type) and issubclass(origin, Mapping):
            shown = dict[str, of(parts[-1])]  # type: ignore[misc]
        elif isinstance(origin, type) and issubclass(origin, Iterable):
            items: Any = list[reduce(or_, map(of, parts))]  # type: ignore[misc]
            return Annotated[items, WrapSerializer(lambda value, handler: handler(list(value)))]
        else:
            shown = Any
        # Any text may be a Message, and any number a Fraction.
        return Annotated[shown, _BY_OWN_TYPE]

    def _object(self, hint: Any) -> Any:
        kind = get_origin(hint) or hint
        if hint not in self._made:
            name = "_".join(each.__name__ for each in (kind, *get_args(hint)))
            made: Any = TypedDict(name, {}, total=False)  # type: ignore[misc]
            made.__module__ = kind.__module__
            # Later releases may add fields, and a stored record keeps any that it has.
            with_config(extra="allow")(made)
            # It is listed before its fields are, since one of them may hold another of its kind.
            self._made[hint] = Annotated[made, WrapSerializer(partial(_as_object, kind))]
            hints, filled = get_type_hints(kind), _type_variables(hint) | {Self: hint}
            for field, optional in _shown_fields(kind).items():
                shown = self.json_type(hints[field], filled)
                made.__annotations__[field] = shown if optional else Required[shown]
        return self._made[hint]


def _by_own_type(value: Any, info: SerializationInfo[Any]) -> Any:
    return plain(value, info.context)


_BY_OWN_TYPE = PlainSerializer(_by_own_type)


def _as_object(kind: Any, value: Any, handler: Handler, info: SerializationInfo[Any]) -> Any:
    """Give pydantic the fields of a value that is declared to be of this kind."""
    if is_typeddict(kind):
        return handler(value)
    own: Any = type(value)
    if own is not kind:
        # A subclass has fields of its own.
        return plain(value, info.context)
    shown = _shown_fields(kind)
    values = {name: getattr(value, name) for name in shown}
    return handler({name: v for name, v in values.items() if v is not None or not shown[name]})


def _has_fields(kind: Any) -> bool:
    return is_dataclass(kind) or hasattr(kind, "_fields")


@cache
def _shown_fields(kind: Any) -> dict[str, bool]:
    """Return whether each field of a class's JSON may be left out."""
    if is_dataclass(kind):
        return {f.name: f.default is None for f in fields(kind) if "internal" not in f.metadata}
    if is_typeddict(kind):
        return {name: name in kind.__optional_keys__ for name in kind.__annotations__}
    return dict.fromkeys(kind._fields, False)


def _type_variables(hint: Any) -> dict[Any, Any]:
    """Return what each type variable of a class, and of its bases, stands for."""
    kind = get_origin(hint) or hint
    filled = dict(zip(getattr(kind, "__parameters__", ()), get_args(hint), strict=False))
    for base in vars(kind).get("__orig_bases__", kind.__bases__):
        if is_dataclass(get_origin(base) or base):
            filled = _type_variables(_filled_in(base, filled)) | filled
    return filled


def _stands_for(variable: Any, filled: Mapping[Any, Any]) -> Any:
    return filled.get(variable) or variable.__bound__ or Any


def _filled_in(hint: Any, filled: Mapping[Any, Any]) -> Any:
    """Return a hint such as `Course[L]` with its type variables replaced."""
    if not get_origin(hint) or not hint.__parameters__:
        return hint
    return hint[tuple(_stands_for(each, filled) for each in hint.__parameters__)]
