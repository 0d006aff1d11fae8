"""The OpenAPI document, from the commands' own request models and results."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from navicomp import __version__
from navicomp.api import commands
from navicomp.games import GAMES
from navicomp.web.api import WhichCampaign
from navicomp.web.bodies import BODY_MEGABYTES, UPLOAD_MEGABYTES

Schema = dict[str, Any]

_TYPES = {
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    Fraction: "number",
    NoneType: "null",
}
_ERROR = {
    "type": "object",
    "required": ["error", "field"],
    "properties": {
        "error": {"type": "string", "description": "the cause and the mend"},
        "field": {"type": ["string", "null"], "description": "the field at fault, if one is"},
        "suggestions": {"type": "array", "items": {"type": "string"}},
    },
}
_REFUSALS = {
    "400": "The body is not a JSON object",
    "401": "The server runs with --lan, and the GM's key is missing or wrong",
    "403": "The Host or Origin is foreign",
    "409": "The campaign is missing, unreadable or in the wrong state",
    "413": f"The body is over {BODY_MEGABYTES} MB, or its files are over {UPLOAD_MEGABYTES} MB",
    "422": "A value cannot be used, or the trip cannot be made",
}


@cache
def document() -> Schema:
    schemas: dict[str, Schema] = {"Error": _ERROR}
    paths = {
        "/api/" + name.replace(" ", "/"): {"post": _operation(name, schemas)}
        for name in commands.all_names()
    }
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "navicomp",
            "version": __version__,
            "description": "Each command is one POST. Each game adds its own figures to a result.",
        },
        "paths": paths,
        "security": [{}, {"key": []}],
        "components": {
            "schemas": schemas,
            "responses": {
                status: {"description": help, "content": _json(_ref("Error"))}
                for status, help in _REFUSALS.items()
            },
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(name: str, schemas: dict[str, Schema]) -> Schema:
    command, first = commands.command_named(name), name.partition(" ")[0]
    body = command.request.model_json_schema()
    body["properties"] |= WhichCampaign.model_json_schema()["properties"]
    refusals = {status: {"$ref": f"#/components/responses/{status}"} for status in _REFUSALS}
    result = {"description": "The result", "content": _json(_schema(command.result, schemas))}
    return {
        "operationId": name.replace(" ", "_"),
        "summary": command.help,
        "tags": [GAMES.get(first, "Campaign")],
        "requestBody": {"required": "required" in body, "content": _json(body)},
        "responses": {"200": result, **refusals},
    }


def _schema(kind: Any, schemas: dict[str, Schema]) -> Schema:
    """Return the schema of the JSON that `plain` makes of a type.

    Pydantic's own would list the internal fields and miss subclasses.
    """
    origin, parts = get_origin(kind), get_args(kind)
    if isinstance(kind, TypeVar):
        return _schema(kind.__bound__, schemas)
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(part, schemas) for part in parts]}
    if origin is Literal:
        return {"enum": list(parts)}
    if origin in (dict, Mapping):
        return {"type": "object", "additionalProperties": _schema(parts[1], schemas)}
    if origin and hasattr(origin, "__iter__"):
        return {"type": "array", "items": _schema(parts[0], schemas)}
    if kind in _TYPES:
        return {"type": _TYPES[kind]}
    if not (is_dataclass(kind) or hasattr(kind, "_fields") or hasattr(kind, "__total__")):
        return {}
    name: str = kind.__name__
    if name not in schemas:
        schemas[name] = {"type": "object"}
        internal = [f.name for f in fields(kind) if f.metadata] if is_dataclass(kind) else []
        schemas[name]["properties"] = {
            field: _schema(hint, schemas)
            for field, hint in get_type_hints(kind).items()
            if field not in internal
        }
    return _ref(name)


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}
