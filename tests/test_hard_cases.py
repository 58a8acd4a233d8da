"""Hard inputs, against answers computed in 100-digit arithmetic."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import discnotes as dn

CASES = sorted(Path(__file__).with_name("data").glob("cases/*.json"))
CONTAINERS = {"array": np.asarray, "fortran": np.asfortranarray, "frame": pd.DataFrame}


def solve(case, job, container):
    X = np.array(case["X"], dtype=float).astype(case.get("dtype", float))
    if job == "roots":
        return dn.canonical(container(X), case["y"]).roots
    model = dn.fit(container(X), case["y"], job, priors=case.get("priors"))
    return model.predict_log_proba(container(np.array(case.get("X_new", X), dtype=float)))


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("job", ["roots", "shared", "separate"])
@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_right_or_refused(path, job, container):
    case = json.loads(path.read_text())
    expect = case["expect"]
    if job in expect["refuse"]:
        with pytest.raises(ValueError) as refusal:
            solve(case, job, CONTAINERS[container])
        singular = isinstance(refusal.value, dn.SingularCovarianceError)
        assert singular == (expect["cause"] == "singular")
        message = str(refusal.value).lower().replace("counted from 0", "")
        for word in expect["cause_words"]:  # column 4 is not named by "45 rows"
            assert re.search(rf"\b{word}(?!\d)", message)
        return

    got = solve(case, job, CONTAINERS[container])
    if job == "roots":
        want = np.array(expect["roots"])
        np.testing.assert_allclose(got, want, expect["rtol"], expect["roots_atol"], strict=True)
    else:
        want = np.array(expect[f"{job}_log_posterior"], dtype=float)
        finite = np.isfinite(want)
        np.testing.assert_array_equal(got[~finite], want[~finite])
        error = abs(got[finite] - want[finite]) / np.maximum(1, abs(want[finite]))
        assert error.max() <= expect["rtol"]
