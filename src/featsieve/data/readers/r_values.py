"""A saved R object, as far as tables need it. The rdata library does the parsing."""

import bz2
import gzip
import lzma
import warnings
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from rdata.conversion import convert_char
from rdata.parser import DEFAULT_ALTREP_MAP, RObject, parse_data

from featsieve.data import limits
from featsieve.data.readers.cells import spell, tidy
from featsieve.errors import InputError

_UNPACKERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZ": bz2.open,
    b"\xfd7": lzma.open,
}
_PIECE = 1 << 24


class RValue:
    """What an object lacks is an `RValue` of nothing, so that look-ups can be chained."""

    def __init__(self, parsed: RObject | None = None) -> None:
        self._parsed = parsed and (parsed.referenced_object or parsed)
        self.kind = self._parsed.info.type.name if self._parsed else "NILVALUE"
        self._value: Any = self._parsed.value if self._parsed else None

    def __bool__(self) -> bool:
        return self.kind not in ("NILVALUE", "SYM")  # an empty slot holds a symbol

    def __len__(self) -> int:
        return len(self._value) if self.is_vector or self.kind == "VEC" else 0

    def __getitem__(self, name: str) -> "RValue":
        """An attribute or slot; else a part by name."""
        found = self.attributes.get(name)
        return self.parts.get(name, RValue()) if found is None else found

    @property
    def is_vector(self) -> bool:
        return self.kind in ("REAL", "INT", "LGL", "STR")

    @cached_property
    def attributes(self) -> dict[str, "RValue"]:
        return dict(RValue(self._parsed and self._parsed.attributes)._pairs())

    @cached_property
    def classes(self) -> list[str]:
        return self.attributes.get("class", RValue()).texts()

    @cached_property
    def parts(self) -> dict[str, "RValue"]:
        """Of a list, an environment or a workspace."""
        return dict(self.named_parts())

    def named_parts(self) -> list[tuple[str, "RValue"]]:
        if self.kind == "ENV":
            chains = [RValue(self._value.frame), *RValue(self._value.hash_table).parts.values()]
            return [pair for chain in chains for pair in chain._pairs()]
        if self.kind != "VEC":
            return list(self._pairs())
        names = self.attributes.get("names", RValue()).texts() or [""] * len(self)
        pairs = enumerate(zip(names, self._value, strict=True), 1)
        return [(name or str(number), RValue(part)) for number, (name, part) in pairs]

    def numbers(self) -> np.ndarray:
        """As floats, with NaN for NA."""
        numbers = np.ma.filled(self._value.astype(np.float64, copy=False), np.nan)
        numbers[np.isnan(numbers)] = np.nan  # R's own NaN for NA makes arithmetic warn
        return numbers

    def texts(self) -> list[str]:
        """A vector or factor as text, with "" for NA."""
        if not self.is_vector:
            return []
        if self.kind == "STR":
            cells = (convert_char(cell, default_encoding="utf_8") or "" for cell in self._value)
            return tidy(x.decode("cp1252", "replace") if isinstance(x, bytes) else x for x in cells)
        if self.kind == "LGL" or "factor" in self.classes:
            names = ["FALSE", "TRUE"] if self.kind == "LGL" else ["", *self["levels"].texts()]
            return ["" if code != code else names[int(code)] for code in self.numbers().tolist()]
        return list(map(spell, self.numbers().tolist()))

    def _pairs(self) -> Iterator[tuple[str, "RValue"]]:
        link = self
        while link._parsed and link.kind == "LIST":
            name = RValue(link._parsed.tag)._value
            yield str(convert_char(name, default_encoding="utf_8")), RValue(link._value[0])
            link = RValue(link._value[1])


def load_r(path: Path) -> RValue:
    sequences: dict[bytes, Any] = {
        name: partial(_checked_sequence, path, expand)
        for name, expand in DEFAULT_ALTREP_MAP.items()
        if name.startswith(b"compact")
    }
    try:
        with warnings.catch_warnings(action="ignore"):
            expanders = {**DEFAULT_ALTREP_MAP, **sequences}
            return RValue(parse_data(_unpacked(path), altrep_constructor_dict=expanders).object)
    except InputError:
        raise
    except (RuntimeError, ValueError, LookupError, AssertionError) as error:
        raise InputError(
            f"{path} is damaged, is not R's format, or holds an object that cannot be read "
            f"({error}). In R, save the table alone with saveRDS() or write.csv()."
        ) from error


def _unpacked(path: Path) -> bytes:
    """Unpacked here, since the library would do so without regard to the limits."""
    size, pieces = path.stat().st_size, []
    with path.open("rb") as file:
        unpack = _UNPACKERS.get(file.peek()[:2])
        stream = unpack(file) if unpack else file
        while piece := stream.read(_PIECE):
            pieces.append(piece)
            n_bytes = sum(map(len, pieces))
            limits.check_expansion(str(path), file.tell(), n_bytes)
            limits.check_unpacked_size(str(path), n_bytes * size // file.tell())
    return b"".join(pieces)


def _checked_sequence(path: Path, expand: Callable[[RObject], Any], state: RObject) -> Any:
    """R saves 1:n as its two ends, however large n is."""
    limits.check_table_size(str(path), int(state.value[0]), 2, may_be_long=True)
    return expand(state)
