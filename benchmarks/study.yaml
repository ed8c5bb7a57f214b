# The thesis's grid with selection inside the folds, as `python -m benchmarks.study` times it.

selectors: [info_gain, gain_ratio, symmetrical_uncertainty, relieff, one_r, ensemble]
k: [25, 50, 100]
folds: 10
repeats: 5
protocols: [in_fold]

# The parameters that give WEKA's defaults.
classifiers:
  - {name: knn, params: {neighbours: 1, missing: farthest, ranges: running, tie_tolerance: 0}}
  - {name: c45, params: {resolution: 1.0e-5, ties: file_order}}
  - {name: naive_bayes, params: {density: rounded}}
  - {name: random_forest, params: {trees: 10, features: log2}}
  - {name: logistic, params: {ridge: 2.0e-8, baseline: last_class, solver: bfgs}}
  - {name: svm, params: {scores: votes}}
