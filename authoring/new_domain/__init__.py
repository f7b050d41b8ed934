"""Starting a domain of one's own: from a sample, a policy, tables of data, or another domain."""

from authoring.new_domain.scaffolding import new_domain, replace_tables
from authoring.policies import with_clause_ids

__all__ = ["new_domain", "replace_tables", "with_clause_ids"]
