"""The array types that kernels take, and the scratch memory that they work in."""

import math
import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeAlias, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array: TypeAlias = NDArray[Any]
P = ParamSpec("P")
T = TypeVar("T")

_CACHE_LINE = 64


def aligned_zeros(dtype: DTypeLike, *shape: int) -> Array:
    """Zeros that start on a cache line, so that no vector load straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(shape)


def set_bits_first(dtype: DTypeLike) -> Array:
    """For each byte, a row that starts with the places of its set bits. It lists them with no branch."""
    clear = ~np.arange(256)[:, None] >> np.arange(8) & 1
    return np.argsort(clear, kind="stable").astype(dtype)


def per_thread(make: Callable[P, T]) -> Callable[P, T]:
    """Make scratch memory once for each thread and arguments. Kernels cannot allocate, nor threads share."""
    local = threading.local()

    @wraps(make)
    def get(*args: P.args, **kwargs: P.kwargs) -> T:
        made: dict[object, T] = vars(local).setdefault("made", {})
        if args not in made:
            made[args] = make(*args, **kwargs)
        return made[args]

    return get
