"""A whole analysis, from a table to a written conclusion (chapter 13). Start with `steps.py`."""

from discnotes.analysis.steps import Report, report

__all__ = ["Report", "report"]
