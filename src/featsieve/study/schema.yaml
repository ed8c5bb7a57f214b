# config.py adds the keys of `PanelSettings`, and gives a dataset the reading options and `design`.
$schema: https://json-schema.org/draft/2020-12/schema
description: A featsieve study. config/README.md explains it.
type: object
additionalProperties: false
required: [datasets]
properties:
  datasets:
    description: Catalogue names, file paths, or entries with options.
    type: array
    minItems: 1
    items: {$ref: "#/$defs/dataset"}
  replicate:
    description: Catalogue datasets that also run with their paper's settings, beside the study.
    type: array
    items: {type: string}
    default: []
  mirror:
    description: A folder of files named after the datasets, used in place of downloads.
    type: [string, "null"]
    default: null
  openml_server:
    description: Where catalogue datasets are downloaded from.
    type: string
    default: https://www.openml.org
  plugin_path:
    description: Folders to look for plug-in modules in, besides the config's and the working one.
    type: array
    items: {type: string}
    default: []
  results:
    description: The folder for all outputs.
    type: string
    minLength: 1
    default: results

$defs:
  design:
    description: Keys of the whole study, each of which a dataset may set for itself.
    properties:
      selectors:
        description: The selectors to compare.
        type: array
        minItems: 1
        items: {$ref: "#/$defs/selector"}
        default:
          [info_gain, gain_ratio, symmetrical_uncertainty, relieff, one_r, ensemble, rough_set,
           panel, random, none]
      classifiers:
        description: The classifiers that judge each selector.
        type: array
        minItems: 1
        items: {$ref: "#/$defs/classifier"}
        default: [knn, ib1, c45, naive_bayes, random_forest, logistic, svm, rough_set]
      protocols:
        description: Where selection happens. in_fold always runs.
        type: array
        items: {enum: [in_fold, paper, paper_shuffled]}
        default: [in_fold]
      paper_repeats:
        description: How many of the repeats the paper protocol takes; by default all.
        type: [integer, "null"]
        minimum: 1
        default: null
      panel:
        description: How the final panel is chosen, estimated and tested.
        type: object
        additionalProperties: false
        default: {}
        properties:
          enabled:
            description: Whether each dataset ends with a panel and its estimate, or with "no panel".
            type: boolean
            default: true

  dataset:
    type: [string, object]
    additionalProperties: false
    properties:
      name:
        description: Its name in the results; by default its file's.
        type: string
      path:
        description: The data file.
        type: string
      url:
        description: An address to download the data file from.
        type: string
      sha256:
        description: The checksum of the file at url.
        type: string
        pattern: ^[0-9a-fA-F]{64}$
      openml:
        description: The number of a dataset at OpenML.
        type: integer
      paper:
        description: The paper whose printed results this entry is compared with.
        enum: [vege, srinivas]
    dependentRequired:
      url: [sha256]

  selector:
    type: [string, object]
    additionalProperties: false
    properties:
      name: &name
        description: Its name in the results, and a built-in method's unless method or import says.
        type: string
      method: &method
        description: The built-in method to run under that name.
        type: string
      import: &import
        description: The import path of a scikit-learn-style plug-in.
        type: string
      params: &params
        description: The method's parameters.
        type: object
      members:
        description: The selectors that vote in an ensemble, by name.
        type: array
        minItems: 1
        items: {type: string}

  classifier:
    type: [string, object]
    additionalProperties: false
    properties:
      name: *name
      method: *method
      import: *import
      params: *params
      standardise:
        description: Whether a plug-in gets standardised features. By default it does.
        type: boolean
