"""SymPy, given one of our expressions, gives its right answer or an error that names `to_sympy`.

Each call is run on our symbol t, and again on SymPy's own, whose result is the right answer.
"""

import pytest
import sympy as sp

from discnotes.symbolic import Expression, dimension, dot, prove, scalar, to_sympy, vector

OURS = scalar("t")
THEIRS = sp.Symbol("t", real=True)

# In these, T is always SymPy's own symbol, so they also try the two kinds mixed.
CALLS = """
solve(2*t - 1, t); solve(2*t - 1, T); solve(2*T - 1, t); solve(2*t - 1); solve([t + t - 1], [t])
solveset(2*t - 1, t); solveset(2*t - 1, T); solveset(2*T - 1, t); solveset(t*t - 4, t, Reals)
linsolve([2*t - 1], [t]); nonlinsolve([t*t - 4], [t]); nsolve(t*t - 4, t, 1); roots(t*t - 4, t)
real_roots(t*t - 4); nroots(t*t - 4); reduce_inequalities(t + t > 1, t)
(t + t).equals(2*t); (2*T).equals(t + t); simplify(t + t - 2*t); expand((t + 1)**2)
factor(t*t - 1); cancel((t*t - 1)/(t - 1)); together(1/t + t); apart(1/(t*t - 1), t)
collect(t + t, t); trigsimp(sin(t)**2 + cos(t)**2); powsimp(exp(t)*exp(t)); radsimp(1/(t + 1))
logcombine(log(t) + log(2)); nsimplify(t/2); (t/2).as_numer_denom(); cse(t*t + t*t)
Poly(t*t + t, t); Poly(t*t + t, T); Poly(T*T + T, t); Poly(t*t + t).degree(); degree(t*t, t)
LC(3*t*t, t); gcd(t*t - 1, t - 1); div(t*t, t); discriminant(t*t - 4, t); groebner([t + t], t)
limit(sin(t)/t, t, 0); limit(sin(t)/t, T, 0); limit(sin(T)/T, t, 0); limit_seq(t/(t + 1), t)
series(exp(t), t, 0, 3); series(exp(t), T, 0, 3); series(exp(T), t, 0, 3); residue(1/t, t, 0)
integrate(t*t, t); integrate(t*t, T); integrate(T*T, t); integrate(t*t, (T, 0, 1))
integrate(T*T, (t, 0, 1)); integrate(T, (T, 0, t)); summation(t, (T, 1, 3)); Integral(t, T).doit()
diff(t**3, t); diff(t**3, T); diff(T**3, t); diff(t**3, t, 2); diff(t**3, t, t); diff(t**3)
Derivative(t**3, T).doit(); hessian(t**3, [t]); (T*T).subs(t, 3); (T*T).subs({t: 3})
(t*t).subs(T, 3); (T*T).subs(T, t); (T*T).has(t); (t*t).has(T); (3*T).coeff(t); (3*t).coeff(t)
(t + t).is_polynomial(t); (t - t).is_zero; (t*t + 1).is_positive; (t*t).is_nonnegative
(t + t).is_real; (t - t).is_constant(); (t*t).atoms(Symbol); (t + t).as_independent(t)
t in (t + t).free_symbols; T in (t + t).free_symbols; (t*t).xreplace({t: 3}); (t*t).replace(t, 3)
(T*T).xreplace({t: 3}); (T*T).replace(t, 3); (T*T).is_constant(t); (T*T).evalf(subs={t: 3})
ask(Q.positive(t*t + 1)); refine(Abs(t), Q.positive(t)); count_ops(t*t)
lambdify(t, t*t)(3); lambdify(T, t*t)(3); lambdify(t, T*T)(3)
N(t - t + pi); (t*t).evalf(subs={t: 3}); float((t*t).subs(t, 3)); int((t*t).subs(t, 3))
exp(t); log(t); log(t, 2); sqrt(t*t); sin(t); cos(t); tan(t); atan(t); asin(t); atan2(t, 1)
sinh(t); tanh(t); erf(t); erfc(t); gamma(t); Abs(t + t); sign(t - t); floor(t); ceiling(t); re(t)
im(t); conjugate(t); Heaviside(t - t); binomial(t, 2); Mod(t + t, t); KroneckerDelta(t + t, 2*t)
Max(t, t + 1); Min(t, t + 1); Piecewise((1, t + t > 2*t), (0, True))
Piecewise((t, T > 0), (0, True)); Add(t, t); Mul(t, t)
Eq(t + t, 2*t); Ne(t + t, 2*t); Eq(t, T); t + 1 > t; t + 1 <= t; 0 < t*t + 1; T < t + 1
Interval(0, 1).contains(t - t); FiniteSet(0).contains(t - t); sorted([t + 1, t])
singular.rank(); singular.det(); singular.inv(); singular.eigenvals(); singular.eigenvects()
singular.nullspace(); singular.columnspace(); singular.rref(); singular.charpoly(); singular.pinv()
singular.trace(); singular.T; singular*singular; singular**2; singular**-1; singular.norm()**2
singular.LUsolve(Matrix([1, 2])); singular.solve(Matrix([t, 1])); singular.adjugate()
singular.subs(t, 3); singular.diff(t); singular.diff(T); singular.is_diagonalizable()
Matrix([t*t]).jacobian([t]); Matrix([[1, t + t], [2*t, 1]]).is_symmetric(); diag(t, t + t)
Matrix([[t - t]]).is_zero_matrix; Matrix([[1, t - t], [0, 1]]).is_diagonal()
Matrix([[1, 0], [t - t, 1]]).is_upper; Matrix([[t + t]]).equals(Matrix([[2*t]]))
diag(t*t + 1, 1).is_positive_definite; Matrix([t, t]).dot(Matrix([t, t]))
"""


