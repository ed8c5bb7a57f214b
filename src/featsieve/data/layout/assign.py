"""The order in which roles are given. Start here to follow how a table is understood."""

from collections.abc import Collection

from featsieve.data import limits
from featsieve.data.layout import annotation, design, features, samples
from featsieve.data.layout.ignoring import Ignored
from featsieve.data.layout.long import widened
from featsieve.data.layout.orientation import with_samples_in_rows
from featsieve.data.layout.quantities import choose_quantity
from featsieve.data.layout.roles import Layout
from featsieve.data.layout.sheets import SampleSheet
from featsieve.data.options import ReadOptions
from featsieve.data.readers.table import Table
from featsieve.errors import InputError


def assign_roles(
    table: Table, sheet: SampleSheet | None, options: ReadOptions, needed: Collection[str]
) -> Layout:
    """`needed` are a model's features, if the table is to be predicted."""
    annotation.refuse_second_table(table)
    table = widened(table, sheet, options, needed)
    layout = with_samples_in_rows(table, sheet, options, needed)
    ignored = Ignored(layout)
    features.protect_named(layout)

    # Which rows are samples?
    ignored.leave_out_rows(layout.rows.names)
    choose_quantity(layout, sheet)
    annotation.find_annotation_rows(layout, sheet)
    annotation.join_annotation_file(layout)
    samples.name_samples(layout, sheet, ignored)
    ignored.leave_out_columns()
    design.find_outcome(layout)
    design.leave_out_unlabelled(layout)
    if not layout.rows.is_kept.any():
        raise InputError(
            f"{table.source} has no samples, or none with a label. Check --target, --ignore and "
            "--orientation."
        )
    limits.check_dataset_size(table.source, len(layout.rows.kept), len(layout.columns.kept))

    # Which columns are features?
    design.find_group_and_batch(layout)
    features.set_aside_by_name(layout)
    features.pass_over_controls(layout)
    features.set_aside_by_behaviour(layout)
    if not layout.columns.is_kept.any():
        raise InputError(f"{table.source} has no features: only ids, labels or free text.")
    return layout
