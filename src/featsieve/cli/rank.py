"""`featsieve rank`: each feature's scores on all samples, as TSV."""

import csv
import sys
from argparse import ArgumentParser, Namespace

from featsieve.cli.data_options import add_data_arguments, data_options
from featsieve.runtime.methods import implementation
from featsieve.runtime.text import as_cell
from featsieve.selection.table import THESIS_RANKERS, ranker, ranker_names


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--method",
        metavar="A,B",
        default=",".join(THESIS_RANKERS),
        help=f"Any of {', '.join(ranker_names())}; the first orders the rows. By default the "
        "first five.",
    )
    add_data_arguments(parser)
    parser.epilog = (
        "example:\n  featsieve rank data.csv --method relieff,info_gain > scores.tsv\n\n"
        "The scores come from all samples. To learn how well the best features classify,\n"
        "use `featsieve run`, which selects inside the folds."
    )


def run(args: Namespace) -> int:
    methods = [ranker(name.strip()) for name in args.method.split(",")]

    import numpy as np

    from featsieve.data.reading import read_dataset
    from featsieve.selection.ties import tie_order

    dataset = read_dataset(args.data, **data_options(args))
    batch = dataset.all_samples()
    scores = np.column_stack([implementation(method).score(batch)[0] for method in methods])
    order = tie_order(batch)[0]
    order = order[np.argsort(-scores[order, 0], kind="stable")]
    table = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    names = {"feature": dataset.feature_names}
    if dataset.display_names != dataset.feature_names:
        names["symbol"] = dataset.display_names
    # The symbol comes last, so that the scores are in the same columns with it or without.
    table.writerow(["feature", *(method["name"] for method in methods), *list(names)[1:]])
    for column, row in zip(order, scores[order].tolist(), strict=True):
        name, *symbol = (as_cell(cells[column]) for cells in names.values())
        table.writerow([name, *row, *symbol])
    return 0
