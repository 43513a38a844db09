"""Picks the engines, runs them, and checks each plan before anyone sees it."""

from strips.planner.options import ENGINES, Options
from strips.planner.queries import Planner, improve, solve

__all__ = ["ENGINES", "Options", "Planner", "improve", "solve"]
