"""Random claims, each written as Python that can be run on symbols or on numbers.

A claim is grown from laws of algebra and calculus, with a false law slipped in now and then. The
numbers say whether the slip mattered. They owe nothing to the package: a derivative is a finite
difference, an integral is a weighted sum, and each hypothesis is met by construction.
"""

import random
import re
from typing import NamedTuple

import numpy as np
import sympy as sp

from discnotes import symbolic
from discnotes.symbolic import dimension, matrix, scalar, to_sympy, vector
from discnotes.symbolic.expressions import lift

LENGTHS = {"d": 4, "r": 3, "2": 2, "5": 5}

# The kinds of the parts a, b and c; two forms that are equal; and some that are not.
# N is the size in hand, and M another. A "number" is a scalar that no matrix goes into.
LAWS = {
    "number": [
        ("number number", "(a - b) * (a + b)", "a**2 - b**2", "(a - b) ** 2"),
        ("number", "1 - a", "-(a - 1)", "a - 1"),
        ("number", "sqrt(p**2 * a**2)", "p * abs(a)", "p * a"),
        ("number", "log(p * (1 + a**2))", "log(p) + log(a**2 + 1)", "log(p) * log(1 + a**2)"),
        ("", "exp(k + t)", "exp(k) * exp(t)", "exp(k) + exp(t)"),
        ("number", "a / p + 1", "(a + p) / p", "(a + 1) / p"),
    ],
    "scalar": [
        ("number", "a", "a", "-a"),
        ("vector vector", "dot(a, b)", "dot(b, a)", "dot(a, a)"),
        ("vector matrix vector", "dot(a, b @ c)", "dot(c, b.T @ a)", "dot(c, b @ a)"),
        ("scalar scalar", "a * b + a", "(1 + b) * a", "a * b"),
        ("matrix matrix", "trace(a @ b)", "trace(b @ a)", "trace(a.T @ b)"),
        ("vector", "trace(F_N.T @ a @ a.T @ F_N)", "dot(F_N.T @ a, F_N.T @ a)", "dot(a, a)"),
        ("", "trace(I_N)", "size_N", "trace(I_M)"),
        (
            "number",
            "trace(inv((1 - a) ** 2 * I_N + I_N))",
            "trace(inv(I_N + (a - 1) ** 2 * I_N))",
            "trace(inv((1 - a) ** 2 * I_M + I_M))",
        ),
        ("unit unit", "det(a @ b)", "det(b) * det(a.T)", "det(a) + det(b)"),
        ("unit", "det(-2 * a)", "(-2) ** size_N * det(a)", "(-2) ** size_M * det(a)"),
        ("", "det(F_N.T @ F_N)", "det((F_N.T @ F_N).T)", "det(F_N @ F_N.T)"),
        ("number number", "det(array(a, b, k, t))", "a * t - b * k", "a * t + b * k"),
        ("scalar", "slope(lambda t: t * a, t)", "a + t * slope(lambda t: a, t)", "a"),
        ("", "slope(lambda t: k * y(t), t)", "2 * k * t", "0 * t"),
        ("", "slope(lambda p: log(det(p * S_N)), p)", "size_N / p", "size_M / p"),
        ("scalar", "at(lambda t: a + t, t, k)", "at(lambda t: a, t, k) + k", "a + k"),
        ("scalar", "at(lambda x_N: a, x_N, 2 * u_N)", "at(lambda x_N: a, x_N, u_N + u_N)", "a"),
        ("", "integral(lambda t: k * t**2, t, 0, p)", "k * p**3 / 3", "k * p * t**2"),
        # The next two have no true form.
        ("", "integral(lambda t: t**-2, t, -p, p)", "-2 / p", "2 / p"),
        ("", "integral(lambda t: t**2, namesake(t), 0, 1)", "t**2", "t"),
        ("", "integral(lambda t: y(t), t, 0, 1)", "p / (3 * p)", "y(t)"),
        ("", "integral(lambda t: t**-2, t, p, 2 * p)", "1 / (2 * p)", "1 / p"),
        ("vector", "dot(a, E_N @ e_N)", "k * dot(a, e_N)", "k * dot(a, a)"),
        ("", "dot(e_N, h_N + e_N)", "dot(e_N, e_N)", "dot(h_N, h_N)"),
    ],
    "vector": [
        ("matrix vector vector", "a @ (b - c)", "a @ b - a @ c", "a @ b - c"),
        ("vector vector vector", "a @ b.T @ c", "dot(c, b) * a", "dot(a, b) * c"),
        ("scalar vector", "a * b + b", "(1 + a) * b", "(1 - a) * b"),
        ("vector", "named(a)", "a", "-a"),
        ("vector", "slope(lambda t: t * named(a), t)", "a + t * slope(lambda t: a, t)", "a"),
        ("", "E_N @ E_N @ e_N", "k**2 * e_N", "k * e_N"),
    ],
    "matrix": [
        ("matrix matrix", "(a @ b).T", "b.T @ a.T", "a.T @ b.T", "a @ b"),
        ("vector vector", "(a @ b.T).T", "b @ a.T", "a @ b.T"),
        ("unit matrix", "inv(a) @ a @ b", "b", "inv(a) @ b @ a"),
        ("matrix matrix", "a + b", "b + named(a)", "a - b"),
        ("", "inv(S_N + p * I_N) @ (S_N + p * I_N)", "I_N", "(inv(S_N) + I_N / p) @ S_N"),
        ("matrix", "G_N @ H_N @ a", "a", "G_N @ a @ H_N"),
        ("", "inv(R_N) @ S_N", "R_N", "inv(S_N) @ R_N"),
        ("", "slope(lambda p: inv(p * G_N), p)", "-inv(G_N) / p**2", "inv(G_N) / p**2"),
    ],
    "unit": [
        ("unit unit", "inv(a @ b)", "inv(b) @ inv(a)", "inv(a) @ inv(b)"),
        ("unit", "inv(a.T)", "inv(named(a)).T", "inv(a)"),
    ],
}
LEAVES = {
    "number": ["k", "t", "p", "t", "y(t)"],
    "scalar": ["k", "t", "p"],
    "vector": ["u_N", "x_N", "e_N", "(t * x_N)"],
    "matrix": ["A_N", "E_N", "S_N", "G_N", "I_N"],
    "unit": ["S_N", "G_N", "(p * I_N)"],
}
# A hypothesis is given whenever a claim mentions its symbol.
HYPOTHESES = {
    "y": "(y(t), t**2)",
    "E_N": "(E_N @ e_N, k * e_N)",
    "h_N": "(dot(e_N, h_N), 0)",
    "H_N": "(H_N @ G_N, I_N)",
    "R_N": "(S_N, R_N @ R_N)",
}


