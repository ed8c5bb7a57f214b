"""What people and instruments call things. This is data only: a new tool is a new entry.

Names of columns are keys, as `keys_of` makes them: in lower case, without spaces or punctuation.
"""

from dataclasses import dataclass, field
from itertools import product


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _joined(starts: str | frozenset[str], endings: str) -> frozenset[str]:
    starts = _names(starts) if isinstance(starts, str) else starts
    return frozenset(map("".join, product(starts, endings.split())))


# Columns that describe samples.

CLASS_NAMES = _names("class classes label labels target classlabel")
WEAKER_CLASS_NAMES = _names("y outcome diagnosis phenotype")
"""These name the class only where no column has one of `CLASS_NAMES`."""
_PEOPLE = _names("patient subject donor participant individual")
_ID_ENDINGS = "id ids name no nr number code barcode identifier"
GROUP_NAMES = _PEOPLE | _joined(_PEOPLE, f"s {_ID_ENDINGS}")
SAMPLE_NAMES = _names("sample samples specimen run filename rfilename rawfile")
SAMPLE_NAMES |= _joined("sample specimen", _ID_ENDINGS)
ID_NAMES = (
    _names("id ids name index idx barcode accession geoaccession rownames")
    | (SAMPLE_NAMES - {"run"})
    | _joined(_PEOPLE | {"case", "record", "row"}, _ID_ENDINGS)
)
SAMPLE_TYPE_NAMES = _names("sampletype filetype")
NEVER_FEATURES = (
    CLASS_NAMES
    | (WEAKER_CLASS_NAMES - {"y"})
    | GROUP_NAMES
    | SAMPLE_TYPE_NAMES
    | _names("batch plate remark remarks note notes comment comments")
    | _names("runorder injectionorder qcwarning sampleqc qcdeviationfrommedian")
)
DESIGN_NAMES = _names("site centre center hospital cohort study well mouse animal replicate")
"""No features either, unless they hold fractions."""
CLINICAL_NAMES = _names(
    "age sex gender bmi weight height race ethnicity smoker smoking stage grade size time event "
    "status survival followup relapse recurrence death censored days months years"
)
"""Words in the names of clinical columns. They count only among many like measurements."""
GENES_NAMED_LIKE_COLUMNS = _names("IDS Ids")
"""As they are spelt, since only letter case tells them from the words."""

# Columns that describe features.

FEATURE_ID_NAMES = _names(
    "idref symbol entrez entrezid ensembl uniprot hugosymbol cladename otuid proteinids "
    "proteingroup pgproteingroups"
)
_FEATURE_KINDS = _names("gene probe probeset feature transcript protein")
FEATURE_ID_NAMES |= _FEATURE_KINDS | _joined(_FEATURE_KINDS, "s id name symbol")
ANNOTATION_NAMES = FEATURE_ID_NAMES | _names(
    "name description chr chrom chromosome start end strand length entrezgeneid genelength "
    "genetype biotype gweight effectivelength ncbitaxid cladetaxid taxonomyid nsequences "
    "nproteotypicsequences mz rt mass retentiontime rowmz rowretentiontime mzmed rtmed"
)
SYMBOL_COLUMNS = (
    *("genesymbols", "externalgenename", "genename", "genenames", "genenamesprimary", "pggenes"),
    *("genes", "gene", "featurename", "target", "assay", "biochemical", "chemicalname"),
    *("metabolitename", "compoundname", "name"),
)
"""After any name that ends in "symbol", the annotation that people know a feature by."""
LIMIT_NAMES = _names("lod loq llod lloq uloq maxlod platelod missingdatafreq normalization")
"""Rows that an instrument writes among the samples."""
STATISTIC_NAMES = _names("average stdev")
"""Above the columns that MS-DIAL adds for each class."""
TOTAL_NAMES = _names("total totals grandtotal sum mean average")
COUNTING_SUMMARIES = _names(
    "nofeature toolowaqual notaligned alignmentnotunique ambiguous "
    "nunmapped nmultimapping nnofeature nambiguous"
)
"""The rows in which HTSeq and STAR count the reads that belong to no gene."""

# Features that only check the assay.

DECOY_PREFIXES = ("REV__", "CON__", "rev_sp|", "rev_tr|", "contam_", "Cont_", "DECOY_")
CONTROL_NAMES = _names("incctrl incctrl1 incctrl2 detctrl extctrl ampctrl")
CONTROL_MARKS = {
    "reverse": _names("+"),  # MaxQuant
    "decoy": _names("+ true"),
    "contaminant": _names("+ true"),
    "potentialcontaminant": _names("+"),
    "onlyidentifiedbysite": _names("+"),
    "codeclass": _names("positive negative"),  # NanoString
    "assaytype": _names("ext_ctrl inc_ctrl amp_ctrl"),  # Olink
    "type": _names("spuriomer non-biotin non-cleavable") | {"hybridization control elution"},
}
"""By annotation column, the cells that mark such a feature."""

# Long tables, which have a row for each measurement. The usual column comes first.

