"""Each short cut for a large job gives what the plain way does, and huge jobs are refused."""

import io
import sys
from itertools import count, product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import log_softmax
from scipy.stats import multivariate_normal, norm

import discnotes as dn
from discnotes import _progress, errors
from discnotes._inputs.labels import encode
from discnotes._numerics import resamples
from discnotes.sklearn import GaussianDiscriminant


def table(n, d, K, seed=0):
    rng, y = np.random.default_rng(seed), np.arange(n) % K
    return rng.normal(size=(n, d)) + rng.normal(size=(K, d))[y], y


@pytest.mark.parametrize("offset", [0, 1e7])
@pytest.mark.parametrize(
    "shape",
    [
        *[(70_000, 3, 2), (3000, 40, 2), (3000, 40, 3), (3000, 40, 8), (3000, 30, 13)],
        *[(3000, 9, 25), (70_001, 2, 11), (7001, 4, 300), (30_001, 40, 5)],
    ],
)
def test_linear_scores_are_those_of_the_formula(shape, offset):
    X, y = table(*shape)
    X += offset
    rule, c = GaussianDiscriminant().fit(X, y), dn.canonical(X, y)
    model, steps = rule.model_, X[:, None] - rule.model_.means
    squared = np.vecdot(steps @ np.linalg.inv(model.covariance), steps)
    want = log_softmax(np.log(model.priors) - squared / 2, axis=1)
    assert_allclose(model.mahalanobis(X), squared, rtol=1e-9)
    assert_allclose(model.predict_log_proba(X), want, atol=1e-9)
    assert_array_equal(model.predict(X), want.argmax(axis=1))
    assert_array_equal(model.predict(X, loss=1 - np.eye(shape[2])), want.argmax(axis=1))
    g = rule.decision_function(X)
    assert_allclose(g if g.ndim == 1 else g[:, 1] - g[:, 0], want[:, 1] - want[:, 0], atol=1e-9)
    assert_allclose(c.transform(X), (X - c.mean) @ c.coefficients(), atol=1e-11)

    for bad in (np.nan, np.inf):
        X[-1, -1] = bad
        for method in (rule.predict, rule.predict_proba, rule.decision_function, c.transform):
            with pytest.raises(ValueError, match=f"row {len(X) - 1} "):
                method(X)


@pytest.mark.parametrize("case", ["separate", "diagonal"])
@pytest.mark.parametrize(("unit", "offset", "remote"), [(1, 0, 0), (1e-90, 1e-84, 0), (1, 0, 1e8)])
@pytest.mark.parametrize("shape", [(400, 1, 8), (2000, 10, 11), (9000, 3, 300)])
def test_many_quadratic_scores_are_those_of_the_formula(shape, unit, offset, remote, case):
    X, y = table(*shape)
    X = unit * X + offset + remote * (y == 0)[:, None]
    model, X = dn.fit(X, y, case), X[:400]
    laws = zip(model.means, model.covariance / unit**2, strict=True)
    g = np.transpose([multivariate_normal(cov=S).logpdf((X - mu) / unit) for mu, S in laws])
    want = log_softmax(g + np.log(model.priors), axis=1)
    assert_allclose(model.predict_log_proba(X), want, rtol=1e-11, atol=1e-10)
    assert_array_equal(model.predict(X), want.argmax(axis=1))
    X[7, 0] = np.nan
    with pytest.raises(ValueError, match="row 7 "):
        model.predict(X)


def test_a_tie_of_two_classes_goes_to_the_first():
    for gap, prior in product(np.linspace(0.01, 9, 40), [0.5, 0.3, 0.999, 1e-9, 1e-100]):
        model = dn.GaussianClassifier([[0], [gap]], 1.0, priors=[prior, 1 - prior])
        cut = gap / 2 + np.log(prior / (1 - prior)) / gap
        assert model.predict([[cut], [cut + 1e-8 / gap]]).tolist() == [0, 1]


@pytest.mark.parametrize("K", [3, 7, 33])
def test_among_many_features_a_tie_goes_to_the_first(K):
    means = np.random.default_rng(K).normal(size=(K, 40))
    first = np.arange(2000) % (K - 1)
    midway = (means[first] + means[first + 1]) / 2
    assert_array_equal(dn.GaussianClassifier(means, 1.0).predict(midway), first)


@pytest.mark.parametrize("kind", [np.float32, np.int16])
@pytest.mark.parametrize("shape", [(3000, 2, 11), (3000, 10, 3), (30_001, 40, 7)])
def test_short_numbers_are_scored_in_double_precision(shape, kind):
    X, y = table(*shape)
    X = (100 * X).astype(kind)
    rule = GaussianDiscriminant().fit(X, y)
    want = X.astype(float) @ rule.coef_.T + rule.intercept_
    assert_allclose(rule.decision_function(X), want, rtol=0, atol=1e-11)


@pytest.mark.parametrize("arrange", [np.asfortranarray, lambda X: X.repeat(2, axis=1)[:, ::2]])
@pytest.mark.parametrize("shape", [(3000, 2, 11), (3000, 10, 2), (30_001, 40, 7)])
def test_scores_do_not_depend_on_how_the_rows_are_stored(shape, arrange):
    X, y = table(*shape)
    rule = GaussianDiscriminant().fit(X, y)
    want = (X @ rule.coef_.T + rule.intercept_).squeeze()
    assert_allclose(rule.decision_function(arrange(X)), want, rtol=0, atol=1e-11)
    decisions = want > 0 if want.ndim == 1 else want.argmax(axis=1)
    assert_array_equal(rule.predict(arrange(X)), decisions)


