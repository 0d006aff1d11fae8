"""The navigator's seat: what a player at the helm can do, and what stays the GM's."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from playwright.sync_api import expect
from web.helm import Seat, hand_over_helm

# Where the ship is, where it goes, and its navigator.
TABLES = {
    "ffg": ("Tatooine", "Ryloth", {"intellect": 3, "rank": 2}),
    "d6": ("Tatooine", "Bespin", {"skill": "5D"}),
    "serenity": ("Persephone", "Ariel", {"attribute": "d8", "skill": "d10"}),
    "spelljammer": ("Bral", "Beacon", {"rank": 10, "bonus": 70}),
}


@pytest.fixture
def table(serve):
    def lay(game):
        server, (here, there, skills) = serve("--lan"), TABLES[game]
        server("campaign new", name="Helm", system=game)
        if game == "spelljammer":
            server("spelljammer atlas add", name=here, x=0, y=0)
            server("spelljammer atlas add", name=there, x=100, y=0, no_anchor=True)
        server(f"{game} navigator add", name="Vex", **skills)
        speed = {"astral_speed": 100} if game == "spelljammer" else {}
        server(f"{game} ship add", name="Gull", at=here, **speed)
        return server

    return lay


def set_out(server, game, **more):
    return server(f"{game} jump", **{"destination": TABLES[game][1], "stepwise": True} | more)


def accept_address(server):
    found = re.search(r'"(/helm/accept[^"]+)"', server.http.get("/helm/changes?seen=-").text)
    return found and found[1]


@pytest.mark.parametrize("game", TABLES)
def test_a_phone_proposes_the_gm_accepts_and_everyone_sees_the_dice(table, visit, game):
    server, there = table(game), TABLES[game][1]
    gm = visit(server.link)
    gm.goto(f"{server.url}/invite")
    gm.click("#helm-button")
    phone = visit(server.url + gm.get_attribute("#helm-preview", "href"), 390, 844)
    watcher = visit(f"{server.url}{server.players}/", 390, 844)
    gm.goto(f"{server.url}/campaign")

    phone.click("#plot-next")
    phone.get_by_label("To", exact=True).fill(there)
    phone.keyboard.press("Enter")
    phone.click("#propose")
    for screen in (phone.locator("#proposed"), watcher.locator("#proposed")):
        expect(screen).to_contain_text("Waiting for the GM")
    expect(gm.locator("#proposal h2")).to_have_text(f"{TABLES[game][0]} → {there}")
    gm.click("#accept")
    gm.wait_for_selector("#step")
    expect(gm.locator("#accept")).to_have_count(0)
    while (question := server("resume")["question"])["name"] != "check":
        server("resume", answer=[question["suggested"]])

    expect(phone.locator("#asked")).to_have_text(question["prompt"])
    expect(phone.locator("#auto, #back, #abandon")).to_have_count(0)
    expect(watcher.locator("#roll")).to_have_count(0)
    with phone.expect_response(re.compile("/answer")):
        phone.click("#roll")
    phone.wait_for_selector(".hero .thrown")
    story = server("trip")["entries"][0]["trip"]["story"]
    check = next(beat["text"] for beat in story if beat["kind"] == "check")
    for screen in (phone, watcher, gm):
        expect(screen.locator(".hero")).to_contain_text(check)


def test_real_dice_and_spends_from_the_phone_with_the_gm_stepping_in(table, visit):
    server = table("ffg")
    set_out(server, "ffg")
    phone = visit(f"{server.url}{hand_over_helm(server)}/", 390, 844)
    gm = visit(server.link)
    gm.goto(f"{server.url}/ffg/fly")
    phone.fill("#typed", "banana")
    phone.click("#enter")
    expect(phone.locator("#refusal")).to_contain_text("banana")
    phone.fill("#typed", "3 success 2 threat")
    # Something else changes meanwhile, and what is being typed is kept.
    server("note add", text="The cantina is shut")
    expect(phone.locator("#live")).to_contain_text("The cantina is shut")
    phone.click("#enter")
    expect(gm.locator("#choice-slower")).to_be_visible()
    expect(phone.locator("#choice-slower, #choice-done")).to_have_count(0)
    phone.click("#choice-faster")
    expect(gm.locator("#step .tally")).to_contain_text("Travel time -")

    gm.click("#back")
    expect(phone.locator("#step .tally")).not_to_contain_text("Travel time -")
    gm.click("#choice-done")
    expect(phone.locator("#choice-faster")).to_have_count(0)


def test_taking_the_helm_back_leaves_the_phone_watching(table, visit):
    server = table("d6")
    set_out(server, "d6")
    seat = Seat(server)
    turn, phone = seat.turn(), visit(f"{server.url}{seat.base}/", 390, 844)
    phone.wait_for_selector("#map[data-ready]")
    server.http.post("/invite/helm/back")
    expect(phone.locator("#toast")).to_have_text("The GM has taken back the helm.")
    expect(phone.locator("#roll")).to_have_count(0)
    # The old link does not come back to life when someone else is given the helm.
    assert Seat(server).base != seat.base
    for base in (seat.base, server.players):
        action = turn[0].replace(seat.base, base)
        assert seat.answer("roll", (action, turn[1])).status_code == 403
        assert seat.send("POST", f"{base}/propose?destination=Hoth").status_code == 403
    server("resume", answer=["60"])
    expect(phone.locator("h1")).to_have_text("Gull is at Bespin")


def test_a_phone_says_when_it_is_behind_and_catches_up(table, chromium):
    server = table("d6")
    with chromium.new_context() as browser:
        phone = browser.new_page()
        phone.goto(f"{server.url}{server.players}/")
        phone.wait_for_selector("#map[data-ready]")
        browser.set_offline(True)
        expect(phone.locator("#behind")).to_contain_text("This screen is behind")
        server("d6 jump", destination="Bespin", rolled=["60"])
        browser.set_offline(False)
        expect(phone.locator("h1")).to_have_text("Gull is at Bespin")
        expect(phone.locator("#behind")).to_be_empty()

        def sleep(hidden):
            phone.evaluate(
                """(value) => {
                    Object.defineProperty(document, "hidden", { value, configurable: true });
                    document.dispatchEvent(new Event("visibilitychange"));
                }""",
                hidden,
            )

        sleep(True)
        server("undo")
        phone.wait_for_timeout(300)
        expect(phone.locator("h1")).to_have_text("Gull is at Bespin")
        sleep(False)
        expect(phone.locator("h1")).to_have_text("Gull is at Tatooine")


def test_threat_despair_and_the_gms_orders_are_refused(table):
    server = table("ffg")
    set_out(server, "ffg")
    seat, before = Seat(server), server("log", all=True)
    for answer in ("auto", "stop", "divert Hoth", "difficulty=0", "add=bb", "drop_out_after=1h"):
        assert seat.answer(answer).status_code == 403, answer
    action, token = seat.turn()
    for more in ({"back": True}, {"finish": True}, {"answer": ["roll", "done"]}, {"step": None}):
        body = {"answer": "roll", "step": token} | more
        assert seat.send("POST", action, json=body).status_code == 422, more
    for command in ("resume", "undo", "ffg/jump", "ffg/ship/set", "players/renew"):
        assert seat.send("POST", f"{seat.base}/api/{command}").status_code == 403
    assert seat.send("POST", "/helm/accept").status_code == 401
    assert server("log", all=True) == before

    assert seat.answer("2 success 3 threat 1 triumph 1 despair").is_success
    for answer in ("slower", "double-time", "drive-damage", "done", "auto"):
        assert seat.answer(answer).status_code == 403, answer
    assert all(seat.answer(answer).is_success for answer in ("half-time", "faster"))
    assert server("resume")["answers"][1:] == ["half-time", "faster"]


def test_a_mishap_is_the_gms_to_roll(table):
    server = table("d6")
    set_out(server, "d6", difficulty=20)
    seat = Seat(server)
    turn = seat.turn()
    seat.answer("15")
    while seat.turn():
        seat.answer("no")
    waiting = server("resume")
    assert waiting["question"]["name"] == "mishap"
    for token in (turn[1], waiting["step"]):
        assert seat.answer("roll", (turn[0], token)).status_code == 409


@pytest.mark.parametrize(
    ("game", "spend", "more"),
    [
        ("d6", "force_point=true", {}),
        ("d6", "character_points=2", {}),
        ("serenity", "plot_points=2", {"rlm": 6}),
    ],
)
def test_points_are_spent_before_the_roll(table, game, spend, more):
    server = table(game)
    dice, seat = set_out(server, game, **more)["question"]["dice"], Seat(server)
    assert f'name="{spend.partition("=")[0]}"' in seat.page()
    assert 'name="difficulty"' not in seat.page()
    assert seat.answer(spend).is_success
    assert server("resume")["question"]["dice"] != dice
    assert seat.answer(spend + "?").status_code == 422


@pytest.mark.parametrize(
    ("game", "more", "rolled", "question"),
    [
        ("d6", {"difficulty": 20}, "18", "point"),
        ("serenity", {"rlm": 6, "difficulty": 9}, "7", "plot-points"),
    ],
)
def test_points_are_spent_after_the_roll(table, game, more, rolled, question):
    server = table(game)
    set_out(server, game, **more)
    seat = Seat(server)
    seat.answer(rolled)
    asked = server("resume")["question"]
    assert question in asked["name"]
    spend = next(choice["id"] for choice in asked["choices"] if choice["id"] != "no")
    assert f'data-answer="{spend}"' in seat.page()
    assert seat.answer(spend).is_success


def test_two_answers_to_one_question_count_once(table):
    server = table("ffg")
    seat = Seat(server)
    with ThreadPoolExecutor(4) as pool:
        for _ in range(8):
            step, turn, start = set_out(server, "ffg")["step"], seat.turn(), Barrier(4)

            def send(by_gm, step=step, turn=turn, start=start):
                start.wait()
                if by_gm:
                    said = {"answer": ["4 success"], "step": step}
                    return server.http.post("/api/resume", json=said).status_code
                return seat.answer("5 success", turn).status_code

            statuses = list(pool.map(send, (False, True, False, True)))
            assert sorted(statuses) == [200, 409, 409, 409]
            winner = "4 success" if statuses.index(200) % 2 else "5 success"
            assert server("resume")["answers"] == [winner]
            server("abandon")


def test_no_reply_to_the_seat_holds_a_secret(table):
    server = table("d6")
    server("d6 atlas add", name="Zyxwold", grid="K-18", secret=True)
    server("d6 atlas hazard", target="Bespin", name="Zyxmines", secret=True)
    server("d6 ship add", name="Zyxhunter", at="Hoth", secret=True)
    server("note add", text="Zyxplot", secret=True)
    seat = Seat(server)

    trip = set_out(server, "d6", seed=987654)
    turn = seat.turn()
    seat.answer("60")
    while (question := server("resume")["question"])["name"] != "secret-hazard":
        server("resume", answer=[question["suggested"]])
    assert ("Waiting for the GM" in seat.page(), seat.turn()) == (True, None)
    assert seat.answer("no", turn).status_code == 409
    server("abandon")

    for hidden in ({"destination": "Zyxwold"}, {"ship": "Zyxhunter", "skill": "5D"}):
        step = set_out(server, "d6", **hidden)["step"]
        assert seat.turn() is None
        assert seat.answer("roll", (turn[0], step)).status_code == 409
    for reply in seat.replies:
        assert not re.search(f"zyx|987654|{trip['step']}", reply.text, re.I), reply.url

    def told(name):
        asked = (f"{seat.base}/answer?ship={name}", step)
        replies = [seat.answer("roll", asked), seat.propose(destination=name)]
        return [(reply.status_code, reply.text.replace(name, "")) for reply in replies]

    assert told("Zyxhunter") == told("Zyxhuntex")
    assert told("Zyxwold") == told("Zyxwolt")


def test_the_gm_accepts_exactly_the_course_that_was_proposed_and_only_once(table):
    server = table("ffg")
    seat, plot = Seat(server), server("ffg plot", destination="Mandalore")
    other = plot["alternatives"][-1]
    seat.propose(destination="Hoth")
    replaced, before = accept_address(server), server("log", all=True)
    assert seat.propose(destination="Mandalore", course=other["id"], deadline="9d").is_success
    assert server.http.post(replaced).status_code == 409
    assert server("log", all=True) == before

    accept = accept_address(server)
    with ThreadPoolExecutor() as pool:
        taps = pool.map(lambda _: server.http.post(accept).status_code, range(2))
        assert sorted(taps) == [303, 409]
    flown = [leg["path"] for leg in server("trip")["entries"][0]["trip"]["legs"]]
    assert flown == [leg["path"] for leg in other["legs"]] != [leg["path"] for leg in plot["legs"]]
    assert "middle of a trip" in seat.propose(destination="Hoth").text


def test_a_proposal_holds_the_crews_choices_and_none_of_the_gms_figures(table):
    server = table("d6")
    seat = Seat(server)
    for edit in ({"skill": "12D"}, {"difficulty": 1}, {"drive": "x1/2"}, {"origin": "Hoth"}):
        assert seat.propose(destination="Bespin", **edit).status_code == 422, edit
    assert accept_address(server) is None
    seat.propose(origin="tatooine", destination="Bespin", hasty="true", extra_hours=3)
    shown = server.http.get("/helm/changes?seen=-").text
    assert sorted(re.findall("<li>(.*?)</li>", shown)) == ["Extra hours: 3", "Hasty"]


def test_a_proposal_ends_when_it_is_turned_down_or_the_table_moves_on(table):
    server = table("d6")
    seat = Seat(server)
    seat.propose(destination="Hoth")
    server.http.post(accept_address(server).replace("accept", "turn-down"))
    assert (accept_address(server), "turned it down" in seat.page()) == (None, True)
    for move_on in (
        lambda: seat.send("POST", f"{seat.base}/withdraw"),
        lambda: server("d6 ship set", at="Bespin"),
        lambda: server("campaign new", name="Next", system="d6", ship="Gull", at="Bespin"),
        lambda: server.http.post("/invite/helm/back"),
    ):
        assert seat.propose(destination="Hoth").is_success
        accept = accept_address(server)
        move_on()
        assert server.http.post(accept).status_code == 409
        assert (accept_address(server), 'id="proposed"' in seat.page()) == (None, False)


def test_with_a_split_party_the_seat_follows_the_latest_trip_and_can_take_the_other(table):
    server = table("d6")
    server("d6 ship add", name="Tern", at="Hoth", navigator="Vex")
    seat = Seat(server)
    for ship in ("Gull", "Tern"):
        set_out(server, "d6", ship=ship)
    assert seat.turn()[0].endswith("ship=Tern")
    other = re.search(r'href="([^"]+)">Take this one', seat.page())[1]
    assert "answer?ship=Gull" in seat.send("GET", other).text


def test_with_no_campaign_both_sides_are_told_that_the_helm_needs_one(server):
    assert "The helm needs a campaign" in server.http.get("/invite").text
    seat = Seat(server)
    assert "The helm needs a campaign" in seat.page()
    assert "no campaign open" in seat.propose(origin="Hoth", destination="Bespin").text


def test_dice_that_are_tapped_in_at_the_helm_outlast_a_reload(table, visit):
    server = table("d6")
    set_out(server, "d6")
    phone = visit(f"{server.url}{hand_over_helm(server)}/", 390, 844)
    for digit in "41":
        phone.click(f'[data-digit="{digit}"]')
    phone.reload()
    expect(phone.locator("#typed")).to_have_value("41")
    phone.click("#enter")
    expect(phone.locator(".rolled").first).to_contain_text("41")


def roll_ahead(server, game, dice):
    """Have the helm end a trip that is flown meanwhile, and return the seat and its check."""
    seat, trip = Seat(server), set_out(server, game, meanwhile=True, seed=3)
    while question := trip["question"]:
        standing = [each["id"] for each in question["choices"] if each["lets_stand"]]
        answer = dice if question["name"] == "check" else (*standing, "roll")[0]
        if question["whose"] == "gm":
            server("resume", answer=[answer])
        else:
            assert seat.answer(answer).status_code == 200
        trip = server("resume") if server("status")["under_way"] else {"question": None}
    story = server("trip")["entries"][0]["trip"]["story"]
    return seat, [html.escape(beat["text"]) for beat in story if beat["kind"] == "check"][-1]


@pytest.mark.parametrize(
    ("game", "dice"),
    [("ffg", "1 success"), ("d6", "40"), ("serenity", "15"), ("spelljammer", "90")],
)
def test_the_helm_sees_its_own_roll_for_a_trip_that_is_flown_meanwhile(table, game, dice):
    server = table(game)
    seat, check = roll_ahead(server, game, dice)
    assert check in seat.page() and "Arrived" not in seat.page()
    server("undo")
    assert check not in seat.page()
    server("redo")
    assert check in seat.page()
    server("wait", time="next")
    assert 'id="rolled-ahead"' not in seat.page()


def test_the_helm_is_not_told_what_its_roll_ahead_led_to(table):
    server = table("serenity")
    seat, check = roll_ahead(server, "serenity", "3")
    story = server("trip")["entries"][0]["trip"]["story"]
    later = [beat["text"] for beat in story if beat["kind"] in ("roll", "effect")]
    assert check in seat.page()
    assert later and not any(html.escape(text) in seat.page() for text in later)
