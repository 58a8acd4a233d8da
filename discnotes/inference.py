"""Tests of the canonical roots, and of equal covariances (chapter 11).

Each p-value supposes independent rows from normal classes that share one covariance.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes import display
from discnotes.cholesky import stack
from discnotes.covariance import Estimate
from discnotes.errors import SingularCovarianceError
from discnotes.factors import Factor
from discnotes.inputs import listed
from discnotes.labels import labelled
from discnotes.roots import canonical
from discnotes.tables import Record, Result


class FTest(Record, shown=display.f_test, eq=True):
    """A `statistic` of the roots, its `F` on `df1` and `df2` degrees of freedom, and `p_value`."""

    name: str
    statistic: float
    F: float
    df1: float
    df2: float
    p_value: float
    lower_bound: bool  # whether the true p-value may be larger


class Manova(Record, Mapping[str, FTest], shown=display.manova):
    """Four tests of equal means, by name."""

    _tests: dict[str, FTest]

    def __getitem__(self, name: str) -> FTest:
        if name not in self._tests:
            raise KeyError(f"The tests are {listed(self._tests)}; got {name!r}.")
        return self._tests[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tests)

    def __len__(self) -> int:
        return len(self._tests)


class DimensionTests(Result, tuple[FTest, ...]):
    """For each root in turn, a test that it and all later roots are zero in the population."""

    tables = display.dimension_tests


class BoxM(Record, shown=display.box_m, eq=True):
    """Box's `statistic` M, its corrected value `chi2` on `df` degrees of freedom, and `p_value`."""

    statistic: float
    chi2: float
    df: int
    p_value: float


def manova(X: Any, y: Any, *, feature_names: Sequence[Hashable] | None = None) -> Manova:
    """Test that all classes have one mean, by "wilks", "pillai", "hotelling_lawley" and "roy".

    Each has a `statistic`, an `F` on `df1` and `df2` degrees of freedom, and a `p_value`, as
    in R. With one root, all four are the same exact test. With more, Roy's statistic is λ₁ and
    its p-value is only a lower bound.

    >>> iris = dn.datasets.load("iris")
    >>> wilks = dn.manova(iris.X, iris.y)["wilks"]
    >>> round(wilks.statistic, 6), round(wilks.F, 3), wilks.df1, wilks.df2
    (0.023439, 199.145, 8.0, 288.0)
    """
    roots, n, d, K = _roots(X, y, feature_names)
    q, larger, spare = len(roots), max(d, K - 1), n - K - d
    hotelling_df2 = q * (spare - 1) + 2
    if hotelling_df2 <= 0:
        raise ValueError(
            f"The Hotelling–Lawley test needs {n + 1:,} rows for {d:,} features and {K:,} classes, "
            f"and has {n:,}. Add a row or drop a column, or take Wilks' test from dimension_tests."
        )
    V, U = np.sum(roots / (1 + roots)), roots.sum()
    rest = np.sum(1 / (1 + roots))  # q − V, which subtraction would lose when the roots are huge
    tests = {
        "wilks": _wilks("Wilks", roots, n, d, K),
        "pillai": _f_test("Pillai", V, V / rest, q * larger, q * (spare + q)),
        "hotelling_lawley": _f_test("Hotelling–Lawley", U, U / q, q * larger, hotelling_df2),
        "roy": _f_test("Roy", roots[0], roots[0], larger, spare + q, lower_bound=True),
    }
    return Manova(tests)


def dimension_tests(
    X: Any, y: Any, *, feature_names: Sequence[Hashable] | None = None
) -> DimensionTests:
    """Test each root together with all later ones, by their Wilks' Λ and Rao's F.

    Read the tests in order, and stop at the first that does not reject.

    >>> iris = dn.datasets.load("iris")
    >>> [round(test.statistic, 4) for test in dn.dimension_tests(iris.X, iris.y)]
    [0.0234, 0.778]
    """
    roots, n, d, K = _roots(X, y, feature_names)
    q = len(roots)
    names = [f"roots {r} to {q}" for r in range(1, q)] + [f"root {q}"]
    return DimensionTests(_wilks(names[k], roots, n, d, K, k) for k in range(q))


