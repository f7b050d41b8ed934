"""The reports that `goldsmith check` keeps, so that it checks no task twice and a killed run resumes."""

import hashlib
import os
import shutil
import sys
import time
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from basics.code_version import CODE_VERSION
from domains.kit import Domain

DAYS_KEPT, VERSIONS_KEPT = 30, 40
_LIBRARIES = ("cel-expr-python", "pydantic", "pystemmer")


def cache_folder() -> Path:
    if named := os.environ.get("GOLDSMITH_CACHE"):
        return Path(os.path.expanduser(named))
    usual = {"win32": os.environ.get("LOCALAPPDATA"), "darwin": "~/Library/Caches"}.get(sys.platform)
    return Path(os.path.expanduser(os.environ.get("XDG_CACHE_HOME") or usual or "~/.cache"), "goldsmith")


class KeptReports:
    """A file for each report, in a folder for each version of a domain and of the code. Any may be deleted at any time.

    A file that a kill cut short is not a report, so its task is checked again. Runs may share the folder.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder / "checks"
        self.trouble = ""
        """Why reports could not be kept, if any could not."""
        self._code = " ".join((CODE_VERSION, sys.version, *map(metadata.version, _LIBRARIES)))
        self._folders: dict[str, str] = {}

    def has(self, domain: Domain, key: str) -> bool:
        return os.path.exists(self._file(domain, key))

    def get(self, domain: Domain, key: str) -> bytes:
        """Empty if there is none."""
        with suppress(OSError), open(self._file(domain, key), "rb") as stream:
            return stream.read()
        return b""

    def keep(self, domain: Domain, key: str, report: bytes) -> None:
        try:
            with open(self._file(domain, key), "wb") as stream:
                stream.write(report)
        except OSError as error:
            self.trouble = self.trouble or error.strerror or str(error)

    def tidy(self) -> None:
        """Removes the versions that have gone unused longest."""
        with suppress(OSError):
            used = sorted(((f.stat().st_mtime, f) for f in self.folder.glob("reports-*")), reverse=True)
            for number, (at, folder) in enumerate(used):
                stale = number >= VERSIONS_KEPT or at < time.time() - DAYS_KEPT * 86400
                if stale and str(folder) not in self._folders.values():
                    shutil.rmtree(folder, ignore_errors=True)

    def _file(self, domain: Domain, key: str) -> str:
        if domain.version not in self._folders:
            folder = self.folder / f"reports-{domain.version}-{hashlib.sha256(self._code.encode()).hexdigest()[:16]}"
            self._folders[domain.version] = str(folder)
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                os.utime(folder)
            except OSError as error:
                self.trouble = error.strerror or str(error)
        return f"{self._folders[domain.version]}/{key}.json"
