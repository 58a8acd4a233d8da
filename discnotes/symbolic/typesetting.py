"""Setting an expression in LaTeX, as a textbook would."""

import re

import sympy as sp

from .names import ATOM, POWER, PRODUCT, SLOT, SUM, filled, name_latex, name_level
from .plain_text import rows_of, text
from .tree import Tree, plain

RELATIONS = {"=": "=", "<": "<", ">": ">", "<=": r"\le", ">=": r"\ge", "~": r"\sim"}


def width(tex: str) -> float:
    """Estimate the width of some LaTeX, in characters."""
    tex = re.sub(r"\\sum_\{[^{}]*\}\^\{(?:[^{}]|\{[^{}]*\})*\}", "xxx", tex)
    tex = re.sub(r"\\[lg]e\b|\\sim\b|\\times\b", "=", tex)
    tex = re.sub(r"\\(left|right|bigg[lr]|text|bar|hat|tilde|mathrm|operatorname|[,;])|\s", "", tex)
    tex = re.sub(r"\\(?!frac|begin|end)[A-Za-z]+", "x", tex.replace(r"\ln", "ln."))
    tex = re.sub(r"[-+=]", "xx", re.sub(r"\^\{-1\}", "x", tex))
    tex = re.sub(
        r"\\begin\{pmatrix\}(.*?)\\end\{pmatrix\}",
        lambda match: max(match[1].split(r"\\"), key=len) + "xx",
        tex,
    )
    while "{" in tex:  # innermost groups first; a fraction is as wide as its wider half
        tex, fractions = re.subn(
            r"\\frac\{([^{}]*)\}\{([^{}]*)\}", lambda m: max(m[1], m[2], key=len) + ".", tex
        )
        tex, groups = re.subn(r"(?<!\\frac)(?<!\})\{([^{}]*)\}", r"\1", tex)
        if not fractions + groups:
            break
    return len(tex) - 1.4 * len(re.findall("[_^]", tex)) - 0.4 * len(re.findall("[().]", tex))


def _fence(tex: str, left: str = "(", right: str = ")") -> str:
    if re.search(r"\\(frac|begin|sum)", tex):
        return rf"\left{left} {tex} \right{right}"
    return f"{left}{tex}{right}" if left in "([" else f"{left} {tex} {right}"


def latex(e: Tree, needed: int = SUM) -> str:
    """Set e, in brackets if it holds together less tightly than needed."""
    tex, level = _set(e)
    return tex if level >= needed else _fence(tex)


