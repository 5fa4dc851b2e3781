"""Lets each problem have both a function `app()` and a module `app.py`.

The module is loaded on first use, as ipywidgets is slow to import. Python then stores it in
its package under the name `app`, which would replace the function.
"""

import sys
from types import ModuleType


class _Problem(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        if not (name == "app" and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


def keep_app_function(package: str) -> None:
    """Keep `package.app` a function when the module of that name is imported."""
    sys.modules[package].__class__ = _Problem
