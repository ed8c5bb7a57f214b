"""What a results folder holds: which files featsieve made, and from which input.

So a run can remove what today's settings no longer make, and never takes another input's place.
"""

import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from featsieve.errors import InputError
from featsieve.panel.files import ANSWER_FILES, VALIDATION_FILE
from featsieve.runtime.files import remove
from featsieve.runtime.json_files import write_json
from featsieve.study.folder import STATE

Sources = dict[str, dict[str, Any]]
"""Each dataset's `source`, by its folder."""


class Ledger:
    def __init__(self, results: Path) -> None:
        self._results, self._file = results, results / STATE / "ledger.json"
        stored = json.loads(self._file.read_bytes()) if self._file.exists() else {}
        self._made: set[str] = set(stored.get("made", []))
        self._inputs: dict[str, Any] = stored.get("inputs", {})

    def refuse_other_inputs(self, sources: Sources) -> None:
        """A file that was edited or moved is the same input. One that is both is another."""
        for name, source in sources.items():
            old, new = self._inputs.get(name), self._input(source)
            is_other = (
                old and old["origin"] != new["origin"] and old["stamps"][:1] != new["stamps"][:1]
            )
            if old and is_other and (self._results / name / ANSWER_FILES["model"]).exists():
                earlier = old["origin"]
                if "path" in source:
                    earlier = os.path.normpath(self._results / earlier)
                raise InputError(
                    f"'{self._results / name}' holds the answer for another input, '{earlier}'. "
                    "Choose another results folder with --out, or remove that one."
                )

    def has_changed(self, name: str, source: dict[str, Any]) -> bool:
        """Whether that folder's files come from other values, or ones that were read otherwise."""
        old, new = self._inputs.get(name), self._input(source)
        return old is not None and (old["stamps"], old["read"]) != (new["stamps"], new["read"])

    def others(self, sources: Sources) -> list[str]:
        """The folders of earlier datasets. Their answers are never removed."""
        return [x for x in self._inputs if x not in sources and (self._results / x).is_dir()]

    def record(
        self, sources: Sources, files: Iterable[str | Path], is_stale: Callable[[str], bool]
    ) -> None:
        """Note today's `files`, and remove those earlier ones of which `is_stale` holds."""
        current = {Path(os.path.relpath(file, self._results)).as_posix() for file in files}
        # A folder from before there was a ledger has these.
        answers = [*ANSWER_FILES.values(), VALIDATION_FILE]
        earlier = self._made | {f"{name}/{file}" for name in sources for file in answers}
        theirs = tuple(f"{x}{name}/" for name in self.others(sources) for x in ("", "logs/"))
        stale = {
            file for file in earlier - current if not file.startswith(theirs) and is_stale(file)
        }
        for file in stale:
            remove(self._results / file)
            with suppress(OSError):  # it stops at the first folder that is not empty
                os.removedirs((self._results / file).parent)
        self._made = (self._made | current) - stale
        self._inputs |= {name: self._input(source) for name, source in sources.items()}
        write_json({"inputs": self._inputs, "made": sorted(self._made)}, self._file)

    def _input(self, source: dict[str, Any]) -> dict[str, Any]:
        origin = json.dumps(source.get("download"), sort_keys=True)
        if "path" in source:  # relative, so that a project can be moved
            origin = os.path.relpath(Path(source["path"]).resolve(), self._results.resolve())
        read = {key: x for key, x in source["read"].items() if x not in source["files"]}
        for key in ("join", "validation"):  # their paths may be relative, and stamps tell of them
            read.pop(key, None)
        return {"origin": origin, "stamps": source["stamps"], "read": read}
