"""Who is let in, how much they may send, and what the players are never told."""

import http.client
import re
import sys

import httpx
import pytest

from navicomp.api import commands

PLOT = {"squares": 3}


def test_foreign_hosts_and_origins_are_refused(server):
    def status(**headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return server.http.post("/api/ffg/plot", json=PLOT, headers=named).status_code

    assert status() == status(origin=server.url) == status(host=f"localhost:{server.port}") == 200
    for host in ("other.example", "localhost.other.example", "x@localhost", "localhost:x", "[", ""):
        assert status(host=host) == 403, host
    for origin in ("http://other.example", "null", "http://127.0.0.1:1", server.url + ".example"):
        assert status(origin=origin) == 403, origin
    assert status(sec_fetch_site="cross-site", sec_fetch_mode="no-cors") == 403


def test_every_reply_has_a_strict_policy(server):
    for path in (
        "/ffg",
        "/nowhere",
        "/static/1/web/static/page.js",
        "/static/1/games/serenity/map/verse.js",
        "/players/wrong/",
        "/ffg/briefing?squares=4",
    ):
        policy = server.http.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_with_lan_the_gm_needs_the_key_even_on_loopback(serve):
    server = serve("--lan")
    stranger, player_key = server.stranger, server.players.split("/")[2]
    assert min(len(server.key), len(player_key)) >= 22
    for path in ("/", "/ffg", "/campaign", "/invite", "/openapi.json", f"/?key={player_key}"):
        assert stranger.get(path).status_code == 401, path
    for key in ("", "wrong", player_key):
        headers = {"Authorization": f"Bearer {key}".strip()}
        assert stranger.post("/api/ffg/plot", json=PLOT, headers=headers).status_code == 401
    for path in ("/players//", "/players/wrong/", f"/players/{server.key}/"):
        assert stranger.get(path).status_code == 403, path
    for path in (
        f"{server.players}/%2e%2e/%2e%2e/campaign",
        "/static/%2e%2e/campaign",
        "/static/1/web/static/%2e%2e/access.py",
    ):
        assert stranger.get(path).status_code == 404, path
    page = stranger.get(server.players + "/")
    assert page.status_code == 200
    assert server.key not in page.text

    welcome = stranger.get(server.link)
    assert welcome.headers["location"] == "/"
    assert "httponly" in welcome.headers["set-cookie"].lower()
    assert stranger.post("/api/ffg/plot", json=PLOT).status_code == 200


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux answers on all of 127.0.0.0/8")
def test_only_with_lan_does_it_answer_on_another_of_its_addresses(serve):
    closed, shared = serve(), serve("--lan")
    assert shared.stranger.get(f"http://127.0.0.2:{shared.port}{shared.players}/").is_success
    with pytest.raises(httpx.ConnectError):
        closed.stranger.get(f"http://127.0.0.2:{closed.port}/")


def test_bodies_have_limits(server):
    def promised(path, size):
        connection = http.client.HTTPConnection("127.0.0.1", int(server.port), timeout=60)
        connection.request("POST", path, headers={"Content-Length": str(size)})
        reply = connection.getresponse()
        answer = reply.status, reply.read().decode()
        connection.close()
        return answer

    status, message = promised("/api/ffg/plot", 1_000_001)
    assert (status, "1 MB" in message) == (413, True)
    status, message = promised("/api/ffg/atlas/import", 70_000_000)
    assert (status, "50 MB" in message) == (413, True)
    assert promised(f"{server.players}/api/ffg/plot", 1_000_001)[0] == 413
    unannounced = (b" " * 100_000 for _ in range(11))
    assert server.http.post("/api/ffg/plot", content=unannounced).status_code == 413


def test_players_can_only_read_and_only_the_open_campaign(server):
    server("campaign new", name="Elsewhere", system="d6")
    server("campaign new", name="Open", system="ffg", ship="Gull", at="Hoth")
    api, before = f"{server.players}/api/", server("log", all=True)
    for name in commands.all_names():
        if not commands.command_named(name).for_players:
            assert server.stranger.post(api + name.replace(" ", "/")).status_code == 403, name
    for fields in ({"campaign": "Elsewher"}, {"no_campaign": True}, {"players": False}):
        reply = server.stranger.post(api + "status", json=fields)
        assert reply.status_code == 422
        assert "Elsewhere" not in reply.text
    assert server.stranger.post(api + "d6/plot", json={"hours": 4}).status_code == 422
    assert server("log", all=True) == before


PLACES = {
    "ffg": ("Hoth", "Bespin", {"grid": "K-18"}, {"intellect": 3, "rank": 2}),
    "d6": ("Hoth", "Bespin", {"grid": "K-18"}, {"skill": "9D"}),
    "serenity": ("Ariel", "Sihnon", {"zone": "Core", "value": 40}, {"attribute": "d12"}),
    "spelljammer": ("Bral", "Beacon", {"x": 50, "y": 9}, {"rank": 10, "bonus": 90}),
}


@pytest.mark.parametrize("game", PLACES)
def test_no_reply_to_a_player_holds_a_secret(serve, game):
    server, (here, there, spot, skills) = serve("--lan"), PLACES[game]
    server("campaign new", name="Open", system=game)
    if game == "spelljammer":
        server("spelljammer atlas add", name=here, x=0, y=0)
        server("spelljammer atlas add", name=there, x=100, y=0)
    server(f"{game} navigator add", name="Vex", **skills)
    server(f"{game} ship add", name="Gull", at=here)
    server(f"{game} atlas add", name="Zyxwold", secret=True, **spot)
    server(f"{game} ship add", name="Zyxhunter", at=there, secret=True)
    server(f"{game} atlas hazard", target=there, name="Zyxmines", obstacle=1, secret=True)
    server("note add", text="Zyxplot", secret=True)
    ends = {"origin": here, "destination": there}
    near_misses = [{}, ends, ends | {"destination": "Yxwold"}, {"name": "Yxwold"}, {"name": there}]
    near_misses += [ends | {"ship": "Yxhunter"}, ends | {"rival": "Yxhunter"}, {"entry": 5}]
    readable = [name for name in commands.all_names() if commands.command_named(name).for_players]
    base = server.players

    def everything():
        for fields in near_misses:
            yield server.stranger.get(f"{base}/plot", params=fields)
            for name in readable:
                takes = commands.command_named(name).request.model_fields
                if fields.keys() <= takes.keys() and name.split()[0] not in PLACES.keys() - {game}:
                    yield server.stranger.post(f"{base}/api/{name.replace(' ', '/')}", json=fields)
        yield server.stranger.get(f"{base}/")

    trip = server(f"{game} jump", destination="Zyxwold", stepwise=True, seed=1)
    replies = list(everything())
    if trip.get("question"):
        server("resume", finish=True)
    replies += everything()
    assert sum(reply.status_code == 200 for reply in replies) > 20
    for reply in replies:
        assert reply.status_code < 500
        assert not re.search("zyx|miranda", reply.text, re.I), reply.url
    server(f"{game} atlas reveal", name="Zyxwold")
    assert "Zyxwold" in server.stranger.post(f"{base}/api/{game}/atlas/map").text


def test_a_broken_campaign_tells_the_players_nothing(server, home):
    server("campaign new", name="Zyx one", system="ffg")
    server("campaign new", name="Zyx two", system="ffg")
    base, file = server.players, home / "campaigns" / "zyxtwo.navicomp"
    for damage in (lambda: file.write_bytes(b"not a campaign" * 100), file.unlink):
        damage()
        for reply in (server.http.get(f"{base}/"), server.http.post(f"{base}/api/status")):
            assert reply.status_code == 409
            assert "ask the GM" in reply.text
            assert not re.search(r"zyx|\.navicomp", reply.text, re.I)
        assert server.http.get("/campaign").status_code == 200


def test_players_follow_a_trip_with_no_campaign_unless_it_is_secret(server):
    trip = "/serenity/fly?origin=Ariel&attribute=d8&seed=1&destination="
    server.http.get(trip + "Sihnon")
    assert "Ariel → Sihnon" in server.http.get(server.players + "/").text
    assert "Miranda" in server.http.get(trip + "Miranda").text
    assert "miranda" not in server.http.get(server.players + "/").text.lower()


@pytest.mark.parametrize("lan", [(), ("--lan",)])
def test_a_forwarded_request_always_needs_a_key(serve, lan):
    server = serve(*lan)
    for header in ("X-Forwarded-For", "X-Forwarded-Proto", "Forwarded", "X-Real-IP", "Via"):
        headers = {header: "tunnel", "Host": "localhost"}
        assert server.stranger.get("/campaign", headers=headers).status_code == 401
        plot = {"url": "/api/ffg/plot", "json": PLOT, "headers": headers}
        assert server.stranger.post(**plot).status_code == 401
        assert server.http.post(**plot).is_success == bool(lan)
        assert server.stranger.get(f"{server.players}/", headers=headers).is_success
