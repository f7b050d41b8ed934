"""The reports that `goldsmith check` keeps, so that it checks no task twice and a killed run resumes."""

import hashlib
import os
import shutil
import sys
import time
from contextlib import suppress
from datetime import timedelta
from importlib import metadata
from pathlib import Path

import platformdirs

from domains.kit import Domain

TIME_KEPT = timedelta(days=30)
VERSIONS_KEPT = 40
_LIBRARIES = ("cel-expr-python", "pydantic", "pystemmer")


def cache_folder() -> Path:
    """Return the folder that GOLDSMITH_CACHE names, or else Goldsmith's own in the user's cache."""
    if named := os.environ.get("GOLDSMITH_CACHE"):
        return Path(os.path.expanduser(named))
    return platformdirs.user_cache_path("goldsmith", appauthor=False, opinion=False)


class KeptReports:
    """Each report is a file, in a folder for its version of the domain and of the checker.

    Any file may be deleted at any time, and runs may share the folder. A file that a kill cut short is not a report,
    so its task is checked again.
    """

    def __init__(self, folder: Path, checker_version: str) -> None:
        self.folder = folder / "checks"
        self.trouble = ""
        """This says why reports could not be kept, if any could not."""
        code = " ".join([checker_version, sys.version, *map(metadata.version, _LIBRARIES)])
        self._code_digest = hashlib.sha256(code.encode()).hexdigest()[:16]
        self._folders_in_use: dict[str, str] = {}

    def has(self, domain: Domain, key: str) -> bool:
        """Return whether a report is kept under this key."""
        return os.path.exists(self._file(domain, key))

    def get(self, domain: Domain, key: str) -> bytes:
        """Return the report that is kept under this key, or no bytes if there is none."""
        with suppress(OSError), open(self._file(domain, key), "rb") as stream:
            return stream.read()
        return b""

    def keep(self, domain: Domain, key: str, report: bytes) -> None:
        """Keep a report, or note in `trouble` why that can't be done."""
        try:
            with open(self._file(domain, key), "wb") as stream:
                stream.write(report)
        except OSError as error:
            self._note_trouble(error)

    def tidy(self) -> None:
        """Remove the versions that have gone unused longest."""
        oldest_kept = time.time() - TIME_KEPT.total_seconds()
        with suppress(OSError):
            latest_first = sorted(self.folder.glob("reports-*"), key=os.path.getmtime, reverse=True)
            for number, folder in enumerate(latest_first):
                is_stale = number >= VERSIONS_KEPT or os.path.getmtime(folder) < oldest_kept
                if is_stale and str(folder) not in self._folders_in_use.values():
                    shutil.rmtree(folder, ignore_errors=True)

    def _file(self, domain: Domain, key: str) -> str:
        if domain.version not in self._folders_in_use:
            folder = self.folder / f"reports-{domain.version}-{self._code_digest}"
            self._folders_in_use[domain.version] = str(folder)
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                os.utime(folder)
            except OSError as error:
                self._note_trouble(error)
        return f"{self._folders_in_use[domain.version]}/{key}.json"

    def _note_trouble(self, error: OSError) -> None:
        self.trouble = self.trouble or error.strerror or str(error)
