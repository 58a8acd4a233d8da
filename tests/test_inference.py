"""Tests of the roots and of covariances, against R, SciPy, published figures and mpmath."""

import itertools
import json
import pickle
from collections.abc import Mapping, Sequence
from pathlib import Path

import mpmath as mp
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import discnotes as dn
from tests.recorded import recorded
from tests.textbook import random_sample, scatters

FUNCTIONS = [dn.manova, dn.dimension_tests, dn.box_m]
CROSS = np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]])


def assert_p(got, want):
    assert got == pytest.approx(want, rel=1e-6, abs=0) if want > 1e-290 else 0 <= got <= 1e-290


def crosses(size):
    """Three classes with W = 6I and B = size² diag(72, 24), so that the roots are known."""
    means = size * np.array([[-3, -1], [0, 2], [3, -1]])
    return (means[:, None] + CROSS).reshape(-1, 2), np.repeat([0, 1, 2], 4)


def numbers(result):
    tests = result.values() if isinstance(result, Mapping) else result
    return [(t.statistic, t.p_value) for t in (tests if hasattr(tests, "__len__") else [tests])]


@pytest.mark.parametrize("name", dn.datasets.NAMES)
def test_manova_agrees_with_r(name):
    X, y, R = recorded(name)
    tests = dn.manova(X, y)
    assert list(tests) == ["wilks", "pillai", "hotelling_lawley", "roy"]
    for key, test in tests.items():
        want = R["manova"][key]
        for field in ("statistic", "F", "df1", "df2"):
            assert_allclose(getattr(test, field), want[field], rtol=1e-9)
        assert_p(test.p_value, want["p"])


@pytest.mark.parametrize("name", dn.datasets.NAMES)
def test_dimension_tests_agree_with_r(name):
    X, y, R = recorded(name)
    tests, want = dn.dimension_tests(X, y), R["sequential_wilks"]
    for field, key in {"statistic": "wilks", "F": "rao_F", "df1": "df1", "df2": "df2"}.items():
        assert_allclose([getattr(test, field) for test in tests], want[key], rtol=1e-9)
    for test, p in zip(tests, np.ravel(want["rao_p"]), strict=True):
        assert_p(test.p_value, p)


@pytest.mark.parametrize("name", dn.datasets.NAMES)
def test_box_m_agrees_with_r(name):
    X, y, R = recorded(name)
    if (want := R["box_m"]) is None:
        with pytest.raises(dn.SingularCovarianceError, match="covariance of class"):
            dn.box_m(X, y)
        return
    test = dn.box_m(X, y)
    assert_allclose(
        [test.statistic, test.chi2, test.df], [want[k] for k in ("M", "chi2", "df")], 1e-9
    )


def test_published_iris_figures():
    X, y, _ = recorded("iris")
    tests, box = dn.manova(X, y), dn.box_m(X, y)
    wilks, first = tests["wilks"], tests["roy"].statistic
    roots = [first, tests["hotelling_lawley"].statistic - first]
    assert roots == pytest.approx([32.19193, 0.28539], abs=5e-6)
    assert wilks.statistic == pytest.approx(0.023439, abs=5e-7)
    assert [wilks.F, box.chi2] == pytest.approx([199.145, 140.943], abs=5e-4)
    assert (wilks.df1, wilks.df2, box.df) == (8, 288, 20)
    assert wilks.statistic == pytest.approx(0.02343863, abs=5e-9)
    assert [wilks.F, box.chi2] == pytest.approx([199.14534, 140.94305], abs=5e-6)


@pytest.mark.parametrize("counts", [(2, 1), (5, 8), (4, 1, 6), (3, 4, 5, 6), (2,) * 9])
def test_one_feature_gives_one_way_anova(counts):
    X, y = random_sample(1, 1, counts)
    want = stats.f_oneway(*(X[y == i, 0] for i in range(len(counts))))
    for test in [*dn.manova(X, y).values(), *dn.dimension_tests(X, y)]:
        assert_allclose([test.F, test.p_value], want, rtol=1e-10)
        assert (test.df1, test.df2) == (len(counts) - 1, len(y) - len(counts))


