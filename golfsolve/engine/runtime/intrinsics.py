"""Raw pointers, bit counts and SIMD vectors for kernels.

All of it is generic LLVM, which lowers to whatever the processor has. Nothing is tied to one instruction set.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from golfsolve.engine.runtime.bounds import (
    emit_address,
    emit_advanced,
    emit_pointer,
    emit_start,
    pointer_type,
)

Pointer: TypeAlias = Any
Vector: TypeAlias = Any

HALVES = 2  # A 128-bit count is a row of two 64-bit lanes, the low one first.
# 64-bit lanes in a vector. One instruction wider than 256 bits can slow a processor down for all the rest.
WORDS = 4

_WORD = ir.IntType(64)
_LANE_INDEX = ir.IntType(32)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int, lane_bits: int) -> None:
        self.llvm = ir.VectorType(ir.IntType(lane_bits), lanes)
        super().__init__(f"v{lanes}i{lane_bits}")


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector_type: _VectorType) -> None:
        super().__init__(manager, vector_type, vector_type.llvm)


register_model(_VectorType)(_VectorModel)


def _primitive(typer: Callable[..., Any]) -> Any:
    """Register `typer`, which maps argument types to a signature and the function that emits its code."""
    return intrinsic(prefer_literal=True)(typer)


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    operand = args[0].type
    suffix = f"v{operand.count}{operand.element}" if isinstance(operand, ir.VectorType) else str(operand)
    signature = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{suffix}")
    return builder.call(function, args)


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_LANE_INDEX, len(lanes))(lanes))


def _vector_address(context: Any, builder: Any, base: Any, first: Any, vector: Any) -> Any:
    return builder.bitcast(emit_address(context, builder, base, first, vector.count), vector.as_pointer())


def _with_pointers(kind: Any) -> Any:
    """The type `kind`, with a pointer in place of each array in it."""
    if isinstance(kind, types.Array):
        if kind.layout != "C":
            raise TypeError("only a contiguous array has a pointer")
        return pointer_type(kind.dtype)
    if isinstance(kind, types.BaseNamedTuple):
        return types.BaseTuple.from_types([_with_pointers(field) for field in kind], kind.instance_class)
    return kind


def _emit_pointers(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, types.Array):
        array = context.make_array(kind)(context, builder, value)
        return emit_pointer(builder, array.data, array.nitems)
    if isinstance(kind, types.BaseNamedTuple):
        fields = zip(kind, cgutils.unpack_tuple(builder, value), strict=True)
        pointers = [_emit_pointers(context, builder, *field) for field in fields]
        return context.make_tuple(builder, _with_pointers(kind), pointers)
    return value


@_primitive
def pointer(_: Any, arrays: Any) -> Any:
    """The first element of a contiguous array. Indexing a pointer skips the check for a negative index.

    A named tuple of arrays gives the same tuple of pointers. Steps that take that compile much faster.
    """
    return _with_pointers(arrays)(arrays), lambda context, builder, _, args: _emit_pointers(
        context, builder, arrays, args[0]
    )


@_primitive
def advanced(_: Any, base: Any, count: Any) -> Any:
    """The pointer `count` elements further on."""
    return base(base, types.int64), lambda _, builder, __, args: emit_advanced(builder, *args)


@_primitive
def local_like(_: Any, base: Any, count: Any) -> Any:
    """Room on the stack for `count` (a constant) elements like those at `base`. It can live in registers."""
    if not isinstance(count, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        element = context.get_data_type(base.dtype)
        room = cgutils.alloca_once(builder, ir.ArrayType(element, count.literal_value))
        room.align = 32
        return emit_pointer(builder, builder.bitcast(room, element.as_pointer()), _WORD(count.literal_value))

    return base(base, count), emit


@_primitive
def lowest_bit(_: Any, word: Any) -> Any:
    """The place of the lowest set bit of a word, or 64 if there is none."""
    return types.int64(types.int64), lambda _, builder, __, args: _call(
        builder, "cttz", _WORD, args[0], ir.IntType(1)(0)
    )


@_primitive
def bit_length(_: Any, word: Any) -> Any:
    """One more than the place of the highest set bit of a word, or 0 if there is none."""
    return types.int64(types.int64), lambda _, builder, __, args: builder.sub(
        _WORD(64), _call(builder, "ctlz", _WORD, args[0], ir.IntType(1)(0))
    )


@_primitive
def count_bits(_: Any, word: Any) -> Any:
    """How many bits of a word are set."""
    return types.int64(types.int64), lambda _, builder, __, args: _call(builder, "ctpop", _WORD, args[0])


def _loader(by_rows: bool) -> Any:
    def typer(_: Any, base: Any, place: Any, lanes: Any) -> Any:
        if not isinstance(lanes, types.IntegerLiteral):
            return None
        vector = _VectorType(lanes.literal_value, base.dtype.bitwidth)

        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            first = builder.mul(args[1], _WORD(vector.llvm.count if by_rows else 1))
            address = _vector_address(context, builder, args[0], first, vector.llvm)
            return builder.load(address, align=1, typ=vector.llvm)

        return vector(base, types.int64, lanes), emit

    return _primitive(typer)


def _storer(by_rows: bool) -> Any:
    def typer(_: Any, base: Any, place: Any, vector: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
            first = builder.mul(args[1], _WORD(vector.llvm.count if by_rows else 1))
            builder.store(args[2], _vector_address(context, builder, args[0], first, vector.llvm), align=1)

        return types.none(base, types.int64, vector), emit

    return _primitive(typer)


# load(base, row, lanes) and store(base, row, vector) see a table whose rows are `lanes` (a constant) long.
load, store = _loader(by_rows=True), _storer(by_rows=True)
# These two start at any element.
load_from, store_from = _loader(by_rows=False), _storer(by_rows=False)


@_primitive
def prefetch(_: Any, base: Any, index: Any) -> Any:
    """Start bringing an element into the cache. It reads nothing, so any index is safe."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(builder.gep(emit_start(builder, args[0]), [args[1]]), cgutils.voidptr_t)
        hints = [_LANE_INDEX(hint) for hint in (0, 3, 1)]  # To read, into the nearest cache, as data.
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[_LANE_INDEX] * len(hints)])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch"), [address, *hints])

    return types.none(base, types.int64), emit


