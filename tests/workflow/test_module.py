import pandas as pd
from studies import QUICK, call, write_data
from support import ROOT


def test_the_workflow_runs_as_a_module(tmp_path):
    write_data(tmp_path / "a.csv")
    study = QUICK | {"datasets": ["a.csv"], "selectors": ["none"], "results": "selection"}
    (tmp_path / "Snakefile").write_text(
        f"module featsieve:\n    snakefile: {str(ROOT / 'workflow/Snakefile')!r}\n"
        f"    config: {study!r}\n\n"
        "use rule * from featsieve as featsieve_*\n"
    )
    call("snakemake", "--cores", 1, "featsieve_summarise_scores", cwd=tmp_path)
    assert pd.read_csv(tmp_path / "selection/scores.tsv", sep="\t").auc.item() > 0.7
