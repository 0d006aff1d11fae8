"""Trips on the campaign's clock, in Chromium: changing them on the way, and flying several."""

import json
import re

import pytest
from playwright.sync_api import expect

CREW = "origin=Tatooine&skill=5D"
# For each game: a trip, and a one-roll option with a value for it.
TRIPS = {
    "ffg": ("origin=Tatooine&destination=Bespin&intellect=3&rank=2", "add", "kk"),
    "d6": (f"{CREW}&destination=Bespin", "difficulty", "33"),
    "serenity": ("origin=Ezra&destination=Athens&attribute=d8&skill=d6&rlm=6", "difficulty", "19"),
    "spelljammer": ("miles=3000&rank=10&bonus=90&astral_speed=100", "modifier", "-30"),
}


@pytest.fixture
def campaign(server):
    server("campaign new", name="Voyaging", system="d6", ship="Gull", at="Tatooine")
    server("d6 navigator add", name="Vex", skill="5D")
    return server


@pytest.fixture(params=["in a campaign", "with none"])
def recorded(request):
    if is_recorded := request.param == "in a campaign":
        request.getfixturevalue("campaign")
    return is_recorded


def act(page, action):
    """Do something that the server answers, and wait for the page to be redrawn."""
    before = page.locator("#step").element_handle()
    action()
    page.wait_for_function("(form) => !form.isConnected", arg=before)


def press(page, selector):
    act(page, lambda: page.click(selector))


def enter(page, *results):
    for result in results:
        page.fill("#typed", result)
        press(page, "#enter")


def fly(server, visit, plot, button="#fly", game="d6"):
    page = visit(f"{server.url}/{game}?{plot}")
    page.click(button)
    page.wait_for_selector("#step .primary:focus")
    return page


def drawn(page):
    return json.loads(page.locator("#overlay").get_attribute("data-overlay"))


def ships_on(page):
    return {ship["name"]: ship["id"] for ship in drawn(page)["ships"]}


def test_a_change_shows_at_once_and_lasts_one_roll(server, visit, recorded):
    page = fly(server, visit, f"{CREW}&via=Bespin&destination=Hoth")
    page.fill("#typed", "4")
    page.get_by_text("This roll only").click()
    for checked, dice in ((True, "10D"), (False, "5D"), (True, "10D")):
        act(page, page.get_by_label("Force point").click)
        expect(page.get_by_label("Force point")).to_be_checked(checked=checked)
        expect(page.locator(".tray > p").first).to_have_text(dice)
        expect(page.locator("#leg-1-dice b")).to_have_text(dice)
    expect(page.locator("#typed")).to_have_value("4")

    page.get_by_label("Raise Obstacles").evaluate("(up) => [1, 2, 3].forEach(() => up.click())")
    expect(page.locator("#one-roll summary")).to_contain_text("Obstacles: 3")
    expect(page.locator("#asked")).to_contain_text("against 15")
    page.get_by_label("Difficulty", exact=True).fill("absurd")
    page.keyboard.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("Difficulty")
    page.get_by_label("Difficulty", exact=True).fill("")

    page.reload()
    enter(page, "40")
    expect(page.locator("#here")).to_contain_text("Bespin")
    expect(page.locator(".tray > p").first).to_have_text("5D")
    expect(page.locator("#one-roll .tag")).to_have_count(0)


def test_an_edit_between_steps_counts_from_the_next_roll(campaign, visit):
    page = fly(campaign, visit, "destination=Bespin")
    page.get_by_role("link", name="Edit ship").click()
    page.get_by_label("Drive class").fill("2")
    act(page, lambda: page.keyboard.press("Enter"))
    page.keyboard.press("Escape")
    expect(page.locator("#step .notes")).to_contain_text("time 1 day 8 hours, not 16 hours")
    enter(page, "40")
    expect(page.locator("#asked")).to_contain_text("Arrived at Bespin after 1 day 11 hours")


