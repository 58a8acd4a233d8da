"""The data sets that ship with the book. CREDITS.md, beside them, has their full sources."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np

from discnotes._inputs.values import choice
from discnotes.datasets.dataset import Dataset
from discnotes.datasets.gaps import complete


class Source(NamedTuple):
    label: str
    credit: str
    not_features: tuple[str, ...] = ()


UCI = "UCI Machine Learning Repository, CC BY 4.0."
SOURCES = {
    "iris": Source("species", f"Measured by E. Anderson (1935); R. A. Fisher (1936). {UCI}"),
    "penguins": Source(
        "species",
        "K. B. Gorman, T. D. Williams and W. R. Fraser (2014), Palmer Station LTER. CC0.",
        ("island", "sex", "year"),
    ),
    "wine": Source("cultivar", f"M. Forina and colleagues; S. Aeberhard (1992). {UCI}"),
    "vowel": Source("vowel", f"D. Deterding (1989), M. Niranjan, T. Robinson. {UCI}", ("split",)),
    "breast_cancer": Source(
        "diagnosis", f"W. H. Wolberg, W. N. Street and O. L. Mangasarian (1993). {UCI}"
    ),
    "digits": Source("digit", f"E. Alpaydin and C. Kaynak (1998). {UCI}"),
}
NAMES = tuple(SOURCES)


def path(name: str) -> Path:
    """Return the place of a bundled CSV file.

    >>> dn.datasets.path("penguins").name
    'penguins.csv'
    """
    choice(name, NAMES, "name")
    return Path(__file__).with_name(f"{name}.csv")


def load(name: str, split: str | None = None) -> Dataset:
    """Load "iris", "penguins", "wine", "vowel", "breast_cancer" or "digits".

    The vowel data has a "train" and a "test" `split`, with different speakers.

    >>> dn.datasets.load("vowel", split="train").X.shape
    (528, 10)
    """
    with path(name).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    label, credit, not_features = SOURCES[name]
    if split is not None:
        if "split" not in rows[0]:
            raise ValueError(f"The {name} data has no split; only the vowel data has.")
        choice(split, ("train", "test"), "split")
        rows = [row for row in rows if row["split"] == split]
    names = tuple(column for column in rows[0] if column not in (label, *not_features))
    X = np.array([[row[j].replace("NA", "nan") for j in names] for row in rows], dtype=float)
    y = np.array([int(row[label]) if row[label].isdigit() else row[label] for row in rows])
    return complete(Dataset(X, y, names, credit, label=label), spare_columns=False)
