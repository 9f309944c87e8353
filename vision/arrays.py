"""Array types, and the one coordinate convention.

A point is always (x, y), x to the right and y down, with pixel centers on whole numbers.
*Picture* coordinates are pixels of the upright picture at its original size. *Lake*
coordinates are pixels of the lake seen from straight above, as in `Lake.empty`.
"""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
"""Any array. OpenCV's stubs do not keep element types, so docstrings give shape and type."""

Picture: TypeAlias = NDArray[Any]
"""(height, width, 3) uint8 in OpenCV's blue, green, red order."""

Point: TypeAlias = tuple[float, float]
