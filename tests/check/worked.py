"""Every exercise worked again, from its wording, with no help from the checkers."""

import re
from functools import cache

import numpy as np
import pandas as pd
from scipy import linalg, optimize, special, stats
from sympy import log

import discnotes as dn
from discnotes.symbolic import dimension, scalar, vector

x, mu_i = vector("x", dimension("d")), vector("mu_i", dimension("d"))
sigma, P_i, Delta = (scalar(name, positive=True) for name in ("sigma", "P_i", "Delta"))
rho, delta_1, tau = map(scalar, ("rho", "delta_1", "tau"))

# The exercises as printed, worked by hand.
MEASURED = {
    "1.1": 1 / (1 + np.exp(15 / 8)),
    "1.3": [1, 1, 5],
    "2.1": 1 + np.log(3),
    "2.2": [2, 0, -4 - np.log(3)],
    "3.2": special.erfc(1 / 2) / 2,
    "4.1": [-3, 1],
    "4.2": 1 / (1 + 2 * np.exp(3 / 2)),
    "4.4": np.sqrt(200 * np.log(2)),
    "5.1": special.erfc(np.sqrt(1 / 2)) / 2,
    "5.4": 1 + np.log(3 / 5),
    "6.1": 43.2 / 20,
    "7.1": [12, 4],
    "8.1": [12, np.sqrt(12 / 13)],
    "8.2": np.sqrt(13 / 15),
    "9.1": np.sqrt(3.8),
    "10.2": [24 / 25, 54 / 25, 64],
    "11.1": [1 / 65, 112 / 65],
    "11.2": 3.2,
    "13.1": [18 / 200, 16 / 200, 10 / 16],
    "13.4": 1 - (1 - 22_964_087 / 2**30) ** 20,
}
COUNTS = {"5.2": 6, "10.1": [40, 130, 312, 15], "12.1": [27, 29, 2]}
DIRECTIONS = {
    "3.1": [1, -1],
    "6.2": [2, -1],
    "7.2": [[1, 0], [-1, 1]],
    "7.3": [[1, 1, -1], [1, -1, 0]],
    "12.2": [1, 1, 1],
    "12.3": [1, 1],
}
WORDS = {"1.2": [True, True, False, False, True], "4.3": ["parallel lines", "parabola"]}
FORMULAS = {
    "2.3": (2 * x - mu_i).T * mu_i / (2 * sigma**2) + log(P_i),
    "3.3": delta_1 * rho,
    "5.3": (Delta**2 - 2 * tau) / (2 * Delta**2),
}


def softmax(g):
    return [1 / np.exp(g - own).sum() for own in g]


def scores(x, means, variance, priors):
    densities = [stats.multivariate_normal(mean, variance).logpdf(x) for mean in means]
    return densities + np.log(priors)


def separation(scores, y):
    groups = [scores[y == label] for label in set(y)]
    return stats.f_oneway(*groups).statistic * (len(groups) - 1) / (len(y) - len(groups))


def structure(W, a):
    residuals = linalg.cholesky(W)  # rows whose scatter is W
    return [
        1 - linalg.norm(_unit(column) - _unit(residuals @ a)) ** 2 / 2 for column in residuals.T
    ]


def decide(Z, centres, priors):
    return [np.argmax(priors * stats.norm.pdf(z - centres).prod(axis=1)) for z in Z]


def variances(X, y):
    for j in range(len(y)):
        W, _ = scatter(np.delete(X, j, axis=0), np.delete(y, j))
        yield np.trace(W) / (X.shape[1] * (len(y) - 1 - len(set(y))))


def permutation_p(observed, shuffled):
    return np.mean([value >= observed for value in [observed, *shuffled]])


FUNCTIONS = {
    "1.4": softmax,
    "2.4": scores,
    "6.3": separation,
    "8.3": structure,
    "9.2": decide,
    "10.3": variances,
    "11.3": permutation_p,
}


@cache
def from_data():
    """Work the exercises that use a data set."""
    wine = pd.read_csv(dn.datasets.path("wine"))
    y = wine.pop("cultivar").to_numpy()
    W, B = scatter(wine.to_numpy(), y)
    a, spread = linalg.eigh(B, W)[1][:, -2], np.sqrt(np.diag(W))
    names = [wine.columns[abs(values).argmax()] for values in (a * spread, W @ a / spread)]

    cancer = pd.read_csv(dn.datasets.path("breast_cancer"))
    malignant = (cancer.pop("diagnosis") == "malignant").to_numpy()
    missed = [
        (malignant & ~_left_out(cancer.to_numpy(), malignant, shared)).sum()
        for shared in (True, False)
    ]

    penguins = pd.read_csv(dn.datasets.path("penguins"))
    kept = penguins.dropna()
    male = (kept["sex"] == "male").to_numpy()
    errors = (_left_out(kept.iloc[:, 2:6].to_numpy(), male, shared=True) != male).sum()
    return {"8.5": names, "10.5": missed, "13.2": [len(penguins) - len(kept), errors]}


def printed():
    return MEASURED | COUNTS | DIRECTIONS | WORDS | FORMULAS | FUNCTIONS | from_data()


