"""strips among other tools."""
