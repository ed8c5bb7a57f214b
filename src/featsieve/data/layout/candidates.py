"""What to tell a user whose target was not found."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from featsieve.data.layout.roles import Layout
from featsieve.data.notes import listed
from featsieve.data.readers.cells import are_any_fractions
from featsieve.errors import suggest

_MOST_CANDIDATES = 12


def no_column_message(layout: Layout, name: str, option: str) -> str:
    table = layout.table
    hint = suggest(name, [*table.about_rows, *table.header[:1000]], most=_MOST_CANDIDATES)
    return f"There is no column '{name}' for --{option} in {table.source}. {hint}"


def no_target_message(layout: Layout) -> str:
    table, options, names = layout.table, layout.options, _likely_columns(layout)
    parts = [part.strip() for part in (options.target or "").split(",")]
    if len(parts) > 1 and all(map(layout.find, parts)):
        return (
            f"The target of {table.source} lists several columns, {listed(parts)}, and a study "
            "has one outcome. Name one of them with --target, or `target` in the config."
        )
    if options.target:
        hint = suggest(options.target, names, most=_MOST_CANDIDATES)
        problem = f"There is no column '{options.target}' for --target in {table.source}. {hint}"
    else:
        problem = f"No column of {table.source} is named as the class. Name it with --target."
        problem += " For survival, give --time and --event."
    if not options.samples and not table.about_rows:
        problem += " If the classes are in a sample sheet or a CLS file, give it with --samples."
        if (beside := Path(table.source).with_suffix(".cls")).is_file():
            problem += f" Did you mean '{beside}'?"
        is_text_table = table.lines is not None and not table.orientation
        if is_text_table and not table.is_turned and table.header[0] != "column_1":
            problem += " If the first row is data, add --no-header."
        if table.is_turned and not table.orientation:
            problem += " If the rows are samples, add --orientation samples_in_rows."
    if candidates := list(islice(_candidates(layout, names), _MOST_CANDIDATES)):
        problem += f" Columns that could be the class: {'; '.join(candidates)}."
    return problem


def _likely_columns(layout: Layout) -> list[str]:
    """Where a class may be. Beside a sample sheet, or among genes in rows, numbers are features."""
    table, n_columns = layout.table, len(layout.table.header)
    columns = np.flatnonzero(table.text_counts(layout.rows.kept))[:200].tolist()
    if not table.about_rows:
        columns = [
            0,
            n_columns - 1,
            *columns,
            *range(0 if table.is_turned else min(n_columns, 200)),
        ]
    return list(
        filter(
            None, dict.fromkeys([*table.about_rows, *(layout.columns.names[x] for x in columns)])
        )
    )


def _candidates(layout: Layout, names: list[str]) -> Iterator[str]:
    for name in names:
        values = sorted(set(layout.rows.of_kept(layout.cells(name))) - {""})
        is_few = 2 <= len(values) <= max(2, min(30, len(layout.rows.kept) // 2))
        if is_few and not are_any_fractions(values):
            yield f"{name} ({listed(values, 4)})"
