"""Definite integrals. SymPy proposes a closed form, and quadrature must confirm it."""

import numpy as np
import sympy as sp
from sympy.core.function import AppliedUndef

from .calculus import unfold
from .errors import NotProved
from .evaluation import evaluate
from .expressions import Expression, lift, mapped, substitute
from .normal_form import NormalForm
from .sampling import NoSample, draw

TRIALS = 8


def work_out(e: Expression) -> Expression:
    """Return e with no names, derivatives or integrals left in it."""
    return _integrate(unfold(e))


def _integrate(e: Expression) -> Expression:
    if e.op == "plain" and isinstance(e.parts[0], sp.Integral):
        integral = e.parts[0]
        constant, _ = integral.function.as_independent(*integral.variables, as_Add=False)
        # The second term is undefined wherever a constant factor is, even if the integral is 0.
        return lift(_closed_form(integral)) + 0 * _integrate(lift(constant))
    return mapped(_integrate, e)


def _closed_form(integral: sp.Integral) -> sp.Expr:
    *inner, limits = integral.limits
    if len(limits) != 3:
        raise NotProved(f"{integral} has no limits, so it has no single value")
    name, lower, upper = limits
    # What was declared about the variable counts for nothing: the limits say where it goes.
    positive = lower.is_extended_nonnegative and upper.is_extended_nonnegative
    z = sp.Dummy(name.name, positive=True) if positive else sp.Dummy(name.name, real=True)
    f = (sp.Integral(integral.function, *inner) if inner else integral.function).subs(name, z)
    f = f.xreplace({i: _closed_form(i) for i in f.atoms(sp.Integral)})

    # SymPy would integrate straight across a pole, and give -2 for z⁻² from -1 to 1.
    p = sp.Dummy(positive=True)
    point = _integrate(lift(_point_between(lower, upper, p)))
    if _may_be_undefined(lift(f), z) and _may_be_undefined(substitute(lift(f), lift(z), point), p):
        raise NotProved(f"The integrand of {integral} may be undefined inside its range")

    single = sp.Integral(f, (z, lower, upper))
    proposal = single.doit()
    if proposal.has(sp.Integral, sp.Piecewise, sp.oo, -sp.oo, sp.nan, sp.AccumBounds, AppliedUndef):
        raise NotProved(f"SymPy finds no single finite formula for {integral}")
    if not _confirmed(lift(single), lift(proposal)):
        raise NotProved(f"Quadrature does not confirm that {integral} is {proposal}")
    return proposal


def _may_be_undefined(e: Expression, variable: sp.Symbol) -> bool:
    normal = NormalForm()
    normal.form(e)
    return any(doubt.has(variable) for doubt in normal.doubts)


def _point_between(lower: sp.Expr, upper: sp.Expr, p: sp.Symbol) -> sp.Expr:
    """Return a point that covers the range as p covers the positive numbers."""
    if lower.is_infinite and upper.is_infinite:
        return p - 1 / p
    if lower.is_infinite:
        return upper + sp.sign(lower) * p
    if upper.is_infinite:
        return lower + sp.sign(upper) * p
    return (lower + upper * p) / (1 + p)


def _confirmed(integral: Expression, proposal: Expression) -> bool:
    rng = np.random.default_rng(0)
    symbols = [lift(v.parts[0]) for v in integral.variables]
    for _ in range(TRIALS if symbols else 1):
        try:
            values = {symbol: draw(symbol, (1, 1), rng, decimals=6) for symbol in symbols}
        except NoSample:
            return False
        with np.errstate(all="ignore"):
            area, claimed = evaluate(integral, values), evaluate(proposal, values)
        if not np.isclose(area, claimed, rtol=1e-6, atol=1e-9):
            return False
    return True
