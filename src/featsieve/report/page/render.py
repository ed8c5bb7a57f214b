"""The page as one text: no script, no outside file, and every name escaped."""

import platform
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from featsieve.report.page import formats
from featsieve.report.page.chapter import Chapter
from featsieve.report.page.citations import Citations
from featsieve.report.page.files import ResultFiles
from featsieve.report.style import selector_looks

PACKAGES = [
    "featsieve",
    "snakemake",
    "numpy",
    "numba",
    "scipy",
    "scikit-learn",
    "pandas",
    "pingouin",
    "matplotlib",
]


def render_page(
    chapters: Sequence[Chapter],
    plans: list[dict[str, Any]],
    files: ResultFiles,
    captions: dict[str, str],
    selectors: Iterable[str] = (),
    **more: Any,
) -> str:
    """The text of report.html.

    Parameters
    ----------
    plans
        Each dataset's `folder` in the results, and its `seed`.
    files
        The results to show. A part of the page whose files are absent is left out.
    captions
        How to read each figure, by the stem of its files.
    selectors, **more
        The names of the grid's selectors, and what else its templates need.
    """
    citations = Citations()
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = [formats.number, formats.p_value, formats.cell, formats.counted, formats.series]
    environment.filters |= {function.__name__: function for function in filters}
    environment.filters |= {"name": citations.name, "describe": citations.describe}
    environment.globals |= {
        "is_workflow": False,
        **more,
        "captions": captions,
        "citations": citations,
        "looks": selector_looks(selectors),
        "versions": {name: version(name) for name in PACKAGES}
        | {"Python": platform.python_version()},
    }
    return environment.get_template("page.html").render(
        chapters=chapters, plans=plans, results=files
    )
