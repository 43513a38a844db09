"""The keywords of PDDL that lie outside what strips plans for, each with the name of its feature."""

TRAJECTORY = "trajectory constraints"
HIERARCHICAL = "hierarchical (HTN) tasks"
OBSOLETE = "constructs that were dropped after PDDL 1.2"
UNCERTAIN = "probabilities and uncertainty"

UNSUPPORTED = {
    **dict.fromkeys(("^", "abs", "sqrt", "exp", "log", "sin", "cos", "min", "max"), "operators other than + - * /"),
    "#t": "continuous effects",
    ":control": "control parameters",
    **dict.fromkeys((":process", ":event"), "processes and events (PDDL+)"),
    **dict.fromkeys(("preference", "is-violated", ":utility", ":bound"), "preferences and soft goals"),
    **dict.fromkeys((":constraints", ":safety", "always", "sometime", "within", "at-most-once"), TRAJECTORY),
    **dict.fromkeys(("sometime-after", "sometime-before", "always-within", "hold-during", "hold-after"), TRAJECTORY),
    **dict.fromkeys((":task", ":method", ":htn", ":expansion", ":only-in-expansions"), HIERARCHICAL),
    **dict.fromkeys(("probabilistic", "oneof", "unknown", ":observe", ":sensor", ":goal-reward"), UNCERTAIN),
    **dict.fromkeys((":agent", ":private"), "multi-agent tasks"),
    **dict.fromkeys((":axiom", ":vars", ":timeless", ":extends", ":situation"), OBSOLETE),
}

# A file is judged by what it uses, so these serve only to notice a misspelling.
REQUIREMENTS = """
    :strips :typing :negative-preconditions :disjunctive-preconditions :equality :existential-preconditions
    :universal-preconditions :quantified-preconditions :conditional-effects :adl :derived-predicates :action-costs
    :fluents :numeric-fluents :object-fluents :durative-actions :duration-inequalities :continuous-effects
    :timed-initial-literals :preferences :constraints :time :domain-axioms :ucpop :probabilistic-effects :rewards
    :non-deterministic :hierarchy :method-preconditions :multi-agent
""".split()
