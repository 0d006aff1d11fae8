"""The Fly screen, in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from web.driving import SERENITY, TRIPS, step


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
        page.get_by_role("button", name=symbol, exact=True).click()
    expect(page.locator("#typed")).to_have_value("3 success 1 advantage")
    step(page, lambda: page.click("#enter"))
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


def test_a_botch_is_one_tap_and_is_told_with_the_next_legs_question(server, visit):
    trip = f"{SERENITY}&plot_points=3&minor_rolls=true&seed=1&answer=8"
    page = visit(f"{server.url}/serenity/fly?{trip}", 390, 844)
    page.click("#botch")
    expect(page.locator("#asked")).to_contain_text("Jiuxing to Athens")
    expect(page.locator("#step")).to_contain_text("all ones, a botch")
    expect(page.locator("#botch")).to_have_count(0)


def test_the_spend_tally_says_what_was_bought(server, visit):
    trip = "origin=Tatooine&destination=Bespin&intellect=3&rank=2&seed=1"
    page = visit(f"{server.url}/ffg/fly?{trip}&answer=4 success 4 advantage")
    page.click("#choice-faster")
    expect(page.locator(".tally")).to_contain_text("Travel time -")
    expect(page.locator(".tally")).not_to_contain_text("faster")


def test_a_drive_that_cuts_out_can_be_repaired_in_mid_trip(server, visit):
    server("campaign new", name="Cut", system="d6", ship="Gull", at="Tatooine")
    server("d6 ship set", backup=12)
    dice = {"rolled": ["9"], "follow_up": ["mishap=2", "point=50"], "answer": ["no"]}
    server("d6 jump", destination="Bespin", stepwise=True, **dice)
    page = visit(f"{server.url}/d6/fly")
    expect(page.get_by_text("flies on its ×12 backup")).to_be_visible()
    expect(page.get_by_role("button", name="Stop here")).to_have_count(1)
    page.get_by_role("link", name="Repair").click()
    page.get_by_role("dialog").locator("[name=rolled]").fill("20")
    page.get_by_role("dialog").get_by_role("button", name="Repair").click()
    expect(page.get_by_role("link", name="Repair")).to_have_count(0)
    # Repairing the drive must not spare the crew the day that finding their position takes.
    assert "lost" in server("status")["ships"][0]["details"]
    expect(page.locator("#asked")).to_contain_text("Plot a new course")


def test_a_long_shot_says_what_would_help(server, visit):
    page = visit(f"{server.url}/d6?origin=Tatooine&destination=Bespin&skill=1D&difficulty=99")
    page.click("#fly")
    step(page, lambda: page.click("#auto"))
    expect(page.locator("#advice")).to_contain_text("extra hours")
    expect(page.locator("#one-roll")).to_be_visible()


@pytest.mark.parametrize("recorded", [False, True])
def test_dice_and_spends_that_are_not_yet_entered_outlast_a_reload(server, visit, recorded):
    if recorded:
        server("campaign new", name="Tapped", system="ffg", ship="Gull")
    page = visit(f"{server.url}/ffg?squares=2&hours=100&intellect=3&rank=2")
    page.click("#fly")
    for symbol in ("Success", "Success", "Success"):
        page.get_by_role("button", name=symbol, exact=True).click()
    page.click("#choice-faster")
    expect(page.locator(".tally")).to_contain_text("3 days 18 hours")
    page.reload()
    expect(page.locator("#typed")).to_have_value("3 success")
    expect(page.locator(".tally")).to_contain_text("3 days 18 hours")
    step(page, lambda: page.keyboard.press("Enter"))
    for _ in ("the spend", "the dice"):
        step(page, lambda: page.click("#back"))
    expect(page.locator("#typed")).to_have_value("")


def test_dice_outlast_an_edit_but_not_an_answer_given_elsewhere(server, visit):
    server("campaign new", name="Tapped", system="d6", ship="Gull", at="Tatooine")
    server("d6 encounter starter")
    server("d6 jump", destination="Bespin", via=["Ryloth"], skill="5D", stepwise=True)
    page = visit(f"{server.url}/d6/fly")
    page.fill("#typed", "41")
    step(page, page.get_by_role("button", name="Roll an encounter").click)
    expect(page.locator("#typed")).to_have_value("41")
    server("resume", answer=["40"])
    while server("resume")["question"]["name"] != "check":
        server("resume", answer=[server("resume")["question"]["suggested"]])
    page.reload()
    expect(page.locator("#typed")).to_have_value("")
