"""Matrix identities, proved for every dimension and printed as they were written.

>>> d = dimension("d")
>>> x, mu = vector("x", d), vector("mu", d)
>>> prove(dot(x - mu, x - mu), x.T * x - 2 * dot(mu, x) + mu.T * mu)
dot(x - mu, x - mu) = x.T*x - 2*dot(mu, x) + mu.T*mu
proved for every d

To read the prover, start with ``proof.py``. A claim is written with ``vocabulary.py``, tried on
numbers in ``counterexamples.py``, multiplied out in ``normal_form.py`` and shown by ``display.py``.
"""

from .errors import NotProved
from .evaluation import evaluate
from .expressions import Expression
from .proof import Proof, prove
from .vocabulary import define, det, dimension, dot, inv, matrix, scalar, to_sympy, trace, vector

__all__ = [
    "Expression",
    "NotProved",
    "Proof",
    "define",
    "det",
    "dimension",
    "dot",
    "evaluate",
    "inv",
    "matrix",
    "prove",
    "scalar",
    "to_sympy",
    "trace",
    "vector",
]