def from_statement(number, statement):
    """Work an exercise from the numbers in its statement, in the order in which they appear."""
    words = re.sub(r"[_^]\d|Cases? \d(, 2 and 3)?", "", statement)
    given = [float(text) for text in re.findall(r"-?\d+(?:\.\d+)?", words)]
    density = stats.norm.pdf
    match number, given:
        case "1.1", [0, 1, 1, share, mean, sd, reading]:
            first = density(reading) / share
            return first / (first + density(reading, mean, sd) * (1 - 1 / share))
        case "2.1", [0, 0, gap, 0, variance, P]:
            return _tie(P, 1 - P, gap, variance, variance, between=(-20, 20))
        case "2.2", [m1, m2, 1, share, variance]:
            w0 = -(m1**2 + m2**2) / (2 * variance) - np.log(share)
            return [m1 / variance, m2 / variance, w0]
        case "3.1", [m1, m2, 0, 0, v1, v2, covariance]:
            return [v2 * m1 - covariance * m2, v1 * m2 - covariance * m1]
        case "4.1", [0, mean, 1, variance, P]:
            peak = -mean / (variance - 1)
            return [_tie(P, 1 - P, mean, 1, variance, between=(peak, end)) for end in (-50, 50)]
        case "4.2", [0, mean, 1, variance]:
            least = optimize.minimize_scalar(
                lambda t: stats.norm.logpdf(t, mean, np.sqrt(variance)) - stats.norm.logpdf(t)
            )
            return special.expit(least.fun)
        case "4.4", [d, 0, variance]:
            return optimize.brentq(lambda r: r**2 / variance + d * np.log(variance) - r**2, 0, 99)
        case "5.1", [m1, m2, 0, 0, v1, v2, 1]:
            squared = (v2 * m1**2 - 2 * m1 * m2 + v1 * m2**2) / (v1 * v2 - 1)
            return stats.norm.sf(np.sqrt(squared) / 2)
        case "5.4", [1, 0, P, gap, escape, scrap]:
            return _tie(P * scrap, (1 - P) * escape, gap, 1, 1, between=(-20, 20))
        case "6.1", [*values]:
            return separation(np.array(values), np.array([0, 0, 1, 1, 1]))
        case "7.1", [*means, 1, 1, 0, 1]:
            W, B = _twelve_points(means)
            return sorted(np.linalg.eigvals(np.linalg.inv(W) @ B).real.round(10), reverse=True)
        case "8.1", [n, K, 1, eigenvalue]:
            B, W = eigenvalue * (K - 1), n - K
            return [B / W, np.sqrt(B / (B + W))]
        case "8.2", [*centres]:
            W, B = _twelve_points(centres, steps=np.eye(2))
            share, (T1, T2) = B[0, 0] / np.trace(B), np.diag(W + B)
            return optimize.brentq(lambda factor: T1 / (T1 + factor**2 * T2) - share, 0, 99)
        case "9.1", [n1, n2, root]:
            return np.sqrt(root * (n1 + n2 - 2) * (1 / n1 + 1 / n2))
        case "10.1", [K, d]:
            free = np.tri(int(d)).sum()
            return [K * d + 1, K * d + free, K * (d + free), d + 2]
        case "10.2", [*rest, last]:
            before = stats.zscore([*rest, last], ddof=1)[-1] ** 2
            after = (last - np.mean(rest)) ** 2 / np.var(rest, ddof=1)
            return [before * 4 / 9, before, after]
        case "11.1", [*means, 1, 1, 0, 1]:
            W, B = _twelve_points(means)
            return [linalg.det(W) / linalg.det(W + B), np.trace(B @ linalg.inv(W + B))]
        case "11.2", [n, d, root]:
            hotelling = root * (n - 2)
            return hotelling * (n - d - 1) / (d * (n - 2))
        case "12.1", [K, each, _]:
            return [K * (each - 1), K * each - 1, K - 1]
        case "13.1", [*counts]:
            confusion = np.reshape(counts, (2, 2))
            n, sizes = confusion.sum(), confusion.sum(axis=1)
            return [1 - confusion.trace() / n, 1 - sizes.max() / n, confusion[1, 0] / sizes[1]]
        case "13.4", [tries, n, most]:
            return 1 - stats.binom.sf(most, n, 1 / 2) ** tries
    raise AssertionError(f"The statement of {number} has other numbers: {given}")


def scatter(X, y):
    means = np.array([X[y == label].mean(axis=0) for label in y])
    residuals, gaps = X - means, means - X.mean(axis=0)
    return residuals.T @ residuals, gaps.T @ gaps


def _twelve_points(means, steps=((1, 1), (0, 1))):
    steps = np.vstack([steps, np.negative(steps)])
    X = np.vstack([mean + steps for mean in np.reshape(means, (3, 2))])
    return scatter(X, np.repeat([0, 1, 2], 4))


def _tie(first, second, mean, v1, v2, between):
    """Return where first × N(0, v1) crosses second × N(mean, v2)."""

    def lead(t):
        log_ratio = stats.norm.logpdf(t, 0, np.sqrt(v1)) - stats.norm.logpdf(t, mean, np.sqrt(v2))
        return log_ratio + np.log(first / second)

    return optimize.brentq(lead, *between)


def _left_out(X, y, shared):
    """Decide each row, True or False, by a rule fitted to the others, with the priors fixed."""
    X, decisions = X / X.std(axis=0), []
    for j, row in enumerate(X):
        classes = [X[(y == label) & (np.arange(len(y)) != j)] for label in (False, True)]
        covariances = [np.cov(rows.T) for rows in classes]
        if shared:
            weights = [len(rows) - 1 for rows in classes]
            covariances = [np.average(covariances, axis=0, weights=weights)] * 2
        g = []
        for rows, S, prior in zip(classes, covariances, [1 - y.mean(), y.mean()], strict=True):
            u = row - rows.mean(axis=0)
            g.append(np.log(prior) - (u @ np.linalg.solve(S, u) + np.linalg.slogdet(S)[1]) / 2)
        decisions.append(g[1] > g[0])
    return np.array(decisions)


def _unit(a):
    return a / linalg.norm(a)
