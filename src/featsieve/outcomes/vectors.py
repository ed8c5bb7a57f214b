"""Vector arithmetic for the solvers' kernels."""

from featsieve.data.problem import Floats
from featsieve.runtime.kernels import VECTORISE, kernel


@kernel(fastmath=VECTORISE)
def dot(left: Floats, right: Floats) -> float:
    total = 0.0
    for i in range(len(left)):
        total += left[i] * right[i]
    return total


@kernel(fastmath=VECTORISE)
def add(target: Floats, factor: float, term: Floats) -> None:
    for i in range(len(target)):
        target[i] += factor * term[i]
