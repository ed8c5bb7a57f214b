"""A model's features, found by name in new data and put in the model's own terms."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from featsieve.data.arrays import Encoding
from featsieve.data.dataset import Dataset
from featsieve.data.notes import listed
from featsieve.data.problem import Floats
from featsieve.data.scales.amounts import Amounts
from featsieve.data.scales.arrival import is_assay
from featsieve.data.scales.scale import Scale
from featsieve.errors import InputError
from featsieve.panel.deployment.needs import Needs
from featsieve.panel.scorer import Scorer
from featsieve.panel.setup import column_values

FEWEST_REFERENCES = 50
LEAST_SHARE = 0.1
MOST_OTHER_GENES = 0.02
MOST_NEGATIVES = 0.1


def as_cohort(data: Any) -> Dataset:
    """A `Dataset` as it is; a DataFrame as one without labels."""
    if isinstance(data, Dataset):
        return data
    if not hasattr(data, "iloc"):
        raise InputError("Features are matched by name, so give a DataFrame or a Dataset.")
    encoding = Encoding.fit(data)
    return Dataset(
        encoding.transform(data),
        y=np.full(len(data), -1),
        classes=[],
        feature_names=list(map(str, data.columns)),
        sample_ids=list(map(str, data.index)),
        levels={column: list(map(str, names)) for column, names in encoding.levels.items()},
    )


def matched_variables(
    cohort: Dataset, needs: Needs, scorer: Scorer
) -> tuple[Floats, list[str], list[str]]:
    """Samples by the model's variables, on its scale; what is wrong with them; and what may be."""
    amounts, rows = Amounts.of(cohort), np.arange(len(cohort.X))
    described = [name for name in needs.covariates if name in cohort.sample_columns]
    if absent := set(needs.covariates).difference(described, cohort.feature_names):
        raise InputError(
            f"The model needs the covariate(s) {listed(sorted(absent))}. Add them as columns of "
            "the data, or of a sample sheet that --samples names."
        )
    names = [name for name in needs.variables if name not in described]
    columns = columns_named(cohort, names)
    read = amounts.read(rows, np.array(columns, dtype=np.int64)).T
    found = {n: (x, cohort.levels.get(c)) for n, x, c in zip(names, read, columns, strict=True)}
    found |= {name: column_values(cohort.sample_columns[name]) for name in described}
    values, unseen = np.empty((len(rows), len(needs.variables))), []
    for name, own in zip(needs.variables, values.T, strict=True):
        own[:], own_levels = found[name]
        if name in needs.levels:
            unseen += [f"{name} = {x}" for x in _renumber(own, own_levels, needs.levels[name])]
        elif own_levels is not None:
            raise InputError(
                f"The model takes '{name}' as a number, but the data has it as categories: "
                f"{listed(own_levels)}."
            )
    features, covariates = np.hsplit(values, [len(needs.features)])
    shifts, faults = _size_factors(cohort, needs, scorer.scale)
    if scorer.scale.offset is not None and np.mean(features < 0) > MOST_NEGATIVES:
        faults.append(
            "The scale has shifted: the model takes amounts and logs them itself, but these values "
            "go below 0. Give values like the training file's."
        )
    all_names = set(cohort.feature_names)
    doubts = {
        "These names repeat in the file, so only their order tells which is meant: {}.": [
            name for name in needs.features if re.sub(r"#\d+$", "", name) + "#2" in all_names
        ],
        "The model never saw these levels, and takes them as missing: {}.": unseen,
    }
    said = [text.format(listed(cases)) for text, cases in doubts.items() if cases]
    return scorer.variables(features, shifts, covariates), faults, said


def columns_named(dataset: Dataset, features: Sequence[str]) -> list[int]:
    """Each feature's column. It refuses names that are absent, or that several columns have."""
    found: dict[str, list[int]] = {name: [] for name in features}
    for column, name in enumerate(dataset.feature_names):
        if name in found:
            found[name].append(column)
    if absent := [name for name in features if not found[name]]:
        if twins := [x for x in dataset.feature_names if x.casefold() == absent[0].casefold()]:
            raise InputError(
                f"The model has '{absent[0]}', and the data '{twins[0]}'. Names must agree in case "
                "too: correct the file's."
            )
        raise InputError(
            f"The data lacks {len(absent)} of the panel's {len(features)} features: "
            f"{listed(absent, 10)}. Its own names look like {listed(dataset.feature_names[:3])}. "
            "To do without them, give --absent substitute or --absent refit. To train on the "
            "features that this file has, give it to --only."
        )
    if repeated := [name for name in features if len(found[name]) > 1]:
        raise InputError(f"Several columns are named {listed(repeated)}. Keep one of each.")
    return [found[name][0] for name in features]


