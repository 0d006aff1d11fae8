"""The shared path search, against rustworkx and on the ties that planners rely on."""

from itertools import pairwise
from random import Random

import pytest
import rustworkx

from navicomp.atlas.search import Search, cheapest_path

# Two ways from A to D that cost the same.
DIAMOND = {"A": "CB", "B": "D", "C": "D", "D": ""}


def diamond_steps(state, cost):
    return [(onward, cost + 1, state + onward) for onward in DIAMOND[state]]


@pytest.mark.parametrize("seed", range(10))
def test_costs_and_paths_agree_with_rustworkx(seed):
    random, graph = Random(seed), rustworkx.directed_gnm_random_graph(30, 60, seed=seed)
    for edge in graph.edge_indices():
        graph.update_edge_by_index(edge, random.randrange(5))

    def prices(node):
        return [(onward, price) for _, onward, price in graph.out_edges(node)]

    def steps(node, cost):
        return [(onward, cost + price, price) for onward, price in prices(node)]

    least = {0: 0, **rustworkx.dijkstra_shortest_path_lengths(graph, 0, float)}
    search = Search(0, 0, steps)
    assert search.least_costs() == least
    for goal in graph.node_indices():
        path = cheapest_path(0, lambda node, goal=goal: node == goal, prices)
        if goal in least:
            assert (path[0], path[-1]) == (0, goal)
            assert sum(graph.get_edge_data(a, b) for a, b in pairwise(path)) == least[goal]
            assert sum(search.legs_to(goal)) == least[goal]
        else:
            assert path == []


def test_a_tie_goes_to_the_way_found_first():
    assert Search("A", 0, diamond_steps).legs_to_goal(lambda state: state == "D") == ["AC", "CD"]


def test_a_priority_breaks_ties():
    search = Search("A", 0, diamond_steps, lambda state, cost: (cost, state))
    assert search.legs_to_goal(lambda state: state == "D") == ["AB", "BD"]


def test_there_are_no_legs_to_a_goal_out_of_reach():
    assert Search("B", 0, diamond_steps).legs_to_goal(lambda state: state == "A") == []
