"""The normal form of a sum of scalars over indices.

The summand is multiplied out. From each term we take out whatever does not depend on the indices,
and what is left becomes an atom, with its indices named in a standard way. So Σᵢ c fᵢ and c Σₖ fₖ
are both c times one atom.
"""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import Any, NamedTuple

import sympy as sp

from .errors import NotProved
from .expressions import Expression, build
from .indices import assignments, fresh, names_of, rename, size_of
from .limits import MOST_INDICES, MOST_SUMS, MOST_TERMS_SUMMED, length, refuse_beyond
from .words import Form, Word, Words, flip, rotations
from .writing import written_scalar

Indices = tuple[Expression, ...]  # if j runs to nᵢ, then i comes before j


class KnownSum(NamedTuple):
    """The fact that the sum of ``factor`` × ``word`` over ``bound`` is ``value``."""

    bound: Indices
    factor: sp.Expr
    word: Word
    value: Form


class Sums(Words):
    """Sums over indices, under the hypotheses of one proof."""

    def __init__(self) -> None:
        super().__init__()
        self.sums: dict[sp.Dummy, tuple[Indices, sp.Expr]] = {}  # what each such atom adds up
        self.known_sums: list[KnownSum] = []
        self.letters: dict[Any, str] = {}  # the standard name for an index of each range
        self.memory: dict[Any, Any] = {}  # results so far, forgotten at each new hypothesis
        self.steps = 0

    def remembered(self, question: Any, work: Callable[[], Any]) -> Any:
        if question not in self.memory:
            answer = work()
            self.memory[question] = answer
        return self.memory[question]

    def count_step(self) -> None:
        self.steps += 1
        refuse_beyond(self.steps, MOST_SUMS, "sums and expectations")

    def indices(self, c: sp.Expr) -> set[Expression]:
        """Return the indices on which a scalar depends."""
        return {
            i for atom in c.free_symbols if atom in self.meanings for i in self.meanings[atom].free
        }

    def renamed(self, c: sp.Expr, new: dict[Expression, Expression]) -> sp.Expr:
        def atom_renamed(atom: sp.Dummy) -> sp.Expr:
            e = self.meanings[atom]
            changes = tuple((i.key, new[i].key) for i in e.free if i in new and new[i] != i)
            if not changes:
                return atom
            return self.remembered((atom, changes), lambda: self.scalar(rename(e, new)))

        atoms = sp.ordered(atom for atom in c.free_symbols if atom in self.meanings)
        return c.xreplace({atom: atom_renamed(atom) for atom in atoms}).xreplace(self.solved)

    def may_eliminate(self, symbol: sp.Symbol, zero: sp.Expr) -> bool:
        """Given t = fᵢ, put t for fᵢ, and not the reverse."""
        brought = self.indices(zero) - self.indices(symbol)
        return symbol not in self.comparisons and not any(i.running for i in brought)

    def compare(self, op: str, i: Expression, k: Expression) -> sp.Expr:
        """Return δᵢₖ if op is "delta", or [i < k] if it is "<"."""
        if i.is_numeral and k.is_numeral:
            gap = int(k.parts[0]) - int(i.parts[0])
            return sp.Integer(gap == 0 if op == "delta" else gap > 0)
        if i == k or op == "<" and k.parts[0] == "1":
            return sp.Integer(op == "delta")
        if op == "<" and i.parts[0] == "1":
            return 1 - self.compare("delta", i, k)
        if op == "<" and i.parts[2] and not k.parts[2]:
            return self._turned(i, k)
        pair = sorted((i, k), key=_seniority) if op == "delta" else [i, k]
        atom = self.atom(build(op, *pair), nonnegative=True, integer=True)
        self.comparisons[atom] = (op, *pair)
        return atom

    def _turned(self, i: Expression, k: Expression) -> sp.Expr:
        """Return [i < k] in terms of [k < i]."""
        return 1 - self.compare("delta", i, k) - self.compare("<", k, i)

    def terms(self, c: sp.Expr, matters: Callable[[Expression], Any]) -> dict[sp.Expr, sp.Expr]:
        """Multiply c out. Map each product of the factors that matter to its coefficient."""
        refuse_beyond(length(c), MOST_TERMS_SUMMED, "terms in a sum")
        top, bottom = self.tidy(c).as_numer_denom()
        symbols = top.free_symbols | bottom.free_symbols
        atoms = [
            *sp.ordered(a for a in symbols if a in self.meanings and matters(self.meanings[a]))
        ]
        outside, inside = sp.factor(bottom).as_independent(*atoms, as_Add=False)
        found: dict[sp.Expr, sp.Expr] = {}
        for term in _partial_fractions(top, inside, atoms) if top != 0 else ():
            coefficient, rest = term.as_independent(*atoms, as_Add=False)
            found[rest] = found.get(rest, 0) + coefficient / outside
        return found

    def total(self, c: sp.Expr, bound: Indices) -> sp.Expr:
        """Return the sum of c over some indices."""
        if not bound:
            return c
        refuse_beyond(len(bound), MOST_INDICES, "indices in one term")
        bound = tuple(sorted(bound, key=lambda i: len(i.free)))
        for i in self.indices(c) - {*bound}:
            if {*i.free} & {*bound}:
                raise NotProved(f"{i} is left free in a sum that changes its range")
        for i in bound:
            self.letters.setdefault(size_of(i).family, i.parts[0].rstrip("'"))

        def of_term(term: sp.Expr) -> sp.Expr:
            return self.remembered((term, *(i.key for i in bound)), lambda: self._sum(term, bound))

        terms = self.terms(c, lambda e: any(i in bound for i in e.free))
        return sp.Add(*(coefficient * of_term(term) for term, coefficient in terms.items()))

    def _sum(self, term: sp.Expr, bound: Indices) -> sp.Expr:
        """Sum one product. The first law that applies gives a simpler sum, and we start again."""
        self.count_step()
        laws = (self._contract, self._merge, self._simplify, self._count, self._use_known_sum)
        for law in laws:
            if simpler := law(term, bound):
                return self.total(*simpler)
        return sp.Mul(*(self._as_atom(*group) for group in self._groups(term, bound)))

    def _contract(self, term: sp.Expr, bound: Indices) -> tuple[sp.Expr, Indices] | None:
        """Σᵢ δᵢₖ fᵢ is fₖ."""
        for atom in factors(term):
            op, *pair = self.comparison(atom)
            for i, k in permutations(pair, 2):
                if op == "delta" and i in bound and size_of(i) == size_of(k):
                    others = tuple(rename(j, {i: k}) for j in bound if j != i)
                    return self.renamed(term, {i: k}), others
        return None

    def _merge(self, term: sp.Expr, bound: Indices) -> tuple[sp.Expr, Indices] | None:
        """A sum within a sum is one sum over more indices."""
        for atom in factors(term):
            if atom in self.sums:
                inner, summand = self.opened(atom, term, bound)
                return term / atom * summand, bound + inner
        return None

    def opened(
        self, atom: sp.Dummy, beside: sp.Expr, bound: Indices = ()
    ) -> tuple[Indices, sp.Expr]:
        """Return an atom's indices and summand, renamed so as not to clash with a neighbour."""
        inner, summand = self.sums[atom]
        new = self._standard(inner, names_of(self.indices(beside)) | _names_within(bound))
        return tuple(new.values()), self.renamed(summand, new)

    def _standard(self, bound: Indices, taken: set[str]) -> dict[Expression, Expression]:
        """Give the indices, in order, the first standard names that are not taken."""
        new: dict[Expression, Expression] = {}
        for i in bound:
            letter = self.letters[size_of(i).family]
            new[i] = fresh(rename(i, new), taken | names_of(new.values()), letter)
        return new

    def _simplify(self, term: sp.Expr, bound: Indices) -> tuple[sp.Expr, Indices] | None:
        """Use δ² = δ, turn comparisons the standard way round, and apply polynomial hypotheses."""
        atoms = factors(term)
        for atom in (atom for atom in atoms if atom in self.comparisons):
            op, i, k = self.comparisons[atom]
            if atoms.count(atom) > 1:
                return term / atom, bound
            if op == "<" and (self.atoms.get(build(op, k, i).key) in atoms):
                return sp.S.Zero, bound
            if op == "<" and i in bound and k in bound:
                # Σ over i < k and Σ over k < i make up the sum over i ≠ k.
                other = term / atom * self.compare(op, k, i)
                mine, theirs = (self._least(x, bound) for x in (term, other))
                if mine == theirs:
                    return term / atom * (1 - self.compare("delta", i, k)) / 2, bound
                alone = sum(x in self.comparisons for x in atoms) == 1
                if alone and sp.default_sort_key(theirs[1]) < sp.default_sort_key(mine[1]):
                    return term / atom * self._turned(i, k), bound
            elif op == "<" and i not in bound and (k in bound or _seniority(i) < _seniority(k)):
                return term / atom * self._turned(i, k), bound
        # Outside the range of a partial sum, a hypothesis may make a denominator zero.
        if term.as_numer_denom()[1].is_zero is False:
            for relation in self.current_relations():
                lead = max(sp.Add.make_args(relation), key=self._weight)
                if self.indices(lead) and _divides(lead, term):
                    return sp.expand_mul(term * (1 - relation / lead)), bound
        return None

    def _weight(self, term: sp.Expr) -> Any:
        atoms = factors(term.as_coeff_Mul()[1])
        orders = sum(self.comparison(atom)[0] == "<" for atom in atoms)
        return len(atoms), orders, sp.default_sort_key(term.as_coeff_Mul()[1])

    def _count(self, term: sp.Expr, bound: Indices) -> tuple[sp.Expr, Indices] | None:
        """The sum of 1 is the number of terms."""
        for i in bound:
            others = tuple(k for k in bound if k != i)
            if any(i in k.free for k in others):
                continue
            part = sp.Mul(*(f for f in sp.Mul.make_args(term) if i in self.indices(f)))
            if part == 1:
                return term * self.scalar(size_of(i)), others
            if self.comparison(part)[:2] == ("<", i):
                return term / part * (self.scalar(self.comparisons[part][2]) - 1), others
        return None

    def _use_known_sum(self, term: sp.Expr, bound: Indices) -> tuple[sp.Expr, Indices] | None:
        """Find a known sum within this one. Its indices must occur nowhere else in the term."""
        below = term.as_numer_denom()[1].free_symbols
        scalars = [
            KnownSum(*self.sums[atom], (), {(): atom})
            for atom in list(self.sums)
            if atom in self.solved or atom in below
        ]
        for known in scalars + self.known_sums:
            outside = self.indices(known.factor) | {i for a in known.word for i in a.meaning.free}
            outside = (outside | {k for i in known.bound for k in i.free}) - {*known.bound}
            for new in assignments(known.bound, [i for i in bound if i not in outside]):
                used = {*new.values()}
                others = tuple(i for i in bound if i not in used)
                if len(used) < len(new) or any(used & {*i.free} for i in others):
                    continue
                for rest, word in self._without(term, known, new):
                    if not used & (self.indices(rest) | {i for a in word for i in a.meaning.free}):
                        n = known.word[0].shape[0] if known.word else 1
                        return rest * self.trace_with(known.value, word, n), others
        return None

    def _without(self, term: sp.Expr, known: KnownSum, new: Any) -> Iterator[tuple[sp.Expr, Word]]:
        """Yield each way to write a term as rest × trace(the known summand × word)."""
        factor = self.renamed(known.factor, new)
        if factor == 0:
            return
        term = term / factor
        if not known.word:
            yield term, ()
            return
        sought = [rename(letter.expression, new) for letter in known.word]
        for rest, ring in self._rings_in(term):
            for turned in rotations(ring):
                if [letter.expression for letter in turned[: len(sought)]] == sought:
                    yield rest, turned[len(sought) :]

    def _rings_in(self, term: sp.Expr) -> Iterator[tuple[sp.Expr, Word]]:
        """Yield each way to write a term as rest × trace(ring). Two 1 × 1 words make one ring."""
        atoms = [atom for atom in factors(term) if atom in self.rings]
        for atom in atoms:
            yield from ((term / atom, ring) for ring in (self.rings[atom], flip(self.rings[atom])))
        numbers = [atom for atom in atoms if self.rings[atom][0].shape[0] == 1]
        for a, b in permutations(numbers, 2):
            for first in (self.rings[a], flip(self.rings[a])):
                for second in (self.rings[b], flip(self.rings[b])):
                    yield term / a / b, first + second

    def _groups(self, term: sp.Expr, bound: Indices) -> Iterator[tuple[sp.Expr, Indices]]:
        """Split a sum into a product of sums that share no index."""
        links = [{*i.free} for i in bound] + [self.indices(f) for f in sp.Mul.make_args(term)]
        groups: list[set[Expression]] = []
        for link in (link & {*bound} for link in links):
            joined = link.union(*(group for group in groups if group & link))
            groups = [group for group in groups if not group & link] + [joined]
        for group in groups:
            part = sp.Mul(*(f for f in sp.Mul.make_args(term) if self.indices(f) & group))
            yield part, tuple(i for i in bound if i in group)

    def _least(self, term: sp.Expr, bound: Indices) -> tuple[Indices, sp.Expr, sp.Expr]:
        """Try each way to give the indices their standard names, and keep the least summand."""
        outside = (self.indices(term) | {k for i in bound for k in i.free}) - {*bound}
        candidates = []
        for order in permutations(bound):
            ranks = [(len(i.free), size_of(i).family.key) for i in order]
            if ranks == sorted(ranks):
                new = self._standard(order, names_of(outside))
                summand = self.renamed(term, new)
                sign, summand = (
                    sp.factor(summand) if summand.has(sp.Add) else summand
                ).as_coeff_Mul()
                candidates.append((tuple(new.values()), summand, sign))
        return min(candidates, key=lambda c: ([i.key for i in c[0]], sp.default_sort_key(c[1])))

    def _as_atom(self, term: sp.Expr, bound: Indices) -> sp.Expr:
        bound, summand, sign = self._least(term, bound)
        meaning = written_scalar(summand, self.meanings)
        for i in reversed(bound):
            meaning = build("total", meaning, i)
        signs = {"positive": summand.is_positive, "nonnegative": summand.is_nonnegative}
        atom = self.atom(meaning, real=is_real(summand), **signs)
        self.sums[atom] = bound, summand
        return sign * atom

    def settled(self, c: sp.Expr) -> sp.Expr:
        """Simplify the comparisons of free indices. Beside δᵢₖ, put i for k."""
        if not c.has(*self.comparisons) and not (self.relations and self.indices(c)):
            return c
        result = sp.S.Zero
        for term, coefficient in self.terms(c, lambda e: e.free or e.op in ("delta", "<")).items():
            self.count_step()
            deltas = [
                (atom, *self.comparisons[atom][1:])
                for atom in factors(term)
                if self.comparison(atom)[0] == "delta"
            ]
            deltas = [(atom, i, k) for atom, i, k in deltas if size_of(i) == size_of(k)]
            if deltas:
                atom, i, k = min(deltas, key=lambda delta: [*map(_seniority, delta[1:])])
                term = atom * self.settled(self.renamed(term, {k: i}))
            elif simpler := self._simplify(term, ()):
                term = self.settled(simpler[0])
            result += coefficient * term
        return result


