"""restrict, shrinkage and pooling, against the formulas that define them."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import eigh

import discnotes as dn
from tests import textbook

CASES = ["spherical", "shared", "separate"]
SHAPES = {"tall": 4, "wider than a class": 15, "wider than n - K": 37, "wide": 60}


def data(d):
    X, y = textbook.random_sample(d, d)
    return X, y, np.random.default_rng(0).normal(size=(7, d))


def components(X, m):
    return np.linalg.svd(X - X.mean(axis=0))[2][:m].T


@pytest.mark.parametrize("d", SHAPES.values(), ids=SHAPES)
@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("divisor", ["unbiased", "mle"])
@pytest.mark.parametrize(("shrinkage", "pooling"), [(0.3, 0), (0.01, 0.4), (1, 0.4), (0.2, 1)])
def test_shrinkage_and_pooling(d, case, divisor, shrinkage, pooling):
    X, y, new = data(d)
    options = {"divisor": divisor, "shrinkage": shrinkage, "pooling": pooling}
    model, want = dn.fit(X, y, case, **options), textbook.covariances(X, y, case, **options)
    g = textbook.discriminants(new, model.means, want, model.priors)
    assert_allclose(model.discriminants(new), g, rtol=1e-10)
    posteriors = textbook.log_posteriors(X, y, new, case, **options)
    assert_allclose(model.predict_log_proba(new), posteriors, rtol=1e-9, atol=1e-9)
    stored = {"spherical": want[0][0, 0], "shared": want[0], "separate": want}[case]
    assert_allclose(model.covariance, np.array(stored), atol=1e-12, strict=True)


def test_pooling_alone_rescues_a_small_class():
    X, y, new = data(15)
    want = textbook.log_posteriors(X, y, new, "separate", pooling=0.1)
    assert_allclose(dn.fit(X, y, "separate", pooling=0.1).predict_log_proba(new), want, atol=1e-8)


@pytest.mark.parametrize("d", SHAPES.values(), ids=SHAPES)
@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("options", [{}, {"shrinkage": 0.3, "pooling": 0.5}])
def test_restricting_is_fitting_the_principal_components(d, case, options):
    X, y, new = data(d)
    V = components(X, 3)
    want = textbook.log_posteriors(X @ V, y, new @ V, case, **options)
    got = dn.fit(X, y, case, restrict=3, **options).predict_log_proba(new)
    assert_allclose(got, want, atol=1e-9)


@pytest.mark.parametrize("d", SHAPES.values(), ids=SHAPES)
@pytest.mark.parametrize(("shrinkage", "m"), [(0.3, None), (1, None), (0, 3), (0.3, 3), (0, 1)])
def test_roots(d, shrinkage, m):
    X, y, _ = data(d)
    V = np.eye(d) if m is None else components(X, m)
    _, _, own, B = textbook.scatters(X @ V, y)
    W = textbook.shrink(own.sum(axis=0), shrinkage)
    c = dn.canonical(X, y, shrinkage=shrinkage, restrict=m)
    assert_allclose(c.roots, eigh(B, W, eigvals_only=True)[::-1][:2], rtol=1e-9)
    assert_allclose(c.directions.T @ V @ W @ V.T @ c.directions, np.eye(len(c.roots)), atol=1e-10)
    assert_allclose([c.ratio(a) for a in c.directions.T], c.roots, rtol=1e-9)
    assert_allclose(c.structure("total"), np.corrcoef(X.T, c.transform(X).T)[:d, d:], atol=1e-10)


@pytest.mark.parametrize("case", ["shared", "separate"])
@pytest.mark.parametrize("units", [[1] * 6, [1e-9, 1, 1e7, 1e3, 1e-4, 1e12]])
def test_span_forgives_redundant_columns_in_any_units(case, units):
    def padded(X):
        return np.c_[X, X[:, 0], X @ [1, -2, 0.5], np.full(len(X), 0.1)]

    X, y, new = data(3)
    model = dn.fit(padded(X) * units, y, case, restrict="span")
    want = textbook.log_posteriors(X, y, new, case)
    assert_allclose(model.predict_log_proba(padded(new) * units), want, atol=1e-9)
    off_span = data(6)[2]
    in_plain_units = dn.fit(padded(X), y, case, restrict="span").predict_log_proba(off_span)
    assert_allclose(model.predict_log_proba(off_span * units), in_plain_units, atol=1e-9)


def test_span_then_shrinkage_uses_the_dimension_and_lengths_of_the_span():
    X, y, _ = data(3)
    X = np.c_[X, 5 * X[:, 0] - X[:, 1]]
    Z = X @ components(X, 3)
    got = dn.fit(X, y, restrict="span", shrinkage=0.4).predict_log_proba(X)
    assert_allclose(got, textbook.log_posteriors(Z, y, Z, "shared", shrinkage=0.4), atol=1e-10)


def test_span_never_discards_a_perfect_separator():
    X, y = [[0, 0], [2, 0], [1, 1], [3, 1]], [1, 1, 2, 2]
    with pytest.raises(dn.SingularCovarianceError, match="column 1 "):
        dn.canonical(X, y, restrict="span")
    for s in (0.5, 1e-3, 1e-9):
        assert_allclose(dn.canonical(X, y, shrinkage=s).roots, 1 / (4 - 2 * s) + 1 / (2 * s))


def test_the_column_that_span_cannot_mend_is_named():
    X, y, _ = data(3)
    with pytest.raises(dn.SingularCovarianceError, match=r"columns 1, 4 "):
        dn.fit(np.c_[X, np.ones(len(y)), X[:, 1] + y], y, restrict="span")


@pytest.mark.parametrize("restrict", ["span", 2])
def test_restricting_does_not_hide_a_column_that_is_zero_in_one_class(restrict):
    for seed in range(300):
        X, y = textbook.random_sample(seed, 2, (40, 40))
        X[y == 0, 0] = 0
        with pytest.raises(dn.SingularCovarianceError, match="class 0 .* column 0 "):
            dn.fit(np.c_[X, 3 * X[:, 1]], y, "separate", restrict=restrict)


def test_wide_data_allows_n_minus_k_components_and_no_more():
    X, y, _ = data(60)
    assert dn.fit(X, y, restrict=35).predict(X).shape == y.shape
    for restrict in (36, "span", None):
        with pytest.raises(dn.SingularCovarianceError, match="restrict"):
            dn.fit(X, y, restrict=restrict)


@pytest.mark.parametrize("options", [{"restrict": 5}, {"shrinkage": 0.2}, {"shrinkage": 1}])
def test_very_wide_data_needs_no_square_matrix(options):
    y = np.arange(24) % 3
    X = np.random.default_rng(0).normal(size=(24, 20_000)) + y[:, None]
    tracemalloc.start()
    models = [dn.fit(X, y, case, **options) for case in CASES]
    models.append(dn.canonical(X, y, **options).classifier(1))
    assert all((model.predict(X) == y).all() for model in models)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 15 * X.nbytes
    with pytest.raises(dn.TooLargeError, match="2 GiB"):
        _ = models[1].covariance
