# Stacks on profiles/default: snakemake --profile profiles/slurm
executor: slurm
jobs: 100
local-cores: 2
# The most threads that one job may ask for.
max-threads: 4
# Here, not on the rules, so that a failed job is submitted anew, with twice the memory and time.
retries: 2
latency-wait: 60
slurm-init-seconds-before-status-checks: 10
# Without an account, the plugin guesses one. To set it, or a partition, fill in these lines.
# default-resources:
#   slurm_account: my_lab
#   slurm_partition: short
