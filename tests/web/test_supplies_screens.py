"""Stock ships and supplies in the web app, in Chromium."""

from playwright.sync_api import expect


def test_a_new_campaign_offers_its_games_stock_ships(server, visit):
    page = visit(f"{server.url}/campaign")
    page.get_by_label("Name", exact=True).fill("Verse")
    page.get_by_label("Game", exact=True).select_option("serenity")
    expect(page.locator("option[data-games]:not([hidden])")).to_have_text(["Firefly"])
    page.get_by_label("Model").select_option("Firefly")
    with page.expect_navigation():
        page.get_by_role("button", name="Begin").click()
    assert server("status")["ships"][0]["supplies_hours"] == 600


def test_uploaded_vehicles_can_be_picked(server, visit):
    server("campaign new", name="Arc", system="ffg")
    page = visit(f"{server.url}/campaign")
    page.get_by_role("link", name="Import models").click()
    dialog = page.locator("dialog")
    xml = "<Vehicle><Name>{}</Name><Consumables>Two days</Consumables></Vehicle>"
    files = [
        {"name": f"{name}.xml", "mimeType": "text/xml", "buffer": xml.format(name).encode()}
        for name in ("Moth", "Wasp")
    ]
    dialog.get_by_label("Files").set_input_files(files)
    dialog.locator("button.primary").click()
    expect(page.locator("body")).to_contain_text("Imported 2 ship models")
    page.reload()
    page.get_by_role("link", name="Add a ship").click()
    dialog.get_by_label("Name", exact=True).fill("Ours")
    dialog.get_by_label("Model").select_option("Wasp")
    dialog.locator("button.primary").click()
    expect(page.locator("#ships")).to_contain_text("consumables 2 days (full)")


def test_a_plot_that_runs_dry_offers_a_port_and_the_ship_can_be_filled_up(server, visit):
    server("campaign new", name="Arc", system="ffg", model="YT-1300", at="Tatooine")
    server("ffg resupply", consumables="5d")
    page = visit(f"{server.url}/ffg?destination=Coruscant")
    expect(page.locator("#hero")).to_contain_text("Runs out of consumables")
    page.get_by_role("button", name="Plot that course").click()
    expect(page.locator("#hero")).not_to_contain_text("Runs out")
    expect(page.locator("#supplies")).to_contain_text("Consumables left")
    page.goto(f"{server.url}/campaign")
    page.get_by_role("button", name="Resupply").click()
    expect(page.locator("#ships")).to_contain_text("60 days (full)")
