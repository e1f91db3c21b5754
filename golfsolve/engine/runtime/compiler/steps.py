"""Compiles steps with no more work than a function needs that only ever runs inlined.

Left alone, Numba would link, optimise and make machine code of each step, and again for each step that calls
it. Here all three happen once, for the whole kernel.
"""

import inspect
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import codegen, compiler, errors
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes

from golfsolve.engine.runtime.calling import ENTRY
from golfsolve.engine.runtime.compiler.binding import STEP_OPTIONS


class Step(CPUDispatcher):  # type: ignore[misc]
    """A step as Numba sees it. A kernel's own body is a step that is not inlined."""

    def __init__(self, function: Callable[..., Any], inlined: bool = True) -> None:
        options = {**STEP_OPTIONS, "nopython": True, "forceinline": inlined}
        super().__init__(function, locals={}, targetoptions=options, pipeline_class=_StepCompiler)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Numba would compile a step again for each constant that it is given. Few steps need that."""
        try:
            return super().get_call_template(tuple(map(types.unliteral, args)), kws)
        except errors.TypingError:
            return super().get_call_template(args, kws)

    def add_overload(self, compiled: Any) -> None:
        """Callers look a function up by its entry point. A step has none, so any object serves."""
        handle = object()
        compiled.target_context.insert_user_function(handle, compiled.fndesc, [compiled.library])
        self.overloads[tuple(compiled.signature.args)] = compiled._replace(entry_point=handle)


class _StepCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, _: Any, *rest: Any) -> None:
        super().__init__(typing, target, _StepLibrary(target.codegen(), "step"), *rest)
        self.state.flags.no_compile = True

    def define_pipelines(self) -> list[Any]:
        """Leave out two slow passes: one fuses array expressions, and one inlines inner functions."""
        [pipeline] = super().define_pipelines()
        needless = {NopythonRewrites}
        if not any(map(inspect.iscode, self.state.func_id.code.co_consts)):
            needless.add(InlineClosureLikes)
        pipeline.passes = [entry for entry in pipeline.passes if entry[0] not in needless]
        return [pipeline]


class _StepLibrary(codegen.AOTCodeLibrary):  # type: ignore[misc]
    """One step's LLVM code, without that of the steps that it calls."""

    def _optimize_functions(self, module: Any) -> None:
        """Simplifying each step before it is inlined makes some kernels a tenth faster."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        return self._final_module


class KernelLibrary(codegen.AOTCodeLibrary):  # type: ignore[misc]
    """A whole kernel's LLVM code: its `body`, the steps that it calls at any remove, and its entry point."""

    def __init__(self, body: Any) -> None:
        super().__init__(body.target_context.codegen(), ENTRY)
        self._body_name = body.fndesc.llvm_func_name
        libraries = [body.library]
        for library in libraries:
            self.add_linking_library(library)
            if isinstance(library, _StepLibrary):
                called = dict.fromkeys(library._linking_libraries)
                libraries += [callee for callee in called if callee not in libraries]

    def called_outside(self) -> list[str]:
        """The functions that the finished code calls, but does not hold."""
        return [function.name for function in self._final_module.functions if function.is_declaration]

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.name == self._body_name:
                function.add_function_attribute("noinline")  # Inside the entry point, it runs slower.
            elif function.name != ENTRY and not function.is_declaration:
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True
