"""The briefing: what it says, whose course it is, and that it fits one Discord message."""

import re
from xml.etree import ElementTree

import pytest
from discord_mock import discord  # noqa: F401
from hypothesis import given
from hypothesis import strategies as st

import navicomp
from navicomp.api.caller import Caller
from navicomp.api.commands import command_named
from navicomp.api.running import run
from navicomp.core.errors import BadInput
from navicomp.report.discord import clipped, length

FORMATS = ("markdown", "html", "discord")


def map_in(page):
    return ElementTree.fromstring(re.search(r'<svg class="map".*</svg>', page, re.DOTALL)[0])


def names_on(page):
    return [text.text for text in map_in(page).iter("text")]


@pytest.mark.parametrize("form", FORMATS)
def test_it_says_where_to_when_and_the_dice(cli, party, form):
    origin, destination = party.places[0], party.places[3]
    trip = destination + (" --astral-limit 900" if party.game == "spelljammer" else "")
    course = cli(f"plot {trip}")
    text = cli.text(f"briefing {trip} --players --format {form}")
    words = re.sub(r"<[^>]+>|\\", "", text)
    first = next(leg for leg in course["legs"] if "dice" in leg)
    for part in (f"{origin} → {destination}", course["arrives"]["date"], "Gull", "Hera"):
        assert part in words
    assert first["dice"]["words"] in words
    assert "Working" not in words


def test_the_working_and_the_forecast_come_on_request(cli, rebels):
    for form in ("markdown", "html"):
        assert "Intellect 3, Astrogation 2" not in cli.text(f"briefing Naboo --format {form}")
        assert "Intellect 3, Astrogation 2" in cli.text(f"briefing Naboo --format {form} --working")
        assert "Median" in cli.text(f"briefing Naboo --format {form} --forecast")


def test_the_page_needs_no_other_file_and_maps_the_course(cli, party):
    page = cli.text(f"briefing {party.places[3]} --format html")
    assert not re.search(r"\b(src|href|style)=|https?:", page)
    assert {party.places[0], party.places[3]} <= set(names_on(page))
    width, height = map(float, map_in(page).get("viewBox").split()[2:])
    steps = map_in(page).find(".//path[@class='course']").get("d")
    points = [tuple(map(float, at)) for at in re.findall(r"[ML](\S+) ([^ML]+)", steps)]
    assert len(set(points)) > 1
    assert all(0 < x < width and 0 < y < height for x, y in points)


def test_the_page_and_the_screen_put_the_verse_in_the_same_places():
    points = navicomp.plain(navicomp.serenity.atlas.map())["chart"]["layout"]["points"]
    page = navicomp.serenity.briefing("Ariel", "Ezra", format="html").text
    steps = map_in(page).find(".//path[@class='course']").get("d")
    ax, ay, *_, bx, by = map(float, re.findall(r"[\d.]+", steps))
    (cx, cy), (dx, dy) = points["ariel"], points["ezra"]
    assert (by - ay) / (bx - ax) == pytest.approx((dy - cy) / (dx - cx), rel=0.01)


@pytest.mark.parametrize(
    "line",
    [
        "ffg briefing --squares 4",
        "d6 briefing --hours 9",
        "spelljammer briefing --miles 900 --rank 3",
    ],
)
def test_a_trip_of_bare_figures_has_no_map(cli, line):
    assert "<svg" not in cli.text(f"{line} --format html")
    assert all(cli.text(f"{line} --format {form}").strip() for form in FORMATS)


def test_like_legs_share_a_row(cli):
    line = "--miles 5000 --rank 4 --bonus 70 --astral-limit 100"
    assert len(cli(f"spelljammer plot {line}")["legs"]) >= 50
    assert len(cli.text(f"spelljammer briefing {line}").splitlines()) < 30


def test_the_players_are_given_the_course_that_was_picked(cli, rebels):
    cli("atlas lane 'Zyx Run' Tatooine Kashyyyk Mandalore --traffic major --secret")
    course = cli("plot Mandalore")
    assert course["alternatives"]
    for each in (course, *course["alternatives"]):
        text = cli.text(f"briefing Mandalore --course {each['id']} --players")
        assert each["way"].lower() in text.lower()


def test_a_secret_on_the_course_is_marked_for_the_gm_and_never_handed_out(cli, party, discord):  # noqa: F811
    cli(f"discord connect {discord.url}")
    cli(f"atlas add Zyxxa {party.secret_spot} --secret")
    trip = f"briefing {party.places[1]} --via Zyxxa"
    for form in ("markdown", "html"):
        document = cli(f"{trip} --format {form}")
        head, _, body = document["text"].partition(f"{party.places[0]} → {party.places[1]}")
        assert "gm-only" in document["filename"]
        assert "Zyxxa (secret) →" in body or "plots (secret: Zyxxa)" in body
        assert "GM only" in head + body
    assert "Zyxxa (secret)" in names_on(document["text"])
    assert "GM only" in cli.text(f"{trip} --format discord").splitlines()[0]
    assert "it uses the secret Zyxxa; reveal it" in cli.error(f"{trip} --post")
    assert "secret" not in cli.error(f"{trip} --players")
    avoiding = f"briefing {party.places[1]} --avoid Zyxxa --post"
    assert "avoid the secret Zyxxa" in cli.error(avoiding)
    assert discord.texts == []

    cli("atlas reveal Zyxxa")
    assert "Zyxxa" in names_on(cli.text(f"{trip} --players --format html"))


