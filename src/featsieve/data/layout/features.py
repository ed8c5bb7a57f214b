"""Which of the remaining columns are no features: by their names, their marks or their values."""

import numpy as np

from featsieve.data import conventions as known
from featsieve.data.layout.clinical import clinical_columns
from featsieve.data.layout.ids import has_fractions
from featsieve.data.layout.ignoring import find_names, places_of
from featsieve.data.layout.names import key_of, remarks_among
from featsieve.data.layout.numbering import are_subject_names, numbering_columns
from featsieve.data.layout.roles import Layout
from featsieve.data.notes import Role, listed, warning
from featsieve.data.problem import Ints
from featsieve.data.readers.cells import MISSING, looks_numeric, number_of
from featsieve.errors import InputError, suggest

_MOST_LEVELS_OF_ANY_TEXT = 10
_MOST_SUGGESTED = 20_000
_TEXT_COLUMNS_AT_EACH_END = 500
_KEEP = "--include NAME makes one a feature"


def protect_named(layout: Layout) -> None:
    """What a model needs, or --include or --nominal names, is a feature however it looks."""
    options, columns, names = layout.options, layout.columns, layout.columns.names
    nominal = set(options.nominal) - {"all"}
    if not layout.needed and (unknown := sorted(nominal and nominal.difference(names))):
        raise InputError(
            f"There is no feature '{unknown[0]}' for --nominal in {layout.table.source}. "
            f"{suggest(unknown[0], names[:_MOST_SUGGESTED], most=12)}"
        )
    if wanted := nominal.union(layout.needed):
        columns.is_protected[:] = [name in wanted for name in names]
    columns.is_protected[places_of(options.include, names)] = True
    layout.rows.is_protected[places_of(options.include, layout.rows.names)] = True


def set_aside_by_name(layout: Layout) -> None:
    table, columns = layout.table, layout.columns
    unnamed = [column for column in table.columns_keyed([""]) if not table.header[column]]
    empty = [column for column in unnamed if np.isnan(table.values[layout.rows.kept, column]).all()]
    columns.give(empty, Role.PASSED_OVER, "no name and no numbers")
    columns.guess(table.label_columns, Role.SAMPLE_COLUMN, "as the format says")
    design = table.columns_keyed(known.DESIGN_NAMES) if "all" not in layout.options.include else []
    named = table.columns_keyed(known.NEVER_FEATURES)
    named += [column for column in design if not has_fractions(table, column)]
    columns.guess(named, Role.SAMPLE_COLUMN, f"by their names; {_KEEP}")
    summaries = table.columns_keyed(known.COUNTING_SUMMARIES)
    if table.is_turned and table.keys[-1] in known.TOTAL_NAMES:
        summaries.append(len(table.header) - 1)
    columns.guess(summaries, Role.PASSED_OVER, "a summary")
    columns.guess(
        remarks_among(table.header) if table.is_turned else [], Role.PASSED_OVER, "remarks"
    )
    if not layout.needed:
        _refuse_unknown_keep(layout)


def _refuse_unknown_keep(layout: Layout) -> None:
    """A slip here would quietly leave a column set aside."""
    words = [x for x in layout.options.include if x != "all" and number_of(x) is None]
    if not words:
        return
    table, names = layout.table, layout.columns.names
    cells = [cell for column in table.about_rows.values() for cell in column]
    found = find_names(words, [*names, *layout.rows.names, *table.words.vocabulary, *cells])
    if unknown := [word for word in words if word not in found]:
        is_in_sheet = unknown[0] in table.about_rows
        hint = suggest(unknown[0], names[:_MOST_SUGGESTED], most=12)
        raise InputError(
            f"There is no column or label '{unknown[0]}' for --include in {table.source}. "
            + ("A sample sheet's columns never become features." if is_in_sheet else hint)
        )


def pass_over_controls(layout: Layout) -> None:
    table = layout.table
    places = table.columns_keyed(known.CONTROL_NAMES)
    joined = "\n" + "\n".join(table.header)
    if any(f"\n{prefix}" in joined for prefix in known.DECOY_PREFIXES):
        places += [
            x for x, name in enumerate(table.header) if name.startswith(known.DECOY_PREFIXES)
        ]
    for name, cells in table.about_columns.items():
        marks = known.CONTROL_MARKS.get(key_of(name), ())
        places += [x for x, cell in enumerate(cells if marks else []) if cell.lower() in marks]
    layout.columns.guess(places, Role.PASSED_OVER, f"decoys, contaminants or controls; {_KEEP}")


def set_aside_by_behaviour(layout: Layout) -> None:
    table, columns, options = layout.table, layout.columns, layout.options
    if table.is_matrix:
        return
    texts = {} if options.nominal == ("all",) else _text_columns(layout)
    free = [x for x, (codes, words) in texts.items() if _is_free_text(codes, words)]
    free = [x for x in free if x not in table.levels]
    if free := columns.guess(free, Role.SAMPLE_COLUMN, "free text"):
        names = listed(columns.names[column] for column in free)
        message = f"Left out {names}: text that differs in most samples"
        table.notes.append(warning("features", f"{message}. --nominal keeps such a column."))
    if "all" in options.include:
        return
    subjects = [x for x, (codes, words) in texts.items() if are_subject_names(codes, words)]
    records, numbered_subjects = numbering_columns(layout)
    columns.guess(records, Role.SAMPLE_COLUMN, f"record numbers; {_KEEP}")
    columns.guess(subjects + numbered_subjects, Role.SAMPLE_COLUMN, f"subjects' ids; {_KEEP}")
    clinical = clinical_columns(layout, [column for column in texts if columns.is_kept[column]])
    columns.guess(clinical, Role.SAMPLE_COLUMN, f"unlike the measurements; {_KEEP}")


def _text_columns(layout: Layout) -> dict[int, tuple[Ints, list[str]]]:
    """Not those of numbers with a stray word or a sign such as <, which are errors."""
    table, rows = layout.table, layout.rows.kept
    has_text = table.text_counts(rows) > 0
    has_text[list(table.levels)] = True
    columns = np.flatnonzero(has_text & layout.columns.is_kept).tolist()
    del columns[_TEXT_COLUMNS_AT_EACH_END:-_TEXT_COLUMNS_AT_EACH_END]
    found = {}
    for column, (codes, texts) in zip(columns, table.distinct(columns, rows), strict=True):
        filled = [text for text in texts if text.lower() not in MISSING]
        n_words = sum(not looks_numeric(text) for text in filled)
        if column in table.levels or (2 * n_words > len(filled) and n_words >= min(3, len(filled))):
            found[column] = codes, texts
    return found


def _is_free_text(codes: Ints, texts: list[str]) -> bool:
    return len(set(texts) - {""}) > max(_MOST_LEVELS_OF_ANY_TEXT, len(codes) // 2)
