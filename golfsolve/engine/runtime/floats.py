"""Vectors of single-precision floats, and a move between lanes that kernels need beside them.

`load` gives a row of floats as its bits. A float that is not negative orders as its bits do, so `greatest`,
`both` and `nonzero_lanes` serve for those too. Lanes never mix and nothing is fused, so every processor
rounds alike.
"""

from typing import Any

from llvmlite import ir

from golfsolve.engine.runtime.deferred import types
from golfsolve.engine.runtime.intrinsics import LANE_INDEX, primitive, splat


def _as_floats(builder: Any, vector: Any) -> Any:
    return builder.bitcast(vector, ir.VectorType(ir.FloatType(), vector.type.count))


@primitive
def add_floats(_: Any, left: Any, right: Any) -> Any:
    """The sum of two vectors of floats."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(builder.fadd(*(_as_floats(builder, arg) for arg in args)), left.llvm)

    return left(left, left), emit


@primitive
def scale_floats(_: Any, vector: Any, factor: Any) -> Any:
    """A vector of floats times a number."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        floats = _as_floats(builder, args[0])
        return builder.bitcast(builder.fmul(floats, splat(builder, floats.type, args[1])), vector.llvm)

    return vector(vector, types.float32), emit


@primitive
def with_bit_set(_: Any, vector: Any, bit: Any) -> Any:
    """Move each lane k to lane k + 2^`bit`, if k lacks that bit (a constant). The other lanes are 0."""
    if not isinstance(bit, types.IntegerLiteral):
        return None
    count, step = vector.llvm.count, 1 << bit.literal_value
    lanes = ir.VectorType(LANE_INDEX, count)([k - step if k & step else count + k for k in range(count)])
    return vector(vector, bit), lambda _, builder, __, args: builder.shuffle_vector(
        args[0], vector.llvm(None), lanes
    )
