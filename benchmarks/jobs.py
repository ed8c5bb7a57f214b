"""The jobs that are timed: featsieve's call, the peer's, and how their answers are compared."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

import featsieve
from benchmarks import agreement
from benchmarks.agreement import Array, Verdict, both_reducts, same_scores, same_search
from benchmarks.inputs import N_SELECTED, Size
from benchmarks.peers.launch import FAST_SELECT, MRMRS, PRAZNIK, SCIKIT_ROUGH, WEKA, Peer
from featsieve.selection.rough.reduct import greedy_reduct

ENTROPY_SCORES = ["info_gain", "gain_ratio", "symmetrical_uncertainty"]
N_BINS = 3
THREE_BINS = {"discretiser": "equal_width", "bins": N_BINS}


@dataclass(frozen=True)
class Job:
    title: str
    ours: Callable[[Array, Array], Array]
    peer: Peer
    peer_method: str
    compare: Callable[[Array, Array, Array, Array], Verdict]
    binned: bool = False
    prepare: Callable[[Array], Array] = np.asarray
    """Turns the matrix into featsieve's argument. Like the peer's own conversion, it is untimed."""
    slices: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By size, the rows and columns that the peer runs on where the whole would take minutes."""

    def peer_part(self, size_name: str, size: Size) -> Size:
        return Size(*self.slices.get(size_name, size[:2]), size.classes)


def _scores(names: list[str], X: Array, y: Array) -> Array:
    return np.concatenate(list(featsieve.score_features(X, y, names).values()))


def _weka_job(title: str, names: list[str], **more: Any) -> Job:
    compare = partial(same_scores, 1e-6)
    return Job(title, partial(_scores, names), WEKA, ",".join(names), compare, **more)


def _fast_select_job(title: str, name: str, compare: Callable[..., Verdict]) -> Job:
    # fast-select works in float32, so it may take another of two nearly equal neighbours.
    # Among 253 samples, one such swap moves a score by up to 4e-4.
    return Job(title, partial(_scores, [name]), FAST_SELECT, name, partial(compare, 4e-4))


def _mrmr(X: Array, y: Array) -> Array:
    return featsieve.MRMRSelector(k=N_SELECTED).fit(X, y).selected_


def _praznik_job(title: str, name: str, method: str, merit: agreement.Criterion) -> Job:
    def search(X: Array, y: Array) -> Array:
        return featsieve.NamedSelector(name, k=N_SELECTED, params=THREE_BINS).fit(X, y).selected_

    return Job(title, search, PRAZNIK, method, partial(same_search, merit), binned=True)


def _as_codes(X: Array) -> Array:
    """Whole numbers, with missing as a bin of its own."""
    return np.nan_to_num(X, nan=N_BINS).astype(np.int32)


JOBS = {
    "info_gain": _weka_job("IG", ["info_gain"]),
    "entropy": _weka_job("IG, GR and SU", ENTROPY_SCORES),
    "relieff": _fast_select_job("ReliefF", "relieff", same_scores),
    "relieff_weka": _weka_job(
        "ReliefF", ["relieff"], slices={"large": (1000, 1000), "tall": (3000, 200)}
    ),
    "multisurf": _fast_select_job("MultiSURF", "multisurf", agreement.same_multisurf),
    "one_r": _weka_job("OneR", ["one_r"], slices={"large": (1000, 1000), "tall": (20000, 50)}),
    "mrmr": Job("mRMR", _mrmr, MRMRS, "mrmr", partial(same_search, agreement.mrmr_merit)),
    "mrmr_mi": _praznik_job("mRMR-MI", "mrmr_mi", "MRMR", agreement.mrmr_mi_merit),
    "jmi": _praznik_job("JMI", "jmi", "JMI", agreement.jmi_merit),
    "cmim": _praznik_job("CMIM", "cmim", "CMIM", agreement.cmim_merit),
    "reduct": Job(
        "greedy reduct",
        greedy_reduct,
        SCIKIT_ROUGH,
        "reduct",
        both_reducts,
        binned=True,
        prepare=_as_codes,
    ),
}
