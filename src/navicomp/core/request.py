"""A request is one model, from which the options, the HTTP schema and the forms all come."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from navicomp.core.errors import BadInput, either, quoted
from navicomp.core.fields import Value
from navicomp.core.names import names_like
from navicomp.core.numbers import number
from navicomp.core.stored import Stored, as_data

REQUIRED: Any = ...


def option(default: Any, help: str, *, common: bool = False) -> Any:
    """A field. Forms show the `common` ones first and fold the rest away."""
    return Field(default, description=help, json_schema_extra={"x-common": common})


class Target(NamedTuple):
    """The field of stored state that an option sets."""

    model: type[Stored]
    name: str


def sets(model: type[Stored], name: str, help: str, *, common: bool = False) -> Any:
    """Declare an option that sets a field of stored state, whose limits and default it takes."""
    field = option(getattr(model, name), help, common=common)
    field.metadata += filter(None, [model.readers()[name], Target(model, name)])
    return field


@dataclass(frozen=True)
class Option:
    """A field as the command line and the forms see it. `value` is None for a yes or no."""

    name: str
    help: str
    group: str
    value: Value | None
    default: Any
    required: bool
    common: bool
    target: Target | None = None

    def full_help(self) -> str:
        """Return its help, with its choices and its default."""
        help, default = self.help, self.default
        if self.value and self.value.choices:
            help += f": {', '.join(self.value.choices)}"
        if isinstance(default, str | int | Fraction) and default and default is not True:
            help += f" (default {number(default) if isinstance(default, Fraction) else default})"
        return help


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    # The heading over the fields that a class itself declares.
    group: ClassVar[str] = "Options"
    # The fields that bare words fill, in order.
    words: ClassVar[tuple[str, ...]] = ()
    # Other names that fields go by.
    synonyms: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """Validate values as typed. None and empty text count as not given."""
        values = {
            cls.synonyms.get(name, name): value
            for name, value in given.items()
            if value is not None and not (isinstance(value, str) and not value.strip())
        }
        try:
            return cls.model_validate(values)
        except ValidationError as failure:
            raise cls._explain(failure) from None

    @classmethod
    def name_words(cls, words: tuple[Any, ...]) -> dict[str, Any]:
        """Which field each bare word fills. Extra words are a list, or a name left unquoted."""
        slots = cls.words
        values = [cls.options()[slot].value for slot in slots]
        kinds = [value and ("many" if value.many else value.kind) for value in values]
        extra = len(words) - len(slots)
        if kinds[-1:] == ["many"] and extra >= 0:
            words = (*words[: len(slots) - 1], words[len(slots) - 1 :])
        elif extra > 0:
            spaced = [at for at, kind in enumerate(kinds) if kind == "text"]
            if not spaced:
                raise BadInput(f"{quoted(words[len(slots)])} is a word too many for this command")
            at = spaced[-1]
            joined = " ".join(map(str, words[at : at + extra + 1]))
            words = (*words[:at], joined, *words[at + extra + 1 :])
        return dict(zip(slots, words, strict=False))

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        options = {}
        for owner in cls.__mro__:
            for name in _own_fields(owner):
                if (info := cls.model_fields.get(name)) and name not in options:
                    extra = info.json_schema_extra
                    options[name] = Option(
                        name,
                        info.description or "",
                        getattr(owner, "group", ""),
                        next((item for item in info.metadata if isinstance(item, Value)), None),
                        None if info.is_required() else info.default,
                        info.is_required(),
                        isinstance(extra, dict) and bool(extra["x-common"]),
                        next((item for item in info.metadata if isinstance(item, Target)), None),
                    )
        return options

    def given(self, part: type["Request"] | None = None) -> dict[str, Any]:
        """The values that were set, or those of one part, in a form that JSON holds exactly."""
        fields = (part or type(self)).model_fields
        return {
            name: as_data(getattr(self, name)) for name in fields if name in self.model_fields_set
        }

    @classmethod
    def stored_names(cls, model: type[Stored]) -> dict[str, str]:
        """Return the field of `model` that each option sets, by the option's name."""
        return {
            name: each.target.name
            for name, each in cls.options().items()
            if each.target and issubclass(model, each.target.model)
        }

    def changes_to(self, model: type[Stored]) -> dict[str, Any]:
        """Return the values that were given for `model`, under its own field names."""
        names = self.stored_names(model)
        return {names[name]: getattr(self, name) for name in names if name in self.model_fields_set}

    @classmethod
    def options_for(cls, model: type[Stored], doc: Mapping[str, Any]) -> dict[str, Any]:
        """Return stored fields of `model` as the options that would set them."""
        return {name: doc[own] for name, own in cls.stored_names(model).items() if own in doc}

    def with_values(self, **changes: Any) -> Self:
        """A copy with some already-read values changed."""
        return self.model_copy(update=changes)

    @classmethod
    def _explain(cls, failure: ValidationError) -> BadInput:
        error = failure.errors(include_url=False)[0]
        name = ".".join(str(step) for step in error["loc"]) or None
        cause = error.get("ctx", {}).get("error")
        if isinstance(cause, BadInput):
            return BadInput(cause.problem, field=name or cause.field)
        if error["type"] == "extra_forbidden":
            return unknown_option(str(name), list(cls.model_fields))
        if error["type"] == "missing":
            missing = cls.options().get(str(name))
            choices = missing.value.choices if missing and missing.value else ()
            wanted = either(choices) or (missing and missing.help)
            return BadInput("is needed" + (f": {wanted}" if wanted else ""), field=name)
        if error["type"].startswith("bool"):
            return BadInput(f"must be true or false, not {quoted(error['input'])}", field=name)
        return BadInput(error["msg"], field=name)


def with_fields(
    name: str,
    bases: tuple[type[Request], ...],
    optional: Mapping[str, Option] | None = None,
    **settings: Any,
) -> type[Any]:
    """Make a request from others, with optional copies of fields, and settings like `words`."""
    fields = optional or {}
    annotations = {
        field: Annotated[Any if each.value else bool | None, each.value, each.target]
        for field, each in fields.items()
    }
    defaults = {
        field: option(None, each.help, common=each.common) for field, each in fields.items()
    }
    body = {"__annotations__": annotations, "__module__": __name__, **defaults, **settings}
    return type(name, bases, body)


def unknown_option(name: str, known: list[str]) -> BadInput:
    near = names_like(name, known, 3)
    return BadInput(
        f"there is no option {quoted(name)}" + (f". Did you mean {either(near)}?" if near else "")
    )


def _own_fields(owner: type) -> list[str]:
    inherited = {name for base in owner.__bases__ for name in getattr(base, "model_fields", ())}
    return [name for name in getattr(owner, "model_fields", ()) if name not in inherited]
