"""Heuristics that read values, and not only whether each comparison holds."""
