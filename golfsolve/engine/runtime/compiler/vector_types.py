"""The Numba type of a SIMD vector."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, register_model


class VectorType(types.Type):  # type: ignore[misc]
    """A vector of integers."""

    def __init__(self, lanes: int, lane_bits: int) -> None:
        self.llvm = ir.VectorType(ir.IntType(lane_bits), lanes)
        super().__init__(f"v{lanes}i{lane_bits}")


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector_type: VectorType) -> None:
        super().__init__(manager, vector_type, vector_type.llvm)


register_model(VectorType)(_VectorModel)