class Claim(NamedTuple):
    left: str
    right: str
    given: str


def random_claim(seed):
    dice = random.Random(seed)
    kind = dice.choice(["scalar", "scalar", "scalar", "vector", "matrix", "unit"])
    left, right = grow(kind, dice.choice([1, 2, 3]), dice.choice(list(LENGTHS)), dice)
    given = {
        sized(hypothesis, n)
        for symbol, hypothesis in HYPOTHESES.items()
        for n in LENGTHS
        if re.search(rf"\b{sized(symbol, n)}\b", left + " " + right)
    }
    return Claim(left, right, f"[{', '.join(sorted(given))}]")


def sized(source, n, m=""):
    return source.replace("_N", f"_{n}").replace("_M", f"_{m}")


def grow(kind, depth, n, dice):
    """Return an expression, and the same rearranged."""
    if depth == 0:
        return [sized(dice.choice(LEAVES[kind]), n)] * 2
    if kind == "scalar":  # so one claim can hold several sizes
        n = dice.choice(list(LENGTHS))
    m = dice.choice([other for other in LENGTHS if other != n])
    kinds, left, right, *slips = dice.choice(LAWS[kind])
    right = dice.choice(slips) if dice.random() < 0.25 else right
    parts = [grow(k, dice.randrange(depth), n, dice) for k in kinds.split()]

    def fill(form, side):
        return re.sub(r"\b[abc]\b", lambda x: f"({parts['abc'.index(x[0])][side]})", form)

    return fill(sized(left, n, m), 0), fill(sized(right, n, m), 1)