@pytest.mark.parametrize("game", TRIPS)
def test_every_game_takes_a_change_for_one_roll_and_can_be_stopped(server, visit, game):
    plot, option, value = TRIPS[game]
    server("campaign new", name="Changed", system=game, ship="Gull")
    page = fly(server, visit, plot, game=game)
    while not page.locator("#one-roll").count():
        press(page, "#step .primary")
    odds = page.locator(".leg-figures").first
    before = odds.inner_text()
    page.get_by_text("This roll only").click()
    page.fill(f"#next-roll-{option}", value)
    act(page, lambda: page.keyboard.press("Enter"))
    assert odds.inner_text() != before
    assert list(server("resume")["next_roll"]) == [option]
    press(page, "#stop")
    expect(page.locator("#asked")).to_contain_text("Stopped")


def test_a_ship_drops_out_is_diverted_and_stops(server, visit, recorded):
    page = fly(server, visit, f"{CREW}&destination=Bespin")
    for cancelled in (True, False):
        page.click("#drop-out")
        page.keyboard.type("8h\n")
        expect(page.locator("#dropping-out")).to_contain_text("after 8 hours")
        if cancelled:
            press(page, "#stay-in")
            expect(page.locator("#dropping-out")).to_have_count(0)
    enter(page, "40")
    place, when = page.inner_text("#here b"), page.inner_text("#here span")
    assert place.startswith("Deep space")
    assert when == (server("status")["date"] if recorded else "8 hours 30 minutes into the trip")
    expect(page.locator(".beat.drop_out")).to_contain_text(re.compile(f"{place}.*{when}", re.S))
    if recorded:
        expect(page.locator("#fleet")).to_contain_text(f"Gull at {place} → Bespin")

    page.click("#divert")
    page.keyboard.type("Nabo")
    page.get_by_role("option", name="Naboo").first.click()
    press(page, "#divert-go")
    expect(page.locator("#step .eyebrow")).to_contain_text("Tatooine → Naboo")
    press(page, "#stop")
    expect(page.locator("#asked")).to_contain_text(f"Stopped at {place}")
    press(page, "#back")
    enter(page, "60")
    expect(page.locator("#asked")).to_contain_text("Arrived at Naboo")
    expect(page.locator(".beat.arrival small")).to_have_text(page.inner_text("#here span"))

    press(page, "#back")
    expect(page.locator("#here b")).to_have_text(place)
    page.click("#abandon")
    expect(page.locator("h1")).to_have_text("No trip under way")
    if recorded:
        expect(page.locator("#fleet")).to_contain_text("Gull at Tatooine")


def test_a_dead_drive_leaves_the_ship_part_way_and_is_remembered(server, visit, recorded):
    page = fly(server, visit, f"{CREW}&destination=Bespin")
    press(page, "#minor-rolls")
    enter(page, "11")
    press(page, "#choice-no")
    enter(page, "2", "50")
    expect(page.locator("#asked")).to_contain_text("Stopped at Deep space")
    expect(page.locator("#step .rolled").first).to_contain_text("11, mishap")
    expect(page.locator("#step")).not_to_contain_text("Outcome")
    overlay = drawn(page)
    (trail,), (ship,) = overlay["trail"], overlay["ships"]
    assert (trail[0], trail[-1]) == ("tatooine", ship["id"])
    assert ship["id"].startswith("@")
    assert overlay["courses"][0]["legs"] == [{"path": trail}]

    page.click("#next")
    expect(page).to_have_title(re.compile("Deep space.* → Bespin"))
    expect(page.locator("#hero .error")).to_contain_text("drive")
    if not recorded:
        expect(page.get_by_label("Hours left", exact=True)).to_have_value("8")
        page.get_by_label("To", exact=True).fill("Naboo")
        page.keyboard.press("Enter")
        page.wait_for_url(re.compile("Naboo.*drive_damaged"))
        expect(page.get_by_label("Hours left", exact=True)).to_have_value("")


def test_a_retrys_new_pool_is_on_the_leg_card_and_the_phones(server, visit):
    server("campaign new", name="Retried", system="ffg", ship="Gull")
    page = fly(server, visit, TRIPS["ffg"][0], game="ffg")
    phone = visit(f"{server.url}{server.players}/", 390, 844)
    first = page.inner_text("#leg-1-dice b")
    expect(phone.locator("#to-roll")).to_have_text(first)
    enter(page, "1 failure 2 threat")
    press(page, "#choice-stale")
    while not page.locator(".tray").count():
        press(page, "#choice-yes" if page.locator("#choice-yes").count() else "#step .primary")
    again = server("resume")["question"]["dice"]["words"]
    assert again != first
    for shown in (page.locator("#leg-1-dice b"), phone.locator("#leg-1-dice b")):
        expect(shown).to_have_text(again)
    expect(phone.locator("#to-roll")).to_have_text(again)


