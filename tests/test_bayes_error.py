"""The Bayes error and its bounds, against exact tails, other integrals and counted mistakes."""

import tracemalloc

import mpmath as mp
import numpy as np
import pytest
from scipy.integrate import quad
from scipy.optimize import minimize_scalar
from scipy.stats import chi2, multivariate_normal, ncx2, norm

import discnotes as dn

Model = dn.GaussianClassifier
MEASURES = dn.bayes_error, dn.chernoff_bound, dn.bhattacharyya_bound

# Means, covariances and priors with no symmetry that could hide a wrong sign or a swapped class.
ON_A_LINE = [[0], [1], [-1.5]], [[[1]], [[0.3]], [[2.5]]], [0.5, 0.2, 0.3]
IN_A_PLANE = (
    [[0, 0], [1, 0.5], [-0.5, 1.5], [1, -1]],
    [[[1, 0.6], [0.6, 1]], [[0.3, -0.2], [-0.2, 1.5]], [[2, 0.5], [0.5, 0.4]], [[1, 0], [0, 0.2]]],
    [0.4, 0.1, 0.3, 0.2],
)


def error(*parameters):
    result = dn.bayes_error(Model(*parameters))
    assert result.standard_error == 0
    return result.value


def near(value, rel=1e-9):
    return pytest.approx(value, rel=rel, abs=0)


@mp.workdps(400)
def on_a_line(mean, variance, P1, P2):
    """∫ min(P1 N(0, 1), P2 N(mean, variance)), from the points where the two curves cross."""
    m, v, P1, P2 = map(mp.mpf, (mean, variance, P1, P2))
    a, b, c = (1 / v - 1) / 2, -m / v, m**2 / (2 * v) + mp.log(P1 / P2 * mp.sqrt(v))
    if b**2 <= 4 * a * c:
        return float(min(P1, P2))
    low, high = sorted((-b + sign * mp.sqrt(b**2 - 4 * a * c)) / (2 * a) for sign in (1, -1))
    first = mp.ncdf(high) - mp.ncdf(low)
    second = mp.ncdf(high, m, mp.sqrt(v)) - mp.ncdf(low, m, mp.sqrt(v))
    return float(P1 * first + P2 * (1 - second) if a > 0 else P1 * (1 - first) + P2 * second)


def on_a_grid(means, covariances, priors):
    """∫ (Σ f_i − max f_i), with f_i = P_i p_i, over a million cells that cover every class."""
    means, d = np.array(means), len(means[0])
    reach = 8 * np.sqrt(np.diagonal(covariances, axis1=1, axis2=2))
    low, high = (means - reach).min(axis=0), (means + reach).max(axis=0)
    ticks, steps = np.linspace(low, high, round(1e6 ** (1 / d)), retstep=True)
    x = np.stack(np.meshgrid(*ticks.T), axis=-1).reshape(-1, d)
    classes = zip(means, covariances, priors, strict=True)
    f = [P * multivariate_normal(mean, Sigma).pdf(x) for mean, Sigma, P in classes]
    return np.sort(f, axis=0)[:-1].sum() * steps.prod()


def random_pair(rng, d):
    roots = rng.normal(size=(2, d, d + 2)) * rng.lognormal(size=(2, 1, 1))
    return rng.normal(size=(2, d)) * rng.lognormal(), roots @ roots.mT, rng.dirichlet([1, 1])


def test_one_covariance_has_a_closed_form():
    assert error([[2, 0], [0, 0]], [[2, 1], [1, 1]]) == near(norm.cdf(-1))
    cut = 1 + np.log(3)
    assert error([[0], [2]], 1, [0.9, 0.1]) == near(0.9 * norm.sf(cut) + 0.1 * norm.cdf(cut - 2))
    assert error([[0], [70]], 1) == near(norm.cdf(-35))


