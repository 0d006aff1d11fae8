"""Plotting, flying and keeping a campaign, in Chromium."""

import re

import pytest
from playwright.sync_api import expect


def click_place(page, place):
    page.wait_for_selector("#map[data-ready]")
    page.wait_for_function("() => !document.getElementById('map').map.view().moving")
    at = page.locator("#map").evaluate("(box, id) => box.map.pixelOf(id)", place)
    page.locator("#map").click(position=at)


def step(page, act):
    """Do something that answers the question, and wait for the next one."""
    asked = page.locator("#step").element_handle()
    act()
    page.wait_for_function("(form) => !form.isConnected", arg=asked)


def test_the_answer_follows_the_form_and_the_address_holds_it(server, visit):
    page = visit(server.url)
    hero = page.locator("#hero")
    expect(hero).to_contain_text("Example")

    page.get_by_label("To", exact=True).fill("Corusc")
    expect(page.get_by_role("option", name="Coruscant").first).to_contain_text("Core")
    page.keyboard.press("Enter")
    page.get_by_label("Raise Rank").click()
    page.get_by_label("High stress").check()
    fields = {"origin": "Tatooine", "intellect": 3, "rank": 3, "stress": True}
    course = server("ffg plot", destination="Coruscant", **fields)
    for _ in range(2):
        expect(hero).to_contain_text(course["headline"].rpartition(", ")[2])
        expect(page.locator("#leg-1-dice")).to_contain_text(course["legs"][0]["dice"]["words"])
        page.wait_for_url(re.compile("stress=true"))
        page.reload()

    page.click("#course-2")
    expect(page.locator("#course-2")).to_have_attribute("aria-pressed", "true")
    page.go_back()
    expect(page.get_by_label("To", exact=True)).to_have_value("Bespin")

    page.get_by_label("Hull trauma").fill("lots")
    expect(hero).to_contain_text("Hull trauma")
    expect(page.get_by_label("Hull trauma")).to_have_attribute("aria-invalid", "true")


def test_a_figure_opens_its_working_and_can_be_overridden(server, visit):
    page = visit(f"{server.url}/d6?origin=Tatooine&destination=Bespin&skill=5D&difficulty=17")
    page.get_by_role("button", name=re.compile("^Time")).click()
    expect(page.locator(".why:visible")).to_contain_text("Gazetteer")
    page.locator(".why:visible").get_by_role("button", name="Hours").click()
    page.keyboard.type("30")
    expect(page.locator("#hero h1")).to_have_text("1 day 6 hours")
    expect(page.locator(".why:visible")).to_contain_text("GM")

    page.click("#forecast")
    expect(page.locator("#arrival .chart")).to_be_visible()
    page.locator("#course-chart [data-set]").last.click()
    expect(page.get_by_role("spinbutton", name="Extra hours")).not_to_have_value("")
    expect(page.locator("#hero h1")).not_to_have_text("1 day 6 hours")


def test_two_clicks_on_the_map_plot_a_trip_and_one_adds_a_world(server, visit):
    server("campaign new", name="Clicks", system="ffg")
    page = visit(f"{server.url}/ffg")
    click_place(page, "coruscant")
    click_place(page, "tatooine")
    expect(page).to_have_title(re.compile("Coruscant → Tatooine"))
    with page.expect_response(re.compile("atlas/near")) as shading:
        page.click("#reach")
    assert shading.value.ok

    page.locator("#map canvas").first.focus()
    page.keyboard.press("Shift+Enter")
    page.get_by_role("button", name="Add a place at").click()
    page.locator("#do-name").fill("Zephyr Reach")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Added Zephyr Reach")
    assert server("ffg atlas show", name="Zephyr Reach")["place"]


TRIPS = {
    "ffg": ("origin=Tatooine&destination=Bespin&intellect=3&rank=2", "3 success 2 advantage"),
    "d6": ("origin=Tatooine&destination=Bespin&skill=5D", "30"),
    "serenity": ("origin=Persephone&destination=Ariel&attribute=d8&skill=d6&rlm=6", "13"),
    "spelljammer": ("miles=3000&rank=10&bonus=90&astral_speed=100", "90"),
}


@pytest.mark.parametrize("game", TRIPS)
def test_a_whole_trip_by_keyboard(server, visit, game):
    """With a campaign in two games and without in the others, since each keeps a trip its way."""
    query, good_roll = TRIPS[game]
    if recorded := game in ("ffg", "serenity"):
        server("campaign new", name="Flown", system=game, ship="Gull")
    page = visit(f"{server.url}/{game}?{query}")
    page.locator("#fly").press("Enter")
    expect(page.locator("#roll")).to_be_focused()
    for _ in range(60):
        if page.locator("#next").count():
            break
        if page.locator("#step .tray").count() and "Astrog" in page.inner_text("#asked"):
            page.locator("#typed").fill(good_roll)
        step(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#asked")).to_contain_text("Arrived")
    ending = page.inner_text("#asked")
    page.reload()
    expect(page.locator("#asked")).to_have_text(ending)
    if recorded:
        assert ending in server("log")["entries"][-1]["summary"]
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("#asked")).to_have_count(0)


