"""Stand-ins that let a kernel's module be imported without Numba."""

import os
from collections.abc import Callable
from importlib import import_module
from typing import Any

CHECK_BOUNDS = os.environ.get("GOLFSOLVE_CHECK_BOUNDS", "") not in ("", "0")


class Deferred:
    """A function that only compiled code can call. Numba is told of it when a kernel needs it."""

    def __init__(self, function: Callable[..., Any], is_primitive: bool) -> None:
        self.__doc__ = function.__doc__
        self.function = function
        self.is_primitive = is_primitive


class LazyModule:
    """A module that is imported on the first use of one of its names."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self.__name__), attribute)


types = LazyModule("numba.core.types")
cgutils = LazyModule("numba.core.cgutils")
bounds = LazyModule("golfsolve.engine.runtime.compiler.bounds")
vector_types = LazyModule("golfsolve.engine.runtime.compiler.vector_types")
