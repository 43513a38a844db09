"""In each case, ‹ and › mark what the caret points at."""

import pytest

import strips
from strips.syntax.notation.fragments import read_in_notation

START = "Init: At(A), Level(low), Ready\nGoal: At(B)\nActions:\n"
MOVE = "Move(x, y)\nPre: At(x)\nEffects: not At(x), At(y)\n"


def unmarked(text):
    return text.replace("‹", "").replace("›", "")


def assert_points_at_marks(diagnostics, text, message):
    (found,) = diagnostics
    before, marked = text.partition("›")[0].split("‹")
    assert message in found.message
    assert (found.line, found.column, found.length) == (
        before.count("\n") + 1,
        len(before.split("\n")[-1]) + 1,
        len(marked),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Go(x)\nAdd: ‹At›(x, x)", "'At' takes 1 argument, not 2, going by its use on line 1"),
        ("Go(x)\nAdd: At(‹X›)", "'X' differs from the variable 'x' only by letter case"),
        ("Go\nPre: exists z: At(z)\nAdd: At(‹Z›)", "only by letter case"),
        ("Go(x)\nPre: exists ‹X›: At(X)\nAdd: Ready", "only by letter case"),
        ("Go\nEffects: ‹no› Ready", "write 'not'"),
        ("Go\nPre: Ready ‹y› At(A)\nAdd: y", "write 'and'"),
        ("Go\nPre: Ready ‹v› ¬Ready\nAdd: Ready", "write 'or'"),
        ("Go\nEffects: ‹when› Ready At(B)", "an effect cannot have one"),
        ("Go\nPre: robot ‹is› Ready\nAdd: Ready", "in place of a sentence"),
        ("Go\nPre: ‹(near A B)›\nAdd: Ready", "write 'near(A, B)'"),
        ("Go(x)\nAdd: seen ‹x›", "arguments go in parentheses"),
        ("Go\nEffects: Ready, ‹del› At(A)", "write 'not'"),
        ("Go\nEffects: At(A) ‹false›, Ready", "write 'not' before the atom"),
        ("Go(x, ‹X›)\nAdd: Ready", "listed twice"),
        ("Go(?from)\nAdd: At(‹?form›)", "unknown variable '?form'; did you mean '?from'?"),
        ("Go(x: ‹Room›)\nAdd: At(x)", "unknown type 'Room'; list its objects"),
        ("Go(x: ‹Rom›)\nAdd: At(x)\nObjects: A - Room", "did you mean 'Room'?"),
        ("Go(x)\n‹Precondicon›: At(x)\nAdd: Ready", "did you mean 'Precondición'?"),
        ("Go(x)\nAdd\tReady\n‹Borar›\tAt(x)", "did you mean 'Borrar'?"),
        ("Go(x)\n‹Notes›: whatever (\nAdd: Ready", "unknown heading 'Notes'"),
        ("Go(x)\nPre: Ready\n‹Effects› At(x)", "a heading ends in a colon or a tab"),
        ("Go(x)\nDescription: Goes\n‹At(x)›\nAdd: Ready", "no known heading"),
        ("Go\nDescription: Goes\n‹What it needs: Ready›\nAdd: Ready", "no known heading"),
        ("Go(x)\nAdd: ‹At (x)›", "remove the space after 'At'"),
        ("Go(x)\nAdd: ‹At(x›\n", "is not closed"),
        ("Go(x)\nAdd: ‹At(f(x))›", "must be names"),
        ("Go(x)\nAdd: ‹At(x$)›", "must be names"),
        ("Go(x)\nAdd: ‹?x›", "only a variable's name"),
        ("Go(x)\nAdd: At(x)‹)›", "closes nothing"),
        ("Go(x)\nPre: ‹(›At(x) or Ready\nAdd: Ready", "never closed"),
        ("Go(x)\nPre: At(x) ‹or›\nAdd: Ready", "expected an atom after 'or'"),
        ("Go(x)\nPre: At(x) or ‹and› Ready\nAdd: Ready", "expected an atom before 'and'"),
        ("Go(x)\nPre: ‹exists z›\nAdd: Ready", "end in a colon"),
        ("Go(x)\nEffects: ‹no› At(x)", "write 'not'"),
        ("Go(x)\nEffects: ‹-›At(x)", "write 'not'"),
        ("Go(x)\nEffects: ‹At(x) or Ready›", "'or' cannot stand in an effect"),
        ("Go(x)\nEffects: ‹Ready -> At(x)›", "'->' cannot stand in an effect"),
        ("Go(x)\nEffects: not ‹(At(x), Ready)›", "'not' before several atoms"),
        ("Go(x)\nDelete: not ‹At(x)›", "'Delete' lists plain atoms"),
        ("Go(x)\nAdd: At(‹$›)", "only stand in a deleted atom"),
        ("Go(x)\nAdd: Ready\nCost: ‹-1›", "zero or more"),
        ("Go(x)\nAdd: Ready\nCost: ‹1,000›", "no thousands separator"),
        ("Go(x)\nAdd: Ready\n‹Add:› At(x)", "'Go' has this heading already"),
        ("Go(x)\nAdd: Ready\n‹Done›\nDelete: At(x)", "could start an action or end the list"),
        ("‹Add:› Ready", "needs an action's header"),
        ("‹Go›(x)", "needs a heading under it"),
        ("‹Go(x) quickly›\nAdd: Ready", "expected a heading, or an action's header"),
        ("‹Goal:› Ready", "there is one goal already"),
        ("Axioms: forall x: At(x) -> ‹not Level(x)›", "concludes one atom"),
        ("Axioms: ‹forall x: At(x)›, Ready -> Level(low)", "a comma or a space would end it"),
        ("Axioms: ‹n›ot P -> Q\nQ -> P", "depends on its own negation"),
        ("Go(x)\nAdd: Ca‹\ufffd›a(x) # \ufffd", "not UTF-8"),
        ("Go(x)\nAdd: Ready\nPre: " + "(" * 100 + "‹(›" + "(" * 50_000, "nested too deeply"),
        ("Go(x)\nAdd: Ready\nPre: ‹n›ot " + "not " * 2000 + "Ready", "nested too deeply"),
    ],
    ids=lambda value: value[:60],
)
def test_errors(text, message):
    with pytest.raises(strips.InputError) as caught:
        strips.parse(unmarked(START + text))
    assert_points_at_marks(caught.value.diagnostics, START + text, message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Go\nPre: ‹Levl›(low)\nAdd: Ready", "nothing can make 'Levl(low)' true; did you mean 'Level'?"),
        ("Go\nPre: Level(‹lwo›)\nAdd: Ready", "did you mean 'low'?"),
        ("Go\nPre: ‹Zzz›\nAdd: Ready", "nothing can make 'Zzz' true"),
        ("Go\nPre: not Broken\nDelete: ‹Redy›", "did you mean 'Ready'?"),
        ("Go\nPre: exists z: Level(z), At(‹z›)\nAdd: Ready", "'z' is a constant here"),
        ("‹Go›\nPre: Ready", "has no effects"),
        ("Go\n  Add: Ready\n‹Unfinished›(A)", "is read as an effect"),
        ("Go(to)\nEffects: not At(‹x›), At(to)", "'x' is a constant that no fact names"),
        ("‹Go›(low)\n  Add: At(low)", "'low' is a variable in this action"),
        ("‹Move›(a, b)\nPre: Ready\nAdd: Ready", "an earlier action has this name"),
    ],
)
def test_warnings(text, message):
    assert_points_at_marks(strips.parse(unmarked(START + MOVE + text)).warnings, START + MOVE + text, message)


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "'Initial state:' is missing"), ("Init: P", "'Goal:' is missing"), ("Init: P, ¬P\nGoal: P", "says both")],
)
def test_faults_of_the_whole(text, message):
    with pytest.raises(strips.InputError, match=message):
        strips.parse(text)


def test_one_run_reports_every_error():
    with pytest.raises(strips.InputError) as caught:
        strips.parse("Init: At(A) At(A, B) %\nGoal: At(B) or\nGo(x)\nPer: At(x)\nAdd: At(X), At($)")
    assert [each.line for each in caught.value.diagnostics] == [1, 1, 2, 4, 5, 5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ready, ‹Levl›(low)", "unknown predicate 'Levl'; did you mean 'Level'?"),
        ("not Level(‹lo›)", "unknown object 'lo'; did you mean 'low'?"),
        ("not ‹At›", "'At' takes 1 argument, not 0"),
        ("exists x - ‹Room›: At(x)", "unknown type"),
    ],
)
def test_a_formula_keeps_to_the_names_of_its_problem(text, message):
    with pytest.raises(strips.InputError) as caught:
        read_in_notation(unmarked(text), strips.parse(START + MOVE), "formula")
    assert_points_at_marks(caught.value.diagnostics, text, message)


def test_atoms_may_be_named_like_words():
    problem = strips.parse("Init: x y z, v and o\nGoal: y, not (x z)\nGo(x)\nPre: not x\nAdd: no")
    assert [atom.predicate for atom in problem.init] == ["x", "y", "z", "v", "o"]
