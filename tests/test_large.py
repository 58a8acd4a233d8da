"""Samples of many blocks, where rounding has room to pile up."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

import discnotes as dn
from tests import textbook

X, y = textbook.random_sample(3, d=4, counts=(200_000, 70_001, 50))


@pytest.mark.parametrize("case", ["spherical", "shared", "separate"])
@pytest.mark.parametrize("order", [slice(None), np.argsort(y)], ids=["shuffled", "sorted"])
def test_blocks_add_up(case, order):
    got = dn.fit(X[order], y[order], case).predict_log_proba(X)
    assert_allclose(got, textbook.log_posteriors(X, y, X, case), rtol=1e-9, atol=1e-9)


@pytest.mark.parametrize("d", [17, 50, 64, 65])
def test_slabs_add_up(d):
    rows, labels = textbook.random_sample(0, d, counts=(7001, 3000, 100))
    want = textbook.scatters(rows, labels)[2].sum(axis=0)
    assert_allclose(dn.scatter(rows, labels).within, want, rtol=0, atol=1e-12 * want.max())


@pytest.mark.parametrize("case", ["shared", "separate"])
@pytest.mark.parametrize("first_row", [1, 1e7])
def test_dependence_is_seen_among_many_rows(case, first_row):
    rows = X.copy()
    rows[0] *= first_row
    with pytest.raises(dn.SingularCovarianceError, match="columns 0, 2, 3, 4 "):
        dn.fit(np.c_[rows, rows @ [0.3, 0, -1.7, 1]], y, case)


@pytest.mark.parametrize("gap", [1e-1, 1e-2, 3e-3, 1e-3, 1e-5, 1e-7])
@pytest.mark.parametrize("case", ["shared", "separate"])
def test_near_dependence_costs_only_its_share_of_digits(gap, case):
    mixed = np.c_[X[:, :3], X[:, :3].sum(axis=1) + gap * X[:, 3]]
    got = dn.fit(mixed, y, case).predict_log_proba(mixed[:500])
    want = textbook.log_posteriors(X, y, X[:500], case)
    tolerance = 1e-9 + 1e-13 / gap
    assert_allclose(got, want, rtol=tolerance, atol=tolerance)


def test_fitting_copies_only_a_little_of_the_input():
    rows = np.random.default_rng(0).standard_normal((len(y), 50), dtype=np.float32)
    tracemalloc.start()
    dn.fit(rows, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 0.2 * rows.nbytes


def test_an_impossible_scatter_is_refused():
    with pytest.raises(dn.TooLargeError, match="200,000 × 200,000"):
        dn.scatter(np.zeros((4, 200_000)), [0, 0, 1, 1])


def test_equal_means_give_roots_of_exactly_zero():
    rows = np.random.default_rng(0).normal(0.1, 1, size=(300, 3))
    c = dn.canonical(
        np.vstack([rows, rows[::-1], rows[np.r_[7:300, :7]]]), np.repeat([0, 1, 2], 300)
    )
    assert c.roots.tolist() == [0, 0]
    assert np.isnan(c.proportions).all()
