"""A button acts on what its page shows, or not at all."""

import pytest
from playwright.sync_api import expect

from navicomp.api.caller import Caller
from navicomp.api.commands import command_named
from navicomp.api.running import run
from navicomp.core.errors import BadInput

CHANGED = "has changed since you looked"


@pytest.fixture
def page(server, visit):
    server("campaign new", name="Run", system="d6", ship="Gull", at="Tatooine")
    server("d6 navigator add", name="Hera", skill="6D")
    server("d6 jump", destination="Ryloth", rolled=["90"])
    server("d6 job add", name="Spice", to="Naboo", pay=500, due="30d")
    return visit(f"{server.url}/campaign")


def test_waiting_for_one_thing_never_waits_for_another(server, page):
    began = server("status")["clock_hours"]
    server("d6 atlas hazard", target="Hoth", name="Storm", until="2d")
    page.get_by_role("button", name="Wait for it").click()
    expect(page.get_by_text(CHANGED)).to_be_visible()
    expect(page.locator("#ahead li").first).to_contain_text("Storm lifts")
    assert server("status")["clock_hours"] == began
    page.get_by_role("button", name="Wait for it").click()
    expect(page.locator("#news")).to_contain_text("Storm lifted")


def test_the_first_stage_is_the_one_on_the_button(server, page):
    page.get_by_role("link", name="Plan the jobs").click()
    expect(page.locator("#fly-first")).to_contain_text("to Naboo")
    server("d6 job set", name="Spice", to="Hoth")
    page.locator("#fly-first").click()
    expect(page.get_by_text(CHANGED)).to_be_in_viewport()
    assert not server("trip")["under_way"]
    page.get_by_role("button", name="Plan again").click()
    page.get_by_role("button", name="Fly the first stage, to Hoth").click()
    page.wait_for_url("**/d6/fly*")
    assert server("status")["ships"][0]["destination"] == "Hoth"


def test_a_recap_marks_as_told_only_what_it_shows(server, page):
    page.get_by_role("link", name="Recap").click()
    story = page.get_by_role("group", name="The recap")
    expect(story).to_contain_text("to Ryloth")
    server("note add", text="A warm welcome")
    page.get_by_role("button", name="Mark as told").click()
    expect(page.locator(".said")).to_contain_text(CHANGED)
    expect(story).to_contain_text("A warm welcome")
    assert "Ryloth" in server("recap")["text"]
    page.get_by_role("button", name="Mark as told").click()
    expect(page.locator(".said")).to_contain_text("Marked as told")


def test_players_cannot_count_the_entries_that_they_do_not_see(server, page):
    for command, given in (("recap", {}), ("d6 briefing", {"destination": "Hoth"})):
        with pytest.raises(BadInput, match="is only for the GM"):
            run(command_named(command), Caller("Run", players=True), given | {"seen": 1})
