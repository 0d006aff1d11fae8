"""Numbers, durations, dates and names, as people type and read them."""

import re
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import navicomp
from navicomp import BadInput
from navicomp.atlas.galaxy.grid import Square, line_of_squares, read_square, squares_between
from navicomp.core.calendar import Calendar
from navicomp.core.clock import brief, duration
from navicomp.core.dates import read_date
from navicomp.core.names import key_of
from navicomp.core.numbers import percent, read_number
from navicomp.dice.narrative import ForceDice, read_pool
from navicomp.dice.steps import read_step
from navicomp.dice.symbols import read_roll
from navicomp.dice.totals import read_plain_dice
from navicomp.dice.wild import read_code
from navicomp.games import GAMES, game_named

D6 = game_named("d6").calendar
GREGORIAN = game_named("serenity").calendar


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("15,000", 15000),
        ("1 000 000", 10**6),
        ("2,081.25", Fraction(8325, 4)),
        ("1/2", Fraction(1, 2)),
        ("1 1/2", Fraction(3, 2)),
        ("½", Fraction(1, 2)),
        (".5", Fraction(1, 2)),
        ("+5", 5),
        ("−5", -5),
        ("2.5 million", 2_500_000),
        ("1e3", 1000),
        (8.8, Fraction(44, 5)),
    ],
)
def test_numbers_are_read_exactly(typed, value):
    assert read_number(typed) == value


@pytest.mark.parametrize(
    "typed", ["nan", "inf", float("nan"), float("inf"), "1/0", "1e999", "", "9" * 100, True, "1,5"]
)
def test_what_is_not_a_number_is_refused(typed):
    with pytest.raises(BadInput):
        read_number(typed)


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("3d 4h", 76),
        ("3d4h", 76),
        ("3 Days, 4 hours and 30 minutes", Fraction(153, 2)),
        ("1.5d", 36),
        ("90m", Fraction(3, 2)),
        ("1,000h", 1000),
        ("500", 500),
        ("2 weeks", 336),
    ],
)
def test_durations_are_read(typed, hours):
    assert Calendar().read_duration(typed) == hours


def test_a_d6_week_has_five_days_and_a_year_368():
    assert [D6.read_duration(each) / 24 for each in ("1w", "1 month", "1y")] == [5, 35, 368]


@pytest.mark.parametrize(
    ("hours", "words"),
    [
        (90, "3 days 18 hours"),
        (71.999, "3 days"),
        (Fraction(1, 720), "5 seconds"),
        (Fraction(3599, 3600), "1 hour"),
        (Fraction(4725, 8), "24 days 14 hours 38 minutes"),
    ],
)
def test_durations_are_worded(hours, words):
    assert duration(hours) == words


@given(st.fractions(0, 10**5, max_denominator=10**4))
def test_no_unit_of_a_duration_overflows(hours):
    assert not re.search(r"\b(24 hours|60 minutes|60 seconds)", duration(hours))
    if hours > Fraction(1, 3600):
        assert abs(Calendar().read_duration(brief(hours)) - hours) <= Fraction(1, 120)


@pytest.mark.parametrize(
    ("calendar", "typed", "shown"),
    [
        (D6, "3 ABY", "3 ABY, month 1 day 1, 00:00"),
        (D6, "19 bby, day 36 at 14:30", "19 BBY, month 2 day 1, 14:30"),
        (D6, "35:3:5", "35 ABY, month 3 day 5, 00:00"),
        (D6, "0 ABY day 368", "0 ABY, festival day 18, 00:00"),
        (GREGORIAN, "2520-02-29T08:00", "2520-02-29 08:00"),
        (Calendar(), "year 5043, day 200", "Year 5043, day 200, 00:00"),
    ],
)
def test_dates_are_read(calendar, typed, shown):
    assert calendar.date(read_date(calendar, typed, Fraction(0))) == shown


@pytest.mark.parametrize(
    ("calendar", "typed"), [(GREGORIAN, "2518-02-29"), (D6, "0:11:19"), (D6, "day 369"), (D6, ",")]
)
def test_days_that_a_calendar_lacks_are_refused(calendar, typed):
    with pytest.raises(BadInput, match="not a date"):
        read_date(calendar, typed, Fraction(0))


@given(st.sampled_from(list(GAMES)), st.integers(0, 4000 * 365 * 24 * 60))
def test_a_date_as_shown_reads_back(game, minutes):
    calendar, hours = game_named(game).calendar, Fraction(minutes, 60)
    assert read_date(calendar, calendar.date(hours), Fraction(0)) == hours


def test_percent_never_rounds_to_a_certainty():
    chances = (0, 1e-9, 0.004, 0.7004, 0.996, 1 - 1e-9, 1)
    assert " ".join(map(percent, chances)) == "0% <0.1% 0.4% 70% 99.6% >99.9% 100%"


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("St. Albans", "saint albans"),
        ("Higgin’s Moon", "HIGGINS' MOON"),
        ("Yag'Dhul", "yag dhul"),
        ("Bélsavis", "belsavis"),
        ("The Wheel", "wheel"),
    ],
)
def test_spellings_of_one_name_match(a, b):
    assert key_of(a) == key_of(b)


@pytest.mark.parametrize(("a", "b"), [("バリ", "パリ"), ("काल", "कुल")])
def test_marks_that_are_part_of_a_letter_tell_names_apart(a, b):
    assert key_of(a) != key_of(b)


def test_a_near_miss_gets_suggestions_and_never_a_guess():
    for typed in ("Tatoine", "Tatooin", "Tat"):
        with pytest.raises(navicomp.UnknownName) as failure:
            navicomp.ffg.plot(typed, "Hoth")
        assert "Tatooine" in failure.value.suggestions


def test_an_exact_name_beats_a_longer_one():
    navicomp.campaigns.new("C", system="ffg")
    navicomp.ffg.atlas.add("Hoth Minor", "A-1", campaign="C")
    matches = navicomp.ffg.atlas.find("hoth", campaign="C").matches
    assert [world.name for world in matches[:2]] == ["Hoth", "Hoth Minor"]


@pytest.mark.parametrize("typed", ["R-16", "R16", "r 16", " r–16 ", "(R-16)"])
def test_grid_squares_are_read(typed):
    assert str(read_square(typed)) == "R-16"


squares = st.builds(Square, st.integers(0, 25), st.integers(0, 29))


@given(squares, squares)
def test_a_line_of_squares_is_an_unbroken_shortest_walk(a, b):
    line = line_of_squares(a, b)
    assert (line[0], line[-1], len(line) - 1) == (a, b, squares_between(a, b))
    assert line == line_of_squares(b, a)[::-1]


PARSERS = [
    read_number,
    read_square,
    read_pool,
    read_roll,
    read_code,
    read_step,
    read_plain_dice,
    ForceDice(2).read,
    D6.read_duration,
    lambda typed: read_date(D6, typed, Fraction(0)),
    lambda typed: read_date(GREGORIAN, typed, Fraction(0)),
]
PIECES = [*"0123456789 +-/,.:x×*dDhTse½٣²\n", "success", "day", "aby", "99999", "d12", "yy"]


@pytest.mark.parametrize("parse", PARSERS, ids=lambda parse: parse.__qualname__)
@given(typed=st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_a_value_or_our_own_error(parse, typed):
    with suppress(BadInput):
        assert parse(typed) is not None
