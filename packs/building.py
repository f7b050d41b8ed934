"""Building a pack. The bytes depend on the arguments and the release of Goldsmith, and on nothing else."""

import json
import re
import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import metadata

from basics.english.plurals import counted
from basics.errors import InputError
from basics.progress import Progress, unwatched
from basics.values import Json, canonical, sorted_json
from domains.kit import Domain
from packs.admission import admit
from packs.archives import check_names, zipped
from packs.cards import data_card
from packs.changelog import first_changelog, next_changelog
from packs.diffing import Difference, diff_packs
from packs.entries import Entry, LeftOut
from packs.manifest import (
    CARD,
    CHANGELOG,
    EVIDENCE,
    EXPECTED,
    MANIFEST,
    TASKS,
    Listed,
    Manifest,
    Options,
    PackedDomain,
    check_name,
    check_splits,
    version_numbers,
)
from packs.pack import Pack, read_pack, sha256
from packs.pseudonyms import pseudonymous
from packs.splits import assign_splits
from validation.checker_version import checker_version

FIRST_VERSION = "1.0.0"


@dataclass(frozen=True)
class Built:
    pack: Pack
    left_out: tuple[LeftOut, ...]
    difference: Difference | None
    """From the previous version, if there is one."""

    @property
    def summary(self) -> str:
        held = f"{self.pack.title} holds {counted(len(self.pack.manifest.tasks), 'task')}"
        change = f" {self.difference.comparability}" if self.difference else ""
        return f"{held}; {len(self.left_out):,} left out.{change}"


def build_pack(
    name: str,
    entries: Iterable[Entry],
    domains: Mapping[str, Domain],
    *,
    version: str | None = None,
    options: Options | None = None,
    previous: Pack | None = None,
    left_out: Iterable[LeftOut] = (),
    progress: Progress = unwatched,
) -> Built:
    """`domains` go by the names that the tasks use. `previous` is the latest version of the same pack: it gives the
    canary, the splits so far, the options unless others are given, and the version unless one is given.

    Where nothing has changed since `previous`, the result is `previous` itself. `left_out` are tasks that the caller
    has ruled out already.
    """
    check_name(name)
    options = options or (previous.manifest.options if previous else Options())
    check_splits(options.splits)
    kept, unfit = admit(entries, domains, progress)
    left_out = sorted([*left_out, *unfit], key=lambda out: (out.domain, out.task))
    if not kept:
        reasons = " ".join(f"{out.task}: {out.reason}" for out in left_out[:3])
        raise InputError(f"No task is ready for a pack. {reasons}".strip(), "Have a task approved first.")
    used = {domain: domains[domain] for domain in sorted({entry.task.domain for entry in kept})}
    kept = pseudonymous(kept) if options.pseudonymous else kept
    packed, files = _domain_files(used)
    listed, withdrawn = _listed(kept, options, previous)
    files[TASKS] = json_lines(entry.task.to_json() for entry in kept)
    canary = previous.manifest.canary if previous else _canary(name, files[TASKS])
    files[EXPECTED] = json_lines(
        {"canary": canary, "domain": e.task.domain, "task": e.task.id, "changes": e.report.changes} for e in kept
    )
    files[EVIDENCE] = json_lines(_evidence(entry) for entry in kept)
    check_names(files, name)

    def sealed(version: str, changelog: bytes | None) -> Pack:
        manifest = Manifest(
            name=name,
            version=version,
            canary=canary,
            options=options,
            goldsmith=metadata.version("goldsmith"),
            checker=checker_version(),
            domains=packed,
            tasks=listed,
            withdrawn=withdrawn,
        )
        whole = {**files, CARD: data_card(manifest, kept, used).encode()}
        if changelog is not None:
            whole[CHANGELOG] = changelog
        hashes = {file: sha256(content) for file, content in whole.items()}
        text = json.dumps({**manifest.model_dump(), "files": hashes}, indent=1, sort_keys=True, ensure_ascii=False)
        return read_pack(zipped({**whole, MANIFEST: f"{text}\n".encode()}), f"{name} {version}")

    if version:
        version_numbers(version)
    if previous is None:
        version = version or FIRST_VERSION
        return Built(sealed(version, first_changelog(version, len(kept))), tuple(left_out), None)
    # Under the previous version and changelog, a pack in which nothing has changed has the previous digest.
    draft = sealed(previous.manifest.version, previous.files.get(CHANGELOG))
    difference = diff_packs(previous, draft)
    version = version or difference.proposed_version
    if version_numbers(version) < version_numbers(difference.proposed_version):
        problem = f"This can't be version {version}: it follows {previous.title}. {difference.comparability}"
        raise InputError(problem, f"Use {difference.proposed_version} or higher.")
    if version == previous.manifest.version:
        return Built(draft, tuple(left_out), difference)
    return Built(sealed(version, next_changelog(previous, version, difference)), tuple(left_out), difference)