@pytest.mark.parametrize("mean", [0, 1e-6, 0.3, 3, 30])
@pytest.mark.parametrize("variance", [1e-30, 1e-6, 0.3, 1 - 1e-13, 1 + 1e-7, 1.01, 4, 1e5, 1e40])
def test_one_feature(mean, variance):
    for P in ([0.5, 0.5], [1 / 3, 2 / 3], [0.999, 0.001], [1e-30, 1]):
        exact = on_a_line(mean, variance, *P)
        assert error([[0], [mean]], [[[1]], [[variance]]], P) == near(exact)
        assert error([[mean], [0]], [[[variance]], [[1]]], P[::-1]) == near(exact)


@pytest.mark.parametrize("excess", [-1e-3, -1e-9, 0, 1e-9, 1e-6, 1e-3])
def test_a_class_on_the_verge_of_never_winning(excess):
    odds = np.exp(-1.5) / 2 * (1 + excess)
    P = np.array([odds, 1]) / (odds + 1)
    assert error([[0], [3]], [[[1]], [[4]]], P) == near(on_a_line(3, 4, *P))


@pytest.mark.parametrize("d", [2, 3, 8, 50, 300])
@pytest.mark.parametrize(("gap", "v"), [(0, 4), (0, 1.001), (2, 1.5), (12, 2)])
def test_two_spheres_have_chi_squared_tails(d, gap, v):
    centre = gap / (v - 1)  # of the ball in which the narrow class wins, behind its mean
    radius2 = v * centre**2 + d * v * np.log(v) / (v - 1)
    exact = ncx2.sf(radius2, d, centre**2) + ncx2.cdf(radius2 / v, d, (centre + gap) ** 2 / v)
    means, covariances = [np.zeros(d), np.full(d, gap / d**0.5)], [np.eye(d), v * np.eye(d)]
    assert error(means, covariances) == near(exact / 2)


def test_directions_in_which_the_classes_agree_change_nothing():
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(6, 6)))[0]
    covariances = [np.eye(6), turn.T @ np.diag([4, 1, 1, 1, 1, 1]) @ turn]
    assert error([np.zeros(6), 3 * turn[0]], covariances) == near(on_a_line(3, 4, 0.5, 0.5))


def test_a_class_that_is_far_wider_one_way_and_far_narrower_another():
    # The boundary is a pair of crossing lines, so each class loses a wedge of known angle.
    for ratio in (2, 1e6, 1e20):
        covariances = [np.diag([ratio, 1]), np.diag([1, ratio])]
        assert error(np.zeros((2, 2)), covariances) == near(np.arctan(ratio**-0.5) * 2 / np.pi)


def test_duda_hart_and_stork():
    model = Model([[3, 6], [3, -2]], [np.diag([0.5, 2]), 2 * np.eye(2)])

    def lost(x):
        cut, sd = (59 - 4 * np.log(2)) / 16 - 9 * x / 8 + 3 * x**2 / 16, 2**0.5
        first = norm.pdf(x, 3, 1 / sd) * norm.cdf(cut, 6, sd)
        return (first + norm.pdf(x, 3, sd) * norm.sf(cut, -2, sd)) / 2

    assert dn.bayes_error(model).value == near(quad(lost, -12, 18, epsabs=1e-14)[0])
    assert dn.bayes_error(model).value == pytest.approx(0.00207316, abs=1e-8)
    assert dn.bhattacharyya_bound(model) == pytest.approx(0.008191, abs=5e-7)
    assert -np.log(2 * dn.bhattacharyya_bound(model)) == pytest.approx(4.1115718, abs=5e-8)
    assert dn.chernoff_bound(model) == pytest.approx(0.00818992, abs=5e-9)


@pytest.mark.parametrize(
    ("mean", "variances", "recomputed", "quoted", "tolerance"),
    [
        ([2.56] + [0] * 7, [1] * 8, 0.100273, 0.10, 0.005),
        ([0] * 8, [4] * 8, 0.090013, 0.09, 0.005),
        (
            [3.86, 3.10, 0.84, 0.84, 1.64, 1.08, 0.26, 0.01],
            [8.41, 12.06, 0.12, 0.22, 1.49, 1.77, 0.35, 2.73],
            0.018006,
            0.019,
            0.0015,
        ),
    ],
)
def test_fukunaga(mean, variances, recomputed, quoted, tolerance):
    value = error([np.zeros(8), mean], [np.eye(8), np.diag(variances)])
    assert value == pytest.approx(recomputed, abs=5e-7)
    assert value == pytest.approx(quoted, abs=tolerance)