def factors(term: sp.Expr) -> list[sp.Expr]:
    """List the factors above the line, each as often as it occurs."""
    powers = (factor.as_base_exp() for factor in term.as_ordered_factors())
    return [base for base, k in powers if k.is_Integer and base != 1 for _ in range(k)]


def is_real(c: sp.Expr) -> bool:
    return all(part.is_real for part in c.as_numer_denom())


def _divides(part: sp.Expr, term: sp.Expr) -> bool:
    part = part.as_coeff_Mul()[1]
    mine, theirs = factors(part), factors(term)
    return sp.Mul(*mine) == part and all(mine.count(f) <= theirs.count(f) for f in mine)


def _seniority(index: Expression) -> Any:
    """Order indices, so that of two that are equal we keep a numeral, or else a fixed one."""
    return not index.is_numeral, not index.parts[2], len(index.free), index.key


def _names_within(bound: Indices) -> set[str]:
    return names_of(k for i in bound for k in i.free)


def _partial_fractions(top: sp.Expr, bottom: sp.Expr, atoms: list[sp.Dummy]) -> list[sp.Expr]:
    """Split top/bottom into terms, so that n/(n − 1) and 1 + 1/(n − 1) give the same ones.

    No new denominator may appear that could be zero.
    """
    terms = _spread(top, bottom)
    if not any(f.as_base_exp()[0].is_Add for f in sp.Mul.make_args(bottom)):
        return terms
    n, *others = below = [atom for atom in atoms if bottom.has(atom)]
    if not others and bottom.is_polynomial(n):
        pairs = (term.as_independent(n, as_Add=False) for term in terms)
        split = ((c, sp.apart(f, n) if f.is_rational_function(n) else f) for c, f in pairs)
        parts = [(c, sp.factor(part)) for c, f in split for part in sp.Add.make_args(f)]
        if all(
            sp.denom(part).as_independent(n, as_Add=False)[0].is_zero is False for _, part in parts
        ):
            return [c * term for c, part in parts for term in _spread(*sp.fraction(part))]
    _, options = sp.parallel_poly_from_expr([top, bottom], domain="QQ")
    unknowns = sorted(options.gens, key=lambda unknown: not unknown.has(*below))
    (whole,), rest = sp.reduced(top, [bottom], *unknowns, domain="QQ")
    return [*sp.Add.make_args(whole), *_spread(rest, bottom)]


def _spread(top: sp.Expr, bottom: sp.Expr) -> list[sp.Expr]:
    return [term / bottom for term in sp.Add.make_args(sp.expand_mul(top))]