@_primitive
def filled_like(_: Any, vector: Any, value: Any) -> Any:
    """A vector of the same shape as `vector`, with `value` in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(args[0], builder.trunc(args[1], vector.llvm.element), _LANE_INDEX(0))
        return _shuffle(builder, first, [0] * vector.llvm.count)

    return vector(vector, types.int64), emit


def _lanewise(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def typer(_: Any, left: Any, right: Any) -> Any:
        return left(left, left), lambda _, builder, __, args: operation(builder, *args)

    return _primitive(typer)


add = _lanewise(lambda builder, left, right: builder.add(left, right))
subtract = _lanewise(lambda builder, left, right: builder.sub(left, right))
both = _lanewise(lambda builder, left, right: builder.and_(left, right))
either = _lanewise(lambda builder, left, right: builder.or_(left, right))
differ = _lanewise(lambda builder, left, right: builder.xor(left, right))
least = _lanewise(lambda builder, left, right: _call(builder, "smin", left.type, left, right))
greatest = _lanewise(lambda builder, left, right: _call(builder, "smax", left.type, left, right))
add_saturating = _lanewise(lambda builder, left, right: _call(builder, "sadd.sat", left.type, left, right))
least_unsigned = _lanewise(lambda builder, left, right: _call(builder, "umin", left.type, left, right))
greatest_unsigned = _lanewise(lambda builder, left, right: _call(builder, "umax", left.type, left, right))
shifted_down = _lanewise(lambda builder, left, right: builder.lshr(left, right))


@_primitive
def look_up(_: Any, table: Any, indexes: Any) -> Any:
    """In each lane, the lane of `table` that `indexes` names there. That must be one of its lanes."""
    found = _VectorType(indexes.llvm.count, table.llvm.element.width)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = found.llvm(None)
        for lane in map(_LANE_INDEX, range(found.llvm.count)):
            entry = builder.extract_element(args[0], builder.extract_element(args[1], lane))
            vector = builder.insert_element(vector, entry, lane)
        return vector

    return found(table, indexes), emit


divide_unsigned = _lanewise(lambda builder, left, right: builder.udiv(left, right))  # Fast by a constant.


@_primitive
def paired(_: Any, vector: Any) -> Any:
    """Each two lanes as one that is twice as wide, with the first in its low bits."""
    wide = _VectorType(vector.llvm.count // 2, 2 * vector.llvm.element.width)
    return wide(vector), lambda _, builder, __, args: builder.bitcast(args[0], wide.llvm)


@_primitive
def least_unsigned_lane(_: Any, vector: Any) -> Any:
    """The smallest lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.zext(_call(builder, "vector.reduce.umin", vector.llvm.element, args[0]), _WORD)

    return types.int64(vector), emit


