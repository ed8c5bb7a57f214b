"""Open a text file that may be compressed, and keep watch on how much comes out of it."""

import bz2
import gzip
import io
import lzma
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from featsieve.data import limits
from featsieve.data.options import ReadOptions
from featsieve.errors import InputError, suggest

_UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_CHUNK = 1 << 20
_ENCODING_SHOWN_WITHIN = 16 << 20


class TextSource:
    """Text in whole lines, each ended by a line feed."""

    def __init__(
        self,
        name: str,
        stream: IO[str],
        expected_characters: float = 1,
        packed_bytes_read: Callable[[], int] | None = None,
    ) -> None:
        self.name = name
        self.line_number = 1
        """Of the line that `line` returns next."""
        self._stream, self._expected_characters = stream, expected_characters
        self._packed_bytes_read = packed_bytes_read
        self._put_back: list[str] = []
        self._characters_read = 0
        self._last_text = ""

    def line(self) -> str:
        """The next line; empty at the end."""
        line = self._put_back.pop() if self._put_back else self._finish_line("")
        self.line_number += bool(line)
        return line.removeprefix("\N{BYTE ORDER MARK}")

    def last_line(self) -> str:
        """The last that was read and is not blank, with its line feed only if it has one."""
        return self._last_text[self._last_text.rstrip().rfind("\n") + 1 :]

    def put_back(self, lines: list[str]) -> None:
        lines = [line for line in lines if line]
        self.line_number -= len(lines)
        self._put_back += reversed(lines)

    def chunks(self) -> Iterator[str]:
        """All that is left, a megabyte or so at a time."""
        chunk = "".join(reversed(self._put_back)) + self._finish_line(self._stream.read(_CHUNK))
        while chunk:
            yield chunk
            chunk = self._finish_line(self._stream.read(_CHUNK))

    def share_read(self) -> float:
        return min(1.0, max(1, self._characters_read) / max(1, self._expected_characters))

    def _finish_line(self, start: str) -> str:
        rest = self._stream.readline(limits.LONGEST_LINE)
        self._characters_read += len(start) + len(rest)
        if self._packed_bytes_read:
            limits.check_expansion(self.name, self._packed_bytes_read(), self._characters_read)
        if len(rest) == limits.LONGEST_LINE:
            raise InputError(
                f"{self.name} has a line of more than {limits.LONGEST_LINE >> 20} MB, which is "
                "the limit. Save the table with features in rows, or as Parquet."
            )
        text = start + rest
        if text and not text.isspace():
            self._last_text = text
        return text + "\n" if text and not text.endswith("\n") else text


@contextmanager
def open_text(path: Path, options: ReadOptions) -> Iterator[TextSource]:
    from bs4.dammit import UnicodeDammit

    with ExitStack() as stack:
        file = stack.enter_context(path.open("rb"))
        unpacked: Any = file
        start, length = 0, path.stat().st_size
        if (suffix := path.suffix.lower()) == ".zip":
            archive = stack.enter_context(zipfile.ZipFile(file))
            member = _data_member(path, archive, options.part)
            limits.check_expansion(str(path), member.compress_size, member.file_size)
            start, length = member.header_offset, member.compress_size
            unpacked = archive.open(member)
        elif suffix in _UNPACKERS:
            unpacked = _UNPACKERS[suffix](file)
        buffered = io.BufferedReader(unpacked, _ENCODING_SHOWN_WITHIN)
        head = buffered.peek()
        limits.check_expansion(str(path), file.tell() - start, len(head))
        if len(head) == _ENCODING_SHOWN_WITHIN:
            head = head.rpartition(b"\n")[0]  # so that no character is cut in two
        found = UnicodeDammit(head, user_encodings=["utf-8", "cp1252"])
        encoding = options.encoding or found.original_encoding
        n_characters = len(found.unicode_markup or "") * length / max(1, file.tell() - start)
        del head, found
        stream = stack.enter_context(io.TextIOWrapper(buffered, encoding))
        yield TextSource(str(path), stream, n_characters, lambda: file.tell() - start)


def _data_member(path: Path, archive: zipfile.ZipFile, part: str | None) -> zipfile.ZipInfo:
    members = {
        member.filename: member
        for member in archive.infolist()
        if not member.is_dir() and not PurePosixPath(member.filename).name.startswith(".")
    }
    if len(members) == 1:
        [member] = members.values()
    elif part in members:
        member = members[part]
    else:
        raise InputError(
            f"{path} holds {len(members)} files. Name the data file with --part. "
            f"{suggest(part or '', members)}"
        )
    if member.flag_bits & 1:
        raise InputError(f"{path} is locked with a password. Unpack it first.")
    return member
