"""Whether a folder's file system has locks. Some cluster file systems are mounted without."""

import errno
import fcntl
import tempfile
from functools import cache
from pathlib import Path


@cache
def has_locks(folder: Path) -> bool:
    """Without them, filelock fails, or leaves a marker file that the next run waits on for ever."""
    with tempfile.TemporaryFile(dir=folder) as probe:
        try:
            fcntl.flock(probe, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if error.errno in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
                return False
            raise
    return True
