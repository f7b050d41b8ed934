"""Taking in a revised policy clause by clause, so that rules and tasks go on citing the same ids.

The revised file is cut into clauses like any new policy, and its words and order stand. Only the ids come from the
present policy. Each present clause is compared with each revised one by their words, and the most alike are paired
first. Someone may have split or joined clauses since the file was first brought in, so a few neighbours on one side
are also compared with one clause on the other, and the same cut or join is then made again.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Literal

from authoring.policies.clauses import new_clause_id, with_clause_ids
from authoring.policies.documents import policy_text
from authoring.policies.editing import clause_lines, line_range
from domains.kit.policy import Clause, parse_policy

_LEAST_LIKENESS = 0.5
"""Below this share of words in common, and in order, a clause counts as a new one."""
_LEAST_LIKENESS_OF_PARTS = 0.75
"""A split or a join is made again only on better evidence, lest it swallow a neighbour that is new."""
_MOST_PARTS = 4
_WORD = re.compile(r"\w+")
_NUMBERING = re.compile(r"\(?(?:\d{1,3}(?:\.\d{1,3})+\.?|\d{1,3}[.)]|[a-z]\))\s+")
_INNER_NUMBERING = re.compile(rf"(?<=[.!?]\s){_NUMBERING.pattern}(?=[A-Z])|(?<=\n) *(?:- )?\(?\d\d?[.)] ")
"""A number counts as numbering between two sentences, or at the start of a list's item."""


@dataclass(frozen=True)
class ClauseChange:
    """A clause change says what the revision does to one clause."""

    id: str
    kind: Literal["same", "changed", "added", "removed"]
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class MergedPolicy:
    """A merged policy is the revised text with the present ids, and what became of each clause."""

    text: str
    changes: tuple[ClauseChange, ...]


@dataclass(frozen=True)
class _Match:
    likeness: float
    present: Sequence[Clause]
    revised: Sequence[Clause]


def merge_policy(present_text: str, file: Path, content: bytes | None = None) -> MergedPolicy:
    """Return the policy in a revised file, under the present policy's ids. Ids that the file itself has are kept."""
    present = parse_policy(present_text).clauses
    proposed = with_clause_ids(file, content)
    revised = list(parse_policy(proposed).clauses.values())
    given_ids = set(parse_policy(policy_text(file, content), file).clauses)
    matches = _best_matches(
        [clause for clause in present.values() if clause.id not in given_ids],
        [clause for clause in revised if clause.id not in given_ids],
    )

    replacements = [(match.revised, _under_present_ids(match)) for match in matches]
    settled = given_ids | {clause.id for match in matches for clause in match.revised}
    taken = Counter([*present, *(clause.id for clause in revised)])
    for clause in revised:
        # A new clause must not take over a present id, and with it the rules that cite that id.
        if clause.id not in settled and clause.id in present:
            id = new_clause_id(clause.id.partition(".")[0], clause.text, taken)
            replacements.append(([clause], clause_lines(id, clause.text)))

    lines = proposed.splitlines()
    for clauses, new_lines in sorted(replacements, key=lambda pair: pair[0][0].line, reverse=True):
        lines[line_range(clauses[0]).start : line_range(clauses[-1]).stop] = new_lines
    text = "\n".join(lines) + "\n"
    return MergedPolicy(text, tuple(clause_changes(present_text, text)))


def clause_changes(before_text: str, after_text: str) -> Iterator[ClauseChange]:
    """Yield what became of each clause between two texts of a policy. Removed clauses come last."""
    before, after = parse_policy(before_text).clauses, parse_policy(after_text).clauses
    for id, clause in after.items():
        if id not in before:
            yield ClauseChange(id, "added", after=clause.text)
        elif before[id].text.split() == clause.text.split():
            yield ClauseChange(id, "same", before[id].text, clause.text)
        else:
            yield ClauseChange(id, "changed", before[id].text, clause.text)
    for id, clause in before.items():
        if id not in after:
            yield ClauseChange(id, "removed", before=clause.text)


