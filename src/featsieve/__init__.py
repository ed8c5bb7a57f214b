"""Find the few features that matter among thousands, and how far to trust them."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Imported on first use, so that a job or `--help` pays only for what it needs.
_PUBLIC = {
    "data.dataset": ["Dataset"],
    "data.reading": ["read_dataset"],
    "errors": ["InputError"],
    "selection.scores": [
        "f_test",
        "gain_ratio",
        "info_gain",
        "kruskal_wallis",
        "multisurf",
        "one_r",
        "relieff",
        "score_features",
        "symmetrical_uncertainty",
    ],
    "selection.estimators": [
        "CFSSelector",
        "CMIMSelector",
        "EnsembleSelector",
        "FASTSelector",
        "FCBFSelector",
        "JMISelector",
        "MRMRSelector",
        "NamedSelector",
        "PanelSelector",
        "RoughSetSelector",
    ],
    "selection.rough.approximations": [
        "boundary_region",
        "lower_approximation",
        "positive_region",
        "upper_approximation",
    ],
    "benchmark.classifiers.estimators": ["C45Classifier", "RoughSetClassifier"],
    "report.answer": ["write_report"],
    "panel.estimators": ["PanelClassifier", "PanelCox", "PanelRegressor"],
    "panel.procedure": ["find_panel"],
    "panel.result": ["PanelResult"],
    "panel.deployment.model": ["PanelModel"],
}
_MODULE_OF = {name: module for module, names in _PUBLIC.items() for name in names}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'featsieve' has no attribute {name!r}")
    return getattr(import_module(f"featsieve.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
