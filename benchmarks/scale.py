"""Run the whole workflow on 1,000 x 50,000 and 1,000 x 500,000 float32, and list each rule's cost.

All default selectors and classifiers run, but on few folds, so that it ends within minutes.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

CONFIG = {"folds": 2, "repeats": 1, "panel": {"inner_folds": 2, "permutations": 39}}
N_SAMPLES = 1000
INFORMATIVE_SHARE = 0.001


def write_data(path: Path, n_features: int) -> None:
    rng = np.random.default_rng(0)
    y = rng.permutation(N_SAMPLES) % 2
    X = rng.standard_normal((N_SAMPLES, n_features), dtype=np.float32)
    X[:, :: round(1 / INFORMATIVE_SHARE)] += 0.4 * y[:, None]
    np.savez(path, X=X, y=y)


def job_costs(n_features: int, folder: Path) -> pd.DataFrame:
    """Each job's CPU seconds and peak megabytes, from the last line of its log."""
    write_data(folder / "wide.npz", n_features)
    (folder / "study.yaml").write_text(yaml.safe_dump(CONFIG))
    out = folder / f"results-{n_features}"
    run = ["run", "wide.npz", "--config", "study.yaml", "--out", str(out)]
    subprocess.run([sys.executable, "-m", "featsieve", *run], cwd=folder, check=True, stdout=2)
    costs = []
    for log in (out / "logs").rglob("*.log"):
        if used := re.search(r"Used (\S+) CPU seconds and (\d+) MB", log.read_text()):
            rule, *wildcards = log.relative_to(out / "logs").with_suffix("").parts[1:] or [log.stem]
            costs.append((rule, " ".join(wildcards), float(used[1]), int(used[2])))
    return pd.DataFrame(costs, columns=["rule", "job", "seconds", "peak"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("--features", type=int, default=500_000)
    parser.add_argument("--jobs", action="store_true", help="a row for each job, not each rule")
    arguments = parser.parse_args()
    widths = [arguments.features // 10, arguments.features]
    with tempfile.TemporaryDirectory() as folder:
        costs = [job_costs(width, Path(folder)) for width in widths]
    summary = {"seconds": "sum", "peak": "max"}
    keys = ["rule", "job"] if arguments.jobs else ["rule"]
    narrow, wide = (cost.groupby(keys).agg(summary) for cost in costs)
    table = narrow.join(wide, how="outer", lsuffix="_narrow").fillna(0)
    table = table.sort_values("seconds", ascending=False)
    table.loc["all"] = table.agg({name: summary[name.partition("_")[0]] for name in table})
    print(
        f"| rule | CPU s at {widths[0]:,} | at {widths[1]:,} | ratio | peak MB | at {widths[1]:,} |"
    )
    print("|---|---|---|---|---|---|")
    for rule, (before, peak_before, after, peak) in table.iterrows():
        ratio = f"{after / before:.1f}" if before else ""
        print(f"| {rule} | {before:.1f} | {after:.1f} | {ratio} | {peak_before:.0f} | {peak:.0f} |")
    bounds = [f"{1.5 * N_SAMPLES * width * 4 / 1e6 + 500:.0f}" for width in widths]
    print(f"\nThe bound on a job's peak is {' and '.join(bounds)} MB.")


if __name__ == "__main__":
    main()
