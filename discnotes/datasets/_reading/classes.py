"""Read a column that names each row's class, or its family."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes.datasets._reading.cells import NO_VALUE, tidy


def labels(column: Any, missing: Collection[str] | None, decimal: str) -> NDArray:
    """Return the labels as objects, with None for a row that has none."""
    codes, cells = column.factorize()
    texts = [tidy(cell) for cell in cells.tolist()]
    _, first_rows = np.unique(codes, return_index=True)
    lines: dict[str, int] = {}
    for text, line in zip(texts, column.index[first_rows].tolist(), strict=True):
        if text and text not in (missing or ()):
            lines.setdefault(text, line)
    if missing is None and (doubtful := [text for text in lines if text in NO_VALUE]):
        raise ValueError(
            f"Line {lines[doubtful[0]]} has the label {doubtful[0]!r}, which could be a class or "
            f"a missing value. Pass missing={doubtful} to drop it, or missing=[] to keep it."
        )
    if "" in texts and "" not in (missing or ()):
        written = np.array([bool(text) for text in texts])[codes]
        codes = codes[_rows_that_name(column, written, len(set(texts)) - 1)]
    values = _values(lines, decimal)
    return np.array([values.get(text) for text in texts], dtype=object)[codes]


def _rows_that_name(column: Any, written: NDArray, K: int) -> NDArray:
    """Return the row that names each row's class: its own, or the first of its block."""
    own = np.arange(len(written))
    if not 0 < written.sum() <= len(written) / 2:
        return own
    if written[0] and written.sum() == K:  # read in any other way, each class would have one row
        return np.maximum.accumulate(own * written)
    if (written[1:] & written[:-1]).sum() > written.sum() / 10:
        return own
    raise ValueError(
        f"Column {column.name!r} is empty in most rows, the first on line "
        f"{column.index[written.argmin()]}. If each name stands for a block of rows, write it on "
        "every row. If those rows have none, pass missing=[''] to leave them out."
    )


def _values(lines: dict[str, int], decimal: str) -> dict[str, Any]:
    """Return each text's label: a number if they all are, so that 2 comes before 10."""
    numeral = re.compile(rf"[-+]?\d+([{decimal}]\d+)?")
    numbers: dict[str, Any] = {
        text: float(text.replace(",", ".")) if decimal in text else int(text)
        for text in filter(numeral.fullmatch, lines)
    }
    spelling: dict[Any, str] = {}
    for text in lines:
        if (other := spelling.setdefault(numbers.get(text, text.casefold()), text)) != text:
            how = "are the same number" if text in numbers else "differ only in case"
            raise ValueError(
                f"The labels {other!r} (line {lines[other]}) and {text!r} (line {lines[text]}) "
                f"{how}. Spell them alike if they are one class, or rename one if they are two."
            )
    if len(numbers) == len(lines):
        padded = any(re.match(r"0\d", text) for text in lines)
        # Codes such as 01 keep their zeros, provided that they sort properly as they are.
        if not (padded and sorted(lines) == sorted(lines, key=numbers.__getitem__)):
            return numbers
    return {text: text for text in lines}
