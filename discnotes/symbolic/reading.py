"""Refusing a statement that a reader would take to say something other than what is checked."""

import re
from contextlib import suppress

import sympy as sp

from .display import shown
from .errors import NotProved
from .expressions import Expression, equation, lift
from .indices import names_of
from .names import SLOT, name_latex, subscripts_among
from .plain_text import text
from .tree import LABELLED, Tree, occurs, plain, walk
from .typesetting import latex


def refuse_misreadings(
    statement: tuple[Expression, ...],
    sides: tuple[Expression, ...],
    rows: list[tuple[Expression, ...]],
) -> None:
    """Check a whole statement, the sides of its hypotheses, and each row that will be shown."""
    refuse_namesakes(statement)
    refuse_tied_variables(statement, sides)
    for row in rows:
        refuse_clashing_indices(row)
    if random := [side for side in sides if side.is_random]:
        raise NotProved(f"A hypothesis cannot be about {random[0]}, which is random")


def refuse_namesakes(statement: tuple[Expression, ...]) -> None:
    """Two things with one name could make a true statement read as a false one."""
    meanings: dict[str, Tree] = {}
    named = tuple(_named(statement))
    for e, printed in zip(named, shown(named, statement), strict=True):
        spellings = ["text " + text(printed), "LaTeX " + re.sub(r"[{}\s]", "", latex(printed))]
        spellings += (
            ["label " + re.sub(r"[{}\s]", "", name_latex(e.parts[0]))] if e.subscripts else []
        )
        # Two sums may use one letter over different ranges, since each shows its limits.
        meaning = plain(0) if e.op == "index" and e.running and not e.parts[2] else e.family
        if any(meanings.setdefault(name, meaning) != meaning for name in spellings):
            raise NotProved(f"Two different things are both called {text(printed)}")
    if occurs("delta", *statement) and "label \\delta_" + 2 * SLOT in meanings:
        raise NotProved("Two different things are both called delta, and one is Kronecker's")
    letters = list(names_of(e for e in named if e.op == "index" and not e.parts[2]))
    for e in (e for e in named if e.op in ("plain", "symbol", "name", "normal")):
        label = str(e.parts[0]).replace(SLOT, "0")
        inside = re.findall(r"(?<=[^\w\\])[A-Za-z]\b", label)  # as in g(i)
        if hidden := subscripts_among(label, letters) + [i for i in inside if i in letters]:
            raise NotProved(
                f"{e} reads as if it depended on the index {hidden[0]}, but it does not. "
                f"Declare it with over={hidden[0]}, or rename it"
            )


def refuse_clashing_indices(sides: tuple[Expression, ...]) -> None:
    """One letter cannot be free twice, with two ranges."""
    free = {i for e in sides for i in e.free}
    if len(names_of(free)) < len(free):
        raise NotProved("Two indices with different ranges have one name. Use another letter")


def _named(statement: tuple[Expression, ...]) -> list[Expression]:
    """List everything that is printed as a name, the variables of integrals included."""
    found = []
    for e in walk(*statement):
        found += [lift(n) for n in e.shape if isinstance(n, sp.Symbol)]
        if e.op == "index" and not e.is_numeral:
            found.append(e)
        if e.op == "plain":
            found += map(lift, e.parts[0].atoms(sp.Symbol, sp.NumberSymbol))
        elif e.op in LABELLED or e.op == "identity" and not e.is_scalar:
            found.append(e)
    return list(dict.fromkeys(found))


def refuse_tied_variables(statement: tuple[Expression, ...], sides: tuple[Expression, ...]) -> None:
    """Refuse to vary a symbol that others depend on, by the sides of a hypothesis or by name.

    A derivative, a substitution or an integral in t holds every other symbol still. Given y = t²,
    or for a symbol called y(t), a reader would expect y to move too.
    """
    varied = set()
    for e in walk(*statement):
        match e.node:
            case ["diff" | "at", _, t, *_]:
                varied.add(t.family.key)
            case ["replaced", key, _]:
                varied.add(key)
            case ["plain", value]:
                varied |= {plain(z).key for i in value.atoms(sp.Integral) for z in i.variables}
    if tied := [text(v) for side in sides for v in side.variables if v.family.key in varied]:
        raise NotProved(
            f"A hypothesis is about {tied[0]}, so {tied[0]} cannot also be varied by diff, subs "
            "or an integral. Use define to make one thing depend on another"
        )
    symbols = [e for e in _named(statement) if e.is_variable]
    for t in (t for t in symbols if t.family.key in varied):
        for y in symbols:
            if y != t and text(t) in re.findall(r"\w+", text(y)) and not text(y).isidentifier():
                raise NotProved(f"{y} is only a symbol, and does not depend on {t}. Use define")


def formulas_in_names(statement: tuple[Expression, ...]) -> list[tuple[Expression, ...]]:
    """Pair the value of each name like a - b or sigma^2 with what the name itself seems to say."""
    named = _named(statement)
    meanings = {name_latex(text(e)): e for e in named}
    pairs = []
    for e in (e for e in named if e.op == "name" and not e.parts[0].isidentifier()):
        with suppress(KeyError, SyntaxError, NotProved):  # then it is not a formula
            formula = _read(text(e), meanings)
            pairs += [equation(formula, e.parts[1])] if formula != e else []
    return pairs


def _read(name: str, meanings: dict[str, Expression]) -> Expression:
    """Read a name as arithmetic on the things that are named in the same statement."""
    operators = {"^": "**", "{": "(", "}": ")"} | {sign: sign for sign in "+-*/()"}
    name = re.sub(r"((?<![\w^])\d+|\))\s*\(", r"\1*(", name)  # 2(a + b) is a product
    tokens = re.findall(r"(?<=\{)-\d+(?=\})|\\?[^\W\d]\w*|\d+|\S", name)
    code, things = "", {}
    for i, token in enumerate(tokens):
        if token in operators:
            code += operators[token]
        else:
            is_number = token.lstrip("-").isdecimal()
            things[f"x{i}"] = lift(int(token)) if is_number else meanings[name_latex(token)]
            code += "*" * bool(re.search(r"[\d)]$", code)) + f"x{i}"
    if re.search(r"[\d)]\(|\*\*\(\(|\(\)", code):  # as in R(a) or g^{(1)}
        raise SyntaxError(name)
    return sp.parse_expr(code, things, transformations=())
