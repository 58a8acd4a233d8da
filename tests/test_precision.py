"""Nothing real is taken for rounding, and nothing is printed with too few digits to use."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.exceptions import NotFittedError
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

import discnotes as dn
from discnotes.sklearn import CanonicalVariates, GaussianDiscriminant
from tests import textbook

both = pytest.mark.parametrize("Wrapper", [GaussianDiscriminant, CanonicalVariates])
y = np.arange(400) % 2
NOISE = np.random.default_rng(0).normal(size=(400, 3))


@both
@pytest.mark.parametrize(
    "faint",
    [
        51.5 + 6e-5 * y + 1.5e-5 * NOISE[:, 2],
        51.5 + 4e-6 * y,
        51.5 + 4e-5 * y * NOISE[:, 2],
        51.5 + NOISE[:, 0] + 6e-5 * y + 1.5e-5 * NOISE[:, 2],
    ],
    ids=["shifted", "by one step", "wider", "in a difference"],
)
def test_a_faint_signal_in_single_precision_is_never_dropped(Wrapper, faint):
    X = pd.DataFrame({"a": 51.5 + NOISE[:, 0], "b": NOISE[:, 1], "faint": faint}, dtype="float32")
    for restrict in ("auto", "span"):
        with pytest.raises(dn.SingularCovarianceError, match="'faint'.*float64"):
            Wrapper(restrict=restrict).fit(X, y)


@both
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_what_is_redundant_is_dropped_by_name(Wrapper, dtype):
    kind = (NOISE[:, 2] + y).round().clip(0, 2).astype(int)
    X = pd.DataFrame(np.c_[NOISE[:, 0], np.eye(3)[kind], np.full(400, 7)], columns=list("xpqrk"))
    scaled = StandardScaler().set_output(transform="pandas").fit_transform(X.astype(dtype))
    with pytest.warns(UserWarning, match="column 'k', and a combination of columns 'p', 'q', 'r'"):
        Wrapper().fit(scaled, y)


@pytest.mark.parametrize(
    "stored",
    [
        lambda X: pd.DataFrame(X).astype(pd.SparseDtype("float32", 0)),
        lambda X: pd.DataFrame(X).astype("Float32"),
        lambda X: pd.DataFrame(X).astype("category"),
        lambda X: np.fromiter(X.flat, object).reshape(X.shape),
        lambda X: list(X),
    ],
    ids=["sparse", "nullable", "categorical", "objects", "rows"],
)
def test_single_precision_is_recognised_in_any_container(stored):
    X = np.c_[NOISE, NOISE[:, 0] + NOISE[:, 1]].astype(np.float32)
    with pytest.raises(dn.SingularCovarianceError, match="columns 0, 1, 3"):
        dn.fit(stored(X), y)


def printed(table):
    return np.array([row.split()[1:] for row in table.text().splitlines()[2:]], dtype=float)


def percentages(seed):
    """Shares of a whole, rounded as a laboratory would, so that they nearly sum to 100."""
    rng = np.random.default_rng(seed)
    labels = np.arange(600) % 3
    shares = np.exp(0.2 * rng.normal(size=(600, 5)) + 0.2 * rng.normal(size=(3, 5))[labels])
    return (100 * shares / shares.sum(axis=1, keepdims=True)).round(2), labels


@pytest.mark.parametrize("case", ["spherical", "shared", "separate"])
@pytest.mark.parametrize("offset", [0, 1e3])
@pytest.mark.parametrize("seed", range(3))
def test_printed_weights_repeat_the_decisions(seed, offset, case):
    X, labels = percentages(seed)
    X += offset
    model = dn.fit(X, labels, case)
    linear, *quadratic = map(printed, model.coefficients().tables())
    g = linear[:, 0] + X @ linear[:, 1:].T
    if quadratic:
        g += np.einsum("nj,kjl,nl->nk", X, quadratic, X)
    want = textbook.log_posteriors(X, labels, X, case)
    assert_allclose(g - g[:, :1], want - want[:, :1], atol=0.01, rtol=0)

    linear, *quadratic = map(printed, model.boundary(1, 2).tables())
    lead = linear[0] + X @ linear[1:, 0] + sum(np.vecdot(X @ Q, X) for Q in quadratic)
    assert_allclose(lead, want[:, 1] - want[:, 2], atol=0.01, rtol=0)


def test_printed_canonical_coefficients_repeat_the_scores():
    X, labels = percentages(0)
    X[:, 0] += 0.05 * labels  # so that the signal lies in the sum, where the weights are huge
    c = dn.canonical(X, labels)
    assert_allclose((X - X.mean(axis=0)) @ printed(c.table("raw")), c.transform(X), atol=0.02)


def test_printed_means_show_their_difference():
    table = dn.GaussianClassifier([[1e6 + 0.1], [1e6 + 0.3]], 0.01).tables()[0]
    assert printed(table)[:, 1].tolist() == [1000000.1, 1000000.3]


def test_a_shrunk_analysis_says_so_in_every_table():
    wine = dn.datasets.load("wine")
    c = dn.canonical(wine, shrinkage=0.1)
    for kind in ("roots", "raw", "standardised", "within", "total", "means"):
        assert c.table(kind).title.endswith("with W shrunk by 0.1")
        assert "shrunk" not in repr(dn.canonical(wine).table(kind))
    assert "canonical correlation" not in repr(c)
    S = textbook.covariances(wine.X, wine.y, "shared", shrinkage=0.1)[0]
    assert_allclose(c.coefficients().T @ S @ c.coefficients(), np.eye(2), atol=1e-12)


@both
@pytest.mark.parametrize("fitted_before", [False, True])
def test_an_estimator_whose_fit_failed_is_not_fitted(Wrapper, fitted_before):
    estimator = Wrapper().fit(NOISE, y) if fitted_before else Wrapper()
    with pytest.raises(dn.SingularCovarianceError):
        estimator.fit(pd.DataFrame({"label": y, "x": NOISE[:, 0]}), y)
    with pytest.raises(NotFittedError):
        check_is_fitted(estimator)
