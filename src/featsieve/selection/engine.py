"""Runs any selector on a batch. Ordering, ties and filling up happen here, and nowhere else.

What a selector's module provides, by its kind in `table`:

ranker    `score(batch, **params)`: a score for each training set and feature, higher is better.
          `floor(batch)`, if it is not 0: the score at or below which it found nothing.
search    `select(batch, k, **params)`: up to k columns for each training set, best first.
subset    `select(batch, **params)`: as many columns as it sees fit.
sized     `select(batch, k, **params)`, run for each k anew, since its subsets need not nest.
ensemble  `select(batch, members, ks, ties, **params)`: see `ensemble`.

A method that column order can sway has a parameter `order_free`, which follows the study's `ties`.
"""

import inspect
import json
from collections.abc import Sequence
from typing import Literal

import numpy as np

from featsieve.data.labels import kind_of
from featsieve.data.problem import Batch, Floats, Ints
from featsieve.runtime.methods import Method, implementation
from featsieve.selection.results import Ranking, Selection, SubsetsBySize, pad, sizes
from featsieve.selection.table import refuse_other_outcome
from featsieve.selection.ties import significant, tie_order

__all__ = ["Ties", "fallback_order", "fill_up", "rank", "run_selector", "sizes"]

Ties = Literal["statistic", "file_order"]
"""`file_order` is WEKA's way, and serves only to reproduce the thesis."""


def run_selector(
    method: Method, batch: Batch, ks: Sequence[int], ties: Ties = "statistic"
) -> Selection:
    """The method's subsets, for each training set and each of `sizes(method, ks)`."""
    module, params = implementation(method), method["params"]
    refuse_other_outcome(method, kind_of(batch.sets[0].y))
    if method["kind"] == "ensemble":
        return module.select(batch, method["members"], ks, ties, **params)
    if method["kind"] == "sized":
        n_features = batch.problem.n_features
        return SubsetsBySize(
            {k: pad(module.select(batch, min(k, n_features), **params)) for k in ks}
        )
    return rank(method, batch, max(ks, default=0), ties)


def rank(method: Method, batch: Batch, depth: int, ties: Ties = "statistic") -> Ranking:
    """The method's order of the features. A search goes only `depth` features deep."""
    depth = min(depth, batch.problem.n_features) if method["kind"] == "search" else 0
    key = json.dumps(method, sort_keys=True, default=np.generic.item)
    return batch.once(_rank, key, depth, ties)


def fallback_order(batch: Batch, ties: Ties) -> Ints:
    """The order of features that a selector cannot tell apart."""
    return batch.once(tie_order) if ties == "statistic" else _file_order(batch)


def fill_up(chosen: Ints, fallback: Ints, size: int) -> Ints:
    """`chosen`, cut or extended to `size` with the first of `fallback` that it lacks."""
    if len(chosen) >= size:
        return chosen[:size]
    spare = fallback[:size]
    return np.concatenate([chosen, spare[~np.isin(spare, chosen)]])[:size].astype(np.int32)


def _rank(batch: Batch, method_json: str, depth: int, ties: Ties) -> Ranking:
    method = json.loads(method_json)
    module, params = implementation(method), method["params"]
    if method["kind"] == "all":
        return Ranking(_file_order(batch), np.full(len(batch), batch.problem.n_features))
    function = module.score if method["kind"] == "ranker" else module.select
    if "order_free" in inspect.signature(function).parameters:
        params = {"order_free": ties == "statistic"} | params
    if method["kind"] == "ranker":
        floors = module.floor(batch) if hasattr(module, "floor") else np.zeros(len(batch))
        return _order_scores(batch, module.score(batch, **params), floors, ties)
    if method["kind"] == "subset":
        return Ranking.of(module.select(batch, **params))
    found = module.select(batch, depth, **params)
    if all(len(columns) == depth for columns in found):
        return Ranking.of(found)
    rows = zip(found, fallback_order(batch, ties), strict=True)
    order = pad([fill_up(columns, fallback, depth) for columns, fallback in rows])
    return Ranking(order, np.array([len(columns) for columns in found]))


def _order_scores(batch: Batch, scores: Floats, floors: Floats, ties: Ties) -> Ranking:
    order = np.empty(scores.shape, dtype=np.int32)
    n_found = np.full(len(batch), scores.shape[1])
    for place, fallback in enumerate(fallback_order(batch, ties)):
        merit = significant(scores[place, fallback])
        if ties == "statistic":
            # Below the floor a score is noise, and would put a constant above a weak signal.
            floor = significant(floors[place])
            n_found[place] = np.count_nonzero(merit > floor)
            merit = np.maximum(merit, floor)
        order[place] = fallback[np.argsort(-merit, kind="stable")]
    return Ranking(order, n_found, scores)


def _file_order(batch: Batch) -> Ints:
    columns = np.arange(batch.problem.n_features, dtype=np.int32)
    return np.broadcast_to(columns, (len(batch), len(columns)))
