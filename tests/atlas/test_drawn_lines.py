"""A course keeps out of the squares that it avoids, along the very line that the map draws."""

from itertools import pairwise
from math import floor
from random import Random

import pytest

import navicomp
from navicomp import NoCourse, plain
from navicomp.atlas.galaxy.grid import Square, read_square, squares_crossed

WORLDS = plain(navicomp.ffg.atlas.map())["chart"]["worlds"]
POINTS = dict(zip(WORLDS["id"], zip(WORLDS["x"], WORLDS["y"], strict=True), strict=True))


def sampled(a, b):
    """The squares under many points of a line."""
    shares = [(step + 0.37) / 2000 for step in range(2000)]
    return {Square(*(floor(p + (q - p) * at) for p, q in zip(a, b, strict=True))) for at in shares}


def squares_under(course):
    points = [POINTS.get(p) or read_square(p[1:]).middle for leg in course.legs for p in leg.path]
    return set().union(*(sampled(a, b) for a, b in pairwise(points) if a != b))


def test_the_squares_crossed_are_those_under_the_line():
    random = Random(1)
    for _ in range(40):
        a, b = random.sample(sorted(POINTS.values()), 2)
        crossed, seen = squares_crossed(a, b), sampled(a, b)
        assert seen <= crossed and len(crossed - seen) <= 2
    assert squares_crossed((0.5, 0.5), (1.5, 1.5)) == {Square(0, 0), Square(1, 1)}


@pytest.mark.parametrize("game", ["ffg", "d6"])
def test_no_drawn_course_crosses_a_square_that_it_avoids(game):
    random, plot, checked = Random(2), getattr(navicomp, game).plot, 0
    pairs = [("Tatooine", "Bespin"), *(random.sample(WORLDS["name"], 2) for _ in range(25))]
    for a, b in pairs:
        ends = {read_square(WORLDS["grid"][WORLDS["name"].index(name)]) for name in (a, b)}
        between = sorted(squares_under(plot(a, b)) - ends)
        avoided = set(random.sample(between, min(len(between), random.randint(1, 2))))
        try:
            course = plot(a, b, avoid=[str(square) for square in avoided])
        except NoCourse:
            continue
        for each in (course, *course.alternatives):
            assert not squares_under(each) & avoided, (a, b, avoided)
        checked += bool(avoided)
    assert checked >= 20


@pytest.mark.parametrize("game", ["ffg", "d6"])
def test_a_course_slips_between_two_blocked_corners(game):
    walls = {Square(17 + x, 15 + y) for x in (-1, 0, 1) for y in (-1, 0, 1)}
    walls -= {read_square("R-16"), read_square("Q-17")}
    course = getattr(navicomp, game).plot("Tatooine", "Bespin", avoid=list(map(str, walls)))
    assert not squares_under(course) & walls


@pytest.mark.parametrize("game", ["ffg", "d6"])
def test_an_obstacle_counts_on_just_the_squares_under_the_line(cli, game):
    cli(f"campaign new Test --system {game}")
    trip = {"origin": "Hoth", "destination": "Dagobah", "campaign": "Test"}
    plot = getattr(navicomp, game).plot
    under = squares_under(plot(**trip))
    for square in (Square(column, row) for column in range(9, 14) for row in range(16, 20)):
        cli(f"atlas hazard {square} --name Pickets --obstacle 1")
        labels = [line.label for leg in plot(**trip).legs for line in leg.working]
        assert any("Pickets" in label for label in labels) == (square in under), square
        cli("undo")
