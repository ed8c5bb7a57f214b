# Each rule's params hold a digest of the code it runs, which is finer than the `code` trigger.
rerun-triggers: [mtime, params, input, software-env]
rerun-incomplete: true
keep-going: true
# The workflow takes a lock of its own, which a killed run cannot leave behind.
nolock: true
scheduler: greedy
