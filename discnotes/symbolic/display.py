"""Laying out a chain of equations, with its hypotheses and definitions."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import sympy as sp

from .indices import avoiding, names_of
from .lines import LINE, chain
from .names import name_latex
from .plain_text import text
from .tree import Tree, one_of_each, plain, sizes, walk
from .typesetting import RELATIONS, width

Chain = tuple[Tree, ...]


class Row(NamedTuple):
    """Steps, the relations between them, and words to follow, with names in dollar signs."""

    steps: Chain
    relations: tuple[str, ...] = ("=",)
    remark: str = ""

    def text(self) -> str:
        pairs = zip(self.relations, self.steps[1:], strict=True)
        formula = text(self.steps[0]) + "".join(f" {sign} {text(step)}" for sign, step in pairs)
        return f"{formula} {self.remark.replace('$', '')}".rstrip()

    def latex(self, room: float) -> str:
        formula = chain(self.steps, self.relations, room)
        if not self.remark:
            return formula
        if (
            "aligned" not in formula
            and width(formula) + 0.8 * len(self.remark.replace("$", "")) <= room
        ):
            return rf"{formula} \;\; {_words(self.remark)}"
        return rf"\begin{{aligned}}[t] &{formula} \\ &\quad {_words(self.remark)} \end{{aligned}}"


@dataclass(frozen=True, repr=False)
class Display:
    """A chain of steps, with its hypotheses, its definitions and how it is known."""

    steps: Chain
    given: tuple[Chain, ...] = ()
    where: Chain | None = None
    mark: str = ""
    tag: str | None = None  # the number of the equation
    relations: tuple[str, ...] = ()  # between each step and the next: "=", "<=" or ">="
    gaps: Chain = ()  # one for each inequality
    nonnegative: Chain = ()

    @classmethod
    def of(cls, e: Tree) -> "Display":
        """Display an expression by itself, a name with its value, or a vector with its law."""
        if e.op in ("name", "normal"):
            steps, relations, _ = _definition(e, alone=True)
            return cls(steps, relations=relations)
        return cls((e,))

    def _sections(self) -> list[tuple[str, list[Row]]]:
        statement = sum(self.given, self.steps + self.gaps) + self.nonnegative
        parts = list(walk(*statement, *(self.where or ())))
        names = _names_in(*statement) if self.where is None else list(self.where)
        context = statement + tuple(names)
        alone = len(one_of_each([e for e in parts if e.op == "normal"])) < 2
        obvious = [name for name in names if text(name) == text(name.parts[1])]  # such as a - b
        where = [_definition(name, alone) for name in names if name not in obvious]
        given = [_hypothesis(left, "=", right) for left, right in self.given]
        given += [_hypothesis(e, ">=", plain(0)) for e in self.nonnegative]
        assumed = _general(list(dict.fromkeys(e.parts[0] for e in parts if e.op == "invertible")))
        given += [Row((e,), (), f"is invertible {_for_all(e.running)}".strip()) for e in assumed]
        sections = [
            ("", [Row(self.steps, self.relations)]),
            # A gap that is itself the greater side, as in 0 ≤ ‖v‖², is already on show.
            ("gap", [Row((gap, plain(0)), (">=",)) for gap in self.gaps if not self._shows(gap)]),
            ("given", given),
            ("where", [row for row in where if self.mark or row.steps != self.steps]),
        ]
        return [
            (label, [row._replace(steps=shown(row.steps, context)) for row in rows])
            for label, rows in sections
        ]

    def _shows(self, gap: Tree) -> bool:
        pairs = [{*pair} for pair in pairwise(self.steps)]
        return len(self.gaps) == 1 and {gap, plain(0)} in pairs

    def text(self) -> str:
        rows = [
            (label if i == 0 else "").ljust(6 * bool(label)) + row.text()
            for label, rows in self._sections()
            for i, row in enumerate(rows)
        ]
        number = f"({self.tag}) " if self.tag else ""
        return "\n".join([*rows, number + self.mark.replace("$", "")]).rstrip()

    def latex(self) -> str:
        (_, [steps]), *notes = self._sections()
        rows = [steps.latex(LINE)]
        for label, lines in notes:
            for i, line in enumerate(lines):
                word = rf"\text{{{label}}}" if i == 0 else rf"\phantom{{\text{{{label}}}}}"
                rows.append(rf"{word}\;\; {line.latex(LINE - 5)}")
        if self.mark:
            rows += self._mark_rows()
        body = r" \\[4pt] &".join(rows)
        body = rf"\begin{{aligned}} &{body} \end{{aligned}}" if len(rows) > 1 else body
        return rf"$\displaystyle {body}$"

    def _mark_rows(self) -> list[str]:
        """Set the mark, after the equation's number. Together they may need a second row."""
        clauses = [self.mark]
        if len(self.mark.replace("$", "")) > (LINE if self.tag else 1.5 * LINE):
            clauses = re.split(r"(?<=,) (?=[a-z])", self.mark, maxsplit=1)
        first, *rest = map(_words, clauses)
        number = rf"\text{{({self.tag})}}\quad " if self.tag else ""
        rows = [rf"{number}{{\scriptstyle \checkmark\; {first}}}"]
        return rows + [rf"\phantom{{{number}}}{{\scriptstyle {clause}}}" for clause in rest]


