"""A digest of the code that a job runs, so that an edit reruns exactly what it affects.

It covers the syntax trees of some modules and of all that they import from the same source
folders. Comments, docstrings and layout do not count.
"""

import ast
import hashlib
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from featsieve.runtime.files import PACKAGE, cache_folder, replacing


class Fingerprints:
    def __init__(self, source_folders: Iterable[str | Path] = ()) -> None:
        self._folders = [Path(folder) for folder in source_folders]
        self._modules: dict[str, tuple[str, list[str]] | None] = {}

    def of(self, modules: Iterable[str]) -> str:
        """The digest of these modules and of those they import, directly or not."""
        digests = {}
        seen, waiting = set(), list(modules)
        while waiting:
            if (module := waiting.pop()) not in seen:
                seen.add(module)
                if summary := self._summary(module):
                    digests[module] = summary[0]
                    waiting += summary[1]
        return _digest(json.dumps(digests, sort_keys=True).encode())

    def of_plugin(self, path: str) -> str:
        """As `of`, for an import path. In an installed package, any reinstall counts as an edit."""
        module = path.rpartition(":" if ":" in path else ".")[0]
        if self._summary(module):
            return self.of([module])
        for folder in map(Path, sys.path):
            if file := _file_of(module, folder):
                if folder.name in ("site-packages", "dist-packages"):
                    return _digest(file.read_bytes() + str(file.stat().st_mtime_ns).encode())
                return Fingerprints([folder]).of([module])
        # An editable install has an import hook in place of a folder on the path.
        file = Path(getattr(sys.modules.get(module), "__file__", None) or "")
        depth = module.count(".") + (file.stem == "__init__")
        return Fingerprints(file.parents[depth : depth + 1]).of([module])

    def _summary(self, module: str) -> tuple[str, list[str]] | None:
        if module not in self._modules:
            is_ours = module.partition(".")[0] == PACKAGE.name
            files = (_file_of(module, f) for f in ([PACKAGE.parent] if is_ours else self._folders))
            file = next(filter(None, files), None)
            self._modules[module] = _summarise(module, file) if file else None
        return self._modules[module]


def _file_of(module: str, folder: Path) -> Path | None:
    base = folder.joinpath(*module.split("."))
    return next((f for f in (base / "__init__.py", Path(f"{base}.py")) if f.is_file()), None)


def _summarise(module: str, file: Path) -> tuple[str, list[str]]:
    """The digest of a file's syntax tree, and what it imports. Parsing is slow, so it is cached."""
    source = file.read_bytes()
    cached = cache_folder() / "syntax" / _digest(f"{sys.version} {module} ".encode() + source)
    with suppress(OSError, ValueError):
        digest, imports = json.loads(cached.read_bytes())
        return digest, imports
    tree = ast.parse(source, file)
    package = module if file.stem == "__init__" else module.rpartition(".")[0]
    summary = _digest(ast.dump(_without_docstrings(tree)).encode()), [*_imports(tree, package)]
    with suppress(OSError), replacing(cached) as draft:
        draft.write_text(json.dumps(summary))
    return summary


def _without_docstrings(tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [
                statement
                for statement in node.body
                if not (
                    isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
                )
            ]
    return tree


def _imports(tree: ast.Module, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = package.rsplit(".", node.level - 1)[0] if node.level else None
            base = ".".join(filter(None, [parents, node.module]))
            yield base
            yield from (f"{base}.{alias.name}" for alias in node.names)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]
