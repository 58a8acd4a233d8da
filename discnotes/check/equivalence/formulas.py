"""Answers that are formulas in a chapter's symbols."""

import numbers
from typing import Any

import sympy as sp

from discnotes.check.equivalence.comparison import SAME, Comparison, WrongForm
from discnotes.check.equivalence.reading import unpack
from discnotes.symbolic import Expression, NotProved, prove


def same_expression(given: Any, wanted: Expression) -> Comparison:
    """Formulas that `prove` finds equal, however they are arranged."""
    formula = _read_formula(given, wanted)
    refusal = _refusal(formula, wanted)
    if refusal is None:
        return SAME
    if refusal.leftover is None and refusal.counterexample is None:
        raise WrongForm(f"that formula could not be compared with the solution. {refusal}")
    return Comparison(False, refusal.leftover)


def _read_formula(given: Any, wanted: Expression) -> Any:
    entries, _ = unpack(given)  # sympy's solve puts its one solution in a list
    if len(entries) != 1 or not isinstance(entries[0], sp.Expr | numbers.Real):
        raise WrongForm("the answer should be one formula in the chapter's symbols, not in quotes.")
    formula = sp.sympify(entries[0])
    # A symbol that the student made again, with other assumptions, means the chapter's.
    ours = {symbol.name: symbol for symbol in wanted.free_symbols}
    for symbol in formula.free_symbols:
        if ours.get(symbol.name, symbol) != symbol:
            formula = formula.subs(symbol, ours[symbol.name])
    return formula


def _refusal(left: Any, right: Any) -> NotProved | None:
    try:
        prove(left, right, where=[])
    except NotProved as refusal:
        return refusal
    return None
