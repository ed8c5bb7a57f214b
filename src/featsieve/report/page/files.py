"""The results that the page may read."""

import base64
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
import pandas as pd

from featsieve.runtime.tsv import read_tsv


@dataclass(frozen=True)
class ResultFiles:
    """Some files of a results folder, by their names within `folder`.

    Only the given files count as present, so what an earlier config left behind never shows.
    """

    root: Path
    names: frozenset[str]
    folder: str = ""

    @classmethod
    def among(cls, root: Path, paths: Iterable[str | Path]) -> "ResultFiles":
        return cls(root, frozenset(Path(path).relative_to(root).as_posix() for path in paths))

    def within(self, folder: str) -> "ResultFiles":
        return ResultFiles(self.root, self.names, f"{self.folder}{folder}/".lstrip("/"))

    def __contains__(self, name: str) -> bool:
        return self.folder + name in self.names

    def table(self, name: str) -> pd.DataFrame:
        return read_tsv(self._path(name))

    def json(self, name: str) -> Any:
        """None if the file is absent."""
        return json.loads(self._path(name).read_bytes()) if name in self else None

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        with np.load(self._path(name)) as file:
            return dict(file)

    def link(self, name: str) -> str:
        """The file's address from the page."""
        return quote(self._path(name).relative_to(self.root).as_posix())

    def image(self, name: str) -> str:
        """A PNG as an address that holds the picture itself."""
        return f"data:image/png;base64,{base64.b64encode(self._path(name).read_bytes()).decode()}"

    def _path(self, name: str) -> Path:
        if name not in self:
            raise KeyError(f"{self.folder}{name} is not among the page's inputs.")
        return self.root / self.folder / name
