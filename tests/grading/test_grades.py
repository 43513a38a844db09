import re
from pathlib import Path

import pytest

import strips
from strips.grading.grades import grade

ANSWERS = Path(__file__).parent / "answers"
PROBLEMS = {path.stem: strips.load(path) for path in ANSWERS.glob("*.strips")}
HOUSE = PROBLEMS["house"]


def samples():
    for name in sorted(PROBLEMS):
        _, *parts = re.split(r"(?m)^=== (.*)\n", (ANSWERS / f"{name}.txt").read_text(encoding="utf-8"))
        for number, (verdict, answer) in enumerate(zip(parts[::2], parts[1::2], strict=True)):
            yield pytest.param(PROBLEMS[name], answer, verdict, id=f"{name}-{number}")


@pytest.mark.parametrize(("problem", "answer", "verdict"), list(samples()))
def test_answers_as_models_word_them(problem, answer, verdict):
    for text in (answer, "\ufeff" + answer.replace("\n", "\r\n"), answer.strip()):
        found = grade(problem, text)
        assert (found.fault or f"valid {len(found.steps)}") == verdict, (answer, found.steps)
