"""What evenings of D6, Serenity and Spelljammer ask of the screens."""

import re

import pytest
from playwright.sync_api import expect

from navicomp.games import GAMES

SERENITY = "origin=Ezra&destination=Athens&attribute=d8&skill=d6"


def test_a_deadline_does_not_jam_the_forecast_button(server, visit):
    page = visit(f"{server.url}/d6?origin=Tatooine&destination=Bespin&skill=5D&deadline=2d")
    for charts in (1, 0):
        page.click("#forecast")
        expect(page.locator("#course-chart")).to_have_count(charts)
        expect(page.locator("#arrival")).to_be_visible()


def test_the_deadline_and_the_median_are_labelled_on_their_own_sides(server, visit):
    page = visit(f"{server.url}/serenity?{SERENITY}&deadline=25d")
    median, deadline = (
        page.locator("#arrival text", has_text=word).bounding_box()
        for word in ("median", "deadline")
    )
    assert median["x"] + median["width"] < deadline["x"]


def test_a_botch_is_one_tap_and_is_told_with_the_next_legs_question(server, visit):
    page = visit(f"{server.url}/serenity/fly?{SERENITY}&plot_points=3&seed=1&answer=8", 390, 844)
    page.click("#botch")
    expect(page.locator("#asked")).to_contain_text("Jiuxing to Athens")
    expect(page.locator("#step")).to_contain_text("all ones, a botch")
    expect(page.locator("#botch")).to_have_count(0)


def test_the_players_see_the_checks_dice_only_when_it_is_to_be_rolled(server):
    for answers, due in (("", False), ("&answer=8", True), ("&answer=8&answer=9", False)):
        server.http.get(f"/serenity/fly?{SERENITY}&seed=1{answers}")
        hero = server.http.get(f"{server.players}/").text.partition('class="card"')[0]
        assert "Waiting for" in hero
        assert ("d8 + d6" in hero) == due


@pytest.mark.parametrize(
    "plot",
    [
        "ffg/fly?origin=Tatooine&destination=Bespin&intellect=3&rank=2",
        "d6/fly?hours=9&skill=5D",
        "spelljammer/fly?miles=40&rank=2&bonus=60",
    ],
)
def test_the_players_see_the_checks_dice_in_the_other_games(server, plot):
    server.http.get(f"/{plot}&seed=1")
    assert re.search(r'id="to-roll"><b>\w', server.http.get(f"{server.players}/").text)


@pytest.mark.parametrize("game", GAMES)
def test_a_chase_asks_about_the_rival_and_answers_like_a_plot(server, visit, game):
    page = visit(f"{server.url}/{game}")
    page.get_by_role("link", name="Chase").click()
    expect(page.locator("dialog legend")).to_have_text(["The rival"])
    expect(page.locator("dialog details[open]")).to_have_count(0)
    page.get_by_label("Our head start").fill("1h")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .hero")).to_contain_text("to be there first")
    expect(page.locator("dialog .meter")).to_be_in_viewport()


def test_a_chase_with_no_plot_asks_where_to_and_offers_only_other_ships(server, visit):
    server("campaign new", name="Raced", system="d6", ship="Gull", at="Tatooine")
    server("d6 ship add", name="Hawk", at="Naboo")
    page = visit(f"{server.url}/do/d6/chase?ship=Gull")
    expect(page.locator("#do-destination")).to_be_visible()
    expect(page.locator("#do-rival option")).to_have_text(["—", "Hawk"])


def test_help_in_a_fold_has_the_whole_column(server, visit):
    page = visit(f"{server.url}/d6?confidence=50")
    hint = page.locator("#plot-confidence-hint").bounding_box()
    assert hint["width"] > 0.8 * page.locator(".controls").bounding_box()["width"]


def test_a_ship_that_is_not_on_the_chart_can_be_placed_from_the_plot(server, visit):
    server("campaign new", name="Wild", system="spelljammer", ship="Squid")
    server("spelljammer atlas add", name="Bral", x=0, y=0)
    page = visit(f"{server.url}/spelljammer")
    page.get_by_role("link", name="say where the ship is").click()
    page.locator("#do-at").fill("Bral")
    page.locator("dialog .primary").click()
    expect(page.locator("#hero")).to_contain_text("Squid is at Bral")
    expect(page.locator("#unplaced")).to_have_count(0)


def test_a_name_that_is_taken_is_refused_in_the_screens_terms(server):
    server("campaign new", name="Twice", system="d6")
    refusal = server.http.post("/do/campaign/new", json={"name": "Twice", "system": "d6"})
    assert 'open it with <a data-command href="/do/campaign/use">' in refusal.text


def test_the_spend_tally_says_what_was_bought(server, visit):
    trip = "origin=Tatooine&destination=Bespin&intellect=3&rank=2&seed=1"
    page = visit(f"{server.url}/ffg/fly?{trip}&answer=4 success 4 advantage")
    page.click("#choice-faster")
    expect(page.locator(".tally")).to_contain_text("Travel time -")
    expect(page.locator(".tally")).not_to_contain_text("faster")
