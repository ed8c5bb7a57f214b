"""The thesis's five rankers against WEKA, and they and MultiSURF on whole batches."""

import io

import numpy as np
import pytest
from ranker_support import awkward, ranker, score_alone
from support import SHARED, WEKA_EXAMPLES, batch_of, needs_shared, needs_weka, weka

from featsieve.data.problem import Batch, Problem, TrainingSet
from featsieve.data.reading import read_dataset
from featsieve.data.resampling import bootstrap
from featsieve.selection.table import THESIS_RANKERS

RANKERS = [*THESIS_RANKERS, "multisurf"]

# What WEKA 3.6.14 gives for awkward(7, n_samples=70).
WEKA_SCORES = {
    "info_gain": "0.9502024 0.5214873 0.590376 0.0761123 0 0 0 0.0765302",
    "gain_ratio": "0.6703523 0.420018 0.6365058 0.0491213 0 0 0 0.0483215",
    "symmetrical_uncertainty": "0.6828543 0.4000444 0.5149174 0.0522204 0 0 0 0.0518966",
    "relieff": "0.2527738 0.0770866 0.1769458 0.0470854 0.0261325 -0.0068581 0.02474 0.0983343",
    "one_r": "94.2857143 74.2857143 78.5714286 50 41.4285714 44.2857143 48.5714286 40",
}


def assert_equals_weka(dataset, table):
    batch = dataset.all_samples()
    expected = np.loadtxt(io.StringIO(table), delimiter="\t", skiprows=1, usecols=range(1, 6))
    for name, scores in zip(THESIS_RANKERS, expected.T, strict=True):
        assert ranker(name).score(batch)[0] == pytest.approx(scores, abs=1e-6), name


@pytest.mark.parametrize("name", THESIS_RANKERS)
def test_equals_wekas_stored_answers(name):
    expected = np.array(WEKA_SCORES[name].split(), dtype=float)
    assert score_alone(name, *awkward(7, n_samples=70)) == pytest.approx(expected, abs=1e-6)


@needs_shared
@pytest.mark.parametrize("name", ["lung_cancer", "lymphoma"])
def test_equals_the_reference_on_the_thesis_data(name):
    dataset = read_dataset(SHARED / "datasets" / f"{name}.arff")
    assert_equals_weka(dataset, (SHARED / "reference" / f"{name}_scores.tsv").read_text())


@needs_weka
@pytest.mark.parametrize("name", ["iris", "labor", "soybean"])
def test_equals_weka_on_its_examples(name):
    path = WEKA_EXAMPLES / f"{name}.arff"
    assert_equals_weka(read_dataset(path), weka("scores", path, ",".join(THESIS_RANKERS)))


def mixed_sets(y):
    """A fold, it again under other labels, a set that lacks a class, and two bootstraps."""
    fold, lacking = np.flatnonzero(np.arange(len(y)) % 5), np.flatnonzero(y != 1)
    everything = TrainingSet(np.arange(len(y)), y)
    return [
        TrainingSet(fold, y[fold]),
        TrainingSet(fold, y[fold][::-1]),
        TrainingSet(lacking, y[lacking]),
        bootstrap(everything, 1),
        bootstrap(everything, 2),
    ]


@pytest.mark.parametrize("threads", ["1", "3"])
@pytest.mark.parametrize("name", RANKERS)
def test_a_batch_scores_each_set_as_if_no_other_row_existed(name, threads, monkeypatch):
    X, y, n_levels = awkward(3, n_samples=60, n_features=700)
    sets = mixed_sets(y)
    alone = [score_alone(name, X[each.rows], each.y, n_levels, 3) for each in sets]
    monkeypatch.setenv("OMP_NUM_THREADS", threads)
    assert np.array_equal(ranker(name).score(Batch(Problem(X, n_levels, 3), sets)), alone)
    assert np.array_equal(score_alone(name, X[sets[0].rows], sets[0].y, n_levels), alone[0])


@pytest.mark.parametrize("name", RANKERS)
def test_a_read_only_float32_matrix_scores_as_its_values_do(name):
    X, y, n_levels = awkward(4)
    narrow = X.astype(np.float32, order="F")
    narrow.flags.writeable = False
    expected = score_alone(name, narrow.astype(float), y, n_levels)
    assert np.array_equal(score_alone(name, narrow, y, n_levels), expected)


@pytest.mark.parametrize("name", RANKERS)
def test_empty_features_score_the_floor_and_copies_tie(name):
    X, y, n_levels = awkward(5)
    y[0] = 3  # a class of one has no hits to cancel its misses
    empty = np.tile([2, np.nan, 2, np.nan], (len(y), 1))
    batch = batch_of(np.hstack([empty, X, X]), y, [0, 0, 3, 3, *n_levels, *n_levels])
    [scores] = ranker(name).score(batch)
    nothing = 100 * np.bincount(y).max() / len(y) if name == "one_r" else 0
    assert scores[:4].tolist() == [nothing] * 4
    assert np.array_equal(scores[4:12], scores[12:])
