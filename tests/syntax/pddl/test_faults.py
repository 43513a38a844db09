"""Each row changes one sound task in one place, and gives what the reader must say about it."""

import pytest

import strips

DOMAIN = """(define (domain ferry)
  (:requirements :adl)
  (:types car port - object)
  (:constants home - port)
  (:predicates (at ?c - car ?p - port) (open ?p - port) (away ?c - car))
  (:functions (fare ?p - port) (total-cost) - number)
  (:derived (away ?c - car) (not (at ?c home)))
  (:action ship
    :parameters (?c - car ?to - port)
    :precondition (and (open ?to) (exists (?q - port) (at ?c ?q)))
    :effect (and (at ?c ?to)
                 (forall (?p - port) (when (at ?c ?p) (not (at ?c ?p))))
                 (increase (total-cost) (fare ?to)))))
"""
PROBLEM = """(define (problem trip)
  (:domain ferry)
  (:objects mini - car isle - port)
  (:init (at mini home) (open isle) (= (fare isle) 4) (= (fare home) 1) (= (total-cost) 0))
  (:goal (at mini isle))
  (:metric minimize (total-cost)))
"""


def changed(old, new):
    assert (DOMAIN + PROBLEM).count(old) == 1
    return strips.parse(DOMAIN.replace(old, new), PROBLEM.replace(old, new))


def pointed_at(diagnostic):
    return diagnostic.source[diagnostic.column - 1 :][: diagnostic.length]