def run(call, t):
    words = vars(sp) | {"t": t, "T": THEIRS, "singular": sp.Matrix([[t, t + t], [1, 2]])}
    return eval(call, words)


def translated(answer):
    """Return an answer in SymPy's own symbols, in one standard form."""
    if isinstance(answer, Expression):
        return sp.expand(to_sympy(answer))
    if isinstance(answer, sp.MatrixBase):
        return answer.applyfunc(translated)
    if isinstance(answer, list | tuple):
        return [translated(part) for part in answer]
    if isinstance(answer, sp.Basic) and answer.args and not isinstance(answer, sp.Poly):
        rebuilt = answer.func(*map(translated, answer.args))
        return rebuilt.expand() if isinstance(rebuilt, sp.Expr) else rebuilt
    return answer


@pytest.mark.parametrize("call", [c.strip() for c in CALLS.strip().replace("\n", ";").split(";")])
def test_the_right_answer_or_a_pointer(call):
    try:
        answer = run(call, OURS)
    except Exception as error:
        assert "to_sympy" in str(error)
    else:
        assert translated(answer) == translated(run(call, THEIRS))


@pytest.mark.parametrize("call", ["solve(e, x)", "diff(e, x)", "e.is_zero", "N(e)", "Eq(e, 0)"])
def test_a_scalar_made_of_vectors_is_not_taken_for_a_constant(call):
    x = vector("x", dimension("d"))
    with pytest.raises(Exception, match=r"to_sympy|a \+ t\*h"):
        eval(call, vars(sp) | {"x": x, "e": dot(x, x)})


def test_following_the_pointer_gives_the_answer():
    t = OURS
    assert sp.solveset(to_sympy(2 * t - 1), to_sympy(t)) == {sp.Rational(1, 2)}
    assert to_sympy(sp.Matrix([[t, t + t], [1, 2]])).rank() == 1
    assert prove(sp.erf(to_sympy(t)) + sp.erfc(to_sympy(t)), 1).mark == "proved"


def test_sympy_is_not_affected_by_what_it_was_given_before():
    sp.Matrix([[OURS, 1], [3, 2]]).det(method="laplace")
    assert sp.Matrix([[THEIRS, 1], [3, 2]]).det(method="laplace") == 2 * THEIRS - 3


def test_matrices_of_our_expressions_can_be_multiplied_and_shown():
    t = OURS
    product = sp.Matrix([t, t, 1]).T * sp.Matrix([t, t, -t])
    assert prove(product, 2 * t**2 - t).mark == "proved"
    assert "t t" in product._repr_latex_()
