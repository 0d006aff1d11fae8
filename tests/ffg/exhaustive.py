"""Every course that the rules allow in a small galaxy, listed with none of the planner's code."""

from collections import namedtuple
from itertools import pairwise, product
from math import inf

# Difficulty, hours a square, and hours from end to end.
ROUTES = {
    "Corellian Run": (1, 18, 180),
    "Hydian Way": (0, 13.5, 280),
    "Perlemian Trade Route": (0, 8.8, 80),
}
# The least squares, difficulty, hours across open space, and hours along lanes.
BANDS = [(9, 4, 504, 336), (6, 3, 336, 224), (3, 2, 168, 112), (0, 1, 24, 16)]

MOST_LEGS = 5

Leg = namedtuple("Leg", "origin destination hours difficulty route")


def random_galaxy(random, worlds=10):
    """Worlds crowd into a few squares, since stops in one square are where planners slip."""
    size = random.choice([5, 9, 14])
    spots = [(random.randrange(size), random.randrange(size)) for _ in range(random.randint(4, 9))]
    squares = {f"World {n}": random.choice(spots) for n in range(worlds)}
    lanes = {}
    for name in [*random.sample(list(ROUTES), random.randint(1, 3)), "Lane 1", "Lane 2"]:
        stops = random.sample(list(squares), random.randint(2, 6 if name in ROUTES else 3))
        lanes[name] = sorted(stops, key=squares.get) if random.random() < 0.7 else stops
    return squares, lanes


def grids(squares):
    return {world: f"{chr(65 + x)}-{y + 1}" for world, (x, y) in squares.items()}


class Exhaustive:
    """`avoid` is a world or a lane."""

    def __init__(self, squares, lanes, avoid=None, bands=BANDS):
        self.squares, self.bands = squares, bands
        self.worlds = [world for world in squares if world != avoid]
        walk = dict.fromkeys(product(squares, squares), inf)
        self.route_legs = []
        for name, stops in lanes.items():
            if name == avoid:
                continue
            for a, b in pairwise(stops):
                if avoid not in (a, b):
                    walk[a, b] = walk[b, a] = self.apart(a, b)
            if name in ROUTES:
                self.route_legs += self._along(name, stops, avoid)
        for through, a, b in product(squares, repeat=3):
            walk[a, b] = min(walk[a, b], walk[a, through] + walk[through, b])
        self.walk = walk
        self.stops = {leg.origin for leg in self.route_legs}

    def apart(self, a, b):
        return max(abs(m - n) for m, n in zip(self.squares[a], self.squares[b], strict=True))

    def _along(self, name, stops, avoid):
        difficulty, per_square, full = ROUTES[name]
        for i, j in product(range(len(stops)), repeat=2):
            passed = stops[min(i, j) : max(i, j) + 1]
            if i != j and avoid not in passed:
                squares = max(sum(self.apart(a, b) for a, b in pairwise(passed)), 1)
                hours = full if passed == stops else min(squares * per_square, full)
                yield Leg(stops[i], stops[j], hours, difficulty, name)

    def banded(self, a, b):
        for column, squares in enumerate((self.apart(a, b), self.walk[a, b])):
            if squares < inf:
                _, difficulty, *hours = next(band for band in self.bands if band[0] <= squares)
                yield Leg(a, b, hours[column], difficulty, None)

    def courses(self, origin, destination):
        """Each as a list of legs. None comes to a world twice by the same route."""
        yield from ([leg] for leg in self.banded(origin, destination))
        others = self.stops - {origin, destination}
        starts = [[], *([leg] for stop in others for leg in self.banded(origin, stop))]
        while starts:
            legs = starts.pop()
            here, came_by = (legs[-1].destination, legs[-1].route) if legs else (origin, None)
            seen = {(leg.destination, leg.route) for leg in legs}
            if len(legs) > MOST_LEGS:
                continue
            if here == destination:
                yield legs
                continue
            if legs:
                yield from ([*legs, leg] for leg in self.banded(here, destination))
            starts += [
                [*legs, leg]
                for leg in self.route_legs
                if leg.origin == here and leg.route != came_by
                if leg.destination != origin and (leg.destination, leg.route) not in seen
            ]

    def hop_chain_hours(self):
        """Between each pair of worlds, by any chain of legs."""
        pairs = product(self.worlds, repeat=2)
        hours = {(a, b): min(leg.hours for leg in self.banded(a, b)) for a, b in pairs}
        for a, b, time, _, _ in self.route_legs:
            hours[a, b] = min(hours[a, b], time)
        for through, a, b in product(self.worlds, repeat=3):
            hours[a, b] = min(hours[a, b], hours[a, through] + hours[through, b])
        return hours
