"""From a dataset as it was read to the one that is studied."""

from dataclasses import replace

from featsieve.data.dataset import Dataset
from featsieve.data.safeguards.apply import safeguarded
from featsieve.panel.settings import PanelSettings


def prepared(dataset: Dataset, settings: PanelSettings) -> Dataset:
    """It depends on the settings in `plan.PREPARING` alone."""
    if settings.scale == "none":  # for the grid too
        dataset = replace(dataset, read_options=dataset.read_options | {"transform": "none"})
    return safeguarded(dataset, settings.covariates)
