"""The answer's files, within a dataset's folder."""

ANSWER_FILES = {
    "estimate": "estimate.json",
    "table": "panel.tsv",
    "features": "features.tsv",
    "held_out": "held_out.tsv",
    "model": "model.json",
    "predictions": "panel/predictions.npz",
}
DATA_FILES = {"summary": "data/summary.json", "checks": "data/checks.json"}
ANSWER_FIGURES = (
    "roc",
    "confusion",
    "heatmap",
    "calibration",
    "decision_curve",
    "volcano",
    "sizes",
)
