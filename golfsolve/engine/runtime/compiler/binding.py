"""Tells Numba of the steps and primitives, and compiles a kernel through Numba's public interface."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import intrinsic, typeof_impl

from golfsolve.engine.runtime.calling import Signature
from golfsolve.engine.runtime.compiler import bounds, vector_types  # noqa: F401  Numba must know them first.
from golfsolve.engine.runtime.deferred import CHECK_BOUNDS, Deferred
from golfsolve.engine.runtime.forking import HELD_ACROSS_A_FORK
from golfsolve.errors import GolfError

# Kernels never allocate, so reference counting can go: in a hot loop it costs more than the work.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "boundscheck": CHECK_BOUNDS}
STEP_OPTIONS = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}

_StepMaker = Callable[[Callable[..., Any]], Any]
_step_makers: list[_StepMaker] = []

HELD_ACROSS_A_FORK.append(global_compiler_lock)


def require_compiler() -> None:
    """Raise GolfError if Numba has been told not to compile."""
    if numba.config.DISABLE_JIT:
        raise GolfError("the solver must be compiled, and NUMBA_DISABLE_JIT forbids that: unset it")


def compile_plainly(function: Callable[..., Any], signature: Signature) -> Any:
    """The kernel as an ordinary Numba function, which lasts only as long as the process."""
    with compiling(_plain_step):
        return numba.njit(tuple(numba_type(signature)), nogil=True, **_OPTIONS)(function)


@contextmanager
def compiling(make_step: _StepMaker) -> Iterator[None]:
    """Hold the compiler. Meanwhile `make_step` turns each step that Numba meets into a Numba function."""
    with global_compiler_lock:
        _step_makers.append(make_step)
        try:
            yield
        finally:
            _step_makers.pop()


def numba_type(signature: Signature) -> Any:
    """The type of the values that have this signature."""
    if isinstance(signature, np.dtype):
        return numba.from_dtype(signature)
    kind, *parts = signature
    if kind is np.ndarray:
        dtype, dimensions, contiguous, writable = parts
        return types.Array(numba.from_dtype(dtype), dimensions, "C" if contiguous else "A", not writable)
    return types.BaseTuple.from_types([numba_type(part) for part in parts], kind)


def _plain_step(function: Callable[..., Any]) -> Any:
    return numba.njit(**STEP_OPTIONS)(function)


def _primitive(typer: Callable[..., Any]) -> Any:
    registered = intrinsic(prefer_literal=True)(typer)
    cpu_target.typing_context.refresh()
    return registered


@cache
def _bound(make: _StepMaker, function: Callable[..., Any]) -> Any:
    return make(function)


@typeof_impl.register(Deferred)  # type: ignore[untyped-decorator]
def _type_of(deferred: Deferred, _: Any) -> Any:
    make = _primitive if deferred.is_primitive else _step_makers[-1]
    return cpu_target.typing_context.resolve_value_type(_bound(make, deferred.function))
