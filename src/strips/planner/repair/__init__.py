"""Mends a plan for another state or goal, and keeps what it can (plan stability: Fox, Gerevini, Long and Serina, 2006).

`links` says which steps are still of use, `mending` replaces each one that fails by a bridge, and `bridges` plans
those on as few objects as it can. All of that is guesswork on the literals that actions name; the validator decides.
"""
