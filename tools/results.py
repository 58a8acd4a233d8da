"""Run notebooks side by side, and keep their outputs for as long as they must still be true.

Outputs are filed under a digest of what they came from: the notebook's code, the files that it
names, the package, and the versions of Python and of every installed library. Prose, captions and
tags are no part of it, so editing them runs nothing.
"""

import hashlib
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module, metadata
from pathlib import Path
from tempfile import NamedTemporaryFile

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from traitlets.config import Config

from tools.contents import ROOT, code_cells, input_files, package_files

STORE = ROOT / "_build" / "results"
KERNELS = min(os.cpu_count() or 1, 8)
SECONDS_FOR_A_CELL = 300


class NotebookFailed(Exception):
    """A notebook gave no results that are fit to publish."""


def run(notebook: NotebookNode, folder: Path, root: Path) -> None:
    """Execute every cell in a fresh kernel, which imports the package that is in `root`."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=SECONDS_FOR_A_CELL,
        record_timing=False,
        coalesce_streams=True,
        config=Config({"KernelManager": {"transport_encryption": "auto"}}),
    )
    # The kernels share the cores, so threads within one would only get in the way.
    settings = {"PYTHONPATH": str(root), "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    client.execute(cwd=str(folder), env=os.environ | settings)


@dataclass(frozen=True)
class Results:
    """The outputs of the notebooks of the book in `root`, kept in `store`."""

    root: Path
    store: Path

    @cached_property
    def folder(self) -> Path:
        """Where the results belong that this package and these libraries give."""
        return self.store / software_digest(self.root)

    def file(self, notebook: NotebookNode, path: Path) -> Path:
        """Return where the outputs of the notebook at `path` are kept."""
        code = [cell.source.encode() for cell in code_cells(notebook)]
        inputs = [file.read_bytes() for file in input_files(notebook, path.parent)]
        return self.folder / f"{digest(code + inputs)}.json"

    def fill(self, notebook: NotebookNode, path: Path) -> None:
        """Replace the outputs that were saved in a notebook with those of its last run."""
        file = self.file(notebook, path)
        if not file.exists():
            raise NotebookFailed(f"{path} has changed since it was run. Build again.")
        kept = json.loads(file.read_text(encoding="utf-8"))
        for cell, result in zip(code_cells(notebook), kept, strict=True):
            cell.update(nbformat.from_dict(result))

    def read(self, path: Path) -> NotebookNode:
        """Return the notebook at `path`, with the outputs of its last run."""
        notebook = nbformat.read(path, as_version=4)
        self.fill(notebook, path)
        return notebook

    def missing(self, paths: Iterable[Path]) -> list[Path]:
        """Return the notebooks that must be run."""
        return [
            path
            for path in paths
            if not self.file(nbformat.read(path, as_version=4), path).exists()
        ]

    def compute(self, paths: list[Path]) -> Iterator[Path]:
        """Set notebooks running, and return an iterator that waits for each to finish."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for outdated in set(self.store.glob("[0-9a-f]" * 64)) - {self.folder}:
            shutil.rmtree(outdated)
        # Matplotlib lists the fonts on first use. In a kernel, it would say so on the page.
        import_module("matplotlib.font_manager")

        pool = ThreadPoolExecutor(KERNELS)
        jobs = [pool.submit(self._compute_one, path) for path in paths]

        def finished() -> Iterator[Path]:
            try:
                yield from (job.result() for job in as_completed(jobs))
            finally:
                pool.shutdown(cancel_futures=True)

        return finished()

    def _compute_one(self, path: Path) -> Path:
        notebook = nbformat.read(path, as_version=4)
        before, cells = self.file(notebook, path), code_cells(notebook)
        for cell in cells:
            # Tags are not in the digest, so none may excuse a cell from running.
            cell.update(metadata={}, outputs=[], execution_count=None)
        try:
            if cells:
                run(notebook, path.parent, self.root)
            # A file may have been edited after it was read. One that changes again is an output.
            if self.file(notebook, path) != before:
                run(notebook, path.parent, self.root)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise NotebookFailed(f"{path} did not run to its end.\n{error}") from None

        for cell in cells:
            for output in cell.outputs:
                if output.get("name") == "stderr":
                    raise NotebookFailed(f"{path} gave a warning.\n{cell.source}\n\n{output.text}")
        if software_digest(self.root) != self.folder.name:
            raise NotebookFailed(f"The package or a library changed while {path} ran. Build again.")

        kept = [{key: cell[key] for key in ("outputs", "execution_count")} for cell in cells]
        # An interrupted build must not leave half a file under the true name.
        with NamedTemporaryFile("w", dir=self.folder, delete=False, encoding="utf-8") as draft:
            json.dump(kept, draft)
        os.replace(draft.name, self.file(notebook, path))
        return path


def software_digest(root: Path) -> str:
    """Return a digest of Python, the installed libraries, the package and this file."""
    libraries = sorted({f"{found.name} {found.version}" for found in metadata.distributions()})
    parts = [text.encode() for text in (sys.version, *libraries)]
    for path in package_files(root):
        parts += [path.relative_to(root).as_posix().encode(), path.read_bytes()]
    return digest([*parts, Path(__file__).read_bytes()])


def digest(parts: list[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()
