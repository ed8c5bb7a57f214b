"""From a dataset and its settings, which speak in names, to the `Design`, which has numbers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.folds import Folds, make_folds
from featsieve.data.notes import listed
from featsieve.data.problem import Floats
from featsieve.data.readers.cells import number_of
from featsieve.data.scales.amounts import Amounts
from featsieve.errors import InputError, suggest
from featsieve.outcomes.classes.outcome import Classes
from featsieve.outcomes.continuous.outcome import Continuous
from featsieve.outcomes.outcome import Outcome
from featsieve.outcomes.survival.horizon import settled_horizon
from featsieve.outcomes.survival.outcome import Survival
from featsieve.panel.covariates import Covariates
from featsieve.panel.design import Design
from featsieve.panel.plan import contenders
from featsieve.panel.preparation import refuse_foreign_settings
from featsieve.panel.settings import PanelSettings
from featsieve.selection.table import refuse_other_outcome

MOST_LEVELS = 30


def design_of(dataset: Dataset, settings: PanelSettings) -> Design:
    is_measured = np.ones(len(dataset.feature_names), dtype=bool)
    own = [name for name in settings.covariates if name not in dataset.sample_columns]
    is_measured[features_named(dataset, own, "covariates")] = False
    kept = features_named(dataset, settings.keep, "keep")
    if not is_measured[kept].all():
        raise InputError("--keep and --covariates name the same column. Give it to one of them.")
    is_candidate = is_measured.copy()
    is_candidate[dataset.barred] = False
    is_candidate[kept] = True
    if not is_candidate.any():
        raise InputError(
            "No feature is left to choose from. Each is a covariate or the label's copy."
        )
    refuse_foreign_settings(dataset, settings)
    selectors = contenders(settings.selectors)
    for method in selectors.values():
        refuse_other_outcome(method, dataset.kind)
    is_as_written = dataset.is_left_as_written and settings.scale == "auto"
    return Design(
        Amounts.of(dataset),
        _outcome(dataset, settings),
        replace(settings, scale="none") if is_as_written else settings,
        measured=np.flatnonzero(is_measured),
        candidates=np.flatnonzero(is_candidate),
        covariates=_covariates(dataset, settings.covariates),
        kept=tuple(kept),
        batches=dataset.batches and np.unique(dataset.batches, return_inverse=True)[1],  # type: ignore[arg-type]
        selectors=selectors,
    )


def folds_of(dataset: Dataset, settings: PanelSettings) -> Folds:
    return make_folds(dataset, settings.folds, settings.repeats, settings.seed, settings.splitter)


def features_named(dataset: Dataset, names: Sequence[str], option: str) -> list[int]:
    """Each feature's column, by its name or else by its symbol."""
    if not names:
        return []
    column_of = {name: column for column, name in enumerate(dataset.display_names)}
    column_of |= {name: column for column, name in enumerate(dataset.feature_names)}
    if unknown := [name for name in names if name not in column_of]:
        valid = [*(dataset.sample_columns if option == "covariates" else []), *column_of]
        hint = suggest(unknown[0], valid[:20_000], most=12)
        if unknown[0] in dataset.sample_columns:
            hint = "It is a sample column: give it to --covariates, or to --include as well."
        kind = "column" if option == "covariates" else "feature"
        raise InputError(f"There is no {kind} '{unknown[0]}' for --{option}. {hint}")
    return list(dict.fromkeys(column_of[name] for name in names))


def column_values(cells: Sequence[str]) -> tuple[Floats, list[str] | None]:
    """A sample column as numbers; or as level numbers, with the levels."""
    texts, codes = np.unique(cells, return_inverse=True)
    numbers = [number_of(text.replace(",", ".")) if text else np.nan for text in texts.tolist()]
    if None not in numbers:
        return np.array(numbers, dtype=np.float64)[codes], None
    has_gaps = int(texts[0] == "")
    return np.where(codes < has_gaps, np.nan, codes - has_gaps), texts[has_gaps:].tolist()


def _outcome(dataset: Dataset, settings: PanelSettings) -> Outcome:
    if dataset.kind == "survival":
        return Survival(settled_horizon(dataset.y, settings.horizon))
    if dataset.kind == "continuous":
        return Continuous(dataset.roles.get("target", "target"))
    aims = {"specificity": settings.specificity, "sensitivity": settings.sensitivity}
    merged = {old: new for old, new in dataset.merged.items() if old != new}
    return Classes.of(dataset.classes, settings.positive, **aims, merged=merged)


def _covariates(dataset: Dataset, names: Sequence[str]) -> Covariates:
    values, levels = np.empty((len(dataset.y), len(names))), {}
    for place, name in enumerate(names):
        if name in (dataset.roles.get("target"), dataset.roles.get("event")):
            raise InputError(f"'{name}' is the target, so it cannot be among the --covariates.")
        if name in dataset.sample_columns:
            values[:, place], own = column_values(dataset.sample_columns[name])
            _refuse_unless_categories(name, own or [], len(values))
        else:
            (column,) = features_named(dataset, [name], "covariates")
            values[:, place] = Amounts.of(dataset).read(np.arange(len(values)), np.array([column]))[
                :, 0
            ]
            own = dataset.levels.get(column)
        if own is not None:
            levels[name] = own
    n_levels = np.array([len(levels.get(name, ())) for name in names], dtype=np.int64)
    return Covariates(values, n_levels, list(names), levels)


def _refuse_unless_categories(name: str, levels: list[str], n_samples: int) -> None:
    words = [text for text in levels if number_of(text.replace(",", ".")) is None]
    if len(levels) - len(words) > max(5, 2 * len(words)):
        raise InputError(
            f"The covariate '{name}' holds numbers, but also {listed(words, 3)}. Correct those "
            "cells, or name them with --missing."
        )
    if len(levels) > min(MOST_LEVELS, max(2, n_samples // 3)):
        raise InputError(
            f"The covariate '{name}' has {len(levels)} different values in {n_samples} samples, "
            "too many for categories. Merge some, or if it names patients, give it to --group."
        )
