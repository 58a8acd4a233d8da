"""Recompute the answers stored with each hard case, and write them back into its file.

    python tests/data/cases/regenerate.py

Every float is a fraction, so the means and scatter matrices are found with no rounding at all.
Eigenvalues, inverses and logarithms then carry 100 digits, which lets the formulas be the
textbook's own. Nothing here comes from discnotes.
"""

import json
from fractions import Fraction
from pathlib import Path

import mpmath as mp
import numpy as np

DIGITS = 100
ZERO = 1e-80  # a root below this is what 100 digits leave of an exact 0


def exact(rows, dtype=float):
    """Return, as fractions, the values that the rows have in an array of this type."""
    values = np.array(rows, dtype=float).astype(dtype).tolist()
    return np.array([[Fraction(value) for value in row] for row in values])


def precise(fractions):
    """Return a vector or matrix of fractions as an mpmath matrix."""
    return mp.matrix(fractions.tolist())


def moments(X, y):
    """Return the size, mean and scatter matrix of each class, in sorted order."""
    groups = [X[np.array(y) == label] for label in sorted(set(y))]
    counts = [len(rows) for rows in groups]
    means = [rows.sum(axis=0) / len(rows) for rows in groups]
    scatters = [(rows - mean).T @ (rows - mean) for rows, mean in zip(groups, means, strict=True)]
    return counts, means, scatters


def roots(X, y):
    """Return the min(d, K − 1) largest roots of B a = λ W a."""
    counts, _, scatters = moments(X, y)
    centred = X - X.sum(axis=0) / len(X)
    W = sum(scatters)
    B = centred.T @ centred - W
    whiten = mp.inverse(mp.cholesky(precise(W), tol=0))
    eigenvalues = mp.eigsy(whiten * precise(B) * whiten.T, eigvals_only=True)
    largest = sorted(eigenvalues, reverse=True)[: len(counts) - 1]
    return [float(mp.chop(root, ZERO)) for root in largest]


def discriminants(X, mean, covariance, prior):
    """Return g(x) = ln p(x) + ln P for each row of X, less a term that all classes share."""
    Sigma = precise(covariance)
    inverse = mp.inverse(Sigma)
    constant = mp.log(prior) - mp.log(mp.det(Sigma)) / 2
    gaps = [precise(x - mean) for x in X]
    return [constant - (gap.T * inverse * gap)[0] / 2 for gap in gaps]


def log_posteriors(X, y, X_new, priors, shared):
    """Return ln P(class | x) for each row of X_new, with unbiased covariances."""
    counts, means, scatters = moments(X, y)
    n, K = len(X), len(counts)
    if priors is None:
        priors = [mp.mpf(count) / n for count in counts]
    if shared:
        covariances = [sum(scatters) / (n - K)] * K
    else:
        covariances = [W_i / (n_i - 1) for W_i, n_i in zip(scatters, counts, strict=True)]
    classes = zip(means, covariances, priors, strict=True)
    by_class = [discriminants(X_new, *parameters) for parameters in classes]

    table = []
    for g in zip(*by_class, strict=True):
        log_evidence = mp.log(sum(mp.exp(g_i) for g_i in g))
        table.append(["-inf" if mp.isinf(g_i) else float(g_i - log_evidence) for g_i in g])
    return table


@mp.workdps(DIGITS)
def answers(case):
    """Return the answer to each job that the case does not list as refused."""
    jobs = [job for job in ("roots", "shared", "separate") if job not in case["expect"]["refuse"]]
    if not jobs:
        return {}
    X, y = exact(case["X"], case.get("dtype", float)), case["y"]
    X_new = exact(case["X_new"]) if "X_new" in case else X
    found = {}
    for job in jobs:
        if job == "roots":
            found["roots"] = roots(X, y)
        else:
            found[f"{job}_log_posterior"] = log_posteriors(
                X, y, X_new, case.get("priors"), shared=job == "shared"
            )
    return found


def as_json(value, indent=""):
    """Return JSON text that has one line for each row of a matrix."""
    inner = indent + " "
    if isinstance(value, dict):
        lines = [f'{inner}"{key}": {as_json(item, inner)}' for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and any(isinstance(item, list) for item in value):
        lines = [inner + json.dumps(row) for row in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return json.dumps(value)


def main():
    for path in sorted(Path(__file__).parent.glob("*.json")):
        case = json.loads(path.read_text())
        case["expect"].update(answers(case))
        path.write_text(as_json(case) + "\n")


if __name__ == "__main__":
    main()