LONG_FEATURE_NAMES = (
    *("assay", "olinkid", "analyte", "metabolite", "compound", "biomarker", "marker", "cytokine"),
    *("proteingroup", "pgproteingroups", "protein", "proteinid", "proteinname", "accession"),
    *("geneid", "gene", "genename", "genesymbol", "symbol", "transcript", "probe", "probeid"),
    *("feature", "featureid", "detector", "detectorname", "targetname", "target", "mirna"),
    *("taxon", "otu", "asv", "lipid", "variable", "parameter"),
)
LONG_VALUE_NAMES = (
    *("npx", "pgmaxlfq", "pgquantity", "ct", "cq", "value", "values", "count", "counts"),
    *("abundance", "expression", "intensity", "concentration", "conc", "area", "tpm", "fpkm"),
)

# Cells.

UNKNOWN_LABELS = _names("unknown missing -- --- '-- n.a.") | {
    f"not {word}" for word in ("available", "applicable", "reported", "collected", "provided")
}
"""Besides the usual codes for a missing value, these say that a sample's column has none."""
CONTROL_LABELS = (
    r"(pool(ed)?|[sl]|study|system)?(qcs?|qualitycontrol)(pool(ed)?)?(samples?)?\d*|pool(ed)?"
    r"|(solvent|process|procedural|extraction|method|reagent)?blanks?\d*|ntc|calibrator|buffer"
)
"""The keys of the labels of pooled and blank samples."""
CONTROL_TYPES = CONTROL_LABELS + r"|(plate|negative|sample)control"
"""The same in a column of sample types. As a label, a negative control may be a class."""
MISSING_NUMBERS = (-9.0, -99.0, -666.0, -777.0, -888.0, -999.0, -9999.0, -99999.0)
UNDETECTED_WORDS = _names("undetermined undet undet.") | {"no ct", "no cq"}
"""What a qPCR instrument writes when a target never came up."""


@dataclass(frozen=True)
class Tool:
    """A program whose table has several columns for each sample."""

    name: str
    quantities: list[str]
    """How it names a sample's columns, with {} for the sample. The usual one comes first."""
    others: list[str] = field(default_factory=list)
    """The columns for each sample that are no amounts."""
    signature: frozenset[str] = frozenset()
    """Columns that only its tables have. Without one, it takes two quantities to know it."""
    zero_is_undetected: bool = False


TOOLS = [
    Tool(
        "MaxQuant",
        [
            *("Reporter intensity corrected {}", "Reporter intensity {}"),
            *("Ratio H/L normalized {}", "LFQ intensity {}", "Intensity {}", "iBAQ {}", "Top3 {}"),
        ],
        [
            *("MS/MS count {}", "Peptides {}", "Razor + unique peptides {}", "Unique peptides {}"),
            *("Sequence coverage {} [%]", "Identification type {}", "Reporter intensity count {}"),
            "Experiment {}",
        ],
        _names("proteinids majorityproteinids leadingrazorprotein potentialcontaminant"),
        zero_is_undetected=True,
    ),
    Tool(
        "FragPipe",
        ["{} MaxLFQ Intensity", "{} Razor Intensity", "{} Intensity"],
        [
            f"{{}} {kind}{quantity}"
            for kind in ("Unique ", "Total ", "MaxLFQ Unique ", "MaxLFQ Total ", "Razor ", "")
            for quantity in ("Intensity", "Spectral Count")
            if kind + quantity not in ("Intensity", "Razor Intensity")
        ],
        _names("proteinprobability indistinguishableproteins"),
        zero_is_undetected=True,
    ),
    Tool(
        "Proteome Discoverer",
        [
            *("Abundances (Normalized): {}", "Abundance: {}", "Abundances (Scaled): {}"),
            *("Abundances Normalized {}", "Abundance {}", "Abundances Scaled {}"),
        ],
        [
            *("Abundances Count: {}", "Found in Sample: {}", "Abundance Ratio {}"),
            *("Abundances Count {}", "Found in Sample {}"),
        ],
        _names("sumpepscore proteinfdrconfidencecombined"),
    ),
    Tool(
        "Spectronaut",
        ["{}.PG.Quantity", "{}.PG.MS2Quantity", "{}.PG.MS1Quantity", "{}.PG.IBAQ"],
        ["{}.PG.Qvalue", "{}.PG.IsSingleHit", "{}.PG.NrOfPrecursorsUsedForQuantification"],
        _names("pgproteingroups pgproteinaccessions"),
    ),
    Tool("MZmine", ["{} Peak area", "{} Peak height"], [], _names("rowmz"), True),
    Tool("AlphaPept", ["{}_LFQ", "{}"]),
    Tool("GenomeStudio", ["{}.AVG_Signal", "{}.AVG_Beta"], ["{}.Detection Pval"]),
    Tool("Bracken", ["{}_num", "{}_frac"]),
    Tool("RNA-seq", ["{}_count", "{}_counts", "{}_readcount", "{}_tpm", "{}_fpkm", "{}_rpkm"]),
]
