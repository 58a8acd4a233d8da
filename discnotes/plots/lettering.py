"""Words in figures: labels kept from being read as maths, and maths written as plain text."""

import re
from contextlib import suppress
from textwrap import fill
from typing import Any

from matplotlib.mathtext import get_unicode_index

LONGEST_LINE = 50  # characters

# A formula fits snugly between its dollar signs. In "$5 to $9", "$5-$9" and "cost ($), tax ($)"
# the signs are money.
FORMULA = re.compile(r"(?<!\\)\$(?![\s)\],/$])([^$]*[^$\s(\[/\\^_])\$(?!\d)")
ARGUMENT = r"\s*(\{[^{}]*\}|[^\s{}])"
ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "overline": "\u0305"}
FONTS = re.compile(r"\\(math[a-z]+|text[a-z]*|boldsymbol|operatorname|left|right)\b")
SCRIPTS = {
    "^": dict(zip("0123456789+-()inT⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱⁿᵀᵀ", strict=True)),
    "_": dict(zip("0123456789+-()aeijkmnoprstx", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₐₑᵢⱼₖₘₙₒₚᵣₛₜₓ", strict=True)),
}


def plain(text: Any) -> str:
    r"""Protect a label, so that Matplotlib draws it as it is and never as maths.

    >>> print(plots.plain("$5 to $9"))
    \$5 to \$9
    """
    return str(text).replace("$", r"\$")


def class_name(label: Any) -> str:
    """Return a class's label ready to draw, on several lines if it is too long for one."""
    text = str(label)
    return plain(fill(text, LONGEST_LINE) if len(text) > LONGEST_LINE else text)


def without_tex(text: str) -> str:
    r"""Rewrite the formulas in a Matplotlib label for places where nothing will typeset them.

    >>> without_tex(r"variance $\sigma_1^2$, in \$")
    'variance σ₁², in $'
    """
    return FORMULA.sub(lambda match: _formula(match[1]), text).replace(r"\$", "$")


def _formula(tex: str) -> str:
    tex = re.sub(r"\\[,;:! ]", " ", FONTS.sub("", tex))
    tex = re.sub(r"\\(?!frac|sqrt|hat|tilde|bar|overline)([A-Za-z]+|\W)", _symbol, tex)
    tex = re.sub(rf"\\({'|'.join(ACCENTS)}){ARGUMENT}", _accent, tex)
    tex = re.sub(rf"([_^]){ARGUMENT}", _script, tex)
    tex = re.sub(rf"\\sqrt{ARGUMENT}", lambda m: f"√{_group(m[1])}", tex)
    tex = re.sub(rf"\\frac{ARGUMENT}{ARGUMENT}", lambda m: f"{_group(m[1])}/{_group(m[2])}", tex)
    return tex.replace("{", "").replace("}", "")


def _symbol(command: re.Match[str]) -> str:
    with suppress(ValueError):
        return chr(get_unicode_index(command[0]))
    return command[1]  # a function, such as \ln, is written as its name


def _accent(match: re.Match[str]) -> str:
    return match[2].strip("{}") + ACCENTS[match[1]]


def _script(match: re.Match[str]) -> str:
    small, characters = SCRIPTS[match[1]], match[2].strip("{}")
    if set(characters) <= small.keys():
        return "".join(small[character] for character in characters)
    return match[1] + _group(characters)


def _group(argument: str) -> str:
    """Bracket an argument of more than one term."""
    inside = argument.strip("{}")
    return inside if len(inside) == 1 or inside.isdigit() else f"({inside})"
