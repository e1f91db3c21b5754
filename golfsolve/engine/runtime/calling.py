"""How Python calls a kernel's machine code, with llvmlite and ctypes alone.

The code has one C function, `error *entry(PyObject **arrays, int64 *results)`. Each array among the
arguments, however deep in tuples, is one of `arrays`, and so is each number, as an array of no dimensions.
"""

import ctypes
import pickle
import struct
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import llvmlite.binding as llvm
import numpy as np

from golfsolve.engine.runtime.arrays import Array

ENTRY = "entry"

# A tuple's is its class and then its items' signatures. A number's is its dtype. An array's is
# (np.ndarray, dtype, dimensions, whether it is contiguous, whether it is writable).
Signature: TypeAlias = Any

_engines: list[object] = []  # They own the machine code, which a thread may run until the process ends.


class MachineCode(NamedTuple):
    """A compiled kernel."""

    object_file: bytes
    result_format: str  # For `struct`.
    result_class: type | None  # Of a result that is a tuple.


class _Error(ctypes.Structure):
    """How Numba records an exception: as a pickle of its class, its arguments and its place."""

    _fields_ = (("pickled", ctypes.c_void_p), ("size", ctypes.c_int32))


def flatten(values: tuple[object, ...], arrays: list[Array]) -> Signature:
    """Append the arrays and numbers in `values` to `arrays`. Returns the signature of `values`."""
    signature: list[object] = [type(values)]
    for value in values:
        if isinstance(value, np.ndarray):
            flags = value.flags
            signature.append((np.ndarray, value.dtype, value.ndim, flags.c_contiguous, flags.writeable))
            arrays.append(value)
        elif isinstance(value, tuple):
            signature.append(flatten(value, arrays))
        else:
            arrays.append(number := np.asarray(value))
            if number.ndim or number.dtype.hasobject:
                raise TypeError(f"a kernel takes arrays, 64-bit numbers and tuples, not {value!r}")
            signature.append(number.dtype)
    return tuple(signature)


def load(code: MachineCode) -> Callable[[list[Array]], Any]:
    """The function that runs `code` on flattened arguments. ctypes releases the GIL meanwhile."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    engine.finalize_object()
    _engines.append(engine)
    prototype = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
    entry = prototype(engine.get_function_address(ENTRY))
    results = struct.Struct(code.result_format)
    new_buffer = ctypes.c_int64 * (results.size // 8)

    def run(arrays: list[Array]) -> Any:
        buffer = new_buffer()
        if address := entry(struct.pack(f"{len(arrays)}P", *map(id, arrays)), buffer):
            error = _Error.from_address(address)
            kind, arguments, _ = pickle.loads(ctypes.string_at(error.pickled, error.size))
            raise kind(*arguments or ())
        numbers = results.unpack(buffer)
        if code.result_class:
            return tuple.__new__(code.result_class, numbers)
        return numbers[0] if numbers else None

    return run
