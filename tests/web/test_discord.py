"""Discord and the dice bots, in the browser and over HTTP."""

from discord_mock import TOKEN, discord, until  # noqa: F401
from playwright.sync_api import expect
from web.helm import Seat


def begin(server):
    server("campaign new", name="Rebels", system="d6", ship="Ghost", at="Tatooine")
    server("d6 navigator add", name="Hera", skill="5D+2")


def test_the_card_connects_and_never_shows_the_address(server, visit, discord):  # noqa: F811
    begin(server)
    page = visit(server.link)
    page.goto(f"{server.url}/invite")
    card = page.locator("#discord")
    card.get_by_label("Webhook URL").fill(discord.url.replace("webhooks", "webhoks"))
    card.get_by_role("button", name="Connect").click()
    expect(card.locator(".error")).to_contain_text("not a webhook's whole address")
    assert TOKEN not in page.content()

    card.get_by_label("Webhook URL").fill(discord.url)
    card.get_by_label("Post each roll and arrival").check()
    card.get_by_role("button", name="Connect").click()
    expect(card).to_contain_text("Each roll and arrival is posted")
    assert TOKEN not in page.content() + page.url
    assert discord.texts == ["navicomp is connected to this channel."]

    server("d6 jump", destination="Ryloth", rolled=[41])
    until(lambda: len(discord.texts) == 2)
    card.get_by_role("button", name="Stop posting rolls").click()
    expect(card).to_contain_text("Nothing is posted until")
    card.get_by_role("button", name="Disconnect").click()
    expect(card.get_by_label("Webhook URL")).to_have_value("")


def test_a_failed_post_shows_on_the_gm_s_screens_alone(server, visit, discord):  # noqa: F811
    begin(server)
    server("discord connect", url=discord.url, live=True)
    discord.replies = [(500, {}, {})]
    server("d6 jump", destination="Ryloth", rolled=[41])
    until(lambda: server("discord status")["failed"])
    assert "Discord" not in server.stranger.get(f"{server.players}/").text

    page = visit(server.link)
    expect(page.locator(".discord-alert")).to_contain_text("1 post to Discord failed")
    page.locator(".discord-alert a").click()
    page.get_by_role("button", name="Send again").click()
    expect(page.locator("#discord .error")).to_have_count(0)
    assert "41" in until(lambda: discord.texts)[0]


def test_the_navigator_s_rolls_are_posted_once_and_failures_stay_the_gm_s(server, discord):  # noqa: F811
    begin(server)
    server("discord connect", url=discord.url, live=True)
    server("d6 jump", destination="Naboo", via=["Ryloth"], stepwise=True)
    seat, discord.replies = Seat(server), [(500, {}, {})]
    seat.answer("31")
    until(lambda: server("discord status")["failed"])
    turn = seat.turn()
    seat.answer("32", turn)
    seat.answer("33", turn)
    until(lambda: not server("discord status")["waiting"])
    (post,) = discord.texts
    assert ": 32, success" in post
    assert not any("to Discord" in reply.text for reply in seat.replies)


def test_a_player_s_key_cannot_touch_the_channel(server, discord):  # noqa: F811
    begin(server)
    server("discord connect", url=discord.url)
    for command in ("connect", "disconnect", "live", "retry", "status"):
        reply = server.stranger.post(f"{server.players}/api/discord/{command}", json={})
        assert reply.status_code == 403


def test_no_reply_repeats_an_address_that_was_sent_to_the_wrong_place(server, discord):  # noqa: F811
    begin(server)
    url = discord.url
    replies = [
        server.http.post("/api/discord/connect", json=fields)
        for fields in ({url: 1}, {"url": [url]}, {"url": f"{url} x"}, {"campaign": url})
    ]
    replies += [
        server.http.post("/api/note/add", json={"text": url}),
        server.http.post("/do/discord/connect", json={"url": url, "live": url}),
        server.http.post("/api/discord/connect", content=f'{{"url": {url}}}'),
    ]
    assert all(reply.is_client_error for reply in replies)
    assert not any("123456789" in reply.text for reply in replies)


def test_the_page_shows_one_bot_and_remembers_which(server, visit):
    begin(server)
    server("d6 jump", destination="Ryloth", stepwise=True)
    page = visit(server.link)
    page.goto(f"{server.url}/d6/fly")
    shown = page.locator("dice-bots code:visible").first
    expect(shown).to_have_text("4d6+1d6e6+2")
    page.get_by_label("Dice bot").first.select_option("Dice Maiden")
    expect(shown).to_have_text("4d6 + 1d6 ie6 + 2")
    page.reload()
    expect(shown).to_have_text("4d6 + 1d6 ie6 + 2")
    server("campaign new", name="Smugglers", system="ffg")
    server("ffg jump", squares=1, intellect=3, rank=1, stepwise=True)
    page.goto(f"{server.url}/ffg/fly")
    expect(shown).to_have_text("yggp")


def test_a_webhook_pasted_into_the_new_campaign_form_is_refused(server):
    reply = server.http.post(
        "/campaign/new", json={"name": "C", "system": "d6", "ship": "discord.com/api/webhooks/1/x"}
    )
    assert "is a secret" in reply.text
    assert server("campaign list")["campaigns"] == []
