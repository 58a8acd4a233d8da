"""The senses in which two answers can be the same.

Each takes the student's answer first, and returns a `Comparison` or raises `WrongForm`.
"""

from discnotes.check.equivalence.comparison import Comparison, Equivalence, WrongForm
from discnotes.check.equivalence.directions import each_parallel, parallel, same_span
from discnotes.check.equivalence.formulas import same_expression
from discnotes.check.equivalence.functions import same_function
from discnotes.check.equivalence.numbers import (
    close,
    close_in_any_order,
    close_or_from_table,
    precise,
    same_counts,
    up_to_common_term,
)
from discnotes.check.equivalence.words import same_choices, same_names

__all__ = [
    "Comparison",
    "Equivalence",
    "WrongForm",
    "close",
    "close_in_any_order",
    "close_or_from_table",
    "each_parallel",
    "parallel",
    "precise",
    "same_choices",
    "same_counts",
    "same_expression",
    "same_function",
    "same_names",
    "same_span",
    "up_to_common_term",
]
