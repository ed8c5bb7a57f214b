"""The columns that give each sample's outcome, patient and batch, and the samples without one."""

import re
from collections import Counter
from collections.abc import Iterable

from featsieve.data.conventions import (
    CLASS_NAMES,
    CONTROL_LABELS,
    CONTROL_TYPES,
    SAMPLE_TYPE_NAMES,
    WEAKER_CLASS_NAMES,
)
from featsieve.data.layout.candidates import no_column_message, no_target_message
from featsieve.data.layout.gaps import gaps_among
from featsieve.data.layout.names import key_of
from featsieve.data.layout.roles import Layout
from featsieve.data.notes import Role, listed, role_note, warning
from featsieve.data.options import ReadOptions
from featsieve.data.readers.cells import MISSING, number_of
from featsieve.errors import InputError

_FEWEST_IN_CLASS_NA = 5


def target_among(names: Iterable[str], options: ReadOptions) -> list[str]:
    """The names that are plainly the class's, or else those that may be."""
    taken = {key_of(name) for name in options.named_columns}
    keys = {name: key for name in names if (key := key_of(name)) not in taken}
    plain = [name for name in keys if keys[name] in CLASS_NAMES]
    return plain or [name for name in keys if keys[name] in WEAKER_CLASS_NAMES]


def find_outcome(layout: Layout) -> None:
    asked = layout.options.target
    if layout.options.outcome == "survival":
        return _find_time_and_event(layout)
    name = layout.find(asked) if asked else _plainly_named_target(layout)
    is_open = not (name or asked or layout.needed or layout.options.outcome)
    if is_open and layout.find("time") and layout.find("event"):
        return _find_time_and_event(layout)
    is_optional = layout.needed and (not asked or layout.options.outcome == "continuous")
    if name is None and not is_optional:
        raise InputError(no_target_message(layout))
    if name is not None:
        _settle(layout, "target", name, Role.OUTCOME, "--target" if asked else "by its name")


def _find_time_and_event(layout: Layout) -> None:
    """Samples that are to be predicted need neither."""
    options = layout.options
    asked = {"time": options.time or "time", "event": options.event_column or "event"}
    if options.event and layout.find(options.event):  # a name such as "status (1=dead)"
        asked["event"] = options.event
    time, event = map(layout.find, asked.values())
    if time is None or event is None:
        if layout.needed:
            return
        option = "event" if time else "time"
        raise InputError(no_column_message(layout, asked[option], option))
    if time == event:
        raise InputError(f"--time and --event both name '{time}'. Each takes a column of its own.")
    for part, name, option in (("target", time, "--time"), ("event", event, "--event")):
        _settle(layout, part, name, Role.OUTCOME, option if options.time else "by its name")


def _plainly_named_target(layout: Layout) -> str | None:
    table, columns = layout.table, layout.columns
    own = table.columns_keyed(CLASS_NAMES | WEAKER_CLASS_NAMES)
    own = [x for x in own if columns.is_kept[x] and not columns.is_protected[x]]
    if table.about_rows or table.is_turned:  # y is also a gene of the fly
        ends = [] if table.about_rows else [0, len(table.header) - 1]
        own = [x for x in own if table.keys[x] != "y" or x in table.text_columns + ends]
    in_table = [columns.names[column] for column in own]
    names = target_among([*table.about_rows, *in_table], layout.options)
    if table.usual_target and CLASS_NAMES.isdisjoint(map(key_of, names)):
        return layout.find(table.usual_target)
    names = [name for name in names if name in table.about_rows] or names
    if len(names) > 1:
        raise InputError(
            f"{table.source} has several columns that could be the class: {listed(names)}. "
            "Name one with --target."
        )
    return next(iter(names), None)


def _settle(layout: Layout, part: str, name: str, role: Role, reason: str) -> None:
    layout.design[part] = name
    # A gene may share its name with a column of the sample sheet, but in another letter case.
    own = [x for x in layout.table.columns_keyed([key_of(name)]) if layout.table.header[x] == name]
    if not layout.columns.give(own, role, reason):
        layout.table.notes.append(role_note(role, reason, [name]))


