"""The roles that a table's rows and columns can have, and the record of which has which."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np

from featsieve.data.notes import Role, role_note
from featsieve.data.options import ReadOptions
from featsieve.data.problem import Ints
from featsieve.data.readers.table import Table


class Side:
    """A table's rows, which are samples, or its columns, which are features, until found not to be.

    The first role given stands, so what an option says is settled before anything is guessed.
    """

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.is_kept = np.ones(len(names), dtype=bool)
        self.is_protected = np.zeros(len(names), dtype=bool)
        """What the user or a model needs kept, however it looks."""
        self._given: dict[tuple[Role, str], list[int]] = {}

    @property
    def kept(self) -> Ints:
        return np.flatnonzero(self.is_kept)

    def of_kept(self, cells: list[str]) -> list[str]:
        return list(compress(cells, self.is_kept.tobytes()))

    def give(self, places: Iterable[int], role: Role, reason: str) -> list[int]:
        """Returns the places that had no role yet."""
        new = [int(place) for place in dict.fromkeys(places) if self.is_kept[place]]
        if new:
            self.is_kept[new] = False
            self._given.setdefault((role, reason), []).extend(new)
        return new

    def guess(self, places: Iterable[int], role: Role, reason: str) -> list[int]:
        return self.give((x for x in places if not self.is_protected[x]), role, reason)

    def having(self, *roles: Role) -> list[int]:
        return sorted(
            x for (role, _), places in self._given.items() if role in roles for x in places
        )

    def counts(self) -> dict[str, int]:
        """How many were passed over, for each reason."""
        given = self._given.items()
        return {why: len(places) for (role, why), places in given if role == Role.PASSED_OVER}

    def notes(self) -> list[str]:
        return [
            role_note(role, reason, [self.names[x] or f"number {x + 1}" for x in sorted(places)])
            for (role, reason), places in self._given.items()
        ]


@dataclass
class Layout:
    table: Table
    """With samples in rows. `about_rows` is the sample sheet, `about_columns` the annotation."""
    options: ReadOptions
    needed: Collection[str]
    """A model's features, if the samples are to be predicted."""
    rows: Side
    columns: Side
    design: dict[str, str] = field(default_factory=dict)
    """The names of the target (or time), the event, the group and the batch."""
    labels: list[str] = field(default_factory=list)
    """The target's cells, with "" for a gap."""
    id_column: int | None = None
    """The column that gives `rows.names`, if one does."""
    settled: dict[str, Any] = field(default_factory=dict)
    """Options that the file itself has settled, and that hold for others like it."""

    def find(self, name: str) -> str | None:
        """How the sample sheet, or else the table, spells that column."""
        column = self.table.column_named(name)
        names = [*self.table.about_rows, *([] if column is None else [self.columns.names[column]])]
        same = [other for other in names if other.lower() == name.lower()]
        return name if name in same else next(iter(same), None)

    def cells(self, name: str) -> list[str]:
        """The column that `find` names, for all rows."""
        if name in self.table.about_rows:
            return self.table.about_rows[name]
        return self.table.text(self.columns.names.index(name))

    @property
    def target_column(self) -> int | None:
        """None if the target is not among the table's cells, as when a sample sheet has it."""
        name = self.design.get("target")
        return None if name in self.table.about_rows else self.table.column_named(name)

    @property
    def declared_classes(self) -> list[str]:
        """The target's levels, if the format declares them."""
        column = self.target_column
        return [] if column is None else self.table.levels.get(column, [])

    @property
    def may_mix_columns(self) -> bool:
        """Whether facts of the samples may lie among the features. Not so among genes in rows."""
        return not self.table.is_turned or bool(self.beside_target(1))

    def beside_target(self, reach: int) -> list[list[int]]:
        """The features before the target's column, and those after it: the nearest first."""
        column, kept = self.table.column_named(self.design.get("target")), self.columns.kept
        if column is None:
            return []
        place = np.searchsorted(kept, column)
        return [kept[:place][::-1][:reach].tolist(), kept[place:][:reach].tolist()]

    def place(self, row: int, column: int) -> str:
        feature, sample = self.table.header[column], self.rows.names[row]
        return f"{self.table.place(row, column)}: '{feature}' of sample '{sample}'"
