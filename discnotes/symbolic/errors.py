"""The ways in which the prover says no."""

import linecache
import traceback


class NotProved(Exception):
    """The statement was not established. It may be false, meaningless, or true but out of reach.

    ``leftover`` is what remains of left minus right, as text. It is None if the claim was refused
    for another cause, such as shapes that differ. ``counterexample`` gives numbers at which the
    two sides differ, as text, or is None if none were found. A notebook shows the message
    and the line that asked, with no traceback; ``%debug`` still has every frame.

    >>> from discnotes.symbolic import prove, scalar
    >>> c = scalar("c")
    >>> try:
    ...     prove((c + 1) ** 2, c**2 + 1)
    ... except NotProved as refusal:
    ...     print(refusal.leftover)
    ...     print(refusal.counterexample)
    2*c
    c = 1, where the left side is 4 and the right is 2
    """

    def __init__(
        self, message: str, leftover: str | None = None, counterexample: str | None = None
    ) -> None:
        super().__init__(message)
        self.leftover = leftover
        self.counterexample = counterexample

    def _render_traceback_(self) -> list[str]:
        """Return the lines that IPython shows in place of a traceback."""
        headline = f"{self.leftover} is left over.\n" if self.leftover else ""
        lines = [f"{type(self).__name__}: {headline}{self}"]
        for frame, number in traceback.walk_tb(self.__traceback__):
            if frame.f_globals.get("__name__") == "__main__":  # a cell, or a function made in one
                source = linecache.getline(frame.f_code.co_filename, number).strip()
                lines.append(f"Line {number}: {source}")
        return lines


# Not a TypeError or a ValueError, since SymPy catches those and carries on with a guess.
class NotSymPy(NotProved):
    """A SymPy routine tried to look inside one of our expressions."""
