"""A model's features, found by name in new data and put in the model's own terms."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from featsieve.data.arrays import Encoding
from featsieve.data.dataset import Dataset
from featsieve.data.notes import listed
from featsieve.data.problem import Floats
from featsieve.data.transforms import apply_transform
from featsieve.errors import InputError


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


def matched_values(
    cohort: Dataset, features: list[str], levels: dict[str, list[str]], transform: str
) -> tuple[Floats, list[str]]:
    """Samples by `features`, transformed, with `levels`' numbering; and warnings about them."""
    columns = columns_named(cohort, features)
    cohort = _transformed(cohort, transform, coded=columns_named(cohort, list(levels)))
    values = cohort.problem.values(np.arange(len(cohort.X)), np.array(columns))
    unseen = []
    for name, column, own in zip(features, columns, values.T, strict=True):
        if name in levels:
            new = _renumber(own, cohort.levels.get(column), levels[name])
            unseen += [f"{name} = {level}" for level in new]
        elif column in cohort.levels:
            raise InputError(
                f"The model takes '{name}' as a number, but the data has it as categories: "
                f"{listed(cohort.levels[column])}."
            )
    is_missing = np.isnan(values)
    names = set(cohort.feature_names)
    doubts = {
        "These names repeat in the file, so only their order tells which is meant: {}.": [
            name for name in features if re.sub(r"#\d+$", "", name) + "#2" in names
        ],
        "The model never saw these levels, and takes them as missing: {}.": unseen,
        "These features have no value at all, so their training mean or mode stands in: {}.": [
            features[place] for place in np.flatnonzero(is_missing.all(axis=0))
        ],
        "These samples lack over half of the panel's values, so their scores mean little: {}.": [
            cohort.sample_ids[row] for row in np.flatnonzero(is_missing.mean(axis=1) > 0.5)
        ],
    }
    return values, [text.format(listed(cases)) for text, cases in doubts.items() if cases]


def columns_named(dataset: Dataset, features: Sequence[str]) -> list[int]:
    """Each feature's column. It refuses names that are absent, or that several columns have."""
    found: dict[str, list[int]] = {name: [] for name in features}
    for column, name in enumerate(dataset.feature_names):
        if name in found:
            found[name].append(column)
    if absent := [name for name in features if not found[name]]:
        raise InputError(
            f"The data lacks {len(absent)} of the panel's {len(features)} features: "
            f"{listed(absent, 10)}. Its own names look like {listed(dataset.feature_names[:3])}. "
            "Every feature of the panel must be there, under the same name."
        )
    if repeated := [name for name in features if len(found[name]) > 1]:
        raise InputError(f"Several columns are named {listed(repeated)}. Keep one of each.")
    return [found[name][0] for name in features]


def _transformed(cohort: Dataset, transform: str, coded: list[int]) -> Dataset:
    """`coded` columns hold categories, even where they look like amounts."""
    if cohort.transform == transform:
        return cohort
    if cohort.transform != "none":
        raise InputError(
            f"The data has been through {cohort.transform}, but the model's transform is "
            f"{transform}. Read it without a transform."
        )
    levels: dict[int, list[str]] = {column: [] for column in coded} | cohort.levels
    copy = replace(cohort, X=cohort.X.copy(), levels=levels, transform=transform)
    apply_transform(copy)
    return replace(copy, levels=cohort.levels)


def _renumber(values: Floats, own_levels: list[str] | None, levels: list[str]) -> list[str]:
    """Give a column the model's level numbers, in place. Returns the levels that it lacks."""
    is_known = ~np.isnan(values)
    codes, places = np.unique(values[is_known], return_inverse=True)
    names = [f"{code:.15g}" if own_levels is None else own_levels[int(code)] for code in codes]
    number_of = {name: number for number, name in enumerate(levels)}
    values[is_known] = np.array([number_of.get(name, np.nan) for name in names])[places]
    return [name for name in names if name not in number_of]
