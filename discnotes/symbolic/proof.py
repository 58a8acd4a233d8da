"""Checking a chain of equations and inequalities, and saying how much was shown."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

import sympy as sp

from .cost import count_terms
from .counterexamples import find_counterexample
from .display import Display
from .errors import NotProved
from .expressions import Expression, equation, lift
from .indices import size_of
from .integrals import work_out
from .limits import shallow
from .normal_form import NormalForm
from .reading import formulas_in_names, refuse_misreadings
from .sampling import Equation
from .scalars import CONTRADICTION
from .signs import Signs
from .tree import Size, occurs, one_of_each, sizes, walk

LARGEST_BY_ENTRIES = 4  # beyond this, the inverse of a matrix of symbols has too many terms
MOST_TERMS_BY_ENTRIES = 1_000_000  # more than this would take minutes
MOST_TERMS_SHOWN = 600  # a false claim that is longer than this is not multiplied out


class Proof(Display):
    """What `prove` returns: its ``steps``, the hypotheses ``given``, and the ``mark`` they earned.

    >>> from discnotes.symbolic import prove, scalar
    >>> c = scalar("c")
    >>> prove(c + c, 2 * c).mark
    'proved'
    """

    __repr__ = Display.text
    _repr_latex_ = Display.latex

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, str], dict[str, str]]:
        """Put the equation's number in the metadata of the output, so that prose can link to it."""
        return {}, {"tag": self.tag} if self.tag else {}


class Inequality(NamedTuple):
    """A step of a chain that differs from the one before by a gap."""

    relation: str
    step: Any
    gap: Any


def at_most(b: Any, gap: Any) -> Inequality:
    """Return the step "≤ b" of a chain for `prove`. The gap is b minus the step before.

    >>> from discnotes.symbolic import scalar
    >>> c = scalar("c")
    >>> prove(c * (2 - c), 1 - (c - 1) ** 2, at_most(1, (c - 1) ** 2))
    c*(2 - c) = 1 - (c - 1)**2 <= 1
    gap   (c - 1)**2 >= 0
    proved
    """
    return Inequality("<=", b, gap)


def at_least(b: Any, gap: Any) -> Inequality:
    """Return the step "≥ b" of a chain for `prove`. The gap is the step before minus b.

    >>> from discnotes.symbolic import scalar
    >>> c = scalar("c")
    >>> prove(c**2 + 1, at_least(2 * c, (c - 1) ** 2)).mark
    'proved'
    """
    return Inequality(">=", b, gap)


def prove_at_most(
    a: Any,
    b: Any,
    gap: Any,
    given: Iterable[tuple[Any, Any]] = (),
    nonnegative: Iterable[Any] = (),
    *,
    where: Iterable[Expression] | None = None,
    tag: str | None = None,
) -> Proof:
    """Establish a ≤ b, since b − a is the gap, and display it. Otherwise raise `NotProved`.

    The gap must be non-negative as it is written. So are squares, positive symbols, ``dot(v, v)``,
    ``dot(v, S*v)`` for semidefinite S, the scalars listed in ``nonnegative``, and sums, totals,
    expectations, products, quotients and powers of these. So too are exp(u), u − 1 − log(u) and
    exp(u) − 1 − u, and, if u is seen to be at least 1, log(u) and u − 1.

    >>> from discnotes.symbolic import dimension, dot, vector
    >>> u, v = (vector(name, dimension("d")) for name in "uv")
    >>> prove_at_most(2 * dot(u, v), dot(u, u) + dot(v, v), dot(u - v, u - v))
    2*dot(u, v) <= dot(u, u) + dot(v, v)
    gap   dot(u - v, u - v) >= 0
    proved for every d
    """
    return prove(a, at_most(b, gap), given=given, nonnegative=nonnegative, where=where, tag=tag)


