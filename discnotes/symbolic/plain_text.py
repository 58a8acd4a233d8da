"""Writing an expression as Python."""

import sympy as sp

from .names import ATOM, POWER, PRODUCT, SUM, name_level
from .tree import Tree


def text(e: Tree, needed: int = SUM) -> str:
    """Write e as Python, in brackets if it holds together less tightly than needed."""
    level = ATOM
    match e.node:
        case ["plain", sp.Symbol(name=name)] | ["symbol" | "name", name, _]:
            out, level = name, ATOM if name.isidentifier() else name_level(name)
        case ["plain", value]:
            out = sp.sstr(value)
            level = SUM if out[0] == "-" else PRODUCT if "/" in out else ATOM
        case ["identity", n]:
            out = f"I_{text(n)}"
        case ["identity" | "zero"]:
            out = "I" if e.op == "identity" else "0"
        case ["array", *_]:
            out = "[" + ", ".join(f"[{', '.join(map(text, row))}]" for row in rows_of(e)) + "]"
        case ["+" | "-", a, b]:
            out = f"{text(a)} {e.op} {text(b, SUM if e.op == '+' else PRODUCT)}"
            out, level = out.replace("+ -", "- "), SUM
        case ["neg", a]:
            out, level = "-" + text(a, PRODUCT), SUM
        case ["*" | "/", a, b]:
            left = text(a, SUM if a.op == "neg" else PRODUCT)
            right = text(b, PRODUCT if e.op == "*" else POWER)
            if e.op == "*" and not e.is_scalar:  # A*(u.T*v) is not A*u.T*v
                left = f"({left})" if _is_chain(a) else left
                right = text(b, POWER) if _is_chain(b) else right
            out = left + e.op + right
            level = SUM if out[0] == "-" else PRODUCT
        case ["**", a, b]:
            out, level = f"{text(a, ATOM)}**{text(b, ATOM)}", POWER
        case ["T", a]:
            out = f"{text(a, ATOM)}.T"
        case ["diff" | "at", a, *arguments]:
            method = "diff" if e.op == "diff" else "subs"
            out = f"{text(a, ATOM)}.{method}({', '.join(map(text, arguments))})"
        case _:
            out = f"{e.parts[0] if e.op == 'call' else e.op}({', '.join(map(text, e.operands))})"
    return out if level >= needed else f"({out})"


def _is_chain(e: Tree) -> bool:
    """Return whether e is a scalar written as a product with vectors in it."""
    is_product = e.is_scalar and e.op in ("*", "/", "neg")
    return is_product and any(not a.is_scalar or _is_chain(a) for a in e.operands)


def rows_of(e: Tree) -> list[tuple[Tree, ...]]:
    return [e.parts[i : i + e.shape[1]] for i in range(0, len(e.parts), e.shape[1])]