def _size_factors(cohort: Dataset, needs: Needs, scale: Scale) -> tuple[Floats, list[str]]:
    """Each sample's, as a log2; and what is wrong with them."""
    amounts, rows = Amounts.of(cohort), np.arange(len(cohort.X))
    if scale.kind == "counts" and not needs.reference:
        return _by_total(cohort, needs)
    column_of = {n: c for c, n in enumerate(cohort.feature_names) if c not in cohort.levels}
    places = [place for place, name in enumerate(needs.reference) if name in column_of]
    values = np.full((len(rows), len(needs.reference)), np.nan)
    columns = np.array([column_of[needs.reference[place]] for place in places], dtype=np.int64)
    values[:, places] = amounts.read(rows, columns)
    # The panel's own features differ by class, so they cannot say how deep a sample is.
    is_other = ~np.isin(needs.reference, needs.features)
    enough = max(min(FEWEST_REFERENCES, is_other.sum() // 2), LEAST_SHARE * is_other.sum())
    shifts = scale.shifts(values)
    absent = [name for name in needs.reference if name not in column_of]
    if absent and is_assay(needs.reference):
        return np.nan_to_num(shifts), [
            f"The model normalises each sample by {listed(needs.reference, 20)}, and the data "
            f"lacks {listed(absent, 20)}. Measure them beside the panel."
        ]
    is_short = (np.count_nonzero(~np.isnan(values[:, is_other]), axis=1) < enough) | np.isnan(
        shifts
    )
    if not is_short.any():
        return shifts, []
    remedy = "Measure those again, or leave them out with --ignore."
    if not is_assay(needs.reference):
        remedy = (
            "Give the whole matrix, and not just the panel's features; or train with --reference 3."
        )
    short = listed((cohort.sample_ids[row] for row in np.flatnonzero(is_short)), 3)
    return np.nan_to_num(shifts), [
        f"The model normalises each sample by {len(needs.reference):,} reference features, and "
        f"{is_short.sum()} sample(s) have too few of them, such as {short}. {remedy}"
    ]


def _by_total(cohort: Dataset, needs: Needs) -> tuple[Floats, list[str]]:
    """Counts per million, as models of format 1 have them."""
    is_count = (cohort.n_levels == 0) & ~np.isin(cohort.feature_names, list(needs.levels))
    counts = Amounts.of(cohort).read(np.arange(len(cohort.X)), np.flatnonzero(is_count))
    n_measured = len(is_count) - np.count_nonzero(np.isnan(counts).all(axis=0))
    totals, faults = np.nansum(counts, axis=1), []
    if abs(n_measured / needs.n_features_measured - 1) > MOST_OTHER_GENES:
        faults.append(
            f"The data has {n_measured} features, and the training data had "
            f"{needs.n_features_measured}. This model's counts per million compare only over the "
            "same genes. Give those, or run its study again: a new model does not need them all."
        )
    if empty := [cohort.sample_ids[row] for row in np.flatnonzero(totals <= 0)]:
        raise InputError(f"Sample(s) {listed(empty)} have no counts. Leave them out with --ignore.")
    return np.log2(totals / 1e6), faults


def _renumber(values: Floats, own_levels: list[str] | None, levels: list[str]) -> list[str]:
    """Give a column the model's level numbers, in place. Returns the levels that it lacks."""
    is_known = ~np.isnan(values)
    codes, places = np.unique(values[is_known], return_inverse=True)
    names = [f"{code:.15g}" if own_levels is None else own_levels[int(code)] for code in codes]
    number_of = {name: number for number, name in enumerate(levels)}
    values[is_known] = np.array([number_of.get(name, np.nan) for name in names])[places]
    return [name for name in names if name not in number_of]