def _words(sentence: str) -> str:
    """Set a sentence in which names, and comparisons of them, stand between dollar signs."""

    def formula(words: str) -> str:
        return " ".join(RELATIONS.get(word) or name_latex(word) for word in words.split(" "))

    pieces = enumerate(sentence.split("$"))
    return "".join(formula(s) if i % 2 else rf"\text{{{s}}}" for i, s in pieces if s)


def _definition(e: Tree, alone: bool) -> Row:
    if e.op == "name":
        return Row((e, e.parts[1]))
    return Row((e, e.parts[1]), ("~",), "independently" * (bool(e.subscripts) or not alone))


def _hypothesis(left: Tree, relation: str, right: Tree) -> Row:
    """Say for which indices it holds. [s < r] c = 0 is shown as c = 0 for all s < r."""
    indices = list(dict.fromkeys(left.running + right.running))
    match left.node:
        case ["*", condition, e] if condition.op in RELATIONS and text(right) == "0":
            if condition.parts[0] in indices:
                indices = [i for i in indices if i != condition.parts[0]] + [condition]
                left = e
    return Row((left, right), (relation,), _for_all(indices))


def _for_all(indices: list[Tree]) -> str:
    return "for all " + ", ".join(f"${text(i)}$" for i in indices) if indices else ""


def shown(trees: Chain, context: Chain) -> Chain:
    """Return the trees as they must be printed, so as not to be misread in this context.

    Among several sizes, each identity shows its own. Beside something called e, eˣ is exp(x).
    A sum does not reuse the letter of an index that is in use around it.
    """
    several_sizes = len(sizes(*context)) > 1
    named = [x for e in context for x in e.variables] + _names_in(*context)
    e_is_taken = any(text(x) == "e" for x in named)

    def show(e: Tree, taken: set[str]) -> Tree:
        match e.node:
            case ["replaced", _, result] | ["invertible", result]:
                return show(result, taken)
            case ["name" | "normal", label, _, *rest]:  # only its label is printed
                return Tree(e.op, (label, (), *rest), e.shape)
            case ["identity"] if e.is_scalar:
                return plain(1)
            case ["identity"] if several_sizes:
                return Tree("identity", (plain(e.shape[0]),), e.shape)
            case ["call", sp.exp, a] if e_is_taken:
                return Tree("exp", (show(a, taken),))
            case ["total", *_]:
                e = avoiding(e, taken)
                taken = taken | {e.parts[1].parts[0]}
        parts = tuple(show(part, taken) if isinstance(part, Tree) else part for part in e.parts)
        return Tree(e.op, parts, e.shape)

    fixed = [i for e in context for i in e.free if i not in e.running]
    return tuple(show(e, names_of(fixed + [i for x in trees for i in x.free])) for e in trees)


def _names_in(*trees: Tree) -> list[Tree]:
    """List the names that a reader meets, from left to right, and then those in their values."""

    def outermost(e: Tree) -> list[Tree]:
        if e.op in ("name", "normal"):
            return [e]
        return [name for a in e.operands for name in outermost(a)]

    names = list(dict.fromkeys(name for e in trees for name in outermost(e)))
    for name in names:  # the list grows as it is read
        names += [inner for inner in dict.fromkeys(outermost(name.parts[1])) if inner not in names]
    return _general(names)


def _general(members: list[Tree]) -> list[Tree]:
    """Of a family, keep only the first member that stands for them all, if there is one."""
    general = one_of_each(
        [e for e in members if len({*e.subscripts} & {*e.running}) == len(e.subscripts)]
    )
    families = [e.family for e in general]
    return [e for e in members if e in general or e.family not in families]
