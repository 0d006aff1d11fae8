"""The Atlas screen's lists and forms, in a real browser."""

import base64
import re
from html import unescape

import pytest
from playwright.sync_api import expect
from web.driving import click_place, drop
from web.test_accessibility import AUDIT

from navicomp.games import GAMES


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


def test_a_headerless_table_is_dropped_anywhere_and_imported_in_a_click(server, visit, tmp_path):
    server("campaign new", name="Dropped", system="ffg")
    rows = [f"Zephyr {chr(65 + n)}ar,R-16" for n in range(26)] * 4 + [",R-16"] * 40
    (worlds := tmp_path / "worlds.csv").write_text("\n".join(rows))
    page = visit(f"{server.url}/ffg/atlas")
    drop(page, [worlds])
    expect(page.locator("dialog .error")).to_contain_text("In worlds.csv there is no header")
    page.get_by_role("button", name="Use these columns").click()
    page.locator("dialog").get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("dialog .result")).to_contain_text("Imported 26 worlds")
    reasons = page.locator("td", has_text="its name is missing")
    expect(reasons.last).to_be_hidden()
    page.get_by_text(re.compile(r"And \d+ more rows")).first.click()
    expect(reasons.last).to_be_visible()


def test_a_secret_fixed_lane_is_in_the_maps_key(server, visit):
    server("campaign new", name="Laned", system="serenity")
    server("serenity atlas reveal", name="Miranda")
    page = visit(f"{server.url}/serenity")
    expect(page.locator("#map")).to_contain_text("Fixed lane")
    expect(page.locator("#map")).not_to_contain_text("Secret")
    server("serenity atlas hide", name="Reno / Domino")
    page.reload()
    expect(page.locator("#map")).to_contain_text("Secret")


def test_no_name_is_drawn_under_the_travel_times_button(server, visit):
    page = visit(f"{server.url}/ffg?origin=Tatooine&destination=Bespin")
    page.wait_for_selector("#map[data-ready]")
    under = page.evaluate("""async () => {
      const button = document.getElementById("reach").getBoundingClientRect();
      const { fillText } = CanvasRenderingContext2D.prototype, under = [];
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const at = this.getTransform().transformPoint({ x, y });
        const { left, top } = this.canvas.getBoundingClientRect();
        const [across, down] = [at.x + left - button.left, at.y + top - button.top];
        const within = across > 0 && across < button.width && down > 0 && down < button.height;
        if (within) under.push(text);
        fillText.call(this, text, x, y);
      };
      for (const id of ["naboo", "corellia", "eriadu", "bespin", "denon", "tatooine", "duro"]) {
        document.getElementById("map").map.focus(id);
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      }
      return under;
    }""")
    assert under == []


def row_of(page, name):
    return page.locator("#listed li", has_text=name)


def test_a_hazard_on_a_region_is_picked_added_changed_and_removed(server, visit):
    server("campaign new", name="Smugglers", system="d6", ship="Gull", at="Coruscant")
    page = visit(server.url + "/d6/atlas")
    page.get_by_role("link", name="Hazards").click()
    page.get_by_role("link", name="Add a hazard").click()
    form = page.get_by_role("dialog")
    form.get_by_label("Or pick an area or a lane").select_option("Hutt Space")
    form.get_by_label("From", exact=True).fill("1d")
    form.get_by_label("Until").fill("3d")
    page.keyboard.press("Enter")
    row = row_of(page, "Hazard at Hutt Space")
    expect(row).to_contain_text("to be avoided, from")

    row.get_by_role("link", name="Change").click()
    form.locator("[name=obstacle]").fill("5")
    page.keyboard.press("Enter")
    expect(row).to_contain_text("an obstacle (5 difficulty), from")
    assert [each["clock_hours"] for each in server("timeline")["entries"]] == [24, 72]
    row.get_by_role("link", name="Change").click()
    expect(form.locator("[name=obstacle]")).to_have_value("5")
    form.locator("[name=obstacle]").fill("")
    page.keyboard.press("Enter")
    expect(row).to_contain_text("to be avoided, from")
    row.get_by_role("button", name="Remove").click()
    expect(row).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(row).to_have_count(1)


