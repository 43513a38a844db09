#!/usr/bin/env python3
"""Builds what changed, in a private environment, and runs a command on that build.

python3 dev.py strips solve FILE...    the planner
python3 dev.py test [PYTEST ARGS]      the tests
python3 dev.py lint                    ruff and mypy
python3 dev.py python ARGS             Python, with strips importable

Before the command, --checked picks the bounds-checked build and --plain the uncompiled source.
"""

import hashlib
import os
import signal
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
COMMANDS = {
    "strips": [["-m", "strips"]],
    "python": [[]],
    "test": [["-m", "pytest"]],
    "lint": [["-m", "ruff", "check"], ["-m", "ruff", "format", "--check"], ["-m", "mypy"]],
}


def install(for_development):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = settings["build-system"]["requires"] + settings["project"]["dependencies"]
    if for_development:
        for group in (*settings["project"]["optional-dependencies"].values(), settings["dependency-groups"]["dev"]):
            wanted += group
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(repr(wanted).encode()).hexdigest()[:12]}"
    if not stamp.exists():
        print("Installing dependencies in .venv ...", file=sys.stderr)
        if not Path(PYTHON).exists():
            venv.create(ENVIRONMENT, with_pip=True)
        quietly([PYTHON, "-m", "pip", "install", *wanted])
        stamp.touch()


def build(flavour):
    """The folder that holds an up-to-date build. Nothing compiled lands in src, so nothing stale can shadow it."""
    library = ROOT / "build" / flavour / "lib"
    stamp = library.with_name("sources")
    sources = [path for path in (ROOT / "src/strips").rglob("*.*") if path.suffix != ".pyc"]
    listing = "\n".join(f"{path} {path.stat().st_mtime_ns}" for path in sorted([*sources, ROOT / "setup.py"]))
    if stamp.exists() and stamp.read_text(encoding="utf-8") == listing:
        return library
    if not library.exists():
        print("Compiling; the first build takes a few minutes ...", file=sys.stderr)
    remove_orphans(library)
    checked = "1" if flavour == "checked" else ""
    quietly([PYTHON, "setup.py", "build", "--build-lib", str(library)], STRIPS_CHECKED=checked)
    quietly([PYTHON, "-m", "compileall", "-q", str(library)])  # as pip does, even under PYTHONDONTWRITEBYTECODE
    stamp.write_text(listing, encoding="utf-8")
    return library


def remove_orphans(library):
    for built in library.rglob("*.*"):
        if built.suffix != ".pyc" and not (ROOT / "src" / built.relative_to(library)).exists():
            built.unlink()  # the library too, so that it is linked again without the modules that are gone


def quietly(command, **variables):
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if done.returncode:
        sys.exit(done.stdout)


def main(arguments):
    flavour = arguments.pop(0)[2:] if arguments[:1] in (["--checked"], ["--plain"]) else "release"
    if not arguments or arguments[0] not in COMMANDS:
        sys.exit(__doc__)
    name, *rest = arguments
    install(for_development=name in ("test", "lint"))
    library = ROOT / "src" if flavour == "plain" or name == "lint" else build(flavour)
    variables = os.environ | {"PYTHONPATH": str(library)}
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the command's to handle
    codes = [subprocess.call([PYTHON, *step, *rest], env=variables) for step in COMMANDS[name]]
    sys.exit(max(codes, key=abs))


if __name__ == "__main__":
    main(sys.argv[1:])