def without_numbering(words: str) -> str:
    """Return a clause's words without a leading number such as 3.2, which moves whenever a clause is added."""
    numbering = _NUMBERING.match(words)
    return words[numbering.end() :] if numbering else words


def without_any_numbering(words: str) -> str:
    """Return a clause's words also without the numbers of a list in it, or of a clause that was joined to it."""
    return _INNER_NUMBERING.sub("", without_numbering(words))


def _best_matches(present: list[Clause], revised: list[Clause]) -> list[_Match]:
    candidates = []
    revised_runs = [(run, _words(run)) for run in _runs(revised)]
    for ours in _runs(present):
        matcher = SequenceMatcher(b=_words(ours), autojunk=False)
        for theirs, words in revised_runs:
            if len(ours) > 1 and len(theirs) > 1:
                continue
            least = _LEAST_LIKENESS if len(ours) == len(theirs) else _LEAST_LIKENESS_OF_PARTS
            matcher.set_seq1(words)
            if matcher.real_quick_ratio() >= least and matcher.quick_ratio() >= least and matcher.ratio() >= least:
                candidates.append(_Match(matcher.ratio(), ours, theirs))

    # Of equal matches, as when a sentence stands under two headings, the one under the same heading wins.
    candidates.sort(key=lambda match: (-match.likeness, match.present[0].section != match.revised[0].section))
    matches = []
    paired_present: set[Clause] = set()
    paired_revised: set[Clause] = set()
    for match in candidates:
        is_free = paired_present.isdisjoint(match.present) and paired_revised.isdisjoint(match.revised)
        if is_free and _under_present_ids(match):
            matches.append(match)
            paired_present.update(match.present)
            paired_revised.update(match.revised)
    return matches


def _runs(clauses: list[Clause]) -> Iterator[list[Clause]]:
    """Yield each clause, and each run of a few that follow one another with nothing between them."""
    for start, first in enumerate(clauses):
        run = [first]
        yield run
        for following in clauses[start + 1 : start + _MOST_PARTS]:
            if line_range(run[-1]).stop != line_range(following).start:
                break
            run = [*run, following]
            yield run


def _words(clauses: Sequence[Clause]) -> list[str]:
    return _WORD.findall(" ".join(without_numbering(clause.text) for clause in clauses).lower())


def _under_present_ids(match: _Match) -> list[str]:
    """Return the revised words as lines with the present ids, or none if a split can't be made again."""
    joint = "\n" if any("\n" in clause.text for clause in match.revised) else " "
    rest = joint.join(clause.text for clause in match.revised)
    lines = []
    for number, clause in enumerate(match.present[:-1], 1):
        cut = _where_to_cut(rest, [clause], match.present[number:])
        if cut is None:
            return []
        lines += clause_lines(clause.id, rest[:cut])
        rest = rest[cut:].removeprefix("- ")
    return lines + clause_lines(match.present[-1].id, rest)


def _where_to_cut(text: str, before: Sequence[Clause], after: Sequence[Clause]) -> int | None:
    """Return the space at which the two sides are most like the clauses before and after, if both are alike."""
    first_words, last_words = _words(before), _words(after)
    best_cut, best_likeness = None, 2 * _LEAST_LIKENESS
    for space in re.finditer(r"(?<!-)\s+", text):
        left = SequenceMatcher(a=_WORD.findall(text[: space.start()].lower()), b=first_words, autojunk=False).ratio()
        if left < _LEAST_LIKENESS:
            continue
        right = SequenceMatcher(a=_WORD.findall(text[space.end() :].lower()), b=last_words, autojunk=False).ratio()
        if right >= _LEAST_LIKENESS and left + right > best_likeness:
            best_cut, best_likeness = space.end(), left + right
    return best_cut
