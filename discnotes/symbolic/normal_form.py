"""The normal form of an expression. Expressions with the same normal form are equal."""

from functools import reduce
from operator import mul
from typing import Any

import sympy as sp

from .errors import NotProved
from .expectations import expectation
from .expressions import Expression, build, lift
from .indices import assignments, numeral, rename, size_of
from .inverses import Inverses
from .limits import HIGHEST_POWER, refuse_beyond
from .probes import has_total
from .tree import occurs
from .words import Form, Letter, Word, add, flip, inverted, product, scale, unit

MOST_WRITTEN_OUT = 4  # a sum of no more terms than this is written out, term by term


class NormalForm(Inverses):
    """Reduces expressions to forms, under the hypotheses given so far.

    The expressions have been through `work_out`, so they hold no names, derivatives or integrals.
    With ``entrywise``, a matrix of fixed size is replaced by its entries.

    It is built in layers: `Scalars`, `Words`, `Sums`, `Probes`, `Inverses`, and then this.
    """

    def __init__(self, entrywise: bool = False) -> None:
        super().__init__()
        self.entrywise = entrywise
        self.general: list[tuple[Expression, Expression]] = []  # hypotheses with free indices
        self.met: list[Expression] = []  # the indices for which those have been supposed

    def form(self, e: Expression) -> Form:
        for index in (e,) if e.op == "index" else e.subscripts:
            self._meet(index)
        if (
            e.op in ("symbol", "identity", "array")
            and self._by_entries(e)
            and "probe" not in e.facts
        ):
            return self._from_entries(sp.Matrix(*e.shape, lambda i, j: self._entry(e, i, j)))
        match e.node:
            case ["plain", sp.Float() as value]:
                raise NotProved(f"{value} is not exact. Write x / 10 for 0.1 * x")
            case ["plain", value]:
                return {(): self.tidy(value)}
            case ["symbol", *_]:
                return self.reduce((Letter.of(e),))
            case ["normal", *_]:
                return self.reduce((Letter.of(e, *["symmetric"] * e.is_scalar),))
            case ["index", name, *_]:
                atom = self.atom(e, integer=True, positive=True)
                return {(): sp.Integer(name) if e.is_numeral else atom}
            case ["delta" | "<", i, k]:
                return {(): self.compare(e.op, i, k)}
            case [">", i, k]:
                return self.form(k < i)
            case ["<=", i, k] | [">=", k, i]:
                return self.form(1 - (k < i))
            case ["total", *_]:
                return self.remembered(e.key, lambda: self._total(*e.parts))
            case ["expect", a]:
                return self.remembered(e.key, lambda: expectation(self, a))
            case ["blocks", *_]:
                return self.of_blocks(e)
            case ["invertible", a]:
                self.remembered(e.key, lambda: self.suppose_invertible(a))
                return self.form(a)
            case ["identity"]:
                return {(): sp.S.One}
            case ["zero"]:
                return {}
            case ["+", a, b]:
                return add(self.form(a), self.form(b))
            case ["-", a, b]:
                return add(self.form(a), self.form(-b))
            case ["neg", a]:
                return scale(-1, self.form(a))
            case ["*", a, b]:
                return self.times(self.form(a), self.form(b))
            case ["/", a, b]:
                return scale(1 / self.nonzero(self.scalar(b), e), self.form(a))
            case ["T", a]:
                return self.transpose(self.form(a))
            case ["dot", a, b]:
                return self.form(a.T * b)
            case ["inv", a]:
                return self._inverse(a)
            case ["det", a]:
                return {(): self._determinant(a)}
            case ["trace", a]:
                return {(): self.trace_with(self.form(a), (), a.shape[0])}
            case ["**", a, b] if a.is_scalar:
                base, exponent = self.scalar(a), self.scalar(b)
                if not self.tidy(exponent).is_nonnegative:
                    self.nonzero(base, e)
                return {(): self.power(base, exponent)}
            case ["**", a, b]:
                refuse_beyond(abs(b.parts[0]), HIGHEST_POWER, "factors in a power of a matrix")
                factors = [self.form(a if b.parts[0] >= 0 else a.I)] * abs(b.parts[0])
                return reduce(self.times, factors, self.form(Expression("identity", (), a.shape)))
            case ["call", sp.log, a]:
                return {(): self.call(sp.log, self.nonzero(self.scalar(a), e))}
            case ["call", function, *arguments]:
                return {(): self.tidy(self.call(function, *map(self.scalar, arguments)))}
        raise NotProved(f"{e} has no normal form")

    def _total(self, summand: Expression, i: Expression, *condition: Expression) -> Form:
        if not condition:
            self._try_equal_indices(summand, i)
        summand = reduce(mul, condition, summand)
        last = size_of(i).parts[0]
        if isinstance(last, sp.Integer) and last <= MOST_WRITTEN_OUT:
            terms = (rename(summand, {i: numeral(i, k + 1)}) for k in range(last))
            return add(*map(self.form, terms))
        form = self.form(summand)  # which also refuses what is undefined
        if summand.is_scalar:
            return {(): self.total(form.get((), sp.S.Zero), (i,))}
        square = summand.shape[0] == summand.shape[1]
        facts = ["symmetric"] * (square and form == self.transpose(form))
        return {(Letter.of(build("total", summand, i), *facts),): sp.S.One}

    def _try_equal_indices(self, summand: Expression, i: Expression) -> None:
        """Refuse a sum such as Σᵢ 1/(fᵢ − fₖ), which has a term that is never defined."""
        for part in summand.walk():
            if part.op == "/" and i in (bottom := part.parts[1]).free:
                for k in bottom.free:
                    if k != i and k in summand.free and size_of(k) == size_of(i):
                        self.nonzero(self.scalar(rename(bottom, {i: k})), part)

    # Hypotheses

    def suppose_all(self, hypotheses: list[tuple[Expression, Expression]]) -> None:
        """Add hypotheses. One with free indices is supposed for each index, as that is met."""
        # Matrix hypotheses go first, since they decide which scalars there are.
        ordered = sorted(hypotheses, key=lambda pair: pair[0].is_scalar)
        self.general = [(left, right) for left, right in ordered if (left - right).running]
        for left, right in ordered:
            if (left, right) not in self.general:
                self._suppose(left, right)
        for left, right in ordered:
            if left.shape[0] == left.shape[1] and has_total(self.form(left - right)):
                self._draw_consequences(left, right)
        for left, right in hypotheses:
            self.form(left - right)  # one hypothesis may make another divide by zero

    def _draw_consequences(self, left: Expression, right: Expression) -> None:
        """From Σ bbᵀ = I and Cb = λb, find Σ λbbᵀ = C, Σ λ²bbᵀ = C², and their traces."""
        equations = [(left, right)]
        for side, _ in self.general:
            if side.op == "*" and (C := side.parts[0]).shape == left.shape and not C.free:
                equations += [(C * left, C * right), (C * C * left, C * C * right)]
        for a, b in equations:
            self.learn_sum(self.form(a - b), a.shape)
        for a, b in equations:
            self._suppose(build("trace", a), build("trace", b))

    def _meet(self, index: Expression) -> None:
        if not self.general or index in self.met:
            return
        for parent in size_of(index).subscripts:
            self._meet(parent)
        self.met.append(index)
        met = list(self.met)
        for left, right in self.general:
            for new in assignments((left - right).running, met):
                if index in new.values():
                    self._suppose(rename(left, new), rename(right, new))

    def _suppose(self, left: Expression, right: Expression) -> None:
        """Add the hypothesis left = right."""
        self.count_step()
        if left.is_scalar:
            self.assume(self.scalar(left), self.scalar(right))
        elif self._by_entries(left):
            for a, b in zip(self.entries(left), self.entries(right), strict=True):
                self.assume(a, b)
        else:
            self._suppose_matrix(left, right)
        self.memory.clear()

    def _suppose_matrix(self, left: Expression, right: Expression) -> None:
        before, after = self.form(left), self.form(right)
        zero = self.tidied(self.form(left - right), left.shape)
        if self.is_invertible(zero):
            raise NotProved(f"The hypothesis {left} = {right} makes an invertible matrix zero")
        gathered = has_total(before) and self.learn_sum(zero, left.shape)
        if has_total(before) and len(before) == 1:
            # A sum is sought only within scalars. Where Ba stands whole, rewrite it at once.
            ((word, c),) = before.items()
            if len(word) > 1 and c.is_zero is False and word not in after:
                self.learn(word, add(before, scale(-1, after)))
                return
        if gathered:
            return
        # Rewrite the longest word on the left, but never divide by what may be zero.
        words = [word for word, c in zero.items() if word and c.is_zero is False]
        if words:

            def preference(word: Word) -> tuple[Any, ...]:
                loses_an_index = {*(left - right).running} - {*product(word).free}
                return bool(loses_an_index), word not in before, -len(word)

            self.learn(min(words, key=preference), zero)
        if len(before) == len(after) == 1 and left.shape[0] == left.shape[1]:
            self.assume(*(self.det_of_form(side, left) for side in (before, after)))
            if self.is_invertible(before) and self.is_invertible(after):
                before, after = inverted(before), inverted(after)
                if any(before) and before.keys() != after.keys():
                    self.learn(next(iter(before)), add(before, scale(-1, after)))
        if len(zero) == 2 and () in zero and all(c.is_zero is False for c in zero.values()):
            word = max(zero, key=len)
            if all(letter.shape == left.shape for letter in word):
                self._learn_inverses(word, -zero[()] / zero[word])

    def _learn_inverses(self, word: Word, c: sp.Expr) -> None:
        """Use the fact that, among square matrices, AB = cI gives BA = cI and A⁻¹ = B/c."""
        for i, letter in enumerate(word):
            rest = word[i + 1 :] + word[:i]
            self.learn((letter, *rest), {(letter, *rest): sp.S.One, (): -c})
            if "invertible" in letter.facts and not {letter.inverse, letter.inverse.T} & {*rest}:
                self.learn((letter.inverse,), {(letter.inverse,): c, rest: -sp.S.One})

    # Matrices of a fixed size

    def _inverse(self, e: Expression) -> Form:
        if e.is_scalar:
            return self.form(lift(1) / e)
        if self._by_entries(e):
            if not occurs("array", e):
                NormalForm().form(e.I)  # a symbol must be declared invertible, whatever its size
            determinant = self.nonzero(self._determinant(e), e.I)
            return self._from_entries(self.entries(e).adjugate() / determinant)
        return self.inverse(e)

    def _determinant(self, e: Expression) -> sp.Expr:
        if self._by_entries(e):
            return self.entries(e).det(method="berkowitz")
        return self.determinant(e)

    def _by_entries(self, e: Expression) -> bool:
        return e.is_scalar or e.op == "array" or e.has_fixed_shape and self.entrywise

    def entries(self, e: Expression) -> sp.Matrix:
        """Return the matrix of the scalars eᵢᵀ E eⱼ."""
        form = self.form(e)

        def entry(i: int, j: int) -> sp.Expr:
            left, right = (_units(k, n) for k, n in zip((i, j), e.shape, strict=True))
            row = self.times({flip(left): sp.S.One}, form)
            return self.tidy(self.times(row, {right: sp.S.One}).get((), 0))

        return sp.Matrix(*e.shape, entry)

    def _entry(self, e: Expression, i: int, j: int) -> Any:
        if e.op == "symbol":
            i, j = sorted((i, j)) if "symmetric" in e.facts else (i, j)
            signs = {"nonnegative": i == j and "semidefinite" in e.facts, "integer": e.is_size}
            signs["nonzero"] = "invertible" in e.facts and (signs["nonnegative"] or e.is_scalar)
            entry = product(flip(_units(i, e.shape[0])) + (Letter.of(e),) + _units(j, e.shape[1]))
            return self.atom(entry, str(e) + f"[{i}, {j}]" * (not e.is_scalar), real=True, **signs)
        return int(i == j) if e.op == "identity" else self.scalar(e.parts[i * e.shape[1] + j])

    def _from_entries(self, entries: sp.Matrix) -> Form:
        rows, columns = entries.shape
        return {
            _units(i, rows) + flip(_units(j, columns)): c for (i, j), c in entries.todok().items()
        }


def _units(i: int, n: int) -> tuple[Letter, ...]:
    return () if n == 1 else (unit(int(i), n),)
