"""The answer's files, within a dataset's folder."""

ANSWER_FILES = {
    "estimate": "estimate.json",
    "table": "panel.tsv",
    "assay": "assay.tsv",
    "features": "features.tsv",
    "held_out": "held_out.tsv",
    "model": "model.json",
    "predictions": "panel/predictions.npz",
}
VALIDATION_FILE = "validation.json"
DATA_FILES = {"summary": "data/summary.json", "checks": "data/checks.json"}
_SHARED_FIGURES = ("heatmap", "volcano", "sizes", "cohorts")
ANSWER_FIGURES = {
    "classes": ("roc", "confusion", "calibration", "decision_curve", *_SHARED_FIGURES),
    "continuous": ("predicted", *_SHARED_FIGURES),
    "survival": ("kaplan_meier", "horizon_calibration", *_SHARED_FIGURES),
}