def _set(e: Tree) -> tuple[str, int]:
    match e.node:
        case ["plain", sp.Symbol(name=name)] | ["symbol" | "name" | "normal", name, *_]:
            tex = name_latex(name)
            subscripts = [latex(index) for index in e.subscripts]
            if any(len(subscript) > 1 for subscript in subscripts):
                tex = tex.replace(f"_{SLOT}", f"_{{{SLOT}}}")
            return filled(tex, [s + " " * (s[0] == "\\") for s in subscripts]), name_level(name)
        case ["index", name, *_]:
            return name_latex(name), ATOM
        case ["delta", i, k]:
            comma = "," * (i.is_numeral and k.is_numeral or len(latex(i) + latex(k)) > 4)
            return rf"\delta_{{{latex(i)}{comma}{latex(k)}}}", ATOM
        case ["<" | "<=" | ">" | ">=", i, k]:
            return f"[{latex(i)} {RELATIONS[e.op]} {latex(k)}]", ATOM
        case ["total", a, *limits]:
            return f"{_sigma(*limits)} {latex(a, PRODUCT)}", PRODUCT
        case ["expect", a]:
            return r"\operatorname{E}" + _fence(latex(a), "[", "]"), POWER
        case ["law", mean, covariance]:
            return "N" + _fence(f"{latex(mean)}, {latex(covariance)}"), POWER
        case ["plain", value]:
            names = {symbol: name_latex(symbol.name) for symbol in value.atoms(sp.Symbol)}
            tex = sp.latex(value, ln_notation=True, symbol_names=names)
            tex = tex.replace(r"\limits", "").replace("- ", "-", 1)
            loose = tex[0] == "-" or not value.is_Atom
            return tex, SUM if loose else PRODUCT if r"\frac" in tex else ATOM
        case ["identity", n]:
            return f"I_{{{latex(n)}}}", ATOM
        case ["identity" | "zero"]:
            return "I" if e.op == "identity" else "0", ATOM
        case ["array" | "blocks", *_]:
            rows = [" & ".join(map(latex, row)) for row in rows_of(e)]
            gap = r" \\[6pt] " if any(r"\frac" in row for row in rows) else r" \\ "
            return rf"\begin{{pmatrix}} {gap.join(rows)} \end{{pmatrix}}", ATOM
        case ["+" | "-", _, _]:
            return " ".join(terms(e)), SUM
        case ["neg" | "*" | "/", *_]:
            negative, factors = _signed_factors(e)
            return "-" * negative + _product(factors), SUM if negative else PRODUCT
        case ["over", *_]:
            return _factor(e), PRODUCT
        case ["T", a]:
            return latex(a, ATOM) + r"^\top", POWER
        case ["inv", a]:
            return latex(a, ATOM) + "^{-1}", POWER
        case ["det", a] if a.is_scalar:  # between bars, it would be an absolute value
            return r"\det" + _fence(latex(a)), POWER
        case ["call", sp.Abs, a] if a.op == "det":  # between double bars, it would be a norm
            return _fence(r"\det" + _fence(latex(a.parts[0])), r"\lvert", r"\rvert"), ATOM
        case ["det", a] | ["call", sp.Abs, a]:
            tex = latex(a)
            if e.op == "det" and a.op in ("array", "blocks"):
                inside = tex.removeprefix(r"\begin{pmatrix}").removesuffix(r"\end{pmatrix}")
                return rf"\begin{{vmatrix}}{inside}\end{{vmatrix}}", ATOM
            return _fence(tex, r"\lvert", r"\rvert"), ATOM
        case ["trace", a]:
            return r"\operatorname{tr}" + _fence(latex(a)), POWER
        case ["dot", a, b] if a == b:
            return _fence(latex(a), r"\lVert", r"\rVert") + "^2", POWER
        case ["dot", a, b]:
            negative, factors = _signed_factors(b)
            bare = not negative and not factors[0].is_scalar and factors[0].op != "/"
            right = latex(b, PRODUCT if bare or b.is_scalar else POWER)
            return rf"{latex(a, ATOM)}^\top {right}", PRODUCT
        case ["**", a, b]:
            return _power(a, b)
        case ["call", sp.log, a]:
            return r"\ln" + (" " + latex(a) if _is_bare(a) else _fence(latex(a))), PRODUCT
        case ["call", sp.exp, a]:
            tex = latex(a)
            short = width(tex) < 9 and not re.search(r"\\(frac|sum)", tex)
            return f"e^{{{tex}}}" if short else r"\exp" + _fence(tex), POWER
        case ["exp", a]:
            return r"\exp" + _fence(latex(a)), POWER
        case ["call", sp.gamma, a]:
            return r"\Gamma" + _fence(latex(a)), POWER
        case ["call", function, *arguments]:
            name = name_latex(str(function)).replace("mathrm", "operatorname")
            return name + _fence(", ".join(map(latex, arguments))), POWER
        case ["diff", a, t]:
            return rf"\frac{{\partial}}{{\partial {latex(t)}}} {latex(a, POWER)}", PRODUCT
        case ["at", a, old, new]:
            every = rf"\text{{ for all }} {', '.join(map(latex, old.subscripts))}"
            value = f"{latex(old)} = {latex(new)}" + every * bool(old.subscripts)
            return rf"\left. {latex(a)} \right|_{{{value}}}", PRODUCT
    raise ValueError(f"unknown operation {e.op}")


def _sigma(index: Tree, condition: Tree | None = None) -> str:
    """Set a summation sign with both its limits."""
    first, last = "1", latex(index.parts[1])
    if condition is not None:
        cut = latex(condition.parts[1]) + {"<": "-1", ">": "+1"}.get(condition.op, "")
        first, last = (first, cut) if "<" in condition.op else (cut, last)
    return rf"\sum_{{{latex(index)}={first}}}^{{{last}}}"


def terms(e: Tree) -> list[str]:
    """Set each term of a sum, with its sign."""
    if e.op not in ("+", "-"):
        return [latex(e)]
    a, b = e.parts
    if e.op == "-":
        return [*terms(a), "- " + latex(b, PRODUCT)]
    first, *rest = terms(b)
    return [*terms(a), "- " + first[1:] if first[0] == "-" else "+ " + first, *rest]


def _signed_factors(e: Tree) -> tuple[bool, list[Tree]]:
    """Flatten a product, and bring a leading minus sign out in front of it."""
    match e.node:
        case ["plain", value] if value.is_Rational and value < 0:
            return True, [plain(-value)]
        case ["neg", a]:
            negative, factors = _signed_factors(a)
            return True, [a] if negative or _is_inner(a) else factors
        case ["*", a, b]:
            negative, left = (False, [a]) if _is_inner(a) else _signed_factors(a)
            inner, right = _signed_factors(b)
            return negative, left + ([b] if inner or _is_inner(b) else right)
        case ["/", a, b]:
            negative, top = (False, [a]) if _is_inner(a) else _signed_factors(a)
            return negative, _quotient(top, b)
    return False, [e]


