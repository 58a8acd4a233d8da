"""The playground's readouts agree with the package, on seeded scenes and degenerate ones."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import discnotes as dn
from discnotes import plots
from tests.browser.playground import READ, link_to, numbers, ready, write_page

pytestmark = pytest.mark.browser
FIGURES = 5.01e-3  # the most that rounding to three significant figures can change a number
OPEN = f"""(box, hash) => new Promise(done => {{
    addEventListener('hashchange', () => done([({READ})(box), box.innerHTML]), {{once: true}});
    location.hash = hash;
}})"""


@pytest.fixture(scope="module")
def shown(browser, tmp_path_factory):
    """Return a function that opens a scene by its link, and returns the readouts."""
    with browser.new_context(offline=True, viewport={"width": 400, "height": 300}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda fault: faults.append(fault))
        page.goto(
            write_page(tmp_path_factory.mktemp("own") / "playground.html", plots.playground())
        )
        box = ready(page)

        def show(scene):
            found, html = box.evaluate(OPEN, link_to(scene))
            assert not faults
            assert not re.findall("NaN|Infinity|undefined|could not be opened", html)
            return found

        yield show


def agree(text, expected, atol=1e-10):
    assert_allclose(numbers(text), np.ravel(expected), rtol=FIGURES, atol=atol)


def seeded_model(seed):
    rng = np.random.default_rng(seed)
    K, case = [2, 2, 2, 2, 2, 3, 4, 5][seed % 8], seed % 3 + 1
    means = rng.normal(size=(K, 2)) * rng.choice([0.1, 1, 2, 6])
    A = rng.normal(size=(K, 2, 2)) * rng.choice([0.1, 1, 1, 3], size=(K, 1, 1))
    units = 10.0 ** rng.integers(-4, 5, 2) if seed % 5 == 0 and case > 1 else np.ones(2)
    Sigmas = (A @ A.mT + 1e-3 * np.eye(2)) * np.outer(units, units)
    offset = 1e5 * (seed % 7 == 0)
    covariance = [Sigmas[0, 0, 0], Sigmas[0], Sigmas][case - 1]
    return dn.GaussianClassifier((means + offset) * units, covariance, rng.dirichlet([2] * K))


def against_ball(mean, variances, P):
    return dn.GaussianClassifier([[0, 0], mean], [np.eye(2), np.diag(variances)], [P, 1 - P])


DEGENERATE = [
    against_ball([0, 0], [4, 4], 1 / 5),
    against_ball([0, 0], [4, 4], 1 / 10),
    against_ball([0, 0], [4, 1 / 4], 1 / 2),
    against_ball([3, 0], [4, 4 * np.exp(-3)], 1 / 5),
    against_ball([0, 1], [4, 1], 1 / 3),
    against_ball([3, 0], [4, 1], 1 / 3),
    against_ball([0, 0], [4, 1], 1 / 3),
    against_ball([0, 0], [1, 1], 1 / 2),
    against_ball([0, 0], [1, 1], 1 / 4),
    against_ball([2, 1], [1, 1], 1 / 4),
    against_ball([2, 1], [3, 2], 0),
    against_ball([2, 1], [1e-6, 1e-6], 1 / 2),
    against_ball([2, 1], [1e4, 1e-4], 1 / 2),
    dn.GaussianClassifier([[0, 0], [40, 0]], 1.0),
    dn.GaussianClassifier([[0, 0], [1e-6, 0]], 1.0),
    dn.GaussianClassifier([[1, 1]] * 3, 1.0),
    dn.GaussianClassifier([[0, 0], [1, 0], [2, 0]], 1.0, [0.5, 0, 0.5]),
    dn.GaussianClassifier([[0, 0], [1e-20, 0]], 1e-40),
    dn.GaussianClassifier([[0, 0], [1e20, 0]], 1e40),
]


@pytest.mark.parametrize("model", [*map(seeded_model, range(150)), *DEGENERATE])
def test_classes(shown, model):
    x = model.sample(1, rng=0)[0]
    found = shown(plots.playground(model).scene | {"probe": x[0].tolist()})
    error, boundary = dn.bayes_error(model), model.boundary(0, 1)
    agree(found["error"], error.value, atol=4 * error.standard_error + 1e-300)
    assert found["kind"] == boundary.kind
    if boundary.kind == "line":
        agree(found["w"], boundary.linear * (model.covariance if model.case == 1 else 1), atol=0)
        agree(found["x0"], boundary.point, atol=0)
    terms = model.coefficients()
    for i, (Q, w, w0) in enumerate(zip(terms.quadratic, terms.linear, terms.constant, strict=True)):
        agree(found[f"score{i + 1}"], model.discriminants(x)[0, i])
        agree(found[f"posterior{i + 1}"], model.predict_proba(x)[0, i])
        weights = np.array([Q[0, 0], 2 * Q[0, 1], Q[1, 1], *w, w0])
        written = re.sub(r"x[₁₂]²?|[+\u00a0]", "", found[f"g{i + 1}"]).replace(" ", ",")
        agree(written, weights[weights != 0], atol=0)


@pytest.mark.parametrize("seed", range(0, 48, 8))
def test_losses(shown, seed):
    model, loss = seeded_model(seed + 1), [[0, 1 + seed], [0.5, 0]]
    stakes = model.priors * [0.5, 1 + seed]
    weighed = dn.GaussianClassifier(model.means, model.covariance, stakes / stakes.sum())
    found = shown(plots.playground(model, loss=loss).scene)
    agree(found["risk"], stakes.sum() * dn.bayes_error(weighed).value)
    agree(found["error"], dn.bayes_error(model).value)


def seeded_rows(seed):
    rng = np.random.default_rng(seed)
    K = seed % 4 + 2
    y = np.append(np.arange(K), rng.integers(K, size=rng.choice([0, 1, 2, 5, 20, 80])))
    means = rng.normal(size=(K, 2)) * rng.choice([0, 1, 5, 1000])
    X = rng.normal(size=(len(y), 2)) @ rng.normal(size=(2, 2))
    if seed % 9 == 0:  # the class means lie on a line
        X -= np.array([X[y == i].mean(axis=0) for i in range(K)])[y]
        means = np.outer(np.arange(K), [1, 2])
    X += means[y]
    if seed % 11 == 0:
        X[:, 1] = [3 * X[:, 0], 0.1 * y, np.full(len(y), 0.7)][seed % 3]
    return (X + 1e4 * (seed % 7 == 0)) * 10.0 ** (rng.integers(-4, 5, 2) * (seed % 5 == 0)), y


@pytest.mark.parametrize("seed", range(150))
def test_rows(shown, seed):
    X, y = seeded_rows(seed)
    frame = {"centre": X[0].tolist(), "reach": [abs(X).max()] * 2, "stretch": 1}
    found = shown(plots.playground(X, y).scene | {"angle": seed, "frame": frame})
    s, a = dn.scatter(X, y), np.array([np.cos(np.radians(seed)), np.sin(np.radians(seed))])
    for name, M in {"W": s.within, "B": s.between}.items():
        entries = ",".join(found[f"{name}{ij}"] for ij in (11, 12, 21, 22))
        agree(entries, M, atol=1e-13 * s.total.max())
    try:
        c = dn.canonical(X, y)
    except dn.SingularCovarianceError:
        assert found["root1"] == found["root2"] == "singular"
        return
    agree(f"{found['root1']},{found['root2']}", np.append(c.roots, 0)[:2], atol=1e-18)
    agree(found["ratio"], c.ratio(a))
    agree(f"{found['between']},{found['within']}", [a @ s.between @ a, a @ s.within @ a])
    for r, direction in enumerate(c.directions.T):
        agree(found[f"a{r + 1}"], direction, atol=1e-9 * abs(direction).max())
