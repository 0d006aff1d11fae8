"""The `serve` command, which starts the web app."""

import gc
import re
import webbrowser
from threading import Thread
from typing import Annotated

from navicomp.api.caller import Caller
from navicomp.cli.parser import Parser
from navicomp.core.errors import BadInput, quoted
from navicomp.core.fields import NAME, Value, whole
from navicomp.core.files import PATH, UserFile
from navicomp.core.request import Request, option

_SITE = re.compile(r"https://(?P<name>[a-z0-9-]+(\.[a-z0-9-]+)+)(:443|(?P<port>:[0-9]{1,5}))?/?")


def _read_public_url(value: object) -> str:
    """Return a tunnel's address as a browser writes it in `Origin`."""
    site = _SITE.fullmatch(str(value).strip().lower())
    if not site or site["name"] == "127.0.0.1":
        raise BadInput(
            "must be the tunnel's own address: https:// and its name, with nothing after that, "
            f"as in https://table.example; not {quoted(value)}"
        )
    return f"https://{site['name']}{site['port'] or ''}"


class Serve(Request):
    port: Annotated[int, whole(0, 65535)] = option(4242, "the port; 0 takes any free one")
    no_browser: bool = option(False, "do not open the browser")
    lan: bool = option(False, "let the players' phones in, over the local network")
    public_url: Annotated[str | None, Value(_read_public_url, "URL")] = option(
        None, "let far-away players in, at this https address of a tunnel that you run"
    )
    campaign: Annotated[str | None, NAME] = option(None, "a campaign other than the current one")
    house: Annotated[str | None, PATH] = option(None, "a TOML file of house rules")


def serve(arguments: list[str]) -> None:
    words, options = Parser("serve", "Open the app in the browser", Serve).read(arguments)
    request = Serve.read(Serve.name_words(words) | options)
    house = UserFile.read(request.house) if request.house else None
    # A wrong name or a bad file should be reported here, not on every page.
    caller = Caller(request.campaign, house=house)
    if request.campaign:
        with caller.open(None) as transaction:
            transaction.scene()

    from navicomp.campaign import keys
    from navicomp.web import server
    from navicomp.web.access import Access, link_to_watch
    from navicomp.web.viewers import AppState

    def ready() -> None:
        lines = [f"navicomp is at {access.gm_url}"]
        if access.is_shared:
            urls = access.urls_of(link_to_watch(keys.current()))
            lines += [f"The players' link is {url}" for url in urls]
        if access.public_url:
            lines.append(f"Your tunnel must lead to http://127.0.0.1:{access.port}")
        print(*lines, "Ctrl+C stops it.", sep="\n", flush=True)
        if not request.no_browser:
            Thread(target=webbrowser.open, args=(access.gm_url,), daemon=True).start()

    with server.listen(request.port, lan=request.lan) as listener:
        addresses = server.lan_addresses() if request.lan else ()
        access = Access(listener.getsockname()[1], request.lan, addresses, request.public_url)
        # A command hardly collects its garbage, but a server runs all evening.
        gc.freeze()
        gc.set_threshold(20_000)
        server.serve(listener, AppState(access, request.campaign, house), ready)
