"""Cut the matrix of samples and features out of a table, within the table's own memory."""

import numpy as np

from featsieve.data.conventions import MISSING_NUMBERS
from featsieve.data.layout.gaps import not_ruled_out
from featsieve.data.layout.roles import Layout
from featsieve.data.limits import is_too_large
from featsieve.data.notes import listed
from featsieve.data.problem import Bools, Floats, Ints
from featsieve.data.readers.cells import number_of, spell
from featsieve.errors import InputError
from featsieve.runtime.threads import blocks

_BLOCK_CELLS = 1 << 16
_USUAL_LAST_CYCLE, _LAST_CYCLE_EVER, _LOWEST_USUAL_CT = 40, 60, 10


def fill_undetected(layout: Layout, is_numeric: Bools) -> None:
    """A qPCR target that never came up gets the last cycle, since a gap would hide that."""
    table, words = layout.table, layout.table.words
    if not table.undetected:
        return
    is_meant = np.isin(words.codes, table.undetected) & layout.rows.is_kept[words.rows]
    cells = np.flatnonzero(is_meant & is_numeric[words.columns])
    if not len(cells):
        return
    rows, columns = words.rows[cells], words.columns[cells]
    word, cycle = words.vocabulary[words.codes[cells[0]]], layout.options.undetected
    if cycle is None:
        others = table.values[np.ix_(layout.rows.kept, np.unique(columns))]
        others = np.append(others[others > 0], _USUAL_LAST_CYCLE)
        if others.max() > _LAST_CYCLE_EVER or np.median(others) < _LOWEST_USUAL_CT:
            raise InputError(
                f"{layout.place(rows[0], columns[0])} is {word!r}, but the values do not look like "
                f"Ct. Give the value that stands for it with --undetected, or --missing {word!r}."
            )
        cycle = float(np.ceil(others.max()))
    table.values[rows, columns] = layout.settled["undetected"] = cycle
    table.notes.append(
        f"{word!r} means not detected: read as a Ct of {cycle:g} in {len(cells):,} cell(s). "
        "--undetected gives another value."
    )


def take_matrix(layout: Layout, is_numeric: Bools) -> Floats:
    """The table's values are used up: each block moves forward over cells already taken."""
    values, options = layout.table.values, layout.options
    is_by_rows = values.flags.c_contiguous
    stored = values if is_by_rows else np.ascontiguousarray(values.T)
    sides = (layout.rows.kept, layout.columns.kept)
    outer, inner = sides if is_by_rows else sides[::-1]
    packed = stored.reshape(-1)[: len(outer) * len(inner)].reshape(len(outer), len(inner))
    is_numeric = is_numeric[layout.columns.kept]
    missing = [*options.missing, *layout.settled.get("missing", [])]
    codes = np.array([x for code in missing if (x := number_of(code)) is not None], values.dtype)
    suspects = [code for code in MISSING_NUMBERS if spell(code) not in options.include]
    seen: set[float] = set()
    inner_part = _as_slice(inner)
    parts = blocks(len(outer), max(1, _BLOCK_CELLS // len(inner)))
    for block in parts:
        packed[block] = stored[_as_slice(outer[block])][:, inner_part]
        part = packed[block]
        for code in codes:
            part[(part == code) & (is_numeric if is_by_rows else is_numeric[block, None])] = np.nan
        ends = np.array([np.fmin.reduce(part, axis=None), np.fmax.reduce(part, axis=None)])
        if is_too_large(ends).any():
            down, across = np.argwhere(is_too_large(part))[0]
            cell = int(outer[block][down]), int(inner[across])
            _refuse(layout.place(*(cell if is_by_rows else cell[::-1])), part[down, across])
        if suspects and ends[0] < max(suspects) / 10:
            suspects = not_ruled_out(suspects, part)
            seen.update(code for code in suspects if ends[0] <= code and (part == code).any())
    if found := [code for code in suspects if code in seen]:
        for block in parts:  # no level has a negative number
            packed[block][np.isin(packed[block], found)] = np.nan
        _note_codes(layout, list(map(spell, found)))
    return packed if is_by_rows else packed.T


def _refuse(place: str, value: float) -> None:
    raise InputError(
        f"{place} is {'infinite' if np.isinf(value) else 'too large to compute with'} ({value}). "
        f"Correct it, or read it as missing with --missing={value}."
    )


def _note_codes(layout: Layout, codes: list[str]) -> None:
    layout.settled.setdefault("missing", []).extend(codes)
    layout.table.notes.append(
        f"Read {listed(codes)} as missing, since no other value is anywhere near. If it is an "
        f"amount, give --include={codes[0]}."
    )


def _as_slice(places: Ints) -> Ints | slice:
    """Ascending places as a slice if they have no gaps, since that needs no copy."""
    is_one_run = places[-1] - places[0] + 1 == len(places)
    return slice(places[0], places[-1] + 1) if is_one_run else places
