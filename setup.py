"""Compiles every module that has a .pxd beside it into one library, which `strips/importing.py` loads them from.

STRIPS_CHECKED=1 adds bounds checks.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError
from setuptools.modified import newer_group

CHECKED = bool(os.environ.get("STRIPS_CHECKED"))
BUILD = "build/checked" if CHECKED else "build/release"
LIBRARY = "strips._compiled"
FLAGS = [] if sys.platform == "win32" else ["-O0" if CHECKED else "-O3", "-g0"]
JOBS = os.cpu_count() or 1


class Compile(build_ext):
    """Each module is an extension to Cython. Here they are compiled one by one, and linked together."""

    def finalize_options(self):
        super().finalize_options()
        self.modules = self.extensions
        self.extensions = [module for module in self.modules if module.name == LIBRARY]

    def build_extension(self, library):
        try:
            with ThreadPoolExecutor(JOBS) as pool:
                objects = list(pool.map(self.compile, self.modules))
            linked = copy(library)
            linked.sources, linked.extra_objects, linked.depends = [], objects, objects
            super().build_extension(linked)
        except (CCompilerError, ExecError, PlatformError) as error:
            sys.exit(f"error: building strips from source needs a C compiler and Python's headers: {error}")

    def compile(self, module):
        (compiled,) = self.compiler.object_filenames(module.sources, output_dir=self.build_temp)
        if self.force or newer_group(module.sources, compiled):
            # Modules of different packages share names, so each entry point takes the full one.
            renamed = f"PyInit_{module.name.rpartition('.')[2]}", f"PyInit_{module.name.replace('.', '_')}"
            macros = [] if module.name == LIBRARY else [renamed]
            self.compiler.compile(module.sources, self.build_temp, macros, module.include_dirs, extra_postargs=FLAGS)
        return compiled


def extensions():
    for header in sorted(Path("src").rglob("*.pxd")):
        name = ".".join(header.relative_to("src").with_suffix("").parts)
        yield Extension(name, [header.with_suffix(".py").as_posix()])
    yield Extension(LIBRARY, ["src/strips/_compiled.c"])  # Cython writes it: the helpers that all modules share


if __name__ == "__main__":  # Cython's workers import this file where processes are spawned
    for generated in Path(BUILD, "c").rglob("*.c"):
        if newer_group([__file__], generated):  # Cython does not notice that its options have changed
            generated.unlink()
    setup(
        cmdclass={"build_ext": Compile},
        options={"build": {"build_base": BUILD}},
        ext_modules=cythonize(
            list(extensions()),
            build_dir=f"{BUILD}/c",
            include_path=["src"],
            nthreads=JOBS,
            cache="CYTHON_CACHE_DIR" in os.environ,
            shared_utility_qualified_name=LIBRARY,
            compiler_directives={
                "language_level": 3,
                "annotation_typing": False,
                "infer_types": True,
                "boundscheck": CHECKED,
                "initializedcheck": CHECKED,
                "wraparound": False,
                "cdivision": True,
                "auto_pickle": False,
                "binding": False,
                "show_performance_hints": False,
                "emit_code_comments": False,
            },
        ),
    )
