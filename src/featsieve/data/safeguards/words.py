"""What the words in a sample column's name say about it."""

import re


def words_of(name: str) -> frozenset[str]:
    """The words of a name, however they are joined.

    >>> sorted(words_of("clin_PatientID2"))
    ['clin', 'id', 'patient']
    """
    return frozenset(map(str.lower, re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)))


ID_WORDS = words_of("id ids name no nr number code barcode identifier clin of ch")
BATCH_WORDS = words_of(
    "batch site centre center hospital clinic institution lab laboratory cohort study dataset "
    "plate run lane flowcell chip slide plex kit lot platform instrument scanner sequencer "
    "operator technician date"
)
# Such a column describes the disease or its course, or the part of the body that it is in.
DISEASE_WORDS = words_of(
    "stage grade subtype subclass class histology pathology diagnosis disease condition "
    "phenotype severity tumor tumour tissue primary biopsy body anatomic anatomical cell "
    "status state outcome response event relapse recurrence metastasis death dead vital survival "
    "treatment therapy genotype mutation"
)
# Such a column may be anything. It is of the disease if any of its values means one class.
VAGUE_WORDS = words_of("group label title description characteristics source type")
