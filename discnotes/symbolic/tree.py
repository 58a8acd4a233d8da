"""An expression as a tree, which records how it was written."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import sympy as sp

Shape = tuple[Any, Any]  # each a positive integer or a Size
SCALAR: Shape = (1, 1)  # so the 1 × 1 product xᵀy is a scalar like any other


class Size(sp.Symbol):
    """A symbol that may be used as a number of rows or columns."""


class Tree:
    """An operation ``op`` applied to ``parts``, of a known ``shape``.

    The operations, each followed by its parts:

    plain value              a SymPy number, scalar symbol or definite integral
    symbol name facts        a vector or matrix, and what was declared about it
    identity, zero           which have no parts
    array entries…           a matrix written out, row by row
    + - * / ** dot a b       and, with one part: neg, T, inv, det, trace
    call function arguments…
    name name value          made by `define`
    diff e t                 the derivative of e
    at e old new             e at old = new, where e is a name or a derivative
    replaced key result      what `subs` gave, with the key of the symbol that it replaced
    """

    def __init__(self, op: str, parts: tuple[Any, ...], shape: Shape = SCALAR) -> None:
        self.op, self.parts, self.shape = op, parts, shape
        # The key spells out assumptions and sizes, so namesakes are different trees.
        spelt = (part.key if isinstance(part, Tree) else sp.srepr(part) for part in parts)
        self.key: str = f"{op}{shape}({', '.join(spelt)})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self.key == other.key

    def __hash__(self) -> int:
        # A scalar symbol hashes as SymPy's own does, so that `Sealed` notices a mix-up of the two.
        return hash(self.parts[0] if self.op == "plain" else self.key)

    @property
    def node(self) -> Any:
        """The operation and then its parts, for a ``match`` statement to take apart."""
        return (self.op, *self.parts)

    @property
    def is_scalar(self) -> bool:
        return self.shape == SCALAR

    @property
    def is_variable(self) -> bool:
        """Whether this is a single symbol: a scalar, a size, a vector or a matrix."""
        return self.op == "symbol" or self.op == "plain" and self.parts[0].is_Symbol

    @property
    def operands(self) -> list[Any]:
        return [part for part in self.parts if isinstance(part, Tree)]

    @cached_property
    def variables(self) -> list["Tree"]:
        """The symbols on which the value depends, from left to right, sizes first."""
        found = [plain(n) for n in self.shape if isinstance(n, Size)]
        match self.node:
            case ["symbol", *_]:
                found.append(self)
            case ["plain", value]:
                found += map(plain, sp.ordered(value.free_symbols))
            case ["at", e, old, new]:
                found += [v for v in e.variables if v != old] + new.variables
            case _:
                found += [v for operand in self.operands for v in operand.variables]
        return list(dict.fromkeys(found))

    def walk(self) -> Iterator[Any]:
        """Yield this tree and everything in it, the values of names included."""
        yield self
        for operand in self.operands:
            yield from operand.walk()


def plain(value: Any) -> Tree:
    return Tree("plain", (sp.sympify(value),))


def sizes(*trees: Tree) -> set[Any]:
    """Return every size other than 1 that occurs, as a shape or as a scalar."""
    shapes = {n for e in trees for part in e.walk() for n in part.shape}
    scalars = {v.parts[0] for e in trees for v in e.variables if isinstance(v.parts[0], Size)}
    return (shapes | scalars) - {1}
