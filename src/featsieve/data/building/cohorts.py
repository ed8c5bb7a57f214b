"""One dataset from a file for each cohort, on the features that all of them have."""

from collections import ChainMap, Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from os.path import commonpath
from pathlib import Path

import numpy as np

from featsieve.data.dataset import Dataset
from featsieve.data.labels import Labels
from featsieve.data.notes import listed
from featsieve.data.problem import Floats
from featsieve.data.scales.cohorts import FEWEST_IN_A_COHORT
from featsieve.errors import InputError

COLUMN = "cohort"


def cohort_names(paths: Sequence[Path]) -> list[str]:
    """Each file's name without its suffixes; with its folders, if that does not tell them apart.

    Examples
    --------
    >>> cohort_names([Path("uk.csv.gz"), Path("a/us.tsv")])
    ['uk', 'us']
    >>> cohort_names([Path("x/uk/counts.csv"), Path("x/us/counts.csv")])
    ['uk/counts.csv', 'us/counts.csv']
    """
    names = [path.name.partition(".")[0] for path in paths]
    if len(set(names)) < len(names):
        whole = [path.resolve() for path in paths]
        if len(set(whole)) < len(whole):
            raise InputError(
                f"A file is given twice among {listed(map(str, paths))}. Give it once."
            )
        names = [path.relative_to(commonpath(whole)).as_posix() for path in whole]
    return names


def joined(cohorts: dict[str, Dataset]) -> Dataset:
    """Each is a batch, or its own batches are. A patient's id is the same patient in all."""
    first, parts = next(iter(cohorts.values())), list(cohorts.values())
    features = _shared_features(cohorts)
    columns = [_columns(part, features) for part in parts]
    X = np.vstack([part.X[:, own] for part, own in zip(parts, columns, strict=True)])
    _refuse_small_strangers(dict(zip(cohorts, np.split(X, _starts(parts)), strict=True)))
    names = [name for name, part in cohorts.items() for _ in part.sample_ids]

    def chained(cells_of: list[list[str] | None]) -> list[str]:
        return [
            x for part, own in zip(parts, cells_of, strict=True) for x in own or [""] * len(part.y)
        ]

    def within(cells_of: list[list[str] | None]) -> list[str]:
        return [
            f"{name} / {x}" if x else name for name, x in zip(names, chained(cells_of), strict=True)
        ]

    ids = chained([part.sample_ids for part in parts])
    headings = dict.fromkeys(chain(*(part.sample_columns for part in parts)))
    described = {x: chained([part.sample_columns.get(x) for part in parts]) for x in headings}
    if len(set(ids)) < len(ids):  # they may be the same people, which the safeguards can tell
        described = {"id in its file": ids} | described
    batches = within([part.batches for part in parts])
    y, classes = _labels(cohorts)
    notes = [f"{name}: {note}" for name, part in cohorts.items() for note in part.notes]
    counts = ", ".join(f"{name} has {len(x.feature_names):,}" for name, x in cohorts.items())
    return replace(
        first,
        X=X,
        y=y,
        classes=classes,
        feature_names=features,
        sample_ids=ids if len(set(ids)) == len(ids) else within([x.sample_ids for x in parts]),
        levels=_shared_levels(cohorts, columns, X),
        annotation={x: [texts[c] for c in columns[0]] for x, texts in first.annotation.items()},
        groups=first.groups and chained([part.groups for part in parts]),
        batches=batches,
        notes=[*notes, f"The files share {len(features):,} features, of which {counts}."],
        sample_columns=described | {COLUMN: batches},
        read_options=dict(ChainMap(*(part.read_options for part in parts))),
        roles=first.roles | {"batch": COLUMN},
        totals=first.totals and [total for part in parts for total in part.totals or []],
        left_out=dict(sum((Counter(part.left_out) for part in parts), Counter())),
    )


def _shared_features(cohorts: dict[str, Dataset]) -> list[str]:
    (first, dataset), *others = cohorts.items()
    shared = dataset.feature_names
    for name, other in others:
        own = set(other.feature_names)
        if not (kept := [feature for feature in shared if feature in own]):
            raise InputError(
                f"'{name}' shares no feature with '{first}' and the files between. It has "
                f"{listed(other.feature_names, 3)}, and they have {listed(shared, 3)}. Use the "
                "same names in all, such as gene symbols."
            )
        shared = kept
    return shared


def _starts(parts: list[Dataset]) -> list[int]:
    return np.cumsum([len(part.y) for part in parts])[:-1].tolist()


def _refuse_small_strangers(blocks: dict[str, Floats]) -> None:
    """A file too small for a scale of its own must be on the largest one's."""
    largest = max(blocks, key=lambda name: len(blocks[name]))
    for name, block in blocks.items():
        if len(block) < FEWEST_IN_A_COHORT <= len(blocks[largest]):
            low, high = np.nanquantile(blocks[largest][:50], [0.1, 0.9])
            if not low <= np.nanmedian(block) <= high:
                raise InputError(
                    f"'{name}' is on another scale than '{largest}', and its {len(block)} samples "
                    f"are too few to show their own: that takes {FEWEST_IN_A_COHORT}. Leave it "
                    "out, or give it to --validation."
                )


def _columns(dataset: Dataset, features: list[str]) -> list[int]:
    column_of = {name: column for column, name in enumerate(dataset.feature_names)}
    return [column_of[name] for name in features]


def _labels(cohorts: dict[str, Dataset]) -> tuple[Labels, list[str]]:
    """Classes go by name, whatever its case."""
    if len({part.kind for part in cohorts.values()}) > 1:
        kinds = ", ".join(f"{name}: {part.kind}" for name, part in cohorts.items())
        raise InputError(f"The files' outcomes differ in kind ({kinds}). Give --outcome.")
    spellings = [name for part in cohorts.values() for name in part.classes]
    name_of = {name.casefold(): name for name in reversed(spellings)}
    classes, labels = sorted(name_of.values()), []
    for part in cohorts.values():
        own = np.array([classes.index(name_of[name.casefold()]) for name in part.classes])
        labels.append(own[part.y] if classes else part.y)
    return np.concatenate(labels), classes


def _shared_levels(
    cohorts: dict[str, Dataset], columns: list[list[int]], X: Floats
) -> dict[int, list[str]]:
    """Each nominal feature's levels in any file. `X` is renumbered for them."""
    parts, levels = list(cohorts.values()), {}
    blocks = np.split(X, _starts(parts))
    is_nominal = np.array([x.n_levels[own] > 0 for x, own in zip(parts, columns, strict=True)])
    for place in np.flatnonzero(is_nominal.any(axis=0)).tolist():
        if not is_nominal[:, place].all():
            raise InputError(
                f"'{parts[0].feature_names[columns[0][place]]}' holds text in "
                f"'{list(cohorts)[is_nominal[:, place].argmax()]}', and numbers in another file. "
                "Correct it, or give it to --nominal or --ignore."
            )
        own = [part.levels[each[place]] for part, each in zip(parts, columns, strict=True)]
        levels[place] = list(dict.fromkeys(chain(*own)))
        for block, names in zip(blocks, own, strict=True):
            numbers = np.array([*map(levels[place].index, names), np.nan])
            block[:, place] = numbers[np.nan_to_num(block[:, place], nan=-1).astype(np.int64)]
    return levels
