"""Sites named for their places, weak matches, ships with no drive, and 00 on a d100."""

import pytest

BOTH = "Nar Shaddaa (at Nal Hutta)"


@pytest.mark.parametrize(
    "command",
    [
        "ffg plot Tatooine 'nar shaddaa'",
        "d6 plot 'Nar Shaddaa' Tatooine",
        "d6 jump Tatooine 'Nar Shaddaa' --rolled 90",
        "atlas find 'Nar Shad'",
        "atlas show 'Nar Shaddaa'",
    ],
)
def test_a_site_is_shown_with_its_place(cli, command):
    assert BOTH in " ".join(cli.text(command).split())


def test_programs_still_get_the_places_name_and_another_name_for_it_is_no_site(cli):
    course = cli("d6 plot Tatooine 'Nar Shaddaa'")
    assert (course["destination"], course["legs"][-1]["destination_site"]) == (
        "Nal Hutta",
        "Nar Shaddaa",
    )
    assert "(at " not in cli.text("d6 plot Tatooine Moraband")


def test_a_search_with_only_weak_matches_says_so(cli):
    assert cli("atlas find Tatoine")["headline"].startswith('Nothing is called "Tatoine"')
    assert cli("atlas find Tatoo")["headline"].endswith(("match", "matches"))


@pytest.mark.parametrize("game", ["ffg", "d6"])
def test_a_ship_with_no_drive_cannot_jump_unless_it_has_a_backup(cli, game):
    cli(f"campaign new Test --system {game} --at Tatooine")
    usual = cli("plot Bespin")["hours"]
    assert "drive none" in cli("ship set --drive None")["headline"]
    for command in ("plot Bespin", "jump Bespin --rolled 30"):
        assert "no hyperdrive, so it cannot jump" in cli.error(command)
    assert cli("plot Bespin --backup 10")["hours"] == pytest.approx(usual * 10)
    assert "no hyperdrive" in cli.error("plot Bespin --backup none")


def test_two_zeros_on_a_d100_are_100(cli):
    trip = cli("d6 jump --hours 10 --difficulty 20 --rolled 19 --follow-up 5 --follow-up point=00")
    assert trip["hours"] == 10
