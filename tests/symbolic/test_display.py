"""What is displayed is true as read, and does not depend on what was displayed before."""

import re

import pytest
from IPython.core.formatters import DisplayFormatter
from sympy import Abs, Identity, exp, gamma, log

from discnotes.symbolic import (
    NotProved,
    define,
    det,
    dimension,
    dot,
    index,
    inv,
    invertible,
    matrix,
    prove,
    scalar,
    to_sympy,
    total,
    trace,
    vector,
)
from discnotes.symbolic.lines import LINE
from discnotes.symbolic.typesetting import width
from tests.symbolic import derivations as book
from tests.symbolic.statements import A, M, S, c, d, eye, sigma, t, u, v, x

r = dimension("r")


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


@pytest.mark.parametrize(
    ("expression", "tex"),
    [
        (det(c), r"\det(c)"),
        (det(dot(u, v)), r"\det(u^\top v)"),
        (Abs(det(A)), r"\lvert \det(A) \rvert"),
        (trace(eye) - trace(Identity(r)), r"\operatorname{tr}(I_{d}) - \operatorname{tr}(I_{r})"),
        (trace(Identity(r)) * x, r"\operatorname{tr}(I_{r}) x"),
        (trace(Identity(2)) + d, r"\operatorname{tr}(I_{2}) + d"),
        (scalar("ab") ** 2, "(ab)^{2}"),
        (scalar("2a") ** 2, "(2a)^{2}"),
        (scalar("(a + b)(a - b)") ** 2, "((a + b)(a - b))^{2}"),
        (2 * scalar(r"a \pm b"), r"2 (a \pm b)"),
        (exp(c) + scalar("e"), r"\exp(c) + e"),
        (gamma(to_sympy(c)) * t, r"\Gamma(c) t"),
        (log(scalar("p(x)")) * t, r"(\ln p(x))\, t"),
        (dot(u, v * log(c)) * t, r"(u^\top v \ln c)\, t"),
        (t ** (log(c) / 2), r"t^{\frac{1}{2} \ln c}"),
        (dot(u, x.diff(t)) * t, r"\left( u^\top \frac{\partial}{\partial t} x \right)\, t"),
    ],
)
def test_what_could_be_misread_is_spelt_out(expression, tex):
    assert expression._repr_latex_() == rf"$\displaystyle {tex}$"


def test_the_text_has_the_brackets_that_python_needs():
    assert repr(2 * define("c - t", c - t)) == "2*(c - t)"
    assert str(define("r^2", c) ** 2) == "(r^2)**2"
    assert str(A * (u.T * v)) == "A*(u.T*v)"
    assert str(trace(Identity(5)) - trace(Identity(2))) == "trace(I_5) - trace(I_2)"


def test_a_value_is_not_put_into_a_neighbouring_factor():
    assert r"t (\left. f \right|_{t = 0})" in (t * define("f", t + 1).subs(t, 0))._repr_latex_()


def test_a_name_is_spelt_out_whatever_was_shown_before():
    difference, both = define("w", u - v), define("w", u + v)
    for _ in range(2):
        assert "where w = u - v" in repr(prove(difference + v, u))
        assert "where w = u + v" in repr(prove(both - v, u))
        assert "where w = u - v" in repr(prove(difference - u, -v))
        assert "where w = u - v" in repr(2 * difference)


def test_where_chooses_the_names_to_spell_out():
    w = define("w", u - v)
    z = define("z", 2 * w)
    assert repr(prove(z, w + w)).splitlines()[1:3] == ["where z = 2*w", "      w = u - v"]
    assert repr(prove(z, w + w, where=[w])).splitlines()[1:-1] == ["where w = u - v"]
    assert "where" not in repr(prove(z, w + w, where=[]))


def test_where_takes_a_name_that_is_assumed_invertible():
    A = matrix("A", dimension("d"))
    X = invertible(define("X", A + A.T))
    shown = repr(prove(inv(X) * X * A, A, where=[X])).splitlines()
    assert shown[1:-1] == ["given X is invertible", "where X = A + A.T"]
    with pytest.raises(TypeError, match="names made by define"):
        prove(A, A, where=[invertible(A)])


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        *[("c - t", c - t, c + t), ("c^2", c * c, c), ("2c", c + c, c), ("c t", t * c, t)],
        *[("3", 3, 2), ("2(c + t)", 2 * c + 2 * t, c + t), ("((c + t)/2)", (c + t) / 2, c)],
        ("(c + t)(c - t)", c**2 - t**2, c**2 + t**2),
    ],
)
def test_a_name_that_is_a_formula_must_be_true_of_its_value(name, right, wrong):
    assert prove(define(name, right) + c * t, right + c * t).mark == "proved"
    with pytest.raises(NotProved, match="A name reads as"):
        prove(define(name, wrong) + c * t, wrong + c * t)


