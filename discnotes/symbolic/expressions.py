"""Expressions that remember how they were written. Nothing here reorders or simplifies."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

import sympy as sp
from sympy.sets.setexpr import SetExpr

from . import printing

Shape = tuple[Any, Any]  # each a positive integer or a Size
SCALAR: Shape = (1, 1)  # so the 1 × 1 product xᵀy is a scalar like any other


class NotProved(Exception):
    """The statement was not established. It may be false, meaningless, or true but out of reach.

    ``leftover`` is what remains of left minus right, as text. It is None if the claim was refused
    for another cause, such as shapes that differ. ``counterexample`` gives numbers at which the
    two sides differ, as text, or is None if none were found.

    >>> from discnotes.symbolic import prove, scalar
    >>> c = scalar("c")
    >>> try:
    ...     prove((c + 1) ** 2, c**2 + 1)
    ... except NotProved as refusal:
    ...     print(refusal.leftover)
    2*c
    """

    def __init__(
        self, message: str, leftover: str | None = None, counterexample: str | None = None
    ) -> None:
        super().__init__(message)
        self.leftover = leftover
        self.counterexample = counterexample


class Size(sp.Symbol):
    """A symbol that may be used as a number of rows or columns."""


def _operators(op: str) -> tuple[Callable[..., Expression], Callable[..., Expression]]:
    return lambda a, b: build(op, a, b), lambda a, b: build(op, b, a)


# sympy's log and exp hand a SetExpr back to its own `_eval_func`. Inheriting that one hook
# is what keeps log(P1) - log(P2) in the order written.
class Expression(SetExpr):
    """A scalar, vector or matrix: an operation ``op`` applied to ``parts``, of a known ``shape``.

    Combine expressions with ``+ - * / **`` and ``.T``, and with sympy's ``log``, ``exp``, ``sqrt``,
    ``pi``, ``Rational``, ``Identity``, ``ZeroMatrix`` and ``Matrix``.

    >>> from discnotes.symbolic import dimension, vector
    >>> x, mu = (vector(name, dimension("d")) for name in ("x", "mu"))
    >>> (x - mu) * (x - mu).T / 2
    (x - mu)*(x - mu).T/2
    """

    __match_args__ = ("op", "parts")
    _op_priority = 100.0  # in pi * x, sympy lets the operand of higher priority act
    is_Atom = True  # sympy must not look inside
    is_number = False
    op: str
    parts: tuple[Any, ...]
    shape: Shape
    key: str

    def __new__(cls, op: str, parts: tuple[Any, ...], shape: Shape = SCALAR) -> Expression:
        self = sp.Expr.__new__(cls)
        self.op, self.parts, self.shape = op, parts, shape
        # The key spells out assumptions and sizes, so namesakes are different expressions.
        spelt = (p.key if isinstance(p, cls) else sp.srepr(p) for p in parts)
        self.key = f"{op}{shape}({', '.join(spelt)})"
        return self

    __add__, __radd__ = _operators("+")
    __sub__, __rsub__ = _operators("-")
    __mul__, __rmul__ = __matmul__, __rmatmul__ = _operators("*")
    __truediv__, __rtruediv__ = _operators("/")
    __pow__, __rpow__ = _eval_power, _ = _operators("**")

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

    def diff(self, t: Any) -> Expression:
        """Return the partial derivative with respect to the scalar symbol t.

        >>> from discnotes.symbolic import prove, scalar
        >>> t = scalar("t")
        >>> prove((t**3).diff(t), 3 * t**2)
        (t**3).diff(t) = 3*t**2
        proved
        """
        from .calculus import differentiate

        return differentiate(self, lift(t))

    def subs(self, old: Any, new: Any = None) -> Expression:
        """Put new for the symbol old. A dict or a list of pairs is applied one pair at a time.

        >>> from discnotes.symbolic import scalar
        >>> c, t = scalar("c"), scalar("t")
        >>> (c * t).subs(t, c + 1)
        c*(c + 1)
        """
        from .calculus import substitute

        pairs = dict(old).items() if new is None else [(old, new)]
        return reduce(lambda e, pair: substitute(e, *equation(*pair)), pairs, self)

    @property
    def node(self) -> Any:
        """The operation and then its parts, for a ``match`` statement to take apart."""
        return (self.op, *self.parts)

    @property
    def is_scalar(self) -> bool:
        return self.shape == SCALAR

    @property
    def operands(self) -> list[Expression]:
        return [part for part in self.parts if isinstance(part, Expression)]

    def walk(self) -> Iterator[Expression]:
        """Yield this expression and everything in it, the values of names included."""
        yield self
        for operand in self.operands:
            yield from operand.walk()

    # The rest is what sympy and the notebook ask of an expression.

    is_commutative = is_scalar

    @property
    def free_symbols(self) -> set[sp.Symbol]:
        return {s for e in self.walk() if e.op == "plain" for s in e.parts[0].free_symbols}

    def _hashable_content(self) -> tuple[str]:
        return (self.key,)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return Expression, (self.op, self.parts, self.shape)

    def doit(self, **hints: Any) -> Expression:
        return self

    def _eval_func(self, function: Any) -> Expression:
        return build("call", self, label=function)

    def _eval_Abs(self) -> Expression:
        return self._eval_func(sp.Abs)

    def _eval_derivative(self, t: Any) -> Expression:
        return self.diff(t)

    def _eval_subs(self, old: Any, new: Any) -> Expression:
        return self.subs(old, new)

    def _sympystr(self, printer: Any) -> str:
        return printing.text(self, printing.PRODUCT)

    def _latex(self, printer: Any) -> str:
        return printing.latex(self)

    def __str__(self) -> str:
        return printing.text(self)

    def __repr__(self) -> str:
        return printing.Display.of(self).text()

    def _repr_latex_(self) -> str:
        return printing.Display.of(self).latex()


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


def _describe(parts: list[Expression]) -> str:
    return " and ".join(f"{e} ({e.shape[0]} × {e.shape[1]})" for e in parts)


def size(n: Any) -> Any:
    """Return n as a number of rows or columns."""
    match lift(n):
        case Expression("plain", [Size() as d]):
            return d
        case Expression("plain", [sp.Integer() as k]) if k > 0:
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
    if not isinstance(e, sp.Expr) or e.has(sp.MatrixSymbol) or e.is_Matrix:
        raise NotProved(f"{e} is not a scalar, a vector or a matrix of this package")
    if e.has(sp.I):
        raise NotProved(f"{e} is not real")
    if e.has(sp.Float):
        raise NotProved(f"{e} is not exact. Write Rational(1, 2) for 0.5 or 1/2")
    if e.is_Add:
        # sympy has forgotten the order, but 1 - c reads better than -c + 1.
        terms = sorted(e.as_ordered_terms(), key=lambda term: term.could_extract_minus_sign())
        return reduce(lambda a, b: build("+", a, b), terms)
    if (e.is_Mul or e.is_Pow) and e.is_commutative and sp.denom(e) != 1:
        return build("/", *sp.fraction(e))
    if e.is_Mul:
        factors = e.as_ordered_factors()
        negative = factors[0] == -1
        product = lift(reduce(lambda a, b: build("*", a, b), factors[negative:]))
        return -product if negative else product
    if e.is_Pow:
        return build("**", *e.args)
    if e.is_Function and all(isinstance(arg, sp.Expr) for arg in e.args):
        return build("call", *e.args, label=e.func)
    if e.atoms(Expression):
        raise NotProved(f"Use to_sympy on the expressions inside {e}")
    return Expression("plain", (e,))


ZERO = lift(0)
