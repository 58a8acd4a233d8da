"""What SymPy may ask of our expressions. Every other question raises an error.

Our expressions pass for SymPy's own, so that ``log(P)``, ``pi * x`` and ``Matrix([[c, t]])`` can
be written. But SymPy cannot see inside them. Left to guess, it would take t + t and 2t for two
unrelated constants, and so get wrong the rank of a matrix or the roots of an equation.
"""

import sys
from typing import Any, NoReturn

import sympy as sp
from sympy.sets.setexpr import SetExpr

from .errors import NotSymPy


# SymPy's log and exp hand a SetExpr back to its own `_eval_func`. Inheriting that one hook
# is what keeps log(P1) - log(P2) in the order written.
class Sealed(SetExpr):
    """Something that SymPy can carry about, multiply and print, but not examine."""

    _op_priority = 100.0  # in pi * x, SymPy lets the operand of higher priority act
    is_number = False

    def doit(self, **hints: Any) -> "Sealed":
        return self

    def sort_key(self, order: Any = None) -> tuple[Any, ...]:
        return sp.Symbol(str(self)).sort_key(order)

    @property
    def is_Pow(self) -> bool:
        self.refuse_if_asked_by("fraction", "_poly")  # or 1/t would have the denominator 1
        return False

    def refuse_if_asked_by(self, *routines: str) -> None:
        """Refuse an innocent question, if it comes from a routine that will ask nothing else.

        series(f, t) only compares our t with its own symbols, and would take f for a constant.
        Nor can t simply equal SymPy's symbol: SymPy's cache would then hand out one for the other.
        """
        if sys._getframe(2).f_code.co_name in routines:
            self.refuse()

    def refuse(self, *arguments: Any) -> NoReturn:
        raise NotSymPy(
            f"SymPy cannot look inside {self}. Apply to_sympy to every expression and symbol "
            "that you give it, as in solve(to_sympy(2*t - 1), to_sympy(t))"
        )

    __float__ = __int__ = __complex__ = refuse
    __mod__ = __rmod__ = __floordiv__ = __rfloordiv__ = __round__ = __trunc__ = refuse


class FreeSymbols(set):
    """The scalar symbols of an expression, as SymPy's own. Ours are not to be sought among them."""

    def __contains__(self, symbol: object) -> bool:
        return symbol.refuse() if isinstance(symbol, Sealed) else super().__contains__(symbol)


# SymPy needs these to build a sum, a product or a matrix. It also needs the flags that
# name a class, such as is_Add, which are all False.
ANSWERED = ["as_base_exp", "as_coeff_Mul", "compare", "kind"]
# These are refused too, or SymPy would pass over an expression and leave its work undone.
ALSO_REFUSED = [
    "is_Atom",
    "_diff_wrt",
    "_eval_derivative",
    "_eval_evalf",
    "_has_matcher",
    "_subs",
    "_xreplace",
]

for question in dir(sp.Expr) + ALSO_REFUSED:
    names_a_class = question.startswith("is_") and question[3].isupper()
    left_alone = question[0] == "_" or names_a_class or question in [*ANSWERED, *vars(Sealed)]
    if question in ALSO_REFUSED or not left_alone:
        setattr(Sealed, question, property(Sealed.refuse))
