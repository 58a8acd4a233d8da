"""Seeing from how an expression is written that it is not negative, or is semidefinite."""

from dataclasses import dataclass, replace

import sympy as sp

from .expressions import Expression, lift
from .indices import assignments, rename
from .probes import Probes
from .scalars import DEFINED_EVERYWHERE
from .tree import COMPARISONS

ONE = lift(1)


@dataclass(frozen=True)
class Signs:
    """Judges signs, wherever the expression is defined. False means only "not seen to be"."""

    normal: Probes
    nonnegative: tuple[Expression, ...] = ()  # scalars that are given to be so
    within: tuple[Expression, ...] = ()  # the conditions of the partial sums that we are inside
    by_algebra: bool = False  # whether a scalar may be multiplied out and factorised

    def is_definite(self, e: Expression, strictly: bool = False) -> bool:
        """Return whether e is semidefinite or, strictly, definite. A scalar is a 1 × 1 matrix."""
        if self._by_form(e, strictly):
            return True
        if e.is_scalar and self.by_algebra:
            c = sp.factor(self.normal.tidy(self.normal.scalar(e)))
            return bool(c.is_positive if strictly else c.is_nonnegative)
        return e.is_scalar and not strictly and (self._is_given(e) or self._is_above_tangent(e))

    def _by_form(self, e: Expression, strictly: bool) -> bool:
        def definite(x: Expression) -> bool:
            return self.is_definite(x, strictly)

        match e.node:
            case ["plain", value]:
                return bool(value.is_positive if strictly else value.is_nonnegative)
            case ["identity" | "index", *_]:
                return True
            case ["symbol", _, facts, *_]:
                return "semidefinite" in facts and ("invertible" in facts or not strictly)
            case ["invertible", a]:
                return self.is_definite(a)
            case ["T" | "inv" | "trace" | "det" | "expect", a]:
                return definite(a)
            case ["total", a, i, *conditions]:
                outer = [c for c in self.within if i not in c.free]  # those were about another i
                inside = replace(self, within=(*outer, *conditions))
                return not (strictly and conditions) and inside.is_definite(a, strictly)
            case ["**", a, k]:
                even = k.op == "plain" and k.parts[0].is_even and not strictly
                square = even and self.is_real(a) and (a.is_scalar or self._mirror(a, a, False))
                return square or definite(a) and self.is_real(k)
            case ["/", a, b]:
                return definite(a) and definite(b)
            case ["+", a, b]:
                either = not strictly or definite(a) or definite(b)
                return either and self.is_definite(a) and self.is_definite(b)
            case ["*" | "dot", _, _]:
                return self._is_definite_product(e, strictly)
            case ["call", sp.exp, a]:
                return self.is_real(a)
            case _ if strictly:
                return False
            case ["call", sp.Abs, _]:
                return True
            case ["call", sp.log, a]:
                return self._is_at_least_one(a)
            case ["-", a, b] if b == ONE:
                return self._is_at_least_one(a)
        return e.op in ("zero", *COMPARISONS)

    def _is_definite_product(self, e: Expression, strictly: bool) -> bool:
        """c F S Fᵀ is as definite as c and S, if F is real and invertible."""
        if e.op == "*" and all(self.is_definite(a, strictly) for a in e.parts if a.is_scalar):
            matrices = [a for a in e.parts if not a.is_scalar]
            if len(matrices) < 2 and all(self.is_definite(a, strictly) for a in matrices):
                return True
        chain = [f for f in _factors(e) if not f.is_scalar]
        while len(chain) > 1 and self._mirror(chain[0], chain[-1], strictly):
            chain = chain[1:-1]
        scalars = [f for f in _factors(e) if f.is_scalar]
        unpaired = [f for f in scalars if strictly or scalars.count(f) % 2 or not self.is_real(f)]
        return len(chain) < 2 and all(self.is_definite(f, strictly) for f in chain + unpaired)

    def _mirror(self, a: Expression, b: Expression, invertible: bool) -> bool:
        return (
            a.T.shape == b.shape
            and (a == b.T or b == a.T or not self.normal.difference(a.T, b))
            and self.is_real(a)
            and (not invertible or self.normal.is_invertible(self.normal.form(a)))
        )

    def _is_at_least_one(self, e: Expression) -> bool:
        match e.node:
            case ["plain", value] if (value - 1).is_nonnegative:
                return True
            case ["+", a, b] if any(
                self._is_at_least_one(x) and self.is_definite(y) for x, y in ((a, b), (b, a))
            ):
                return True
            case ["*", a, b] if self._is_at_least_one(a) and self._is_at_least_one(b):
                return True
            case ["/", a, b] if self.is_definite(b) and self._is_given(a - b):
                return True
            case ["**", a, k] if self._is_at_least_one(a) and self.is_definite(k):
                return True
            case ["call", sp.exp, a] if self.is_definite(a):
                return True
        return e.is_size or e.op == "index" or self._is_given(e - 1)

    def _is_above_tangent(self, e: Expression) -> bool:
        """Return whether e is u − 1 − ln u or eᵘ − 1 − u, which are never negative."""
        for part in e.walk() if e.op in ("+", "-") else ():
            match part.node:
                case ["call", sp.log, u] if self.is_definite(u):
                    known = u - 1 - part
                case ["call", sp.exp, u] if self.is_real(u):
                    known = part - 1 - u
                case _:
                    continue
            if not self.normal.difference(e, known):
                return True
        return False

    def _is_given(self, e: Expression) -> bool:
        for x in (e, *(condition * e for condition in self.within)):
            choices = x.free + [part for part in x.walk() if part.is_numeral]
            for given in self.nonnegative:
                for new in assignments(given.running, choices):
                    if not self.normal.difference(x, rename(given, new)):
                        return True
        return False

    def is_real(self, e: Expression) -> bool:
        """Return whether e takes no root or logarithm of what may be negative."""
        for part in e.walk():
            match part.node:
                case ["plain", value] if not value.is_extended_real:
                    return False
                case ["**", _, k] if k.is_whole:
                    pass
                case ["**", a, _] | ["call", sp.log, a] if not self.is_definite(a):
                    return False
                case ["call", f, *_] if f not in (sp.log, sp.exp, sp.erfc, *DEFINED_EVERYWHERE):
                    return False
        return True


def _factors(e: Expression) -> list[Expression]:
    """List the factors of a product of matrices. A scalar among them is kept whole."""

    def inner(a: Expression) -> list[Expression]:
        return [a] if a.is_scalar and not all(x.is_scalar for x in e.operands) else _factors(a)

    match e.node:
        case ["*", a, b]:
            return inner(a) + inner(b)
        case ["dot", a, b]:
            return inner(a.T) + inner(b)
        case ["T", a] if a.op in ("*", "T"):
            return [f if f.is_scalar else f.T for f in reversed(_factors(a))]
        case ["/", a, b] if not e.is_scalar:
            return [*_factors(a), ONE / b]
    return [e]
