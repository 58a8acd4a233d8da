"""The bundled data sets are the published ones, and both ways of reading them agree."""

import pickle

import numpy as np
import pytest
from sklearn import datasets as published

import discnotes as dn
from discnotes.datasets.bundled import SOURCES

SHAPES = {
    "iris": (150, 4, 3),
    "penguins": (342, 4, 3),
    "wine": (178, 13, 3),
    "vowel": (990, 10, 11),
    "breast_cancer": (569, 30, 2),
    "digits": (1797, 64, 10),
}


@pytest.mark.parametrize("name", dn.datasets.NAMES)
def test_load_and_read_csv_agree(name):
    data = dn.datasets.load(name)
    assert (*data.X.shape, len(set(data.y))) == SHAPES[name]
    features = data.feature_names if name == "penguins" else None  # its year is a number too
    read = dn.datasets.read_csv(dn.datasets.path(name), SOURCES[name].label, features)
    assert np.array_equal(read.X, data.X)
    assert np.array_equal(read.y, data.y)
    assert (read.feature_names, read.dropped) == (data.feature_names, data.dropped)
    restored = pickle.loads(pickle.dumps(read))
    for array in (data.X, data.y, read.X, read.y, read.lines, restored.X, restored.lines):
        assert not array.flags.writeable


@pytest.mark.parametrize("name", dn.datasets.NAMES)
def test_every_bundled_table_is_read_without_a_question(name):
    read = dn.datasets.read_csv(dn.datasets.path(name), SOURCES[name].label)
    year = ("year",) if name == "penguins" else ()
    assert read.feature_names == dn.datasets.load(name).feature_names + year


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_the_values_are_those_that_scikit_learn_ships(name):
    data, (X, y) = dn.datasets.load(name), getattr(published, f"load_{name}")(return_X_y=True)
    assert np.array_equal(data.X, X)
    assert len(set(zip(data.y, y, strict=True))) == len(set(y))


def test_the_vowel_data_splits_in_two():
    train, test = (dn.datasets.load("vowel", split) for split in ("train", "test"))
    assert (len(train.y), len(test.y)) == (528, 462)
    assert np.array_equal(np.vstack([train.X, test.X]), dn.datasets.load("vowel").X)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["irises"], "'iris'"), (["iris", "train"], "no split"), (["vowel", "all"], "'train'")],
)
def test_an_unknown_name_or_split_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        dn.datasets.load(*arguments)


def test_making_a_dataset_leaves_the_given_arrays_writeable():
    X, y = np.zeros((2, 1)), np.arange(2)
    dn.datasets.Dataset(X, y, ("a",), "")
    assert X.flags.writeable and y.flags.writeable