@pytest.mark.parametrize(("d", "counts"), [(2, (7, 9)), (2, (2, 2)), (3, (1, 8)), (9, (20, 11))])
def test_two_classes_give_the_exact_f(d, counts):
    X, y = random_sample(2, d, counts)
    (n1, n2), means, own, _ = scatters(X, y)
    n, gap = n1 + n2, means[0] - means[1]
    F = n1 * n2 / n * gap @ np.linalg.solve(own.sum(axis=0), gap) * (n - d - 1) / d
    for test in [*dn.manova(X, y).values(), *dn.dimension_tests(X, y)]:
        assert_allclose([test.F, test.p_value], [F, stats.f.sf(F, d, n - d - 1)], rtol=1e-9)
        assert (test.df1, test.df2) == (d, n - d - 1)


@pytest.mark.parametrize("power", [-30, -10, 0, 10, 30])
def test_tiny_and_huge_roots_keep_their_digits(power):
    tests = dn.manova(*crosses(2.0**power))
    with mp.workdps(80):
        first, second = (root * mp.mpf(4) ** power for root in (12, 4))
        wilks, V = 1 / (1 + first) / (1 + second), first / (1 + first) + second / (1 + second)
        exact = {
            "wilks": (wilks, (wilks**-0.5 - 1) * 16 / 4, 4, 16),
            "pillai": (V, V / (2 - V) * 18 / 4, 4, 18),
            "hotelling_lawley": (first + second, (first + second) * 14 / 8, 4, 14),
            "roy": (first, first * 9 / 2, 2, 9),
        }
        for key, (statistic, F, df1, df2) in exact.items():
            p = mp.betainc(df2 / 2, df1 / 2, 0, df2 / (df2 + df1 * F), regularized=True)
            got = [tests[key].statistic, tests[key].F, tests[key].p_value]
            assert_allclose(got, [float(statistic), float(F), float(p)], rtol=1e-11)


