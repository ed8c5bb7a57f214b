"""The rows that some features cannot classify with certainty (Pawlak 2002).

Rows that agree on every feature so far form a block. A block of one class lies in the positive
region, and stays there whatever is added. So only the mixed blocks are followed.
"""

from dataclasses import dataclass

import numpy as np

from featsieve.data.problem import Ints
from featsieve.runtime.kernels import kernel


@dataclass(frozen=True, eq=False)
class Boundary:
    """The rows outside the positive region. Its length is their number."""

    rows: Ints
    blocks: Ints
    """Each row's block, a number below the count of rows in the table."""
    y: Ints
    """The class of every row in the table."""

    @classmethod
    def without_features(cls, y: Ints) -> "Boundary":
        y = np.array(y, dtype=np.int64)
        rows = np.arange(len(y) if (y != y[:1]).any() else 0)
        return cls(rows, np.zeros_like(rows), y)

    def __len__(self) -> int:
        return len(self.rows)

    def narrowed(self, codes: Ints, columns: Ints | list[int] | None = None) -> "Boundary":
        """What is left after adding those columns of a table from `as_table`; all by default."""
        columns = np.arange(codes.shape[1]) if columns is None else np.array(columns, np.int64)
        rows, blocks = self.rows.copy(), self.blocks.copy()
        n_left = _narrow(codes, columns, self.y, rows, blocks, np.empty((4, len(self.y)), np.int64))
        return Boundary(rows[:n_left], blocks[:n_left], self.y)


def as_table(codes: Ints) -> Ints:
    """Samples-by-features whole numbers, in the one form that the kernels take."""
    return np.require(codes, np.int32, ["C", "W", "E"])


@kernel
def _narrow(codes: Ints, columns: Ints, y: Ints, rows: Ints, blocks: Ints, scratch: Ints) -> int:
    """Split the blocks by each column, and move the rows of mixed parts to the front."""
    # A block's parts form a linked list, so a feature with many levels needs no large table.
    newest_part, older_part, founder, is_mixed = scratch[0], scratch[1], scratch[2], scratch[3]
    n_left = len(rows)
    for column in columns:
        for place in range(n_left):
            newest_part[blocks[place]] = -1
        n_parts = 0
        for place in range(n_left):
            row, block = rows[place], blocks[place]
            part = newest_part[block]
            while part >= 0 and codes[founder[part], column] != codes[row, column]:
                part = older_part[part]
            if part < 0:
                part = n_parts
                n_parts += 1
                older_part[part], newest_part[block] = newest_part[block], part
                founder[part], is_mixed[part] = row, 0
            is_mixed[part] |= y[row] != y[founder[part]]
            blocks[place] = part
        n_kept = 0
        for place in range(n_left):
            rows[n_kept], blocks[n_kept] = rows[place], blocks[place]
            n_kept += is_mixed[blocks[place]]
        n_left = n_kept
    return n_left
