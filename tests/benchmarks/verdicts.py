"""How often a report gives each verdict: `make verdicts`. docs/verdicts.md gives the method."""

import sys

import numpy as np

import discnotes as dn
from tests.designs import EQUAL_MEANS, NOISE, ONE_SIGNAL, PLAIN

CLAIMS = {
    "differ": lambda r: r.means_differ,
    "beats": lambda r: r.beats_guessing,
    "outlier": lambda r: bool(r.outliers),
    "2nd dim.": lambda r: r.means.dimensions > 1,
    "needless": lambda r: r.features is not None and bool(set(r.features.needed) - {"x1"}),
}


def rates(design, tables):
    rng = np.random.default_rng(0)
    reports = [dn.report(*design.draw(rng), rng=rng) for _ in range(tables)]
    return {claim: np.mean([made(r) for r in reports]) for claim, made in CLAIMS.items()}


if __name__ == "__main__":
    tables = int(sys.argv[1]) if sys.argv[1:] else 600
    for title, designs, count, claims in [
        ("noise", NOISE, tables, ["differ", "beats", "outlier"]),
        ("equal means", EQUAL_MEANS, tables, ["differ", "outlier"]),
        ("one real dimension and feature", ONE_SIGNAL, tables // 2, ["2nd dim.", "needless"]),
        ("a plain signal", PLAIN, tables // 10, ["differ", "beats"]),
    ]:
        print(f"\n{title}, {count:,} tables".ljust(53) + "".join(f"{c:>10}" for c in claims))
        for design in designs:
            found = rates(design, count)
            print(f"{design!s:52}" + "".join(f"{found[c]:>10.1%}" for c in claims), flush=True)
