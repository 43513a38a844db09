"""Queries on a tiny task in microseconds, as a game asks them: the usual stages, with all that they make kept.

`planner` grounds once for every possible state, `tables` has the task and the search for one goal, `reading` reads a
query through a memo, and `queries` checks the plan. Whatever is not plain or not quick is left to the usual way.
"""
