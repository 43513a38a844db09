"""strips as an engine of the unified-planning library."""

from unified_planning.environment import Environment, get_environment

from strips.integrations.up.engine import StripsEngine, StripsOptimalEngine


def register(environment: Environment | None = None) -> None:
    """Add `strips` and `strips-opt` to an environment, by default the global one. A second call does nothing."""
    factory = get_environment(environment).factory
    for engine in (StripsEngine, StripsOptimalEngine):
        if engine.name not in factory.engines:
            factory.add_engine(engine.name, engine.__module__, engine.__name__)
