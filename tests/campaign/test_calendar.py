"""A table's own calendar, and times that must not be taken for dates."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import navicomp
from navicomp.core.calendar import Calendar
from navicomp.core.dates import read_date
from navicomp.core.errors import BadInput

GAMES = ("ffg", "d6", "serenity", "spelljammer")
MONTHS = "Frost 40, Midwinter 1, Seed 40, Second Seed 40, Sun's Height 279"
OURS = Calendar(week="Sul, Mol, Zol, Wir", months=MONTHS, era="YK/BK")
RENAMED = Calendar(months="Aa,Bb,Cc,Dd,Ee,Ff,Gg,Hh,Ii,Jj,Kk,Ll", usual_months="gregorian")


def adopt(cli):
    cli(f'house set calendar.months "{MONTHS}"')
    cli("house set calendar.week Sul, Mol, Zol, Wir")
    cli("house set calendar.era YK/BK")


@given(
    st.sampled_from([OURS, RENAMED, Calendar(months="gregorian", era="AE"), Calendar(era="DR")]),
    st.integers(-(10**9), 10**9),
)
def test_a_house_date_reads_back(calendar, minutes):
    hours = Fraction(minutes, 60)
    assert read_date(calendar, calendar.date(hours), Fraction(0)) == hours


@pytest.mark.parametrize(
    "typed",
    [
        "998 YK, Second Seed 7",
        "7 second seed 998",
        "Second Seed 7, 998",
        "998 Second Seed 7",
        "7th of Second Seed, 998YK",
        "second seed day 7",
        "Wir, Second Seed 7",
        "998:4:7",
        "day 88",
    ],
)
def test_the_ways_to_write_one_day(typed):
    hours = read_date(OURS, typed, OURS.start_of(998))
    assert OURS.date(hours) == "Wir, 998 YK, Second Seed 7, 00:00"


@pytest.mark.parametrize(
    "typed", ["Frost 41", "3 Frost 7", "Frost Seed 2", "Sul, Second Seed 7", "3 ABY", "1 YK 2 BK"]
)
def test_days_that_are_not_one_day_are_refused(typed):
    with pytest.raises(BadInput):
        read_date(OURS, typed, OURS.start_of(998))


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        *(
            (typed, "2518-03-03 00:00")
            for typed in (
                "3 March 2518",
                "March 3, 2518",
                "the 3rd of march",
                "Mar. 3rd 2518",
                "2518 Mar 3",
                "Thursday, 3 March 2518",
                "3/3/2518",
            )
        ),
        ("14/3/2518", "2518-03-14 00:00"),
        ("3/14/2518 8:30pm", "2518-03-14 20:30"),
        ("29 Feb 2520 at 12 am", "2520-02-29 00:00"),
        ("Sept 2519", "2519-09-01 00:00"),
        ("2pm", "2518-01-01 14:00"),
        ("in 3 days", "2518-01-04 00:00"),
    ],
)
def test_our_own_dates_are_read_as_people_write_them(cli, typed, date):
    cli("campaign new Black --system serenity")
    cli(f'wait "{typed}"')
    assert cli("status")["date"] == date


@pytest.mark.parametrize(
    ("game", "typed", "said"),
    [
        ("serenity", "4/3/2518", "write 2518-03-04 or 2518-04-03"),
        ("serenity", "Monday 3 March 2518", "it is Thursday"),
        ("serenity", "29 February 2518", "give a date like 2518-01-01"),
        ("serenity", "3 March 18", "give a date like"),
        ("serenity", "3 March 13pm", "give a date like"),
        ("d6", "3 March 2518", "give a date like 0 ABY"),
    ],
)
def test_a_date_in_english_that_is_not_one_day_is_refused(cli, game, typed, said):
    cli(f"campaign new Black --system {game}")
    assert said in cli.error(f'wait "{typed}"')


def test_an_era_called_am_is_not_a_time_of_day():
    calendar = Calendar(era="AM")
    assert read_date(calendar, "5 AM", Fraction(0)) == calendar.start_of(5)


def test_names_alone_keep_the_games_months(cli):
    assert RENAMED.date(read_date(RENAMED, "29 Bb 2520", Fraction(0))) == "Year 2520, Bb 29, 00:00"
    cli("campaign new C --system d6")
    cli("house set calendar.months Aa,Bb,Cc,Dd,Ee,Ff,Gg,Hh,Ii,Jj")
    cli("wait 352d")
    assert cli("status")["date"] == "0 ABY, festival day 3, 00:00"


@pytest.mark.parametrize("game", GAMES)
def test_a_new_calendar_keeps_the_clock_and_the_year(cli, game):
    cli(f"campaign new C --system {game} --date 'year 998, day 41'")
    cli("wait 50h")
    before = cli("status")
    adopt(cli)
    status = cli("status")
    assert (status["clock_hours"], status["date"]) == (50, "Zol, 998 YK, Seed 2, 02:00")
    assert "YK/BK*" in cli.text("rules calendar")
    assert cli("wait 1 month 2 weeks")["clock_hours"] == 50 + (279 + 8) * 24
    assert "998 YK" in cli.text("undo")
    assert cli("wait Seed 3")["clock_hours"] == 72
    assert cli("wait Mol at 6:00")["clock_hours"] == 72 + 54
    for _ in range(5):
        cli("undo")
    assert cli("status")["date"] == before["date"]


def test_a_first_date_beyond_the_games_year_is_kept_and_exported(cli, tmp_path):
    cli("campaign new C --system ffg")
    adopt(cli)
    cli('date "5 BK, Sun\'s Height 279"')
    date = cli("status")["date"]
    assert "5 BK, Sun's Height 279" in date
    assert navicomp.status(campaign="C", players=True).date == date
    cli(f"campaign export --output {tmp_path / 'c.json'}")
    cli(f"campaign import {tmp_path / 'c.json'} --name Copy")
    assert cli("status --campaign Copy")["date"] == date


def test_a_house_file_can_list_the_names(cli, house):
    file = house('[d6.calendar]\nweek = ["Aa", "Bb", "Cc"]\nmonths = {Frost = 20, Thaw = 20}')
    plot = cli(f"d6 plot --hours '1 month 1 week' --deadline 1y --skill 4D --house {file}")
    assert (plot["hours"], plot["deadline"]["hours"]) == (23 * 24, 40 * 24)


@pytest.mark.parametrize(
    "rule",
    [
        "week 0",
        "week 2.5",
        "week Monday",
        "months 'Frost 30, Thaw'",
        "months 'Frost 30, Frost 31'",
        "months 'Frost 0, Thaw 3'",
        "months 'Frost, Thaw'",
        "months '500 x 500'",
        "months 'Week 30, Thaw 3'",
        "era d",
        "era A/B/C",
    ],
)
def test_a_faulty_calendar_is_refused(cli, rule):
    cli("campaign new C --system ffg")
    assert "house rule calendar" in cli.error(f"house set calendar.{rule}")


def test_a_trip_keeps_its_times_and_is_told_in_the_new_calendar(cli):
    cli("campaign new C --system d6 --ship Falcon --at Tatooine")
    cli("navigator add Han --skill 12D")
    cli("jump Bespin --hours 100 --difficulty 1 --seed 1 --drop-out-after 1d --stepwise")
    while not any(each["kind"] == "drop_out" for each in cli("resume")["story"]):
        cli("resume --answer roll")
    adopt(cli)
    for story in (cli("resume")["story"], cli("trip")["entries"][0]["trip"]["story"]):
        assert "0 YK, Frost 2" in next(each["date"] for each in story if "date" in each)
    cli("stop")
    cli("house unset calendar")
    assert "YK," not in cli.text("log export")

    cli("jump Bespin --difficulty 1 --seed 1 --meanwhile")
    [before] = cli("timeline")["entries"]
    adopt(cli)
    [after] = cli("timeline")["entries"]
    assert after["clock_hours"] == before["clock_hours"]
    assert "YK" in after["date"]


@pytest.mark.parametrize("game", GAMES)
def test_what_could_be_a_time_is_never_taken_for_a_date(cli, game):
    cli(f"campaign new C --system {game} --date 'year 0'")
    for typed in (
        "1:30",
        "14:00",
        "1:5",
        "1:75",
        "100:30",
        "1-2",
        "1:05:30",
        "1 day 6",
        "2, 14:00",
    ):
        assert cli.error(f"wait '{typed}'")
    assert "1h 30m" in cli.error("wait 1:30")
    assert cli("status")["clock_hours"] == 0
    assert cli("wait at 14:00")["clock_hours"] == 14
    assert cli("wait at 1:30")["clock_hours"] == 25.5


def test_hours_and_minutes_are_a_length_where_no_date_could_be_meant(cli):
    plot = "d6 plot --hours 1:30 --skill 4D --deadline 2:15"
    assert (cli(plot)["hours"], cli(plot)["deadline"]["hours"]) == (1.5, 2.25)
    cli("campaign new C --system d6")
    assert "--deadline" in cli.error(plot)
    assert "ambiguous" in cli.error(plot)
