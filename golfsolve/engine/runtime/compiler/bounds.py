"""What a pointer is: a bare address, or with GOLFSOLVE_CHECK_BOUNDS=1 an address and a number of elements.

In that mode every access through a pointer, and every index into an array, raises IndexError if it falls
outside. The kernels' source is the same in both modes. Only this file knows the difference.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from golfsolve.engine.runtime.deferred import CHECK_BOUNDS

_WORD = ir.IntType(64)


class _CheckedPointer(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"checked({dtype}*)")


class _CheckedPointerModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, checked: _CheckedPointer) -> None:
        super().__init__(manager, checked, [("start", types.CPointer(checked.dtype)), ("size", types.int64)])


register_model(_CheckedPointer)(_CheckedPointerModel)


def pointer_type(dtype: Any) -> Any:
    """The Numba type of a pointer to elements of `dtype`."""
    return _CheckedPointer(dtype) if CHECK_BOUNDS else types.CPointer(dtype)


def emit_pointer(builder: Any, start: Any, size: Any) -> Any:
    """Emit a pointer to the `size` elements at `start`."""
    return cgutils.make_anonymous_struct(builder, [start, size]) if CHECK_BOUNDS else start


def emit_start(builder: Any, base: Any) -> Any:
    """Emit the bare address in a pointer."""
    return builder.extract_value(base, 0) if CHECK_BOUNDS else base


def emit_advanced(builder: Any, base: Any, count: Any) -> Any:
    """Emit a pointer to what is left after `count` elements."""
    size = builder.sub(builder.extract_value(base, 1), count) if CHECK_BOUNDS else None
    return emit_pointer(builder, builder.gep(emit_start(builder, base), [count]), size)


def emit_address(context: Any, builder: Any, base: Any, index: Any, count: int) -> Any:
    """Emit the address of the `count` elements from `index` on. Every access to memory goes through here."""
    if CHECK_BOUNDS:
        size = builder.extract_value(base, 1)
        too_low = builder.icmp_signed("<", index, _WORD(0))
        too_high = builder.icmp_signed(">", index, builder.sub(size, _WORD(count)))
        with builder.if_then(builder.or_(too_low, too_high), likely=False):
            context.call_conv.return_user_exc(builder, IndexError, (f"out of bounds in {_name_of(builder)}",))
    return builder.gep(emit_start(builder, base), [index])


def _name_of(builder: Any) -> str:
    """The step being emitted. Its mangled name is _ZN, and then each dotted part after its length."""
    rest, parts = builder.function.name.removeprefix("_ZN"), []
    while digits := rest[: len(rest) - len(rest.lstrip("0123456789"))]:
        end = len(digits) + int(digits)
        parts.append(rest[len(digits) : end])
        rest = rest[end:]
    return ".".join(parts)


@lower_builtin(operator.getitem, _CheckedPointer, types.Integer)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(emit_address(context, builder, args[0], args[1], 1))


@lower_builtin(operator.setitem, _CheckedPointer, types.Integer, types.Any)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, args: Any) -> None:
    builder.store(args[2], emit_address(context, builder, args[0], args[1], 1))


@type_callable(operator.getitem)  # type: ignore[untyped-decorator]
def _type_get(_: Any) -> Any:
    return lambda base, index: base.dtype(base, types.int64) if isinstance(base, _CheckedPointer) else None


@type_callable(operator.setitem)  # type: ignore[untyped-decorator]
def _type_set(_: Any) -> Any:
    def typer(base: Any, index: Any, value: Any) -> Any:
        return types.none(base, types.int64, base.dtype) if isinstance(base, _CheckedPointer) else None

    return typer
