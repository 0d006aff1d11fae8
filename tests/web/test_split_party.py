"""The Fly screen of one ship, while the trip of another moves on."""

from playwright.sync_api import expect
from web.helm import hand_over_helm


def test_the_other_ships_keep_up_and_typed_dice_stay(serve, visit):
    server = serve("--lan")
    server("campaign new", name="Split", system="d6", ship="Gull", at="Tatooine")
    server("d6 ship add", name="Tern", at="Hoth")
    server("d6 jump", destination="Bespin", stepwise=True)
    hand_over_helm(server)
    page = visit(server.link)
    page.goto(f"{server.url}/d6/fly")
    page.locator("#typed").fill("17")
    server("d6 jump", destination="Naboo", ship="Tern", stepwise=True)
    expect(page.get_by_role("link", name="Tern")).to_contain_text("Waiting for an answer")
    expect(page.locator("#fleet")).to_contain_text("Tern at Hoth → Naboo")
    expect(page.locator("#typed")).to_have_value("17")
