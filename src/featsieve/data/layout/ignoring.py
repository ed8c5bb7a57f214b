"""What --ignore leaves out: names, patterns, and the names in files."""

from collections.abc import Iterable, Sequence
from fnmatch import filter as matching
from pathlib import Path

from featsieve.data.display import symbols_in
from featsieve.data.layout.roles import Layout
from featsieve.data.notes import Role, listed
from featsieve.data.options import ReadOptions, is_file_of_names
from featsieve.data.readers.cells import tidy
from featsieve.data.readers.formats import explaining_failures
from featsieve.data.readers.source import open_text
from featsieve.errors import InputError, suggest

_MOST_SUGGESTED = 20_000


class Ignored:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        entries = layout.options.ignore
        self._files = {
            x: names_in(Path(x), layout.options) for x in filter(is_file_of_names, entries)
        }
        self._entries = [name for x in entries for name in self._files.get(x, [x])]
        self._used_for_rows: set[str] = set()

    def among(self, names: Sequence[str]) -> list[int]:
        found = find_names(self._entries, names)
        self._used_for_rows |= found.keys()
        return _places(found, names)

    def leave_out_rows(self, names: Sequence[str]) -> None:
        self._layout.rows.give(self.among(names), Role.PASSED_OVER, "--ignore")

    def leave_out_columns(self) -> None:
        """Features go by their names or their symbols. This comes after all rows."""
        layout, table = self._layout, self._layout.table
        if not self._entries:
            return
        names, symbols = layout.columns.names, symbols_in(table.about_columns) or []
        found = find_names(self._entries, [*names, *symbols, *table.about_rows])
        chosen = set().union(*found.values()) - (set(layout.needed) - set(self._entries))
        chosen -= set(map(layout.find, layout.options.named_columns))
        places = [place for place, name in enumerate(names) if name in chosen]
        by_symbol = [x for x, symbol in enumerate(symbols) if symbol in chosen]
        by_symbol = [x for x in by_symbol if names[x] not in layout.needed]
        layout.columns.give(places + by_symbol, Role.PASSED_OVER, "--ignore")
        table.about_rows = {x: cells for x, cells in table.about_rows.items() if x not in chosen}
        if not layout.needed:
            self._refuse_unused(found.keys() | self._used_for_rows)
        # Another study's sample may have the name of one that was left out here.
        samples = self._used_for_rows - found.keys()
        lasting = [x for x in self._entries if x not in samples or _is_pattern(x)]
        layout.settled["ignore"] = list(dict.fromkeys([*lasting, *(names[x] for x in by_symbol)]))

    def _refuse_unused(self, used: set[str]) -> None:
        """A list from elsewhere may name what this table lacks, but not only that."""
        layout = self._layout
        for entry in layout.options.ignore:
            names = self._files.get(entry, [entry])
            if used.isdisjoint(names):
                known = [*layout.rows.names, *layout.columns.names][:_MOST_SUGGESTED]
                what = f"of {entry} ({listed(names, 3)})" if entry in self._files else f"'{entry}'"
                raise InputError(
                    f"There is no feature or sample {what} for --ignore in {layout.table.source}. "
                    f"{suggest(next(iter(names), ''), known, most=12)}"
                )


def find_names(entries: Iterable[str], names: Sequence[str]) -> dict[str, set[str]]:
    """The names that each entry stands for. One that is a name, as miR-9* is, is no pattern."""
    entries = list(entries)
    present = set(names) if entries else set()
    found = {
        entry: {entry} if entry in present else set(matching(present, entry))
        for entry in entries
        if entry in present or _is_pattern(entry)
    }
    return {entry: matches for entry, matches in found.items() if matches}


def places_of(entries: Iterable[str], names: Sequence[str]) -> list[int]:
    return _places(find_names(entries, names), names)


def _places(found: dict[str, set[str]], names: Sequence[str]) -> list[int]:
    chosen = set().union(*found.values())
    return [place for place, name in enumerate(names) if name in chosen] if chosen else []


def _is_pattern(entry: str) -> bool:
    return any(sign in entry for sign in "*?[")


def names_in(path: Path, options: ReadOptions) -> list[str]:
    with explaining_failures(path), open_text(path, ReadOptions(encoding=options.encoding)) as text:
        lines = tidy(iter(text.line, ""))
    return [line.strip('"') for line in lines if line and not line.startswith("#")]
