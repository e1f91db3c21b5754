"""What kernels are written with, and how they become machine code.

Kernel authors use `compile`, `arrays`, `intrinsics`, `pointers`, `vectors` and `floats`. None of those
imports Numba, so a kernel that is in the `cache` starts without it. Only `compiler/` imports Numba.
"""
