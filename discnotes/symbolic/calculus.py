"""Carrying out derivatives and substitutions, on expressions as written."""

from functools import reduce
from operator import mul

import sympy as sp

from .errors import NotProved
from .expressions import Expression, build, equation, lift, mapped, substitute
from .indices import avoiding, names_of


def unfold(e: Expression) -> Expression:
    """Return e with its names spelt out, and its derivatives and substitutions carried out."""
    match e.node:
        case ["name" | "replaced", _, value, *_]:
            return unfold(value)
        case ["at", a, old, new]:
            return substitute(unfold(a), old, unfold(new))
        case ["diff", a, t]:
            a = unfold(a)
            return _slope(a, t) + 0 * a  # the second term is undefined wherever a is
    return mapped(unfold, e)


def same_member(a: Expression, b: Expression) -> Expression:
    """Return 1 where two members of a family have equal subscripts, and otherwise 0."""
    pairs = zip(a.subscripts, b.subscripts, strict=True)
    return reduce(mul, (build("delta", i, k) for i, k in pairs), lift(1))


def _slope(e: Expression, t: Expression) -> Expression:
    if not e.mentions(t):
        return equation(e, 0)[1]
    match e.node:
        case ["plain" | "symbol", *_] if e.family == t.family:
            return same_member(e, t)
        case ["total", *_]:
            term, *limits = avoiding(e, names_of(t.free)).parts
            return e.having(_slope(term, t), *limits)
        case ["invertible", a]:
            return _slope(a, t)
        case ["+" | "-" | "neg" | "T" | "trace" | "expect" | "array" | "blocks", *_]:
            return mapped(lambda a: _slope(a, t), e)
        case ["*", a, _] if a == lift(0):
            return equation(e, 0)[1]
        case ["*" | "dot", a, b] if not a.mentions(t):
            return build(e.op, a, _slope(b, t))
        case ["*" | "dot", a, b] if not b.mentions(t):
            return build(e.op, _slope(a, t), b)
        case ["*" | "dot", a, b]:
            return build(e.op, _slope(a, t), b) + build(e.op, a, _slope(b, t))
        case ["/", a, b] if not b.mentions(t):
            return _slope(a, t) / b
        case ["/", a, b]:
            return (_slope(a, t) - e * _slope(b, t)) / b
        case ["inv", a]:
            return -e * _slope(a, t) * e
        case ["det", a] if a.is_scalar:
            return _slope(a, t)
        case ["det", a]:
            return e * build("trace", a.I * _slope(a, t))
        case ["**", a, b]:
            return _slope_of_power(a, b, t)
        case ["call", f, a] if f in (sp.exp, sp.log, sp.sin, sp.cos, sp.erf, sp.erfc):
            u = sp.Dummy()
            return substitute(lift(f(u).diff(u)), lift(u), a) * _slope(a, t)
    raise NotProved(f"There is no rule for the derivative of {e}")


def _slope_of_power(a: Expression, b: Expression, t: Expression) -> Expression:
    if b.mentions(t):
        return a**b * _slope(b * sp.log(a), t)
    if b.op != "plain" or not b.parts[0].is_Rational:
        return b * a ** (b - 1) * _slope(a, t)
    k = b.parts[0]
    if k == 0:  # the rule below would give 0 × a⁻¹, which is undefined at a = 0
        return equation(a, 0)[1]
    if a.is_scalar:
        return k * a ** (k - 1) * _slope(a, t)
    return _slope(a * a ** (k - 1) if k > 0 else a.I ** (-k), t)