def test_a_secret_beside_the_course_is_on_neither_map(cli, party):
    cli(f"atlas add Zyxxa {party.secret_spot} --secret")
    cli(f"atlas hazard {party.places[2]} --name Zyxmines --secret")
    for whose in ("", "--players"):
        assert "Zyx" not in cli.text(f"briefing {party.places[1]} --format html {whose}")


def test_the_gm_is_told_when_the_players_would_get_another_ships_course(cli, rebels):
    cli("ship add Raider --npc --at Hoth")
    cli("ship use Raider")
    assert "cannot be given this course" in cli.error("briefing Naboo --players")
    assert "they do not see Raider" in cli.error("briefing Naboo --post")
    assert "Tatooine → Naboo" in cli.text("briefing Naboo --players --ship Gull")
    own = run(command_named("ffg briefing"), Caller("C", players=True), {"destination": "Naboo"})
    assert "Tatooine → Naboo" in own.text


def test_a_post_is_the_players_version_whatever_was_asked_for(cli, party, discord):  # noqa: F811
    to = party.places[1]
    assert "onnect" in cli.error(f"briefing {to} --post")
    cli(f"discord connect {discord.url}")
    cli(f"atlas hazard {to} --name Zyxmines --obstacle 2 --secret")
    cli(f"job add Zyxcargo --to {to} --due 1h --secret")
    assert "Zyx" in cli.text(f"briefing {to} --format discord")
    for options in ("", "--players", "--format html --working"):
        posted = cli(f"briefing {to} --post {options}")
        assert "Zyx" not in posted["text"]
        assert "Posted to Discord." in posted["notes"]
    assert discord.texts == [cli.text(f"briefing {to} --players --format discord").strip()] * 3


def test_a_player_can_neither_post_nor_mark(cli, rebels, discord):  # noqa: F811
    cli(f"discord connect {discord.url}")
    rebels.fly(1)
    asked = [("ffg briefing", {"destination": "Naboo", "post": True})]
    for name, options in [*asked, ("recap", {"post": True}), ("recap", {"mark": True})]:
        with pytest.raises(BadInput, match="only for the GM"):
            run(command_named(name), Caller("C", players=True), options)
    assert discord.requests == []
    assert "Ryloth in" in cli.text("recap")


@pytest.mark.parametrize("filler", ["*", "😀", "<@1>", "@everyone "])
def test_a_message_fits_and_holds_the_dice_whatever_the_names(rebels, filler):
    def name(first):
        return (first + filler * 100)[:99] + "x"

    calls, c = rebels.calls, {"campaign": "C"}
    for first, grid in (("A", "R-15"), ("B", "M-10"), ("C", "K-18")):
        calls.atlas.add(name(first), grid, secret=first == "B", **c)
    for first in "DEFGH":
        calls.atlas.hazard(name("C"), name=name(first), **c)
    calls.navigator.add(name("N"), intellect=3, **c)
    calls.ship.add(name("S"), at=name("A"), navigator=name("N"), **c)
    calls.job.add(name("J"), destination=name("C"), due="1h", **c)
    text = calls.briefing(name("C"), via=[name("B")], ship=name("S"), format="discord", **c).text
    assert length(text) <= 2000
    assert "Ability" in text
    assert not re.search(r"@\w|(?<!\\)<|&lt;", text)


@given(st.text(max_size=300), st.integers(2, 200))
def test_cut_text_is_short_enough_and_ends_in_no_half_escape(text, most):
    cut = clipped(text, most)
    assert length(cut) <= most
    assert not re.search(r"[*_`~|\\<\n]", re.sub(r"\\.", "", cut))


def test_the_first_rolls_odds_are_told_apart_from_the_whole_trips(cli):
    trip = "d6 briefing Tatooine Coruscant --via Naboo --skill 5D --format"
    page, markdown = cli.text(f"{trip} html"), cli.text(f"{trip} markdown")
    assert "62% to succeed" in page and "The whole trip: 39% risk of a mishap." in page
    assert re.search(r"Odds\W+62% to succeed\W+Whole trip\W+39% risk of a mishap", markdown)


def test_a_handout_suggests_a_stop_without_naming_an_option(cli):
    text = cli.text("serenity briefing Persephone Whitefall --attribute d8 --skill d10")
    assert "A stop at Angel would split it in two." in text and 'via "' not in text


@pytest.mark.parametrize("form", ["markdown", "html", "discord"])
def test_a_briefing_does_not_name_a_campaign_that_it_did_not_use(cli, form):
    cli("campaign new Betrayal --system ffg")
    briefing = cli(f"d6 briefing Hoth Bespin --players --format {form}")
    assert "Betrayal" not in briefing["text"]
    assert "No campaign was used" in briefing["notes"][0]
