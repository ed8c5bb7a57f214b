# Both papers' grids, with their settings. `featsieve reproduce` runs this.

seed: 1
repeats: 3
folds: 10
# WEKA's folds for seeds 1, 2 and 3. The thesis ran seed 1 alone.
splitter: weka
paper_repeats: 1
panel: {enabled: false}

datasets:
  - &thesis
    name: lung_cancer
    k: [5, 10, 15, 20]
    paper: vege
    protocols: [in_fold, paper, paper_shuffled]
    ties: file_order
    selectors: [info_gain, gain_ratio, symmetrical_uncertainty, relieff, one_r, ensemble, none]
    # WEKA's defaults.
    classifiers:
      - {name: knn, params: {neighbours: 1, missing: farthest, ranges: running, tie_tolerance: 0}}
      - {name: c45, params: {resolution: 1.0e-5, ties: file_order}}
      - {name: naive_bayes, params: {density: rounded}}
      - {name: random_forest, params: {trees: 10, features: log2}}
      - {name: logistic, params: {ridge: 2.0e-8, baseline: last_class, solver: bfgs}}
      - {name: svm, params: {scores: votes}}
  - <<: *thesis
    name: lymphoma
    k: [25, 50, 100, 500, 1000]

  - &rough_sets
    name: colon
    paper: srinivas
    protocols: [in_fold, paper]
    selectors: [rough_set, cfs, fcbf, fast, cmim, none]
    # For CMIM alone: the others set their own size.
    k: [10]
    classifiers: [naive_bayes, ib1, c45, rough_set]
  - {<<: *rough_sets, name: lung}
  - {<<: *rough_sets, name: breast}
  - {<<: *rough_sets, name: ovarian}
