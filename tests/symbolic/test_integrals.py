"""Definite integrals: SymPy's closed forms are believed only where they can be checked."""

import numpy as np
import pytest
import sympy as sp
from sympy import Integral, Rational, exp, log, oo, pi, sqrt

from discnotes.symbolic import NotProved, evaluate, prove, scalar, to_sympy

z, w, c, y = sp.symbols("z w c y", real=True)
sigma = sp.Symbol("sigma", positive=True)
bell = exp(-((z - c) ** 2) / (2 * sigma**2))


@pytest.mark.parametrize(
    ("integral", "value"),
    [
        (Integral(bell, (z, -oo, oo)), sigma * sqrt(2 * pi)),
        (Integral(exp(-((z - 100) ** 2)), (z, -oo, oo)), sqrt(pi)),
        (Integral(1 / (1 + z**2), (z, -oo, oo)), pi),
        (Integral(z**-2, (z, sigma, 2 * sigma)), 1 / (2 * sigma)),
        (Integral(z**2, (z, c, y)), (y**3 - c**3) / 3),
        (Integral(z**3, (z, -sigma, sigma)), 0),
        (Integral(log(z), (z, 0, 1)), -1),
        (Integral(z * w, (z, 0, w), (w, 0, 1)), Rational(1, 8)),
    ],
)
def test_true(integral, value):
    assert prove(integral, value).mark == "proved, using SymPy's calculus"


@pytest.mark.parametrize(
    ("integral", "value", "cause"),
    [
        (Integral(z**-2, (z, -sigma, sigma)), -2 / sigma, "inside its range"),
        (Integral(z**-2, (z, c, 1)), 1 / c - 1, "inside its range"),
        (Integral((z - 50) ** -2, (z, 0, sigma)), 1 / (50 - sigma) - Rational(1, 50), "inside"),
        (Integral(1 / sigma, (sigma, -1, 1)), 0, "inside its range"),
        (Integral(sp.tan(z), (z, 0, pi)), 0, "inside its range"),
        (Integral(z**-2, (z, 0, sigma)), -1 / sigma, "no single finite formula"),
        (Integral(z / (1 + z**2), (z, -oo, oo)), 0, "no single finite formula"),
        (Integral(z, z), z**2 / 2, "no limits"),
        (Integral(z**2, (sp.Symbol("z"), 0, 1)), z**2, "both called z"),
        (Integral(z**2, (sp.Dummy("z"), 0, 1)), z**2, "both called z"),
        (sp.Sum(z, (sp.Symbol("z"), 1, 2)), 2 * z, "beyond the prover"),
        (sp.Limit(abs(z) / z, z, 0), 1, "beyond the prover"),
    ],
)
def test_refused(integral, value, cause):
    with pytest.raises(NotProved, match=cause):
        prove(integral, value)


def test_a_hypothesis_cannot_be_about_the_variable():
    with pytest.raises(NotProved, match="A hypothesis is about z"):
        prove(Integral(y, (z, 0, 1)), z**2, given=[(y, z**2)])


def test_a_wrong_closed_form_is_caught(monkeypatch):
    monkeypatch.setattr(Integral, "doit", lambda self: sigma)
    with pytest.raises(NotProved, match="Quadrature does not confirm"):
        prove(Integral(z, (z, 0, sigma)), sigma)


def test_a_constant_factor_may_leave_the_integral_undefined():
    assert "wherever defined" in prove(Integral(z / c, (z, -1, 1)), 0).mark


@pytest.mark.parametrize(("mean", "spread"), [(0, 1), (500, 1), (-3, 0.001), (0, 10_000)])
def test_evaluate_finds_a_bell_wherever_it_is(mean, spread):
    area = evaluate(Integral(bell, (z, -oo, oo)), {c: mean, sigma: spread})
    assert area == pytest.approx(spread * np.sqrt(2 * np.pi))


def test_to_sympy_works_an_integral_out():
    assert to_sympy(scalar("c") * Integral(z, (z, 0, 2))) == 2 * c
