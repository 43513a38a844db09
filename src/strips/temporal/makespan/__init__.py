"""Shortens a plan's schedule by simulated annealing on its sequence of operators.

One move passes through the modules in this order: `edits` takes steps out and puts others in, `mending` makes a
plan of that with the help of `distances`, `clock` times it, and `annealing` decides whether to keep it.
`dealing` offers another plan to start from, and `shortening` says how much work all this gets.
"""
