"""The tests of single features agree with R's analyses of variance and covariance."""

import json
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

import discnotes as dn

PATH = Path(__file__).with_name("data") / "reference" / "feature_tests.json"
RECORDED = json.loads(PATH.read_text())


@pytest.mark.parametrize("name", ["iris", "penguins", "wine"])
def test_against_r(name):
    got, want = dn.feature_tests(dn.datasets.load(name)), RECORDED[name]
    assert list(got.feature_names) == want["features"]
    for quantity in ("F_alone", "partial_wilks", "F_to_remove", "p_values"):
        assert_allclose(getattr(got, quantity), want[quantity], rtol=1e-9, err_msg=quantity)
