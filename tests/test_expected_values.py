"""The answers stored with the hard cases are those that the script beside them computes."""

import json

import pytest

from tests.data.cases.regenerate import answers
from tests.test_hard_cases import CASES

ANSWERS = ["roots", "shared_log_posterior", "separate_log_posterior"]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_every_digit_is_reproduced(path):
    case = json.loads(path.read_text())
    stored = {key: case["expect"].pop(key) for key in ANSWERS if key in case["expect"]}
    assert answers(case) == stored
