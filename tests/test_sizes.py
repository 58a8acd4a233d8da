"""Each test rejects a true null hypothesis about as often as it says."""

import numpy as np
import pytest
from scipy import optimize, stats

import discnotes as dn
from discnotes._numerics.tails import box_tail

TRIALS = 600


def null_samples(sizes, d, seed, count=TRIALS):
    rng, y = np.random.default_rng(seed), np.arange(len(sizes)).repeat(sizes)
    mixing = np.eye(d) + np.triu(rng.normal(size=(d, d))) / d
    return [(rng.normal(size=(len(y), d)) @ mixing, y) for _ in range(count)]


def size(p_values):
    return np.mean(np.less(p_values, 0.05), axis=0)


def within_chance(rate, trials=TRIALS):
    return np.all(abs(rate - 0.05) < 3.3 * np.sqrt(0.05 * 0.95 / trials))


BOX_DESIGNS = [
    ((12, 12, 12), 10),
    ((60, 60), 50),
    ((5, 5), 4),
    ((2, 2), 1),
    ((7, 200), 6),
    ((4,) * 12, 3),
    ((500, 300), 2),
]


@pytest.mark.parametrize(("sizes", "d"), BOX_DESIGNS, ids=str)
def test_the_tail_of_box_m_is_that_of_wishart_matrices(sizes, d):
    rng, nu, count = np.random.default_rng(0), np.subtract(sizes, 1), 4000 if d > 10 else 20_000
    W = [stats.wishart(m, np.eye(d)).rvs(count, rng).reshape(count, d, d) for m in nu]
    M = nu.sum() * np.linalg.slogdet(sum(W) / nu.sum()).logabsdet
    M -= sum(m * np.linalg.slogdet(own / m).logabsdet for m, own in zip(nu, W, strict=True))
    for level in (0.9, 0.5, 0.05, 0.01):
        error = np.sqrt(level * (1 - level) / count)
        p = box_tail(np.quantile(M, 1 - level), nu, d)
        assert abs(p - level) < 3.5 * error + 0.04 * level


@pytest.mark.parametrize(("sizes", "d"), BOX_DESIGNS[:3], ids=str)
def test_box_holds_its_level(sizes, d):
    assert within_chance(size([dn.box_m(*sample).p_value for sample in null_samples(sizes, d, 1)]))


@pytest.mark.parametrize("n", [2000, 10**7])
def test_in_large_samples_box_agrees_with_chi_squared(n):
    at_the_mean = optimize.brentq(lambda M: box_tail(M, np.array([n] * 3), 4) - 0.45793, 1, 99)
    for M in [0, 1e-9, 2, at_the_mean, 20, 20.01, 31.4, 60]:
        want = stats.chi2.sf(M * (1 - (3 / n - 1 / (3 * n)) * 43 / 60), 20)
        assert box_tail(M, np.array([n] * 3), 4) == pytest.approx(want, rel=1e-3)


@pytest.mark.parametrize(
    ("sizes", "d"), [((6, 9), 8), ((10, 10, 10), 4), ((4, 20, 5, 8), 12), ((30,) * 6, 5)], ids=str
)
def test_the_tests_of_means_and_features(sizes, d):
    samples = null_samples(sizes, d, 2)
    wilks, pillai, hotelling, roy = size(
        [[test.p_value for test in dn.manova(*sample).values()] for sample in samples]
    )
    assert within_chance(np.array([wilks, pillai, hotelling]))
    assert roy > 0.1 or len(sizes) == 2  # which is why it is shown as a bound
    assert within_chance(size([dn.feature_tests(*sample).p_values[:2] for sample in samples]))


@pytest.mark.parametrize(("sizes", "d"), [((10, 10, 10), 4), ((5, 9, 7, 30), 10)], ids=str)
def test_a_later_root_or_feature_is_tested_at_its_level_beside_a_real_one(sizes, d):
    samples = [(X + np.outer(20 * y, np.eye(d)[0]), y) for X, y in null_samples(sizes, d, 3)]
    assert within_chance(size([dn.dimension_tests(*sample)[1].p_value for sample in samples]))
    # One more feature differs between the classes, but only by echoing the first.
    rng = np.random.default_rng(4)
    echoes = [(np.c_[X, X[:, 0] + rng.normal(size=len(X))], y) for X, y in samples]
    assert within_chance(size([dn.feature_tests(*sample).p_values[-1] for sample in echoes]))