ERRORS = [
    ("home - port", "home - prot", "prot", "unknown type 'prot'; did you mean 'port'?"),
    ("(open ?p - port)", "(open ?p - (either port dock))", "dock", "unknown type 'dock'"),
    ("(fare ?p - port)", "(fare ?p - prt)", "prt", "unknown type"),
    ("(?q - port)", "(?q - ports)", "ports", "unknown type"),
    ("(?p - port) (when", "(?p - ports) (when", "ports", "unknown type"),
    ("mini - car", "mini - cra", "cra", "unknown type"),
    ("car port - object", "car - port port - car", "car", "subtype of itself"),
    ("car port - object", "car port - object - thing", "-", "expected a name before '-'"),
    ("isle - port)", "isle - port x -)", "-", "expected a type after '-'"),
    ("(open ?to)", "(opne ?to)", "opne", "did you mean 'open'?"),
    ("(and (open", "(adn (open", "adn", "did you mean 'and'?"),
    ("(at ?c home)", "(at ?c hom)", "hom", "did you mean 'home'?"),
    ("(open ?to)", "(open to)", "to", "did you mean '?to'?"),
    ("(at ?c ?to)", "(at ?c ?q)", "?q", "unknown variable '?q'"),
    ("(fare ?to)", "(fare ?p)", "?p", "unknown variable"),
    ("(fare ?to)", "(fair ?to)", "fair", "did you mean 'fare'?"),
    ("(increase (total-cost)", "(increase (total-cots)", "total-cots", "did you mean 'total-cost'?"),
    ("(:goal (at mini isle))", "(:goal (at mini ?p))", "?p", "unknown variable"),
    ("(= (fare isle) 4)", "(= (fare ilse) 4)", "ilse", "did you mean 'isle'?"),
    ("(:derived (away", "(:derived (awya", "awya", "did you mean 'away'?"),
    ("(:derived (away ?c - car)", "(:derived (away ?c ?d - car)", "away", "takes 1 argument, not 2"),
    ("(open ?to)", "(open)", "open", "takes 1 argument, not 0"),
    ("(open ?to)", "(= ?to)", "=", "takes 2 arguments, not 1"),
    ("(fare ?to)", "(fare)", "fare", "takes 1 argument"),
    ("(at mini isle)", "(at mini)", "at", "takes 2 arguments"),
    ("(at mini isle)", "(at isle isle)", "isle", "'isle' is of type port, but argument 1 of 'at' must be of type car"),
    ("(open ?to)", "(open ?c)", "?c", "is of type car"),
    ("(at ?c ?to)", "(at home ?to)", "home", "is of type port"),
    ("(fare isle)", "(fare mini)", "mini", "is of type car"),
    ("(not (at ?c home))", "(not (away ?c))", "away", "depends on its own negation: away -> not away"),
    ("(not (at ?c home))", "(imply (away ?c) (open home))", "away", "its own negation"),
    ("(at ?c ?to)", "(away ?c)", "away", "derived predicate"),
    ("(open isle)", "(away mini)", "away", "derived predicate"),
    ("?to - port)", "?to ?to - port)", "?to", "declared twice"),
    ("?to - port)", "?to from - port)", "from", "expected a variable"),
    ("(open ?p - port)", "(open ?p - port) (open)", "open", "already declared"),
    ("(open ?p - port)", "(open ?p - port) (not ?x)", "not", "is a keyword"),
    ("(:predicates", "(:predicats", ":predicats", "did you mean ':predicates'?"),
    ("(:goal", "(:gaol", ":gaol", "did you mean ':goal'?"),
    (":parameters", ":paramters", ":paramters", "did you mean ':parameters'?"),
    ("(:requirements :adl)", "(:init)", ":init", "belongs in the problem file"),
    (":effect (and", ":effect () :effect (and", ":effect", "a second :effect"),
    (":precondition (and", ":precondition (open home) (and", "and", "join several with (and ...)"),
    ("(:goal (at mini isle))", "", "problem", "no (:goal"),
    ("(:goal (at mini isle))", "(:goal (open isle) (open home))", ":goal", "join several"),
    ("(:goal (at mini isle))", "(:goal ()) (:goal ())", ":goal", "a second :goal"),
    ("(open ?to)", "(not (open ?to) (open home))", "not", "expected (not CONDITION)"),
    ("(open ?to)", "(when (open ?to) (open home))", "when", "cannot stand here"),
    ("(at ?c ?to)", "(or (at ?c ?to))", "or", "cannot stand here"),
    ("(open isle)", "open", "open", "expected (PREDICATE ...)"),
    ("(fare isle) 4", "(faer isle) 4", "faer", "did you mean 'fare'?"),
    ("(fare isle) 4", "(fare isle) -4", "-4", "cannot be negative"),
    ("(fare isle) 4", "(fare isle) 1e9999999", "1e9999999", "expected a number"),
    ("(open isle)", "(= (fare isle) 5)", "fare", "already has another value"),
    ("(open isle)", "(not (at mini home))", "at", "both true and false"),
    ("(open ?to)", "(> (fair ?to) 1)", "fair", "did you mean 'fare'?"),
    ("(open ?to)", "(> (fuel ?to) 1)", "fuel", "unknown function 'fuel'; declare it"),
    ("(open ?to)", "(> (fare ?to))", ">", "expected (> EXPRESSION EXPRESSION)"),
    ("(open ?to)", "(> (fare ?c) 1)", "?c", "is of type car"),
    ("(open ?to)", "(> fare 1)", "fare", "takes arguments"),
    ("(open ?to)", "(> (open ?to) 1)", "open", "is a predicate"),
    ("(open ?to)", "(= ?to 1)", "?to", "stands for an object"),
    ("(open ?to)", "(> (/ 2) 1)", "/", "expected (/ EXPRESSION EXPRESSION)"),
    ("(open ?to)", "(> (total-time) 1)", "total-time", "only a metric"),
    ("(open ?to)", "(> ?duration 1)", "?duration", "only a durative action"),
    ("(open ?to)", "(fare ?to)", "fare", "is a function"),
    ("(open ?to)", "(increase (fare ?to) 1)", "increase", "cannot stand here"),
    ("(open ?to)", "(at start (open ?to))", "at", "belongs in a durative action"),
    ("(at ?c ?to)", "(> (fare ?to) 1)", ">", "cannot stand here"),
    ("(at ?c ?to)", "(assign 3 (fare ?to))", "3", "expected a number or (FUNCTION"),
    ("(at ?c ?to)", "(decrease (fare ?to))", "decrease", "expected (decrease (FUNCTION ...) EXPRESSION)"),
    ("(not (at ?c ?p))", "(increase (total-cost) (- 2))", "-", "cannot be negative"),
    ("(fare isle) 4", "(fare isle) (+ 1 (fare home))", "+", "expected a number"),
    (":precondition (and", ":condition (and", ":condition", "a plain action has a :precondition"),
    ("(at ?c home)", "(at isle home)", "isle", "'isle' is of type port, not car"),
    ("minimize (total-cost)", "minimize (total-tiem)", "total-tiem", "did you mean 'total-time'?"),
    ("minimize", "minimise", "minimise", "expected 'minimize'"),
    ("(open isle)", "(open isle", ":goal", "missing ')' before ':goal'"),
    ("(open ?to)", "(open ?to))", ":effect", "one ')' too many"),
    ("minimize (total-cost)))", "minimize (total-cost))", "(", "never closed"),
    ("minimize (total-cost)))", "minimize (total-cost))))", ")", "closes nothing"),
    ("minimize (total-cost)))", "minimize (total-cost))) Done, I hope!", "Done", "text after"),
    ("(at mini home)", "(at mini, home)", ",", "unexpected character ','"),
    ("mini - car", "mini a\u200bb - car", "\u200b", "U+200B"),
    ("mini - car", "mini c\ufffdte - car", "\ufffd", "save the file as UTF-8"),
]


