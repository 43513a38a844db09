"""Large neighbourhood search on a plan: keep what it does to most variables, and plan a few afresh.

One repair passes through the modules in this order: `choice` fills a `scope`, `stages` lays out the `moves`,
`estimates` guide the `route`, and the `track` replays the new plan. Only that replay has to be right.
"""
