"""A sample sheet or an annotation file: a table of text, joined to the data by ids."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from featsieve.data.conventions import CLASS_NAMES, SAMPLE_NAMES
from featsieve.data.layout.ids import is_counter
from featsieve.data.layout.names import is_id_name, is_unnamed, key_of, told_apart
from featsieve.data.options import ReadOptions
from featsieve.data.readers.formats import explaining_failures, read_table
from featsieve.data.readers.source import open_text
from featsieve.data.readers.table import Sheet, Table


@dataclass(frozen=True)
class SampleSheet:
    source: str
    columns: Sheet
    id_columns: list[str]
    """Those that could hold the samples' ids. None does in a CLS file, which goes by order."""
    row_numbers: frozenset[str] = frozenset()
    """The columns that may only number the rows."""

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    @cached_property
    def known_ids(self) -> set[str]:
        return {cell for name in self.id_columns for cell in self.columns[name]} - {""}


def read_sheet(path: Path, options: ReadOptions) -> SampleSheet:
    own_options = ReadOptions(target=options.target, encoding=options.encoding)
    if ".cls" in [suffix.lower() for suffix in path.suffixes]:
        from featsieve.data.readers.cls import read_cls

        with explaining_failures(path), open_text(path, own_options) as source:
            return SampleSheet(str(path), {"class": read_cls(source, options.cls)}, [])
    table = read_table(path, own_options, is_sheet=True)
    columns = columns_of(table)
    asked = [name for name in columns if name.lower() == (options.ids or "\0").lower()]
    labels = {key_of(options.target)} if options.target else CLASS_NAMES
    likely = [
        name
        for name, cells in columns.items()
        if _is_varied(cells)
        or key_of(name) in SAMPLE_NAMES
        or (name == next(iter(columns)) and key_of(name) not in labels)
    ]
    row_numbers = frozenset(
        name
        for place, name in enumerate(columns)
        if is_counter(table, place) and (is_unnamed(table.header[place]) or not is_id_name(name))
    )
    return SampleSheet(table.source, columns, asked or likely or list(columns), row_numbers)


def columns_of(table: Table) -> Sheet:
    names = told_apart([name or f"column_{number}" for number, name in enumerate(table.header, 1)])
    return {name: table.text(place) for place, name in enumerate(names)}


def _is_varied(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 2 * len(set(filled)) > len(filled)
