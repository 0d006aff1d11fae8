"""Encounters on the GM's screens, in Chromium, and over HTTP."""

import base64

from playwright.sync_api import expect

TABLE = {"name": "trouble.csv", "content": base64.b64encode(b"text\nZorblax attacks\n").decode()}


def test_the_gm_rolls_shares_and_stops_on_the_fly_screen(server, visit):
    server("campaign new", name="C", system="d6", ship="Gull", at="Tatooine")
    assert "ncounter" not in server.http.get("/d6/fly").text
    assert "Roll an encounter" not in server.http.get("/campaign").text
    server("d6 encounter load", files=[TABLE])
    server("d6 house set", rule="encounters.every_days", value="1")
    server("d6 house set", rule="encounters.chance", value="100")
    trip = server("d6 jump", destination="Coruscant", rolled=["40"], stepwise=True)
    page = visit(server.link)
    page.goto(f"{server.url}/d6/fly")
    here = page.locator("#encounter-here li")
    expect(here).to_contain_text(["Zorblax attacks GM only"])
    expect(here).to_contain_text([f"{trip['date']} · {trip['position']}"])
    assert page.locator("#step").inner_text().count("Zorblax") == 1

    page.get_by_role("button", name="Roll an encounter").click()
    expect(here).to_have_count(2)
    players = f"{server.players}/"
    assert "Zorblax" not in server.stranger.get(players).text
    page.get_by_role("button", name="Share: encounter 1").click()
    expect(here.last).to_contain_text("shared")
    assert "Zorblax" in server.stranger.get(players).text

    page.click("#choice-stop")
    expect(page.locator("#asked")).to_contain_text(f"Stopped at {trip['position']}")


def times_told(page):
    """Undo names the last change, whatever it is, so its words are not counted."""
    return page.inner_text("body").count("Zorblax") - "".join(
        page.locator(".undoing").all_inner_texts()
    ).count("Zorblax")


def test_an_encounter_is_told_once_when_it_is_rolled_shared_or_waited_for(server, visit):
    server("campaign new", name="C", system="d6", ship="Gull", at="Tatooine")
    server("d6 encounter load", files=[TABLE])
    page = visit(f"{server.url}/d6/fly")
    page.get_by_role("button", name="Roll an encounter").click()
    expect(page.locator("#encounter-here li")).to_have_count(1)
    expect(page.locator("#toast")).to_contain_text("From the table trouble")
    assert times_told(page) == 1
    page.get_by_role("button", name="Share: encounter 1").click()
    expect(page.locator("#encounter-here li")).to_contain_text("shared")
    assert times_told(page) == 1
    assert server.stranger.get(f"{server.players}/").text.count("Zorblax") == 1

    server("undo"), server("undo")
    server("d6 house set", rule="encounters.every_days", value="0.5")
    server("d6 house set", rule="encounters.chance", value="100")
    page.goto(f"{server.url}/d6?destination=Bespin&skill=5D")
    page.click("#meanwhile")
    page.fill("#typed", "40")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Wait for the next event").click()
    expect(page.locator("#encounter-here li")).to_have_count(1)
    assert times_told(page) == 1
