"""Leave-one-out equals n refits, R's results and the published figures, or says why it cannot."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import log_softmax

import discnotes as dn
from discnotes import validation
from tests import textbook
from tests.recorded import recorded
from tests.test_hard_cases import CASES

each_case = pytest.mark.parametrize("case", ["spherical", "shared", "separate"])
each_divisor = pytest.mark.parametrize("divisor", ["unbiased", "mle"])


def refits(X, y, case, priors=None, divisor="unbiased", rows=None):
    """Return the log posterior and the decision for each row, from a fit without it."""
    X, y = np.asarray(X), np.asarray(y)
    priors = dn.fit(X, y, case, priors=priors).priors
    log_posterior, predicted = [], []
    for j in range(len(y)) if rows is None else rows:
        rule = dn.fit(np.delete(X, j, 0), np.delete(y, j), case, priors=priors, divisor=divisor)
        log_posterior.append(rule.predict_log_proba(X[[j]])[0])
        predicted.append(rule.predict(X[[j]])[0])
    return np.array(log_posterior), predicted


def assert_equals_refits(X, y, case, tolerance=1e-9, **options):
    got, (log_posterior, predicted) = (f(X, y, case, **options) for f in (dn.leave_one_out, refits))
    assert_allclose(got.log_posterior, log_posterior, rtol=tolerance, atol=tolerance)
    assert_array_equal(got.predicted, predicted)


@pytest.fixture
def refitted(monkeypatch):
    """The rows that leave_one_out really does leave out and refit."""
    rows, refit = [], validation._refit

    def counted(families, left_out, *options):
        rows.extend(left_out)
        return refit(families, left_out, *options)

    monkeypatch.setattr(validation, "_refit", counted)
    return rows


@each_case
@each_divisor
def test_the_update_alone_agrees_with_the_textbook(case, divisor, refitted):
    X, y = textbook.random_sample(0)
    priors, g = [0.5, 0.2, 0.3], []
    for j, x in enumerate(X):
        rest = np.delete(X, j, 0), np.delete(y, j)
        covariances = textbook.covariances(*rest, case, divisor)
        g.append(textbook.discriminants(x, textbook.scatters(*rest)[1], covariances, priors))
    got = dn.leave_one_out(X, y, case, priors=priors, divisor=divisor)
    assert_allclose(got.log_posterior, log_softmax(g, axis=1), rtol=1e-11, atol=1e-11)
    assert_array_equal(got.confusion, pd.crosstab(y, np.argmax(g, axis=1)))
    assert got.error_rate == np.mean(np.argmax(g, axis=1) != y)
    assert not refitted


@each_case
@each_divisor
@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_hard_cases_equal_refits_or_are_refused(path, case, divisor):
    hard = json.loads(path.read_text())
    X, y = np.array(hard["X"], dtype=float).astype(hard.get("dtype", float)), hard["y"]
    options = {"priors": hard.get("priors"), "divisor": divisor}
    try:
        log_posterior, predicted = refits(X, y, case, **options)
    except ValueError as error:
        with pytest.raises(type(error)):
            dn.leave_one_out(X, y, case, **options)
    else:
        got, tolerance = dn.leave_one_out(X, y, case, **options), hard["expect"].get("rtol", 1e-9)
        assert_allclose(got.log_posterior, log_posterior, rtol=tolerance, atol=tolerance)
        assert_array_equal(got.predicted, predicted)


@pytest.mark.parametrize(("model", "case"), [("lda", "shared"), ("qda", "separate")])
@pytest.mark.parametrize("name", [name for name in dn.datasets.NAMES if name != "digits"])
def test_against_r(name, model, case):
    X, y, R = recorded(name)
    got, want = dn.leave_one_out(X, y, case), R[model]["unbiased"]["default"]["leave_one_out"]
    assert got.confusion.tolist() == want["confusion"]
    posterior = np.exp(got.log_posterior[np.array(R["rows"]) - 1])
    assert_allclose(posterior, want["posterior"], rtol=1e-8, atol=1e-290)


@each_divisor
@pytest.mark.parametrize("priors", [None, [1 / 3] * 3])
@pytest.mark.parametrize(
    ("case", "right", "quoted"), [("shared", 176, 98.9), ("separate", 177, 99.4)]
)
def test_published_wine_accuracy(case, right, quoted, priors, divisor):
    wine = dn.datasets.load("wine")
    got = dn.leave_one_out(wine.X, wine.y, case, priors=priors, divisor=divisor)
    assert got.confusion.trace() == right
    assert 100 * (1 - got.error_rate) == pytest.approx(quoted, abs=0.05)


@each_divisor
@pytest.mark.parametrize(
    ("case", "counts", "quoted"),
    [("shared", [167, 257], [0.32, 0.56]), ("separate", [6, 244], [0.01, 0.53])],
)
def test_published_vowel_errors(case, counts, quoted, divisor):
    train, test = (dn.datasets.load("vowel", split) for split in ("train", "test"))
    rule = dn.fit(train.X, train.y, case, divisor=divisor)
    wrong = [rule.predict(part.X) != part.y for part in (train, test)]
    assert [errors.sum() for errors in wrong] == counts
    assert [errors.mean() for errors in wrong] == pytest.approx(quoted, abs=0.005)


@each_case
@each_divisor
@pytest.mark.parametrize("size", [30, 1e3, 1e9, 1e100])
def test_only_a_gross_outlier_is_refitted(size, case, divisor, refitted):
    X, y = textbook.random_sample(1)
    X[7, 1] = size
    assert_equals_refits(X, y, case, divisor=divisor)
    assert refitted == [7] or (size == 30 and not refitted)


@each_case
@pytest.mark.parametrize("d", [1, 4])
def test_the_smallest_classes_that_can_spare_a_row(d, case):
    counts = (d + 2,) * 3 if case == "separate" else (2, 2, d + 1)
    for seed in range(5):
        assert_equals_refits(*textbook.random_sample(seed, d, counts), case)


@each_case
@each_divisor
@pytest.mark.parametrize("labels", ["aaaabbb", "bbbbaaa"])
@pytest.mark.parametrize("unit", [1, 0.1, 7e40])
def test_a_tie_goes_to_the_first_class(unit, labels, case, divisor):
    X = unit * np.array([[0], [-1], [-2], [-4], [1], [2], [4]])  # mirror images, but for row 0
    got = dn.leave_one_out(X, list(labels), case, priors=[0.5, 0.5], divisor=divisor)
    assert_allclose(got.log_posterior[0], np.log(0.5))
    assert got.predicted[0] == "a"


@each_case
def test_many_blocks_and_many_classes(case, refitted):
    for counts in [(70_000, 900), (9,) * 300]:
        X, y = textbook.random_sample(2, 2, counts)
        rows = [0, len(y) // 2, len(y) - 1]
        got = dn.leave_one_out(X, y, case)
        assert_allclose(got.log_posterior[rows], refits(X, y, case, rows=rows)[0], 1e-9, 1e-9)
        assert_array_equal(got.confusion.sum(axis=1), counts)
    assert len(refitted) < 5


def test_the_row_that_digits_cannot_spare_is_named():
    X, y, R = recorded("digits")
    names = [f for f in dn.datasets.load("digits").feature_names if f not in R["dropped_columns"]]
    with pytest.raises(dn.SingularCovarianceError, match=rf"row 502 .* class {y[502]},.*pixel_7_0"):
        dn.leave_one_out(X, y, feature_names=names)


@each_divisor
def test_a_class_with_no_row_to_spare_is_named(divisor):
    X, y = textbook.random_sample(3, 3, (9, 4, 9))
    with pytest.raises(dn.SingularCovarianceError, match=rf"row {(y == 1).argmax()} .* class 1,"):
        dn.leave_one_out(X, y, "separate", divisor=divisor)


@each_case
def test_an_emptied_class_is_named(case):
    with pytest.raises(ValueError, match=r"row 3 .* class 'b', empties"):
        dn.leave_one_out([[0], [1], [3], [9], [4], [6], [7]], list("aaabccc"), case)


@each_case
def test_a_row_of_modest_leverage_may_be_all_that_lifts_the_spread_above_rounding(case):
    steps = np.array([-5, 5, -5, 5, 60, -5, 5, -5, 5, 0], dtype=float)
    steps[5:] *= 4 if case == "separate" else 1
    X, y = (2**23 + steps[:, None]).astype(np.float32), [0] * 5 + [1] * 5
    dn.fit(X, y, case)
    with pytest.raises(dn.SingularCovarianceError, match="row 4 "):
        dn.leave_one_out(X, y, case)


def test_a_refit_knows_the_precision_of_each_column():
    X, y = textbook.random_sample(4, 2)
    frame = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "copy": X[:, 0].astype(np.float32)})
    frame.loc[5, "copy"] += 1
    with pytest.raises(dn.SingularCovarianceError, match=r"row 5 .*'a', 'copy'"):
        dn.leave_one_out(frame, y)


def test_a_frame_with_labelled_priors_is_read_and_left_alone():
    X, y = textbook.random_sample(5)
    X[3, 0] = 1e6
    frame = pd.DataFrame(X, columns=list("pqr"), index=np.arange(len(y))[::-1])
    labels, priors = (
        pd.Series(np.array(["z", "<b>", "m"])[y], frame.index),
        {"z": 0.5, "m": 0, "<b>": 0.5},
    )
    got = dn.leave_one_out(frame, labels, priors=priors, feature_names=list("rqp"))
    assert_allclose(got.log_posterior, refits(X, labels, "shared", priors)[0], 1e-9, 1e-9)
    assert_array_equal(frame, X)
    assert got.classes.tolist() == ["<b>", "m", "z"]
    assert "&lt;b&gt;" in got._repr_html_()
    arrays = got.log_posterior, got.predicted, got.confusion, got.classes
    assert not any(array.flags.writeable for array in arrays)


@pytest.mark.parametrize("option", ["covariance", "divisor"])
def test_an_unknown_option_is_refused(option):
    with pytest.raises(ValueError, match=f"{option} must be one of"):
        dn.leave_one_out(*textbook.random_sample(6), **{option: "full"})