def symbols():
    """Return what each word of a claim means to the prover."""
    names = {}

    def named(e):
        return names.setdefault(e, symbolic.define(f"w_{len(names)}", e))

    def integral(f, z, lower, upper):
        limits = map(to_sympy, (z, lower, upper))
        return lift(sp.Integral(to_sympy(f(words["t"])), tuple(limits)))

    words = {name: getattr(symbolic, name) for name in ("dot", "inv", "det", "trace")}
    words |= {"sqrt": sp.sqrt, "log": sp.log, "exp": sp.exp, "named": named, "integral": integral}
    words |= {"k": scalar("k"), "t": scalar("t"), "p": scalar("p", positive=True)}
    words["y"] = lambda t: scalar("y")
    words["namesake"] = lambda t: sp.Symbol("t")
    words["slope"] = lambda f, t: f(t).diff(t)
    words["at"] = lambda f, t, value: f(t).subs(t, value)
    words["array"] = lambda *entries: sp.Matrix(2, 2, entries)
    for n in LENGTHS:
        size = int(n) if n.isdigit() else dimension(n)
        words |= {f"{v}_{n}": vector(f"{v}_{n}", size) for v in "uxeh"}
        words |= {f"{A}_{n}": matrix(f"{A}_{n}", size) for A in "AH"}
        words |= {f"{S}_{n}": matrix(f"{S}_{n}", size, positive_definite=True) for S in "SR"}
        words[f"E_{n}"] = matrix(f"E_{n}", size, symmetric=True)
        words[f"G_{n}"] = matrix(f"G_{n}", size, invertible=True)
        words[f"F_{n}"] = matrix(f"F_{n}", size, columns=dimension("q"))
        words[f"size_{n}"] = lift(size)
        words[f"I_{n}"] = lift(sp.Identity(size))
    return words


def numbers(seed):
    """Return what each word of a claim means in NumPy, at a point that meets every hypothesis."""
    rng = np.random.default_rng(seed)
    nodes, weights = np.polynomial.legendre.leggauss(20)

    def integral(f, z, lower, upper):
        half = (upper - lower) / 2
        return half * sum(weights * [f(lower + half * (1 + node)) for node in nodes])

    def slope(f, t, h=0.002):
        return (8 * (f(t + h) - f(t - h)) - f(t + 2 * h) + f(t - 2 * h)) / (12 * h)

    words = {"dot": np.vdot, "inv": np.linalg.inv, "det": np.linalg.det, "trace": np.trace}
    words |= {"sqrt": np.sqrt, "log": np.log, "exp": np.exp, "integral": integral, "slope": slope}
    words |= {"k": rng.normal(), "t": rng.normal(), "p": rng.uniform(1.2, 2)}
    words["y"] = lambda t: t**2
    words["named"] = words["namesake"] = lambda e: e
    words["at"] = lambda f, t, value: f(value)
    words["array"] = lambda *entries: np.reshape(entries, (2, 2))
    for n, length in LENGTHS.items():
        eye = np.eye(length)
        A, G, R, E = rng.normal(size=(4, length, length))
        u, x, e, h = rng.normal(size=(4, length, 1))
        G, R, across = eye + G / 4, eye + R @ R.T / 8, eye - e @ e.T / (e.T @ e)
        E = across @ (E + E.T) @ across + words["k"] * (eye - across)
        values = {"u": u, "x": x, "e": e, "h": across @ h, "A": A, "E": E, "G": G, "R": R}
        values |= {"H": np.linalg.inv(G), "S": R @ R, "I": eye, "size": length}
        values["F"] = rng.normal(size=(length, 3 if length == 2 else 2))
        words |= {f"{name}_{n}": value for name, value in values.items()}
    return words


def is_true(claim):
    """Return whether the two sides agree at each of several points."""
    points = [numbers(seed) for seed in range(6)]
    sides = [(eval(claim.left, point), eval(claim.right, point)) for point in points]
    return all(np.allclose(left, right, rtol=1e-6, atol=1e-6) for left, right in sides)


def attempt(claim):
    """Return the proof of a claim, or the refusal."""
    words = symbols()
    try:
        left, right, given = (eval(source, words) for source in claim)
        return symbolic.prove(left, right, given=given)
    except symbolic.NotProved as refusal:
        return refusal
