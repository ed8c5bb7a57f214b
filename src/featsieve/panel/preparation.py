"""From a dataset as it was read to the one that is studied."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from featsieve.data.dataset import Dataset
from featsieve.data.notes import listed
from featsieve.data.safeguards.apply import safeguarded
from featsieve.errors import InputError
from featsieve.outcomes.classes.contrast import contrasted
from featsieve.panel.settings import PanelSettings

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
    return dataset if settings.only is None else _limited(dataset, settings.only)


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


def _limited(dataset: Dataset, only: str | Sequence[str]) -> Dataset:
    """With all features barred but those of a list, or of the file at that path."""
    from featsieve.data.feature_lists import features_in

    symbols = dataset.symbols
    source = Path(only).name if isinstance(only, str) else "the list"
    names = (
        features_in(Path(only), [*dataset.feature_names, *symbols])
        if isinstance(only, str)
        else only
    )
    wanted, pairs = set(names), zip(dataset.feature_names, symbols, strict=True)
    others = [column for column, own in enumerate(pairs) if wanted.isdisjoint(own)]
    if not (n_allowed := len(symbols) - len(others)):
        raise InputError(
            f"No name in {source} (--only) is a feature. It has {listed(names, 3) or 'none'}, and "
            f"the data has {listed(dataset.feature_names, 3)}. Use the same names in both."
        )
    note = f"Only the {n_allowed:,} features that are in {source} were candidates."
    if absent := wanted.difference(dataset.feature_names, symbols):
        note += f" The data lacks {listed(sorted(absent), 5)}."
    barred = sorted({*dataset.barred, *others})
    return replace(dataset, barred=barred, safeguards=[*(dataset.safeguards or []), note])
