"""Durative actions as plain ones, and a sequence of steps as a schedule."""
