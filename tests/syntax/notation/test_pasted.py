"""Tables, LaTeX and slides say what headings say."""

from pathlib import Path

import pytest

import strips

SAMPLES = Path(__file__).with_name("samples")
START = "Init: At(Hall), Dark\nGoal: At(Lab), not Dark\n"
PLAIN = strips.parse(
    START + "Walk(x, y)\n Pre: At(x), x != y\n Effects: not At(x), At(y)\nSwitch(x)\n Pre: At(x)\n Effects: not Dark"
)
ROWS = [
    ["Walk(x, y)", "Go from x to y (slowly)", "At(x), x != y", "¬At(x), At(y)"],
    ["Switch(x)", "Press it, at x", "At(x)", "¬Dark"],
]
HEAD = ["Action", "Description", "Preconditions", "Effects"]


def table(cell="\t", row="\n", start="", end="", head=HEAD, rule=()):
    return row.join([start + cell.join(cells) + end for cells in [head, *rule, *ROWS]]) + "\n"


FORMS = [
    table(),
    "Actions:\n" + table(start="  ", end="\t"),
    "Actions: " + table(cell=" ", row=" "),
    "Acciones\t" + table(head=["Acción", "Descripción", "Precondición", "Poscondición"]),
    "Actions\t\n" + table(start="\t"),
    table(cell="\t\t", row="\n\n"),
    table(cell=" | ", start="| ", end=" |", rule=[[":---"] * 4]),
    table(cell="|", rule=[["---"] * 4], head=["**Name**", "Description", "Pre", "Effect"]),
    table(cell="    "),
    table(cell="\n"),
    "| Operator | Parameters | P | A | D |\n|-|--|-|-|-|\n| `Walk` | x, y | At(x)<br>x ≠ y | At(y) | At(x) |\n"
    "| Switch | (x) | At(x) | | Dark |\n",
    "Action Precondition Add list Delete list Walk(x, y) At(x) ∧ x ≠ y At(y) At(x) Switch(x) At(x) - Dark",
    "walk(x, y):\n  P&D: At(x)\n  P: x != y\n  A: At(y)\n2. switch(x):\n  p: At(x)\n  D: Dark",
    "walk(x, y): P&D: At(x) A: At(y) P: x != y\n- switch(x):\n  - D: Dark\n  - P: At(x)",
    "|Action name|Pre:|Lista de adición|Eliminar|Cost|\n|:-:|-|-|-|-|\n"
    "|$Walk(x, y)$|At(x), x != y|At(y)|At(x)||\n|Switch(x)|At(x)||Dark|-|",
    "```text\nWalk(x, y):\n P: At(x), x != y\n E: ~At(x), At(y)\nSwitch(x):\n P: At(x)\n D: Dark\n```",
    "Walk(x, y)\n Pre: $\\text{At}(x) \\land x \\neq y$\n Effects: ${\\displaystyle \\neg }$At(x),\\; \\(At(y)\\)\n"
    "Switch($x$)\n Pre: $At(x)$\n Effects: ¬ {\\displaystyle \\neg } \\textsc{Dark}",
]


@pytest.mark.parametrize("form", FORMS)
def test_a_form_says_the_same(form):
    assert strips.parse(START + form) == strips.parse(form + "\n" + START) == PLAIN
    assert strips.parse(START + form).warnings == ()


def test_the_whole_task_may_be_a_table():
    rows = (
        f"| Init | At(Hall), Dark |\n|---|---|\n| Goal | At(Lab), not Dark |\n| Actions | {table(' ', ' ').strip()} |"
    )
    assert strips.parse(rows) == PLAIN


def test_latex_leaves_the_wildcard_and_the_bar():
    problem = strips.parse(
        "Init: P(c_{1})\nGoal: $\\lnot P(c\\_1)$\n| Action | Pre | Delete |\n| Wipe | P(c_1) \\| Q | $P($)$ |"
    )
    assert strips.validate(problem, "wipe").valid


@pytest.mark.parametrize(("name", "cost"), [("kettle-markdown", 3), ("trays-slide", 4)])
def test_samples(name, cost):
    assert strips.solve(strips.load(SAMPLES / f"{name}.strips"), optimal=True).plan.cost == cost


@pytest.mark.parametrize(
    ("form", "message"),
    [
        (table().replace("Preconditions", "Preconditons"), "did you mean 'Preconditions'"),
        (table().replace("¬Dark", "¬Dark\tLit"), "5 cells, under 4 headings"),
        (table() + "\t\tDark\tLit", "no action in its first cell"),
        (table() + "That is all", "expected a heading"),
        (table(" ", " ").replace("At(x) ¬Dark", "¬Dark"), "3 cells, under 4 headings"),
        (table(" ", " ").replace("At(x), x != y", "Dark"), "'Dark' could end the description or be an atom"),
        ("Action Pre Effects Go(x) At(x) Stay(x) At(x) ¬Dark Rest(x) Dark", "'At' could be an action or an atom"),
        ("Go(x)\n P&D: not Dark", "lists plain atoms"),
        ("Go(x)\n Pre: \\Box Dark\n Add: At(x)", "of LaTeX, only"),
    ],
)
def test_nothing_is_guessed(form, message):
    with pytest.raises(strips.InputError, match=message):
        strips.parse(START + form)


def test_a_short_heading_is_still_a_name():
    problem = strips.parse("Objects:\n A: Block\n P: Block\nInit: D\nGoal: E\nA:\n Pre: D\n Add: E")
    assert strips.validate(problem, "a").valid and set(problem.objects) == {"a", "p"}


def test_a_variable_that_a_header_leaves_out_is_named():
    with pytest.raises(strips.InputError) as caught:
        strips.load(SAMPLES / "errand-free-variables.strips")
    assert [(each.line, each.message.split()[0]) for each in caught.value.diagnostics] == [
        (4, "'shop'"),
        (5, "'origin'"),
    ]


def test_of_two_spellings_the_rare_one_is_blamed():
    text = "Init: Dock\nGoal: Done\nLoad\n Add: Abaord\nUnload\n Pre: Aboard\n Effects: Done, not Aboard"
    (warning,) = strips.parse(text).warnings
    assert (warning.line, warning.message[:8], warning.message[-9:]) == (4, "'Abaord'", "'Aboard'?")
