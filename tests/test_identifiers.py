"""An identifier is never silently a feature, and a measurement is never silently left out."""

import numpy as np
import pandas as pd
import pytest

import discnotes as dn
from discnotes.datasets.identifiers import Kind, kind_of_column

IRIS = pd.read_csv(dn.datasets.path("iris"))
RNG = np.random.default_rng(0)
COUNT = np.arange(150)
NUMBERINGS = {
    "from 1": COUNT + 1,
    "backwards in tens": 5000 - 10 * COUNT,
    "again in each class": COUNT % 50,
    "with wide gaps": np.sort(RNG.choice(100_000, 150, replace=False)),
    "out of order": RNG.permutation(150) + 101,
    "out of order, with gaps": RNG.choice(600, 150, replace=False),
    "out of order in each class": np.concatenate([RNG.permutation(60)[:50] for _ in range(3)]),
    "one entered twice": RNG.permutation(np.maximum(COUNT, 1)),
    "long codes": RNG.integers(10**7, 10**8, 150),
    "families of five": RNG.permutation(COUNT // 5 + 200),
    "families of any size": np.sort(RNG.integers(1, 30, 150)),
}
MILLIMETRES = (10 * IRIS.petal_length).round().astype(int)


@pytest.fixture
def read(tmp_path):
    def read(name, values, features=None, position=0):
        table = IRIS.copy()
        table.insert(position, name, values)
        table.to_csv(tmp_path / "iris.csv", index=False)
        return dn.datasets.read_csv(tmp_path / "iris.csv", "species", features)

    return read


@pytest.mark.parametrize(
    "name", ["Id", "index", "row.names", "Sample Number", "flowerID", "plant_id", "No.", "#", "Obs"]
)
def test_a_named_identifier_is_left_out(read, name):
    data = read(name, COUNT + 1)
    assert (data.unused, data.reasons) == ((name,), ("an identifier",))
    assert dn.canonical(data.X, data.y).roots[0] == pytest.approx(32.1919, abs=1e-4)


@pytest.mark.parametrize("position", [0, 3])
@pytest.mark.parametrize("how", NUMBERINGS)
def test_an_identifier_is_known_by_its_values(read, how, position):
    assert read("Id", NUMBERINGS[how], position=position).unused == ("Id",)
    with pytest.raises(ValueError, match="'flower' could be an identifier.*'sepal_length', "):
        read("flower", NUMBERINGS[how], position=position)
    assert kind_of_column("flower", NUMBERINGS[how].astype(float), COUNT // 50) is Kind.DOUBTFUL


def test_an_identifier_may_have_letters_or_be_missing(read):
    assert read("Id", [*range(149), "12b"]).reasons == ("an identifier",)
    assert read("Id", [None, *range(149)]).X.shape == (150, 4)


@pytest.mark.parametrize("name", ["Number", "index", "ID"])
def test_a_measurement_with_an_identifiers_name_is_asked_about(read, name):
    with pytest.raises(ValueError, match=f"{name!r} could be an identifier or a measurement"):
        read(name, MILLIMETRES)
    assert read(name, MILLIMETRES, [name]).X.ravel().tolist() == MILLIMETRES.tolist()


@pytest.mark.parametrize(
    "name", ["length", "lipid", "number of seeds", "seed number", "body mass index", "sample size"]
)
def test_a_whole_number_measurement_is_a_feature(read, name):
    assert read(name, MILLIMETRES).feature_names[0] == name


def test_a_yes_or_no_identifies_nobody(read):
    assert read("code", COUNT % 2).feature_names[0] == "code"


def test_a_measurement_that_the_file_is_sorted_by_is_a_feature(read):
    assert read("age", np.sort(MILLIMETRES)).feature_names[0] == "age"


@pytest.mark.parametrize("n", [15, 40, 200])
def test_whole_number_measurements_are_seldom_doubted(n):
    rng, y = np.random.default_rng(n), np.arange(n) * 3 // n
    spreads = 10 ** rng.uniform(0, 4, 500)
    kinds = [kind_of_column("x", np.round(rng.normal(y * s, s)), y) for s in spreads]
    assert np.mean([kind is not Kind.MEASUREMENT for kind in kinds]) <= 0.01
