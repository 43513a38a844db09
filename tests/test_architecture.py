import ast
import importlib
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import strips
from strips.syntax.calls import split_call

SOURCE = Path(__file__).parents[1] / "src" / "strips"
BASE = {"errors", "limits", "tables"}
MAY_IMPORT = {
    "importing": set(),
    "errors": set(),
    "limits": set(),
    "tables": BASE,
    "model": BASE,
    "syntax": BASE | {"model"},
    "ground": BASE | {"model"},
    "search": BASE | {"ground"},
    "lifted": BASE | {"model", "ground", "search"},
    "temporal": BASE | {"model", "ground", "search"},
    "classic": BASE | {"model"},
}
MAY_IMPORT["grading"] = BASE | {"model", "syntax"}
for upper in ("planner", "analysis", "execution", "api", "report", "batch", "integrations", "cli", "__main__"):
    MAY_IMPORT[upper] = set(MAY_IMPORT)


def imported_modules(node):
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, "imports are absolute"
        yield from (f"{node.module}.{alias.name}" for alias in node.names)  # the name may be a module
    else:
        for child in ast.iter_child_nodes(node):
            for module in imported_modules(child):
                if not (isinstance(node, ast.FunctionDef) and module.startswith("strips.report.")):
                    yield module  # the one exception: a call may ask `report` for its words


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_above_it(layer):
    files = [*SOURCE.glob(f"{layer}.py"), *SOURCE.glob(f"{layer}/**/*.py")]
    assert files
    for file in files:
        modules = set(imported_modules(ast.parse(file.read_text(encoding="utf-8"))))
        layers = {module.split(".")[1] for module in modules if module.startswith("strips.")} - {"__version__"}
        assert layers <= MAY_IMPORT[layer] | {layer}, file
        assert "cython" not in modules or file.with_suffix(".pxd").exists(), f"{file} would need Cython to run"


def test_a_layer_is_seen_however_it_is_imported():
    for line in ("from strips import cli", "import strips.cli", "def late():\n    from strips.cli import main"):
        assert [module.split(".")[1] for module in imported_modules(ast.parse(line))] == ["cli"]


def test_every_layer_has_a_rule():
    assert {path.stem for path in SOURCE.iterdir()} - {"__init__", "__pycache__", "py"} == set(MAY_IMPORT)


def test_the_source_is_plain_python():
    assert not [path for path in SOURCE.rglob("*") if path.suffix in (".pyx", ".c", ".cpp", ".h")]


def test_each_module_of_the_library_keeps_its_own_name():
    for header in SOURCE.rglob("*.pxd"):
        name = ".".join(header.relative_to(SOURCE.parent).with_suffix("").parts)
        module = importlib.import_module(name)
        assert (module.__name__, module.__spec__.name, module.__package__) == (name, name, name.rpartition(".")[0])
    assert pickle.loads(pickle.dumps(split_call)) is split_call


def test_the_stub_lists_the_public_names():
    stub = ast.parse((SOURCE / "__init__.pyi").read_text(encoding="utf-8"))
    homes = {alias.name: node.module for node in stub.body if isinstance(node, ast.ImportFrom) for alias in node.names}
    assert sorted(homes) == strips.__all__
    for name, home in homes.items():
        assert getattr(strips, name) is getattr(sys.modules[home], name)


def test_solving_imports_nothing_heavy():
    example = SOURCE.parents[1] / "examples" / "delivery"
    script = "import sys, strips; strips.solve(strips.load(*sys.argv[1:])); print(*sys.modules)"
    command = [sys.executable, "-c", script, example / "domain.pddl", example / "problem.pddl"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "strips.search.session" in loaded
    assert not loaded & {"numpy", "rich", "lark", "jinja2", "psutil", "dataclasses", "logging"}
