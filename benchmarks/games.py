"""Times optimal `Planner` queries on examples/guard.py against a short A* on bit masks. Both are given dicts."""

import random
import runpy
from heapq import heappop, heappush
from pathlib import Path
from time import process_time

GUARD = runpy.run_path(str(Path(__file__).parents[1] / "examples/guard.py"))
ATOMS, DISTANCES, PLANNER = GUARD["ATOMS"], GUARD["DISTANCES"], GUARD["planner"]
BITS = {atom: 1 << number for number, atom in enumerate(ATOMS)}


def masks(truths):
    return sum(BITS[atom] for atom in truths), sum(BITS[atom] for atom, truth in truths.items() if truth)


MOVES = [
    (*masks(pre), *masks(post), DISTANCES.get(cost, cost), name) for name, (pre, post, cost) in GUARD["ACTIONS"].items()
]


def a_star(state, goal):
    (care, wanted), queue, seen = masks(goal), [(0, 0, masks(state)[1], ())], set()
    while queue:
        _, cost, bits, plan = heappop(queue)
        if bits & care == wanted:
            return cost
        if bits not in seen:
            seen.add(bits)
            for tested, needed, written, result, price, name in MOVES:
                if bits & tested == needed and (after := bits & ~written | result) not in seen:
                    heappush(queue, (cost + price + (after & care != wanted), cost + price, after, (*plan, name)))
    return None


def microseconds(ask, queries):
    rounds = []
    for _ in range(5):
        started = process_time()
        for query in queries:
            ask(*query)
        rounds.append(process_time() - started)
    return min(rounds) / len(queries) * 1e6


def ours(state, goal, values=None):
    return PLANNER.solve(state, goal, values=values, optimal=True)


if __name__ == "__main__":
    rng = random.Random(0)
    states = [{atom: atom != "enemy_down" and rng.random() < 0.3 for atom in ATOMS} for _ in range(500)]
    queries = [(state, rng.choice(GUARD["GOALS"])) for state in states]
    assert all(a_star(*query) == getattr(ours(*query).plan, "cost", None) for query in queries)
    solvable = [query for query in queries if ours(*query)]
    for label, asked in (
        ("with a plan", solvable),
        ("with none", [query for query in queries if query not in solvable]),
        ("goal holds", [(state | {"enemy_down": True}, {"enemy_down": True}) for state in states]),
    ):
        own, theirs = microseconds(ours, asked), microseconds(a_star, asked)
        print(f"{label:24} {own:6.1f} µs   A* {theirs:7.1f} µs   {theirs / own:5.1f}x")
    for label, draw in (("whole", lambda: rng.randint(1, 9)), ("float", lambda: rng.uniform(1, 9))):
        asked = [(*query, {term: draw() for term in DISTANCES}) for query in solvable]
        own = microseconds(ours, asked)
        print(f"{f'other {label} costs':24} {own:6.1f} µs   {own / microseconds(ours, solvable):.2f} times as long")
