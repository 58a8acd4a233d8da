"""Split a line into cells, and read a cell as text or as a number."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

SPACES = " "  # as a separator, any run of spaces and tabs
NO_VALUE = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?", "."}
# A number with whatever clings to it, as in <5, $3 or 12 kg. A date such as 1.2.2020 is not one.
QUANTITY = re.compile(
    r"(?!\s*\d+\.\d\d?\.\d)[-+−<>≤≥~$£€¥(\s\u200b]*[.,]?\d[\d.,'’\s]*([eE][-+−]?\d+)?[^\d]{0,6}\s*"
)
NUMBER = {
    mark: re.compile(
        rf"[-+−]?(\d+|[1-9]\d{{0,2}}([{other}'’ ]\d{{3}})+|(?=[{mark}]\d))"
        rf"([{mark}]\d*)?([eE][-+−]?\d+| ?%)?"
    )
    for mark, other in (".,", ",.")
}


def split(lines: Iterable[str], separator: str) -> tuple[list[str], int]:
    """Return the cells of the first row, and how many lines it takes, since a cell may wrap."""
    if separator == SPACES:
        lines = (" ".join(line.split()) + "\n" for line in lines)
    closed = (re.sub(rf'" +(?=[{separator}]|$)', '"', line) for line in lines)
    reader = csv.reader(closed, delimiter=separator, skipinitialspace=True, strict=True)
    cells = next(reader, [])
    if reader.line_num > 1 and any(
        "\n" in cell and cell.count(separator) >= len(cells) - 1 for cell in cells
    ):
        raise csv.Error("two stray quotation marks have swallowed the rows between them")
    return [cell.strip() for cell in cells], reader.line_num


def tidy(text: Any) -> str:
    """Give one spelling to texts that look alike."""
    visible = str(text).replace("\u200b", "").rstrip("\x00")
    return " ".join(unicodedata.normalize("NFC", visible).split())


def number(text: str, decimal: str) -> float | None:
    """Return the number that a text spells with this decimal mark, if it spells one."""
    if not NUMBER[decimal].fullmatch(text):
        return None
    plain = text.replace("−", "-").replace("%", "e-2")
    value = float(re.sub(rf"[^-+\deE{decimal}]", "", plain).replace(",", "."))
    return value if math.isfinite(value) else None


def is_number(text: str) -> bool:
    """Whether a text spells a number, with either decimal mark."""
    return bool(NUMBER["."].fullmatch(text) or NUMBER[","].fullmatch(text))
