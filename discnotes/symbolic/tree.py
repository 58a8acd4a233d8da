"""An expression as a tree, which records how it was written."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import sympy as sp

Shape = tuple[Any, Any]  # each a positive integer, a Size or, for blocks, a sum of them
SCALAR: Shape = (1, 1)  # so the 1 × 1 product xᵀy is a scalar like any other
LABELLED = ("symbol", "name", "normal")
COMPARISONS = ("delta", "<", "<=", ">", ">=")


class Size(sp.Symbol):
    """A symbol that may be used as a number of rows or columns."""


class Tree:
    """An operation ``op`` applied to ``parts``, of a known ``shape``.

    The operations, each followed by its parts:

    plain value              a SymPy number, scalar symbol or definite integral
    symbol label facts …     a vector, matrix or indexed scalar, and what was declared about it
    name label value …       made by `define`
    normal label law …       a normal vector. The parts of the `law` are its mean and covariance
    index name size fixed    it runs from 1 to the size. A numeral is a fixed index
    identity, zero           which have no parts
    array entries…           a matrix written out, row by row
    blocks columns entries…  the same, where the entries are matrices
    + - * / ** dot a b       and, with one part: neg, T, inv, det, trace, expect, invertible
    delta < <= > >= i k      1 if the indices compare so, and otherwise 0
    total e i [comparison]   the sum of e over i, or over part of its range
    call function arguments…
    diff e t                 the derivative of e
    at e old new             e at old = new, where e is a name or a derivative
    replaced key result      what `subs` gave, with the key of the symbol that it replaced

    A symbol, name or normal vector ends with a stamp that its whole family shares, and then its
    subscripts, if it has any.
    """

    def __init__(self, op: str, parts: tuple[Any, ...], shape: Shape = SCALAR) -> None:
        self.op, self.parts, self.shape = op, parts, shape
        # The key spells out assumptions and sizes, so namesakes are different trees.
        self.key: str = f"{op}{shape}({', '.join(map(_spelt, parts))})"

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
    def is_numeral(self) -> bool:
        return self.op == "index" and self.parts[0].isdecimal()

    @property
    def is_size(self) -> bool:
        """Whether this is a symbol made by `dimension`."""
        return isinstance(self.parts[0], Size) if self.op == "plain" else "size" in self.facts

    @property
    def is_whole(self) -> bool:
        """Whether this is a size, an index or an integer."""
        integer = self.op == "plain" and bool(self.parts[0].is_integer)
        return integer or self.is_size or self.op == "index"

    @property
    def has_fixed_shape(self) -> bool:
        return all(isinstance(n, int) for n in self.shape)

    @property
    def facts(self) -> tuple[str, ...]:
        return self.parts[1] if self.op == "symbol" else ()

    @cached_property
    def operands(self) -> list[Any]:
        return [part for part in self.parts if isinstance(part, Tree)]

    @property
    def subscripts(self) -> tuple[Any, ...]:
        return self.parts[3:] if self.op in LABELLED else ()

    @cached_property
    def family(self) -> "Tree":
        """What xᵢ and xₖ have in common. Anything without subscripts is its own family."""
        if not self.subscripts:
            return self
        return Tree(self.op, (self.parts[0], self.facts, self.parts[2]), self.shape)

    @cached_property
    def free(self) -> list[Any]:
        """The indices on which the value depends. If j runs to nᵢ, then i comes before j."""
        operands = [*self.subscripts, *self.operands]
        found = [i for operand in operands for i in operand.free]
        match self.node:
            case ["index", *_] if not self.is_numeral:
                found.append(self)
            case ["total", _, bound, *_]:
                found = [i for i in found if i != bound]
            case ["at", e, old, new]:
                found = e.free + [i for i in new.free if i not in old.subscripts]
        return list(dict.fromkeys(found))

    @cached_property
    def running(self) -> list[Any]:
        """The free indices that are not fixed, and so take every value."""
        return [i for i in self.free if not i.parts[2]]

    @cached_property
    def variables(self) -> list["Tree"]:
        """The symbols on which the value depends, one of each family, sizes first."""
        lengths = [n for n in self.shape if not isinstance(n, int)]
        found = [plain(n) for length in lengths for n in sp.ordered(length.free_symbols)]
        found += [v for operand in self.operands for v in operand.variables]
        match self.node:
            case ["symbol" | "normal", *_] | ["index", _, _, True] if not self.is_numeral:
                found.append(self)
            case ["plain", value]:
                found += map(plain, sp.ordered(value.free_symbols))
            case ["at", e, old, new]:
                found = [v for v in e.variables if v.family != old.family] + new.variables
            case ["expect", _]:
                found = [v for v in found if v.op != "normal"]
        return one_of_each(found)

    @property
    def is_random(self) -> bool:
        return any(v.op == "normal" for v in self.variables)

    def mentions(self, symbol: "Tree") -> bool:
        """Return whether the value depends on a symbol, or on any member of its family."""
        return any(v.family == symbol.family for v in self.variables)

    def walk(self) -> Iterator[Any]:
        """Yield this tree and everything in it, the values of names included, each once."""
        seen, waiting = set(), [self]
        while waiting:
            e = waiting.pop()
            if e.key not in seen:
                seen.add(e.key)
                waiting += reversed(e.operands)
                yield e

    def having(self, *parts: Any) -> Any:
        """Return the same operation, of the same shape, on other parts."""
        return type(self)(self.op, parts, self.shape)


def _spelt(part: Any) -> str:
    if isinstance(part, Tree):
        return part.key
    return repr(part) if isinstance(part, str | tuple | int) else sp.srepr(part)


def plain(value: Any) -> Tree:
    return Tree("plain", (sp.sympify(value),))


def one_of_each(members: list[Any]) -> list[Any]:
    """Keep the first member of each family."""
    first: dict[str, Tree] = {}
    for member in members:
        first.setdefault(member.family.key, member)
    return list(first.values())


def walk(*trees: Tree) -> Iterator[Any]:
    """Yield everything in each of several trees."""
    return (part for e in trees for part in e.walk())


def occurs(op: str, *trees: Tree) -> bool:
    """Return whether an operation is used anywhere in them."""
    return any(part.op == op for part in walk(*trees))


def sizes(*trees: Tree) -> set[Any]:
    """Return every size other than 1 that occurs, as a shape or as a scalar."""
    shapes = {n for part in walk(*trees) for n in part.shape}
    scalars = {v.parts[0] for e in trees for v in e.variables if isinstance(v.parts[0], Size)}
    return (shapes | scalars) - {1}
