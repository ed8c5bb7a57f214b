"""An argument parser whose errors are one line."""

import re
from argparse import ArgumentParser
from difflib import get_close_matches
from typing import Any, NoReturn


class BriefParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"featsieve: error: {message.rstrip('.')}. See `{self.prog} --help`.\n")

    def parse_known_args(self, *args: Any, **kwargs: Any) -> Any:
        """Refuse a stray word here, since a subcommand's parser alone knows its own flags."""
        namespace, strays = super().parse_known_args(*args, **kwargs)
        if strays:
            self.error(self._explain(strays[0]))
        return namespace, strays

    def _explain(self, stray: str) -> str:
        if not stray.startswith("-"):
            return f"'{stray}' belongs to no option. Put quotes around a name with spaces"
        flag = stray.partition("=")[0]
        names = re.findall(r"--([\w-]+)", self.format_usage())
        if nearest := get_close_matches(flag.lstrip("-").lower(), names, n=1, cutoff=0.7):
            return f"There is no option {flag}. The nearest is --{nearest[0]}"
        if self.get_default("snakemake_args") is not None:
            return f"There is no option {flag}. If it is Snakemake's, end with `-- {flag}`"
        return f"There is no option {flag}"
