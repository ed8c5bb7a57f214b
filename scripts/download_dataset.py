import json
import shutil

from job import running

from featsieve.data.download import fetch_openml, fetch_url, openml_notes, openml_options
from featsieve.errors import found_in

with running() as job, found_in(f"dataset '{job.settings['name']}'"):
    source = job.settings["download"]
    if "url" in source:
        file, options, notes = fetch_url(source["url"], source["sha256"]), {}, []
    else:
        file = fetch_openml(source["openml"], source["server"])
        options = openml_options(source["openml"], source["server"])
        notes = openml_notes(source["openml"], source["server"])
    # A copy, since compute nodes may not see the cache.
    job.output.folder.mkdir()
    shutil.copyfile(file, job.output.folder / file.name)
    facts = {"file": file.name, "read": options, "notes": notes}
    (job.output.folder / "source.json").write_text(json.dumps(facts))
