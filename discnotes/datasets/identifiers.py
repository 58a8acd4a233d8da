"""Tell a column that numbers the individuals from one that measures them."""

import re

import numpy as np
from numpy.typing import NDArray


def looks_like_identifier(name: str, values: NDArray, y: NDArray) -> bool:
    """Whether a column is, or could well be, an identifier and no measurement.

    >>> from discnotes.datasets.identifiers import looks_like_identifier
    >>> iris = dn.datasets.load("iris")
    >>> looks_like_identifier("flower", np.arange(150), iris.y)
    True
    >>> looks_like_identifier("length", np.round(10 * iris.X[:, 0]), iris.y)
    False
    """
    if not np.array_equal(values, np.round(values)):
        return False
    if re.search(r"(?i:\b(id|index|row.?names|sample.?number)\b)|_id$|Id$", str(name)):
        return True
    distinct = len(set(zip(values.tolist(), y.tolist(), strict=True)))
    return bool(distinct == len(y) >= 8 and np.ptp(values) < 2 * len(y))
