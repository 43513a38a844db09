"""Ways to leave out states and operators that keep a cheapest plan."""