@pytest.mark.parametrize(
    ("d", "n", "root"), [(60, 3000, 0.65), (79, 3000, 0.68), (39, 3000, 0.65), (1, 10_000, 0.13)]
)
def test_the_far_tail_keeps_its_digits(d, n, root):
    X, y = random_sample(8, d, (n // 2, n // 2))
    _, means, own, _ = scatters(X, y)
    X = (
        X
        - means[y]
        + np.outer(y, np.linalg.cholesky(own.sum(axis=0))[:, 0]) * (4 * root / n) ** 0.5
    )
    with mp.workdps(60):
        want = mp.betainc((n - d - 1) / 2, d / 2, 0, 1 / mp.mpf(1 + root), regularized=True)
    assert 1e-290 < want < 1e-255
    assert_allclose(dn.manova(X, y)["wilks"].p_value, float(want), rtol=1e-9)


def test_equal_means_and_covariances_give_p_of_one():
    X, y = crosses(0)
    for function in FUNCTIONS:
        assert_allclose([p for _, p in numbers(function(X, y))], 1)
    assert 0 <= dn.box_m(X, y).statistic < 1e-25


def test_box_m_of_one_feature_is_bartletts_statistic_before_its_correction():
    X, y = random_sample(3, 1)
    test, want = dn.box_m(X, y), stats.bartlett(*(X[y == i, 0] for i in range(3)))
    c = 1 - test.chi2 / test.statistic
    assert_allclose(test.statistic / (1 + c), want.statistic, rtol=1e-11)


@pytest.mark.parametrize("stretch", [1 + 2.0**-20, 2.0**-300, 2.0**300])
def test_box_m_keeps_its_digits(stretch):
    X, y = np.vstack([CROSS, CROSS * [1, stretch]]) * 2.0**200, np.repeat([0, 1], 4)
    with mp.workdps(80):
        want = 6 * mp.log((1 + mp.mpf(stretch) ** 2) / (2 * mp.mpf(stretch)))
    assert_allclose(dn.box_m(X, y).statistic, float(want), rtol=1e-8)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_units_offsets_labels_and_containers_change_nothing(function):
    X, y = random_sample(4)
    X = np.round(X * 64)
    want, words = numbers(function(X, y)), np.array(["z", "$a$", "<b>"])[y]
    for same in (X * [1e-170, 1, 1e170], X + 2.0**20, X.astype("float32"), pd.DataFrame(X)):
        assert_allclose(numbers(function(same, words)), want, rtol=1e-9)


@pytest.mark.parametrize(("d", "K"), list(itertools.product([1, 2, 3, 8], [2, 3, 4, 12])))
def test_the_fewest_rows_give_numbers_or_a_clear_error(d, K):
    X, y = random_sample(5, d, (d + 1, *[1] * (K - 1)))
    assert all(0 < test.p_value < 1 and test.df2 >= 1 for test in dn.dimension_tests(X, y))
    if min(d, K - 1) == 1:
        assert all(0 < test.p_value < 1 for test in dn.manova(X, y).values())
    else:
        with pytest.raises(ValueError, match=f"Hotelling–Lawley test needs {d + K + 1} rows"):
            dn.manova(X, y)
    with pytest.raises(dn.SingularCovarianceError, match="Class 1 has one row.*more rows"):
        dn.box_m(X, y)
    with pytest.raises(dn.SingularCovarianceError, match=f"class 1 .* needs {d + 2} rows"):
        dn.box_m(*random_sample(5, d + 1, (d + 2, *[d + 1] * (K - 1))))
    fewer = np.delete(np.arange(len(y)), y.argmin())
    for function in FUNCTIONS:
        with pytest.raises(dn.SingularCovarianceError, match="row"):
            function(X[fewer], y[fewer])


@pytest.mark.parametrize("function", FUNCTIONS)
def test_messages_name_the_features(function):
    X, y = random_sample(6)
    X[:, 1] = 7
    with pytest.raises(dn.SingularCovarianceError, match="'mass' does not vary.*fewer columns"):
        function(X, y, feature_names=["length", "mass", "age"])
    X[3, 2] = np.nan
    with pytest.raises(ValueError, match="row 3.*'age'.*NaN"):
        function(X, y, feature_names=["length", "mass", "age"])


@pytest.mark.parametrize(
    "path",
    sorted(Path(__file__).with_name("data").glob("cases/*.json")),
    ids=lambda path: path.stem,
)
def test_hard_cases_give_numbers_exactly_when_their_covariances_exist(path):
    case = json.loads(path.read_text())
    X = np.array(case["X"], dtype=float).astype(case.get("dtype", float))
    if "priors" in case:  # the tests take none
        case["expect"]["refuse"] = []
    for function, job in [(dn.dimension_tests, "roots"), (dn.box_m, "separate")]:
        if job in case["expect"]["refuse"]:
            with pytest.raises(ValueError):
                function(X, case["y"])
        else:
            assert all(s >= 0 and 0 <= p <= 1 for s, p in numbers(function(X, case["y"])))


@pytest.mark.parametrize("name", ["iris", "digits"])
def test_roys_p_is_always_shown_as_a_lower_bound(name):
    tests = dn.manova(*recorded(name)[:2])
    for result in (tests, tests["roy"]):
        assert "lower bound" in repr(result) and "lower bound" in result._repr_html_()
    assert "lower bound" not in repr(tests["wilks"])


def test_what_underflows_is_shown_as_a_bound():
    X, y, _ = recorded("breast_cancer")
    assert dn.box_m(X, y).p_value == 0
    assert repr(dn.box_m(X, y)).endswith("< 1e-290")
    X, y = random_sample(7, 30, (3,) * 31)
    first = dn.dimension_tests(X + 1e8 * np.eye(31, 30)[y], y)[0]
    assert first.statistic == first.p_value == 0 and np.isfinite(first.F)
    assert repr(first).count("< 1e-290") == 2


def test_results_are_read_only_containers():
    X, y, _ = recorded("iris")
    tests, sequence = dn.manova(X, y), dn.dimension_tests(X, y)
    assert isinstance(tests, Mapping) and isinstance(sequence, Sequence)
    assert sequence[0].p_value == tests["wilks"].p_value and len(sequence[1:]) == 1
    assert pickle.loads(pickle.dumps(tests)) == tests
    with pytest.raises(KeyError, match="'pillai'"):
        tests["Pillai"]
    with pytest.raises(TypeError):
        tests["roy"] = None
    with pytest.raises(AttributeError):
        sequence[0].p_value = 1