def _quotient(top: list[Tree], bottom: Tree) -> list[Tree]:
    """Choose between one tall fraction and a small one in front, as in ½ xᵀΣ⁻¹x."""
    n = next((i for i, f in enumerate(top) if not _is_simple(f)), len(top))
    front, rest = top[:n], top[n:]
    if rest and _is_simple(bottom):
        short_sum = rest[0].op in ("+", "-") and len(rest) == 1 and width(latex(rest[0])) < 9
        by_number = bottom.op == "plain" and bottom.parts[0].is_Integer and not short_sum
        tall = any(re.search(r"\\(frac|sum)", latex(f)) or f.op == "array" for f in rest)
        matrices = any(f.shape[1] != 1 for f in rest)
        if by_number or tall or matrices or width(_product(rest)) > 22:
            return [Tree("over", (bottom, *(front or [plain(1)]))), *rest]
    shape = next((f.shape for f in top if not f.is_scalar), bottom.shape)
    return [Tree("over", (bottom, *top), shape)]


def _is_simple(e: Tree) -> bool:
    """Return whether e is a product of powers of numbers and scalar symbols."""
    if e.op in ("*", "**"):
        return all(map(_is_simple, e.parts))
    return e.is_scalar and e.op in ("plain", "name", "symbol", "index")


def _is_inner(e: Tree) -> bool:
    """Return whether e is a scalar made of vectors, which would run into its neighbours."""
    if e.op == "dot":
        return bool(e.parts[0] != e.parts[1])
    return e.op == "*" and e.is_scalar and not e.parts[0].is_scalar


def _is_fraction(e: Tree) -> bool:
    negative, factors = _signed_factors(e)
    first = factors[0]
    is_ratio = first.op == "plain" and first.parts[0].is_Rational and not first.parts[0].is_Integer
    return not negative and len(factors) == 1 and (first.op == "over" or is_ratio)


def _is_bare(e: Tree) -> bool:
    """Return whether the logarithm of e is written without brackets."""
    return _is_fraction(e) or text(e) == "2*pi" or e.op != "dot" and _set(e)[1] >= POWER


def _reaches(e: Tree) -> bool:
    """Return whether e ends in ln, Σ or ∂, which would seem to apply to a factor after it too."""
    match e.node:
        case ["call", sp.log, a]:
            return _is_bare(a) and not _is_fraction(a)
        case ["*" | "/" | "neg", *_]:
            return _reaches(_signed_factors(e)[1][-1])
        case ["dot", a, b]:
            return a != b and _reaches(b)
    return e.op in ("diff", "total")


def _factor(e: Tree) -> str:
    if e.op != "over":
        return latex(e, PRODUCT)
    bottom, *top = e.parts
    return rf"\frac{{{latex(top[0]) if len(top) == 1 else _product(top)}}}{{{latex(bottom)}}}"


def _product(factors: list[Tree]) -> str:
    crowded = sum(_is_inner(f) or not f.is_scalar for f in factors) > 1
    out = ""
    for i, f in enumerate(factors):
        tex, followed = _factor(f), i < len(factors) - 1
        is_log = f.op == "call" and f.parts[0] is sp.log
        # In t f|, the bar would seem to put its value for the first t too.
        reaches_back = f.op == "at" and any(f.parts[1] in g.variables for g in factors[:i])
        if _is_inner(f) and crowded or _reaches(f) and followed or reaches_back:
            tex = _fence(tex)
        if i and re.match(r"\d|\\frac\{\d+\}\{\d+\}", tex):
            out += r"\cdot "
        out += tex + (r"\, " if is_log or _is_inner(f) and not crowded else " ") * followed
    return out


def _power(a: Tree, b: Tree) -> tuple[str, int]:
    if text(b) == "1/2" and a.op == "dot" and not _is_inner(a):
        return latex(a).removesuffix("^2"), ATOM
    if text(b) == "1/2" and a.op != "det":
        return rf"\sqrt{{{latex(a)}}}", POWER
    exponent = latex(b)
    if b.op == "/" and not _reaches(b.parts[0]):
        exponent = f"{latex(b.parts[0], SUM if b.parts[0].op == 'neg' else PRODUCT)}/"
        exponent += latex(b.parts[1], POWER)
    elif b.op == "plain" and b.parts[0].is_Rational:
        exponent = text(b)
    return f"{latex(a, ATOM)}^{{{exponent}}}", POWER
