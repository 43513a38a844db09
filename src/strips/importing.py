"""How Python finds the modules of this package: those with a .pxd beside them are all in one library.

A small task runs over a hundred modules. To search for each, and to open a library for each compiled one, took longer
than to solve it. `importlib.machinery` has the same classes as are imported here, but would itself have to be loaded.
"""

import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import EXTENSION_SUFFIXES, ExtensionFileLoader, SourceFileLoader
from os import F_OK, access, sep
from types import BuiltinFunctionType, ModuleType

PACKAGE = __file__.rpartition(sep)[0]
LIBRARY = f"{PACKAGE}{sep}_compiled{EXTENSION_SUFFIXES[0]}"


class Finder:
    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        if not name.startswith("strips."):
            return None
        stem = PACKAGE + name.removeprefix("strips").replace(".", sep)
        if access(f"{stem}.pxd", F_OK):
            return _located(LibraryLoader(name, LIBRARY))
        if access(f"{stem}.py", F_OK):
            return _located(SourceFileLoader(name, f"{stem}.py"))
        if access(file := f"{stem}{sep}__init__.py", F_OK):
            return _located(SourceFileLoader(name, file), [stem])
        return None


class LibraryLoader(ExtensionFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        """Python takes the entry point from the last part of the name, and `setup.py` has put the full name there."""
        module = super().create_module(ModuleSpec(f"{spec.parent}.{self.name.replace('.', '_')}", self, origin=LIBRARY))
        module.__name__ = self.name
        for value in vars(module).values():
            if type(value) is BuiltinFunctionType:
                value.__module__ = self.name
        return module


def _located(loader: SourceFileLoader | LibraryLoader, folders: list[str] | None = None) -> ModuleSpec:
    spec = ModuleSpec(loader.name, loader, origin=loader.path)
    spec.submodule_search_locations, spec.has_location = folders, True
    return spec


def install() -> None:
    """Without the library, as in a checkout, the source runs uncompiled."""
    if access(LIBRARY, F_OK):
        sys.meta_path.insert(0, Finder())
