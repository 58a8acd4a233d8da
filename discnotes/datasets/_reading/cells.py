"""Read cells of text as numbers or as labels, or name the cell that prevents it."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

NO_VALUE = {"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?", "."}
# A number with whatever clings to it, as in <5, $3 or 12 kg. A date such as 1.2.2020 is not one.
QUANTITY = re.compile(
    r"(?!\d+\.\d\d?\.\d)[-+−<>≤≥~$£€¥( ]*[.,]?\d[\d.,'’ ]*([eE][-+−]?\d+)?[^\d]{0,6}"
)
NUMBER = {
    mark: re.compile(
        rf"[-+−]?(\d+|[1-9]\d{{0,2}}([{other}'’ ]\d{{3}})+|(?=[{mark}]\d))"
        rf"([{mark}]\d*)?([eE][-+−]?\d+| ?%)?"
    )
    for mark, other in (".,", ",.")
}


def tidy(text: Any) -> str:
    """Give one spelling to texts that look alike."""
    visible = str(text).replace("\u200b", "").rstrip("\x00")
    return " ".join(unicodedata.normalize("NFC", visible).split())


def is_value(text: str) -> bool:
    """Whether a text is a number, with either decimal mark, or stands for a missing one."""
    return bool(text in NO_VALUE or NUMBER["."].fullmatch(text) or NUMBER[","].fullmatch(text))


def evident_decimal(texts: Iterable[str]) -> str | None:
    """Return the decimal mark with which more of the texts are numbers, if either is."""
    lead = sum(bool(NUMBER["."].fullmatch(t)) - bool(NUMBER[","].fullmatch(t)) for t in texts)
    return "." if lead > 0 else "," if lead < 0 else None


def read_numbers(column: Any, no_value: Collection[str], mark: str | None, given: bool) -> NDArray:
    """Return a column of text as numbers. The decimal `mark` was `given`, or else inferred."""
    codes, texts, lines = _distinct(column)
    percentages = any(text.endswith("%") for text in texts if text not in no_value)
    values = []
    for text, line in zip(texts, lines, strict=True):
        try:
            values.append(math.nan if text in no_value else _number(text, mark, given, percentages))
        except ValueError as why:
            raise ValueError(f"Line {line}, column {column.name!r} holds {text!r}, {why}") from None
    return np.array(values)[codes]


def _distinct(column: Any) -> tuple[NDArray, list[str], list[int]]:
    """Return each row's place among the distinct cells, and the text and first line of each."""
    codes, cells = column.factorize()
    _, first_rows = np.unique(codes, return_index=True)
    return codes, [tidy(cell) for cell in cells.tolist()], column.index[first_rows].tolist()


def _number(text: str, mark: str | None, given: bool, percentages: bool) -> float:
    plain = text.replace("−", "-").replace("%", "e-2")
    readings = {
        way: float(re.sub(rf"[^-+\deE{way}]", "", plain).replace(",", "."))
        for way in NUMBER
        if NUMBER[way].fullmatch(text)
    }
    if not any(map(math.isfinite, readings.values())):
        raise ValueError(
            "which is not a number. Correct it, list it in missing= if it stands for no value, or "
            "list the features without that column."
        )
    if (value := readings.get(mark or ".")) is None:
        raise ValueError(f"but the decimal mark is {mark or '.'!r}. Use one throughout.")
    # The other cells may show that a mark is decimal, but not that it parts thousands.
    if len({*readings.values()}) > 1 and not (given or (mark and mark in text)):
        raise ValueError(
            "which is ambiguous: the mark could be decimal or could part thousands. Say which "
            "mark is decimal, with decimal='.' or decimal=','."
        )
    if percentages and value and not text.endswith("%"):
        raise ValueError("but other cells there are percentages. Write % in all or in none.")
    return value


def read_labels(column: Any, missing: Collection[str] | None, decimal: str) -> NDArray:
    """Return a column of text as labels, with None for a row that has none."""
    codes, texts, first_lines = _distinct(column)
    lines = {
        t: n for t, n in zip(texts, first_lines, strict=True) if t and t not in (missing or ())
    }
    if missing is None and (doubtful := [text for text in lines if text in NO_VALUE]):
        raise ValueError(
            f"Line {lines[doubtful[0]]} has the label {doubtful[0]!r}, which could be a class or "
            f"a missing value. Pass missing={doubtful} to drop it, or missing=[] to keep it."
        )
    if "" not in (missing or ()):
        named = np.array([bool(text) for text in texts])[codes]
        codes = codes[_rows_that_name(column, named, K=len({*texts} - {""}))]
    labels = _labels(lines, decimal)
    return np.array([labels.get(text) for text in texts], dtype=object)[codes]


def _rows_that_name(column: Any, named: NDArray, K: int) -> NDArray:
    """Return the row that names each row's class: its own, or the first of its block."""
    own = np.arange(len(named))
    if 0 < named.sum() <= len(named) / 2:
        if named[0] and named.sum() == K:  # read in any other way, each class would have one row
            return np.maximum.accumulate(own * named)
        if (named[1:] & named[:-1]).sum() < named.sum() / 2:
            raise ValueError(
                f"Column {column.name!r} is empty in most rows, the first on line "
                f"{column.index[named.argmin()]}. If each name stands for a block of rows, write "
                "it on every row. If those rows have none, pass missing=[''] to leave them out."
            )
    return own


def _labels(lines: dict[str, int], decimal: str) -> dict[str, Any]:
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
