"""The few matrices that SymPy lacks, or cannot turn into NumPy code when a size is a symbol."""

from typing import Any

import sympy as sp

EXPLICIT = (sp.MatrixBase, sp.ZeroMatrix, sp.Identity)  # whose trace and determinant are plain


class Entry(sp.Indexed):
    """A scalar with several subscripts, kept in a list of lists that may differ in length."""

    def _numpycode(self, printer: Any) -> str:
        return str(printer._print(self.base)) + "".join(
            f"[{printer._print(i)}]" for i in self.indices
        )


class Shaped(sp.MatrixExpr):
    """A member of a family, or a `Sum`, that is a matrix. SymPy would take it for a scalar."""

    def __new__(cls, value: sp.Expr, rows: Any, columns: Any) -> Any:
        return sp.Basic.__new__(cls, value, sp.sympify(rows), sp.sympify(columns))

    @property
    def shape(self) -> Any:
        return self.args[1:]

    def _entry(self, row: Any, column: Any, **options: Any) -> sp.Expr:
        value = self.args[0]
        if isinstance(value, sp.Sum):
            return sp.Sum(value.function[row, column], *value.limits)
        return Entry(value.base, *value.indices, row, column)

    def doit(self, **hints: Any) -> Any:
        """Write a sum out, once its limits are numbers."""
        value = self.args[0]
        if isinstance(value, sp.Sum) and all(end.is_Integer for end in value.limits[0][1:]):
            i, first, last = value.limits[0]
            terms = (value.function.subs(i, k) for k in range(first, last + 1))
            return sp.MatAdd(*terms).doit(**hints)
        return self

    def _sympystr(self, printer: Any) -> str:
        return str(printer._print(self.args[0]))

    _numpycode = _sympystr

    def _latex(self, printer: Any) -> str:
        tex = str(printer._print(self.args[0]))
        return rf"\left({tex}\right)" if isinstance(self.args[0], sp.Sum) else tex


class Identity(sp.Identity):
    """An identity with as many rows as some other matrix has, or as its size says."""

    def __new__(cls, n: Any, like: Any = None) -> Any:
        return sp.Basic.__new__(cls, sp.sympify(n), *[like] * (like is not None))

    def _numpycode(self, printer: Any) -> str:
        n = printer._print(self.args[-1])
        eye = printer._module_format("numpy.eye")
        return f"{eye}(len({n}))" if len(self.args) > 1 else f"{eye}({n})"


class Determinant(sp.Determinant):
    def _numpycode(self, printer: Any) -> str:
        return f"{printer._module_format('numpy.linalg.det')}({printer._print(self.arg)})"

    def doit(self, **hints: Any) -> Any:
        inner = self.arg.doit(**hints)
        return sp.det(inner) if isinstance(inner, EXPLICIT) else Determinant(inner)


class Trace(sp.Trace):
    def _numpycode(self, printer: Any) -> str:
        return f"{printer._module_format('numpy.trace')}({printer._print(self.arg)})"

    def doit(self, **hints: Any) -> Any:
        inner = self.arg.doit(**hints)
        return sp.trace(inner) if isinstance(inner, EXPLICIT) else Trace(inner)
