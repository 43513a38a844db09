"""A domain file. Its sections may come in any order and more than once: declarations are read before their uses."""

from __future__ import annotations

from itertools import pairwise

from strips.errors import InputError
from strips.model.expressions import DURATION, TOTAL_COST, TOTAL_TIME
from strips.model.formulas import OBJECT, TRUE, Atom, Parameter
from strips.model.hierarchy import ancestors
from strips.model.problem import Action, Axiom, Domain
from strips.syntax.complaints import quoted, wrong_arity, wrong_type
from strips.syntax.numbers import ASSIGNMENTS
from strips.syntax.pddl.expressions import OWN_TIME
from strips.syntax.pddl.features import UNSUPPORTED
from strips.syntax.pddl.formulas import RESERVED, Effects, read_condition
from strips.syntax.pddl.names import Names
from strips.syntax.pddl.outline import read_outline, reject_keyword
from strips.syntax.pddl.tree import Tree

SECTIONS = (":types", ":constants", ":predicates", ":functions", ":derived", ":action", ":durative-action")
ACTION_PARTS = (":parameters", ":precondition", ":effect")
DURATIVE_PARTS = (":parameters", ":duration", ":condition", ":effect")


def read_domain(tree: Tree) -> Domain | None:
    """As much of the domain as makes sense. Errors go to the tree's complaints."""
    outline = read_outline(tree, "domain", SECTIONS)
    if outline is None:
        return None
    name, sections = outline
    names = Names(tree, {}, {}, {}, {TOTAL_COST.predicate: ()})
    names.mentions = []
    types = _read_types(names, sections[":types"])
    for section in sections[":constants"]:
        names.declare_objects(section)
    for section in sections[":predicates"]:
        for node in tree.arguments(section):
            _declare(names, node, names.predicates, "predicate")
    for section in sections[":functions"]:
        _read_functions(names, section)
    axioms = _read_axioms(names, sections[":derived"])
    derived = frozenset([axiom.head.predicate for axiom in axioms])
    actions = _read_actions(names, sorted(sections[":action"] + sections[":durative-action"]), derived)
    del names.functions[TOTAL_COST.predicate]
    fields = name, types, names.objects, names.predicates, names.functions, actions, axioms, names.capitals
    if not names.mentions:
        return Domain(*fields)
    from strips.syntax.pddl.undeclared import OpenDomain

    return OpenDomain(*fields, tuple(names.mentions))


def _read_types(names: Names, sections: list[int]) -> dict[str, tuple[str, ...]]:
    tree = names.tree
    parents: dict[str, tuple[str, ...]] = {OBJECT: ()}
    links = []
    for section in sections:
        for items, type_node in names.groups(section + 2, tree.end(section)):
            above = [tree.word(node) for node in names.type_nodes(type_node)] if type_node >= 0 else []
            for node in items:
                tree.budget.spend(2000)
                if names.is_name(node, "a type's name"):
                    name = tree.word(node)
                    others = [parent for parent in above if parent != name]
                    parents[name] = tuple(dict.fromkeys((*parents.get(name, ()), *others)))
                    links += [(node, parent) for parent in others]
                    if name in above and name != OBJECT:
                        tree.warn(node, f"the type {quoted(name)} is listed under itself, which adds nothing")
            for parent in above:
                parents.setdefault(parent, ())
    parents = {name: own or (() if name == OBJECT else (OBJECT,)) for name, own in parents.items()}
    try:
        names.above = ancestors(parents)
    except InputError as error:  # too many, and it has no text to point at
        tree.error(sections[0], error.diagnostics[0].message)
        tree.complaints.settle()
    for node, parent in links:
        if tree.word(node) in names.above[parent]:
            tree.error(node, f"the type {quoted(tree.word(node))} is a subtype of itself, through {quoted(parent)}")
            break
    return parents


def _declare(names: Names, node: int, declared: dict[str, tuple[Parameter, ...]], kind: str) -> None:
    tree = names.tree
    tree.budget.spend(2000)
    name = tree.head(node)
    if not name:
        tree.expected(node, f"({kind.upper()} VARIABLES)")
    elif name in RESERVED:
        tree.error(node, f"{quoted(name)} is a keyword, and cannot name a {kind}")
    elif name[0] == ":" and name in UNSUPPORTED:
        tree.refuse(node, UNSUPPORTED[name])
    elif names.is_name(node + 1, f"a {kind}'s name"):
        parameters = names.parameters(node + 2, tree.end(node), False)
        earlier = declared.setdefault(name, parameters)
        if earlier is not parameters and [p.types for p in earlier] != [p.types for p in parameters]:
            tree.error(node, f"the {kind} {quoted(name)} is already declared, with other arguments")


def _read_functions(names: Names, section: int) -> None:
    tree = names.tree
    for items, type_node in names.groups(section + 2, tree.end(section)):
        if type_node >= 0 and tree.word(type_node) != "number":
            if tree.word(type_node) in names.above or tree.is_list(type_node):
                tree.refuse(type_node, "object fluents")
            else:
                tree.expected(type_node, "'number'")
        for node in items:
            if tree.head(node) == TOTAL_COST.predicate:
                tree.has_arguments(node, 0, "(total-cost), with no arguments")
            elif tree.head(node) != TOTAL_TIME.predicate or tree.arguments(node):
                _declare(names, node, names.functions, "function")
            elif _keeps_own_time(tree):
                tree.warn(node, f"'total-time' is built in, so this function of the domain is called '{OWN_TIME}' here")
                names.functions[OWN_TIME] = ()