@pytest.mark.parametrize("seed", range(40))
def test_the_bounds_are_the_textbook_formulas_and_are_in_order(seed):
    means, (S1, S2), P = parameters = random_pair(np.random.default_rng(seed), 1 + seed % 7)

    def bound(s):
        mixed, delta = (1 - s) * S1 + s * S2, means[0] - means[1]
        volumes = np.linalg.slogdet([mixed, S1, S2])[1] @ [1, s - 1, -s]
        k = s * (1 - s) * delta @ np.linalg.solve(mixed, delta) / 2 + volumes / 2
        return P[0] ** s * P[1] ** (1 - s) * np.exp(-k)

    exact, chernoff, bhattacharyya = (measure(Model(*parameters)) for measure in MEASURES)
    assert 0 <= exact.value <= chernoff <= bhattacharyya
    assert bhattacharyya == near(bound(0.5))
    least = minimize_scalar(bound, bounds=(0, 1), options={"xatol": 1e-10}).fun
    assert chernoff == near(min(least, *P))


@pytest.mark.parametrize("d", [1, 2, 5])
def test_units_and_the_order_of_classes_do_not_matter(d):
    means, covariances, P = random_pair(np.random.default_rng(d), d)
    units = 10.0 ** np.linspace(-120, 120, d)
    changed = means[::-1] * units, covariances[::-1] * np.outer(units, units), P[::-1]
    assert error(*changed) == near(error(means, covariances, P))


@pytest.mark.parametrize("covariance", [1, [[[1]], [[4]]]])
def test_a_zero_prior_or_a_vast_gap_leaves_no_error(covariance):
    for model in Model([[0], [1]], covariance, [0, 1]), Model([[0], [1e200]], covariance):
        assert dn.bayes_error(model).value == 0
        assert dn.chernoff_bound(model) == dn.bhattacharyya_bound(model) == 0


def test_identical_classes_leave_only_the_priors():
    assert error([[1], [1]], 2, [0.3, 0.7]) == 0.3
    assert dn.chernoff_bound(Model([[1], [1]], 2, [0.3, 0.7])) == near(0.3)
    assert dn.bayes_error(Model([[1]] * 3, 2, [0.2, 0.3, 0.5])).value == near(0.5)


def test_absent_classes_are_not_simulated():
    assert error([[0], [1], [2]], 1, [0.5, 0, 0.5]) == near(norm.cdf(-1))


@pytest.mark.parametrize(("K", "gap"), [(3, 1), (3, 6), (3, 40), (6, 12), (41, 3), (41, 30)])
def test_simulation_of_classes_in_a_row(K, gap):
    result = dn.bayes_error(Model(gap * np.arange(K)[:, None] + 1e15, 1))
    exact = 2 * (K - 1) / K * norm.sf(gap / 2)
    assert abs(result.value - exact) < 4 * result.standard_error
    assert result.standard_error < (1e-5 if (K, gap) == (41, 30) else 0.01 * exact)


@pytest.mark.parametrize("v", [2, 400])
def test_simulation_of_nested_spheres(v):
    d, variances = 6, np.array([1, v, v**2])
    model = Model(np.full((3, d), 1e15), variances[:, None, None] * np.eye(d))
    cut = d * v * np.log(v) / (v - 1)
    result = dn.bayes_error(model, rng=1)
    exact = 2 / 3 * (chi2.sf(cut, d) + chi2.cdf(cut / v, d))
    assert abs(result.value - exact) < 4 * result.standard_error < 0.02 * exact


