"""Six public data sets, and a reader for tables of your own."""

from discnotes.datasets.bundled import NAMES, load, path
from discnotes.datasets.dataset import Dataset, Gap
from discnotes.datasets.reader import read_csv

__all__ = ["NAMES", "Dataset", "Gap", "load", "path", "read_csv"]
