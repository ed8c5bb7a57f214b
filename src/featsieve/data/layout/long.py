"""Recognise a long table, which has a row for each measurement, and find its three columns."""

from collections.abc import Collection
from itertools import product

from featsieve.data import conventions as known
from featsieve.data import limits
from featsieve.data.layout import ids
from featsieve.data.layout.names import id_named
from featsieve.data.layout.pairing import pair
from featsieve.data.layout.pivot import Key, is_constant_within, key_of_column, n_pairs, pivot
from featsieve.data.layout.sheets import SampleSheet
from featsieve.data.notes import listed
from featsieve.data.options import ReadOptions
from featsieve.data.readers.table import Table
from featsieve.errors import InputError

_FEWEST_UNNAMED_FEATURES, _MANY_FEATURES, _MOST_QUANTITIES = 3, 10, 5
_IF_WIDE = "If each row is a sample, give --orientation samples_in_rows."


def widened(
    table: Table, sheet: SampleSheet | None, options: ReadOptions, needed: Collection[str]
) -> Table:
    """A long table with its samples in rows and its features in columns. Any other, as it is."""
    is_asked = options.orientation == "long"
    is_open = not (table.is_matrix or table.orientation or options.orientation)
    if not is_asked and not (is_open and 2 < len(table.header) <= limits.WIDEST_LONG_TABLE):
        return table
    finder = _Finder(table, sheet, options, needed)
    if not is_asked and ((needed and finder.named == []) or finder.has_samples_in_header):
        return table
    for sample, feature in product(finder.sample_columns(), finder.named or finder.texts):
        if finder.is_grid(sample, feature) and (value := finder.value_column(sample, feature)) >= 0:
            others = [x for x in finder.named if x != feature and finder.is_grid(sample, x)]
            return pivot(table, sample, [feature, *others], value, options)
    if is_asked or finder.lacks_only_ids():
        raise InputError(
            f"{table.source} is in the long layout, with a row for each measurement, but has no "
            "column of sample ids that pairs with one of features. Add one, or name the columns "
            f"with --ids, --names and --quantity. Its columns are {listed(table.header)}. "
            f"{_IF_WIDE}"
        )
    return table


class _Finder:
    def __init__(
        self, table: Table, sheet: SampleSheet | None, options: ReadOptions, needed: Collection[str]
    ) -> None:
        self.table, self.sheet, self.options = table, sheet, options
        self.is_asked = options.orientation == "long" or bool(options.names and options.quantity)
        self.has_samples_in_header = bool(sheet and len(sheet.known_ids & set(table.header)) > 1)
        self.target = table.column_named(options.target)
        if not options.target:
            self.target = next(iter(table.columns_keyed(known.CLASS_NAMES - {"target"})), None)
        taken = {self.target, *map(table.column_named, options.named_columns)}
        self.texts = [column for column in table.text_columns if column not in taken]
        self.named = [
            column
            for column in self._in_order_of(known.LONG_FEATURE_NAMES)
            if column not in taken and not ids.has_fractions(table, column)
        ]
        if needed:
            tried = dict.fromkeys(self.named + self.texts)
            self.named = [x for x in tried if any(name in needed for name in self._key(x).names)]
        if (asked := table.column_named(options.names)) is not None:
            self.named = [asked]
        self._sure: list[int] = []

    def sample_columns(self) -> list[int]:
        """The likeliest first."""
        table = self.table
        if (asked := table.column_named(self.options.ids)) is not None:
            self._sure = [asked]
            return self._sure
        others = [*self.texts, *id_named(table.header, table.keys), 0]
        others = [x for x in dict.fromkeys(others) if x != self.target and self._repeats(x)]
        self._sure = [
            *table.columns_keyed(known.SAMPLE_NAMES - {"run"}),
            *filter(self._is_in_sheet, others),
            *table.columns_keyed(known.SAMPLE_NAMES | known.ID_NAMES | known.GROUP_NAMES),
        ]
        return list(dict.fromkeys(self._sure + others))

    def is_grid(self, sample: int, feature: int) -> bool:
        """Whether most samples have several features, and most features several samples."""
        if sample == feature or not (self._repeats(sample) or self._repeats(feature)):
            return False
        samples, features = self._key(sample), self._key(feature)
        fewer, more = sorted((len(samples.names), len(features.names)))
        is_sure = sample in self._sure and feature in self.named
        if fewer == 1:
            return is_sure and (self.is_asked or bool(self._named_values()))
        if (count := n_pairs(samples, features)) < 1.5 * more:
            return False
        if is_sure:
            is_class = self.table.keys[feature] in known.CLASS_NAMES and fewer < 3
            return not is_class or self.target is not None or self.sheet is not None
        fixes_target = self.target is not None and is_constant_within(
            self.table, self.target, samples
        )
        if feature not in self.named and (
            len(features.names) < _FEWEST_UNNAMED_FEATURES
            or not (fixes_target or (sample in self._sure and self.target is None))
        ):
            return False
        return count == len(self.table) >= (0.5 if feature in self.named else 0.9) * fewer * more

    def value_column(self, sample: int, feature: int) -> int:
        """-1 if the table is rather one of repeated samples, with its features in columns."""
        table = self.table
        if (asked := table.column_named(self.options.quantity)) is not None:
            return asked
        if feature in self.named and self._named_values() and not self.options.quantity:
            return self._named_values()[0]
        keys = self._key(sample), self._key(feature)
        varying = [
            column
            for column in self._numeric()
            if not any(is_constant_within(table, column, key) for key in keys)
            and not ids.is_counter(table, column)
        ]
        if len(varying) == 1:
            return varying[0]
        is_likely = feature in self.named or len(varying) <= _MOST_QUANTITIES
        is_sample = table.keys[sample] in known.SAMPLE_NAMES and feature in self.named
        if varying and (
            self.is_asked or is_sample or (is_likely and len(keys[1].names) >= _MANY_FEATURES)
        ):
            raise InputError(
                f"{table.source} is in the long layout, with a row for each "
                f"'{table.header[sample]}' and '{table.header[feature]}'. Name the column of "
                f"values with --quantity: {listed(table.header[x] for x in varying)}. {_IF_WIDE}"
            )
        return -1

    def lacks_only_ids(self) -> bool:
        """Whether there are features that all repeat, values, and nothing that names a sample."""
        numeric = [x for x in self._numeric() if not ids.is_counter(self.table, x)]
        if len(numeric) != 1 or not self._named_values() or not all(map(self._repeats, self.texts)):
            return False
        return any(self._repeats(x) and len(self._key(x).names) > 2 for x in self.named)

    def _key(self, column: int) -> Key:
        return key_of_column(self.table, column)

    def _repeats(self, column: int) -> bool:
        if ids.has_fractions(self.table, column):
            return False
        return 3 * len(self._key(column).names) <= 2 * len(self.table)

    def _is_in_sheet(self, column: int) -> bool:
        if not self.sheet or not self.sheet.id_columns or column in self.named:
            return False
        names = self._key(column).names
        return 2 * pair(names, self.sheet).strength[0] > max(len(names), 2)

    def _numeric(self) -> list[int]:
        taken = {*self.table.text_columns, *self.named, *self._sure, self.target}
        return [column for column in range(len(self.table.header)) if column not in taken]

    def _named_values(self) -> list[int]:
        numeric = self._numeric()
        return [x for x in self._in_order_of(known.LONG_VALUE_NAMES) if x in numeric]

    def _in_order_of(self, keys: tuple[str, ...]) -> list[int]:
        return sorted(self.table.columns_keyed(keys), key=lambda x: keys.index(self.table.keys[x]))
