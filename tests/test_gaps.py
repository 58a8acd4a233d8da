"""Whatever an empty cell costs, whether a row, a column or a class, is named."""

import numpy as np
import pandas as pd
import pytest

import discnotes as dn
from discnotes.datasets import Dataset, Gap
from discnotes.datasets.gaps import complete

IRIS = pd.read_csv(dn.datasets.path("iris"))
ROW = np.arange(150)


@pytest.fixture
def read(tmp_path):
    def read(table, features=None):
        table.to_csv(tmp_path / "iris.csv", index=False)
        return dn.datasets.read_csv(tmp_path / "iris.csv", "species", features)

    return read


@pytest.mark.parametrize(("every", "gaps"), [(5, 120), (2, 75), (150, 149)])
def test_a_sparse_column_does_not_cost_the_rows(read, every, gaps):
    table = IRIS.assign(recheck=IRIS.sepal_length.where(ROW % every == 0))
    data = read(table)
    assert np.array_equal(data.X, IRIS.iloc[:, :4])
    assert f"'recheck' (empty in {gaps} of 150 rows)" in repr(data)

    asked = read(table, ["petal_width", "recheck"])
    assert len(asked.dropped) == gaps
    assert f"They lack 'recheck' ({gaps} rows)" in repr(asked)


def test_a_few_gaps_cost_their_rows(read):
    data = read(IRIS.assign(sepal_width=IRIS.sepal_width.mask(ROW % 10 == 0)))
    assert (data.X.shape, data.unused) == ((135, 4), ())
    assert [gap.line for gap in data.gaps] == list(range(2, 152, 10))


def test_a_column_does_not_cost_a_class_in_silence(read):
    table = IRIS[:110].copy()
    table.loc[100:, "petal_width"] = None
    table.loc[105, "sepal_width"] = None
    data = read(table)
    assert (len(data.y), data.unused, data.lost_classes) == (109, ("petal_width",), {})
    assert "class 'virginica'" in data.reasons[0]

    asked = read(table, ["sepal_width", "petal_width"])
    assert asked.lost_classes == {"virginica": ("petal_width",)}
    assert "Class 'virginica' lost all its rows, for lack of 'petal_width'." in repr(asked)


def test_many_columns_together_do_not_cost_most_rows():
    X = np.ones((100, 10))
    for j in range(1, 10):
        X[10 * j : 10 * j + 10, j] = np.nan
    data = complete(Dataset(X, np.zeros(100), tuple("abcdefghij"), ""), spare_columns=True)
    assert (data.X.shape, data.unused) == ((50, 6), tuple("ghij"))


def test_an_earlier_account_is_kept():
    X = np.array([[1.0], [np.nan], [3], [4], [5]])
    y = np.array([1, 1, None, 2, 2], dtype=object)
    earlier = Gap(3, 1, ("x",))
    lines, groups = np.array([2, 4, 5, 6, 9]), np.array([*"ppqrs"])
    given = Dataset(X, y, ("x",), "", (1,), label="k", lines=lines, gaps=(earlier,), groups=groups)
    data = complete(given, spare_columns=True)
    assert data.dropped == (1, 2, 3)
    assert data.gaps == (earlier, Gap(4, 1, ("x",)), Gap(5, None, ("k",)))
    assert (data.lines.tolist(), data.groups.tolist()) == ([2, 6, 9], ["p", "r", "s"])
    assert (data.y.tolist(), data.y.dtype.kind) == ([1, 2, 2], "i")
    assert X.flags.writeable and not data.X.flags.writeable


def test_the_display_names_the_columns_as_text(read):
    data = read(IRIS.rename(columns={"sepal_width": "<b>"}).assign(site="bog", blank=None))
    assert "Columns used: 'sepal_length', '<b>', 'petal_length', 'petal_width'." in repr(data)
    assert "Columns not used: 'site' (text), 'blank' (empty)." in repr(data)
    assert "<b>" not in data._repr_html_()


def test_the_penguins_that_were_not_measured_are_named():
    data = dn.datasets.load("penguins")
    assert data.gaps == tuple(Gap(None, kind, data.feature_names) for kind in ("Adelie", "Gentoo"))
