"""A name for the code that judges tasks. It changes whenever that code does, released or not."""

import hashlib
from pathlib import Path

_ROOT = Path(__file__).parent.parent


def _digest(*packages: str) -> str:
    digest = hashlib.sha256()
    for name in sorted(f.relative_to(_ROOT).as_posix() for p in packages for f in (_ROOT / p).rglob("[!.]*.py")):
        digest.update(name.encode() + hashlib.sha256((_ROOT / name).read_bytes().replace(b"\r\n", b"\n")).digest())
    return digest.hexdigest()[:16]


# On import, so that it names the code that this process runs, and not an upgrade installed since.
CODE_VERSION = _digest("validation", "task_format", "domains", "basics")
