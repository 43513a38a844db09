"""Small edits of a model after which it has a plan, the likeliest first."""
