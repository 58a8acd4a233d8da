"""What is proved, what is refused, and what the result claims."""

import pytest
import sympy as sp
from sympy import Identity, Matrix, Rational, exp, log, sqrt

from discnotes.symbolic import (
    NotProved,
    define,
    det,
    dimension,
    dot,
    evaluate,
    inv,
    matrix,
    prove,
    scalar,
    trace,
    vector,
)
from tests.symbolic.statements import FALSE, TRUE, A, B, M, S, W, c, d, eye, sigma, t, u, v, x

r = dimension("r")
G, F = matrix("G", d, invertible=True), matrix("F", d, columns=r)
N = matrix("N", d, positive_semidefinite=True)

MORE_TRUE = {
    "multiples of the identity": lambda: prove(2 * eye - eye / 2, 3 * eye / 2),
    "trace of a rotation": lambda: prove(trace(A * M * B), trace(B * A * M)),
    "trace of an outer product": lambda: prove(trace(u * v.T), dot(u, v)),
    "inverse of a definite sum": lambda: prove(inv(S + N) * (S + N), eye),
    "root of a positive square": lambda: prove(sqrt(sigma**2), sigma),
    "log of a square": lambda: prove(log(det(G) ** 2), log(det(G * G.T))),
    "slope of a determinant": lambda: prove(
        log(det(S + sigma * N)).diff(sigma), trace(inv(S + sigma * N) * N)
    ),
    "symmetry as a hypothesis": lambda: prove(dot(x, A * u), dot(u, A * x), given=[(A.T, A)]),
    "a square that is zero": lambda: prove(c, t, given=[((c - t) ** 2, 0)]),
    "true in two dimensions": lambda: prove(
        det(sigma * matrix("E", 2)), sigma**2 * det(matrix("E", 2))
    ),
}

MORE_FALSE = {
    "root of a square": lambda: prove(sqrt(c**2), c),
    "root of a product": lambda: prove(sqrt(c * t), sqrt(c) * sqrt(t)),
    "log of a product": lambda: prove(log(c * t), log(c) + log(t)),
    "log of a determinant's square": lambda: prove(log(det(G) ** 2), 2 * log(det(G))),
    "power of a power": lambda: prove((c**2) ** (d / 2), c**d),
    "sign out of a determinant": lambda: prove(det(-S), -det(S)),
    "sign lost in a determinant": lambda: prove(det(-S), det(S)),
    "zero over zero": lambda: prove((c - c) / (c - c), 1),
    "hidden zero over zero": lambda: prove(x * (u.T * v - v.T * u) / (dot(u, v) - dot(v, u)), x),
    "a determinant that is zero": lambda: prove(det(u * v.T) / det(u * v.T), 1),
    "a zero in disguise": lambda: prove(0 / (sp.sin(c) ** 2 + sp.cos(c) ** 2 - 1), 0),
    "a denominator whose square is zero": lambda: prove(c / c, 1, given=[(c**2, 0)]),
    "inverse of a small matrix": lambda: prove(matrix("E", 2).I * matrix("E", 2), Identity(2)),
    "log of zero": lambda: prove(log(c - c), log(c - c)),
    "sympy's inverse": lambda: prove(B * B.I, eye),
    "a power for the inverse": lambda: prove(B * B**-1, eye),
    "a matrix's square root": lambda: prove((A * A) ** Rational(1, 2), A),
    "inverse of a difference": lambda: prove(inv(S - W) * (S - W), eye),
    "inverse of a multiple": lambda: prove(inv(c * S) * S, eye / c),
    "inverse of a sum": lambda: prove(inv(S + W), inv(S) + inv(W)),
    "inverse of a semidefinite matrix": lambda: prove(inv(N + u * u.T) * (N + u * u.T), eye),
    "inverse through a rectangle": lambda: prove(inv(F * F.T) * F * F.T, eye),
    "determinant through a rectangle": lambda: prove(det(F * F.T), det(F.T * F)),
    "determinant of a sum": lambda: prove(det(S + W), det(S) + det(W)),
    "one-sided inverse": lambda: prove(F * F.T, eye, given=[(F.T * F, Identity(r))]),
    "trace of a shuffle": lambda: prove(trace(A * M * G), trace(M * A * G)),
    "trace of another identity": lambda: prove(trace(eye), r),
    "outer product turned": lambda: prove(u * v.T, v * u.T),
    "a float": lambda: prove(0.1 * x + 0.2 * x, 0.3 * x),
    "an imaginary length": lambda: prove(dot(sp.I * x, sp.I * x), -dot(x, x)),
    "shapes": lambda: prove(x, x.T),
    "a name that is taken": lambda: prove(define("x", u), u + 0 * x),
    "a namesake's sign": lambda: prove(scalar("sigma"), sigma),
    "a derivative through a name": lambda: prove(define("f", t**2).diff(t), 0),
    "a negative value for a positive symbol": lambda: prove(sqrt(sigma**2).subs(sigma, -1), -1),
    "dividing a hypothesis": lambda: prove(u, v, given=[(c * u, c * v)]),
    "cancelling in a hypothesis": lambda: prove(u, v, given=[(B * u, B * v)]),
    "rooting a hypothesis": lambda: prove(c, t, given=[(c**2, t**2)]),
    "rooting a matrix hypothesis": lambda: prove(A, M, given=[(A * A, M * M)]),
    "a contradiction": lambda: prove(u, v, given=[(dot(x, x), -1)]),
    "a hypothesis that loops": lambda: prove(A * x, x, given=[(x, A * A * x)]),
    "a singular array": lambda: prove(inv(Matrix([[1, 2], [2, 4]])), Matrix([[1, 0], [0, 1]])),
    "exponential of a product": lambda: prove(exp(c * t), exp(c) * exp(t)),
}


