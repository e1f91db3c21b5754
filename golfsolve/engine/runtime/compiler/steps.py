"""Compiles steps with no more work than a function needs that only ever runs inlined.

Left alone, Numba would link, optimise and make machine code of each step, and again for each step that calls
it. Here all three happen once, for the whole kernel. Like `objects`, this file leans on Numba's internals.
"""

import copy
import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from numba import types
from numba.core import cgutils, codegen, compiler, errors, typed_passes, untyped_passes
from numba.core.registry import CPUDispatcher

from golfsolve.engine.runtime.calling import ENTRY
from golfsolve.engine.runtime.compiler.binding import STEP_OPTIONS

# These serve array expressions, `with`, Numba's own inlining, and freeing a variable's memory.
_NEEDLESS_PASSES = {
    typed_passes.NopythonRewrites,
    untyped_passes.WithLifting,
    untyped_passes.InlineInlinables,
    typed_passes.InlineOverloads,
    typed_passes.IRLegalization,
}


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
        compiled.target_context._defns[handle].append(_caller(compiled), compiled.fndesc.argtypes)
        self.overloads[tuple(compiled.signature.args)] = compiled._replace(entry_point=handle)


def _caller(compiled: Any) -> Any:
    """What emits a call of a step. Numba's own is four times as long, to allow for `try` and for None."""
    described = compiled.fndesc
    if isinstance(described.restype, types.Optional):
        raise TypeError("a step must not return both None and a value")

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        callee = context.declare_function(builder.module, described)
        result, error = cgutils.alloca_once(builder, callee.args[0].type.pointee), builder.function.args[1]
        flat = context.get_arg_packer(described.argtypes).as_arguments(builder, args)
        status = builder.call(callee, [result, error, *flat])
        with builder.if_then(cgutils.is_true(builder, status), likely=False):
            builder.ret(status)
        return context.get_returned_value(builder, described.restype, builder.load(result))

    emit.libs = (compiled.library,)  # type: ignore[attr-defined]
    return emit


class _StepCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, _: Any, *rest: Any) -> None:
        super().__init__(_remembering(typing), target, _StepLibrary(target.codegen(), "step"), *rest)
        self.state.flags.no_compile = True

    def define_pipelines(self) -> list[Any]:
        [pipeline] = super().define_pipelines()
        needless = set(_NEEDLESS_PASSES)
        if not any(map(inspect.iscode, self.state.func_id.code.co_consts)):
            needless.add(untyped_passes.InlineClosureLikes)
        pipeline.passes = [entry for entry in pipeline.passes if entry[0] not in needless]
        return [pipeline]


@cache
def _remembering(typing: Any) -> Any:
    """A view of Numba's typing context that types each kind of call, such as int64 + int64, only once."""
    known: dict[object, Any] = {}

    def resolve_function_type(function: Any, args: Any, kws: Any) -> Any:
        call = function, tuple(args), tuple(dict(kws).items())
        if known.get(call) is None:
            known[call] = typing.resolve_function_type(function, args, kws)
        return known[call]

    view = copy.copy(typing)
    view.resolve_function_type = resolve_function_type
    return view


class _StepLibrary(codegen.AOTCodeLibrary):  # type: ignore[misc]
    """One step's LLVM code, without that of the steps that it calls.

    Numba still simplifies each function alone, which makes some kernels several percent faster.
    """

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
            if function.name not in (ENTRY, self._body_name) and not function.is_declaration:
                function.linkage = "internal"
        made = self._codegen._module_pass_manager()
        passes, *builder = made if isinstance(made, tuple) else [made]  # Numba 0.61 has no pass builder.
        passes.run(self._final_module, *builder)

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True
