"""The formulas that the playground runs. Each becomes a JavaScript function of the same name.

They take differences, such as `step` for x − μ and `delta` for μ₁ − μ₂, so that classes far
from the origin keep their digits.
"""

from typing import Any

from sympy import Matrix, atan2, exp, eye, log, pi, sqrt

from discnotes.symbolic import det, dot, inv


def squared_distance(step: Any, Sigma: Any) -> Any:
    """The squared Mahalanobis length of a step; Δ², if the step is δ (chapter 3)."""
    return dot(step, inv(Sigma) * step)


def score(step: Any, Sigma: Any, P: Any) -> Any:
    """g_i(x), with every constant kept (chapter 1)."""
    d = step.shape[0]
    return -squared_distance(step, Sigma) / 2 - d * log(2 * pi) / 2 - log(det(Sigma)) / 2 + log(P)


def posterior(g: Any) -> Any:
    """The posterior of each class, from the scores of all (chapter 1)."""
    return Matrix([exp(g_i) / sum(exp(g_j) for g_j in g) for g_i in g])


def quadratic_weights(Sigma: Any) -> Any:
    """W_i (chapter 4)."""
    return -inv(Sigma) / 2


def weights(mu: Any, Sigma: Any) -> Any:
    """w_i; or the boundary's w, given δ for the mean (chapter 3)."""
    return inv(Sigma) * mu


def shared_threshold(mu: Any, Sigma: Any, P: Any) -> Any:
    """w_i0 in Cases 1 and 2 (chapter 3)."""
    return -squared_distance(mu, Sigma) / 2 + log(P)


def own_threshold(mu: Any, Sigma: Any, P: Any) -> Any:
    """w_i0 in Case 3 (chapter 4)."""
    return shared_threshold(mu, Sigma, P) - log(det(Sigma)) / 2


def log_odds(P1: Any, P2: Any) -> Any:
    """τ (chapter 5)."""
    return log(P1 / P2)


def crossing(m: Any, delta: Any, Sigma: Any, tau: Any) -> Any:
    """x₀, where a flat boundary cuts the line of the means (chapter 3)."""
    return m - 1 / squared_distance(delta, Sigma) * tau * delta


def stake(P: Any, L: Any) -> Any:
    """What stands for a prior, when missing that class costs L (chapter 5)."""
    return L * P


def outer(u: Any) -> Any:
    """One row's share of a scatter matrix (chapter 6)."""
    return u * u.T


def squared_score(a: Any, u: Any) -> Any:
    """One row's share of aᵀWa, or one mean's share of aᵀBa (chapter 6)."""
    return dot(a, u) ** 2


def scatter_along(a: Any, W: Any) -> Any:
    """aᵀWa (chapter 6)."""
    return dot(a, W * a)


def ratio(a: Any, B: Any, W: Any) -> Any:
    """R(a) (chapter 6)."""
    return scatter_along(a, B) / scatter_along(a, W)


def transformed(A: Any, B: Any) -> Any:
    """A scatter or covariance, once each x has become Ax; C, if A whitens (chapter 7)."""
    return A * B * A.T


def canonical_score(a: Any, step: Any, nu: Any) -> Any:
    """z_r, for a row that is this step from the grand mean (chapter 9)."""
    return sqrt(nu) * dot(a, step)


# The rest hold for two features only, where a factor and an eigenvector have closed forms.


def factor(Sigma: Any) -> Any:
    """Σ^(1/2)."""
    area = sqrt(Sigma.det())
    return (Sigma + area * eye(2)) / sqrt(Sigma.trace() + 2 * area)


def whitener(Sigma: Any) -> Any:
    """Σ^(−1/2)."""
    return factor(Sigma).adjugate() / sqrt(Sigma.det())


def leading_angle(C: Any) -> Any:
    """The angle of the eigenvector with the larger eigenvalue."""
    return atan2(2 * C[0, 1], C[0, 0] - C[1, 1]) / 2


FORMULAS = (
    squared_distance,
    score,
    posterior,
    quadratic_weights,
    weights,
    shared_threshold,
    own_threshold,
    log_odds,
    crossing,
    stake,
    outer,
    squared_score,
    scatter_along,
    ratio,
    transformed,
    canonical_score,
    factor,
    whitener,
    leading_angle,
)
