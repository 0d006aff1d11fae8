"""The `serve` command, which starts the web app."""

import gc
import webbrowser
from threading import Thread
from typing import Annotated

from navicomp.api.caller import Caller
from navicomp.cli.parser import Parser
from navicomp.core.fields import NAME, whole
from navicomp.core.files import PATH, UserFile
from navicomp.core.request import Request, option


class Serve(Request):
    port: Annotated[int, whole(0, 65535)] = option(4242, "the port; 0 takes any free one")
    no_browser: bool = option(False, "do not open the browser")
    lan: bool = option(False, "let the players' phones in, over the local network")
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

    from navicomp.web import server
    from navicomp.web.access import Access
    from navicomp.web.viewers import AppState

    def ready() -> None:
        lines = [f"navicomp is at {access.gm_url}"]
        lines += [f"The players' link is {url}" for url in access.player_urls if access.lan]
        print(*lines, "Ctrl+C stops it.", sep="\n", flush=True)
        if not request.no_browser:
            Thread(target=webbrowser.open, args=(access.gm_url,), daemon=True).start()

    with server.listen(request.port, lan=request.lan) as listener:
        addresses = server.lan_addresses() if request.lan else ()
        access = Access(listener.getsockname()[1], request.lan, addresses)
        # Commands turn the collector off, but a server runs all evening.
        gc.freeze()
        gc.enable()
        server.serve(listener, AppState(access, request.campaign, house), ready)