@shallow()
def prove(
    a: Any,
    b: Any,
    *more: Any,
    given: Iterable[tuple[Any, Any]] = (),
    nonnegative: Iterable[Any] = (),
    where: Iterable[Expression] | None = None,
    tag: str | None = None,
) -> Proof:
    """Establish a = b = …, step by step, and display it. Otherwise raise `NotProved`.

    The steps are scalars, vectors or matrices of one shape; 0 has any shape. ``given`` lists
    hypotheses (left, right), used to rewrite left as right. Every name in the display is spelt
    out beneath it, unless ``where`` lists the names to spell out. ``tag="7.3"`` numbers it.

    A step made by `at_most` or `at_least` is an inequality, whose gap may use the scalars listed in
    ``nonnegative``. A claim or a hypothesis holds for all values of its free indices.

    The result holds under the hypotheses, wherever no denominator is zero. Each step is also tried
    on random numbers, which can refute it but never prove it.

    >>> from discnotes.symbolic import dimension, dot, matrix, scalar, vector
    >>> d = dimension("d")
    >>> a, B, root = vector("a", d), matrix("B", d, symmetric=True), scalar("lambda")
    >>> prove(dot(a, B * B * a), root**2 * dot(a, a), given=[(B * a, root * a)])
    dot(a, B*B*a) = lambda**2*dot(a, a)
    given B*a = lambda*a
    proved for every d
    """
    if tag is not None and not (isinstance(tag, str) and re.fullmatch(r"[A-Za-z0-9.]{1,8}", tag)):
        raise NotProved(f"A tag is the number of an equation, as text such as '7.3', not {tag!r}")
    if isinstance(a, Inequality):
        raise NotProved("A chain cannot begin with at_most or at_least")
    links = [x if isinstance(x, Inequality) else Inequality("=", x, 0) for x in (b, *more)]
    steps = equation(a, *(link.step for link in links))
    relations = tuple(link.relation for link in links)
    gaps = _scalars(link.gap for link in links if link.relation != "=")
    if gaps and not steps[0].is_scalar:
        raise NotProved("Only scalars can be compared. For matrices, compare dot(a, S*a)")
    hypotheses, signs = read_hypotheses(given), _scalars(nonnegative)
    names = None if where is None else tuple(map(_bare_name, where))
    if any(name.op not in ("name", "normal") for name in names or ()):
        raise TypeError("where lists names made by define, and normal vectors")
    sides = sum(hypotheses, signs)
    statement = steps + gaps + sides + (names or ())
    refuse_misreadings(statement, sides, [steps + gaps, *hypotheses, *((e,) for e in signs)])

    supposed = [(work_out(left), work_out(right)) for left, right in hypotheses]
    partial = []
    for (left, right), link in zip(pairwise(steps), links, strict=True):
        if link.relation != "=":
            _check_gap(lift(link.gap), supposed, signs)
            left, right = right - left if link.relation == "<=" else left - right, lift(link.gap)
        partial.append(_prove_step(left, right, supposed))
    for formula, value in formulas_in_names(statement):
        try:
            _prove_step(value, formula, supposed)  # the value may say what is invertible
        except NotProved as refusal:
            raise NotProved(f"A name reads as {formula}, but stands for {value}") from refusal
    mark = _mark(statement, any(partial))
    return Proof(steps, hypotheses, names, mark, tag, relations, gaps, signs)


def read_hypotheses(given: Iterable[Any]) -> tuple[tuple[Expression, ...], ...]:
    pairs = list(given)
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise TypeError("given is a list of pairs, such as [(B * a, root * W * a)]")
    return tuple(equation(*pair) for pair in pairs)


def _bare_name(name: Any) -> Expression:
    """Return the name inside ``invertible(name)``."""
    e = lift(name)
    return _bare_name(e.parts[0]) if e.op == "invertible" else e


def _scalars(values: Iterable[Any]) -> tuple[Expression, ...]:
    scalars = tuple(map(lift, values))
    if others := [e for e in scalars if not e.is_scalar]:
        raise NotProved(f"Only a scalar can be a gap, or be non-negative, not {others[0]}")
    return scalars


def _check_gap(gap: Expression, hypotheses: list[Equation], signs: tuple[Expression, ...]) -> None:
    """Raise unless the gap is non-negative as it is written."""
    normal = NormalForm()
    normal.suppose_all(hypotheses)
    given = tuple(map(work_out, signs))
    if any(sp.factor(normal.tidy(normal.scalar(e))).is_negative for e in given):
        raise NotProved(CONTRADICTION)
    worked = work_out(gap)
    seen = Signs(normal, given).is_definite(worked)
    # Numbers give a second opinion here too, by asking whether e is √e².
    first, *others = ((e, sp.sqrt(e**2)) for e in (worked, *given))
    if example := find_counterexample(*first, hypotheses + others, range(2 if seen else 12)):
        values = example.partition(", where")[0] if gap.variables else None
        raise NotProved(f"The gap {gap} is negative" + f" at {values}" * bool(values), None, values)
    if not seen:
        raise NotProved(
            f"The gap {gap} is not seen to be non-negative. "
            "Write it with squares and positive factors, or list a factor in nonnegative"
        )


