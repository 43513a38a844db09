"""The numeric part of grounding. A task without comparisons, assignments or an objective never imports it."""