@pytest.mark.parametrize("order", [1, -1], ids=["forwards", "backwards"])
@pytest.mark.parametrize(("gap", "rare"), [(1, False), (2, False), (7, True), (12, True)])
@pytest.mark.parametrize("classes", [ON_A_LINE, IN_A_PLANE], ids=["line", "plane"])
def test_simulation_of_case_3_agrees_with_quadrature(classes, gap, rare, order):
    means, covariances, priors = (np.array(part)[::order] for part in classes)
    exact = on_a_grid(gap * means, covariances, priors)
    assert (exact < 0.01) == rare  # a rare error is found from draws between the classes
    result = dn.bayes_error(Model(gap * means, covariances, priors))
    assert abs(result.value - exact) < 4 * result.standard_error < 0.02 * exact


@pytest.mark.parametrize("gap", [1, 7], ids=["common", "rare"])
def test_the_standard_error_is_the_typical_miss(gap):
    means, covariances, priors = map(np.array, ON_A_LINE)
    exact = on_a_grid(gap * means, covariances, priors)
    results = [dn.bayes_error(Model(gap * means, covariances, priors), seed) for seed in range(30)]
    misses = [(result.value - exact) / result.standard_error for result in results]
    low, high = chi2.interval(0.999, len(misses))
    assert low < np.sum(np.square(misses)) < high


def test_simulation_of_nested_spheres_with_more_features_than_rows():
    d, v, x = 40, 9, np.random.default_rng(0).normal(size=40)
    X = np.outer([1, -1, 3, -3, 9, -9], x)  # each class has v times the variance of the last
    result = dn.bayes_error(dn.fit(X, [0, 0, 1, 1, 2, 2], "separate", shrinkage=1))
    cut = d * v * np.log(v) / (v - 1)
    exact = 2 / 3 * (chi2.sf(cut, d) + chi2.cdf(cut / v, d))
    assert abs(result.value - exact) < 4 * result.standard_error < 0.02 * exact


def test_a_remote_class_does_not_blur_the_others():
    result = dn.bayes_error(Model([[1e17], [0], [2]], 1))
    assert abs(result.value - 2 / 3 * norm.cdf(-1)) < 4 * result.standard_error < 0.002


def test_randomness_comes_only_from_rng():
    model = Model([[0], [1], [2]], 1)
    assert dn.bayes_error(model) == dn.bayes_error(model)
    assert dn.bayes_error(model, 5) == dn.bayes_error(model, np.random.default_rng(5))
    assert dn.bayes_error(model, 5) != dn.bayes_error(model, 6)


@pytest.mark.parametrize("K", [2, 3])
@pytest.mark.parametrize(
    ("d", "options"),
    [
        (5, {"covariance": "separate", "restrict": 2}),
        (5, {"covariance": "separate", "restrict": 3, "shrinkage": 1}),
        (5, {"covariance": "separate", "shrinkage": 0.3, "pooling": 0.2}),
        (40, {"covariance": "separate", "shrinkage": 0.95}),
        (40, {"covariance": "separate", "shrinkage": 1}),
        (40, {"shrinkage": 0.9}),
        (5, None),
    ],
)
def test_fitted_models_make_as_many_mistakes_as_promised(K, d, options):
    X, y = np.random.default_rng(K).normal(size=(10 * K, d)), np.arange(10 * K) % K
    model = dn.fit(X, y, **options) if options else dn.canonical(X, y).classifier(1)
    rows, truth = model.sample(40_000, rng=0)
    counted, result = np.mean(model.predict(rows) != truth), dn.bayes_error(model)
    assert abs(result.value - counted) < 4 * np.hypot(
        (counted / 40_000) ** 0.5, result.standard_error
    )


@pytest.mark.parametrize(("K", "covariance"), [(2, "separate"), (3, "shared")])
def test_a_wide_model_needs_little_memory(K, covariance):
    X, y = np.random.default_rng(0).normal(size=(12, 20_000)), np.arange(12) % K
    model = dn.fit(X, y, covariance, shrinkage=0.5)
    tracemalloc.start()
    value = dn.bayes_error(model).value
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 0 <= value < 1e-100
    assert peak < 50e6


def test_refusals():
    for bound in MEASURES[1:]:
        with pytest.raises(ValueError, match="two classes, but this model has 3"):
            bound(Model([[0], [1], [2]], 1))
    for measure in MEASURES:
        with pytest.raises(ValueError, match="dn.fit"):
            measure([[0], [1]])
