from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from support import planted

from featsieve.data.folds import make_folds
from featsieve.errors import InputError
from featsieve.panel import design as design_module
from featsieve.panel.choice import Rule, choose, smallest_good_enough
from featsieve.panel.design import Design
from featsieve.panel.nested import Nested, nested_predictions
from featsieve.panel.plan import contenders, labelling_shares
from featsieve.runtime.seeds import derive_seed
from featsieve.selection.table import selector


@pytest.mark.parametrize(("margin", "place"), [(0, 4), (0.02, 3), (0.1, 0), (1, 0)])
def test_the_smallest_size_within_the_margin_wins(margin, place):
    aucs, sizes = np.array([0.8, 0.8, 0.85, 0.88, 0.9]), np.array([5, 5, 10, 10, 25])
    assert smallest_good_enough(aucs, sizes, margin) == place


def test_inner_aucs_are_those_of_a_scikit_learn_pipeline(named):
    X, y = planted(shift=0.8)
    design = Design(named(X, y))
    (training,) = design.dataset.all_samples()
    (choice,) = choose(design, Rule({"f": selector("f_test")}, [2, 10]), [training])
    folds = PredefinedSplit(design.inner_folds(training, 5, derive_seed(0, "inner folds")))
    for k, auc in zip([2, 10], choice.aucs, strict=True):
        model = make_pipeline(SelectKBest(k=k), StandardScaler(), LogisticRegression(C=2, tol=1e-8))
        assert auc == pytest.approx(
            cross_val_score(model, X, y, cv=folds, scoring="roc_auc").mean()
        )


def test_two_perfect_features_are_not_padded(named, rule):
    design = Design(named(*planted(n_informative=2, shift=8)))
    (choice,) = choose(design, rule, design.dataset.all_samples().sets)
    assert sorted(choice.columns) == [0, 1]


def test_a_test_fold_has_no_say_in_its_own_predictions(named, rule):
    dataset = named(*planted(shift=0.7))
    folds = make_folds(dataset, 3, 1)
    watched, *others = np.flatnonzero(folds.assignment[0] == 0)
    X, y = dataset.X.copy(), dataset.y.copy()
    X[others] = 100 * np.random.default_rng(0).normal(size=X[others].shape)
    y[[watched, *others]] ^= 1
    before = nested_predictions(Design(dataset), rule, folds, [0])
    after = nested_predictions(Design(named(X, y)), rule, replace(folds, y=y), [0])
    assert (before.scores[0, watched] == after.scores[0, watched]).all()
    assert (before.columns[0, 0] == after.columns[0, 0]).all()
    assert (before.columns[0, 1:] != after.columns[0, 1:]).any()


def test_results_do_not_depend_on_jobs_or_batches(named, rule, tmp_path, monkeypatch):
    design = Design(named(*planted(n_classes=3, shift=1)))
    folds = make_folds(design.dataset, 3, 2)
    together = nested_predictions(design, rule, folds, [0, 1])
    monkeypatch.setattr(design_module, "BASE_WORKSPACE_BYTES", 100_000)
    files = [tmp_path / f"{repeat}.npz" for repeat in (0, 1)]
    for repeat, file in enumerate(files):
        nested_predictions(design, rule, folds, [repeat]).save(file)
    np.testing.assert_equal(vars(Nested.load(files)), vars(together))


def test_by_default_the_selectors_with_a_k_compete_without_random():
    study = {name: selector(name) for name in ["relieff", "random", "none", "cfs", "ensemble"]}
    assert list(contenders(study, [])) == ["ensemble", "relieff"]
    assert list(contenders(study, ["relieff"])) == ["relieff"]
    with pytest.raises(InputError, match="names 'cfs'"):
        contenders(study, ["cfs"])


@pytest.mark.parametrize("test", ["features", "nested"])
@pytest.mark.parametrize("is_small", [True, False])
def test_jobs_share_out_every_labelling_once(test, is_small):
    shares = labelling_shares({"test": test, "permutations": 123}, is_small)
    assert [number for share in shares for number in share] == list(range(124))
