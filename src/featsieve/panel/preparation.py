"""From a dataset as it was read to the one that is studied."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from featsieve.data.building.cohorts import cohort_names
from featsieve.data.dataset import Dataset
from featsieve.data.notes import listed
from featsieve.data.safeguards.apply import safeguarded
from featsieve.data.scales.amounts import Amounts
from featsieve.errors import InputError
from featsieve.outcomes.classes.contrast import contrasted
from featsieve.panel.settings import PanelSettings

MOST_COMPARED, FEWEST_DISTINCT = 200, 8
_NOT_READ = ("path", "scale", "transform")
_ONLY_FOR = {
    "classes": ("positive", "classes", "specificity", "sensitivity", "prevalence"),
    "survival": ("horizon",),
}


def prepared(dataset: Dataset, settings: PanelSettings) -> Dataset:
    """It depends on the settings in `plan.PREPARING` alone."""
    if settings.scale == "none":  # for the grid too
        dataset = replace(dataset, read_options=dataset.read_options | {"transform": "none"})
    refuse_foreign_settings(dataset, settings)
    dataset = contrasted(dataset, settings.classes, settings.positive)
    dataset = safeguarded(dataset, settings.covariates)
    if isinstance(only := settings.only, str):
        from featsieve.data.feature_lists import features_in

        names = features_in(Path(only), [*dataset.feature_names, *dataset.symbols])
        dataset = _limited(dataset, names, f"{Path(only).name} (--only)", dataset.symbols)
    elif only is not None:
        dataset = _limited(dataset, only, "the list (--only)", dataset.symbols)
    cohort_names([Path(entry["path"]) for entry in settings.validation])  # none may repeat
    for entry in settings.validation:
        cohort, source = (
            validation_cohort(dataset, entry),
            f"{Path(entry['path']).name} (--validation)",
        )
        _refuse_training_samples(dataset, cohort, source)
        dataset = _limited(dataset, cohort.feature_names, source, dataset.feature_names)
    return dataset


def validation_cohort(dataset: Dataset, entry: dict[str, Any]) -> Dataset:
    """Read as the dataset's model will read it."""
    from featsieve.data.reading import read_cohort

    options = {key: x for key, x in (dataset.read_options | entry).items() if key not in _NOT_READ}
    return read_cohort(entry["path"], dataset.feature_names, **options)


def _refuse_training_samples(dataset: Dataset, cohort: Dataset, source: str) -> None:
    """Rows with the same values, among features so varied that chance would not repeat them."""
    _, *columns = np.intersect1d(dataset.feature_names, cohort.feature_names, return_indices=True)
    own, other = (
        Amounts.of(each).read(np.arange(len(each.X)), places[:MOST_COMPARED]).astype(np.float32)
        for each, places in zip((dataset, cohort), columns, strict=True)
    )
    seen = {row.tobytes() for row in own if len(np.unique(row)) >= FEWEST_DISTINCT}
    if same := [
        x for x, row in zip(cohort.sample_ids, other, strict=True) if row.tobytes() in seen
    ]:
        raise InputError(
            f"{len(same)} sample(s) of {source} are training samples, such as {listed(same, 3)}. "
            "A model cannot be validated on those: take them out of one file."
        )


def refuse_foreign_settings(dataset: Dataset, settings: PanelSettings) -> None:
    """A setting for another kind of outcome shows that the file was not read as the user meant."""
    for kind, names in _ONLY_FOR.items():
        given = [name for name in names if getattr(settings, name)]
        if given and kind != dataset.kind:
            reading = "--time and --event" if kind == "survival" else "--target and --outcome"
            raise InputError(
                f"--{given[0]} is for {kind}, but the outcome was read as {dataset.kind}. Leave it "
                f"out, or check {reading}."
            )


def _limited(
    dataset: Dataset, names: Sequence[str], source: str, symbols: Sequence[str]
) -> Dataset:
    """With all features barred but those whose name or symbol is among `names`."""
    wanted, pairs = set(names), zip(dataset.feature_names, symbols, strict=True)
    others = [column for column, own in enumerate(pairs) if wanted.isdisjoint(own)]
    if not (n_allowed := len(symbols) - len(others)):
        raise InputError(
            f"No name in {source} is a feature. It has {listed(names, 3) or 'none'}, and the data "
            f"has {listed(dataset.feature_names, 3)}. Use the same names in both."
        )
    absent = wanted.difference(dataset.feature_names, symbols)
    if not others and not absent:
        return dataset
    note = f"Only the {n_allowed:,} features that are in {source} were candidates."
    if absent:
        note += f" The data lacks {listed(sorted(absent), 5)}."
    barred = sorted({*dataset.barred, *others})
    return replace(dataset, barred=barred, safeguards=[*(dataset.safeguards or []), note])
