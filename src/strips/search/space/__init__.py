"""Packed states, their successors, the registry of the states seen, and finite-domain variables."""
