"""Whether the words of a prompt single out the golden option among its rivals.

Rivals are narrowed in the order in which a person would read: by the values that the prompt names, then by "cheapest"
and the like, then by what it leaves unsaid. Whatever takes interpretation is `doubtful`, and needs a person's yes.
"""

from collections.abc import Callable, Sequence
from itertools import islice

from basics.english import prompt_words
from domains.kit import Option
from validation.word_matching.by_measures import by_extremes, by_limits, by_sameness
from validation.word_matching.by_values import by_values
from validation.word_matching.contest import Contest, Scope, Weighing
from validation.word_matching.mentions import ID, NAME
from validation.word_matching.scales import extremes, magnitudes


def weigh(
    scope: Scope, golden: Option, rivals: Sequence[Option], legal: Callable[[Option], bool], record: bool = False
) -> Weighing:
    """`legal` is asked only where it matters. For a `record`, the words may well name rivals for other reasons."""
    contest = Contest(scope, golden, rivals, legal, record)
    undecided = [rival for rival, has in contest.rivals if not by_values(contest, rival, has)]
    standing = by_sameness(contest, undecided)
    if any(magnitudes([value]) for value in contest.golden.facts.values()):
        standing = list(filter(contest.legal, standing))
        for narrow in (by_limits, by_extremes, _by_silence):
            standing = narrow(contest, standing) if standing else standing
    else:
        # Nothing can be ranked, so it takes no more replays than it does to show that the choice is open.
        standing = list(islice(filter(contest.legal, _by_silence(contest, standing)), 2))
    result = contest.result
    result.standing = standing
    if result.favoured and result.favoured[0] in result.ruled_out:
        result.favoured = None
    _account_for_changes(contest)
    return result


def _by_silence(contest: Contest, standing: list[Option]) -> list[Option]:
    """What the prompt doesn't mention stays as it is, or as it usually is."""
    favoured = contest.result.favoured[0] if contest.result.favoured else None
    changed = contest.changed(contest.golden)
    unsaid = changed - {m.feature[0] for m in contest.named}
    out = [
        rival
        for rival in standing
        if rival is not favoured
        and (
            (contest.golden.usual and not rival.usual)
            or (
                contest.changed(rival) - changed and contest.changed(rival) >= unsaid and rival not in contest.spoken_of
            )
        )
    ]
    contest.result.rule_out(out, [], False)
    return [rival for rival in standing if rival not in out]


def _account_for_changes(contest: Contest) -> None:
    """Even with no rival left, a change that nobody asked for is not plainly right."""
    asked = {m.feature[0] for m in contest.named if not contest.unsure(m.span)}
    exact = ID in asked or NAME in asked
    by_extreme = any(e.span in contest.result.support and e.about for e in extremes(contest.passage))
    keeps = any(
        contest.passage.keys[s.stop : s.stop + 1] != ["time"] for s in contest.passage.spans(prompt_words.KEEPING)
    )
    if contest.changed(contest.golden) - asked and not exact and not (by_extreme and not keeps):
        contest.result.doubtful = True
    contest.result.support += [
        m.span
        for m in contest.named
        if m.feature[0] in contest.changed(contest.golden) and m.span not in contest.result.support
    ]
