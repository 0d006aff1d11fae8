"""What must not get in the GM's way while the players are waiting."""

import json
import re
from html import unescape
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from navicomp.games import GAMES


def drop(page, files):
    """On the page's corner, far from the box that invites it."""
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 20, "y": 400, "data": data})


def test_handouts_for_the_players_leave_the_secrets_out(server, visit):
    server("campaign new", name="Handed", system="d6", ship="Gull", at="Tatooine")
    server("d6 atlas hazard", target="Bespin", name="Zyxmines", obstacle=3, secret=True)
    server("d6 atlas add", name="Zyxwold", grid="K-18", secret=True)
    page = visit(f"{server.url}/d6?destination=Bespin&skill=5D")
    for whose, told in (("GM's", True), ("Players'", False)):
        link = page.get_by_role("link", name=f"{whose} briefing").get_attribute("href")
        briefing = server.http.get(link)
        assert "Bespin" in briefing.text
        assert ("Zyx" in briefing.text) == told

    page.goto(f"{server.url}/do/log/export")
    for told in (True, False):
        page.get_by_label("For the players").set_checked(not told)
        with page.expect_download() as download:
            page.get_by_role("button", name="Download").click()
        assert ("Zyx" in download.value.path().read_text(encoding="utf-8")) == told


def test_the_gm_is_told_when_the_phones_do_not_show_a_trip(serve):
    server = serve("--lan")
    server("campaign new", name="Hushed", system="d6", ship="Gull", at="Tatooine")
    server("d6 atlas add", name="Zyxwold", grid="K-18", secret=True)
    for destination, hidden in (("Bespin", False), ("Zyxwold", True)):
        server("d6 jump", destination=destination, skill="5D", stepwise=True)
        assert ("do not show this trip" in server.http.get("/d6/fly").text) == hidden
        assert "Resume the trip" in server.http.get("/d6?destination=Hoth").text
        server("resume", answer=["99"])
    # The trip that they can see is not the one that took the ship to where it is.
    assert "Earlier: Arrived at Bespin" in server.http.get(f"{server.players}/").text


def test_a_total_goes_in_without_first_clicking_its_box(server, visit):
    page = visit(f"{server.url}/d6/fly?hours=9&skill=5D&seed=1")
    expect(page.locator("#roll")).to_be_focused()
    page.keyboard.type("41")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("answer=41$"))

    page.click("#back")
    for key in "39!":
        page.click(f'[data-digit="{key}"]')
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("answer=39%21$"))


def test_a_forecast_that_cannot_be_made_leaves_the_course(server, visit):
    page = visit(f"{server.url}/ffg?origin=Tatooine&destination=Bespin")
    page.click("#forecast")
    expect(page.locator("#details .error")).to_contain_text("needs the navigator's dice")
    expect(page.locator("#fly")).to_be_visible()
    assert server.http.get(page.get_by_text("Briefing").get_attribute("href")).status_code == 200
    page.click("#forecast")
    expect(page.locator("#details .error")).to_have_count(0)


def test_a_headerless_table_is_dropped_anywhere_and_imported_in_a_click(server, visit, tmp_path):
    server("campaign new", name="Dropped", system="ffg")
    rows = [f"Zephyr {chr(65 + n)}ar,R-16" for n in range(26)] * 4 + [",R-16"] * 40
    (worlds := tmp_path / "worlds.csv").write_text("\n".join(rows))
    page = visit(f"{server.url}/campaign")
    drop(page, [worlds])
    expect(page.locator("dialog .error")).to_contain_text("In worlds.csv there is no header")
    page.get_by_role("button", name="Use these columns").click()
    page.locator("dialog").get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("dialog .result")).to_contain_text("Imported 26 worlds")
    reasons = page.locator("td", has_text="its name is missing")
    expect(reasons.last).to_be_hidden()
    page.get_by_text(re.compile(r"And \d+ more rows")).first.click()
    expect(reasons.last).to_be_visible()


def test_a_house_rule_is_set_by_clicking_its_value(server, visit):
    server("campaign new", name="Ruled", system="ffg")
    page = visit(f"{server.url}/campaign")
    page.get_by_role("link", name="See or change the rules").click()
    page.get_by_role("link", name="no-jump").click()
    page.get_by_label("Value").select_option("off-course")
    page.get_by_role("button", name="Set", exact=True).click()
    expect(page.locator("#house")).to_contain_text("failure = off-course")

    page.get_by_role("link", name="See or change the rules").click()
    page.get_by_role("link", name="504").click()
    expect(page.get_by_label("Value")).to_be_focused()
    page.keyboard.type("400\n")
    expect(page.locator("#house")).to_contain_text("bands.across-galaxy.hours = 400")


@pytest.mark.parametrize("game", GAMES)
def test_every_value_in_the_rules_can_be_set_as_it_is_shown(server, game):
    server("campaign new", name="Ruled", system=game)
    links = re.findall(r'house/set\?([^"]+)', server.http.get(f"/do/{game}/rules").text)
    assert len(links) > 20
    for query in links[:12] + links[12::15]:
        server(f"{game} house set", **dict(parse_qsl(unescape(query))))


def test_a_chase_starts_from_the_plot(server, visit):
    page = visit(f"{server.url}/d6")
    page.get_by_role("link", name="Chase").click()
    expect(page.locator("#do-destination")).to_have_value("Bespin")
    expect(page.get_by_role("button", name="Show", exact=True)).to_be_in_viewport()
    page.get_by_label("Rival drive", exact=True).fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .result")).to_contain_text("own options, such as Rival skill")


def test_a_second_campaign_opens_on_its_plot(server, visit):
    server("campaign new", name="First", system="ffg")
    page = visit(f"{server.url}/campaign")
    page.get_by_role("link", name="New").click()
    page.locator("#do-name").fill("Second")
    page.get_by_label("Game", exact=True).select_option("spelljammer")
    page.get_by_label("Where it is").fill("Bral")
    page.get_by_role("button", name="Begin").click()
    expect(page.locator("dialog .error")).to_contain_text("Where it is must be left out")
    page.get_by_label("Where it is").fill("")
    page.get_by_role("button", name="Begin").click()
    page.wait_for_url(re.compile("/spelljammer$"))


def test_ranges_are_drawn_round_the_ship_before_there_is_a_course(server):
    server("campaign new", name="Ranged", system="spelljammer")
    server("spelljammer atlas add", name="Bral", x=5, y=5)
    server("spelljammer navigator add", name="Vex", rank=10)
    server("spelljammer ship add", name="Gull", at="Bral")
    overlay = re.search("data-overlay='(.*)'", server.http.get("/spelljammer").text)[1]
    ranges = json.loads(overlay)["ranges"]
    assert (ranges["from"], ranges["risky_miles"]) == ("bral", 2500)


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


def test_reports_and_hints_have_no_terminal_talk(server):
    server("campaign new", name="Worded", system="ffg", ship="Gull", at="Hoth")
    server("ffg jump", destination="Bespin", rolled=["3 success 2 advantage"])
    server("ffg jump", destination="Hoth", stepwise=True)
    for reply in (
        server.http.post("/do/log", json={"entry": 2}),
        server.http.post("/do/status"),
        server.http.get("/do/campaign/import"),
    ):
        assert reply.status_code == 200
        assert not re.search("`|--[a-z]", reply.text)