@pytest.mark.parametrize(("old", "new", "word", "message"), ERRORS)
def test_one_fault_gives_one_error_at_its_place(old, new, word, message):
    with pytest.raises(strips.InputError) as caught:
        changed(old, new)
    (diagnostic,) = caught.value.diagnostics
    assert type(caught.value) is strips.InputError
    assert message in diagnostic.message
    assert pointed_at(diagnostic) == word


UNSUPPORTED = [
    ("(:requirements :adl)", "(:process flow)", "processes"),
    ("(:requirements :adl)", "(:method go)", "HTN"),
    ("(:domain ferry)", "(:constraints (always (open isle)))", "trajectory constraints"),
    ("(at ?c ?to)", "(probabilistic 0.5 (at ?c ?to))", "probabilities"),
    ("- number", "- number (owner) - car", "object fluents"),
    ("(open ?to)", "(> (abs (fare ?to)) 1)", "operators other than"),
    ("(open ?to)", "(open (fare ?to))", "object fluents"),
    ("(open isle)", "(at 10 (open isle))", "timed"),
    ("(open isle)", "(oneof (open isle) (open home))", "uncertainty"),
    ("(at mini isle)", "(preference p (at mini isle))", "preferences"),
]


@pytest.mark.parametrize(("old", "new", "feature"), UNSUPPORTED)
def test_unsupported_features_are_refused_by_name(old, new, feature):
    with pytest.raises(strips.UnsupportedError, match=feature):
        changed(old, new)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(:domain ferry)", "(:domain barge)", "is for domain 'barge'"),
        ("(:requirements :adl)", "(:action ship)", "a second action is named 'ship'"),
        (":adl", ":typnig", "did you mean ':typing'?"),
        ("isle - port)", "isle - port isle - car)", "both types"),
        ("(:metric minimize (total-cost))", "", "no (:metric minimize (total-cost))"),
        ("(at ?c home)", "(at ?c isle)", "'isle' is not among the domain's :constants"),
        ("(open isle)", "(open isle) (= (diesel mini) 3)", "no function 'diesel'"),
        ("(fare ?p - port)", "", "'fare' is not declared"),
        ("car port - object", "port - object car - car", "listed under itself"),
        ("(= (fare isle) 4) (= (fare home) 1)", "", "nothing gives 'fare' a value, so 'ship' cannot"),
        ("(open isle) (= (fare isle) 4)", "(open isle)", "(fare isle) has no value"),
    ],
)
def test_warnings(old, new, message):
    (warning,) = changed(old, new).warnings
    assert warning.severity == "warning"
    assert message in warning.message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(:requirements :adl)", ""),
        (":adl", ":durative-actions :fluents"),
        ("(open isle)", "(open isle) (OPEN Isle) (not (open home))"),
        ("(open isle)", "(and (open isle))) (:init"),
        ("(fare isle) 4", "(fare isle) 0.4e+01"),
        ("isle - port)", "isle home - port - car)"),
        ("car port - object", "object car port"),
        ("mini - car", "mini – car"),
        ("(total-cost) - number", ""),
        ("(and (open ?to)", "(and (and (and) (open\xa0?to))"),
        ("(fare ?to)", "(+ (fare ?to))"),
        ("(fare isle) 4", "(fare isle) (- (/ -8 2))"),
        ("(total-cost) - number", "(total-cost) (total-time)"),
        ("(:domain ferry)", "(:domain ferry) (:length (:serial 3))"),
    ],
)
def test_harmless_changes(old, new):
    problem = changed(old, new)
    assert problem == strips.parse(DOMAIN, PROBLEM)
    assert problem.warnings == ()


def test_one_run_reports_the_errors_of_both_files_in_order():
    with pytest.raises(strips.InputError) as caught:
        strips.parse(DOMAIN.replace("(open ?to)", "(opn ?t)").replace("?c home", "?c"), PROBLEM.replace("(open", "(op"))
    places = [(each.file, each.line, each.column) for each in caught.value.diagnostics]
    assert places == [("<domain>", 7, 35), ("<domain>", 10, 25), ("<problem>", 4, 26)]


def test_a_flood_of_errors_is_cut_short():
    with pytest.raises(strips.InputError, match="stopped after 50 errors") as caught:
        changed("(open isle)", "(shut isle) " * 1000)
    assert len(caught.value.diagnostics) == 51


def test_a_suggestion_among_many_objects():
    objects = " ".join(f"berth-{number}" for number in range(5000))
    with pytest.raises(strips.InputError, match="did you mean 'berth-4321'"):
        strips.parse(DOMAIN, PROBLEM.replace("isle -", f"isle {objects} -").replace("open isle", "open breth-4321"))
