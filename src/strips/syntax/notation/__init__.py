"""Textbook notation: `layout` finds the sections, `tokens` and `grammar` their formulas, the rest their meaning."""
