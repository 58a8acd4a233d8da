"""Write out the playground's generated scripts, so that the others can be checked against them.

python -m tools.scripts _build/scripts
"""

import sys
from pathlib import Path

from discnotes.plots.playgrounds.page import generated_modules

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in generated_modules().items():
        (folder / name).write_text(text, encoding="utf-8")