def leave_out_unlabelled(layout: Layout) -> None:
    """Pooled and blank samples too. Samples that are to be predicted all stay."""
    rows, notes = layout.rows, layout.table.notes
    if "target" not in layout.design:
        layout.labels = [""] * len(rows.names)
        return
    cells = layout.cells(layout.design["target"])
    gaps = _missing_labels(layout, rows.of_kept(cells))
    controls = _controls_among(set(rows.of_kept(cells)) - gaps, CONTROL_LABELS, layout, fewest=2)
    layout.labels = ["" if cell in gaps or cell in controls else cell for cell in cells]
    if "event" in layout.design:
        events = layout.cells(layout.design["event"])
        unknown = gaps_among(rows.of_kept(events), layout.options)
        pairs = zip(layout.labels, events, strict=True)
        layout.labels = ["" if event in unknown else time for time, event in pairs]
    if layout.needed:
        return
    reason = "pooled, blank or control samples; --include LABEL keeps them"
    rows.give((x for x, cell in enumerate(cells) if cell in controls), Role.PASSED_OVER, reason)
    typed = [layout.columns.names[x] for x in layout.table.columns_keyed(SAMPLE_TYPE_NAMES)]
    for name in [*layout.table.about_rows, *typed]:
        if key_of(name) in SAMPLE_TYPE_NAMES and name != layout.design["target"]:
            types = layout.cells(name)
            controls = _controls_among(set(types) - {""}, CONTROL_TYPES, layout, fewest=1)
            rows.give(
                (x for x, cell in enumerate(types) if cell in controls), Role.PASSED_OVER, reason
            )
    unlabelled = (row for row, label in enumerate(layout.labels) if not label)
    if left_out := rows.give(unlabelled, Role.PASSED_OVER, "no label"):
        lacking = "time or no event" if "event" in layout.design else "label"
        message = f"{len(left_out)} sample(s) have no {lacking} and are left out"
        message += f": {listed(rows.names[row] for row in left_out)}."
        if words := sorted(word for word in gaps if word.lower() not in MISSING):
            message += f" If {listed(words)} is a class, give --include={words[0]!r}."
        notes.append(warning("missing labels", message))


def _controls_among(texts: set[str], pattern: str, layout: Layout, fewest: int) -> set[str]:
    """None, if they would leave fewer than `fewest` kinds: then they are the study's subject."""
    controls = {x for x in texts if re.fullmatch(pattern, key_of(x))} - set(layout.options.include)
    return controls if len(texts - controls) >= fewest else set()


def _missing_labels(layout: Layout, cells: list[str]) -> set[str]:
    """Among names, None is a class. So is NA, if it has enough samples to be one."""
    table, options = layout.table, layout.options
    gaps, counts = gaps_among(cells, options), Counter(cells)
    declared = layout.declared_classes
    asked = set(map(str.lower, options.missing))
    if declared:
        return gaps - {x for x in declared if x.lower() in MISSING - asked - {"?"}}
    sizes = {text: count for text, count in counts.items() if text.lower() not in MISSING}
    are_names = any(number_of(text) is None for text in sizes)
    if are_names and counts["NA"] >= min([_FEWEST_IN_CLASS_NA, *sizes.values()]):
        gaps -= set() if "na" in asked else {"NA"}
    for text in sorted(x for x in counts.keys() - gaps if x.lower() in MISSING):
        message = f"'{text}' is read as a class. If it means no label, give --missing {text}."
        table.notes.append(warning("classes", message))
    return gaps


def find_group_and_batch(layout: Layout) -> None:
    options = layout.options
    for part, asked in (("group", options.group), ("batch", options.batch)):
        name = layout.find(asked) if asked else layout.design.get(part)
        if name is not None:
            reason = f"--{part}" if asked else "the group, since samples share a row of the sheet"
            _settle(layout, part, name, Role.SAMPLE_COLUMN, reason)
            if asked or not layout.needed:
                _refuse_gaps(layout, part, name)
        elif asked and asked.lower() == "none":
            layout.design[part] = ""
        elif asked:
            raise InputError(no_column_message(layout, asked, part))


def _refuse_gaps(layout: Layout, part: str, name: str) -> None:
    samples, cells = map(layout.rows.of_kept, (layout.rows.names, layout.cells(name)))
    if lacking := [x for x, cell in zip(samples, cells, strict=True) if cell.lower() in MISSING]:
        raise InputError(
            f"The column '{name}' (--{part}) has no value for sample(s) {listed(lacking)}. "
            "Fill them in, or leave them out with --ignore."
        )