def test_every_secret_of_more_than_a_hundred_can_be_found_and_revealed(server, visit):
    server("campaign new", name="Shrouded", system="ffg")
    names = [f"Veil {a}{b}x" for a in "ABCDE" for b in "abcdefghijklmnopqrstuvwx"]
    table = "name,grid,secret\n" + "".join(f"{name},R-16,yes\n" for name in names)
    file = {"name": "veils.csv", "content": base64.b64encode(table.encode()).decode()}
    server("ffg atlas import", files=[file])
    page = visit(f"{server.url}/ffg/atlas?list=secrets")
    listed, seen = page.locator("#listed"), []
    for rows in ("1 to 50", "51 to 100", "101 to 120"):
        if seen:
            listed.get_by_role("link", name="Next").click()
        expect(listed).to_contain_text(f"{rows} of 120")
        seen += listed.locator(".name").all_inner_texts()
    assert seen == names

    page.get_by_role("searchbox").fill("veil exx")
    expect(listed.locator("li")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("#card-name")).to_have_text("Veil Exx")
    listed.get_by_role("button", name="Reveal").click()
    expect(listed).to_contain_text("Nothing here holds")
    assert not server("ffg atlas show", name="Veil Exx")["secret"]


def test_a_lane_is_made_from_picked_stops_and_changed(server, visit):
    server("campaign new", name="Laned", system="ffg")
    page = visit(f"{server.url}/ffg/atlas?list=lanes&match=Spice+Walk")
    page.get_by_role("link", name="Add a lane").click()
    form = page.get_by_role("dialog")
    form.get_by_label("Name").fill("Spice Walk")
    for at, stop in enumerate(("Tatooine", "Hoth"), 1):
        form.locator("#do-stops").fill(stop)
        page.keyboard.press("Enter")
        expect(form.locator(".chips li")).to_have_count(at)
    form.get_by_role("button", name="Add", exact=True).click()
    row = row_of(page, "Spice Walk")
    expect(row).to_contain_text("Light · Tatooine to Hoth · 2 stops")
    row.get_by_role("link", name="Change").click()
    form.locator("[name=traffic]").select_option("common")
    form.get_by_role("button", name="Save").click()
    expect(row).to_contain_text("Common · Tatooine to Hoth · 2 stops")


def test_a_fixed_lanes_ends_are_picked_from_the_skyplexes(server, visit):
    server("campaign new", name="Laned", system="serenity")
    page = visit(f"{server.url}/serenity/atlas?list=lanes")
    page.get_by_role("link", name="Add a lane").click()
    form = page.get_by_role("dialog")
    expect(form.locator("[name=a]")).not_to_contain_text("Persephone")
    form.locator("[name=a]").select_option("Reno")
    form.locator("[name=b]").select_option("Springfield")
    form.locator("[name=hours]").fill("700")
    page.keyboard.press("Enter")
    expect(row_of(page, "Reno / Springfield")).to_contain_text("700 base hours")


def test_a_saved_route_is_blocked_opened_and_forgotten_from_its_row(server, visit):
    server("campaign new", name="Routed", system="d6")
    server("d6 route", origin="Hoth", destination="Naboo", hours="30h")
    page = visit(f"{server.url}/d6/atlas")
    page.get_by_role("link", name="Saved routes").click()
    row = row_of(page, "Hoth – Naboo")
    row.get_by_role("button", name="Block").click()
    expect(row).to_contain_text("Blocked")
    row.get_by_role("button", name="Open").click()
    expect(row).to_contain_text("1d 6h")
    row.get_by_role("button", name="Forget").click()
    expect(row).to_have_count(0)
    assert server("d6 gazetteer")["routes"] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_list_and_each_form_that_it_offers_opens(server, game):
    for in_campaign in (False, True):
        if in_campaign:
            server("campaign new", name="Listed", system=game)
        first = server.http.get(f"/{game}/atlas").text
        lists = re.findall(r'data-list href="([^"&]+)"', first)
        assert len(lists) >= 3
        for address in lists:
            reply = server.http.get(address + "&page=99")
            assert reply.status_code == 200, address
            for link in re.findall(r'data-command href="([^"]+)"', reply.text)[:7]:
                assert 'id="command"' in server.http.get(unescape(link)).text, link


def test_the_lists_and_the_card_are_legible_and_fit_any_screen(server, visit):
    server("campaign new", name="Seen", system="ffg", ship="Gull", at="Tatooine")
    server("note add", text="A long word: " + "o" * 200, at="Tatooine", secret=True)
    server("ffg atlas hazard", target="Tatooine", name="o" * 60, until="3d", secret=True)
    page, problems = visit(f"{server.url}/ffg/atlas"), []
    # Places is last, since a click on the list that is showing gives nothing to wait for.
    for name in ("Hazards", "Lanes", "Places"):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator("#lists [aria-current]")).to_have_text(name)
        page.locator("#listed .name").first.click()
        expect(page.locator("#card-name")).to_be_focused()
        for width, height in ((390, 844), (1366, 768)):
            page.set_viewport_size({"width": width, "height": height})
            problems += page.evaluate(AUDIT)
        page.keyboard.press("Escape")
        expect(page.locator("#listed .name").first).to_be_focused()
    assert problems == []
