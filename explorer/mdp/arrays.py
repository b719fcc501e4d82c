"""Names for the array types in use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int32]
type Mask = NDArray[np.bool_]


def frozen[Array: NDArray[Any]](array: Array) -> Array:
    array.setflags(write=False)
    return array
