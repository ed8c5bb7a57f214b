"""The names and sources of methods, for the methods paragraph."""

import json
from pathlib import Path

import yaml

from featsieve.report.page.formats import series
from featsieve.runtime.methods import Method

LITERATURE = Path(__file__).with_name("templates") / "literature.yaml"


class Citations:
    """It remembers what the page cites, so that the reference list holds just that.

    Examples
    --------
    >>> citations = Citations()
    >>> citations.cite("Holm 1979")
    '(Holm 1979)'
    >>> citations.references()[0][:26]
    'Holm S (1979). A simple se'
    """

    def __init__(self) -> None:
        literature = yaml.safe_load(LITERATURE.read_bytes())
        self._methods, self._references = literature["methods"], literature["references"]
        self._cited: set[str] = set()

    def cite(self, *keys: str) -> str:
        self._cited |= {self._references[key] for key in keys}
        return f"({'; '.join(keys)})"

    def references(self) -> list[str]:
        return sorted(self._cited)

    def name(self, method: Method) -> str:
        """What to call a selector or classifier: in words if it is built in under that name."""
        return self._entry(method)[0] if _is_builtin(method) else method["name"]

    def describe(self, method: Method) -> str:
        """A method in words, with its members, the parameters that were set, and its sources."""
        words, *sources = self._entry(method)
        params = method["params"].get("arguments", method["params"])
        asides = [f"{name} = {json.dumps(value)}" for name, value in params.items()]
        if "members" in method:
            asides.insert(0, f"of {series(map(self.name, method['members']))}")
        if self.name(method) != words:
            asides.insert(0, f"here called {method['name']}")
        self.cite(*sources)
        return f"{words} ({'; '.join(asides + sources)})" if asides or sources else words

    def _entry(self, method: Method) -> list[str]:
        module = method["module"].removeprefix("featsieve.")
        module = module.removeprefix("selection.").removeprefix("benchmark.")
        return self._methods.get(module, [method["params"].get("plugin", method["name"])])


def _is_builtin(method: Method) -> bool:
    return method["name"] == method.get("builtin")
