"""The command line as a GM meets it."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

import navicomp
from navicomp.api import commands, running
from navicomp.api.caller import Caller
from navicomp.games import GAMES
from navicomp.report.describe import describe

PLOTS = [
    "ffg forecast Tatooine Mandalore --intellect 4 --rank 3 --stale 1 --deadline 7d",
    "ffg jump Kessel Bespin --intellect 5 --rank 5 --seed 2 --retry --policy time",
    "d6 forecast Coruscant Tatooine --skill 12D+2 --deadline 500h",
    "d6 chase Tatooine Bespin --skill 4D --rival-drive 2",
    "serenity forecast Whitefall 'New Melbourne' --attribute d12+d4 --skill d10",
    "spelljammer forecast --rank 3 --bonus 60 --miles 3,000 --astral-limit 150",
    "ffg odds yyyggbbrrppkk",
    "atlas near Coruscant",
    *(f"{game} rules" for game in GAMES),
]


@pytest.mark.parametrize("line", PLOTS)
def test_output_fits_80_columns_and_has_no_colour_in_a_pipe(cli, line):
    shown = cli.text(line)
    assert max(map(cell_len, shown.splitlines())) <= 80
    assert "\x1b" not in shown


def test_the_answer_comes_first_then_the_dice_then_the_working(cli):
    shown = cli.text("ffg plot --route 'Corellian Run' --squares 5 --intellect 3 --rank 2")
    assert shown.startswith("3 days 18 hours, 90% to succeed\n")
    assert shown.index("[y] [y] [g]") < shown.index("2dp+1da+2db+1di") < shown.index("Working")


@pytest.mark.parametrize("trip", ["ffg plot --squares 2", "d6 plot --hours 24"])
def test_a_dead_drive_comes_before_even_the_answer(cli, trip):
    assert cli.text(f"{trip} --drive-damaged").startswith(
        "No jump until the hyperdrive is repaired"
    )
    assert cli.text(f"{trip} --drive-damaged --backup 10").startswith("10 days")


def test_dice_are_in_their_colours_where_there_is_colour(cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    shown = cli.text("ffg plot --squares 3 --intellect 3 --rank 2")
    colours = {die: re.search(rf"\x1b\[([\d;]+)m\[{die}\]", shown)[1] for die in "ygp"}
    assert colours == {"y": "30;103", "g": "30;42", "p": "97;45"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("plto", "Did you mean plot?"),
        ("plot Hoth Bespin", "say which game"),
        ("ffg plt", "Did you mean ffg plot?"),
        ("ffg plot --sqares 2", "Did you mean --squares?"),
        ("ffg plot --squares", "--squares: expected one argument"),
        ("ffg plot --squares -1", "--squares must be a whole number from 0 to 1,000"),
        ("ffg plot --squares 2 --intellect 1000000", "--intellect must be"),
        ("ffg plot --squares 2 --add 1000000b", "at most 60"),
        ("ffg plot Ord Mantel Hoth", "Ord Mantell"),
        ("undo 2", "a word too many"),
        ("status --house ~nobody-here/\x1b[31m", "cannot read ~nobody-here/?[31m"),
        ("ffg plot Hoth Hoth", "two different places"),
        ("d6 plot --hours nan", "--hours"),
        ("d6 plot --hours 5 --skill 1000000D", "1 to 50 dice"),
        ("serenity plot Ezra Athens --speed 0", "--speed must be from 0.1"),
        ("serenity plot Ezra Atens", "Did you mean Athens?"),
        ("status", "campaign new"),
        ("status --campaign Nope", "no campaign called"),
        ("ffg plot --squares 2 --house missing.toml", "cannot read missing.toml"),
    ],
)
def test_bad_input_names_the_cause_and_the_mend(cli, line, message):
    assert message in cli.error(line)


def test_options_and_words_mix_freely(cli):
    lines = (
        "d6 plot Tatooine --drive x2 Bespin",
        "D6 Plot --to bespin --from tatooine --drive=2",
        "d6 plot Tatooine --to 'Cloud City' --drive 2x",
    )
    assert [cli(line)["hours"] for line in lines] == [32] * 3
    stops = [leg["destination"] for leg in cli("d6 plot Hoth Endor --via Corellia,Sullust")["legs"]]
    assert stops == ["Corellia", "Sullust", "Endor"]


@pytest.mark.parametrize(
    "words", ["ord mantell hoth", "from Ord Mantell to Hoth", "'ord mantell' to hoth"]
)
def test_names_need_no_quotes_where_they_read_one_way(cli, words):
    course = cli(f"d6 plot {words}")
    assert (course["origin"], course["destination"]) == ("Ord Mantell", "Hoth")


def test_other_commands_take_unquoted_words_too(cli):
    cli("campaign new My Game --system ffg --at Hoth")
    cli("atlas add Delta Base Q-15")
    cli("house set failure=off course")
    cli("note add the informant is lying")
    cli.text("note add -- -urgent")
    assert cli("plot delta base")["origin"] == "Hoth"
    assert [note["text"] for note in cli("notes")["entries"]] == [
        "the informant is lying",
        "-urgent",
    ]
    assert cli("rules")["rules"]["failure"] == "off-course"


@pytest.mark.parametrize(
    ("trip", "possible", "impossible"),
    [
        ("ffg jump --squares 1 --intellect 1", "2s", "1T"),
        ("d6 jump --hours 5 --skill 5D+2", "7", "6"),
        ("serenity jump --distance 90 --attribute d8 --skill d6", "14", "15"),
    ],
)
def test_a_result_that_the_dice_cannot_show_is_taken_and_remarked(cli, trip, possible, impossible):
    remarked = ["cannot show" in cli.text(f"{trip} --rolled {r}") for r in (possible, impossible)]
    assert remarked == [False, True]


def test_a_flag_has_an_opposite_that_overrides_a_profile(cli):
    cli("campaign new C --system d6")
    cli("ship set --no-navcomp")
    trip = "plot --hours 5 --difficulty 10"
    assert [cli(f"{trip} {flag}")["legs"][0]["difficulty"] for flag in ("", "--navcomp")] == [
        40,
        10,
    ]


def test_every_command_has_help(cli):
    for name in ("", *GAMES, "campaign", "ffg atlas"):
        assert "--help" in cli.text(f"{name} --help")
    for name in commands.all_names():
        assert commands.command_named(name).help in " ".join(cli.text(f"{name} --help").split())


class TestHouseFile:
    @pytest.mark.parametrize(
        ("text", "encoding"),
        [
            ("[ffg.bands.same-sector]\nhours = 20\n", "utf-8"),
            ("# Règles\r\n[FFG]\r\nBands.Same_Sector.Hours = '20'\r\n", "cp1252"),
            ("[d6]\ngazetteer = false\n[ffg]\n'bands.same-sector.hours' = 20.0", "utf-16"),
            ("bands.same-sector = { hours = 20 }", "utf-8-sig"),
        ],
    )
    def test_it_is_read_as_people_save_it(self, cli, tmp_path, text, encoding):
        (tmp_path / "ours.toml").write_bytes(text.encode(encoding))
        leg = cli(f"ffg plot --squares 2 --house {tmp_path / 'ours.toml'}")["legs"][0]
        assert (leg["hours"], leg["working"][0]["basis"]) == (20, "house rule")

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            ("[ffg]\nhop_chain = true", "Did you mean hop_chains?"),
            ("[ffg]\nfailure = 'explode'", "no-jump or off-course"),
            ("[ffg]\nfailure = off-course", "line 2"),
            ("[ffg.bands.same-sector]\nhours = -1", "bands.same-sector.hours"),
            ("[ffg]\nbands = 3", "takes figures"),
            ("[ffg.routes.'Braxant Run']\nfull = 90", "difficulty: is needed"),
        ],
    )
    def test_a_mistake_is_named(self, cli, house, text, message):
        assert message in cli.error(f"ffg plot --squares 2 --house {house(text)}")

    def test_the_folders_file_yields_to_the_campaign_and_that_to_the_option(self, cli, home, house):
        cli("campaign new C --system d6")
        (home / "house.toml").write_text("[d6]\nmicro_minutes = 6")
        assert cli("plot --micro")["hours"] == 0.1
        cli("house set micro_minutes 12")
        assert cli("plot --micro")["hours"] == 0.2
        assert cli(f"plot --micro --house {house('micro_minutes = 30')}")["hours"] == 0.5
        assert "12*" in cli.text("rules settings")


def run(*arguments, **options):
    command = [sys.executable, "-m", "navicomp", *arguments]
    return subprocess.run(command, capture_output=True, timeout=60, **options)


def test_with_no_terminal_a_jump_never_waits_even_if_input_stays_open():
    reader, writer = os.pipe()
    done = run("ffg", "jump", "--squares", "3", "--rolled", "3s 2t", "--json", stdin=reader)
    os.close(reader), os.close(writer)
    assert json.loads(done.stdout)["hours"] == 168


def test_a_console_that_lacks_our_symbols_still_gets_the_answer():
    done = run("d6", "plot", "Tatooine", "Bespin", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.stdout.startswith(b"16 hours")


def test_a_plain_plot_loads_no_heavy_library():
    code = (
        "import sys; from navicomp.cli.main import main; main('ffg plot Hoth Naboo'.split());"
        "heavy = {'numpy', 'starlette', 'openpyxl'};"
        "sys.exit(' '.join(heavy & set(sys.modules)) or None)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr == b""


class TestInATerminal:
    @pytest.fixture
    def spawn(self):
        pexpect = pytest.importorskip("pexpect")
        environment = os.environ | {"NO_COLOR": "1", "TERM": "dumb"}
        return lambda line: pexpect.spawn(
            f"{sys.executable} -m navicomp {line}",
            encoding="utf-8",
            env=environment,
            timeout=60,
            # Tests that run in a shell's background ignore Ctrl-C, and so would this process.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def test_it_walks_through_the_roll_and_the_spends(self, spawn):
        table = spawn("ffg jump --squares 2")
        for prompt, answer in (
            ("The symbols on the dice", "2 success 1 threat"),
            ("Number or name", "debris"),
            ("cannot pay", "slower"),
            ("Number or name", "back"),
            ("Number or name", "faster, slow-calc"),
        ):
            table.expect_exact(prompt)
            table.sendline(answer)
        table.expect_exact("Arrived after 22 hours")

    def test_an_interrupted_trip_carries_on_in_a_new_process(self, spawn, cli):
        cli("campaign new C --system d6 --at Tatooine")
        table = spawn("jump Bespin --difficulty 12 --minor-rolls")
        table.expect_exact("The total, with everything added")
        table.sendline("8")
        table.expect_exact("Number or name")
        table.sendintr()
        table.expect_exact("navicomp resume")
        table = spawn("resume")
        for prompt, answer in (("4 points short", "n"), ("Mishap (2d6)", "3"), ("Radiation", "14")):
            table.expect_exact(prompt)
            table.sendline(answer)
        table.expect_exact("Arrived at Bespin after 1 day 9 hours")


ODD_VALUES = [
    *(0, 1, 2, 3, 7, 20, 99, 10**6, -1, 0.5, 1e-3, True, "", "x", "5D+2", "d8", "3d 4h", "1/3"),
    *("Hoth", "Coruscant", "R-16", "Ezra", "Reno", "1,2,3", "2s 3t 1D", "3/10", "ybk", [], {}),
]
STARTS = {
    "ffg": [
        {"squares": 4, "intellect": 3},
        {"origin": "Hoth", "destination": "Naboo", "intellect": 2},
    ],
    "d6": [{"hours": 9, "skill": "4D"}, {"origin": "Hoth", "destination": "Byss", "skill": "5D"}],
    "serenity": [{"origin": "Ezra", "destination": "Muir", "attribute": "d8"}],
    "spelljammer": [{"miles": 300, "rank": 4, "bonus": 60, "astral_speed": 100}],
}


@pytest.mark.parametrize("action", ["plot", "jump", "chase"])
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=60)
@given(data=st.data())
def test_any_options_give_a_result_or_our_own_error(game, action, data):
    command, fields = (
        commands.command_named(f"{game} {action}"),
        data.draw(st.sampled_from(STARTS[game])),
    )
    fields = fields | ({"seed": 1} if action == "jump" else {})
    options = list(command.request.options().values())
    for option in data.draw(st.lists(st.sampled_from(options), max_size=4)):
        fitting = list(option.value.choices) if option.value else [True]
        fields = fields | {option.name: data.draw(st.sampled_from(fitting or ODD_VALUES))}
    try:
        result = running.run(command, Caller(), fields)
    except navicomp.NavicompError as error:
        assert str(error)
    else:
        assert describe(result)
        assert json.dumps(navicomp.plain(result), allow_nan=False)
