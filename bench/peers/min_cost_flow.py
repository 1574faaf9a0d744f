"""OR-Tools' min-cost flow on a table of affinities. Only the call that solves is timed.

usage: min_cost_flow.py SCORES.csv PER_PAPER MIN_LOAD:MAX_LOAD…
"""
import csv
import json
import sys
import time

import numpy as np
from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

UNIT = 10_000  # Affinities have four decimals.


def solve(gains, per_paper, min_load, max_load):
    papers, reviewers = gains.shape
    reviewer_nodes = papers + np.arange(reviewers)
    sink = papers + reviewers
    flow = SimpleMinCostFlow()
    flow.add_arcs_with_capacity_and_unit_cost(
        np.repeat(np.arange(papers), reviewers), np.tile(reviewer_nodes, papers), np.ones(gains.size, int), -gains.ravel()
    )
    flow.add_arcs_with_capacity_and_unit_cost(
        reviewer_nodes, np.full(reviewers, sink), np.full(reviewers, max_load - min_load), np.zeros(reviewers, int)
    )
    supplies = [per_paper] * papers + [-min_load] * reviewers + [min_load * reviewers - per_paper * papers]
    flow.set_nodes_supplies(np.arange(sink + 1), np.array(supplies))
    start = time.process_time()
    assert flow.solve() == flow.OPTIMAL
    return {"seconds": time.process_time() - start, "total": -flow.optimal_cost() / UNIT}


def read_gains(path):
    """The table lists every pair, paper by paper."""
    with open(path, encoding="utf-8", newline="") as lines:
        rows = list(csv.reader(lines))[1:]
    papers = len({row[0] for row in rows})
    return np.array([round(float(row[2]) * UNIT) for row in rows]).reshape(papers, -1)


if __name__ == "__main__":
    gains = read_gains(sys.argv[1])
    for loads in sys.argv[3:]:
        print(json.dumps(solve(gains, int(sys.argv[2]), *map(int, loads.split(":")))))
