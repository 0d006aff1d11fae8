"""Reading a request's JSON, within the limits, and the command that its address names."""

import json
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request

from navicomp.api import commands
from navicomp.core.errors import BadInput, CampaignError, NavicompError
from navicomp.core.files import MEGABYTE
from navicomp.engine.command import Command

BODY_MEGABYTES = 1
UPLOAD_MEGABYTES = 50


def command_at(request: Request) -> str:
    name: str = request.path_params["command"].replace("/", " ")
    try:
        commands.command_named(name)
    except BadInput as error:
        raise HTTPException(404, error.message) from None
    return name


def takes_files(command: Command) -> bool:
    values = (option.value for option in command.request.options().values())
    return any(value and value.kind == "file" for value in values)


async def fields_in(request: Request, *, uploads: bool = False) -> dict[str, Any]:
    # Base64 makes a file a third larger.
    most = BODY_MEGABYTES * MEGABYTE + (UPLOAD_MEGABYTES * MEGABYTE * 4 // 3 if uploads else 0)
    limit = f"{UPLOAD_MEGABYTES} MB of files" if uploads else f"{BODY_MEGABYTES} MB"
    too_large = HTTPException(413, f"the request is larger than the limit of {limit}")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    try:
        fields = json.loads(body or "{}")
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"the body is not JSON: {error}") from None
    if not isinstance(fields, dict):
        raise HTTPException(400, 'the body must be a JSON object, like {"destination": "NAME"}')
    return fields


def status_of(error: NavicompError) -> int:
    return 409 if isinstance(error, CampaignError) else 422
