"""Sums of products of matrices, and the rules that rewrite them.

A *word* is a product of letters, such as Σ⁻¹ x xᵀ. The empty word is the identity.
A *form* maps each of its words to a scalar coefficient. The empty form is zero.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from operator import mul
from typing import Any

import sympy as sp

from .errors import NotProved
from .expressions import Expression, build, lift
from .limits import MOST_WORDS, refuse_beyond
from .scalars import Scalars
from .tree import Shape


@dataclass(frozen=True, order=True)
class Letter:
    """A vector or matrix that is not multiplied out, perhaps transposed or inverted."""

    name: str
    key: str
    meaning: Expression = field(compare=False, repr=False)
    facts: tuple[str, ...] = ()  # "symmetric", "invertible", "semidefinite", "unit", "probe"
    transposed: bool = False
    inverted: bool = False

    @classmethod
    def of(cls, e: Expression, *facts: str, name: str | None = None) -> "Letter":
        return cls(name or str(e), e.key, e, facts or e.facts)

    @property
    def shape(self) -> Shape:
        rows, columns = self.meaning.shape
        return (columns, rows) if self.transposed else (rows, columns)

    @property
    def is_total(self) -> bool:
        return self.meaning.op == "total"

    @property
    def expression(self) -> Expression:
        e = self.meaning.I if self.inverted else self.meaning
        return e.T if self.transposed else e

    @property
    def T(self) -> "Letter":
        if "symmetric" in self.facts:
            return self
        return replace(self, transposed=not self.transposed)

    @property
    def inverse(self) -> "Letter":
        return replace(self, inverted=not self.inverted)

    def __str__(self) -> str:
        return (f"inv({self.name})" if self.inverted else self.name) + ".T" * self.transposed


Word = tuple[Letter, ...]
Form = dict[Word, sp.Expr]


@cache
def unit(i: int, n: int) -> Letter:
    """Return column i of the n × n identity. An explicit matrix is a sum of terms c eᵢeⱼᵀ."""
    return Letter.of(lift(sp.eye(n)[:, i]), "unit", name=f"e{i + 1}")


def flip(word: Word) -> Word:
    """Return the transpose of a word."""
    return tuple(letter.T for letter in reversed(word))


def rotations(word: Word) -> list[Word]:
    return [word[i:] + word[:i] for i in range(len(word))]


def spell(word: Word) -> str:
    return "*".join(map(str, word)) or "I"


def product(word: Word) -> Expression:
    """Return a word that is not empty as an expression."""
    if len(word) > 1 and word[0].shape[0] == word[-1].shape[1] == 1:
        return build("dot", word[0].T.expression, product(word[1:]))
    return reduce(mul, (letter.expression for letter in word))


def add(*forms: Form) -> Form:
    total: Form = {}
    for form in forms:
        for word, c in form.items():
            total[word] = total.get(word, 0) + c
    return {word: c for word, c in total.items() if c != 0}


def inverted(form: Form) -> Form:
    """Return the inverse of a form that has one term."""
    return {tuple(a.inverse for a in reversed(word)): 1 / c for word, c in form.items()}


def scale(c: Any, form: Form) -> Form:
    return {word: c * coefficient for word, coefficient in form.items()}


class Words(Scalars, ABC):
    """Multiplication of forms under the matrix hypotheses of one proof."""

    def __init__(self) -> None:
        super().__init__()
        self.rules: list[tuple[Word, Form]] = []
        self.atoms: dict[str, sp.Dummy] = {}
        self.meanings: dict[sp.Dummy, Expression] = {}
        self.rings: dict[sp.Dummy, Word] = {}  # the atoms that are 1 × 1 words, or traces of words

    @abstractmethod
    def form(self, e: Expression) -> Form:
        """Return e as a sum of words with scalar coefficients."""

    @abstractmethod
    def trace_of_total(self, word: Word) -> sp.Expr:
        """Return the trace of a word in which some letter is a sum over an index."""

    def scalar(self, e: Expression) -> sp.Expr:
        return self.form(e).get((), sp.S.Zero)

    def atom(self, meaning: Expression, name: str | None = None, **facts: Any) -> sp.Dummy:
        """Return the symbol for a scalar that does not reduce further, such as xᵀy or a trace."""
        if meaning.key not in self.atoms:
            atom = sp.Dummy(name or str(meaning), **{fact: True for fact in facts if facts[fact]})
            self.atoms[meaning.key], self.meanings[atom] = atom, meaning
        return self.atoms[meaning.key]

    def learn(self, word: Word, zero: Form) -> None:
        """Solve the equation zero = 0 for one of its words. From now on, rewrite that word."""
        value = scale(-1 / zero[word], {w: c for w, c in zero.items() if w != word})
        self.rules.append((word, value))
        if flip(word) not in value:  # Aᵀ → A and its transpose would undo each other
            self.rules.append((flip(word), {flip(w): c for w, c in value.items()}))

    def is_invertible(self, form: Form) -> bool:
        """Return whether a form is a nonzero multiple of a product of invertible letters."""
        return len(form) == 1 and all(
            self.tidy(c).is_zero is False and all("invertible" in a.facts for a in word)
            for word, c in form.items()
        )

    def times(self, a: Form, b: Form) -> Form:
        refuse_beyond(len(a) * len(b), MOST_WORDS, "products of matrices")
        return add(*(scale(a[u] * b[v], self.reduce(u + v)) for u in a for v in b))

    def transpose(self, form: Form) -> Form:
        return add(*(scale(c, self.reduce(flip(word))) for word, c in form.items()))

    def reduce(self, word: Word, depth: int = 0) -> Form:
        """Cancel inverses, apply hypotheses, and take out each 1 × 1 stretch as a scalar."""
        if depth > 100:
            raise NotProved("The hypotheses rewrite without end")
        inverses: list[tuple[Word, Form]] = [((a, a.inverse), {(): sp.S.One}) for a in word]
        for left, right in inverses + self.rules:
            for i in range(len(word) - len(left) + 1):
                if word[i : i + len(left)] == left:
                    before, after = word[:i], word[i + len(left) :]
                    terms = ((c, before + w + after) for w, c in right.items())
                    return add(*(scale(c, self.reduce(w, depth + 1)) for c, w in terms))
        start = None
        for i, letter in enumerate(word):
            start = i if letter.shape[0] == 1 else start
            if start is not None and letter.shape[1] == 1:
                rest = self.reduce(word[:start] + word[i + 1 :], depth + 1)
                return scale(self._number(word[start : i + 1]), rest)
        return {word: sp.S.One}

    def _number(self, word: Word) -> sp.Expr:
        if len(word) == 2 and all("unit" in letter.facts for letter in word):
            return sp.Integer(word[0].key == word[1].key)
        if any(letter.is_total for letter in word):
            return self.trace_of_total(word)
        # A 1 × 1 matrix is its own transpose, in which a hypothesis may say that Aᵀ is A.
        mirror = (a.T if ((a,), {(a.T,): 1}) in self.rules else a for a in flip(word))
        word = min(word, tuple(mirror))
        middle = len(word) % 2 == 0 or "semidefinite" in word[len(word) // 2].facts
        square = word == flip(word) and middle
        atom = self.atom(product(word), f"({spell(word)})", real=True, nonnegative=square)
        self.rings[atom] = word
        return atom

    def trace(self, word: Word, n: Any) -> sp.Expr:
        """Return the trace of an n × n word, which is also that of any rotation of it."""
        if not word:
            return sp.sympify(n)
        turns = rotations(word)
        for rotation in turns:
            form = self.reduce(rotation)
            if all(len(w) < len(word) for w in form):
                return sp.Add(*(c * self.trace(w, rotation[0].shape[0]) for w, c in form.items()))
        if any(letter.is_total for letter in word):
            return self.trace_of_total(word)
        word = min(*turns, *map(flip, turns))
        atom = self.atom(build("trace", product(word)), f"trace({spell(word)})", real=True)
        self.rings[atom] = word
        return atom

    def trace_with(self, form: Form, rest: Word, n: Any) -> sp.Expr:
        """Return the trace of a form of n rows times a word."""
        return sp.Add(*(c * self.trace(word + rest, n) for word, c in form.items()))
