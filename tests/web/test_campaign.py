"""The Campaign screen, in a real browser."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def two_ships(server):
    server("campaign new", name="Run", system="d6", ship="Gull", model="YT-1300", at="Tatooine")
    server("d6 navigator add", name="Hera", skill="5D")
    server("d6 ship add", name="Hawk", at="Hoth", drive=3, navigator="Hera")
    return server


def ships(server):
    return {each["name"]: each for each in server("status")["ships"]}


def save(page):
    page.locator("dialog .primary").click()
    expect(page.locator("dialog")).to_be_hidden()


def test_time_passes_and_is_undone_and_redone_in_one_click(two_ships, visit):
    page = visit(f"{two_ships.url}/campaign")
    page.get_by_label("Let time pass").fill("3d 4h")
    page.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("3 days 4 hours passed")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#log")).not_to_contain_text("3 days 4 hours passed")
    page.get_by_role("button", name="Redo").click()
    expect(page.locator("#log")).to_contain_text("3 days 4 hours passed")
    page.get_by_role("button", name="1 day").click()
    expect(page.locator("#log")).to_contain_text("1 day passed")
    assert two_ships("status")["clock_hours"] == 100


def test_the_name_box_renames_the_ship_that_was_opened_and_changes_no_other(two_ships, visit):
    before = ships(two_ships)
    page = visit(f"{two_ships.url}/campaign")
    page.locator("#ships li", has_text="Hawk").get_by_role("link", name="Change").click()
    name = page.locator("dialog").get_by_label("Name", exact=True)
    name.fill("Gull")
    page.get_by_label("Drive class").fill("1/2")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .error")).to_contain_text("already a ship called Gull")
    assert ships(two_ships) == before
    name.fill("Kite")
    save(page)
    after = ships(two_ships)
    assert (list(after), after["Gull"]) == (["Gull", "Kite"], before["Gull"])
    assert after["Kite"]["details"] == "drive 0.5"


def test_an_edit_sends_only_what_was_changed_and_an_emptied_box_is_forgotten(two_ships, visit):
    two_ships("d6 jump", destination="Bespin", rolled=["30"], meanwhile=True)
    two_ships("wait", time="1h")
    before = ships(two_ships)["Gull"]
    page = visit(f"{two_ships.url}/campaign")
    page.get_by_role("link", name="Change: Gull").click()
    expect(page.get_by_label("Consumables")).to_have_value("70 days")
    page.locator("dialog summary").click()
    page.get_by_label("Backup", exact=True).fill("")
    save(page)
    after = ships(two_ships)["Gull"]
    assert "backup" in before["options"] and "backup" not in after["options"]
    assert after["in_flight"] and after["supplies_hours"] == before["supplies_hours"]


def test_what_a_link_fills_in_is_saved_without_being_touched(two_ships, visit):
    page = visit(f"{two_ships.url}/do/d6/ship/set?name=Hawk&model=X-wing")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".result")).to_contain_text("Changed Hawk")
    assert "consumables" in ships(two_ships)["Hawk"]["options"]


def test_a_ship_is_removed_from_its_own_form(two_ships, visit):
    page = visit(f"{two_ships.url}/campaign")
    page.get_by_role("link", name="Change: Hawk").click()
    page.get_by_role("button", name="Remove Hawk").click()
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator("#ships")).not_to_contain_text("Hawk")


def test_a_ships_own_buttons_act_on_that_ship(two_ships, visit):
    for name in ("Gull", "Hawk"):
        two_ships("d6 ship set", name=name, mynocks=True)
    page = visit(f"{two_ships.url}/campaign")
    page.locator("#ships li", has_text="Hawk").get_by_role("link", name="Repair").click()
    expect(page.locator("dialog h1")).to_have_text("Repair Hawk")
    page.get_by_label("Everything").check()
    page.locator("dialog .primary").click()
    expect(page.locator("#ships li", has_text="Hawk")).not_to_contain_text("mynocks")
    assert "mynocks" in ships(two_ships)["Gull"]["options"]


def test_a_link_ticks_several_choices_in_advance(two_ships, visit):
    two_ships("d6 ship set", mynocks=True, no_navcomp=True)
    page = visit(f"{two_ships.url}/do/d6/repair?what=mynocks&what=navcomp")
    expect(page.locator(".ticks label:has(:checked)")).to_have_text(["Mynocks", "Nav computer"])
    page.get_by_role("button", name="Repair").click()
    expect(page.locator(".result")).to_be_visible()
    assert not {"mynocks", "no_navcomp"} & {
        k for k, on in ships(two_ships)["Gull"]["options"].items() if on
    }


def test_a_download_that_is_refused_stays_in_its_form(two_ships, visit):
    page = visit(f"{two_ships.url}/campaign")
    page.locator("#log").get_by_role("link", name="Export").click()
    page.locator("#do-last").fill("3")
    two_ships("campaign delete", name="Run", yes=True)
    page.locator("dialog .primary").click()
    expect(page.locator("dialog .error")).to_contain_text("no campaign called")
    expect(page.locator("#do-last")).to_have_value("3")
    assert page.url.endswith("/campaign")
    two_ships("campaign restore", name="Run")
    with page.expect_download() as download:
        save(page)
    assert download.value.suggested_filename.endswith(".md")


@pytest.mark.parametrize("change", ["Use: Hawk", "Remove Gull"])
def test_the_tabs_forget_a_ship_that_is_no_longer_in_use(two_ships, visit, change):
    page = visit(f"{two_ships.url}/d6?destination=Bespin&ship=Gull")
    tabs = page.get_by_role("navigation", name="Screens")
    for tab in ("Campaign", "Plot"):
        tabs.get_by_role("link", name=tab).click()
    expect(page).to_have_url(re.compile("destination=Bespin"))
    tabs.get_by_role("link", name="Campaign").click()
    if change == "Remove Gull":
        page.get_by_role("link", name="Change: Gull").click()
    page.get_by_role("button", name=change).click()
    expect(page.locator("#main h1")).to_have_text("Hawk is at Hoth")
    tabs.get_by_role("link", name="Plot").click()
    expect(page.locator("#plot-origin")).to_have_attribute("placeholder", "Hoth")
    assert "Gull" not in page.url
    tabs.get_by_role("link", name="Fly").click()
    expect(page.locator("#main")).to_contain_text("Hawk")
    assert "Gull" not in page.url


def test_the_log_tells_the_trips_and_folds_the_edits(two_ships, visit):
    two_ships("d6 jump", destination="Bespin", rolled=["30"])
    for number in range(17):
        two_ships("note add", text=f"Bookkeeping {number}")
    for _ in range(20):
        two_ships("wait", time="1h")
    page = visit(f"{two_ships.url}/campaign")
    log = page.locator("#log")
    expect(log.locator("summary")).to_have_text(
        [re.compile("20 waits, until"), "17 edits", "2 edits"]
    )
    expect(log.get_by_text("Bookkeeping 16")).to_be_hidden()
    log.get_by_text("17 edits").click()
    expect(log.get_by_text("Bookkeeping 16")).to_be_visible()
    log.get_by_role("link", name="Read").click()
    expect(page.locator("dialog h1")).to_have_text("Tatooine → Bespin")
    expect(page.locator("dialog .beats").first).to_contain_text("30")


def test_every_older_entry_can_be_reached_once(two_ships):
    for minutes in range(1, 61):
        two_ships("wait", time=f"{minutes}m")
        if minutes % 5:
            two_ships("note add", text="Between two waits")
    address, told = "/campaign", []
    while address:
        text = two_ships.http.get(address).text.partition('id="log"')[2]
        told += re.findall(r"(\d+) (?:minutes?|hour) passed", text)
        older = re.search(r'href="([^"]+)">Older entries', text)
        address = older and older[1].replace("&amp;", "&")
    assert told == ["1", *map(str, range(59, 0, -1))]
    assert "Added the ship Hawk" in text


def test_a_long_list_folds_its_tail_and_drops_nothing(two_ships):
    for number in range(30):
        two_ships("d6 job add", name=f"Crate {number}.", to="Naboo", due=f"{number + 1}d")
    text = two_ships.http.get("/campaign").text
    assert "And 24 more" in text
    assert all(f"Crate {number}. is due" in text for number in range(30))


def test_the_top_bar_is_short_on_a_phone_however_many_ships_there_are(two_ships, visit):
    for number in range(6):
        two_ships("d6 ship add", name=f"Imperial picket {number}", at="Naboo", npc=True)
    page = visit(f"{two_ships.url}/campaign", 390, 844)
    assert page.locator("#bar").bounding_box()["height"] <= 80
    assert page.evaluate("document.documentElement.scrollWidth") == 390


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


def test_reports_and_hints_have_no_terminal_talk(server):
    server("campaign new", name="Worded", system="ffg", ship="Gull", at="Hoth")
    server("ffg jump", destination="Bespin", rolled=["3 success 2 advantage"])
    server("ffg jump", destination="Hoth", stepwise=True)
    for reply in (
        server.http.get("/campaign/log/2"),
        server.http.post("/do/status"),
        server.http.get("/do/campaign/import"),
    ):
        assert reply.status_code == 200
        assert not re.search("`|--[a-z]", reply.text)


def test_uploaded_vehicles_can_be_picked(server, visit):
    server("campaign new", name="Arc", system="ffg")
    page = visit(f"{server.url}/campaign")
    page.get_by_role("link", name="Add a ship").click()
    dialog = page.locator("dialog")
    dialog.get_by_label("Name", exact=True).fill("Ours")
    page.get_by_role("link", name="Import models").click()
    xml = "<Vehicle><Name>{}</Name><Consumables>Two days</Consumables></Vehicle>"
    files = [
        {"name": f"{name}.xml", "mimeType": "text/xml", "buffer": xml.format(name).encode()}
        for name in ("Moth", "Wasp")
    ]
    dialog.get_by_label("Files").set_input_files(files)
    dialog.locator("button.primary").click()
    expect(page.locator("body")).to_contain_text("Imported 2 ship models")
    expect(dialog.get_by_label("Name", exact=True)).to_have_value("Ours")
    dialog.get_by_label("Model").select_option("Wasp")
    dialog.locator("button.primary").click()
    expect(page.locator("#ships")).to_contain_text("2 days (full)")


def test_comparing_models_keeps_what_was_typed_for_the_new_ship(two_ships, visit):
    page = visit(f"{two_ships.url}/campaign")
    dialog = page.locator("dialog")
    page.get_by_role("link", name="Add a ship").click()
    dialog.get_by_label("Name", exact=True).fill("Mule")
    dialog.get_by_label("Model").select_option("YT-1300")
    dialog.get_by_label("Not the party's").check()
    page.get_by_role("link", name="Compare models").click()
    expect(dialog.locator("table")).to_contain_text("YT-1300")
    page.keyboard.press("Escape")
    expect(dialog.get_by_label("Name", exact=True)).to_have_value("Mule")
    expect(dialog.get_by_label("Drive class")).to_have_attribute("placeholder", "2")
    dialog.locator("button.primary").click()
    expect(page.locator("#ships li", has_text="Mule")).to_contain_text("NPC")
    expect(dialog).to_be_hidden()


def test_each_ship_is_offered_only_what_applies_to_it(server, visit):
    server("campaign new", name="Arc", system="ffg", ship="Gull", at="Hoth", model="YT-1300")
    server("ffg ship add", name="Hawk", at="Tatooine", mynocks=True, consumables="9d")
    page = visit(f"{server.url}/campaign")
    gull, hawk = (page.locator("#ships li", has_text=name) for name in ("Gull", "Hawk"))
    expect(gull.locator(".offers b")).to_have_count(0)
    expect(hawk.locator(".offers b")).to_have_text(["Repair"])

    trip = {"ship": "Hawk", "destination": "Ryloth", "rolled": ["1 success"]}
    server("ffg jump", meanwhile=True, **trip)
    server("wait", time="1h")
    page.reload()
    expect(hawk.locator(".offers b")).to_have_count(0)

    server("wait", time="1d")
    page.reload()
    expect(hawk.locator(".offers b")).to_have_text(["Exchange charts", "Repair", "Resupply"])
    hawk.get_by_role("link", name="Exchange charts").click()
    page.get_by_label("False transponder").fill("Dawn Star")
    page.locator("dialog .primary").click()
    expect(hawk.locator(".offers b")).to_have_text(["Repair", "Resupply"])
    assert "Dawn Star" in str(server("ffg trail"))


def test_a_job_plan_warns_of_a_hazard_above_the_button_that_flies_it(server, visit):
    server("campaign new", name="Run", system="d6", ship="Gull", at="Tatooine")
    server("d6 navigator add", name="Hera", skill="6D")
    server("d6 job add", name="Spice", to="Naboo", pay=500)
    server("d6 atlas hazard", target="Naboo", name="Blockade")
    page = visit(f"{server.url}/campaign", 1366, 768)
    page.get_by_role("link", name="Plan the jobs").click()
    warning = page.locator("#dialog li", has_text="runs into Blockade")
    expect(warning).to_be_in_viewport()
    assert warning.bounding_box()["y"] < page.locator("#fly-first").bounding_box()["y"]
