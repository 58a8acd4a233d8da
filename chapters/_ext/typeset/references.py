"""Give theorems, equations, exercises and figures an address, and link every mention of one."""

import re
from pathlib import PurePosixPath

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging

logger = logging.getLogger(__name__)

NUMBER = r"[1-9]\d?\.[1-9]\d?(?!\.?\d)"
KIND = "Theorem|Exercise|Figure"
JOINT = r"(?:,?\s(?:and|or|to)\s|,\s|–)"
MENTION = re.compile(
    rf"\b(?P<one>{KIND})\s{NUMBER}"
    rf"|\b(?P<several>{KIND})s\s{NUMBER}(?:{JOINT}{NUMBER})*"
    rf"|(?<!\w)\({NUMBER}\)"
)
NOT_PROSE = (
    nodes.FixedTextElement,
    nodes.literal,
    nodes.math,
    nodes.title,
    nodes.reference,
    addnodes.pending_xref,
    addnodes.download_reference,
)


def chapter_of(page: str) -> str:
    """Return "7" for chapter 7, "S7" for its solutions, and "" for any other page."""
    path = PurePosixPath(page)
    number = re.match(r"0*(\d+)-", path.name)
    return "S" * (path.parent.name == "solutions") + number[1] if number else ""


def address(kind: str, number: str) -> str:
    # Sphinx keeps "equation-" for its own equations, and gives it no target in a PDF.
    return nodes.make_id(f"{'eq' if kind == 'Equation' else kind} {number}")


def make_target(app: Sphinx, node: nodes.Element, kind: str, number: str) -> None:
    """Let any page link to this node, if this is the chapter to which the number belongs."""
    if number.partition(".")[0] != chapter_of(app.env.docname):
        return
    name, labels = address(kind, number), app.env.domaindata["std"]["anonlabels"]
    if name in labels:
        logger.warning(f"{kind} {number} is numbered twice", location=node)
    labels[name] = app.env.docname, name
    node["ids"].append(name)
    node["numbered"] = True


def link(app: Sphinx, label: str, text: str) -> nodes.Element:
    """Return a link, of which Sphinx will complain if it leads nowhere."""
    return addnodes.pending_xref(
        "",
        nodes.inline("", text),
        refdoc=app.env.docname,
        refdomain="std",
        reftype="ref",
        reftarget=label,
        refexplicit=True,
        refwarn=True,
    )


def opening(node: nodes.Element) -> nodes.Element | None:
    """Return the bold or italic words with which a paragraph or a quotation begins."""
    words = next((text for text in node.findall(nodes.Text) if text.strip()), None)
    if words is None or not isinstance(words.parent, nodes.strong | nodes.emphasis):
        return None
    return words.parent


def name_theorems(app: Sphinx, tree: nodes.document) -> None:
    """Class each quotation by its opening word: theorem, definition, predict and so on."""
    for quote in tree.findall(nodes.block_quote):
        if (label := opening(quote)) is None:
            continue
        label["classes"].append("label")
        quote["classes"].append(nodes.make_id(label.astext().split()[0]))
        if match := re.match(rf"({KIND})\s({NUMBER})", label.astext()):
            make_target(app, quote, match[1], match[2])


def stop_sphinx_numbering(app: Sphinx, config: Config) -> None:
    """Jupyter Book turns this on whatever _config.yml says, and it counts through the book."""
    config.numfig = False


def number_figures(app: Sphinx, tree: nodes.document) -> None:
    if not (chapter := chapter_of(app.env.docname)):
        return
    for count, caption in enumerate(tree.findall(nodes.caption), start=1):
        number = f"{chapter}.{count}"
        caption[:0] = [
            nodes.strong("", f"Figure {number}.", classes=["label"]),
            nodes.Text(" "),
        ]
        make_target(app, caption.parent, "Figure", number)


def link_mentions(app: Sphinx, tree: nodes.document) -> None:
    for text in list(tree.findall(nodes.Text)):
        if MENTION.search(text) and is_prose(text.parent):
            text.parent.replace(text, linked(app, text))


def is_prose(node: nodes.Element) -> bool:
    if isinstance(node, NOT_PROSE) or {"label", "printed", "tables"} & {*node["classes"]}:
        return False
    return node.parent is None or is_prose(node.parent)


def linked(app: Sphinx, text: nodes.Text) -> list[nodes.Node]:
    """Cut a text into plain pieces and links. In a list of numbers, each is a link."""
    pieces, done = [], 0
    for mention in MENTION.finditer(text):
        kind = mention["one"] or mention["several"] or "Equation"
        for number in re.compile(NUMBER).finditer(text, *mention.span()):
            start, end = (number if mention["several"] else mention).span()
            reference = link(app, address(kind, number[0]), text[start:end].replace(" ", "\xa0"))
            reference.source, reference.line = text.parent.source, text.parent.line
            pieces += [nodes.Text(text[done:start]), reference]
            done = end
    return [*pieces, nodes.Text(text[done:])]


class TargetsOnPaper(SphinxPostTransform):
    """LaTeX makes no target of a quotation or a container, so put one before it."""

    default_priority = 400
    formats = ("latex",)

    def run(self, **options: object) -> None:
        for node in list(self.document.findall(nodes.Element)):
            if node.get("numbered") and not isinstance(node, nodes.figure):
                node.parent.insert(node.parent.index(node), nodes.target(ids=node["ids"]))
                node["ids"] = []
