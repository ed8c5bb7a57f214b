"""Find the patients and batches that the user did not name, and the features that are the label."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from featsieve.data.association import linked_sets
from featsieve.data.dataset import Dataset
from featsieve.data.labels import as_labels, has_label, refuse_unusable, strata_of
from featsieve.data.notes import listed
from featsieve.data.problem import Bools, Floats, Ints
from featsieve.data.profile import Profile, identical_samples, in_order_of, profile_of
from featsieve.data.safeguards.codes import refuse_missing_code
from featsieve.data.safeguards.columns import (
    FEWEST_PATIENTS,
    Column,
    batch_strength,
    patient_strength,
)
from featsieve.data.safeguards.copies import near_copies
from featsieve.data.safeguards.ids import id_stems
from featsieve.data.safeguards.likeness import Likeness, profiles

FEWEST_SAMPLES_TO_SPELL = 12
RARE_CODES = 0.02  # as a share of the features
NEARLY = 0.85  # of the samples that the commonest class would call wrong


def safeguarded(dataset: Dataset, covariates: Collection[str] = ()) -> Dataset:
    """The dataset with its `groups`, `batches` and `barred` filled in, and `safeguards` saying why.

    The columns of the `covariates` have a part already. A role that is "" is not looked for.
    """
    if dataset.safeguards is not None:
        return dataset
    if not dataset.classes:
        dataset = _with_usable_labels(dataset)
    taken = {*dataset.roles.values(), *covariates}
    columns = [
        Column.of(name, cells, dataset.classes)
        for name, cells in dataset.sample_columns.items()
        if name not in taken and len(set(cells)) > 1
    ]
    profile = profile_of(dataset)
    refuse_missing_code(dataset, profile)
    dataset = _with_labels_barred(replace(dataset, safeguards=[]), profile)
    values = profiles(dataset)
    if dataset.roles.get("group") != "":
        stems = id_stems(dataset.sample_ids)
        of_ids = [Column.of("", cells, [])._replace(name=name) for name, cells in stems.items()]
        dataset = _with_patients(
            dataset, [*columns, *of_ids], dataset.sample_columns | stems, values
        )
        dataset = _with_copies_joined(dataset, values)
    if dataset.roles.get("batch") != "" and dataset.batches is None:
        dataset = _with_batches(dataset, columns, values)
    return dataset


def _with_usable_labels(dataset: Dataset) -> Dataset:
    """One that was put together in Python has not been through the reader's checks."""
    y = as_labels(dataset.y, dataset.kind)
    dataset = replace(dataset, y=y).subset(np.flatnonzero(has_label(y)), "no label")
    refuse_unusable(dataset.y, "y")
    return dataset


def _with_labels_barred(dataset: Dataset, profile: Profile) -> Dataset:
    n_samples = len(dataset.y)
    if n_samples < FEWEST_SAMPLES_TO_SPELL:
        return dataset
    is_copy = profile.spells_class | _nearly_spells_class(dataset, profile)
    why = "has one value for each class, or nearly, as a copy of the label has"
    if not dataset.classes:
        values = dataset.y["time"] if dataset.kind == "survival" else dataset.y
        is_copy = is_copy | in_order_of(dataset, values)
        why = "follows the outcome without one exception, as a copy of it does"
    barred = np.flatnonzero(is_copy & (2 * profile.n_missing < n_samples)).tolist()
    if not barred:
        return dataset
    names = listed(dataset.feature_names[column] for column in barred)
    said = (
        f"Kept out of the panel, since each {why}: {names}. If one is a real measurement, --keep "
        "puts it in."
    )
    return _saying(dataset, said, barred=barred)


def _nearly_spells_class(dataset: Dataset, profile: Profile) -> Bools:
    """Of the few columns of codes among many measurements, those that give away the class."""
    is_code = profile.is_whole & (profile.highest - profile.lowest <= len(dataset.classes))
    is_code &= profile.highest > profile.lowest
    if profile.is_whole.mean() > RARE_CODES or not dataset.classes:
        return np.zeros_like(is_code)
    by_chance = np.bincount(dataset.y).max()
    for column in np.flatnonzero(is_code).tolist():
        values = np.unique(dataset.X[:, column], return_inverse=True)[1]
        right = sum(np.bincount(dataset.y[values == x]).max() for x in range(values.max() + 1))
        is_code[column] = right - by_chance >= NEARLY * (len(values) - by_chance)
    return is_code


