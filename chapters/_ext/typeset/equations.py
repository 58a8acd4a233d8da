"""Set a displayed equation as a book does: its number at the right, and its conditions beneath.

A proof arrives as one formula, since JupyterLab can show no more. Its rows are the equation, then
what was given and defined, and then the number and the mark.
"""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from .cells import latex
from .references import make_target

TAG = re.compile(r"\\tag\{([^{}]+)\}")
ROWS = re.compile(r"\\displaystyle \\begin\{aligned\} &(.*) \\end\{aligned\}", re.DOTALL)
CONDITION = re.compile(r"(\\phantom\{)?\\text\{([a-z]+)\}\}?\\;\\; (.*)", re.DOTALL)
NUMBER_OF_PROOF = re.compile(r"\\text\{\(([^{}]+)\)\}\\quad")


def lay_out(app: Sphinx, tree: nodes.document) -> None:
    for block in list(tree.findall(nodes.math_block)):
        if block["nowrap"]:
            continue
        # Without a little more space, the fractions in a chain of steps nearly touch.
        tex, conditions, mark = parts(block.astext().strip().replace(r" \\ &", r" \\[3pt] &"))
        tag = TAG.search(tex) or NUMBER_OF_PROOF.search(mark)
        tex = TAG.sub("", tex).strip()
        line = nodes.container(classes=["equation-line"])
        line += nodes.math_block(tex, tex, nowrap=False, number=None)
        display = nodes.container("", line, *condition_lines(conditions))
        display.source, display.line = block.source, block.line
        if tag:
            make_target(app, display, "Equation", tag[1])
            # Another page may quote a number, which then becomes a link like any mention.
            classes = ["equation-number"] + ["label"] * bool(display["ids"])
            line += nodes.paragraph("", f"({tag[1]})", classes=classes)
        if mark:
            display += nodes.paragraph("", "", *mark_words(mark), classes=["proof-mark"])
        block.replace_self(display)
        display["classes"] = ["display"]  # only now, as replacing copies the old classes


def parts(tex: str) -> tuple[str, list[re.Match[str]], str]:
    """Return the equation, the rows of its conditions, and its mark."""
    if not (whole := ROWS.fullmatch(tex)):
        return tex, [], ""
    equation, *rows = whole[1].split(r" \\[4pt] &")
    conditions = [match for row in rows if (match := CONDITION.fullmatch(row))]
    mark = rows[len(conditions) :]
    if not rows or (mark and r"\checkmark" not in mark[0]):
        return tex, [], ""
    return equation, conditions, " ".join(mark)


def condition_lines(conditions: list[re.Match[str]]) -> list[nodes.Element]:
    """Return a line for each heading, such as "given" or "where", with its list of formulas."""
    lines: list[nodes.Element] = []
    for condition in conditions:
        continued, word, tex = condition.groups()
        if continued:
            # After a formula of several rows, a semicolon would stand beside the first.
            lines[-1] += nodes.Text(" " if "{aligned}" in lines[-1][-1].astext() else "; ")
            lines[-1] += latex(r"\enspace{}")
        else:
            lines.append(nodes.paragraph("", f"{word} ", classes=["conditions"]))
        lines[-1] += nodes.math("", rf"\displaystyle {tex}")
    return lines


def mark_words(mark: str) -> list[nodes.Node]:
    """Turn the mark back into words, with its names as formulas."""
    clauses = re.findall(r"\{\\scriptstyle (?:\\checkmark\\; )?(.*?)\}(?= \\phantom|$)", mark)
    pieces = re.split(r"\\text\{([^{}]*)\}", r"\text{ }".join(clauses))
    words = [nodes.Text(s) if i % 2 else nodes.math("", s) for i, s in enumerate(pieces) if s]
    return [nodes.Text("✓ "), *words]


def end_proofs(app: Sphinx, tree: nodes.document) -> None:
    """Mark the ∎ that closes a paragraph, so that it can go to the margin."""
    for paragraph in tree.findall(nodes.paragraph):
        if (
            paragraph.children
            and isinstance(last := paragraph[-1], nodes.Text)
            and last[-1:] == "∎"
        ):
            square = nodes.inline("", "∎", classes=["qed"])
            paragraph.replace(last, [nodes.Text(last[:-1].rstrip()), square])


class EquationsOnPaper(SphinxPostTransform):
    """Hand each equation, with its number and its notes, to the macros of print.sty."""

    default_priority = 410
    formats = ("latex",)

    def run(self, **options: object) -> None:
        for display in list(self.document.findall(nodes.container)):
            if display["classes"] != ["display"]:
                continue
            (formula, *number), *notes = display.children
            tag = number[0].astext() if number else ""
            display.children = []
            display += latex(rf"\bookequation{{{formula.astext()}}}{{{tag}}}")
            for note in notes:
                macro = "proofmark" if "proof-mark" in note["classes"] else "conditions"
                display += [latex(rf"\{macro}line{{"), *note.children, latex("}")]
