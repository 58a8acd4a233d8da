"""Whatever carries labels is read by its labels, or refused."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.ensemble import VotingClassifier
from sklearn.model_selection import cross_val_predict

import discnotes as dn
from discnotes.sklearn import CanonicalVariates, GaussianDiscriminant
from tests import textbook

ROWS, CODES = textbook.random_sample(0)
NAMES, LABELS = ["a", "b", "c"], ["ash", "elm", "oak"]
X, y = pd.DataFrame(ROWS, columns=NAMES), pd.Series(np.array(LABELS)[CODES])
MEANS, OWN = X.groupby(y).mean(), {label: part.cov() for label, part in X.groupby(y)}
each_analysis = pytest.mark.parametrize(
    "analysis",
    [
        dn.fit,
        dn.scatter,
        dn.canonical,
        dn.leave_one_out,
        dn.manova,
        dn.dimension_tests,
        dn.box_m,
        dn.feature_tests,
        dn.report,
    ],
)


def expected(covariances):
    matrices = [np.asarray(S) for S in covariances]
    return textbook.discriminants(ROWS, MEANS.to_numpy(), matrices, [1 / 3] * 3)


@pytest.mark.parametrize(
    "means",
    [
        MEANS,
        MEANS.iloc[[2, 0, 1]],
        MEANS.iloc[::-1, ::-1],
        MEANS.reset_index(drop=True),
        MEANS.to_numpy(),
        [MEANS.loc["ash"], MEANS.loc["elm"][::-1], MEANS.loc["oak"]],
        {label: MEANS.loc[label][::-1] for label in LABELS[::-1]},
    ],
)
@pytest.mark.parametrize(
    "covariance",
    [
        [S.iloc[::-1, ::-1] for S in OWN.values()],
        [OWN["ash"].iloc[::-1], OWN["elm"].iloc[:, ::-1], OWN["oak"].to_numpy()],
        [S.iloc[::-1, ::-1].reset_index(drop=True) for S in OWN.values()],
        {label: OWN[label] for label in LABELS[::-1]},
    ],
)
def test_means_and_covariances_in_any_order(means, covariance):
    model = dn.GaussianClassifier(means, covariance, classes=LABELS, feature_names=NAMES)
    assert_allclose(model.discriminants(X.iloc[:, ::-1]), expected(OWN.values()))


def test_labels_and_names_come_from_whatever_has_them():
    model = dn.GaussianClassifier(MEANS[::-1], OWN["elm"].iloc[::-1, ::-1])
    assert (model.classes.tolist(), model.feature_names) == (LABELS[::-1], tuple(NAMES))
    assert_allclose(model.discriminants(X)[:, ::-1], expected([OWN["elm"]] * 3))
    model = dn.GaussianClassifier(MEANS.to_numpy(), OWN["elm"])
    assert (model.classes.tolist(), model.feature_names) == ([0, 1, 2], tuple(NAMES))


@pytest.mark.parametrize(
    ("means", "covariance", "words"),
    [
        (MEANS.rename({"oak": "yew"}), 1.0, "rows of means are labelled .*'yew'"),
        (MEANS, OWN["elm"].rename(columns={"b": "z"}), "columns of the covariance .*'z'"),
        (MEANS, [OWN["ash"], OWN["elm"].rename({"b": "z"}), OWN["oak"]], "rows of the covariance"),
        (MEANS, {"ash": np.eye(3), "elm": np.eye(3)}, "covariances are for 'ash', 'elm', but"),
    ],
)
def test_other_labels_are_refused(means, covariance, words):
    with pytest.raises(ValueError, match=words):
        dn.GaussianClassifier(means, covariance, classes=LABELS)


@each_analysis
@pytest.mark.parametrize(
    ("table", "labels"),
    [
        (X.sample(frac=1, random_state=0), y),
        (X, y.sort_values()),
        (X, y.sort_values().to_frame()),
        (X.drop(3), y.drop(20)),
        (X.rename(str), y.rename(str)[::-1]),
    ],
)
def test_rows_in_two_orders_are_refused(analysis, table, labels):
    with pytest.raises(ValueError, match="different orders.*index of X runs .*that of y runs"):
        analysis(table, labels)


@pytest.mark.parametrize("index", [X.index * 2, X.index.map("s{}".format)[::-1]])
def test_a_fresh_index_contradicts_nothing(index):
    assert_allclose(dn.fit(X.set_axis(index), y).means, MEANS)


@pytest.mark.parametrize("Wrapper", [GaussianDiscriminant, CanonicalVariates])
def test_the_estimators_pair_by_position_and_sort_their_classes(Wrapper):
    ordered = y.astype(pd.CategoricalDtype(LABELS[::-1], ordered=True))
    estimator = Wrapper().fit(X, ordered.set_axis(X.index[::-1]))
    assert estimator.classes_.tolist() == LABELS
    assert_allclose((getattr(estimator, "model_", None) or estimator.canonical_).means, MEANS)


@pytest.mark.parametrize("container", [lambda v: v, pd.Series, pd.Index, pd.DataFrame])
def test_an_ordered_categorical_keeps_its_order(container):
    levels = ["low", "mid", "high"]
    labels = pd.Categorical.from_codes(CODES + (CODES > 0), ["low", "none", *levels[1:]], True)
    model = dn.fit(ROWS, container(labels), priors=[0.7, 0.2, 0.1])
    assert (model.classes.tolist(), model.priors.tolist()) == (levels, [0.7, 0.2, 0.1])
    assert_allclose(model.means, MEANS)
    trial = dn.leave_one_out(ROWS, container(labels))
    assert_array_equal(trial.confusion.sum(axis=1), np.bincount(CODES))


@each_analysis
def test_a_dataset_stands_for_its_table_labels_and_names(analysis):
    data = dn.datasets.Dataset(ROWS, y.to_numpy(), tuple(NAMES), "")
    assert repr(analysis(data)) == repr(analysis(X, y))
    if analysis is not dn.report:
        assert repr(analysis(data, feature_names=NAMES[::-1])) == repr(analysis(X[NAMES[::-1]], y))
    with pytest.raises(ValueError, match="brings its own labels.*covariance='separate'"):
        analysis(data, "separate")
    with pytest.raises(ValueError, match="y is missing"):
        analysis(X)


def test_rows_to_score_are_read_by_name_in_any_container():
    model, want = dn.fit(X, y), textbook.log_posteriors(ROWS, CODES, ROWS, "shared")
    data = dn.datasets.Dataset(ROWS[:, ::-1], CODES, tuple(NAMES[::-1]), "")
    assert_allclose(model.predict_log_proba(data), want)
    assert_allclose(model.predict_log_proba([X.iloc[0][::-1], X.iloc[1]]), want[:2])


def test_a_direction_is_read_by_name():
    _, _, own, B = textbook.scatters(ROWS, CODES)
    a, weights = np.array([1, 2, 3]), pd.Series({"c": 3, "a": 1, "b": 2})
    for labelled in (weights, weights.to_frame()):
        assert_allclose(dn.canonical(X, y).ratio(labelled), a @ B @ a / (a @ own.sum(axis=0) @ a))


def test_losses_are_read_by_label():
    model, loss = dn.fit(X, y), pd.DataFrame([[0, 9, 1], [1, 0, 4], [2, 1, 0]], LABELS, LABELS)
    risk = np.exp(textbook.log_posteriors(ROWS, CODES, ROWS, "shared")) @ loss.to_numpy().T
    for given in (loss.iloc[::-1, [1, 2, 0]], [loss.loc[label][::-1] for label in LABELS]):
        assert_array_equal(model.predict(X, given), np.take(LABELS, risk.argmin(axis=1)))
    with pytest.raises(ValueError, match="rows of loss"):
        model.predict(X, loss.rename({"oak": "ash"}))


def test_a_table_reads_a_frame_by_its_labels():
    shuffled = dn.Table("Means", LABELS, NAMES, MEANS.iloc[::-1, ::-1])
    assert repr(shuffled) == repr(dn.Table("Means", LABELS, NAMES, MEANS.to_numpy()))


def test_where_scikit_learn_numbers_the_classes_a_list_of_priors_is_asked_for():
    estimator = GaussianDiscriminant(priors={"ash": 0.5, "elm": 0.3, "oak": 0.2})
    with pytest.raises(ValueError, match="a list is needed"):
        cross_val_predict(estimator, X, y, method="predict_proba")
    with pytest.raises(ValueError, match="a list is needed"):
        VotingClassifier([("rule", estimator)]).fit(X, y)
