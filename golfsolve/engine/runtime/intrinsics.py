"""What kernels need beyond Numba: bit counts, unrolling, and the means to write more such primitives.

All of it, and of `pointers` and `vectors`, is generic LLVM, which lowers to whatever the processor has.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir

from golfsolve.engine.runtime.deferred import Deferred, cgutils, types, vector_types

WORD_TYPE = ir.IntType(64)
LANE_INDEX = ir.IntType(32)


def vector_type(lanes: int, lane_bits: int) -> Any:
    """The Numba type of a vector of integers. Its `llvm` is LLVM's type."""
    return vector_types.VectorType(lanes, lane_bits)


def primitive(typer: Callable[..., Any]) -> Any:
    """Register `typer`, which maps argument types to a signature and the function that emits its code."""
    return Deferred(typer, is_primitive=True)


def call_llvm(builder: Any, name: str, result: Any, *args: Any) -> Any:
    """Emit a call of one of LLVM's own functions, in its form for the first argument's type."""
    operand = args[0].type
    suffix = f"v{operand.count}{operand.element}" if isinstance(operand, ir.VectorType) else str(operand)
    signature = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{suffix}")
    return builder.call(function, args)


def shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    """Emit a vector of the named lanes of `vector`."""
    return builder.shuffle_vector(vector, vector, ir.VectorType(LANE_INDEX, len(lanes))(lanes))


def splat(builder: Any, kind: Any, value: Any) -> Any:
    """Emit a vector of the LLVM type `kind`, with `value` in every lane."""
    return shuffle(builder, builder.insert_element(kind(None), value, LANE_INDEX(0)), [0] * kind.count)


@primitive
def lowest_bit(_: Any, word: Any) -> Any:
    """The place of the lowest set bit of a word, or 64 if there is none."""
    return types.int64(types.int64), lambda _, builder, __, args: call_llvm(
        builder, "cttz", WORD_TYPE, args[0], ir.IntType(1)(0)
    )


@primitive
def bit_length(_: Any, word: Any) -> Any:
    """One more than the place of the highest set bit of a word, or 0 if there is none."""
    return types.int64(types.int64), lambda _, builder, __, args: builder.sub(
        WORD_TYPE(64), call_llvm(builder, "ctlz", WORD_TYPE, args[0], ir.IntType(1)(0))
    )


@primitive
def count_bits(_: Any, word: Any) -> Any:
    """How many bits of a word are set."""
    return types.int64(types.int64), lambda _, builder, __, args: call_llvm(
        builder, "ctpop", WORD_TYPE, args[0]
    )


@primitive
def unrolled(typing: Any, count: Any, body: Any, extra: Any) -> Any:
    """Call the step `body(index, *extra)` for each index below `count` (a constant), with no loop."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    call = typing.resolve_function_type(body, (types.int64, *extra), {})

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for index in range(count.literal_value):
            context.get_function(body, call)(
                builder, (WORD_TYPE(index), *cgutils.unpack_tuple(builder, args[2]))
            )

    return types.none(count, body, extra), emit
