"""The papers' six datasets: where each comes from, and what a true copy of it looks like.

The Snakefile imports this module, so it imports nothing heavy.
"""

import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NotRequired, TypedDict

from featsieve.errors import InputError
from featsieve.runtime.files import BUNDLE

if TYPE_CHECKING:
    from featsieve.data.dataset import Dataset


class Entry(TypedDict):
    citation: str
    openml_id: int
    shape: tuple[int, int]
    """Samples by features, the class not counted."""
    class_sizes: list[int]
    """Largest first. Copies name the classes differently, so only the sizes are compared."""
    options: dict[str, Any]
    """Keywords for `read_dataset`."""
    bundled: NotRequired[str]
    """The file's name under resources/."""


CATALOGUE: dict[str, Entry] = {
    "lung_cancer": Entry(
        citation="Hong & Yang (1991), Pattern Recognition 24(4), 317-324",
        openml_id=163,
        shape=(32, 56),
        class_sizes=[13, 10, 9],
        options={},
        bundled="lung_cancer.arff",
    ),
    "lymphoma": Entry(
        citation="Alizadeh et al. (2000), Nature 403, 503-511",
        openml_id=1102,
        shape=(96, 4026),
        class_sizes=[46, 11, 10, 9, 6, 6, 4, 2, 2],
        options={},
    ),
    "colon": Entry(
        citation="Alon et al. (1999), PNAS 96(12), 6745-6750",
        openml_id=45087,
        shape=(62, 2000),
        class_sizes=[40, 22],
        options={},
        bundled="colon.csv.gz",
    ),
    "breast": Entry(
        citation="van 't Veer et al. (2002), Nature 415, 530-536",
        openml_id=45085,
        shape=(97, 24481),
        class_sizes=[51, 46],
        # The Kent Ridge copy writes 100.0 for a missing cell. Real values lie within -2..2.
        options={"missing": [100.0]},
    ),
    "lung": Entry(
        citation="Bhattacharjee et al. (2001), PNAS 98(24), 13790-13795",
        openml_id=45093,
        shape=(203, 12600),
        class_sizes=[139, 21, 20, 17, 6],
        options={},
    ),
    "ovarian": Entry(
        citation="Petricoin et al. (2002), The Lancet 359, 572-577",
        openml_id=45098,
        shape=(253, 15154),
        class_sizes=[162, 91],
        options={},
    ),
}

# How a data file's name ends: its format, its compression, or both. Labels (.cls) are not data.
_FORMAT = (
    r"\.(?:arff|csv|tsv|tab|txt|gct|adat|xls[xmb]?|ods|parquet|pq|h5ad|mat|npy|npz|rds|rda|rdata)"
)
_COMPRESSION = r"\.(?:gz|bz2|xz|zip)"
DATA_SUFFIX = rf"(?i:{_FORMAT}(?:{_COMPRESSION})?|{_COMPRESSION})"


def local_copy(name: str, mirror: str | Path | None) -> Path | None:
    """The bundled file of that dataset, else the mirror's, else None: it must be downloaded."""
    if name in CATALOGUE and "bundled" in CATALOGUE[name]:
        return BUNDLE / "resources" / CATALOGUE[name]["bundled"]
    if mirror is None:
        return None
    if not Path(mirror).is_dir():
        raise InputError(f"The mirror '{mirror}' is not a folder. Correct `mirror`, or remove it.")
    named_after_it = re.compile(re.escape(name) + DATA_SUFFIX)
    copies = sorted(path for path in Path(mirror).iterdir() if named_after_it.fullmatch(path.name))
    if len(copies) > 1:
        raise InputError(
            f"The mirror '{mirror}' has several files for '{name}': "
            f"{', '.join(path.name for path in copies)}. Keep one and rename the others."
        )
    return copies[0] if copies else None


def check_against_catalogue(name: str, dataset: "Dataset", path: str | Path) -> None:
    """Refuse a file that is not the dataset it stands for, so that no result takes a wrong name."""
    entry = CATALOGUE[name]
    class_sizes = sorted(Counter(dataset.y.tolist()).values(), reverse=True)
    if (dataset.X.shape, class_sizes) != (entry["shape"], entry["class_sizes"]):
        raise InputError(
            f"'{path}' is not the dataset '{name}' of {entry['citation']}. It has "
            f"{_describe(dataset.X.shape, class_sizes)}; '{name}' has "
            f"{_describe(entry['shape'], entry['class_sizes'])}. Put a true copy in the `mirror` "
            "folder, or study this file under another name."
        )


def _describe(shape: tuple[int, ...], class_sizes: list[int]) -> str:
    return (
        f"{shape[0]} samples x {shape[1]} features in classes of {'/'.join(map(str, class_sizes))}"
    )
