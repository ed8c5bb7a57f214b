"""Approximations and reducts against their definitions, and the pipeline on planted data."""

from collections import Counter, defaultdict
from math import log2

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import batch_of, planted

from featsieve import boundary_region, lower_approximation, positive_region, upper_approximation
from featsieve.data.problem import Batch, TrainingSet
from featsieve.errors import InputError
from featsieve.selection.measures.discretisation import find_cuts
from featsieve.selection.rankers import symmetrical_uncertainty
from featsieve.selection.rough import clustering, pipeline
from featsieve.selection.rough.clustering import cluster_features, representatives
from featsieve.selection.rough.filtering import filter_features
from featsieve.selection.rough.reduct import greedy_reduct

quick = settings(max_examples=150, deadline=None, derandomize=True)
HEURISTICS = ["significance", "zhong"]


@st.composite
def tables(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    n_rows, n_columns = rng.integers(1, 40), rng.integers(0, 9)
    codes = rng.integers(0, rng.integers(1, 5, n_columns), (n_rows, n_columns))
    return codes, rng.integers(0, rng.integers(1, 5), n_rows)


def blocks_of(codes, columns):
    blocks = defaultdict(set)
    for row, values in enumerate(codes[:, list(columns)]):
        blocks[tuple(values)].add(row)
    return list(blocks.values())


def pure_blocks(codes, y, columns):
    return [block for block in blocks_of(codes, columns) if len(set(y[list(block)])) == 1]


def positive(codes, y, columns):
    return set().union(*pure_blocks(codes, y, columns))


def plain_reduct(codes, y, heuristic):
    """Each step as the docs word it."""
    everything = range(codes.shape[1])
    whole, chosen = positive(codes, y, everything), []
    while (certain := positive(codes, y, chosen)) != whole:
        merits, entropies = [], []
        for column in everything:
            new = [len(b) for b in pure_blocks(codes, y, [*chosen, column]) if not b <= certain]
            merits.append(sum(new) * (max(new, default=0) if heuristic == "zhong" else 1))
            parts = [b for b in blocks_of(codes, [*chosen, column]) if not b <= certain]
            counts = [(n, len(b)) for b in parts for n in Counter(y[list(b)]).values()]
            splits = any(part not in blocks_of(codes, chosen) for part in parts)
            entropy = round(sum(n * log2(size / n) for n, size in counts), 9)
            entropies.append(entropy if splits else np.inf)
        chosen.append(int(np.argmax(merits) if max(merits) else np.argmin(entropies)))
    for column in chosen[::-1]:
        if positive(codes, y, set(chosen) - {column}) == whole:
            chosen.remove(column)
    return chosen


def members(mask):
    return set(np.flatnonzero(mask))


@quick
@given(tables())
def test_approximations_follow_their_definitions(table):
    codes, y = table
    blocks, concept = blocks_of(codes, range(codes.shape[1])), members(y == 0)
    lower = set().union(*(block for block in blocks if block <= concept))
    upper = set().union(*(block for block in blocks if block & concept))
    assert members(lower_approximation(codes, y == 0)) == lower
    assert members(upper_approximation(codes, y == 0)) == upper
    assert members(boundary_region(codes, y == 0)) == upper - lower
    assert members(positive_region(codes, y)) == positive(codes, y, range(codes.shape[1]))


def test_approximations_take_text_and_missing_values():
    table = pd.DataFrame({"cough": ["dry", None, None, "dry"], "fever": [1.0, np.nan, np.nan, 0.0]})
    y = pd.Series(["flu", "flu", "cold", "cold"], index=[9, 8, 7, 6])
    assert positive_region(table, y).tolist() == [True, False, False, True]


def test_approximations_refuse_bad_input():
    with pytest.raises(InputError, match="2 rows, but 3 samples"):
        positive_region([[0], [1]], [0, 1, 1])
    with pytest.raises(InputError, match="True or False"):
        lower_approximation([[0], [1]], [0, 1])


@pytest.mark.parametrize("heuristic", HEURISTICS)
@quick
@given(tables())
def test_reduct_keeps_the_positive_region_and_no_member_can_go(heuristic, table):
    codes, y = table
    reduct = greedy_reduct(codes, y, heuristic).tolist()
    whole = positive(codes, y, range(codes.shape[1]))
    assert positive(codes, y, reduct) == whole
    assert all(positive(codes, y, set(reduct) - {column}) != whole for column in reduct)
    assert reduct == plain_reduct(codes, y, heuristic)


def test_reduct_finds_xor_behind_more_than_one_tile_of_constants():
    codes = np.zeros((4, 3000), dtype=int)
    codes[:, 1500], codes[:, 2999] = [0, 0, 1, 1], [0, 1, 0, 1]
    assert greedy_reduct(codes, [0, 1, 1, 0]).tolist() == [1500, 2999]


def test_bad_parameters_are_named():
    batch = batch_of(*planted())
    with pytest.raises(InputError, match="Did you mean 'zhong'"):
        pipeline.select(batch, heuristic="zong")
    with pytest.raises(InputError, match="clusters is 0"):
        pipeline.select(batch, clusters=0)


@pytest.mark.parametrize("heuristic", HEURISTICS)
@pytest.mark.parametrize("clusters", [None, 3])
def test_redundant_copies_are_dropped(heuristic, clusters):
    rng = np.random.default_rng(0)
    y = np.arange(120) % 4
    signals = 12.0 * (y[:, None] == np.arange(3)) + rng.normal(size=(120, 3))
    copies = np.tile(signals, 10) + rng.normal(scale=0.1, size=(120, 30))
    batch = batch_of(np.hstack([copies, rng.normal(size=(120, 200))]), y)
    [reduct] = pipeline.select(batch, threshold=0.2, clusters=clusters, heuristic=heuristic)
    assert reduct.max() < 30
    assert sorted(reduct % 3) == [0, 1, 2]


def test_filter_keeps_what_passes_best_first():
    batch = batch_of(*planted(n_informative=30))
    [su], [kept] = symmetrical_uncertainty.score(batch), filter_features(batch, 0.4)
    assert 0 < len(kept) < 30
    assert set(kept) == members(su > 0.4)
    assert (np.diff(su[kept]) <= 0).all()


def test_no_feature_passing_the_filter_gives_an_empty_subset():
    X, y = planted()
    assert pipeline.select(batch_of(X, y), threshold=1.0)[0].tolist() == []
    assert pipeline.select(batch_of(np.full_like(X, np.nan), y))[0].tolist() == []


def test_representatives_are_each_clusters_first():
    assert representatives(np.array([7, 3, 9, 4]), np.array([5, 5, 0, 2])).tolist() == [7, 9, 4]


@pytest.mark.parametrize("cells_at_once", [10**6, 5000])
def test_default_cluster_count_keeps_the_positive_region(monkeypatch, cells_at_once):
    monkeypatch.setattr(clustering, "_CELLS_AT_ONCE", cells_at_once)
    monkeypatch.setattr(clustering, "_FIRST_COUNT", 2)
    X, y = planted(n_samples=100, n_features=300, n_informative=300, n_classes=4, shift=1.5)
    batch = batch_of(X, y)
    [kept], [cuts] = filter_features(batch), find_cuts(batch)
    chosen = representatives(kept, cluster_features(batch, [kept])[0])
    codes = cuts.encode(batch.problem, np.arange(100), np.arange(300)).T
    assert len(chosen) < len(kept) / 2
    assert positive(codes, y, chosen) == positive(codes, y, kept)
    assert positive(codes, y, chosen[:2]) != positive(codes, y, kept)


def test_result_depends_on_neither_column_order_nor_other_rows():
    X, y = planted(n_informative=60, n_classes=3, shift=1.5)
    X[np.random.default_rng(1).random(X.shape) < 0.05] = np.nan
    shuffle = np.random.default_rng(2).permutation(X.shape[1])
    rows = np.sort(np.random.default_rng(3).choice(50, 50))
    [alone] = pipeline.select(batch_of(X[rows], y[rows]))
    [among] = pipeline.select(
        Batch(batch_of(X[:, shuffle], y).problem, [TrainingSet(rows, y[rows])])
    )
    assert len(alone) > 1
    assert shuffle[among].tolist() == alone.tolist()
