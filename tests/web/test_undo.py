"""Each Undo says what it takes back, and the Rules and Atlas screens undo only their own edits."""

import html
import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def flown(server):
    """A campaign in which a house rule, then a hazard, then a whole trip were the last changes."""
    server("campaign new", name="Run", system="d6", ship="Gull", at="Tatooine")
    server("d6 house set", rule="calendar.era", value="AE")
    server("d6 atlas hazard", name="Storm", target="Hoth")
    server("d6 jump", destination="Bespin", skill="5D", rolled=["40"])
    return server


def buttons(server, path):
    found = re.findall(r'id="act-(?:undo|redo)".*?<span>(.*?)</span>', server.http.get(path).text)
    return [html.unescape(words) for words in found]


def test_a_trip_is_undone_only_where_trips_are_shown_and_the_button_says_so(flown):
    trip = flown("status")["undo"]
    for path in ("/campaign", "/d6/fly"):
        assert buttons(flown, path) == [f"Undo the whole trip: {trip}"]
    assert buttons(flown, "/d6/rules") == buttons(flown, "/d6/atlas") == []
    assert f"Undo the whole trip: {trip}" in html.unescape(flown.http.get("/do/undo").text)

    flown("undo")
    hazard = f"Undo: {flown('status')['undo']}"
    for path in ("/campaign", "/d6/fly"):
        assert buttons(flown, path) == [hazard, f"Redo the whole trip: {trip}"]
    assert buttons(flown, "/d6/atlas") == [hazard]
    assert buttons(flown, "/d6/rules") == []


def test_undo_tells_a_step_and_the_end_of_a_trip_from_the_whole_of_it(flown):
    flown("d6 jump", destination="Tatooine", skill="5D", stepwise=True)
    assert buttons(flown, "/campaign")[0].startswith("Undo one step: Gull, Bespin → Tatooine")
    flown("note add", text="Between two steps")
    flown("resume", answer=["40", "auto"])
    assert buttons(flown, "/campaign")[0].startswith("Undo the end of the trip: Gull")
    flown("undo")
    assert flown("status")["under_way"]


def test_pressing_undo_again_on_the_rules_screen_stops_short_of_a_trip(flown, visit):
    flown("d6 house set", rule="calendar.era", value="BE")
    page = visit(f"{flown.url}/d6/rules")
    page.get_by_role("button", name=re.compile("^Undo: .*BE")).click()
    expect(page.locator("#house")).to_contain_text("AE")
    expect(page.locator("#act-undo")).to_be_disabled()
    page.get_by_role("button", name=re.compile("^Redo: .*BE")).click()
    expect(page.locator("#house")).to_contain_text("BE")
    assert flown("status")["position"] == "Bespin"