def test_scoring_leaves_numpy_as_it_was():
    (X, y), before = table(100, 2, 3), (np.getbufsize(), np.geterr())
    model = dn.fit(X, y)
    model.predict(X), model.predict_proba(X)
    with pytest.raises(ValueError, match="row 0 "):
        model.predict([[np.nan, 0]])
    assert (np.getbufsize(), np.geterr()) == before


def test_among_hundreds_of_classes_a_tie_goes_to_the_first():
    model = dn.GaussianClassifier(0.1 * np.arange(300)[:, None], 1.0)
    assert_array_equal(model.predict(0.1 * np.arange(0.5, 299)[:, None]), np.arange(299))


@pytest.mark.parametrize("rare", [[], ["ashen", "a", "zebra", "ašh", "elm "]])
@pytest.mark.parametrize(
    "words",
    [["ash"], ["ash", "as", "elm", "bash"], ["a", "š"], [f"class {i}" for i in range(150)]],
    ids=lambda words: words[-1],
)
def test_a_long_column_of_words_is_encoded_as_sorting_would(words, rare):
    y = np.random.default_rng(0).choice(words, 10_000).tolist()
    y[1 : 1 + len(rare)] = rare  # between the labels that are glanced at
    for column in (np.array(y), np.array(y).repeat(2)[::2], np.array(y, ">U9")):
        for got, want in zip(encode(column), np.unique(y, return_inverse=True), strict=True):
            assert_array_equal(got, want)


@pytest.mark.parametrize("sums", [resamples.shuffled_sums, resamples.resampled_sums])
@pytest.mark.parametrize("sizes", [(400, 900), (700, 2, 500), (300, 400, 500, 600, 3)], ids=str)
def test_large_classes_get_the_draws_that_small_ones_would(sums, sizes, monkeypatch):
    rows, n_i = table(sum(sizes), 3, 1)[0], np.array(sizes)
    quick = sums(rows, n_i, 7, np.random.default_rng(1))
    monkeypatch.setattr(resamples, "LARGE", np.inf)
    assert_allclose(quick, sums(rows, n_i, 7, np.random.default_rng(1)), atol=1e-10)


@pytest.mark.parametrize("separate", [False, True])
@pytest.mark.parametrize("remote", [0, 1e15])
def test_the_error_of_many_classes_in_a_line(separate, remote):
    K, means = 200, 2.0 * np.arange(200)[:, None]
    means[100:] += remote
    covariance = (1 + 1e-9 * np.arange(K))[:, None, None] if separate else 1.0
    got = dn.bayes_error(dn.GaussianClassifier(means, covariance))
    neighbours = K - 2 if remote else K - 1
    assert abs(got.value - 2 * neighbours / K * norm.cdf(-1)) < 4 * got.standard_error < 0.002


def test_leaving_out_rows_of_many_tiny_classes_equals_refitting():
    X, y = table(200, 2, 50)
    got, priors = dn.leave_one_out(X, y, "separate").log_posterior, np.full(50, 1 / 50)
    for i in range(200):
        rule = dn.fit(np.delete(X, i, axis=0), np.delete(y, i), "separate", priors=priors)
        assert_allclose(got[i], rule.predict_log_proba(X[[i]])[0], rtol=1e-8, atol=1e-8)


def test_jobs_of_many_minutes_are_refused():
    def zeros(*shape):
        return np.broadcast_to(0.0, shape)  # which takes no memory

    y = np.arange(200_000) % 2
    separate = dn.fit(*table(1000, 200, 4), "separate")
    for job in [
        lambda: dn.fit(zeros(200_000, 10_000), y),
        lambda: separate.predict(zeros(10**8, 200)),
        lambda: separate.mahalanobis(zeros(10**8, 200)),
        lambda: dn.pairwise(*table(20_000, 2, 10_000)),
        lambda: dn.fit(*table(1000, 1001, 500), "separate", shrinkage=0.5),
    ]:
        with pytest.raises(dn.TooLargeError, match="limit"):
            job()


@pytest.mark.parametrize(
    ("job", "what"),
    [
        (lambda X, y: dn.fit(X[:60], y[:60], restrict=3), "Finding this subspace"),
        (lambda X, y: dn.leave_one_out(X, y, "separate", pooling=0.5), "Leaving out"),
        (lambda X, y: dn.leave_one_out(X, y, groups=np.arange(600) // 120), "Refitting"),
        (lambda X, y: dn.bayes_error(dn.fit(X, y)), "This simulation"),
        (lambda X, y: dn.chernoff_bound(dn.fit(X, y % 2, "separate")), "Comparing two"),
    ],
)
def test_each_costly_step_heeds_the_limit(job, what, monkeypatch):
    limit = {"Refitting": 3e7, "Finding this subspace": 1e6}.get(what, 5e6)
    monkeypatch.setattr(errors, "WORK_LIMIT", limit)
    with pytest.raises(dn.TooLargeError, match=what):
        job(*table(600, 10 if what == "Refitting" else 50, 3))


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "wall", "processor", "shown"),
    [(Terminal, 1, 1, True), (io.StringIO, 1, 1, False), (Terminal, 1, 0, False)],
)
def test_progress_shows_only_for_long_work_that_is_seen(
    stream, wall, processor, shown, monkeypatch
):
    iris = dn.datasets.load("iris")
    quiet, ticks = str(dn.report(iris)), count()
    monkeypatch.setattr(_progress, "_clocks", lambda: (wall * (t := next(ticks)), processor * t))
    monkeypatch.setattr(sys, "stderr", stream())
    assert str(dn.report(iris)) == quiet
    text = sys.stderr.getvalue()
    assert bool(text) == shown
    if shown:
        assert "Comparing the pairs of classes: 33%" in text
        assert "\n" not in text
        assert text.split("\r")[-2].isspace()  # the line is wiped at the end
