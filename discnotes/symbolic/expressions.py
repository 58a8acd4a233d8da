"""Expressions that remember how they were written. Nothing here reorders or simplifies."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any

import sympy as sp

from .display import Display, shown
from .errors import NotProved
from .indices import avoiding, names_of, numeral, rename, size_of
from .names import PRODUCT, checked
from .plain_text import text
from .sealed import FreeSymbols, Sealed
from .tree import COMPARISONS, SCALAR, Shape, Size, Tree
from .typesetting import latex


def _operators(op: str) -> tuple[Callable[..., Expression], Callable[..., Expression]]:
    return lambda a, b: build(op, a, b), lambda a, b: build(op, b, a)


def _comparison(op: str) -> Callable[..., Expression]:
    return lambda a, b: build(op, a, index_like(a, b)) if a.op == "index" else a.refuse()


def _declared(fact: str) -> property:
    """Let sympy ask this of a single scalar symbol or number, where the answer is its own."""
    return property(lambda e: getattr(e.parts[0], fact) if e.op == "plain" else e.refuse())


class Expression(Tree, Sealed):
    """A scalar, vector or matrix: an operation ``op`` applied to ``parts``, of a known ``shape``.

    Combine expressions with ``+ - * / **`` and ``.T``, and with sympy's ``log``, ``exp``, ``sqrt``,
    ``pi``, ``Rational``, ``Identity``, ``ZeroMatrix`` and ``Matrix``. For the rest of sympy, use
    `to_sympy`. ``==`` asks whether two expressions are written alike; `prove`, whether they
    are equal.

    >>> from discnotes.symbolic import dimension, vector
    >>> x, mu = (vector(name, dimension("d")) for name in ("x", "mu"))
    >>> (x - mu) * (x - mu).T / 2
    (x - mu)*(x - mu).T/2
    """

    def __new__(cls, op: str, parts: tuple[Any, ...], shape: Shape = SCALAR) -> Expression:
        return sp.Expr.__new__(cls)

    __add__, __radd__ = _operators("+")
    __sub__, __rsub__ = _operators("-")
    __mul__, __rmul__ = __matmul__, __rmatmul__ = _operators("*")
    __truediv__, __rtruediv__ = _operators("/")
    __pow__, __rpow__ = _eval_power, _ = _operators("**")
    __lt__, __le__, __gt__, __ge__ = map(_comparison, ("<", "<=", ">", ">="))

    def __bool__(self) -> bool:
        if self.op in COMPARISONS:  # or 1 < r < q would quietly mean r < q
            raise NotProved(f"{self} is neither true nor false. Multiply two conditions for both")
        return True

    def __neg__(self) -> Expression:
        return build("neg", self)

    @property
    def T(self) -> Expression:
        """The transpose."""
        return build("T", self)

    @property
    def I(self) -> Expression:  # noqa: E743
        """The inverse, as sympy spells it. A proof will ask that it exist."""
        return build("inv", self)

    def diff(self, t: Any = None, times: int = 1) -> Expression:
        """Return the partial derivative with respect to the scalar symbol t, or a higher one.

        >>> from discnotes.symbolic import prove, scalar
        >>> t = scalar("t")
        >>> prove((t**3).diff(t), 3 * t**2)
        (t**3).diff(t) = 3*t**2
        proved
        """
        if not isinstance(t, sp.Expr) or not isinstance(times, int) or times < 0:
            raise NotProved("Differentiate in one symbol, as in diff(t, 2). For more, use to_sympy")
        t = lift(t)
        if t.is_whole or not (t.is_variable and t.is_scalar):
            raise NotProved(
                f"Differentiate in a scalar symbol, not {t}. For a vector a, use a + t*h"
            )
        return reduce(lambda e, _: build("diff", e, t), range(times), self)

    def subs(self, old: Any, new: Any = None) -> Expression:
        """Put new for the symbol old. A dict or a list of pairs is applied one pair at a time.

        An index may be replaced by another of the same range, or by 1. To replace a member of a
        family is to replace them all, so ``subs(mu_i, m_i)`` also puts mₖ for μₖ.

        >>> from discnotes.symbolic import scalar
        >>> c, t = scalar("c"), scalar("t")
        >>> (c * t).subs(t, c + 1)
        c*(c + 1)
        """
        result = self
        for pair in dict(old).items() if new is None else [(old, new)]:
            symbol, value = equation(*pair)
            if symbol.op == "index":
                # After subs(i, k), the index j runs to nₖ. It is still the j that is meant.
                namesakes = (i for i in result.free if i.parts[0] == symbol.parts[0])
                symbol = symbol if symbol in result.free else next(namesakes, symbol)
                result = rename(result, {symbol: index_like(symbol, value)})
                continue
            _check_replacement(symbol, value)
            result = build("replaced", substitute(result, symbol, value), label=symbol.family.key)
        return result

    # The rest is what sympy and the notebook ask of an expression.

    is_commutative = Tree.is_scalar
    is_integer, is_nonnegative = _declared("is_integer"), _declared("is_nonnegative")  # Identity(d)
    is_zero = _declared("is_zero")  # the power of a Matrix

    @property
    def free_symbols(self) -> set[sp.Symbol]:
        return FreeSymbols(v.parts[0] for v in self.variables if v.op == "plain")

    def __hash__(self) -> int:
        self.refuse_if_asked_by("limit_seq")
        return Tree.__hash__(self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, sp.Symbol):
            self.refuse_if_asked_by("_xreplace", "is_constant")
        return Tree.__eq__(self, other)

    def _hashable_content(self) -> tuple[str]:
        return (self.key,)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return Expression, (self.op, self.parts, self.shape)

    def tolist(self) -> Any:  # diag(c, t) asks this of whatever has a shape
        return [[self]] if self.is_scalar else self.refuse()

    def _eval_func(self, function: Any) -> Expression:
        return build("call", self, label=function)

    def _eval_Abs(self) -> Expression:
        return self._eval_func(sp.Abs)

    def _sympystr(self, printer: Any) -> str:
        return text(self._shown(), PRODUCT)

    def _latex(self, printer: Any) -> str:
        return latex(self._shown())

    def __str__(self) -> str:
        return text(self._shown())

    def _shown(self) -> Tree:
        return shown((self,), context=(self,))[0]

    def __repr__(self) -> str:
        return Display.of(self).text()

    def _repr_latex_(self) -> str:
        return Display.of(self).latex()


def build(op: str, *operands: Any, label: Any = None) -> Expression:
    """Apply an operation, after checking that the shapes allow it."""
    parts = [lift(operand) for operand in operands]
    a, b = parts[0], parts[-1]
    rows, columns = a.shape
    match op:
        case "+" if a == ZERO:  # Python's sum() starts from 0
            return b
        case "**" if not a.is_scalar and b == lift(-1):
            return a.I
        case "+" | "-":
            a, b = parts = list(equation(a, b))
            fits, shape = True, a.shape
        case "*" if a.is_scalar or b.is_scalar:
            fits, shape = True, b.shape if a.is_scalar else a.shape
        case "*":
            fits, shape = columns == b.shape[0], (rows, b.shape[1])
        case "/":
            fits, shape = b.is_scalar, a.shape
        case "**":
            whole = b.op == "plain" and b.parts[0].is_Integer
            fits, shape = b.is_scalar and (a.is_scalar or rows == columns and whole), a.shape
        case "T":
            fits, shape = True, (columns, rows)
        case "inv" | "det" | "trace":
            fits, shape = rows == columns, a.shape if op == "inv" else SCALAR
        case "dot":
            fits, shape = a.shape == b.shape and columns == 1, SCALAR
        case "invertible":
            fits, shape = rows == columns and not a.is_scalar, a.shape
        case "call":
            fits, shape = all(part.is_scalar for part in parts), SCALAR
        case _:
            fits, shape = True, a.shape
    if not fits:
        raise NotProved(f"'{label or op}' does not apply to {_describe(parts)}")
    return Expression(op, tuple(parts) if label is None else (label, *parts), shape)


def equation(*sides: Any) -> tuple[Expression, ...]:
    """Give the sides one shape. A bare 0 stands for the zero vector or matrix."""
    lifted = [lift(side) for side in sides]
    shape, *others = {side.shape for side in lifted if side != ZERO} or {SCALAR}
    if others:
        raise NotProved(f"The shapes differ: {_describe(lifted)}")
    return tuple(side if side.shape == shape else Expression("zero", (), shape) for side in lifted)


def index_like(index: Expression, other: Any) -> Expression:
    """Return an index or a number as an index with the same range."""
    other, last = lift(other), size_of(index)
    if other.op == "index" and size_of(other) == last:
        return other
    surely = last.parts[0] if last.op == "plain" and not last.is_size else 1
    if other.op == "plain" and other.parts[0].is_Integer and 1 <= other.parts[0] <= surely:
        return numeral(index, other.parts[0])
    raise NotProved(f"{index} runs from 1 to {last}, and {other} is not known to lie in that range")


def joined(rows: list[list[Expression]]) -> Expression:
    """Return the matrix made of these blocks."""
    heights, widths = [row[0].shape[0] for row in rows], [block.shape[1] for block in rows[0]]
    if [[block.shape for block in row] for row in rows] != [
        [(height, width) for width in widths] for height in heights
    ]:
        raise NotProved(f"These blocks do not fit together: {_describe(sum(rows, []))}")
    return Expression("blocks", (len(widths), *sum(rows, [])), (sum(heights), sum(widths)))


def _describe(parts: list[Expression]) -> str:
    return " and ".join(f"{e} ({e.shape[0]} × {e.shape[1]})" for e in parts)


def size(n: Any) -> Any:
    """Return n as a number of rows or columns."""
    match lift(n).node:
        case ["plain", Size() as d]:
            return d
        case ["plain", sp.Integer() as k] if k > 0:
            return int(k)
    raise NotProved(f"A size must be a dimension or a positive integer, not {n}")


def lift(value: Any) -> Expression:
    """Turn a number or a sympy object into an Expression."""
    e = sp.sympify(value, strict=True)
    if isinstance(e, Expression):
        return e
    if isinstance(e, sp.Identity | sp.ZeroMatrix):
        op = "identity" if isinstance(e, sp.Identity) else "zero"
        return Expression(op, (), (size(e.rows), size(e.cols)))
    if isinstance(e, sp.MatrixBase):
        entries = equation(1, *e)[1:]  # each has the shape of the scalar 1
        return Expression("array", entries, (size(e.rows), size(e.cols)))
    if isinstance(e, sp.MatMul | sp.MatAdd):
        return reduce(lambda a, b: build("*" if e.is_MatMul else "+", a, b), e.args)
    if not isinstance(e, sp.Expr) or e.is_Matrix:
        raise NotProved(f"{e} is not a scalar, a vector or a matrix of this package")
    return _lift_scalar(e)


def _lift_scalar(e: sp.Expr) -> Expression:
    if (e.is_Add or e.is_Mul) and _holds_ours(e):
        return reduce(lambda a, b: build("+" if e.is_Add else "*", a, b), e.args)
    if e.is_Add:
        # sympy has forgotten the order, but 1 - c reads better than -c + 1.
        terms = sorted(e.as_ordered_terms(), key=lambda term: term.could_extract_minus_sign())
        return reduce(lambda a, b: build("+", a, b), terms)
    if (e.is_Mul or e.is_Pow) and not _holds_ours(e) and sp.denom(e) != 1:
        return build("/", *sp.fraction(e))
    if e.is_Mul:
        factors = e.as_ordered_factors()
        negative = factors[0] == -1
        product = lift(reduce(lambda a, b: build("*", a, b), factors[negative:]))
        return -product if negative else product
    if e.is_Pow:
        return build("**", *e.args)
    if e.func is sp.log and len(e.args) == 2:
        return build("/", *(build("call", arg, label=sp.log) for arg in e.args))
    if e.is_Function and all(isinstance(arg, sp.Expr) for arg in e.args):
        return build("call", *e.args, label=e.func)
    if not (e.is_Atom or isinstance(e, sp.Integral)) or _holds_ours(e):
        raise NotProved(f"{e} is beyond the prover. Work it out first, with to_sympy and doit")
    if e.is_Float and sp.Rational(e) == sp.Rational(str(e)):
        e = sp.Rational(e)  # Python makes 0.5 of 1/2, and holds it exactly
    if e.has(sp.Float) and not e.is_Float:
        raise NotProved(f"{e} is not exact. Write Rational(1, 10) for 0.1")
    if e.has(sp.I) or any(s.is_real is False or not s.is_commutative for s in e.free_symbols):
        raise NotProved(f"{e} is not real. To use the rest of SymPy, apply to_sympy first")
    for symbol in e.atoms(sp.Symbol):
        checked(symbol.name)
    return Expression("plain", (e,))


def _holds_ours(e: sp.Basic) -> bool:
    return isinstance(e, Expression) or any(map(_holds_ours, e.args))


def _check_replacement(old: Expression, new: Expression) -> None:
    if not old.is_variable:
        raise NotProved(f"Only a symbol can be replaced, not {old}. For more, use to_sympy")
    general = list(old.subscripts) == [i for i in old.subscripts if i in old.running]
    general = general and len({*old.subscripts}) == len(old.subscripts)
    if old.subscripts and (old.is_size or not general or not {*new.free} <= {*old.subscripts}):
        raise NotProved(f"{new} cannot stand for every member of the family of {old}")


def substitute(e: Expression, old: Expression, new: Expression) -> Expression:
    """Put new for the symbol old, or for each member of its family, throughout e."""
    if e.family == old.family:
        return rename(new, dict(zip(old.subscripts, e.subscripts, strict=True)))
    if not e.mentions(old):
        return e
    if e.op in ("plain", "index", "normal") or e.op == "expect" and new.is_random:
        raise NotProved(f"Substitute for {old} before forming {e}")
    rows, columns = (size(new) if lift(n) == old else n for n in e.shape)
    if e.op in ("name", "diff", "at"):
        if any(part.op == "invertible" and part.mentions(old) for part in e.walk()):
            raise NotProved(f"Substitute for {old} before assuming that a matrix is invertible")
        # The name g would no longer be true of the result, which prints as "g at old = new".
        return Expression("at", (e, old, new), (rows, columns))
    if e.op == "total" and not old.subscripts:
        e = avoiding(e, names_of(new.free))
    return rebuild(e, [substitute(a, old, new) for a in e.operands], (rows, columns))


def rebuild(e: Expression, operands: list[Expression], shape: Shape) -> Expression:
    """Return the same operation as e, on other operands."""
    if e.op == "blocks":
        n = e.parts[0]
        return joined([operands[start : start + n] for start in range(0, len(operands), n)])
    if e.op in ("plain", "symbol", "identity", "zero", "array", "normal", "law", "index"):
        waiting = iter(operands)
        parts = (next(waiting) if isinstance(part, Tree) else part for part in e.parts)
        return Expression(e.op, tuple(parts), shape)
    return build(e.op, *operands, label=e.parts[0] if e.op in ("call", "replaced") else None)


def mapped(f: Callable[[Expression], Expression], e: Expression) -> Expression:
    """Return the same operation as e, on f of each operand."""
    return rebuild(e, [f(a) for a in e.operands], e.shape) if e.operands else e


ZERO = lift(0)

# A product of sympy's matrices adds up our expressions with Add. Make each such sum one of ours.
sp.Basic._constructor_postprocessor_mapping[Expression] = {"Add": [lift]}
