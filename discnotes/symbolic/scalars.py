"""The algebra of scalars: when one is zero, and when a logarithm or a power may be split."""

from typing import Any

import sympy as sp

from .errors import NotProved
from .limits import MOST_TERMS, length, refuse_beyond

DEFINED_EVERYWHERE = (sp.sin, sp.cos, sp.atan, sp.sinh, sp.cosh, sp.tanh, sp.erf, sp.Abs)
CONTRADICTION = "The hypotheses contradict each other, or what was declared"


class Scalars:
    """Exact arithmetic under the scalar hypotheses of one proof."""

    def __init__(self) -> None:
        self.solved: dict[sp.Symbol, sp.Expr] = {}  # hypotheses that eliminate a symbol
        self.relations: list[sp.Expr] = []  # the others, as polynomials equal to zero
        self.singular: set[sp.Symbol] = set()  # determinants that are zero once d is large
        self.doubts: set[sp.Expr] = set()  # what may leave a value undefined, as c does 1/c
        self.comparisons: dict[sp.Symbol, Any] = {}  # the symbols for δᵢₖ and [i < k]

    def comparison(self, atom: sp.Expr) -> Any:
        """Return the operation and the two indices of δᵢₖ or [i < k]. Other atoms have neither."""
        return self.comparisons.get(atom, ("",))

    def tidy(self, c: Any) -> sp.Expr:
        """Return c over one denominator, in lowest terms."""
        c = sp.sympify(c).xreplace(self.solved)
        if c.has(sp.nan, sp.zoo, sp.oo, -sp.oo, sp.AccumBounds):
            raise NotProved("The statement has a value that is infinite or undefined")
        refuse_beyond(length(c), MOST_TERMS, "terms")
        return sp.cancel(c)

    def is_zero(self, c: sp.Expr) -> bool:
        """Return True only if c is certainly zero."""
        top = _numerator(self.tidy(c))
        # A relation that holds for only some indices is left to the sums, which divide with care.
        relations = [r for r in self.current_relations() if not r.has(*self.comparisons)]
        if top.is_number or not relations:
            return bool(top == 0)
        # A combination of polynomials that are zero is zero.
        # Each function or root in them counts as one more unknown, and is given a plain name.
        polynomials, options = sp.parallel_poly_from_expr([top, *relations], domain="QQ")
        unknowns = [sp.Dummy() for _ in options.gens]
        top, *relations = (polynomial.as_expr(*unknowns) for polynomial in polynomials)
        basis = sp.groebner(relations, *unknowns, order="grevlex", domain="QQ")
        if basis.exprs == [1]:
            raise NotProved(CONTRADICTION)
        return bool(basis.contains(top))

    def current_relations(self) -> list[sp.Expr]:
        return [r for r in (_numerator(self.tidy(r)) for r in self.relations) if r != 0]

    def may_eliminate(self, symbol: sp.Symbol, zero: sp.Expr) -> bool:
        """Return whether the equation zero = 0 may be solved for this symbol."""
        return True

    def assume(self, left: sp.Expr, right: sp.Expr) -> None:
        """Record left = right, solving it for a symbol where that needs no risky division."""
        product = sp.factor(_numerator(self.tidy(left - right)))
        if product == 0:
            return
        if product.is_zero is False:
            raise NotProved(CONTRADICTION)
        # If c² is zero, so is c.
        factors = (
            f.base if f.is_Pow and f.exp.is_Integer else f for f in sp.Mul.make_args(product)
        )
        zero = _numerator(sp.Mul(*factors))
        for symbol in sorted(zero.free_symbols, key=lambda s: (not left.has(s), s.name)):
            rest, term = zero.as_independent(symbol, as_Add=True)
            slope = sp.cancel(term / symbol)
            if (
                not slope.has(symbol)
                and slope.is_zero is False
                and self.may_eliminate(symbol, zero)
            ):
                value = {symbol: self.tidy(-rest / slope)}
                self.solved = {s: c.xreplace(value) for s, c in self.solved.items()} | value
                if any(sp.check_assumptions(c, s) is False for s, c in self.solved.items()):
                    raise NotProved(CONTRADICTION)
                return
        self.relations.append(zero)

    def nonzero(self, c: sp.Expr, what: Any) -> sp.Expr:
        """Return c, which is about to be divided by or to have its logarithm taken."""
        # simplify is trusted to refuse a statement, though never to prove one.
        disguised = c.has(sp.Function) and sp.simplify(c) == 0
        if disguised or self.is_zero(self.tidy(c).xreplace(dict.fromkeys(self.singular, 0))):
            raise NotProved(f"{what} is undefined: it divides by zero or takes its logarithm")
        factors = sp.Mul.make_args(sp.factor(self.tidy(c)))
        self.doubts |= {factor for factor in factors if factor.is_zero is not False}
        return c

    def power(self, base: sp.Expr, exponent: Any) -> sp.Expr:
        """Return base**exponent. (ab)ᵖ = aᵖbᵖ needs a whole p, or a ≥ 0."""
        exponent = self.tidy(exponent)
        if exponent.is_Integer:
            return base**exponent
        factors, rest = self._split(base, everything=bool(exponent.is_integer))
        if exponent.is_integer is False and sp.factor(self.tidy(base)).is_negative:
            raise NotProved("The statement takes a root of a negative number")
        self.doubts |= {rest} - {1}
        return sp.Mul(*(b ** sp.expand(k * exponent) for b, k in factors), rest**exponent)

    def call(self, function: Any, *arguments: sp.Expr) -> sp.Expr:
        """Return function(*arguments). ln ab = ln a + ln b needs a > 0."""
        if function is sp.log:
            factors, rest = self._split(arguments[0])
            if sp.factor(rest).is_nonpositive:
                raise NotProved("The statement takes the logarithm of a negative number")
            self.doubts |= {rest} - {1}
            return sp.Add(*(k * sp.log(b) for b, k in factors), sp.log(rest))
        if function is sp.exp:
            return sp.Mul(*map(self._exp, sp.Add.make_args(sp.expand(self.tidy(arguments[0])))))
        if function is sp.erfc:
            return 1 - self.call(sp.erf, *arguments)
        if function not in DEFINED_EVERYWHERE:
            self.doubts |= set(arguments)
        value = function(*map(self.tidy, arguments))
        if value.evalf().is_extended_real is False:
            raise NotProved(f"The statement has a value of {function} that is not real")
        return value

    def _exp(self, term: sp.Expr) -> sp.Expr:
        logs = [f for f in sp.Mul.make_args(term) if isinstance(f, sp.log)]
        return self.power(logs[0].args[0], term / logs[0]) if logs else sp.exp(term)

    def _split(self, c: sp.Expr, everything: bool = False) -> tuple[list[Any], sp.Expr]:
        """Write c as a product of powers bᵏ with b ≥ 0 and k real, times whatever is left."""
        factors, rest = [], sp.S.One
        for factor in sp.Mul.make_args(sp.factor(self.tidy(c))):
            base, k = factor.as_base_exp()
            if factor.is_Rational and factor != 0:
                # Any split is sound, and a huge number could take hours to split into primes.
                powers = sp.factorrat(abs(factor), limit=2**15)
                factors += [(sp.Integer(p), n) for p, n in powers.items()]
                rest *= sp.sign(factor)
            elif base.is_nonnegative and k.is_real or everything:
                factors.append((base, k))
            elif base.is_real and k.is_even:
                factors.append((sp.Abs(base), k))
            else:
                rest *= factor
        return factors, sp.cancel(rest)


def _numerator(c: sp.Expr) -> sp.Expr:
    """Multiply out the top of a fraction, with at most one exponential in each term."""
    terms = []
    for term in sp.Add.make_args(sp.expand(c.as_numer_denom()[0])):
        exponentials = [f for f in sp.Mul.make_args(term) if isinstance(f, sp.exp)]
        others = [f for f in sp.Mul.make_args(term) if f not in exponentials]
        terms.append(sp.Mul(*others, sp.exp(sp.cancel(sum(f.exp for f in exponentials)))))
    return sp.Add(*terms)
