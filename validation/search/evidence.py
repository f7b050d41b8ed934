"""What a finding of the search shows, and the edits that it offers."""

from basics.findings import Remedy
from basics.values import Json, leaves, thaw
from domains.kit import Option, changed_records
from validation.search.runner import Path
from validation.search.slots import Slot
from validation.subject import Subject
from validation.word_matching.contest import Scope, Zone
from validation.word_matching.mentions import is_identifier
from validation.word_matching.passage import Passage
from validation.word_matching.weighing import weigh


def side_by_side(subject: Subject, golden: str, rival: str, path: Path | None) -> dict[str, Json]:
    if path is None:
        return {}
    calls = tuple(played.outcome.call for played in subject.writes)
    sides = {"golden": (golden, calls, subject.replay.end), "rival": (rival, path.calls, path.state)}
    return {
        side: {
            "label": label,
            "calls": [
                {"tool": call.tool, "arguments": thaw(dict(call.arguments)), "actor": call.actor} for call in calls
            ],
            "changes": changed_records(end, subject.replay.start),
        }
        for side, (label, calls, end) in sides.items()
    }


def covering(passage: Passage, spans: list[range]) -> str:
    """The whole sentences from the first span to the last, as one quote."""
    first, last = min(span.start for span in spans), max(span.stop for span in spans) - 1
    return passage.quote(range(passage.sentence_at(first).start, passage.sentence_at(last).stop))


def pin_remedy(slot: Slot, quote: str) -> Remedy:
    data = {"step": slot.played.step.id, "argument": slot.key, "pin": {"quote": quote}}
    return Remedy("pin", f"Yes, these words mean {slot.label}", data)


def sentence_remedy(slot: Slot, about: str) -> Remedy:
    """A sentence that names the golden value as plainly as will tell it from the others, pinned to the argument."""
    plain = f"For the {slot.choice.what}{about}, you want {'only ' * (slot.choice.kind == 'some')}{slot.label}."
    if not all(_singles_out(plain, pick, slot.others) for pick in slot.picks):
        ids = [part for pick in slot.picks for _, part in leaves(pick.value) if is_identifier(str(part))]
        ids = [id for id in dict.fromkeys(map(str, ids)) if id not in plain]
        plain = f"{plain[:-1]} ({', '.join(ids)})." if ids else plain
    data = {"text": plain, "step": slot.played.step.id, "argument": slot.key, "pin": {"quote": plain}}
    return Remedy("sentence", f"Add: “{plain}”", data)


def _singles_out(sentence: str, pick: Option, others: list[Option]) -> bool:
    passage = Passage(sentence)
    weighing = weigh(Scope(passage, [Zone.OWN] * len(passage.tokens)), pick, others, lambda _: True)
    return not weighing.standing and not weighing.favoured
