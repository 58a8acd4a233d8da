"""The normal form of an expression. Expressions with the same normal form are equal."""

from functools import reduce
from typing import Any

import sympy as sp

from .errors import NotProved
from .expressions import Expression, lift
from .scalars import Scalars
from .tree import SCALAR, Shape
from .words import Form, Letter, Word, Words, add, flip, scale, spell, unit


class NormalForm(Scalars, Words):
    """Reduces expressions to forms, under the hypotheses given so far.

    The expressions have been through `work_out`, so they hold no names, derivatives or integrals.
    With ``entrywise``, a matrix of fixed size is replaced by its entries.
    """

    def __init__(self, entrywise: bool = False) -> None:
        Scalars.__init__(self)
        Words.__init__(self)
        self.entrywise = entrywise

    def form(self, e: Expression) -> Form:
        """Return e as a sum of words with scalar coefficients."""
        if e.op in ("symbol", "identity", "array") and self._by_entries(e):
            return self._from_entries(sp.Matrix(*e.shape, lambda i, j: self._entry(e, i, j)))
        match e.node:
            case ["plain", sp.Float() as value]:
                raise NotProved(f"{value} is not exact. Write x / 10 for 0.1 * x")
            case ["plain", value]:
                return {(): self.tidy(value)}
            case ["symbol", name, facts]:
                return self.reduce((Letter(name, e.key, e.shape, facts),))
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
                return {
                    (): sp.Add(*(c * self.trace(w, a.shape[0]) for w, c in self.form(a).items()))
                }
            case ["**", a, b] if a.is_scalar:
                base, exponent = self.scalar(a), self.scalar(b)
                if not self.tidy(exponent).is_nonnegative:
                    self.nonzero(base, e)
                return {(): self.power(base, exponent)}
            case ["**", a, b]:
                factors = [self.form(a if b.parts[0] >= 0 else a.I)] * abs(b.parts[0])
                return reduce(self.times, factors, self.form(Expression("identity", (), a.shape)))
            case ["call", sp.log, a]:
                return {(): self.call(sp.log, self.nonzero(self.scalar(a), e))}
            case ["call", function, *arguments]:
                return {(): self.tidy(self.call(function, *map(self.scalar, arguments)))}
        raise NotProved(f"{e} has no normal form")

    def scalar(self, e: Expression) -> sp.Expr:
        return self.form(e).get((), sp.S.Zero)

    def difference(self, a: Expression, b: Expression) -> Form:
        """Return what is left of a − b. If nothing is, they are equal."""
        return self._tidied(self.form(a - b))

    def _tidied(self, form: Form) -> Form:
        return {
            word: self.tidy(form[word]) for word in sorted(form) if not self.is_zero(form[word])
        }

    def describe(self, form: Form, shape: Shape) -> str:
        """Write a form of this shape as text."""
        names = {atom: sp.Symbol(atom.name) for atom in self.atoms.values()}
        terms = (
            (sp.factor(c) if sp.count_ops(c) < 100 else c).xreplace(names)
            * (1 if shape == SCALAR else sp.Symbol(spell(w), commutative=False))
            for w, c in form.items()
        )
        return str(sp.Add(*terms))

    # Hypotheses

    def suppose(self, left: Expression, right: Expression) -> None:
        """Add the hypothesis left = right."""
        if left.is_scalar or self._by_entries(left):
            for a, b in zip(self.entries(left), self.entries(right), strict=True):
                self.assume(a, b)
            return
        before, after, zero = self.form(left), self.form(right), self.difference(left, right)
        if len(zero) == 1 and self._is_invertible(zero):
            raise NotProved(f"The hypothesis {left} = {right} makes an invertible matrix zero")
        # Rewrite the longest word on the left, but never divide by what may be zero.
        words = [word for word, c in zero.items() if word and c.is_zero is False]
        if words:
            self.learn(min(words, key=lambda word: (word not in before, -len(word))), zero)
        if len(before) == len(after) == 1 and left.shape[0] == left.shape[1]:
            self.assume(*(self._det_of_form(side, left) for side in (before, after)))
            if self._is_invertible(before) and self._is_invertible(after):
                before, after = _invert(before), _invert(after)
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

    # Inverses and determinants

    def _is_invertible(self, form: Form) -> bool:
        """Return whether a form is a nonzero multiple of a product of invertible letters."""
        return len(form) == 1 and all(
            self.tidy(c).is_zero is False and all("invertible" in a.facts for a in word)
            for word, c in form.items()
        )

    def _inverse(self, e: Expression) -> Form:
        if e.is_scalar:
            return self.form(lift(1) / e)
        if self._by_entries(e):
            if all(x.op != "array" for x in e.walk()):
                NormalForm().form(e.I)  # a symbol must be declared invertible, whatever its size
            determinant = self.nonzero(self._determinant(e), e.I)
            return self._from_entries(self.entries(e).adjugate() / determinant)
        form = self._tidied(self.form(e))
        if self._is_invertible(form):
            return self.times(_invert(form), {(): sp.S.One})
        match e.node:
            case ["inv", a]:
                return self.form(a)
            case ["T", a]:
                return self.form(a.I.T)
            case ["*", a, b] if a.shape == b.shape:
                return self.form(b.I * a.I)
        if not form or not self._is_definite(e, strictly=True):
            raise NotProved(f"{e} is not known to be invertible")
        if form.keys() == {()}:
            return {(): 1 / form[()]}
        # The inverse of a sum is a new letter X, of which we know only that (sum) X = I.
        c, form = _monic(form)
        key = sp.srepr([e.shape, [(tuple(map(repr, word)), k) for word, k in form.items()]])
        name = self.describe(form, e.shape)
        X = Letter(name, key, e.shape, ("invertible", "symmetric"), inverted=True)
        words = [word for word, k in form.items() if word and k.is_zero is False]
        if words:
            product = {(*word, X): k for word, k in form.items()}
            self.learn((*max(words, key=len), X), product | {(): -sp.S.One})
        return {(X,): 1 / c}

    def _is_definite(self, e: Expression, strictly: bool) -> bool:
        """Return True only if e is positive definite or, unless strictly, semidefinite."""
        if e.op == "**" and e.parts[1] == lift(2) and e.is_scalar and not strictly:
            return _is_real(self.form(e.parts[0]))  # multiplied out, a square may not look like one
        if e.is_scalar:
            c = sp.factor(self.tidy(self.scalar(e)))
            return bool(c.is_positive if strictly else c.is_nonnegative)
        match e.node:
            case ["identity"]:
                return True
            case ["symbol", _, facts]:
                return "semidefinite" in facts and ("invertible" in facts or not strictly)
            case ["T" | "inv", a] | ["**", a, _]:
                return self._is_definite(a, strictly)
            case ["/", a, b]:
                return self._is_definite(a, strictly) and self._is_definite(b, strictly)
            case ["+", a, b]:
                either = not strictly or any(self._is_definite(x, True) for x in (a, b))
                return either and all(self._is_definite(x, False) for x in (a, b))
            case ["*", _, _]:  # c F S Fᵀ is as definite as c and S, if F is real and invertible
                chain = [f for f in _factors(e) if not f.is_scalar]
                while len(chain) > 1 and self._mirror(chain[0], chain[-1], strictly):
                    chain = chain[1:-1]
                rest = chain + [f for f in _factors(e) if f.is_scalar]
                return len(chain) < 2 and all(self._is_definite(f, strictly) for f in rest)
        return False

    def _mirror(self, a: Expression, b: Expression, invertible: bool) -> bool:
        form = self._tidied(self.form(a))
        return (
            a.T.shape == b.shape
            and not self.difference(a.T, b)
            and _is_real(form)
            and (not invertible or self._is_invertible(form))
        )

    def _determinant(self, e: Expression) -> sp.Expr:
        if e.is_scalar or self._by_entries(e):
            return self.entries(e).det(method="berkowitz")
        form = self._tidied(self.form(e))
        match e.node:
            case ["*", a, b] if a.shape == b.shape and len(form) > 1:
                return self._determinant(a) * self._determinant(b)
            case ["inv", a]:
                return 1 / self._determinant(a)
        return self._det_of_form(form, e)

    def _det_of_form(self, form: Form, e: Expression) -> sp.Expr:
        if not form:
            return sp.S.Zero
        (word, c), *others = form.items()
        if not others and all(letter.shape == e.shape for letter in word):
            return sp.Mul(self.power(c, e.shape[0]), *map(self._det_of_letter, word))
        c, form = _monic(form)
        key = frozenset({frozenset(form.items()), frozenset((flip(w), k) for w, k in form.items())})
        positive = bool(others and c.is_positive) and self._is_definite(e, strictly=True)
        name = f"det({self.describe(form, e.shape)})"
        atom = self.atom((key, e.shape), name, real=_is_real(form), positive=positive)
        if all(any(1 in letter.shape for letter in word) for word in form):  # outer products
            self.singular.add(atom)
        return self.power(c, e.shape[0]) * atom

    def _det_of_letter(self, a: Letter) -> sp.Expr:
        facts = {"nonzero": "invertible" in a.facts, "nonnegative": "semidefinite" in a.facts}
        atom = self.atom(("det", a.key), f"det({a.name})", real=True, **facts)
        return 1 / atom if a.inverted else atom

    # Matrices of a fixed size

    def _by_entries(self, e: Expression) -> bool:
        fixed = all(isinstance(n, int) for n in e.shape)
        return e.is_scalar or e.op == "array" or fixed and self.entrywise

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
            name, facts = e.parts
            i, j = sorted((i, j)) if "symmetric" in facts else (i, j)
            signs = {"nonnegative": i == j and "semidefinite" in facts}
            signs["nonzero"] = "invertible" in facts and (signs["nonnegative"] or e.is_scalar)
            return self.atom((e.key, i, j), f"{name}[{i}, {j}]", real=True, **signs)
        return int(i == j) if e.op == "identity" else self.scalar(e.parts[i * e.shape[1] + j])

    def _from_entries(self, entries: sp.Matrix) -> Form:
        rows, columns = entries.shape
        return {
            _units(i, rows) + flip(_units(j, columns)): c for (i, j), c in entries.todok().items()
        }


def _units(i: int, n: int) -> tuple[Letter, ...]:
    return () if n == 1 else (unit(int(i), n),)


def _factors(e: Expression) -> list[Expression]:
    return [f for a in e.parts for f in _factors(a)] if e.op == "*" and not e.is_scalar else [e]


def _invert(form: Form) -> Form:
    return {tuple(a.inverse for a in reversed(word)): 1 / c for word, c in form.items()}


def _is_real(form: Form) -> bool:
    return all(part.is_real for c in form.values() for part in c.as_numer_denom())


def _monic(form: Form) -> tuple[sp.Expr, Form]:
    """Take a positive factor out of a sum, so that S + T and (S + T)/2 are seen to be related."""
    c = next((c for c in form.values() if c.is_positive), sp.S.One)
    return c, {word: sp.cancel(k / c) for word, k in form.items()}
