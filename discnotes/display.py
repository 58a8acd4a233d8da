"""The tables in which each kind of result shows itself. The numerical modules hold none."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from discnotes.inputs import choice
from discnotes.tables import MOST_ROWS, Table, feature_labels

if TYPE_CHECKING:
    from discnotes.bayes import BayesError
    from discnotes.boundary import Boundary
    from discnotes.classifier import GaussianClassifier
    from discnotes.coefficients import Coefficients
    from discnotes.inference import BoxM, DimensionTests, FTest, Manova
    from discnotes.roots import Canonical
    from discnotes.scatter_matrices import Scatter
    from discnotes.validation import LeaveOneOut

CASES = {1: "one spherical covariance", 2: "one shared covariance", 3: "a covariance for each"}
SMALLEST = 1e-290  # nearer to underflow, a number may have lost its digits


def classifier(model: GaussianClassifier) -> list[Table]:
    K, d = model.means.shape
    title = f"Case {model.case}: {K} normal classes with {CASES[model.case]}"
    title += f", σ² = {model.covariance:.4g}" if model.case == 1 else ""
    header = ["prior", *(f"mean {name}" for name in feature_labels(model.feature_names, d))]
    return [Table(title, model.classes, header, np.column_stack([model.priors, model.means]))]


def coefficients(c: Coefficients) -> list[Table]:
    names = feature_labels(c.feature_names, c.linear.shape[1])
    weights = np.column_stack([c.constant, c.linear])
    tables = [Table("Constant and linear terms", c.classes, ["constant", *names], weights)]
    if c.quadratic[0].diagonal().any():
        for label, W in zip(c.classes, c.quadratic, strict=True):
            tables.append(Table(f"Quadratic term of class {label}", names, names, W))
    return tables


def boundary(b: Boundary) -> list[Table]:
    (first, second), d = b._factors, len(b.linear)
    names = feature_labels(b.feature_names, d)
    title = f"Boundary between classes {b.classes[0]} and {b.classes[1]}: {b.kind}"
    weights = np.append(b.constant, b.linear)[:, None]
    tables = [Table(title, ["constant", *names], ["weight"], weights)]
    if b._shape.rising or b._shape.falling:
        rows = np.eye(min(d, MOST_ROWS), d)  # a wide model's whole Q might not fit in memory
        Q = (second.solve(rows) - first.solve(rows)) / 2
        tables.append(Table("Quadratic term", names, names, Q))
    return tables


def bayes_error(error: BayesError) -> list[Table]:
    row = [error.value, f"{error.standard_error:.2g}"]
    return [Table("Bayes error", ["error"], ["value", "standard error"], [row])]


def scatter(s: Scatter) -> list[Table]:
    names = feature_labels(s.feature_names, len(s.within))
    return [
        Table("Within-class scatter W", names, names, s.within, alike=True),
        Table("Between-class scatter B", names, names, s.between, alike=True),
    ]


def canonical(c: Canonical) -> list[Table]:
    return [c.table("roots"), c.table("standardised")]


def canonical_part(c: Canonical, kind: str) -> Table:
    choice(kind, ("roots", "raw", "standardised", "within", "total", "means"), "kind")
    variates = [f"variate {r + 1}" for r in range(len(c.roots))]
    names = feature_labels(c.feature_names, len(c.mean))
    if kind == "roots":
        columns = c.roots, c.proportions, c.proportions.cumsum(), c.correlations
        header = ["root", "proportion", "cumulative", "canonical correlation"]
        return Table("Canonical roots", variates, header, np.column_stack(columns))
    if kind == "means":
        return Table("Mean scores", c.classes, variates, c.transform(c.means))
    if kind in {"raw", "standardised"}:
        return Table(f"{kind.title()} coefficients", names, variates, c.coefficients(kind))
    title = "Within-class structure" if kind == "within" else "Total structure"
    return Table(title, names, variates, c.structure(kind))


def leave_one_out(result: LeaveOneOut) -> list[Table]:
    n = len(result.predicted)
    title = f"Leave-one-out: {n - result.confusion.trace():,} of {n:,} rows wrong"
    title += f" ({result.error_rate:.1%})"
    note = "Rows are true classes; columns are decisions."
    return [Table(title, result.classes, result.classes, result.confusion, note=note)]


def f_test(test: FTest) -> list[Table]:
    return _f_tests("Test of the roots", [test])


def manova(tests: Manova) -> list[Table]:
    return _f_tests("Tests of equal means", tests.values())


def dimension_tests(tests: DimensionTests) -> list[Table]:
    return _f_tests("Tests of dimension", tests, "Wilks' Λ")


def box_m(test: BoxM) -> list[Table]:
    row = [test.statistic, test.chi2, test.df, _positive(test.p_value, 3)]
    return [Table("Test of equal covariances", ["Box"], ["M", "χ²", "df", "p"], [row])]


def _f_tests(title: str, tests: Iterable[FTest], heading: str = "statistic") -> list[Table]:
    rows, note = {}, ""
    for test in tests:
        p = _positive(test.p_value, 3)
        if test.lower_bound:
            p = f"bound {p}" if test.p_value < SMALLEST else f"≥ {p}"
            note = f"{test.name}'s p is a lower bound. It is exact only if there is one root."
        # A statistic is truly zero only when F is. Otherwise it is a Λ that has underflowed.
        shown = [_positive(test.statistic), _positive(test.F)] if test.F else [test.statistic, 0]
        rows[test.name] = [*shown, int(test.df1), f"{round(test.df2, 1):.12g}", p]
    return [Table(title, rows, [heading, "F", "df1", "df2", "p"], rows.values(), note=note)]


def _positive(value: float, digits: int = 4) -> str:
    """Write a number that cannot be zero, as a bound if floating point has lost it."""
    return f"< {SMALLEST}" if value < SMALLEST else f"{value:#.{digits}g}".rstrip(".")
