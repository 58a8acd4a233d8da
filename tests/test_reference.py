"""Every public name is in the package reference, with an example that uses it and runs."""

import ast
import doctest
import importlib
import inspect
import pkgutil
import re
from functools import cached_property
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

import discnotes as dn
from discnotes import check, plots, sklearn, symbolic
from tools import reference

MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.walk_packages(dn.__path__, "discnotes.")
]
PAGE = (Path(__file__).parents[1] / "chapters" / "reference.md").read_text(encoding="utf-8")

EXPORTED = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (dn, dn.datasets, plots, symbolic, check, sklearn)
    for name in module.__all__
    if callable(getattr(module, name))
}
# A result is anything that shows itself as tables. Most are returned, and never imported.
RESULTS = {
    kind
    for module in MODULES
    for _, kind in inspect.getmembers(module, inspect.isclass)
    if hasattr(kind, "tables")
    if kind in EXPORTED.values() or "._" not in f"{kind.__module__}.{kind.__name__}"
}
each_result = pytest.mark.parametrize(
    "kind", sorted(RESULTS, key=str), ids=lambda kind: kind.__name__
)


def members(kind):
    """Return the public methods and properties of a result, but for `tables`, which all have."""
    return {
        name
        for name, member in vars(kind).items()
        if inspect.isfunction(member) or isinstance(member, property | cached_property)
        if not name.startswith("_") and name != "tables"
    }


def examples(docstring):
    """Return every node of the code in a docstring's examples, and nothing of its prose."""
    code = "".join(example.source for example in doctest.DocTestParser().get_examples(docstring))
    return list(ast.walk(ast.parse(code)))


def attributes(nodes):
    return {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def variables(nodes):
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def entries(page):
    """Return the full name of everything that has an entry. Only this knows the page's form."""
    names, owner = set(), ""
    for level, name in re.findall(r"^(###|####) `([\w.]+)`$", page, re.MULTILINE):
        owner = name if level == "###" else owner
        names.add(name if level == "###" else f"{owner}.{name}")
    return names


def test_the_page_is_current_and_plain_markdown():
    assert reference.page() == PAGE, "run make refresh"
    assert "```{" not in PAGE


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_examples_run(module):
    given = {"np": np, "dn": dn, "check": check, "plots": plots}
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, _ = doctest.testmod(module, extraglobs=given, optionflags=flags)
    plt.close("all")
    assert not failed


@pytest.mark.parametrize("path", EXPORTED)
def test_each_public_name_has_an_example_that_uses_it(path):
    public, name = EXPORTED[path], path.split(".")[-1]
    code = examples(public.__doc__)
    assert code
    if inspect.isfunction(public):  # a class may be shown by what returns or raises it
        assert name in attributes(code) | variables(code)


@each_result
def test_each_method_and_property_of_a_result_is_used_in_an_example(kind):
    docstrings = [kind.__doc__, *(vars(kind)[name].__doc__ for name in members(kind))]
    used = attributes(node for text in docstrings for node in examples(text or ""))
    assert members(kind) - used == set()


def test_the_page_has_an_entry_for_each_public_name_and_method():
    listed = {path: pkgutil.resolve_name(path) for path in entries(PAGE)}
    missing = set(EXPORTED) - set(listed)
    for kind in RESULTS:
        path = next((path for path in listed if listed[path] is kind), kind.__name__)
        # The entry of a class may itself describe a property, as it does a field.
        described = set(re.findall(r"`(\w+)`", kind.__doc__)) if path in listed else set()
        missing |= {f"{path}.{name}" for name in members(kind) - described} - set(listed)
    assert missing == set()


def test_only_the_code_of_an_example_counts_and_only_whole_names():
    docstring = """See also model.sample.

    >>> model.predict_proba("x.csv")  # or model.boundary
    model.coefficients
    """
    assert attributes(examples(docstring)) == {"predict_proba"}