def json_lines(values: Iterable[Json]) -> bytes:
    return "".join(sorted_json(canonical(value, keep_nulls=True)) + "\n" for value in values).encode()


def _canary(name: str, tasks: bytes) -> str:
    return f"goldsmith-canary:{uuid.uuid5(uuid.NAMESPACE_OID, f'{name} {sha256(tasks)}')}"


def _evidence(entry: Entry) -> Json:
    evidence = entry.model_dump(mode="json", exclude={"task": True, "report": {"changes"}})
    for stored, finding in zip(evidence["report"]["findings"], entry.report.findings, strict=True):
        stored["key"] = finding.key
    evidence["report"]["domain"] = entry.task.domain
    evidence["readings"] = [reading.to_json() for reading in entry.readings]
    if entry.sample is None:
        del evidence["sample"]
    for part in ("answers", "overrulings", "trials", "readings"):
        evidence[part].sort(key=sorted_json)
    return evidence


def _listed(
    entries: Sequence[Entry], options: Options, previous: Pack | None
) -> tuple[tuple[Listed, ...], tuple[Listed, ...]]:
    """The tasks with their splits, and those that earlier versions held and this one does not."""
    history = (*previous.manifest.withdrawn, *previous.manifest.tasks) if previous else ()
    earlier = {(listed.domain, listed.id): listed for listed in history}
    before = previous.manifest.options if previous else options
    # Other splits or another seed are a request to deal again; other shares only steer the new tasks.
    keep = (before.seed, before.splits.keys()) == (options.seed, options.splits.keys())
    held = {key: listed.split for key, listed in earlier.items()} if keep else {}
    splits = assign_splits([entry.task for entry in entries], options.splits, options.seed, held)
    listed = (
        Listed(domain=e.task.domain, id=e.task.id, revision=e.task.revision, split=splits[e.key]) for e in entries
    )
    return tuple(listed), tuple(earlier[key] for key in sorted(held) if key not in splits)


def _domain_files(domains: Mapping[str, Domain]) -> tuple[tuple[PackedDomain, ...], dict[str, bytes]]:
    packed: dict[tuple[str, str], PackedDomain] = {}
    files: dict[str, bytes] = {}

    def add(name: str, domain: Domain) -> PackedDomain:
        parent = add(domain.parent.name, domain.parent).folder if domain.parent else None
        if (name, domain.version) not in packed:
            folder = re.sub(r"[^a-z0-9]+", "_", domain.name.lower())[:50].strip("_") or "domain"
            if any(other.folder == folder for other in packed.values()):
                folder += f"-{len(packed)}"
            files.update({f"domains/{folder}/{file}": _portable(content) for file, content in domain.files.items()})
            data = None
            if domain.data_file:
                data = f"data/{folder}.json"
                files[data] = _portable(domain.data_file.read_bytes())
            has_tasks = name in domains and domains[name].version == domain.version
            packed[name, domain.version] = PackedDomain(
                name=name, folder=folder, version=domain.version, parent=parent, data=data, has_tasks=has_tasks
            )
        return packed[name, domain.version]

    for name, domain in domains.items():
        add(name, domain)
    return tuple(packed.values()), files


def _portable(content: bytes) -> bytes:
    """A checkout on Windows gives the same pack."""
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")
