"""Scatter, roots, coefficients and posteriors agree with R and MASS on the six data sets."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import discnotes as dn
from tests.recorded import recorded

MODELS = {"lda": "shared", "qda": "separate", "spherical": "spherical"}


def having(test):
    return [name for name in dn.datasets.NAMES if test(recorded(name)[2])]


def assert_matrix(got, want):
    assert_allclose(got, want, rtol=0, atol=1e-9 * np.abs(want).max())


@pytest.mark.parametrize("name", having(lambda R: R.get("W")))
def test_scatter(name):
    X, y, R = recorded(name)
    s = dn.scatter(X, y)
    assert list(map(str, s.classes)) == list(map(str, R["classes"]))
    assert s.counts.tolist() == R["counts"]
    assert_matrix(s.within, R["W"])
    assert_matrix(s.between, R["B"])


@pytest.mark.parametrize("name", dn.datasets.NAMES)
def test_roots(name):
    X, y, R = recorded(name)
    c = dn.canonical(X, y)
    for quantity in ("roots", "proportions", "correlations"):
        assert_allclose(getattr(c, quantity), R["canonical"][quantity], rtol=1e-9)


@pytest.mark.parametrize("name", having(lambda R: R["canonical"].get("raw_coefficients")))
def test_coefficients_structure_and_scores(name):
    X, y, R = recorded(name)
    c, want = dn.canonical(X, y), R["canonical"]
    signs = np.sign((c.coefficients("raw") * want["raw_coefficients"]).sum(axis=0))
    assert_matrix(signs * c.coefficients("raw"), want["raw_coefficients"])
    assert_matrix(signs * c.coefficients("standardised"), want["standardised_within"])
    assert_matrix(signs * c.structure("within"), want["structure_within"])
    assert_matrix(signs * c.structure("total"), want["structure_total"])
    assert_matrix(signs * c.transform(X[np.array(R["rows"]) - 1]), want["scores"])


@pytest.mark.parametrize(
    ("name", "model", "divisor", "priors"),
    [
        (name, model, divisor, priors)
        for name in dn.datasets.NAMES
        for model in MODELS
        for divisor, by_priors in (recorded(name)[2][model] or {}).items()
        for priors in by_priors
    ],
)
def test_posteriors_and_decisions(name, model, divisor, priors):
    X, y, R = recorded(name)
    want = R[model][divisor][priors]
    fitted = dn.fit(X, y, MODELS[model], divisor=divisor, priors=R["priors"][priors])
    posterior = fitted.predict_proba(X[np.array(R["rows"]) - 1])
    assert_allclose(posterior, want["posterior"], rtol=0, atol=1e-9)
    assert_allclose(posterior, want["posterior"], rtol=1e-8, atol=1e-290)
    if "resubstitution_errors" in want:
        assert (fitted.predict(X) != y).sum() == want["resubstitution_errors"]
    if want.get("test_errors"):
        test = dn.datasets.load(name, split="test")
        assert (fitted.predict(test.X) != test.y).sum() == want["test_errors"]


@pytest.mark.parametrize("name", having(lambda R: R["reduced_rank"]))
def test_reduced_rank(name):
    X, y, R = recorded(name)
    c, want = dn.canonical(X, y), R["reduced_rank"]
    errors = [(c.classifier(rank).predict(X) != y).sum() for rank in want["dimensions"]]
    assert errors == want["resubstitution_errors"]
    if want["test_errors"]:
        test = dn.datasets.load(name, split="test")
        decisions = [c.classifier(rank).predict(test.X) for rank in want["dimensions"]]
        assert (decisions != test.y).sum(axis=1).tolist() == want["test_errors"]


def test_restricting_digits_to_its_span_is_dropping_its_blank_pixels():
    digits = dn.datasets.load("digits")
    R = recorded("digits")[2]
    c = dn.canonical(digits.X, digits.y, restrict="span")
    assert_allclose(c.roots, R["canonical"]["roots"], rtol=1e-9)
    model = dn.fit(digits.X, digits.y, restrict="span")
    posterior = model.predict_proba(digits.X[np.array(R["rows"]) - 1])
    assert_allclose(posterior, R["lda"]["unbiased"]["default"]["posterior"], rtol=1e-8)
