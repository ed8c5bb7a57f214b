from job import running

from featsieve.benchmark.replication.entry import read_entry
from featsieve.benchmark.replication.record import replication_record
from featsieve.runtime.tsv import write_tsv

with running() as job:
    entries = [read_entry(**files) for files in job.settings["entries"]]
    for name, table in replication_record(entries).items():
        write_tsv(table, getattr(job.output, name))
