"""The edits that are worth weighing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import combinations, islice, product, takewhile
from operator import eq
from string import digits

from strips.analysis.fixes.fact_signs import FactSigns
from strips.analysis.fixes.habits import Habits
from strips.analysis.literals import Literal, conjuncts
from strips.analysis.mentions import GOAL, INIT, Edit, Mention, Role
from strips.model.features import only_derived
from strips.model.formulas import EQUALS, TRUE, Atom
from strips.model.walking import effects_of

MOST_ATOMS = 250  # new ones of one predicate, for one owner
MOST_FACTS, MOST_CONDITIONAL = 50, 8
OBJECT_WORK = 10_000
MOST_RARE_NAMES, MOST_NEAR = 100, 12
HELPS: dict[Role, Role] = {"adds": "needs", "deletes": "forbids"}


def candidates(habits: Habits, facts: FactSigns, lacking: Iterable[Literal]) -> Iterator[Edit]:
    """`lacking` has unreachable literals that the goal depends on. The kinds with few edits come first."""
    problem = habits.problem
    derived = only_derived(problem)
    stated = [name for name in problem.domain.predicates if name not in derived]
    yield from _respellings(habits)
    for owner in range(len(habits.schemas)):
        yield from _drops(habits, owner)
        yield from _swaps(habits, owner)
    yield from _swaps(habits, GOAL)
    needed = [name for name in stated if habits.uses[name, "needs"]]
    for atom, truth in (*lacking, *[(atom, True) for name in needed for atom in _new_facts(habits, facts, name)]):
        if atom.predicate not in derived and (atom in facts.init) != truth and habits.well_typed(INIT, atom):
            fact = Mention("adds", atom)
            yield Edit("add", INIT, None, fact) if truth else Edit("drop", INIT, fact, None)
    for owner in range(len(problem.domain.actions)):
        yield from _new_effects(habits, owner, stated)
    yield from _swaps(habits, INIT)


def _drops(habits: Habits, owner: int) -> Iterator[Edit]:
    schema = habits.schemas[owner]
    for mention in habits.mentions[owner]:
        if mention.part:
            holder = effects_of(schema)[mention.effect] if mention.effect >= 0 else schema
            condition = getattr(holder if hasattr(holder, mention.part) else schema.timing, mention.part)
            droppable = mention.formula in conjuncts(condition)
        else:  # fewer true atoms help only where some are forbidden
            helped = "needs" if mention.change < 0 else "forbids"
            droppable = bool(schema.name and habits.uses[mention.atom.predicate, helped])
        if droppable:
            yield Edit("drop", owner, mention, None)


def _swaps(habits: Habits, owner: int) -> Iterator[Edit]:
    present = set(habits.mentions[owner])
    for mention in habits.mentions[owner]:
        name, args = mention.atom
        for first, second in islice(combinations(range(len(args) * (name != EQUALS)), 2), MOST_ATOMS):
            swapped = list(args)
            swapped[first], swapped[second] = args[second], args[first]
            new = mention._replace(atom=Atom(name, tuple(swapped)))
            if new not in present and habits.well_typed(owner, new.atom):
                yield Edit("swap", owner, mention, new)


def _respellings(habits: Habits) -> Iterator[Edit]:
    """Of names that are used once."""
    predicates, objects = habits.problem.domain.predicates, habits.problem.objects
    counts: dict[str, int] = defaultdict(int)
    for (name, _), count in habits.uses.items():
        counts[name] += count
    rare = (
        (owner, mention, place)
        for owner, own in habits.mentions.items()
        for mention in own
        for place, name in enumerate((mention.atom.predicate, *mention.atom.args))
        if mention.atom.predicate != EQUALS
        and (name in objects and habits.names[name] == 1 if place else counts[name] == 1)
    )
    for owner, mention, place in islice(rare, MOST_RARE_NAMES):
        words = [mention.atom.predicate, *mention.atom.args]
        known = objects if place else [name for name, each in predicates.items() if len(each) == len(words) - 1]
        for near in _near_names(words[place], known):
            words[place] = near
            if habits.well_typed(owner, atom := Atom(words[0], tuple(words[1:]))):
                yield Edit("respell", owner, mention, mention._replace(atom=atom))


def _near_names(name: str, known: Iterable[str]) -> list[str]:
    """Those that one slip of the fingers turns into the name, last those that differ only in digits."""
    near = [other for other in known if other != name and _one_slip(name, other)]
    return sorted(near, key=lambda other: other.rstrip(digits) == name.rstrip(digits))[:MOST_NEAR]


def _one_slip(first: str, second: str) -> bool:
    if abs(len(first) - len(second)) > 1:
        return False
    same = len(list(takewhile(bool, map(eq, first, second))))
    a, b = first[same:], second[same:]
    return a[1:] == b or a == b[1:] or a[1:] == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def _new_facts(habits: Habits, facts: FactSigns, name: str) -> Iterator[Atom]:
    """About the objects that most lack such a fact, and the mirror images of facts."""
    arity = len(habits.problem.domain.predicates[name])
    pools = []
    for slot in product([name], range(arity)):
        fitting = [each for each in habits.budget.limits.watch(habits.problem.objects) if habits.fits(INIT, each, slot)]
        habits.budget.spend(OBJECT_WORK * len(fitting))
        wants = {each: 2 * facts.want(each, slot) - 4 * habits.strangeness(INIT, each, slot) for each in fitting}
        pools.append(nlargest(int(MOST_FACTS ** (1 / arity)), wants, key=wants.__getitem__))
    yield from [Atom(name, args) for args in product(*pools)]
    rows = [args for predicate, args in habits.problem.init if predicate == name and arity > 1]
    pairs, rests = {args[:2] for args in rows}, list(dict.fromkeys([args[2:] for args in rows]))
    one_way = [args for args in rows if args[1::-1] not in pairs]
    if 2 * len(one_way) <= len(rows) + 1:
        yield from islice((Atom(name, args[1::-1] + rest) for args in one_way for rest in rests), MOST_ATOMS)


def _new_effects(habits: Habits, owner: int, predicates: list[str]) -> Iterator[Edit]:
    """Unconditional ones, where a durative action adds at its end and deletes at its start; or beside the others."""
    schema, own = habits.schemas[owner], habits.mentions[owner]
    effects, present = effects_of(schema), {mention[:2] for mention in own}
    sites = {(role, len(effects if role == "adds" else schema.effects) - 1): None for role in HELPS}
    special = [place for place, effect in enumerate(effects) if effect.condition != TRUE]
    sites.update(dict.fromkeys(product(HELPS, special[:MOST_CONDITIONAL])))
    named = [term for mention in own for term in mention.atom.args if not term.startswith("?")]
    for (role, place), name in product(sites, predicates):
        if habits.uses[name, HELPS[role]]:
            terms = [*[each.name for each in (*schema.parameters, *effects[place].parameters)], *named]
            for atom in _atoms(habits, owner, name, terms):
                if (role, atom) not in present:
                    yield Edit("add", owner, None, Mention(role, atom, "", place))


def _atoms(habits: Habits, owner: int, name: str, terms: list[str]) -> Iterator[Atom]:
    pools, arity = [], len(habits.problem.domain.predicates[name])
    for slot in product([name], range(arity)):
        fitting = [term for term in terms if habits.fits(owner, term, slot)]
        usual = [term for term in fitting if arity == 1 or habits.strangeness(owner, term, slot) < 1]
        pools.append(dict.fromkeys([*usual, *habits.constants[slot]]))
    return (Atom(name, args) for args in islice(product(*pools), MOST_ATOMS) if len(set(args)) == len(args))
