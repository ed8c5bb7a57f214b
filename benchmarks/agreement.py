"""Whether featsieve's answer is the peer's. No check here uses featsieve's code.

Each takes both answers and the data.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.feature_selection import f_classif
from sklearn.metrics import mutual_info_score

Array = np.ndarray
Criterion = Callable[[Array, Array, Array], float]
"""A search's merit of a candidate feature, given those chosen, one a row: (x, chosen, y)."""


class Verdict(NamedTuple):
    agrees: bool
    detail: str

    def __str__(self) -> str:
        return f"{'yes' if self.agrees else '**NO**'}: {self.detail}"


def same_scores(tolerance: float, ours: Array, theirs: Array, X: Array, y: Array) -> Verdict:
    difference = np.abs(ours - theirs).max()
    return Verdict(bool(difference <= tolerance), f"differ by {difference:.1g}")


def same_multisurf(tolerance: float, ours: Array, theirs: Array, X: Array, y: Array) -> Verdict:
    """Where the two differ, a plain float64 reading of the paper decides, on the worst features."""
    verdict = same_scores(tolerance, ours, theirs, X, y)
    if verdict.agrees:
        return verdict
    worst = np.argsort(-np.abs(ours - theirs))[:3]
    exact = _plain_multisurf(X, y, worst)
    our_error, their_error = (np.abs(scores[worst] - exact).max() for scores in (ours, theirs))
    detail = f"with brute force to {our_error:.1g}; the peer is {their_error:.1g} from it"
    return Verdict(bool(our_error <= 1e-6), detail)


def _plain_multisurf(X: Array, y: Array, columns: Array) -> Array:
    scaled = X / np.ptp(X, axis=0)
    scores = np.zeros(len(columns))
    for sample, values in enumerate(scaled):
        is_other = np.arange(len(X)) != sample
        distances = cdist(values[None], scaled, "cityblock")[0]
        radius = distances[is_other].mean() - distances[is_other].std() / 2
        gaps = np.abs(scaled[:, columns] - values[columns])
        for sign, is_kind in ((1, y != y[sample]), (-1, y == y[sample])):
            if (is_near := is_other & is_kind & (distances < radius)).any():
                scores += sign * gaps[is_near].mean(axis=0)
    return scores / len(X)


def same_search(criterion: Criterion, ours: Array, theirs: Array, X: Array, y: Array) -> Verdict:
    """The same features in the same order, as far as a tie that the two may break differently."""
    theirs = theirs.astype(int)
    if np.array_equal(ours, theirs):
        return Verdict(True, f"the same {len(ours)} in order")
    if len(ours) != len(theirs):
        return Verdict(False, f"{len(ours)} features against {len(theirs)}")
    step = int(np.argmax(ours != theirs))
    merits = [criterion(X[:, picks[step]], X[:, ours[:step]].T, y) for picks in (ours, theirs)]
    is_tie = bool(np.isclose(merits[0], merits[1], rtol=1e-9, atol=1e-12))
    where = f"{'a tie' if is_tie else 'a difference'} at step {step + 1}"
    return Verdict(is_tie, f"the same up to {where}; {len(np.intersect1d(ours, theirs))} shared")


def mrmr_merit(x: Array, chosen: Array, y: Array) -> float:
    redundancies = [abs(np.corrcoef(x, other)[0, 1]) for other in chosen]
    return f_classif(x[:, None], y)[0][0] / np.mean(redundancies or 1)


def mrmr_mi_merit(x: Array, chosen: Array, y: Array) -> float:
    return _information(x, y) - np.mean([_information(x, other) for other in chosen] or 0)


def jmi_merit(x: Array, chosen: Array, y: Array) -> float:
    return np.sum([_joint_information(x, other, y) for other in chosen] or _information(x, y))


def cmim_merit(x: Array, chosen: Array, y: Array) -> float:
    conditional = [_joint_information(x, other, y) - _information(other, y) for other in chosen]
    return min([_information(x, y), *conditional])


def both_reducts(ours: Array, theirs: Array, X: Array, y: Array) -> Verdict:
    """The two heuristics may find different reducts, so each is held to the definition."""
    whole = _positive_region_size(X, y)

    def is_reduct(columns: Array) -> bool:
        smaller = (np.delete(columns, place) for place in range(len(columns)))
        return _positive_region_size(X[:, columns], y) == whole and all(
            _positive_region_size(X[:, rest], y) < whole for rest in smaller
        )

    agrees = is_reduct(ours) and is_reduct(theirs.astype(int))
    return Verdict(agrees, f"reducts of {len(ours)} and {len(theirs)}")


def _information(first: Array, second: Array) -> float:
    return mutual_info_score(first.astype(int), second.astype(int))


def _joint_information(first: Array, second: Array, y: Array) -> float:
    return _information(first * (second.max() + 1) + second, y)


def _positive_region_size(X: Array, y: Array) -> int:
    blocks: dict[bytes, list[int]] = {}
    for row, label in zip(X, y.tolist(), strict=True):
        blocks.setdefault(row.tobytes(), []).append(label)
    return sum(len(labels) for labels in blocks.values() if len(set(labels)) == 1)
