"""Set plain notebooks as a textbook. docs/pages.md says what becomes of their markup."""

from sphinx.application import Sphinx

from . import cells, equations, exercises, front_page, references, search


def setup(app: Sphinx) -> None:
    app.connect("config-inited", references.stop_sphinx_numbering, priority=900)
    # Late, so that other extensions see the cells as they were written.
    app.connect("source-read", exercises.wrap_cells, priority=900)
    for step in (
        cells.mark_cells,
        equations.lay_out,
        equations.end_proofs,
        exercises.link_to_solutions,
        references.name_theorems,
        references.number_figures,
        search.note_passages,
        references.link_mentions,
    ):
        app.connect("doctree-read", step)
    app.add_post_transform(cells.CellsOnPaper)
    app.add_post_transform(equations.EquationsOnPaper)
    app.add_post_transform(exercises.LinksOnPaper)
    app.add_post_transform(front_page.FrontPage)
    app.add_post_transform(references.TargetsOnPaper)
    app.connect("builder-inited", search.replace_sphinx_search)
    app.connect("build-finished", search.write_index)
