"""The normal forms of inverses and determinants."""

from contextlib import suppress
from typing import Any

import sympy as sp

from .errors import NotProved
from .expressions import Expression, build, joined, lift
from .probes import Probes, has_total
from .signs import Signs
from .sums import is_real
from .tree import Shape
from .words import Form, Letter, Word, add, flip, inverted, product, rotations, scale, spell
from .writing import written, written_scalar

LARGEST_UPDATE = 3  # the most outer products for which an inverse or determinant is worked out


class Inverses(Probes):
    """Inverses and determinants of matrices of any size, under the hypotheses of one proof."""

    def __init__(self) -> None:
        super().__init__()
        self.assumed: list[tuple[Form, Shape]] = []  # matrices that are given to be invertible
        self.inverse_letters: dict[str, Letter] = {}
        self.selectors: dict[Any, list[Word]] = {}

    def describe(self, form: Form, shape: Shape) -> str:
        """Write a form of this shape as text."""
        names = {atom: sp.Symbol(atom.name) for atom in self.meanings}
        terms = (
            (sp.factor(c) if sp.count_ops(c) < 100 else c).xreplace(names)
            * (1 if shape == (1, 1) else sp.Symbol(spell(w), commutative=False))
            for w, c in form.items()
        )
        return str(sp.Add(*terms))

    def is_definite(self, e: Expression) -> bool:
        return Signs(self, by_algebra=True).is_definite(e, strictly=True)

    def suppose_invertible(self, e: Expression) -> None:
        form = self.tidied(self.form(e), e.shape)
        if not form:
            raise NotProved(f"{e} is zero, so it is not invertible")
        self.assumed.append((_monic(form)[1], e.shape))

    def inverse(self, e: Expression) -> Form:
        form = self.tidied(self.form(e), e.shape)
        if self.is_invertible(form):
            return self.times(inverted(form), {(): sp.S.One})
        assumed = (_monic(form)[1], e.shape) in self.assumed
        with suppress(NotProved):
            match e.node:
                case ["inv", a]:
                    return self.form(a)
                case ["T", a]:
                    return self.form(a.I.T)
                case ["*", a, b] if a.shape == b.shape:
                    return self.form(b.I * a.I)
                case ["invertible", a] if a.op == "*":
                    return self.inverse(a)
        if not form or not (assumed or self.is_definite(e)):
            raise NotProved(f"{e} is not known to be invertible. To assume so, use invertible")
        if form.keys() == {()}:
            return {(): 1 / form[()]}
        if parts := self._schur(e):
            return self._inverse_by_blocks(*parts)
        if update := self._update(form, e.shape):
            # Woodbury's identity. For one outer product, it is Sherman and Morrison's.
            _, base, columns, rows, small = update
            weights = small.adjugate(method="berkowitz") / small.det(method="berkowitz")
            middle = add(
                *(
                    scale(-k, self.times(columns[i], rows[j]))
                    for (i, j), k in weights.todok().items()
                )
            )
            return add(base, self.times(self.times(base, middle), base))
        c, form = _monic(form)
        return {(self._inverse_letter(form, e.shape),): 1 / c}

    def _inverse_letter(self, form: Form, shape: Shape) -> Letter:
        """The inverse of a sum S is a new letter X, of which we know only that SX = XS = I."""
        S = written(form, shape, self.meanings)
        if S.key not in self.inverse_letters:
            symmetric = not self.difference(S, S.T)
            facts = ["invertible", "symmetric"][: 1 + symmetric]
            facts += ["semidefinite"] * (symmetric and self.is_definite(S))
            X = Letter.of(build("invertible", S), *facts, name=self.describe(form, shape)).inverse
            self.inverse_letters[S.key] = X
            for left, right in [((), (X,)), ((X,), ())][: 2 - symmetric]:
                zero = {left + word + right: k for word, k in form.items()} | {(): -sp.S.One}
                words = [word for word, k in form.items() if word and k.is_zero is False]
                if not (has_total(form) and self.learn_sum(zero, shape)) and words:
                    self._learn_cancelling(left, max(words, key=len), right, zero)
        return self.inverse_letters[S.key]

    def _learn_cancelling(self, left: Word, word: Word, right: Word, zero: Form) -> None:
        """From (A + B)X = I, rewrite AX. If A has an inverse, rewrite A⁻¹BX too."""
        if right and self.is_invertible({word: sp.S.One}):
            other = self.times(inverted({word: sp.S.One}), zero)
            longest = max(other, key=len)
            if len(longest) > 1 and longest[-1:] == right and other[longest].is_zero is False:
                self.learn(longest, other)
        self.learn(left + word + right, zero)

    def _update(self, form: Form, shape: Shape) -> Any:
        """Write a form as A + UVᵀ with A invertible. Return A, A⁻¹, U, Vᵀ and I + VᵀA⁻¹U."""
        rows: dict[Word, Form] = {}
        rest: Form = {}
        for word, c in form.items():
            cut = next((i + 1 for i, letter in enumerate(word) if letter.shape[1] == 1), 0)
            (rows.setdefault(word[:cut], {}) if cut else rest)[word[cut:]] = c
        if not rest or not 0 < len(rows) <= LARGEST_UPDATE:
            return None
        A = written(rest, shape, self.meanings)
        try:
            base = self.inverse(A)
        except NotProved:
            return None
        U, V = [{word: sp.S.One} for word in rows], list(rows.values())
        inner = [[self.times(self.times(v, base), u).get((), 0) for u in U] for v in V]
        return A, base, U, V, sp.eye(len(U)) + sp.Matrix(inner)

    def determinant(self, e: Expression) -> sp.Expr:
        form = self.tidied(self.form(e), e.shape)
        match e.node:
            case ["*", a, b] if a.shape == b.shape and len(form) > 1:
                return self.determinant(a) * self.determinant(b)
            case ["inv", a]:
                return 1 / self.determinant(a)
        if parts := self._schur(e):
            A, B, C, D = parts
            return self.scalar(build("det", A) * build("det", D - C * A.I * B))
        if update := self._update(form, e.shape):  # the determinant lemma
            return self.determinant(update[0]) * update[-1].det(method="berkowitz")
        if len(form) == 2 and () in form and form[()].is_zero is False:
            # Sylvester's identity, |I + AB| = |I + BA|. Keep the least rotation of the word.
            word = max(form, key=len)
            least = min(rotations(word))
            if least != word:
                eye = Expression("identity", (), (least[0].shape[0],) * 2)
                turned = eye + written_scalar(form[word] / form[()], self.meanings) * product(least)
                return self.power(form[()], e.shape[0]) * self.scalar(build("det", turned))
        return self.det_of_form(form, e)

    def det_of_form(self, form: Form, e: Expression) -> sp.Expr:
        if not form:
            return sp.S.Zero
        (word, c), *others = form.items()
        if not others and all(letter.shape == e.shape for letter in word):
            return sp.Mul(self.power(c, e.shape[0]), *map(self._det_of_letter, word))
        c, form = _monic(form)
        turned = self.tidied({flip(word): k for word, k in form.items()}, e.shape)
        meaning = min(
            (written(f, e.shape, self.meanings) for f in (form, turned)), key=lambda x: x.key
        )
        atom = self.atom(
            build("det", meaning),
            f"det({self.describe(form, e.shape)})",
            real=all(map(is_real, form.values())),
            positive=bool(others and c.is_positive) and self.is_definite(e),
            nonzero=(form, e.shape) in self.assumed,
        )
        if all(any(1 in letter.shape for letter in word) for word in form):  # outer products
            self.singular.add(atom)
        return self.power(c, e.shape[0]) * atom

    def _det_of_letter(self, a: Letter) -> sp.Expr:
        if a.meaning.op == "invertible":
            value = self.determinant(a.meaning.parts[0])
        else:
            facts = {"nonzero": "invertible" in a.facts, "nonnegative": "semidefinite" in a.facts}
            real = Signs(self).is_real(a.meaning)
            value = self.atom(build("det", a.meaning), f"det({a.name})", real=real, **facts)
        return 1 / value if a.inverted else value

    # Matrices made of blocks

    def of_blocks(self, e: Expression) -> Form:
        """Write the matrix as the sum of Eᵢ Bᵢⱼ Eⱼᵀ, where Eᵢ is a block column of the identity."""
        n, *blocks = e.parts
        left = self._selectors(tuple(block.shape[0] for block in blocks[::n]))
        right = self._selectors(tuple(block.shape[1] for block in blocks[:n]))
        rows = (self.times({left[i // n]: sp.S.One}, self.form(b)) for i, b in enumerate(blocks))
        return add(*(self.times(row, {flip(right[i % n]): sp.S.One}) for i, row in enumerate(rows)))

    def _selectors(self, sizes: tuple[Any, ...]) -> list[Word]:
        if len(sizes) > 1 and sizes not in self.selectors:
            columns = (
                [
                    [Expression("identity" if i == k else "zero", (), (m, n))]
                    for k, m in enumerate(sizes)
                ]
                for i, n in enumerate(sizes)
            )
            letters = [Letter.of(joined(column)) for column in columns]
            self.rules += [
                ((a.T, b), {(): sp.S.One} if a == b else {}) for a in letters for b in letters
            ]
            self.selectors[sizes] = [(letter,) for letter in letters]
        return self.selectors.get(sizes, [()])

    def _schur(self, e: Expression) -> Any:
        """Return the blocks of a matrix of two by two, if the first is known to be invertible."""
        match e.node:
            case ["invertible", a]:
                return self._schur(a)
            case ["blocks", 2, A, B, C, D] if A.shape[0] == A.shape[1]:
                with suppress(NotProved):
                    if self.is_definite(A) if A.is_scalar else self.form(A.I):
                        return A, B, C, D
        return None

    def _inverse_by_blocks(self, A: Any, B: Any, C: Any, D: Any) -> Form:
        """The whole and A are invertible, and therefore so is the Schur complement."""
        complement = D - C * A.I * B
        X = lift(1) / complement if complement.is_scalar else build("invertible", complement).I
        across, down = A.I * B, C * A.I
        return self.form(joined([[A.I + across * X * down, -across * X], [-X * down, X]]))


def _monic(form: Form) -> tuple[sp.Expr, Form]:
    """Take a positive factor out of a sum, so that S + T and (S + T)/2 are seen to be related."""
    c = next((c for c in form.values() if c.is_positive), sp.S.One)
    return c, {word: sp.cancel(k / c) for word, k in form.items()}
