import os
import random
import re
import shutil
import subprocess
from html.parser import HTMLParser
from itertools import combinations

import pytest

import strips
from strips.report.dot import to_dot
from strips.report.drawing import drawings
from strips.report.graphs import Edge, Graph, Node
from strips.report.notebook import plan_html, problem_html
from strips.report.page import to_html

MARKUP = '</script><b>"&lt\\'
AS_READ = strips.Diagnostic("")  # a problem with an origin is not checked again
DOMAIN = """(define (domain parcels) (:predicates (waiting ?x) (packed ?x) (sent ?x) (stamp))
  (:action pack :parameters (?x) :precondition (waiting ?x) :effect (and (packed ?x) (not (waiting ?x))))
  (:action send :parameters (?x) :precondition (packed ?x) :effect (and (sent ?x) (not (packed ?x)))))"""
CLICKS = """<script>
const seen = [];
const shown = () => [...document.querySelectorAll("#details h4, #state .added, .kernel")];
const look = () => seen.push(shown().map((each) => each.textContent).join("|"));
look();
document.getElementById("next").click();
look();
document.querySelector('.node[data-step="4"] rect').dispatchEvent(new MouseEvent("click", { bubbles: true }));
look();
document.body.append(Object.assign(document.createElement("output"), { textContent: seen.join("\\n") }));
</script></body>"""


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append(data)


def parcels(*names):
    """The problem and a plan for it. The names are put in afterwards, since no reader need accept them."""
    problem = strips.parse(DOMAIN, "(define (problem p) (:domain parcels) (:init) (:goal (and)))").replace(
        name=names[0],
        origin=AS_READ,
        objects=dict.fromkeys(names, ("object",)),
        init=tuple(strips.Atom("waiting", (name,)) for name in names),
        goal=strips.And(tuple(strips.Atom("sent", (name,)) for name in names)),
    )
    return problem, [strips.Step(action, (name,)) for name in names for action in ("pack", "send")]


def explanations():
    problem, steps = parcels(MARKUP, "b")
    yield strips.explain(problem, steps)
    yield strips.explain(problem, [steps[0], steps[1], steps[1]])
    yield strips.explain(problem.replace(init=problem.init[1:], origin=AS_READ))
    yield strips.explain(problem.replace(goal=strips.And((*problem.goal.parts, *problem.init)), origin=AS_READ))


def test_pages_stand_alone_and_names_stay_text():
    for explanation in explanations():
        for html in to_html(explanation), explanation._repr_html_():
            page = Page(html)
            assert "svg" in page.tags and "b" not in page.tags
            assert any(text.endswith(f" {MARKUP})") for text in page.texts)
            assert not [name for name, _ in page.attributes if name in ("src", "href")]
            assert not re.search(r"https?:|url\(|@import", html)
        assert "script" not in Page(explanation._repr_html_()).tags


def test_dot_quotes_every_name():
    for explanation in explanations():
        dot = to_dot(explanation)
        assert '</script><b>\\"&amp;lt\\\\)' in dot
        assert "<" not in re.sub(r'"(\\.|[^"\\])*"', "", dot)


def test_dot_has_the_partial_order():
    dot = to_dot(strips.explain(*parcels("a", "b")))
    assert re.findall(r'(n\d) -> (n\d) \[label="(.*)"', dot) == [("n1", "n2", "(packed a)"), ("n3", "n4", "(packed b)")]


def test_a_long_plan_is_drawn_whole_in_bands():
    page = Page(to_html(strips.explain(*parcels(*[f"p{number}" for number in range(130)]))))
    assert page.tags.count("svg") > 1
    assert page.tags.count("rect") == 260


def test_pages_with_nothing_to_draw():
    problem, steps = parcels("a")
    assert "holds in the initial state" in to_html(strips.explain(problem.replace(goal=strips.And(()))))
    assert "has never held" in to_html(strips.explain(problem, steps[1:]))
    assert "Undecided" in to_html(strips.explain(problem, time_limit=0))


def test_problems_and_plans_in_a_notebook():
    problem, steps = parcels(MARKUP)
    assert f"(waiting {MARKUP})" in Page(problem_html(problem)).texts
    assert {"2 steps, cost 2", f"(send {MARKUP})"} <= set(Page(plan_html(strips.Plan(tuple(steps), 2))).texts)


def test_stepping_through_a_plan_in_a_browser(tmp_path):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if browser is None:
        pytest.skip("there is no chromium on PATH to open the page in")
    path = tmp_path / "plan.html"
    path.write_text(to_html(strips.explain(*parcels(MARKUP, "b"))).replace("</body>", CLICKS), encoding="utf-8")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --dump-dom"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " --no-sandbox"
    command = [browser, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", path.as_uri()]
    page = Page(subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout)
    assert "b" not in page.tags
    assert [
        f"(pack {MARKUP})|(packed {MARKUP})|(waiting {MARKUP})|(waiting b)",
        f"(send {MARKUP})|(sent {MARKUP})|(packed {MARKUP})|(waiting b)",
        f"(send b)|(sent b)|(packed b)|(sent {MARKUP})",
    ] == "".join(page.texts).strip().splitlines()[-3:]


def test_no_two_boxes_overlap_and_arrows_point_down():
    rng = random.Random(0)
    nodes = [Node("x" * rng.randrange(1, 60), "step", number) for number in range(1, 101)]
    complete = [(a, b) for a in range(50) for b in range(50, 100)]
    for pairs in complete, *([sorted(rng.sample(range(100), 2)) for _ in range(count)] for count in (30, 200)):
        (drawing,) = drawings(Graph(nodes, [Edge(a, b, "some label", "link") for a, b in pairs]), ())
        boxes = drawing.boxes
        assert len(drawing.arrows) == len(pairs)
        assert all(boxes[a].y + boxes[a].height < boxes[b].y for a, b in pairs)
        for a, b in combinations(boxes, 2):
            assert a.x + a.width < b.x or b.x + b.width < a.x or a.y + a.height < b.y or b.y + b.height < a.y
