"""Keep a model or a result from being changed, since what it has worked out would go stale."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def frozen(array: NDArray) -> NDArray:
    """Make an array that we own read-only."""
    array.setflags(write=False)
    return array


class Immutable:
    """The base of a frozen dataclass whose arrays are read-only too."""

    def __post_init__(self) -> None:
        for value in self.__dict__.values():
            if isinstance(value, np.ndarray):
                frozen(value)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An array that has been pickled or copied comes back writeable.
        for name, value in state.items():
            if isinstance(value, np.ndarray):
                value = frozen(value.view())
            object.__setattr__(self, name, value)