@pytest.mark.parametrize("button", ["#roll", "#stop", "#abandon"])
def test_a_stale_tab_cannot_touch_the_next_trip(campaign, visit, button):
    page = fly(campaign, visit, "destination=Bespin")
    stale = visit(f"{campaign.url}/d6/fly")
    stale.wait_for_selector("#roll:focus")
    enter(page, "40")
    fresh = campaign("d6 jump", destination="Hoth", stepwise=True)
    stale.click(button)
    expect(stale.locator("#refusal")).to_contain_text("moved on")
    expect(stale.locator("#step .eyebrow")).to_contain_text("Bespin → Hoth")
    assert campaign("resume")["step"] == fresh["step"]


def test_a_stale_tab_cannot_stop_another_flight(campaign, visit):
    campaign("d6 jump", destination="Bespin", rolled=["40"], meanwhile=True)
    stale = visit(f"{campaign.url}/d6/fly")
    stale.wait_for_selector("#next:focus")
    campaign("wait", time="next")
    campaign("d6 jump", destination="Tatooine", rolled=["40"], meanwhile=True)
    campaign("wait", time="9h")
    press(stale, "#stop")
    expect(stale.locator("#refusal")).to_contain_text("moved on")
    press(stale, "#stop")
    expect(stale.locator("#asked")).to_contain_text("Stopped at Deep space")


def test_the_fly_tab_opens_the_real_trip_after_a_dry_run(campaign, visit):
    page = fly(campaign, visit, "destination=Hoth", "#practice")
    expect(page.locator("#step")).to_contain_text("A dry run")
    press(page, "#stop")
    campaign("d6 jump", destination="Bespin", stepwise=True)
    page.get_by_role("link", name="Campaign", exact=True).click()
    page.locator(".tabs").get_by_role("link", name="Fly").click()
    expect(page.locator("#step .eyebrow")).to_contain_text("Tatooine → Bespin")
    assert not any("Hoth" in entry["summary"] for entry in campaign("log")["entries"])


def test_two_ships_are_flown_in_turn_and_each_arrival_is_shown(campaign, visit):
    campaign("d6 ship add", name="Hawk", at="Naboo")
    campaign("d6 jump", destination="Bespin", stepwise=True)
    page = fly(campaign, visit, "ship=Hawk&destination=Coruscant")
    expect(page.locator("#switcher [aria-current]")).to_contain_text("Hawk")
    expect(page.locator("#switcher .under-way")).to_have_count(2)
    phone = visit(f"{campaign.url}{campaign.players}/", 390, 844)
    expect(phone.locator(".hero")).to_contain_text(re.compile("Hawk.*Waiting for", re.S))
    expect(phone.locator("#ships")).to_contain_text(re.compile("Gull.*Waiting for", re.S))

    enter(page, "40")
    expect(page.locator("#asked")).to_contain_text("Arrived at Coruscant")
    page.locator("#switcher").get_by_role("link", name="Gull").click()
    page.wait_for_selector("#roll:focus")
    enter(page, "40")
    expect(page.locator("#asked")).to_contain_text("Arrived at Bespin")
    assert ships_on(page) == {"Gull": "bespin", "Hawk": "coruscant"}
    page.locator("#switcher").get_by_role("link", name="Hawk").click()
    expect(page.locator("#asked")).to_contain_text("Arrived at Coruscant")


