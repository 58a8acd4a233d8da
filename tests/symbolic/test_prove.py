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
    proof,
    prove,
    scalar,
    trace,
    vector,
)
from tests.symbolic.statements import FALSE, TRUE, A, B, M, S, W, c, d, eye, sigma, t, u, v, x

r = dimension("r")
y = scalar("y")
G, F = matrix("G", d, invertible=True), matrix("F", d, columns=r)
N = matrix("N", d, positive_semidefinite=True)


def spread(n):
    """A multiple of the identity that is positive, though it does not look so multiplied out."""
    return (1 - c) ** 2 * Identity(n) + Identity(n)


def whitened_ratio(inverse):
    b = G.T * u
    whitened = dot(b, inverse * B * inverse.T * b) / dot(b, b)
    return prove(whitened, dot(u, B * u) / dot(u, G * G.T * u), given=[(inverse * G, eye)])


MORE_TRUE = {
    "an inverse given as a hypothesis": lambda: whitened_ratio(A),
    "the same, declared invertible": lambda: whitened_ratio(matrix("H", d, invertible=True)),
    "a hypothesis names the inverse": lambda: prove(inv(G), A, given=[(A * G, eye)]),
    "a square one-sided inverse": lambda: prove(M * A, eye, given=[(A * M, eye)]),
    "a relation beside other unknowns": lambda: prove(
        y * c * t + log(sigma), y + log(sigma), given=[(c * t, 1)]
    ),
    "traces of two sizes": lambda: prove(2 * trace(inv(spread(5))), 5 * trace(inv(spread(2)))),
    "a third derivative at zero": lambda: prove((t**2).diff(t).diff(t).diff(t).subs(t, 0), 0),
    "a fifth derivative at zero": lambda: prove(((t * c) ** 3).diff(t, 5).subs(t, 0), 0),
    "slope of a negative power": lambda: prove(
        ((sigma * S) ** -2).diff(sigma), -2 * inv(S * S) / sigma**3
    ),
    "a hypothesis about another symbol": lambda: prove((y * t).diff(t), c, given=[(y, c)]),
    "a slope as a hypothesis": lambda: prove(c, 0, given=[((c * t + t**2).diff(t).subs(t, 0), 0)]),
    "a logarithm to a base": lambda: prove(log(8, 2, evaluate=False), 3),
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
    "inverses of two sizes": lambda: prove(trace(inv(spread(5))), trace(inv(spread(2)))),
    "inverses of two dimensions": lambda: prove(det(inv(spread(d))), det(inv(spread(r)))),
    "a derivative ignores a hypothesis": lambda: prove(y.diff(t), 0, given=[(y, t**2)]),
    "the same, through a third symbol": lambda: prove(y.diff(t), 0, given=[(y, c), (c, t)]),
    "the same, for a vector": lambda: prove(x.diff(t), 0, given=[(x, t * u)]),
    "the same, inside a name": lambda: prove(define("f", y.diff(t)), 0, given=[(y, t)]),
    "the same, inside a hypothesis": lambda: prove(t, 0, given=[(y, t**2), (y.diff(t), 2 * t)]),
    "a substitution ignores a hypothesis": lambda: prove(y.subs(t, 0), t**2, given=[(y, t**2)]),
    "the same, in a name": lambda: prove(define("f", y).subs(t, 0), t, given=[(y, t)]),
    "the same, of a vector": lambda: prove(u.subs(x, v), 2 * x, given=[(u, 2 * x)]),
    "a symbol that looks like a function": lambda: prove(scalar("y(t)").diff(t), 0),
    "a slope where there is no value": lambda: prove(log(c).diff(c).subs(c, -1), -1),
    "a root of a negative number": lambda: prove(sqrt(c) ** 2, -1, given=[(c, -1)]),
    "a sine beyond one": lambda: prove(c * 0 * sp.asin(2), 0),
    "a base that is dropped": lambda: prove(log(8, 2, evaluate=False), log(8)),
    "symbols that do not commute": lambda: prove(c * sp.Symbol("Z", commutative=False), 0),
    "a contradiction in two steps": lambda: prove(u, u, given=[(sigma, c), (c, -1)]),
    "half a dimension": lambda: prove(2 * d, 1, given=[(d, Rational(1, 2))]),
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


@pytest.mark.parametrize("guarded", [True, False])
@pytest.mark.parametrize("name", FALSE | MORE_FALSE)
def test_false(name, guarded, monkeypatch):
    if not guarded:
        monkeypatch.setattr(proof, "find_counterexample", lambda *arguments: None)
    with pytest.raises(NotProved):
        (FALSE | MORE_FALSE)[name]()


def test_a_decimal_is_proved_with_only_if_the_computer_holds_it_exactly():
    assert str(1 / 2 * x) == str(Rational(1, 2) * x)
    prove(0.25 * x + 3 / 4 * x, 1.0 * x)
    tenth = 0.1 * x  # it may be written, but nothing is proved about it
    with pytest.raises(NotProved, match="not exact"):
        prove(tenth, x / 10)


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
    assert prove(pair * define("d", 5), 5 * pair).mark == "proved for these sizes"
    assert prove(c + c, 2 * c).mark == "proved"
    assert prove(c / c, 1).mark == "proved, wherever defined"
    assert prove(sp.asin(sp.Symbol("z")) * c, c * sp.asin(sp.Symbol("z"))).mark.endswith("defined")


def test_evaluate_follows_the_expression():
    values = {x: [1, 2], S: [[2, 1], [1, 1]], c: 3}
    assert evaluate(c * dot(x, inv(S) * x) + d * det(S), values) == pytest.approx(3 * 5 + 2)
    with pytest.raises(ValueError, match="No value was given for u"):
        evaluate(u, values)