def _prove_step(left: Expression, right: Expression, hypotheses: list[Equation]) -> bool:
    """Raise unless left = right. Return whether some value may be undefined."""
    a, b = work_out(left), work_out(right)
    explicit = occurs("array", *sum(hypotheses, (a, b)))
    # A few trials come before the algebra, and more if it fails. Meeting hypotheses takes time.
    indexed = any(part.op in ("index", "normal") for part in (a - b).walk())
    first, most = (2, 12) if hypotheses or indexed else (6, 30)

    if example := find_counterexample(a, b, hypotheses, range(first)):
        leftover = None
        if count_terms(a - b, entrywise=explicit) <= MOST_TERMS_SHOWN:
            with suppress(NotProved):  # the claim is false, whatever else is wrong with it
                leftover, _ = _subtract(a, b, hypotheses, entrywise=explicit)
        raise _refusal(left, right, leftover, example)

    # What fails for matrices in general may hold at one small size, entry by entry.
    second_chance = not explicit and _is_small(a - b, hypotheses)
    try:
        leftover, partial = _subtract(a, b, hypotheses, entrywise=explicit)
    except NotProved:
        if not second_chance:
            raise
        leftover, partial = str(left - right), False
    if leftover:
        example = find_counterexample(a, b, hypotheses, range(first, most))
    if leftover and second_chance and not example:
        leftover, partial = _subtract(a, b, hypotheses, entrywise=True)
    if leftover:
        raise _refusal(left, right, leftover, example)
    return partial


def _is_small(e: Expression, hypotheses: list[Equation]) -> bool:
    """Return whether there are matrices of a fixed size, small enough to be written out."""
    largest = max((n for n in sizes(*sum(hypotheses, (e,))) if isinstance(n, int)), default=0)
    fits = 0 < largest <= LARGEST_BY_ENTRIES
    return fits and count_terms(e, entrywise=True) <= MOST_TERMS_BY_ENTRIES


def _refusal(a: Expression, b: Expression, leftover: str | None, example: str | None) -> NotProved:
    leftover = leftover or str(a - b)
    leftover = leftover if len(leftover) <= 200 else leftover[:199] + "…"
    lines = [f"Left minus right leaves {leftover}"]
    if example:
        lines.append(f"A counterexample: {example}")
    lines.append(f"So {a} = {b} was not proved.")
    return NotProved("\n".join(lines), leftover, example)


def _subtract(
    a: Expression, b: Expression, hypotheses: list[Equation], entrywise: bool
) -> tuple[str | None, bool]:
    """Return what is left of a − b, if anything, and whether some value may be undefined."""
    normal = NormalForm(entrywise)
    normal.suppose_all(hypotheses)
    rest = normal.difference(a, b)
    equal = not rest or _inverts(normal, a, b) or _inverts(normal, b, a)
    # Given W = Σ xxᵀ, it may be better to put W for the sum, so that it can cancel W⁻¹.
    turned = [pair[::-1] if _names_a_sum(*pair) else pair for pair in hypotheses]
    if not equal and turned != hypotheses:
        return _subtract(a, b, turned, entrywise)
    return None if equal else normal.describe(rest, a.shape), bool(normal.doubts)


def _names_a_sum(left: Expression, right: Expression) -> bool:
    def adds_up(e: Expression) -> bool:
        return not e.is_scalar and (e.op == "total" or any(map(adds_up, e.operands)))

    invertible = any("invertible" in v.facts and not v.is_scalar for v in left.variables)
    return invertible and adds_up(right) and not adds_up(left)


def _inverts(normal: NormalForm, a: Expression, b: Expression) -> bool:
    """Return whether a is S⁻¹ and Sb = I."""
    identity = Expression("identity", (), a.shape)
    return a.op == "inv" and not normal.difference(a.parts[0] * b, identity)


def _mark(statement: tuple[Expression, ...], partial: bool) -> str:
    everything = list(walk(*statement))
    fixed = {n for n in sizes(*statement) if isinstance(n, int)}
    ranges = [size_of(e) for e in everything if e.op == "index"]
    counted = any(not size.is_size for size in ranges)
    shapes = {n for e in everything for n in e.shape}
    symbols = sorted(
        (n for n in sizes(*statement) if isinstance(n, Size)),
        key=lambda n: (n not in shapes, n.name),
    )
    families = one_of_each([e for e in everything if e.subscripts and e.is_size])
    named = [f"${n}$" for n in [*symbols, *families]]
    every = " and ".join(filter(None, [", ".join(named[:-1]), *named[-1:]]))
    declared = [e for e in everything if e.op == "symbol"]
    one_by_one = any(e.is_scalar and not e.subscripts for e in declared)
    if not fixed and (one_by_one or (declared and not every)):
        fixed = {1}
    d_is_taken = any(str(e) == "d" for e in everything if e.is_variable or e.op == "name")
    if every:
        scope = f" for every {every}" + ", other sizes as given" * (bool(fixed) or counted)
    elif len(fixed) == 1 and not d_is_taken and not counted:
        scope = f" for $d = {min(fixed)}$"
    else:
        scope = " for these sizes" * (bool(fixed) or counted)
    borrowed = any(e.op == "plain" and not e.parts[0].is_Atom for e in everything)
    return f"proved{scope}" + ", wherever defined" * partial + ", using SymPy's calculus" * borrowed
