# For `snakemake --use-conda`. Jobs import featsieve itself from where Snakemake found it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python =3.11