def box_m(X: Any, y: Any, *, feature_names: Sequence[Hashable] | None = None) -> BoxM:
    """Test that all classes have one covariance, by M = Σ (n_i − 1) ln(det S / det S_i).

    The `p_value` is from Box's χ² approximation. Heavy tails alone can make it tiny.

    >>> iris = dn.datasets.load("iris")
    >>> test = dn.box_m(iris.X, iris.y)
    >>> round(test.chi2, 3), test.df
    (140.943, 20)
    """
    from scipy.special import chdtrc

    sample = labelled(X, y, feature_names)
    (n, d, K), freedom = sample.shape, sample.counts - 1
    with _unregularised():
        roots = [factor.R for factor in Estimate(sample, "separate").factors]
    pooled = Factor(stack(list(np.sqrt(freedom / (n - K))[:, None, None] * roots)))

    # Whiten by S, so that S_i = UᵀU with U triangular. The traces of the S_i then average d, so
    # M = Σ (n_i − 1)(tr S_i − d − ln|S_i|), a sum in which nothing is negative and nothing cancels.
    U = np.array([pooled.whiten(R) for R in roots])
    logs = 2 * np.log(abs(U.diagonal(0, 1, 2)))
    M = freedom @ (np.square(np.triu(U, 1)).sum(axis=(1, 2)) + (np.expm1(logs) - logs).sum(axis=1))

    c = (np.sum(1 / freedom) - 1 / (n - K)) * (2 * d**2 + 3 * d - 1) / (6 * (d + 1) * (K - 1))
    chi2, df = (1 - c) * M, (K - 1) * d * (d + 1) // 2
    return BoxM(float(M), float(chi2), df, float(chdtrc(df, chi2)))


def _roots(X: Any, y: Any, names: Sequence[Hashable] | None) -> tuple[NDArray, int, int, int]:
    """Return the roots, n, d and K: all that a test of the means depends on."""
    with _unregularised():
        c = canonical(X, y, feature_names=names)
    return c.roots, int(c.counts.sum()), len(c.mean), len(c.counts)


@contextmanager
def _unregularised() -> Iterator[None]:
    """Shrinkage or pooling would change a test's null law, so offer other remedies."""
    try:
        yield
    except SingularCovarianceError as error:
        raise SingularCovarianceError(
            error.args[0], "A test cannot be regularised, so use more rows, or fewer columns."
        ) from None


def _wilks(name: str, roots: NDArray, n: int, d: int, K: int, k: int = 0) -> FTest:
    """Rao's F for Wilks' Λ of the roots after the first k."""
    minus_log = np.log1p(roots[k:]).sum()  # Λ itself may underflow, or round to 1
    a, b = d - k, K - 1 - k
    # Rao's ratio is 1 whenever a or b is 1, except that it is 0/0 if the other is 2.
    t = 1 if min(a, b) == 1 else np.sqrt((a**2 * b**2 - 4) / (a**2 + b**2 - 5))
    df2 = (n - 1 - (d + K) / 2) * t - a * b / 2 + 1
    return _f_test(name, np.exp(-minus_log), np.expm1(minus_log / t), a * b, df2)


def _f_test(
    name: str, statistic: float, ratio: float, df1: float, df2: float, lower_bound: bool = False
) -> FTest:
    """Treat `ratio` as a between sum of squares over a within one, as in a one-way analysis."""
    F, df1, df2 = float(ratio * df2 / df1), float(df1), float(df2)
    return FTest(name, float(statistic), F, df1, df2, _f_tail(F, df1, df2), lower_bound)


def _f_tail(F: float, df1: float, df2: float) -> float:
    """Return the area under the F density to the right of F."""
    from scipy.special import betaln, fdtrc, roots_laguerre

    p = fdtrc(df1, df2, F)
    if p < 1e-200 and df1 < 100:
        # Here SciPy can lose every digit well before p underflows. But so far out, the beta
        # integral is a factor that logarithms can hold, times ∫ e⁻ᵘ f(u) du for a gentle f.
        (u, weights), a, b, r = roots_laguerre(20), df2 / 2, df1 / 2, F * df1 / df2
        log_factor = -a * np.log1p(r) - (b - 1) * np.log1p(1 / r) - np.log(a) - betaln(a, b)
        p = np.exp(log_factor) * (weights @ (1 - np.expm1(-u / a) / r) ** (b - 1))
    return float(p)
