"""Check the options that say how covariances are estimated."""

from dataclasses import dataclass

from discnotes._inputs.values import choice, fraction

CASE_OF = {"spherical": 1, "shared": 2, "separate": 3}
Restriction = str | int | None


@dataclass(frozen=True)
class Options:
    """The options of `fit`. Only `restrict` is unchecked, since its range depends on the sample."""

    case: int = 2
    unbiased: bool = True
    shrinkage: float = 0.0
    pooling: float = 0.0
    restrict: Restriction = None

    @property
    def separate(self) -> bool:
        """Whether each class has a covariance of its own."""
        return self.case == 3 and self.pooling < 1


def checked_options(
    covariance: str = "shared",
    *,
    divisor: str = "unbiased",
    shrinkage: float = 0.0,
    pooling: float = 0.0,
    restrict: Restriction = None,
) -> Options:
    """Read the options as a caller writes them."""
    return Options(
        case=CASE_OF[choice(covariance, CASE_OF, "covariance")],
        unbiased=choice(divisor, ("unbiased", "mle"), "divisor") == "unbiased",
        shrinkage=fraction(shrinkage, "shrinkage"),
        pooling=fraction(pooling, "pooling"),
        restrict=restrict,
    )
