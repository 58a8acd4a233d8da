"""Scatter whose small variances cannot be read from its sums of products.

The rows are built from whole numbers and powers of two, so they are stored exactly. An
invertible map changes no posterior, so the well-conditioned rows before it give the answer.
"""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import discnotes as dn
from tests import textbook

each_case = pytest.mark.parametrize("case", ["shared", "separate"])


def whole_numbers(d, counts=(300, 256, 280)):
    X, y = textbook.random_sample(d, d, counts)
    return np.round(20 * X), y


def nested(bits):
    """Return a map under which each column differs from the last by 2⁻ᵇ of a new feature."""
    return np.triu(np.ones((len(bits), len(bits)))) * 0.5 ** np.array(bits)[:, None]


@each_case
@pytest.mark.parametrize(
    "bits",
    [[0, 0, 14], [0, 12, 12, 12], [0, 11, 22, 33], [0, 30, 0, 15, 0], [0] + [20] * 39, range(30)],
)
@pytest.mark.parametrize("units", [1, 2.0**-390, 2.0**-600, 2.0**600])
def test_several_small_variances_each_keep_their_digits(bits, units, case):
    Z, y = whole_numbers(len(bits))
    X = Z @ nested(bits) * units
    want, tolerance = textbook.log_posteriors(Z, y, Z, case), 1e-9 + 2.0 ** (max(bits) - 46)
    assert_allclose(dn.fit(X, y, case).predict_log_proba(X), want, tolerance, tolerance)


@each_case
@pytest.mark.parametrize("bits", [8, 14, 20, 27, 35])
def test_an_exact_dependence_is_seen_among_near_ones(bits, case):
    Z, y = whole_numbers(4)
    X = Z @ nested([0, 0, 0, bits])
    X = np.c_[X, 3 * X[:, 3] - 2 * X[:, 2]]
    with pytest.raises(dn.SingularCovarianceError, match="2, 3, 4"):
        dn.fit(X, y, case)
    got = dn.fit(X, y, case, restrict="span").predict_log_proba(X)
    tolerance = 1e-9 + 2.0 ** (bits - 46)
    assert_allclose(got, textbook.log_posteriors(Z, y, Z, case), tolerance, tolerance)


def test_only_one_class_need_be_nearly_flat():
    Z, y = whole_numbers(3)
    A = nested([0, 0, 24])
    X = np.where((y == 1)[:, None], Z @ A, Z)
    _, means, own, _ = textbook.scatters(Z, y)
    g = textbook.discriminants(Z[y == 1], means[[1]], [own[1] / 255], [np.mean(y == 1)])
    got = dn.fit(X, y, "separate").discriminants(X[y == 1])[:, [1]]
    assert_allclose(got, g + 24 * np.log(2), atol=1e-6)


@pytest.mark.parametrize("shrinkage", [0.1, 1])
def test_shrunk_roots_of_dependent_columns_are_read_against_the_real_scatter(shrinkage):
    Z, y = whole_numbers(3)
    X = np.c_[Z, Z @ nested([0, 20, 20]), Z.sum(axis=1)]
    _, _, own, B = textbook.scatters(X, y)
    c, W, a = dn.canonical(X, y, shrinkage=shrinkage), own.sum(axis=0), np.arange(7.0)
    assert_allclose(c.ratio(a), a @ B @ a / (a @ textbook.shrink(W, shrinkage) @ a), rtol=1e-10)
    A = c.directions
    want = W @ A / np.sqrt(np.outer(W.diagonal(), (A.T @ W @ A).diagonal()))
    assert_allclose(c.structure("within"), want, atol=1e-10)


