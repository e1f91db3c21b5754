"""SIMD vectors of integers. `pointers` loads and stores them."""

from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir

from golfsolve.engine.runtime.deferred import types
from golfsolve.engine.runtime.intrinsics import (
    LANE_INDEX,
    WORD_TYPE,
    call_llvm,
    primitive,
    shuffle,
    splat,
    vector_type,
)

Vector: TypeAlias = Any

HALVES = 2  # A 128-bit count is a row of two 64-bit lanes, the low one first.


def _filled(builder: Any, vector: Any, word: Any) -> Any:
    return splat(builder, vector.llvm, builder.trunc(word, vector.llvm.element))


@primitive
def filled_like(_: Any, vector: Any, value: Any) -> Any:
    """A vector of the same shape as `vector`, with `value` in every lane."""
    return vector(vector, types.int64), lambda _, builder, __, args: _filled(builder, vector, args[1])


def _lanewise(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def typer(_: Any, left: Any, right: Any) -> Any:
        return left(left, left), lambda _, builder, __, args: operation(builder, *args)

    return primitive(typer)


add = _lanewise(lambda builder, left, right: builder.add(left, right))
subtract = _lanewise(lambda builder, left, right: builder.sub(left, right))
both = _lanewise(lambda builder, left, right: builder.and_(left, right))
either = _lanewise(lambda builder, left, right: builder.or_(left, right))
differ = _lanewise(lambda builder, left, right: builder.xor(left, right))
least = _lanewise(lambda builder, left, right: call_llvm(builder, "smin", left.type, left, right))
greatest = _lanewise(lambda builder, left, right: call_llvm(builder, "smax", left.type, left, right))
least_unsigned = _lanewise(lambda builder, left, right: call_llvm(builder, "umin", left.type, left, right))
greatest_unsigned = _lanewise(lambda builder, left, right: call_llvm(builder, "umax", left.type, left, right))
shifted_down = _lanewise(lambda builder, left, right: builder.lshr(left, right))
shifted_up = _lanewise(lambda builder, left, right: builder.shl(left, right))


def _by_a_number(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def typer(_: Any, vector: Any, number: Any) -> Any:
        return vector(vector, types.int64), lambda _, builder, __, args: operation(
            builder, args[0], _filled(builder, vector, args[1])
        )

    return primitive(typer)


# Each lane, as an unsigned number, times or over a constant.
times = _by_a_number(lambda builder, vector, factor: builder.mul(vector, factor))
over = _by_a_number(lambda builder, vector, divisor: builder.udiv(vector, divisor))


@primitive
def look_up(_: Any, table: Any, indexes: Any) -> Any:
    """In each lane, the lane of `table` that `indexes` names there. That must be one of its lanes."""
    found = vector_type(indexes.llvm.count, table.llvm.element.width)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = found.llvm(None)
        for lane in map(LANE_INDEX, range(found.llvm.count)):
            entry = builder.extract_element(args[0], builder.extract_element(args[1], lane))
            vector = builder.insert_element(vector, entry, lane)
        return vector

    return found(table, indexes), emit


@primitive
def paired(_: Any, vector: Any) -> Any:
    """Each two lanes as one that is twice as wide, with the first in its low bits."""
    wide = vector_type(vector.llvm.count // 2, 2 * vector.llvm.element.width)
    return wide(vector), lambda _, builder, __, args: builder.bitcast(args[0], wide.llvm)


@_lanewise
def add_wide(builder: Any, left: Any, right: Any) -> Any:
    """Add two 128-bit counts."""
    wide = ir.IntType(128)
    return builder.bitcast(builder.add(builder.bitcast(left, wide), builder.bitcast(right, wide)), left.type)


@primitive
def only_lanes(_: Any, vector: Any, word: Any) -> Any:
    """`vector` with lane k made zero unless bit k of `word` is set."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = vector.llvm.count
        flags = builder.bitcast(
            builder.trunc(args[1], ir.IntType(lanes)), ir.VectorType(ir.IntType(1), lanes)
        )
        return builder.select(flags, args[0], vector.llvm(None))

    return vector(vector, types.int64), emit


@_lanewise
def only_where(builder: Any, vector: Any, flags: Any) -> Any:
    """`vector` with each lane made zero unless that lane of `flags` is not."""
    return builder.select(builder.icmp_unsigned("!=", flags, flags.type(None)), vector, vector.type(None))


@primitive
def bits_above_lowest(_: Any, vector: Any) -> Any:
    """In each lane, every bit above its lowest set one. A lane of 0 stays 0."""
    return vector(vector), lambda _, builder, __, args: builder.xor(
        args[0], builder.sub(vector.llvm(None), args[0])
    )


@primitive
def widened(_: Any, vector: Any) -> Any:
    """The same numbers, none of them negative, in lanes of twice the width."""
    wide = vector_type(vector.llvm.count, 2 * vector.llvm.element.width)
    return wide(vector), lambda _, builder, __, args: builder.zext(args[0], wide.llvm)


def _as_word(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), WORD_TYPE)


@primitive
def nonzero_lanes(_: Any, vector: Any) -> Any:
    """A word with bit k set if lane k is not zero."""
    return types.int64(vector), lambda _, builder, __, args: _as_word(
        builder, builder.icmp_unsigned("!=", args[0], vector.llvm(None))
    )


@primitive
def lanes_below(_: Any, left: Any, right: Any) -> Any:
    """A word with bit k set if lane k of `left` is less than that of `right`."""
    return types.int64(left, left), lambda _, builder, __, args: _as_word(
        builder, builder.icmp_signed("<", *args)
    )


@primitive
def any_negative(_: Any, vector: Any) -> Any:
    """Whether any lane is below zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        negative = _as_word(builder, builder.icmp_signed("<", args[0], vector.llvm(None)))
        return builder.icmp_unsigned("!=", negative, WORD_TYPE(0))

    return types.boolean(vector), emit


def _reduction(name: str) -> Any:
    def typer(_: Any, vector: Any) -> Any:
        return types.int64(vector), lambda _, builder, __, args: builder.zext(
            call_llvm(builder, f"vector.reduce.{name}", vector.llvm.element, args[0]), WORD_TYPE
        )

    return primitive(typer)


# The bitwise OR of the lanes, and the smallest of them.
union, least_unsigned_lane = _reduction("or"), _reduction("umin")


@primitive
def total(_: Any, vector: Any) -> Any:
    """The sum of the lanes, none of which may be negative."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = builder.zext(args[0], ir.VectorType(LANE_INDEX, vector.llvm.count))
        return builder.zext(call_llvm(builder, "vector.reduce.add", LANE_INDEX, wide), WORD_TYPE)

    return types.int64(vector), emit


@primitive
def least_in_half(_: Any, vector: Any, half: Any) -> Any:
    """The smallest lane in the low (0) or high (1) half. `half` is a constant."""
    if not isinstance(half, types.IntegerLiteral):
        return None
    size = vector.llvm.count // 2
    lanes = [half.literal_value * size + lane for lane in range(size)]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        part = shuffle(builder, args[0], lanes)
        return builder.sext(call_llvm(builder, "vector.reduce.smin", vector.llvm.element, part), WORD_TYPE)

    return types.int64(vector, half), emit


@primitive
def lowest_bits(_: Any, vector: Any) -> Any:
    """In each lane, the place of its lowest set bit, or its number of bits if none is set."""
    return vector(vector), lambda _, builder, __, args: call_llvm(
        builder, "cttz", vector.llvm, args[0], ir.IntType(1)(0)
    )