@pytest.mark.parametrize("name", TRUE)
def test_true_for_every_dimension(name):
    assert TRUE[name]().mark.startswith("proved")


@pytest.mark.parametrize("name", MORE_TRUE)
def test_true(name):
    assert MORE_TRUE[name]().mark.startswith("proved")


@pytest.mark.parametrize("name", FALSE | MORE_FALSE)
def test_false(name):
    with pytest.raises(NotProved):
        (FALSE | MORE_FALSE)[name]()


def test_a_refusal_shows_what_is_left_over():
    with pytest.raises(NotProved, match=r"leaves 2\*\(u.T\*v\)") as refusal:
        prove(dot(u + v, u + v), dot(u, u) + dot(v, v))
    assert refusal.value.leftover == "2*(u.T*v)"


def test_a_malformed_claim_leaves_nothing_over():
    with pytest.raises(NotProved, match="The shapes differ") as refusal:
        prove(x, x.T)
    assert refusal.value.leftover is None
    assert refusal.value.counterexample is None


def test_the_mark_claims_only_what_was_shown():
    pair = vector("p", 2)
    assert prove(x + x, 2 * x).mark == "proved for every $d$"
    assert prove(pair + pair, 2 * pair).mark == "proved for $d = 2$"
    assert prove(c + c, 2 * c).mark == "proved"
    assert prove(c / c, 1).mark == "proved, wherever defined"


@pytest.mark.parametrize(
    ("expression", "tex"),
    [
        (dot(x - u, inv(S) * (x - u)), r"(x - u)^\top \Sigma^{-1} (x - u)"),
        (-dot(x - u, x - u) / (2 * sigma**2), r"-\frac{\lVert x - u \rVert^2}{2 \sigma^{2}}"),
        (log(t) - log(c), r"\ln t - \ln c"),
        (x - (u - v), "x - (u - v)"),
        ((A * M).T, r"(A M)^\top"),
        (-(c + t) * x, "-(c + t) x"),
        ((c / t) / 2, r"\frac{1}{2} \frac{c}{t}"),
        (vector("xbar_i0", d), r"\bar{x}_{i0}"),
    ],
)
def test_terms_are_set_in_the_order_written(expression, tex):
    assert expression._repr_latex_() == rf"$\displaystyle {tex}$"


def test_a_name_is_explained_the_first_time_only():
    step = define("w_{first}", u - v)
    first, second = prove(step + v, u), prove(step - u, -v)
    assert "u - v" in repr(first)
    assert "u - v" not in repr(second)
    assert "u - v" in repr(prove(step + v, u))  # as when a cell is run again


def test_evaluate_follows_the_expression():
    values = {x: [1, 2], S: [[2, 1], [1, 1]], c: 3}
    assert evaluate(c * dot(x, inv(S) * x) + d * det(S), values) == pytest.approx(3 * 5 + 2)
    with pytest.raises(ValueError, match="No value was given for u"):
        evaluate(u, values)