def _keeps_own_time(tree: Tree) -> bool:
    """Whether an effect changes total-time, and no durative action gives the name its usual meaning."""
    words = [tree.word(node) for node in range(tree.size) if not tree.is_list(node)]
    changed = [word for before, word in pairwise(words) if before in ASSIGNMENTS]
    return TOTAL_TIME.predicate in changed and ":durative-action" not in words


def _read_axioms(names: Names, sections: list[int]) -> tuple[Axiom, ...]:
    if not sections:
        return ()
    from strips.syntax.stratification import negation_cycle

    read = [(section, axiom) for section in sections if (axiom := _read_axiom(names, section))]
    axioms = tuple([axiom for _, axiom in read])
    if cycle := negation_cycle(axioms, names.tree.budget):
        index, message = cycle
        names.tree.error(read[index][0] + 2, message)
    return axioms


def _read_axiom(names: Names, section: int) -> Axiom | None:
    tree, head = names.tree, section + 2
    if not tree.has_arguments(section, 2, "(:derived (PREDICATE VARIABLES) CONDITION)"):
        return None
    name = tree.head(head)
    if name not in names.predicates:
        names.atom(head, names.predicates, "predicate")
        return None
    parameters, signature = names.parameters(head + 2, tree.end(head), True), names.predicates[name]
    if len(parameters) != len(signature):
        tree.error(head, wrong_arity(name, len(signature), len(parameters)))
    for position, ((variable, own), (_, wanted)) in enumerate(zip(parameters, signature, strict=False)):
        if not names.may_fit(own, wanted):
            tree.error(head, wrong_type(variable, own, name, position, wanted))
    outer = names.bind(parameters)
    body = read_condition(names, tree.end(head), 0)
    names.variables = outer
    return Axiom(Atom(name, tuple([parameter.name for parameter in parameters])), body, parameters)


def _read_actions(names: Names, sections: list[int], derived: frozenset[str]) -> tuple[Action, ...]:
    tree = names.tree
    actions = []
    seen = set()
    for section in sections:
        if tree.end(section) == section + 2:
            tree.error(section, f"expected ({tree.head(section)} NAME ...)")
        elif names.is_name(section + 2, "the action's name"):
            action = _read_action(names, section, derived)
            if action.name in seen:
                tree.warn(section + 2, f"a second action is named {quoted(action.name)}; both can be used")
            seen.add(action.name)
            actions.append(action)
    return tuple(actions)


def _read_action(names: Names, section: int, derived: frozenset[str]) -> Action:
    tree = names.tree
    name, origin = tree.word(section + 2), tree.origin(section + 2)
    tree.budget.spend(10_000)
    tree.note_capitals(section + 2, names.capitals)
    durative = tree.head(section) == ":durative-action"
    parts = _action_parts(tree, section, DURATIVE_PARTS if durative else ACTION_PARTS)
    parameters = names.parameter_list(parts[":parameters"]) if ":parameters" in parts else ()
    outer = names.bind(parameters)
    if durative:
        from strips.syntax.pddl.durative import read_durative

        if ":duration" not in parts:
            tree.error(section + 2, "a durative action needs a duration, such as :duration (= ?duration 5)")
        if DURATION.predicate in names.variables:
            tree.error(parts[":parameters"], "'?duration' is the action's own duration, and cannot be a parameter")
        action = read_durative(names, Action(name, parameters, origin=origin), parts, derived)
    else:
        precondition = read_condition(names, parts[":precondition"], 0) if ":precondition" in parts else TRUE
        effects = Effects(names, derived)
        if ":effect" in parts:
            effects.read(parts[":effect"], (), (), 0)
        action = Action(name, parameters, precondition, tuple(effects.effects), tuple(effects.costs), origin, None)
    names.variables = outer
    return action


def _action_parts(tree: Tree, section: int, keywords: tuple[str, ...]) -> dict[str, int]:
    """The node that follows each keyword."""
    parts: dict[str, int] = {}
    node, stop = section + 3, tree.end(section)
    while node < stop:
        word, value = tree.word(node), tree.end(node)
        if tree.is_list(node):
            hint = "; join several with (and ...)" if parts and tree.head(node)[:1] != ":" else ""
            tree.error(node, f"expected {', '.join(keywords)} or the ')' that ends the action{hint}")
            node = value
            continue
        has_value = value < stop and tree.word(value)[0] != ":"
        if word not in keywords:
            word = reject_keyword(tree, node, "keyword", keywords)
        elif word in parts:
            tree.error(node, f"the action has a second {word}")
        elif not has_value:
            tree.error(node, f"expected (...) after {word}")
        if has_value:
            parts.setdefault(word, value)
        node = tree.end(value) if has_value else value
    return parts
