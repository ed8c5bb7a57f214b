"""From a dataset as it was read to the one that is studied."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from featsieve.data.dataset import Dataset
from featsieve.data.notes import listed
from featsieve.data.safeguards.apply import safeguarded
from featsieve.errors import InputError
from featsieve.outcomes.classes.contrast import contrasted
from featsieve.panel.settings import PanelSettings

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
    for entry in settings.validation:
        names, source = validation_cohort(dataset, entry).feature_names, Path(entry["path"]).name
        dataset = _limited(dataset, names, f"{source} (--validation)", dataset.feature_names)
    return dataset


def validation_cohort(dataset: Dataset, entry: dict[str, Any]) -> Dataset:
    """Read as the dataset's model will read it."""
    from featsieve.data.reading import read_cohort

    options = {key: x for key, x in (dataset.read_options | entry).items() if key not in _NOT_READ}
    return read_cohort(entry["path"], dataset.feature_names, **options)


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
