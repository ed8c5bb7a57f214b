"""The contrast, covariates, given features, the threshold and the held-out samples."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit
from support import planted

from benchmarks.clinic import COVARIATES, covariate_figures
from featsieve import InputError, find_panel
from featsieve.panel.deployment import document
from featsieve.report.page.formula import Formula

QUICK = {"repeats": 1, "folds": 5, "permutations": 99}


def test_genes_that_only_follow_a_covariate_give_no_panel_and_markers_beside_them_do():
    cohort = COVARIATES["age"].cohort(np.random.default_rng(0), 200, shift=0)
    unaware = find_panel(cohort, **QUICK)
    assert unaware.has_panel
    assert "predict the class alone: covariate" in str(unaware)
    assert covariate_figures("u_shape", 0, 6, **QUICK)["announced"] < 0.2
    figures = covariate_figures("category", 1.5, 3, **QUICK)
    assert figures["announced"] == 1
    assert figures["markers"] > 2.5
    assert figures["followers"] < 1


def test_the_headline_compares_covariates_panel_and_both():
    cohort = COVARIATES["age"].cohort(np.random.default_rng(0), 100, shift=1.3)
    cohort.sample_columns["covariate"][:8] = [""] * 8
    summary = find_panel(cohort, covariates="covariate", k=3, **QUICK).summary
    covariates, alone = (summary["baselines"][x]["estimate"] for x in ("covariates", "alone"))
    assert sorted(summary["features"]) == ["0", "1", "2"]
    assert summary["added"]["estimate"] == pytest.approx(summary["estimate"] - covariates)
    assert summary["estimate"] > max(covariates, alone) > 0.7


def test_the_positive_class_sets_directions_and_the_threshold(named):
    dataset = named(*planted(n_informative=1, shift=3))
    results = [find_panel(dataset, positive=x, k=1, specificity=0.99, **QUICK) for x in "ab"]
    assert [x.table["direction"][0] for x in results] == ["higher in a", "lower in b"]
    for result, case in zip(results, (0, 1), strict=True):
        model = result.model
        is_called = np.array(model.predict(dataset)) == "ab"[case]
        assert (is_called == (model.predict_proba(dataset)[:, case] >= model.threshold)).all()
        assert is_called[dataset.y != case].mean() < 0.04
        assert is_called[dataset.y == case].mean() > 0.3


@pytest.mark.parametrize("text", ["f2\nf9\nf30\nother\n", "f2, f9, f30", "id,f2,f9,f30\ns,1,2,3\n"])
def test_keep_forces_features_in_and_only_limits_the_others(named, tmp_path, text):
    (path := tmp_path / "list.csv").write_text(text)
    result = find_panel(named(*planted()), keep="f50", only=path, k=2, **QUICK)
    assert result.features == ["f50", "f2"]
    assert set(result.nested.columns.ravel()) == {2, 50}


def test_a_list_of_other_names_is_refused(named):
    with pytest.raises(InputError, match="No name in the list"):
        find_panel(named(*planted()), only=["TP53"])


def test_a_swapped_label_is_the_suspect(named):
    X, y = planted(shift=3)
    y[7] ^= 1
    table = find_panel(named(X, y), **QUICK).sample_table
    assert table["sample"][table["suspect"]].tolist() == ["s7"]


def test_the_formulas_points_add_up_to_the_models_log_odds(named):
    X, y = planted(shift=1.5)
    model = find_panel(named(X, y), positive="a", k=3, **QUICK).model
    formula = Formula(document.written(model.needs, model.scorer, model.training), {})
    tables = list(formula.tables)
    sample = pd.DataFrame({each.name: [float(each.values[2])] for each in tables})
    by_hand = formula.intercepts[0] + sum(each.points[2, 0] for each in tables)
    assert by_hand == pytest.approx(logit(model.predict_proba(sample)[0, 0]), abs=0.02)


def test_a_small_assay_whose_features_all_rise_together_gets_a_caution(named):
    X, y = planted(n_features=20, n_informative=0)
    assert "20 of the 20 features move" in str(find_panel(named(X + 2 * y[:, None], y), **QUICK))
    assert "features move" not in str(find_panel(named(*planted(n_features=20)), **QUICK))
