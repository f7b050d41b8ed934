"""What the rules of a clause say: their code, and the figures in it.

The domain's Python is parsed and never run, so an earlier version can be examined as well as today's. A clause's
rules are the top-level statements that cite its id, together with the constants and functions that they use. A rule
from a form is its definition.
"""

import ast
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from basics.values import sorted_json
from domains.form_kit import definition_of, figures_of
from domains.kit import Domain


@dataclass(frozen=True)
class RuleSource:
    """A rule source is all the code behind one clause."""

    text: str
    """The code without comments, docstrings or layout."""
    figures: frozenset[float]
    """The numbers that it works with. Those in its messages don't count."""


def rule_sources(domain: Domain) -> dict[str, RuleSource]:
    """Return the source of the rules of each clause that has any, by the clause's id."""
    code = _Code(domain)
    sources = {}
    for clause in dict.fromkeys(rule.clause for rule in domain.rules):
        statements = code.behind(clause)
        figures: set[float] = set()
        for statement in statements:
            figures.update(_figures_in(statement))
        texts = [ast.unparse(statement) for statement in statements]
        for rule in domain.rules:
            if rule.clause == clause and (definition := definition_of(rule)):
                texts.append(sorted_json(definition))
                figures.update(figure for figure in figures_of(rule) if figure != 0)
        sources[clause] = RuleSource("\n".join(sorted(texts)), frozenset(figures))
    return sources


class _Code:
    def __init__(self, domain: Domain) -> None:
        self._citing: dict[str, list[ast.stmt]] = defaultdict(list)
        self._defining: dict[str, list[ast.stmt]] = defaultdict(list)
        self._modules: set[str] = set()
        link: Domain | None = domain
        while link:
            for name, content in link.files.items():
                if name.endswith(".py"):
                    self._add(PurePosixPath(name).stem, content)
            link = link.parent

    def _add(self, module: str, content: bytes) -> None:
        try:
            tree = ast.parse(content)
        except (SyntaxError, ValueError):
            return  # The domain has loaded, so no rule uses this file.
        self._modules.add(module)
        for statement in tree.body:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                if ast.get_docstring(statement) is not None:
                    statement.body[0] = ast.Pass()
                self._defining[statement.name].append(statement)
            elif isinstance(statement, ast.Assign | ast.AnnAssign):
                for node in ast.walk(statement):
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                        self._defining[node.id].append(statement)
            else:
                continue
            for node in ast.walk(statement):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    self._citing[node.value].append(statement)

    def behind(self, clause: str) -> set[ast.stmt]:
        """Return the statements that cite a clause, and all those that they use."""
        reached: set[ast.stmt] = set()
        waiting = list(self._citing[clause])
        while waiting:
            statement = waiting.pop()
            if statement not in reached:
                reached.add(statement)
                for name in self._names_used(statement):
                    waiting += self._defining[name]
        return reached

    def _names_used(self, statement: ast.stmt) -> set[str]:
        used, local = set(), set()
        for node in ast.walk(statement):
            if isinstance(node, ast.arg):
                local.add(node.arg)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                local.add(node.id)
            elif isinstance(node, ast.Name):
                used.add(node.id)
            elif isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in self._modules:
                used.add(node.attr)
        return used - local


def _figures_in(statement: ast.stmt) -> set[float]:
    """Return the numbers in a statement. Code is full of 0 and 1, so those count only by name, as in `days=1`."""
    named = {node.value for node in ast.walk(statement) if isinstance(node, ast.keyword)}
    figures = set()
    for node in ast.walk(statement):
        if not isinstance(node, ast.Constant) or type(node.value) not in (int, float):
            continue
        if node.value not in (0, 1) or node in named:
            figures.add(float(ast.literal_eval(node)))
    return figures
