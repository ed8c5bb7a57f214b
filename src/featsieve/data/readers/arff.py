"""WEKA's ARFF: a list of attributes, then rows that are dense or sparse."""

import re
from collections.abc import Iterator

import numpy as np

from featsieve.data import limits
from featsieve.data.readers.body import RowForm, read_rows
from featsieve.data.readers.cells import tidy
from featsieve.data.readers.source import TextSource
from featsieve.data.readers.table import Table
from featsieve.errors import InputError

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[{}]|[^\s,{}%]+""")
_TOKEN_OR_BARE_LEVEL = re.compile(rf"""[^\s,{{}}%'"]+(?: +[^\s,{{}}%'"]+)+|{_TOKEN.pattern}""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_NOT_IN_PLAIN_ROWS = "'\"{% \t"
_NUMERIC = ("numeric", "real", "integer")


def read_arff(source: TextSource) -> Table:
    names, kinds, levels = _read_attributes(source)
    is_text = np.array([kind not in _NUMERIC for kind in kinds])
    # What a sparse row leaves out is 0, or a nominal attribute's first level.
    omitted = [
        _quoted(levels[column][0]) if levels.get(column) else "0" for column in range(len(names))
    ]
    form = RowForm(names, ",", ".", is_text, len(names))
    spaced = sorted({x for declared in levels.values() for x in declared if " " in x})
    whole_levels = "".join(rf"{re.escape(level)}(?= *(?:[,}}%]|$))|" for level in spaced)
    pattern = re.compile(whole_levels + _TOKEN.pattern)
    table = read_rows(source, form, _as_csv(source, omitted, pattern))
    table.levels, table.orientation = levels, "samples_in_rows"
    table.usual_target = names[-1] if kinds[-1] == "{" else None
    table.notes.insert(0, f"Read {source.name} as ARFF.")
    return table


def _read_attributes(source: TextSource) -> tuple[list[str], list[str], dict[int, list[str]]]:
    names: list[str] = []
    kinds: list[str] = []
    levels: dict[int, list[str]] = {}
    while line := source.line():
        tokens = _tokens(line)
        keyword = tokens[0].lower() if tokens else "@relation"
        if keyword == "@data" and names:
            return tidy(names), kinds, levels
        if keyword == "@relation":
            continue
        kind = tokens[2].lower().partition("[")[0] if len(tokens) > 2 else ""
        if keyword != "@attribute" or kind not in (*_NUMERIC, "{", "string", "date"):
            raise InputError(
                f"{source.name}, line {source.line_number - 1}: expected '@attribute NAME TYPE' "
                f"with a type of numeric, string, date or {{levels}}, not '{line.strip()[:80]}'."
            )
        if kind == "{":
            while "}" not in tokens and (more := source.line()):
                line, tokens = line + more, tokens + _tokens(more)
            # Where commas part the levels, a level may hold a bare space.
            parts = _tokens(line, _TOKEN_OR_BARE_LEVEL) if "," in line else tokens
            declared = parts[parts.index("{") + 1 :]
            levels[len(names)] = tidy(_unquoted(token) for token in declared if token != "}")
        names.append(_unquoted(tokens[1]))
        kinds.append(kind)
        if len(names) > limits.MOST_FEATURES + 1:
            limits.check_dataset_size(source.name, 1, len(names))
    raise InputError(f"{source.name} has no @data line. Check that the file is complete.")


def _as_csv(source: TextSource, omitted: list[str], pattern: re.Pattern[str]) -> Iterator[str]:
    """The rows as CSV, line for line. Most files are that already."""
    for chunk in source.chunks():
        if not any(sign in chunk for sign in _NOT_IN_PLAIN_ROWS):
            yield chunk
            continue
        lines = chunk.split("\n")[:-1]
        limits.check_table_size(source.name, chunk.count("{"), len(omitted))
        yield "".join(_csv_row(source.name, line, omitted, pattern) + "\n" for line in lines)


def _csv_row(source: str, line: str, omitted: list[str], pattern: re.Pattern[str]) -> str:
    tokens = _tokens(line, pattern)
    if tokens[-3::2] == ["{", "}"]:
        if tokens[-2] not in ("1", "1.0"):
            raise InputError(
                f"{source} gives a row the weight {tokens[-2]}. Every sample counts alike here, "
                "so remove the weights."
            )
        del tokens[-3:]
    if tokens[:1] != ["{"]:
        return ",".join(map(_csv_cell, tokens))
    cells, pairs = omitted.copy(), tokens[1:-1]
    places = [int(place) if place.isdecimal() else len(cells) for place in pairs[::2]]
    if tokens[-1] != "}" or len(pairs) % 2 or max(places, default=0) >= len(cells):
        raise InputError(
            f"{source}: the sparse row '{line.strip()[:80]}' must be {{place value, ...}}, with "
            f"places from 0 to {len(cells) - 1}."
        )
    for place, token in zip(places, pairs[1::2], strict=True):
        cells[place] = _csv_cell(token)
    return ",".join(cells)


def _csv_cell(token: str) -> str:
    return _quoted(_unquoted(token)) if token[0] in "'\"" else token


def _tokens(line: str, pattern: re.Pattern[str] = _TOKEN) -> list[str]:
    tokens = pattern.findall(line)
    return tokens[:-1] if tokens and tokens[-1].startswith("%") else tokens


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