@pytest.mark.parametrize("n", [200_000, 800_000, 6_000_000])
def test_a_wild_first_row_spoils_no_variance(n):
    X, y = np.tile([[1.0], [-1.0], [2.0], [-2.0]], (n // 4, 1)), np.zeros(n, int)
    X[0], y[-2:] = 1e9, 1
    W = np.var(X[:-2]) * (n - 2) + 8
    variances = [dn.fit(X, y, case).covariance for case in ("spherical", "shared")]
    got = [dn.scatter(X, y).within.item(), *((n - 2) * np.squeeze(v) for v in variances)]
    assert_allclose(got, W, rtol=3e-11)  # ε for each row of a block, added in any order


@pytest.mark.parametrize("size", [1e-130, 1e-200, 1e-300])
def test_a_column_too_small_to_square_is_not_taken_for_a_constant(size):
    X, y = np.array([[0, 1], [1, 2], [-1, 4], [0, 0], [2, 7], [-2, 3]]), np.repeat([0, 1], 3)
    got = dn.fit(X * [size, 1], y).predict_log_proba(X * [size, 1])
    assert_allclose(got, textbook.log_posteriors(X, y, X, "shared"), rtol=1e-12)


@pytest.mark.parametrize("seed", range(60))
def test_the_plain_span_is_the_span_by_svd(seed, monkeypatch):
    rng, y = np.random.default_rng(seed), np.arange(60) % 3
    X = rng.normal(size=(60, 5)) + rng.normal(size=(3, 5))[y] * 10.0 ** rng.choice([0, 4, 8])
    leak = [0, y, rng.normal(size=60)][seed % 3] * 10.0 ** -rng.integers(0, 17)
    X = np.c_[X, X @ rng.normal(size=5) + leak] * 10.0 ** rng.integers(-6, 6, size=6)

    def posteriors():
        try:
            return dn.fit(X, y, restrict="span").predict_proba(1.001 * X)
        except dn.SingularCovarianceError:
            return np.nan

    plain = posteriors()
    monkeypatch.setattr("discnotes._numerics.rank.PLAINLY_REAL", np.inf)
    np.testing.assert_allclose(plain, posteriors(), atol=1e-6)


@pytest.mark.parametrize("units", [1, 2.0**-900, 2.0**900])
@pytest.mark.parametrize("bits", [[0, 0, 0], [0, 11, 22, 33], range(30)])
def test_few_rows_and_many_are_measured_as_precisely(bits, units):
    Z, y = whole_numbers(len(bits))
    X, want = Z @ nested(bits) * units, textbook.log_posteriors(Z, y, Z, "separate")
    model, tolerance = dn.fit(X, y, "separate"), 1e-12 + 2.0 ** (max(bits) - 46)
    in_parts = np.vstack([model.predict_log_proba(part) for part in np.array_split(X, 9)])
    for found in (in_parts, model.predict_log_proba(X)):
        assert_allclose(found, want, tolerance, tolerance)


@each_case
@pytest.mark.parametrize("by_svd", [False, True])
def test_a_repeated_column_is_always_dropped(by_svd, case, monkeypatch):
    # In one or two such tables in a hundred, a singular vector is out by several units of noise.
    if by_svd:
        monkeypatch.setattr("discnotes._numerics.rank.PLAINLY_REAL", np.inf)
    for seed in range(400):
        rng, y = np.random.default_rng(seed), np.arange(240) % 3
        Z = rng.normal(size=(240, 4)) + rng.normal(size=(3, 4))[y]
        X = np.c_[Z, Z[:, 1]]
        found = dn.fit(X, y, case, restrict="span").predict_log_proba(X[:9])
        assert_allclose(found, textbook.log_posteriors(Z, y, Z[:9], case), atol=1e-9)


@pytest.mark.parametrize("sums", [0, 1, 3, 40])
@pytest.mark.parametrize("d", [5, 70, 150])
def test_the_span_of_many_columns_drops_sums_and_constants(d, sums):
    Z, y = whole_numbers(d)
    weights = np.random.default_rng(d).integers(-2, 3, size=(d, sums))
    X = np.c_[Z @ weights, np.full(len(Z), 0.3), Z]
    model = dn.fit(X, y, restrict="span")
    assert model.factors[0].dimension == d
    want = textbook.log_posteriors(Z, y, Z[:9], "shared")
    assert_allclose(model.predict_log_proba(X[:9]), want, 1e-8, 1e-8)
