"""Open a text file, or one sheet of a workbook, as lines of text."""

import io
from collections.abc import Generator, Iterator
from pathlib import Path

from discnotes._inputs.messages import listed

WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}


def lines_of(path: Path, encoding: str, sheet: str | None) -> Generator[str, None, None]:
    """Yield the lines one at a time, for the text may be far larger than its numbers."""
    from pandas.io.common import get_handle  # which also unpacks a compressed file

    with get_handle(path, "rb", compression="infer", is_text=False) as file:
        # Some instruments write plain text and call it .xls.
        if path.suffix.lower() in WORKBOOKS and file.handle.peek().startswith((b"PK", b"\xd0\xcf")):
            yield from _sheet(path, sheet)
            return
        if sheet is not None:
            raise ValueError(f"{path.name} is not a workbook, so it has no sheet {sheet!r}.")
        try:
            text = io.TextIOWrapper(file.handle, encoding)
            yield text.readline().removeprefix("\ufeff")
            yield from text
        except UnicodeError:
            raise ValueError(
                f"{path.name} is not {encoding} text. Save it as 'CSV UTF-8' or as .xlsx, or name "
                "its encoding, as in encoding='cp1252' or encoding='utf-16'."
            ) from None


def _sheet(path: Path, sheet: str | None) -> Iterator[str]:
    """Write the sheet named, or else the only one with numbers on it, as one line to a row."""
    import pandas as pd
    from python_calamine import CalamineError

    try:
        sheets = pd.read_excel(
            path, sheet_name=None, header=None, dtype=object, na_filter=False, engine="calamine"
        )
    except CalamineError as error:
        raise ValueError(f"{path.name} cannot be opened as a workbook: {error}.") from None
    if sheet is None:
        filled = [name for name, cells in sheets.items() if cells.size]
        numeric = [name for name in filled if {int, float} & {*map(type, sheets[name].values.flat)}]
        if len(candidates := numeric or filled or list(sheets)) > 1:
            raise ValueError(
                f"The table could be on any of the sheets {listed(candidates)}. "
                f"Choose one, as in sheet={candidates[0]!r}."
            )
        sheet = candidates[0]
    if sheet not in sheets:
        raise ValueError(f"There is no sheet {sheet!r}. The sheets are {listed(sheets)}.")
    unwrapped = sheets[sheet].replace(r"[\r\n]", " ", regex=True)
    return io.StringIO(unwrapped.to_csv(header=False, index=False, lineterminator="\n"))
