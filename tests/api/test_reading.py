import copy
import pickle
import threading
from pathlib import Path

import pytest

import strips
from strips.api.reading import load_domain, parse_domain
from strips.syntax.source import MOST_BRACKETS, MOST_DEPTH, MOST_MEGABYTES

ROOT = Path(__file__).parents[2]
DELIVERY = ROOT / "examples/delivery/domain.pddl", ROOT / "examples/delivery/problem.pddl"
SWITCH = "(define (domain d) (:predicates (on) (near ?a ?b)) (:action press :effect (on)))"


def with_goal(goal, **limits):
    return strips.parse(SWITCH, f"(define (problem p) (:objects a) (:init) (:goal {goal}))", **limits)


def test_a_domain_is_read_once_for_many_problems():
    domain, text = load_domain(DELIVERY[0]), DELIVERY[1].read_text()
    assert domain == parse_domain(DELIVERY[0].read_text())
    assert strips.parse(domain, text) == strips.load(domain, DELIVERY[1]) == strips.load(*DELIVERY)
    assert strips.parse(domain, text).domain is domain
    assert domain.constants == {}


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("latin-1", "\r")])
def test_files_as_editors_save_them(tmp_path, encoding, newline):
    (tmp_path / "p").write_text(f"; café\n{DELIVERY[1].read_text().upper()}", encoding=encoding, newline=newline)
    assert strips.load(DELIVERY[0], tmp_path / "p") == strips.load(*DELIVERY)


def test_mistakes_in_the_call(tmp_path):
    (tmp_path / "wide").write_text(SWITCH, encoding="utf-16")
    (tmp_path / "empty").touch()
    for message, files in {
        "takes two files": [DELIVERY[0]],
        "cannot read this file": [tmp_path / "absent"],
        "save it as UTF-8": [tmp_path / "wide", DELIVERY[1]],
        "the file is empty": [DELIVERY[0], tmp_path / "empty"],
    }.items():
        with pytest.raises(strips.InputError, match=message):
            strips.load(*files)
    with pytest.raises(strips.InputError, match="load reads files"):
        strips.parse("domain.pddl", "problem.pddl")


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate((MOST_MEGABYTES << 20) + 1)
    with pytest.raises(strips.InputError, match="too large"):
        strips.load(tmp_path / "huge", memory_limit=1)


@pytest.mark.parametrize(("opening", "times"), [("(and ", 200_000), ("(not ", MOST_DEPTH + 1), ("(and (or ", 2000)])
def test_nesting_past_the_limit_is_refused(opening, times):
    with pytest.raises(strips.InputError, match="nested too deeply"):
        with_goal(opening * times + "(on)" + ")" * (opening.count("(") * times))


def test_a_chain_of_one_connective_is_not_deep():
    times = MOST_BRACKETS - 10
    assert len(with_goal("(and (on) " * times + ")" * times).goal.parts) == times


@pytest.mark.parametrize("opening", ["(not (not ", "(and (on) (or (near a a) ", "(forall (?x) (exists (?y) "])
def test_the_deepest_formula_can_be_used(opening):
    problem = with_goal(opening * (MOST_DEPTH // 2) + "(on)" + ")" * MOST_DEPTH)
    assert pickle.loads(pickle.dumps(problem)) == copy.deepcopy(problem) == with_goal(str(problem.goal))
    assert "Atom" in repr(problem)
    assert hash(problem.goal) == hash(copy.deepcopy(problem.goal))
    assert strips.solve(problem).plan.steps == (strips.Step("press"),)


def test_limits_hold_while_reading():
    cancel = threading.Event()
    cancel.set()
    for status, limits in {
        strips.Status.OUT_OF_TIME: {"time_limit": 0},
        strips.Status.OUT_OF_MEMORY: {"memory_limit": 1},
        strips.Status.CANCELLED: {"cancel": cancel},
    }.items():
        with pytest.raises(strips.LimitReached) as caught:
            with_goal(f"(and {'(near a a) ' * 10_000})", **limits)
        assert caught.value.status is status


PRESS = "(define (problem p) (:domain d) (:init) (:goal (on)))"


@pytest.mark.parametrize(
    "form",
    ["```pddl\n{}\n```", "Here it is (at last):\n\n~~~\n; as asked\n{}\n~~~\nEnjoy, and `run` it!", "```lisp\n{}\n"],
)
def test_pddl_in_a_code_fence(form):
    plain = strips.parse(SWITCH, PRESS)
    assert strips.parse(form.format(SWITCH), form.format(PRESS)) == plain
    assert parse_domain(form.format(SWITCH)) == plain.domain


@pytest.mark.parametrize(
    "form", ["{}\n{}", "; both\n{1} {0}", "The domain:\n```\n{}\n```\n```sh\nls\n```\n```pddl\n{}\n```\n"]
)
def test_a_domain_and_a_problem_in_one_text(form):
    text = form.format(SWITCH, PRESS)
    assert strips.parse(text) == strips.parse(text, text) == strips.parse(SWITCH, PRESS)


def test_a_fence_keeps_its_positions_and_two_problems_are_one_too_many():
    with pytest.raises(strips.InputError, match="<problem>:4:49: error: unknown predicate 'off'"):
        strips.parse(SWITCH, f"So:\n\n```\n{PRESS.replace('(on)', '(off)')}\n```")
    with pytest.raises(strips.InputError, match="a second problem"):
        strips.parse(SWITCH, f"```\n{PRESS}\n```\nOr rather:\n```\n{PRESS}\n```")


@pytest.mark.parametrize(
    ("domain", "problem"),
    [
        ("Domain.PDDL", "p01.pddl"),
        ("p01-domain.pddl", "p01-easy.pddl"),
        ("domain_p01.pddl", "p01.pddl"),
        ("lamp_domain.pddl", "lamp_problem.pddl"),
        ("d.pddl", "task.pddl"),
        ("domain.pddl", "instances/1.pddl"),
    ],
)
def test_a_problem_alone_finds_its_domain(tmp_path, domain, problem):
    (tmp_path / "instances").mkdir()
    (tmp_path / problem).write_text(PRESS)
    with pytest.raises(strips.InputError, match=r"no domain\.pddl is beside it"):
        strips.load(tmp_path / problem)
    (tmp_path / domain).write_text(SWITCH)
    assert strips.load(tmp_path / problem) == strips.parse(SWITCH, PRESS)


def test_of_two_domains_none_is_guessed(tmp_path):
    for name, text in {"p.pddl": PRESS, "domain.pddl": SWITCH, "p-domain.pddl": SWITCH.replace("near", "far")}.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(strips.InputError, match=r"could be .*domain.pddl or .*p-domain.pddl"):
        strips.load(tmp_path / "p.pddl")
    (tmp_path / "domain.pddl").write_text(SWITCH.replace("domain d", "domain other"))
    assert "far" in strips.load(tmp_path / "p.pddl").domain.predicates


def test_a_domain_that_was_read_alone_takes_each_problem_s_objects():
    domain = pickle.loads(pickle.dumps(parse_domain(SWITCH.replace(":effect (on)", ":effect (near a a)"))))
    problem = strips.parse(domain, "(define (problem p) (:objects A) (:init) (:goal (near a a)))")
    assert strips.validate(problem, "(press)").valid
    assert (len(problem.warnings), problem.capitals) == (1, {"a": "A"})
    with pytest.raises(strips.InputError, match="<domain>:1:81: error: unknown object 'a'"):
        strips.parse(domain, PRESS)
