"""Tell a column that numbers the individuals from one that measures them.

Neither its name nor its values can settle that alone. "Number" may count petals, and a
measurement may happen to rise down the file. A column is an identifier when the two agree, and
is in doubt when only one of them says so.
"""

import math
import re
from enum import Enum

import numpy as np
from numpy.typing import NDArray

INDIVIDUAL = (
    "row|line|case|obs|observation|record|entry|serial|seq|sequence|sample|specimen|subject|subj|"
    "patient|participant|respondent|person|student|individual|animal|item|unit|tag|accession"
)
NUMBERING = "number|num|no|nr|code|#"
# These match a name's words, in lower case with a space between them.
SAYS_SO = re.compile(
    rf"(.* |{INDIVIDUAL})?(id|uid|identifier|identification)( ?({NUMBERING}))?|"
    rf"({INDIVIDUAL})( ?({NUMBERING}|index|names?))+"
)
SUGGESTS = re.compile(rf"{INDIVIDUAL}|{NUMBERING}|index|idx|key|name|id .*")
ALLOWS = re.compile(rf".* ({NUMBERING})")

FEWEST_ROWS = 8  # in which a pattern is more than chance
EDGE = 100  # columns, at each side of a table
MOST_ROWS = 20_000  # that are needed to see a pattern


class Kind(Enum):
    MEASUREMENT = "a measurement"
    DOUBTFUL = "either"
    IDENTIFIER = "an identifier"


def named_like_identifier(name: str) -> bool:
    """Whether a name is one that identifiers are given."""
    words = _words(name)
    return bool(SAYS_SO.fullmatch(words) or SUGGESTS.fullmatch(words))


def kind_of_column(
    name: str, values: NDArray, codes: NDArray, *, position: int | None = None, among: int = 1
) -> Kind:
    """Judge the column at a `position` `among` several. `codes` numbers each row's class.

    Identifiers are kept at the edges. The first column needs less evidence than the others, and
    one deep inside a wide table is suspected only if its name gives cause.

    >>> from discnotes.datasets.identifiers import kind_of_column
    >>> [kind_of_column(name, np.arange(30.0), np.arange(30) // 10).name for name in ("Id", "x")]
    ['IDENTIFIER', 'DOUBTFUL']
    """
    words, first = _words(name), position == 0
    if position and EDGE <= position < among - EDGE and not named_like_identifier(name):
        return Kind.MEASUREMENT
    present = np.isfinite(values[:MOST_ROWS]).nonzero()
    values, codes = values[present], codes[present]
    if not len(values) or (values != values.round()).any() or np.abs(values).max() > 1e30:
        return Kind.DOUBTFUL if SAYS_SO.fullmatch(words) else Kind.MEASUREMENT

    # A count may start again in each class, so lay the classes end to end, well apart.
    by_class = codes.argsort(kind="stable")
    apart = (values + codes * 100 * (np.ptp(values) or 1))[by_class]
    same_class = np.diff(codes[by_class]) == 0
    steps, ordered = np.diff(apart)[same_class], np.sort(apart)
    distinct = np.count_nonzero(np.diff(ordered) == 0) <= len(values) / 10

    counts = len(values) >= FEWEST_ROWS and (_in_order(steps) or _in_families(values, steps))
    if len(values) >= FEWEST_ROWS and distinct and not counts:
        surprise = max(_lack_of_ties(np.sort(values)), _lack_of_ties(ordered))
        counts = bool(
            surprise > math.log(10 if first else 500 * among)
            or np.count_nonzero(np.diff(ordered) == 1) >= max(len(steps), FEWEST_ROWS - 2)
            or _long_codes(values, least=1e5 if first else 1e7)
        )

    if SAYS_SO.fullmatch(words):
        return Kind.IDENTIFIER if counts or distinct else Kind.DOUBTFUL
    if SUGGESTS.fullmatch(words) and len(np.unique(values)) > 2:  # two values are a yes or no
        return Kind.IDENTIFIER if counts else Kind.DOUBTFUL
    return Kind.DOUBTFUL if counts or (distinct and ALLOWS.fullmatch(words)) else Kind.MEASUREMENT


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def _in_order(steps: NDArray) -> bool:
    """Whether nearly all the steps from row to row of a class go up, or nearly all go down."""
    one_way = max(np.count_nonzero(steps > 0), np.count_nonzero(steps < 0))
    exceptions = 0.15 * len(steps) if len(steps) >= 2 * FEWEST_ROWS else 0
    return bool(one_way >= max(len(steps) - exceptions, FEWEST_ROWS - 2))


def _in_families(values: NDArray, steps: NDArray) -> bool:
    """Whether the values number families of rows: of one size, or counted off from the start."""
    sizes = np.unique_counts(values).counts
    if len(sizes) < FEWEST_ROWS:
        return False
    counted_off = np.all(steps >= 0) and 0 <= values.min() <= 1
    return bool(counted_off or sizes.min() == sizes.max() > 1)


def _lack_of_ties(ordered: NDArray) -> float:
    """Return roughly −ln of the chance that measurements this crowded would have so few ties."""
    gaps = np.diff(ordered)
    unit = max(np.gcd.reduce(np.minimum(gaps, 2**62).astype(np.int64)), 1)  # it may count in tens
    # The share of the possible values that are taken, around each value.
    taken = 4 / np.maximum((ordered[4:] - ordered[:-4]) / unit, 4)
    return len(ordered) * np.mean(taken + taken**3) / 2 - 5 * np.count_nonzero(gaps == 0)


def _long_codes(values: NDArray, least: float) -> bool:
    """Whether the values are large, all have as many digits, and have not been rounded."""
    digits = {len(f"{value:.0f}") for value in (values.min(), values.max())}
    return bool(values.min() >= least and len(digits) == 1 and np.mean(values % 10 == 0) < 0.5)
