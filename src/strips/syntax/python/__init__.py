"""Reads values that were built in Python. Their fields may hold strings, lists and floats, and may be wrong."""
