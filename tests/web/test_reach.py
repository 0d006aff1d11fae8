"""Every command of the GM's is offered on some screen, in plain words."""

import html
import re
from urllib.parse import urlsplit

import pytest

from navicomp.api import commands
from navicomp.games import GAMES, actions_of
from navicomp.web import actions

# The addresses in links, forms and buttons.
ADDRESSES = re.compile(r'(?:href|action|data-do|data-import)="(/[^"#]*)')
# These are sent to addresses of their screens' own, and the tests of those screens click them.
RUN_BY_A_SCREEN = {"jump", "job fly", "resume", "stop", "divert", "abandon"}
# For each game: where the ship starts, a trip, and a crew.
EVENINGS = {
    "ffg": ("Hoth", "Bespin", {"intellect": 3, "rank": 2}),
    "d6": ("Hoth", "Bespin", {"skill": "5D"}),
    "serenity": ("Ezra", "Athens", {"attribute": "d8", "skill": "d6"}),
    "spelljammer": ("Bral", "Far Rock", {"rank": 10, "bonus": 60}),
}
OWN_PLACE = {"ffg": {"grid": "K-17"}, "serenity": {"zone": "Border", "value": 3}}
OWN_PLACE |= {"d6": OWN_PLACE["ffg"], "spelljammer": {"x": 300, "y": 0}}
# A ship is offered only the upkeep that it needs.
WORN = {"ffg": {"at": "Tatooine", "stale": 1, "mynocks": True}, "d6": {"mynocks": True}}


def furnish(server, game):
    """Give a campaign one of each thing that has buttons beside it."""
    start, end, crew = EVENINGS[game]
    server("campaign new", name="Other", system=game)
    server("campaign new", name="Run", system=game, ship="Gull", at=start)
    server(f"{game} atlas add", name="Far Rock", **OWN_PLACE[game])
    server(f"{game} atlas add", name="Lair", secret=True, **OWN_PLACE[game])
    server(f"{game} atlas hazard", target="Far Rock", name="Pirates", obstacle=1)
    server(f"{game} ship set", consumables="60d")
    server(f"{game} ship add", name="Hawk", **WORN.get(game, {}))
    for name in ("Hera", "Wash"):
        server(f"{game} navigator add", name=name, **crew)
    server(f"{game} job add", name="Spice", to=end)
    server("note add", text="Open")
    server("note add", text="Shut", secret=True)
    server(f"{game} house set", rule="calendar.era", value="YK")


def paths_in(text):
    return {urlsplit(each).path for each in ADDRESSES.findall(text)}


def offered(server, *starts):
    """Follow the links from some pages, and return each path that is offered on the way."""
    paths, waiting, opened = set(), list(starts), set()
    while waiting:
        reply = server.http.get(address := waiting.pop(), follow_redirects=True)
        assert reply.status_code == 200, address
        paths |= paths_in(reply.text)
        for link in map(html.unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', reply.text)):
            # One visit to each path is enough, but the Atlas has a page for each of its lists.
            page = urlsplit(link).path, *re.findall(r"[?&]list=([^&]*)", link)
            if page not in opened and not link.startswith(("/save", "/openapi", "/players")):
                opened.add(page)
                waiting.append(link)
    return paths


@pytest.mark.parametrize("game", GAMES)
def test_every_command_is_offered_on_a_screen(server, game):
    furnish(server, game)
    paths = offered(
        server, f"/{game}?destination={EVENINGS[game][1]}", f"/{game}/card?name=Far+Rock"
    )
    server(f"{game} encounter starter")
    server(f"{game} encounter roll")
    # Redo is offered once there is something to bring back.
    server("wait", time="1h")
    server("undo")
    paths |= paths_in(server.http.get("/campaign").text)
    missing = []
    for own, command in (commands.commands_of(None) | commands.commands_of(game)).items():
        path = command.full_name.replace(" ", "/")
        ways = {f"/do/{path}", f"/save/{path}"}
        # Showing a list is enough for a command that reads, but one that writes needs a button.
        if not command.writes or own in RUN_BY_A_SCREEN:
            ways.add(urlsplit(actions.action_for(game, own).screen.format(game=game)).path)
        if not paths & ways:
            missing.append(own)
    # A game that has no ship models has nothing for that list to show.
    assert missing == ([] if server(f"{game} ship models")["models"] else ["ship models"])


@pytest.mark.parametrize("game", GAMES)
def test_every_command_has_words_of_its_own(game):
    names = {*commands.names(None), *commands.names(game)}
    assert names - {*actions.SHARED, *actions_of(game)} == set()
    assert set(actions_of(game)) <= names
