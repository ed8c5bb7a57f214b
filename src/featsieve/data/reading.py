"""Read a labelled matrix from a file."""

import csv
import gzip
import re
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from featsieve.data.dataset import Dataset


def read_dataset(path: str | Path, target: str | None = None, **options: Any) -> Dataset:
    path = Path(path)
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            text = archive.read(archive.namelist()[0]).decode()
    else:
        text = (gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes()).decode()
    declared: dict[int, list[str]] = {}
    if found := re.search(r"(?im)^@data\s*$", text):
        pattern = r"""(?im)^@attribute\s+('[^']*'|"[^"]*"|\S+)\s+(.*)$"""
        attributes = re.findall(pattern, text[: found.start()])
        names = [name.strip("'\"") for name, _ in attributes]
        for column, (_, kind) in enumerate(attributes):
            if kind.startswith("{"):
                declared[column] = [x.strip(" \t'\"") for x in kind.strip("{} \r\t").split(",")]
        lines = [x for x in text[found.end() :].splitlines() if x.strip() and x[0] != "%"]
        rows = [[cell.strip(" \t'\"") for cell in line.split(",")] for line in lines]
    else:
        names, *rows = csv.reader(text.splitlines(), delimiter="\t" if "\t" in text else ",")
    columns = list(zip(*rows, strict=True))
    lower = [name.lower() for name in names]
    label = (
        names.index(target)
        if target
        else lower.index("class")
        if "class" in lower
        else len(names) - 1
    )
    has_ids = lower[0] in ("", "sample", "id")
    kept = [column for column in range(has_ids, len(names)) if column != label]
    X = np.empty((len(rows), len(kept)))
    for place, column in enumerate(kept):
        read: Any = declared[column].index if column in declared else float
        X[:, place] = [
            np.nan if cell in ("", "?", "NA") else read(cell) for cell in columns[column]
        ]
    X[np.isin(X, options.get("missing") or [])] = np.nan
    classes = declared.get(label) or sorted(set(columns[label]))
    seen: Counter[str] = Counter()
    features = []
    for column in kept:
        seen[name := names[column]] += 1
        features.append(name if seen[name] == 1 else f"{name}#{seen[name]}")
    return Dataset(
        X,
        np.array([classes.index(cell) for cell in columns[label]]),
        classes,
        features,
        list(columns[0]) if has_ids else [str(row + 1) for row in range(len(rows))],
        {place: declared[column] for place, column in enumerate(kept) if column in declared},
    )