@_primitive
def lanes_below(_: Any, left: Any, right: Any) -> Any:
    """A word with bit k set if lane k of `left` is less than that of `right`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.icmp_signed("<", *args)
        return builder.zext(builder.bitcast(flags, ir.IntType(left.llvm.count)), _WORD)

    return types.int64(left, left), emit


@_lanewise
def add_wide(builder: Any, left: Any, right: Any) -> Any:
    """Add two 128-bit counts."""
    wide = ir.IntType(128)
    return builder.bitcast(builder.add(builder.bitcast(left, wide), builder.bitcast(right, wide)), left.type)


@_primitive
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


@_primitive
def bits_above_lowest(_: Any, vector: Any) -> Any:
    """In each lane, every bit above its lowest set one. A lane of 0 stays 0."""
    return vector(vector), lambda _, builder, __, args: builder.xor(
        args[0], builder.sub(vector.llvm(None), args[0])
    )


@_primitive
def widened(_: Any, vector: Any) -> Any:
    """The same numbers, none of them negative, in lanes of twice the width."""
    wide = _VectorType(vector.llvm.count, 2 * vector.llvm.element.width)
    return wide(vector), lambda _, builder, __, args: builder.zext(args[0], wide.llvm)


def _transposed(builder: Any, rows: list[Any]) -> list[Any]:
    """Turn a square of vectors round. Processors riffle fastest within 128 bits, so that comes first."""
    size, group = len(rows), 128 // rows[0].type.element.width

    def pick(pair: tuple[Any, Any], lanes: list[int]) -> Any:
        return builder.shuffle_vector(*pair, ir.VectorType(_LANE_INDEX, size)(lanes))

    def riffled(vectors: list[Any], unit: int, span: int) -> list[Any]:
        """Riffle the vectors until each `span` of lanes holds a `unit` of lanes from every one."""
        half = len(vectors) // 2
        orders = [
            [
                side + start + first + lane
                for start in range(0, size, span)
                for first in range(low, low + span // 2, unit)
                for side in (0, size)
                for lane in range(unit)
            ]
            for low in (0, span // 2)
        ]
        for _ in range(half.bit_length()):
            pairs = zip(vectors[:half], vectors[half:], strict=True)
            vectors = [pick(pair, order) for pair in pairs for order in orders]
        return vectors

    bands = [riffled(rows[start : start + group], 1, group) for start in range(0, size, group)]
    stacks = [riffled(list(stack), group, size) for stack in zip(*bands, strict=True)]
    return [column for band in zip(*stacks, strict=True) for column in band]


@_primitive
def store_transposed(_: Any, target: Any, first: Any, stride: Any, source: Any, row: Any, lanes: Any) -> Any:
    """Copy a square of `lanes` (a constant) rows from `row` on. Its column k goes to `first + k * stride`."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    vector = ir.VectorType(ir.IntType(source.dtype.bitwidth), lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def addresses(base: Any, start: Any, step: Any) -> list[Any]:
            starts = (builder.add(start, builder.mul(_WORD(index), step)) for index in range(vector.count))
            return [_vector_address(context, builder, base, element, vector) for element in starts]

        size = _WORD(vector.count)
        sources = addresses(args[3], builder.mul(args[4], size), size)
        columns = _transposed(builder, [builder.load(address, align=1, typ=vector) for address in sources])
        for column, address in zip(columns, addresses(*args[:3]), strict=True):
            builder.store(column, address, align=1)

    return types.none(target, types.int64, types.int64, source, types.int64, lanes), emit


