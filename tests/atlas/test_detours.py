from itertools import pairwise, product
from random import Random

import networkx
import pytest

from navicomp.atlas.galaxy.detours import Detours
from navicomp.atlas.galaxy.grid import COLUMNS, ROWS, Square, neighbours, squares_between

GRID = [Square(*at) for at in product(range(COLUMNS), range(ROWS))]


@pytest.mark.parametrize("blocked_squares", [0, 30, 250, 450])
def test_a_detour_is_a_shortest_way_through_open_squares(blocked_squares):
    random = Random(blocked_squares)
    blocked = frozenset(random.sample(GRID, blocked_squares))
    graph = networkx.Graph({square: neighbours(square) for square in GRID})
    graph.remove_nodes_from(blocked)
    detours = Detours(blocked)
    for a in random.sample(sorted(graph), 5):
        fewest = networkx.single_source_shortest_path_length(graph, a)
        assert {b: detours.steps(a, b) for b in GRID} == {b: fewest.get(b) for b in GRID}
        for b in random.sample(sorted(graph), 20):
            walk = detours.walk(a, b)
            assert (walk[0], walk[-1]) == (a, b if b in fewest else a)
            assert len(walk) == fewest.get(b, 0) + 1 and blocked.isdisjoint(walk)
            assert all(squares_between(*step) == 1 for step in pairwise(walk))


def test_no_way_leads_off_one_edge_of_the_grid_and_back_at_the_other():
    wall = frozenset(Square(5, row) for row in range(ROWS))
    assert Detours(wall).steps(Square(0, 10), Square(COLUMNS - 1, 9)) is None