def test_a_ship_flies_meanwhile_and_arrives_when_the_clock_does(campaign, visit):
    page = fly(campaign, visit, "destination=Bespin", "#meanwhile")
    phone = visit(f"{campaign.url}{campaign.players}/", 390, 844)
    enter(page, "40")
    expect(page.locator("#asked")).to_have_text("In flight to Bespin")
    status = campaign("status")
    due = status["ships"][0]["arrives"]
    assert status["clock_hours"] == 0

    page.click("#next")
    expect(page.get_by_label("From", exact=True)).to_have_attribute("placeholder", "Bespin")
    page.get_by_label("To", exact=True).fill("Hoth")
    page.keyboard.press("Enter")
    expect(page).to_have_title(re.compile("Bespin → Hoth"))

    campaign("wait", time="11h")
    status = campaign("status")
    expect(phone.locator("#fleet")).to_contain_text(f"Gull in flight at {status['position']}")
    expect(phone.locator("#fleet")).to_contain_text(status["date"])
    expect(phone.locator(".hero")).to_contain_text(f"due {due}")
    expect(phone.locator("main")).not_to_contain_text("Arrived")
    assert ships_on(phone) == {"Gull": status["ships"][0]["position_id"]}
    assert drawn(phone)["trail"] == []

    page.get_by_role("link", name="Campaign", exact=True).click()
    expect(page.locator("#ships")).to_contain_text(f"Bound for Bespin, due {due}")
    expect(page.locator("#ahead")).to_contain_text("Gull arrives at Bespin")
    page.get_by_role("button", name="Wait for it").click()
    expect(page.locator("#news")).to_have_text(f"Gull arrived at Bespin on {due}.")
    expect(page.locator("#ahead")).to_contain_text("Nothing is ahead")
    expect(phone.locator(".hero")).to_contain_text("Arrived at Bespin")


def test_a_ship_in_flight_is_diverted_from_the_map(campaign, visit):
    campaign("d6 jump", destination="Bespin", rolled=["40"], meanwhile=True)
    campaign("wait", time="11h")
    page = visit(f"{campaign.url}/d6/fly")
    page.wait_for_selector("#map[data-ready]")
    page.click("#divert")
    at = page.locator("#map").evaluate("(box) => box.map.pixelOf('naboo')")
    page.locator("#map").click(position=at)
    expect(page.locator("#divert-to")).to_have_value("Naboo")
    press(page, "#divert-go")
    enter(page, "60")
    expect(page.locator("#asked")).to_have_text("In flight to Naboo")
    page.get_by_role("button", name="Wait for the next").click()
    expect(page.locator("#asked")).to_contain_text("Arrived at Naboo")


def test_only_the_gm_sees_a_secret_ship_fly(serve, visit):
    server = serve("--lan")
    server("campaign new", name="Hunted", system="d6", ship="Gull", at="Tatooine")
    server("d6 ship add", name="Zyxshade", at="Corellia", secret=True)
    server("d6 jump", ship="Zyxshade", destination="Hoth", skill="5D", stepwise=True)
    gm = visit(server.link)
    gm.get_by_role("link", name="Fly").click()
    expect(gm.locator("#unseen")).to_be_visible()
    gm.wait_for_selector("#roll:focus")

    def seen_by_players():
        pages = [server.stranger.get(server.players + end) for end in ("/", "/plot")]
        assert all("Gull" in page.text for page in pages)
        return any(re.search("Zyx|hoth|corellia", page.text, re.I) for page in pages)

    assert not seen_by_players()
    enter(gm, "60")
    expect(gm.locator("#fleet")).to_contain_text("Zyxshade in flight")
    assert ships_on(gm) == {"Gull": "tatooine", "Zyxshade": "corellia"}
    assert not seen_by_players()

    gm.goto(f"{server.url}/d6?destination=Bespin&skill=5D")
    gm.click("#fly")
    gm.wait_for_selector("#roll:focus")
    enter(gm, "40")
    expect(gm.locator("#step .notes")).to_contain_text("Zyxshade arrived at Hoth")
    assert "Zyx" not in server.stranger.get(f"{server.players}/").text


def test_a_ship_that_is_renamed_in_flight_stays_on_the_fly_screen(campaign):
    campaign("d6 jump", destination="Bespin", rolled="99", meanwhile=True)
    campaign("d6 ship set", name="Gull", rename="Osprey")
    screen = campaign.http.get("/d6/fly").text
    assert "In flight to Bespin" in screen
    assert "Osprey · Tatooine → Bespin" in screen
