"""Starts a peer and reads its answer.

Every peer's program takes `METHOD FILE ROWS COLUMNS SECONDS`. The file holds the rows as
little-endian doubles, each followed by its class number. The program repeats the method for about
that many CPU seconds, then prints the best run's seconds and its answer, a number a line.
"""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.timing import ONE_THREAD

HERE = Path(__file__).parent
ENVIRONMENTS = HERE.parent / ".peers"


@dataclass(frozen=True)
class Peer:
    name: str
    environment: str
    command: tuple[str, ...]
    takes_missing: bool = False

    @property
    def is_installed(self) -> bool:
        return (ENVIRONMENTS / self.environment).is_dir()

    def time(
        self, method: str, X: np.ndarray, y: np.ndarray, budget: float, cap: float
    ) -> tuple[float, np.ndarray]:
        """Its seconds and its answer. Raises `subprocess.TimeoutExpired` after `cap` seconds."""
        with tempfile.NamedTemporaryFile() as file:
            np.column_stack([X, y]).astype("<f8").tofile(file.name)
            printed = subprocess.run(
                [*self.command, method, file.name, *map(str, (*X.shape, budget))],
                cwd=HERE.parents[1],
                env=os.environ | ONE_THREAD,
                stdout=subprocess.PIPE,
                timeout=cap,
                check=True,
            ).stdout
        numbers = np.array(printed.split(), dtype=np.float64)
        return float(numbers[0]), numbers[1:]


def _python_peer(name: str, environment: str) -> Peer:
    python = str(ENVIRONMENTS / environment / "bin" / "python")
    return Peer(name, environment, (python, "-W", "ignore", "-m", "benchmarks.peers.python_peers"))


FAST_SELECT = _python_peer("fast-select", "python")
MRMRS = _python_peer("mrmrs", "python")
SCIKIT_ROUGH = _python_peer("scikit-rough", "rough")
PRAZNIK = Peer("praznik", "r", (str(ENVIRONMENTS / "r/bin/Rscript"), str(HERE / "praznik.R")))
_CLASS_PATH = os.pathsep.join(str(ENVIRONMENTS / part) for part in ("weka/weka.jar", "weka"))
WEKA = Peer("WEKA", "weka", ("java", "-Xmx8g", "-cp", _CLASS_PATH, "WekaPeer"), takes_missing=True)
