"""Names: which are allowed, how one is set, and how tightly it holds together."""

import re

from sympy.printing.latex import greek_letters_set, tex_greek_dictionary

from .errors import NotProved

SUM, PRODUCT, POWER, ATOM = range(4)  # how tightly an expression holds together


def checked(name: str) -> str:
    """Return the name, unless it would break or alter the formula around it."""
    if not isinstance(name, str):
        raise TypeError(f"A name is text, such as 'mu_1', not {name!r}")
    if not name.strip() or re.search(r"[$%#&\n]|\\\\|\\$", name):
        raise NotProved(
            f"{name!r} cannot be a name: it is blank, or has $, %, #, & or a line break"
        )
    if re.search(r"[(){}\[\]=]", _outline(name)):
        raise NotProved(f"{name!r} cannot be a name: it has an equals sign or an unmatched bracket")
    return name


def name_latex(name: str) -> str:
    """Set a name such as mu_1, xbar_i, w_i0 or g_i(x). LaTeX commands pass through."""

    def word(match: re.Match[str]) -> str:
        letters = match[0]
        if accent := re.fullmatch("(.+)(bar|hat|tilde)", letters):
            return rf"\{accent[2]}{{{name_latex(accent[1])}}}"
        if letters.lower() in greek_letters_set or letters == "ell":
            return tex_greek_dictionary.get(letters, "\\" + letters)
        return letters if len(letters) < 3 or letters[0] == "\\" else rf"\mathrm{{{letters}}}"

    if "{" in name:
        return name
    name = re.sub(r"^([A-Za-z]+)(\d+)$", r"\1_\2", name)
    name = re.sub(r"_(\w\w+)", lambda match: "_{" + match[1].replace("_", ",") + "}", name)
    return re.sub(r"\\?[A-Za-z]+", word, name)


def name_level(name: str) -> int:
    """Return how tightly a name holds together. One like a - b needs brackets in a product."""
    outline = _outline(name_latex(name))
    letter = r"(\\(?!frac)[A-Za-z]+□?|[^\W\d_])"  # x, \mu or \bar{x}
    script = r"(\\[A-Za-z]+|[^\s_^])"
    if re.fullmatch(rf"{letter}(_{script})?□?|□", outline):
        return ATOM
    if re.fullmatch(rf"({letter}|□)([_^]{script}|')+□?|[^\W\d_]+", outline):
        return POWER
    return SUM


def _outline(name: str) -> str:
    """Replace each bracketed group by □."""
    groups = 1
    while groups:
        name, groups = re.subn(r"[(\[][^(){}\[\]]*[)\]]|\{[^(){}\[\]]*\}", "□", name)
    return name