@pytest.mark.parametrize("recorded", [False, True])
def test_real_dice_are_tapped_in_spent_and_taken_back(server, visit, recorded):
    if recorded:
        server("campaign new", name="Tapped", system="ffg", ship="Gull")
    page = visit(f"{server.url}/ffg?squares=2&hours=100&intellect=3&rank=2")
    page.click("#fly")
    page.fill("#typed", "gibberish")
    page.click("#enter")
    expect(page.locator("#refusal")).to_contain_text("cannot read")
    page.fill("#typed", "")
    for symbol in ("Success", "Success", "Advantage", "Success"):
        page.get_by_role("button", name=symbol).click()
    expect(page.locator("#typed")).to_have_value("3 success 1 advantage")
    page.click("#enter")
    tally = page.locator(".tally")
    expect(tally).to_contain_text("2 successes")
    expect(page.locator("#choice-smooth")).to_be_disabled()
    page.click("#choice-faster")
    expect(tally).to_contain_text("3 days 18 hours")
    page.reload()
    expect(tally).to_contain_text("3 days 18 hours")
    page.get_by_role("link", name="Campaign", exact=True).click()
    page.get_by_role("link", name="Fly").click()
    page.click("#back")
    expect(tally).to_contain_text("4 days 4 hours")


def test_a_campaign_is_kept_from_the_browser(server, visit, tmp_path):
    page = visit(f"{server.url}/campaign")
    page.get_by_label("Name").fill("Ash and Ember")
    page.get_by_label("Game", exact=True).select_option("d6")
    page.get_by_label("Ship", exact=True).fill("Gull")
    page.get_by_label("Where it is").fill("Tatooine")
    page.get_by_role("button", name="Begin").click()
    expect(page.locator("#hero")).to_contain_text("Gull is at Tatooine")

    page.get_by_role("link", name="Campaign", exact=True).click()
    page.locator("#ships").get_by_role("link", name="Change").click()
    page.get_by_label("Drive class").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#ships")).to_contain_text("drive 2")
    page.keyboard.press("Escape")
    page.get_by_label("Let time pass").fill("3d 4h")
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("3 days 4 hours passed")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#log")).not_to_contain_text("3 days 4 hours passed")

    page.get_by_role("link", name="See or change the rules").click()
    expect(page.locator("dialog h1")).to_contain_text("0 house rules")
    page.keyboard.press("Escape")

    (worlds := tmp_path / "worlds.csv").write_text("name,grid\nZephyr Reach,R-16\nNowhere,??\n")
    page.locator("#atlas-files").set_input_files(worlds)
    expect(page.locator("dialog .result")).to_contain_text(
        re.compile("1 new.*Skipped.*Nowhere", re.S)
    )
    page.locator("dialog").get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("dialog .result")).to_contain_text("Imported 1 world")
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.locator('[href^="/save/campaign/export"]').click()
    assert "Zephyr Reach" in download.value.path().read_text(encoding="utf-8")


def test_a_phone_follows_the_gms_trip_and_tries_its_own_plots(serve, visit):
    server = serve("--lan")
    server("campaign new", name="Watched", system="d6", ship="Gull", at="Tatooine")
    server("d6 atlas add", name="Zyxwold", grid="R-16", secret=True)
    gm = visit(server.link)
    assert "key" not in gm.url
    phone = visit(f"{server.url}{server.players}/", 390, 844)
    expect(phone.locator("h1")).to_have_text("Gull is at Tatooine")

    gm.goto(f"{server.url}/d6?destination=Bespin&skill=5D")
    gm.click("#fly")
    expect(phone.locator(".hero")).to_contain_text("Waiting for")
    gm.fill("#typed", "30")
    gm.click("#enter")
    expect(phone.locator("h1")).to_have_text("Gull is at Bespin")

    for known in (False, True):
        phone.goto(f"{server.url}{server.players}/plot?destination=Zyxwold")
        expect(phone.locator("#hero .error")).to_have_count(0 if known else 1)
        if not known:
            server("d6 atlas reveal", name="Zyxwold")
    phone.get_by_label("To", exact=True).fill("Hoth")
    phone.keyboard.press("Enter")
    expect(phone).to_have_title(re.compile("Bespin → Hoth"))
    expect(phone.locator("#fly")).to_have_count(0)


def test_names_and_notes_are_only_ever_text(server, visit):
    name = "<i id=x>'\"{{7*7}}</i>"
    server("campaign new", name=f"A {name}", system="ffg", ship=f"B {name}", at="Hoth")
    server("ffg atlas add", name=f"C {name}", grid="K-17")
    server("ffg navigator add", name=f"D {name}", intellect=3, rank=2)
    server("note add", text=f"E {name}")
    server("ffg jump", destination=f"C {name}", rolled=["1 success"])
    page = visit(server.url)
    for path in ("/ffg?destination=Hoth", "/ffg/fly", "/campaign", f"{server.players}/"):
        page.goto(server.url + path)
        expect(page.locator("main")).to_contain_text(name)
        expect(page.locator("#x")).to_have_count(0)
    page.goto(f"{server.url}/ffg")
    page.get_by_label("To", exact=True).fill(f"C {name}")
    expect(page.locator("#suggestions")).to_contain_text(name)
    page.get_by_label("Deadline").fill(name)
    page.get_by_label("From", exact=True).fill("Hoth")
    page.keyboard.press("Enter")
    expect(page.locator("#hero .error")).to_contain_text(name)
    expect(page.locator("#x")).to_have_count(0)


def test_the_briefing_of_five_legs_prints_on_one_white_page(server, visit):
    stops = "origin=Tatooine&destination=Hoth&via=Bespin&via=Eriadu&via=Dagobah&intellect=3&rank=2"
    page = visit(f"{server.url}/ffg/briefing?{stops}")
    expect(page.get_by_role("heading", name=re.compile("^Leg"))).to_have_count(5)
    assert page.evaluate("getComputedStyle(document.documentElement).backgroundColor") == (
        "rgb(255, 255, 255)"
    )
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
