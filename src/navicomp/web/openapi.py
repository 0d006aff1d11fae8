"""The OpenAPI document, from the commands' own request models and results."""

from functools import cache

from navicomp import __version__
from navicomp.api import commands
from navicomp.core.result_json import Schema, schemas_of
from navicomp.games import GAMES
from navicomp.web.api import WhichCampaign
from navicomp.web.bodies import BODY_MEGABYTES, UPLOAD_MEGABYTES

_SCHEMA_REF = "#/components/schemas/{model}"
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
    results = {name: commands.command_named(name).result for name in commands.all_names()}
    schemas, definitions = schemas_of(dict.fromkeys(results.values()), _SCHEMA_REF)
    paths = {
        "/api/" + name.replace(" ", "/"): {"post": _operation(name, schemas[result])}
        for name, result in results.items()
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
            "schemas": {"Error": _ERROR, **definitions},
            "responses": {
                status: {"description": help, "content": _json(_ref("Error"))}
                for status, help in _REFUSALS.items()
            },
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(name: str, result_schema: Schema) -> Schema:
    command, first = commands.command_named(name), name.partition(" ")[0]
    body = command.request.model_json_schema()
    body["properties"] |= WhichCampaign.model_json_schema()["properties"]
    refusals = {status: {"$ref": f"#/components/responses/{status}"} for status in _REFUSALS}
    result = {"description": "The result", "content": _json(result_schema)}
    return {
        "operationId": name.replace(" ", "_"),
        "summary": command.help,
        "tags": [GAMES.get(first, "Campaign")],
        "requestBody": {"required": "required" in body, "content": _json(body)},
        "responses": {"200": result, **refusals},
    }


def _ref(name: str) -> Schema:
    return {"$ref": _SCHEMA_REF.format(model=name)}


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}
