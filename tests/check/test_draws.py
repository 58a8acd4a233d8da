"""Homework that has been set never changes."""

import json
from pathlib import Path

from discnotes import check

RECORD = Path(__file__).parents[1] / "data" / "questions.json"


def test_a_seed_keeps_its_question():
    recorded = json.loads(RECORD.read_text(encoding="utf-8"))
    for number, seed, statement in recorded:
        expected = f"**Exercise {number}, seed {seed}.** {statement}"
        assert check.question(number, seed).text == expected
    assert {number for number, _, _ in recorded} == set(check.with_fresh_numbers())
