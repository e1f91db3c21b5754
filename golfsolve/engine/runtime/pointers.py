"""How kernels reach memory: raw pointers, and the loads and stores of vectors."""

from typing import Any, TypeAlias

from llvmlite import ir

from golfsolve.engine.runtime.deferred import bounds, cgutils, types
from golfsolve.engine.runtime.intrinsics import LANE_INDEX, WORD_TYPE, primitive, vector_type

Pointer: TypeAlias = Any


def _vector_address(context: Any, builder: Any, base: Any, first: Any, vector: Any) -> Any:
    return builder.bitcast(
        bounds.emit_address(context, builder, base, first, vector.count), vector.as_pointer()
    )


def _with_pointers(kind: Any) -> Any:
    """The type `kind`, with a pointer in place of each array in it."""
    if isinstance(kind, types.Array):
        if kind.layout != "C":
            raise TypeError("only a contiguous array has a pointer")
        return bounds.pointer_type(kind.dtype)
    if isinstance(kind, types.BaseTuple):
        named = getattr(kind, "instance_class", None)
        return types.BaseTuple.from_types([_with_pointers(field) for field in kind], named)
    return kind


def _emit_pointers(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, types.Array):
        array = context.make_array(kind)(context, builder, value)
        return bounds.emit_pointer(builder, array.data, array.nitems)
    if isinstance(kind, types.BaseTuple):
        fields = zip(kind, cgutils.unpack_tuple(builder, value), strict=True)
        pointers = [_emit_pointers(context, builder, *field) for field in fields]
        return context.make_tuple(builder, _with_pointers(kind), pointers)
    return value


@primitive
def pointer(_: Any, arrays: Any) -> Any:
    """The first element of a contiguous array. Indexing a pointer skips the check for a negative index.

    A tuple gives the same tuple, with a pointer for each array. Steps compile faster with pointers.
    """
    return _with_pointers(arrays)(arrays), lambda context, builder, _, args: _emit_pointers(
        context, builder, arrays, args[0]
    )


@primitive
def advanced(_: Any, base: Any, count: Any) -> Any:
    """The pointer `count` elements further on."""
    return base(base, types.int64), lambda _, builder, __, args: bounds.emit_advanced(builder, *args)


@primitive
def local_like(_: Any, base: Any, count: Any) -> Any:
    """Space on the stack for `count` (a constant) elements like those at `base`. It can live in registers."""
    if not isinstance(count, types.IntegerLiteral):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        element = context.get_data_type(base.dtype)
        space = cgutils.alloca_once(builder, ir.ArrayType(element, count.literal_value))
        space.align = 32
        return bounds.emit_pointer(
            builder, builder.bitcast(space, element.as_pointer()), WORD_TYPE(count.literal_value)
        )

    return base(base, count), emit


def _loader(by_rows: bool) -> Any:
    def typer(_: Any, base: Any, place: Any, lanes: Any) -> Any:
        if not isinstance(lanes, types.IntegerLiteral):
            return None
        vector = vector_type(lanes.literal_value, base.dtype.bitwidth)

        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            first = builder.mul(args[1], WORD_TYPE(vector.llvm.count if by_rows else 1))
            address = _vector_address(context, builder, args[0], first, vector.llvm)
            return builder.load(address, align=1, typ=vector.llvm)

        return vector(base, types.int64, lanes), emit

    return primitive(typer)


def _storer(by_rows: bool) -> Any:
    def typer(_: Any, base: Any, place: Any, vector: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
            first = builder.mul(args[1], WORD_TYPE(vector.llvm.count if by_rows else 1))
            builder.store(args[2], _vector_address(context, builder, args[0], first, vector.llvm), align=1)

        return types.none(base, types.int64, vector), emit

    return primitive(typer)


# load(base, row, lanes) and store(base, row, vector) see a table whose rows are `lanes` (a constant) long.
load, store = _loader(by_rows=True), _storer(by_rows=True)
# These two start at any element.
load_from, store_from = _loader(by_rows=False), _storer(by_rows=False)


@primitive
def prefetch(_: Any, base: Any, index: Any) -> Any:
    """Start bringing an element into the cache. It reads nothing, so any index is safe."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(
            builder.gep(bounds.emit_start(builder, args[0]), [args[1]]), cgutils.voidptr_t
        )
        hints = [LANE_INDEX(hint) for hint in (0, 3, 1)]  # To read, into the nearest cache, as data.
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[LANE_INDEX] * len(hints)])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch"), [address, *hints])

    return types.none(base, types.int64), emit


def _transposed(builder: Any, rows: list[Any]) -> list[Any]:
    """Turn a square of vectors round. Processors riffle fastest within 128 bits, so that comes first."""
    size, group = len(rows), 128 // rows[0].type.element.width

    def pick(pair: tuple[Any, Any], lanes: list[int]) -> Any:
        return builder.shuffle_vector(*pair, ir.VectorType(LANE_INDEX, size)(lanes))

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


@primitive
def store_transposed(_: Any, target: Any, first: Any, stride: Any, source: Any, row: Any, lanes: Any) -> Any:
    """Copy a square of `lanes` (a constant) rows from `row` on. Its column k goes to `first + k * stride`."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    vector = ir.VectorType(ir.IntType(source.dtype.bitwidth), lanes.literal_value)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def addresses(base: Any, start: Any, step: Any) -> list[Any]:
            starts = (
                builder.add(start, builder.mul(WORD_TYPE(index), step)) for index in range(vector.count)
            )
            return [_vector_address(context, builder, base, element, vector) for element in starts]

        size = WORD_TYPE(vector.count)
        sources = addresses(args[3], builder.mul(args[4], size), size)
        columns = _transposed(builder, [builder.load(address, align=1, typ=vector) for address in sources])
        for column, address in zip(columns, addresses(*args[:3]), strict=True):
            builder.store(column, address, align=1)

    return types.none(target, types.int64, types.int64, source, types.int64, lanes), emit