def _with_patients(
    dataset: Dataset, columns: list[Column], cells_of: dict[str, list[str]], values: Floats
) -> Dataset:
    """The strongest column first. Then any that joins its patients, as cages join mice."""
    patients, strata = _patients_of(dataset), strata_of(dataset.y)
    while True:
        rows, likeness, own = _by_patient(patients, strata, columns, values)
        # Samples of one cohort are alike too, and may share their way of writing a value.
        coarse = [x.levels for x in own if x.levels.max() + 1 < FEWEST_PATIENTS]
        if (cohorts := max(coarse, key=likeness.z_score, default=None)) is not None:
            likeness = Likeness(values[rows], strata[rows] * FEWEST_PATIENTS + cohorts)
        strengths = [
            patient_strength(column, dataset.y[rows], likeness, bool(dataset.groups))
            for column in own
        ]
        if not any(strengths):
            return dataset
        best = own[int(np.argmax(strengths))]
        patients = best.patients[patients]
        cells = np.array(cells_of[best.name])
        firsts = np.unique(patients, return_index=True)[1][patients]
        groups = [cells[row] or f"sample {row + 1}" for row in firsts.tolist()]
        said = (
            f"Samples that share a value of '{best.name}' are not independent, so each of those "
            f"{patients.max() + 1} groups stays whole in every split and counts once. --group none "
            "turns this off."
        )
        roles = dataset.roles | {"group": best.name}
        dataset = _saying(dataset, said, groups=list(map(str, groups)), roles=roles)


def _with_copies_joined(dataset: Dataset, values: Floats) -> Dataset:
    pairs, groups = near_copies(values, strata_of(dataset.y)), _patients_of(dataset)
    # Where features have few values, two samples can be identical by chance.
    if any(len(np.unique(column)) > len(column) / 4 for column in values.T[:50]):
        pairs += [(rows[0], row) for rows in identical_samples(dataset) for row in rows[1:]]
    pairs = [(a, b) for a, b in pairs if groups[a] != groups[b]]
    if not pairs:
        return dataset
    joined = linked_sets(groups.max() + 1, [(groups[a], groups[b]) for a, b in pairs])[groups]
    firsts = np.unique(joined, return_index=True)[1][joined]
    names = dataset.groups or [f"sample {row + 1}" for row in range(len(groups))]
    said = (
        f"{len(np.unique(pairs)):,} samples are copies or near copies of others, such as "
        f"{listed(dataset.sample_ids[row] for row in pairs[0])}. Each set stays whole in every "
        "split and counts once. --group none turns this off."
    )
    return _saying(dataset, said, groups=[names[row] for row in firsts.tolist()])


def _with_batches(dataset: Dataset, columns: list[Column], values: Floats) -> Dataset:
    """The strongest column first. Then any that still goes with the class within its batches."""
    columns = [column for column in columns if column.name != dataset.roles.get("group")]
    # A patient counts once in each class.
    strata = strata_of(dataset.y)
    units = np.unique(np.c_[_patients_of(dataset), strata], axis=0, return_inverse=True)[1]
    rows, likeness, _ = _by_patient(units.ravel(), strata, columns, values)
    own, within, names = [column.at(rows) for column in columns], None, []
    while any(strengths := [batch_strength(c, dataset.y[rows], likeness, within) for c in own]):
        names.append(own.pop(int(np.argmax(strengths))).name)
        cells = zip(*(dataset.sample_columns[name] for name in names), strict=True)
        batches = [" / ".join(cell or "unknown" for cell in each) for each in cells]
        within = np.unique(batches, return_inverse=True)[1][rows]
        likeness = Likeness(values[rows], within * (strata.max() + 1) + strata[rows])
    if not names:
        return dataset
    said = (
        f"The {'class' if dataset.classes else 'outcome'} goes with {listed(names)}, so that is "
        "taken as the batch, and samples are compared only within a batch. --batch none turns "
        "this off."
    )
    return _saying(
        dataset, said, batches=batches, roles=dataset.roles | {"batch": " / ".join(names)}
    )


def _by_patient(
    patients: Ints, y: Ints, columns: list[Column], values: Floats
) -> tuple[Ints, Likeness, list[Column]]:
    """Each patient's first row; those rows' likeness; and the columns constant in patients."""
    rows = np.unique(patients, return_index=True)[1]
    own = [each.at(rows) for each in columns if (each.levels == each.levels[rows][patients]).all()]
    compared = rows if columns else rows[:1]
    return rows, Likeness(values[compared], y[compared]), own


def _patients_of(dataset: Dataset) -> Ints:
    groups = dataset.groups or range(len(dataset.y))
    return np.unique(groups, return_inverse=True)[1]


def _saying(dataset: Dataset, said: str, **changes: object) -> Dataset:
    return replace(dataset, safeguards=[*(dataset.safeguards or []), said], **changes)  # type: ignore[arg-type]
