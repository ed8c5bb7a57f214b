"""Every classifier, by name. To add one, write its module and give it a line here."""

from typing import Any

from featsieve.errors import InputError, suggest
from featsieve.runtime.methods import Method

# Each is a module under featsieve.benchmark.classifiers with `classify(split, **params)`.
CLASSIFIERS = [
    "knn",
    "ib1",
    "c45",
    "naive_bayes",
    "random_forest",
    "logistic",
    "svm",
    "rough_set",
]


def classifier(name: str, **params: Any) -> Method:
    if name not in CLASSIFIERS:
        raise InputError(f"There is no classifier '{name}'. {suggest(name, CLASSIFIERS)}")
    module = f"{__package__}.{name}"
    return Method(name=name, builtin=name, kind="builtin", module=module, params=params)
