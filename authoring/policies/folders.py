"""Revising the policy in a domain's folder, and confirming its clauses."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from authoring.policies.drift import CONFIRMED_FILE, confirming, remembering
from authoring.policies.merging import MergedPolicy, merge_policy
from basics.errors import InputError
from basics.text_files import read_text, write_file
from domains.kit import Domain, load_domain
from domains.kit.loading import is_built_in


def revise_in_folder(folder: Path, file: Path, dry_run: bool = False) -> MergedPolicy:
    """Merge a revised policy into the folder's own. The old words are remembered for the domain check."""
    domain = _own_domain(folder)
    policy_file = domain.folder / "policy.md"
    merged = merge_policy(read_text(policy_file) if policy_file.exists() else "", file)
    if not dry_run:
        write_file(domain.folder / CONFIRMED_FILE, remembering(domain))
        write_file(policy_file, merged.text)
    return merged


def confirm_in_folder(folder: Path, clauses: Collection[str]) -> Domain:
    """Record that these clauses agree with their rules, and return the domain as it then is."""
    domain = _own_domain(folder)
    content = confirming(domain, clauses).encode()
    write_file(domain.folder / CONFIRMED_FILE, content)
    return replace(domain, files={**domain.files, CONFIRMED_FILE: content})


def _own_domain(folder: Path) -> Domain:
    domain = load_domain(folder)
    if is_built_in(domain.folder):
        fix = f"Extend it: goldsmith domain new NAME --extends {domain.name}."
        raise InputError(f"{domain.name} is built in.", fix)
    return domain
