"""Checks each request's Host, Origin and key, and adds security headers to every reply."""

import secrets
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

PLAYERS = "/players/"

_STATIC = "/static/"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Besides every `X-Forwarded-...`, the headers by which a proxy or a tunnel shows itself.
_PROXY_HEADERS = ("forwarded", "via", "x-real-ip", "cf-connecting-ip", "true-client-ip")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _new_key() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Access:
    """The server's port and keys.

    `addresses` are this computer's on the network, the likeliest first.
    """

    port: int
    lan: bool = False
    addresses: tuple[str, ...] = ()
    gm_key: str = field(default_factory=_new_key)
    player_key: str = field(default_factory=_new_key)

    @property
    def gm_url(self) -> str:
        url = f"http://127.0.0.1:{self.port}/"
        return f"{url}?key={self.gm_key}" if self.lan else url

    @property
    def player_path(self) -> str:
        return PLAYERS + self.player_key

    @property
    def player_urls(self) -> list[str]:
        hosts = self.addresses or ("127.0.0.1",)
        return [f"http://{host}:{self.port}{self.player_path}/" for host in hosts]

    @property
    def cookie(self) -> str:
        # Cookies are shared between ports, and two tables may run on one computer.
        return f"navicomp-{self.port}"


class Guard:
    """Middleware that checks every request before it is routed."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if scope["path"].startswith(_STATIC) and message["status"] < 400:
                    headers["Cache-Control"] = "max-age=86400"
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        reply = _foreign(request) or self._locked_out(request) or self._app
        await reply(scope, receive, send_with_headers)

    def _locked_out(self, request: Request) -> Response | None:
        access, path = self._access, request.scope["path"]
        if path.startswith(PLAYERS):
            if _same(path.split("/")[2], access.player_key):
                return None
            return _refusal(request, 403, "This link is out of date. Scan the GM's code again.")
        if path.startswith(_STATIC) or not (access.lan or _is_forwarded(request)):
            return None
        if path == "/" and _same(request.query_params.get("key", ""), access.gm_key):
            # The key leaves the address bar at once, where the players could read it.
            reply = RedirectResponse("/", 303)
            reply.set_cookie(access.cookie, access.gm_key, httponly=True, samesite="lax")
            return reply
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        offered = (bearer, request.cookies.get(access.cookie, ""))
        if any(_same(key, access.gm_key) for key in offered):
            return None
        message = "This needs the GM's key. Open the link that `navicomp serve` printed."
        if not access.lan:
            message = "A forwarded request needs the GM's key, which is printed for LAN play."
        refusal = _refusal(request, 401, message)
        refusal.headers["WWW-Authenticate"] = "Bearer"
        return refusal


def _is_forwarded(request: Request) -> bool:
    """Return whether a request came through a proxy or a tunnel, and so from anywhere."""
    return any(name.startswith("x-forwarded") or name in _PROXY_HEADERS for name in request.headers)


def _foreign(request: Request) -> Response | None:
    """Return a refusal if another site sent the request, even by rebinding DNS."""
    headers, host = request.headers, request.headers.get("host", "")
    try:
        parts = urlsplit(f"//{host}")
        name = parts.hostname if parts.netloc == host and "@" not in host else None
        _ = parts.port
    except ValueError:
        name = None
    if name not in (*_LOOPBACK, request.scope["server"][0]):
        return _refusal(request, 403, "That Host is not this server's. Use the printed address.")
    embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and (
        headers.get("sec-fetch-mode") != "navigate"
    )
    if embedded or headers.get("origin", f"http://{host}") != f"http://{host}":
        return _refusal(request, 403, "Requests from other sites are refused.")
    return None


def _same(offered: str, key: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), key.encode())


def _refusal(request: Request, status: int, message: str) -> Response:
    if "/api/" in request.scope["path"]:
        return JSONResponse({"error": message, "field": None}, status)
    return PlainTextResponse(message, status)
