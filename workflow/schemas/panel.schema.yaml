$schema: https://json-schema.org/draft/2020-12/schema
description: How the final panel is chosen, estimated and tested. docs/panel.md explains the method.
type: object
additionalProperties: false
default: {}
properties:
  enabled:
    description: Whether each dataset ends with a panel and its estimate, or with "no panel".
    type: boolean
    default: true
  selectors:
    description: >-
      The study's selectors that compete for the panel. An empty list means all that take a k,
      except `random`.
    type: array
    items: {type: string}
    uniqueItems: true
    default: []
  tolerance:
    description: >-
      The most AUC that is given up for a smaller panel. The smallest panel wins whose AUC is within
      one standard error of the best, and within this.
    type: number
    minimum: 0
    maximum: 1
    default: 0.02
  inner_folds:
    description: Folds of the cross-validation that makes the choice within a training set.
    type: integer
    minimum: 2
    default: 5
  test:
    description: >-
      What the permutation test repeats on shuffled labels. `features` scores the features that
      differ most between the classes, in seconds. `nested` repeats the whole nested
      cross-validation, so each permutation costs as much as the estimate.
    enum: [features, nested]
    default: features
  permutations:
    description: How many times the labels are shuffled. The smallest p-value is 1 / (this + 1).
    type: integer
    minimum: 19
    default: 999
  alpha:
    description: A panel is announced only if the p-value is at most this.
    type: number
    exclusiveMinimum: 0
    maximum: 1
    default: 0.05
  stability_selection:
    description: >-
      Whether to rerun the chosen selector on 100 halves of the samples, and list the features that
      it keeps choosing, with a bound on the false picks among them.
    type: boolean
    default: false
  stability_threshold:
    description: The share of the halves that must choose a feature for it to count as stable.
    type: number
    exclusiveMinimum: 0.5
    maximum: 1
    default: 0.6
