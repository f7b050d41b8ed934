"""A pack's changelog: what each version changed, newest first. Each version takes over the log of the one before."""

from basics.english.plurals import counted
from packs.cards import escaped
from packs.diffing import Difference
from packs.pack import Pack

_HEADING = "# Changelog\n\n"


def first_changelog(version: str, tasks: int) -> bytes:
    """Return the changelog of a pack's first version."""
    return f"{_HEADING}## {version}\n\nThe first version, with {counted(tasks, 'task')}.\n".encode()


def next_changelog(previous: Pack, version: str, difference: Difference) -> bytes:
    """Return the previous version's changelog, with an entry for this version on top."""
    lines = []
    for task in difference.tasks:
        line = f"- {task.change.capitalize()}: {escaped(task.domain)}/{escaped(task.task)}"
        if task.parts:
            line += f" ({escaped(', '.join(task.parts))})"
        lines.append(line)
    for name, files in difference.domains.items():
        lines.append(f"- Changed: the domain {escaped(name)} ({escaped(', '.join(files))})")
    earlier = previous.changelog.removeprefix(_HEADING)
    if not earlier:
        earlier = f"## {previous.manifest.version}\n\nNo changelog was kept up to this version.\n"
    blocks = [f"## {version}", escaped(difference.comparability), "\n".join(lines), earlier]
    return (_HEADING + "\n\n".join(block for block in blocks if block)).encode()