@_primitive
def nonzero_lanes(_: Any, vector: Any) -> Any:
    """A word with bit k set if lane k is not zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.icmp_unsigned("!=", args[0], vector.llvm(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(vector.llvm.count)), _WORD)

    return types.int64(vector), emit


def _negative_flags(builder: Any, vector: Any) -> Any:
    flags = builder.icmp_signed("<", vector, vector.type(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(vector.type.count)), _WORD)


@_primitive
def negative_lanes(_: Any, vector: Any) -> Any:
    """A word with bit k set if lane k is below zero."""
    return types.int64(vector), lambda _, builder, __, args: _negative_flags(builder, args[0])


@_primitive
def any_negative(_: Any, vector: Any) -> Any:
    """Whether any lane is below zero."""
    return types.boolean(vector), lambda _, builder, __, args: builder.icmp_unsigned(
        "!=", _negative_flags(builder, args[0]), _WORD(0)
    )


@_primitive
def total(_: Any, vector: Any) -> Any:
    """The sum of the lanes, none of which may be negative."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = builder.zext(args[0], ir.VectorType(_LANE_INDEX, vector.llvm.count))
        return builder.zext(_call(builder, "vector.reduce.add", _LANE_INDEX, wide), _WORD)

    return types.int64(vector), emit


@_primitive
def least_in_half(_: Any, vector: Any, half: Any) -> Any:
    """The smallest lane in the low (0) or high (1) half. `half` is a constant."""
    if not isinstance(half, types.IntegerLiteral):
        return None
    size = vector.llvm.count // 2
    lanes = [half.literal_value * size + lane for lane in range(size)]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        part = _shuffle(builder, args[0], lanes)
        return builder.sext(_call(builder, "vector.reduce.smin", vector.llvm.element, part), _WORD)

    return types.int64(vector, half), emit


multiply = _lanewise(lambda builder, left, right: builder.mul(left, right))
shifted_up = _lanewise(lambda builder, left, right: builder.shl(left, right))


@_primitive
def lowest_bits(_: Any, vector: Any) -> Any:
    """In each lane, the place of its lowest set bit, or its number of bits if none is set."""
    return vector(vector), lambda _, builder, __, args: _call(
        builder, "cttz", vector.llvm, args[0], ir.IntType(1)(0)
    )


@_primitive
def union(_: Any, vector: Any) -> Any:
    """The bitwise OR of the lanes."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.zext(_call(builder, "vector.reduce.or", vector.llvm.element, args[0]), _WORD)

    return types.int64(vector), emit


@_primitive
def unrolled(typing: Any, count: Any, body: Any, extra: Any) -> Any:
    """Call the step `body(index, *extra)` for each index below `count` (a constant), with no loop."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    call = typing.resolve_function_type(body, (types.int64, *extra), {})

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for index in range(count.literal_value):
            context.get_function(body, call)(builder, (_WORD(index), *cgutils.unpack_tuple(builder, args[2])))

    return types.none(count, body, extra), emit
