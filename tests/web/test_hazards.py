"""A hazard with dates, over HTTP and in the browser."""

from playwright.sync_api import expect


def test_the_wait_is_picked_and_flown_from_the_plot_page(server, visit):
    server("campaign new", name="Smugglers", system="d6", ship="Gull", at="Coruscant")
    server("d6 atlas hazard", target="Denon", name="Blockade", until="8d", **{"from": "1h"})
    page = visit(server.url + "/d6?destination=Ryloth&skill=9D")
    courses = page.get_by_role("group", name="Courses")
    for words in ("Go round Blockade", "Run Blockade"):
        expect(courses).to_contain_text(words)
    wait = courses.get_by_role("button", name="for Blockade to lift")
    wait.click()
    expect(wait).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Fly this course").click()
    expect(page.locator("main")).to_contain_text("Waiting for Blockade to lift")


def test_a_hazard_on_a_region_is_added_from_the_campaign_page(server, visit):
    server("campaign new", name="Smugglers", system="d6", ship="Gull", at="Coruscant")
    page = visit(server.url + "/campaign")
    page.get_by_role("link", name="Add a hazard").click()
    form = page.get_by_role("dialog")
    for name, value in (("target", "Hutt Space"), ("begins", "1d"), ("until", "3d")):
        form.locator(f"[name={name}]").fill(value)
    form.locator("[name=until]").press("Enter")
    expect(page.locator("#secrets")).to_contain_text("Hazard at Hutt Space, from")
    assert [each["clock_hours"] for each in server("timeline")["entries"]] == [24, 72]
