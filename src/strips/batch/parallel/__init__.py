"""Spreads independent tasks over processes or machines. It knows nothing of planning."""
