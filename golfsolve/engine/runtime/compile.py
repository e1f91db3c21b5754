"""The compile policy: how every kernel is compiled, cached and announced."""

import contextlib
import hashlib
import logging
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
from numba.core import codegen, compiler, event
from numba.core.compiler_lock import global_compiler_lock

from golfsolve.engine.runtime.bounds import CHECK_BOUNDS
from golfsolve.engine.runtime.forking import HELD_ACROSS_A_FORK
from golfsolve.errors import GolfError

P = ParamSpec("P")
R = TypeVar("R")

# Kernels never allocate, so reference counting can go: in a hot loop it costs more than the work.
_OPTIONS = {"_nrt": False, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_OPTIONS["boundscheck"] = CHECK_BOUNDS
_PACKAGE = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^from (golfsolve[\w.]*) import", re.MULTILINE)
_log = logging.getLogger("golfsolve.compile")

HELD_ACROSS_A_FORK.append(global_compiler_lock)


@cache
def _source(module: str) -> bytes:
    path = _PACKAGE.parent.joinpath(*module.split("."))
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_bytes()


def _fingerprint(module: str) -> str:
    """A digest of a kernel's module, and of every module of the package that it imports, at any remove."""
    modules = [module]
    for importer in modules:
        modules += sorted({name.decode() for name in _IMPORT.findall(_source(importer))} - set(modules))
    return hashlib.sha256(b"".join(map(_source, modules))).hexdigest()[:12]


class _StepLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A step only ever runs inlined, so optimising it alone and making machine code of it would be waste.

    Numba would do both again for each step that calls it. Should it rename this hook, only time is lost.
    """

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and b"alwaysinline" in b" ".join(function.attributes):
                function.linkage = "available_externally"


class _StepCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, _: Any, *rest: Any) -> None:
        super().__init__(typing, target, _StepLibrary(target.codegen(), "step"), *rest)


def step(function: Callable[P, R]) -> Callable[P, R]:
    """Compile a named step of a kernel. It is inlined, and only compiled code can call it."""
    inlined = numba.njit(forceinline=True, no_cpython_wrapper=True, pipeline_class=_StepCompiler, **_OPTIONS)
    return cast(Callable[P, R], inlined(function))


class Kernel(Generic[P, R]):
    """A function that Python calls: compiled on first use, cached on disk, and run without the GIL."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.__doc__ = function.__doc__
        self._function = function
        self._compiled: Callable[P, R] | None = None

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if self._compiled is None:
            with global_compiler_lock:
                self._compiled = self._compiled or self._compile(args)
        return self._compiled(*args, **kwargs)

    def _compile(self, args: tuple[object, ...]) -> Callable[P, R]:
        if numba.config.DISABLE_JIT:
            raise GolfError("the solver must be compiled, and NUMBA_DISABLE_JIT forbids that: unset it")
        signature = tuple(numba.typeof(arg) for arg in args)
        # Numba's cache notices edits to the kernel's own file alone. It files entries under this name,
        # so an edit to any file that a kernel draws on, or an upgrade, misses the old entry.
        name, mode = self._function.__name__, "_checked" if CHECK_BOUNDS else ""
        self._function.__qualname__ = f"{name}{mode}_{_fingerprint(self._function.__module__)}"
        with event.install_listener("numba:compile", _Announcer()):
            dispatcher = self._compile_with_cache(signature)
            if not dispatcher.signatures:
                dispatcher = numba.njit(**_OPTIONS)(self._function)
                dispatcher.compile(signature)
        return cast(Callable[P, R], dispatcher)

    def _compile_with_cache(self, signature: tuple[object, ...]) -> Any:
        """A cache that is missing, full or damaged raises all sorts of errors. It only costs a compile."""
        dispatcher = numba.njit(**_OPTIONS)(self._function)
        with contextlib.suppress(Exception):
            dispatcher.enable_caching()
            try:
                dispatcher.compile(signature)
            except Exception:
                if not dispatcher.signatures:
                    dispatcher.recompile()  # Empties this kernel's cache.
                    dispatcher.compile(signature)
        return dispatcher


class _Announcer(event.Listener):  # type: ignore[misc]
    """Logs when a kernel is really compiled, as opposed to loaded from the cache."""

    def __init__(self) -> None:
        self._announced = False

    def on_start(self, compile_event: Any) -> None:
        if not self._announced:
            self._announced = True
            _log.info("compiling %s", compile_event.data["dispatcher"].py_func.__name__)

    def on_end(self, compile_event: Any) -> None:
        """Nothing to say: the listener interface asks for this method."""
