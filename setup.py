"""Compiles every module that has a .pxd beside it. STRIPS_CHECKED=1 adds bounds checks."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

CHECKED = bool(os.environ.get("STRIPS_CHECKED"))
BUILD = "build/checked" if CHECKED else "build/release"
SUPPORT = "strips._cython_support"
FLAGS = [] if sys.platform == "win32" else ["-O0" if CHECKED else "-O3", "-g0"]
# A solve loads some sixty modules. With two segments each instead of four, that is a millisecond sooner.
LINK_FLAGS = ["-Wl,-z,noseparate-code"] if sys.platform == "linux" else []
JOBS = os.cpu_count() or 1


class Compile(build_ext):
    def run(self):
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            sys.exit(f"error: building strips from source needs a C compiler and Python's headers: {error}")


def extension(name, source):
    return Extension(name, [source], extra_compile_args=FLAGS, extra_link_args=LINK_FLAGS)


def extensions():
    for header in sorted(Path("src").rglob("*.pxd")):
        name = ".".join(header.relative_to("src").with_suffix("").parts)
        yield extension(name, header.with_suffix(".py").as_posix())
    yield extension(SUPPORT, "src/strips/_cython_support.c")


if __name__ == "__main__":  # Cython's workers import this file where processes are spawned
    setup(
        cmdclass={"build_ext": Compile},
        options={"build": {"build_base": BUILD}, "build_ext": {"parallel": JOBS}},
        ext_modules=cythonize(
            list(extensions()),
            build_dir=f"{BUILD}/c",
            include_path=["src"],
            nthreads=JOBS,
            cache="CYTHON_CACHE_DIR" in os.environ,
            shared_utility_qualified_name=SUPPORT,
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
