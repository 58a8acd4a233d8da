"""Name labels and columns in a message."""

from collections.abc import Collection, Hashable
from typing import Any

import numpy as np

Names = tuple[Hashable, ...] | None  # of the features, if they have any


def listed(items: Collection[Any], most: int = 12) -> str:
    """Write labels or names as Python would, up to a limit."""
    shown = [repr(i.item() if isinstance(i, np.generic) else i) for i in list(items)[:most]]
    return ", ".join(shown) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def name_columns(columns: Collection[int], names: Names) -> str:
    """Write "columns 'a', 'b'", or their positions if they have no names."""
    noun = "column" if len(columns) == 1 else "columns"
    if names is None:
        return f"{noun} {listed(columns)} (counted from 0)"
    return f"{noun} {listed([names[j] for j in columns])}"
