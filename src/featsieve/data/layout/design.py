"""The columns that give each sample's patient and batch, and those that seem to."""

from featsieve.data.association import confounding
from featsieve.data.layout.labels import Labels
from featsieve.data.layout.names import BATCH_NAMES, GROUP_NAMES
from featsieve.data.layout.samples import Samples
from featsieve.data.notes import listed, warning
from featsieve.data.options import ReadOptions
from featsieve.data.readers.cells import MISSING
from featsieve.errors import InputError, suggest

_FEWEST_PATIENTS = 5


def design_column(samples: Samples, option: str, name: str | None) -> list[str] | None:
    """Each kept sample's patient or batch."""
    if name is None:
        return None
    table = samples.table
    if (cells := samples.column(name)) is None:
        hint = suggest(name, [*table.sheet, *table.header[:1000]], most=12)
        raise InputError(f"There is no column '{name}' for --{option} in {table.source}. {hint}")
    pairs = zip(samples.kept(samples.names), samples.kept(cells), strict=True)
    if lacking := [sample for sample, cell in pairs if cell.lower() in MISSING]:
        raise InputError(
            f"The column '{name}' (--{option}) has no value for sample(s) {listed(lacking)}. "
            "Fill them in, or leave them out with --ignore."
        )
    return samples.kept(cells)


def warn_of_unused_design(samples: Samples, options: ReadOptions, labels: Labels) -> None:
    """Point out the columns that look like a patient or a confounded batch but were not named."""
    table = samples.table
    names = [table.header[column] for column in samples.id_columns]
    if not (GROUP_NAMES | BATCH_NAMES).isdisjoint(table.lowered_header):
        names += [name for name in table.header if name.lower() in GROUP_NAMES | BATCH_NAMES]
    used = {name.lower() for name in [*options.named_columns, labels.column or ""]}
    for name in dict.fromkeys([*table.sheet, *names]):
        if name.lower() in used or not name:
            continue
        cells = samples.kept(samples.column(name) or [])
        n_values = len(set(cells))
        if any(word in name.lower() for word in GROUP_NAMES) and n_values >= _FEWEST_PATIENTS:
            if n_values < len(cells) and not options.group:
                message = (
                    f"The {len(cells)} samples share {n_values} values of '{name}'. If these are "
                    f"patients, give --group '{name}', or the scores will be too high."
                )
                table.notes.append(warning("groups", message))
        elif how := confounding(cells, labels.y[samples.rows]):
            message = (
                f"The column '{name}' goes with the class ({how}). If it is a batch or another "
                f"side effect, the features found may mark it instead. --batch '{name}' tests that."
            )
            table.notes.append(warning("batch", message))
