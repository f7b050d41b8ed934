"""Policies that were written for people: reading them, editing their clauses, and taking in a revision."""

from authoring.policies.clauses import with_clause_ids
from authoring.policies.editing import (
    add_clause,
    join_clauses,
    remove_clause,
    rename_clause,
    reword_clause,
    split_clause,
)
from authoring.policies.merging import ClauseChange, MergedPolicy, clause_changes, merge_policy

__all__ = [
    "ClauseChange",
    "MergedPolicy",
    "add_clause",
    "clause_changes",
    "join_clauses",
    "merge_policy",
    "remove_clause",
    "rename_clause",
    "reword_clause",
    "split_clause",
    "with_clause_ids",
]
