"""The edits that a finding about an argument offers.

An edit of the prompt makes it agree with the golden path, which proves nothing: the task is unread again afterwards.
Where the prompt names another value, the edit replaces those words, and never adds a sentence that contradicts them.
"""

from basics.english.ids import looks_like_id
from basics.findings import Remedy
from basics.values import leaves
from domains.kit import Option
from validation.search.scopes import Scopes
from validation.search.slots import Slot
from validation.word_matching.passage import Mention, Passage, features
from validation.word_matching.scope import Relevance, Scope
from validation.word_matching.weighing import weigh

_LONGEST_GAP = 2
"""Words for one thing stand at most this far apart, as in "Visa ending in 4410"."""


def pinning(slot: Slot, quote: str) -> Remedy:
    """Return the edit that pins the slot to words which the prompt already has."""
    data = {"step": slot.played.step.id, "argument": slot.key, "pin": {"quote": quote}}
    return Remedy("pin", f"Yes, these words mean {slot.label}", data)


def adding_a_sentence(scopes: Scopes, slot: Slot) -> tuple[Remedy, ...]:
    """Return the edit that adds a sentence naming the golden value, unless the prompt has it or names another."""
    about = ""
    records = scopes.records_of(slot.played)
    is_made_twice = any(other.choice.what == slot.choice.what for other in scopes.slots if other is not slot)
    if is_made_twice and records and not slot.is_record:
        about = f" on {records[0].value}"
    wanted = f"only {slot.label}" if slot.is_list else slot.label
    text = f"For the {slot.choice.what}{about}, you want {wanted}"
    if not all(_singles_out(text, pick, slot.others) for pick in slot.picks):
        parts = [str(part) for pick in slot.picks for _, part in leaves(pick.value)]
        if ids := [part for part in dict.fromkeys(parts) if looks_like_id(part) and part not in text]:
            text += f" ({', '.join(ids)})"
    text += "."
    if scopes.passage.locate(text) or _names_only_another(scopes.of(slot), slot):
        return ()
    data = {"text": text, "step": slot.played.step.id, "argument": slot.key, "pin": {"quote": text}}
    return (Remedy("sentence", f"Add: “{text}”", data),)


def replacing_words(passage: Passage, slot: Slot, rival: Option, mention: Mention) -> tuple[Remedy, ...]:
    """Return the edit that names the golden value wherever a sentence names the rival, if a plain swap will do."""
    if slot.is_list or mention.negated or mention.feature not in features(rival):
        return ()
    sentence = passage.sentence_at(mention.span.start)
    only_theirs = features(rival) - features(slot.golden)
    runs: list[list[Mention]] = []
    for found in passage.mentions_of(rival):
        if found.span.start not in sentence or found.negated or found.feature not in only_theirs:
            continue
        if runs and found.span.start - runs[-1][-1].span.stop <= _LONGEST_GAP:
            runs[-1].append(found)
        else:
            runs.append([found])
    swaps = {}
    for run in runs:
        old = passage.quote(range(run[0].span.start, max(found.span.stop for found in run)))
        swaps[old] = _words_in_place_of(run, slot.golden)
    if not swaps:
        return ()
    label = "; ".join(f"“{old}” to “{new}”" for old, new in swaps.items())
    return (Remedy("sentence", f"Change {label}", {"within": passage.quote(sentence), "replace": swaps}),)


def _words_in_place_of(run: list[Mention], golden: Option) -> str:
    if any(mention.is_id for mention in run):
        return str(golden.value)
    # A variant's label describes all of it, where the prompt only says what is to differ.
    values = [golden.facts.get(mention.feature[0]) for mention in run]
    if golden.was and all(isinstance(value, str) for value in values):
        return " ".join(dict.fromkeys(map(str, values)))
    if len(run) == 1 and type(values[0]) is type(run[0].feature[1]) is int:
        return str(values[0])
    return golden.label


def _singles_out(sentence: str, pick: Option, others: list[Option]) -> bool:
    weighing = weigh(Scope(Passage(sentence)), pick, others, lambda _: True)
    return not weighing.standing and not weighing.favoured


def _names_only_another(scope: Scope, slot: Slot) -> bool:
    """Return whether the slot's own words name something that only a rival has, and nothing of the golden value."""

    def wanted(option: Option) -> list[Mention]:
        found = [m for m in scope.passage.mentions_of(option) if not m.negated and m.identifies(option)]
        return [m for m in found if scope.relevance(m.span.start) == Relevance.OWN]

    if any(map(wanted, slot.picks)):
        return False
    return any(not scope.is_explained(m.span.start) for other in slot.others for m in wanted(other))
