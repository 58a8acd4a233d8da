"""The covariances of a classifier: one factor for each class."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from discnotes._immutable import Immutable, frozen
from discnotes._inputs.means_and_covariances import KnownCovariance
from discnotes._inputs.messages import listed
from discnotes._numerics.factors import Factor, sphere
from discnotes._numerics.rank import known_factor
from discnotes.errors import require_room


@dataclass(frozen=True, eq=False)
class Covariances(Immutable):
    """The Σ_i of Case 1, 2 or 3. Classes with equal covariances share one factor."""

    case: int
    factors: tuple[Factor, ...]
    given: NDArray | None = None  # as the caller wrote them, unless they were estimated

    @cached_property
    def shared(self) -> bool:
        """Whether the classes have one covariance, as they may even in Case 3."""
        return all(factor is self.factors[0] for factor in self.factors)

    @cached_property
    def log_dets(self) -> NDArray:
        """Each ln |Σ_i|."""
        return frozen(np.array([factor.log_det for factor in self.factors]))

    @cached_property
    def dimension(self) -> int:
        """The number of directions that the covariances span: d, unless they are restricted."""
        return self.factors[0].dimension

    def written_out(self, d: int) -> NDArray | float:
        """Return σ² in Case 1, Σ in Case 2, and the K matrices Σ_i in Case 3."""
        if self.given is not None:
            return float(self.given) if self.case == 1 else self.given
        if self.case == 1:
            sigma = float(np.exp(self.log_dets[0] / self.dimension / 2))
            return sigma * sigma
        if self.case == 2:
            return frozen(self.factors[0].matrix(d))
        require_room("The covariances", len(self.factors), d, d)
        return frozen(np.array([factor.matrix(d) for factor in self.factors]))


def factored(known: KnownCovariance, classes: NDArray, d: int) -> Covariances:
    """Factor covariances that were given as numbers, or say why one is not a covariance."""
    Sigma, K = known.values, len(classes)
    if known.case == 1:
        sigma = known_factor(Sigma.reshape(1, 1), known.eps, "σ²I", None).item()
        return Covariances(case=1, factors=(sphere(sigma, d),) * K, given=Sigma)
    if known.case == 2:
        factor = Factor(known_factor(Sigma, known.eps, "The covariance", known.names))
        return Covariances(case=2, factors=(factor,) * K, given=Sigma)
    distinct: dict[bytes, Factor] = {}
    for label, S in zip(classes, Sigma, strict=True):
        R = known_factor(S, known.eps, f"The covariance of class {listed([label])}", known.names)
        distinct.setdefault(S.tobytes(), Factor(R))
    return Covariances(case=3, factors=tuple(distinct[S.tobytes()] for S in Sigma), given=Sigma)