def test_a_name_that_is_an_inverse_must_be_one():
    prove(define(r"\Sigma^{-1}", inv(S)) * S, eye)
    prove(define("A^{-1}", inv(invertible(A))) * A, eye)
    with pytest.raises(NotProved, match="A name reads as"):
        prove(define(r"\Sigma^{-1}", S), S)


def test_a_name_cannot_stand_for_something_with_the_same_name():
    with pytest.raises(NotProved, match="both called x"):
        define("x", x + u)


@pytest.mark.parametrize("name", ["", "5%", "a$b", "a & b", "a}", "a) + (b", "a = b", r"a \\ b"])
def test_a_name_cannot_break_the_formula_around_it(name):
    for make in (scalar, dimension, lambda name: vector(name, d), lambda name: define(name, c)):
        with pytest.raises(NotProved, match="cannot be a name"):
            make(name)


def test_a_tag_is_shown_and_recorded_in_the_output():
    data, metadata = DisplayFormatter().format(prove(x + x, 2 * x, tag="7.3"))
    assert data["text/plain"] == "x + x = 2*x\n(7.3) proved for every d"
    assert r"\text{(7.3)}\quad {\scriptstyle \checkmark" in data["text/latex"]
    assert metadata == {"tag": "7.3"}
    assert DisplayFormatter().format(prove(x + x, 2 * x))[1] == {}


@pytest.mark.parametrize("tag", [7.3, "", "7.3}", "$x$"])
def test_a_tag_cannot_break_the_formula_around_it(tag):
    with pytest.raises(NotProved, match="A tag is"):
        prove(c, c, tag=tag)


def test_a_sum_shows_its_limits_and_does_not_reuse_a_letter():
    i, s, q, P = book.i, book.s, book.q, book.P_i
    assert r"\sum_{i=1}^{K} P_i \sum_{i'=1}^{K} P_{i'}" in total(P * total(P, i), i)._repr_latex_()
    assert r"P_i - \sum_{i'=1}^{K} P_{i'}" in (P - total(P, i))._repr_latex_()
    assert r"\left( \sum_{i=1}^{K} P_i \right) c" in (total(P, i) * c)._repr_latex_()
    assert r"\sum_{s=q+1}^{d} \lambda_s" in total(book.lam_s, s > q)._repr_latex_()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("m", "m_k"),
        ("mu_0", "mu_0k"),
        ("g_i(x)", "g_k(x)"),
        ("g(x)", "g_k(x)"),
        ("S_min", "S_mink"),
        (r"\hat{P}", r"\hat{P}_{k}"),
    ],
)
def test_a_name_carries_its_free_indices(name, text):
    assert str(define(name, book.P_i).subs(book.i, book.k)) == text


def test_an_inequality_shows_its_gap_and_what_it_assumes():
    assert repr(book.TRUE["later maxima"]()).splitlines()[1:] == [
        "gap   total((lambda_q - lambda_s)*c_s**2, s >= q)/total(c_s**2, s >= q) >= 0",
        "given C*b_s = lambda_s*b_s for all s",
        "      dot(b_r, b_s) = delta(r, s) for all r, s",
        "      total(b_s*b_s.T, s) = I",
        "      c_s = 0 for all s < q",
        "      lambda_q - lambda_s >= 0 for all s >= q",
        "where c_s = dot(b_s, b)",
        "proved for every d, wherever defined",
    ]


def test_a_law_and_an_assumed_inverse_are_shown():
    assert "X_ij ~ N(mu_i, Sigma) independently" in repr(book.TRUE["E[W]"]())
    assert "given W is invertible" in repr(book.TRUE["leverages add to d"]())


def test_the_mark_names_every_size():
    assert book.TRUE["centred means"]().mark == "proved for every $d$, $K$ and $n_i$"
    assert prove(total(c, index("h", 3)), 3 * c).mark == "proved for these sizes"
    P, Q = matrix("P", 1), matrix("Q", 1)  # larger ones would not commute
    assert prove(d * P * Q, d * Q * P).mark == "proved for every $d$, other sizes as given"


@pytest.mark.parametrize(
    "name", ["T = W + B", "E[W]", "Chernoff's square is completed", "later maxima"]
)
def test_a_chain_has_one_relation_to_a_line_and_each_line_fits(name):
    chain = book.TRUE[name]()._repr_latex_().split(r" \\[4pt] &")[0]
    for line in re.sub(r"\$\\displaystyle|\\(begin|end)\{aligned\}(\[t\])?|&", "", chain).split(
        r"\\"
    ):
        assert len(re.findall(r" = |^ *= |\\le ", line)) <= 1
        assert width(line) <= LINE + 4, line
        assert line.count(r"\left") == line.count(r"\right")
