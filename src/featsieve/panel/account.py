"""What was done to the data, and what to bear in mind, in words."""

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.folds import Folds
from featsieve.data.labels import strata_of
from featsieve.panel.design import Design
from featsieve.panel.fit import Fit
from featsieve.panel.shuffling import shuffler_of
from featsieve.panel.words import WORDS

FEW_SAMPLES = 5
MANY_GAPS = 0.1


def scale_steps(fit: Fit, has_gaps: bool) -> list[str]:
    """Sentences for a paper's methods."""
    scale, n_references = fit.scorer.scale, len(fit.reference_columns)
    outcome = WORDS[fit.scorer.outcome.name].outcome
    factor = f"its size factor, the median ratio to {n_references:,} reference features"
    applies = {
        f"The values were taken as counts, and each sample was divided by {factor}.": (
            scale.kind == "counts"
        ),
        f"The {outcome} went with a sample's overall level, so each was normalised by {factor}.": (
            scale.kind != "counts" and n_references > 0
        ),
        f"Sequencing depth went with the {outcome}, so for the choice and the test, reads were "
        "dropped at random until the samples were equally deep.": fit.is_thinned,
        f"The {scale.kind} were transformed to log2(x + {scale.offset or 0:.3g}).": (
            scale.offset is not None
        ),
        "The values were not normalised or logged.": scale.offset is None and not n_references,
        "Missing values were commonest in the least abundant features, so they were taken as below "
        "detection, and ranked lowest.": scale.gaps_are_low,
        "A missing value counted as the feature's mean; where a tenth or more were missing, "
        "whether there was a value was a term of its own.": has_gaps and not scale.gaps_are_low,
        "Straight lines did better in the inner folds than the usual blend of value and rank, so "
        "the features were chosen by forward least squares.": fit.choice.manner.is_straight,
    }
    return [step for step, holds in applies.items() if holds]


def cautions(dataset: Dataset, design: Design, folds: Folds, is_pooled: bool) -> list[str]:
    sizes = zip(dataset.classes, np.bincount(strata_of(dataset.y)), strict=False)
    small = ", ".join(f"{name} ({size})" for name, size in sizes if size < FEW_SAMPLES)
    n_compared = len(shuffler_of(design, folds.all_samples).comparable_rows)
    are_mixed = len(set(dataset.batches or [])) > 1 and design.settings.splitter != "batch"
    gaps = zip(
        design.covariates.names, np.isnan(design.covariates.values).mean(axis=0), strict=True
    )
    patchy = ", ".join(f"{name} ({share:.0%})" for name, share in gaps if share > MANY_GAPS)
    applies = {
        f"Many samples lack a covariate: {patchy}. With those values known, the gain could be "
        "smaller.": bool(patchy),
        f"The AUC says little about classes with so few samples: {small}.": bool(small),
        "Most folds hold one class only, so the AUC pools the folds' predictions.": (
            is_pooled and not are_mixed and bool(dataset.classes)
        ),
        "The folds hold too few events, so C pools their predictions.": (
            is_pooled and not dataset.classes
        ),
        "The estimate and the test compare samples within a batch, so a batch effect does not "
        "count as signal. To estimate for a new batch, give --leave-batch-out.": are_mixed,
        "Each patient counts once in the interval and in the test.": dataset.groups is not None,
        "Some patients gave more samples than others, so the test compares only the first few "
        f"of each: {n_compared} of {len(dataset.y)} samples.": (
            design.settings.test == "features" and n_compared < len(dataset.y)
        ),
    }
    return [note for note, holds in applies.items() if holds]
