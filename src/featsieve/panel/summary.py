"""estimate.json: the verdict and the figures behind it."""

import json
from typing import Any

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.folds import Folds
from featsieve.data.problem import Floats
from featsieve.outcomes.outcome import Adjustment, Estimate, Units
from featsieve.panel import account, sizing
from featsieve.panel.baselines import lead
from featsieve.panel.characteristics import characteristics
from featsieve.panel.design import Design
from featsieve.panel.fitted import Fit
from featsieve.panel.given import Given
from featsieve.panel.nested import Nested
from featsieve.panel.permutation import DESCRIPTIONS, p_value
from featsieve.panel.stability_selection import stable_features
from featsieve.panel.travel.findings import cohort_findings
from featsieve.panel.verdict import verdict_of
from featsieve.panel.words import WORDS
from featsieve.runtime.json_files import without_nan
from featsieve.runtime.threads import blocks


def summary_of(
    dataset: Dataset, design: Design, folds: Folds, fit: Fit, nested: Nested, statistics: Floats
) -> dict[str, Any]:
    outcome, settings, samples = design.outcome, design.settings, folds.all_samples
    units = design.units(samples.rows, folds.y, folds.assignment)
    estimate, is_pooled = outcome.estimate(nested.scores, units), outcome.is_pooled(units)
    rivals = {name: np.moveaxis(each, 1, 0) for name, each in nested.baselines.items()}
    leads = {name: lead(outcome, units, nested.scores, each) for name, each in rivals.items()}
    added = leads.get("covariates")
    cohorts = cohort_findings(dataset, design, folds, nested, estimate)
    verdict = verdict_of(dataset, design, estimate, added, statistics, len(fit.columns), cohorts)
    columns = fit.columns.tolist() if verdict.has_panel else []
    selector, k = list(design.selectors)[fit.choice.selector], design.sizes[fit.choice.size]
    stable = None
    if settings.stability_selection:
        stable = stable_features(
            design, samples, selector, k, fit.choice.manner, dataset.feature_names
        )
    has_gaps = any(np.isnan(dataset.X[rows]).any() for rows in blocks(len(dataset.X), 16))
    adjustment = None
    if "alone" in rivals:
        given = Given.of(design, samples.rows)
        adjustment = Adjustment(rivals["alone"][0], given.values[:, : len(given.covariate_terms)])
    findings = fit.scorer.outcome.findings(
        nested.scores, nested.calls, units, settings.prevalence, adjustment
    )
    return {
        "verdict": "panel" if verdict.has_panel else "no panel",
        "confirmed": verdict.is_confirmed,
        "reason": verdict.reason,
        "selector": selector,
        "k": len(fit.columns),
        "features": [dataset.feature_names[column] for column in columns],
        "names": [dataset.display_names[column] for column in columns],
        "columns": columns,
        "levels": {
            dataset.feature_names[c]: dataset.levels[c] for c in columns if c in dataset.levels
        },
        **fit.scorer.outcome.to_json(),
        "metric": outcome.metric,
        **estimate.to_json(),
        **estimate.named(outcome.metric),
        f"{outcome.metric}_kind": "pooled" if is_pooled else "fold_mean",
        **without_nan(findings),
        "covariates": design.covariates.names,
        "added": added and added.to_json(),
        "baselines": {
            name: _baseline(design, units, each) | {"lead": leads[name].to_json()}
            for name, each in rivals.items()
        },
        "cohorts": cohorts,
        "characteristics": characteristics(dataset, design, folds),
        "n_candidates": len(design.candidates),
        "kept": [dataset.feature_names[column] for column in design.kept],
        "splitter": settings.splitter,
        "folds": folds.n_folds,
        "repeats": folds.n_repeats,
        "seed": folds.seed,
        "test": {
            "kind": settings.test,
            "p_value": p_value(statistics),
            "permutations": len(statistics) - 1,
            "alpha": settings.alpha,
            "description": DESCRIPTIONS[settings.test],
        },
        "choice": _choice(design, fit, nested),
        "stability_selection": stable,
        "safeguards": dataset.safeguards or [],
        "steps": account.scale_steps(design, fit, has_gaps),
        "notes": account.cautions(dataset, design, folds, is_pooled, bool(cohorts)),
    }


def _baseline(design: Design, units: Units, models: Floats) -> dict[str, Any]:
    means = np.mean([design.outcome.estimate(each, units) for each in models], axis=0)
    return Estimate(*means.tolist()).to_json()


def _choice(design: Design, fit: Fit, nested: Nested) -> dict[str, Any]:
    choice, contenders = fit.choice, design.contenders
    assert choice.metrics is not None
    shares = np.bincount(nested.chosen.ravel(), minlength=len(contenders)) / nested.chosen.size
    figures = zip(
        contenders, choice.metrics.T.ravel(), choice.losses.T.ravel(), shares, strict=True
    )
    return {
        "rule": sizing.in_words(
            WORDS[design.outcome.name].loss, choice.manner.price_at(choice.losses)
        ),
        "inner_folds": design.settings.inner_folds,
        "margin": float(choice.metrics.max() - choice.metrics[choice.selector, choice.size]),
        "size": design.sizes[choice.size],
        "ridge": choice.ridge,
        "straight": choice.manner.is_straight,
        "slope": choice.slope,
        "candidates": [
            {
                "selector": name,
                "k": k,
                design.outcome.metric: metric,
                "loss": loss,
                "outer_share": share,
            }
            for (name, k), metric, loss, share in figures
        ],
        "selectors": json.loads(json.dumps(list(design.selectors.values()), sort_keys=True)),
    }
