"""The orders in which searches take their nodes."""
