"""One table, several quantities for each sample: take one of them, and never a mixture."""

import re
from collections import Counter, defaultdict

from featsieve.data.conventions import TOOLS, Tool
from featsieve.data.layout.names import key_of
from featsieve.data.layout.roles import Layout
from featsieve.data.layout.sheets import SampleSheet
from featsieve.data.notes import Role, listed
from featsieve.data.readers.margins import HEADING
from featsieve.errors import InputError

Family = dict[int, str]
"""The rows of one quantity, each with its sample's name."""
_PLAIN = "plain"
_OTHER = "not the chosen quantity"
_LISTS_OF_EVIDENCE = re.compile(r"(peptide|evidence|msms|site)ids$|israzor$|bestmsms")


def choose_quantity(layout: Layout, sheet: SampleSheet | None) -> None:
    table, asked = layout.table, layout.options.quantity
    if table.quantity:
        layout.settled["quantity"] = table.quantity
        return
    for tool in TOOLS if table.is_turned else []:
        if families := _families(layout, tool):
            _take_from_tool(layout, tool, families, sheet)
            return
    if table.is_turned and (blocks := _blocks(layout)):
        _take_one(layout, blocks, next((x for x in blocks if "normali" in x.lower()), None))
        return
    family = _containing(layout, asked) if asked and table.is_turned else {}
    if layout.needed and not _recur(layout, family):
        return  # a model's quantity may be in a sample's name by chance, as Ct is in CT_1
    if asked and family:
        _take(layout, asked, family)
    elif asked and not layout.needed:
        raise InputError(
            f"No columns of {table.source} hold the quantity '{asked}' (--quantity). Its columns "
            f"are {listed(layout.rows.names if table.is_turned else table.header)}."
        )


def _families(layout: Layout, tool: Tool) -> dict[str, Family]:
    """By quantity, in the tool's order of preference. Empty if the table is not this tool's."""
    names = layout.rows.names
    joined, families = "\n".join(names).lower(), {}
    forms = [
        x for x in tool.quantities + tool.others if max(x.lower().split("{}"), key=len) in joined
    ]
    spare = layout.rows.kept.tolist()
    for form in sorted(forms, key=len, reverse=True):  # "LFQ intensity" before "Intensity"
        pattern = re.compile("(.+)".join(map(re.escape, form.split("{}"))), re.IGNORECASE)
        families[form] = {row: x[1] for row in spare if (x := pattern.fullmatch(names[row]))}
        spare = [row for row in spare if row not in families[form]]
    counts = Counter(sample for family in families.values() for sample in set(family.values()))
    has_several = sum(count > 1 for count in counts.values()) > 1
    if not has_several and tool.signature.isdisjoint(map(key_of, names if forms else [])):
        return {}
    for form, family in families.items():
        # "iBAQ peptides" is no sample, and no other quantity has one of that name.
        shared = {row: sample for row, sample in family.items() if counts[sample] > 1}
        families[form] = shared if 2 * len(shared) > len(family) else family
    named = {x: x.replace("{}", "").strip(" _.:") or _PLAIN for x in forms if families[x]}
    found = {name: families[form] for form, name in named.items()}
    return found if any(families.get(form) for form in tool.quantities) else {}


def _take_from_tool(
    layout: Layout, tool: Tool, families: dict[str, Family], sheet: SampleSheet | None
) -> None:
    table, options, names = layout.table, layout.options, layout.rows.names
    known = sheet.known_ids if sheet else set()
    name = max(families, key=lambda x: x != _PLAIN and any(names[y] in known for y in families[x]))
    table.notes.append(f"The table is laid out as {tool.name} writes it.")
    name = _take_one(layout, families, name)
    if tool.zero_is_undetected and "count" not in name.lower() and "0" not in options.include:
        layout.settled["missing"] = ["0"]
        table.notes.append("0 means not detected, and is read as missing. --include 0 keeps it.")


def _take_one(layout: Layout, families: dict[str, Family], usual: str | None) -> str:
    table, asked = layout.table, key_of(layout.options.quantity or "")
    alike = [x for x in families if asked in key_of(x)]
    name = min(alike, key=lambda x: key_of(x) != asked, default=None) if asked else usual
    if name is None:
        problem = (
            f"no quantity '{layout.options.quantity}'" if asked else "each sample twice or more"
        )
        raise InputError(
            f"{table.source} has {problem}. Name one of {listed(families)} with --quantity."
            + ("" if asked else f" If those are the classes, give --target {HEADING}1.")
        )
    others = [other for other in families if other != name]
    also = f" --quantity chooses another: {listed(others)}." if others else ""
    table.notes.append(f"The values are '{name}'.{also}")
    layout.rows.give((x for other in others for x in families[other]), Role.PASSED_OVER, _OTHER)
    _take(layout, name, families[name])
    return name


def _blocks(layout: Layout) -> dict[str, Family]:
    """The same samples again under each of several headings, as Progenesis has them."""
    name, options = f"{HEADING}1", layout.options
    if name not in layout.table.about_rows or name in options.named_columns:
        return {}
    blocks: dict[str, Family] = defaultdict(dict)
    for row in layout.rows.kept.tolist():
        blocks[layout.table.about_rows[name][row]][row] = layout.rows.names[row]
    blocks.pop("", None)
    counts = Counter(sample for block in blocks.values() for sample in set(block.values()))
    shared = {x: {y: z for y, z in block.items() if counts[z] > 1} for x, block in blocks.items()}
    return {x: block for x, block in shared.items() if 2 * len(block) > len(blocks[x])}


def _recur(layout: Layout, family: Family) -> bool:
    """Whether the family's samples are also in the names of other rows."""
    others = "\n".join(x for row, x in enumerate(layout.rows.names) if row not in family)
    is_named = [not sample.isdigit() and sample in others for sample in family.values()]
    return all(is_named)


def _containing(layout: Layout, text: str) -> Family:
    pattern = re.compile(rf"[\W_]*(?<![a-z]){re.escape(text)}(?![a-z])[\W_]*", re.IGNORECASE)
    rows = (row for row in layout.rows.kept.tolist() if pattern.search(layout.rows.names[row]))
    return {row: pattern.sub(" ", layout.rows.names[row], count=1).strip() for row in rows}


def _take(layout: Layout, quantity: str, family: Family) -> None:
    rows, n_texts = layout.rows, layout.table.text_counts_by_row()
    rest = [row for row in rows.kept.tolist() if row not in family]
    texts = [x for x in rest if n_texts[x] and not _LISTS_OF_EVIDENCE.search(key_of(rows.names[x]))]
    rows.give(texts, Role.ANNOTATION, "text beside the samples")
    rows.give(rest, Role.PASSED_OVER, _OTHER)
    rows.names = [family.get(row, name) for row, name in enumerate(rows.names)]
    layout.settled["quantity"] = quantity
